"""How predictors' decreases in impurity are typed or pasted."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.trees.tokens import has_sign
from impcalc.read.typed.layouts import (
    EVIDENT,
    KeyValues,
    KindInput,
    Layout,
    Reading,
    Readings,
    TextLayout,
    named,
    names_of,
    one,
    optional,
    several,
    shown,
    sums,
)
from impcalc.read.typed.table import TypedColumn, filled_down, is_blank, terms_of, values_in
from impcalc.read.typed.trees import SEVERAL_TREES, names_trees
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import Spellings, counted
from impcalc.working.numbers import Exact, in_full

_MEASURES = (v.RSS, v.MSE, v.DEVIANCE, v.IMPURITY, v.GINI, v.ENTROPY, v.ERROR_RATE, v.TREE_MEASURE)

Decrease = tuple[str, str, Raw]  # its tree, its predictor, and the cell that holds it


def _by_predictor(decreases: Iterable[Decrease]) -> dict[str, list[Raw]]:
    """In a cell, `120+30` is two splits and a dash is none."""
    found: dict[str, list[Raw]] = {}
    for _, predictor, cell in decreases:
        values = [cell.holding("0")] if is_blank(cell) else values_in(cell)
        found.setdefault(predictor, []).extend(term for value in values for term in terms_of(value))
    return found


def _by_tree(decreases: Iterable[Decrease]) -> KeyValues:
    trees: dict[str, list[Decrease]] = {}
    for decrease in decreases:
        name = decrease[0]
        tree = v.heading(name).index.upper() if v.means(name, v.NAMED_TREE) else name
        trees.setdefault(tree, []).append(decrease)
    return {name: _by_predictor(own) for name, own in trees.items()}


def _numbers_trees(column: TypedColumn) -> bool:
    is_index = column.counts_up and (not column.name or column.means(v.ROW_NUMBER, v.PREDICTOR))
    return is_index or names_trees(column)


def _is_other_figure(name: str) -> bool:
    """`Root RSS` and `n` describe a tree, but `Decrease in RSS from age` is a predictor's."""
    heading = v.heading(name)
    is_measure = heading.has(*_MEASURES) and len(name) > 1
    is_decrease = heading.has(v.DECREASE) and not heading.has(v.TOTAL)
    return heading.means(v.TREE_FIGURE) or (is_measure and not is_decrease)


def _is_predictor(column: TypedColumn) -> bool:
    is_known = column.means(v.TREE, v.NAMED_TREE, v.DECREASE, v.TOTAL, *v.FIGURES) and len(column.name) > 1
    is_other = is_known or _is_other_figure(column.name)
    is_numbering = column.is_headed_by_number or _numbers_trees(column)
    return named(column) and sums(column) and not (is_other or is_numbering)


class DecreasesByTree(Layout):
    """A column for each predictor, with its decrease in each tree, or its total."""

    name, example = "trees", "age=120,80,40 region=60,90,0"
    takes_target = True

    tree: TypedColumn | None = optional(holds=_numbers_trees)
    predictors: list[TypedColumn] = several(holds=_is_predictor, any_length=True)

    def readings(self) -> Readings:
        first = self.predictors[0]
        # With the number of trees, a typed list holds a decrease for each split, in whichever tree.
        are_splits = "rounds" in self.options and all(
            each.typed and each.filled == each.cells for each in self.predictors
        )
        if self.height == 1 or (are_splits and not self.tree):
            totals = _by_predictor(("", each.name, cell) for each in self.predictors for cell in each.cells)
            yield Reading(
                {"totals": totals}, f"{first.name} has {shown(first.cells)} in all the trees together"
            )
            return
        self._check_lengths()
        trees = enumerate(names_of(self.tree, self.height))
        decreases = [(tree, each.name, each.cells[row]) for row, tree in trees for each in self.predictors]
        says = f"{first.name} has {shown(first.cells)} in {counted(self.height, 'tree')}"
        yield Reading({"trees": _by_tree(decreases)}, says)

    def _check_lengths(self) -> None:
        longest = max(self.table.columns, key=lambda column: len(column.cells))
        for column in self.predictors:
            if len(column.cells) < self.height:
                raise column.place.error(
                    f"{quoted(column.name)} has {counted(len(column.cells), 'value')}, and "
                    f"{quoted(longest.name)} has {self.height}. "
                    "Give a decrease for each tree, with 0 where a tree does not use the predictor. "
                    "If the values are for each split, add the number of trees with --trees."
                )


