"""Reading a boosted model that a question gives: by its trees, by their outputs, or only by its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from impcalc.core.measures import RSS
from impcalc.core.records import Record, Router
from impcalc.core.trees import Tree
from impcalc.explain.records import doubts, paths, turn_text
from impcalc.kinds.boost.keys import BoostedTrees, GivenRounds, ModelSize, Outputs, TableToBoost
from impcalc.kinds.boost.outputs import BoostedOutputs, BoostedRow
from impcalc.read.commas import typed_list
from impcalc.read.ensembles import check_target, read_ensemble
from impcalc.read.keys import Keys
from impcalc.read.measures import named_measure
from impcalc.read.raw import Raw
from impcalc.read.records import read_actual
from impcalc.working.blocks import Blocks, note, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted, fold
from impcalc.working.numbers import Exact, quotient
from impcalc.working.solution import Answers, Problem, SelfSolving, Solution


class BoostedPaths(NamedTuple):
    """Observations to send down the trees of a boosted model."""

    shrinkage: Exact
    start: Exact
    notes: Sequence[str]  # on how the trees were read
    trees: Sequence[Tree]
    records: Mapping[str, Record]
    actual: Mapping[str, Exact]
    trained_on: Mapping[str, Sequence[str]] | None = None  # for fitted trees, which follow the larger child

    def solve(self) -> Solution:
        fitted = self.trained_on is not None
        routes = [paths(Router(tree, fitted, self.trained_on), self.records) for tree in self.trees]

        def row(name: str) -> BoostedRow:
            outputs = [value for route in routes if isinstance(value := route[name].prediction, Quantity)]
            paths_taken = ["; ".join(turn_text(turn)[1] for turn in route[name].turns) for route in routes]
            return BoostedRow(name, self.start, outputs, self.actual.get(name), paths=paths_taken)

        caveats = [caveat for b, route in enumerate(routes, 1) for caveat in doubts(route, f" in tree {b}")]
        rows = list(map(row, self.records))
        return BoostedOutputs(self.shrinkage, rows, [*map(note, self.notes), *caveats], fitted).solve()


@dataclass(frozen=True)
class SizeOfModel(SelfSolving):
    """The leaves and splits of a boosted model of B trees with d splits each."""

    rounds: int
    splits: int

    headline = ("leaves", "total_splits", "total_leaves")

    @property
    def title(self) -> str:
        return f"Boosting over {counted(self.rounds, 'round')}"

    @cached_property
    def results(self) -> dict[str, Quantity]:
        rounds, splits = Quantity("B", self.rounds), Quantity("d", self.splits)
        leaves = Quantity("leaves", splits + 1)
        return {
            "leaves": leaves,
            "total_splits": Quantity("total splits", rounds * splits),
            "total_leaves": Quantity("total leaves", rounds * leaves),
        }

    def find_answers(self) -> Answers:
        return {**self.results}

    def opening(self, full: bool = False) -> Blocks:
        yield say("As in ISLR, d is the number of splits in each tree. Each split adds one leaf.")

    def verdict(self) -> Blocks:
        leaves, splits, all_leaves = self.results.values()
        noun = "split" if splits.value == 1 else "splits"
        yield say("Each tree has {} leaves.", leaves, tone="answer")
        yield say("The whole model has {} {} and {} leaves.", splits, noun, all_leaves, tone="answer")


def check_boosting(file: GivenRounds | TableToBoost, keys: Keys) -> None:
    """Refuse a measure of classes, or a shrinkage of 0."""
    if (named_measure(keys) or RSS).of_classes:
        keys.idle(["measure"], "in boosting, which fits numbers by RSS")
    if not file.shrinkage:
        raise keys.error(
            "shrinkage", "With a shrinkage of 0 nothing is learnt. Write a number above 0, up to 1."
        )


def read_start(raw: Raw | None) -> Exact | None:
    """The first prediction, or None for the mean."""
    if raw is None:
        return 0
    return None if fold(raw.text("a number or 'mean'")) == "mean" else raw.number()


def _by_row(raw: Raw | None, names: Sequence[str]) -> dict[str, Exact]:
    return {name: value.number() for name, value in read_actual(raw, names).items()}


def _is_by_row(start: Raw, rows: int) -> bool:
    """Whether the start is a list. With two rows, 1,200 could be a list or one number."""
    if not isinstance(start.value, str):
        return True
    if rows == 1 or len(start.value.replace(",", " ").split()) != rows:
        return False
    if start.maybe_typed():
        one, each = start.value.replace(",", ""), start.value.replace(",", " ")
        raise start.error(f'For one start, write {one}. For a start in each row, write "{each}".')
    return True


def _start(file: GivenRounds, keys: Keys, actual: Mapping[str, Exact]) -> Exact:
    start = read_start(file.start)
    if start is not None:
        return start
    if len(actual) < 2:
        raise keys.error(
            "start", "The mean needs the training table. Write the mean itself, as in: --start 450"
        )
    return quotient(sum(actual.values()), len(actual))


def _check_rounds(file: GivenRounds, given: int, keys: Keys) -> None:
    if file.rounds and file.rounds > given:
        raise keys.error(
            "rounds", f"The figures are for {counted(given, 'tree')}. Write that many rounds, or fewer."
        )


def _outputs(raw: Raw) -> dict[str, list[Exact]]:
    wanted = "a list of numbers, one for each tree"
    lists = raw.pairs(wanted) if isinstance(raw.value, dict) and raw.value else {"": raw}
    outputs = {name: [item.number() for item in typed_list(each, wanted)] for name, each in lists.items()}
    if len(set(map(len, outputs.values()))) > 1:
        raise raw.error("The rows have different numbers of trees. Give each row an output for every tree.")
    return outputs


def _read_outputs(file: Outputs, keys: Keys) -> BoostedOutputs:
    check_target(keys)
    outputs = _outputs(file.outputs)
    names = list(outputs)
    _check_rounds(file, len(outputs[names[0]]), keys)
    actual, residuals = _by_row(file.actual, names), _by_row(file.residual, names)
    check_boosting(file, keys)
    if file.start and _is_by_row(file.start, len(names)):
        starts = _by_row(file.start, names)
    else:
        starts = dict.fromkeys(names, _start(file, keys, actual))
    if residuals and actual:
        implied = {name: actual[name] - residuals[name] for name in names}
        if file.start and implied != starts:
            raise keys.error("residual", "A residual is actual − prediction, but not here. Check the three.")
        starts = implied
    elif residuals and not file.start:
        starts = {}
    rows = [
        BoostedRow(
            name, starts.get(name), outputs[name][: file.rounds], actual.get(name), residuals.get(name)
        )
        for name in names
    ]
    return BoostedOutputs(file.shrinkage, rows)


def read(file: Outputs | BoostedTrees | ModelSize, keys: Keys) -> Problem:
    if isinstance(file, ModelSize):
        if not file.splits:
            raise keys.error(
                "rounds", "Add each tree's output, a table to fit, or the splits in a tree with --d."
            )
        return SizeOfModel(file.rounds, file.splits)
    if isinstance(file, Outputs):
        return _read_outputs(file, keys)
    check_boosting(file, keys)
    start = _start(file, keys, {})
    trees, records = read_ensemble(keys, None, file.predictors)
    for given in trees:
        for leaf in given.tree.leaves:
            if not isinstance(leaf.predicted(), Quantity):
                raise given.places.get(leaf, file.trees).error(
                    "A boosted tree's leaves are numbers. Write this leaf's output."
                )
    _check_rounds(file, len(trees), keys)
    actual = _by_row(file.actual, list(records))
    used = [given.tree for given in trees[: file.rounds]]
    readings = list(dict.fromkeys(text for given in trees if given.places for text in given.notes))
    return BoostedPaths(file.shrinkage, start, readings, used, records, actual)
