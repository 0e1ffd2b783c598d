"""How subtrees, branches or a tree to prune are typed or pasted."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from impcalc.core.trees import DEEPEST_TREE
from impcalc.kinds.prune.columns import loss_called, role_of
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    DataSets,
    KeyValues,
    KindInput,
    Layout,
    Nested,
    Reading,
    Readings,
    TextLayout,
    bare,
    named,
    one,
    optional,
    row_names,
    several,
    shown,
    sums,
)
from impcalc.read.typed.nodes import may_be_size
from impcalc.read.typed.table import TypedColumn, is_number, text_of, values_in
from impcalc.read.typed.tidying import in_percent_too
from impcalc.read.typed.trees import is_no_node, is_plainly_a_tree, is_tree
from impcalc.working.errors import quoted
from impcalc.working.labels import counted, find
from impcalc.working.numbers import in_full

_MOST_LEAVES = 30  # in a list that has no name


def _column_of(role: str, *meanings: v.Meaning) -> Any:
    """Declares a column that has this role in the key `subtrees`."""
    return optional(*meanings, holds=lambda column: sums(column) and role_of(column.name) == role)


def _is_leaves(column: TypedColumn) -> bool:
    """On a line, T is ISLR's |T|."""
    return column.holds_numbers and (column.means(v.LEAVES) or (column.name == "T" and bool(column.typed)))


def _is_size(column: TypedColumn) -> bool:
    return column.holds_numbers and not column.means(v.LEAVES)


def _is_n(column: TypedColumn) -> bool:
    return may_be_size(column) and _is_size(column) and len(set(map(text_of, column.filled))) == 1


