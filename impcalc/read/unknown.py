"""`x`, the one number in a problem that is to be found."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from impcalc.read.raw import Raw
from impcalc.working.numbers import Exact, fits, fixed, in_full, is_whole

_NUMBER = r"\d+(?:\.\d+)?"
# x, 2x, 100-x or x+5; but not a predictor or a column called x, as in `x < 5` or `x=1,2,3`.
_TERM = (  # compiled on first use
    rf"(?<![\w.])(?:(?P<start>{_NUMBER})(?P<sign>[-+−]))?(?:(?P<times>{_NUMBER})\*?)?x"
    rf"(?P<added>[-+−]{_NUMBER})?(?P<percent>%?)"
    r"(?![\w.]| *[<>≤≥≠=:!]| +(?:in|is|not)\b)"
)
_EXACT_PLACES = 10
_current: ContextVar["Guess | None"] = ContextVar("guess", default=None)


def is_unknown(text: str) -> bool:
    """Whether the text is a number with x in it, such as `x%` or `100-x`."""
    return set(filter(str.isalpha, text)) == {"x"} and has_unknown(text)


def has_unknown(text: str) -> bool:
    return bool(re.search(_TERM, text))


class Guess:
    """One value of x, put into a problem's input. One that `is_shown` is written as briefly as it can be."""

    def __init__(self, value: Exact, is_shown: bool = False) -> None:
        self.value, self.is_shown = value, is_shown
        self.texts: set[str] = set()  # what was written in place of x
        self.terms: set[tuple[Fraction, Fraction]] = set()  # (100, -1) for 100-x
        self.is_count = False

    def put_in(self, raw: Raw) -> Raw:
        if isinstance(raw.value, dict):
            return raw.holding({key: self.put_in(item) for key, item in raw.value.items()})
        if isinstance(raw.value, list):
            return raw.holding(list(map(self.put_in, raw.value)))
        if raw.value is None or "x" not in raw.value:
            return raw
        first, end, rest = raw.value.partition("\n")
        if not end or re.search(r"\d", first):  # in a table's header, x names a column
            first = re.sub(_TERM, self._text, first)
        return raw.holding(first + end + re.sub(_TERM, self._text, rest))

    def _text(self, term: re.Match[str]) -> str:
        start, slope = Fraction(term["start"] or 0), Fraction(term["times"] or 1)
        start += Fraction((term["added"] or "0").replace("−", "-"))
        if term["sign"] in ("-", "−"):
            slope = -slope
        text = self.text_for(start, slope)
        self.terms.add((start, slope))
        self.texts.add(text)
        top, slash, bottom = text.partition("/")
        return f"{top}{term['percent']}{slash}{bottom}"  # a third of one percent is 1%/3

    def text_for(self, start: Fraction, slope: Fraction) -> str:
        """What is written for the term `start + slope × x`."""
        value = start + slope * self.value
        # Trailing zeros keep a reader from taking a guess of 0.667 for a figure that was rounded in print.
        is_short = not is_whole(value) and fits(value, _EXACT_PLACES)
        return fixed(value, _EXACT_PLACES) if is_short and not self.is_shown else in_full(value)

    def values_giving(self, figures: Sequence[Fraction]) -> list[Fraction]:
        """The values of x at which a term, such as 100-x, equals one of these figures."""
        return [(figure - start) / slope for start, slope in self.terms if slope for figure in figures]

    @contextmanager
    def tried(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


def holds_x(raw: Raw) -> bool:
    """Whether a guess for x stands here."""
    guess = _current.get()
    return guess is not None and isinstance(raw.value, str) and raw.text().replace("%", "") in guess.texts


def is_guess(count: Raw) -> bool:
    """Whether x stands for this count. While it is sought, a count need not be whole."""
    if not holds_x(count) or "%" in count.text() or (guess := _current.get()) is None:
        return False
    guess.is_count = True
    return True
