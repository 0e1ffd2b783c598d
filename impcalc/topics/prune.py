"""Cost-complexity pruning of a tree, or of a table of loss by size."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes
from impcalc.core.pruning import Losses, Subtree
from impcalc.core.trees import Tree, cut_back, leaf_count
from impcalc.topics.drawing import MOST_LISTED, MOST_PICTURED, diagram, node_facts
from impcalc.topics.path import complexity, cost_chart, path_table
from impcalc.topics.tree import TreeProblem
from impcalc.working.blocks import (
    Answers,
    Blocks,
    Diagram,
    Heading,
    Part,
    Picture,
    Solution,
    Stated,
    Steps,
    note,
    say,
    table,
)
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Const, Quantity, ingredients, total
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, Number, ranked

_FEW_SUBTREES, _MANY_SUBTREES = 32, 2000


class Candidate(NamedTuple):
    leaves: int
    loss: Number
    description: str = ""


class PruneProblem(NamedTuple):
    source: TreeProblem | Mapping[int, Exact]  # a tree, or the loss of each size
    alpha: Exact | None
    measure: Measure | None = None

    def solve(self) -> Solution:
        tree: Tree | None = None
        losses: Losses = {}
        if isinstance(self.source, TreeProblem):
            tree = self.source.filled()[0]
            losses = {node: pruning.node_loss(node, self.measure) for node in tree.walk()}
            path = pruning.pruning_path(tree, losses)
        else:
            path = pruning.path_by_size(self.source)
        study = _Study(self, tree, losses, path)
        headline = ["best.leaves", "best.cost"]
        if self.alpha is None:
            headline = ["path.alpha", *(f"alpha.{step.leaves}" for step in path[1:])]
        return Solution(
            "Cost-complexity pruning", study.answers, headline, study.working, study.verdict, study.pictures
        )


class _Study:
    def __init__(self, problem: PruneProblem, tree: Tree | None, losses: Losses, path: list[Subtree]) -> None:
        self.problem, self.alpha = problem, problem.alpha
        self.tree, self.losses, self.path = tree, losses, path
        self.costs: dict[int, Quantity] = {}
        if self.alpha is not None:
            # The largest loss of a size comes first, so that the least one stays.
            for size, loss, _ in sorted(self._candidates(full=False), key=lambda candidate: -candidate.loss):
                self.costs[size] = pruning.cost(loss, self.alpha, size)
        self.winners = (
            pruning.least({size: cost.value for size, cost in self.costs.items()}) if self.costs else []
        )

    def _lists_all(self, full: bool) -> bool:
        return self.tree is not None and pruning.subtree_count(self.tree) <= (
            _MANY_SUBTREES if full else _FEW_SUBTREES
        )

    def _candidates(self, full: bool) -> list[Candidate]:
        if not isinstance(self.problem.source, TreeProblem):
            return [Candidate(size, loss) for size, loss in sorted(self.problem.source.items(), reverse=True)]
        if self.tree is None or not self._lists_all(full):
            return [Candidate(step.leaves, step.loss) for step in self.path]
        found = [
            Candidate(
                len(ends),
                total(self.losses[end] for end in ends).value,
                ", ".join(e.title for e in ends if e.children) or "nowhere",
            )
            for ends in pruning.all_subtrees(self.tree)
        ]
        return sorted(found, key=lambda candidate: (-candidate.leaves, candidate.loss))

    def _links(self, tree: Tree) -> dict[Tree, Quantity]:
        """g(t) for every inner node. `tree` may be a cut-back copy: its nodes keep their numbers."""
        loss = {node.number: value for node, value in self.losses.items()}
        below: dict[Tree, list[Number]] = {}
        links = {}
        for node in reversed(list(tree.walk())):
            below[node] = [value for child in node.children for value in below.pop(child)] or [
                loss[node.number]
            ]
            if node.children:
                links[node] = pruning.link_strength(
                    loss[node.number], total(below[node]), len(below[node]), node.title
                )
        return dict(reversed(links.items()))

    def answers(self) -> Answers:
        answers: Answers = {
            "path.alpha": [step.alpha for step in self.path],
            "path.leaves": [step.leaves for step in self.path],
            "path.loss": [step.loss for step in self.path],
        }
        if self.path[-1].leaves == 1:
            answers["path.cp"] = [complexity(step, self.path) for step in self.path]
        answers |= {f"alpha.{step.leaves}": step.alpha for step in self.path}
        if self.tree and len(self.losses) <= _MANY_SUBTREES // 10:
            answers |= {
                f"link.{node.title.removeprefix('node ')}": g for node, g in self._links(self.tree).items()
            }
        if self.costs:
            answers |= {"best.leaves": leaf_count(self.winners[0]), "best.cost": self.costs[self.winners[0]]}
            answers |= {f"cost.{size}": self.costs[size] for size in sorted(self.costs)}
        return answers

    def _diagram(self, tree: Tree, full: bool, most: int = MOST_LISTED) -> Diagram:
        loss = {node.number: value for node, value in self.losses.items()}
        return diagram(
            tree,
            lambda node: [*node_facts(node, shares=False), ["loss ", Const(loss[node.number])]],
            full,
            predicts=False,
            most=most,
        )

    def working(self, full: bool) -> Blocks:
        if isinstance(self.problem.source, TreeProblem) and self.tree:
            yield from map(note, self.problem.source.notes)
            yield say(
                "A node's loss R is {}. A subtree's cost is its total loss + α × leaves.",
                self._loss_name(self.tree),
            )
            yield self._diagram(self.tree, full)
            yield from self._rounds(self.tree, full)
        else:
            yield say("Read as the loss of each size of tree. A tree's cost is its loss + α × leaves.")
            yield from table(
                ["leaves", "loss"], self._candidates(full), lambda row: [row.leaves, row.loss], full
            )
            yield say("Two sizes cost the same where α is the loss added for each leaf removed:")
            yield from table(["from", "to", "α"], list(pairwise(self.path)), _step_row, full)
        yield Heading("The pruning path")
        yield from path_table(self.path, full)
        if len(self.path) > 1:
            yield cost_chart(self.path, self.alpha)
        if self.alpha is not None:
            yield from self._at_alpha(self.alpha, full)

    def _loss_name(self, tree: Tree) -> str:
        measure = self.problem.measure
        if tree.node is None:
            return "as given"
        if measure and measure.name != "error":
            return f"its {measure.title}" if measure.is_total else f"n × its {measure.title}"
        return "its misclassified count" if isinstance(tree.node, Classes) else "its RSS"

    def _sequence(self, tree: Tree) -> Iterator[tuple[Tree, Subtree]]:
        """Each round's tree, with the step of the path that it leads to."""
        cuts: set[Tree] = set()
        for step in self.path:
            if step.cuts:
                yield cut_back(tree, cuts), step
            cuts.update(step.cuts)

    def _rounds(self, tree: Tree, full: bool) -> Blocks:
        if not tree.children:
            return
        yield Heading("Weakest links")
        yield say(
            "g(t) is the loss that cutting node t adds, for each leaf that it removes. "
            "A branch's loss is that of the leaves below it. The least g goes first."
        )
        if len(tree.inner) > LONG_SUM and not full:
            yield note(
                "With so many nodes, only each round's weakest links are listed. --full shows every g(t)."
            )
            steps = [step for step in self.path if step.cuts]
            yield from table(
                ["cut", "g(t)"],
                steps,
                lambda step: [listed([t.title for t in step.cuts]), Stated(step.alpha, True)],
                full,
            )
            return
        for number, (current, step) in enumerate(self._sequence(tree), 1):
            links = self._links(current)
            first, *others = links.values()
            branches = [part for link in links.values() for part in ingredients(link) if part is not link]
            yield Heading(f"Round {number}", 3)
            sums = [Quantity("R", part.expr, f"below {node.title}") for node, part in zip(links, branches)]
            yield Steps(sums, brief=True)
            yield Steps([first] * (number == 1))
            yield Steps(others if number == 1 else [first, *others], brief=True)
            weakest = ranked({node: -max(g.value, 0) for node, g in links.items()})[0]
            subject = "The weakest links tie: cut" if len(weakest) > 1 else "Cut the weakest link,"
            names = listed([node.title for node in weakest]) + (" together" if len(weakest) > 1 else ",")
            yield say(
                "{} {} at α = {}. The tree then has {}.",
                subject,
                names,
                step.alpha,
                counted(step.leaves, "leaf"),
            )

    def _at_alpha(self, alpha: Exact, full: bool) -> Blocks:
        yield Heading("Costs at the given α")
        every = self._lists_all(full)
        yield say(
            "At α = {}, for {}:",
            alpha,
            "every possible subtree"
            if every
            else "each size"
            if self.tree is None
            else "each subtree on the path",
        )

        def row(candidate: Candidate) -> list[Part]:
            cost = Stated(pruning.cost(candidate.loss, alpha, candidate.leaves), substituted=True)
            return [candidate.leaves, *[candidate.description] * every, cost]

        yield from table(
            ["leaves", *["cut at"] * every, "loss + α × leaves"], self._candidates(full), row, full
        )
        if self.tree:
            yield say("The pruned tree:")
            yield self._diagram(cut_back(self.tree, pruning.cuts_at(self.path, alpha)), full)

    def verdict(self) -> Blocks:
        if self.alpha is not None:
            best, *others = self.winners
            template = "At α = {}, the best tree has {}, and costs {}."
            yield say(template, self.alpha, counted(best, "leaf"), self.costs[best], tone="answer")
            if others:
                yield say(
                    "It ties with {} leaves; a tie goes to the smaller tree.", listed(list(map(str, others)))
                )
        elif len(self.path) <= LONG_SUM:
            for step in self.path:
                yield say("From α = {}: {}", step.alpha, counted(step.leaves, "leaf"), tone="answer")
        else:
            first, last = self.path[0], self.path[-1]
            template = "The path has {} subtrees, from {} leaves at α = 0 to {} at α = {}."
            yield say(template, len(self.path), first.leaves, last.leaves, last.alpha, tone="answer")

    def pictures(self) -> list[Picture]:
        chart = cost_chart(self.path, self.alpha)
        if self.tree is None:
            return [chart]
        shown = (
            self.tree if self.alpha is None else cut_back(self.tree, pruning.cuts_at(self.path, self.alpha))
        )
        return [
            chart,
            self._diagram(shown, False, MOST_PICTURED)._replace(
                title="The tree" if self.alpha is None else "The pruned tree"
            ),
        ]


def _step_row(pair: tuple[Subtree, Subtree]) -> list[Part]:
    return [
        counted(pair[0].leaves, "leaf"),
        counted(pair[1].leaves, "leaf"),
        Stated(pair[1].alpha, substituted=True),
    ]
