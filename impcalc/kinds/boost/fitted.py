"""Boosted regression trees, fitted to a table."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Literal

import numpy as np

from impcalc.core import ensembles
from impcalc.core.conditions import abridged
from impcalc.core.fitting import boosting
from impcalc.core.fitting.boosting import Round
from impcalc.core.fitting.cart import Rules
from impcalc.core.fitting.dataset import SMALL_TABLE, Dataset
from impcalc.core.importance import Importance, importance
from impcalc.core.measures import mean
from impcalc.core.nodes import Regression
from impcalc.core.records import Record
from impcalc.core.trees import Tree
from impcalc.explain.candidates import best_candidates, candidate_tables, candidates_in_short
from impcalc.explain.drawing import diagram, node_facts
from impcalc.explain.importance import importance_answers, importance_bars, ranking_text
from impcalc.explain.rules import importance_table, tie_rule
from impcalc.kinds.boost.given import BoostedPaths, check_boosting, read_start
from impcalc.kinds.boost.keys import TableToBoost
from impcalc.kinds.boost.outputs import boosting_rule
from impcalc.read.keys import Keys
from impcalc.read.records import read_records
from impcalc.read.tables.training import check_rounds, fitting_measure, read_training
from impcalc.working.blocks import Blocks, Para, Steps, Table, joined, note, say
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Const, Operand, Quantity, sigma
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact, Number, exact
from impcalc.working.pictures import Chart, Curve, Picture
from impcalc.working.solution import Answers, Grounded, SelfSolving, Solution, answers_of

_MOST_POINTS = 200
# Short output works so many rounds of a small table. Of more, it works the first and lists some.
_WORKED_ROUNDS, _ROUNDS_LISTED = 4, 10
_ROUNDS_WITH_OUTPUTS = 2  # of more, the trees' outputs do not fit beside the residuals

MOST_SPLITS = 100


def _is_small(data: Dataset) -> bool:
    return len(data.counts) <= SMALL_TABLE


def _fit(data: Dataset, rules: Rules, splits: int, start: Exact, weights: Sequence[Number]) -> list[Round]:
    rounds = boosting.boost(data, rules, splits, start, weights)
    if _is_small(data):
        return list(rounds)
    # A large table's residuals are not shown, and a copy for each round would fill the memory.
    return [fitted._replace(outputs=np.empty(0), residuals=np.empty(0)) for fitted in rounds]


@dataclass(frozen=True)
class FittedBoosting(SelfSolving):
    """The rounds of boosting: the tree that each fits to the residuals, and the RSS that it leaves."""

    data: Dataset
    rules: Rules
    shrinkage: Exact
    start: Exact | None  # None for the mean
    rounds: int
    splits: int
    records: Mapping[str, Record]
    notes: Sequence[str]
    fit: Callable[[Exact, tuple[Number, ...]], list[Round]]  # given the start, and each tree's weight

    @property
    def title(self) -> str:
        return f"Boosting {self.data.target} over {counted(self.rounds, 'round')}"

    @property
    def headline(self) -> Sequence[str]:
        if self.for_records:
            return self.for_records.headline
        return [f"rss.{self.rounds}", *(self.by_row if self.are_rows_stated else ()), "best", "ranking"]

    @cached_property
    def first_prediction(self) -> Quantity:
        node = self.data.node(self.data.rows)
        assert isinstance(node, Regression)
        return mean(node) if self.start is None else Quantity("ŷ", self.start, "start")

    @property
    def start_value(self) -> Exact:
        return exact(self.first_prediction.value)

    @cached_property
    def weights(self) -> list[Quantity]:
        return ensembles.tree_weights(self.shrinkage, self.rounds)

    @cached_property
    def fitted(self) -> list[Round]:
        return self.fit(self.start_value, tuple(weight.value for weight in self.weights))

    @cached_property
    def rss(self) -> list[Quantity]:
        return [Quantity("RSS", self._rss_after(each), str(b)) for b, each in enumerate(self.fitted, 1)]

    def _rss_after(self, fitted: Round) -> Operand:
        if not _is_small(self.data):
            return fitted.rss
        residuals = [Quantity("r", Quantity("", value)) for value in fitted.residuals.tolist()]
        if self.data.n > len(residuals):
            return sigma(lambda n, r: n * r**2, n_i=self.data.counts.tolist(), r_i=residuals)
        return sigma(lambda r: r**2, r_i=residuals)

    @cached_property
    def importance(self) -> Importance:
        return importance([each.decreases for each in self.fitted])

    @cached_property
    def for_records(self) -> Solution | None:
        """The predictions for new observations, if there are any."""
        if not self.records:
            return None
        trees = [each.tree for each in self.fitted]
        return BoostedPaths(
            self.shrinkage, self.start_value, (), trees, self.records, {}, self.data.levels
        ).solve()

    @cached_property
    def responses(self) -> list[Number]:
        """Each row's response, if the table is small enough for its rows to be shown."""
        return boosting.responses(self.data, self.rounds).tolist() if _is_small(self.data) else []

    @cached_property
    def by_row(self) -> dict[str, Quantity]:
        """Each training row's prediction and residual, by their names as answers."""
        answers = {}
        for row, actual in enumerate([] if self.records else self.responses):
            label = self.data.label(row)
            outputs = [each.outputs.item(row) for each in self.fitted]
            prediction = ensembles.boosted(self.start_value, self.weights, outputs, label)
            answers[f"prediction.{label}"] = prediction
            answers[f"residual.{label}"] = ensembles.residual(actual, prediction)
        return answers

    @property
    def are_rows_stated(self) -> bool:
        return bool(self.by_row) and len(self.responses) <= LONG_SUM

    def _rss_answer(self, rounds: int) -> Grounded:
        stopped = replace(self, rounds=rounds, records={}, fit=lambda *_: self.fitted[:rounds])
        return Grounded(self.rss[rounds - 1], within=stopped)

    def find_answers(self) -> Answers:
        by_round: Answers = {f"rss.{b}": partial(self._rss_answer, b) for b in range(1, self.rounds + 1)}
        ranking = importance_answers(self.importance, within=replace(self, records={}))
        predicted = answers_of(self.for_records) if self.for_records else self.by_row
        return {**by_round, "rss": self._rss_answer(self.rounds), **predicted, **ranking}

    def opening(self, full: bool = False) -> Blocks:
        yield from map(note, self.notes)
        if self.start is None:
            yield Steps([self.first_prediction], brief=True)
        rule, splits = boosting_rule(self.first_prediction, self.shrinkage), counted(self.splits, "split")
        yield Para([*rule.parts, f" A tree is fitted to the current residuals, with at most {splits}."])
        yield from self._rounds_working(full)

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        if full:
            yield from self.pictures()
        elif not _is_small(self.data) and len(self.data.predictors) > 1:
            yield from importance_table(self.importance, self.rules.measure)
        if self.for_records:
            yield from self.for_records.working(full)

    def _rounds_working(self, full: bool) -> Blocks:
        """The first rounds' trees and residuals, and the RSS after later ones."""
        last, worked = self.rounds, 0
        if _is_small(self.data):
            worked = last if full or last <= _WORKED_ROUNDS else 1
        for b in range(worked):
            yield from self._tree_of_round(b, full)
            if full:
                yield from self._updates(b, b + 1)
        if worked > 1 and not full:
            yield Para(["--full shows the search in every round."], "note", in_list=True)
        if worked and not full:
            yield from self._updates(0, worked)
        if worked < last:
            yield say("The training RSS by round:")
            shown = range(last) if full else _spread_over(last, _ROUNDS_LISTED)
            yield Table(["round", "RSS"], [[b + 1, self.rss[b]] for b in shown])

    def _tree_of_round(self, b: int, full: bool) -> Blocks:
        """The tree fitted after b rounds. Short of `full`, only the first shows how its split was chosen."""
        tree = self.fitted[b].tree
        if full or not b:
            where = " at the root" if self.splits > 1 else ""
            yield say("Round {}. The RSS of each way to split the residuals{}:", b + 1, where)
            yield from self._candidates(self._residuals_after(b), full)
        if full or self.splits > 1:
            yield say("Tree {}:", b + 1)
            yield diagram(tree, node_facts, full=True)
        else:
            yield _stump_in_words(tree, b + 1)

    def _residuals_after(self, done: int) -> list[Number]:
        if not done:
            return [actual - self.start_value for actual in self.responses]
        return list(self.fitted[done - 1].residuals.tolist())

    def _updates(self, since: int, done: int) -> Blocks:
        """A table of each row's residual, through the rounds between these two."""
        columns = {"y": self.responses}
        if since or self.start_value:
            columns[f"r after {since}" if since else "r at start"] = self._residuals_after(since)
        for b in range(since + 1, done + 1):
            if done - since <= _ROUNDS_WITH_OUTPUTS:
                columns[f"tree {b}"] = self.fitted[b - 1].outputs.tolist()
            columns[f"r after {b}"] = self._residuals_after(b)
        columns["prediction"] = [y - r for y, r in zip(self.responses, self._residuals_after(done))]
        yield say("Each round subtracts {} times the tree's output from the residual r:", self.shrinkage)
        cells = enumerate(zip(*columns.values()))
        yield Table(["row", *columns], [[self.data.label(i), *map(Const, row)] for i, row in cells])
        yield Steps([self.rss[done - 1]], brief=since > 0)

    def verdict(self) -> Blocks:
        if self.for_records:
            yield from self.for_records.verdict()
        if self.are_rows_stated:
            for part, subject in (("prediction.", "fitted values"), ("residual.", "residuals")):
                values = (value for name, value in self.by_row.items() if name.startswith(part))
                yield Para([f"The {subject} are ", *joined(values), "."], "answer")
        yield say("The training RSS after round {} is {}.", self.rounds, self.rss[-1], tone="answer")
        if len(self.data.predictors) > 1:
            yield say("Ranking by importance: {}", ranking_text(self.importance), tone="answer")
        if ties := sum(each.ties for each in self.fitted):
            yield note(tie_rule(ties))

    def pictures(self) -> list[Picture]:
        bars = importance_bars(self.importance) if len(self.data.predictors) > 1 else []
        return [_rss_chart(self.rss), *bars]

    def _candidates(self, residuals: list[Number], full: bool) -> Blocks:
        """The ways to split these residuals, with the RSS of each."""
        data, rules = self.data._replace(response=np.array(residuals, np.float64)), self.rules
        if full:
            yield from candidate_tables(data, rules, [rules.measure])
        elif rivals := best_candidates(data, rules):
            yield from candidates_in_short(data, rules, {rules.measure: rivals})


