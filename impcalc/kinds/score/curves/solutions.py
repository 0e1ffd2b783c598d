"""The areas under the ROC curve and the Lorenz curve, and the Gini index that each gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from impcalc.core import scores
from impcalc.core.ranking import Cumulative
from impcalc.kinds.score import pictures
from impcalc.working.blocks import Blocks, Para, Steps, Table, note, say, table
from impcalc.working.expr import Const, Part, Quantity, ingredients
from impcalc.working.numbers import Exact, exact
from impcalc.working.pictures import Chart, Curve
from impcalc.working.solution import Answers, SelfSolving

_FEW_SCORES = 12


@dataclass(frozen=True)
class RocCurve(SelfSolving):
    """The AUROC and the normalized Gini, from the observations' scores or from points of the curve."""

    roc: Cumulative

    title = "Area under the ROC curve"
    headline = ("auroc", "normalized_gini")

    @property
    def has_few_scores(self) -> bool:
        """Whether counting pairs is quicker by hand than adding trapezoids."""
        return self.roc.is_defined and 0 < len(self.roc.scores) <= _FEW_SCORES

    @cached_property
    def auroc(self) -> Quantity:
        roc = self.roc
        by_pairs = (
            scores.share_of_pairs(roc.pair_counts(), roc.y[-1], roc.x[-1]) if self.has_few_scores else None
        )
        return scores.auroc(roc.area, roc.under_ties if roc.scores else 0, by_pairs)

    @cached_property
    def gini(self) -> Quantity:
        return scores.normalized_gini(self.auroc)

    def find_answers(self) -> Answers:
        return {"auroc": self.auroc, "normalized_gini": self.gini}

    def opening(self, full: bool = False) -> Blocks:
        """The points of the curve, or the pairs where scores are few; with `full`, both."""
        if full or not self.has_few_scores:
            yield from self._points(full)
        if full and self.has_few_scores:
            yield Steps([Quantity("area", self.roc.area.expr, "ROC")])
        if self.has_few_scores:
            yield from self._pairs()

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        yield Steps([self.auroc, self.gini])

    def _points(self, full: bool) -> Blocks:
        if self.roc.scores:
            ties = " Tied scores make one sloping segment." if self.roc.under_ties > 0 else ""
            yield say("The curve starts at (0, 0). Take each score as the threshold, highest first.{}", ties)
        else:
            yield say("The curve starts at (0, 0), and joins these points with straight lines.")
        header = ["threshold", "false positives", "true positives", "x = FPR", "y = TPR"]
        yield from _table_of_points(self.roc, header, full)
        if full:
            yield from self.pictures()

    def _pairs(self) -> Blocks:
        yield say(
            "The AUROC is the area under the ROC curve. It equals the share of (positive, negative) pairs "
            "in which the positive has the higher score. A tie counts as half a pair."
        )
        counts = self.roc.pair_counts()
        columns: dict[str, list[Part]] = {
            "score": [exact(each.score) for each in counts],
            "positives": [each.positives for each in counts],
            "negatives below": [each.negatives_below for each in counts],
        }
        if any(each.negatives_tied for each in counts):
            columns["negatives tied"] = [each.negatives_tied for each in counts]
        yield Table(list(columns), list(zip(*columns.values())))
        *concordant, _ = ingredients(self.auroc)
        yield Steps(concordant)

    def verdict(self) -> Blocks:
        if not self.roc.is_defined:
            yield say("The AUROC is undefined, as the rows are all of one class.", tone="answer")
            return
        yield _both_areas(self.auroc, self.gini)
        if not self.has_few_scores:
            yield note("The AUROC is the probability that a random positive scores above a random negative.")

    def pictures(self) -> list[Chart]:
        return [pictures.roc_chart(pictures.shares("the model", self.roc))] if self.roc.is_defined else []


