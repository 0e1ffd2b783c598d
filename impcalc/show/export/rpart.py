"""A grown tree as rpart prints it."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

from impcalc.core.conditions import Among, Interval
from impcalc.core.measures import mean
from impcalc.core.nodes import Classes, Regression
from impcalc.core.pruning import node_loss
from impcalc.core.trees import Tree
from impcalc.working.errors import InputError
from impcalc.working.labels import counted
from impcalc.working.numbers import Number

_DIGITS = 7


def rpart_listing(root: Tree, dropped: int) -> list[str]:
    for tree in root.inner:
        if [child.number for child in tree.children] != [2 * tree.number, 2 * tree.number + 1]:
            message = "rpart prints only two-way splits, to a depth of 30. Choose another format."
            raise InputError(message, "--format")
    nodes = list(root.walk())
    losses = _formatted([node_loss(tree) for tree in nodes])
    if classes := [tree.node for tree in nodes if isinstance(tree.node, Classes)]:
        values = _classes_and_shares(classes)
    else:
        values = _formatted([mean(tree.node).value for tree in nodes if isinstance(tree.node, Regression)])
    digits = len(str(max(tree.number for tree in nodes)))
    deleted = f"{counted(dropped, 'observation')} deleted due to missingness"
    return [
        f"n={root.n} ({deleted})" if dropped else f"n= {root.n} ",
        "",
        "node), split, n, loss, yval, (yprob)" if classes else "node), split, n, deviance, yval",
        "      * denotes terminal node",
        "",
        *(
            f"{'  ' * (tree.number.bit_length() - 1)}{tree.number:{digits}}) {_split(tree)} {tree.n} {loss} "
            f"{value} {' ' if tree.children else '*'}"
            for tree, loss, value in zip(nodes, losses, values)
        ),
    ]


def _classes_and_shares(nodes: Sequence[Classes]) -> list[str]:
    k = len(nodes[0].names)
    shares = [Fraction(count, node.n) for node in nodes for count in node.counts]
    texts = _formatted(shares, least_places=_DIGITS) if k < 5 else [f"{float(p):.2g}" for p in shares]
    return [f"{node.leaders[0]} ({' '.join(texts[i * k : (i + 1) * k])})" for i, node in enumerate(nodes)]


def _split(tree: Tree) -> str:
    condition = tree.condition
    if isinstance(condition, Interval):
        (bound,) = condition.bounds
        sign = ("<" if condition.high else ">") + ("=" if bound.closed else " ")
        return f"{condition.predictor}{sign}{bound.text or format(float(bound.cut), f'.{_DIGITS}g')}"
    return f"{condition.predictor}={','.join(condition.levels)}" if isinstance(condition, Among) else "root"


def _formatted(column: Sequence[Number], least_places: int = 0) -> list[str]:
    """R's format(): one width, and the decimals that the neediest value takes for seven digits."""
    values = [float(value) for value in column]
    context = Context(_DIGITS, ROUND_HALF_UP)
    parts = [
        f"{float(context.divide(*value.as_integer_ratio())):.{_DIGITS - 1}e}".split("e") for value in column
    ]
    figures = [len(mantissa.lstrip("-").replace(".", "").rstrip("0")) or 1 for mantissa, _ in parts]
    places = max(0, *(count - 1 - int(exponent) for count, (_, exponent) in zip(figures, parts)))
    rounded = values if least_places else [float("e".join(part)) for part in parts]
    scientific = [f"{value:.{max(figures) - 1}e}" for value in rounded]
    shorter = max(map(len, scientific)) < max(len(f"{value:.{places}f}") for value in rounded)
    texts = scientific if shorter else [f"{value:.{max(places, least_places)}f}" for value in rounded]
    width = max(map(len, texts))
    return [text.rjust(width) for text in texts]
