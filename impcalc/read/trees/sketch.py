"""A tree as it was typed, in any notation, and the step from that sketch to a checked tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from impcalc.core import partitions
from impcalc.core.conditions import Condition, Interval, merged, range_in, region_text
from impcalc.core.trees import DEEPEST_TREE, Tree
from impcalc.read.raw import MOST_VALUES, Raw
from impcalc.read.trees.branches import completed, equalities_as_ranges
from impcalc.working.errors import InputError, quoted
from impcalc.working.numbers import Exact


@dataclass(eq=False)
class Sketch:
    """One node. The branch into it has tests, or a plain name, or neither, and is then the `else`."""

    place: Raw
    tests: list[Condition] = field(default_factory=list)  # all must hold: a rule or a region has several
    branch_name: str = ""
    children: list["Sketch"] = field(default_factory=list)
    node: Raw | None = None  # its counts or responses, in one of a node's forms
    number: Exact | None = None  # that it predicts
    word: str = ""  # the class that it predicts, or else its name
    name: str = ""
    loss: Exact | None = None
    spare_loss: Exact | None = None  # one that is stated beside predictions, which the task uses instead

    def walk(self) -> Iterator["Sketch"]:
        stack = [self]
        while stack:
            sketch = stack.pop()
            yield sketch
            stack += reversed(sketch.children)


def check_depth(depth: int, place: Raw) -> None:
    if depth > DEEPEST_TREE:
        raise place.error(f"The tree is over {DEEPEST_TREE} levels deep, the limit.")


def _has_else_on_both_sides(sketch: Sketch, reach: Sequence[Condition | str]) -> bool:
    """As in `if 25 <= age < 40 … else`, where `else` takes the young and the old."""
    tests = [test for child in sketch.children for test in child.tests]
    has_else = 0 < len(tests) < len(sketch.children)
    return has_else and all(
        isinstance(test, Interval) and len(test.bounds) == 2 and not range_in(reach, test.predictor).bounds
        for test in tests
    )


class TreeBuilder:
    """Turns sketches into trees, with every branch's condition checked and written out."""

    def __init__(self) -> None:
        self.sketches: dict[Tree, Sketch] = {}
        self.notes: list[str] = []
        self.has_divided = False

    def tree(
        self, sketch: Sketch, condition: Condition | str, reach: list[Condition | str], depth: int
    ) -> Tree:
        """The node that `condition` leads to. `reach` is its region."""
        if depth > DEEPEST_TREE or len(self.sketches) > MOST_VALUES:
            raise sketch.place.error(f"The limits are {DEEPEST_TREE} levels and {MOST_VALUES:,} nodes.")
        if any(len(child.tests) > 1 for child in sketch.children) or _has_else_on_both_sides(sketch, reach):
            sketch = self.divided(sketch)
        tree = Tree(condition, prediction=None if sketch.children else sketch.number, loss=sketch.loss)
        self.sketches[tree] = sketch
        children = sketch.children
        conditions: Sequence[Condition | str] = [child.branch_name for child in children]
        if not all(conditions):
            tests = [child.tests[0] if child.tests else None for child in children]
            conditions = completed(tests, [child.place for child in children], reach)
        tree.children = [
            self.tree(child, branch, merged([*reach, branch]), depth + 1)
            for child, branch in zip(children, conditions)
        ]
        return tree

    def divided(self, sketch: Sketch) -> Sketch:
        """A node whose branches are rules or regions, as splits on one predictor at a time."""
        self.has_divided = True
        given = [child for child in sketch.children if child.tests]
        rest = [child for child in sketch.children if not child.tests]
        if len(sketch.children) < 2 or len(rest) > 1 or len(given) > partitions.MOST_REGIONS:
            raise sketch.place.error(
                f"Give from 2 to {partitions.MOST_REGIONS} regions, and at most one 'else'."
            )
        regions = _checked_regions(given)
        if not rest and (frame := partitions.border(regions)):
            self.notes.append(
                f"Every region has {region_text(frame)}. That was read as the border, and is no split."
            )

        def as_sketch(part: partitions.Division) -> Sketch:
            tests = [part.condition] if part.condition else []
            if part.children:
                return Sketch(sketch.place, tests, children=list(map(as_sketch, part.children)))
            return replace(rest[0] if part.region is None else given[part.region], tests=tests)

        try:
            parts = partitions.tree_of(regions, has_rest=bool(rest))
        except InputError as error:
            error.place = sketch.place.place
            names = [child.name or child.word for child in given]
            numbered = {name for name in names if name[:1] == "R" and name[1:].isdecimal()}
            if isinstance(error, partitions.NoTree) and len(numbered) == len(names):
                error.names = names
            raise
        return replace(sketch, children=as_sketch(parts).children)


def _checked_regions(rules: Sequence[Sketch]) -> list[list[Condition]]:
    """Each rule's region. None may be empty, or overlap another."""
    by_predictor: dict[str, list[Condition]] = {}
    for test in (test for rule in rules for test in rule.tests):
        by_predictor.setdefault(test.predictor, []).append(test)
    as_range = {
        test: new for tests in by_predictor.values() for test, new in zip(tests, equalities_as_ranges(tests))
    }
    regions = [merged([as_range[test] or test for test in rule.tests]) for rule in rules]
    for rule, region in zip(rules, regions):
        if not partitions.meet(region, []):
            raise rule.place.error("No value meets these conditions. Check their signs.")
    if pair := partitions.first_overlap(regions):
        first, second = (quoted(region_text(regions[index])) for index in pair)
        raise rules[pair[1]].place.error(
            f"{first} and {second} overlap. Check their signs: a cut belongs to one side only. "
            "For rules that are tried in turn, begin each later one with 'else if'."
        )
    return regions
