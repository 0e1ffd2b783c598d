"""Lettered choices: values, or ranges and sets of statements as the exam prints them."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.kinds.compare import Solutions, as_typed, matches
from impcalc.read.raw import Raw
from impcalc.working.blocks import Answer, Value, number_of
from impcalc.working.labels import fold, listed
from impcalc.working.numbers import distance, exact

_WIDTH = 58  # with its margin, an option fits a window of 60 columns
# The patterns are compiled on first use, since most problems have no ranges to choose from.
_NUMBER = r"(\S*\d\S*?)"
_LOWER = rf"(at least|>=|≥|more than|greater than|over|above|>) ?{_NUMBER}(?=,? |$)"
_UPPER = rf"(at most|<=|≤|less than|under|below|<) ?{_NUMBER}$"
_BETWEEN = rf"(?:from )?{_NUMBER} to {_NUMBER}"
_OR_MORE = rf"{_NUMBER} or (more|less)"
_INCLUSIVE = ("at least", ">=", "≥", "at most", "<=", "≤")
_NONE_OF_THESE = (
    r"none of (these|the above)( answers| choices| options)?|(the )?(correct )?answer is not (given|listed).*"
    r"|none of \(?a\)?, \(?b\)?, \(?c\)?,? (or|and) \(?d\)?|(any|some|an) ?other( set| answer)?|other"
)


class Choice(NamedTuple):
    """One option of a multiple-choice question."""

    raw: Raw
    range: Interval | None = None  # None for a single value, or a set of statements

    @property
    def text(self) -> str:
        return as_typed(self.raw)

    @property
    def is_the_rest(self) -> bool:
        """Whether it stands for every answer that no other choice holds."""
        return bool(re.fullmatch(_NONE_OF_THESE, fold(str(self.raw.value))))

    def listed(self, letter: str) -> str:
        """As the question lists it. A long one, such as a statement, goes on under its own first word."""
        return textwrap.fill(f"{letter}. {self.text}", _WIDTH, subsequent_indent=" " * len(f"{letter}. "))

    def holds(self, answer: Answer) -> bool:
        """Whether this is the choice for that answer."""
        if self.range is None:
            return not self.is_the_rest and matches(self.raw, answer)
        value = number_of(answer)
        return value is not None and self.range.holds(exact(value))


def choices_and_key(raw: Raw, answer: Answer, is_unknown: bool) -> tuple[dict[str, Choice], list[str]]:
    """A question's choices, and the letter that holds its answer, if one does."""
    # Of several solutions for an unknown, a question means the one that it offers.
    values: Sequence[Answer] = answer if is_unknown and not isinstance(answer, Value) else [answer]
    if isinstance(answer, Solutions):
        values = answer.meant() or [0]
    choices = left = read_choices(raw, values[0])
    if isinstance(answer, Solutions):
        numbers = {letter: number for letter, each in choices.items() if (number := each.raw.maybe_typed())}
        if accepted := [letter for letter, number in numbers.items() if answer.accepts(number)]:
            return choices, accepted[:1]
        left = {letter: each for letter, each in choices.items() if letter not in numbers}
        values = answer.meant()
    keys = [letters for value in values if (letters := letters_for(value, left))]
    letters = min(keys, key=lambda letters: choices[letters[0]].is_the_rest, default=[])
    if len(letters) > 1:
        raise raw.error(f"The choices {listed(letters)} overlap. Make them distinct.")
    return choices, letters


def read_choices(raw: Raw, answer: Answer) -> dict[str, Choice]:
    """The choices by letter. They may be ranges where the answer is a number."""
    pairs = raw.pairs("a letter for each choice, as in {A: less than 2, B: 2 to 5, C: at least 5}")
    for option in pairs.values():
        if option.value is None and len(option.key) > 1:
            raise option.error(
                "Inside braces, a comma ends a choice. Put quotes round a choice that has one."
            )
    if isinstance(answer, Value) and not isinstance(answer, str):
        return {letter: _numeric_choice(option) for letter, option in pairs.items()}
    return {letter: Choice(option) for letter, option in pairs.items()}


def _numeric_choice(raw: Raw) -> Choice:
    """A value, or a range in the exam's words. "2 to 5" holds its lower end, and not its upper."""
    text = fold(raw.text("a value or a range"))
    if raw.holding(text).maybe_typed():
        return Choice(raw.holding(raw.text().rstrip(".")))
    if text == "undefined" or re.fullmatch(_NONE_OF_THESE, text):
        return Choice(raw)

    def bound(number: str, inclusive: bool) -> Bound:
        return Bound(raw.holding(number).number(), inclusive)

    if between := re.fullmatch(_BETWEEN, text):
        return Choice(raw, Interval("", bound(between[1], True), bound(between[2], False)))
    if open_ended := re.fullmatch(_OR_MORE, text):
        limit = bound(open_ended[1], True)
        return Choice(raw, Interval("", low=limit) if open_ended[2] == "more" else Interval("", high=limit))
    low, high = re.match(_LOWER, text), re.search(_UPPER, text)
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
    return letters or [letter for letter, choice in choices.items() if choice.is_the_rest]
