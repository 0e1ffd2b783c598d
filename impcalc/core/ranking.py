"""Rows put in order by their predictions: the ROC curve, the Lorenz curve, and bins of equal exposure."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress, pairwise
from operator import add, le, mul, ne, neg, sub
from typing import Any, NamedTuple

from impcalc.core.confusion import Confusion
from impcalc.core.scores import PairCount, trapezoids
from impcalc.working.expr import Const, Expr, Op, Quantity, total
from impcalc.working.numbers import UNDEFINED, Exact, Number, quotient
from impcalc.working.steps import Step

# Past this many rows, fractions would take seconds and the working could not be read anyway.
EXACT_ROWS = 5000
# A bin's total is written out as a sum while that fits in a table's cell.
_MOST_TERMS, _MOST_SHARED_TERMS = 3, 2

Values = Sequence[Any]  # exact numbers, or floats for more than EXACT_ROWS rows
Column = str | int  # one of the four names below, or a model's position
ACTUAL, EXPOSURE, ROWS, PREMIUM = "actual", "exposure", "rows", "premium"


class Order(NamedTuple):
    """Rising order of one column's rate, or of the ratio of two columns' rates."""

    text: str
    top: Column
    bottom: Column | None = None

    def __str__(self) -> str:
        return self.text


@Step
def by_prediction(model: int) -> Order:
    return Order("the order of the predictions", model)


@Step
def by_loss_ratio(model: int) -> Order:
    return Order("the order of predicted loss over premium", model, PREMIUM)


@Step
def by_disagreement() -> Order:
    """The order of a double lift chart."""
    return Order("the order of the first model's prediction over the second's", 0, 1)


@Step
def lorenz_axis() -> str:
    """The column whose cumulative share runs across a Lorenz curve."""
    return EXPOSURE


def ratio(top: Any, bottom: Any) -> Any:
    """A quotient to sort rows by. Anything above 0, over 0, is infinite, and so comes last."""
    if not bottom:
        return math.inf if top else 1
    return quotient(top, bottom)


def _rises(values: Values) -> Iterator[Any]:
    """Each value less the one before."""
    return map(sub, values[1:], values)


class Cumulative:
    """A curve of two running totals, from (0, 0). `scores` has the score at which each later point lies."""

    def __init__(self, x: Values, y: Values, scores: Values = ()) -> None:
        self.x, self.y, self.scores = x, y, scores

    def point(self, step: int) -> tuple[Quantity, Quantity]:
        """The two running totals as shares of their wholes."""
        x, y = (Const(amounts[step]) / amounts[-1] for amounts in (self.x, self.y))
        return Quantity("x", x, str(step)), Quantity("y", y, str(step))

    @property
    def is_defined(self) -> bool:
        return bool(self.x[-1] and self.y[-1])

    @cached_property
    def area(self) -> Quantity:
        """The area under the curve, whose axes both run from 0 to 1."""
        if not self.is_defined:
            return Quantity("area", UNDEFINED)
        if len(self.x) > EXACT_ROWS + 1:
            twice = sum(map(mul, _rises(self.x), map(add, self.y[1:], self.y)))
            return Quantity("area", Const(float(twice / 2)) / (self.x[-1] * self.y[-1]))
        points = map(self.point, range(len(self.x)))
        steps = [
            (Quantity("Δx", x1 - x0), y0, y1)
            for (x0, y0), (x1, y1) in pairwise(points)
            if x1.value != x0.value
        ]
        return trapezoids(*zip(*steps))

    @cached_property
    def under_ties(self) -> Number:
        """The area of the triangles under the sloping steps."""
        twice = sum(map(mul, _rises(self.x), _rises(self.y)))
        return Op("/", Const(twice), Const(2 * self.x[-1] * self.y[-1])).value

    def pair_counts(self) -> list[PairCount]:
        """For a ROC curve: what counting pairs needs of each score that a positive has."""
        steps = zip(self.scores, _rises(self.y), self.x[1:], _rises(self.x))
        return [
            PairCount(score, positives, self.x[-1] - at_or_above, tied)
            for score, positives, at_or_above, tied in steps
            if positives
        ]

    def matrix(self, step: int) -> Confusion:
        """For a ROC curve: the outcome of flagging the rows of so many of the highest scores."""
        fp, tp = self.x[step], self.y[step]
        return Confusion(tp, fp, self.y[-1] - tp, self.x[-1] - fp)


@Step
def at_threshold(roc: Cumulative, threshold: Exact, inclusive: bool = True) -> Confusion:
    """The outcome of flagging the scores above the threshold and, if `inclusive`, those at it."""
    edge = float(threshold) if isinstance(roc.scores[0], float) else threshold
    count_flagged = bisect_right if inclusive else bisect_left
    return roc.matrix(count_flagged(roc.scores, -edge, key=neg))


class Rows:
    """The rows of a table to score, which can be ranked in several orders.

    `totals` has each row's actual response, exposure, count and any premium. `predicted` has each model's
    rates, for each unit of exposure. Rankings are kept, because a diagnosis solves the problem many times.
    """

    def __init__(self, totals: Mapping[str, Values], predicted: Sequence[Values]) -> None:
        self._totals, self._predicted = totals, predicted
        self._ranked: dict[tuple[Order | None, bool], Ranked] = {}

    def amounts(self, column: Column) -> Values:
        if isinstance(column, str):
            return self._totals[column]
        return list(map(mul, self._predicted[column], self._totals[EXPOSURE]))

    def rates(self, column: Column) -> Values:
        if isinstance(column, int):
            return self._predicted[column]
        return list(map(ratio, self._totals[column], self._totals[EXPOSURE]))

    def ranked(self, order: Order | None, pool_ties: bool = True) -> "Ranked":
        """The rows in this order; with no order, as they were given."""
        if (order, pool_ties) not in self._ranked:
            keys = self.rates(order.top) if order else range(1, len(self._totals[ACTUAL]) + 1)
            if order and order.bottom is not None:
                keys = list(map(ratio, keys, self.rates(order.bottom)))
            self._ranked[order, pool_ties] = Ranked(self, keys, pool_ties)
        return self._ranked[order, pool_ties]


class Ranked:
    """Rows in rising order of a key. Those with equal keys form one group, since nothing orders them."""

    def __init__(self, rows: Rows, keys: Values, pool_ties: bool) -> None:
        self._rows = rows
        is_sorted = all(map(le, keys, keys[1:]))
        self._order = None if is_sorted else sorted(range(len(keys)), key=keys.__getitem__)
        ordered = self._in_order(keys)
        self._ends_group = [*map(ne, ordered, ordered[1:]), True] if pool_ties else [True] * len(keys)
        self.keys = list(compress(ordered, self._ends_group))
        self._running: dict[Column, Values] = {}
        self._curves: dict[str, Cumulative] = {}

    def _in_order(self, values: Values) -> Values:
        return values if self._order is None else [values[row] for row in self._order]

    def running(self, column: Column) -> Values:
        """0, and then the column's total up to the end of each group."""
        if column not in self._running:
            totals = accumulate(self._in_order(self._rows.amounts(column)))
            self._running[column] = [0, *compress(totals, self._ends_group)]
        return self._running[column]

    def lorenz(self, across: str) -> Cumulative:
        if across not in self._curves:
            self._curves[across] = Cumulative(self.running(across), self.running(ACTUAL), self.keys)
        return self._curves[across]

    @cached_property
    def roc(self) -> Cumulative:
        """False and true positives, as the threshold comes down from the highest score."""
        rows, positives = self.running(ROWS), self.running(ACTUAL)
        found = [positives[-1] - below for below in reversed(positives)]
        mistaken = [rows[-1] - below - hits for below, hits in zip(reversed(rows), found)]
        return Cumulative(mistaken, found, self.keys[::-1])

    def bins(self, count: int | None) -> list["Bin"]:
        """So many bins of equal exposure; or, with no count, a bin for each group."""
        inner: Values = range(1, len(self.keys))
        if count is not None:
            inner = [self._position(Fraction(k, count)) for k in range(1, count)]
        return [Bin(self, *ends) for ends in pairwise([0, *inner, len(self.keys)])]

    def top(self, share: Exact) -> "Bin":
        """This share of the exposure, with the highest keys."""
        return Bin(self, self._position(1 - Fraction(share)), len(self.keys))

    def _position(self, share: Fraction) -> Any:
        """How many groups hold the first so much of the exposure."""
        exposure = self.running(EXPOSURE)
        edge = exposure[-1] * share
        group = bisect_left(exposure, edge)
        return group - 1 + (edge - exposure[group - 1]) / (exposure[group] - exposure[group - 1])

    def overall(self, column: Column) -> Expr:
        """A column's amount for each unit of exposure, over all the rows."""
        return Const(self.running(column)[-1]) / Const(self.running(EXPOSURE)[-1])


