"""Bagging or a random forest, fitted to a table."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np

from impcalc.core import ensembles
from impcalc.core.fitting.cart import Rules
from impcalc.core.fitting.dataset import Column, Dataset, Levels
from impcalc.core.fitting.forest import Forest, fit_forest
from impcalc.core.importance import Importance, importance
from impcalc.core.records import Record
from impcalc.explain.importance import (
    importance_answers,
    importance_bars,
    importance_verdict,
    importance_working,
)
from impcalc.explain.rules import importance_table, limits_of
from impcalc.kinds.bag.formulas import read_mtry
from impcalc.kinds.bag.keys import TableToBag
from impcalc.read.keys import Keys
from impcalc.read.measures import check_base
from impcalc.read.records import read_records
from impcalc.read.tables.training import (
    check_expandable,
    check_groupings,
    check_rounds,
    fitting_measure,
    read_training,
    seed_of,
)
from impcalc.working.blocks import Blocks, Steps, first_of, note, say
from impcalc.working.errors import InputError, quoted
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted, find_column, listed
from impcalc.working.pictures import Chart, Curve, Picture
from impcalc.working.solution import Answers, Grounded, SelfSolving

FOREST_SIZE = 500


@dataclass(frozen=True)
class FittedForest(SelfSolving):
    """A forest's out-of-bag error, its predictors' importance, and its predictions for new observations."""

    data: Dataset
    rules: Rules
    trees: int
    mtry: int
    seed: int
    record_names: Sequence[str]
    notes: Sequence[str]
    fit: Callable[[bool], Forest]  # given whether a tree also scores the rows in its bag

    @property
    def title(self) -> str:
        method = "A random forest of" if self.mtry < len(self.data.predictors) else "Bagging"
        return f"{method} {counted(self.trees, 'tree')} for {self.data.target}"

    @property
    def headline(self) -> list[str]:
        return [f"prediction.{name}" for name in self.record_names] or ["oob.error", "best", "ranking"]

    @property
    def has_classes(self) -> bool:
        return isinstance(self.data.response, Levels)

    @property
    def error_title(self) -> str:
        return "error rate" if self.has_classes else "mean squared error"

    @cached_property
    def forest(self) -> Forest:
        return self.fit(ensembles.voters() is ensembles.Voters.ALL)

    @cached_property
    def error(self) -> Quantity:
        loss = Quantity("misclassified" if self.has_classes else "RSS", self.forest.loss)
        return ensembles.oob_error(loss, self.forest.scored)

    @cached_property
    def importance(self) -> Importance:
        decreases = self.forest.gains / (1 if self.rules.measure.is_total else self.data.n)
        names = self.data.predictors
        return importance([{name: [value] for name, value in zip(names, row)} for row in decreases.tolist()])

    @cached_property
    def predictions(self) -> dict[str, Quantity | str]:
        return dict(zip(self.record_names, map(self._prediction, self.forest.records.T.tolist())))

    def _prediction(self, outputs: list[float]) -> Quantity | str:
        response = self.data.response
        if isinstance(response, Levels):
            return ensembles.tally([response.names[int(code)] for code in outputs], response.names).leaders[0]
        return ensembles.bagged_mean(outputs)

    def find_answers(self) -> Answers:
        by_record: Answers = {}
        for name, value in self.predictions.items():
            votes = [say("The most trees vote for {}.", value)] if self.has_classes else []
            by_record[f"prediction.{name}"] = Grounded(value, remarks=votes)
        return {"oob.error": self.error, **by_record, **importance_answers(self.importance)}

    def opening(self, full: bool = False) -> Blocks:
        yield from map(note, self.notes)
        p, limits = len(self.data.predictors), limits_of(self.rules)
        yield say(
            "Each tree is grown, unpruned, on a bootstrap sample of {} (seed {}). "
            "Each split tries {}, by {}.{}",
            counted(self.data.n, "row"),
            self.seed,
            f"{self.mtry} of the {p} predictors, drawn afresh" if self.mtry < p else "every predictor",
            self.rules.measure.title,
            f" Limits: {listed(limits)}." if limits else "",
        )

    def _error_working(self) -> Blocks:
        how = "vote" if self.has_classes else "mean"
        template = "Out of bag, a row is predicted by the {} of the trees whose samples left it out:"
        yield say(template, how, about=[self.error])
        yield Steps([self.error])
        if unscored := self.data.n - self.forest.scored:
            template = "{} fell in every sample, with no out-of-bag prediction."
            yield say(template, counted(unscored, "row"), tone="note", about=[self.error])

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        yield from self._error_working()
        if full:
            yield from self._error_chart()
            yield from importance_working(self.importance, self.trees, full)
        elif len(self.data.predictors) > 1:
            yield from importance_table(self.importance, self.rules.measure)

    def verdict(self) -> Blocks:
        for name in first_of(self.record_names, full=False):
            yield say("The prediction for observation {} is {}.", name, self.predictions[name], tone="answer")
        yield say("The out-of-bag {} is {}.", self.error_title, self.error, tone="answer")
        if len(self.data.predictors) > 1:
            yield from importance_verdict(self.importance)

    def _error_chart(self) -> list[Picture]:
        points = self.forest.curve
        curve = Curve("out-of-bag error", [b for b, _ in points], [error for _, error in points])
        return (
            [Chart("oob", "Out-of-bag error by round", "trees", self.error_title, [curve])] if points else []
        )

    def pictures(self) -> list[Picture]:
        return [*self._error_chart(), *importance_bars(self.importance)]


def read(file: TableToBag, keys: Keys) -> FittedForest:
    check_rounds(file.rounds, keys)
    data, notes, _ = read_training(file, keys)
    rules = Rules(fitting_measure(keys, data), max_depth=file.max_depth, min_leaf=file.min_leaf or 1)
    check_base(rules.measure, keys)
    check_groupings(data, rules)
    check_expandable(data, keys)
    p = len(data.predictors)
    mtry, rule = read_mtry(file.mtry, p) if file.mtry else (p, "")
    if rule:
        notes.append(rule)
    records = read_records(file.records, data.levels)
    values = [[_value(record, *pair) for record in records.values()] for pair in data.predictors.items()]
    trees, seed = file.rounds or FOREST_SIZE, seed_of(file.seed)
    # The problem is solved again for each mistake, and most leave the forest as it is.
    fit = cache(partial(fit_forest, data, rules, trees, mtry, seed, np.array(values, np.float64)))
    return FittedForest(data, rules, trees, mtry, seed, list(records), notes, fit)


def _value(record: Record, predictor: str, column: Column) -> float:
    """An observation's value of a predictor, as the forest holds it: a number, or a level's position."""
    name = find_column(predictor, record.values)
    if name is None:
        raise InputError(
            f"The observation has no {quoted(predictor)}. Give every predictor; write NA if it is missing.",
            record.place,
        )
    cell = record.values[name]
    if cell.is_missing:
        return math.nan
    if isinstance(column, Levels):
        return column.names.index(cell.text)
    if cell.number is None:
        raise InputError(
            f"{predictor} is {quoted(cell.text)}, but its column holds numbers. Write a number.", record.place
        )
    return float(cell.number)
