"""Reading a table of predictions to score."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from impcalc.core.confusion import Confusion
from impcalc.core.fitting.dataset import Column, Dataset, Floats, Levels, Mask, as_typed, is_missing
from impcalc.core.ranking import ACTUAL, EXACT_ROWS, EXPOSURE, PREMIUM, ROWS, Rows, Values, ratio
from impcalc.kinds.score.charts.bins import Binning, comes_riskiest_first
from impcalc.kinds.score.classes import (
    OPPOSITE,
    SAME,
    SIGNS,
    Labels,
    is_of_an_unknown_class,
    is_of_the_other_class,
    labels_of,
    positive_class,
    ranks_backwards,
)
from impcalc.kinds.score.comparison import one_or_all
from impcalc.kinds.score.keys import TableToScore
from impcalc.kinds.score.matrix.costs import read_prices
from impcalc.kinds.score.matrix.solution import FoundMatrix, ManyClassMatrix, TwoClassMatrix
from impcalc.kinds.score.predictions.layouts import FEW_ROWS, same_basis
from impcalc.kinds.score.predictions.models import ScoreProblem, sections_for_classes, usual_bins
from impcalc.kinds.score.predictions.residuals import PredictionErrors
from impcalc.read import vocabulary as v
from impcalc.read.keys import Keys
from impcalc.read.tables.dataset_reader import DatasetReader
from impcalc.working.errors import Ambiguous, InputError, quoted
from impcalc.working.labels import Spellings, find, fold, listed
from impcalc.working.numbers import Exact, simplest
from impcalc.working.solution import Problem

# Columns that would change the answers, by their roles, and the keys that bring them in.
_KEY_FOR_MEANING = {v.EXPOSURE: "exposure", v.SIZE: "count"}
_OF_SCORES = ("threshold", "exposure", "premium", "bins", "binned", "basis", "top", "order")
_DECIMALS = 15  # all that a float holds of a probability
_FEWEST_NAMES = 2  # two rows may well be one of each class


def read(file: TableToScore, keys: Keys) -> Problem:
    if not file.predicted and not file.binned:
        raise keys.error(
            "data",
            "Name the column of predictions with --predicted COLUMN, and that of what happened with --target "
            "COLUMN. Or head them 'predicted' and 'actual', with two spaces or a tab between columns.",
        )
    named = file.predicted or ()
    table = DatasetReader(file, keys, [*named, ",".join(named)])
    data = table.responses(True if file.positive or file.classes else None)
    columns = _predictions(table, named) if named else {}
    notes = _description(table, data, list(columns), file)
    if isinstance(data.response, Levels):
        return _of_classes(table, data, columns, file, notes)
    reason = "where the response is an amount; for two classes, write a target such as 'loss > 0'"
    keys.idle(["threshold", "costs"], reason)
    if (data.response < 0).any() and _are_observations(file) and not {"top", "bins"} & {*keys.options}:
        notes.append("A response is below 0, so there is no lift or Lorenz curve.")
        actual = _values(data.response)
        return one_or_all(
            {name: PredictionErrors(actual, _values(_numbers(table, name))) for name in columns}, notes
        )
    message = "The Lorenz curve needs a response of 0 or more. Correct this one."
    _refuse(data.response < 0, message, table, table.used[-1])
    return _RankedTable(table, data, data.response, None, list(columns), file, notes).problem()


def _of_classes(
    table: DatasetReader, data: Dataset, columns: Mapping[str, Column], file: TableToScore, notes: list[str]
) -> Problem:
    """The problem of a response that is a class: a matrix for predicted classes, or curves for scores."""
    assert isinstance(data.response, Levels)
    keys, models = table.keys, list(columns)
    classes = {name: column for name, column in columns.items() if isinstance(column, Levels)}
    if not classes and len(data.response.names) == len(data.counts) > _FEWEST_NAMES:
        raise keys.error(
            "target",
            f"{data.target} differs in every row, so it names the rows. "
            "Give the column of what happened with --target COLUMN.",
        )
    if len(data.response.names) > 2 and len(classes) == len(models) == 1 and not file.positive:
        keys.idle([*_OF_SCORES, "costs"], "for three classes or more, unless one is named the positive class")
        (column,) = classes.values()
        names = _classes(data.response, classes, keys)
        correct = (_is(data.response, name) & _is(column, name) for name in names)
        return ManyClassMatrix([int(data.counts[rows].sum()) for rows in correct], data.n, notes)
    names = _classes(data.response, classes, keys)
    with keys.all.get("positive" if file.positive else "target", keys.document).blamed():
        positive = positive_class(names, file.positive, [fold(file.target or "")])
    notes[0] += f" The positive class is {positive}."
    actual = _is(data.response, positive)
    labels = labels_of(positive, data.response.names)
    if not classes or len(classes) < len(models):
        return _RankedTable(table, data, actual.astype(np.float64), labels, models, file, notes).problem()
    keys.idle(_OF_SCORES, "where the predictions are classes, not scores")
    matrices = {name: _confusion(actual, _is(column, positive), data) for name, column in classes.items()}
    prices = read_prices(file.costs)
    return one_or_all(
        {name: TwoClassMatrix(found, prices, labels) for name, found in matrices.items()}, notes
    )


def _predictions(table: DatasetReader, named: Sequence[str]) -> dict[str, Column]:
    """Each model's column, as numbers or as classes."""
    # A single column's name may hold a comma.
    whole = [name for name in table.sheet.columns if fold(name).replace(", ", ",") == fold(",".join(named))]
    where = table.keys.all["predicted"]
    models = [table.sheet.find(name, where) for name in whole[:1] or named]
    if len(set(models)) < len(models) or (len(models) > 1 and "actual" in models):
        raise where.error("Name each model's column once, and call none of them 'actual'.")
    columns = {name: table.column(name, None) for name in models}
    for name, column in columns.items():
        _refuse(is_missing(column), "The prediction is missing. Give it, or remove the row.", table, name)
    return columns


