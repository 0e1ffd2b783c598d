"""What can be known of the observations in a node."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from impcalc.working.derivation import LONG_SUM
from impcalc.working.numbers import Exact, quotient

MOST_CLASSES = 1000


class Classes(NamedTuple):
    """A node known by its class counts. From shares they are n × share; unless `sized`, n is a weight."""

    names: tuple[str, ...]
    counts: tuple[Exact, ...]
    as_shares: bool = False
    sized: bool = True

    @property
    def n(self) -> Exact:
        return sum(self.counts)

    @property
    def leaders(self) -> list[str]:
        """The classes that tie for the most observations. The first is the node's prediction."""
        most = max(self.counts)
        return [name for name, count in zip(self.names, self.counts) if count == most]


class Responses(NamedTuple):
    values: tuple[Exact, ...]

    @property
    def n(self) -> int:
        return len(self.values)


class Sums(NamedTuple):
    """A regression node known by its size, Σy and Σy²."""

    n: Exact
    total: Exact
    squares: Exact


class Summary(NamedTuple):
    """A regression node known by its size, mean and RSS."""

    n: Exact
    mean: Exact
    rss: Exact


class Known(NamedTuple):
    """A node whose impurity is given."""

    n: Exact
    impurity: Exact


Regression = Responses | Sums | Summary
Node = Classes | Regression | Known


def unnamed_classes(number: int) -> tuple[str, ...]:
    return tuple(f"class {k}" for k in range(1, number + 1))


def sums(node: Regression) -> Sums:
    if isinstance(node, Responses):
        return Sums(node.n, sum(node.values), sum(y * y for y in node.values))
    if isinstance(node, Summary):
        return Sums(node.n, node.n * node.mean, node.rss + node.n * node.mean**2)
    return node


def pooled(nodes: Sequence[Node | None]) -> Node | None:
    """The node that holds all these nodes' observations, if they say enough to build it."""
    classes = [node for node in nodes if isinstance(node, Classes)]
    if len(classes) == len(nodes):
        counts = tuple(map(sum, zip(*[node.counts for node in classes])))
        as_shares = any(node.as_shares for node in classes)
        return Classes(classes[0].names, counts, as_shares, all(node.sized for node in classes))
    parts = [node for node in nodes if isinstance(node, Regression)]
    if len(parts) < len(nodes):
        return None
    lists = [node.values for node in parts if isinstance(node, Responses)]
    if len(lists) == len(nodes):
        return Responses(tuple(y for values in lists for y in values))
    return Sums(*map(sum, zip(*map(sums, parts))))


def shortened(node: Node | None, most: int = LONG_SUM) -> Node | None:
    """The node, with a long list of responses replaced by their sums."""
    return sums(node) if isinstance(node, Responses) and node.n > most else node


def remainder(whole: Node, part: Node) -> Node | None:
    """What is left of a node without a part of it; None where it is no part."""
    if part.n >= whole.n:
        return None
    if isinstance(whole, Classes) and isinstance(part, Classes):
        counts = tuple(a - b for a, b in zip(whole.counts, part.counts))
        return Classes(whole.names, counts, sized=whole.sized) if min(counts) >= 0 else None
    if isinstance(whole, Responses) and isinstance(part, Responses):
        left = Counter(whole.values)
        left.subtract(part.values)
        return Responses(tuple(left.elements())) if min(left.values()) >= 0 else None
    if isinstance(whole, Regression) and isinstance(part, Regression):
        rest = Sums(*[a - b for a, b in zip(sums(whole), sums(part))])
        return rest if is_possible(rest) else None
    return None


def is_possible(node: Sums) -> bool:
    """Whether some list of numbers has these sums."""
    least = quotient(node.total**2, node.n)
    return node.squares == least or (node.squares > least and node.n > 1)
