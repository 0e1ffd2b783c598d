"""Numbers as people type them: 0.25, 1/4, 25%, 1e3, $1,200, −2."""

import re
from fractions import Fraction

from impcalc.working.errors import InputError, quoted
from impcalc.working.numbers import Typed
from impcalc.working.tracking import stand_in

MOST_DIGITS = 100
LARGEST_EXPONENT = 100
_LONGEST_EXPONENT = 6  # characters; a longer one is not even converted
_MOST_WHOLE_DIGITS = 120  # once the exponent is applied
CURRENCIES = "$€£¥"

# Full-width forms and typographic dashes. NFKC would also turn 2² into 22.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "−–‐‑‒"), ord("-")),
}
_DECIMAL = re.compile(
    rf"(?P<sign>[-+]?) ?(?:[{CURRENCIES}] ?(?P<late_sign>-?))?(?=\.?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(?P<places>\d*))?(?:[eE](?P<exponent>[-+]?\d+))?"
    rf" ?(?P<unit>[%{CURRENCIES}]?)",
    re.ASCII,
)


def plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN).split())


def parse(text: str) -> Typed | None:
    """The number, or None for text that is no number. A number past the limits is refused."""
    body = plain(text)
    top, slash, bottom = body.partition("/")
    if slash:
        numerator, denominator = _decimal(top.strip()), _decimal(bottom.strip())
        if numerator is None or denominator is None:
            return None
        if not denominator.value:
            raise InputError(f"{quoted(text)} divides by zero. Write a fraction such as 1/4.")
        return Typed(numerator.value / denominator.value, Fraction(0), body)
    if body[:1] + body[-1:] == "()":  # an accountant's negative
        return _decimal("-" + body[1:-1])
    return _decimal(body)


def _decimal(text: str) -> Typed | None:
    match = _DECIMAL.fullmatch(text)
    if not match or (match["sign"] and match["late_sign"]):
        return None
    places, exponent = match["places"] or "", match["exponent"] or "0"
    figures = match["whole"].replace(",", "") + places
    if len(figures) > MOST_DIGITS:
        raise InputError(f"{quoted(text)} has more than {MOST_DIGITS} digits, the limit. Round it.")
    is_exponent_too_large = len(exponent) > _LONGEST_EXPONENT or abs(int(exponent)) > LARGEST_EXPONENT
    if is_exponent_too_large or len(match["whole"]) + int(exponent) > _MOST_WHOLE_DIGITS:
        raise InputError(
            f"{quoted(text)} is out of range: exponents run from -{LARGEST_EXPONENT} to {LARGEST_EXPONENT}. "
            "Use other units."
        )
    power = int(exponent) - len(places) - (2 if match["unit"] == "%" else 0)
    unit = Fraction(10**power) if power >= 0 else Fraction(1, 10**-power)
    sign = -1 if "-" in (match["sign"], match["late_sign"]) else 1
    tracked = stand_in(f"{match['whole']}.{places}")
    units = int(figures) if tracked is None else tracked * 10 ** len(places)
    return Typed(sign * units * unit, unit, text)
