"""The cost of a threshold, and the cheapest one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from impcalc.core import confusion
from impcalc.core.confusion import CELLS, Prices
from impcalc.core.ranking import Cumulative
from impcalc.kinds.score import pictures
from impcalc.kinds.score.keys import Thresholds
from impcalc.kinds.score.matrix.completion import figure_named
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import LONG_TABLE, Blocks, Para, Steps, Table, joined, say
from impcalc.working.errors import quoted
from impcalc.working.expr import Part, Quantity, Stated
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact, Number, decimal, exact
from impcalc.working.pictures import Chart, Curve
from impcalc.working.solution import Answers, Grounded, SelfSolving

_NONE = "none"  # the threshold above every score
_WANTED = "each outcome and its cost, as in fp=2,fn=25"
_MOST_TIES = 5


def _by_cell(raw: Raw, wanted: str) -> dict[str, Raw]:
    """A value for each cell of the matrix, whichever of its names the cell goes by."""
    found: dict[str, Raw] = {}
    for name, value in raw.pairs(wanted).items():
        cell = figure_named(name)
        if cell not in CELLS or cell in found:
            raise value.error(
                f"{quoted(name)} is not one of tp, fp, fn and tn, or comes twice. Write {wanted}."
            )
        found[cell] = value
    return found


def read_prices(raw: Raw | None) -> Prices | None:
    """The cost of each outcome, from a map or from text such as fp=2,fn=25."""
    if raw is None:
        return None
    if isinstance(raw.value, str):
        before, *pairs = re.split(r"[\s,{]*([A-Za-z_]+) *[=:]", raw.value.rstrip("} "))
        if pairs and not before and len(set(pairs[::2])) == len(pairs[::2]):
            raw = raw.holding({name: raw.holding(cost) for name, cost in zip(pairs[::2], pairs[1::2])})
    prices = {cell: value.number() for cell, value in _by_cell(raw, _WANTED).items()}
    if not prices:
        raise raw.error(f"Write {_WANTED}.")
    return prices


@dataclass(frozen=True)
class CheapestThreshold(SelfSolving):
    """The total cost at each threshold, and the least of them."""

    thresholds: Sequence[Number | str]
    counts_at: Callable[[int], Mapping[str, Exact]]  # the cells at a threshold, from its position
    prices: Prices
    are_given: bool  # the question lists the thresholds; otherwise they are the scores

    title = "The cheapest threshold"

    @classmethod
    def among_scores(cls, roc: Cumulative, prices: Prices) -> Self:
        """The problem with each score as a threshold, and one that predicts no positives at all."""
        return cls([_NONE, *roc.scores], lambda k: roc.matrix(k)._asdict(), prices, are_given=False)

    @property
    def headline(self) -> list[str]:
        return list(self.answers)

    @property
    def positions(self) -> range:
        return range(len(self.thresholds))

    @property
    def is_short(self) -> bool:
        return self.are_given or len(self.thresholds) <= LONG_TABLE

    def cost(self, position: int) -> Quantity:
        return confusion.cost(self.counts_at(position), self.prices)

    def label(self, position: int) -> Part:
        threshold = self.thresholds[position]
        return threshold if isinstance(threshold, str) else exact(threshold)

    @cached_property
    def totals(self) -> list[Number]:
        if self.is_short:
            return [self.cost(k).value for k in self.positions]
        # The working of a million costs would be slow to build, and could not be read.
        prices = self.prices.items()
        return [
            sum(price * cells[cell] for cell, price in prices)
            for cells in map(self.counts_at, self.positions)
        ]

    @cached_property
    def cheapest(self) -> list[int]:
        """The positions of the thresholds with the least cost."""
        least = min(self.totals)
        return [k for k in self.positions if self.totals[k] == least]

    def find_answers(self) -> Answers:
        best = self.cheapest[0]
        costs = list(map(self.cost, self.positions)) if self.is_short else []
        answers: Answers = {
            "best.threshold": self.thresholds[best],
            "best.cost": Grounded(self.cost(best), on=costs),
        }
        if self.are_given:
            answers |= {f"cost.{_named(threshold)}": cost for threshold, cost in zip(self.thresholds, costs)}
        return answers

    def working(self, full: bool) -> Blocks:
        if not self.are_given:
            yield say("Try each score as the threshold. A score at or above it is predicted positive.")
        if self.is_short or full:
            yield self._table()
            return
        best = self.cheapest[0]
        template = "Of the {} thresholds, {} costs least. --full lists them all."
        yield say(template, len(self.thresholds), self.label(best))
        yield Steps([self.cost(best)])

    def _table(self) -> Table:
        cells = [cell for cell in CELLS if cell in self.prices]
        formula = " + ".join(f"{decimal(self.prices[cell])} × {cell.upper()}" for cell in cells)
        rows = [
            [
                self.label(k),
                *map(self.counts_at(k).__getitem__, cells),
                Stated(self.cost(k), substituted=True),
            ]
            for k in self.positions
        ]
        return Table(["threshold", *map(str.upper, cells), f"cost = {formula}"], rows)

    def verdict(self) -> Blocks:
        best, *ties = self.cheapest
        if self.thresholds[best] == _NONE:
            yield say(
                "It is cheapest to predict no positives at all, at a cost of {}.",
                self.cost(best),
                tone="answer",
            )
        else:
            template = "The cheapest threshold is {}, at a cost of {}."
            yield say(template, self.label(best), self.cost(best), tone="answer")
        if ties:
            others = joined(map(self.label, ties[:_MOST_TIES]))
            more = " and others" if len(ties) > _MOST_TIES else ""
            yield Para(["The cost is the same at ", *others, more, "."], "answer")

    def pictures(self) -> list[Chart]:
        x = {
            k: float(threshold)
            for k, threshold in enumerate(self.thresholds)
            if not isinstance(threshold, str)
        }
        ordered = sorted(x, key=x.__getitem__)
        drawn = [ordered[k] for k in pictures.spaced(len(ordered))]
        curves = [pictures.line("cost", [x[k] for k in drawn], [float(self.totals[k]) for k in drawn])]
        if (best := self.cheapest[0]) in x:
            curves.append(Curve("the cheapest", [x[best]], [float(self.totals[best])], "points"))
        return [Chart("cost", "Cost by threshold", "threshold", "total cost", curves)] if drawn else []


def _named(threshold: Number | str) -> str:
    """A threshold as part of an answer's name."""
    return threshold if isinstance(threshold, str) else decimal(threshold, 10)


def read(file: Thresholds, keys: Keys) -> CheapestThreshold:
    prices = read_prices(file.costs)
    if prices is None:
        raise file.thresholds.error("To compare these thresholds, give the costs, as in: --costs fp=2,fn=25")
    wanted = "each threshold with its counts, as in 0.5: {fp: 30, fn: 27}"
    thresholds: list[Number | str] = []
    counts = []
    for name, raw in file.thresholds.pairs(wanted).items():
        cells = {cell: value.whole(0) for cell, value in _by_cell(raw, wanted).items()}
        if lacking := [cell for cell in prices if cell not in cells]:
            raise raw.error(
                f"There is a cost for {listed(lacking)}, but no count. Give it for each threshold."
            )
        number = raw.holding(name).maybe_typed()
        thresholds.append(number.value if number else name)
        counts.append(cells)
    if not counts:
        raise file.thresholds.error(f"Write {wanted}.")
    return CheapestThreshold(thresholds, counts.__getitem__, prices, are_given=True)
