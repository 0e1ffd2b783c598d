"""How well a tree's leaves fit the observations in them, and what each split contributed."""

from functools import cached_property

from impcalc.core import measures, splits
from impcalc.core.importance import within_tree
from impcalc.core.measures import DEVIANCE, RSS, SIDE_BY_SIDE, Measure
from impcalc.core.nodes import Classes, Known, Node, Regression
from impcalc.core.splits import SplitScore
from impcalc.core.trees import Tree, leaf_count
from impcalc.working.expr import Expr, Quantity, sigma
from impcalc.working.steps import Step


def is_observed(root: Tree) -> bool:
    """Whether every leaf holds a known number of observations."""
    return all(leaf.node.sized if isinstance(leaf.node, Classes) else leaf.node for leaf in root.leaves)


@Step
def residual_mean_deviance(deviance: Quantity, n: Quantity, leaves: Quantity) -> Quantity:
    """The deviance for each degree of freedom, as R's summary of a tree prints it."""
    return Quantity("residual mean deviance", deviance / (n - leaves))


class Assessment:
    """The fit of a tree whose leaves hold observations. `measure` judges its splits and importance."""

    def __init__(self, root: Tree, measure: Measure) -> None:
        self.root = root
        self.measure = measure
        self.leaves = root.leaves
        self.subs = {leaf: str(position) for position, leaf in enumerate(self.leaves, 1)}
        self.filled = {leaf: leaf.node for leaf in self.leaves if leaf.node and leaf.n}
        self.n = Quantity("n", sum(node.n for node in self.filled.values()))
        self._impurities: dict[tuple[Measure, Tree], Quantity] = {}
        self._scores: dict[Tree, SplitScore] = {}

    @cached_property
    def measures(self) -> list[Measure]:
        """Every measure that the leaves can give."""
        if any(isinstance(node, Known) for node in self.filled.values()):
            return [self.measure]
        possible = (*SIDE_BY_SIDE, DEVIANCE) if self.has_classes else (RSS, DEVIANCE)
        return [measure.in_base(self.measure.base) for measure in possible]

    @cached_property
    def has_classes(self) -> bool:
        return all(isinstance(node, Classes) for node in self.filled.values())

    @cached_property
    def has_means(self) -> bool:
        return all(isinstance(node, Regression) for node in self.filled.values())

    @cached_property
    def predicts_other_than_means(self) -> bool:
        """Whether the leaves' stated predictions differ from the means of their responses."""
        stated = any(leaf.prediction is not None for leaf in self.filled)
        return stated and self.has_means and self.squared_errors.value != self.summed(self.measure).value

    def impurity(self, measure: Measure, tree: Tree) -> Quantity:
        """The impurity of a node of the tree. For responses, the RSS and the deviance are one."""
        if measure.is_total and not self.has_classes:
            measure = self.measure
        if (measure, tree) not in self._impurities:
            assert tree.node
            sub = self.subs.get(tree) or f"node {tree.number}"
            self._impurities[measure, tree] = measures.impurity(measure, tree.node, sub)
        return self._impurities[measure, tree]

    def of_leaves(self, measure: Measure) -> list[tuple[Node, Quantity]]:
        """Each leaf that holds observations, with its impurity."""
        return [(node, self.impurity(measure, leaf)) for leaf, node in self.filled.items()]

    def summed(self, measure: Measure) -> Quantity:
        """The leaves' impurities added up, which for a total such as the RSS is the tree's own."""
        parts = [part for _, part in self.of_leaves(measure)]
        return splits.plain_sum(measure, parts, "tree" if measure.is_total else "sum")

    def weighted(self, measure: Measure) -> Quantity:
        """The leaves' impurities, averaged with their sizes as weights."""
        nodes, parts = zip(*self.of_leaves(measure))
        return splits.combined(measure, parts, [node.n for node in nodes], "weighted")

    @property
    def total_measure(self) -> Measure | None:
        """The RSS or the deviance, where the leaves give one."""
        return next((measure for measure in self.measures if measure.is_total), None)

    @cached_property
    def mean_deviance(self) -> Quantity:
        total = self.total_measure
        assert total
        # With empty leaves there may be more leaves than rows, and no degrees of freedom.
        leaves = len(self.leaves) if len(self.leaves) <= self.n.value else int(self.n.value)
        return residual_mean_deviance(self.summed(total), self.n, leaf_count(leaves))

    @cached_property
    def errors(self) -> Quantity:
        """The number of observations that their leaves misclassify."""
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
            self._squared_error(leaf, node)
            for leaf, node in self.filled.items()
            if isinstance(node, Regression)
        ]
        return Quantity("squared error", sigma(error_j=terms))

    def _squared_error(self, leaf: Tree, node: Regression) -> Expr:
        rss = self.impurity(self.measure, leaf)
        if leaf.prediction is None or isinstance(leaf.prediction, str):
            return rss
        return rss + measures.size(node) * (measures.mean(node) - Quantity("ŷ", leaf.prediction)) ** 2

    @cached_property
    def error(self) -> Quantity:
        """The error rate of the predictions, or their mean squared error."""
        if self.has_classes:
            return Quantity("error rate", self.errors / self.n)
        return Quantity("MSE", self.squared_errors / self.n)

    @cached_property
    def judged(self) -> list[Tree]:
        """The splits whose decrease can be found."""
        return [tree for tree in self.root.inner if tree.n and all(child.node for child in tree.children)]

    def score(self, tree: Tree) -> SplitScore:
        """The impurities of a node and of its children, and the decrease from one to the other."""
        if tree not in self._scores:
            children = [child for child in tree.children if child.n]
            each = [self.impurity(self.measure, child) for child in children]
            parent = self.impurity(self.measure, tree)
            sizes = [child.n for child in children]
            self._scores[tree] = splits.compare(self.measure, parent, each, sizes, f"node {tree.number}")
        return self._scores[tree]

    def decrease(self, tree: Tree) -> Quantity:
        change = self.score(tree).decrease
        assert change
        return change

    def contribution(self, tree: Tree) -> Quantity:
        """What a split adds to importance: its decrease, weighted by its share of the rows unless a total."""
        if self.measure.is_total:
            return self.decrease(tree)
        sub = f"node {tree.number}"
        return Quantity(
            "Δ", Quantity("n", tree.n, sub) / Quantity("n", self.n.value, "root") * self.decrease(tree), sub
        )

    @cached_property
    def splits_on(self) -> dict[str, list[Tree]]:
        """For each predictor in the tree, its splits that can be judged."""
        inner = self.root.inner if self.root.node else []
        found: dict[str, list[Tree]] = {tree.predictor: [] for tree in inner if tree.predictor}
        for tree in self.judged:
            if tree.predictor in found:
                found[tree.predictor].append(tree)
        return found

    def importance_of(self, predictor: str) -> Quantity:
        """A predictor's importance in this tree: the sum of its splits' contributions."""
        return within_tree(list(map(self.contribution, self.splits_on[predictor])), predictor)

    @cached_property
    def importance(self) -> dict[str, Quantity]:
        return {predictor: self.importance_of(predictor) for predictor in self.splits_on}
