"""Lift: the quantile plot, and the share of the rows with the highest predictions against the whole."""

from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ranking, scores
from impcalc.core.ranking import ACTUAL, Bin, Ranked
from impcalc.core.scores import Quantiles
from impcalc.kinds.score import pictures
from impcalc.kinds.score.charts.bins import Binning, bin_table, monotonicity, reversals, worked
from impcalc.working.blocks import Blocks, Para, Steps, note, say
from impcalc.working.expr import Const, Expr, Percent, Quantity
from impcalc.working.numbers import Exact, is_undefined
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, Grounded, SelfSolving


@dataclass(frozen=True)
class QuantilePlot(SelfSolving):
    """A quantile plot, judged by its lift, its monotonicity and its accuracy."""

    binning: Binning
    model: int | None  # with none, the rows are the bins, in rising order
    has_two_classes: bool

    title = "Quantile plot and lift"
    headline = ("lift", "lift.difference")

    @cached_property
    def cut(self) -> list[Bin]:
        """The rows in each bin."""
        return self.binning.bins(None if self.model is None else ranking.by_prediction(self.model))

    @cached_property
    def bins(self) -> Quantiles:
        return Quantiles(
            self.binning.rates(self.cut, ACTUAL, "actual"),
            [] if self.model is None else self.binning.rates(self.cut, self.model, "predicted"),
            Quantity("actual", self.cut[0].ranked.overall(ACTUAL), "all"),
        )

    @cached_property
    def gaps(self) -> dict[str, Expr]:
        """For each bin, how far its actual and predicted rates lie apart."""
        return {
            actual.sub: actual - predicted if actual.value > predicted.value else predicted - actual
            for actual, predicted in zip(self.bins.actual, self.bins.predicted)
            if not is_undefined(actual.value)
        }

    @cached_property
    def bin_of_widest_gap(self) -> str:
        return max(self.gaps, key=lambda k: self.gaps[k].value)

    @cached_property
    def results(self) -> dict[str, Quantity]:
        """The answers that judge the whole plot."""
        results = {"lift": scores.lift(self.bins), "lift.difference": scores.lift_difference(self.bins)}
        if self.has_two_classes:
            results["lift.odds_ratio"] = scores.lift_odds_ratio(self.bins)
        results["quantile.reversals"] = Quantity("reversals", len(reversals(self.bins.actual)))
        if self.gaps:
            results["quantile.gap"] = Quantity("largest gap", self.gaps[self.bin_of_widest_gap])
        return results

    @cached_property
    def relativities(self) -> list[Quantity]:
        return [scores.relativity(rate, self.bins.overall, rate.sub) for rate in self.bins.actual]

    def find_answers(self) -> Answers:
        actual, predicted, _ = self.bins
        answers: Answers = {name: Grounded(result, on=actual) for name, result in self.results.items()}
        falls = monotonicity(actual, "the actual rate")._replace(tone="plain")
        answers["quantile.reversals"] = Grounded(self.results["quantile.reversals"], actual, remarks=[falls])
        if self.gaps:
            answers["quantile.gap"] = Grounded(self.results["quantile.gap"], on=[*actual, *predicted])
        answers |= {f"quantile.{rate.sub}.{rate.symbol}": Grounded(rate) for rate in (*actual, *predicted)}
        return answers | {f"lift.{relativity.sub}": relativity for relativity in self.relativities}

    def working(self, full: bool) -> Blocks:
        yield self.binning.source(self.cut, None if self.model is None else "prediction")
        are_pooled = any(len(each.groups) > 1 for each in self.cut)
        ranges = self.binning.ranges(self.cut, "predictions") if are_pooled else {}
        numbers = [rate.sub for rate in self.bins.actual]
        rates = {"actual": worked(self.bins.actual), "predicted": worked(self.bins.predicted)}
        yield from bin_table({"bin": numbers, **ranges, **rates}, full)
        if full:
            yield from self.pictures()
            yield Steps([result for result in self.results.values() if not result.is_given])
            yield Steps([self.bins.overall, *self.relativities])
        else:
            yield Steps([self.results[name] for name in self.headline])

    def verdict(self) -> Blocks:
        yield self._on_lift()
        yield monotonicity(self.bins.actual, "the actual rate")
        if gap := self.results.get("quantile.gap"):
            if gap.value:
                template = "Accuracy: actual and predicted differ by at most {}, in bin {}."
                yield say(template, gap, self.bin_of_widest_gap, tone="answer")
            else:
                yield say("Accuracy: actual and predicted agree in every bin.", tone="answer")

    def _on_lift(self) -> Para:
        lift, difference = self.results["lift"], self.results["lift.difference"]
        if is_undefined(difference.value):
            return say("Lift: undefined, as the first or the last bin has no exposure.", tone="answer")
        lowest, highest = self.bins.actual[0].sub, self.bins.actual[-1].sub
        if is_undefined(lift.value):
            template = "Lift: undefined, as bin {} has an actual rate of 0. The difference in rates is {}."
            return say(template, lowest, difference, tone="answer")
        template = "Lift: {}, the actual rate of bin {} over that of bin {}. The difference is {}."
        return say(template, lift, highest, lowest, difference, tone="answer")

    def pictures(self) -> list[Chart]:
        series = {"actual": self.bins.actual, "predicted": self.bins.predicted}
        return pictures.by_bin("lift", "Lift by quantile", "lowest prediction first", "rate", series)


@dataclass(frozen=True)
class TopShare(SelfSolving):
    """The rate among the highest predictions over the overall rate, which some books call the lift."""

    ranked: Ranked
    share: Exact
    actual_is_rate: bool

    title = "The top share against the whole"
    headline = ("top.relativity", "top.captured")
    caveats = (
        note("The study note's lift is another ratio: the riskiest bin's rate over the safest bin's."),
    )

    @cached_property
    def top(self) -> Bin:
        return self.ranked.top(self.share)

    @cached_property
    def rate(self) -> Quantity:
        return Quantity("actual", self.top.rate(ACTUAL, self.actual_is_rate), "top")

    @cached_property
    def overall(self) -> Quantity:
        return Quantity("actual", self.ranked.overall(ACTUAL), "all")

    @cached_property
    def relativity(self) -> Quantity:
        return scores.relativity(self.rate, self.overall, "top")

    @cached_property
    def captured(self) -> Quantity:
        whole = self.ranked.running(ACTUAL)[-1]
        return Quantity("share captured", Const(self.top.amount(ACTUAL).value) / whole)

    def find_answers(self) -> Answers:
        return {"top.relativity": self.relativity, "top.actual": self.rate, "top.captured": self.captured}

    def opening(self, full: bool = False) -> Blocks:
        edge = " A row on the boundary counts in part." if self.top.splits_a_group else ""
        yield say("Take the {} of the exposure with the highest predictions.{}", Percent(self.share), edge)

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        yield Steps([self.rate, self.overall, self.relativity, self.captured])

    def verdict(self) -> Blocks:
        template = "The top {} has {} times the overall rate."
        yield say(template, Percent(self.share), self.relativity, tone="answer")
        yield say("It captures {} of the total response.", Percent(self.captured.value), tone="answer")
