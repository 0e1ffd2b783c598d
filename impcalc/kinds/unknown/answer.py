"""The answer `x`: its roots and ranges, the whole counts among them, and whether a candidate's x is right."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.kinds.unknown.finding_x import Solver
from impcalc.kinds.unknown.pieces import in_whole_numbers, inside, is_flat, is_point
from impcalc.working.blocks import joined
from impcalc.working.expr import Const, Part
from impcalc.working.numbers import Exact, Typed, decimal, fits, in_full, is_whole, significant

_PINNING_UNITS = 1000  # four significant digits
_MOST_TYPED_DIGITS = 10


class Unknown(NamedTuple):
    """What x stands for."""

    letter: str  # as typed
    is_chosen: bool  # a number of trees is not observed, but chosen large enough
    asked: str  # the answer that the question asks for, such as `x.2`; or empty
    options: Sequence[Fraction]  # the numbers among its choices for x
    is_count: bool = False


class ValuesOfX(list[Fraction]):
    """The answer `x`, as a list of each root and the ends of each range, in rising order."""

    def __init__(self, solver: Solver, unknown: Unknown) -> None:
        self.solver, self.unknown = solver, unknown
        self.roots = [Fraction(each.low.cut) for each in solver.solutions if each.low and is_point(each)]
        self.ranges = [each for each in solver.solutions if not is_point(each)]
        self.whole_roots = [root for root in self.roots if is_whole(root)]
        # Where a count has no whole root, the two whole numbers beside each root.
        needs_neighbours = unknown.is_count and not self.whole_roots and not self.ranges
        self.neighbours = {root: self._beside(root) for root in self.roots if needs_neighbours}
        # Those of them that give the stated answer to the digits typed; and those that first pass it.
        self.rounding = sorted({k for pair in self.neighbours.values() for k in self._rounding_among(pair)})
        is_settled = self.is_pinned or (bool(self.rounding) and not unknown.is_chosen)
        must_pass = solver.given.is_equation and not is_settled
        crossed = (root for root, pair in self.neighbours.items() if must_pass and self._is_passed_in(pair))
        self.passing = [k for root in crossed for k in self.neighbours[root] if k > root]
        ends = (Fraction(bound.cut) for each in self.ranges for bound in each.bounds)
        # A problem that takes only whole counts has the one that fits as its solution.
        listed = self.rounding if len(self.rounding) == 1 and solver.is_whole_only else self.roots
        super().__init__(sorted({*listed, *ends}))

    @property
    def is_pinned(self) -> bool:
        """Whether the stated answer has so many digits that it singles out a whole count beside a root."""
        stated = self.solver.given.number
        is_precise = stated is not None and abs(stated.value) >= _PINNING_UNITS * stated.unit
        fitting = [len(self._rounding_among(pair)) for pair in self.neighbours.values()]
        return is_precise and max(fitting, default=0) == 1

    @property
    def is_only_nearest(self) -> bool:
        """Whether the stated answer was taken as rounded, and counts beside the nearest x round to it too."""
        beside = (root + step for root in self.whole_roots for step in (-1, 1))
        is_rounded = self.unknown.is_count and not self.solver.exact_solutions
        return is_rounded and any(self.solver.given.is_rounded_from(self.solver.value(k)) for k in beside)

    def _beside(self, root: Fraction) -> list[Fraction]:
        both = (Fraction(math.floor(root)), Fraction(math.ceil(root)))
        return [k for k in both if isinstance(self.solver.value(k), Fraction)]

    def _is_passed_in(self, pair: Sequence[Fraction]) -> bool:
        """Whether the answer passes the stated one between these counts, and does not just touch it."""
        values = (value for k in pair if isinstance(value := self.solver.value(k), Fraction))
        return len({value > self.solver.given.target for value in values}) == len(pair)

    def _rounding_among(self, pair: Sequence[Fraction]) -> list[Fraction]:
        """The whole counts beside a root that give the stated answer, to the digits typed.

        A chosen count is meant only if the digits single it out: 21 and 22 trees may both give 10.7.
        """
        fitting = [k for k in pair if self.solver.given.is_rounded_from(self.solver.value(k))]
        return [] if self.unknown.is_chosen and len(fitting) > 1 else fitting

    @property
    def whole_ranges(self) -> list[Interval]:
        """For a count, each solution narrowed to the whole numbers in it."""
        narrowed = map(in_whole_numbers, self.solver.solutions if self.unknown.is_count else ())
        return [each for each in narrowed if not each.is_empty]

    @property
    def ties(self) -> dict[Fraction, tuple[str, str]]:
        """The ends of solutions at which the answer changes because two rivals tie, with those rivals."""
        survey = self.solver.survey
        ties = survey.ties if any(is_flat(piece.law) for piece in survey.pieces) else {}
        found: dict[Fraction, tuple[str, str]] = {}
        for before, after in pairwise(piece.interval for piece in survey.pieces):
            if before.high and after.low and (before.high.cut in self or after.low.cut in self):
                found |= {x: pair for x, pair in ties.items() if before.high.cut <= x <= after.low.cut}
        return found

    def meant(self) -> list[Fraction]:
        """The values that a question may mean, the likeliest first. One value stands for each range."""
        counts = [*self.whole_roots, *self.rounding, *self.passing] if self.unknown.is_count else []
        roots = sorted(self.roots, key=lambda root: (root < 0, not is_whole(root), not fits(root, 4)))
        ends = [_telling_end(each) for each in self.whole_ranges]
        within = [*self._limits(), *(inside(each, is_whole=False) for each in self.ranges)]
        asked = [root for k, root in enumerate(self, 1) if self.unknown.asked == f"x.{k}" and root in roots]
        offered = [x for x in (*counts, *roots) if x in self.unknown.options]
        likely = (*asked, *offered, *counts, *ends, *roots, *within)
        return list(dict.fromkeys(x for x in likely if x is not None))

    def _limits(self) -> list[Fraction]:
        """The round values at which an inequality only just holds; any that are negative last."""
        ends = (Fraction(end.cut) for each in self.ranges for end in each.bounds if end.closed)
        is_limit = not self.solver.given.is_equation
        return sorted((end for end in ends if is_limit and fits(end, 4)), key=lambda end: end <= 0)

    def accepts(self, typed: Typed) -> bool:
        """Whether a candidate's value is right: a root, a count that will do, or anything within a range."""
        if typed.value in (*self.rounding, *self.passing):
            return True
        if any(each.holds(typed.value) for each in self.solver.solutions):
            return True
        is_whole_count = self.unknown.is_count and is_whole(typed.value)
        # Where the stated answer had to be taken as rounded, any x that gives it is as good as the nearest.
        may_be_rounded = not self.solver.exact_solutions and (is_whole_count or not self.unknown.is_count)
        if may_be_rounded and self.solver.given.is_rounded_from(self.solver.value(typed.value)):
            return True
        # The end of a range may be given rounded, but not so coarsely that it is plainly outside.
        ends = [end.cut for each in self.ranges for end in each.bounds if end.closed and not fits(end.cut, 4)]
        near = [*self.roots, *(ends if typed.unit < 1 else ())]
        return not is_whole_count and any(map(typed.matches, near))

    def parts(self) -> list[Part]:
        """What follows "x is"."""
        if self.ranges:
            return ["any value with ", *self.conditions()] if self else ["any number"]
        if self.unknown.is_count and self.whole_roots:
            near = [f", or a count near it that also gives {self.solver.given.value.text()} once rounded"]
            return [*alternatives(self.whole_roots), *(near if self.is_only_nearest else ())]
        if self.is_pinned:
            return [*alternatives(self.rounding), ", to the digits given"]
        counts = sorted({*self.rounding, *self.passing})
        as_counts: list[Part] = [", or as a whole count ", *alternatives(counts)] if counts else []
        return [*alternatives(self.roots), *as_counts]

    def conditions(self) -> list[Part]:
        """All the solutions as the parts of a sentence, as in `x ≤ 25 or x ≥ 28`."""
        return any_of(self.solver.solutions, self.unknown.letter)


