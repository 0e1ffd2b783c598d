"""Whether a typed value, or a lettered choice, is an answer."""

import re
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.read.raw import Raw
from impcalc.working.blocks import Answer, Answers, Part, Value, joined, value_of
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import find, find_column, fold
from impcalc.working.numbers import Number, distance, exact, is_undefined

_NUMBER = r"(\S*\d\S*?)"
_LOWER = re.compile(rf"(at least|>=|≥|more than|greater than|over|above|>) ?{_NUMBER}(?=,? |$)")
_UPPER = re.compile(rf"(at most|<=|≤|less than|under|below|<) ?{_NUMBER}$")
_BETWEEN = re.compile(rf"(?:from )?{_NUMBER} to {_NUMBER}")
_OR_MORE = re.compile(rf"{_NUMBER} or (more|less)")
_INCLUSIVE = ("at least", ">=", "≥", "at most", "<=", "≤")
_NONE_OF_THESE = re.compile(r"none of (these|the above)|the (correct )?answer is not given.*")


def answer_name(name: str, answers: Answers, place: str) -> str:
    found = name if name in answers else find(name, answers) or find_column(name, answers)
    if found is None:
        raise InputError(f"This problem has no answer named {quoted(name)}. {suggest(name, answers)}", place)
    return found


def answer_parts(answer: Answer) -> list[Part]:
    return [answer] if isinstance(answer, Value) else joined(answer)


def number_of(answer: Answer) -> Number | None:
    value = value_of(answer) if isinstance(answer, Value) else ""
    return None if isinstance(value, str) or is_undefined(value) else value


def matches(typed: Raw, answer: Answer) -> bool:
    if not isinstance(answer, Value):
        if isinstance(typed.value, str) and len(answer) == 1:
            return matches(typed, answer[0])
        items = typed.value
        if not isinstance(items, list):
            items = [typed.holding(word) for word in re.split(r",| > ", typed.text("a list").strip("[]"))]
        return len(items) == len(answer) and all(map(matches, items, answer))
    value = value_of(answer)
    if not isinstance(typed.value, str):
        return False
    if isinstance(value, str) or is_undefined(value):
        return _loosely(typed.value) == _loosely(value if isinstance(value, str) else "undefined")
    number = typed.maybe_typed()
    return number is not None and number.matches(value)


def _loosely(text: str) -> list[str]:
    """A region is the same whatever its spacing, and the order of its conditions."""
    parts = fold(text).replace("≤", "<=").replace("≥", ">=").split(" and ")
    return sorted(re.sub(r" ?([<>=!,]) ?", r"\1", part) for part in parts)


class Choice(NamedTuple):
    raw: Raw
    range: Interval | None = None  # None for a single value

    def holds(self, answer: Answer) -> bool:
        if self.range is None:
            return matches(self.raw, answer)
        value = number_of(answer)
        return value is not None and self.range.holds(exact(value))


def read_choices(raw: Raw, answer: Answer) -> dict[str, Choice]:
    numeric = isinstance(answer, Value) and not isinstance(answer, str)
    pairs = raw.pairs("a letter for each choice, as in {A: less than 2, B: 2 to 5, C: at least 5}")
    return {
        letter: _numeric_choice(option) if numeric else Choice(option) for letter, option in pairs.items()
    }


def _numeric_choice(raw: Raw) -> Choice:
    text = fold(raw.text("a value or a range"))
    if raw.holding(text).maybe_typed():
        return Choice(raw.holding(raw.text().rstrip(".")))
    if text == "undefined" or _NONE_OF_THESE.fullmatch(text):
        return Choice(raw)

    def bound(number: str, inclusive: bool) -> Bound:
        return Bound(raw.holding(number).number(), inclusive)

    if between := _BETWEEN.fullmatch(text):
        return Choice(raw, Interval("", bound(between[1], True), bound(between[2], False)))
    if open_ended := _OR_MORE.fullmatch(text):
        limit = bound(open_ended[1], True)
        return Choice(raw, Interval("", low=limit) if open_ended[2] == "more" else Interval("", high=limit))
    low, high = _LOWER.match(text), _UPPER.search(text)
    between_them = text[low.end() if low else 0 : high.start() if high else len(text)]
    if between_them.strip(", ") not in ("", "but", "and") or not (low or high):
        raise raw.error(
            "Write a number or a range: "
            "'less than 2', '2 to 5', 'at least 2 but less than 5' or 'at least 11'."
        )
    return Choice(raw, Interval("", *[bound(m[2], m[1] in _INCLUSIVE) if m else None for m in (low, high)]))


def letters_for(answer: Answer, choices: dict[str, Choice]) -> list[str]:
    """The letters that hold the answer. Among values that it rounds to, only the nearest."""
    letters = [letter for letter, choice in choices.items() if choice.holds(answer)]
    value = number_of(answer)
    typed = {letter: number for letter in letters if (number := choices[letter].raw.maybe_typed())}
    if value is not None and len(typed) == len(letters) > 1:
        distances = {letter: distance(number.value, value) for letter, number in typed.items()}
        return [letter for letter in letters if distances[letter] == min(distances.values())]
    if value is not None and not letters:  # options printed to few digits may lie over 5% away
        numbers = {letter: choice.raw.maybe_typed() for letter, choice in choices.items()}
        letters = [letter for letter, n in numbers.items() if n and n.value and n.is_rounded_from(value)][:1]
    return letters or [
        letter for letter, choice in choices.items() if _NONE_OF_THESE.fullmatch(fold(str(choice.raw.value)))
    ]
