"""Whether a typed value is an answer, compared as what it is: a number, a class, a condition or a set."""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol, runtime_checkable

from impcalc.core.conditions import Among, Bound, Condition, Interval, merged
from impcalc.read.raw import Raw
from impcalc.working.blocks import Answer, Blocks, Value, joined, value_of
from impcalc.working.errors import InputError
from impcalc.working.expr import Part
from impcalc.working.labels import NO, YES, fold, keyword, listed
from impcalc.working.numbers import DIGITS, Number, Typed, is_undefined, round_half_up

_BETWEEN_ITEMS = re.compile(r",? (?:and|then|or|&) |[,;>]")
_SORT_OF_LABEL = re.compile(r"^(class|node|split|model|subtree) ")
# As the working prints a split of levels: "zone: A, B vs C".
_GROUPING = re.compile(r"(?:([^:]+): ?)?(.+?) (?:vs\.?|versus|\|) .+")


@runtime_checkable
class NamedSet(Protocol):
    """An answer that is a set with wordings of its own, such as "I and III only"."""

    def __iter__(self) -> Iterator[str]: ...

    def sentence(self) -> str: ...

    def named_by(self, raw: Raw) -> frozenset[str]: ...

    def misjudged(self, typed: Raw | None) -> Blocks: ...


@runtime_checkable
class Solutions(Protocol):
    """An answer that is every value of an unknown that will do: some roots, or a range."""

    @property
    def ranges(self) -> Sequence[Interval]: ...

    @property
    def whole_ranges(self) -> Sequence[Interval]: ...

    def accepts(self, typed: Typed) -> bool: ...

    def parts(self) -> list[Part]: ...

    def meant(self) -> list[Number]: ...


def answer_parts(answer: Answer, separator: str = ", ") -> list[Part]:
    """An answer as it stands in a sentence, after "is"."""
    if isinstance(answer, Value):
        return [answer]
    if isinstance(answer, Solutions):
        return answer.parts()
    if isinstance(answer, NamedSet):
        return [listed(list(map(str, answer))) or "none"]
    return joined(answer, separator) or ["none"]


def as_typed(raw: Raw) -> str:
    values = raw.value if isinstance(raw.value, list) else [raw]
    return ", ".join(value.text("a value or a list of values") for value in values)


def items_of(typed: Raw) -> list[Raw]:
    """The items of a typed list: "A, B and C", "A > B > C" or "{A, B}"."""
    if isinstance(typed.value, list):
        return typed.value
    text = typed.text("a list").strip("[]{}")
    between = ", " if re.search(r"\d,\d{3}\b", text) and ", " in text else _BETWEEN_ITEMS  # 1,200, 900
    return [typed.holding(word.strip()) for word in re.split(between, text)]


def matches(typed: Raw, answer: Answer) -> bool:
    """Whether what was typed is the whole answer. The items of a list must come in order."""
    if isinstance(answer, Value):
        return _matches_value(typed, value_of(answer))
    if isinstance(answer, NamedSet):
        return answer.named_by(typed) == set(answer)
    if isinstance(typed.value, str) and len(answer) == 1:
        return matches(typed, answer[0])
    ways = [items_of(typed)]
    if isinstance(typed.value, str):  # for labels that hold an "and" or a ">", or are parted by spaces alone
        ways += [list(map(typed.holding, typed.value.split(between))) for between in (",", " > ", None)]
    return any(len(items) == len(answer) and all(map(matches, items, answer)) for items in ways)


def is_among(typed: Raw, answer: Sequence[Value]) -> bool:
    """Whether all that was typed, one value or several, is in the list."""
    return any(
        all(any(matches(item, value) for value in answer) for item in items)
        for items in ([typed], items_of(typed))
    )


def _matches_value(typed: Raw, value: Number | str) -> bool:
    if not isinstance(typed.value, str):
        return False
    if isinstance(value, str):
        return _is_same_class(typed.value, value) or _is_same_region(typed.value, value)
    if is_undefined(value):
        return fold(typed.value) == "undefined"
    number = typed.maybe_typed()
    return number is not None and number.matches(value)


