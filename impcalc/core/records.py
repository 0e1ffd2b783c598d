"""The way of a record down a tree. A table's rows take their branches by the same `Router`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from impcalc.core.conditions import DATE, PERCENT, Among, Interval, at_the_cut
from impcalc.core.levels import KnownLevels
from impcalc.core.trees import Tree, larger_child
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import MISSING, find_column, fold, listed
from impcalc.working.numbers import Exact, distance, in_full, quotient

ONLY_NAMES = (
    "The branches have names, not conditions, so no row can follow them. Write tests such as 'age < 25'."
)
_MANY_TIMES = 3  # no share is this large, so beside a percentage such a number is one too


class Cell(NamedTuple):
    text: str
    number: Exact | None = None
    unit: str | None = None  # as typed after the number; None where that is not known, as in a table

    @property
    def is_missing(self) -> bool:
        return fold(self.text) in MISSING


class Record(NamedTuple):
    values: Mapping[str, Cell]
    place: str


class Turn(NamedTuple):
    at: Tree
    value: Cell
    to: Tree
    by_default: bool


class Router:
    """Matches values to the branches of one tree.

    `trained_on` holds each predictor's levels in the training table, where they are known. With
    `follow_larger`, a missing value follows the larger child, and so does such a level that a node lacks.
    """

    def __init__(
        self, root: Tree, follow_larger: bool = False, trained_on: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self.root = root
        self.follow_larger = follow_larger
        named: dict[str, list[str]] = {}
        for tree in root.walk():
            if isinstance(tree.condition, Among):
                named.setdefault(tree.condition.predictor, []).extend(tree.condition.levels)
        self.trained = set()
        for predictor, levels in (trained_on or {}).items():
            if name := find_column(predictor, named):
                self.trained.add(name)
                named[name] += levels
        self.levels = {predictor: KnownLevels(predictor, levels) for predictor, levels in named.items()}

    def branch(self, tree: Tree, value: Cell) -> Tree | None:
        """The child that takes this value, if any does."""
        if isinstance(tree.split, Among):
            level = self.levels[tree.predictor].find(value.text)
            if level is None and value.is_missing:
                return None
            text = value.text if level is None else level
            taken = (c for c in tree.children if isinstance(c.condition, Among) and c.condition.holds(text))
            return next(taken, None)
        if value.is_missing:
            return None
        has = f"{tree.predictor} is {quoted(value.text)}"
        if value.number is None:
            raise InputError(f"{has}, but the tree tests {quoted(str(tree.split))}. Write a number.")
        check_numeric_cuts(tree)
        if advice := _other_units(_interval(tree.children[0]), value, value.number):
            raise InputError(f"{has}, but the tree tests '{tree.split}'. {advice}")
        return next((child for child in tree.children if takes(_interval(child), value.number)), None)

    def descend(self, record: Record) -> list[Turn]:
        """The branches that an observation takes, from the root to its leaf."""
        turns = []
        tree = self.root
        try:
            while tree.children:
                turns.append(self._turn(tree, record))
                tree = turns[-1].to
        except InputError as error:
            raise InputError(error.message, record.place) from None
        return turns

    def _turn(self, tree: Tree, record: Record) -> Turn:
        value = _value(tree, record)
        child = self.branch(tree, value)
        known = tree.predictor in self.trained and self.levels[tree.predictor].find(value.text) is not None
        may_follow_larger = self.follow_larger and (value.is_missing or known)
        if child is None and not may_follow_larger:
            raise InputError(no_branch(tree, value))
        return Turn(tree, value, child or larger_child(tree), child is None)

    def possible_leaves(self, tree: Tree, record: Record) -> Iterator[Tree]:
        """Every leaf that the record could reach, given that printed cuts are rounded."""
        if not tree.children:
            yield tree
            return
        try:
            turn = self._turn(tree, record)
        except InputError:  # off its own way, the record may lack a predictor
            yield from tree.leaves
            return
        number = turn.value.number
        in_doubt = number is not None and tree.rounding and distance(number, cut_of(tree)) <= tree.rounding
        for child in tree.children if in_doubt else [turn.to]:
            yield from self.possible_leaves(child, record)


def _other_units(condition: Interval, value: Cell, number: Exact) -> str:
    """What to write, where a value in other units than the cut might take the wrong branch."""
    bound = condition.bounds[0]
    unit = DATE if bound.is_date else bound.unit
    if value.unit in (None, unit):
        return ""
    if DATE in (unit, value.unit):
        return f"Write a date such as {bound}." if bound.is_date else "Write a number."
    if unit and value.unit:
        return "Give it in percent." if unit == PERCENT else f"Give it in {unit}s."
    taken = takes(condition, number)
    if value.unit == PERCENT and bound.cut >= _MANY_TIMES and taken != takes(condition, 100 * number):
        return f"If the cut is in percent, write {in_full(100 * number)}; if not, {in_full(number)}."
    if unit == PERCENT and number >= _MANY_TIMES and taken != takes(condition, quotient(number, 100)):
        return f"That cut was typed in percent: write {value.text}%."
    return ""


def symbols_at(tree: Tree) -> list[str]:
    """The cuts of this node that are symbols."""
    intervals = [child.condition for child in tree.children if isinstance(child.condition, Interval)]
    return [bound.text for condition in intervals for bound in condition.bounds if bound.is_symbol]


def check_numeric_cuts(tree: Tree) -> None:
    if symbols := symbols_at(tree):
        raise InputError(
            f"The cut {symbols[0]} is a symbol, so no value can be compared with it. Write its number."
        )


def takes(condition: Interval, number: Exact) -> bool:
    on_cut = any(bound.cut == number for bound in condition.bounds)
    return bool((at_the_cut(condition) if on_cut else condition).holds(number))


def _interval(child: Tree) -> Interval:
    assert isinstance(child.condition, Interval)
    return child.condition


def cut_of(tree: Tree) -> Exact:
    return _interval(tree.children[0]).bounds[0].cut


def no_branch(tree: Tree, value: Cell) -> str:
    """Why a value goes nowhere at this node, and what to do."""
    if value.is_missing:
        return (
            f"{tree.predictor} is missing, and the tree splits on it. Give a value. "
            "In a tree file whose leaves hold counts or rows, 'missing: larger' follows the larger child."
        )
    advice = "Check its spelling, or add it to a branch. Put quotes round a level that holds a comma."
    if isinstance(tree.split, Interval):
        advice = "Make one of them <= or >=."
    branches = listed([quoted(str(child.condition)) for child in tree.children])
    return f"No branch takes {tree.predictor} = {value.text}: the split has {branches}. {advice}"


def _value(tree: Tree, record: Record) -> Cell:
    """The observation's value of the predictor on which a node splits."""
    if not tree.predictor:
        raise InputError(ONLY_NAMES)
    name = find_column(tree.predictor, record.values)
    if name is None:
        hint = suggest(tree.predictor, record.values, " ").replace("Did you mean", "Is it")
        lack = f"The observation has no {quoted(tree.predictor)}, on which the tree splits."
        raise InputError(f"{lack} Add it. {hint}".strip())
    return record.values[name]
