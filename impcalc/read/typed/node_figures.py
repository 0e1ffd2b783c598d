"""The layouts of nodes whose classes have no names: lists of numbers, or figures such as n and the mean."""

from collections import Counter
from collections.abc import Sequence

from impcalc.core.measures import MEASURES
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.class_counts import ClassCounts, EventsOutOfN, events_out_of_n
from impcalc.read.typed.layouts import (
    EVIDENT,
    FAR_FETCHED,
    LIKELY,
    UNLIKELY,
    KeyValues,
    Nested,
    Reading,
    Readings,
    bare,
    one,
    optional,
    placed,
    several,
    shown,
    sums,
)
from impcalc.read.typed.line import line_tables
from impcalc.read.typed.matcher import matches
from impcalc.read.typed.names import Likeness, are_siblings, is_figure, likeness, same_classes
from impcalc.read.typed.nodes import NodeRows, may_be_size
from impcalc.read.typed.table import TypedColumn, is_number, values_in
from impcalc.read.typed.words import words_in
from impcalc.working.errors import quoted
from impcalc.working.labels import counted
from impcalc.working.numbers import in_full, is_whole

MEASURE_NAMES = {"gini": v.GINI, "entropy": v.ENTROPY, "error": v.ERROR_RATE, "deviance": v.DEVIANCE}
_FEWEST_CODES = 4  # so many of 0 and 1 may be each row's class, as well as counts


def _is_figure_column(column: TypedColumn) -> bool:
    return column.holds_numbers and not column.is_only_a_name


def _is_share_of_a_class(column: TypedColumn) -> bool:
    """`% of total` is the node's share of the observations instead."""
    return _is_figure_column(column) and not v.means(column.heading.without(v.SHARE, v.FILLER), v.SIZE)


class NodeFigures(NodeRows):
    """Each node's size with its shares, its impurity or its sums. The nodes need not all have the same."""

    name, example = "figures", "n=10 sum=50 sumsq=300 / n=5 mean=12 rss=80"

    parent: TypedColumn | None = optional(v.PARENT, any_length=True)
    n: TypedColumn | None = optional(holds=may_be_size)
    events: TypedColumn | None = optional(v.POSITIVE)
    shares: list[TypedColumn] = several(v.SHARE, least=0, holds=_is_share_of_a_class)
    impurity: TypedColumn | None = optional(v.IMPURITY, *MEASURE_NAMES.values(), holds=_is_figure_column)
    mean: TypedColumn | None = optional(v.MEAN, v.PREDICTION)
    sum: TypedColumn | None = optional(v.SUM)
    sum_squares: TypedColumn | None = optional(v.SUM_OF_SQUARES)
    rss: TypedColumn | None = optional(v.RSS)
    spread: TypedColumn | None = optional(v.SD, v.VARIANCE)
    unnamed: TypedColumn | None = optional(holds=bare)

    def readings(self) -> Readings:
        figures = self.given("n", "events", "impurity", "mean", "sum", "sum_squares", "rss")
        has_own_figures = self.shares or figures.keys() - {"n", "events"} or (self.unnamed and figures)
        if not has_own_figures or (self.parent and len(self.parent.filled) > 1):
            return
        if not self.n and not self.unnamed and (self.mean or self.rss or self.sum):
            raise self.table.place.error(
                "Add each node's size, as in: n=5 mean=12 rss=80 / n=3 mean=20 rss=14"
            )
        keys = self._measure()
        if self.parent:
            keys["parent"] = {"rss" if self.rss else "impurity": self.parent.filled[0]}
        nodes = [self._node(row, figures) for row in range(self.height)]
        told = [
            f"{each.name} = {each.texts[0]}" for each in (*figures.values(), *self.shares) if each.texts[0]
        ]
        reading = Reading(keys, f"{self.first} has {', '.join(told)}")
        if self.spread is None:
            yield from self.as_nodes(nodes, reading)
        elif self.n and figures.keys() == {"n", "mean"}:
            yield from self._with_spread(nodes, self.n, self.spread)

    def _measure(self) -> KeyValues:
        """The measure that a given impurity names. A Gini index is no entropy, so the command must fit."""
        column, wanted = self.impurity, self.table.measure
        stated = next(
            (name for name, meaning in MEASURE_NAMES.items() if column and column.means(meaning)), ""
        )
        if column and stated and wanted in MEASURES and stated != wanted:
            mismatch = f"A given {MEASURES[stated].title} does not tell the {MEASURES[wanted].title}."
            raise column.place.error(f"{mismatch} Use: impcalc {stated}, or give the class counts.")
        return {"measure": stated} if stated and not wanted else {}

    def _node(self, row: int, figures: dict[str, TypedColumn]) -> KeyValues:
        cells = {key: column.cells[row] for key, column in figures.items() if column.cells[row].value}
        node: KeyValues = {**cells}
        if cells.keys() == {"n", "events"}:
            node = events_out_of_n(cells["n"], cells["events"])
        if shares := [column for column in self.shares if column.cells[row].value]:
            names = [column.heading.without(v.SHARE, v.FILLER) for column in shares]
            values = [column.cells[row] for column in shares]
            are_named = all(names) and len(set(names)) == len(names)
            node["shares"] = dict(zip(names, values)) if are_named else values
        if not self.unnamed or not self.unnamed.cells[row].value:
            return node
        values = values_in(self.unnamed.cells[row])
        if node.keys() - {"n"}:
            raise values[0].error("Name every figure of this node, as in: n=40 p=0.3 / n=60 p=0.2")
        return node | self._beside_size(values, cells.get("n"))

    def _beside_size(self, values: Sequence[Raw], size: Raw | None) -> KeyValues:
        """Bare values beside a node's size: its responses, its counts, its events or its shares."""
        if self.table.measure == "rss":
            return {"values": values}
        known = [typed.value for value in values if (typed := value.maybe_typed())]
        n = size and size.maybe_typed()
        if max(known, default=0) <= 1 and size and not (n and len(values) > 1 and sum(known) == n.value > 1):
            return {"shares": values}
        return {"counts": values} if len(values) > 1 else {"events": values[0]}

    def _with_spread(self, nodes: Sequence[KeyValues], n: TypedColumn, spread: TypedColumn) -> Readings:
        """Each node's RSS from its variance, which may be over n − 1 or over n."""
        variances = [value**2 if spread.means(v.SD) else value for value in spread.numbers]
        if not variances or not n.numbers:
            return
        for name, lost, divisor in (("sample", 1, "n − 1"), ("population", 0, "n")):
            totals = [in_full(variance * (size - lost)) for variance, size in zip(variances, n.numbers)]
            says = f"{quoted(spread.name)} is over {divisor}, so {self.first} has an RSS of {totals[0]}"
            with_rss = [node | {"rss": total} for node, total in zip(nodes, totals)]
            yield from self.as_nodes(with_rss, Reading({}, says, name=name))


