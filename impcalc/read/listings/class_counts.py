"""The class counts behind a listing, which prints exact sizes and losses but rounded shares."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import le, lt
from typing import NamedTuple

from impcalc.core.nodes import Classes
from impcalc.core.trees import Tree
from impcalc.working.numbers import Exact, Typed, is_whole

WEIGHTED = "The shares fit no whole counts, as after a fit with weights or priors: counts here are n × share."
ROUNDED = (
    "The listing's shares are too rounded to fix every count, so the Gini index, entropy, deviance and "
    "importance are approximate."
)


class Printed(NamedTuple):
    """What a listing says of one node."""

    n: Exact
    shares: Sequence[Typed]
    errors: Exact | None  # rpart prints them; R's tree does not


def class_positions(nodes: Iterable[tuple[object, Sequence[Exact]]]) -> dict[str, int]:
    """Each predicted class's position among the shares, from the nodes that it leads."""
    leads: dict[str, list[int]] = {}
    for name, shares in nodes:
        if isinstance(name, str):
            largest = [k for k, share in enumerate(shares) if share == max(shares)]
            leads[name] = [k for k in leads.get(name, largest) if k in largest] or leads[name]
    positions: dict[str, int] = {}
    for name in sorted(leads, key=lambda name: len(leads[name])):
        free = [k for k in leads[name] if k not in positions.values()]
        # Where rounded shares tie, R's usual order of classes decides: the alphabet's.
        ordered = [k for k in free if all((k < at) == (name < other) for other, at in positions.items())]
        if free:
            positions[name] = (ordered or free)[0]
    return positions


class _Leaf:
    """Whole counts within the ranges that the rounded shares allow."""

    def __init__(self, printed: Printed, leader: int | None) -> None:
        n = printed.n
        self.estimates = [n * share.value for share in printed.shares]
        slack = [n * _unit(share, printed) / 2 + Fraction(1, 1000) for share in printed.shares]
        self.low = [max(math.ceil(estimate - room), 0) for estimate, room in zip(self.estimates, slack)]
        self.high = [math.floor(estimate + room) for estimate, room in zip(self.estimates, slack)]
        self.fits = is_whole(n)
        if leader is not None and printed.errors is not None:
            right = n - printed.errors
            self.fits &= is_whole(right) and self.low[leader] <= right <= self.high[leader]
            self.high = [min(high, int(right)) for high in self.high]
            self.low[leader] = int(right)
        self.fits &= sum(self.low) <= n <= sum(self.high) and all(map(le, self.low, self.high))
        self.counts = [
            min(max(round(e), low), high) for e, low, high in zip(self.estimates, self.low, self.high)
        ]
        self.is_exact = n in (sum(self.low), sum(self.high)) or sum(map(lt, self.low, self.high)) < 2
        if self.fits:
            self.spread(int(n) - sum(self.counts), range(len(self.counts)))

    def spread(self, change: int, classes: Iterable[int]) -> int:
        """Add `change` rows to these classes, as their ranges allow. Returns how many were added."""
        rooms = {k: self.room(k, change) for k in classes}
        whole = sum(rooms.values())
        left = added = min(change, whole, key=abs)
        for k, room in sorted(rooms.items(), key=lambda pair: abs(pair[1])):
            step = round(Fraction(left * room, whole)) if room else 0
            self.counts[k] += step
            left, whole = left - step, whole - room
        return added

    def room(self, k: int, change: int) -> int:
        """How far a count can move in the direction of `change`."""
        return (self.high[k] if change > 0 else self.low[k]) - self.counts[k]

    def settle(self, k: int, change: int) -> int:
        """Move up to `change` rows into class k from the others, and fix its count. Returns those moved."""
        wanted = min(change, self.room(k, change), key=abs)
        moved = -self.spread(-wanted, (other for other in range(len(self.counts)) if other != k))
        self.low[k] = self.high[k] = self.counts[k] = self.counts[k] + moved
        return moved


def _unit(share: Typed, printed: Printed) -> Fraction:
    """With five classes or more, rpart prints two significant digits and drops a last zero."""
    if printed.errors is None or len(printed.shares) < 5:
        return share.unit
    if not share.value:
        return Fraction(0)
    return min(share.unit, Fraction(10) ** (math.floor(math.log10(min(share.value, Fraction(1, 2)))) - 1))


def fill_counts(root: Tree, printed: Mapping[Tree, Printed]) -> list[str]:
    """Give every node its counts: a leaf's from its line, a parent's as its children's sum.

    Returns what must be said of them.
    """
    shares = ((tree.prediction, [share.value for share in line.shares]) for tree, line in printed.items())
    positions = class_positions(shares)
    leaders = {tree: positions.get(str(tree.prediction)) for tree in printed}
    own = {tree: _Leaf(line, leaders[tree]) for tree, line in printed.items()}
    if not all(counts.fits for counts in own.values()):
        for tree, line in printed.items():
            whole = sum(share.value for share in line.shares)
            tree.node = Classes((), tuple(estimate / whole for estimate in own[tree].estimates))
        return [WEIGHTED]
    # Rows that lack a split's predictor can stay in the parent, which then keeps its own counts.
    parts: dict[Tree, list[_Leaf]] = {}
    for tree in reversed(list(root.walk())):
        is_sum = sum(printed[child].n for child in tree.children) == printed[tree].n
        parts[tree] = [leaf for child in tree.children for leaf in parts[child]] if is_sum else [own[tree]]
        leader = leaders[tree]
        if leader is not None and printed[tree].errors is not None:
            lacking = own[tree].counts[leader] - sum(leaf.counts[leader] for leaf in parts[tree])
            for leaf in parts[tree]:
                lacking -= leaf.settle(leader, lacking)
    for tree, leaves in parts.items():
        tree.node = Classes((), tuple(map(sum, zip(*[leaf.counts for leaf in leaves]))))
    return [] if all(own[leaf].is_exact for leaf in root.leaves) else [ROUNDED]
