"""The split search: the best split of many nodes at once, in a few array operations.

It only proposes splits. Whatever is shown of them goes through the formulas in `splits`.
"""

from typing import NamedTuple

import numpy as np

from impcalc.core.fitting import sieve
from impcalc.core.fitting.bins import Bins, filled_bins, histogram, sorted_bins
from impcalc.core.fitting.cuts import Cuts, best_cuts
from impcalc.core.fitting.dataset import Ints
from impcalc.core.fitting.gains import OpenNodes, Scoring
from impcalc.core.fitting.ranks import RankedPredictors

# Predictors are searched together up to so many array elements: fewer calls, and still little memory.
_BLOCK = 1 << 20
_MANY_REPEATS = 8  # rows for each value, from which counting is quicker than sifting


class Search(NamedTuple):
    ranked: RankedPredictors
    scoring: Scoring

    def along(self, predictors: Ints, nodes: OpenNodes) -> list[Cuts]:
        """Each node's best cut along each of these predictors, whose numbers are their turns.

        A cut that cannot be its node's best may be worse than the best along its predictor.
        """
        ranked, entries, count = self.ranked, len(nodes.rows), len(nodes.scale)
        widths = ranked.widths[predictors]
        cells = widths * count  # of a histogram
        countable = cells * len(nodes.channels) <= 8 * entries + 4096
        sifted = ~ranked.categorical[predictors] & (widths > 4 * sieve.band_count(nodes))
        sifted &= sieve.suits(nodes, self.scoring) & ~(countable & (_MANY_REPEATS * widths <= entries))
        counted = countable & ~sifted

        def cuts_of(bins: Bins) -> Cuts:
            return best_cuts(bins, ranked.categorical.take(bins.turn), self.scoring, nodes.scale)

        def by_counting(block: Ints) -> Cuts:
            ranks, widths = ranked.along(block, nodes.rows), ranked.widths[block]
            grid = histogram(nodes.node, count, ranks, widths, nodes.channels, nodes.bits)
            return cuts_of(filled_bins(grid, widths, block))

        def by_sorting(block: Ints) -> Cuts:
            ranks = np.array(list(ranked.along(block, nodes.rows)))
            turns = np.arange(len(block))[:, None]
            bins = sorted_bins(nodes.node, turns, ranks, nodes.channels, ranked.has_missing, nodes.bits)
            return cuts_of(bins._replace(turn=block.take(bins.turn)))

        def blocks(chosen: Ints, elements: int) -> list[Ints]:
            return _blocks(chosen, elements * len(nodes.channels))

        rest = predictors[~sifted & ~counted]
        found = [by_counting(block) for block in blocks(predictors[counted], cells[counted].sum())]
        found += [by_sorting(block) for block in blocks(rest, entries * len(rest))]
        if sifted.any():
            sieves = [
                sieve.Sieve(ranked, block, nodes, self.scoring)
                for block in blocks(predictors[sifted], 2 * count * sieve.band_count(nodes) * sifted.sum())
            ]
            reached = np.maximum.reduce([one.reached for one in sieves])
            for cuts in found:
                np.maximum.at(reached, cuts.node, cuts.gain)
            found += [cuts_of(one.sifted(reached)) for one in sieves]
        return found

    def among(self, drawn: Ints, nodes: OpenNodes) -> list[Cuts]:
        """Each node's best cut along each of its own predictors; `drawn` has a row for each turn."""
        found = []
        elements = len(drawn) * len(nodes.rows) * len(nodes.channels)
        for turns in _blocks(np.arange(len(drawn)), elements):
            ranks = self.ranked.rank(drawn[turns], nodes.node, nodes.rows)
            rows = np.arange(len(turns))[:, None]
            bins = sorted_bins(nodes.node, rows, ranks, nodes.channels, self.ranked.has_missing, nodes.bits)
            bins = bins._replace(turn=bins.turn + turns[0])
            categorical = self.ranked.categorical.take(drawn[bins.turn, bins.node])
            found.append(best_cuts(bins, categorical, self.scoring, nodes.scale))
        return found


def _blocks(items: Ints, elements: int) -> list[Ints]:
    """The items in equal blocks, enough to keep each within `_BLOCK` elements."""
    count = min(len(items), elements // _BLOCK + 1)
    return [items[k * len(items) // count : (k + 1) * len(items) // count] for k in range(count)]
