"""Importance straight from trees, from their leaves' class counts or responses, or each node's RSS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from impcalc.core.assessment import Assessment, is_observed
from impcalc.core.conditions import abridged
from impcalc.core.importance import Importance, importance, rescaled, within_tree
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes
from impcalc.core.trees import Tree
from impcalc.explain.drawing import diagram, node_facts
from impcalc.explain.leaves import split_steps
from impcalc.kinds.importance.keys import GivenDecreases
from impcalc.kinds.importance.solutions import ImportanceProblem
from impcalc.kinds.tree.given import measure_of_leaves
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.trees.reader import ReadTree, read_tree
from impcalc.working.blocks import Blocks, Heading, Steps, note, say, table
from impcalc.working.errors import quoted, suggest
from impcalc.working.expr import Part, Quantity, Stated, sigma
from impcalc.working.labels import Spellings, counted, find_column
from impcalc.working.numbers import Number
from impcalc.working.solution import Problem

_MOST_WORKED = 6  # splits, without --full


@dataclass(frozen=True)
class ImportanceOfSplits(ImportanceProblem):
    """The ranking, after the working of each split's decrease in impurity."""

    fits: Sequence[Assessment]  # one for each tree
    spelled: Mapping[str, str]  # each predictor's one spelling, from that in any tree

    def reading(self, predictors: Sequence[str], full: bool) -> Blocks:
        yield from map(note, self.notes)
        splits = [
            [split for split in fit.judged if self.spelled[split.predictor] in predictors]
            for fit in self.fits
        ]
        if full or sum(map(len, splits)) <= _MOST_WORKED:
            for name, fit, own in zip(self.names, self.fits, splits):
                if own and self.tree_count > 1:
                    yield Heading(f"Tree {name}", 3)
                if own:
                    yield diagram(fit.root, node_facts, full)
                    yield from split_steps(fit, own, full=False)
        else:
            yield note("--full works each split's decrease.")
        yield from self._table_of_splits(splits, full)
        if self.tree_count > 1:
            yield say("Add each predictor's decreases within each tree:")
            yield from self.table_by_tree(predictors, full)
        else:
            yield Steps([self.found.mean[predictor] for predictor in predictors])

    def _table_of_splits(self, splits: Sequence[Sequence[Tree]], full: bool) -> Blocks:
        measure = self.fits[0].measure
        weighting = "" if measure.is_total else ", weighted by the share of the observations that reach it"
        yield say("Each split adds its decrease in {}{}:", measure.title, weighting)
        first = 0 if self.tree_count > 1 else 1  # a lone tree needs no column

        def row(pair: tuple[int, Tree]) -> list[Part]:
            b, split = pair
            decrease = self.fits[b].contribution(split)
            shown = decrease if measure.is_total else Stated(decrease, substituted=True)
            cells: list[Part] = [self.names[b], str(split.number), str(abridged(split.split)), shown]
            return cells[first:]

        pairs = [(b, split) for b, own in enumerate(splits) for split in own]
        yield from table(["tree", "node", "split", "Δ"][first:], pairs, row, full)

    @cached_property
    def found(self) -> Importance:
        if self.tree_count > 1:
            return importance(self.trees)
        return rescaled(
            {
                name: Quantity("I", decreases[0], name)
                if len(decreases) == 1
                else within_tree(decreases, name)
                for name, decreases in self.trees[0].items()
            }
        )


class GivenTreesToRank(NamedTuple):
    """The problem of ranking the predictors of given trees."""

    trees: Mapping[str, Tree]
    measure: Measure
    spelled: Mapping[str, str]
    predictors: Sequence[str]  # those to rank
    notes: Sequence[str]

    def solve(self) -> ImportanceOfSplits:
        fits = [Assessment(tree, self.measure) for tree in self.trees.values()]
        decreases = [
            {
                name: [
                    fit.contribution(split).value
                    for split in fit.judged
                    if self.spelled[split.predictor] == name
                ]
                for name in self.predictors
            }
            for fit in fits
        ]
        return ImportanceOfSplits(decreases, list(self.trees), self.notes, fits, self.spelled)


