"""A problem solved at one value of x after another, and the formula that an answer follows near each."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from impcalc.core.rational import RationalFunction, constant, interpolated, is_rounded_root
from impcalc.kinds.unknown.pieces import CURVE, Law
from impcalc.read.unknown import Guess
from impcalc.working.blocks import Answer, value_of
from impcalc.working.errors import InputError
from impcalc.working.expr import Const, Expr, Op, Quantity, lift
from impcalc.working.numbers import (
    Number,
    decimal,
    decimal_places,
    is_undefined,
    is_whole,
    magnitude,
    significant,
    tied,
)
from impcalc.working.solution import Solution

MOST_SECONDS = 20
_FINEST = 9  # values of x are told apart to so many digits after their first
_DECIMAL_DIGITS = 25
_SMALL = Fraction(1, 1000)  # and nearer to 0 than this, no more finely
_INEXACT_OPERATIONS = ("ln", "log2", "log10", "√", "^")


Pick = Callable[[Solution], Answer | Expr | None]  # takes one figure from a solution


class Outcome(NamedTuple):
    """A figure at one x. A logarithm enters it as a fraction, so one that x leaves alone is a constant."""

    value: Fraction | str
    inexact: tuple[Number, ...] = ()  # what went into its logarithms and roots


class Trials:
    """Solves the problem at any value of x, and keeps the results. `solve` does not refuse `start`."""

    def __init__(self, solve: Callable[[Guess], Solution], start: Fraction) -> None:
        self._solve = solve
        self.deadline: float | None = time.process_time() + MOST_SECONDS
        self.solutions: dict[Fraction, Solution | None] = {}
        self._outcomes: dict[tuple[Pick, Fraction], Outcome | None] = {}
        self._rounded: set[Fraction] = set()  # which had to be put in as decimals
        self.start = start
        beside = (start + side * Fraction(1, 10**_FINEST) for side in (1, -1))
        self.is_whole_only = is_whole(start) and not any(map(self.solution, beside))

    def solve(self, guess: Guess) -> Solution:
        if self.deadline and time.process_time() > self.deadline:
            raise TimeoutError
        return self._solve(guess)

    def solution(self, x: Fraction) -> Solution | None:
        """The problem solved at x; None where it does not allow this x."""
        if x not in self.solutions:
            try:
                self.solutions[x] = self.solve(Guess(x))
            except InputError:
                self.solutions[x] = None if decimal_places(x) is not None else self._as_a_decimal(x)
        return self.solutions[x]

    def _as_a_decimal(self, x: Fraction) -> Solution | None:
        """The problem solved at x rounded to a decimal, for input such as a cell that takes no fraction."""
        self._rounded.add(x)
        return self.solution(significant(x, _DECIMAL_DIGITS))

    def outcome(self, pick: Pick, x: Fraction) -> Outcome | None:
        if (pick, x) not in self._outcomes:
            solution = self.solution(x)
            try:
                self._outcomes[pick, x] = outcome_of(pick(solution)) if solution else None
            except InputError:  # an answer is worked out only when it is read
                self._outcomes[pick, x] = None
        return self._outcomes[pick, x]

    def step(self, x: Fraction) -> Fraction:
        """The distance from x to the nearest value that is told from it."""
        return (
            Fraction(1) if self.is_whole_only else Fraction(10) ** (magnitude(max(abs(x), _SMALL)) - _FINEST)
        )

    def next_to(self, x: Fraction, steps: int) -> Fraction:
        """The decimal that lies so many steps above x, or below it."""
        step = self.step(x)
        return ((math.floor if steps > 0 else math.ceil)(x / step) + steps) * step

    def follows(self, pick: Pick, x: Fraction, law: Law) -> bool:
        """Whether the figure at x is what the law says."""
        outcome = self.outcome(pick, x)
        if outcome is None or isinstance(outcome.value, str):
            return law == (outcome and outcome.value)
        expected = law.at(x) if isinstance(law, RationalFunction) else None
        if expected is None:
            return False
        is_exact = not (outcome.inexact or is_rounded_root(x) or x in self._rounded)
        return outcome.value == expected if is_exact else tied(float(outcome.value), expected)

    def followed(
        self, pick: Pick, x: Fraction, formulas: Iterable[RationalFunction]
    ) -> RationalFunction | None:
        """The first of these formulas that gives the figure at x."""
        return next((formula for formula in formulas if self.follows(pick, x, formula)), None)

    def law_at(self, pick: Pick, x: Fraction) -> Law:
        """The law that a figure follows at x, found from the values just above x or just below it."""
        outcome = self.outcome(pick, x)
        if outcome is None or isinstance(outcome.value, str):
            return outcome and str(outcome.value)
        is_curve = False
        for side in (1, -1):
            first = list(islice(self._beside(pick, x, side), 3))
            has_fixed_logarithms = len({each.inexact for _, each in first}) == 1
            points = ((near, Fraction(each.value)) for near, each in self._beside(pick, x, side))
            formula = interpolated(points) if has_fixed_logarithms else None
            if formula and self.follows(pick, x, formula):
                return formula
            is_curve |= formula is None and len({each for _, each in first}) == 3
        return CURVE if is_curve else constant(outcome.value)

    def _beside(self, pick: Pick, x: Fraction, side: int) -> Iterator[tuple[Fraction, Outcome]]:
        """The nearest values of x on one side, for as long as the figure is a number."""
        for steps in count(1):
            near = self.next_to(x, side * steps)
            outcome = self.outcome(pick, near)
            if outcome is None or isinstance(outcome.value, str):
                return
            yield near, outcome


@cache
def answer_named(name: str) -> Pick:
    return lambda solution: solution.answers.get(name)


def outcome_of(figure: Answer | Expr | None) -> Outcome | None:
    if figure is None:
        return None
    if isinstance(figure, str):
        return Outcome(figure)
    if isinstance(figure, Sequence):
        values = map(value_of, figure)
        return Outcome(", ".join(each if isinstance(each, str) else decimal(each) for each in values))
    if is_undefined(lift(figure).value):
        return None
    inexact: list[Number] = []
    return Outcome(_as_fraction(lift(figure), inexact), tuple(inexact))


def _as_fraction(expr: Expr, inexact: list[Number]) -> Fraction:
    """The value worked in fractions. What cannot be is added to `inexact`."""
    if not isinstance(expr.value, float):
        return Fraction(expr.value)
    if isinstance(expr, Quantity):
        return _as_fraction(expr.expr, inexact)
    if isinstance(expr, Op) and expr.op not in _INEXACT_OPERATIONS:
        return Fraction(Op(expr.op, *(Const(_as_fraction(arg, inexact)) for arg in expr.args)).value)
    inexact += [arg.value for arg in expr.args] if isinstance(expr, Op) else [expr.value]
    return Fraction(expr.value)