@dataclass(frozen=True)
class AreaConversion(SelfSolving):
    """The normalized Gini from the AUROC, or the other way round."""

    given: Exact
    is_auroc: bool  # whether the AUROC is what is given

    title = "AUROC and the normalized Gini"

    @property
    def headline(self) -> list[str]:
        return ["normalized_gini" if self.is_auroc else "auroc"]

    @cached_property
    def auroc(self) -> Quantity:
        return Quantity("AUROC", self.given) if self.is_auroc else scores.auroc_from_gini(self.gini)

    @cached_property
    def gini(self) -> Quantity:
        if self.is_auroc:
            return scores.normalized_gini(self.auroc)
        return Quantity("normalized Gini", self.given)

    def find_answers(self) -> Answers:
        return {"auroc": self.auroc, "normalized_gini": self.gini}

    def verdict(self) -> Blocks:
        yield _both_areas(self.auroc, self.gini)

    def pictures(self) -> list[Chart]:
        """Many curves have one area. This is y = xᵏ, whose area is 1/(k + 1)."""
        area = float(self.auroc.value)
        if not 0 < area < 1:
            return []
        x = [(step / 100) ** 2 for step in range(101)]
        y = [value ** (1 / area - 1) for value in x]
        return [pictures.roc_chart(Curve("one curve with this area", x, y))]


@dataclass(frozen=True)
class LorenzArea(SelfSolving):
    """The Gini index, from the area under a Lorenz curve."""

    area: Quantity
    auroc: Quantity | None = None  # for two classes, from which other books find their Gini

    title = "Gini index of a Lorenz curve"
    headline = ("lorenz_gini",)

    @cached_property
    def gini(self) -> Quantity:
        return scores.lorenz_gini(self.area, self.auroc)

    def find_answers(self) -> Answers:
        return {"lorenz_gini": self.gini}

    def working(self, full: bool) -> Blocks:
        yield note("Read as the area under the Lorenz curve, not the area between it and the diagonal.")
        yield Steps([self.gini])

    def verdict(self) -> Blocks:
        yield say("The Gini index of the Lorenz curve is {}.", self.gini, tone="answer")


@dataclass(frozen=True, kw_only=True)
class LorenzCurve(LorenzArea):
    """The Gini index, from the points of a Lorenz curve."""

    curve: Cumulative
    bins: Sequence[str] = ()  # their numbers, where the points are bins with no predictions

    @classmethod
    def through(cls, curve: Cumulative, auroc: Quantity | None = None, bins: Sequence[str] = ()) -> Self:
        return cls(curve.area, auroc, curve=curve, bins=bins)

    def opening(self, full: bool = False) -> Blocks:
        start = "From the lowest prediction up," if self.curve.scores else "Along the curve from (0, 0),"
        yield say("{} x is the cumulative share of the exposure, and y that of the response.", start)
        header = [
            "bin" if self.bins else "prediction",
            "cumulative exposure",
            "cumulative response",
            "x",
            "y",
        ]
        yield from _table_of_points(self.curve, header, full, self.bins)

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        if full:
            yield from self.pictures()
        yield Steps([self.area, self.gini])

    def pictures(self) -> list[Chart]:
        return [pictures.lorenz_chart(self.curve)] if self.curve.is_defined else []


def _table_of_points(
    curve: Cumulative, header: Sequence[str], full: bool, labels: Sequence[str] = ()
) -> Blocks:
    """A row for each point of a curve: its score or label, its two running totals, and those as shares.

    Points that a question gives have only the shares.
    """

    def row(step: int) -> list[Part]:
        if not curve.scores:
            return [*curve.point(step)]
        label = labels[step - 1] if labels else exact(curve.scores[step - 1])
        return [label, Const(curve.x[step]), Const(curve.y[step]), *curve.point(step)]

    yield from table(header if curve.scores else header[-2:], range(1, len(curve.x)), row, full)


def _both_areas(auroc: Quantity, gini: Quantity) -> Para:
    return say("The AUROC is {}, and the normalized Gini is {}.", auroc, gini, tone="answer")
