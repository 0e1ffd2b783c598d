"""How a ROC curve, a Lorenz curve or the area under one is typed or pasted."""

from fractions import Fraction

from impcalc.core.confusion import CELLS
from impcalc.kinds.score.matrix.layouts import MatrixColumns
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    Layout,
    Reading,
    Readings,
    named,
    one,
    optional,
    row_names,
)
from impcalc.read.typed.table import TypedColumn
from impcalc.working.numbers import Exact, in_full

_OF_A_ROC_CURVE = {*CELLS, "fpr", "fnr", "sensitivity", "specificity"}


def _shares(column: TypedColumn, whole: Exact = 100) -> list[Raw]:
    """A column that passes 1 is in parts of a whole: percent, unless another is given."""
    if max(column.numbers, default=0) <= 1:
        return column.cells
    return [
        cell.holding(in_full(Fraction(number) / whole)) for cell, number in zip(column.cells, column.numbers)
    ]


class RocPoints(MatrixColumns):
    """A row for each point. Each axis comes from its rate, the rate's complement, or two counts."""

    name, example = "roc", "fpr=0.1,0.4 tpr=0.5,0.8"

    point: TypedColumn | None = optional(v.THRESHOLD, v.ROW, holds=named)

    def readings(self) -> Readings:
        has_costs = self.prices or "costs" in self.options
        if self.height < 2 or has_costs or not self.figures.keys() <= _OF_A_ROC_CURVE:
            return
        across = self._rates("fpr", "specificity", "fp", "tn")
        up = self._rates("sensitivity", "fnr", "tp", "fn")
        if across and up:
            yield Reading({"roc": list(zip(across, up))}, "each row is a point of a ROC curve")

    def _rates(self, name: str, complement: str, part: str, rest: str) -> list[Raw]:
        figures = self.figures
        if name in figures:
            return _shares(figures[name])
        if complement in figures:
            return [cell.holding(in_full(1 - cell.number(0, 1))) for cell in _shares(figures[complement])]
        counts = zip(figures[part].cells, figures[rest].cells) if part in figures and rest in figures else ()
        return [a.holding(f"{a.number(0)}/{a.number(0) + b.number(0)}") for a, b in counts]


def _is_cumulative(column: TypedColumn) -> bool:
    """Whether it is a running total: by its heading, or because it rises to 100%."""
    rises_to_one = (
        column.distinct > 2 and column.numbers == sorted(column.numbers) and column.numbers[-1:] == [1]
    )
    return column.holds_numbers and (column.heading.has(v.CUMULATIVE) or rises_to_one)


def _is_exposure(column: TypedColumn) -> bool:
    is_of_the_book = column.heading.has(v.EXPOSURE, v.PREMIUM, v.SIZE, v.POPULATION)
    return _is_cumulative(column) and is_of_the_book and not column.heading.has(v.LOSS)


def _is_response(column: TypedColumn) -> bool:
    is_no_total = column.heading.has(v.PREDICTED_SIDE, v.AVERAGE, v.PER, v.LOSS_RATIO)
    return _is_cumulative(column) and not _is_exposure(column) and not is_no_total


def _whole_of(column: TypedColumn) -> Exact:
    return 100 if column.heading.has(v.SHARE) else max(column.numbers, default=1)


class LorenzPoints(Layout):
    """Two cumulative columns, of which one is the exposure."""

    name, example = "lorenz", "cum_exposure=0.5,0.8 cum_loss=0.2,0.6"

    point: TypedColumn | None = row_names(v.BIN, v.ROW, v.NODE)
    exposure: TypedColumn = one(holds=_is_exposure)
    response: TypedColumn = one(holds=_is_response)

    def readings(self) -> Readings:
        axes = [_shares(column, _whole_of(column)) for column in (self.exposure, self.response)]
        are_known = self.response.numbers and self.exposure.numbers  # with no x among them
        ends = {max(cell.number() for cell in axis) == 1 for axis in axes if are_known}
        if len(ends) > 1 and self._has_amounts():
            raise self.table.place.error("The rows stop short of 100%. Add a last row with the totals.")
        points = list(zip(*axes))
        yield Reading({"lorenz": points}, "they start from the lowest predicted risk", EVIDENT, "rising")
        shares = [(x.number(), y.number()) for x, y in points] if are_known else []
        if all(y >= x for x, y in shares) and any(y > x for x, y in shares):
            turned = [[str(1 - x), str(1 - y)] for x, y in reversed(shares)]
            asks = "These points lie above the diagonal. Do the riskiest come first?"
            yield Reading(
                {"lorenz": turned}, "they start from the highest predicted risk", EVIDENT, "falling", asks
            )

    def _has_amounts(self) -> bool:
        """Whether an axis is in amounts, whose total is known only from the last row."""
        axes = (self.exposure, self.response)
        return any(max(axis.numbers, default=0) > 1 and not axis.heading.has(v.SHARE) for axis in axes)


class OneArea(Layout):
    name, example = "area", "auroc=0.8"

    auroc: TypedColumn | None = optional(v.AUROC)
    normalized_gini: TypedColumn | None = optional(v.NORMALIZED_GINI)
    lorenz_area: TypedColumn | None = optional(v.LORENZ_AREA)

    def readings(self) -> Readings:
        if self.height == 1:
            yield Reading(
                {key: each.cells[0] for key, each in self.given(*self.roles()).items()}, "this is an area"
            )
