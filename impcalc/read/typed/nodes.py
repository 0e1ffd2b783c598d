"""What the layouts of nodes share: a row for each node, which makes one node, one split or rival splits."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import KeyValues, Layout, Nested, Reading, optional
from impcalc.read.typed.names import is_figure
from impcalc.read.typed.table import TypedColumn, filled_down
from impcalc.read.typed.words import is_condition
from impcalc.working.labels import letter, listed
from impcalc.working.numbers import Exact, in_full

MOST_NODES = 40  # in a table whose rows are not called nodes


def is_size(column: TypedColumn) -> bool:
    return column.holds_numbers and column.means(v.SIZE) and not column.is_only_a_name


def may_be_size(column: TypedColumn) -> bool:
    """Whether it is a size, or a plural that could be one, as `Claims` and `Boats` could."""
    is_plural = column.name.lower().endswith("s") and not v.is_known(column.name)
    return is_size(column) or (column.holds_numbers and (column.means(v.MAYBE_SIZE) or is_plural))


def names_nodes(column: TypedColumn) -> bool:
    is_label = column.holds_words and not column.means(v.PREDICTED_CLASS, *v.FIGURES)
    is_numbered_level = column.means(v.COMMON_PREDICTOR) and len(column.name) > 2 and column.counts_up
    return not column.is_bare and (is_label or is_numbered_level or column.means(v.NODE) or not column.name)


def _names_splits(column: TypedColumn) -> bool:
    return not column.all_differ


def _is_parent(name: str) -> bool:
    return v.means(name, v.PARENT, v.TOTAL) or (v.heading(name).has(v.TOTAL) and v.means(name, v.SIZE))


def _is_no_node(name: str) -> bool:
    """Whether a row's name is that of a figure, as `Count` and `Number of buildings` are."""
    heading = v.heading(name)
    is_derived = heading.means(v.FREQUENCY, v.SHARE) or heading.has(v.CUMULATIVE)
    is_count = heading.has(v.COUNT_OF) and not is_condition(name)
    return len(name) > 1 and (is_figure(name) or is_derived or is_count) and not _is_parent(name)