class Bin(NamedTuple):
    """A stretch of ranked rows. Its ends count groups of tied rows, and may fall inside a group."""

    ranked: Ranked
    start: Any
    end: Any

    @property
    def groups(self) -> range:
        return range(math.floor(self.start), math.ceil(self.end))

    @property
    def keys(self) -> tuple[Any, Any]:
        """The lowest and the highest sort key in the bin."""
        return self.ranked.keys[self.groups[0]], self.ranked.keys[self.groups[-1]]

    @property
    def splits_a_group(self) -> bool:
        return bool(self.start % 1 or self.end % 1)

    def amount(self, column: Column) -> Expr:
        """The column's total in the bin: as a sum of the groups' shares, where they are few."""
        running = self.ranked.running(column)

        def term(group: int) -> Expr:
            share = min(self.end, group + 1) - max(self.start, group)
            amount = running[group + 1] - running[group]
            return Const(amount) if share == 1 else Const(share) * amount

        groups = self.groups
        if len(groups) <= (_MOST_SHARED_TERMS if self.splits_a_group else _MOST_TERMS):
            return total(map(term, groups)) if len(groups) > 1 else term(groups[0])
        between = running[groups[-1]] - running[groups[1]]
        return Const((term(groups[0]) + between + term(groups[-1])).value)

    def rate(self, column: Column, given_as_rate: bool) -> Expr:
        """The column's amount for each unit of exposure. A rate that the table gives needs no working."""
        amount, exposure = self.amount(column), self.amount(EXPOSURE).value
        rate = amount if exposure == 1 else amount / exposure
        return Const(rate.value) if given_as_rate and len(self.groups) == 1 else rate
