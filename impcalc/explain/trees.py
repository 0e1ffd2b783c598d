"""The answers, drawing and regions that a given tree and a grown one share."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from impcalc.core.assessment import Assessment, is_observed
from impcalc.core.conditions import Condition, abridged, region_text
from impcalc.core.measures import Measure
from impcalc.core.trees import Tree, leaf_count, regions
from impcalc.explain.drawing import diagram, node_facts
from impcalc.explain.leaves import fit_answers, fit_bars, fit_headline
from impcalc.explain.partitions import partition
from impcalc.explain.records import Descent, exponentials, record_answers
from impcalc.working.blocks import Blocks, Heading, first_of, table
from impcalc.working.expr import Part, Stated
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers

if TYPE_CHECKING:
    from impcalc.core.fitting.dataset import Dataset

_MANY_LEAVES = 40


class TreeStudy:
    """A tree with its fit, and with the paths of the observations that it predicts."""

    def __init__(
        self,
        tree: Tree,
        measure: Measure,
        paths: Mapping[str, Descent],
        data: "Dataset | None",
        all_measures: bool = False,
        rows: Sequence[Sequence[int]] = (),  # of the table, in each leaf, where they are to be shown
    ) -> None:
        self.tree, self.paths, self.data, self.rows = tree, paths, data, rows
        self.leaves = tree.leaves
        self.fit = Assessment(tree, measure) if is_observed(tree) else None
        self.measures = self.fit.measures if self.fit and self.fit.has_classes and all_measures else [measure]

    @property
    def headline(self) -> list[str]:
        """The main answers: the predictions, if there are records, or else the size and the fit."""
        if self.paths:
            return list(record_answers(self.paths))
        return ["leaves", *(fit_headline(self.fit) if self.fit else ())]

    @cached_property
    def _regions(self) -> list[list[Condition | str]]:
        return regions(self.tree)

    def region(self, position: int) -> str:
        return region_text(self._regions[position - 1])

    def answers(self) -> Answers:
        answers: Answers = {"leaves": leaf_count(len(self.leaves)), **record_answers(self.paths)}
        answers |= {f"exp.{name}": value for name, value in exponentials(self.paths).items()}
        answers |= {f"leaf.{k}.region": partial(self.region, k) for k in range(1, len(self.leaves) + 1)}
        return answers | (fit_answers(self.fit) if self.fit else {})

    def _facts(self, tree: Tree) -> list[list[Part]]:
        if not self.fit or not tree.n:
            return node_facts(tree)
        return [*node_facts(tree), [Stated(self.fit.impurity(self.fit.measure, tree), plain=True)]]

    @cached_property
    def _marked(self) -> set[Tree]:
        """The nodes on the way down of one record. Several ways could not be told apart."""
        if len(self.paths) != 1:
            return set()
        # By number, because a tree that a table has refilled is a copy.
        numbers = {1, *(turn.to.number for path in self.paths.values() for turn in path.turns)}
        return {tree for tree in self.tree.walk() if tree.number in numbers}

    def drawing(self, full: bool) -> Blocks:
        """The tree's diagram. Short of `full`, a node takes a line, and a large tree shows its top levels."""
        # A regression node has room on its line for its RSS.
        roomy = self.fit and not self.fit.has_classes and len(self.leaves) <= _MANY_LEAVES
        facts = self._facts if full or roomy else partial(node_facts, shares=False)
        yield diagram(self.tree, facts, full, marked=self._marked)

    def regions(self, full: bool) -> Blocks:
        def row(index: int) -> list[Part]:
            leaf, region = self.leaves[index], self._regions[index]
            where = region_text(region if full else list(map(abridged, region)))
            cells: list[Part] = [str(index + 1), where, leaf.predicted() or leaf.name or "nothing"]
            if self.data and self.rows:
                held = self.rows[index]
                labels = list(map(self.data.label, first_of(held, full)))
                if len(labels) < len(held):
                    labels.append(f"… ({len(held)} in all)")
                cells.append(", ".join(labels))
            return cells

        if full:
            yield Heading("Regions")
        header = ["leaf", "region", "predicts", *(["rows"] if self.rows else [])]
        yield from table(header, range(len(self.leaves)), row, full)
        if full:
            yield from partition(self.tree, self.data)

    def pictures(self) -> list[Picture]:
        drawn = diagram(self.tree, self._facts, full=False, marked=self._marked)
        return [drawn, *partition(self.tree, self.data), *(fit_bars(self.fit) if self.fit else [])]
