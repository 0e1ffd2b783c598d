"""Mistakes with given trees and pruning."""

from impcalc.core import fit, pruning, trees
from impcalc.core.conditions import Interval, at_the_cut
from impcalc.study.mistakes.mistake import Mistake, slip
from impcalc.working.expr import Const, Quantity


def _other_side(condition: Interval) -> Interval:
    return condition._replace(
        low=condition.low and condition.low.opposite, high=condition.high and condition.high.opposite
    )


MISTAKES = [
    Mistake(
        "cutpoint-side",
        "sending a value that lies on the cutpoint to the wrong side",
        at_the_cut,
        _other_side,
    ),
    slip(
        "splits-for-leaves",
        "counting splits where leaves are needed (a two-way tree has one more leaf than splits)",
        trees.leaf_count,
        lambda _, leaves: Const(leaves) - 1,
    ),
    slip(
        "g-over-leaves",
        "dividing g(t) by the branch's leaves, not by leaves − 1",
        pruning.link_strength,
        lambda right, own, branch, leaves, *_: right.args[0] / Quantity("leaves", leaves),
    ),
    slip(
        "g-undivided",
        "leaving g(t) undivided by leaves − 1",
        pruning.link_strength,
        lambda right, *_: right.args[0],
    ),
    slip(
        "no-penalty",
        "leaving α × leaves out of the cost",
        pruning.cost,
        lambda _, loss, *rest: Quantity("loss", loss),
    ),
    slip(
        "least-error",
        "taking the least error, without allowing one standard error more",
        pruning.one_se_limit,
        lambda right, *_: right.args[0],
    ),
    slip(
        "deviance-over-n",
        "dividing the residual deviance by n, not by n − leaves",
        fit.residual_mean_deviance,
        lambda _, deviance, n, leaves: deviance / n,
    ),
]