class NodeRows(Layout):
    """A row for each node. One column may name the nodes, and another their splits."""

    keeps_totals = True  # a total is the parent

    split: TypedColumn | None = optional(v.SPLIT, v.PREDICTOR, holds=_names_splits)
    node: TypedColumn | None = optional(holds=names_nodes)

    @property
    def first(self) -> str:
        """The first row, for a sentence."""
        if self.node is None or not self.node.texts[0]:
            return "the first child" if self.height > 1 else "the node"
        heading, name = self.node.name, self.node.texts[0]
        if not heading or name[0] in "<>≤≥" or name.isdigit() or len(name) == 1:
            return f"{heading.lower() or ('node' if name.isdigit() else '')} {name}".strip()
        return name if self.node.means(v.NODE) or self.table.is_turned else f"{heading} = {name}"

    def as_nodes(
        self, nodes: Sequence[Nested], reading: Reading, counts: Sequence[Sequence[Exact]] = ()
    ) -> Iterator[Reading]:
        """The reading with each row's node among its keys.

        `counts` holds each row's class counts, by which an unnamed row may be seen to be a parent.
        """
        names = self.node.texts if self.node else [""] * len(nodes)
        is_data_set = len(nodes) > MOST_NODES and not self.table.is_typed
        are_figures = len(nodes) > 1 and any(map(_is_no_node, names))
        if are_figures or (is_data_set and not (self.node and self.node.means(v.NODE))):
            return
        splits = filled_down(self.split.texts) if self.split else [""] * len(nodes)
        rows = list(zip(splits, names, nodes))
        keys = self.keys_of(rows)
        if not keys:
            return
        yield reading._replace(keys={**keys, **reading.keys})
        if self.split or any(map(_is_parent, names)):
            return
        # Sizes are enough to suggest rivals: the solver rejects those whose other figures differ.
        are_leaves = self.node and self.node.means(v.LEAF)
        figures = counts or ([] if are_leaves else _sizes(nodes))
        rivals = [(split, name, node) for split, (_, name, node) in zip(_rival_of_each_row(figures), rows)]
        if rivals and (keys := self.keys_of(rivals)):
            size = sum(split == rivals[0][0] for split, _, _ in rivals)
            parent = listed(list(map(in_full, _sums(figures[:size]))))
            says = f"the first {size} rows add up to {parent}, and so do the next"
            asks = "Are these rival splits?"
            yield reading._replace(keys={**keys, **reading.keys}, says=says, name="rivals", asks=asks)
        inner = _inner_rows(counts)
        if inner and (keys := self.keys_of([row for at, row in enumerate(rows) if at not in inner])):
            which = listed([names[at] or f"number {at + 1}" for at in inner])
            says = f"the counts of {which} are the sums of those below, so only the others are children"
            asks = f"Is the node {which} a parent of others?"
            yield reading._replace(keys={**keys, **reading.keys}, says=says, name="parent", asks=asks)

    def keys_of(self, rows: Sequence[tuple[str, str, Nested]]) -> KeyValues:
        """Each row has its split's name, its own, and its node. Empty where two children share a name."""
        if len(rows) == 1:
            return {"node": rows[0][2]}
        parents, by_split = [], dict[str, list[tuple[str, Nested]]]()
        for split, name, node in rows:
            if _is_parent(name) or _is_parent(split):
                parents.append(node)
            else:
                by_split.setdefault(split, []).append((name, node))
        splits: KeyValues = {}
        for split, children in by_split.items():
            names = [name for name, _ in children if name]
            if len(set(names)) < len(names):
                return {}
            splits[split] = dict(children) if len(names) == len(children) else [node for _, node in children]
        if not splits or len(parents) > len(splits):
            return {}
        keys: KeyValues = {"splits": splits} if len(splits) > 1 else {"children": splits.popitem()[1]}
        return keys | ({"parent": parents[0]} if parents else {})


def _sizes(nodes: Sequence[Nested]) -> list[list[Exact]]:
    """Each node's n, as its one count. Empty unless all are known."""
    cells = [node.get("n") for node in nodes if isinstance(node, dict)]
    sizes = TypedColumn("n", [cell for cell in cells if isinstance(cell, Raw)]).numbers
    return [[size] for size in sizes] if len(sizes) == len(nodes) else []


def _rival_of_each_row(counts: Sequence[Sequence[Exact]]) -> list[str]:
    """A letter for each row, where runs of two or more rows each add up to the same counts. Else empty."""
    for size in range(2, len(counts) - 1) if len(counts) <= MOST_NODES else ():
        parent, run, letters = _sums(counts[:size]), [], list[str]()
        for row in counts:
            run.append(row)
            if len(run) > 1 and _add_up_to(run, parent):
                letters += [letter(len(set(letters)))] * len(run)
                run = []
        if not run:
            return letters
    return []


def _sums(rows: Sequence[Sequence[Exact]]) -> list[Exact]:
    return [sum(counts) for counts in zip(*rows)]


def _add_up_to(rows: Sequence[Sequence[Exact]], totals: Sequence[Exact]) -> bool:
    are_as_long = all(len(row) == len(totals) for row in rows)
    return are_as_long and all(sum(counts) == total for counts, total in zip(zip(*rows), totals))


def _inner_rows(counts: Sequence[Sequence[Exact]]) -> list[int]:
    """The rows that hold the sums of all the others, or of two of them."""
    if not 3 <= len(counts) <= MOST_NODES:
        return []
    inner = []
    for at, row in enumerate(counts):
        others = [*counts[:at], *counts[at + 1 :]]
        if any(_add_up_to(group, row) for group in (others, *combinations(others, 2))):
            inner.append(at)
    return inner
