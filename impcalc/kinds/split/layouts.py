"""How a node or a split is typed or pasted. The layouts that `tree` shares are in `read/typed/`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from impcalc.kinds.tree.layouts import ErrorsByLeaf, SummaryFigures, tree_with_table
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    LIKELY,
    KeyValues,
    KindInput,
    Layout,
    Reading,
    Readings,
    TextLayout,
    known_counts,
    named,
    named_as,
    one,
    optional,
    row_names,
    several,
    sums,
)
from impcalc.read.typed.matcher import matches
from impcalc.read.typed.names import child_in, is_figure
from impcalc.read.typed.node_figures import MEASURE_NAMES, ROWS_OF_NODES, ListedNodes, tally
from impcalc.read.typed.nodes import names_nodes
from impcalc.read.typed.observations import Observations
from impcalc.read.typed.table import TypedColumn, TypedTable
from impcalc.read.typed.trees import TableOfNodes, is_plainly_a_tree, is_tree
from impcalc.working.numbers import in_full

_MATRIX_HEADER = 200  # characters


def _without_measure(options: Mapping[str, Raw]) -> dict[str, Raw]:
    return {key: raw for key, raw in options.items() if key != "measure"}


def _asking_for_measure(options: Mapping[str, Raw]) -> dict[str, Raw]:
    """The command's measure becomes the answer that is asked for, unless one is asked for already."""
    asked = {"ask": options["measure"]} if "measure" in options else {}
    return asked | _without_measure(options)


class OneList(Layout):
    """One node, with all its values under one name."""

    name, example = "list", "y=2,3,4,9"

    row: TypedColumn | None = optional(v.ROW, holds=lambda column: column.counts_up and not column.typed)
    values: TypedColumn = one(
        holds=lambda column: bool(column.name) and len(column.filled) == len(column.cells) > 1
    )

    def readings(self) -> Readings:
        if self.values.heading.has(v.DERIVED, v.SQUARED) and not self.values.heading.has(v.AMOUNT):
            raise self.values.place.error(
                "Give the responses; or actual=… and predicted=…, for their residuals."
            )
        if not is_figure(self.values.name) and not (self.row and self.values.means(v.SIZE)):
            yield from _one_node(self.table, self.values.place.holding(self.values.cells))


def _one_node(table: TypedTable, values: Raw) -> Readings:
    whole = TypedColumn("", [values], is_bare=True)
    return ListedNodes(table._replace(columns=[whole]), {"lists": [whole]}).readings()


class RowsWithTheirNodes(Layout):
    """A row for each observation, with the leaf that it falls in and its response."""

    name = "members"

    row: TypedColumn | None = optional(v.ROW, holds=lambda column: column.counts_up)
    node: TypedColumn = one(v.MEMBERSHIP, holds=lambda column: not column.all_differ)
    values: TypedColumn = one(v.RESPONSE, v.AMOUNT, v.VALUES, holds=named)

    def readings(self) -> Readings:
        members: dict[str, list[Raw]] = {}
        for name, cell in zip(self.node.texts, self.values.cells):
            members.setdefault(name, []).append(cell)
        are_amounts = self.values.holds_numbers and self.table.measure in ("", "rss")
        children = {
            name: {"values": cells} if are_amounts else tally(cells) for name, cells in members.items()
        }
        if len(children) > 1:
            yield Reading({"children": children}, f"{named_as([self.node])} gives each row's node", EVIDENT)


def _is_derived(column: TypedColumn) -> bool:
    return bool(column.numbers) and (column.means(v.SHARE) or column.heading.has(v.CUMULATIVE))


class Frequencies(Layout):
    """One node: each class or response with its count, and perhaps with its share or the running total."""

    name = "frequencies"

    values: TypedColumn = one(holds=lambda column: named(column) and column.all_differ)
    count: TypedColumn = one(v.FREQUENCY, v.SIZE, holds=known_counts)
    derived: list[TypedColumn] = several(least=0, holds=_is_derived)

    def readings(self) -> Readings:
        values, counts = self.values, self.count.numbers
        if self.height < 2 or not sum(counts) > 0 or not all(map(self._follows, self.derived)):
            return
        count, of = named_as([self.count]), named_as([values])
        says = f"{count} tells how often each value of {of} comes, in one node"
        are_responses = values.numbers and values.means(v.VALUES, v.RESPONSE, v.AMOUNT)
        if self.table.measure != "rss":
            is_class = values.means(v.CLASS) or (values.heading.has(v.CLASS_NOUN) and values.counts_up)
            if is_class or values.numbers == list(range(self.height)):
                yield Reading({"node": {"counts": dict(zip(values.texts, self.count.cells))}}, says, EVIDENT)
        elif are_responses and self.count.means(v.FREQUENCY):
            sums = {
                "n": sum(counts),
                "sum": sum(n * y for n, y in zip(counts, values.numbers)),
                "sum_squares": sum(n * y**2 for n, y in zip(counts, values.numbers)),
            }
            doubt = LIKELY if values.means(v.AMOUNT) else EVIDENT
            yield Reading({"node": {key: in_full(total) for key, total in sums.items()}}, says, doubt)

    def _follows(self, column: TypedColumn) -> bool:
        counts = self.count.numbers
        figures = list(accumulate(counts)) if column.heading.has(v.CUMULATIVE) else counts
        shares = [Fraction(figure) / sum(counts) for figure in figures]
        return column.numbers == figures or all(
            cell.typed().is_rounded_from(share) for cell, share in zip(column.cells, shares)
        )