def _description(table: DatasetReader, data: Dataset, models: Sequence[str], file: TableToScore) -> list[str]:
    """What was read, and which columns were not, though they would change the answers."""
    notes = table.description(data)
    uses = {"Predictions": listed(models), "Exposure": file.exposure, "Premium": file.premium}
    notes[0] += "".join(f" {use}: {name}." for use, name in uses.items() if name)
    used = {fold(name) for name in (*models, *table.used, file.exposure or "", file.premium or "")}
    for name in table.sheet.columns:
        key = next((key for meaning, key in _KEY_FOR_MEANING.items() if v.means(name, meaning)), None)
        if key and key not in table.keys and fold(name) not in used:
            notes.append(f"The column {name} is not used. To use it, add --{key} {quoted(name)}.")
    return notes


@dataclass
class _RankedTable:
    """A table whose predictions put its rows in order. With `labels`, the response is 0 or 1."""

    table: DatasetReader
    data: Dataset
    response: Floats
    labels: Labels | None
    models: Sequence[str]
    file: TableToScore
    notes: list[str]

    def problem(self) -> ScoreProblem:
        file = self.file
        self._set_aside_idle_keys()
        is_turned = self._is_turned()
        if file.exposure and not self.labels:
            self.notes.append(_on_basis(self.basis, self.totals, self.predicted))
        amounts = {name: values[::-1] for name, values in self.amounts.items()} if is_turned else self.amounts
        return ScoreProblem(
            Binning(Rows(amounts, self.predicted), self.bins, self.basis == "rates", is_turned),
            self.models,
            self.labels,
            self._shown(),
            self.notes,
            self.threshold,
            read_prices(file.costs) if self.labels else None,
            file.top,
            file.ask,
            has_double_lift=len(self.models) == 2 and all(column.min() >= 0 for column in self.columns),
            has_errors=not self.labels and _are_observations(file),
        )

    def _set_aside_idle_keys(self) -> None:
        keys = self.table.keys
        if self.labels or not self.file.exposure:
            keys.idle(["basis"], "where the response is a class, or there is no exposure")
        if self.file.binned:
            keys.idle(["bins"], "where the rows are bins already")
        if self.models or self.file.premium:
            keys.idle(["order"], "with predictions or premiums")

    @property
    def basis(self) -> str | None:
        return self.file.basis if "basis" in self.table.keys else None

    @cached_property
    def columns(self) -> list[Floats]:
        return list(map(self._scores, self.models))

    def _scores(self, model: str) -> Floats:
        """A model's predictions. Probabilities become those of the positive class."""
        scores = _numbers(self.table, model)
        if not self._is_of_the_negative_class(model, scores):
            return scores
        message = "This column is of the negative class. Give probabilities from 0 to 1, or with a % sign."
        _refuse((scores < 0) | (scores > 1), message, self.table, model)
        self.notes.append(f"{model} is of the negative class, so each score is 1 − {model}.")
        return np.round(1 - scores, _DECIMALS)

    def _is_of_the_negative_class(self, model: str, scores: Floats) -> bool:
        labels, target = self.labels or SIGNS, self.data.target
        if not self.labels and not v.heading(model).has(v.PROBABILITY):
            return False
        if is_of_the_other_class(model, labels, target):
            return True
        if not self.labels or not is_of_an_unknown_class(model, labels, target):
            return False
        positives = self.data.counts * self.response
        if not ranks_backwards(scores.tolist(), positives.tolist(), (self.data.counts - positives).tolist()):
            return False
        if reading := self.table.keys.chosen((SAME.value, OPPOSITE.value)):
            return reading == OPPOSITE.value
        offers = [SAME._replace(says=f"Yes: {SAME.says}."), OPPOSITE._replace(says=f"No: {OPPOSITE.says}.")]
        raise Ambiguous(f"Is {quoted(model)} the probability of {target} = {labels[0]}?", offers)

    @cached_property
    def order(self) -> NDArray[np.intp]:
        """The order to take the rows in. NumPy sorts a large table far faster than the ranking would."""
        is_large = len(self.response) > EXACT_ROWS and not self.file.binned
        return np.argsort(self.columns[0]) if is_large else np.arange(len(self.response))

    @cached_property
    def totals(self) -> dict[str, Values]:
        """The total response, the exposure and any premium of one observation of each row."""
        order, file = self.order, self.file
        exposure = _values(_weights(self.table, "exposure")[order]) if file.exposure else [1] * len(order)
        actual = self.response[order].astype(int).tolist() if self.labels else _values(self.response[order])
        totals = {ACTUAL: _times(actual, exposure) if self.basis == "rates" else actual, EXPOSURE: exposure}
        if file.premium:
            totals[PREMIUM] = _values(_weights(self.table, "premium")[order])
            if v.heading(self.data.target).has(v.LOSS_RATIO):
                totals[ACTUAL] = _times(actual, totals[PREMIUM])
        return totals

    @cached_property
    def amounts(self) -> dict[str, Values]:
        """The totals of all the observations that each row stands for, and their count."""
        counts = self.data.counts[self.order].tolist()
        if self.file.count:
            return {**{name: _times(values, counts) for name, values in self.totals.items()}, ROWS: counts}
        return {**self.totals, ROWS: counts}

    @cached_property
    def predicted(self) -> list[Values]:
        """Each model's predictions, for each unit of exposure."""
        return list(map(self._rates, self.models, self.columns))

    def _rates(self, model: str, column: Floats) -> Values:
        rates, exposure = _values(column[self.order]), self.totals[EXPOSURE]
        if self.file.premium and v.heading(model).has(v.LOSS_RATIO):
            rates = list(map(ratio, _times(rates, self.totals[PREMIUM]), exposure))
        elif self.basis == "totals":
            rates = list(map(ratio, rates, exposure))
        if math.inf in rates:
            raise InputError(
                "This row has a predicted total, but no exposure. Give it some, or remove the row.",
                self.table.place(self.order[rates.index(math.inf)], model),
            )
        return rates

    def _is_turned(self) -> bool:
        """Whether the rows are bins that come riskiest first."""
        if self.models or self.file.premium:
            return False
        rates = [ratio(*each) for each in zip(self.totals[ACTUAL], self.totals[EXPOSURE]) if each[1]]
        return comes_riskiest_first(
            rates, self.file.order, bool(self.file.top), self.notes, self.file.data.place
        )

    @cached_property
    def has_equal_exposures(self) -> bool:
        return len(set(self.amounts[EXPOSURE])) == 1

    @property
    def bins(self) -> int | None:
        """How many bins to cut the rows into; None where they are bins already."""
        if self.file.binned:
            return None
        # A few rows of two models are most likely the bins of their double lift chart.
        rows = len(self.response)
        are_few = len(self.models) == 2 and self.has_equal_exposures and rows <= FEW_ROWS
        return self.file.bins or (rows if are_few else usual_bins(self.data.n))

    @cached_property
    def threshold(self) -> Exact | None:
        if not self.labels:
            return None
        for model, scores in zip(self.models, self.columns):
            if self.file.threshold and _is_in_other_units(self.file.threshold, scores):
                message = (
                    f"This and {quoted(model)} are on different scales. Write any percentage with its % sign."
                )
                raise self.table.keys.error("threshold", message)
        are_classes = self.predicted and all(p in (0, 1) for rates in self.predicted for p in rates)
        return 1 if self.file.threshold is None and are_classes else self.file.threshold

    def _shown(self) -> list[str]:
        """The sections that the problem seems to be about, by its columns and options."""
        file, bins, n = self.file, self.bins, self.data.n
        shown = ["top"] if file.top else []
        if self.labels:
            shown = sections_for_classes(self.threshold is not None, file.costs is not None, bool(file.top))
        if file.premium:
            shown.append("loss ratio")
        elif file.bins or file.binned:
            shown.append("quantiles")
        elif not file.top and (file.exposure or not self.labels):
            has_lift = bins and (n >= 2 * bins or (self.has_equal_exposures and n == bins))
            shown += ["quantiles", "lorenz"] if has_lift else ["lorenz"]
        return shown


