"""What some names suggest together: classes or levels, two opposites, or one class spelled twice."""

from collections.abc import Sequence
from enum import IntEnum

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.words import is_condition
from impcalc.working.labels import Spellings


class Likeness(IntEnum):
    """What some names are like. The higher, the likelier they are to be classes."""

    NODES = -2  # Left, Node 1, age < 25
    LEVELS = -1  # Male, Urban
    UNKNOWN = 0
    SIGNS = 1  # Yes, 0, High
    OUTCOMES = 2  # Fraud, No claim


def likeness(names: Sequence[str]) -> Likeness:
    names = [name for name in names if not v.means(name, v.TOTAL)] or names
    headings = list(map(v.heading, names))
    are_nodes = any(each.means(v.NAMED_NODE, v.SIDE, v.PARENT, v.COMPARING) for each in headings)
    if are_nodes or any(is_condition(each.text) for each in headings) or _are_numbered_levels(names):
        return Likeness.NODES
    if any(each.has(v.EVENT, v.NON_EVENT) or each.means(v.CLASS, v.NAMED_CLASS) for each in headings):
        return Likeness.OUTCOMES
    if any(each.means(v.LEVEL) for each in headings):
        return Likeness.LEVELS
    are_signs = all(each.means(v.YES, v.NO, v.POSITIVE, v.NEGATIVE, v.GRADE, v.TOTAL) for each in headings)
    return Likeness.SIGNS if are_signs or are_opposites(names) else Likeness.UNKNOWN


def _are_numbered_levels(names: Sequence[str]) -> bool:
    """As Zone 1 and Zone 2 are, and the predictors X 1 and X 2 are not."""
    stems = {name.rpartition(" ")[0].lower() for name in names if name.rpartition(" ")[2].isdigit()}
    are_levels = all(v.heading(name).index and v.means(name, v.COMMON_PREDICTOR) for name in names)
    return len(stems) == 1 and are_levels and not stems & {"x", ""}


def is_figure(name: str) -> bool:
    """Whether a name is that of something worked out or set, such as RSS or alpha."""
    return len(name) > 1 and v.means(name, *v.FIGURES, *v.SETTINGS.values()) and not v.means(name, v.RESPONSE)


def is_own_name(name: str) -> bool:
    """Whether a name could be an observation's: it has no meaning that would make it something else."""
    is_label = len(name) == 1 or name.isdigit() or v.means(name, v.NAMED_ROW)
    heading = v.heading(name)
    is_other_figure = heading.has(v.OUTPUT, v.CUMULATIVE, v.RESIDUAL) and not heading.has(v.ROW)
    return is_label or not (is_other_figure or v.is_known(name, with_own_words=True))


def child_in(name: str) -> str:
    """The `Left` of `Left Yes`, or the `Node 1` of `Yes in node 1`. Else empty."""
    words = name.replace("_", " ").replace(":", " ").split()
    runs = (" ".join(words[at : at + size]) for size in (2, 1) for at in range(len(words) - size + 1))
    return next((run for run in runs if v.means(run, v.SIDE, v.NAMED_NODE)), "")


def are_opposites(names: Sequence[str], strictly: bool = False) -> bool:
    """Whether two names leave no room for a third, as yes and no do; or, less strictly, fraud and honest."""
    if len(names) != 2:
        return False
    first, second = map(v.heading, names)
    return _is_opposite(first, second, strictly) or _is_opposite(second, first, strictly)


def is_denial_of(other: v.ParsedHeading, one: v.ParsedHeading) -> bool:
    """As `No loss` is of `Loss`."""
    if other.text.lower() in (f"non{one.text.lower()}", f"un{one.text.lower()}"):
        return True
    if not other.has(v.DENIAL) or one.has(v.DENIAL):
        return False
    subject = one.without(v.COUNT_OF).lower().rpartition(" ")[2].rstrip("s")
    return bool(subject) and subject in other.text.lower()


def _is_opposite(one: v.ParsedHeading, other: v.ParsedHeading, strictly: bool) -> bool:
    if is_denial_of(other, one):
        return True
    are_signs = one.means(v.POSITIVE) and other.means(v.NEGATIVE) and not one.text.isdigit()
    are_outcomes = one.means(v.EVENT) and other.means(v.NON_EVENT)
    is_closed = not other.means(v.REST) or not strictly
    return (one.means(v.YES) and other.means(v.NO)) or are_signs or (are_outcomes and is_closed)


def are_siblings(names: Sequence[str]) -> bool:
    """Whether names are of one series, as A and B are, or `Sprinklers` and `No sprinklers`."""
    words = [set(v.words_of(name)) for name in names]
    are_letters = all(len(name) == 1 and name.isupper() for name in names) and not {"X", "Y"} <= set(names)
    return are_letters or bool(set.intersection(*words))


def same_classes(values: Sequence[Raw]) -> list[Raw]:
    """The values with each class in one spelling: beside `yes` and `no`, `Y` is yes."""
    words = [value for value in values if value.text()[:1].isalpha()]
    signs = {value: v.means(value.text(), v.YES) for value in words if v.means(value.text(), v.YES, v.NO)}
    if len(signs) == len(words):
        first = {sign: value.text() for value, sign in reversed(signs.items())}
        spellings = {value: first[sign] for value, sign in signs.items()}
    else:
        spellings = dict(zip(words, map(Spellings(), map(Raw.text, words))))
    return [value.holding(spellings[value]) if value in spellings else value for value in values]
