"""Growing a tree from a table, with a reason for every split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from impcalc.core.assessment import Assessment
from impcalc.core.fitting.cart import Folds, Grown, Rules, grow_tree
from impcalc.core.fitting.dataset import SMALL_TABLE, Dataset, is_missing
from impcalc.core.fitting.routing import refilled, route
from impcalc.core.importance import rescaled
from impcalc.core.records import Record, Router
from impcalc.core.trees import Tree
from impcalc.explain.drawing import DRAWN_WHOLE, TOP_NODES, diagram, node_facts
from impcalc.explain.importance import ranking_text
from impcalc.explain.leaves import leaf_working, tree_importance
from impcalc.explain.records import (
    RECORD_ANSWERS,
    paths,
    record_of,
    record_verdict,
    record_working,
    working_for_answer,
)
from impcalc.explain.rules import limits_of, rules_text, tie_rule
from impcalc.explain.trees import TreeStudy
from impcalc.working.blocks import Block, Blocks, Heading, Steps, Verbatim, note, say
from impcalc.working.derivation import LONG_SUM
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import counted, listed
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers, Solution

if TYPE_CHECKING:  # a plain tree from a large table needs neither, and starts sooner without them
    from impcalc.kinds.grow.reasons import Explainer
    from impcalc.kinds.grow.validation import Validation

# Short output works the first splits of a tree with so few leaves, if its table is small.
_WORKED_LEAVES, _WORKED_SPLITS = 6, 3
# To cross-validate more leaves than this takes long, and those that a tiny cp drops are never chosen.
_MANY_LEAVES = 2000
# Importance needs the exact impurity of every node, which doubles the work of a large tree's summary.
_SUMMARISED_LEAVES = 100


@dataclass
class GrowProblem:
    """A table and the rules to grow by. It keeps the grown tree, which no mistake changes."""

    data: Dataset
    rules: Rules
    folds: Folds | None
    test: Dataset | None
    records: Mapping[str, Record]
    notes: Sequence[str]
    dropped: int  # rows left out for what they lack
    explain: int | None = None
    command: str = ""  # that was typed, where it is short enough to repeat

    @cached_property
    def _unpruned(self) -> Grown:
        return grow_tree(self.data, self.rules)

    @cached_property
    def validation(self) -> "Validation | None":
        if not self.folds:
            return None
        from impcalc.kinds.grow.validation import Validation

        return Validation(self.data, self.rules, self._unpruned, self.folds)

    @property
    def grown(self) -> Grown:
        """The tree that the answers are about."""
        return self.validation.grown if self.validation else self._unpruned

    def solve(self) -> "GrowSolution":
        return GrowSolution(self)


class GrowSolution(Solution):
    def __init__(self, problem: GrowProblem) -> None:
        self.problem, self.data, self.rules = problem, problem.data, problem.rules
        self.tree, self.validation = problem.grown.tree, problem.validation
        self.explained = None if problem.explain is None else self._node(problem.explain)
        found = paths(Router(self.tree, True, self.data.levels), problem.records)
        self.study = TreeStudy(self.tree, self.rules.measure, found, self.data)
        assert self.study.fit
        self.fit = self.study.fit
        self.test: Assessment | None
        self.test, self.strays = self._scored(problem.test) if problem.test else (None, 0)
        self.is_small = len(self.data.counts) <= SMALL_TABLE
        self.is_worked = self.is_small and len(self.fit.leaves) <= _WORKED_LEAVES and not self.validation
        self.is_pruned = bool(problem.folds and problem.folds.prune)

    @property
    def title(self) -> str:
        return f"Growing a tree for {self.data.target}"

    @property
    def headline(self) -> list[str]:
        held_out = ["test.error"] if self.test else []
        chosen = self.validation.solution.headline if self.validation else []
        return [*self.study.headline, *held_out, *chosen]

    def _node(self, number: int) -> Tree:
        nodes = {node.number: node for node in self.tree.walk()}
        if number not in nodes:
            choices = listed(list(map(str, sorted(nodes))), "or", most=30)
            raise InputError(f"The tree has no node {number}. Choose {choices}.", "--explain")
        return nodes[number]

    def _scored(self, test: Dataset) -> tuple[Assessment, int]:
        """The tree's fit to the test rows, and how often one of them followed the larger child."""
        for tree in self.tree.inner:
            if tree.predictor not in test.predictors:
                raise InputError(
                    f"The test table has no column {quoted(tree.predictor)}, which the tree uses. Add it."
                )
        routed = route(self.tree, test.predictors, test.rows, trained_on=self.data.levels)
        return Assessment(refilled(self.tree, test, routed), self.rules.measure), routed.by_default

    @cached_property
    def explainer(self) -> "Explainer":
        from impcalc.kinds.grow.reasons import Explainer

        return Explainer(self.data, self.rules, self.problem.grown)

    @cached_property
    def is_overfitted(self) -> bool:
        """Whether nothing held the tree back, and it went on to leaves that describe a row or two."""
        if limits_of(self.rules) or self.is_pruned or len(self.fit.leaves) <= _WORKED_LEAVES:
            return False
        return len(self.fit.leaves) > LONG_SUM or min(leaf.n for leaf in self.fit.leaves) <= 2

    def find_answers(self) -> Answers:
        held_out: Answers = {"test.error": self.test.error, "test.n": self.test.n} if self.test else {}
        chosen = self.validation.solution.answers if self.validation else {}
        return {**self.study.answers(), **held_out, **chosen}

    def pictures(self) -> list[Picture]:
        return [*self.study.pictures(), *(self.validation.solution.pictures() if self.validation else ())]

    def opening(self, full: bool = False) -> Blocks:
        yield from map(note, self.problem.notes)
        legend = self.explainer.legend() if self.is_worked else []
        yield say("{}", " ".join([rules_text(self.rules), *legend]))

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        if self.validation:
            yield from self.validation.working(full)
        if self.explained:
            yield from self._drawing(full)
            yield from self.explainer.explain(self.explained, full)
        elif full:
            yield from self._everything()
        else:
            if self.is_worked or not self.tree.children:
                yield from self.explainer.in_short(self._worked_nodes)
            yield from self._drawing(full)
            if not self.study.paths:
                yield from self._fit_steps()
        yield from record_working(self.study.paths, full)
        yield from self._test_steps()
        if differences := self._differences():
            yield note(" ".join(differences))

    @property
    def _worked_nodes(self) -> list[Tree]:
        if len(self.tree.inner) <= _WORKED_SPLITS:
            return list(self.tree.walk())
        return sorted(self.tree.inner, key=lambda node: node.number)[:_WORKED_SPLITS]

    def _drawing(self, full: bool) -> Blocks:
        most = TOP_NODES if self.is_overfitted else DRAWN_WHOLE
        hints = []
        if not full and len(self.fit.leaves) + len(self.tree.inner) > most:
            yield diagram(self.tree, partial(node_facts, shares=False), full, most=TOP_NODES)
            hints.append("These are the top levels; --format rpart or --full shows them all.")
        else:
            yield from self.study.drawing(full)
        is_all_worked = self.is_worked and len(self.tree.inner) <= _WORKED_SPLITS
        shows_reasons = full or is_all_worked or self.explained
        if self.tree.children and not shows_reasons:
            hints.append("--explain NODE shows why a node split, or did not.")
        if hints:
            yield note(" ".join(hints))

    def _everything(self) -> Blocks:
        by_number = sorted(self.tree.walk(), key=lambda node: node.number)
        lower = set(by_number[DRAWN_WHOLE:])
        for node in self.tree.walk():
            if node not in lower:
                yield from self.explainer.explain(node, self.is_small)
        if lower:
            yield Heading("The lower nodes")
            yield note("--explain NODE works any of these as those above are worked.")
        for node in by_number[DRAWN_WHOLE:]:
            yield from self.explainer.outcome(node)
        yield Heading("The tree")
        yield from self._drawing(full=True)
        yield from self.study.regions(True)
        deviance = [m for m in self.fit.measures if m.is_total and not self.rules.measure.is_total]
        yield from leaf_working(self.fit, [*self.study.measures, *deviance])
        yield from tree_importance(self.fit)

    def _fit_steps(self) -> Blocks:
        fit = self.fit
        if 1 < len(fit.leaves) <= LONG_SUM:
            yield Steps([fit.errors, fit.error] if fit.has_classes else [fit.summed(fit.measure)])
        if self.rules.peer.measure.is_total:  # R's tree prints it
            yield Steps([fit.mean_deviance])

    def _test_steps(self) -> Blocks:
        if not self.test:
            return
        yield say("On the test rows:")
        yield Steps(
            [self.test.errors if self.test.has_classes else self.test.squared_errors, self.test.error]
        )
        if self.strays:
            yield note(
                f"{counted(self.strays, 'time')}, a value was missing or a level new to a node, "
                "and the row followed the larger child."
            )

    def leading_to(self, name: str) -> list[Block] | None:
        part, _, rest = name.partition(".")
        if self.explained:
            return None
        if part in ("cv", "one_se") and self.validation:
            return [*self.opening(), *self.validation.working(full=False)]
        if part == "node":
            lineage = self.explainer.lineage(self._node(int(rest.partition(".")[0])))
            return [*self.opening(), *self.explainer.in_short(lineage if self.is_worked else lineage[-1:])]
        if part in RECORD_ANSWERS and self.is_worked:
            found = self.study.paths
            passed = {turn.at for turn in found[record_of(found, name)].turns}
            splits = self.explainer.in_short([node for node in self.tree.inner if node in passed])
            return [*self.opening(), *splits, *working_for_answer(found, name)]
        return None

    def verdict(self) -> Blocks:
        if self.validation:
            yield from self.validation.solution.verdict()
        yield from record_verdict(self.study.paths)
        if not self.study.paths:
            yield from self._fit_verdict()
        if self.test:
            what = "error rate" if self.test.has_classes else "mean squared error"
            rows = counted(int(self.test.n.value), "test row")
            yield say("On the {}, the {} is {}.", rows, what, self.test.error, tone="answer")
        if self.is_overfitted or (self.validation and not self.is_pruned):
            yield from self._how_to_prune()

    def _fit_verdict(self) -> Blocks:
        fit = self.fit
        start = f"The {'pruned ' if self.is_pruned else ''}tree has {counted(len(fit.leaves), 'leaf')}"
        if fit.has_classes:
            template = "{}. It misclassifies {} of the {} rows, an error rate of {}."
            yield say(template, start, fit.errors, fit.n, fit.error, tone="answer")
        else:
            yield say("{}, and an RSS of {}.", start, fit.summed(fit.measure), tone="answer")
        if self.rules.peer.measure.is_total:
            yield say("Its residual mean deviance is {}.", fit.mean_deviance, tone="answer")
        if self._shows_importance:
            yield say("Importance: {}", ranking_text(rescaled(fit.importance)), tone="answer")

    @property
    def _shows_importance(self) -> bool:
        is_quick = len(self.fit.leaves) <= _SUMMARISED_LEAVES
        return is_quick and not (self.is_worked or self.is_overfitted) and len(self.fit.splits_on) > 1

    def _how_to_prune(self) -> Blocks:
        options = ["--prune min"]
        if not self.validation:
            options.insert(0, f"--folds {Folds.usual_count(self.data)}")
            if len(self.fit.leaves) > _MANY_LEAVES:
                options.insert(0, "--cp 0.0001")
        warning = "This tree is overfitted: with no limits, it has fitted the noise in these rows. "
        start = f"{warning if self.is_overfitted else ''}To prune it by cross-validation"
        if self.problem.command:
            yield say("{}:", start)
            yield Verbatim(" ".join([self.problem.command, *options]))
        else:
            yield say("{}, add: {}", start, " ".join(options))

    def _differences(self) -> list[str]:
        """Where another program, or another order of the columns, could give another tree."""
        peer, data, said = self.rules.peer, self.data, []
        if (tied := self.problem.grown.tied) and not self.is_overfitted:
            if not self.is_worked or not tied <= set(self._worked_nodes):  # else each tie has been named
                said.append(tie_rule(len(tied)))
            if peer.title:
                said.append(f"At a tie, {peer.title} may take another split.")
        if any(is_missing(column).any() for column in data.predictors.values()):
            said.append(
                "A split is scored on the rows that have its predictor, and the rest follow the larger child."
            )
            if peer.on_missing:
                said.append(f"For missing values {peer.title} {peer.on_missing}, so its tree may differ.")
        if peer.on_levels and data.levels:
            said.append(f"{peer.title} {peer.on_levels}, so with categorical predictors its tree may differ.")
        if peer.on_counts and data.n > len(data.counts):
            said.append(
                f"Counts act as repeated rows. {peer.title} {peer.on_counts}, so its tree may differ."
            )
        shows_importance = self.tree.children and len(data.predictors) > 1 and not self.is_worked
        if peer.on_importance and shows_importance:
            said.append(f"The importance is ISLR's. That of {peer.title} {peer.on_importance}.")
        return said
