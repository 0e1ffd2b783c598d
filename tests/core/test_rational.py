"""Formulas found from their values, and their roots, against SymPy's own."""

from fractions import Fraction
from itertools import count
from random import Random

import pytest
import sympy

from impcalc.core.rational import RationalFunction, interpolated, real_roots


def coefficients(random, degree):
    others = (Fraction(random.randint(-9, 9), random.choice([1, 2, 3, 10])) for _ in range(degree))
    return (Fraction(random.choice([-7, -1, 1, 2, 5])), *others)


@pytest.mark.parametrize("degree", range(5))
def test_a_polynomial_is_found_from_its_values(degree):
    function = RationalFunction(coefficients(Random(degree), degree))
    points = ((Fraction(k, 7), function.at(Fraction(k, 7))) for k in count(50))
    assert interpolated(points) == function


def test_a_quotient_is_found_from_its_values():
    points = ((Fraction(k), Fraction(60 * k, (k + 30) ** 2)) for k in count(1))
    assert interpolated(points) == ((60, 0), (1, 60, 900))


@pytest.mark.parametrize("degree", [1, 2, 3, 4])
def test_the_real_roots_are_those_that_sympy_finds(degree):
    random = Random(degree)
    for polynomial in (coefficients(random, degree) for _ in range(15)):
        expected = sorted(set(sympy.Poly(polynomial, sympy.Symbol("x")).real_roots()), key=float)
        assert real_roots(polynomial) == pytest.approx(list(map(float, expected)), rel=1e-12)


def test_a_root_that_is_a_fraction_is_exact():
    assert real_roots((Fraction(9), Fraction(-6), Fraction(1))) == [Fraction(1, 3)]
    assert real_roots((Fraction(21, 50), Fraction(-174, 5), Fraction(378))) == [Fraction(90, 7), 70]
