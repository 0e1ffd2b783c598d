"""Each quick way through a large table gives what the plain way gives."""

import os
from fractions import Fraction

import numpy as np
import pytest

from impcalc.core import pruning
from impcalc.core.fitting import boosting, parallel, sieve, tree_arrays
from impcalc.core.fitting.bins import histogram, sorted_bins
from impcalc.core.fitting.cart import Rules, entries_of, grow_tree, search_of
from impcalc.core.fitting.crossvalidation import cross_validate
from impcalc.core.fitting.dataset import Dataset, Levels
from impcalc.core.fitting.gains import Response
from impcalc.core.fitting.routing import route
from impcalc.core.measures import ENTROPY, ERROR, GINI, RSS
from impcalc.core.trees import cut_back


def table(seed, rows, classes=0):
    """Predictors with many values, few values and gaps; two of them always tie."""
    random = np.random.default_rng(seed)
    x, z = random.integers(0, 5000, (2, rows)) / 10
    codes = random.integers(-1, 6, rows)
    y = (seed % 2 * (np.sin(x / 80) + codes % 3) + random.standard_t(3, rows)).round(seed % 3)
    predictors = {
        "x": x,
        "mirror": -x,
        "gaps": np.where(random.random(rows) < 0.3, np.nan, z),
        "few": random.integers(0, 4, rows) * 1.0,
        "levels": Levels(codes, tuple("abcdef")),
    }
    response = Levels(np.digitize(y, [0.5, 1.5][: classes - 1]), tuple("pqr"[:classes])) if classes else y
    counts = random.integers(1, 4, rows) if seed == 3 else np.ones(rows, np.intp)
    return Dataset(predictors, "y", response, counts, np.arange(rows))


def shape(tree):
    return [(str(node.condition), node.n) for node in tree.walk()]


@pytest.mark.parametrize(("measure", "classes"), [(RSS, 0), (GINI, 2), (GINI, 3), (ENTROPY, 2), (ERROR, 3)])
@pytest.mark.parametrize("seed", range(4))
def test_the_sieve_equals_sorting_every_row(seed, measure, classes, monkeypatch):
    data, rules = table(seed, 3000, classes), Rules(measure, max_depth=5, min_leaf=1 + seed % 2 * 9)
    found = []
    for sifts in (True, False):
        monkeypatch.setattr(sieve, "suits", lambda nodes, scoring, sifts=sifts: sifts)
        grown = grow_tree(data, rules)
        found.append((shape(grown.tree), sorted(node.number for node in grown.tied)))
    assert found[0] == found[1]


@pytest.mark.parametrize(("measure", "classes"), [(RSS, 0), (GINI, 3)])
@pytest.mark.parametrize("seed", range(4))
def test_stopping_early_at_cp_equals_pruning_the_whole_tree(seed, measure, classes):
    data, cp = table(seed, 200, classes), Fraction(1 + seed, 200)
    whole = grow_tree(data, Rules(measure)).tree
    cuts = pruning.cuts_at(pruning.path_of(whole), cp * pruning.node_loss(whole))
    assert shape(grow_tree(data, Rules(measure, cp=cp)).tree) == shape(cut_back(whole, cuts))


@pytest.mark.parametrize("seed", range(3))
def test_cross_validation_equals_pruning_each_fold_exactly(seed):
    data, rules = table(seed, 60), Rules(RSS, min_leaf=3)
    grown = grow_tree(data, rules)
    path = pruning.path_of(grown.tree)
    starts = [float(step.alpha.value) for step in path]
    alphas = [*np.sqrt(np.multiply(starts[:-1], starts[1:])), 1e30]
    fold = np.random.default_rng(1).permutation(60) % 3
    expected = dict.fromkeys((step.leaves for step in path), 0)
    for k in range(3):
        whole = grow_tree(data.subset(np.flatnonzero(fold != k)), rules).tree
        for step, alpha in zip(path, alphas):
            tree = cut_back(whole, pruning.cuts_at(pruning.path_of(whole), alpha * 2 / 3))
            reached = route(tree, data.predictors, np.flatnonzero(fold == k), trained_on=data.levels).rows
            misses = (data.response[reached[leaf]] - float(leaf.predicted().value) for leaf in tree.leaves)
            expected[step.leaves] += sum((miss**2).sum() for miss in misses) / 60
    assert cross_validate(data, rules, grown, 3, 1)[0] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_subtracting_histograms_equals_searching_each_leaf(seed, monkeypatch):
    found = []
    for width in (10**6, 20, 0):
        monkeypatch.setattr(boosting, "_WIDEST_HISTOGRAM", width)
        rounds = boosting.boost(table(seed, 300), Rules(RSS), 5, 0, [Fraction(1, 2)] * 4)
        found.append([(shape(fitted.tree), fitted.ties) for fitted in rounds])
    assert found[0] == found[1] == found[2]


