"""Adding up the tallies of a node's rows for each value of a predictor: in a histogram, or by sorting."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from impcalc.core.fitting.dataset import Ints
from impcalc.core.fitting.ranks import MISSING


class Bins(NamedTuple):
    """A node's rows summed by a predictor's value. Each node and predictor make one series of bins.

    The series lie end to end. Rows that lack the predictor are in no bin.
    """

    # For each series:
    node: Ints  # whose rows it holds
    turn: Ints  # of the predictor that it runs along
    first: Ints  # its first bin
    # For each bin:
    series: Ints  # that it lies in
    rank: Ints  # that its rows share
    sums: list[Ints]  # of each tally


def histogram(node: Ints, nodes: int, ranks: Iterable[Ints], widths: Ints, tallies: Sequence[Ints]) -> Ints:
    """Each tally's sums in a grid: a row for each node, and a column for every rank of every predictor.

    This is the quick way to bins where predictors have few values. `widths` are their numbers of ranks.
    """
    width = int(widths.sum())
    packed, weight_bits = _packed(tallies)
    grid = np.zeros((len(packed), nodes, width), np.intp)
    row = node * width
    for rank, start in zip(ranks, (np.cumsum(widths) - widths).tolist()):
        cell = row + rank
        for sums, tally in zip(grid, packed):
            np.add.at(sums.ravel()[start:], cell, tally)
    return np.array(_unpacked(grid[0], weight_bits)) if weight_bits else grid


def _packed(tallies: Sequence[Ints]) -> tuple[Sequence[Ints], int]:
    """Two tallies as one, if both their sums fit in an integer, and how many of its bits the weight takes.

    One pass then adds up both, which saves 7% of a large tree. Other tallies stay as they are, with 0 bits.
    """
    if len(tallies) == 2:
        weights, other = tallies
        weight_bits = int(weights.sum()).bit_length() or 1
        if np.abs(other).sum(dtype=np.float64) < 2 ** (62 - weight_bits):  # as integers, it might overflow
            return [other << weight_bits | weights], weight_bits
    return tallies, 0


def _unpacked(sums: Ints, weight_bits: int) -> list[Ints]:
    return [sums & ((1 << weight_bits) - 1), sums >> weight_bits]


def filled_bins(grid: Ints, widths: Ints, turns: Ints) -> Bins:
    """Bins from a histogram: those of its cells that hold any rows."""
    tallies, nodes, width = grid.shape
    starts = ((np.arange(nodes) * width)[:, None] + (np.cumsum(widths) - widths)).ravel()
    is_filled = grid[0].ravel() > 0
    is_filled[starts + MISSING] = False
    cells = np.flatnonzero(is_filled)
    first = np.searchsorted(cells, starts)
    sizes = lengths(first, len(cells))
    kept = np.flatnonzero(sizes)
    series = np.repeat(np.arange(len(kept)), sizes.take(kept))
    node, column = np.divmod(kept, len(widths))
    rank = cells - starts.take(kept).take(series)
    sums = list(grid.reshape(tallies, -1).take(cells, axis=1))
    return Bins(node, turns.take(column), first.take(kept), series, rank, sums)


def sorted_bins(node: Ints, turn: Ints, rank: Ints, tallies: Sequence[Ints], has_missing: bool) -> Bins:
    """Bins found by sorting the rows, at a cost that does not depend on the number of values.

    `rank` has a rank for each entry, or a row of them for each `turn`.
    """
    entries = len(node)
    entry_bits, rank_bits, node_bits = (int(most).bit_length() for most in (entries, rank.max(), node.max()))
    # One sort of (turn, node, rank, entry), packed into an integer, orders every node at once.
    keys = np.left_shift(rank, entry_bits, dtype=np.intp)
    keys |= node << (rank_bits + entry_bits) | np.arange(entries)
    keys |= turn << (node_bits + rank_bits + entry_bits)
    keys.sort()
    keys = keys.ravel()
    order = keys & ((1 << entry_bits) - 1)
    keys >>= entry_bits
    last = _last_of_runs(keys)
    keys = keys.take(last)
    packed, weight_bits = _packed(tallies)
    sums = [_differences(np.cumsum(tally.take(order)).take(last)) for tally in packed]
    if weight_bits:
        sums = _unpacked(sums[0], weight_bits)
    rank = keys & ((1 << rank_bits) - 1)
    if has_missing:
        kept = np.flatnonzero(rank != MISSING)
        keys, rank, *sums = (values.take(kept) for values in (keys, rank, *sums))
    keys >>= rank_bits
    last = _last_of_runs(keys)
    sizes = _differences(last + 1)
    keys = keys.take(last)
    series = np.repeat(np.arange(len(last)), sizes)
    return Bins(keys & ((1 << node_bits) - 1), keys >> node_bits, last + 1 - sizes, series, rank, sums)


def first_of_runs(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return np.flatnonzero(begins)


def lengths(first: Ints, total: int) -> Ints:
    """The lengths of runs that begin at these places."""
    ends: Ints = np.full(len(first), total)
    ends[:-1] = first[1:]
    return ends - first


def _last_of_runs(values: Ints) -> Ints:
    ends = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=ends[:-1])
    return np.flatnonzero(ends)


def _differences(running: Ints) -> Ints:
    """The terms of a running sum, which are right even where it overflowed: integers wrap around."""
    terms = np.empty_like(running)
    terms[:1] = running[:1]
    np.subtract(running[1:], running[:-1], out=terms[1:])
    return terms
