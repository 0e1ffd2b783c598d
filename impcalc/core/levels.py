"""Which of a predictor's levels a value stands for, and which it only resembles."""

import re
from collections.abc import Iterable
from contextlib import suppress
from string import digits

from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import MISSING, fold
from impcalc.working.notation import parse
from impcalc.working.numbers import Exact

_TRUTH = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
# T and F are as often a type and a sex, so they never stand for yes and no in silence.
_INITIALS = {"t": True, "f": False}
_WORD = re.compile(r"\d+|[^\W\d_]+")
_DENIALS = {"no", "not", "non", "never", "without"}
_SYNONYMS = ({"male", "man", "men"}, {"female", "woman", "women"}, {"single", "unmarried"})
_OPEN_ENDED = re.compile(
    r".* (?:or|and|&) (?:above|below|over|under|up|down|more|less|after|before|beyond|\w+er)"
    r"|.*[a-z]{3} ?\+|better|worse|newer|bigger|beyond|similar|any|others?"
)
_SPAN = re.compile(r"(.+?)( to | through | thru |\.\.+| ?- ?)(.+)")
_DENIED = re.compile(r"(?:non[ -]?|not |un(?!der|i[ft])(?=\w+ed$))(?=\w{3})(.+)")  # but not `united`
_FROM_TO = re.compile(r"(\d+)(?:-| ?to ?)(\d+)")
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_MONTHS = "january february march april may june july august september october november december"
_SERIES = (_DAYS.split(), _MONTHS.split(), ["low", "medium", "moderate", "high"])
_COMPASS = ("east", "west")  # North is no short form of Northeast


class KnownLevels:
    """The levels of one predictor that a tree or a training table names."""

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
    """The number that a label stands for. A ratio such as the limits 25/50 is a name, not 0.5."""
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
            ends = _FROM_TO.fullmatch(band)
            amount = _amount(number) if ends else None
            if ends and amount is not None and int(ends[1]) <= amount <= int(ends[2]):
                return other
    return None


def resembles(value: str, level: str) -> bool:
    """Whether one may be the other cut short, mistyped or with a word added: M, Mael or `male driver`."""
    one, other = (_WORD.findall(fold(label)) for label in (value, level))
    fewer, more = sorted((set(one), set(other)), key=len)
    if fewer and fewer < more:
        return _DENIALS.isdisjoint(more - fewer)
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if not short or _code(one) != _code(other):  # Zone 1 and Zone 2, Class A and Class B
        return False
    if short == long or any({short, long} <= alike for alike in _SYNONYMS):
        return True
    return short.isalpha() and (_abbreviates(short, long) or _is_one_slip(short, long))


def may_include(level: str, value: str) -> bool:
    """Whether a level's name may describe several values, this among them: `non-urban`, `20s`."""
    level, value = fold(level), fold(value)
    if _amount(value) is not None and "number" in sort_of(level):
        return _amount(level) is None and not _FROM_TO.fullmatch(level)
    if denied := _DENIED.fullmatch(level):
        return not resembles(value, denied[1]) and not _DENIED.fullmatch(value)
    if level.removesuffix("s") in ("weekday", "weekend"):
        return _is_in(value, _DAYS.split())
    # A value that is a range too, as Sat-Sun is beside Mon-Fri, is another level.
    return _is_range(level) and not _is_range(value)


def _is_range(name: str) -> bool:
    """`A to C`, `Mon-Fri` and `college or above` are ranges, and `self-employed` is none."""
    if _OPEN_ENDED.fullmatch(name):
        return True
    span = _SPAN.fullmatch(name)
    if span is None or span[1].isdigit():  # a range of numbers is known to hold a value or not
        return False
    first, joiner, last = span.groups()
    are_codes = all(len(end.rstrip(digits)) == 1 for end in (first, last))
    is_of_a_series = any(_is_in(first, series) and _is_in(last, series) for series in _SERIES)
    return "-" not in joiner or are_codes or is_of_a_series


def _is_in(word: str, series: Iterable[str]) -> bool:
    return any(name.startswith(word) for name in series)


def _code(words: list[str]) -> list[str]:
    """The numbers in a name, and a lone letter after its words."""
    return [word for k, word in enumerate(words) if word.isdigit() or (k and len(word) == 1)]


def _abbreviates(short: str, long: str) -> bool:
    """Whether one name is short for another: Fem for female, NE for northeast, but not A for AB."""
    if len(long) <= 2 or len(short) == len(long):
        return False
    letters = iter(long)
    are_initials = len(short) <= 3 and short[0] == long[0] and all(letter in letters for letter in short)
    return are_initials or (long.startswith(short) and not long.removeprefix(short).startswith(_COMPASS))


def _is_one_slip(short: str, long: str) -> bool:
    """Whether a letter is added, dropped or changed, or two are swapped."""
    if len(long) < 4:
        return False
    one, other = short, long
    while one and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return len(other) == 1 or (len(other) == 2 and one == other[::-1])


def sort_of(label: str) -> frozenset[str]:
    """What sorts of value a label could be: a number, a yes or no, or a name."""
    word = fold(label)
    sorts = {
        "number": _amount(label) is not None or not word[:1].isalpha(),
        "answer": word in _TRUTH or word in _INITIALS,
        "name": _amount(label) is None and word not in ("yes", "no", "true", "false"),
    }
    return frozenset(sort for sort, fits in sorts.items() if fits)