def test_levels_are_routed_alike_without_a_table(monkeypatch):
    def fit():
        data, rules = table(1, 200), Rules(RSS)
        grown = grow_tree(data, rules)
        return shape(grown.tree), cross_validate(data, rules, grown, 3, 1)

    with_table = fit()
    monkeypatch.setattr(tree_arrays, "_LARGEST_TABLE", 0)
    assert fit() == with_table


@pytest.mark.parametrize("may_fork", [True, False])
def test_workers_give_their_results_in_order(may_fork, monkeypatch):
    monkeypatch.setattr(parallel, "may_fork", may_fork)
    assert list(parallel.in_parallel(lambda job: job * job, range(7), 3)) == [0, 1, 4, 9, 16, 25, 36]


def test_a_caller_of_the_library_is_never_forked():
    assert set(parallel.in_parallel(lambda job: os.getpid(), range(4), 2)) == {os.getpid()}


@pytest.mark.parametrize("values", [[0.1, 0.2, 7.25], [1e14 + 0.5, -3e13], [1 / 3, 1e-100, 1e100], [-3e40]])
@pytest.mark.parametrize("times", [3, 10**12])
def test_sums_are_those_of_the_decimals_typed(values, times):
    y, typed = np.array(values * 20), [Fraction(repr(value)) for value in values * 20]
    data = Dataset({}, "y", y, np.full(len(y), times), np.arange(len(y)))
    assert data.node(data.rows) == tuple(times * sum(value**power for value in typed) for power in range(3))


@pytest.mark.parametrize("seed", range(20))
def test_no_cut_inside_a_band_gains_more_than_its_ceiling(seed):
    random = np.random.default_rng(seed)
    x, y = np.arange(400.0), random.standard_t(2, 400) + seed % 3 * np.sin(np.arange(400) / 40)
    y, counts = y.round(1) if seed % 2 else y, random.integers(1, 2 + seed % 4, 400)
    data = Dataset({"x": x}, "y", y, counts, np.arange(400))
    search, response, entries = search_of(data, Rules(RSS)), Response(y, RSS), entries_of(data, data.rows)
    root = response.opened(entries, response.census(entries, 1))
    found = sieve.Sieve(search.ranked, np.array([0]), root, search.scoring)
    n, left = np.cumsum(counts)[:-1], np.cumsum(counts * (y - np.average(y, weights=counts)))[:-1]
    gains = left**2 / n + left**2 / (counts.sum() - n)
    ceilings = found.ceiling[found.bands[0] - 1] * root.unit * (1 + 1e-9)
    assert (gains <= np.minimum(ceilings[:-1], ceilings[1:])).all()
    assert ceilings.min() < gains.max()


def test_a_histogram_holds_the_sums_of_each_node_and_rank():
    random = np.random.default_rng(1)
    node, rank, *tallies = random.integers([0, 0, 1, 0, -9], [3, 4, 3, 2, 9], (200, 5)).T
    expected = [
        [[tally[(node == k) & (rank == r)].sum() for r in range(4)] for k in range(3)] for tally in tallies
    ]
    assert histogram(node, 3, [rank], np.array([4]), tallies).tolist() == expected


def test_sorted_bins_hold_the_sums_of_each_node_and_rank():
    random = np.random.default_rng(1)
    node, rank, weights = random.integers(1, 4, (3, 100))
    deviations = random.integers(-30, 30, 100)
    bins = sorted_bins(node, np.zeros(100, np.intp), rank, [weights, deviations], False)
    members = [(node == k) & (rank == r) for k in (1, 2, 3) for r in (1, 2, 3)]
    expected = [[tally[rows].sum() for rows in members] for tally in (weights, deviations)]
    assert np.array(bins.sums).tolist() == expected


@pytest.mark.parametrize("bits", range(54, 63))
@pytest.mark.parametrize("sign", [1, -1])
def test_sums_are_right_whether_or_not_two_tallies_fit_in_one_integer(bits, sign):
    for nodes in (1, 8):
        node, ones = np.arange(nodes), np.ones(nodes, np.intp)
        tallies = [3 * ones, sign * 2**bits * ones]
        expected = [[3] * nodes, [sign * 2**bits] * nodes]
        assert histogram(node, nodes, [ones], np.array([2]), tallies)[:, :, 1].tolist() == expected
        assert np.array(sorted_bins(node, 0 * ones, ones, tallies, False).sums).tolist() == expected
