"""Rational functions of x: finding one from its values, and its real roots.

SymPy does the algebra. Lines and parabolas do without it: they are all that x in a table's cell usually
gives, and there loading SymPy would take a third of the time.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, dropwhile, islice, tee, zip_longest
from typing import Any, NamedTuple

from impcalc.working.numbers import significant

Polynomial = tuple[Fraction, ...]  # its coefficients, the highest power first
ONE: Polynomial = (Fraction(1),)

_MOST_POINTS = 24  # enough for a polynomial of degree 10 over another
_CONFIRMATIONS = 2
_ROOT_DIGITS = 20


class RationalFunction(NamedTuple):
    """One polynomial over another, in lowest terms. The lower one leads with 1."""

    top: Polynomial
    bottom: Polynomial = ONE

    @property
    def is_constant(self) -> bool:
        return len(self.top) == len(self.bottom) == 1

    def at(self, x: Fraction) -> Fraction | None:
        """The value, or None at a pole."""
        bottom = value_at(self.bottom, x)
        return value_at(self.top, x) / bottom if bottom else None

    def limit(self, end: Fraction | None, side: int) -> Fraction | float:
        """What it tends to as x rises (`side` 1) or falls (−1) to an end. None is for no end."""
        if end is None:
            excess = len(self.top) - len(self.bottom)
            if excess <= 0:
                return Fraction(0) if excess else self.top[0]
            return math.copysign(math.inf, self.top[0] * side**excess)
        value = self.at(end)
        if value is None:
            return math.copysign(math.inf, self.at(end - Fraction(side, 10**_ROOT_DIGITS)) or 0)
        return value

    def cleared_against(self, other: "RationalFunction") -> Polynomial:
        """The polynomial that is 0 where the two are equal: a/b = c/d gives ad − cb."""
        if self.bottom == other.bottom:
            pairs = zip_longest(reversed(self.top), reversed(other.top), fillvalue=Fraction(0))
            return _trimmed([a - c for a, c in pairs][::-1])
        common = _poly(self.bottom).gcd(_poly(other.bottom)).monic()
        b, d = _poly(self.bottom).quo(common), _poly(other.bottom).quo(common)
        return _coefficients(_poly(self.top) * d - _poly(other.top) * b)

    def crossings(self, other: "RationalFunction") -> list[Fraction]:
        """Each x at which the two are equal, unless they are the same function."""
        if self.is_constant and other.is_constant:
            return []
        return real_roots(self.cleared_against(other))

    def turning_points(self) -> list[Fraction]:
        top, bottom = _poly(self.top), _poly(self.bottom)
        return real_roots(_coefficients(top.diff(0) * bottom - top * bottom.diff(0)))


def constant(value: Fraction) -> RationalFunction:
    return RationalFunction((value,))


def value_at(polynomial: Polynomial, x: Fraction) -> Fraction:
    value = Fraction(0)
    for coefficient in polynomial:
        value = value * x + coefficient
    return value


def interpolated(points: Iterable[tuple[Fraction, Fraction]]) -> RationalFunction | None:
    """The simplest rational function through exact points, once it has foretold two more of them."""
    first, again = tee(points)
    return _parabola_through(first) or _continued_fraction_through(again)


def _parabola_through(points: Iterable[tuple[Fraction, Fraction]]) -> RationalFunction | None:
    """The constant, line or parabola that fits, by Newton's divided differences."""
    xs: list[Fraction] = []
    terms: list[Fraction] = []
    for x, difference in islice(points, 3 + _CONFIRMATIONS):
        for node, term in zip(xs, terms):
            difference = (difference - term) / (x - node)
        xs.append(x)
        terms.append(difference)
        if len(terms) > _CONFIRMATIONS and not any(terms[-_CONFIRMATIONS:]):
            (c, b, a), (first, second) = terms[:3], xs[:2]  # c + b(x − first) + a(x − first)(x − second)
            return RationalFunction(_trimmed([a, b - a * (first + second), c - first * (b - a * second)]))
    return None