def _rss_chart(rss: Sequence[Quantity]) -> Chart:
    shown = sorted({*range(0, len(rss), len(rss) // _MOST_POINTS + 1), len(rss) - 1})
    style: Literal["marked", "line"] = "marked" if len(shown) <= 30 else "line"
    curve = Curve("training RSS", [b + 1 for b in shown], [float(rss[b].value) for b in shown], style)
    return Chart("boosting", "Training error by round", "round", "RSS", [curve])


def _stump_in_words(tree: Tree, b: int) -> Para:
    if not tree.children:
        return say("No split lowers the RSS, so tree {} gives every row the mean residual.", b)
    left, right = tree.children
    figures = (b, left.predicted() or 0, str(abridged(left.condition)), right.predicted() or 0)
    return say("Tree {} predicts the mean residuals: {} if {}, and {} otherwise.", *figures)._replace(
        in_list=True
    )


def _spread_over(rounds: int, most: int) -> list[int]:
    """The indices of the first round, the last, and some evenly between."""
    step = math.ceil(rounds / most)
    return sorted({0, *range(step - 1, rounds, step), rounds - 1})


def read(file: TableToBoost, keys: Keys) -> FittedBoosting:
    keys.idle(["classes"], "in boosting, which fits numbers")
    check_boosting(file, keys)
    start, splits = read_start(file.start), file.splits or 1
    if not file.rounds:
        raise keys.error("data", "Give the number of trees with --trees.")
    check_rounds(file.rounds, keys)
    if splits > MOST_SPLITS:
        raise keys.error("splits", f"The limit is {MOST_SPLITS} splits in a tree. Write fewer.")
    data, notes, _ = read_training(file, keys, numbers=True)
    rules = Rules(fitting_measure(keys, data), min_leaf=file.min_leaf or 1)
    records = read_records(file.records, data.levels)
    # The problem is solved again for each mistake, and most leave the trees as they are.
    fit = cache(partial(_fit, data, rules, splits))
    return FittedBoosting(data, rules, file.shrinkage, start, file.rounds, splits, records, notes, fit)
