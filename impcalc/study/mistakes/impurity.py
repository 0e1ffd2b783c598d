"""Mistakes with nodes, splits and importance."""

from collections.abc import Callable, Sequence

from impcalc.core import importance, measures, splits
from impcalc.core.importance import Decreases
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Regression, Responses
from impcalc.core.splits import Split
from impcalc.study.mistakes.mistake import Mistake, slip
from impcalc.working.expr import Const, Expr, Quantity, sigma
from impcalc.working.numbers import Exact


def _p_times_q(_: Expr, node: Classes, *__: str) -> Expr | None:
    p = measures.shares(node)[0]
    return p * (1 - p) if len(node.counts) == 2 else None


def _log_base(base: str, text: str, convention: bool) -> Mistake:
    def change(_: Expr, node: Classes, used: str = "e", sub: str = "") -> Expr | None:
        return None if used == base else measures.entropy.right(node, base).expr

    return slip(f"log-base-{base}", text, measures.entropy, change, convention)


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
    return splits.weighted_mean(measure.symbol, parts, sizes, "").expr


def _total_over(count: Callable[[Sequence[Decreases], str], int]) -> Callable[..., Expr | None]:
    def change(_: Expr, forest: Sequence[Decreases], predictor: str) -> Expr | None:
        whole = sigma(I_t=importance.tree_totals(forest, predictor))
        return (
            None if not (divisor := count(forest, predictor)) else whole if divisor == 1 else whole / divisor
        )

    return change


MISTAKES = [
    # One node
    slip(
        "sum-of-squares",
        "stopping at Σp², without taking it from 1",
        measures.gini,
        lambda _, node, *s: sigma(lambda p: p**2, p_k=measures.shares(node)),
    ),
    slip("half-gini", "using p(1 − p) for one class only, without the 2", measures.gini, _p_times_q),
    slip(
        "error-for-gini",
        "using the error rate for the Gini index",
        measures.gini,
        lambda _, node, *s: measures.error_rate(node).expr,
    ),
    slip(
        "majority-for-gini",
        "using the majority's share for the Gini index",
        measures.gini,
        lambda _, node, *s: measures.majority_share(node),
    ),
    slip(
        "majority-for-error",
        "giving the majority's share, without taking it from 1",
        measures.error_rate,
        lambda _, node, *s: measures.majority_share(node),
    ),
    _log_base("2", "taking logarithms to base 2 (bits), as scikit-learn and computer-science texts do", True),
    _log_base("e", "taking natural logarithms, as ISLR and the exam do unless told otherwise", True),
    _log_base("10", "taking logarithms to base 10, the LOG key and not LN", False),
    slip(
        "lost-sign",
        "losing the minus sign in front of the sum",
        measures.entropy,
        lambda right, *_: right.args[0],
    ),
    slip(
        "lost-sign",
        "losing the minus sign in front of the sum",
        measures.deviance,
        lambda right, *_: 2 * right.args[1],
    ),
    slip(
        "deviance-without-2",
        "leaving the 2 out of the deviance",
        measures.deviance,
        lambda right, *_: -right.args[1],
    ),
    slip(
        "deviance-without-n",
        "using shares in the deviance where it needs counts, so that n is lost",
        measures.deviance,
        lambda _, node, *s: 2 * measures.entropy.right(node).expr,
    ),
    slip(
        "log-base-2",
        "taking logarithms to base 2, though a deviance always has natural ones",
        measures.deviance,
        _deviance_in_bits,
    ),
    slip(
        "rss-over-n",
        "dividing the RSS by n, which gives a variance",
        measures.rss,
        _by_size(lambda rss, n: rss / n),
    ),
    slip(
        "rss-over-n-minus-1",
        "dividing the RSS by n − 1, which gives the sample variance",
        measures.rss,
        _by_size(lambda rss, n: rss / (n - 1)),
    ),
    slip(
        "n-times-sample-variance",
        "multiplying the sample variance by n, where n − 1 gives the RSS",
        measures.rss,
        _by_size(lambda rss, n: n * (rss / (n - 1))),
    ),
    # Splits
    slip(
        "unweighted-children",
        "averaging the children equally, not by their sizes",
        splits.combined,
        _combining(True, _equally),
    ),
    slip(
        "added-children",
        "adding the children without their weights",
        splits.combined,
        _combining(True, _added),
    ),
    slip(
        "swapped-weights",
        "giving each child the other's weight",
        splits.combined,
        _combining(True, lambda m, parts, sizes: _weighted(m, parts, sizes[::-1])),
    ),
    slip(
        "weighted-totals",
        "weighting the children by size, though RSS and deviance are totals and are simply added",
        splits.combined,
        _combining(False, _weighted),
    ),
    slip(
        "averaged-totals",
        "averaging the children, though RSS and deviance are totals and are simply added",
        splits.combined,
        _combining(False, _equally),
    ),
    slip(
        "parent-mean",
        "measuring deviations from the parent's mean, not from each child's own",
        splits.child_impurity,
        _about_parent,
    ),
    slip(
        "parent-value",
        "giving the parent's value, without taking off the children's",
        splits.decrease,
        lambda _, m, parent, children: parent,
    ),
    slip(
        "lost-sign",
        "taking the parent from the children, which loses the sign",
        splits.decrease,
        lambda _, m, parent, children: children - parent,
    ),
    # Importance
    slip(
        "importance-total",
        "giving the total over the trees, without dividing by B",
        importance.mean_importance,
        _total_over(lambda *_: 1),
    ),
    slip(
        "trees-that-use-it",
        "dividing by only the trees that use the predictor, not by all B",
        importance.mean_importance,
        _total_over(lambda forest, name: sum(any(tree.get(name, ())) for tree in forest)),
    ),
    slip(
        "per-split",
        "dividing by the number of splits, not of trees",
        importance.mean_importance,
        _total_over(lambda forest, name: sum(bool(c) for tree in forest for c in tree.get(name, ()))),
    ),
    slip(
        "scaled-first",
        "scaling each tree to 1 before averaging, as scikit-learn does",
        importance.mean_importance,
        lambda _, forest, name: (
            importance.mean_importance.right(importance.scaled_first(forest, name), name).expr
        ),
        True,
    ),
]
