"""What a node holds, and how its impurity is found."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from impcalc.core import measures
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Known, Node, Regression, Responses, Summary, sums
from impcalc.working.blocks import Blocks, Para, Steps, fill, first_of, note, rest_of, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Quantity
from impcalc.working.labels import capital, listed
from impcalc.working.numbers import Exact, as_given
from impcalc.working.parts import Part, Stated

_FEW_CLASSES = 4
_LOGARITHMS = {"e": "natural logarithms", "2": "logarithms to base 2, in bits", "10": "logarithms to base 10"}


def logarithms_of(measure: Measure) -> str:
    return f" ({_LOGARITHMS[measure.base]})" if measure.takes_base else ""


def measure_heading(measure: Measure) -> str:
    return capital(measure.title) + logarithms_of(measure)


def figures(values: Sequence[Exact], full: bool = False) -> str:
    if full or len(values) <= LONG_SUM:
        return ", ".join(map(as_given, values))
    return f"{figures(values[:3])}, …, {as_given(values[-1])}"


def contents(node: Node, full: bool = False) -> str:
    """How the node's numbers were read."""
    if isinstance(node, Classes):
        amounts = [Fraction(count, node.n) for count in node.counts] if node.as_shares else node.counts
        pairs = [f"{as_given(amount)} ({name})" for name, amount in zip(node.names, amounts)]
        return f"class {'shares' if node.as_shares else 'counts'} {listed(pairs)}"
    if isinstance(node, Responses):
        return f"responses {figures(node.values, full)}"
    if isinstance(node, Known):
        return f"given impurity {as_given(node.impurity)}"
    if isinstance(node, Summary):
        return f"mean {as_given(node.mean)} and RSS {as_given(node.rss)}"
    return f"responses with sum {as_given(node.total)} and sum of squares {as_given(node.squares)}"


def node_table(nodes: Mapping[str, Node], full: bool) -> Blocks:
    """Each node's counts and, for a few classes, its shares."""
    classes = {name: node for name, node in nodes.items() if isinstance(node, Classes)}
    if len(classes) < len(nodes):

        def holds(name: str) -> list[Part]:
            return [name, as_given(nodes[name].n), contents(nodes[name], full)]

        yield from table(["node", "n", "holds"], list(nodes), holds, full)
        return
    names = next(iter(classes.values())).names
    with_shares = len(names) <= _FEW_CLASSES and all(node.n for node in classes.values())

    def row(name: str) -> list[Part]:
        node = classes[name]
        return [name, *node.counts, node.n, *(measures.shares(node) if with_shares else [])]

    shares = ["p₁", "p₂", "p₃", "p₄"][: len(names)] if with_shares else []
    yield from table(["node", *names, "n", *shares], list(classes), row, full)


def share_table(nodes: Mapping[str, Node], full: bool) -> Blocks:
    classes = {name: node for name, node in nodes.items() if isinstance(node, Classes)}
    if classes:

        def row(name: str) -> list[Part]:
            return [name, *[Stated(share, substituted=True) for share in measures.shares(classes[name])]]

        yield from table(["shares pₖ", *next(iter(classes.values())).names], list(classes), row, full)


def impurity_steps(measure: Measure, parts: Sequence[tuple[Node, Quantity]], full: bool) -> Blocks:
    """The derivation of each node's impurity, with the formula written out once."""
    shown = first_of(parts, full, LONG_SUM)
    worked = [part if full else _shortened(*part) for part in shown]
    if any(node is not original for (node, _), (original, _) in zip(worked, shown)):
        yield note("Where responses are too many to list, this uses their sums. --full shows every term.")
    # The RSS from sums needs no mean.
    means = [
        measures.mean(node, quantity.sub)
        for node, quantity in worked
        if isinstance(node, Responses) or (full and isinstance(node, Regression))
    ]
    yield Steps([*means, *(quantity for _, quantity in worked)])
    yield from rest_of(parts, shown)
    yield from map(note, logarithm_notes(measure, [node for node, _ in shown]))


def _shortened(node: Node, impurity: Quantity) -> tuple[Node, Quantity]:
    if isinstance(node, Responses) and node.n > LONG_SUM:
        return sums(node), measures.rss(sums(node), impurity.sub)
    return node, impurity


def logarithm_notes(measure: Measure, nodes: Sequence[Node]) -> Iterator[str]:
    counts = [count for node in nodes if isinstance(node, Classes) for count in node.counts]
    base = measure.base if measure.takes_base else "e"
    if base == "2" and counts:
        yield "On a calculator, log₂ x = ln x / ln 2."
    if measure.is_logarithmic and 0 in counts:
        yield f"An empty class adds nothing: 0 {'ln' if base == 'e' else 'log'} 0 = 0."


def class_prediction(node: Classes) -> list[Part]:
    first, *others = node.leaders
    parts = fill("predicts {}, with probability {}", first, measures.majority_share(node))
    return [*parts, f" (a tie with {listed(others)}; the first class is taken)"] if others else parts


def predictions(nodes: Mapping[str, Node]) -> Blocks:
    """A sentence for each node, which its key begins."""
    parts: list[Part] = []
    for subject, node in list(nodes.items())[:LONG_SUM]:
        if isinstance(node, Classes):
            parts += [subject, " ", *class_prediction(node), ". "]
        elif isinstance(node, Regression):
            parts += fill("{} predicts its mean, {}. ", subject, measures.mean(node))
    if parts:
        yield Para(parts)
