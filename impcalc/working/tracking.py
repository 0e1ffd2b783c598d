"""A number that depends on the unknown x. It carries its formula, and records each comparison made with it.

A solver changes course only where it compares two numbers. So the comparisons of one run show for which
other values of x it would take the same course, and there its answer has the same formula.

A formula must never be dropped in silence. So whatever else is done with such a number, as by `round` or
`Fraction(…)`, raises `LostTrack`.
"""

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol, Self

Operation = Callable[[Any, Any], Any]


class LostTrack(Exception):
    """A tracked number was used in a way that no formula follows."""


class Tracker(Protocol):
    """Follows one run of a solver."""

    def stand_in(self, text: str) -> "Tracked | None":
        """The tracked number that this text was put in for, if there is one."""

    def is_tie(self, difference: Any) -> bool:
        """Takes note of a comparison, by the difference of the two formulas; and says whether that is 0."""

    def is_whole(self, formula: Any) -> bool:
        """Whether the formula gives a whole number for every x that the problem allows."""


_tracker: ContextVar[Tracker] = ContextVar("tracker")


@contextmanager
def tracking(tracker: Tracker) -> Iterator[None]:
    token = _tracker.set(tracker)
    try:
        yield
    finally:
        _tracker.reset(token)


def stand_in(text: str) -> "Tracked | None":
    tracker = _tracker.get(None)
    return tracker.stand_in(text) if tracker else None


def untracked(number: Any) -> Any:
    """The bare value, for code that only writes it out."""
    return number.value if isinstance(number, Tracked) else number


def formula_of(number: object) -> Any:
    """A tracked number's formula. Any other exact number is its own."""
    formula = number.formula if isinstance(number, Tracked) else number
    if formula is None or isinstance(formula, float):
        raise LostTrack
    return formula


@lru_cache(maxsize=4096)  # each run repeats most of the last, so this saves up to a fifth of a command
def _combined(operation: Operation, left: Any, right: Any) -> Any:
    return operation(left, right)


def _arithmetic(operation: Operation) -> tuple[Any, Any]:
    """The two methods for an operator: with the tracked number on its left, and on its right."""

    def calculate(left: Any, right: Any) -> Any:
        if not all(isinstance(each, int | Fraction | float) for each in (left, right)):
            return NotImplemented
        value = operation(untracked(left), untracked(right))
        return Tracked(value, _combined(operation, formula_of(left), formula_of(right)))

    return calculate, lambda right, left: calculate(left, right)


def _comparison(operation: Operation) -> Any:
    def compare(left: "Tracked", right: Any) -> Any:
        if not isinstance(right, int | Fraction | float):
            return NotImplemented
        if isinstance(right, float) and not math.isfinite(right):
            return operation(left.value, right)
        if left is right or _tracker.get().is_tie(
            _combined(operator.sub, formula_of(left), formula_of(right))
        ):
            return operation(0, 0)
        return operation(left.value, untracked(right))

    return compare


def _lose_track(*_: Any, **__: Any) -> Any:
    raise LostTrack


class Tracked(Fraction):
    """A value with its formula, which is a SymPy fraction in x; or None, as for a logarithm."""

    value: Fraction
    formula: Any

    def __new__(cls, value: Fraction, formula: Any) -> Self:
        self = super().__new__(cls, value)
        self.value, self.formula = value, formula
        return self

    @classmethod
    def with_no_formula(cls, value: Fraction | float) -> Self:
        return cls(Fraction(value if math.isfinite(value) else 0), None)

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> Fraction:
        return Tracked(-self.value, -formula_of(self))

    def __abs__(self) -> Fraction:
        return -self if self < 0 else self

    def __pow__(self, exponent: Any, modulo: None = None) -> Any:
        if not isinstance(exponent, int):
            raise LostTrack
        return Tracked(self.value**exponent, formula_of(self) ** exponent)

    @property
    def denominator(self) -> int:
        if not _tracker.get().is_whole(formula_of(self)):
            raise LostTrack
        return 1

    numerator = property(_lose_track)
    as_integer_ratio = limit_denominator = is_integer = __hash__ = __pos__ = __rpow__ = _lose_track
    __int__ = __index__ = __float__ = __trunc__ = __floor__ = __ceil__ = __round__ = _lose_track
    __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __divmod__ = __rdivmod__ = _lose_track
    __reduce__ = __copy__ = __deepcopy__ = _lose_track