def _holds_lists(column: TypedColumn) -> bool:
    return column.is_bare or (sums(column) and not column.holds_numbers)


class ListedNodes(NodeRows):
    """A list for each node: its class counts, its responses, or each row's class."""

    name, example = "lists", "80 120 / 20 180"

    lists: TypedColumn = one(holds=_holds_lists)

    def readings(self) -> Readings:
        rows = [values_in(cell) for cell in self.lists.cells]
        are_lone = [len(row) == 1 for row in rows]
        are_figures = all(are_lone) or (any(are_lone) and self.table.is_turned)
        are_garbled = any(_is_phrase(row) or _hide_counts(row) for row in rows)
        if not all(rows) or (self.node and are_figures) or are_garbled:
            return
        for row in rows:
            _refuse_hidden_slash(row)
        doubt = self._doubt_of_names(self.node.texts, rows) if self.node else LIKELY
        if all(map(_are_words, rows)) or (len(rows) > 1 and any(map(_are_words, rows))):
            says = f"{self.first} has the classes {shown(rows[0])}"
            nodes = [tally(row) if _are_words(row) else row for row in rows]
            yield from self.as_nodes(nodes, Reading({}, says, doubt))
        elif self._are_responses():
            says = f"{self.first} has the responses {shown(rows[0])}"
            yield from self.as_nodes([{"values": row} for row in rows], Reading({}, says, doubt))
        else:
            yield from self._as_counts(rows, doubt)

    def _are_responses(self) -> bool:
        measure = self.table.measure
        return measure == "rss" or (not measure and self.lists.means(v.VALUES, v.RESPONSE, v.AMOUNT))

    def _as_counts(self, rows: Sequence[Sequence[Raw]], doubt: int) -> Readings:
        counts = [TypedColumn("", row).numbers for row in rows]
        says = f"{self.first} has {len(rows[0])} classes, with the counts {shown(rows[0])}"
        yield from self.as_nodes(rows, Reading({}, says, doubt, "counts"), counts if all(counts) else ())
        if all(map(_may_be_codes, rows)) and max(map(len, rows)) >= _FEWEST_CODES:
            says = f"{shown(rows[0])} are the classes of {counted(len(rows[0]), 'observation')}"
            yield from self.as_nodes(list(map(tally, rows)), Reading({}, says, doubt, "classes"))

    def _doubt_of_names(self, names: Sequence[str], rows: Sequence[Sequence[Raw]]) -> int:
        """How much speaks against taking named lists for nodes, and not for columns."""
        like = likeness(names)
        if all(likeness([name]) is Likeness.NODES for name in names):
            return EVIDENT
        if any(map(_names_a_column, names)):
            return FAR_FETCHED
        if like is Likeness.NODES:
            return EVIDENT
        if like is Likeness.OUTCOMES and self.table.measure != "rss":
            return UNLIKELY
        is_ragged = len(set(map(len, rows))) > 1
        are_levels = is_ragged or like is not Likeness.UNKNOWN or are_siblings(names)
        return UNLIKELY if self.table.is_turned and not are_levels else LIKELY


