"""The layouts of nodes whose classes are named: a column for each class, or a size and one class."""

from collections.abc import Sequence
from difflib import get_close_matches
from fractions import Fraction
from itertools import combinations

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    FAR_FETCHED,
    LIKELY,
    UNLIKELY,
    KeyValues,
    Reading,
    Readings,
    named_as,
    one,
    optional,
    several,
)
from impcalc.read.typed.names import Likeness, are_opposites, are_siblings, child_in, is_figure, likeness
from impcalc.read.typed.nodes import MOST_NODES, NodeRows, is_size, may_be_size
from impcalc.read.typed.table import TypedColumn
from impcalc.working.labels import fold, listed
from impcalc.working.numbers import Exact, in_full, is_whole

# The options that may stand among class counts without their dashes, and so be misspelled there.
_OPTIONS = ("base", "mine", "digits", "measure", "min_leaf", "target", "only")


def _is_class(column: TypedColumn) -> bool:
    return column.holds_numbers and bool(column.name)


def _is_no_class(column: TypedColumn) -> bool:
    """Whether the heading names a size, a figure or a variable, and so is unlikely to be a class."""
    if column.is_only_a_name:
        return False
    has_meaning = column.means(v.SIZE, v.SHARE, v.PARENT, v.ASIDE) or is_figure(column.name)
    if has_meaning or column.heading.has(v.PREDICTED_SIDE, v.CUMULATIVE, v.DERIVED) or " per " in column.name:
        return True
    if len(column.cells) == 1:  # one figure is no child, and no column of observations
        return False
    is_outcome = column.heading.has(v.EVENT, v.NON_EVENT, v.DENIAL, v.COUNT_OF) or column.means(v.MAYBE_SIZE)
    is_variable = column.means(
        v.NODE, v.RESPONSE, v.AMOUNT, v.PRICE, v.COMMON_PREDICTOR, v.EXPOSURE, v.ROW_NUMBER
    )
    return bool(child_in(column.name)) or (is_variable and not is_outcome and column.name != "Y")


def _is_rate(column: TypedColumn) -> bool:
    are_shares = column.holds_numbers and all(0 <= share <= 1 for share in column.numbers)
    return are_shares and (column.means(v.SHARE) or column.heading.has(v.PER)) and not column.is_only_a_name


def _is_prediction(column: TypedColumn) -> bool:
    return column.holds_words and column.means(v.PREDICTED_CLASS)


class _CountedNodes(NodeRows):
    """Beside its counts, a table may repeat what follows from them: a share, or the majority class."""

    rate: TypedColumn | None = optional(holds=_is_rate)
    prediction: TypedColumn | None = optional(holds=_is_prediction)

    @property
    def _has_slashes(self) -> bool:
        """Whether the rows are a line's unnamed parts. These are nodes more often than observations."""
        has_lists = any(column.typed for column in self.table.columns)
        return self.table.is_typed and not (has_lists or self.node or self.table.is_turned)

    def _repeats_only(self, names: Sequence[str], counts: Sequence[Sequence[Exact]]) -> bool:
        """Whether those columns agree with each row's counts of these classes."""
        if not self.rate and not self.prediction:
            return True
        if not counts or not all(map(sum, counts)) or (self.rate and not self.rate.numbers):
            return False
        of_classes = zip(*([Fraction(count) / sum(row) for count in row] for row in counts))
        shares = [*of_classes, tuple(Fraction(sum(row)) / sum(map(sum, counts)) for row in counts)]
        rates = [cell.typed() for cell in self.rate.cells] if self.rate else []
        has_rate = any(all(rate.is_rounded_from(p) for rate, p in zip(rates, each)) for each in shares)
        if not has_rate:
            return False
        predicted = self.prediction.texts if self.prediction else []
        minorities = ([fold(name) for name, count in zip(names, row) if count < max(row)] for row in counts)
        return not any(fold(name) in minority for name, minority in zip(predicted, minorities))

    def _doubt_of_classes(self, names: Sequence[str]) -> int:
        """How much speaks against taking the columns with these names for classes, and the rows for nodes."""
        if self.height == 1 or self._has_slashes:
            return LIKELY
        are_unknown = likeness(names) == Likeness.UNKNOWN
        if self.node is None:
            are_classes = are_siblings(names) if are_unknown else likeness(names) > Likeness.UNKNOWN
            return LIKELY if are_classes else UNLIKELY
        rows_are_observations = are_unknown and self.node.means(v.ROW)
        columns_are_splits = self.table.is_turned and self.node.means(v.SPLIT)
        if rows_are_observations or columns_are_splits:
            return FAR_FETCHED
        return UNLIKELY if self._rows_are_likelier_classes(self.node, names) else LIKELY

    def _rows_are_likelier_classes(self, rows: TypedColumn, names: Sequence[str]) -> bool:
        """Compares the rows' names with the columns'. `Outcome` in the corner counts for those below it."""
        corner = [rows.name] if rows.means(v.EVENT, v.CLASS) else []
        if self.table.is_turned:
            of_rows, of_columns = likeness(rows.texts), likeness([*names, *corner])
            # A tie goes to the table as it was pasted, unless its corner says nothing.
            has_corner = bool(rows.name) and not (rows.means(v.NODE) and rows.counts_up)
            return of_rows >= of_columns if has_corner else of_rows > of_columns
        of_rows, of_columns = likeness([*rows.texts, *corner]), likeness(names)
        # Yes and No under `Smoker` are a predictor's levels.
        are_levels = rows.name and not rows.means(v.NODE) and of_rows < Likeness.OUTCOMES
        return of_rows > of_columns and not are_levels


