"""A table's predictors as ranks, which is all that the split search needs to know of them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from impcalc.core.fitting.dataset import Column, Dataset, Floats, Ints, Levels
from impcalc.core.fitting.decimals import short_decimals

MISSING = 0  # the rank of a missing value


class RankedPredictors:
    """Every row's rank in every predictor. Numbers are ranked from 1, and a level's rank is its code + 1."""

    def __init__(self, data: Dataset) -> None:
        columns = list(data.predictors.values())
        self.names = list(data.predictors)
        self.categorical = np.array([isinstance(column, Levels) for column in columns])
        self.ranks = np.empty((len(columns), len(data.counts)), np.int32)  # a row for each predictor
        self.widths = np.ones(len(columns), np.intp)  # how many ranks each has, with MISSING
        by_rank = []  # each predictor's values in turn, after a NaN for MISSING
        for j, column in enumerate(columns):
            values, self.ranks[j] = _ranked(column)
            self.widths[j] += len(values)
            by_rank += [np.array([np.nan]), values]
        self._values, self._starts = np.concatenate(by_rank), np.cumsum(self.widths) - self.widths
        self.has_missing = not self.ranks.all()

    def along(self, predictors: Ints, rows: Ints) -> Iterator[Ints]:
        """These rows' ranks in each predictor."""
        # Most depths of a large tree hold every row, and not copying them saves 5%.
        is_every_row = len(rows) == self.ranks.shape[1] and (rows[1:] > rows[:-1]).all()
        return (self.ranks[j] if is_every_row else self.ranks[j].take(rows) for j in predictors)

    def rank(self, predictor: Ints, node: Ints, rows: Ints) -> Ints:
        """Each row's rank in the predictor of its node. `predictor` has nodes along its last axis."""
        position = (predictor * self.ranks.shape[1]).take(node, axis=-1)
        position += rows
        ranks: NDArray[Any] = self.ranks.take(position)
        return ranks

    def value(self, predictor: Ints, rank: Ints) -> Floats:
        """The numbers, or the levels' codes, that have these ranks."""
        values: Floats = self._values[self._starts[predictor] + rank]
        return values


def _ranked(column: Column) -> tuple[Floats, Ints]:
    """A column's distinct values in rising order, and each row's rank."""
    if isinstance(column, Levels):
        return np.arange(len(column.names), dtype=np.float64), column.codes + 1
    missing = np.isnan(column)
    if missing.any():
        present = np.flatnonzero(~missing)
        ranks = np.full(len(column), MISSING)
        values, ranks[present] = _ranked(column.take(present))
        return values, ranks
    if len(column) and (short := short_decimals(column)):
        whole, places = short
        least = whole.min()
        whole -= least
        if (span := whole.max() + 1) <= 8 * len(column):
            # Ticking the values off in a list of all that could occur is quicker than sorting them.
            occurs = np.zeros(span, bool)
            occurs[whole] = True
            distinct = np.flatnonzero(occurs)
            rank_of = np.empty(span, np.int32)
            rank_of[distinct] = np.arange(1, len(distinct) + 1)
            return (distinct + least) / 10.0**places, rank_of.take(whole)
    values, positions = np.unique(column, return_inverse=True)
    return values, positions + 1
