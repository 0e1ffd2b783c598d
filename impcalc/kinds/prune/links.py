"""Weakest-link pruning of a tree."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Known
from impcalc.core.pruning import Subtree
from impcalc.core.trees import Tree, cut_back
from impcalc.explain.drawing import diagram, node_facts
from impcalc.kinds.prune.path import TITLE, Candidate, PathStudy, Price
from impcalc.kinds.tree.solution import TreeProblem
from impcalc.working.blocks import (
    LONG_TABLE,
    Answers,
    Blocks,
    Solution,
    Steps,
    Table,
    Verbatim,
    note,
    say,
    table,
)
from impcalc.working.expr import Const, Expr, Quantity, total
from impcalc.working.labels import listed
from impcalc.working.numbers import decimal, ranked
from impcalc.working.parts import Part, Stated
from impcalc.working.pictures import Diagram, Picture

_FEW_SUBTREES, _MANY_SUBTREES = 32, 2000
_MOST_NAMED_LINKS = 100
_SCREEN = 10  # the rows of costs that fit on one screen with the answer
_MOST_NAMED_CUTS = 4
_ROOM = 44  # the characters beside a subtree's leaves and cost, in 80 columns
_MOST_ADDED = 8  # the leaves whose sum is written out in a table's cell


class PruneProblem(NamedTuple):
    source: TreeProblem
    price: Price
    measure: Measure | None

    def solve(self) -> Solution:
        tree = _Pruned(self)
        study = tree.study
        # A listing's losses are printed, so only another measure rests on its rounded shares.
        caveats = list(map(note, self.source.caveats if self.measure else ()))
        return Solution(
            TITLE,
            tree.answers,
            study.headline,
            tree.working,
            study.verdict,
            tree.pictures,
            caveats,
            tree.leading_to,
        )


class _Pruned:
    def __init__(self, problem: PruneProblem) -> None:
        self.problem = problem
        self.tree = problem.source.filled()[0]
        losses = {node: pruning.node_loss(node, problem.measure) for node in self.tree.walk()}
        # By number, because the copies of a cut-back tree keep only that.
        self.losses = {node.number: loss for node, loss in losses.items()}
        self.path = pruning.pruning_path(self.tree, losses)
        self.called, self.meaning = _loss_words(self.tree, problem.measure)
        self.conditions = Counter(str(node.condition) for node in self.tree.inner)
        self.count = pruning.subtree_count(self.tree)
        self.subtrees = self._subtrees(_FEW_SUBTREES)
        self.study = PathStudy(self.path, problem.price, list(self.subtrees), self.called)

    def _subtrees(self, most: int) -> dict[Candidate, list[Tree]]:
        """Every subtree of a small tree with its leaves, because questions offer some off the path."""
        if self.count > most:
            return {Candidate(step.leaves, step.loss): [] for step in self.path}
        found = {}
        for ends in pruning.all_subtrees(self.tree):
            cuts = ", ".join(self._place(end) for end in ends if end.children)
            found[Candidate(len(ends), self._loss_of(ends).value, cuts=cuts)] = ends
        return dict(sorted(found.items(), key=lambda item: (-item[0].leaves, item[0].loss)))

    def _place(self, node: Tree) -> str:
        """A name that needs no diagram: the condition that leads to the node, where no other has it."""
        condition = str(node.condition)
        if condition and self.conditions[condition] == 1 and "," not in condition:
            return condition
        if isinstance(node.condition, str) or self.problem.source.numbers == "listed":
            return node.title
        return " and ".join(self._conditions_to(node.number))

    def _conditions_to(self, number: int) -> list[str]:
        above = (node for node in self.tree.walk() if any(n.number == number for n in node.walk()))
        return [str(node.condition) for node in above if node is not self.tree]

    def _loss_of(self, leaves: list[Tree]) -> Expr:
        return total(self.losses[leaf.number] for leaf in leaves)

    def _sum(self, leaves: list[Tree]) -> Part:
        loss = self._loss_of(leaves)
        worked = 1 < len(leaves) <= _MOST_ADDED
        return Stated(Quantity("R", loss if worked else loss.value), substituted=True)

    def _link(self, node: Tree) -> Quantity:
        leaves = node.leaves
        return pruning.link_strength(self.losses[node.number], self._loss_of(leaves), len(leaves), node.title)

    def _named_links(self) -> dict[str, Tree]:
        inner = self.tree.inner
        named = inner if len(inner) <= _MOST_NAMED_LINKS else []
        return {f"link.{node.title.removeprefix('node ')}": node for node in named}

    def answers(self) -> Answers:
        return self.study.answers() | {name: self._link(node) for name, node in self._named_links().items()}

    def _diagram(self, tree: Tree, full: bool) -> Diagram:
        def facts(node: Tree) -> list[list[Part]]:
            return [*node_facts(node, shares=False), [f"{self.called} = ", Const(self.losses[node.number])]]

        return diagram(tree, facts, full, predicts=False)

    def _best(self) -> Tree:
        alpha = self.study.alpha
        return cut_back(self.tree, pruning.cuts_at(self.path, alpha.value)) if alpha else self.tree

    def working(self, full: bool) -> Blocks:
        yield from map(note, self.problem.source.notes)
        if full or not self.study.alpha:
            yield from self._links(self.path, full)
        if full:
            yield from self.study.ranges(full)
        if self.study.alpha:
            yield from self._costs(full)
            if full:
                yield say("The pruned tree:")
                yield self._diagram(self._best(), full)
            elif self.count > _FEW_SUBTREES:
                yield from self._best_in_words()

    def _best_in_words(self) -> Blocks:
        """A drawing would not fit on the screen with the costs."""
        best = self._best()
        inner = {node.number for node in self.tree.inner}
        cuts = [leaf for leaf in best.leaves if leaf.number in inner]
        if self.problem.source.numbers == "listed" and 1 < len(best.leaves) <= _MOST_ADDED:
            numbers = listed([str(leaf.number) for leaf in best.leaves])
            yield say("The best ends at nodes {}. --full draws it.", numbers)
        elif 0 < len(cuts) <= _MOST_NAMED_CUTS:
            yield say("The best is cut back to {}. --full draws it.", "; ".join(map(self._place, cuts)))
        else:
            yield note("--full draws the pruned tree.")

    def leading_to(self, name: str) -> Blocks:
        yield from map(note, self.problem.source.notes)
        part, _, size = name.partition(".")
        if name == "alpha":
            yield from self.study.conversion()
        elif part in ("best", "cost"):
            yield from self._costs(full=False)
        elif part == "link":
            node = self._named_links()[name]
            yield say("R is a node's {}.", self.meaning)
            yield self._diagram(node, full=False)
            yield Steps([Quantity("R", self._loss_of(node.leaves), "branch"), self._link(node)])
        else:
            fewest = int(size) if part == "alpha" else 1
            yield from self._links([step for step in self.path if step.leaves >= fewest], full=False)
            if name in ("path.cp", "path.loss"):
                yield from self.study.ranges(full=False)

    def _costs(self, full: bool) -> Blocks:
        study, subtrees = self.study, self._subtrees(_MANY_SUBTREES) if full else self.subtrees
        rows, which = list(subtrees), "Every subtree"
        if not any(subtrees.values()):
            which = "The subtrees that weakest-link pruning leaves"
        elif len(rows) > _SCREEN and not full:
            rows, which = [each for each in rows if study.sizes[each.leaves] == each], "The best of each size"
        # Where the subtrees are too many to name, a sentence on the best follows.
        if len(rows) > (_SCREEN if self.count <= _FEW_SUBTREES else _SCREEN - 3) and not full:
            first = max(rows.index(study.sizes[study.winners[0].leaves]) - 2, 0)
            rows, which = rows[first : first + 5], f"{which}, near the least cost"
        cuts = {each: each.cuts or "no cut" for each in rows if subtrees[each]}
        sums = {each: self._sum(subtrees[each]) for each in cuts}
        # What would not fit beside the costs is left to --full.
        width = max(map(len, cuts.values()), default=0)
        terms = max(
            sum(len(decimal(self.losses[leaf.number])) + 3 for leaf in subtrees[each]) for each in rows
        )
        columns: dict[str, Mapping[Candidate, Part]] = {}
        if cuts and (full or width <= _ROOM):
            columns["cut back to"] = cuts
        if cuts and (full or width + terms <= _ROOM):
            columns[self.called] = sums

        def row(each: Candidate) -> list[Part]:
            cost = Stated(study.cost(each), substituted=True)
            return [each.leaves, *(cells[each] for cells in columns.values()), cost]

        yield from study.conversion()
        if self.called == self.meaning:
            yield say("{}:", which)
        else:
            yield say("{}, where {} is a leaf's {}:", which, self.called, self.meaning)
        header = ["leaves", *columns, f"{self.called} + α × leaves"]
        yield from table(header, rows, row, full)

    def _links(self, path: Sequence[Subtree], full: bool) -> Blocks:
        yield self._diagram(self.tree, full)
        if not self.tree.children:
            return
        yield say(
            "R is a node's {}. Each round cuts the weakest link, where this is least:",
            self.meaning,
        )
        yield Verbatim("g(t) = (R(node) − R(branch)) / (leaves − 1)")
        steps = [step for step in path if step.cuts]
        few = len(self.tree.inner) <= (LONG_TABLE if full else _MOST_ADDED)
        yield from self._rounds(steps) if few else self._cuts(steps, full)

    def _rounds(self, steps: list[Subtree]) -> Blocks:
        cuts: set[Tree] = set()
        rows: list[list[Part]] = []
        for number, step in enumerate(steps, 1):
            links = {node: self._link(node) for node in cut_back(self.tree, cuts).inner}
            weakest = ranked({node: -max(link.value, 0) for node, link in links.items()})[0]
            for index, (node, link) in enumerate(links.items()):
                worked = [self._sum(node.leaves), Stated(link, substituted=True)]
                rows.append(
                    ["" if index else str(number), node.title, *worked, "cut" if node in weakest else ""]
                )
            cuts.update(step.cuts)
        if rows:
            yield Table(["round", "t", "R(branch)", "g(t)", ""], rows)

    def _cuts(self, steps: list[Subtree], full: bool) -> Blocks:
        """Every g(t) of every round would grow with the square of the tree's size."""
        if full:
            yield say("In the whole tree:")
            yield from table(["node", "g(t)"], list(self._first_links().items()), lambda row: row, full)
            yield say("A cut changes g(t) only above it. Each round's weakest links are:")
        else:
            yield note("With so many nodes, only each round's weakest links are listed. --full shows more.")

        def row(step: Subtree) -> list[Part]:
            return [listed([node.title for node in step.cuts]), Stated(step.alpha, substituted=True)]

        yield from table(["cut", "g(t)"], steps, row, full)

    def _first_links(self) -> dict[str, Stated]:
        below = {leaf: (self.losses[leaf.number], 1) for leaf in self.tree.leaves}
        links = {}
        for node in reversed(self.tree.inner):
            losses, sizes = zip(*[below[child] for child in node.children])
            loss, leaves = below[node] = total(losses).value, sum(sizes)
            link = pruning.link_strength(self.losses[node.number], loss, leaves, node.title)
            links[node.title] = Stated(link, substituted=True)
        return dict(reversed(links.items()))

    def pictures(self) -> list[Picture]:
        drawn = self._diagram(self._best(), False)
        return [self.study.chart(), drawn._replace(title="The pruned tree") if self.study.alpha else drawn]


def _loss_words(tree: Tree, measure: Measure | None) -> tuple[str, str]:
    """What the exam calls this tree's loss: in a formula, and in a sentence."""
    if tree.node is None:
        return "R", "RSS or errors"
    if isinstance(tree.node, Known):
        return "deviance", "deviance"
    if measure and not measure.counts_errors:
        return (measure.title, measure.title) if measure.is_total else ("R", f"n × {measure.title}")
    return ("errors", "errors") if isinstance(tree.node, Classes) else ("RSS", "RSS")