class ClassCounts(_CountedNodes):
    """A column for each class, and perhaps one for their total."""

    name, example = "classes", "fraud=80 honest=120 / fraud=20 honest=180"

    size: TypedColumn | None = optional(holds=lambda column: _is_class(column) and not column.means(v.SHARE))
    classes: list[TypedColumn] = several(least=2, holds=_is_class, unlike=_is_no_class)

    def readings(self) -> Readings:
        names = [column.name for column in self.classes]
        counts = list(zip(*(column.numbers for column in self.classes)))
        if self.table.measure == "rss" or not self._are_named() or not self._repeats_only(names, counts):
            return
        if all(map(_is_no_class, self.classes)) and any(is_figure(name) for name in names):
            return
        doubt, name = self._doubt_of_classes(names), ""
        if self.size and not is_size(self.size):
            if not self._is_total(self.size, names, counts):
                return
            is_plain = may_be_size(self.size) or are_opposites(names)
            doubt, name = doubt + EVIDENT * is_plain, "total"
        strange = _strange(self.classes)
        if any(map(is_size, strange)):
            return
        must_ask = bool(strange) or self._is_turned_on_little_evidence()
        reading = Reading({}, self._says(), doubt, name, self._question(strange), must_ask=must_ask)
        if asks := self._question_on_empty_cells():
            reading = reading._replace(asks=asks, must_ask=True)
        are_counts = all(map(_are_counts, self.classes))
        yield from self.as_nodes(self._nodes(self.classes), reading, counts if are_counts else ())
        if strange:
            without = Reading({}, f"leave out {named_as(strange)}", doubt, "without", must_ask=True)
            others = [column for column in self.classes if column not in strange]
            yield from self.as_nodes(self._nodes(others), without)

    def _is_total(self, column: TypedColumn, names: Sequence[str], counts: Sequence[Sequence[Exact]]) -> bool:
        """Whether a column of another name is the classes' total. In one row, a sum may be chance."""
        adds_up = bool(counts) and column.numbers == list(map(sum, counts))
        stands_apart = likeness(names) > Likeness.UNKNOWN and likeness([column.name]) == Likeness.UNKNOWN
        is_no_chance = self.height > 1 or stands_apart or may_be_size(column) or are_opposites(names)
        return adds_up and is_no_chance and not column.means(v.ASIDE)

    def _question_on_empty_cells(self) -> str:
        """A typed node may leave out a class. A pasted count may have been lost, unless a size checks it."""
        gapped = [each for each in self.classes if any(cell.line and not cell.value for cell in each.cells)]
        if self.size or not gapped:
            return ""
        return f"A count of {named_as(gapped)} is empty. Is it 0? If not, fill it in."

    def _are_named(self) -> bool:
        """Numbers in a header are values, unless they are 0 and 1 or its corner calls them classes."""
        numbered = {column.name for column in self.classes if column.is_headed_by_number}
        return numbered in (set(), {"0", "1"}) or bool(self.node and self.node.means(v.NODE, v.CLASS))

    def _is_turned_on_little_evidence(self) -> bool:
        """Whether only Yes and No, under a heading of their own, suggest that the rows were classes."""
        if not self.table.is_turned or not self.node or not self.node.name or self.height == 1:
            return False
        names = [*(column.name for column in self.classes), self.node.name]
        return likeness(self.node.texts) == Likeness.UNKNOWN and likeness(names) < Likeness.OUTCOMES

    def _says(self) -> str:
        """The first node in this reading, for a question."""
        counts = listed([f"{column.texts[0] or 0} {column.name}" for column in self.classes], most=5)
        sizes = [each for each in self.classes if may_be_size(each) or _may_name_all(each)]
        could_be_among = len(self.classes) == 2 and not self.size and sizes and not self.table.is_turned
        if could_be_among and all(column.numbers for column in self.classes):
            size = in_full(sum(column.numbers[0] for column in self.classes))
            return f"they are two classes, and {self.first} holds {size}"
        return f"{self.first} holds {counts}"

    def _question(self, strange: Sequence[TypedColumn]) -> str:
        odd = next(iter(strange or filter(_is_no_class, self.classes)), None)
        if odd is None:
            return ""
        option = _option_meant(odd)
        advice = f" For the option, type {option}={odd.place.text()}." if option else ""
        return f"Is {named_as([odd])} a class?{advice}"

    def _nodes(self, classes: Sequence[TypedColumn]) -> list[KeyValues]:
        nodes = []
        for row in range(self.height):
            cells = {column.name: column.cells[row] for column in classes if column.cells[row].value}
            are_shares = not all(map(_is_count, cells.values()))
            node: KeyValues = {"shares" if are_shares else "counts": cells}
            if self.size and self.size.cells[row].value:
                node["n"] = self.size.cells[row]
            nodes.append(node)
        return nodes


