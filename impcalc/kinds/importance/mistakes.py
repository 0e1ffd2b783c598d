"""The known mistakes of `kind: importance`."""

from collections.abc import Callable, Sequence

from impcalc.core.importance import Decreases, mean_importance, mean_of_total, scaled_first, tree_totals
from impcalc.kinds.mistake import slip
from impcalc.working.expr import Expr, Quantity, sigma

# The id and the words of each mistake that can be made both tree by tree and from totals.
_TOTAL = "importance-total", "giving the total over the trees, without dividing by B"
_PER_SPLIT = "per-split", "dividing by the number of splits, not of trees"
_ALL_SPLITS = "all-splits", "dividing by the splits of all the trees, not by the number of trees"


def _over(count: Callable[[Decreases, str], int]) -> Callable[..., Expr | None]:
    """A predictor's total, divided by the sum of a count over the trees in place of B."""

    def change(right: Expr, trees: Sequence[Decreases], predictor: str) -> Expr | None:
        total, divisor = _total(right, trees, predictor), sum(count(tree, predictor) for tree in trees)
        if not divisor:
            return None
        return total if divisor == 1 else total / divisor

    return change


def _total_over(count: Callable[[Decreases, str], int]) -> Callable[..., Expr | None]:
    """The same, where the decreases are given for all the trees together."""

    def change(_: Expr, decreases: Decreases, predictor: str, trees: int) -> Expr | None:
        splits = count(decreases, predictor)
        return sigma(Δ_s=decreases[predictor]) / Quantity("splits", splits) if splits > 1 else None

    return change


def _total(_: Expr, trees: Sequence[Decreases], predictor: str) -> Expr:
    return sigma(I_t=tree_totals(trees, predictor))


def _own_splits(tree: Decreases, predictor: str) -> int:
    return sum(decrease != 0 for decrease in tree.get(predictor, ()))


def _all_splits(tree: Decreases, _: str) -> int:
    return sum(_own_splits(tree, predictor) for predictor in tree)


MISTAKES = [
    slip(*_TOTAL, mean_importance, _total),
    slip(
        "trees-that-use-it",
        "dividing by only the trees that use the predictor, not by all B",
        mean_importance,
        _over(lambda tree, name: any(tree.get(name, ()))),
    ),
    slip(*_PER_SPLIT, mean_importance, _over(_own_splits)),
    slip(*_ALL_SPLITS, mean_importance, _over(_all_splits)),
    slip(*_TOTAL, mean_of_total, lambda _, decreases, name, trees: sigma(Δ_s=decreases[name])),
    slip(*_PER_SPLIT, mean_of_total, _total_over(_own_splits)),
    slip(*_ALL_SPLITS, mean_of_total, _total_over(_all_splits)),
    slip(
        "scaled-first",
        "scaling each tree to 1 before averaging, as scikit-learn does",
        mean_importance,
        lambda _, trees, name: mean_importance.right(scaled_first(trees, name), name).expr,
        convention=True,
    ),
]
