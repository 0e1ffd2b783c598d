"""The best binary split of a categorical predictor, from the class counts of each of its levels."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations

from impcalc.core import measures
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, pooled
from impcalc.core.splits import Split, SplitScore, score
from impcalc.explain.nodes import figures, impurity_steps, logarithms_of
from impcalc.explain.splits import Wanted, measure_working
from impcalc.working.blocks import Answer, Blocks, Para, Steps, note, say, table
from impcalc.working.expr import Part
from impcalc.working.labels import fold, listed
from impcalc.working.numbers import ranked
from impcalc.working.solution import Answers

_NAME = "grouped"  # of the split, in its symbols and its answers
_MOST_LEVELS, _MOST_UNORDERED = 100, 10  # ten levels of three classes or more have 511 groupings
_MOST_LISTED = 15
# Such as 3, Leaf 2, R1, left, or a condition.
_OF_A_NODE = re.compile(
    r"\d+|r ?\d+|(leaf|node|child|branch)\b.*|(left|middle|right)( child| node)?|.*[<>≤≥].*"
)

LeftGroup = tuple[str, ...]  # the levels that go left, which stand for a grouping


def are_levels(names: Sequence[str]) -> bool:
    """Whether children with these names are the levels of a predictor, and not a tree's nodes."""
    return not all(_OF_A_NODE.fullmatch(fold(name)) for name in names)


def can_group(split: Split) -> bool:
    return _has_groupings(split) and len(split.children) <= _most_levels(split)


def why_not_grouped(split: Split) -> list[Para]:
    """What to say where a predictor has too many levels for its best two groups to be sought."""
    if can_group(split) or not _has_groupings(split) or not are_levels(list(split.children)):
        return []
    classes = "two classes" if _has_two_classes(split) else "three classes or more"
    limit = f"with {classes}, that is done for up to {_most_levels(split)} levels"
    return [note(f"The best two groups of the {len(split.children)} levels were not sought: {limit}.")]


def _has_groupings(split: Split) -> bool:
    return len(split.children) > 2 and all(isinstance(child, Classes) for child in split.children.values())


def _most_levels(split: Split) -> int:
    return _MOST_LEVELS if _has_two_classes(split) else _MOST_UNORDERED


def _has_two_classes(split: Split) -> bool:
    return isinstance(split.parent, Classes) and len(split.parent.counts) == 2