def _is_count(cell: Raw) -> bool:
    typed = cell.maybe_typed()
    return "%" not in cell.text() and (typed is None or is_whole(typed.value))


def _are_counts(column: TypedColumn) -> bool:
    """Whether it holds counts, which may be weighted, and not shares."""
    return not any(0 < number < 1 for number in column.numbers)


def _strange(classes: Sequence[TypedColumn]) -> list[TypedColumn]:
    """The columns that stand oddly beside two or more classes, as `year=2020` does beside yes and no."""
    unsure = [column for column in classes if not column.is_only_a_name or len(column.name) == 1]
    if len(classes) < 3 or not unsure:
        return []
    for pair in combinations(classes[:MOST_NODES], 2):
        if are_opposites([column.name for column in pair], strictly=True):
            return [column for column in unsure if column not in pair and not column.means(v.THIRD_OUTCOME)]
    odd = [column for column in unsure if _is_no_class(column) or _option_meant(column)]
    return odd if len(classes) - len(odd) > 1 else []


def _option_meant(column: TypedColumn) -> str:
    """The option that a name is a slip for, as `bse` is for `base`. Else empty."""
    name = column.name.lower()
    alike = [option for option in _OPTIONS if option[0] == name[0] and abs(len(option) - len(name)) < 2]
    close = get_close_matches(name, alike, 1, 0.75) if column.typed else []
    return close[0] if close and close[0] != name else ""


def _may_name_all(column: TypedColumn) -> bool:
    """Whether it could name all the observations, as `Tested` and `Written` could, as well as a class."""
    names_rows = column.means(v.SUBJECT, v.POPULATION)
    has_other_meaning = v.is_known(column.name, with_own_words=True) and not names_rows
    is_own_word = len(column.name) > 1 and not has_other_meaning
    return column.holds_numbers and _is_unknown(column) and (is_own_word or _is_participle(column))


def _is_unknown(column: TypedColumn) -> bool:
    return likeness([column.name]) == Likeness.UNKNOWN


