"""The working for a tree whose leaves hold observations: their fit, and each split's part in it."""

from collections.abc import Sequence
from functools import partial

from impcalc.core.assessment import Assessment
from impcalc.core.importance import rescaled
from impcalc.core.measures import Measure, accuracy
from impcalc.core.measures import mean as node_mean
from impcalc.core.nodes import Known, Regression
from impcalc.core.splits import Split
from impcalc.core.trees import Tree
from impcalc.explain.importance import importance_bars
from impcalc.explain.nodes import impurity_steps, logarithms_of, share_table
from impcalc.explain.splits import means_working
from impcalc.working.blocks import Blocks, Heading, Steps, note, say, table
from impcalc.working.expr import Part, Quantity, Stated
from impcalc.working.pictures import Bars
from impcalc.working.solution import Answers


def fit_answers(fit: Assessment) -> Answers:
    """The answers on each leaf, the whole tree and each split. Each is worked only when it is read."""
    answers: Answers = {}
    for leaf, position in fit.subs.items():
        answers[f"leaf.{position}.n"] = leaf.n
        if isinstance(leaf.node, Regression):
            answers[f"leaf.{position}.mean"] = partial(node_mean, leaf.node, position)
        elif isinstance(leaf.node, Known) and leaf.prediction is not None:
            answers[f"leaf.{position}.mean"] = leaf.prediction
    if fit.has_classes:
        answers |= {"misclassified": lambda: fit.errors, "error.rate": lambda: fit.error}
        answers["accuracy"] = lambda: accuracy(fit.error)
    elif fit.has_means:
        answers["mse"] = lambda: fit.error
    for measure in fit.measures:
        answers[f"{measure.name}.sum"] = partial(fit.summed, measure)
        answers[f"{measure.name}.weighted"] = partial(fit.weighted, measure)
    if fit.total_measure:
        answers["deviance.mean"] = lambda: fit.mean_deviance
    answers |= {f"node.{tree.number}.decrease": partial(fit.decrease, tree) for tree in fit.judged}
    return answers | {f"importance.{name}": partial(fit.importance_of, name) for name in fit.splits_on}


def fit_headline(fit: Assessment) -> list[str]:
    first = ["misclassified", "error.rate"] if fit.has_classes else ["mse"]
    over_leaves = [f"{m.name}.{'sum' if m.is_total else 'weighted'}" for m in fit.measures]
    return [*first, *over_leaves, "deviance.mean"]


def leaf_working(fit: Assessment, measures: list[Measure]) -> Blocks:
    """The full working of the leaves: each measure, and the tree's errors."""
    yield Heading("The leaves")
    yield from share_table({f"leaf {fit.subs[leaf]}": node for leaf, node in fit.filled.items()}, full=True)
    for measure in measures:
        yield from measure_steps(fit, measure, full=True)
    yield from error_steps(fit)
    if fit.total_measure:
        yield Steps([fit.mean_deviance])


def measure_steps(fit: Assessment, measure: Measure, full: bool, over: str = "") -> Blocks:
    """Each leaf's impurity, and then the tree's. `over` asks for the `sum` or the `weighted` mean of them."""
    yield say("The {} of each leaf{}:", measure.title, logarithms_of(measure))
    yield from impurity_steps(measure, fit.of_leaves(measure), full)
    weighted = over == "weighted" or (not measure.is_total and over != "sum")
    summed = [fit.summed(measure)] if full or not weighted else []
    yield Steps([*summed, fit.weighted(measure)] if weighted else summed)


def error_steps(fit: Assessment, rate: bool = True) -> Blocks:
    """The tree's misclassified count and error rate, or its mean squared error."""
    if fit.has_classes:
        yield say("Each leaf misclassifies the observations outside its predicted class:")
        yield Steps([fit.errors, fit.error] if rate else [fit.errors])
    elif fit.predicts_other_than_means:
        yield say(
            "A leaf's RSS is measured from its mean. Where it predicts another value, add n × (ȳ − ŷ)²:"
        )
        yield Steps([fit.squared_errors, fit.error])
    elif fit.has_means:
        yield Steps([Quantity("MSE", fit.summed(fit.measure) / fit.n)])


