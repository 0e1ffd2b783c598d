"""Bagging and random forests, fitted to a table."""

import math
from contextlib import closing
from typing import NamedTuple

import numpy as np

from impcalc.core.fitting import growth
from impcalc.core.fitting.cart import Rules, search_of
from impcalc.core.fitting.dataset import Dataset, Floats, Ints, Levels, Mask
from impcalc.core.fitting.gains import Entries, Response
from impcalc.core.fitting.parallel import CORES, in_parallel
from impcalc.core.fitting.tree_arrays import LEAF, as_matrix, descend
from impcalc.working.waiting import report_progress

# Trees are grown in batches of about so many rows. It depends on nothing else, so neither do the results.
_BATCH = 150_000
_CHECKPOINTS = 100


class Forest(NamedTuple):
    gains: Floats  # for each tree and predictor: n × the decrease in impurity, summed over splits
    curve: list[tuple[int, float]]  # the out-of-bag error after so many trees
    loss: float  # the misclassified count or RSS of the out-of-bag predictions
    scored: int  # the rows that have one
    records: Floats  # for each tree and record, the predicted number or class


class _Batch(NamedTuple):
    gains: Floats
    scoring: Mask
    predictions: Floats


def fit_forest(
    data: Dataset, rules: Rules, trees: int, mtry: int, seed: int, records: Floats, in_bag_too: bool
) -> Forest:
    """Grow a tree on each bootstrap sample, and score it on the rows that the sample left out.

    `records` has a row for each predictor, as `as_matrix` gives it.
    """
    data = data.expanded()
    n, p = data.n, len(data.predictors)
    search, response = search_of(data, rules), Response(data.response, rules.measure)
    values = np.hstack([as_matrix(data), records])
    limits = growth.Limits(
        math.inf if rules.max_depth is None else rules.max_depth,
        2 * rules.min_leaf,
        -math.inf,
    )
    size = max(_BATCH // n, 1)

    def batch(first: int) -> _Batch:
        random = np.random.default_rng([seed, first])
        count = min(size, trees - first)
        draws = random.integers(n, size=(count, n)) + n * np.arange(count)[:, None]
        times = np.bincount(draws.ravel(), minlength=count * n)
        drawn = np.flatnonzero(times)

        def draw(nodes: int) -> Ints:
            # In random order, so that ties favour no predictor's importance.
            return _rising_order(random.random((nodes, p)))[:, :mtry].T

        grown = growth.grow(search, response, Entries(*np.divmod(drawn, n), times[drawn]), limits, draw)
        nodes = grown.nodes
        scoring = np.ones((count, values.shape[1]), bool)
        scoring[:, :n] = in_bag_too | (times == 0).reshape(count, n)
        root, rows = np.nonzero(scoring)
        leaf = np.empty_like(root)
        for entry, node in descend(grown, search.ranked, values, root, rows):
            leaf[entry] = node
        predictions = np.zeros(scoring.shape)
        predictions[scoring] = nodes.prediction[leaf]
        inner = np.flatnonzero(nodes.predictor != LEAF)
        gains = np.bincount(nodes.tree[inner] * p + nodes.predictor[inner], nodes.gain[inner], count * p)
        return _Batch(gains.reshape(count, p).astype(np.float64), scoring, predictions)

    tally = _Tally(data)
    gains, predicted, curve = [], [], []
    with closing(in_parallel(batch, range(0, trees, size), CORES)) as results:
        for result in results:
            gains.append(result.gains)
            predicted.append(result.predictions[:, n:].copy())
            for scoring, predictions in zip(result.scoring[:, :n], result.predictions[:, :n]):
                tally.add(np.flatnonzero(scoring), predictions)
                if tally.trees % (trees // _CHECKPOINTS + 1) == 0 or tally.trees in (1, trees):
                    loss, scored = tally.loss()
                    if scored:
                        curve.append((tally.trees, loss / scored))
            report_progress("Growing the forest", tally.trees / trees)
    return Forest(np.vstack(gains), curve, *tally.loss(), np.vstack(predicted))


def _rising_order(uniforms: Floats) -> Ints:
    """As `argsort` of each row, in half the time: each number's last bits give way to its position."""
    positions = np.arange(uniforms.shape[1])
    last_bits = (1 << len(positions).bit_length()) - 1
    keys = (uniforms.view(np.int64) & ~last_bits) | positions
    keys.sort(axis=1)
    return keys & last_bits


class _Tally:
    """Each row's votes, or the sum of its predictions, from the trees so far."""

    def __init__(self, data: Dataset) -> None:
        self.response = data.response
        self.trees = 0
        self.voters = np.zeros(data.n, np.intp)
        self.sums = np.zeros((data.n, len(self.response.names) if isinstance(self.response, Levels) else 1))

    def add(self, rows: Ints, predictions: Floats) -> None:
        self.trees += 1
        self.voters[rows] += 1
        if isinstance(self.response, Levels):
            self.sums[rows, predictions[rows].astype(np.intp)] += 1
        else:
            self.sums[rows, 0] += predictions[rows]

    def loss(self) -> tuple[float, int]:
        rows = np.flatnonzero(self.voters)
        if isinstance(self.response, Levels):
            return int((self.sums[rows].argmax(axis=1) != self.response.codes[rows]).sum()), len(rows)
        return float(((self.sums[rows, 0] / self.voters[rows] - self.response[rows]) ** 2).sum()), len(rows)
