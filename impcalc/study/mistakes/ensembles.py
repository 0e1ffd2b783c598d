"""Mistakes with bagging, boosting and scores."""

from collections.abc import Sequence
from typing import Any

from impcalc.core import ensembles, scores
from impcalc.study.mistakes.mistake import Mistake, slip
from impcalc.working.expr import Expr, Quantity
from impcalc.working.numbers import Exact
from impcalc.working.steps import Step


def _share_of_votes(_: Expr, probabilities: Sequence[Exact]) -> Expr:
    return Quantity("votes", [ensembles.likelier(p, "ab") for p in probabilities].count("a")) / Quantity(
        "B", len(probabilities)
    )


def _swapped(asked: Step[Any, Quantity], given: Step[Any, Quantity]) -> Mistake:
    names = asked.right.__name__, given.right.__name__
    return slip(
        f"{names[1]}-for-{names[0]}",
        f"giving the {names[1]} where the {names[0]} is asked",
        asked,
        lambda _, matrix: given.right(matrix).expr,
    )


_RATIOS = (scores.sensitivity, scores.specificity, scores.precision)

MISTAKES = [
    # Bagging
    slip(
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
    slip(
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
    slip(
        "in-bag-counted",
        "dividing by all B trees, as if those with the row in their bag counted too",
        ensembles.oob_mean,
        lambda right, values, row: right.args[0] / Quantity("B", len(values)),
    ),
    Mistake(
        "in-bag-counted",
        "counting the trees that had the row in their bag too",
        ensembles.voters,
        lambda: "all the trees",
    ),
    slip(
        "oob-total",
        "giving the total loss, without dividing by the rows",
        ensembles.oob_error,
        lambda _, loss, rows: loss,
    ),
    slip(
        "independent-trees",
        "ignoring the correlation between the trees",
        ensembles.variance_of_mean,
        lambda _, variance, rho, b: Quantity("σ²", variance) / Quantity("B", b),
    ),
    slip(
        "correlation-floor",
        "stopping at ρσ², which only infinitely many trees reach",
        ensembles.variance_of_mean,
        lambda right, *_: right.args[0],
    ),
    slip(
        "in-bag-for-out",
        "mixing up the chances of being in the bag and out of it",
        ensembles.left_out,
        lambda right, *_: 1 - right,
    ),
    slip(
        "one-draw",
        "stopping after one draw, where a bootstrap sample has n",
        ensembles.left_out,
        lambda right, *_: right.args[0],
    ),
    slip(
        "included-for-excluded",
        "giving m/p, the chance that the predictor is tried",
        ensembles.excluded,
        lambda _, p, m: Quantity("m", m) / Quantity("p", p),
    ),
    # Boosting
    slip("no-shrinkage", "adding the trees without shrinking them by λ", ensembles.tree_weight, lambda *_: 1),
    slip(
        "first-tree-not-shrunk",
        "leaving the first tree unshrunk, though every tree is multiplied by λ",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: 1 if b == 1 < rounds else None,
    ),
    slip(
        "trees-averaged",
        "averaging the trees as bagging does, though boosting adds them",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: 1 / Quantity("B", rounds) if rounds > 1 else None,
    ),
    slip(
        "shrunk-trees-averaged",
        "averaging the shrunken trees, though boosting adds them",
        ensembles.tree_weight,
        lambda _, rate, b, rounds: Quantity("λ", rate) / Quantity("B", rounds),
    ),
    slip(
        "prediction-for-residual",
        "giving the prediction where the residual is asked",
        ensembles.residual,
        lambda _, actual, prediction: prediction,
    ),
    slip(
        "lost-sign",
        "taking the actual value from the prediction, which loses the sign",
        ensembles.residual,
        lambda right, *_: right.args[1] - right.args[0],
    ),
    # Scores
    *(_swapped(asked, given) for asked in _RATIOS for given in _RATIOS if given is not asked),
    slip(
        "area-above-roc",
        "ranking the scores the wrong way round, which gives the area above the curve",
        scores.auroc,
        lambda _, area: 1 - area,
    ),
    slip(
        "gini-not-doubled",
        "giving the area between the curve and the diagonal, without doubling it",
        scores.lorenz_gini,
        lambda _, area, roc: ensembles.HALF - area,
    ),
    slip(
        "normalised-gini",
        "using 2 × AUROC − 1, the normalised Gini",
        scores.lorenz_gini,
        lambda _, area, roc: roc and scores.normalised_gini(roc).expr,
        True,
    ),
    slip(
        "rate-for-lift",
        "giving the bin's rate, without dividing by the overall rate",
        scores.lift,
        lambda _, rate, overall, sub: rate,
    ),
]
