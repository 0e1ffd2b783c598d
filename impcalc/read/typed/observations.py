"""The layout of a table of observations: a column for each predictor, and one for the response."""

from collections.abc import Collection, Sequence
from itertools import combinations

from impcalc.read import vocabulary as v
from impcalc.read.typed.layouts import (
    FAR_FETCHED,
    LIKELY,
    UNLIKELY,
    KeyValues,
    Layout,
    Reading,
    Readings,
    named_as,
    optional,
    several,
)
from impcalc.read.typed.names import Likeness, are_opposites, likeness
from impcalc.read.typed.nodes import is_size
from impcalc.read.typed.table import TypedColumn
from impcalc.read.typed.trees import names_trees
from impcalc.read.typed.words import is_condition
from impcalc.working.labels import counted

_MOST_PAIRED = 8  # columns, among which two opposite classes are sought


def is_variable(column: TypedColumn) -> bool:
    """Whether a column could be a predictor or the response: each of its cells is one value."""
    has_values = all(isinstance(cell.value, str) for cell in column.cells)
    return has_values and not (column.is_bare or _are_conditions(column) or column.is_headed_by_number)


def _are_conditions(column: TypedColumn) -> bool:
    return column.name == "condition" and all(map(is_condition, column.texts))


class Observations(Layout):
    """A row for each observation; or for each group of them, with a column that counts it.

    The reader in `read/tables/` finds the response, the identifiers and the totals.
    """

    name, example = "table", "x=1,2,3,4 y=3,5,10,12"
    keeps_totals = takes_target = True

    columns: list[TypedColumn] = several(least=2, holds=is_variable)
    conditions: TypedColumn | None = optional(holds=_are_conditions, any_length=True)

    def readings(self) -> Readings:
        if self.height < 2 or not self._is_rectangle() or not self._are_variables():
            return
        keys, doubt = self.keys(), self.doubt()
        classes = self._columns_of_classes()
        if classes:
            says = f"{named_as(classes)} count the classes at each value of the others"
            counted_keys = {**keys, "count": [each.name for each in classes]}
            yield Reading(counted_keys, says, doubt + UNLIKELY * (self.height < 3), "counted")
            return
        frequency = next(filter(self._is_frequency, reversed(self.columns)), None)
        if frequency and "count" not in self.options:
            others = [column for column in self.columns if column is not frequency]
            target = {} if "target" in self.options else {"target": _likely_response(others).name}
            says = f"{named_as([frequency])} counts the observations in each row"
            yield Reading({**keys, "count": frequency.name, **target}, says, doubt, "grouped")
            doubt += UNLIKELY * (not any(column.holds_numbers for column in others))
        is_told = self.options.keys() & {"target", "count"}
        if is_told or self._could_be_response(_likely_response(self.columns)):
            says = f"these are {counted(self.height, 'observation')} of {named_as(self.columns)}"
            yield Reading(keys, says, doubt)

    def keys(self) -> KeyValues:
        data = {column.name: column.place.holding(column.printed) for column in self.columns}
        keys: KeyValues = {"data": self.table.text or self.table.place.holding(data)}
        return keys | {"at": self.conditions.cells} if self.conditions else keys

    def doubt(self) -> int:
        """How much speaks for a table of nodes instead, or for this table turned round."""
        first, numeric = self.columns[0], [column for column in self.columns if column.holds_numbers]
        names = [column.name for column in numeric]
        is_wide = len(self.columns) > self.height + 1 and not self.table.is_typed
        has_predictor = any(column.means(v.COMMON_PREDICTOR) for column in numeric)
        if "target" in self.options or (has_predictor and not is_wide):
            return LIKELY
        has_node_names = first.means(v.NODE) and first.all_differ and len(self.columns) > 2
        if has_node_names or any(map(are_opposites, combinations(names[:_MOST_PAIRED], 2))):
            return FAR_FETCHED
        has_named_rows = first.holds_words and first.all_differ and len(numeric) == len(self.columns) - 1 > 1
        has_counts = has_named_rows and (self.table.is_turned or likeness(names) > Likeness.UNKNOWN)
        has_sizes = len(numeric) > 1 and any(map(is_size, numeric))
        return UNLIKELY if is_wide or has_counts or has_sizes else LIKELY

    def _is_rectangle(self) -> bool:
        """Whether each column has a name of its own and, once turned, values of one sort."""
        names = [column.name for column in self.columns]
        if self.table.text is None and (not all(names) or len(set(names)) < len(names)):
            return False
        mixed = sum(column.is_mixed() for column in self.columns)
        if self.table.is_turned:
            return not mixed and len(self.columns) <= self.height
        return mixed <= len(self.columns) / 2 or "target" in self.options

    def _are_variables(self) -> bool:
        """Headings such as RSS or Tree 1 are no predictors, unless the options say so."""
        if "predictors" in self.options:
            return True
        if "target" in self.options:
            target = self.options["target"].text().lower()
            is_there = self.table.text or any(column.name.lower() in target for column in self.columns)
            return bool(is_there) and sum(column.heading.means(v.NAMED_TREE) for column in self.columns) < 2
        if likeness([column.name for column in self.columns]) is Likeness.NODES and len(self.columns) == 2:
            return any(column.means(v.SURE_RESPONSE, v.AMOUNT) for column in self.columns)
        others = (v.NAMED_TREE, v.NAMED_NODE, v.SIDE, v.PREDICTED_CLASS, *v.FIGURES)
        return not any(len(column.name) > 1 and column.means(*others) for column in self.columns)

    def _columns_of_classes(self) -> Sequence[TypedColumn]:
        """Two columns such as Yes and No, which count the classes beside some predictors."""
        is_told = not self.options.keys().isdisjoint(("target", "count")) or self.table.measure == "rss"
        has_response = any(each.means(v.SURE_RESPONSE) and not each.is_only_a_name for each in self.columns)
        is_full = all(each.filled == each.cells for each in self.columns)
        if len(self.columns) < 3 or is_told or has_response or not is_full:
            return ()
        whole_numbers = (each for each in self.columns[:_MOST_PAIRED] if each.holds_counts)
        counts = [each for each in whole_numbers if max(each.numbers, default=0) > 1]
        pairs = (pair for pair in combinations(counts, 2) if are_opposites([each.name for each in pair]))
        return next(pairs, ())

    def _is_frequency(self, column: TypedColumn) -> bool:
        """Whether the column counts each combination of the others' values."""
        others = [each for each in self.columns if each is not column]
        if len(others) < 2 or column.is_only_a_name or not column.means(v.FREQUENCY):
            return False
        is_plain_count = column.means(v.ROW_COUNT) or column.name == "n"
        if is_plain_count and any(each.means(v.SURE_RESPONSE, v.AMOUNT) for each in others):
            return column.holds_counts
        rows_differ = len(set(zip(*(each.texts for each in others)))) == self.height
        return column.holds_counts and rows_differ and not any(each.all_differ for each in others)

    def _could_be_response(self, column: TypedColumn) -> bool:
        """Values that all differ are no classes, unless they are called y."""
        if not column.all_differ or (column.name.lower() == "y" and not self.table.is_turned):
            return True
        may_be_amounts = column.holds_numbers or (self.table.text is not None and self.height > 2)
        return may_be_amounts and self.table.measure in ("", "rss")