def _names_a_column(name: str) -> bool:
    if v.means(name, v.TOTAL, v.PARENT) or (len(name) == 1 and name.isupper() and name not in "XY"):
        return False
    return is_figure(name) or v.means(name, v.RESPONSE, v.COMMON_PREDICTOR, v.SIZE, v.NODE, v.CLASS, v.SHARE)


def _are_words(values: Sequence[Raw]) -> bool:
    return len(values) > 1 and all(value.text()[:1].isalpha() and not is_number(value) for value in values)


def _is_phrase(values: Sequence[Raw]) -> bool:
    """Whether several words stand among numbers. One alone is a slip for a number."""
    words = sum(value.text().isalpha() and not is_number(value) for value in values)
    return words > 1 and not _are_words(values)


def _hide_counts(values: Sequence[Raw]) -> bool:
    """Whether words that all differ end in numbers, as `yes30 no70` do. They are no observations' classes."""
    words = [value.text() for value in values]
    return _are_words(values) and len(set(words)) == len(words) and all(word[-1].isdigit() for word in words)


def _may_be_codes(values: Sequence[Raw]) -> bool:
    """Whether numbers could each be a row's class, as in `1 0 0 1 1`."""
    codes = {value.text() for value in values}
    return codes <= {"0", "1"} or (codes <= set("0123") and len(values) >= 2 * max(len(codes), 3))


def tally(values: Sequence[Raw]) -> Nested:
    """The node whose observations have these classes."""
    counts = Counter(map(Raw.text, same_classes(values)))
    return {"counts": {name: values[0].holding(str(count)) for name, count in counts.items()}}


def _refuse_hidden_slash(values: Sequence[Raw]) -> None:
    """In `2 3 4/9 11 13` the slash could be a fraction bar or the line between two children."""
    fractions = [value for value in values if "/" in value.text() and value.maybe_typed()]
    others = (typed.value for value in values if "/" not in value.text() and (typed := value.maybe_typed()))
    if fractions and any(number and is_whole(number) for number in others):
        line = " ".join(value.text() for value in values[:40]).replace("/", " / ")
        raise fractions[0].error(
            f"This could be the fraction {fractions[0].text()} or the line between two children. "
            f"For children, write: {line}. "
            f"For a fraction, write it as a decimal ({float(fractions[0].typed().value):.6g})."
        )


ROWS_OF_NODES = (ListedNodes, EventsOutOfN, ClassCounts, NodeFigures)


def typed_node(text: Raw) -> Raw:
    """A node that a problem file gives as it would be typed, as in `80 fraud 120 honest`."""
    with text.blamed():
        found = matches(line_tables(words_in([text.text()]), text), ROWS_OF_NODES)
    nodes = [match for match in found if "node" in match.reading.keys]
    if not nodes:
        raise text.error(f"{quoted(text.text())} is no node. Write one such as [80, 120].")
    likeliest = min(nodes, key=lambda match: (match.doubt, match.layout == EventsOutOfN.name))
    return text.holding(placed(likeliest.reading.keys["node"], text).value)