def _is_in_other_units(threshold: Exact, scores: Floats) -> bool:
    """As 50 is beside 0.7, and 0.5 beside 70."""
    return bool(scores.max() <= 1 < threshold or 0 < threshold < 1 < scores.min())


def _are_observations(file: TableToScore) -> bool:
    """Whether each row is one observation, so that its error needs no weight."""
    return not (file.exposure or file.count or file.binned or file.premium)


def _on_basis(basis: str | None, totals: Mapping[str, Values], predicted: Sequence[Values]) -> str:
    """A sentence on whether the responses and the predictions were read as rates or as totals."""
    if basis:
        return f"Actual and predicted are both {'per unit of exposure' if basis == 'rates' else 'totals'}."
    reading = "The response is a total, and a prediction is per unit of exposure."
    if predicted and same_basis(totals[ACTUAL], predicted[0], totals[EXPOSURE]):
        reading += " If both are rates, add --basis rates; if both are totals, --basis totals."
    return reading


def _values(column: Floats) -> Values:
    """A column as exact numbers, unless it is too long for them."""
    return [simplest(as_typed(value)) for value in column] if len(column) <= EXACT_ROWS else column.tolist()


def _times(first: Values, second: Values) -> Values:
    return [a * b for a, b in zip(first, second)]


def _refuse(wrong: Mask, message: str, table: DatasetReader, column: str) -> None:
    """Refuse the first of the wrong cells of a column, if there is one."""
    if wrong.any():
        raise InputError(message, table.place(int(wrong.argmax()), column))


