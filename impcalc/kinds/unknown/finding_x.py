"""Every x that gives the stated answer, piece by piece."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from impcalc.core.conditions import Interval
from impcalc.core.rational import RationalFunction, constant
from impcalc.core.roots import RootSearch, Zeros
from impcalc.kinds.unknown.formula import InTermsOfX
from impcalc.kinds.unknown.given import Given
from impcalc.kinds.unknown.pieces import CURVE, Piece, between, inside, is_flat, point
from impcalc.kinds.unknown.survey import Survey
from impcalc.working.numbers import is_undefined, is_whole

_SIZE_OF_ZERO = 1e-3  # against which a miss is judged, where the stated answer is 0


class Solver:
    """Solves `given` on each piece of a survey. A single solution is an interval whose ends are the same."""

    def __init__(self, survey: Survey, given: Given) -> None:
        self.survey, self.given = survey, given
        self.is_whole_only = survey.trials.is_whole_only
        curves = [piece for piece in survey.pieces if piece.law is CURVE]
        self._between_counts = {piece: self.steps_on(piece) for piece in curves if self.is_whole_only}
        self.zeros = {piece: self._zeros_of(piece) for piece in survey.pieces}

    def steps_on(self, piece: Piece) -> InTermsOfX:
        trials = self.survey.trials
        x = inside(piece.interval, self.is_whole_only)
        return InTermsOfX(trials, self.survey.name, trials.start if x is None else x)

    def value(self, x: Fraction) -> Fraction | str | None:
        """The answer at x. Between two whole counts, which the solver refuses, it is that of the formula."""
        for piece in (piece for piece in self.survey.pieces if piece.interval.holds(x)):
            if isinstance(piece.law, RationalFunction):
                return piece.law.at(x)
            if piece in self._between_counts and not is_whole(x):
                value = self._between_counts[piece].value_at(x)
                return None if is_undefined(value) else Fraction(value)
        outcome = self.survey.trials.outcome(self.survey.pick, x)
        return outcome and outcome.value

    @cached_property
    def exact_solutions(self) -> list[Interval]:
        return self._joined(part for piece in self.survey.pieces for part in self._solutions_in(piece))

    @cached_property
    def solutions(self) -> list[Interval]:
        """The values of x that give the stated answer: exactly or, failing that, once it is rounded."""
        return self.exact_solutions or self._joined(self._rounded_solutions())

    def _zeros_of(self, piece: Piece) -> Zeros:
        """Where the answer equals the stated number within the piece, and where it comes closest."""
        interval, law = piece
        if is_flat(law) or self.given.number is None:
            return Zeros([], [])
        target = self.given.target
        if isinstance(law, RationalFunction):
            return Zeros(list(filter(interval.holds, law.crossings(constant(target)))), [])

        def miss(x: Fraction) -> float:
            value = self.value(x)
            return float(value - target) if isinstance(value, Fraction) else math.nan

        size = float(abs(target)) or _SIZE_OF_ZERO
        grid = filter(interval.holds, self.survey.tried)
        roots, near_misses = RootSearch(miss, size, self.is_whole_only).zeros(grid)
        if self.is_whole_only:  # the solver's steps may still give the root between two whole counts
            for low, high in pairwise(sorted(near_misses)):
                if high - low == 1 and not math.isnan(miss((low + high) / 2)):
                    roots += RootSearch(miss, size, is_whole=False).zeros([low, high]).roots
        return Zeros(sorted(roots), near_misses)

    def _solutions_in(self, piece: Piece) -> Iterator[Interval]:
        """The solutions within one piece.

        The roots and the ends part the piece into ranges, in each of which one value of x decides.
        """
        interval, (roots, near_misses) = piece.interval, self.zeros[piece]
        cuts = sorted({*roots, *near_misses, *(Fraction(bound.cut) for bound in interval.bounds)})
        can_hold_a_range = is_flat(piece.law) or not self.given.is_equation
        for low, high in pairwise([None, *cuts, None]):
            stretch = between(low, high)
            x = inside(stretch, self.is_whole_only) or inside(stretch, is_whole=False)
            if can_hold_a_range and x is not None and self._meets(piece, x):
                yield stretch
            if high is not None and self._meets(piece, high):
                yield point(high)

    def _meets(self, piece: Piece, x: Fraction) -> bool:
        """Whether x lies in the piece, and gives the stated answer."""
        if not piece.interval.holds(x):
            return False
        if isinstance(piece.law, str):
            return self.given.is_met_by(piece.law)
        is_root = x in self.zeros[piece].roots  # which may be rounded
        value = self.given.target if is_root else self.value(x)
        return value is not None and self.given.is_met_by(value)

    def _rounded_solutions(self) -> Iterator[Interval]:
        has_decimals = self.given.number is not None and self.given.number.unit < 1
        for piece in self.survey.pieces:
            if isinstance(piece.law, RationalFunction) and piece.law.is_constant:
                if self.given.is_rounded_from(piece.law.top[0]):
                    yield piece.interval
            elif has_decimals and not is_flat(piece.law):
                nearest = self.extremes(piece)
                yield from (point(x) for x in nearest if self.given.is_rounded_from(self.value(x)))

    def extremes(self, piece: Piece) -> list[Fraction]:
        """The values of x at which the answer can be nearest to a number that it never equals."""
        interval, law = piece
        ends = [Fraction(bound.cut) for bound in interval.bounds]
        turns = law.turning_points() if isinstance(law, RationalFunction) else self.zeros[piece].near_misses
        return sorted(filter(interval.holds, {*ends, *turns}))

    def _joined(self, intervals: Iterable[Interval]) -> list[Interval]:
        """Intervals in rising order, with those that touch made one."""
        joined: list[Interval] = []
        for interval in intervals:
            if joined and self._touch(joined[-1], interval):
                joined[-1] = joined[-1]._replace(high=interval.high)
            else:
                joined.append(interval)
        return joined

    def _touch(self, first: Interval, second: Interval) -> bool:
        if not first.high or not second.low:
            return False
        gap = second.low.cut - first.high.cut
        if gap == 0:
            return first.high.closed or second.low.closed
        are_both_in = first.high.closed and second.low.closed
        return self.is_whole_only and are_both_in and gap == 1 and is_whole(first.high.cut)
