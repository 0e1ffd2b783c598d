"""How much a split lowers impurity."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from impcalc.core.measures import Measure, entropy, impurity
from impcalc.core.nodes import Classes, Node
from impcalc.working.expr import Const, Quantity, sigma
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact
from impcalc.working.steps import Step


class Split(NamedTuple):
    parent: Node | None
    children: Mapping[str, Node]
    name: str = ""  # where it has rivals

    @property
    def n(self) -> Exact:
        return sum(child.n for child in self.children.values())

    @property
    def is_sized(self) -> bool:
        """Whether n counts rows. Else the children have only weights."""
        return self.n > 1 and all(node.sized for node in self.children.values() if isinstance(node, Classes))


class SplitScore(NamedTuple):
    """A split under one measure. With no parent there is no decrease."""

    parent: Quantity | None
    each: list[Quantity]
    children: Quantity
    decrease: Quantity | None


def _within(split: str, part: str) -> str:
    return f"{split}, {part}" if split else part


@Step
def child_impurity(measure: Measure, split: Split, name: str) -> Quantity:
    return impurity(measure, split.children[name], _within(split.name, name))


def plain_sum(measure: Measure, parts: Sequence[Quantity], sub: str = "sum") -> Quantity:
    return Quantity(measure.symbol, sigma(**{f"{measure.symbol}_j": parts}), sub)


def weighted_mean(symbol: str, parts: Sequence[Quantity], sizes: Sequence[Exact], sub: str) -> Quantity:
    n = Quantity("n", sum(sizes))
    columns: dict[str, Sequence[Quantity | Exact]] = {"n_j": sizes, f"{symbol}_j": parts}
    weighted = n.value == 1  # the sizes are weights already
    return Quantity(symbol, sigma(lambda n_j, part: (n_j if weighted else n_j / n) * part, **columns), sub)


@Step
def combined(measure: Measure, parts: Sequence[Quantity], sizes: Sequence[Exact], sub: str) -> Quantity:
    """The impurity of several nodes together: rates are weighted by size, and totals are added."""
    if measure.is_total:
        return plain_sum(measure, parts, sub)
    return weighted_mean(measure.symbol, parts, sizes, sub)


@Step
def decrease(measure: Measure, parent: Quantity, children: Quantity, name: str = "") -> Quantity:
    return Quantity(f"Δ{measure.symbol}", parent - children, name)


def compare(
    measure: Measure, parent: Quantity | None, each: list[Quantity], sizes: Sequence[Exact], name: str = ""
) -> SplitScore:
    children = combined(measure, each, sizes, _within(name, "children"))
    return SplitScore(parent, each, children, parent and decrease(measure, parent, children, name))


def score(measure: Measure, split: Split) -> SplitScore:
    parent = None if split.parent is None else impurity(measure, split.parent, "parent")
    each = [child_impurity(measure, split, name) for name in split.children]
    return compare(measure, parent, each, [child.n for child in split.children.values()], split.name)


def over_rows(split: Split, change: Quantity) -> Quantity:
    """n × ΔI, which rpart calls `improve`."""
    return Quantity("improvement", Quantity("n", split.n) * change)


def gain_ratio(measure: Measure, split: Split, gain: Quantity) -> tuple[Quantity, Quantity]:
    """The split information (the entropy of the children's sizes) and the gain divided by it."""
    sizes = Classes(tuple(split.children), tuple(child.n for child in split.children.values()))
    information = entropy(sizes, measure.base, "sizes")
    return information, Quantity("gain ratio", gain / information)


@Step
def groupings(levels: int) -> Quantity:
    """The ways to part a factor's levels in two. Swapping the sides makes no new split."""
    return Quantity("splits", Const(2) ** (Quantity("q", levels) - 1) - 1, counted(levels, "level"))


@Step
def cutpoints(distinct: int) -> Quantity:
    """One between each two neighbouring values of an ordered predictor."""
    return Quantity("splits", Quantity("values", distinct) - 1, counted(distinct, "value"))
