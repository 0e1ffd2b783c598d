"""The impurity of one node, and the table of measures."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from impcalc.core.nodes import Classes, Known, Node, Regression, Responses, Summary, Sums
from impcalc.working.expr import Const, Expr, Quantity, log, maximum, sigma, symbol, total
from impcalc.working.numbers import fits, quotient
from impcalc.working.steps import Step

# In symbols alone, to stand before the shortcuts.
_GINI_DEFINITION = sigma(lambda p: p * (1 - p), p_k=[0])
_RSS_DEFINITION = sigma(lambda y: (y - symbol("ȳ")) ** 2, y_i=[0])
_SHORT_MEAN = 2  # decimal places; deviations from a longer mean are slow to square by hand


def size(node: Node, sub: str = "") -> Quantity:
    return Quantity("n", node.n, sub)


def shares(node: Classes) -> list[Quantity]:
    """Each class's share pₖ of the node."""
    n = size(node)
    subs = (name.removeprefix("class ") for name in node.names)
    if node.as_shares:
        return [Quantity("p", quotient(count, node.n), sub) for count, sub in zip(node.counts, subs)]
    return [Quantity("p", Quantity("n", count, "k") / n, sub) for count, sub in zip(node.counts, subs)]


def majority_share(node: Classes) -> Quantity:
    return shares(node)[node.counts.index(max(node.counts))]


@Step
def error_rate(node: Classes, sub: str = "") -> Quantity:
    return Quantity("E", 1 - maximum(p_k=shares(node)), sub)


def accuracy(error: Quantity, sub: str = "") -> Quantity:
    """The share that is correctly classified."""
    return Quantity("accuracy", 1 - error, sub)


def gini_by_definition(node: Classes, sub: str = "") -> Quantity:
    return Quantity("G", sigma(lambda p: p * (1 - p), p_k=shares(node)), sub)


def first_share(node: Classes) -> Quantity:
    """p, where there are two classes."""
    return Quantity("p", shares(node)[0].expr)


@Step
def gini(node: Classes, sub: str = "") -> Quantity:
    """The Gini index by its shortcut: 2p(1 − p) for two classes, and 1 − Σpₖ² for more."""
    if len(node.counts) == 2:
        p = first_share(node)
        return Quantity("G", 2 * p * (1 - p), sub, _GINI_DEFINITION)
    return Quantity("G", 1 - sigma(lambda p: p**2, p_k=shares(node)), sub, _GINI_DEFINITION)


def sum_p_log_p(node: Classes, base: str) -> Expr:
    return sigma(lambda p: p * log(p, base), p_k=shares(node))


@Step
def entropy(node: Classes, base: str = "e", sub: str = "") -> Quantity:
    return Quantity("D", -sum_p_log_p(node, base), sub)


def in_bits(nats: Quantity) -> Quantity:
    return Quantity(nats.symbol, nats / log(2), "bits")


def log_likelihood(node: Classes) -> Expr:
    return sigma(lambda n, p: n * log(p), n_k=node.counts, p_k=shares(node))


@Step
def deviance(node: Classes, sub: str = "") -> Quantity:
    return Quantity("Dev", -2 * log_likelihood(node), sub)


def mean(node: Regression, sub: str = "") -> Quantity:
    if isinstance(node, Summary):
        return Quantity("ȳ", node.mean, sub)
    added = sigma(y_i=node.values) if isinstance(node, Responses) else Quantity("Σy", node.total)
    return Quantity("ȳ", added / size(node), sub)


def has_short_mean(node: Responses) -> bool:
    return fits(quotient(sum(node.values), node.n), _SHORT_MEAN)


def squares_about(node: Responses, centre: Quantity, sub: str = "") -> Quantity:
    return Quantity("RSS", sigma(lambda y: (y - centre) ** 2, y_i=node.values), sub)


def rss_by_definition(node: Responses, sub: str = "") -> Quantity:
    return squares_about(node, mean(node, sub), sub)


def sum_and_squares(node: Responses | Sums) -> tuple[Quantity, Quantity]:
    """Σy and Σy²."""
    if isinstance(node, Sums):
        return Quantity("Σy", node.total), Quantity("Σy²", node.squares)
    return Quantity("Σy", total(node.values)), Quantity("Σy²", total(Const(y) ** 2 for y in node.values))


def rss_from_sums(node: Responses | Sums, sub: str = "") -> Quantity:
    added, squares = sum_and_squares(node)
    return Quantity("RSS", squares - added**2 / size(node), sub, _RSS_DEFINITION)


@Step
def rss(node: Regression, sub: str = "") -> Quantity:
    """The residual sum of squares, by the way that is quickest by hand."""
    if isinstance(node, Summary):
        return Quantity("RSS", node.rss, sub)
    if isinstance(node, Responses) and node.n and has_short_mean(node):
        return rss_by_definition(node, sub)
    return rss_from_sums(node, sub)


class Purity(Enum):
    """What a measure is built from: the largest class share, the squared shares or their logarithms.

    The search of a table scores splits by this alone.
    """

    LARGEST = auto()
    SQUARES = auto()
    LOGARITHMS = auto()


class Measure(NamedTuple):
    """A measure of impurity: its names, and how it is found and combined."""

    name: str
    symbol: str
    title: str
    purity: Purity
    of_classes: Callable[[Classes, str, str], Quantity] | None  # takes the node, the base and a subscript
    of_responses: bool = False  # a regression node's deviance is its RSS
    is_total: bool = False  # over a node's rows; else it is a rate
    takes_base: bool = False
    factor: int = 1  # in front of its sum
    printed_by: str = ""  # who prints n × its decrease
    base: str = "e"

    def in_base(self, base: str | None) -> "Measure":
        return self._replace(base=base or self.base)

    @property
    def is_logarithmic(self) -> bool:
        return self.purity is Purity.LOGARITHMS

    @property
    def counts_errors(self) -> bool:
        return self.purity is Purity.LARGEST


ERROR = Measure("error", "E", "error rate", Purity.LARGEST, lambda node, base, sub: error_rate(node, sub))
GINI = Measure(
    "gini",
    "G",
    "Gini index",
    Purity.SQUARES,
    lambda node, base, sub: gini(node, sub),
    printed_by="rpart prints as improve, and randomForest adds up for its importance",
)
ENTROPY = Measure("entropy", "D", "entropy", Purity.LOGARITHMS, entropy, takes_base=True)
DEVIANCE = Measure(
    "deviance",
    "Dev",
    "deviance",
    Purity.LOGARITHMS,
    lambda node, base, sub: deviance(node, sub),
    of_responses=True,
    is_total=True,
    factor=2,
)
RSS = Measure("rss", "RSS", "RSS", Purity.SQUARES, None, of_responses=True, is_total=True)
MEASURES = {measure.name: measure for measure in (ERROR, GINI, ENTROPY, DEVIANCE, RSS)}
SIDE_BY_SIDE = (ERROR, GINI, ENTROPY)


def impurity(measure: Measure, node: Node, sub: str = "") -> Quantity:
    """A node's impurity under a measure, however the node is given."""
    if isinstance(node, Known):
        return Quantity(measure.symbol, node.impurity, sub)
    if not isinstance(node, Classes):
        return rss(node, sub)
    assert measure.of_classes
    return measure.of_classes(node, measure.base, sub)


def misclassified(node: Classes, predicted: str) -> Quantity:
    right = node.counts[node.names.index(predicted)] if predicted in node.names else 0
    return Quantity("errors", size(node) - right)
