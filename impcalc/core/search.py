"""The split search: the best cut of every node of a level, in one set of array operations.

It only proposes splits. Whatever is shown of them goes through the formulas in `splits`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from impcalc.core.gains import TIE, Level
from impcalc.core.groupings import arrange
from impcalc.core.table import Dataset, Floats, Ints, Levels, Mask, is_missing


class Features:
    """Each predictor as ranks: a number's place among its column's values, or a level's code."""

    def __init__(self, data: Dataset) -> None:
        # Once glibc has freed a block this large, it keeps smaller ones instead of returning them to the
        # system. Fetching the search's arrays afresh would double a forest's time.
        np.empty(31 << 20, np.uint8)
        columns = list(data.predictors.values())
        self.names = list(data.predictors)
        self.categorical = np.array([isinstance(column, Levels) for column in columns])
        self.n = len(data.counts)
        self.ranks = np.empty((len(columns), self.n), np.int32)
        distinct = []
        for j, column in enumerate(columns):
            if isinstance(column, Levels):
                values, self.ranks[j] = np.arange(len(column.names), dtype=np.float64), column.codes
            else:
                values, self.ranks[j] = np.unique(column, return_inverse=True)
            distinct.append(values)
        self.gap = max(map(len, distinct))  # the rank of a missing value, which sorts last
        self.has_gaps = False
        for j, column in enumerate(columns):
            absent = is_missing(column)
            self.ranks[j, absent] = self.gap
            self.has_gaps |= bool(absent.any())
        self._values: Floats = np.concatenate(distinct)
        self._first = np.cumsum([0, *map(len, distinct)])

    def value(self, predictor: Ints, rank: Ints) -> Floats:
        position: Ints = self._first[predictor] + rank
        return self._values[position]


class Proposals(NamedTuple):
    """For each node: a predictor, and the ranks on either side of its best cut."""

    gain: Floats  # n × the decrease in impurity; -inf where there is no cut
    predictor: Ints
    low: Ints
    high: Ints
    tied: Mask


class Search:
    def __init__(self, features: Features, level: Level) -> None:
        self.features, self.level = features, level
        entries = len(level.node)
        self._entry_bits = entries.bit_length()
        self._rank_bits = features.gap.bit_length()
        # One sort of (node, rank, entry), packed into an integer, orders every node at once.
        self._keys = level.node << (self._entry_bits + self._rank_bits) | np.arange(entries)
        sizes = np.bincount(level.node)
        self._starts = np.cumsum(sizes) - sizes
        self._owner = np.repeat(np.arange(len(sizes)), sizes)
        self._totals = [total.astype(np.float64).take(self._owner) for total in level.totals]

    def best(self, tried: Ints) -> Proposals:
        """`tried` has a row of predictors for each node. A tie goes to the first, and its lowest cut."""
        each = Proposals(*map(np.stack, zip(*[self.along(predictor) for predictor in tried.T])))
        near = each.gain >= each.gain.max(axis=0) - self.level.noise
        winner = (near.argmax(axis=0), np.arange(len(tried)))
        best = Proposals(*[field[winner] for field in each])
        return best._replace(tied=best.tied | (near.sum(axis=0) > 1))

    def ranks(self, predictor: Ints) -> tuple[Ints, Floats | None]:
        """Each entry's place along its node's predictor, and the gains of any multiway splits."""
        features, level = self.features, self.level
        rank = features.ranks.take((predictor * features.n).take(level.node) + level.rows).astype(np.intp)
        if not features.categorical[predictor].any():
            return rank, None
        chosen = np.flatnonzero(features.categorical[predictor][level.node] & (rank != features.gap))
        rank[chosen], multiway = arrange(level, chosen, rank[chosen], features.gap)
        return rank, multiway

    def along(self, predictor: Ints) -> Proposals:
        """The best cut of each node along one predictor each."""
        level, starts = self.level, self._starts
        keys, multiway = self.ranks(predictor)
        keys <<= self._entry_bits
        keys |= self._keys
        keys.sort()
        order = keys & ((1 << self._entry_bits) - 1)
        keys >>= self._entry_bits
        rank_mask = (1 << self._rank_bits) - 1
        present = (keys & rank_mask) != self.features.gap if self.features.has_gaps else None
        sides = self._sides(order, present)
        n_left, n_right, n = next(sides)
        with np.errstate(divide="ignore", invalid="ignore"):
            purity, whole = level.purities(n_left, n_right, n, sides)
        blocked = n_right < level.min_leaf
        blocked[:-1] |= keys[:-1] == keys[1:]
        if level.min_leaf > 1:
            blocked |= n_left < level.min_leaf
        np.copyto(purity, -np.inf, where=blocked)
        top = np.maximum.reduceat(purity, starts)
        found = top > -np.inf
        near = np.flatnonzero(purity >= np.where(found, top - TIE * level.scale, np.inf).take(self._owner))
        ties = np.bincount(self._owner[near], minlength=len(starts))
        cut = np.append(near, 0)[np.where(found, np.cumsum(ties) - ties, len(near))]
        gain = np.where(found, (top - whole) * level.unit, -np.inf)
        if multiway is not None:
            gain, ties = (
                np.where(self.features.categorical[predictor], new, old)
                for new, old in ((multiway, gain), (1, ties))
            )
        return Proposals(
            gain, predictor, keys[cut] & rank_mask, keys.take(cut + 1, mode="clip") & rank_mask, ties > 1
        )

    def _sides(self, order: Ints, present: Mask | None) -> Iterator[tuple[Floats, Floats, Floats]]:
        """For each channel, weights first: the sums left and right of every cut, and each node's total."""
        for channel, total, spread in zip(self.level.channels, self.level.totals, self._totals):
            values = channel.take(order)
            if present is not None:
                values *= present
                total = np.add.reduceat(values, self._starts)
                spread = total.astype(np.float64).take(self._owner)
            values[self._starts[1:]] -= total[:-1]  # so that the running sum starts afresh in each node
            left = np.cumsum(values, out=values).astype(np.float64)
            yield left, spread - left, total.astype(np.float64)
