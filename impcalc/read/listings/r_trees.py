"""Trees printed by R's rpart and tree packages."""

import math
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.core.conditions import Among, Bound, Condition, Interval
from impcalc.core.measures import deviance
from impcalc.core.nodes import Classes, Known, Summary
from impcalc.core.trees import DEEPEST_TREE, Tree
from impcalc.read.listings.class_counts import Printed, fill_counts
from impcalc.read.listings.pasted import cut_off
from impcalc.read.listings.r_levels import part_levels
from impcalc.read.raw import Raw
from impcalc.working.notation import parse
from impcalc.working.numbers import Exact, Typed, distance, simplest

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_LONGEST_TAIL = 20  # words after the split: n, the loss, and a class name
_FEWEST_DIGITS = 3  # significant ones, in a listing whose figures happen to be round
_AS_PRINTED = "Paste the listing as it was printed."
_NODE = re.compile(r"(\d{1,70})\) +(.*?)(?: +\(([-+.\de ]+)\))? *(\*?)")
_NUMERIC = re.compile(rf"(.+?) ?(<=?|>=?) ?({_NUMBER})")
_LEVELS = re.compile(r"(.+?)(?:=|: |:$)(.*)")

_Error = Callable[[Exact], Fraction]  # how far a printed figure may lie from the true one


class _Line(NamedTuple):
    raw: Raw
    condition: Condition | str  # empty at the root
    n: Fraction
    loss: Typed  # or the deviance
    yval: str
    shares: list[Typed]  # none in a regression tree
    is_leaf: bool


def is_r_listing(lines: list[Raw]) -> bool:
    return any(re.match(r"node\), split|\d+\) +\S.* \d", line.text()) for line in lines)


def read_r_listing(lines: list[Raw]) -> tuple[Tree, list[str], list[str], list[Exact]]:
    """The tree, notes on how it was read, caveats on its figures, and any deviances beside class shares."""
    rpart = _is_rpart(lines)
    numbered = _numbered(lines, rpart)
    nodes = _linked(numbered)
    root = next(iter(nodes))
    _settle_conditions(nodes)
    loss_error = _rounding([line.loss for line in nodes.values()])
    for tree in root.inner:
        _check_children(nodes[tree], [nodes[child] for child in tree.children], loss_error)
    source = "rpart's listing" if rpart else "the listing of R's tree, where > means >="
    notes = [f"Read as {source}. Its figures are rounded, so results can differ from R's in the last digits."]
    if nodes[root].shares:
        for tree, line in nodes.items():
            tree.prediction = line.yval
            tree.loss = simplest(line.loss.value) if rpart else None
        printed = {tree: Printed(simplest(line.n), line.shares, tree.loss) for tree, line in nodes.items()}
        are_deviances = not rpart and _misfit(nodes[root], rpart=False) < _misfit(nodes[root], rpart=True)
        deviances: list[Exact] = [line.loss.value for line in numbered.values() if line.is_leaf]
        return root, notes, fill_counts(root, printed), deviances if are_deviances else []
    means = {tree: line.raw.holding(line.yval).typed() for tree, line in nodes.items()}
    mean_error = _rounding(list(means.values()))
    squares = all(_fits_least_squares(tree, nodes, means, loss_error, mean_error) for tree in root.inner)
    for tree, line in nodes.items():
        n, mean = simplest(line.n), simplest(means[tree].value)
        if squares:
            tree.node = Summary(n, mean, line.loss.value)
        else:
            tree.node, tree.prediction = Known(n, line.loss.value), mean
    if not squares:
        notes.append("Its deviances do not fit least squares, as after a Poisson or a weighted fit.")
    return root, notes, [], []


def _is_rpart(lines: list[Raw]) -> bool:
    # rpart writes its shares as (0.5 0.5), and tree as ( 0.5 0.5 ).
    return not any(re.search(r"\( [\d.]+ | [<>] \S+ \d|\) [^=]+: ", line.text()) for line in lines)


def _numbered(lines: list[Raw], rpart: bool) -> dict[int, _Line]:
    found: dict[int, _Line] = {}
    for line in lines:
        match = _NODE.fullmatch(line.text())
        if match is None:
            if found and re.fullmatch(r"\d+\)?", line.text()):
                raise cut_off(line, "this line is incomplete")
            continue
        number = int(match[1])
        if number in found or not 0 < number.bit_length() <= DEEPEST_TREE:
            raise line.error(f"Node {number} comes twice, or is out of range. Paste one tree only.")
        found[number] = _read_line(line, match, rpart)
    if 1 not in found:
        first = next((line for line in lines if line.text()), lines[0])
        raise cut_off(first, "the line '1) root' is missing")
    return found