@dataclass(frozen=True)
class ImportanceOfStatedLosses(ImportanceProblem):
    """The ranking, where every node states its own RSS or other loss."""

    steps: Sequence[Quantity]  # each split's decrease

    def reading(self, predictors: Sequence[str], full: bool) -> Blocks:
        yield from map(note, self.notes)
        yield say("Each split's decrease is the figure stated at its node, less those of its children:")
        yield Steps(self.steps)
        yield say("Add each predictor's decreases within each tree:")
        yield from self.table_by_tree(predictors, full)


def _from_stated_losses(
    trees: Mapping[str, ReadTree], spelled: Mapping[str, str], ranked: Sequence[str], notes: Sequence[str]
) -> ImportanceOfStatedLosses:
    steps, by_tree = [], []
    for name, given in trees.items():
        decreases: dict[str, list[Number]] = {predictor: [] for predictor in ranked}
        for split in given.tree.inner:
            children = sigma(child_j=[given.losses[child] for child in split.children])
            remaining = Quantity("parent", given.losses[split]) - children
            where = f"tree {name}, " if len(trees) > 1 else ""
            steps.append(Quantity("Δ", remaining, f"{where}{abridged(split.split)}"))
            if steps[-1].value < 0:
                raise given.places[split].error(
                    "Its children's figures add up to more than its own. Check them."
                )
            if spelled[split.predictor] in decreases:
                decreases[spelled[split.predictor]].append(steps[-1].value)
        by_tree.append(decreases)
    return ImportanceOfStatedLosses(by_tree, list(trees), notes, steps)


def _states_losses(given: ReadTree) -> bool:
    """Whether an outline gives every node's loss, and no class counts that a measure could judge."""
    nodes = list(given.tree.walk())
    has_counts = any(isinstance(tree.node, Classes) for tree in nodes)
    return not has_counts and all(tree in given.losses for tree in nodes)


def read_trees(given: Mapping[str, Raw], file: GivenDecreases, keys: Keys) -> Problem:
    if file.rounds not in (None, len(given)):
        raise keys.error(
            "rounds", f"Only {counted(len(given), 'tree')} can be read. Give all, or leave this out."
        )
    trees = {name: read_tree(raw, keys, file.classes) for name, raw in given.items()}
    for name, raw in given.items():
        if not all(split.predictor for split in trees[name].tree.inner):
            raise raw.error("A split names no predictor. Write each branch as a condition, such as age < 25.")
    key = "trees" if file.trees else "tree"
    spelling = Spellings()
    spelled = {
        split.predictor: spelling(split.predictor) for each in trees.values() for split in each.tree.inner
    }
    used = list(dict.fromkeys(spelled.values()))
    if not used:
        raise keys.error(key, "No tree has a split, so there is nothing to rank.")
    if file.predictors and not any(find_column(name, used) for name in file.predictors):
        first = file.predictors[0]
        raise keys.error("predictors", f"No tree uses {quoted(first)}. {suggest(first, used)}")
    ranked = [find_column(name, used) or name for name in file.predictors or used]
    notes = [text for each in trees.values() for text in (*each.notes, *each.caveats)]
    if any(each.is_numbered for each in trees.values()):
        notes.append("Only the splits shown count. rpart's own importance also credits surrogate splits.")
    notes = list(dict.fromkeys(notes))
    if all(map(_states_losses, trees.values())):
        return _from_stated_losses(trees, spelled, ranked, notes)
    measure, *others = {_measure_of_splits(trees[name], raw, keys) for name, raw in given.items()}
    if others:
        raise keys.error(key, "These trees' leaves hold different things. Give all counts, or all responses.")
    shapes = {name: each.tree for name, each in trees.items()}
    return GivenTreesToRank(shapes, measure, spelled, ranked, notes)


def _measure_of_splits(given: ReadTree, raw: Raw, keys: Keys) -> Measure:
    """The measure that a tree's splits are judged by. A tree that does not give every decrease is refused."""
    tree = given.tree
    measure = measure_of_leaves(given, keys)
    if not is_observed(tree) or len(Assessment(tree, measure).judged) < len(tree.inner):
        raise raw.error(
            "Importance needs each split's decrease in impurity. "
            "Give every node its RSS, or every leaf its responses or class counts, "
            "as in: age < 25: 40 yes, 10 no"
        )
    return measure
