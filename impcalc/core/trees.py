"""A tree: its nodes, their numbers and their regions."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from impcalc.core import measures
from impcalc.core.conditions import Condition, merged
from impcalc.core.nodes import Classes, Node, Regression, pooled, shortened
from impcalc.working.expr import Quantity
from impcalc.working.numbers import Exact
from impcalc.working.steps import Step

DEEPEST_TREE = 200


@dataclass(eq=False, slots=True)
class Tree:
    """A node with all that hangs from it. A branch that has a plain name has it as its condition."""

    condition: Condition | str = ""
    children: Sequence["Tree"] = ()
    node: Node | None = None
    prediction: Exact | str | None = None  # where it is stated, not found from the node
    name: str = ""
    loss: Exact | None = None
    number: int = 1
    rounding: Exact = 0  # how far the true cut may lie from the printed one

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
    def split(self) -> Condition | str:
        """The condition on the first branch; empty for a leaf."""
        return self.children[0].condition if self.children else ""

    @property
    def predictor(self) -> str:
        """What this node splits on; empty for a leaf, or for branches with plain names."""
        return "" if isinstance(split := self.split, str) else split.predictor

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

    As in R, the children of node k are 2k and 2k + 1. Three or four children start at 4k, and up to eight at
    8k, so that a node's number depends only on the way down to it.
    """
    nodes = list(root.walk())
    for tree in nodes:
        first = tree.number * 2 ** max(len(tree.children) - 1, 1).bit_length()
        for number, child in enumerate(tree.children, first):
            child.number = number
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