def _is(column: Levels, label: str) -> Mask:
    """Which rows hold this class."""
    return np.array([fold(name) == fold(label) for name in column.names])[column.codes]


def _confusion(actual: Mask, predicted: Mask, data: Dataset) -> FoundMatrix:
    cells = (actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted)
    return FoundMatrix(Confusion(*[int(data.counts[cell].sum()) for cell in cells]))


def _classes(response: Levels, predicted: Mapping[str, Levels], keys: Keys) -> list[str]:
    """The classes of the response and of the predictions, which must be spelled alike."""
    labels = [*response.names, *(name for column in predicted.values() for name in column.names)]
    strange = [label for label in labels if not find(label, response.names)]
    if strange and len(set(map(fold, labels))) > 2:
        raise keys.error(
            "predicted",
            f"It predicts {listed(strange)}, but the target holds {listed(response.names)}. "
            "Spell them alike.",
        )
    return list(dict.fromkeys(map(Spellings(), labels)))


def _numbers(table: DatasetReader, name: str) -> Floats:
    column = table.column(name, levels=False)
    assert not isinstance(column, Levels)
    return column


def _weights(table: DatasetReader, key: str) -> Floats:
    """The column of exposures, or of premiums."""
    raw = table.keys.all[key]
    name = table.sheet.find(raw.text(), raw)
    weights = _numbers(table, name)
    message = f"Each {key} is a number, 0 or more, and not all can be 0. Correct this one."
    _refuse(~(weights >= 0) | (not weights.any()), message, table, name)
    return weights