class RowForEachSplit(Layout):
    """Each heading names a child, and then its class or its figure, as `Left Yes` does."""

    name = "splits"

    split: TypedColumn = one(holds=lambda column: names_nodes(column) or column.means(v.SPLIT))
    children: list[TypedColumn] = several(
        least=2, holds=lambda column: sums(column) and bool(child_in(column.name))
    )

    def readings(self) -> Readings:
        by_child: dict[str, dict[str, TypedColumn]] = {}
        for column in self.children:
            child = child_in(column.name)
            rest = column.name.replace("_", " ").replace(child, "").strip(" :,-()")
            by_child.setdefault(child.lower(), {})[v.heading(rest).without(v.FILLER) or rest] = column
        names = list(next(iter(by_child.values())))
        are_lone_counts = names == [""] and all(column.holds_numbers for column in self.children)
        if are_lone_counts or any(list(own) != names for own in by_child.values()):
            return
        rows = [(row, child) for row in range(self.height) for child in by_child]
        columns = [
            TypedColumn("split", [self.split.cells[row] for row, _ in rows]),
            TypedColumn("node", [self.split.place.holding(child) for _, child in rows]),
            *(TypedColumn(name, [by_child[child][name].cells[row] for row, child in rows]) for name in names),
        ]
        for match in matches([self.table._replace(columns=columns, ways=())], ROWS_OF_NODES):
            if not match.fault:
                yield match.reading._replace(doubt=match.doubt, name=match.ways[0].name)


class PredictorSizesTyped(Layout):
    """Each predictor's number of levels or of distinct values, to count the possible splits."""

    name, example = "counting", "levels=3,4 distinct=12"

    levels: TypedColumn | None = optional(v.LEVELS, any_length=True)
    distinct: TypedColumn | None = optional(v.DISTINCT, any_length=True)

    def readings(self) -> Readings:
        keys = {key: column.cells for key, column in self.given("levels", "distinct").items()}
        yield Reading(keys, "count the possible splits", EVIDENT)


class OneMeasure(Layout):
    """`error gini=0.42` states one measure of a node of two classes, and asks for another."""

    name, example = "measure", "gini=0.42"

    stated: TypedColumn = one(*MEASURE_NAMES.values(), v.ERROR)

    def readings(self) -> Readings:
        if self.height == 1 and "given" not in self.options:
            name = next(
                (name for name, meaning in MEASURE_NAMES.items() if self.stated.means(meaning)), "error"
            )
            given = self.stated.place.holding(f"{name}={self.stated.texts[0]}")
            options = _asking_for_measure(self.options) | {"given": given}
            yield Reading({"node": ["x"]}, f"the {name} is {self.stated.texts[0]}", EVIDENT, options=options)


class GivenPredictions(Layout):
    """The RSS of given predictions, which allow for any predictor, is a score."""

    name, example = "predictions", "actual=2,3,4 predicted=2.5,2.5,5"

    row: TypedColumn | None = row_names(v.ROW)
    predictors: list[TypedColumn] = several(v.COMMON_PREDICTOR, least=0, holds=named)
    actual: TypedColumn = one(v.ACTUAL)
    predicted: TypedColumn = one(
        v.PREDICTED, holds=lambda column: column.holds_numbers and len(column.name) > 1
    )

    def readings(self) -> Readings:
        if self.table.measure == "rss" and self.height > 1:
            data = {column.name: column.cells for column in (self.actual, self.predicted)}
            keys: KeyValues = {"data": data, "target": self.actual.name, "predicted": [self.predicted.name]}
            options = _asking_for_measure(self.options)
            yield Reading(keys, "these are predictions", EVIDENT, kind="score", options=options)


class ErrorsOfLeaves(ErrorsByLeaf):
    """Without their classes, the leaves' errors give only the error rate."""

    def readings(self) -> Readings:
        for reading in super().readings() if self.table.measure in ("", "error") else ():
            yield reading._replace(options=_without_measure(self.options))


class SummaryOfTree(SummaryFigures):
    """With its leaves and n, a tree's summary is no node."""

    def readings(self) -> Readings:
        for reading in super().readings() if self.leaves and self.n else ():
            yield reading._replace(doubt=EVIDENT, options=_without_measure(self.options))


def _whole_tree(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    """A tree is judged by the command's measure."""
    from impcalc.read.listings.pasted import is_tree_summary

    is_plain = is_plainly_a_tree(text) or is_tree_summary(str(text.value))
    return tree_with_table(text, options) or (Reading({"tree": text}, kind="tree") if is_plain else None)


def _confusion_matrix(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    """The error rate of a confusion matrix is a score. Its rows are no children."""
    is_error = "measure" in options and options["measure"].text() == "error"
    if not is_error or not v.heading(str(text.value)[:_MATRIX_HEADER]).has(v.PREDICTED_SIDE):
        return None
    from impcalc.kinds.score.matrix.printed import is_printed_matrix

    matrix = Reading({"confusion": text}, kind="score", options=_asking_for_measure(options))
    return matrix if is_printed_matrix(str(text.value)) else None


def _outline(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    return Reading({"tree": text}, kind="tree") if is_tree(text) else None


INPUT = KindInput(
    layouts=(
        *ROWS_OF_NODES,
        Observations,
        OneList,
        Frequencies,
        RowsWithTheirNodes,
        ErrorsOfLeaves,
        RowForEachSplit,
        PredictorSizesTyped,
        OneMeasure,
        GivenPredictions,
        SummaryOfTree,
        TableOfNodes,
    ),
    text_layouts=(
        TextLayout(_whole_tree, is_certain=True),
        TextLayout(_confusion_matrix, is_certain=True),
        TextLayout(_outline, is_certain=False),
    ),
    settings=("base", "measure", "classes", "target", "min_leaf"),
)
