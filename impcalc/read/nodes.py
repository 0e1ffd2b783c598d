"""Nodes in any of their forms."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from impcalc.core.nodes import (
    MOST_CLASSES,
    Classes,
    Known,
    Node,
    Responses,
    Summary,
    Sums,
    is_possible,
    shortened,
)
from impcalc.read.classes import EVENTS, lined_up
from impcalc.read.commas import typed_list
from impcalc.read.fields import by_keyword, validated
from impcalc.read.forms import NodeKeys
from impcalc.read.keys import Keys
from impcalc.read.measures import named_measure
from impcalc.read.raw import Raw
from impcalc.read.unknown import holds_x, is_guess
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import fold, keyword
from impcalc.working.numbers import Exact, decimal, distance, in_full, is_whole, quotient

_MOST_LISTED = 2000  # more responses than this are kept as their sums
_KEYS = set(NodeKeys.__struct_fields__)
RESERVED = _KEYS | {"total", "size"}
_REGRESSION_KEYS = {"values", "sum", "sum_squares", "mean", "rss"}
_FORMS = (
    "a node, such as [80, 120], {fraud: 80, other: 120}, {n: 200, events: 80}, {n: 200, shares: [0.4, 0.6]}, "
    "{n: 60, impurity: 0.5}, {values: [2, 3, 4]}, {n: 3, sum: 9, sum_squares: 29} or {n: 3, mean: 3, rss: 2}"
)


def _keys_used(raw: Raw) -> set[str]:
    """The reserved words among a map's keys. A capital N is a class (beside Y), unless all are reserved."""
    if not isinstance(raw.value, dict):
        return set()
    used = {keyword(key) for key in raw.value} & RESERVED
    return set() if used == {"n"} and "n" not in raw.value else used


def is_keyed_node(raw: Raw) -> bool:
    return bool(_keys_used(raw))


def holds_responses(raws: Sequence[Raw], keys: Keys, implied: bool | None = None) -> bool | None:
    """Whether bare lists are responses or counts; None where nothing says. What the file states stands."""
    stated = implied
    if any(_keys_used(raw) & _REGRESSION_KEYS for raw in raws):
        stated = True
    elif any(isinstance(raw.value, dict) and "impurity" not in _keys_used(raw) for raw in raws):
        stated = False
    elif in_file := named_measure(keys, in_file=True):
        stated = not in_file.of_classes
    elif "classes" in keys.in_file:
        stated = False
    measure = named_measure(keys)
    wants_classes = "classes" in keys or (measure and not measure.of_responses)
    if stated and wants_classes:
        key = "classes" if "classes" in keys else "measure"
        raise keys.error(
            key, "These nodes hold responses, not class counts. Their measure is rss: use impcalc rss."
        )
    only_responses = measure is not None and not measure.of_classes
    if only_responses and (stated is False or "classes" in keys):
        raise keys.error(
            "measure",
            "RSS needs responses, and these are class counts. Use gini, entropy, error or deviance.",
        )
    if stated is None and (measure or "classes" in keys):
        return only_responses
    return stated


