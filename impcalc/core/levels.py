"""The one rule for which of a predictor's levels a value stands for."""

import re
from collections.abc import Iterable
from contextlib import suppress

from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import MISSING, fold
from impcalc.working.notation import parse
from impcalc.working.numbers import Exact

_TRUTH = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
# T and F are as often a type and a sex, so they never stand for yes and no in silence.
_INITIALS = {"t": True, "f": False}


class KnownLevels:
    def __init__(self, predictor: str, names: Iterable[str]) -> None:
        self.predictor = predictor
        self.names = dict.fromkeys(names)
        self._by_meaning: dict[object, list[str]] = {}
        yes_or_no = all(fold(name) in _TRUTH for name in self.names)
        for name in self.names:
            for meaning in _meanings(name, yes_or_no):
                self._by_meaning.setdefault(meaning, []).append(name)

    def find(self, value: str) -> str | None:
        """The level as spelled, in another spelling, as the same number, or as another word for yes or no.

        None where the value is missing or is none of them. One that only resembles a level is refused.
        """
        if value in self.names:
            return value
        for meaning in _meanings(value, yes_or_no=True):
            levels = self._by_meaning.get(meaning, [])
            if len(levels) > 1:
                raise InputError(
                    f"{self.predictor} is {quoted(value)}, which could be {quoted(levels[0])} or "
                    f"{quoted(levels[1])}. Spell it exactly as one of them."
                )
            if levels:
                return levels[0]
        if fold(value) not in MISSING and (meant := lookalike(value, self.names)):
            raise InputError(
                f"{self.predictor} is {quoted(value)}, but the tree writes {quoted(meant)}. "
                "Spell them alike, or test numbers with < and >=."
            )
        return None


def _meanings(label: str, yes_or_no: bool) -> list[object]:
    """What a label may mean, the closest reading first."""
    meanings: list[object] = [fold(label)]
    if (number := _amount(label)) is not None:
        meanings.append(("number", number))
    if yes_or_no and fold(label) in _TRUTH:
        meanings.append(("truth", _TRUTH[fold(label)]))
    return meanings


def _amount(label: str) -> Exact | None:
    """A ratio such as the limits 25/50 is a name, not the number 0.5."""
    with suppress(InputError):
        if "/" not in label and (typed := parse(label)):
            return typed.value
    return None


def lookalike(label: str, others: Iterable[str]) -> str | None:
    """Another label that may well mean this one, though it is not its spelling: T and yes; 20 and 18-25."""
    truth = _TRUTH | _INITIALS
    for other in others:
        pair = [fold(label), fold(other)]
        same_truth = pair[0] != pair[1] and truth.get(pair[0], pair[0]) == truth.get(pair[1], pair[1])
        if same_truth and max(map(len, pair)) > 1:
            return other
        for band, number in (pair, pair[::-1]):
            ends = re.fullmatch(r"(\d+)(?:-| ?to ?)(\d+)", band)
            if ends and number.isdecimal() and int(ends[1]) <= int(number) <= int(ends[2]):
                return other
    return None
