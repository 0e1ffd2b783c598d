"""Exact numbers: comparing them, rounding them half up and writing them."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, TypeVar, overload

from impcalc.working.tracking import Tracked, untracked

Exact = int | Fraction
Number = Exact | float
UNDEFINED = math.nan
DIGITS = 4
# Logarithms are floats; two results this close, relatively, differ by rounding alone.
NOISE = 1e-13

Key = TypeVar("Key")


def is_undefined(value: Number) -> bool:
    return isinstance(value, float) and math.isnan(value)


def distance(a: Number, b: Number) -> Number:
    return a - b if a > b else b - a


@overload
def quotient(a: Exact, b: Exact) -> Fraction: ...
@overload
def quotient(a: Number, b: Number) -> Number: ...
def quotient(a: Number, b: Number) -> Number:
    """a / b, exactly if both are exact. Unlike `Fraction(a, b)`, it keeps the formula of a tracked x."""
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) else a / b


def tied(a: Number, b: Number) -> bool:
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=NOISE * 100, abs_tol=NOISE / 100)
    return a == b


def ranked(scores: Mapping[Key, Number]) -> list[list[Key]]:
    """Groups of tied keys, the highest score first. Within a group the given order holds."""
    position = {key: index for index, key in enumerate(scores)}
    groups: list[list[Key]] = []
    for key in sorted(scores, key=lambda key: -scores[key]):
        if groups and tied(scores[groups[-1][0]], scores[key]):
            groups[-1].append(key)
        else:
            groups.append([key])
    return [sorted(group, key=position.__getitem__) for group in groups]


def exact(value: Number) -> Exact:
    """A float as the decimal that it stands for, without its last, unreliable digits."""
    return Fraction(Decimal(f"{value:.15g}")) if isinstance(value, float) else value


def is_whole(value: Exact) -> bool:
    return value.denominator == 1


def simplest(value: Exact) -> Exact:
    """A whole number as an int, whose arithmetic is far quicker."""
    return value if isinstance(value, Tracked) or not is_whole(value) else value.numerator


def _units(value: Number, places: int) -> tuple[int, bool]:
    """The value in units of the last decimal place, rounded half up, and whether that lost nothing."""
    top, bottom = exact(value).as_integer_ratio()
    units, rest = divmod(abs(top) * 10**places, bottom)
    units += 2 * rest >= bottom
    return (-units if top < 0 else units), rest == 0


def round_half_up(value: Number, places: int) -> Fraction:
    return Fraction(_units(value, places)[0], 10**places)


def magnitude(value: Exact) -> int:
    """The power of ten of the first digit: 2 for 345, and −1 for 0.5."""
    return (Decimal(value.numerator) / value.denominator).adjusted()


def significant(value: Exact, digits: int) -> Fraction:
    """The value to so many significant digits."""
    unit = Fraction(10) ** (magnitude(value) + 1 - digits)
    return round_half_up(value / unit, 0) * unit


def fits(value: Number, places: int) -> bool:
    """Whether so many decimal places show the value exactly."""
    return _units(untracked(value), places)[1]


def _written(units: int, places: int) -> str:
    figures = str(abs(units)).rjust(places + 1, "0")
    return ("-" if units < 0 else "") + (f"{figures[:-places]}.{figures[-places:]}" if places else figures)


def fixed(value: Number, places: int) -> str:
    """The value to exactly so many decimal places."""
    return _written(_units(untracked(value), places)[0], places)


class Shown(NamedTuple):
    text: str
    places: int
    relation: str  # "=" where the text is the value, "≈" where it is rounded


def shown(value: Number, digits: int) -> Shown:
    """The value for display: to `digits` places, or more where a small value would pass for 0.

    Trailing zeros stay only on a rounded value, where they say how far it holds.
    """
    value = untracked(value)
    if isinstance(value, int):
        return Shown(str(value), digits, "=")
    if is_undefined(value):
        return Shown("undefined", digits, "=")
    units, lossless = _units(value, digits)
    if not units and not lossless and digits >= DIGITS:
        top, bottom = value.as_integer_ratio()
        return shown(value, 1 - math.floor(math.log10(abs(top)) - math.log10(bottom)))
    text = _written(units, digits)
    if lossless and digits:
        text = text.rstrip("0").rstrip(".")
    return Shown(text, digits, "=" if lossless else "≈")


def decimal(value: Number, digits: int = DIGITS) -> str:
    return shown(value, digits).text


def decimal_places(value: Exact) -> int | None:
    """The length of the value's decimal expansion, if it ends."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1  # the place of its lowest bit
    rest >>= twos
    fives = round(math.log(rest, 5))
    return max(twos, fives) if 5**fives == rest else None


def in_full(value: Exact) -> str:
    """The value with nothing lost: a decimal if it ends, else a fraction."""
    value = untracked(value)
    places = decimal_places(value)
    return f"{value.numerator}/{value.denominator}" if places is None else fixed(value, places)


def is_readable(value: Number) -> bool:
    """Whether a figure from the input is short enough to print whole. A sum of logarithms is not."""
    if isinstance(value, float):
        return False
    return (
        is_short_fraction(value)
        or fits(value, 10)
        or (abs(value.numerator) < 10**10 and decimal_places(value) is not None)
    )


def as_given(value: Exact) -> str:
    return in_full(value) if is_readable(untracked(value)) else f"about {decimal(value, 6)}"


def is_short_fraction(value: Number) -> bool:
    return isinstance(value, Fraction) and 1 < value.denominator < 1000 and abs(value.numerator) < 100_000


class Typed(NamedTuple):
    """A number as someone typed it. `unit` is the size of its last digit; 0 for a fraction."""

    value: Fraction
    unit: Fraction
    text: str

    def matches(self, true: Number) -> bool:
        """Whether the typed number is right: the true one rounds half up to it, and lies within 5% of it."""
        if is_undefined(true):
            return False
        if not self.unit:
            return tied(self.value, true)
        return self.is_rounded_from(true) and abs(exact(true) - self.value) <= abs(self.value) / 20

    def is_rounded_from(self, true: Number) -> bool:
        return bool(self.unit) and round_half_up(exact(true) / self.unit, 0) * self.unit == self.value