def _linked(lines: dict[int, _Line]) -> dict[Tree, _Line]:
    """The nodes with their children, the root first."""
    trees = {number: Tree(lines[number].condition, number=number) for number in sorted(lines)}
    for number, line in lines.items():
        if number > 1 and (number // 2 not in lines or lines[number // 2].is_leaf):
            raise cut_off(line.raw, f"node {number} has no parent, node {number // 2}")
        children = [] if line.is_leaf else [2 * number, 2 * number + 1]
        for child in children:
            if child not in lines:
                lack = f"node {number} has no * and so is no leaf, but its child {child} is missing"
                raise cut_off(line.raw, lack)
        trees[number].children = [trees[child] for child in children]
        if len(line.shares) != len(lines[1].shares):
            raise cut_off(line.raw, "this line is incomplete")
    return {tree: lines[number] for number, tree in trees.items()}


def _read_line(raw: Raw, match: re.Match[str], rpart: bool) -> _Line:
    """Spaces may stand inside the split and inside the class, so each place for n and the loss is tried."""
    words = match[2].split()
    shares = [raw.holding(word).typed() for word in (match[3] or "").split()]
    readings = []
    for k in range(max(len(words) - _LONGEST_TAIL, 1), len(words) - 2):
        n = raw.holding(words[k]).maybe_typed()
        loss = n and raw.holding(words[k + 1]).maybe_typed()
        if n and loss and n.value > 0 and loss.value >= 0:
            condition = "" if int(match[1]) == 1 else _condition(" ".join(words[:k]))
            if condition is not None:
                yval = " ".join(words[k + 2 :])
                readings.append(_Line(raw, condition, n.value, loss, yval, shares, bool(match[4])))
    if not readings or (not shares and not re.fullmatch(_NUMBER, readings[-1].yval)):
        raise cut_off(raw, "this line does not hold a split, n, a loss and a prediction")
    if not shares:
        return readings[-1]
    if distance(sum(share.value for share in shares), 1) > min(len(shares) / 20, 0.5):
        raise cut_off(raw, "these class shares do not add to 1")
    # A level may end in a number, and a class begin with one. The right reading's loss fits its shares.
    return min(readings, key=lambda line: _misfit(line, rpart))


def _settle_conditions(nodes: dict[Tree, _Line]) -> None:
    """Check each pair of branches, and part their levels."""
    by_levels: dict[str, list[Tree]] = {}
    for tree in (tree for tree in nodes if tree.children):
        first, second = (child.condition for child in tree.children)
        assert not isinstance(first, str) and not isinstance(second, str)
        if (first.predictor, type(first)) != (second.predictor, type(second)):
            raise nodes[tree].raw.error(f"This node's children split on different predictors. {_AS_PRINTED}")
        if isinstance(first, Interval) and isinstance(second, Interval):
            if first.high and first.high.closed and second.low:  # impcalc's own, grown like scikit-learn
                tree.children[1].condition = second = second._replace(low=second.low.opposite)
            if not first.within(second).is_empty:
                raise nodes[tree].raw.error(f"This node's branches overlap. {_AS_PRINTED}")
        else:
            by_levels.setdefault(first.predictor, []).append(tree)
    for inner in by_levels.values():
        with nodes[inner[0]].raw.blamed():
            part_levels(inner)


def _condition(text: str) -> Condition | None:
    """A branch's levels stay as one text, until all the branches on its predictor are known."""
    numeric = _NUMERIC.fullmatch(text)
    if numeric and not re.search(r"=|:( |$)", numeric[1]) and (cut := parse(numeric[3])):
        name = numeric[1].strip("`")
        if "<" in numeric[2]:
            return Interval(name, high=Bound(cut.value, "=" in numeric[2]))
        return Interval(name, low=Bound(cut.value, True))
    levels = _LEVELS.fullmatch(text)
    if levels is None or levels[1][-1] in "<>":
        return None
    return Among(levels[1].strip("`"), (levels[2],))


def _misfit(line: _Line, rpart: bool) -> float:
    node = Classes(("",) * len(line.shares), tuple(line.n * share.value for share in line.shares))
    expected = node.n - max(node.counts) if rpart else deviance.right(node).value
    return float(distance(expected, line.loss.value) / line.n)


def _rounding(column: Sequence[Typed]) -> _Error:
    """R rounds to significant digits, and pads with zeros."""
    digits = max(_FEWEST_DIGITS, *(len(re.sub(r"e.*|\D", "", figure.text).strip("0")) for figure in column))
    last_place = min(figure.unit for figure in column)

    def error(value: Exact) -> Fraction:
        if not value:
            return last_place / 2
        significant = Fraction(10) ** (math.floor(math.log10(distance(value, 0))) + 1 - digits)
        return max(significant, last_place) / 2

    return error


def _check_children(parent: _Line, children: list[_Line], error: _Error) -> None:
    if sum(child.n for child in children) > parent.n * Fraction(1001, 1000):
        raise parent.raw.error(f"This node's children hold more rows than it does. {_AS_PRINTED}")
    own, *below = (line.loss.value for line in (parent, *children))
    if sum(below) - own > sum(map(error, (own, *below))):
        raise parent.raw.error(
            f"The deviance or loss of this node's children, {' + '.join(c.loss.text for c in children)}, "
            f"is above its own {parent.loss.text}, which no split can cause. {_AS_PRINTED}"
        )


def _fits_least_squares(
    tree: Tree, lines: dict[Tree, _Line], means: dict[Tree, Typed], loss_error: _Error, mean_error: _Error
) -> bool:
    """Whether the split lowers the deviance by n₁n₂/n × (ȳ₁ − ȳ₂)², as it does an RSS."""
    n, n_left, n_right = (lines[node].n for node in (tree, *tree.children))
    if n_left + n_right != n:
        return True  # rows that lack the predictor stayed behind, so this split tells nothing
    losses = [lines[node].loss.value for node in (tree, *tree.children)]
    left, right = (means[child].value for child in tree.children)
    gap, gap_error = abs(left - right), mean_error(left) + mean_error(right)
    least, most = (n_left * n_right / n * d**2 for d in (gap - min(gap_error, gap), gap + gap_error))
    slack = sum(map(loss_error, losses))
    return least - slack <= losses[0] - losses[1] - losses[2] <= most + slack
