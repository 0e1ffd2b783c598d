"""A tracked number keeps its formula, or says that it cannot."""

import copy
import math
from fractions import Fraction

import pytest

from impcalc.core.rational import unknown
from impcalc.working.expr import Const, log
from impcalc.working.numbers import is_whole, round_half_up
from impcalc.working.tracking import LostTrack, Tracked, formula_of, tracking


class Recorder:
    def __init__(self):
        self.differences = []

    def is_tie(self, difference):
        self.differences.append(difference)
        return False

    def is_whole(self, formula):
        return False


@pytest.fixture
def x():
    return Tracked(Fraction(7, 2), unknown())


def test_arithmetic_keeps_the_formula(x):
    found = (Fraction(1, 2) - x) ** 2 / (3 + x) * 2 + -x
    assert found.value == Fraction(36, 13) - Fraction(7, 2)
    assert found.formula == (2 * unknown() - 1) ** 2 / (2 * unknown() + 6) - unknown()


def test_every_comparison_is_recorded(x):
    recorder = Recorder()
    with tracking(recorder):
        assert max(Fraction(5), x).numerator == 5
        assert abs(x - 4).formula == 4 - unknown()
        assert bool(x)
    assert recorder.differences == [unknown() - 5, unknown() - 4, unknown()]


@pytest.mark.parametrize(
    "use",
    [
        *(Fraction, float, int, round, hash, math.floor, math.ceil, math.sqrt, copy.copy, is_whole),
        lambda x: Fraction(x, 2),
        lambda x: round_half_up(x, 2),
        lambda x: x * 0.5,
        lambda x: 0.5 < x,  # noqa: SIM300
        lambda x: 2**x,
        lambda x: Fraction(2) ** x,
        lambda x: Fraction(9) // x,
        lambda x: x % 1,
    ],
)
def test_a_formula_is_never_dropped_in_silence(x, use):
    with tracking(Recorder()), pytest.raises(LostTrack):
        use(x)


def test_a_logarithm_does_harm_only_where_it_is_used(x):
    with tracking(Recorder()):
        entropy = (-Const(x) * log(x)).value
        assert entropy.value == pytest.approx(-3.5 * math.log(3.5))
        with pytest.raises(LostTrack):
            formula_of(entropy)
        with pytest.raises(LostTrack):
            max(entropy, 0)
