"""An equation in x as a study manual sets it out: cleared of fractions, collected, and solved."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from impcalc.core.rational import ONE, Polynomial, RationalFunction, factors, real_roots
from impcalc.working.blocks import Chain
from impcalc.working.derivation import Numeral
from impcalc.working.expr import Const, Expr, Op, Quantity, Term, symbol
from impcalc.working.numbers import (
    Number,
    exact,
    fits,
    in_full,
    is_short_fraction,
    significant,
)

_MOST_PLACES = 8  # of a coefficient that is written in full
_ROUNDED_DIGITS = 7
_LARGEST_MULTIPLIER = 1000
_LARGEST_DIVISOR = 100_000


class Rounded(Numeral):
    """A figure that is not exact, so that its line needs ≈."""

    __slots__ = ()


def figure(number: Number) -> Expr:
    """A number as it would be typed: 667.2, or 1/3; and rounded only where neither will do."""
    value = exact(number)
    if fits(value, _MOST_PLACES) and not isinstance(number, float):
        return Numeral(in_full(value), value)
    if is_short_fraction(value):
        return figure(value.numerator) / figure(value.denominator)
    rounded = significant(value, _ROUNDED_DIGITS)
    return Rounded(in_full(rounded), rounded)


def chain(start: Expr, *others: Expr) -> Chain:
    signs = (
        "≈" if _is_rounded(expr) or (not k and _is_rounded(start)) else "=" for k, expr in enumerate(others)
    )
    return Chain(start, list(zip(signs, others)))


def _is_rounded(expr: Expr) -> bool:
    return isinstance(expr, Rounded) or (isinstance(expr, Op) and any(map(_is_rounded, expr.args)))


class Cleared(NamedTuple):
    """A rational function as it is written by hand: top / (multiplier × the factors below)."""

    top: Polynomial
    multiplier: int
    below: Sequence[tuple[Polynomial, int]]

    @classmethod
    def of(cls, formula: RationalFunction, as_share: bool = False) -> "Cleared":
        """A function with its coefficients cleared of fractions.

        Decimals stay as they are, unless a divisor is needed anyway. A share is x/40, and not 0.025x.
        """
        below = factors(formula.bottom) if formula.bottom != ONE else []
        if max(formula.top) <= 0:  # 30/(130 − x), and not −30/(x − 130)
            below = _with_one_turned(below)
        top = _times(formula.top, math.prod(factor[0] ** power for factor, power in below))
        multiplier, whole = _multiplier(top), _common_denominator(top)
        is_share = as_share and abs(top[0] * whole) == 1
        if (multiplier != 1 or is_share) and whole <= _LARGEST_DIVISOR:
            multiplier = whole
        return cls(_times(top, multiplier), multiplier, below)

    @property
    def scale(self) -> Fraction:
        """How many times larger the top and the bottom are than in the function that this was made from."""
        return Fraction(self.multiplier * math.prod(factor[0] ** power for factor, power in self.below))


def _with_one_turned(below: list[tuple[Polynomial, int]]) -> list[tuple[Polynomial, int]]:
    """The factors with the first like x − 130, if there is one, negated."""
    for k, (factor, power) in enumerate(below):
        if factor[-1] < 0 and power % 2:
            return [*below[:k], (_times(factor, -1), power), *below[k + 1 :]]
    return below


def _times(polynomial: Polynomial, factor: Fraction | int) -> Polynomial:
    return tuple(coefficient * factor for coefficient in polynomial)


def _common_denominator(polynomial: Polynomial) -> int:
    return math.lcm(*(coefficient.denominator for coefficient in polynomial))


def _multiplier(polynomial: Polynomial) -> int:
    """The least whole number that turns every coefficient into a decimal that ends; 1 if that is large."""
    common = _common_denominator(polynomial)
    multiplier = common // math.gcd(common, 10**_MOST_PLACES)
    return multiplier if multiplier <= _LARGEST_MULTIPLIER else 1


class Notation(NamedTuple):
    """Writes formulas in the user's own letter."""

    letter: str

    def polynomial(self, coefficients: Polynomial) -> Expr:
        terms = [(each, len(coefficients) - 1 - k) for k, each in enumerate(coefficients) if each]
        if len(terms) == 2 and terms[0][0] < 0 < terms[1][0]:  # 100 − x
            terms.reverse()
        if not terms:
            return figure(0)
        (first, power), *others = terms
        written = self._term(first, power) if first > 0 else -self._term(-first, power)
        for coefficient, power in others:
            term = self._term(abs(coefficient), power)
            written = written + term if coefficient > 0 else written - term
        return written

    def _term(self, size: Fraction, power: int) -> Expr:
        if not power:
            return figure(size)
        letter = _raised(symbol(self.letter), power)
        return letter if size == 1 else Term(figure(size), letter)

    def _factors(self, cleared: Cleared) -> list[Expr]:
        return [_raised(self.polynomial(factor), power) for factor, power in cleared.below]

    def formula(self, function: RationalFunction, as_share: bool = False) -> Expr:
        if function.is_constant:
            return figure(function.top[0])
        cleared = Cleared.of(function, as_share)
        below = [figure(cleared.multiplier)] * (cleared.multiplier != 1) + self._factors(cleared)
        top = self.polynomial(cleared.top)
        return top / reduce(Term, below) if below else top

    def solved(self, left: RationalFunction, right: RationalFunction) -> list[Chain]:
        """The lines of an equation that has real roots. Past a quadratic, they end at the polynomial."""
        lines = [chain(self.formula(left), self.formula(right))]
        difference = left.cleared_against(right)
        if right.is_constant:
            cleared = Cleared.of(left)
            difference = _times(difference, cleared.scale)
            if cleared.below or cleared.multiplier != 1:
                times = figure(right.top[0] * cleared.multiplier)
                other_side = reduce(Term, self._factors(cleared), times) if right.top[0] else times
                lines.append(chain(self.polynomial(cleared.top), other_side))
        else:
            difference = _times(difference, max(Cleared.of(left).scale, Cleared.of(right).scale))
        difference = _times(difference, _multiplier(difference) * (1 if difference[0] > 0 else -1))
        if len(difference) == 2:
            lines += self._linear(*difference)
        else:
            lines.append(chain(self.polynomial(difference), figure(0)))
            lines += self._quadratic(*difference) if len(difference) == 3 else []
        return list({_shape(line): line for line in lines}.values())

    def _linear(self, a: Fraction, b: Fraction) -> list[Chain]:
        x, root = symbol(self.letter), -b / a
        if a == 1:
            return [chain(x, Const(root))]
        collected = chain(self._term(a, 1), self.polynomial((-b,)))
        return [collected, chain(x, self.polynomial((-b,)) / figure(a), Const(root))]

    def _quadratic(self, a: Fraction, b: Fraction, c: Fraction) -> list[Chain]:
        x, (first, *second) = symbol(self.letter), real_roots((a, b, c))
        other = [link for each in second for link in (("or", x), ("=", Const(each)))]
        if not c:
            method = chain(Term(x, self.polynomial((a, b))), figure(0))
        elif not b:
            method = chain(x**2, figure(abs(c)) / figure(a), Const(-c / a))
        else:
            method = chain(x, _quadratic_formula(a, b, c))
        return [method, Chain(x, [("=", Const(first)), *other])]


def _quadratic_formula(a: Fraction, b: Fraction, c: Fraction) -> Expr:
    square, product = figure(abs(b)) ** 2, figure(4) * figure(a) * figure(abs(c))
    radicand = square - product if c > 0 else square + product
    # Rounded coefficients may leave a double root just short of real.
    root = Op("√", radicand if radicand.value >= 0 else figure(0))
    return Op("±", figure(-b), root) / (figure(2) * figure(a))


def _raised(base: Expr, power: int) -> Expr:
    return base if power == 1 else base**power


def _shape(written: Chain | Expr) -> object:
    """A key that is equal for two lines that read the same."""
    if isinstance(written, Chain):
        return _shape(written.start), *(_shape(expr) for _, expr in written.links)
    if isinstance(written, Op):
        return written.op, *map(_shape, written.args)
    return written.symbol if isinstance(written, Quantity) else written.value
