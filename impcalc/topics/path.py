"""A pruning path as a table and as a picture."""

from collections.abc import Sequence
from itertools import zip_longest

from impcalc.core import pruning
from impcalc.core.pruning import Subtree
from impcalc.working.blocks import (
    Blocks,
    Chart,
    Curve,
    Part,
    say,
    table,
)
from impcalc.working.expr import Const, Quantity
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact, Number, is_undefined


def complexity(step: Subtree, path: Sequence[Subtree]) -> Quantity:
    """rpart's cp."""
    return Quantity("cp", step.alpha / Quantity("R", path[-1].loss, "root"))


def path_table(path: Sequence[Subtree], full: bool) -> Blocks:
    with_cp = path[-1].leaves == 1 and not is_undefined(complexity(path[0], path).value)

    def row(pair: tuple[Subtree, Subtree | None]) -> list[Part]:
        step, following = pair
        return [
            step.leaves,
            Const(step.loss),
            step.alpha,
            following.alpha if following else "∞",
            *[complexity(step, path)] * with_cp,
        ]

    yield from table(
        ["leaves", "loss", "wins from α", "up to α", *["cp"] * with_cp],
        list(zip_longest(path, path[1:])),
        row,
        full,
    )
    if with_cp:
        yield say(
            "rpart's cp is the α from which a subtree wins, divided by the root's loss of {}.",
            Const(path[-1].loss),
        )


def cost_chart(path: Sequence[Subtree], alpha: Exact | None) -> Chart:
    """The least cost bends at each α where a smaller tree takes over."""
    end = float(max(path[-1].alpha.value, alpha or 0)) * 1.2 or 1.0

    def cost(step: Subtree, at: Number) -> float:
        return float(pruning.cost(step.loss, at, step.leaves).value)

    bends = [float(step.alpha.value) for step in path]
    costs = [cost(step, at) for step, at in zip(path, bends)]
    curves = [
        Curve("least cost", [*bends, end], [*costs, cost(path[-1], end)]),
        Curve(
            "a smaller tree takes over",
            bends,
            costs,
            "points",
            labels=[counted(step.leaves, "leaf") for step in path],
        ),
    ]
    if alpha is not None:
        curves.append(
            Curve(
                "the given α", [float(alpha)] * 2, [costs[0], min(cost(step, alpha) for step in path)], "gap"
            )
        )
    return Chart("cost", "Cost against α", "α", "loss + α × leaves", curves)
