"""An answer as a piecewise function of x: the ranges of x, and the one law that it follows on each."""

import math
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.core.rational import RationalFunction
from impcalc.core.roots import round_number_between
from impcalc.working.numbers import decimal, magnitude


class NoFormula(Enum):
    """An answer that varies with x, but not as a rational function: an entropy, say."""

    CURVE = auto()


CURVE = NoFormula.CURVE
# What an answer does over some range of x. Text is a class or a name. None is for an x that is refused.
Law = RationalFunction | NoFormula | str | None


class Piece(NamedTuple):
    interval: Interval
    law: Law


def is_flat(law: Law) -> bool:
    return isinstance(law, str) or (isinstance(law, RationalFunction) and law.is_constant)


def written_value(law: Law) -> str:
    """The one value of a flat law."""
    if isinstance(law, RationalFunction) and law.is_constant:
        return decimal(law.top[0])
    return law if isinstance(law, str) else "varies"


def point(x: Fraction) -> Interval:
    return Interval("x", Bound(x, True), Bound(x, True))


def between(low: Fraction | None, high: Fraction | None) -> Interval:
    """The range without its ends. None is for no end."""
    return Interval("x", *(None if end is None else Bound(end, False) for end in (low, high)))


def is_point(interval: Interval) -> bool:
    return interval.low is not None and interval.low == interval.high and interval.low.closed


def in_whole_numbers(interval: Interval) -> Interval:
    """The range from its least whole number to its greatest."""
    low, high = interval.low, interval.high
    if low:
        low = Bound(math.ceil(low.cut) if low.closed else math.floor(low.cut) + 1, True)
    if high:
        high = Bound(math.floor(high.cut) if high.closed else math.ceil(high.cut) - 1, True)
    return Interval(interval.predictor, low, high)


def inside(interval: Interval, is_whole: bool) -> Fraction | None:
    """A round number in the range, clear of its ends if that can be. None if it holds no such number."""
    ends = [Fraction(bound.cut) for bound in interval.bounds]
    if len(ends) == 2:
        middle = ends[0] if ends[0] == ends[1] else round_number_between(*ends)
    elif ends:
        reach = Fraction(10) ** magnitude(max(abs(ends[0]), Fraction(1)))
        middle = round_number_between(*sorted([ends[0], ends[0] + (reach if interval.low else -reach) * 2]))
    else:
        middle = Fraction(1)
    nearest = [Fraction(math.floor(middle)), Fraction(math.ceil(middle))] if is_whole else [middle]
    return next(filter(interval.holds, nearest), None)
