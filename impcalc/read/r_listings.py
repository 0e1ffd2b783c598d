"""Trees printed by R's rpart and tree packages."""

import re
from fractions import Fraction
from typing import NamedTuple

from impcalc.core.conditions import Among, Bound, Condition, Interval
from impcalc.core.measures import deviance
from impcalc.core.nodes import Classes, Summary
from impcalc.core.trees import DEEPEST_TREE, Tree
from impcalc.read.pasted import cut_off
from impcalc.read.raw import Raw
from impcalc.working.numbers import Typed, distance, round_half_up, simplest

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_LONGEST_TAIL = 20  # words after the split: n, the loss, and a class name
_NODE = re.compile(r"(\d{1,70})\) +(.*?)(?: +\(([-+.\de ]+)\))? *(\*?)")
_NUMERIC = re.compile(rf"(.+?) ?(<=?|>=?) ?({_NUMBER})")
_LEVELS = re.compile(r"(.+?)(?:=|: )(.+)")


class _Row(NamedTuple):
    """One way to read a line as split, n, deviance or loss, and yval."""

    split: str
    n: Typed
    loss: Typed
    yval: str


def is_r_listing(lines: list[Raw]) -> bool:
    return any(re.match(r"node\), split|\d+\) +\S.* \d", line.text()) for line in lines)