def split_steps(fit: Assessment, splits: Sequence[Tree], full: bool) -> Blocks:
    """Each split's decrease, from the impurity of its node and children; in a regression, from their means.

    The full working goes by impurities always, and has derived those of the leaves already.
    """
    if fit.has_means and not full:
        yield from means_working([_as_split(tree) for tree in splits])
        return
    involved = dict.fromkeys(part for tree in splits for part in (tree, *tree.children) if part.n)
    parts = [
        (tree.node, fit.impurity(fit.measure, tree))
        for tree in involved
        if tree.node and (tree.children or not full)
    ]
    yield from impurity_steps(fit.measure, parts, full)
    for tree in splits:
        score = fit.score(tree)
        assert score.decrease
        yield say("Node {} splits on {}:", tree.number, tree.predictor or "its branches")
        yield Steps([score.children, score.decrease], brief=tree is not splits[0])


def _as_split(tree: Tree) -> Split:
    nodes = [child.node for child in tree.children if child.node and child.n]
    names = ("left", "right") if len(nodes) == 2 else [f"child {k}" for k in range(1, len(nodes) + 1)]
    return Split(tree.node, dict(zip(names, nodes)), f"node {tree.number}")


def splits_working(fit: Assessment) -> Blocks:
    if fit.judged:
        yield Heading(f"The splits, by {fit.measure.title}")
        yield from split_steps(fit, fit.judged, full=True)
        yield from tree_importance(fit)


def _contributions_table(fit: Assessment) -> Blocks:
    def row(tree: Tree) -> list[Part]:
        cells: list[Part] = [str(tree.number), tree.predictor, fit.decrease(tree)]
        return cells if fit.measure.is_total else [*cells, Stated(fit.contribution(tree), substituted=True)]

    header = ["node", "predictor", f"Δ{fit.measure.symbol}"]
    if not fit.measure.is_total:
        header.append("by its share of the rows")
    if fit.judged:
        yield from table(header, fit.judged, row, full=True)


def tree_importance(fit: Assessment) -> Blocks:
    if not fit.importance:
        return
    weighting = "" if fit.measure.is_total else ", each counted by the share of rows that reach it"
    yield Heading("Importance")
    yield say("A predictor's importance adds its splits' decreases in {}{}.", fit.measure.title, weighting)
    yield from _contributions_table(fit)
    yield Steps(sorted(fit.importance.values(), key=lambda value: -value.value), brief=True)
    yield from fit_bars(fit)


def fit_bars(fit: Assessment) -> list[Bars]:
    return importance_bars(rescaled(fit.importance)) if len(fit.importance) > 1 else []


def fit_verdict(fit: Assessment, measures: list[Measure]) -> Blocks:
    if fit.has_classes:
        yield say(
            "It misclassifies {} of the {} observations, an error rate of {}.",
            fit.errors,
            fit.n,
            fit.error,
            tone="answer",
        )
    for measure in measures:
        if measure.is_total:
            template = "Its {} is {}, and its residual mean deviance is {}."
            yield say(template, measure.title, fit.summed(measure), fit.mean_deviance, tone="answer")
        else:
            template = "Its {}, with the leaves weighted by size, is {}."
            yield say(template, measure.title, fit.weighted(measure), tone="answer")
    if fit.predicts_other_than_means:
        template = "For the stated predictions, the squared error is {} and the MSE is {}."
        yield say(template, fit.squared_errors, fit.error, tone="answer")
    if len(fit.filled) < len(fit.leaves):
        yield note("A leaf with no rows adds nothing to the sums, but still counts as a leaf.")
