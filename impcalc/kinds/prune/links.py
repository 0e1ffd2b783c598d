"""Weakest-link pruning of a tree."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import pruning
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Known
from impcalc.core.pruning import Subtree
from impcalc.core.records import Router
from impcalc.core.trees import Tree, cut_back
from impcalc.explain.drawing import diagram, node_facts
from impcalc.explain.records import (
    RECORD_ANSWERS,
    Descent,
    doubts,
    paths,
    record_answers,
    record_verdict,
    record_working,
    working_for_answer,
)
from impcalc.kinds.prune.path import Offered, PathProblem, Price
from impcalc.kinds.tree.solution import Filled, TreeProblem
from impcalc.working.blocks import LONG_TABLE, Block, Blocks, Para, Steps, Table, note, say, table
from impcalc.working.expr import Formula, Part, Quantity, Stated, total
from impcalc.working.labels import listed
from impcalc.working.numbers import Number, decimal, ranked
from impcalc.working.pictures import Diagram, Picture
from impcalc.working.solution import Answers

_FEW_SUBTREES, _MANY_SUBTREES = 32, 2000
_MOST_NAMED_LINKS = 100
_SCREEN = 10  # the rows of costs that fit on one screen with the answer
_MOST_NAMED_CUTS = 4
_ROOM = 48  # of 80 columns, for a subtree's cuts and sum, and for the figures in its cost
_MOST_ADDED = 8  # the leaves whose sum is written out in a table's cell


@dataclass(frozen=True)
class PruneProblem(PathProblem):
    source: TreeProblem
    price: Price
    measure: Measure | None

    @cached_property
    def _filled(self) -> Filled:
        return self.source.solve().filled

    @property
    def tree(self) -> Tree:
        return self._filled.tree

    @property
    def is_numbered(self) -> bool:
        """Whether the user's own listing numbers the nodes."""
        return self.source.numbers == "listed"

    @cached_property
    def losses(self) -> dict[int, Number]:
        """Each node's loss as a leaf; by number, because the copies in a cut-back tree keep only that."""
        return {node.number: pruning.node_loss(node, self.measure) for node in self.tree.walk()}

    @cached_property
    def conditions(self) -> Counter[str]:
        return Counter(str(node.condition) for node in self.tree.inner)

    @cached_property
    def count(self) -> int:
        return pruning.subtree_count(self.tree)

    @cached_property
    def path(self) -> list[Subtree]:
        return pruning.pruning_path(self.tree, {node: self.losses[node.number] for node in self.tree.walk()})

    @cached_property
    def candidates(self) -> Sequence[Offered]:
        if self.count <= _FEW_SUBTREES:  # questions offer some off the path
            return self._every_subtree()
        return [Offered(step.leaves, step.loss) for step in self.path]

    @cached_property
    def called(self) -> str:
        return _loss_words(self.tree, self.measure)[0]

    @property
    def meaning(self) -> str:
        """What the loss is, for a sentence."""
        return _loss_words(self.tree, self.measure)[1]

    @property
    def caveats(self) -> list[Para]:
        # A listing's losses are printed, so only another measure rests on its rounded shares.
        warnings = self.source.warnings if self.measure else ()
        return [*map(note, [*warnings, *self._filled.warnings]), *doubts(self.paths)]

    def opening(self, full: bool = False) -> Iterable[Block]:
        return self.source.opening()

    def _every_subtree(self) -> list[Offered]:
        found = []
        for leaves in pruning.all_subtrees(self.tree):
            terms = self._terms(leaves)
            cuts = "; ".join(self._place(leaf) for leaf in leaves if leaf.children)
            found.append(Offered(len(leaves), total(terms).value, cuts=cuts, terms=terms))
        return sorted(found, key=lambda each: (-each.leaves, each.loss))

    def _place(self, node: Tree) -> str:
        """What to call a node without a diagram: the condition that leads to it, where no other has it."""
        condition = str(node.condition)
        if condition and self.conditions[condition] == 1 and "," not in condition:
            return condition
        if isinstance(node.condition, str) or self.is_numbered:
            return node.title
        lineage = [above for above in self.tree.inner[1:] if node in above.walk()]
        return " and ".join(str(above.condition) for above in lineage)

    def _terms(self, leaves: list[Tree]) -> tuple[Number, ...]:
        """The loss of each of these leaves."""
        return tuple(self.losses[leaf.number] for leaf in leaves)

    def _link(self, node: Tree) -> Quantity:
        terms = self._terms(node.leaves)
        return pruning.link_strength(
            self.losses[node.number], total(terms), len(terms), node.title, self.called
        )

    def _named_links(self) -> dict[str, Tree]:
        inner = self.tree.inner
        named = inner if len(inner) <= _MOST_NAMED_LINKS else []
        return {f"link.{node.title.removeprefix('node ')}": node for node in named}

    def find_answers(self) -> Answers:
        links: Answers = {name: self._link(node) for name, node in self._named_links().items()}
        return super().find_answers() | links | record_answers(self.paths)

    @cached_property
    def paths(self) -> dict[str, Descent]:
        """Each record's way down the best subtree."""
        source = self.source
        if not source.records:
            return {}
        return paths(Router(self._best(), source.follow_larger, source.trained_on), source.records)

    @property
    def headline(self) -> list[str]:
        return [*record_answers(self.paths), *super().headline]

    def verdict(self) -> Blocks:
        yield from super().verdict()
        yield from record_verdict(self.paths)

    def _diagram(self, tree: Tree, full: bool) -> Diagram:
        def facts(node: Tree) -> list[list[Part]]:
            return [
                *node_facts(node, shares=False),
                [Stated(Quantity(self.called, self.losses[node.number]))],
            ]

        return diagram(tree, facts, full, predicts=False)

    def _best(self) -> Tree:
        return cut_back(self.tree, pruning.cuts_at(self.path, self.alpha.value)) if self.alpha else self.tree

    def pictures(self) -> list[Picture]:
        drawn = self._diagram(self._best(), False)
        return [*super().pictures(), drawn._replace(title="The pruned tree") if self.alpha else drawn]

    def working(self, full: bool) -> Blocks:
        yield from super().working(full)
        if self.paths or (self.alpha and full):
            yield say("The pruned tree:")
            yield self._diagram(self._best(), full)
            yield from record_working(self.paths, full)
        elif self.alpha and self.count > _FEW_SUBTREES:
            yield self._best_in_words()

    def _best_in_words(self) -> Para:
        """A sentence on where the best subtree is cut. A drawing would not fit the screen with the costs."""
        numbers = [leaf.number for leaf in self._best().leaves]
        if self.is_numbered and 1 < len(numbers) <= _MOST_ADDED:
            return say(
                "The best has nodes {} as its leaves. --full draws it.", listed(list(map(str, numbers)))
            )
        inner = {node.number: node for node in self.tree.inner}
        cuts = [inner[number] for number in numbers if number in inner]
        if 0 < len(cuts) <= _MOST_NAMED_CUTS:
            return say("The best is pruned at {}. --full draws it.", "; ".join(map(self._place, cuts)))
        return note("--full draws the pruned tree.")

    def steps_for(self, name: str) -> Blocks:
        if node := self._named_links().get(name):
            yield from self._legend()
            yield self._diagram(node, full=False)
            yield Steps([Quantity(self.called, total(self._terms(node.leaves)), "branch"), self._link(node)])
        elif name.partition(".")[0] in RECORD_ANSWERS:
            yield from super().steps_for("best.leaves")
            yield from (say("The pruned tree:"), self._diagram(self._best(), full=False))
            yield from working_for_answer(self.paths, name)
        elif name.startswith("alpha."):
            yield from self.derivation(full=False, fewest_leaves=int(name.removeprefix("alpha.")))
        else:
            yield from super().steps_for(name)

    def _compared(self, full: bool) -> tuple[Sequence[Offered], str]:
        """The subtrees whose costs are shown, and which those are."""
        if full and self.count <= _MANY_SUBTREES:
            return self._every_subtree(), "Every subtree"
        rows, which, most = self.candidates, "Every subtree", _SCREEN
        if self.count > _FEW_SUBTREES:
            which = "The subtrees that weakest-link pruning leaves"
            most -= 3  # a sentence on the best follows
        elif len(rows) > most:
            rows, which = [each for each in rows if self.sizes[each.leaves] == each], "The best of each size"
        if full or len(rows) <= most:
            return rows, which
        first = max(rows.index(self.sizes[self.winners[0].leaves]) - 2, 0)
        return rows[first : first + 5], f"{which}, near the least cost"

    def _legend(self) -> Blocks:
        """What R stands for, where the loss has no short name of its own."""
        if self.called != self.meaning:
            yield say("{} is a node's {}.", self.called, self.meaning)

    def comparison(self, full: bool) -> Blocks:
        rows, which = self._compared(full)
        columns: dict[str, Callable[[Offered], Part]] = {}
        # What would not fit beside the costs is left to --full.
        room = _ROOM - max(2 * len(decimal(self.cost(each).value)) for each in rows)
        cuts_width = max(len(each.cuts or "no cut") for each in rows)
        sums_width = max(
            len(decimal(each.loss)) + sum(len(decimal(t)) + 3 for t in each.terms) for each in rows
        )
        if rows[0].terms and (full or cuts_width <= room):
            columns["pruned at"] = lambda each: each.cuts or "no cut"
        columns["leaves"] = lambda each: each.leaves
        if rows[0].terms and (full or cuts_width + sums_width <= room):
            columns[self.called] = lambda each: _sum(each.terms)
        columns[f"{self.called} + α × leaves"] = lambda each: Stated(self.cost(each), substituted=True)
        if self.called == self.meaning:
            yield say("{}:", which)
        else:
            yield say("{}, where {} is a leaf's {}:", which, self.called, self.meaning)
        yield from table(list(columns), rows, lambda each: [cell(each) for cell in columns.values()], full)

    def derivation(self, full: bool, fewest_leaves: int = 1) -> Blocks:
        yield from self._legend()
        yield self._diagram(self.tree, full)
        if not self.tree.children:
            return
        strength = Quantity("g(t)", self._link(self.tree).expr)
        yield say("Each round cuts the weakest link: the node t with the least {}.", Formula(strength))
        steps = [step for step in self.path if step.cuts and step.leaves >= fewest_leaves]
        few = len(self.tree.inner) <= (LONG_TABLE if full else _MOST_ADDED)
        yield from self._rounds(steps) if few else self._cuts(steps, full)

    def _rounds(self, steps: list[Subtree]) -> Blocks:
        """A table for each round, with every g(t)."""
        cuts: set[Tree] = set()
        for number, step in enumerate(steps, 1):
            links = {node: self._link(node) for node in cut_back(self.tree, cuts).inner}
            weakest = ranked({node: -max(link.value, 0) for node, link in links.items()})[0]
            rows: list[list[Part]] = []
            for node, link in links.items():
                worked = [_sum(self._terms(node.leaves)), Stated(link, substituted=True)]
                rows.append([node.title, *worked, "cut" if node in weakest else ""])
            yield Table([f"round {number}", f"{self.called}(branch)", "g(t)", ""], rows)
            cuts.update(step.cuts)

    def _cuts(self, steps: list[Subtree], full: bool) -> Blocks:
        """Only the links that each round cuts. Every g(t) would grow with the square of the tree's size."""
        if full:
            yield say("In the whole tree:")
            yield Table(["node", "g(t)"], self._first_links())
            yield say("A cut changes g(t) only above it. Each round's weakest links are:")
        else:
            yield note("With so many nodes, only each round's weakest links are listed. --full shows more.")

        def row(step: Subtree) -> list[Part]:
            return [listed([node.title for node in step.cuts]), Stated(step.alpha, substituted=True)]

        yield from table(["cut", "g(t)"], steps, row, full)

    def _first_links(self) -> list[list[Part]]:
        """Each inner node with its g(t). To add up each one's leaves afresh would be slow in a deep tree."""
        below = {leaf: (self.losses[leaf.number], 1) for leaf in self.tree.leaves}
        rows: list[list[Part]] = []
        for node in reversed(self.tree.inner):
            losses, sizes = zip(*[below[child] for child in node.children])
            loss, leaves = below[node] = total(losses).value, sum(sizes)
            link = pruning.link_strength(self.losses[node.number], loss, leaves, node.title)
            rows.append([node.title, Stated(link, substituted=True)])
        return rows[::-1]


def _sum(terms: Sequence[Number]) -> Stated:
    loss = total(terms)
    return Stated(Quantity("R", loss if 1 < len(terms) <= _MOST_ADDED else loss.value), substituted=True)


def _loss_words(tree: Tree, measure: Measure | None) -> tuple[str, str]:
    """What the exam calls this tree's loss: in a formula, and in a sentence."""
    if tree.node is None:
        return "R", "RSS (or errors)"
    if isinstance(tree.node, Known):
        return "deviance", "deviance"
    if measure and not measure.counts_errors:
        return (measure.title, measure.title) if measure.is_total else ("R", f"n × {measure.title}")
    return ("errors", "errors") if isinstance(tree.node, Classes) else ("RSS", "RSS")