def _is_participle(column: TypedColumn) -> bool:
    return column.name.lower().endswith("ed")


class EventsOutOfN(_CountedNodes):
    """Each node's size, and how many of those are of one class."""

    name, example = "among", "n=200 fraud=80 / n=200 fraud=20"

    size: TypedColumn = one(holds=lambda column: may_be_size(column) or _may_name_all(column))
    events: TypedColumn = one(holds=_is_class, unlike=_is_no_class)

    def readings(self) -> Readings:
        size, events = self.size, self.events
        counts = [(count, n - count) for count, n in zip(events.numbers, size.numbers)]
        if self.table.measure == "rss" or is_figure(events.name):
            return
        if not self._repeats_only([events.name, ""], counts) or not self._could_be_size(counts):
            return
        nodes = [events_out_of_n(n, count, self._class_name()) for n, count in zip(size.cells, events.cells)]
        says = f"{self.first} holds {size.texts[0]}, and {events.texts[0]} of them are {events.name}"
        asks = f"Are the {events.name} among the {size.name if len(size.name) > 1 else size.texts[0]}?"
        reading = Reading({}, says, self._doubt(), asks=asks)
        yield from self.as_nodes(nodes, reading, counts if _are_counts(events) else ())

    def _could_be_size(self, counts: Sequence[tuple[Exact, Exact]]) -> bool:
        """A column that is not called a size could be one if it is the larger in every row."""
        size, events = self.size, self.events
        if is_size(size):
            return True
        if are_opposites([size.name, events.name]) or any(rest < 0 for _, rest in counts):
            return False
        # In one node or on a line, two like words such as `apples` and `oranges` are nearly always classes.
        is_pasted_table = self.height > 1 and not self.table.is_typed
        if may_be_size(size):
            return is_pasted_table or not self._are_named_alike()
        if self.table.columns.index(size) > self.table.columns.index(events):
            return False
        if events.means(v.EVENT, v.POSITIVE):
            may_be_data = self.height > 1 and not (self.node or self._has_slashes)
            return _is_participle(size) or not may_be_data
        return _may_name_all(events) and (is_pasted_table or _is_participle(size))

    def _doubt(self) -> int:
        size, events = self.size, self.events
        if self._is_named_as_part():
            return EVIDENT
        if self._are_named_alike():
            # As doubtful as the reading of two classes, so that the user is asked.
            return UNLIKELY if is_size(size) else self._doubt_of_classes([size.name, events.name])
        rows_are_classes = self.table.is_turned and self.node and likeness(self.node.texts) > Likeness.UNKNOWN
        may_be_data = not (self.node or self._has_slashes) and self.height > 2 and _is_unknown(events)
        return UNLIKELY if rows_are_classes or may_be_data else LIKELY

    def _are_named_alike(self) -> bool:
        """Whether either name could as well be the size as the other, as with `cars` and `trucks`."""
        is_named_event = self.events.means(v.EVENT, v.POSITIVE, v.MAYBE_SIZE)
        if is_named_event or self.size.means(v.PLAIN_SIZE, v.MAYBE_SIZE):
            return False
        return may_be_size(self.events) or not may_be_size(self.size)

    def _is_named_as_part(self) -> bool:
        """Whether the headings show it, as `Buildings with a fire` does beside `Number of buildings`."""
        whole, part = (v.words_of(column.heading.without(v.COUNT_OF)) for column in (self.size, self.events))
        return part[: len(whole) + 1] in ([*whole, word] for word in ("with", "that", "who", "having"))

    def _class_name(self) -> str:
        return "" if self.events.means(v.POSITIVE) or "classes" in self.options else self.events.name


def events_out_of_n(size: Raw, events: Raw, name: str = "") -> KeyValues:
    """A node of two classes, from its size and the count or the share of one, which may have a name."""
    count, n = events.maybe_typed(), size.maybe_typed()
    if "%" in str(events.value) or (count and 0 < count.value < 1):
        return {"n": size, "shares": {name: events} if name else events}
    if name and count and n and is_whole(n.value) and 0 <= count.value <= n.value:
        return {"counts": {name: events, "other": events.holding(in_full(n.value - count.value))}}
    return {"n": size, "events": events}