def alternatives(values: Sequence[Fraction]) -> list[Part]:
    return joined([value if fits(value, 6) else Const(value) for value in values], " or ")


def condition(interval: Interval, letter: str) -> list[Part]:
    """A range of x as the parts of a sentence, as in `2018 ≤ x < 2020`."""
    low, high = interval.low, interval.high
    if low and is_point(interval):
        return [f"{letter} = ", _end(low)]
    if not high:
        return [f"{letter} {'≥' if low.closed else '>'} ", _end(low)] if low else []
    lower: list[Part] = [_end(low), " ≤ " if low.closed else " < "] if low else []
    return [*lower, f"{letter} {'≤' if high.closed else '<'} ", _end(high)]


def _end(bound: Bound) -> Part:
    """An end as it was typed; or rounded, where it has all the digits of a search."""
    is_typed = not bound.cut or is_whole(bound.cut) or significant(bound.cut, _MOST_TYPED_DIGITS) == bound.cut
    return bound.cut if is_typed else Const(bound.cut)


def any_of(intervals: Sequence[Interval], letter: str) -> list[Part]:
    return [part for interval in intervals for part in (" or ", *condition(interval, letter))][1:]


def condition_text(interval: Interval, letter: str) -> str:
    text = "".join(map(_written, condition(interval, letter)))
    return text or f"any {letter}"


def _written(part: Part) -> str:
    if isinstance(part, Const):
        return decimal(part.value)
    return in_full(part) if isinstance(part, Exact) else str(part)


def _telling_end(counts: Interval) -> Fraction | None:
    """The least count of a range; or the greatest, where it starts at 0 or 1 as every count does."""
    end = counts.high if counts.high and (not counts.low or counts.low.cut <= 1) else counts.low
    return end and Fraction(end.cut)
