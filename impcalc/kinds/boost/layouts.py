"""How the outputs of boosted trees are typed or pasted."""

from collections.abc import Mapping, Sequence

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    KeyValues,
    KindInput,
    Layout,
    Reading,
    Readings,
    bare,
    names_of,
    one,
    optional,
    row_names,
    several,
    shown,
)
from impcalc.read.typed.names import is_own_name
from impcalc.read.typed.observations import ObservationsToFit, is_data_to_fit
from impcalc.read.typed.table import TypedColumn, values_in
from impcalc.read.typed.trees import (
    SEVERAL_TREES,
    TREE_HEADINGS,
    TableOfStumps,
    in_order,
    names_trees,
    rows_of_trees,
)
from impcalc.working.labels import counted, fold


def _is_start(column: TypedColumn) -> bool:
    return column.holds_numbers or list(map(fold, column.texts)) == ["mean"]


def _is_actual(column: TypedColumn) -> bool:
    return column.holds_numbers and not column.means(v.PREDICTED, v.ROW)


class _GivenOutputs(Layout):
    """Beside the trees' outputs may stand each observation's start, its actual value, or its residual."""

    start: TypedColumn | None = optional(v.START, holds=_is_start, any_length=True)
    actual: TypedColumn | None = optional(v.ACTUAL, v.AMOUNT, holds=_is_actual, any_length=True)
    residual: TypedColumn | None = optional(v.RESIDUAL, any_length=True)

    @property
    def _figures(self) -> dict[str, TypedColumn]:
        return self.given("start", "actual", "residual")

    def _has_several_observations(self) -> bool:
        has_lists = any(column.distinct > 1 for column in self._figures.values())
        return has_lists or ("actual" in self.options and len(values_in(self.options["actual"])) > 1)

    def _reading(self, outputs: Mapping[str, Sequence[Raw]]) -> Reading:
        """`outputs` holds each observation's, in the order of the trees."""
        first, *others = outputs.values()
        keys: KeyValues = {"outputs": outputs if others else first}
        for key, column in self._figures.items():
            is_one = len(column.filled) == 1 or (not others and column.distinct == 1)
            keys[key] = column.filled[0] if is_one else column.filled
        whose = " for the first observation" if others else ""
        verb = "give" if first[1:] else "gives"
        return Reading(keys, f"{counted(len(first), 'tree')} {verb} {shown(first)}{whose}")


class BareOutputs(_GivenOutputs):
    """Each tree's output, with a slash between one observation's and the next's."""

    name, example = "outputs", "5 3 -2 lambda=0.1"

    rows: TypedColumn = one(holds=bare)

    def readings(self) -> Readings:
        lists = [values_in(cell) for cell in self.rows.cells]
        if len(lists) == 1 and self._has_several_observations():
            lists = [[value] for value in lists[0]]
        yield self._reading({str(row): values for row, values in enumerate(lists, 1)})


def _is_predictor(column: TypedColumn) -> bool:
    return not column.means(v.TREE_FUNCTION, v.START)


class OutputsByObservation(_GivenOutputs):
    """A row for each observation and a column for each tree, whose outputs allow for any predictor."""

    name, example = "columns", "start=100 tree=20 actual=130 lambda=0.1"
    takes_target = True

    row: TypedColumn | None = row_names(v.ROW)
    predictors: list[TypedColumn] = several(v.COMMON_PREDICTOR, least=0, holds=_is_predictor)
    tree: TypedColumn | None = optional(
        v.NEXT_TREE,
        holds=lambda column: column.holds_numbers and (bool(column.typed) or not names_trees(column)),
    )
    trees: list[TypedColumn] = several(*TREE_HEADINGS, least=0)

    def readings(self) -> Readings:
        are_trees = self.row and (self.row.means(v.TREE) or not all(map(is_own_name, self.row.texts)))
        is_data = is_data_to_fit(self.options, self.actual)
        if bool(self.tree) == bool(self.trees) or are_trees or is_data:
            return
        columns = [self.tree] if self.tree else in_order(self.trees)
        if columns[0].heading.index == "0" and columns[1:] and not self.start:
            self.start, *columns = columns
        # A lone list of outputs runs over the trees, unless the other figures are lists too.
        if self.tree and not self.row and not self.predictors and not self._has_several_observations():
            yield self._reading({"1": self.tree.cells})
        else:
            rows = zip(*(each.cells for each in columns))
            yield self._reading(dict(zip(names_of(self.row, self.height), rows)))