def read_r_listing(lines: list[Raw]) -> tuple[Tree, list[str]]:
    # rpart writes its shares as (0.5 0.5), and tree as ( 0.5 0.5 ).
    rpart = not any(re.search(r"\( [\d.]| [<>] \S+ \d|\) [^=]+: ", line.text()) for line in lines)
    nodes: dict[int, tuple[Tree, bool, Raw]] = {}
    notes: dict[str, None] = {}
    for line in lines:
        match = _NODE.fullmatch(line.text())
        if match is None:
            if nodes and re.fullmatch(r"\d+\)?", line.text()):
                raise cut_off(line, "this line is incomplete")
            continue
        number = int(match[1])
        if number in nodes or not 0 < number.bit_length() <= DEEPEST_TREE:
            raise line.error(f"Node {number} comes twice, or is out of range. Paste one tree only.")
        nodes[number] = (_node(line, match[2], match[3], number, rpart, notes), bool(match[4]), line)
    if 1 not in nodes:
        raise cut_off(
            next((line for line in lines if line.text()), lines[0]), "the line '1) root' is missing"
        )
    for number, (tree, terminal, line) in nodes.items():
        if number > 1 and (number // 2 not in nodes or nodes[number // 2][1]):
            raise cut_off(line, f"node {number} has no parent, node {number // 2}")
        children = [2 * number, 2 * number + 1] * (not terminal)
        for child in children:
            if child not in nodes:
                raise cut_off(
                    line, f"node {number} has no * and so is no leaf, but its child {child} is missing"
                )
        tree.children = [nodes[child][0] for child in children]
        if type(tree.node) is not type(nodes[1][0].node):
            raise cut_off(line, "this line is incomplete")
    for tree, _, line in nodes.values():
        _check_children(tree, line)
        first = tree.children[0].condition if tree.children else None
        if (
            isinstance(first, Interval) and first.high and first.high.closed
        ):  # impcalc's own, like scikit-learn
            tree.children[1].condition = Interval(first.predictor, low=first.high.opposite)
    source = "rpart's listing" if rpart else "the listing of R's tree, where > means >="
    return nodes[1][0], [
        f"Read as {source}. Its figures are rounded, so results can differ from R's in the last digits.",
        *notes,
    ]


def _node(line: Raw, text: str, shares: str | None, number: int, rpart: bool, notes: dict[str, None]) -> Tree:
    words = text.split()
    rows = [
        _Row(" ".join(words[:k]), n, loss, " ".join(words[k + 2 :]))
        for k in range(max(len(words) - _LONGEST_TAIL, 1), len(words) - 2)
        if (n := line.holding(words[k]).maybe_typed()) and (loss := line.holding(words[k + 1]).maybe_typed())
        if n.value > 0 and loss.value >= 0 and (number == 1 or _condition(" ".join(words[:k])))
    ]
    if not rows or (shares is None and not re.fullmatch(_NUMBER, rows[-1].yval)):
        raise cut_off(line, "this line does not hold a split, n, a loss and a prediction")
    if shares is None:
        row = rows[-1]
        tree = Tree(node=Summary(simplest(row.n.value), line.holding(row.yval).number(), row.loss.value))
    else:
        printed = [line.holding(word).typed() for word in shares.split()]
        if distance(sum(share.value for share in printed), 1) > len(printed) / 20:
            raise cut_off(line, "these class shares do not add to 1")
        # A level may end in a number, and a class begin with one. The right reading's loss fits its shares.
        row = min(rows, key=lambda row: _misfit(row, printed, rpart))
        node = _recovered(row, printed, rpart, notes)
        tree = Tree(node=node, prediction=row.yval, loss=simplest(row.loss.value) if rpart else None)
    tree.condition = _condition(row.split) or "" if number > 1 else ""
    return tree


def _condition(text: str) -> Condition | None:
    if numeric := _NUMERIC.fullmatch(text):
        name, cut = (
            numeric[1].strip("`"),
            Fraction(numeric[3]) if len(numeric[3].partition("e")[2]) < 4 else None,
        )
        if cut is not None and not re.search(r"=|:( |$)", name):
            return (
                Interval(name, high=Bound(cut, "=" in numeric[2]))
                if "<" in numeric[2]
                else Interval(name, low=Bound(cut, True))
            )
    levels = _LEVELS.fullmatch(text)
    if levels is None or levels[1][-1] in "<>":
        return None
    # R's cut() makes levels such as (0,25], whose comma separates nothing.
    return Among(
        levels[1].strip("`"), tuple(level.strip() for level in re.split(r",(?![-+.\de]+[\])])", levels[2]))
    )


def _misfit(row: _Row, shares: list[Typed], rpart: bool) -> float:
    node = Classes(("",) * len(shares), tuple(row.n.value * share.value for share in shares))
    expected = node.n - max(node.counts) if rpart else deviance.right(node).value
    return float(distance(expected, row.loss.value) / row.n.value)


def _recovered(row: _Row, shares: list[Typed], rpart: bool, notes: dict[str, None]) -> Classes:
    """The whole counts behind rounded shares. rpart's loss fixes the largest of them exactly."""
    n, total = row.n.value, sum(share.value for share in shares)
    estimates = [n * share.value / total for share in shares]
    counts = [int(round_half_up(estimate, 0)) for estimate in estimates]
    slack = [n * share.unit + Fraction(1, 1000) for share in shares]
    free = list(range(len(counts)))
    largest = estimates.index(max(estimates))
    if rpart and abs(n - row.loss.value - estimates[largest]) <= slack[largest]:
        counts[largest] = int(n - row.loss.value)
        free.remove(largest)
    excess = sum(counts) - int(n)
    counts[max(free, key=lambda k: (counts[k] - estimates[k]) * excess)] -= excess
    if min(counts) < 0 or any(
        abs(count - estimate) > room for count, estimate, room in zip(counts, estimates, slack)
    ):
        notes[
            "The shares fit no whole counts, as after a fit with weights or priors: "
            "counts here are n × share."
        ] = None
        return Classes((), tuple(estimates))
    if not rpart and min(slack) > 1:
        notes["The shares have too few digits to fix the counts of the largest nodes exactly."] = None
    return Classes((), tuple(counts))


def _check_children(tree: Tree, line: Raw) -> None:
    if (
        tree.children
        and len(
            {child.condition.predictor for child in tree.children if not isinstance(child.condition, str)}
        )
        > 1
    ):
        raise line.error(
            "This node's two children split on different predictors. Paste the listing as it was printed."
        )
    if sum(child.n for child in tree.children) > tree.n * Fraction(1001, 1000):
        raise line.error(
            "This node's children hold more rows than it does. Paste the listing as it was printed."
        )
