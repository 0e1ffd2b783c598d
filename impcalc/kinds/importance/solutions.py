"""Ranking predictors by their mean decrease in impurity over a set of trees."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from impcalc.core.importance import (
    Decreases,
    Importance,
    importance,
    mean_of_total,
    rescaled,
    scaled_first,
    within_tree,
)
from impcalc.explain.importance import (
    importance_answers,
    importance_bars,
    importance_verdict,
    importance_working,
    mean_steps,
    ranked_order,
    ranking_text,
)
from impcalc.working.blocks import Blocks, Steps, first_of, note, say, table
from impcalc.working.expr import Const, Part, Quantity, Stated
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact, tied
from impcalc.working.pictures import Bars
from impcalc.working.solution import Answers, SelfSolving

_MOST_DIFFERING = 3


class ImportanceRanking(SelfSolving):
    """What the forms of importance share: from each predictor's mean decrease to the ranking."""

    @cached_property
    @abstractmethod
    def found(self) -> Importance: ...

    @property
    @abstractmethod
    def tree_count(self) -> int: ...

    @abstractmethod
    def reading(self, predictors: Sequence[str], full: bool) -> Blocks:
        """The decreases that these predictors' means come from."""

    @property
    def headline(self) -> list[str]:
        figures = [f"{part}.{name}" for part in ("mean", "relative", "share") for name in self.found.mean]
        return [*figures, "best", "ranking"]

    def find_answers(self) -> Answers:
        return importance_answers(self.found)

    def working(self, full: bool) -> Blocks:
        yield from self.reading(list(self.found.mean), full)
        yield from importance_working(self.found, self.tree_count, full)

    def leading_to(self, name: str) -> Blocks:
        part, _, predictor = name.partition(".")
        needed = [predictor] if part == "mean" else list(self.found.mean)
        yield from self.reading(needed, False)
        yield from mean_steps(self.found, needed, first_of(needed, full=False), self.tree_count)
        if part == "relative":
            yield Steps([self.found.relative[predictor]])
        elif part == "share":
            yield Steps([self.found.whole, self.found.share[predictor]])

    def pictures(self) -> list[Bars]:
        return importance_bars(self.found)


@dataclass(frozen=True)
class ImportanceProblem(ImportanceRanking):
    """Importance from each predictor's decreases in each tree."""

    trees: Sequence[Decreases]
    names: Sequence[str]  # of the trees
    notes: Sequence[str]

    @property
    def title(self) -> str:
        return f"Variable importance over {counted(self.tree_count, 'tree')}"

    @property
    def tree_count(self) -> int:
        return len(self.trees)

    @cached_property
    def found(self) -> Importance:
        return importance(self.trees)

    def reading(self, predictors: Sequence[str], full: bool) -> Blocks:
        yield from map(note, self.notes)
        yield say("Read as each predictor's total decrease in impurity in each tree:")
        yield from self.table_by_tree(predictors, full)

    def table_by_tree(self, predictors: Sequence[str], full: bool) -> Blocks:
        """Each predictor's decrease in each tree, with the sum where it has several splits."""

        def cell(tree: Decreases, predictor: str) -> Part:
            whole = within_tree(tree.get(predictor, ()), predictor)
            several = any(len(each.get(predictor, ())) > 1 for each in self.trees)
            return Stated(whole, substituted=True) if several else Const(whole.value)

        def row(index: int) -> list[Part]:
            return [self.names[index], *(cell(self.trees[index], predictor) for predictor in predictors)]

        yield from table(["tree", *predictors], range(len(self.trees)), row, full)

    def working(self, full: bool) -> Blocks:
        yield from super().working(full)
        if full:
            yield from self._lone_rankings()
            yield from self._scaled_ranking()

    def _lone_rankings(self) -> Blocks:
        """The trees that, taken alone, would put the predictors in another order."""
        found = self.found
        order = ranked_order(found)
        differing = [(name, tree) for name, tree in zip(self.names, self.trees) if _contradicts(tree, found)]
        for name, tree in differing[:_MOST_DIFFERING]:
            alone = importance([{predictor: tree.get(predictor, ()) for predictor in order}])
            yield say("Tree {} alone would rank them differently: {}.", name, ranking_text(alone))
        if len(differing) > _MOST_DIFFERING:
            yield say("So would {}.", counted(len(differing) - _MOST_DIFFERING, "other tree"))

    def verdict(self) -> Blocks:
        found = self.found
        yield from importance_verdict(found, "a mean decrease" if len(self.trees) > 1 else "a decrease")

    def _scaled_ranking(self) -> Blocks:
        found = self.found
        scaled = importance(scaled_first(self.trees, *ranked_order(found)))
        if _contradicts({name: [mean.value] for name, mean in scaled.mean.items()}, found):
            yield note(
                f"scikit-learn scales each tree to 1 first, and would rank them: {ranking_text(scaled)}."
            )


def _contradicts(tree: Decreases, found: Importance) -> bool:
    """Whether the tree puts some predictor strictly above one that the mean ranks higher."""
    totals = [[within_tree(tree.get(name, ()), name).value for name in group] for group in found.ranks]
    return any(max(low) > min(high) and not tied(max(low), min(high)) for high, low in pairwise(totals))


@dataclass(frozen=True)
class TotalsProblem(ImportanceRanking):
    """Importance from figures that are for all the trees together."""

    decreases: Mapping[str, Sequence[Exact]]
    trees: int  # 1 where the figures are importances already
    how_read: str

    title = "Variable importance"

    @property
    def tree_count(self) -> int:
        return self.trees

    def _mean(self, name: str) -> Quantity:
        values = self.decreases[name]
        if self.trees > 1:
            return mean_of_total(self.decreases, name, self.trees)
        return within_tree(values, name) if len(values) > 1 else Quantity("I", values[0], name)

    @cached_property
    def found(self) -> Importance:
        return rescaled({name: self._mean(name) for name in self.decreases})

    def reading(self, predictors: Sequence[str], full: bool) -> Blocks:
        yield note(self.how_read)
        if self.trees == 1:
            means = (self.found.mean[name] for name in predictors)
            yield Steps([mean for mean in means if not mean.is_given])

    def verdict(self) -> Blocks:
        return importance_verdict(self.found, "a mean decrease" if self.trees > 1 else "an importance")