def _likely_response(columns: list[TypedColumn]) -> TypedColumn:
    return next((column for column in columns if column.means(v.RESPONSE, v.SURE_RESPONSE)), columns[-1])


def is_data_to_fit(options: Collection[str], actual: TypedColumn | None) -> bool:
    """Whether the options ask to fit trees: --predictors does, and a --target that is not `actual`."""
    return "predictors" in options or ("target" in options and not (actual and actual.told))


class ObservationsToFit(Observations):
    """For an ensemble, data to fit is the last resort: any table of predictions could pass for it."""

    def doubt(self) -> int:
        return UNLIKELY

    def readings(self) -> Readings:
        first = self.columns[0]
        named_trees = sum(v.means(text, v.NAMED_TREE) for text in first.texts)
        has_row_for_each_tree = names_trees(first) or named_trees > 1
        if has_row_for_each_tree and "target" not in self.options:
            return
        is_plain = not self.options.keys().isdisjoint(("target", "predictors", "rounds", "records")) or any(
            column.means(v.RESPONSE, v.AMOUNT, v.COMMON_PREDICTOR) for column in self.columns
        )
        for reading in super().readings():
            doubtful = reading._replace(must_ask=True, asks="Shall trees be fitted to this?")
            yield reading if is_plain else doubtful
