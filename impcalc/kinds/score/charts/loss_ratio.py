"""The loss ratio chart: whether a new model finds what the current premiums miss."""

from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ranking, scores
from impcalc.core.ranking import ACTUAL, PREMIUM, Bin
from impcalc.kinds.score import pictures
from impcalc.kinds.score.charts.bins import Binning, bin_table, monotonicity, worked
from impcalc.working.blocks import Blocks, note, say
from impcalc.working.expr import Quantity
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, Grounded, SelfSolving


@dataclass(frozen=True)
class LossRatioChart(SelfSolving):
    """Actual loss over premium, in bins ordered by the predicted loss ratio."""

    binning: Binning
    model: int | None  # None where the rows are bins already, in rising order

    title = "Loss ratio chart"

    @property
    def headline(self) -> list[str]:
        return list(self.answers)

    @cached_property
    def bins(self) -> list[Bin]:
        return self.binning.bins(None if self.model is None else ranking.by_loss_ratio(self.model))

    @cached_property
    def ratios(self) -> list[Quantity]:
        ratios = []
        for k, each in enumerate(self.bins, 1):
            predicted = None if self.model is None else each.amount(self.model).value
            actual, premium = each.amount(ACTUAL).value, each.amount(PREMIUM).value
            ratios.append(scores.loss_ratio(actual, predicted, premium, str(k)))
        return ratios

    @cached_property
    def difference(self) -> Quantity:
        return Quantity("difference", self.ratios[-1] - self.ratios[0], "loss ratio")

    def find_answers(self) -> Answers:
        figures = {ratio.sub: ratio for ratio in self.ratios} | {"difference": self.difference}
        return {f"loss_ratio.{name}": Grounded(figure, on=self.ratios) for name, figure in figures.items()}

    def working(self, full: bool) -> Blocks:
        yield self.binning.source(self.bins, None if self.model is None else "predicted loss over premium")
        ranges = self.binning.ranges(self.bins, "predicted loss ratio")
        yield from bin_table({**ranges, "actual loss / premium": worked(self.ratios)}, full)
        if full:
            yield from self.pictures()

    def verdict(self) -> Blocks:
        template = "The loss ratio runs from {} in the first bin to {} in the last."
        yield say(template, self.ratios[0], self.ratios[-1], tone="answer")
        yield monotonicity(self.ratios, "the loss ratio")
        yield note("The steeper the rise, the more the model improves on the current premiums.")

    def pictures(self) -> list[Chart]:
        order, series = "lowest predicted loss ratio first", {"actual": self.ratios}
        return pictures.by_bin("loss-ratio", "Loss ratio chart", order, "actual loss ratio", series)
