"""The impurity of one node."""

from fractions import Fraction
from typing import NamedTuple

from impcalc.core.nodes import Classes, Known, Node, Regression, Responses, Summary, Sums
from impcalc.working.expr import Quantity, log, maximum, sigma
from impcalc.working.steps import Step

SYMBOLS = {"error": "E", "gini": "G", "entropy": "D", "deviance": "Dev", "rss": "RSS"}
TITLES = {
    "error": "error rate",
    "gini": "Gini index",
    "entropy": "entropy",
    "deviance": "deviance",
    "rss": "RSS",
}
SIDE_BY_SIDE = ("error", "gini", "entropy")


class Measure(NamedTuple):
    name: str
    base: str = "e"

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.name]

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def is_total(self) -> bool:
        """RSS and deviance are totals over a node's rows; the others are rates."""
        return self.name in ("rss", "deviance")


def size(node: Node, sub: str = "") -> Quantity:
    return Quantity("n", node.n, sub)


def shares(node: Classes) -> list[Quantity]:
    n = size(node)
    return [
        Quantity("p", Fraction(count, node.n) if node.as_shares else count / n, name.removeprefix("class "))
        for name, count in zip(node.names, node.counts)
    ]


def majority_share(node: Classes) -> Quantity:
    return shares(node)[node.counts.index(max(node.counts))]


@Step
def error_rate(node: Classes, sub: str = "") -> Quantity:
    return Quantity("E", 1 - maximum(p_k=shares(node)), sub)


@Step
def gini(node: Classes, sub: str = "") -> Quantity:
    return Quantity("G", sigma(lambda p: p * (1 - p), p_k=shares(node)), sub)


def gini_shortcut(node: Classes, sub: str = "") -> Quantity:
    """The Gini index of two classes."""
    p = Quantity("p", shares(node)[0].expr)
    return Quantity("G", 2 * p * (1 - p), sub)


@Step
def entropy(node: Classes, base: str = "e", sub: str = "") -> Quantity:
    return Quantity("D", -sigma(lambda p: p * log(p, base), p_k=shares(node)), sub)


def in_bits(nats: Quantity) -> Quantity:
    return Quantity(nats.symbol, nats / log(2), "bits")


@Step
def deviance(node: Classes, sub: str = "") -> Quantity:
    return Quantity("Dev", -2 * sigma(lambda n, p: n * log(p), n_k=node.counts, p_k=shares(node)), sub)


def mean(node: Regression, sub: str = "") -> Quantity:
    if isinstance(node, Summary):
        return Quantity("ȳ", node.mean, sub)
    total = sigma(y_i=node.values) if isinstance(node, Responses) else Quantity("Σy", node.total)
    return Quantity("ȳ", total / size(node), sub)


def squares_about(node: Responses, centre: Quantity, sub: str = "") -> Quantity:
    return Quantity("RSS", sigma(lambda y: (y - centre) ** 2, y_i=node.values), sub)


@Step
def rss(node: Regression, sub: str = "") -> Quantity:
    if isinstance(node, Responses):
        return squares_about(node, mean(node, sub), sub)
    if isinstance(node, Sums):
        return Quantity(
            "RSS", Quantity("Σy²", node.squares) - Quantity("Σy", node.total) ** 2 / size(node), sub
        )
    return Quantity("RSS", node.rss, sub)


def impurity(measure: Measure, node: Node, sub: str = "") -> Quantity:
    if isinstance(node, Known):
        return Quantity(measure.symbol, node.impurity, sub)
    if not isinstance(node, Classes):
        return rss(node, sub)  # which is also a regression node's deviance
    if measure.name == "entropy":
        return entropy(node, measure.base, sub)
    if measure.name == "deviance":
        return deviance(node, sub)
    return gini(node, sub) if measure.name == "gini" else error_rate(node, sub)


def misclassified(node: Classes, predicted: str) -> Quantity:
    right = node.counts[node.names.index(predicted)] if predicted in node.names else 0
    return Quantity("errors", size(node) - right)
