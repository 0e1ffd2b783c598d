"""A cut or a record's value as people type it: 25, $12k, 8,000 miles, 10%, 2021-03-01."""

import re
from typing import NamedTuple

from impcalc.core.conditions import DATE, PERCENT
from impcalc.read.raw import Raw
from impcalc.read.typed.words import ARGUMENTS
from impcalc.working.dates import parse_date
from impcalc.working.errors import quoted
from impcalc.working.notation import parse, plain
from impcalc.working.numbers import Exact

_MULTIPLES = {"k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
# The long patterns are compiled on first use, which most commands never come to.
_AMOUNT = (
    r"(?i)(?:(?:USD|CAD|EUR|GBP|US(?=\$)) ?)?(?P<number>[^a-z]*\d)"
    rf"(?: ?(?P<multiple>{'|'.join(_MULTIPLES)})\b)?"
    r"(?: ?(?P<unit>(?!(?:and|or|to|then|else)\b)[a-z][a-z/]+)(?: old| of age| (?:a|per) [a-z]+)?)?"
)
_MILLIONS = re.compile(r"^([$€£][\d.]+) ?[mM]$")  # without the currency, m may be metres or months
_AFTER_A_DOLLAR = r"""(?x)
      (?<![\w.,/:$-]) (?: 00+ | 0*,\d{3} ) (?![\d:])   # of $5000 or $10,000
    | [<>≤≥]=? \ ? 0\d+ (?![-/.:\d]|\ [A-Z])           # of $1050, though a date may start so
    | [<>≤≥]=? \ * (?: then\b | : | $ )                # PowerShell removes all of it
"""
_SAME_UNITS = {"yr": "year", "mo": "month", "mi": "mile", "percent": PERCENT, "dollar": "", "usd": ""}


class AmountWithUnit(NamedTuple):
    value: Exact
    unit: str = ""  # in the singular; money has none


def check_dollars(typed: Raw) -> None:
    """Refuse text from the command line in which the shell has taken `$5` of `$5000` for a variable."""
    is_typed = typed.origin == ARGUMENTS or typed.origin.name.startswith("--")
    if is_typed and (stump := re.search(_AFTER_A_DOLLAR, str(typed.value))):
        raise typed.error(
            f"Part of a number is missing at {quoted(stump[0].strip())}. The shell removes a $ and the "
            "digits after it. Leave out each $, or put the text in single quotes."
        )


def parse_amount(text: str) -> AmountWithUnit | None:
    """A number with any unit or multiple, or a date as its day's number. None for other text."""
    if typed := parse(text):
        return AmountWithUnit(typed.value, PERCENT if text.strip().endswith("%") else "")
    if (day := parse_date(text)) is not None:
        return AmountWithUnit(day, DATE)
    match = re.fullmatch(_AMOUNT, _MILLIONS.sub(r"\1 million", plain(text)))
    if not match or not (typed := parse(match["number"])):
        return None
    unit = (match["unit"] or "").lower().removesuffix("s")
    unit = _SAME_UNITS.get(unit, unit)
    value = typed.value * _MULTIPLES.get((match["multiple"] or "").lower(), 1)
    return AmountWithUnit(value / 100 if unit == PERCENT else value, unit)
