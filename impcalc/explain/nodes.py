"""What a node holds, and how its impurity is found."""

from collections.abc import Iterator, Mapping, Sequence

from impcalc.core import measures
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Known, Node, Regression, Responses, Summary, Sums, shortened
from impcalc.working.blocks import Blocks, Para, Steps, fill, first_of, note, rest_of, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Part, Quantity, Stated
from impcalc.working.labels import capital, listed
from impcalc.working.numbers import Exact, as_given, quotient

Worked = tuple[Node, Quantity]  # a node with its impurity

_FEW_CLASSES = 4
_LOGARITHMS = {"e": "natural logarithms", "2": "logarithms to base 2, in bits", "10": "logarithms to base 10"}


def logarithms_of(measure: Measure) -> str:
    """The words that name a measure's base, in brackets, if it takes one."""
    return f" ({_LOGARITHMS[measure.base]})" if measure.takes_base else ""


def measure_heading(measure: Measure) -> str:
    return capital(measure.title) + logarithms_of(measure)


def figures(values: Sequence[Exact], full: bool = False) -> str:
    """A list of numbers as they were typed, with its middle left out if it is long."""
    if full or len(values) <= LONG_SUM:
        return ", ".join(map(as_given, values))
    return f"{figures(values[:3])}, …, {as_given(values[-1])}"


def contents(node: Node, full: bool = False) -> str:
    """What a node holds, in words."""
    if isinstance(node, Classes):
        amounts = [quotient(count, node.n) for count in node.counts] if node.as_shares else node.counts
        pairs = [f"{as_given(amount)} ({name})" for name, amount in zip(node.names, amounts)]
        return f"class {'shares' if node.as_shares else 'counts'} {listed(pairs)}"
    if isinstance(node, Responses):
        return f"responses {figures(node.values, full)}"
    if isinstance(node, Known):
        return f"given impurity {as_given(node.impurity)}"
    if isinstance(node, Summary):
        return f"mean {as_given(node.mean)} and RSS {as_given(node.rss)}"
    return f"responses with sum {as_given(node.total)} and sum of squares {as_given(node.squares)}"


def _given_figures(node: Node, full: bool) -> dict[str, Part]:
    """What is given of a node, under the headings that it has in a table."""
    if isinstance(node, Responses):
        return {"responses": figures(node.values, full)}
    if isinstance(node, Sums):
        return {"Σy": as_given(node.total), "Σy²": as_given(node.squares)}
    if isinstance(node, Summary):
        return {"ȳ": as_given(node.mean), "RSS": as_given(node.rss)}
    return {"impurity": as_given(node.impurity)} if isinstance(node, Known) else {"holds": contents(node)}


def node_table(nodes: Mapping[str, Node], full: bool) -> Blocks:
    """Each node's figures; for a few classes, its counts and its shares."""
    classes = {name: node for name, node in nodes.items() if isinstance(node, Classes)}
    if len(classes) < len(nodes):
        given = {name: _given_figures(node, full) for name, node in nodes.items()}
        columns = list(dict.fromkeys(column for each in given.values() for column in each))

        def holds(name: str) -> list[Part]:
            return [name, as_given(nodes[name].n), *(given[name].get(column, "") for column in columns)]

        yield from table(["node", "n", *columns], list(nodes), holds, full)
        return
    names = next(iter(classes.values())).names
    with_shares = len(names) <= _FEW_CLASSES and all(node.n for node in classes.values())

    def row(name: str) -> list[Part]:
        node = classes[name]
        return [name, *node.counts, node.n, *(measures.shares(node) if with_shares else [])]

    shares = ["p", "1 − p"] if len(names) == 2 else ["p₁", "p₂", "p₃", "p₄"][: len(names)]
    yield from table(["node", *names, "n", *(shares if with_shares else [])], list(classes), row, full)


def share_table(nodes: Mapping[str, Node], full: bool) -> Blocks:
    classes = {name: node for name, node in nodes.items() if isinstance(node, Classes)}
    if classes:

        def row(name: str) -> list[Part]:
            return [name, *[Stated(share, substituted=True) for share in measures.shares(classes[name])]]

        yield from table(["shares pₖ", *next(iter(classes.values())).names], list(classes), row, full)


def impurity_steps(measure: Measure, parts: Sequence[Worked], full: bool) -> Blocks:
    """The working of each node's impurity: the quickest by hand, or with `full` the definition first."""
    shown = first_of(parts, full, LONG_SUM)
    if full:
        yield from _by_definition_and_shortcut(measure, shown)
    elif any(_needs_sums(node) for node, _ in shown):
        if any(isinstance(node, Responses) and node.n > LONG_SUM for node, _ in shown):
            text = "Where responses are too many to list, this uses their sums. --full shows every term."
            yield say(text, tone="note", about=[rss for _, rss in shown])
        yield from _from_sums([(shortened(node) or node, rss) for node, rss in shown])
    else:
        means = [measures.mean(node, rss.sub) for node, rss in shown if isinstance(node, Responses)]
        yield Steps([*means, *(impurity for _, impurity in shown)])
    yield from rest_of(parts, shown)
    yield from map(note, logarithm_notes(measure, [node for node, _ in shown]))


def _needs_sums(node: Node) -> bool:
    """Whether its RSS is quicker by hand from Σy and Σy² than from each deviation."""
    return isinstance(node, Responses) and (node.n > LONG_SUM or not measures.has_short_mean(node))


def _from_sums(parts: Sequence[Worked]) -> Blocks:
    """Σy and Σy² for each list of responses, and then every RSS."""
    added, squares, results = [], [], []
    for node, rss in parts:
        if isinstance(node, Responses):
            label = f"leaf {rss.sub}" if rss.sub.isdigit() else rss.sub  # Σy₁ would read as a sum of y₁
            first, second = (Quantity(q.symbol, q.expr, label) for q in measures.sum_and_squares(node))
            added.append(first)
            squares.append(second)
        results.append(measures.rss_from_sums(node, rss.sub) if isinstance(node, Responses | Sums) else rss)
    if added:
        yield Steps([*added, *squares], brief=True)
    yield Steps(results)


def _by_definition_and_shortcut(measure: Measure, parts: Sequence[Worked]) -> Blocks:
    means = [measures.mean(node, rss.sub) for node, rss in parts if isinstance(node, Regression)]
    yield Steps([*means, *(_by_definition(*part) for part in parts)])
    with_shortcut = [
        (node, impurity)
        for node, impurity in parts
        if impurity.definition and isinstance(node, Classes | Responses)
    ]
    if with_shortcut:
        yield say("The shortcut gives the same:")
        if measure.is_total:
            yield from _from_sums(with_shortcut)
        else:
            yield Steps([gini for _, gini in with_shortcut])


def _by_definition(node: Node, impurity: Quantity) -> Quantity:
    if isinstance(node, Responses):
        return measures.rss_by_definition(node, impurity.sub)
    if isinstance(node, Classes) and impurity.definition:  # of their measures, only Gini has a shortcut
        return measures.gini_by_definition(node, impurity.sub)
    return impurity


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
    """What each node predicts, in a sentence that begins with the node's key."""
    parts: list[Part] = []
    for subject, node in list(nodes.items())[:LONG_SUM]:
        if isinstance(node, Classes):
            parts += [subject, " ", *class_prediction(node), ". "]
        elif isinstance(node, Regression):
            parts += fill("{} predicts its mean, {}. ", subject, measures.mean(node))
    if parts:
        yield Para(parts)
