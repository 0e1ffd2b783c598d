"""The answer that a question states, from which x is found: `gini = 0.42`, or `variance <= 10.7`."""

import operator
import re
from fractions import Fraction
from typing import NamedTuple

from impcalc.kinds.compare import matches
from impcalc.read.raw import Raw
from impcalc.working.numbers import Typed

_RELATIONS = {
    "=": (operator.eq, ""),
    "<": (operator.lt, "below "),
    "<=": (operator.le, "at most "),
    ">": (operator.gt, "above "),
    ">=": (operator.ge, "at least "),
}
_INEQUALITY = re.compile(r"(?P<name>[^=]*?) *(?P<relation>[<>]=?) *(?P<value>[^<>=]*)")
_EQUALS = re.compile(r"(?<![<>!])=")


class Given(NamedTuple):
    name: str  # as typed; empty for the main answer
    relation: str
    value: Raw
    number: Typed | None  # None for a word, such as a class

    @property
    def is_equation(self) -> bool:
        return self.relation == "="

    @property
    def target(self) -> Fraction:
        """The stated number, for an answer that is one."""
        return (self.number or self.value.typed()).value

    @property
    def in_words(self) -> str:
        """The stated answer for a sentence, as in `at most 10.7`."""
        return _RELATIONS[self.relation][1] + self.value.text()

    def is_met_by(self, answer: Fraction | str) -> bool:
        if isinstance(answer, str):
            # A list, such as a ranking, comes here with its items joined.
            return self.is_equation and any(
                matches(self.value, each) for each in (answer, answer.split(", "))
            )
        return self.number is not None and bool(_RELATIONS[self.relation][0](answer, self.number.value))

    def is_rounded_from(self, answer: Fraction | str | None) -> bool:
        """Whether an equation states this answer, to the digits typed."""
        if self.number is None or not isinstance(answer, Fraction):
            return False
        return self.is_equation and self.number.matches(answer)


def read_given(raw: Raw) -> Given:
    """Read the stated answer: `VALUE`, `NAME=VALUE`, `NAME <= VALUE`, `<= VALUE`, or {NAME: VALUE}."""
    name = ""
    if not isinstance(raw.value, str):
        pairs = raw.pairs("one answer's name and its value, as in {gini: 0.42}")
        if len(pairs) != 1:
            raise raw.error("One unknown needs one stated answer, as in: given: {gini: 0.42}")
        ((name, raw),) = pairs.items()
    text = raw.text("a value, such as 0.42 or <= 10.7").replace("≤", "<=").replace("≥", ">=")
    inequality = _INEQUALITY.fullmatch(text)
    # Under a name, `age < 30` is a value: the split that wins.
    if inequality and not (name and inequality["name"]):
        value = raw.holding(inequality["value"])
        return Given(name or inequality["name"], inequality["relation"], value, value.typed())
    if not name:
        *before, text = _EQUALS.split(text)
        name = "=".join(before).strip()
    value = raw.holding(text.strip())
    if not value.text():
        raise raw.error("The stated answer is missing. Write it as in: --given gini=0.42")
    return Given(name, "=", value, value.maybe_typed())