def _is_same_class(typed: str, label: str) -> bool:
    """Y is yes, and so is true. But N is not F, since those may be two classes."""
    first, second = (re.sub(r" ?([<>=!,]) ?", r"\1", fold(text)) for text in (typed, label))
    if first == second:
        return True
    if {first, second} <= YES or {first, second} <= NO:
        return first[0] == second[0] or min(len(first), len(second)) > 1
    return first == _SORT_OF_LABEL.sub("", second) or second == _SORT_OF_LABEL.sub("", first)


def conditions_in(text: str) -> list[Condition]:
    """The conditions of a region, one for each predictor. Empty for text that is no condition."""
    from impcalc.read.trees.conditions import parse_conditions  # which most answers can do without

    try:
        found = parse_conditions(text)
    except InputError:
        return []
    return merged(condition._replace(predictor=keyword(condition.predictor)) for condition in found)


def _is_same_region(typed: str, region: str) -> bool:
    """A region is the same however its conditions are written, and in whatever order."""
    conditions = conditions_in(region)
    return bool(conditions) and set(map(_meaning, conditions)) == set(map(_meaning, conditions_in(typed)))


def _meaning(condition: Condition) -> object:
    if isinstance(condition, Among):
        return condition.predictor, frozenset(map(fold, condition.levels)), condition.negated
    ends = (bound and (str(bound), bound.closed) for bound in (condition.low, condition.high))
    return condition.predictor, *ends


def split_in(text: str) -> Condition | None:
    """One side of the split that a text names, as "x < 22.5" and "zone: A, B vs C" do."""
    if grouping := _GROUPING.fullmatch(text):
        levels = (level.strip(" {}") for level in grouping[2].split(","))
        return Among(keyword(grouping[1] or ""), tuple(levels))
    conditions = conditions_in(text)
    return conditions[0] if len(conditions) == 1 else None


def is_cut(typed: Raw, predictor: str, cut: Answer) -> bool:
    """Whether what was typed is this cutpoint or group of levels: bare, or as either side of the split.

    A cutpoint is not rounded, since that would move observations across it.
    """
    side = split_in(typed.text())
    if side and side.predictor in ("", keyword(predictor)):
        if isinstance(side, Interval) and len(side.bounds) > 1:
            return False
        stated = list(map(str, side.bounds if isinstance(side, Interval) else side.levels))
        typed = typed.holding(stated[0] if isinstance(cut, Value) and len(stated) == 1 else ", ".join(stated))
    if not isinstance(cut, Value):
        return is_among(typed, cut) and (len(items_of(typed)) == len(cut) or matches(typed, cut))
    number, value = typed.maybe_typed(), value_of(cut)
    if isinstance(value, str):  # a date
        return matches(typed, value)
    return number is not None and number.value in (value, round_half_up(value, DIGITS))


def is_range(typed: Raw, solutions: Solutions) -> bool:
    """Whether what was typed is every value of the unknown, as "x < 25" or "x < 2 or x > 5" may be."""
    stated = list(map(split_in, typed.text().split(" or ")))

    def is_same(given: Condition | None, right: Interval) -> bool:
        if not isinstance(given, Interval):
            return False
        return is_same_end(given.low, right.low) and is_same_end(given.high, right.high)

    def is_same_end(given: Bound | None, right: Bound | None) -> bool:
        if given is None or right is None:
            return given is right
        return given.closed == right.closed and matches(typed.holding(str(given)), right.cut)

    return any(
        len(stated) == len(ranges) and all(map(is_same, stated, ranges))
        for ranges in (solutions.ranges, solutions.whole_ranges)
    )


def is_first_split(typed: Raw, splits: str) -> bool:
    """Whether what was typed is either side of one of the splits that "or" joins."""
    for split in filter(None, map(split_in, splits.split(" or "))):
        cut = str(split.bounds[0]) if isinstance(split, Interval) else list(split.levels)
        if split_in(typed.text()) and is_cut(typed, split.predictor, cut):
            return True
    return matches(typed, splits)
