"""The pieces of an answer, proved by following x through the solver.

A run with a tracked x (`working/tracking.py`) gives the answer's formula, and the range of x in which every
comparison comes out the same. Runs are added until their ranges cover all numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from impcalc.core.conditions import Bound, Interval
from impcalc.core.rational import (
    ONE,
    RationalFunction,
    as_function,
    constant,
    is_rounded_root,
    real_roots,
    unknown,
)
from impcalc.kinds.unknown.pieces import Law, Piece, between, in_whole_numbers, inside, is_point, point
from impcalc.kinds.unknown.trials import Pick, Trials, outcome_of
from impcalc.read.unknown import Guess
from impcalc.working.blocks import Answer, value_of
from impcalc.working.errors import InputError
from impcalc.working.expr import Expr, lift
from impcalc.working.numbers import fixed, is_whole
from impcalc.working.solution import Solution
from impcalc.working.tracking import LostTrack, Tracked, formula_of, tracking

_MOST_RUNS = 400
_MARKING_ZEROS = 12  # more than anyone types


class TrackedRun(Guess):
    """One value of x, which is tracked while the problem is read and solved."""

    def __init__(self, x: Fraction, is_whole_only: bool) -> None:
        super().__init__(x)
        self.x, self._is_whole_only = x, is_whole_only
        self.breaks: set[Fraction] = set()  # the values of x at which a comparison may change
        self._markers: dict[tuple[Fraction, Fraction], str] = {}
        self._read: set[str] = set()

    def law(self, solve: Callable[[Guess], Solution], pick: Pick) -> Law:
        try:
            with tracking(self):
                return self._law_of(pick(solve(self)))
        except InputError:
            return None

    @property
    def interval(self) -> Interval:
        """The range round x in which the solver takes the same course."""
        if self.x in self.breaks:
            return point(self.x)
        low = max((each for each in self.breaks if each < self.x), default=None)
        high = min((each for each in self.breaks if each > self.x), default=None)
        return between(low, high)

    def text_for(self, start: Fraction, slope: Fraction) -> str:
        """A marker for the term: a 1, with a number of zeros that tells it from any other figure."""
        return self._markers.setdefault((start, slope), fixed(1, _MARKING_ZEROS + len(self._markers)))

    def stand_in(self, digits: str) -> Tracked | None:
        for (start, slope), marker in self._markers.items():
            if marker == digits:
                self._read.add(marker)
                return Tracked(start + slope * self.x, start + slope * unknown())
        return None

    def is_tie(self, difference: Any) -> bool:
        function = as_function(difference)
        roots = real_roots(function.top)
        self.breaks.update(roots, real_roots(function.bottom))
        return not difference or self.x in roots

    def is_whole(self, formula: Any) -> bool:
        top, bottom = as_function(formula)
        return self._is_whole_only and bottom == ONE and all(map(is_whole, top))

    def _law_of(self, answer: Answer | Expr | None) -> Law:
        if self._read != self.texts or _lists_x(answer):
            raise LostTrack
        if isinstance(answer, Expr | Fraction) and isinstance(value := lift(answer).value, Tracked):
            formula = as_function(formula_of(value))
            self.breaks.update(real_roots(formula.bottom))
            return formula
        outcome = outcome_of(answer)
        return outcome and (outcome.value if isinstance(outcome.value, str) else constant(outcome.value))


def _lists_x(answer: Answer | Expr | None) -> bool:
    items = answer if isinstance(answer, Sequence) and not isinstance(answer, str) else ()
    return any(isinstance(value_of(item), Tracked) for item in items)


def limits_on_x(read: Callable[[Guess], object], refused: Fraction) -> list[Fraction]:
    """The values at which the checks that refuse this x may change: where shares would add to 1, say."""
    run = TrackedRun(refused, is_whole_only=False)
    with suppress(InputError, LostTrack), tracking(run):
        read(run)
    return sorted(run.breaks)


def proved_pieces(trials: Trials, pick: Pick) -> list[Piece] | None:
    """The pieces in rising order of x, with those in which it is refused. None if x cannot be followed."""
    try:
        pieces = sorted(_covering(trials, pick), key=_start)
    except LostTrack:
        return None
    for k, piece in enumerate(pieces):
        if is_point(piece.interval):
            pieces[k] = _settled(piece, [*pieces[max(k - 1, 0) : k], *pieces[k + 1 : k + 2]])
    runs = (list(run) for _, run in groupby(pieces, lambda piece: piece.law))
    return [Piece(run[0].interval._replace(high=run[-1].interval.high), run[0].law) for run in runs]


def _covering(trials: Trials, pick: Pick) -> Iterator[Piece]:
    """A piece for each course that the solver can take."""
    gaps, runs = [Interval("x")], 0
    while gaps:
        gap = gaps.pop()
        if (x := inside(gap, trials.is_whole_only)) is None:
            continue
        if (runs := runs + 1) > _MOST_RUNS:
            raise LostTrack
        run = TrackedRun(x, trials.is_whole_only)
        law = run.law(trials.solve, pick)
        interval = run.interval.within(gap)
        if trials.is_whole_only:
            interval = in_whole_numbers(interval)
        _confirm(Piece(interval, law), x, trials, pick)
        yield Piece(interval, law)
        gaps += (rest for rest in _outside(interval, gap) if not rest.is_empty)


def _outside(part: Interval, whole: Interval) -> Iterator[Interval]:
    if part.low:
        yield whole._replace(high=part.low.opposite)
    if part.high:
        yield whole._replace(low=part.high.opposite)


def _confirm(piece: Piece, tracked: Fraction, trials: Trials, pick: Pick) -> None:
    """Put the law to the solver at an ordinary x: another, if there is one, since a name may hold x."""
    above = inside(piece.interval._replace(low=Bound(tracked, False)), trials.is_whole_only)
    x = tracked if above is None else above
    if not is_rounded_root(x) and not trials.follows(pick, x, piece.law):
        raise LostTrack


def _start(piece: Piece) -> tuple[object, ...]:
    return () if piece.interval.low is None else piece.interval.low.start()


def _settled(lone: Piece, neighbours: Sequence[Piece]) -> Piece:
    """A lone x with the formula of a neighbour, if that gives the same there; or else with its one value."""
    interval, law = lone
    if not interval.low or not isinstance(law, RationalFunction):
        return lone
    x = Fraction(interval.low.cut)
    for formula in (each.law for each in neighbours if isinstance(each.law, RationalFunction)):
        if formula == law or (x in formula.crossings(law) and formula.at(x) is not None):
            return Piece(interval, formula)
    value = law.at(x)
    return lone if value is None else Piece(interval, constant(value))
