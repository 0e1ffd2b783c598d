"""`x`, the one number in a problem that is to be found."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from impcalc.read.raw import Raw
from impcalc.working.numbers import Exact, in_full

_NUMBER = r"\d+(?:\.\d+)?"
# x, 2x, 100-x or 5+x; but not a predictor or a column called x, as in `x < 5` or `x=1,2,3`.
_TERM = re.compile(
    rf"(?<![\w.])(?:(?P<start>{_NUMBER})(?P<sign>[-+−]))?(?:(?P<times>{_NUMBER})\*?)?x"
    r"(?![\w.]| *[<>≤≥≠=:!]| +(?:in|is|not)\b)"
)
_current: ContextVar["Guess | None"] = ContextVar("guess", default=None)


def has_unknown(text: str) -> bool:
    return bool(_TERM.search(text))


class Guess:
    """One value of x, put into a problem's input."""

    def __init__(self, value: Exact) -> None:
        self.value = value
        self.texts: set[str] = set()  # what was written in place of x
        self.is_count = False

    def put_in(self, raw: Raw) -> Raw:
        if isinstance(raw.value, dict):
            return raw.holding({key: self.put_in(item) for key, item in raw.value.items()})
        if isinstance(raw.value, list):
            return raw.holding(list(map(self.put_in, raw.value)))
        if raw.value is None:
            return raw
        first, end, rest = raw.value.partition("\n")
        if not end or re.search(r"\d", first):  # in a table's header, x names a column
            first = _TERM.sub(self._text, first)
        return raw.holding(first + end + _TERM.sub(self._text, rest))

    def _text(self, term: re.Match[str]) -> str:
        multiple = Fraction(term["times"] or 1) * self.value
        text = in_full(Fraction(term["start"] or 0) + (-multiple if term["sign"] in ("-", "−") else multiple))
        self.texts.add(text)
        return text

    @contextmanager
    def tried(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


def is_guess(count: Raw) -> bool:
    """Whether x stands here. While it is sought, a count need not be whole."""
    guess = _current.get()
    if guess is None or not isinstance(count.value, str) or count.text() not in guess.texts:
        return False
    guess.is_count = True
    return True
