"""A tree typed as nested conditions, or pasted as a listing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from impcalc.core.conditions import Condition, merged
from impcalc.core.trees import DEEPEST_TREE, Tree, finished
from impcalc.read.conditions import ELSE, completed, parse_condition, unquoted
from impcalc.read.files import text_or_file
from impcalc.read.keys import Keys
from impcalc.read.nodes import NodeReader, holds_responses, is_keyed_node
from impcalc.read.raw import Raw
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import find, fold

_EXAMPLE = "conditions with their branches, as in {age < 25: 9.2, else: 4.1}"


class ReadTree(NamedTuple):
    tree: Tree
    notes: list[str]
    places: dict[Tree, Raw]


def read_tree(
    raw: Raw,
    keys: Keys,
    classes: Sequence[str] | None,
    predictors: Sequence[str] | None = None,
    losses: bool = False,
) -> ReadTree:
    """With `losses`, a bare number is a leaf's loss, not its prediction."""
    if isinstance(raw.value, str) and not raw.maybe_typed():
        from impcalc.read.listings import read_listing

        tree, notes = read_listing(text_or_file(raw, keys.inputs), classes, predictors)
        return ReadTree(finished(tree), notes, {})
    reader = _Reader(losses)
    root = reader.tree(raw, "", [], 0)
    leaves = [leaf for leaf in root.leaves if leaf in reader.nodes]
    raws = [reader.nodes[leaf] for leaf in leaves]
    nodes = NodeReader(bool(raws and holds_responses(raws, keys)), classes)
    for leaf, node in zip(leaves, nodes.read_all(raws, empty=True)):
        leaf.node = node
    _name_classes(root, classes, routed="target" in keys or "count" in keys)
    return ReadTree(
        finished(root),
        [note for note in dict.fromkeys(nodes.notes) if "was read as" not in note],
        reader.places,
    )


def _name_classes(root: Tree, classes: Sequence[str] | None, routed: bool) -> None:
    """A word in a leaf is a class, unless a table may yet show that it only names the leaf."""
    spellings: dict[str, str] = {}
    for leaf in root.leaves:
        text = leaf.name if leaf.prediction is None else str(leaf.prediction)
        if known := find(text, classes or ()):
            leaf.prediction, leaf.name = known, ""
        elif leaf.name and not routed and not classes:
            leaf.prediction, leaf.name = spellings.setdefault(fold(leaf.name), leaf.name), ""


class _Reader:
    def __init__(self, losses: bool) -> None:
        self.losses = losses
        self.nodes: dict[Tree, Raw] = {}
        self.places: dict[Tree, Raw] = {}
        self.spellings: dict[str, str] = {}

    def tree(self, raw: Raw, condition: Condition | str, reach: list[Condition | str], depth: int) -> Tree:
        tree = Tree(condition)
        self.places[tree] = raw
        if depth > DEEPEST_TREE:
            raise raw.error(f"The tree is over {DEEPEST_TREE} levels deep, the limit.")
        if raw.value is None:
            raise raw.error(
                "This branch is empty. Write its prediction, or indent its own branches below it. "
                "Inside braces, put quotes round a condition with a comma."
            )
        if isinstance(raw.value, str):
            if raw.maybe_typed() is None:
                tree.name = raw.text()
            elif self.losses:
                tree.loss = raw.number(0)
            else:
                tree.prediction = raw.number()
            return tree
        branches = dict(raw.pairs(_EXAMPLE)) if isinstance(raw.value, dict) else {}
        loss = find("loss", branches)
        conditions = {key: self._condition(key, branch) for key, branch in branches.items() if key != loss}
        tested = [key for key in conditions if conditions[key] or fold(key) in ELSE]
        nested = any(not isinstance(branch.value, str) for branch in branches.values())
        # Classes may be called `paid in full` or `loss`, so one such key does not make an inner node.
        conditional = bool(tested) and (
            len(tested) == len(conditions) or nested or any(not re.search(r"\sin\s", key) for key in tested)
        )
        named = bool(loss and self.losses and len(branches) != 2) or (nested and not is_keyed_node(raw))
        if not conditional and not named:
            self._refuse_broken_condition(branches, nested=False)
            self.nodes[tree] = raw
            return tree
        if loss:
            tree.loss = branches.pop(loss).number(0)
        if conditional:
            for key in conditions.keys() - set(tested):
                raise branches[key].error(_not_a_condition(key, branches[key]))
            full: Sequence[Condition | str] = completed(
                list(conditions.values()), list(branches.values()), reach
            )
        else:
            self._refuse_broken_condition(branches, nested=True)
            if len(branches) == 1:
                raise raw.error("A node needs two or more branches. Add the other one at the same indent.")
            full = list(branches)
        tree.children = [
            self.tree(branch, c, merged([*reach, c]), depth + 1) for branch, c in zip(branches.values(), full)
        ]
        return tree

    def _condition(self, key: str, raw: Raw) -> Condition | None:
        try:
            condition = parse_condition(key)
        except InputError as error:
            raise raw.error(error.message) from None
        if condition is None:
            return None
        name = condition.predictor
        return condition._replace(
            predictor=unquoted(name) if name[0] == '"' else self.spellings.setdefault(fold(name), name)
        )

    def _refuse_broken_condition(self, branches: dict[str, Raw], nested: bool) -> None:
        for key, branch in branches.items():
            if re.search(r"\w\s*[<>≤≥=]", key) or (nested and branch.value is None):
                raise branch.error(_not_a_condition(key, branch))


def _not_a_condition(key: str, raw: Raw) -> str:
    comma = " Inside braces, put quotes round a condition that has a comma." * (raw.value is None)
    return (
        f"{quoted(key)} is not a condition. "
        f"Write one test, such as 'age < 25', 'urban = Y', 'zone in A, B' or 'else'.{comma}"
    )
