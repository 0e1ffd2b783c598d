"""Named columns, typed or pasted, and what their headings say that they hold."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from impcalc.read.line import Entries
from impcalc.read.raw import Raw
from impcalc.working.errors import InputError
from impcalc.working.labels import fold
from impcalc.working.numbers import Exact

Nested = Raw | str | Sequence["Nested"] | Mapping[str, "Nested"]

_MODEL = (
    r"glm|gbm|gam|xgboost|tree|forest|rf|boost(?:ing|ed)?|bagg(?:ing|ed)|logistic|current|proposed|old|new"
    r"|challenger|champion|model ?\w?"
)
# The first role whose pattern is in a heading is the column's.
_ROLES = {
    "sort ratio": rf"^sort|^ratio\b|^(?:{_MODEL}|\w) ?/ ?(?:{_MODEL}|\w)$",
    "bin": r"^(?!.*(?:actual|pred)).*\b(?:bin|bucket|(?:dec|quant|quint|quart|vigint|percent)ile)s?\b",
    "actual": r"\b(?:actuals?|observed|true|truth|target|response|outcome)\b",
    "predicted": r"\b(?:pred|predict\w+|expected|fitted|scores?|prob|probabilit\w+|[yp] ?hat)\b|^[absp]$"
    r"|^pr? ?\(.*\)$",
    "premium": r"(?<!pure )\bprem(?:iums?)?\b",
    "size": r"^(?:n|total|size|count|freq|rows|observations|number|(?:number of )?policies)$",
    "exposure": r"^(?!.*(?:\bper\b|/)).*\b(?:exposures?|weights?|cars|vehicles|years)\b",
    "label": r"^$|^(?:leaf|(?:terminal )?node|region|group|policy|risk|id|row|territory|segment|insured)\b"
    r"|\w (?:id|no|number|#)$",
    "model": rf"\b(?:{_MODEL})\b",
    "outcome": r"\b(?:loss|losses|claims?|pure premium|frequency|severity|cost|fraud|lapsed?|class)\b"
    r"|^(?:y|obs)$",
}
_RATE = re.compile(r"/|\b(?:rate|pure premium|pp|frequency|severity|average|avg|mean|per|loss cost)s?\b")


def words(heading: str) -> str:
    """`Model_A` and `model.a` are `model a`."""
    return re.sub(r"[_. -]+", " ", fold(heading)).strip()


def role(heading: str) -> str | None:
    return next((name for name, pattern in _ROLES.items() if re.search(pattern, words(heading))), None)


def says_rate(heading: str) -> bool:
    return bool(_RATE.search(words(heading)))


def is_loss_ratio(heading: str) -> bool:
    return bool(re.search(r"\b(?:loss ratios?|lr)\b", words(heading)))


def placed(value: Nested, where: Raw) -> Raw:
    """Text, lists and maps as if they had been typed there. What was typed keeps its own place."""
    if isinstance(value, Raw):
        return value
    if isinstance(value, str):
        return where.holding(value)
    if isinstance(value, Mapping):
        return where.holding({key: placed(item, where) for key, item in value.items()})
    return where.holding([placed(item, where) for item in value])


class Headed(NamedTuple):
    columns: Mapping[str, list[Raw]]
    options: Mapping[str, Raw]  # the keys that are settled already
    where: Raw  # the place of the whole table

    def having(self, *roles: str | None) -> list[str]:
        return [name for name in self.columns if self.role(name) in roles]

    def role(self, name: str) -> str | None:
        """The heading's role, unless each row has a name of its own there, as in Claim A, B, C."""
        said, cells = role(name), self.columns[name]
        if said in ("bin", "actual", "predicted") or not 2 < len(cells) == self.distinct(name):
            return said
        return "label" if all(cell.text()[:1].isalpha() for cell in cells) else said

    def numbers_the_rows(self, name: str) -> bool:
        """Whether it is the first column, and counts up by one. Small amounts may do so by chance."""
        if name != next(iter(self.columns)) or not self.is_numeric(name):
            return False
        return {after - before for before, after in pairwise(self.numbers(name))} == {1}

    def numbers(self, name: str) -> list[Exact]:
        return [cell.number() for cell in self.columns[name]]

    def is_numeric(self, name: str, test: Callable[[Exact], bool] = lambda value: True) -> bool:
        with suppress(InputError):
            return all(map(test, self.numbers(name)))
        return False

    def distinct(self, name: str) -> int:
        return len({fold(cell.text()) for cell in self.columns[name]})

    def entries(self, **keys: Nested) -> Entries:
        return {key: placed(value, self.where) for key, value in keys.items()}
