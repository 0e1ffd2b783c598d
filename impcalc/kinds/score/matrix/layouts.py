"""How confusion matrices are typed or pasted: one matrix, or one for each model or threshold."""

from collections.abc import Mapping
from functools import cached_property

from impcalc.core.confusion import CELLS, COUNTS, RATIOS
from impcalc.kinds.score.matrix.completion import figure_named
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import KeyValues, Layout, Reading, Readings, named_as, one, row_names, several
from impcalc.read.typed.nodes import is_size, may_be_size
from impcalc.read.typed.table import TypedColumn
from impcalc.read.unknown import Guess

_NAMES = [*COUNTS, *(name.lower() for ratio in RATIOS.values() for name in ratio.names)]
_MARGINS = {"positives", "negatives", "n"}  # which alone are a tree's leaves


def figure_of(column: TypedColumn) -> str | None:
    """The count or the ratio of a confusion matrix that a heading names."""
    name = column.name.partition("(")[0].replace("%", "").strip()
    one_less, *rest = v.words_of(name) or [""]
    if one_less == "1" and figure_named(" ".join(rest)) == "specificity":
        return "fpr"
    if not name:
        return None
    return figure_named(name) or figure_named(v.heading(name).without(v.COUNT_OF)) or _margin_of(column)


def _margin_of(column: TypedColumn) -> str | None:
    """Typed beside rates, `policies=1000` is n, and `lapse=8%` or `lapsed=80` the positives."""
    if not column.typed or len(column.cells) > 1:
        return None
    if may_be_size(column) and "%" not in column.texts[0]:
        return "n"
    return "positives" if column.means(v.EVENT) else None


def _priced_cell(column: TypedColumn) -> str | None:
    """The cell in a figure such as `cost_fp=2`."""
    if not column.heading.has(v.CELL_COST) or len(column.cells) > 1:
        return None
    cell = figure_named(column.heading.without(v.CELL_COST, v.FILLER))
    return cell if cell in CELLS else None


class MatrixColumns(Layout):
    """Columns that each hold a count or a ratio of a confusion matrix."""

    columns: list[TypedColumn] = several(
        holds=lambda column: column.holds_numbers and bool(figure_of(column)), names=_NAMES
    )
    prices: list[TypedColumn] = several(
        least=0, holds=lambda column: bool(_priced_cell(column)), any_length=True
    )

    @cached_property
    def figures(self) -> dict[str, TypedColumn]:
        figures: dict[str, TypedColumn] = {}
        for column in self.columns:
            name = str(figure_of(column))
            if figures.setdefault(name, column) is not column:
                raise column.place.error(
                    f"This is another name for {name}, which is given already. Keep one."
                )
        return figures

    def _row(self, row: int) -> KeyValues:
        return {name: column.cells[row] for name, column in self.figures.items()}

    def _costs(self) -> KeyValues:
        return (
            {"costs": {str(_priced_cell(each)): each.cells[0] for each in self.prices}} if self.prices else {}
        )


class MatrixRows(MatrixColumns):
    """The counts and rates of one matrix, or a row of them for each model."""

    name, example = "matrix", "tp=57 fp=30 fn=27 tn=86"

    model: TypedColumn | None = row_names(v.METHOD)

    def readings(self) -> Readings:
        if self.height == 1:
            yield self._one_matrix()
        elif self.model and not self.model.means(v.NODE, v.THRESHOLD) and self.figures.keys() - _MARGINS:
            matrices = {name: self._row(row) for row, name in enumerate(self.model.texts)}
            yield Reading({"confusion": matrices, **self._costs()}, "each row is a model")

    def _one_matrix(self) -> Reading:
        """`claims=100` is n beside a share of positives. Else it could be the positives themselves."""
        reading = Reading({"confusion": self._row(0), **self._costs()}, "these are the figures of one matrix")
        n = self.figures.get("n")
        if n and not is_size(n) and not figure_named(n.name) and "positives" not in self.figures:
            says = f"there are {n.texts[0]} observations in all, positive and negative"
            return reading._replace(says=says, asks=f"Is {named_as([n])} the total?", must_ask=True)
        return reading


class ThresholdRows(MatrixColumns):
    """The counts at each threshold. With all four and no costs, they make a ROC curve instead."""

    name, example = "thresholds", "threshold=0.3,0.5 fp=40,15 fn=5,12 --costs fp=1,fn=3"

    threshold: TypedColumn = one(
        v.THRESHOLD, holds=lambda column: column.all_differ and len(column.cells) > 1
    )

    def readings(self) -> Readings:
        has_costs = self.prices or "costs" in self.options
        are_cells = len(self.figures) > 1 and self.figures.keys() <= set(CELLS)
        if are_cells and (has_costs or len(self.figures) < len(CELLS)):
            counts = {name: self._row(row) for row, name in enumerate(self.threshold.texts)}
            yield Reading({"thresholds": counts, **self._costs()}, "each row is a threshold")


def printed_matrix(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    from impcalc.kinds.score.matrix.printed import is_printed_matrix

    counts = Guess(1).put_in(text) if "given" in options else text  # any count will do for an x
    is_matrix = options.keys().isdisjoint(("predicted", "count")) and is_printed_matrix(str(counts.value))
    return Reading({"confusion": text}) if is_matrix else None