def _continued_fraction_through(points: Iterable[tuple[Fraction, Fraction]]) -> RationalFunction | None:
    """Thiele's continued fraction.

    Unlike SymPy's `rational_interpolate` it needs no degrees in advance, so it takes only as many points as
    the function has terms; and each point costs a run of a solver.
    """
    nodes: list[tuple[Fraction, Fraction]] = []  # each x, with its inverse difference
    foretold = 0
    for x, difference in islice(points, _MOST_POINTS):
        for depth, (node, term) in enumerate(nodes, 1):
            if difference == term:  # the fraction passes through the point if it is cut off here
                foretold += depth == len(nodes)
                break
            difference = (x - node) / (difference - term)
        else:
            nodes.append((x, difference))
            foretold = 0
        if foretold == _CONFIRMATIONS:
            return _from_continued_fraction(nodes)
    return None


def _from_continued_fraction(nodes: Sequence[tuple[Fraction, Fraction]]) -> RationalFunction:
    *outer, (_, innermost) = nodes
    top, bottom = _poly((innermost,)), _poly(ONE)
    for node, term in reversed(outer):
        top, bottom = top * term + bottom * _poly((Fraction(1), -node)), top
    return as_function(unknown().field(top) / bottom)


def factors(polynomial: Polynomial) -> list[tuple[Polynomial, int]]:
    """The irreducible factors, each with whole coefficients and with its power. The constant is left out."""
    return [(_coefficients(factor), power) for factor, power in _poly(polynomial).factor_list()[1]]


@cache
def real_roots(polynomial: Polynomial) -> list[Fraction]:
    """The different real roots, in rising order. One that is no fraction is given to 20 digits."""
    if len(polynomial) < 2:
        return []
    if len(polynomial) == 2:
        return [-polynomial[1] / polynomial[0]]
    if len(polynomial) == 3:
        return _quadratic_roots(polynomial)
    found = (
        real_roots(factor) if len(factor) <= 3 else _bracketed_roots(factor)
        for factor, _ in factors(polynomial)
    )
    return sorted(chain(*found))


def is_rounded_root(x: Fraction) -> bool:
    """Whether x has as many digits as an irrational root is given to, and so more than anyone types."""
    return x != 0 and x == significant(x, _ROOT_DIGITS) and x != significant(x, _ROOT_DIGITS - 5)


def _quadratic_roots(quadratic: Polynomial) -> list[Fraction]:
    common = math.lcm(*(each.denominator for each in quadratic))
    a, b, c = (int(each * common) for each in quadratic)
    discriminant, scale = b * b - 4 * a * c, 10 ** (2 * _ROOT_DIGITS)
    if discriminant < 0:
        return []
    root = Fraction(math.isqrt(discriminant * scale**2), scale)
    if root**2 == discriminant:
        return sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)})
    larger = (-b + (root if b < 0 else -root)) / (2 * a)  # the other comes from it, so that no digits cancel
    return sorted(significant(each, _ROOT_DIGITS) for each in (larger, c / (a * larger)))


def _bracketed_roots(irreducible: Polynomial) -> list[Fraction]:
    from sympy import QQ, Poly, Symbol

    poly = Poly.from_list(list(irreducible), Symbol("x"), domain=QQ)
    brackets = poly.intervals(eps=Fraction(1, 10 ** (2 * _ROOT_DIGITS)), fast=True)
    return [significant(_fraction(low), _ROOT_DIGITS) for (low, _), _ in brackets]


@cache
def unknown() -> Any:
    """x, as an element of SymPy's field of rational functions. Arithmetic on it gives formulas."""
    # SymPy takes longer to load than all the rest of a typed problem.
    from sympy import QQ, field

    return field("x", QQ)[1]


def as_function(formula: Any) -> RationalFunction:
    """A formula in `unknown()`, or a number, by its coefficients."""
    if isinstance(formula, int | Fraction):
        return constant(Fraction(formula))
    top, bottom = formula.numer, formula.denom
    return RationalFunction(_coefficients(top.quo_ground(bottom.LC)), _coefficients(bottom.monic()))


def _poly(polynomial: Polynomial) -> Any:
    ring = unknown().field.ring
    return ring.from_list([ring.domain(*each.as_integer_ratio()) for each in polynomial])


def _coefficients(poly: Any) -> Polynomial:
    return _trimmed(map(_fraction, poly.to_dense()))


def _trimmed(coefficients: Iterable[Fraction]) -> Polynomial:
    """Without leading zeros."""
    return tuple(dropwhile(lambda each: not each, coefficients)) or (Fraction(0),)


def _fraction(rational: Any) -> Fraction:
    return Fraction(int(rational.numerator), int(rational.denominator))