def _is_headed_as_outputs(column: TypedColumn) -> bool:
    return column.means(v.OUTPUT, v.NEXT_TREE, v.TREE_FUNCTION) and not column.means(v.TREE)


def _holds_outputs(column: TypedColumn) -> bool:
    is_observation = is_own_name(column.name) and not column.means(v.COMMON_PREDICTOR)
    return column.holds_numbers and (_is_headed_as_outputs(column) or is_observation)


class OutputsByTree(_GivenOutputs):
    """A row for each tree, and a column for each observation. Tree 0 is the start."""

    name, example = "rows", "5 3 -2 lambda=0.1"

    tree: TypedColumn = one(holds=names_trees)
    outputs: list[TypedColumn] = several(holds=_holds_outputs)
    start = optional(
        v.START, holds=lambda column: _is_start(column) and not column.means(v.OUTPUT), any_length=True
    )

    def readings(self) -> Readings:
        if len(set(map(_is_headed_as_outputs, self.outputs))) > 1:
            return  # beside `Output`, a column of another name is no observation
        rows, others = rows_of_trees(self.tree, len(self.tree.cells))
        for at in others:
            role = "actual" if v.means(self.tree.texts[at], v.ACTUAL) else "start"
            if role in self._figures:
                return
            setattr(self, role, TypedColumn(role, [column.cells[at] for column in self.outputs]))
        # A column of residuals here would be the working, and no figure to start from.
        if rows and not (self.residual and self.residual.distinct > 1):
            yield self._reading({column.name: [column.cells[at] for at in rows] for column in self.outputs})


class ObservationsToBoost(ObservationsToFit):
    """Beside the columns to fit, a lone `f0=7` is the start."""

    start: TypedColumn | None = optional(
        v.START, holds=lambda column: _is_start(column) and len(column.cells) == 1, any_length=True
    )

    def keys(self) -> KeyValues:
        return super().keys() | ({"start": self.start.cells[0]} if self.start else {})

    def readings(self) -> Readings:
        has_outputs = any(
            column.means(v.NEXT_TREE, v.TREE_FUNCTION) or column.heading.has(v.PREDICTED_SIDE)
            for column in self.columns
        )
        return () if has_outputs and "predictors" not in self.options else super().readings()


class BartTrees(Layout):
    """One update of BART: each tree's prediction in the last iteration, and in this one so far."""

    name, example = "update", "previous=18,31,22 updated=21 actual=100"

    previous: TypedColumn = one(v.PREVIOUS, any_length=True)
    updated: TypedColumn | None = optional(v.UPDATED, any_length=True)
    actual: TypedColumn = one(v.ACTUAL, any_length=True)

    def readings(self) -> Readings:
        if len(self.previous.cells) > 1 and len(self.actual.filled) == 1 and "shrinkage" not in self.options:
            lists = {key: column.filled for key, column in self.given("previous", "updated").items()}
            yield Reading({**lists, "actual": self.actual.filled[0]}, "these are BART's trees", kind="boost")


class BartRun(Layout):
    """BART's prediction in each iteration, and how many of them are the burn-in."""

    name, example = "iterations", "iterations=20,30,40 burn_in=1"

    iterations: TypedColumn = one(
        v.ITERATIONS, holds=lambda column: column.holds_numbers and not column.counts_up
    )
    burn_in: TypedColumn = one(v.BURN_IN, any_length=True)

    def readings(self) -> Readings:
        if len(self.burn_in.filled) == 1:
            keys: KeyValues = {"iterations": self.iterations.cells, "burn_in": self.burn_in.filled[0]}
            yield Reading(keys, "these are BART's iterations", kind="boost")


INPUT = KindInput(
    layouts=(
        BareOutputs,
        OutputsByObservation,
        OutputsByTree,
        TableOfStumps,
        ObservationsToBoost,
        BartTrees,
        BartRun,
    ),
    text_layouts=SEVERAL_TREES,
    settings=("shrinkage", "rounds", "splits", "target", "min_leaf", "measure"),
    needed={"shrinkage": "Add the question's shrinkage parameter with --lambda. With no shrinkage, it is 1."},
)
