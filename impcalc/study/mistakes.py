"""The known mistakes. Each is the real solver with one step replaced.

A replacement takes the step's arguments, and returns None where the mistake cannot be made.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from impcalc.core import ensembles, fit, importance, measures, pruning, scores, splits, trees
from impcalc.core.conditions import Interval, at_the_cut
from impcalc.core.importance import Decreases
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Regression, Responses
from impcalc.core.splits import Split
from impcalc.working.expr import Const, Expr, Operand, Quantity, sigma
from impcalc.working.numbers import Exact
from impcalc.working.steps import Step


class Mistake(NamedTuple):
    id: str  # stored with drill progress: never rename one
    text: str
    step: Step[Any, Any]
    replacement: Callable[..., Any]
    convention: bool = False  # right in other books or programs


def _instead(right: Quantity, expr: Operand) -> Quantity:
    """Another expression under the right quantity's name."""
    return Quantity(right.symbol, expr, right.sub)


def _altered(
    step: Step[Any, Quantity], change: Callable[..., Operand | None]
) -> Callable[..., Quantity | None]:
    """A replacement from `change(the right expression, *the step's arguments)`."""

    def replacement(*arguments: Any) -> Quantity | None:
        right = step.right(*arguments)
        wrong = change(right.expr, *arguments)
        return None if wrong is None else _instead(right, wrong)

    return replacement


def _slip(
    id: str,
    text: str,
    step: Step[Any, Quantity],
    change: Callable[..., Operand | None],
    convention: bool = False,
) -> Mistake:
    return Mistake(id, text, step, _altered(step, change), convention)


def _p_times_q(_: Expr, node: Classes, *__: str) -> Expr | None:
    p = measures.shares(node)[0]
    return p * (1 - p) if len(node.counts) == 2 else None


def _log_base(base: str, text: str, convention: bool) -> Mistake:
    def change(_: Expr, node: Classes, used: str = "e", sub: str = "") -> Expr | None:
        return None if used == base else measures.entropy.right(node, base).expr

    return _slip(f"log-base-{base}", text, measures.entropy, change, convention)


def _deviance_in_bits(_: Expr, node: Classes, *__: str) -> Expr:
    return 2 * measures.size(node) * measures.entropy.right(node, "2")


def _by_size(wrong: Callable[[Quantity, Quantity], Expr]) -> Callable[..., Expr | None]:
    """Changes a node's RSS, unless it was given."""

    def change(right: Expr, node: Regression, *_: str) -> Expr | None:
        return (
            None
            if isinstance(right, Const) or node.n < 2
            else wrong(Quantity("sum of squares", right), measures.size(node))
        )

    return change


def _about_parent(_: Expr, measure: Measure, split: Split, name: str) -> Expr | None:
    child = split.children[name]
    if not isinstance(child, Regression) or not isinstance(split.parent, Regression):
        return None
    centre = measures.mean(split.parent, "parent")
    if isinstance(child, Responses):
        return measures.squares_about(child, centre).expr
    return measures.rss.right(child, "own") + measures.size(child) * (measures.mean(child) - centre) ** 2


def _combining(
    rates: bool, change: Callable[[Measure, Sequence[Quantity], Sequence[Exact]], Expr]
) -> Callable[..., Expr | None]:
    return lambda _, measure, parts, sizes, sub: (
        change(measure, parts, sizes) if rates != measure.is_total and len(parts) > 1 else None
    )


def _added(measure: Measure, parts: Sequence[Quantity], _: Sequence[Exact]) -> Expr:
    return splits.plain_sum(measure, parts).expr


def _equally(measure: Measure, parts: Sequence[Quantity], sizes: Sequence[Exact]) -> Expr:
    return _added(measure, parts, sizes) / len(parts)


def _weighted(measure: Measure, parts: Sequence[Quantity], sizes: Sequence[Exact]) -> Expr:
    return splits.weighted_mean(measure, parts, sizes, "").expr