class SubtreeRows(Layout):
    """A row for each subtree, with its size and its training or validation error. Any cost is worked anew."""

    name, example = "subtrees", "leaves=1,2,4 rss=900,600,450"

    rivals: TypedColumn | None = optional(v.SPLIT, holds=lambda column: column.holds_words)  # a line's `vs`
    subtree: TypedColumn | None = row_names(v.SUBTREE)
    leaves: TypedColumn | None = optional(v.LEAVES, v.SUBTREE, holds=_is_leaves)
    splits: TypedColumn | None = _column_of("splits", v.SPLITS)
    nodes: TypedColumn | None = optional(v.ALL_NODES)
    loss: TypedColumn | None = _column_of("loss", *v.LOSSES)
    cv: TypedColumn | None = _column_of("cv", v.VALIDATION_ERROR, v.XERROR)
    se: TypedColumn | None = _column_of("se", v.STANDARD_ERROR)
    folds: list[TypedColumn] = several(v.NAMED_FOLD, least=0)
    alpha: TypedColumn | None = _column_of("alpha", v.ALPHA, v.K)
    cp: TypedColumn | None = _column_of("cp", v.CP)
    cost: TypedColumn | None = _column_of("cost", v.PENALIZED)
    n: TypedColumn | None = optional(holds=_is_n, any_length=True)
    unnamed: TypedColumn | None = optional(holds=bare, any_length=True)

    def readings(self) -> Readings:
        has_errors = self.folds or self.given("loss", "cv", "unnamed", "alpha", "cp")
        is_named_twice = self.unnamed and (self.loss or self.cv or len(self.unnamed.cells) > 1)
        if not has_errors or is_named_twice or self._names_other_things():
            return
        self._check()
        options = dict(self.options)
        if self.loss and "alpha" in options and not self.loss.means(v.RSS, v.MSE, v.DEVIANCE, v.ERRORS):
            options["alpha"] = in_percent_too(options["alpha"], self.loss)
        if self.loss and self.alpha and (price := self._price_in(self.alpha)):
            given = options.setdefault("alpha", price).maybe_typed()
            if given and given.value != price.number():
                raise price.error(
                    f"{quoted(self.alpha.name)} gives α = {price.text()}, but --alpha is "
                    f"{options['alpha'].text()}. Correct one, or delete the column."
                )
        reading = Reading(
            {"subtrees": self._columns}, f"these are {counted(self.height, 'subtree')}", options=options
        )
        if self.nodes and not self.given("n", "leaves", "splits"):
            yield from self._with_nodes(reading, self.nodes)
        elif self.n and self.loss and loss_called(self.loss.name) == "errors" and not self.nodes:
            yield from self._with_rates(reading, self.loss, self.n)
        elif not self.nodes and not self.n:
            yield reading

    def _names_other_things(self) -> bool:
        """Whether the rows are leaves, nodes or folds, or are the headings of this table turned round."""
        if self.subtree is None:
            return False
        headings = [
            text for text in self.subtree.texts if role_of(text) not in (None, "name") and len(text) > 1
        ]
        return self.subtree.means(v.NODE, v.FOLD) or bool(headings)

    def _check(self) -> None:
        if self.alpha and self.loss and self.table.is_typed and not self.given("cv", "cp"):
            raise self.alpha.place.error(
                "Give one α at a time. With none, the answer is the best subtree for every α."
            )
        has_sums = self.loss and any("+" in cell.text() for cell in self._columns[self.loss.name])
        if self.subtree and not has_sums and not self.given("leaves", "splits", "nodes", "alpha", "cp"):
            raise self.subtree.place.error("Add each subtree's size, in a column headed leaves or splits.")

    def _price_in(self, column: TypedColumn) -> Raw | None:
        """The one α that a column states: as it is in every row, or as each subtree's penalty, α × leaves.

        None where α falls as the trees grow, and so only tells where each takes over.
        """
        splits = self.splits.numbers if self.splits else []
        sizes = self.leaves.numbers if self.leaves else [count + 1 for count in splits]
        rows = sorted(zip(sizes, column.numbers), key=lambda row: (row[0], -row[1]))
        if len(set(column.numbers)) == 1:
            return column.cells[0]
        if all(before >= after for (_, before), (_, after) in pairwise(rows)) or min(sizes) <= 0:
            return None
        prices = {Fraction(penalty) / size for size, penalty in rows}
        if len(prices) > 1:
            raise column.place.error(
                f"{quoted(column.name)} is not one α times each subtree's leaves. Correct or delete it."
            )
        return column.place.holding(in_full(prices.pop()))

    @cached_property
    def _columns(self) -> dict[str, list[Raw]]:
        columns = {}
        if self.subtree:
            heading = self.subtree.name if role_of(self.subtree.name) == "name" else "subtree"
            columns[heading] = self.subtree.cells
        if self.leaves:
            columns["leaves"] = self.leaves.cells
        figures = self.given("splits", "loss", "cv", "se", "alpha", "cp", "cost").values()
        columns |= {column.name: column.cells for column in (*figures, *self.folds)}
        if self.loss:  # a list in one cell is that subtree, leaf by leaf
            columns[self.loss.name] = [
                cell.holding("+".join(map(Raw.text, values_in(cell)))) for cell in self.loss.cells
            ]
        if self.se and (errors := self.cv or self.loss):
            columns[self.se.name] = [in_percent_too(cell, errors) for cell in self.se.cells]
        if self.unnamed:
            columns["cv" if self.se else "rss"] = values_in(self.unnamed.cells[0])
        return columns

    def _with_nodes(self, reading: Reading, nodes: TypedColumn) -> Readings:
        """A tree of L leaves has 2L − 1 nodes in all, but some questions call its leaves nodes."""
        heading = quoted(nodes.name)
        if nodes.numbers and all(count % 2 == 1 for count in nodes.numbers):
            leaves = [
                cell.holding(in_full((count + 1) // 2)) for cell, count in zip(nodes.cells, nodes.numbers)
            ]
            says = f"{heading} counts inner nodes too, so the subtrees have {shown(leaves)} leaves"
            yield reading._replace(
                keys={"subtrees": {"leaves": leaves, **self._columns}}, says=says, name="all"
            )
        says = f"{heading} counts only leaves, so the subtrees have {shown(nodes.cells)}"
        keys = {"subtrees": {"leaves": nodes.cells, **self._columns}}
        yield reading._replace(keys=keys, says=says, name="leaves", must_ask=nodes.heading.has(v.TOTAL))

    def _with_rates(self, reading: Reading, errors: TypedColumn, n: TypedColumn) -> Readings:
        """α may be added to the number of errors, or to the error rate."""
        yield reading._replace(
            says=f"α is added to the number of errors, such as {errors.texts[0]}", name="errors"
        )
        rates = [cell.holding(f"{cell.text()}/{n.filled[0].text()}") for cell in errors.cells]
        others = {name: cells for name, cells in self._columns.items() if name != errors.name}
        says = f"α is added to the error rate, such as {rates[0].text()}"
        yield reading._replace(keys={"subtrees": {**others, "rate": rates}}, says=says, name="rate")


def _names_leaves(column: TypedColumn) -> bool:
    are_named = all(v.means(text, v.NAMED_NODE) for text in column.texts)
    if column.is_bare or any(v.means(text, v.PARENT) for text in column.texts):
        return False
    return column.all_differ and (column.means(v.LEAF) or are_named)


class LeafRows(Layout):
    """A row for each leaf of one subtree. The leaves' sizes and means are no part of its cost."""

    name, example = "leaves", "leaves=3 rss=40+60+20"

    leaf: TypedColumn | None = optional(holds=_names_leaves)
    count: TypedColumn | None = optional(holds=_is_leaves, any_length=True)
    loss: TypedColumn = one(v.RSS, v.ERRORS, v.DEVIANCE, v.ERROR)
    described: list[TypedColumn] = several(v.SIZE, v.MEAN, v.PREDICTION, least=0, holds=_is_size)

    def readings(self) -> Readings:
        leaves = str(len(self.loss.cells))
        are_leaves = self.count.texts == [leaves] if self.count else bool(self.leaf)
        if are_leaves and len(self.loss.cells) > 1:
            total = self.loss.place.holding("+".join(self.loss.texts))
            columns: KeyValues = {"leaves": leaves, self.loss.name: total}
            yield Reading({"subtrees": columns}, f"{shown(self.loss.cells)} are the leaves of one subtree")


class SubtreesByLeaf(Layout):
    """Each named subtree, with the RSS or errors of each of its leaves."""

    name, example = "strategies", "A=82,20,11 B=82,58"

    subtree: TypedColumn = one(holds=lambda column: column.holds_words and column.all_differ)
    leaves: TypedColumn = one(holds=bare)

    def readings(self) -> Readings:
        lists = [values_in(cell) for cell in self.leaves.cells]
        are_headings = any(
            len(name) > 1 and role_of(name) not in (None, "name") for name in self.subtree.texts
        )
        # Lists of one length could as well be columns.
        is_ragged = len(set(map(len, lists))) > 1
        if is_ragged and not are_headings and all(is_number(each) for own in lists for each in own):
            sums = [cell.holding("+".join(map(Raw.text, own))) for cell, own in zip(self.leaves.cells, lists)]
            keys = {"subtrees": {"subtree": self.subtree.cells, "rss": sums}}
            yield Reading(keys, f"the leaves of {self.subtree.texts[0]} have {shown(lists[0])}")


class UnnamedPairs(Layout):
    """Bare numbers between slashes could be subtrees or columns. The leaves are the small whole numbers."""

    name, example = "pairs", "leaves=3,5 rss=120,90"

    rows: TypedColumn = one(holds=bare)

    def readings(self) -> Readings:
        lists = [values_in(cell) for cell in self.rows.cells]
        if len(lists) < 2 or len(set(map(len, lists))) > 1:
            return
        for name, pair in (("lists", lists), ("pairs", list(map(list, zip(*lists))))):
            for leaves, losses in (pair, pair[::-1]) if len(pair) == 2 else ():
                if all(cell.text().isdigit() and 0 < cell.number() < _MOST_LEAVES for cell in leaves):
                    said = f"{shown(leaves)} leaves, and an RSS (or errors) of {shown(losses)}"
                    keys = {"subtrees": {"leaves": leaves, "rss": losses}}
                    yield Reading(keys, f"the subtrees have {said}", name=name, must_ask=True)


def _is_own_loss(column: TypedColumn) -> bool:
    is_numbering = not column.typed and len(column.cells) > 1 and column.counts_up
    numbers_nodes = column.means(v.NODE_NUMBER) and is_numbering
    return column.holds_numbers and role_of(column.name) != "branch" and not numbers_nodes


class BranchRows(Layout):
    """A row for each inner node: its RSS or errors as a leaf, and those of the leaves below it."""

    name, example = "branches", "node=310 branch=190 leaves=3"

    node: TypedColumn | None = row_names(v.NODE_NUMBER)
    own: TypedColumn = one(holds=lambda column: column.means(v.AS_LEAF, *v.LOSSES) and _is_own_loss(column))
    branch: TypedColumn = one(v.BRANCH, holds=sums, any_length=True)
    leaves: TypedColumn | None = optional(v.LEAVES, v.SUBTREE, holds=_is_leaves, any_length=True)
    splits: TypedColumn | None = _column_of("splits", v.SPLITS)

    def readings(self) -> Readings:
        if self.node and role_of(self.own.name) != "loss":
            return
        columns: KeyValues = {"node": self.node.cells} if self.node else {}
        columns[self.own.name if role_of(self.own.name) == "loss" else "rss"] = self.own.cells
        columns[self.branch.name] = self.branch.cells
        columns |= {key: column.cells for key, column in self.given("leaves", "splits").items()}
        below = self.branch.cells if len(self.own.cells) == 1 else self.branch.cells[:1]
        yield Reading({"branches": columns}, f"a node of {self.own.texts[0]} has a branch of {shown(below)}")


class NodesWithLosses(Layout):
    """A row for each node of a tree, with its RSS or errors, and its parent or its children."""

    name = "nodes"

    node: TypedColumn = one(v.NODE_NUMBER, holds=lambda column: column.all_differ)
    relation: TypedColumn = one(v.PARENT, v.CHILDREN, holds=named)
    loss: TypedColumn = one(*v.LOSSES)

    def readings(self) -> Readings:
        if self.height < 3:
            return
        inner = {child for children in self._children.values() for child in children}
        reached: list[str] = []
        root = next((name for name in self._children if name not in inner), self.node.texts[0])
        tree = self._branch(root, 0, reached)
        if len(reached) < self.height:
            raise self.node.place.error("These nodes form no single tree. Give each but the root one parent.")
        yield Reading({"tree": tree}, "each row is a node of one tree", EVIDENT)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {name: [] for name in self.node.texts}
        for name, cell in zip(self.node.texts, self.relation.cells):
            for word in [] if is_no_node(cell) else re.split(r" *(?:,|&|\band\b) *", text_of(cell)):
                other = find(word, children)
                if other is None:
                    raise cell.error(f"No row is the node {quoted(word)}. Give every node a row.")
                parent, child = (other, name) if self.relation.means(v.PARENT) else (name, other)
                children[parent].append(child)
        return children

    def _branch(self, name: str, depth: int, reached: list[str]) -> Nested:
        """The tree from this node down. Its nodes are added to `reached`."""
        loss = self.loss.cells[self.node.texts.index(name)]
        if name in reached or depth > DEEPEST_TREE:
            raise loss.error("These nodes form no tree. Give each but the root one parent.")
        reached.append(name)
        branches = {child: self._branch(child, depth + 1, reached) for child in self._children[name]}
        return {"loss": loss, **branches} if branches else loss


def _printout(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    from impcalc.read.listings.validation import is_validation_listing

    if "1) root" not in str(text.value) and is_validation_listing(str(text.value)):
        return Reading({"cv": text})
    return Reading({"tree": text}) if is_plainly_a_tree(text) else None


def _outline(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    return Reading({"tree": text}) if is_tree(text) or ":" in str(text.value) else None


INPUT = KindInput(
    layouts=(SubtreeRows, BranchRows, LeafRows, SubtreesByLeaf, UnnamedPairs, NodesWithLosses),
    text_layouts=(TextLayout(_printout, is_certain=True), TextLayout(_outline, is_certain=False)),
    settings=("alpha", "cp", "root_error", "measure", "base"),
    marks_sought=True,
    sized_key="subtrees",
    data_sets=DataSets.WITH_TREE,
)
