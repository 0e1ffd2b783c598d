"""The strength g(t) of inner nodes, from each one's own RSS or errors and those of its branch."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.kinds.prune.columns import Columns, columns_of, role_of
from impcalc.kinds.prune.keys import BranchTable
from impcalc.kinds.prune.path import TITLE
from impcalc.read import vocabulary as v
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, note, say
from impcalc.working.expr import Operand, Quantity, lift, total
from impcalc.working.labels import dotted, letter, listed
from impcalc.working.numbers import Exact, ranked
from impcalc.working.solution import Answers, Grounded, SelfSolving, steps_to


class Branch(NamedTuple):
    name: str  # empty for a lone node
    own: Exact
    below: Operand
    leaves: int


@dataclass(frozen=True)
class BranchesProblem(SelfSolving):
    branches: Sequence[Branch]
    alpha: Exact | None

    title = TITLE

    @cached_property
    def links(self) -> dict[str, Quantity]:
        """Each node's g(t)."""
        return {
            name: pruning.link_strength(own, below, leaves, name or "node")
            for name, own, below, leaves in self.branches
        }

    @cached_property
    def weakest(self) -> list[str]:
        """The nodes that tie for the least g(t)."""
        return ranked({name: -link.value for name, link in self.links.items()})[0]

    def find_answers(self) -> Answers:
        links = self.links
        answers: Answers = {dotted("link", name.removeprefix("node ")): link for name, link in links.items()}
        if len(links) > 1:
            least = Grounded(links[self.weakest[0]], on=list(links.values()))
            answers |= {"weakest": self.weakest, "weakest.alpha": least}
        return answers

    @property
    def headline(self) -> list[str]:
        return ["weakest.alpha", "weakest"] if len(self.links) > 1 else list(self.answers)

    def opening(self, full: bool = False) -> Blocks:
        yield note(
            "R(node) is the node's RSS (or errors) as a leaf, and R(branch) is that of the leaves below it."
        )

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        yield from steps_to(*self.links.values())

    def verdict(self) -> Blocks:
        least = self.links[self.weakest[0]]
        if len(self.links) > 1:
            template = "The weakest link is {}, which is cut at α = {}."
            yield say(template, listed(self.weakest), least, tone="answer")
        else:
            yield say("The branch is cut once α reaches {}.", least, tone="answer")
        if self.alpha is not None:
            outcome = "cut" if least.value <= self.alpha else "kept"
            yield say("At α = {}, it is {}.", self.alpha, outcome, tone="answer")


def read(file: BranchTable, keys: Keys) -> BranchesProblem:
    columns = columns_of(file.branches)
    if not _with_role(columns, "loss"):  # then `node` holds the node's own
        columns = {"rss" if v.means(heading, v.NODE_NUMBER) else heading: c for heading, c in columns.items()}
    own, below = _with_role(columns, "loss"), _with_role(columns, "branch")
    if len(own) == len(below) == 1 and len(own[0]) == 1 < len(below[0]):
        return BranchesProblem([_from_leaves(own[0][0], below[0], columns)], file.alpha)
    one_split = any(v.heading(heading).has(v.ONE_SPLIT) for heading in columns)
    if one_split and own and not _with_role(columns, "leaves", "splits"):
        columns["leaves"] = [cell.holding("2") for cell in own[0]]
    table = Columns(columns)
    if not own or not below or not table.leaves():
        raise file.branches.error(
            "Give the node's own RSS or errors, its branch's, and the branch's leaves, "
            "as in: node=310 branch=190 leaves=3"
        )
    names = [name or (letter(row) if table.rows > 1 else "") for row, name in enumerate(table.names())]
    rows = zip(names, own[0], below[0], table.leaves())
    branches = [_checked(name, node, branch.number(0), leaves) for name, node, branch, leaves in rows]
    return BranchesProblem(branches, file.alpha)


def _with_role(columns: dict[str, list[Raw]], *roles: str) -> list[list[Raw]]:
    return [cells for heading, cells in columns.items() if role_of(heading) in roles]


def _from_leaves(own: Raw, leaves: Sequence[Raw], columns: dict[str, list[Raw]]) -> Branch:
    """One node, with the loss of each leaf below it."""
    for cells in _with_role(columns, "leaves"):
        if [cell.number() for cell in cells] != [len(leaves)]:
            raise cells[0].error(f"The branch lists {len(leaves)} leaves. Correct this, or leave it out.")
    return _checked("", own, total(leaf.number(0) for leaf in leaves), len(leaves))


def _checked(name: str, own: Raw, below: Operand, leaves: int) -> Branch:
    if leaves < 2:
        raise own.error("A branch has two leaves or more. Give only the nodes that are split.")
    if lift(below).value > own.number(0):
        raise own.error("A node's RSS or errors are never below its branch's. Check which figure is which.")
    return Branch(name, own.number(0), below, leaves)
