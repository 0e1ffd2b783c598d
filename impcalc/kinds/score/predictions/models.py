"""Scoring the predictions of one model or more: which measures are worked, and which only answered."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from impcalc.core import ranking
from impcalc.core.confusion import Prices
from impcalc.kinds.score.charts.bins import Binning
from impcalc.kinds.score.charts.double_lift import DoubleLiftChart
from impcalc.kinds.score.charts.loss_ratio import LossRatioChart
from impcalc.kinds.score.charts.quantile_plot import QuantilePlot, TopShare
from impcalc.kinds.score.classes import Labels
from impcalc.kinds.score.comparison import ModelComparison, Sections, quantity_in
from impcalc.kinds.score.curves.solutions import LorenzCurve, RocCurve
from impcalc.kinds.score.matrix.costs import CheapestThreshold
from impcalc.kinds.score.matrix.solution import FoundMatrix, TwoClassMatrix
from impcalc.kinds.score.predictions.residuals import PredictionErrors
from impcalc.working.blocks import say
from impcalc.working.errors import InputError
from impcalc.working.labels import fold
from impcalc.working.numbers import Exact
from impcalc.working.solution import SelfSolving


class ScoreProblem(NamedTuple):
    """Rows with what happened in them, and the predictions of one model or more."""

    binning: Binning
    models: Sequence[str]  # none where the rows are bins, with only what happened in them
    labels: Labels | None  # None where the response is an amount
    shown: Sequence[str]  # the sections that the problem seems to be about
    notes: Sequence[str]
    threshold: Exact | None = None
    prices: Prices | None = None
    top: Exact | None = None
    asked: str | None = None  # as typed
    has_double_lift: bool = False
    has_errors: bool = False

    def solve(self) -> Sections:
        if self.top and "quantiles" not in self.shown and fold(self.asked or "") == "lift":
            raise InputError(
                "Lift has two meanings. For the top share over the whole, write --ask top. For the study "
                "note's last bin over the first, give --bins in place of --top.",
                "--ask",
            )
        if len(self.models) < 2:
            return self._model(0 if self.models else None, self.notes)
        compared = ModelComparison({name: self._model(index) for index, name in enumerate(self.models)})
        combined = partial(Sections, notes=self.notes, asked=self.asked)
        if not self.has_double_lift:
            return combined([compared])
        double = DoubleLiftChart(self.binning, self.models)
        if "loss ratio" in self.shown:
            return combined([double, compared])
        if "quantiles" not in self.shown and "lorenz" not in self.shown:
            return combined([compared], hidden=[double])
        if self.binning.how_many is None:  # bins of a double lift chart say little of either model alone
            return combined([double], hidden=[compared])
        return combined([double], mentioned=[compared])

    def _model(self, model: int | None, notes: Sequence[str] = ()) -> Sections:
        """All the measures of one model."""
        sections = self._sections(model)
        # For two classes, the Lorenz curve's Gini beside the normalized one would only confuse.
        usual = ("roc",) if self.labels else ("quantiles", "lorenz", "errors")
        rest = [name for name in sections if name not in self.shown]
        return Sections(
            [sections[name] for name in self.shown],
            [sections[name] for name in rest if name in usual and not self.top],
            [sections[name] for name in rest if name not in usual or self.top],
            notes,
            self.asked,
        )

    def _sections(self, model: int | None) -> dict[str, SelfSolving]:
        """Each measure that the rows can give, by the name that `shown` knows it by."""
        sections: dict[str, SelfSolving] = {}
        rows = self.binning.rows
        ranked = rows.ranked(None if model is None else ranking.by_prediction(model))
        auroc = None
        if self.labels:
            if self.threshold is not None:
                rule = say("A row is predicted positive where its score is at least {}.", self.threshold)
                found = FoundMatrix(ranking.at_threshold(ranked.roc, self.threshold), [rule])
                sections["matrix"] = TwoClassMatrix(found, self.prices, self.labels)
            if self.prices:
                sections["cost"] = CheapestThreshold.among_scores(ranked.roc, self.prices)
            sections["roc"] = RocCurve(ranked.roc)
            auroc = quantity_in(sections["roc"], "auroc")
        numbers = self.binning.numbers(len(ranked.keys)) if model is None else ()
        sections["lorenz"] = LorenzCurve.through(ranked.lorenz(ranking.lorenz_axis()), auroc, numbers)
        sections["quantiles"] = QuantilePlot(self.binning, model, has_two_classes=bool(self.labels))
        if self.top:
            sections["top"] = TopShare(ranked, self.top, self.binning.actual_is_rate)
        if self.has_errors and model is not None:
            sections["errors"] = PredictionErrors(rows.amounts(ranking.ACTUAL), rows.rates(model))
        if "loss ratio" in self.shown:
            sections["loss ratio"] = LossRatioChart(self.binning, model)
        return sections


def sections_for_classes(at_threshold: bool, priced: bool, top: bool) -> list[str]:
    """The sections that a problem with two classes is about, by the options that it gives."""
    wanted = {"matrix": at_threshold, "cost": priced, "top": top}
    return [name for name in wanted if wanted[name]] or ["roc"]


def usual_bins(rows: int) -> int:
    """The number of bins, where none is given: deciles, or quintiles for a small table."""
    return 10 if rows >= 100 else min(5, rows)
