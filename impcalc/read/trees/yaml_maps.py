"""A tree typed in YAML, as nested maps from conditions to branches, or as its regions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from impcalc.core.conditions import Among, Condition
from impcalc.read.fields import by_keyword
from impcalc.read.nodes import is_keyed_node
from impcalc.read.raw import Raw
from impcalc.read.trees.conditions import ELSE, is_else, parse_condition, parse_conditions
from impcalc.read.trees.sketch import Sketch, check_depth
from impcalc.working.errors import quoted
from impcalc.working.labels import find, fold

_EXAMPLE = "conditions with their branches, as in {age < 25: 9.2, else: 4.1}"
_REGIONS = "each region and then its leaf, as in {age < 60 and power < 100: 6, ...}"
_SIGN = re.compile(r"[^\s<>=]\s*(?:[<>≤≥≠=]|!=)")


class MapReader:
    """Sketches a tree from YAML. With `losses`, a bare number is a leaf's loss, not its prediction."""

    def __init__(self, losses: bool, classes: Sequence[str]) -> None:
        self.losses, self.classes = losses, classes

    def sketch(self, raw: Raw, depth: int = 0) -> Sketch:
        """The node that a map, a list or a lone value stands for, with all below it."""
        sketch = Sketch(raw)
        check_depth(depth, raw)
        if raw.value is None:
            raise raw.error(
                "This branch is empty. Write its prediction, or indent its own branches below it. "
                "Inside braces, put quotes round a condition with a comma."
            )
        branches = dict(raw.pairs(_EXAMPLE)) if isinstance(raw.value, dict) else {}
        if isinstance(raw.value, str):
            self._plain_leaf(sketch, raw)
        elif set(map(fold, branches)) == {"n", "mean"}:  # enough to predict, though not to give an RSS
            entries = by_keyword(raw, _EXAMPLE)
            sketch.number, sketch.name = entries["mean"].number(), f"n = {entries['n'].whole(1)}"
        elif self._is_inner(raw, branches, depth):
            if loss := find("loss", branches):
                sketch.loss = branches.pop(loss).number(0)
            conditions = _conditions(raw, branches)
            for key, branch in branches.items():
                child = self.sketch(branch, depth + 1)
                if key not in conditions:
                    child.branch_name = key
                elif condition := conditions[key]:
                    child.tests = [condition]
                sketch.children.append(child)
        else:
            sketch.node = raw
        return sketch

    def regions(self, raw: Raw) -> Sketch:
        """A root with a child for each region."""
        if isinstance(raw.value, list):
            regions = {f"R{k}": item for k, item in enumerate(raw.value, 1)}
        else:
            regions = raw.pairs(_REGIONS)
        return Sketch(raw, children=[self._region(key, value) for key, value in regions.items()])

    def _region(self, key: str, value: Raw) -> Sketch:
        """A region with its leaf, or a name with its region."""
        with value.blamed():
            if (tests := parse_conditions(key)) or is_else(key):
                return replace(self.sketch(value), tests=tests)
            if isinstance(value.value, str) and (tests := parse_conditions(value.text())):
                return Sketch(value, tests, word=key)
        raise value.error(f"{quoted(key)} is not a region. Write {_REGIONS}.")

    def _plain_leaf(self, sketch: Sketch, raw: Raw) -> None:
        """A leaf that is one word or number."""
        if raw.maybe_typed() is None:
            sketch.word = raw.text()
            if re.fullmatch(r"[\d.]+(, *[\d.]+)+", sketch.word):
                raise raw.error(f"For a leaf's counts or responses, use brackets: [{sketch.word}]")
        elif self.losses:
            sketch.loss = raw.number(0)
        else:
            sketch.number = raw.number()

    def _is_inner(self, raw: Raw, branches: dict[str, Raw], depth: int) -> bool:
        """Whether a map is an inner node with its branches, and not a leaf with its class counts.

        Classes may be called `paid in full` or `loss`, so one such key does not settle it.
        """
        if all(find(key, self.classes) for key in branches):
            return False
        has_rss_beside_branches = len(branches) > 2 and find("rss", branches) and not find("n", branches)
        if self.losses and has_rss_beside_branches:
            raise raw.error("An inner node gives its RSS under the key 'loss'. Write 'loss:' for 'rss:'.")
        may_be_two_classes = len(branches) == 2 and depth > 0
        if self.losses and find("loss", branches) and not may_be_two_classes:
            return True
        if any(_SIGN.search(key) or fold(key) in ELSE or " is " in key for key in branches):
            return True
        nested = any(not isinstance(branch.value, str) for branch in branches.values())
        if nested and not is_keyed_node(raw):
            return True
        return all(isinstance(_condition(*pair), Among) for pair in branches.items())


def _condition(key: str, raw: Raw) -> Condition | None:
    with raw.blamed():
        return parse_condition(key)


def _conditions(raw: Raw, branches: dict[str, Raw]) -> dict[str, Condition | None]:
    """Each branch's condition, with None for `else`. Empty where all the branches have plain names."""
    conditions = {key: _condition(key, branch) for key, branch in branches.items()}
    tested = any(conditions.values())
    untested = (key for key, condition in conditions.items() if not condition)
    names = [key for key in untested if not (is_else(key) if tested else fold(key) in ELSE)]
    for key in names:
        is_empty = branches[key].value is None
        if len(names) < len(branches) or _SIGN.search(key) or is_empty:
            comma = " Inside braces, put quotes round a condition that has a comma." if is_empty else ""
            raise branches[key].error(
                f"{quoted(key)} is not a condition. "
                f"Write one test, such as 'age < 25', 'urban = Y', 'zone in A, B' or 'else'.{comma}"
            )
    if len(names) == 1:
        raise raw.error("A node needs two or more branches. Add the other one at the same indent.")
    return {} if names else conditions