def _names_predictors(column: TypedColumn) -> bool:
    are_trees = any(v.means(text, v.NAMED_TREE) for text in column.texts)
    has_heading = not column.name or column.means(v.PREDICTOR, v.CONDITION)
    return column.holds_words and not are_trees and has_heading


def _places_splits(column: TypedColumn) -> bool:
    names_predictors = column.means(v.PREDICTOR) and column.holds_words
    return column.means(v.POSITION, v.CUT, v.CONDITION) and not names_predictors


def _predictor_in(cell: Raw, is_split: bool) -> str:
    """A predictor's name, or that of the one in a split such as `age < 30`."""
    from impcalc.read.trees.conditions import parse_condition

    text = cell.text()
    if _is_other_figure(text):
        raise cell.error(f"{quoted(text)} is no predictor. Delete its row.")
    in_words = is_split and (" in " not in text or "," in text)  # `Years in force` is a name
    with suppress(InputError):
        if (in_words or has_sign(text) or "," in text) and (condition := parse_condition(text)):
            return condition.predictor
    return re.split("[<>≤≥=]", text)[0].strip()


def _is_child(column: TypedColumn) -> bool:
    """A child's RSS or deviance. Other measures need the children's sizes before they can be added."""
    return column.holds_numbers and column.heading.has(v.SIDE) and column.means(v.CHILD_TOTAL)


class DecreasesBySplit(Layout):
    """A row for each split, or with no trees for each predictor. Where a split stands does not matter."""

    name, example = "splits", "age=120 age=30 zone=60 / zone=90"
    takes_target = True

    tree: TypedColumn | None = optional(v.TREE, holds=named)
    predictor: TypedColumn = one(holds=_names_predictors)
    position: list[TypedColumn] = several(least=0, holds=_places_splits)
    decrease: TypedColumn | None = optional(v.DECREASE, holds=sums)
    before: TypedColumn | None = optional(
        v.AS_LEAF, holds=lambda column: column.holds_numbers and not column.means(v.POSITION)
    )
    after: TypedColumn | None = optional(v.BRANCH)
    children: list[TypedColumn] = several(least=0, holds=_is_child)

    def readings(self) -> Readings:
        cells = self._decreases()
        if not cells:
            return
        are_splits, spelled = self.predictor.means(v.CONDITION), Spellings()
        names = [spelled(_predictor_in(cell, are_splits)) for cell in self.predictor.cells]
        decreases = list(zip(filled_down(self.tree.texts) if self.tree else [""] * self.height, names, cells))
        keys = {"trees": _by_tree(decreases)} if self.tree else {"totals": _by_predictor(decreases)}
        yield Reading(keys, f"{names[0]} has a decrease of {shown(cells[:1])}", EVIDENT)

    def _decreases(self) -> Sequence[Raw]:
        """As given, or from the impurity before and after each split. Given both, they must agree."""
        if not (self.before or self.after or self.children):
            return self.decrease.cells if self.decrease else []
        if not self.before:
            return []
        falls = [before - after for before, after in zip(self.before.numbers, self._after())]
        if self.decrease:
            return self.decrease.cells if self.decrease.numbers == falls else []
        return [cell.holding(in_full(fall)) for cell, fall in zip(self.before.cells, falls)]

    def _after(self) -> list[Exact]:
        """The impurity after each split: as given, or as the sum of the two children's."""
        if len(self.children) == 2 and not self.after:
            return list(map(sum, zip(*(child.numbers for child in self.children))))
        return self.after.numbers if self.after and not self.children else []


def _printout(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    from impcalc.kinds.importance.listings import is_importance_listing

    return Reading({"totals": text}) if is_importance_listing(str(text.value)) else None


INPUT = KindInput(
    layouts=(DecreasesByTree, DecreasesBySplit),
    text_layouts=(TextLayout(_printout, is_certain=True), *SEVERAL_TREES),
    settings=("rounds",),
)