class Grouping:
    """The ways to put a split's children into two groups, and the best of them by each measure."""

    def __init__(self, split: Split, chosen: Sequence[Measure]) -> None:
        self.split, self.measures = split, chosen
        self.levels = {name: node for name, node in split.children.items() if isinstance(node, Classes)}
        self._scores: dict[Measure, dict[LeftGroup, SplitScore]] = {}

    @cached_property
    def order(self) -> list[str]:
        """The levels by their share of the first class."""
        return sorted(self.levels, key=lambda name: measures.first_share(self.levels[name]).value)

    def _left_groups(self) -> Iterator[LeftGroup]:
        if _has_two_classes(self.split):  # then the best grouping is a cut of the order
            yield from (tuple(self.order[:cut]) for cut in range(1, len(self.order)))
            return
        first, *others = self.levels
        for size in range(len(others)):
            yield from ((first, *companions) for companions in combinations(others, size))

    def _right_of(self, left: LeftGroup) -> tuple[str, ...]:
        order = self.order if _has_two_classes(self.split) else self.levels
        return tuple(name for name in order if name not in left)

    @cached_property
    def ways(self) -> dict[LeftGroup, Split]:
        found = {}
        for left in self._left_groups():
            first, second = (
                pooled([self.levels[name] for name in side]) for side in (left, self._right_of(left))
            )
            assert first and second
            found[left] = Split(self.split.parent, {"left": first, "right": second}, _NAME)
        return found

    def scores(self, measure: Measure) -> dict[LeftGroup, SplitScore]:
        if measure not in self._scores:
            self._scores[measure] = {left: score(measure, way) for left, way in self.ways.items()}
        return self._scores[measure]

    def winners(self, measure: Measure) -> list[LeftGroup]:
        """The groupings that tie for the best. The first is taken."""
        return ranked({left: -each.children.value for left, each in self.scores(measure).items()})[0]

    def label(self, left: LeftGroup) -> str:
        return f"{', '.join(left)} vs {', '.join(self._right_of(left))}"

    @staticmethod
    def names(measure: Measure) -> list[str]:
        """The names of its answers: the groups, their impurity together, and the decrease."""
        return [
            f"{measure.name}.groups",
            *(f"{_NAME}.{measure.name}.{part}" for part in ("children", "decrease")),
        ]

    def answers(self) -> Answers:
        return {
            name: partial(self._answer, measure, name)
            for measure in self.measures
            for name in self.names(measure)
        }

    def _answer(self, measure: Measure, name: str) -> Answer:
        left = self.winners(measure)[0]
        best = self.scores(measure)[left]
        assert best.decrease
        found: list[Answer] = [self.label(left), best.children, best.decrease]
        return found[self.names(measure).index(name)]

    def equally_right(self, name: str) -> list[Answer]:
        """Other ways to give the best groups: either group alone, the other order, or a tied grouping."""
        found: list[Answer] = []
        for measure in self.measures:
            for left in self.winners(measure) if name == f"{measure.name}.groups" else ():
                right = self._right_of(left)
                found += [list(left), list(right), self.label(left), self.label(right)]
        return found

    def working(self, chosen: Sequence[Measure], with_parent: bool = False) -> Blocks:
        """The groupings side by side, and the steps of the best by the first measure that grows trees."""
        if _has_two_classes(self.split):
            first_class = self.levels[self.order[0]].names[0]
            yield say(
                "Sort the levels by their share of {}. The best grouping is a cut of that order:", first_class
            )
        else:
            yield say("With more than two classes, each of the {} groupings must be tried:", len(self.ways))
        yield from self._table(chosen)
        measure = min(chosen, key=lambda measure: measure.counts_errors)
        left = self.winners(measure)[0]
        best, parent = self.scores(measure)[left], self.split.parent
        assert best.decrease and best.parent and parent
        sides = listed(left), listed(self._right_of(left))
        yield say(
            "By {}{}, with {} on the left, and {} on the right:",
            measure.title,
            logarithms_of(measure),
            *sides,
        )
        yield from measure_working(measure, [(self.ways[left], best)], False, Wanted.CHILDREN)
        if with_parent:
            yield from impurity_steps(measure, [(parent, best.parent)], full=False)
        yield Steps([best.decrease])

    def _table(self, chosen: Sequence[Measure]) -> Blocks:
        winners = {measure: self.winners(measure) for measure in chosen}

        def row(left: LeftGroup) -> list[Part]:
            sides = (node for node in self.ways[left].children.values() if isinstance(node, Classes))
            counts = " ".join(f"[{figures(node.counts)}]" for node in sides)
            wins = [measure.symbol for measure in chosen if left in winners[measure]]
            mark = "best" if len(wins) == len(chosen) else f"best {listed(wins)}" if wins else ""
            return [self.label(left), counts, *(self.scores(m)[left].children for m in chosen), mark]

        shown = list(self.ways)
        if len(shown) > _MOST_LISTED:
            by_merit = sorted(shown, key=lambda left: self.scores(chosen[0])[left].children.value)
            shown = list(dict.fromkeys([*(tied[0] for tied in winners.values()), *by_merit]))[:_MOST_LISTED]
        columns = [
            f"{measure.symbol}(children)" if len(chosen) == 1 else measure.symbol for measure in chosen
        ]
        yield from table(["groups", "children", *columns, ""], shown, row, full=True)
        if len(shown) < len(self.ways):
            yield note(f"These are the best {len(shown)} of the {len(self.ways)}.")

    def verdict(self, chosen: Sequence[Measure]) -> Blocks:
        for measure in chosen:
            left, *tied = self.winners(measure)
            best = self.scores(measure)[left]
            assert best.decrease
            if not best.decrease.value:
                yield say("No two groups lower the {}.", measure.title, tone="answer")
                continue
            template = "The best two groups by {} are {}. They lower it by {}, to {}."
            yield say(template, measure.title, self.label(left), best.decrease, best.children, tone="answer")
            if tied:
                yield say("That ties with {}.", listed([f"'{self.label(other)}'" for other in tied], most=3))