def _total_over(count: Callable[[Sequence[Decreases], str], int]) -> Callable[..., Expr | None]:
    def change(_: Expr, forest: Sequence[Decreases], predictor: str) -> Expr | None:
        whole = sigma(I_b=importance.tree_totals(forest, predictor))
        return (
            None if not (divisor := count(forest, predictor)) else whole if divisor == 1 else whole / divisor
        )

    return change


def _other_side(condition: Interval) -> Interval:
    return condition._replace(
        low=condition.low and condition.low.opposite, high=condition.high and condition.high.opposite
    )


def _share_of_votes(_: Expr, probabilities: Sequence[Exact]) -> Expr:
    return Quantity("votes", sum(p >= ensembles.HALF for p in probabilities)) / Quantity(
        "B", len(probabilities)
    )


def _swapped(asked: Step[Any, Quantity], given: Step[Any, Quantity]) -> Mistake:
    names = asked.right.__name__, given.right.__name__
    return _slip(
        f"{names[1]}-for-{names[0]}",
        f"giving the {names[1]} where the {names[0]} is asked",
        asked,
        lambda _, matrix: given.right(matrix).expr,
    )


_RATIOS = (scores.sensitivity, scores.specificity, scores.precision)

MISTAKES = [
    # One node
    _slip(
        "sum-of-squares",
        "stopping at Σp², without taking it from 1",
        measures.gini,
        lambda _, node, *s: sigma(lambda p: p**2, p_k=measures.shares(node)),
    ),
    _slip("half-gini", "using p(1 − p) for one class only, without the 2", measures.gini, _p_times_q),
    _slip(
        "error-for-gini",
        "using the error rate for the Gini index",
        measures.gini,
        lambda _, node, *s: measures.error_rate(node).expr,
    ),
    _slip(
        "majority-for-gini",
        "using the majority's share for the Gini index",
        measures.gini,
        lambda _, node, *s: measures.majority_share(node),
    ),
    _slip(
        "majority-for-error",
        "giving the majority's share, without taking it from 1",
        measures.error_rate,
        lambda _, node, *s: measures.majority_share(node),
    ),
    _log_base("2", "taking logarithms to base 2 (bits), as scikit-learn and computer-science texts do", True),
    _log_base("e", "taking natural logarithms, as ISLR and the exam do unless told otherwise", True),
    _log_base("10", "taking logarithms to base 10, the LOG key and not LN", False),
    _slip(
        "lost-sign",
        "losing the minus sign in front of the sum",
        measures.entropy,
        lambda right, *_: right.args[0],
    ),
    _slip(
        "lost-sign",
        "losing the minus sign in front of the sum",
        measures.deviance,
        lambda right, *_: 2 * right.args[1],
    ),
    _slip(
        "deviance-without-2",
        "leaving the 2 out of the deviance",
        measures.deviance,
        lambda right, *_: -right.args[1],
    ),
    _slip(
        "deviance-without-n",
        "using shares in the deviance where it needs counts, so that n is lost",
        measures.deviance,
        lambda _, node, *s: 2 * measures.entropy.right(node).expr,
    ),
    _slip(
        "log-base-2",
        "taking logarithms to base 2, though a deviance always has natural ones",
        measures.deviance,
        _deviance_in_bits,
    ),
    _slip(
        "rss-over-n",
        "dividing the RSS by n, which gives a variance",
        measures.rss,
        _by_size(lambda rss, n: rss / n),
    ),
    _slip(
        "rss-over-n-minus-1",
        "dividing the RSS by n − 1, which gives the sample variance",
        measures.rss,
        _by_size(lambda rss, n: rss / (n - 1)),
    ),
    _slip(
        "n-times-sample-variance",
        "multiplying the sample variance by n, where n − 1 gives the RSS",
        measures.rss,
        _by_size(lambda rss, n: n * (rss / (n - 1))),
    ),
    # Splits
    _slip(
        "unweighted-children",
        "averaging the children equally, not by their sizes",
        splits.combined,
        _combining(True, _equally),
    ),
    _slip(
        "added-children",
        "adding the children without weights; only do so if the question asks for the plain sum",
        splits.combined,
        _combining(True, _added),
    ),
    _slip(
        "swapped-weights",
        "giving each child the other's weight",
        splits.combined,
        _combining(True, lambda m, parts, sizes: _weighted(m, parts, sizes[::-1])),
    ),
    _slip(
        "weighted-totals",
        "weighting the children by size, though RSS and deviance are totals and are simply added",
        splits.combined,
        _combining(False, _weighted),
    ),
    _slip(
        "averaged-totals",
        "averaging the children, though RSS and deviance are totals and are simply added",
        splits.combined,
        _combining(False, _equally),
    ),
    _slip(
        "parent-mean",
        "measuring deviations from the parent's mean, not from each child's own",
        splits.child_impurity,
        _about_parent,
    ),
    _slip(
        "parent-value",
        "giving the parent's value, without taking off the children's",
        splits.decrease,
        lambda _, m, parent, children: parent,
    ),
    _slip(
        "lost-sign",
        "taking the parent from the children, which loses the sign",
        splits.decrease,
        lambda _, m, parent, children: children - parent,
    ),
    # Importance
    _slip(
        "importance-total",
        "giving the total over the trees, without dividing by B",
        importance.mean_importance,
        _total_over(lambda *_: 1),
    ),
    _slip(
        "trees-that-use-it",
        "dividing by only the trees that use the predictor, not by all B",
        importance.mean_importance,
        _total_over(lambda forest, name: sum(any(tree.get(name, ())) for tree in forest)),
    ),
    _slip(
        "per-split",
        "dividing by the number of splits, not of trees",
        importance.mean_importance,
        _total_over(lambda forest, name: sum(bool(c) for tree in forest for c in tree.get(name, ()))),
    ),
    _slip(
        "scaled-first",
        "scaling each tree to 1 before averaging, as scikit-learn does",
        importance.mean_importance,
        lambda _, forest, name: (
            importance.mean_importance.right(importance.scaled_first(forest, name), name).expr
        ),
        True,
    ),
    # Trees and pruning
    Mistake(
        "cutpoint-side",
        "sending a value that lies on the cutpoint to the wrong side",
        at_the_cut,
        _other_side,
    ),
    _slip(
        "splits-for-leaves",
        "counting splits where leaves are needed; a two-way tree has one more leaf than splits",
        trees.leaf_count,
        lambda _, leaves: Const(leaves) - 1,
    ),
    _slip(
        "g-over-leaves",
        "dividing g(t) by the branch's leaves, not by leaves − 1",
        pruning.link_strength,
        lambda right, own, branch, leaves, name: right.args[0] / Quantity("leaves", leaves),
    ),
    _slip(
        "g-undivided",
        "leaving g(t) undivided by leaves − 1",
        pruning.link_strength,
        lambda right, *_: right.args[0],
    ),
    _slip(
        "no-penalty",
        "leaving α × leaves out of the cost",
        pruning.cost,
        lambda _, loss, *rest: Quantity("loss", loss),
    ),
    _slip(
        "least-error",
        "taking the least error, without allowing one standard error more",
        pruning.one_se_limit,
        lambda right, *_: right.args[0],
    ),
    _slip(
        "deviance-over-n",
        "dividing the residual deviance by n, not by n − leaves",
        fit.residual_mean_deviance,
        lambda _, deviance, n, leaves: deviance / n,
    ),
    # Bagging
    _slip(
        "sum-for-mean",
        "adding the trees' predictions, without dividing by B",
        ensembles.bagged_mean,
        lambda right, *_: right.args[0],
    ),
    Mistake(
        "vote-for-mean-probability",
        "taking the majority vote where the mean probability decides",
        ensembles.class_by_average,
        ensembles.class_by_vote.right,
    ),
    _slip(
        "vote-for-mean-probability",
        "giving the share of votes where the mean probability is asked",
        ensembles.mean_probability,
        _share_of_votes,
    ),
    Mistake(
        "mean-probability-for-vote",
        "going by the mean probability where the majority vote decides",
        ensembles.class_by_vote,
        ensembles.class_by_average.right,
    ),
    _slip(
        "in-bag-counted",
        "counting the trees that had the row in their bag too",
        ensembles.oob_mean,
        lambda right, values, row: right.args[0] / Quantity("B", len(values)),
    ),
    Mistake(
        "in-bag-counted",
        "counting the trees that had the row in their bag too",
        ensembles.voters,
        lambda: "all the trees",
    ),
    _slip(
        "oob-total",
        "giving the total loss, without dividing by the rows",
        ensembles.oob_error,
        lambda _, loss, rows: loss,
    ),
    _slip(
        "independent-trees",
        "ignoring the correlation between the trees",
        ensembles.variance_of_mean,
        lambda _, variance, rho, b: Quantity("σ²", variance) / Quantity("B", b),
    ),
    _slip(
        "correlation-floor",
        "stopping at ρσ², which only infinitely many trees reach",
        ensembles.variance_of_mean,
        lambda right, *_: right.args[0],
    ),
    _slip(
        "in-bag-for-out",
        "mixing up the chances of being in the bag and out of it",
        ensembles.left_out,
        lambda right, *_: 1 - right,
    ),
    _slip(
        "one-draw",
        "stopping after one draw, where a bootstrap sample has n",
        ensembles.left_out,
        lambda right, *_: right.args[0],
    ),
    _slip(
        "included-for-excluded",
        "giving m/p, the chance that the predictor is tried",
        ensembles.excluded,
        lambda _, p, m: Quantity("m", m) / Quantity("p", p),
    ),
    # Boosting
    _slip(
        "no-shrinkage", "adding the trees without shrinking them by λ", ensembles.tree_weight, lambda *_: 1
    ),
    _slip(
        "first-tree-not-shrunk",
        "leaving the first tree unshrunk, though every tree is multiplied by λ",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: 1 if b == 1 else None,
    ),
    _slip(
        "trees-averaged",
        "averaging the trees as bagging does, though boosting adds them",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: 1 / Quantity("B", rounds),
    ),
    _slip(
        "shrunk-trees-averaged",
        "averaging the shrunken trees, though boosting adds them",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: Quantity("λ", rate) / Quantity("B", rounds),
    ),
    _slip(
        "prediction-for-residual",
        "giving the prediction where the residual is asked",
        ensembles.residual,
        lambda _, actual, prediction: prediction,
    ),
    _slip(
        "lost-sign",
        "taking the actual value from the prediction, which loses the sign",
        ensembles.residual,
        lambda right, *_: right.args[1] - right.args[0],
    ),
    # Scores
    *(_swapped(asked, given) for asked in _RATIOS for given in _RATIOS if given is not asked),
    _slip(
        "area-above-roc",
        "ranking the scores the wrong way round, which gives the area above the curve",
        scores.auroc,
        lambda _, area: 1 - area,
    ),
    _slip(
        "gini-not-doubled",
        "giving the area between the curve and the diagonal, without doubling it",
        scores.lorenz_gini,
        lambda _, area, roc: ensembles.HALF - area,
    ),
    _slip(
        "normalised-gini",
        "using 2 × AUROC − 1, the normalised Gini",
        scores.lorenz_gini,
        lambda _, area, roc: roc and scores.normalised_gini(roc).expr,
        True,
    ),
    _slip(
        "rate-for-lift",
        "giving the bin's rate, without dividing by the overall rate",
        scores.lift,
        lambda _, rate, overall, sub: rate,
    ),
]
