"""A tree, and the way of a record down it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from impcalc.core import measures
from impcalc.core.conditions import Among, Condition, Interval, at_the_cut, merged
from impcalc.core.nodes import Classes, Node, Regression, pooled, shortened
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.expr import Quantity
from impcalc.working.labels import find, find_column, listed, lookalike
from impcalc.working.numbers import Exact
from impcalc.working.steps import Step

DEEPEST_TREE = 200
ONLY_NAMES = (
    "The branches have names, not conditions, so no row can follow them. Write tests such as 'age < 25'."
)


class Tree:
    """A node with all that hangs from it. A branch that has a plain name has it as its condition."""

    __slots__ = ("children", "condition", "loss", "name", "node", "number", "prediction")

    def __init__(
        self,
        condition: Condition | str = "",
        children: Sequence["Tree"] = (),
        node: Node | None = None,
        prediction: Exact | str | None = None,
        name: str = "",
        loss: Exact | None = None,
        number: int = 1,
    ) -> None:
        self.condition = condition
        self.children = children
        self.node = node
        self.prediction = prediction  # where it is stated, not found from the node
        self.name = name
        self.loss = loss
        self.number = number

    def walk(self) -> Iterator["Tree"]:
        """Every node, each before its children, from left to right."""
        stack = [self]
        while stack:
            tree = stack.pop()
            yield tree
            stack += reversed(tree.children)

    @property
    def leaves(self) -> list["Tree"]:
        return [tree for tree in self.walk() if not tree.children]

    @property
    def inner(self) -> list["Tree"]:
        return [tree for tree in self.walk() if tree.children]

    @property
    def predictor(self) -> str:
        """What this node splits on; empty for a leaf, or for branches with plain names."""
        condition = self.children[0].condition if self.children else ""
        return "" if isinstance(condition, str) else condition.predictor

    @property
    def title(self) -> str:
        return (self.condition or "root") if isinstance(self.condition, str) else f"node {self.number}"

    @property
    def n(self) -> Exact:
        return self.node.n if self.node else 0

    def predicted(self) -> Quantity | str | None:
        if self.prediction is not None:
            return self.prediction if isinstance(self.prediction, str) else Quantity("ŷ", self.prediction)
        if isinstance(self.node, Classes) and self.n:
            return self.node.leaders[0]
        return measures.mean(self.node) if isinstance(self.node, Regression) and self.n else None


@Step
def leaf_count(leaves: int) -> Quantity:
    return Quantity("leaves", leaves)


def finished(root: Tree) -> Tree:
    """Number the nodes, and pool each inner node from its children where they allow it.

    As in R, the children of node k are 2k and 2k + 1. Multiway or very deep trees go in reading order.
    """
    nodes = list(root.walk())
    for tree in nodes:
        for side, child in enumerate(tree.children):
            child.number = 2 * tree.number + side
    if any(len(tree.children) > 2 or tree.number >= 2**31 for tree in nodes):
        for number, tree in enumerate(nodes, 1):
            tree.number = number
    for tree in reversed(nodes):
        if tree.children and tree.node is None:
            parts = [child.node for child in tree.children]
            if all(part.sized for part in parts if isinstance(part, Classes)):
                tree.node = shortened(pooled(parts))
    return root


def cut_back(tree: Tree, cuts: Collection[Tree]) -> Tree:
    copied = copy(tree)
    copied.children = () if tree in cuts else [cut_back(child, cuts) for child in tree.children]
    return copied


def regions(tree: Tree, above: Sequence[Condition | str] = ()) -> list[list[Condition | str]]:
    """Each leaf's merged conditions, from left to right."""
    if not tree.children:
        return [list(above)]
    return [region for child in tree.children for region in regions(child, merged([*above, child.condition]))]


def larger_child(tree: Tree) -> Tree:
    return max(tree.children, key=lambda child: child.n)


class Cell(NamedTuple):
    text: str
    number: Exact | None
    seen: bool = False  # a level of the training table, though it may not have reached every node


class Record(NamedTuple):
    values: Mapping[str, Cell | None]  # None where a value is missing
    place: str


class Turn(NamedTuple):
    at: Tree
    value: Cell | None
    to: Tree
    by_default: bool


def descend(root: Tree, record: Record, follow_larger: bool) -> list[Turn]:
    turns = []
    tree = root
    while tree.children:
        value = _value(tree, record)
        if value:
            _refuse_lookalike(tree, value, record)
        child = (
            None
            if value is None
            else next((c for c in tree.children if _takes(c.condition, value, record)), None)
        )
        if child is None and not (follow_larger and (value is None or value.seen)):
            raise InputError(no_branch(tree, value and value.text), record.place)
        turns.append(Turn(tree, value, child or larger_child(tree), child is None))
        tree = turns[-1].to
    return turns


def no_branch(tree: Tree, value: str | None) -> str:
    """Why a value goes nowhere at this node, and what to do."""
    branches = listed([quoted(str(child.condition)) for child in tree.children])
    if value is None:
        return (
            f"{tree.predictor} is missing, and node {tree.number} splits on it. Give a value. "
            "In a tree file whose leaves hold counts or rows, 'missing: larger' follows the larger child."
        )
    advice = (
        "Make one of them <= or >=."
        if isinstance(tree.children[0].condition, Interval)
        else "Check its spelling, or add it to a branch."
    )
    return f"No branch takes {tree.predictor} = {value}: node {tree.number} has {branches}. {advice}"


def _value(tree: Tree, record: Record) -> Cell | None:
    if not tree.predictor:
        raise InputError(ONLY_NAMES, record.place)
    name = find_column(tree.predictor, record.values)
    if name is None:
        hint = suggest(tree.predictor, record.values, " ").replace("Did you mean", "Is it")
        lack = f"The record has no {quoted(tree.predictor)}, on which node {tree.number} splits."
        raise InputError(f"{lack} Add it. {hint}".strip(), record.place)
    return record.values[name]


def _takes(condition: Condition | str, value: Cell, record: Record) -> bool:
    if isinstance(condition, Among):
        amount = None if value.number is None else find(f"{float(value.number):,.15g}", condition.levels)
        return condition.holds(amount or value.text)  # 1000 is the level 1,000
    assert isinstance(condition, Interval)
    if value.number is None:
        raise InputError(
            f"{condition.predictor} is {quoted(value.text)}, but the tree tests {quoted(str(condition))}. "
            "Write a number.",
            record.place,
        )
    on_cut = any(bound.cut == value.number for bound in condition.bounds)
    return bool((at_the_cut(condition) if on_cut else condition).holds(value.number))


def _refuse_lookalike(tree: Tree, value: Cell, record: Record) -> None:
    """`urban: yes` would slip past `urban = Y` into the other branch."""
    levels = [
        level for child in tree.children if isinstance(c := child.condition, Among) for level in c.levels
    ]
    meant = None if value.seen or find(value.text, levels) else lookalike(value.text, levels)
    if meant:
        message = f"{tree.predictor} is {quoted(value.text)}, but the tree writes {quoted(meant)}."
        raise InputError(f"{message} Spell them alike, or test numbers with < and >=.", record.place)
