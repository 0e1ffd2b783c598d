"""The pieces of an answer, searched for by trying values of x. This serves where `proof.py` cannot.

A solver changes course only where it compares two figures. So a law can end only at a *mark*: where x equals
one of the problem's own figures, where two rivals tie, or where two formulas cross. The problem is solved at
each mark and between each two. Should a law end anywhere else, bisection finds the place.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.core.rational import RationalFunction, constant, is_rounded_root, real_roots
from impcalc.core.roots import round_number_between
from impcalc.kinds.unknown.pieces import CURVE, Law, Piece, is_flat
from impcalc.kinds.unknown.rivals import Rivals
from impcalc.kinds.unknown.trials import Trials, answer_named
from impcalc.working.numbers import magnitude

_MOST_FIGURES = 100
_MOST_LAWS = 300
_LARGEST_DENOMINATOR = 10**4  # of a break that bisection is taken to have found exactly
_SMALL_COUNTS = [Fraction(count) for count in range(1, 11)]  # as of bins, where each may give another answer
_ROUND_NUMBERS = [first * Fraction(10) ** power for power in range(-3, 7) for first in (1, 2, 5)]


class Scope(NamedTuple):
    """Where to look for x."""

    figures: Sequence[Fraction]  # in rising order: the first x, and those that equal a figure of the problem
    has_table: bool  # of rows, whose search compares figures that are not among the answers
    is_in_table: bool  # x is a cell, which is read into an array and cannot be tracked
    largest: Fraction | None  # past which it would take too long to solve the problem


class TooManyPieces(Exception):
    """The answer changes at every turn, as a list of amounts does."""


class PieceSearch:
    """Finds one answer's law at many values of x. `target` is its stated value, if that is a number."""

    def __init__(
        self, trials: Trials, name: str, rivals: Rivals, scope: Scope, target: Fraction | None
    ) -> None:
        self.trials, self.name, self.rivals, self.scope, self.target = trials, name, rivals, scope, target
        self.pick = answer_named(name)
        self.laws: dict[Fraction, Law] = {}  # at each x that was tried
        self.marks: set[Fraction] = set()
        self._formulas: list[RationalFunction] = []
        self._has_curve = False
        self._mark_figures(scope.figures)
        if trials.is_whole_only:
            self._mark(_SMALL_COUNTS)
        while untried := sorted(self.marks - self.laws.keys()) or sorted(
            {*self._in_the_gaps()} - self.laws.keys()
        ):
            for x in untried:
                self._try(x)
            if len(set(self.laws.values())) > _MOST_LAWS:
                raise TooManyPieces
        self._join_lone_points()

    def pieces(self) -> list[Piece]:
        """The pieces in rising order of x, with those in which it is refused."""
        runs = [list(run) for _, run in groupby(sorted(self.laws), self.laws.__getitem__)]
        breaks = [self._break(before[-1], after[0]) for before, after in pairwise(runs)]
        lows, highs = [None, *(low for _, low in breaks)], [*(high for high, _ in breaks), None]
        return [Piece(Interval("x", *ends), self.laws[run[0]]) for run, *ends in zip(runs, lows, highs)]

    def _join_lone_points(self) -> None:
        """Give a lone x the formula of a neighbour, if that fits it too.

        Where two formulas cross, x may have been put down to one that holds on neither side of it.
        """
        tried = sorted(self.laws)
        for before, x, after in zip(tried, tried[1:], tried[2:]):
            sides = (self.laws[before], self.laws[after])
            formulas = [law for law in sides if isinstance(law, RationalFunction)]
            if self.laws[x] not in sides:
                self.laws[x] = self.trials.followed(self.pick, x, formulas) or self.laws[x]

    def _break(self, low: Fraction, high: Fraction) -> tuple[Bound, Bound]:
        """The end of one piece and the start of the next, from the two nearest values that were tried."""
        if self.trials.is_whole_only:
            return Bound(low, True), Bound(high, True)
        if self.marks.isdisjoint((low, high)):  # a third of the way has no last digit, so it is shown rounded
            end = Bound(low + (high - low) / 3, True)
            return end, end.opposite
        is_at_low = high not in self.marks or (low in self.marks and low.denominator < high.denominator)
        end = Bound(low, True) if is_at_low else Bound(high, False)
        is_tie = is_rounded_root(Fraction(end.cut)) and isinstance(self.laws[low], str)
        if is_tie:  # which neither rival wins
            return end._replace(closed=False), end._replace(closed=False)
        return end, end.opposite

    def _mark_figures(self, figures: Sequence[Fraction]) -> None:
        """Mark the problem's own figures, and a number far beyond them on each side."""
        far = Fraction(10) ** (magnitude(max(-figures[0], figures[-1], Fraction(1))) + 3)
        self._mark([-far, *figures[:: math.ceil(len(figures) / _MOST_FIGURES)], self.trials.start, far])

    def _mark(self, values: Iterable[Fraction]) -> None:
        for x in (min(value, self.scope.largest or value) for value in values):
            self.marks |= (
                {Fraction(math.floor(x)), Fraction(math.ceil(x))} if self.trials.is_whole_only else {x}
            )

    def _is_choice(self, law: Law) -> bool:
        """Whether the answer may be picked from among rivals."""
        if law is not None and "best" in self.name.split("."):
            return True
        return isinstance(law, str) if self.scope.has_table else is_flat(law)

    def _try(self, x: Fraction) -> None:
        law = self.laws[x] = self._law_at(x)
        if self._is_choice(law) and (x not in self.marks or self.trials.is_whole_only):
            self.rivals.find_ties(x, [*self.marks, *_ROUND_NUMBERS])
            self._mark(self.rivals.ties)

    def _law_at(self, x: Fraction) -> Law:
        if known := self.trials.followed(self.pick, x, self._formulas):
            return known
        outcome = self.trials.outcome(self.pick, x)
        if self._has_curve and outcome and not isinstance(outcome.value, str):
            return CURVE
        law = self.trials.law_at(self.pick, x)
        if law is CURVE:
            self._has_curve = True
            self._mark(_ROUND_NUMBERS)
        elif isinstance(law, RationalFunction):
            # One that varies comes first, since a constant may agree with it at a point.
            self._formulas.insert(len(self._formulas) if law.is_constant else 0, law)
            self._mark(real_roots(law.bottom))
            if self.target is not None:  # so that every root is put to the solver itself
                self._mark(law.crossings(constant(self.target)))
        return law

    def _in_the_gaps(self) -> Iterator[Fraction]:
        """The next value to try between each two neighbours, until every break is pinned down."""
        tried = sorted(self.laws)
        for low, high in pairwise(tried):
            is_closed = high - low <= self.trials.step(max(-low, high))
            if self.laws[low] != self.laws[high]:
                yield from self._snapped(low, high) if is_closed else self._towards_break(low, high)
            elif not is_closed and {low, high} <= self.marks and self.laws[low] is not CURVE:
                yield self._middle(low, high)
        # A law is taken to go on for ever only from beyond the last mark.
        for end, side in ((tried[0], -1), (tried[-1], 1)):
            if end in self.marks and end != self.scope.largest:
                yield Fraction(math.floor(end + side * (abs(end) + 2)))

    def _middle(self, low: Fraction, high: Fraction) -> Fraction:
        return Fraction((low + high) // 2) if self.trials.is_whole_only else round_number_between(low, high)

    def _towards_break(self, low: Fraction, high: Fraction) -> list[Fraction]:
        before, after = self.laws[low], self.laws[high]
        if isinstance(before, RationalFunction) and isinstance(after, RationalFunction):
            self._mark(x for x in before.crossings(after) if low <= x <= high)
        if crossings := [x for x in self.marks if low < x < high]:
            return crossings
        if {low, high} <= self.marks:
            return [self._middle(low, high)]
        if low in self.marks:
            return [self.trials.next_to(low, 1)]
        if high in self.marks:
            return [self.trials.next_to(high, -1)]
        may_solve = self.scope.has_table and not (self.trials.is_whole_only or self._has_curve)
        if may_solve and (ties := self.rivals.ties_of_cuts(low, high)):
            self._mark(ties)
            return ties
        return [self._middle(low, high)]

    def _snapped(self, low: Fraction, high: Fraction) -> list[Fraction]:
        """Where bisection has closed in on a break: the simple fraction at which it lies, if there is one."""
        if low in self.marks or high in self.marks:
            return []
        simple = ((low + high) / 2).limit_denominator(_LARGEST_DENOMINATOR)
        if self.trials.is_whole_only or not low <= simple <= high:
            return []
        self.marks.add(simple)
        return [] if simple in self.laws else [simple]
