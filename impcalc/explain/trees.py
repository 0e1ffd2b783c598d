"""What is said of any tree, given or grown."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from impcalc.core.assessment import Assessment, is_observed
from impcalc.core.conditions import Condition, abridged, region_text
from impcalc.core.measures import Measure
from impcalc.core.trees import Tree, leaf_count, regions
from impcalc.explain.drawing import diagram, node_facts
from impcalc.explain.leaves import (
    fit_answers,
    fit_bars,
    fit_headline,
    fit_verdict,
    importance_verdict,
)
from impcalc.explain.partitions import partition
from impcalc.explain.records import (
    Descent,
    record_answers,
    record_verdict,
)
from impcalc.working.blocks import Answers, Blocks, Heading, Para, first_of, say, table
from impcalc.working.parts import Part, Stated
from impcalc.working.pictures import Picture

if TYPE_CHECKING:
    from impcalc.core.fitting.dataset import Dataset

_MANY_LEAVES = 40


class TreeStudy:
    """What is said of any tree, given or grown."""

    def __init__(
        self,
        tree: Tree,
        measure: Measure,
        paths: Mapping[str, Descent],
        data: "Dataset | None",
        all_measures: bool = False,
    ) -> None:
        self.tree, self.paths, self.data = tree, paths, data
        self.leaves = leaf_count(len(tree.leaves))
        self.fit = Assessment(tree, measure) if is_observed(tree) else None
        self.measures = self.fit.measures if self.fit and self.fit.has_classes and all_measures else [measure]

    @property
    def headline(self) -> list[str]:
        """With records, the question is their prediction."""
        if self.paths:
            return list(record_answers(self.paths))
        return ["leaves", *(fit_headline(self.fit) if self.fit else ())]

    @cached_property
    def _regions(self) -> list[list[Condition | str]]:
        return regions(self.tree)

    def answers(self) -> Answers:
        def region(position: int) -> str:
            return region_text(self._regions[position - 1])

        answers: Answers = {"leaves": self.leaves, **record_answers(self.paths)}
        answers |= {f"leaf.{k}.region": partial(region, k) for k in range(1, len(self.tree.leaves) + 1)}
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
        """Short of `full`, a node takes a line, and a large tree shows its top levels."""
        # A regression node has room on its line for its RSS.
        roomy = self.fit and not self.fit.has_classes and self.leaves.value <= _MANY_LEAVES
        facts = self._facts if full or roomy else partial(node_facts, shares=False)
        yield diagram(self.tree, facts, full, marked=self._marked)

    def regions(self, full: bool, rows: Sequence[Sequence[int]] = ()) -> Blocks:
        def row(item: tuple[int, Tree, str]) -> list[Part]:
            position, leaf, region = item
            cells: list[Part] = [str(position), region, leaf.predicted() or leaf.name or "nothing"]
            if self.data and rows:
                here = rows[position - 1]
                shown = first_of(here, full)
                cells.append(
                    ", ".join(map(self.data.label, shown))
                    + (f", … ({len(here)} in all)" if len(shown) < len(here) else "")
                )
            return cells

        if full:
            yield Heading("Regions")
        items = [
            (k, leaf, region_text(r if full else list(map(abridged, r))))
            for k, (leaf, r) in enumerate(zip(self.tree.leaves, regions(self.tree)), 1)
        ]
        yield from table(["leaf", "region", "predicts", *(["rows"] if rows else [])], items, row, full)
        if full:
            yield from partition(self.tree, self.data)

    def size(self) -> Para:
        return say(
            "The tree has {} {}.", self.leaves, "leaf" if self.leaves.value == 1 else "leaves", tone="answer"
        )

    def verdict(self, with_fit: bool = True) -> Blocks:
        yield from record_verdict(self.paths)
        if with_fit:
            yield self.size()
            if self.fit:
                yield from fit_verdict(self.fit, self.measures)
                yield from importance_verdict(self.fit)

    def pictures(self) -> list[Picture]:
        bars = fit_bars(self.fit) if self.fit else []
        return [
            diagram(self.tree, self._facts, full=False, marked=self._marked),
            *partition(self.tree, self.data),
            *bars,
        ]
