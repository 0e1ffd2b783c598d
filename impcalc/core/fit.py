"""How well a tree's leaves fit the observations in them, and what each split contributed."""

from functools import cached_property

from impcalc.core import measures, splits
from impcalc.core.importance import within_tree
from impcalc.core.measures import SIDE_BY_SIDE, Measure
from impcalc.core.nodes import Classes, Known, Node, Regression
from impcalc.core.splits import Score
from impcalc.core.trees import Tree, leaf_count
from impcalc.working.expr import Quantity, sigma
from impcalc.working.steps import Step


def is_observed(root: Tree) -> bool:
    """Whether every leaf holds a known number of observations."""
    nodes = [leaf.node for leaf in root.leaves]
    return all(node and (node.sized if isinstance(node, Classes) else True) for node in nodes)


@Step
def residual_mean_deviance(deviance: Quantity, n: Quantity, leaves: Quantity) -> Quantity:
    return Quantity("mean deviance", deviance / (n - leaves))


class Fit:
    """For a tree that is observed. `measure` is the one by which splits and importance are judged."""

    def __init__(self, root: Tree, measure: Measure) -> None:
        self.root = root
        self.measure = measure
        self.leaves = root.leaves
        self.subs = {leaf: str(position) for position, leaf in enumerate(self.leaves, 1)}
        self.filled = {leaf: leaf.node for leaf in self.leaves if leaf.node and leaf.n}
        self.n = Quantity("n", sum(node.n for node in self.filled.values()))
        self._impurities: dict[tuple[Measure, Tree], Quantity] = {}

    @cached_property
    def measures(self) -> list[Measure]:
        """Every measure that the leaves can give."""
        if any(isinstance(node, Known) for node in self.filled.values()):
            return [self.measure]
        names = (*SIDE_BY_SIDE, "deviance") if self.has_classes else ("rss", "deviance")
        return [Measure(name, self.measure.base) for name in names]

    @cached_property
    def has_classes(self) -> bool:
        return all(isinstance(node, Classes) for node in self.filled.values())

    def impurity(self, measure: Measure, tree: Tree) -> Quantity:
        if measure.is_total and not self.has_classes:
            measure = self.measure
        if (measure, tree) not in self._impurities:
            assert tree.node
            sub = self.subs.get(tree) or f"node {tree.number}"
            self._impurities[measure, tree] = measures.impurity(measure, tree.node, sub)
        return self._impurities[measure, tree]

    def of_leaves(self, measure: Measure) -> list[tuple[Node, Quantity]]:
        return [(node, self.impurity(measure, leaf)) for leaf, node in self.filled.items()]

    def summed(self, measure: Measure) -> Quantity:
        return splits.plain_sum(measure, [part for _, part in self.of_leaves(measure)])

    def weighted(self, measure: Measure) -> Quantity:
        nodes, parts = zip(*self.of_leaves(measure))
        return splits.combined(measure, parts, [node.n for node in nodes], "weighted")

    @cached_property
    def mean_deviance(self) -> Quantity | None:
        total = next((measure for measure in self.measures if measure.is_total), None)
        if total is None:
            return None
        # With empty leaves there may be more leaves than rows, and no degrees of freedom.
        return residual_mean_deviance(
            self.summed(total), self.n, leaf_count(min(len(self.leaves), int(self.n.value)))
        )

    @cached_property
    def errors(self) -> Quantity:
        """The rows that are not of the class that their leaf predicts."""
        counts = [
            measures.misclassified(node, str(leaf.predicted()))
            for leaf, node in self.filled.items()
            if isinstance(node, Classes)
        ]
        return Quantity("misclassified", sigma(errors_j=counts))

    @cached_property
    def squared_errors(self) -> Quantity:
        """The squared errors about each leaf's prediction, which may not be its rows' mean."""
        terms = [
            self.impurity(self.measure, leaf) + measures.size(node) * (measures.mean(node) - predicted) ** 2
            for leaf, node in self.filled.items()
            if isinstance(node, Regression) and isinstance(predicted := leaf.predicted(), Quantity)
        ]
        return Quantity("squared error", sigma(error_j=terms))

    @cached_property
    def error(self) -> Quantity:
        """The error rate of the predictions, or their mean squared error."""
        return (
            Quantity("error rate", self.errors / self.n)
            if self.has_classes
            else Quantity("MSE", self.squared_errors / self.n)
        )

    @cached_property
    def scores(self) -> dict[Tree, Score]:
        found = {}
        for tree in self.root.inner:
            children = [child for child in tree.children if child.n]
            if tree.n and all(child.node for child in tree.children):
                each = [self.impurity(self.measure, child) for child in children]
                found[tree] = splits.compare(
                    self.measure, self.impurity(self.measure, tree), each, [c.n for c in children]
                )
        return found

    def contribution(self, tree: Tree) -> Quantity:
        """A split's decrease, counted by the share of rows that reach it unless it is a total already."""
        change = self.scores[tree].decrease
        assert change
        sub = f"node {tree.number}"
        return (
            change
            if self.measure.is_total
            else Quantity("Δ", Quantity("n", tree.n, sub) / self.n * change, sub)
        )

    @cached_property
    def importance(self) -> dict[str, Quantity]:
        contributions: dict[str, list[Quantity]] = {}
        for tree in self.root.inner if self.root.node else ():
            if tree.predictor:
                contributions.setdefault(tree.predictor, []).extend(
                    [self.contribution(tree)] if tree in self.scores else []
                )
        return {predictor: within_tree(parts, predictor) for predictor, parts in contributions.items()}