class NodeReader:
    """Reads the nodes of one problem. `notes` gathers what the output must say about how they were read."""

    def __init__(self, responses: bool, classes: Sequence[str] | None) -> None:
        self.responses = responses
        self.classes = tuple(classes or ())
        self.notes: list[str] = []

    def read_all(
        self, raws: Sequence[Raw], needs_size: Sequence[Raw] = (), empty: bool = False
    ) -> list[Node]:
        """The nodes, with their classes in one order. `empty` lets some, but not all, hold nothing."""
        sized = set(needs_size)
        nodes = [self._node(raw, raw in sized) for raw in raws]
        vacant = [raw for node, raw in zip(nodes, raws) if isinstance(node, Classes) and not node.n]
        if vacant and (not empty or len(vacant) == len(raws)):
            raise vacant[0].error(
                "Every count is 0, and an empty node has no impurity. Give at least one observation."
            )
        nodes = [shortened(node, _MOST_LISTED) or node for node in nodes]
        classes = {raw: node for node, raw in zip(nodes, raws) if isinstance(node, Classes)}
        if self.responses and classes:
            raise next(iter(classes)).error(
                "This node holds class counts, and another holds responses. Use one kind."
            )
        classes = lined_up(classes, self.classes, self.notes)
        self.notes[:] = dict.fromkeys(self.notes)
        return [classes.get(raw, node) for node, raw in zip(nodes, raws)]

    def _node(self, raw: Raw, needs_size: bool) -> Node:
        """One node, from a list or a map of counts, shares or responses, or from its keys."""
        if isinstance(raw.value, str) and raw.maybe_typed():
            raw = raw.holding([raw])
        elif isinstance(raw.value, str) and re.search(r"\d\S*[\s,]+\S", raw.value):  # as on the command line
            from impcalc.read.typed.node_figures import typed_node

            raw = typed_node(raw)
        if isinstance(raw.value, list) and self.responses:
            return _responses(raw, "at least one response")
        if not isinstance(raw.value, list):
            raw.pairs(_FORMS)
        if _keys_used(raw):
            return self._keyed(raw, needs_size)
        _, items = _amounts(raw)
        lone_share = len(items) == 1 and isinstance(raw.value, list)
        if not lone_share and not _make_a_whole(items) and all(map(_is_count, items)):
            return _counts(raw)
        if lone_share and items[0].number(0) > 1:
            both = items[0].text().replace("/", " ") if "/" in items[0].text() else "100 300"
            raise raw.error(
                f"One number is a share, from 0 to 1. For counts, give one for each class, as in: {both}"
            )
        for item in items:
            if item.number(0) > 1:
                raise item.error(
                    "Counts are whole numbers, and shares lie from 0 to 1. "
                    "For a regression's responses, use impcalc rss, or --measure rss."
                )
        return self._shares(raw, None, needs_size)

    def _keyed(self, raw: Raw, needs_size: bool) -> Node:
        """A node written with keys, such as {n: 200, events: 80}."""
        entries = by_keyword(raw, _FORMS)
        if unknown := [key for key in entries if key not in _KEYS]:
            raise _misplaced_key(raw, entries, unknown[0])
        node = validated(entries, NodeKeys, raw)
        form = {key for key, entry in entries.items() if entry.value is not None} - {"n"}
        n = node.n.number(0) if node.n else None
        if node.n and not n:
            raise node.n.error("A node needs at least one observation. Write a size above 0.")
        listed: Node | None = None
        if node.counts and form == {"counts"}:
            listed = _counts(node.counts)
        elif node.values and form == {"values"}:
            listed = _responses(node.values, "a list of responses")
        if listed:
            if node.n and n != listed.n:
                raise node.n.error(
                    f"n is {node.n.text()}, but the node holds {listed.n}. Correct n or leave it out."
                )
            return listed
        if node.shares and form == {"shares"}:
            return self._shares(node.shares, node.n, needs_size)
        if form in ({"impurity"}, {"rss"}) and (n or not needs_size):
            return Known(n or 0, node.impurity or node.rss or 0)
        if node.n is None:
            raise raw.error(f"The size n is missing, or these keys do not go together. Write {_FORMS}.")
        return _from_figures(node, form, node.n.number(1, whole=not is_guess(node.n)), raw)

    def _shares(self, raw: Raw, size: Raw | None, needs_size: bool) -> Classes:
        names, items = _amounts(raw)
        shares = [item.number(0, 1) for item in items]
        if size is None and needs_size:
            raise raw.error(
                "Shares need the node's size here. Give whole counts, or the size too: n=200 p=0.4"
            )
        if len(shares) == 1:
            shares.append(1 - shares[0])
            if names:
                others = (name for name in self.classes if fold(name) != fold(names[0]))
                names = (names[0], next(others, f"not {names[0]}"))
            if size is None:
                text = items[0].text()
                counts = f" For two counts, write: {text.replace('/', ' ')}" if "/" in text else ""
                self.notes.append(f"{text} was read as the share p of the first of two classes.{counts}")
        else:
            shares = self._adding_to_one(shares, items, raw)
        n = size.number() if size else 1
        sized = size is not None and is_whole(n) and "%" not in size.text()
        return Classes(names, tuple(n * share for share in shares), as_shares=True, sized=sized)

    def _adding_to_one(self, parts: list[Exact], typed: Sequence[Raw], where: Raw) -> list[Exact]:
        """The shares, rescaled if they miss 1 only because they were rounded in print."""
        whole = sum(parts)
        if whole == 1:
            return parts
        unit = min((item.typed().unit for item in typed if item.typed().unit), default=0)
        # An x is not rounded: it makes up the rest.
        slack = 0 if any(map(holds_x, typed)) else min(len(parts) * Fraction(unit) / 2, Fraction(4, 100))
        if not distance(whole, 1) < slack:
            raise where.error(
                f"The shares add to {in_full(whole)}, and must add to 1. Correct them, or give whole counts."
            )
        self.notes.append(
            f"The shares add to {in_full(whole)}. They were taken as rounded, and rescaled to add to 1."
        )
        return [quotient(part, whole) for part in parts]


