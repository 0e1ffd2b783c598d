"""The way of a whole table down a tree."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from impcalc.core.conditions import Among, Condition, Interval, at_the_cut
from impcalc.core.nodes import Classes
from impcalc.core.table import Column, Dataset, Ints, Levels, Mask, as_typed, is_missing, take
from impcalc.core.trees import Tree, finished, larger_child, no_branch
from impcalc.working.blocks import value_of
from impcalc.working.errors import InputError
from impcalc.working.labels import find
from impcalc.working.numbers import exact, in_full


class Routed(NamedTuple):
    rows: dict[Tree, Ints]  # the rows that reach each node
    by_default: int  # how many times a row followed the larger child


def route(
    root: Tree, columns: Mapping[str, Column], rows: Ints, place: Callable[[int, str], str] | None
) -> Routed:
    """A row that no branch takes is an error at its `place`; with no `place` it follows the larger child."""
    reached = {root: rows}
    by_default = 0
    for tree in root.inner:
        here = reached[tree]
        values = take(columns[tree.predictor], here)
        masks = [holds(child.condition, values) for child in tree.children]
        lost = ~np.logical_or.reduce(masks)
        if lost.any():
            first = int(lost.argmax())
            if place:
                text = None if is_missing(values)[first] else cell_text(values, first)
                raise InputError(no_branch(tree, text), place(int(here[first]), tree.predictor))
            by_default += int(lost.sum())
            larger = (
                tree.children.index(larger_child(tree))
                if tree.node
                else int(np.argmax([m.sum() for m in masks]))
            )
            masks[larger] |= lost
        reached |= {child: here[mask] for child, mask in zip(tree.children, masks)}
    return Routed(reached, by_default)


def cell_text(column: Column, row: int) -> str:
    if is_missing(take(column, np.array([row])))[0]:
        return "NA"
    return column.names[column.codes[row]] if isinstance(column, Levels) else in_full(as_typed(column[row]))


def holds(condition: Condition | str, values: Column) -> Mask:
    if isinstance(condition, Among):
        assert isinstance(values, Levels)
        present, position = np.unique(values.codes, return_inverse=True)
        taken = [code >= 0 and condition.holds(values.names[code]) for code in present.tolist()]
        among: Mask = np.array(taken, bool)[position]
        return among
    assert isinstance(condition, Interval) and not isinstance(values, Levels)
    mask: Mask = condition.holds(values, float)
    for bound in condition.bounds:
        # A float can equal a cut's float without being on the cut: exact values decide.
        near = values == float(bound.cut)
        if near.any():
            value = as_typed(float(bound.cut))
            mask[near] = (at_the_cut(condition) if value == bound.cut else condition).holds(value)
    return mask


def refilled(root: Tree, data: Dataset, routed: Routed) -> Tree:
    """The tree with the table's rows in its nodes. A leaf that predicted something still predicts it."""

    def fill(tree: Tree) -> Tree:
        if tree.children:
            return Tree(tree.condition, [fill(child) for child in tree.children])
        node = data.node(routed.rows[tree])
        predicted = tree.predicted()
        stated = None if predicted is None else value_of(predicted)
        if isinstance(node, Classes) and stated is not None:
            text = stated if isinstance(stated, str) else in_full(exact(stated))
            stated = find(text, node.names) or text
        elif isinstance(node, Classes):
            stated = find(tree.name, node.names)
        name = "" if isinstance(stated, str) and find(tree.name, [stated]) else tree.name
        return Tree(tree.condition, (), node, exact(stated) if isinstance(stated, float) else stated, name)

    return finished(fill(root))