def _misplaced_key(raw: Raw, entries: Mapping[str, Raw], key: str) -> InputError:
    """The error for a key, such as a class's name, that stands beside reserved ones such as n."""
    entry = entries[key]
    reserved, misplaced = quoted(min(_keys_used(raw))), quoted(entry.key or key)
    message = f"{reserved} is not read as a class, so {misplaced} does not fit here."
    if key not in RESERVED and (hint := suggest(key, _KEYS, " ").strip()):
        message += f" {hint}"
    figures = {name: typed.value for name, typed in raw.pairs(_FORMS).items() if isinstance(typed.value, str)}
    if len(figures) < len(entries):
        return entry.error(f"{message} Write {_FORMS}.")
    size = next((entries[name] for name in ("n", "total", "size") if name in entries), None)
    if size and len(entries) == 2:
        count = next(other for other in entries.values() if other is not size)
        message += f" For a size and a count, write {{n: {size.text()}, events: {count.text()}}}."
    counts = ", ".join(f"{name}: {figure}" for name, figure in figures.items())
    return entry.error(f"{message} If these are all classes, write {{counts: {{{counts}}}}}.")


def _from_figures(node: NodeKeys, form: set[str], n: Exact, raw: Raw) -> Node:
    """A node from its size and its events, its sums, or its mean and RSS. `form` has the keys given."""
    if node.events is not None and form == {"events"}:
        events = _count(node.events)
        if events > n:
            raise raw.error(
                f"{in_full(events)} events are more than n = {in_full(n)}. n counts all the rows."
            )
        return Classes(EVENTS, (events, n - events))
    if node.sum is not None and node.sum_squares is not None and form == {"sum", "sum_squares"}:
        if not is_possible(Sums(n, node.sum, node.sum_squares)):
            least = decimal(node.sum**2 / n)
            raise raw.error(
                f"No {n} numbers have these sums: sum_squares starts at sum²/n = {least}. Check both."
            )
        return Sums(n, node.sum, node.sum_squares)
    if node.mean is not None and node.rss is not None and form == {"mean", "rss"}:
        if n == 1 and node.rss:
            raise raw.error("One observation has an RSS of 0. Check n and rss.")
        return Summary(n, node.mean, node.rss)
    if form == {"mean"}:
        raise raw.error("A mean alone does not give the RSS. Add 'rss', or write 'sum' and 'sum_squares'.")
    raise raw.error(f"A key is missing, or these keys do not go together. Write {_FORMS}.")


def _amounts(raw: Raw) -> tuple[tuple[str, ...], list[Raw]]:
    """The names of the classes, if they are given, and the count or share of each."""
    if isinstance(raw.value, dict) and raw.value:
        names, items = tuple(raw.pairs(_FORMS)), list(raw.value.values())
        if len(set(map(fold, names))) < len(names):
            raise raw.error(
                "Two classes have the same name, apart from case or spacing. Give each class once."
            )
    else:
        names, items = (), typed_list(raw, "a number for each class")
    if len(items) > MOST_CLASSES:
        raise raw.error(
            f"That is over {MOST_CLASSES} classes, the limit. For responses, use the measure rss."
        )
    return names, items


def _make_a_whole(items: Sequence[Raw]) -> bool:
    """Whether the figures are shares that add to 1, as guesses for `x 1-x` are."""
    values = [item.typed().value for item in items]
    return sum(values) == 1 and max(values) < 1


def _is_count(item: Raw) -> bool:
    return is_guess(item) or (is_whole(item.typed().value) and "%" not in item.text())


def _count(item: Raw) -> Exact:
    return item.number(0, whole=not is_guess(item))


def _counts(raw: Raw) -> Classes:
    names, items = _amounts(raw)
    return Classes(names, tuple(map(_count, items)))


def _responses(raw: Raw, wanted: str) -> Responses:
    return Responses(tuple(item.number() for item in typed_list(raw, wanted)))
