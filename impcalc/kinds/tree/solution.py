"""The solution for a given tree: its drawing, predictions, regions and fit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from impcalc.core.assessment import Assessment
from impcalc.core.measures import Measure
from impcalc.core.records import Record, Router, symbols_at
from impcalc.core.trees import Tree, leaf_count
from impcalc.explain.leaves import fit_verdict, leaf_working, splits_working
from impcalc.explain.partitions import partition
from impcalc.explain.records import (
    MORE_DECIMALS,
    RECORD_ANSWERS,
    Numbers,
    doubts,
    paths,
    record_verdict,
    record_working,
)
from impcalc.explain.trees import TreeStudy
from impcalc.kinds.tree.extras import (
    Extra,
    against_actual,
    against_actual_classes,
    of_predictions,
    printed_deviance,
    response_among,
    stated_errors,
    untested,
)
from impcalc.kinds.tree.partition import first_split
from impcalc.kinds.tree.working import fit_working, leading_to, leaves_table
from impcalc.read.listings.class_counts import ROUNDED
from impcalc.working.blocks import Block, Blocks, Para, note, say
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers, SelfSolving

if TYPE_CHECKING:
    from impcalc.core.fitting.dataset import Dataset


class Filled(NamedTuple):
    """A tree with a table's rows sent down it."""

    tree: Tree
    rows: Sequence[Sequence[int]] = ()  # in each leaf
    warnings: Sequence[str] = ()  # on how they got there


@dataclass(frozen=True)
class TreeProblem(SelfSolving):
    tree: Tree
    measure: Measure
    all_measures: bool = True  # false where one was asked for
    records: Mapping[str, Record] = field(default_factory=dict)
    follow_larger: bool = False
    data: "Dataset | None" = None
    place: Callable[[int, str], str] | None = None  # of a cell of the table
    notes: Sequence[str] = ()
    trained_on: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each predictor's levels
    warnings: Sequence[str] = ()
    from_regions: bool = False
    numbers: Numbers = "unseen"  # where the tree is not drawn
    deviances: Sequence[Exact] = ()  # of the leaves, as a listing prints them
    log_of: str = ""  # the response, where the leaves hold its logarithm

    @cached_property
    def filled(self) -> Filled:
        if self.data is None:
            return Filled(self.tree)
        from impcalc.core.fitting.routing import refilled, route

        place = None if self.follow_larger else self.place
        routed = route(self.tree, self.data.predictors, self.data.rows, place, self.trained_on)
        warnings = []
        if routed.by_default:
            times = counted(routed.by_default, "time")
            warnings.append(f"{times}, no branch took a row, and it followed the larger child.")
        if routed.in_doubt:
            doubted = counted(routed.in_doubt, "row")
            warnings.append(f"{doubted} lay within the rounding of a cut, and may belong in another leaf.")
            warnings.append(MORE_DECIMALS)
        rows = [routed.rows[leaf].tolist() for leaf in self.tree.leaves]
        return Filled(refilled(self.tree, self.data, routed), rows, warnings)

    @cached_property
    def study(self) -> TreeStudy:
        tree, rows, _ = self.filled
        # Leaves that came with observations predict from those, not from a table that tests them.
        predicting = self.tree if all(leaf.node for leaf in self.tree.leaves) else tree
        found = paths(Router(predicting, self.follow_larger, self.trained_on), self.records)
        return TreeStudy(tree, self.measure, found, self.data, self.all_measures, rows)

    @property
    def is_symbolic(self) -> bool:
        """Whether some cutpoints are letters, such as t1."""
        return any(map(symbols_at, self.tree.inner))

    @property
    def is_partition(self) -> bool:
        return self.from_regions and not self.data

    @property
    def fit(self) -> Assessment | None:
        """The leaves' fit, where it is the question. With records and no table, their prediction is."""
        return self.study.fit if self.data or not self.records else None

    @property
    def measures(self) -> list[Measure]:
        """The measures that are worked: with none named, those that questions commonly ask for."""
        return [measure for measure in self.study.measures if measure == self.measure or measure.is_total]

    @cached_property
    def stated(self) -> Extra | None:
        """A table's errors about the stated predictions. Its own leaf means are then left to --full."""
        fit = self.fit
        return stated_errors(fit) if fit and self.data and fit.predicts_other_than_means else None

    @cached_property
    def untested(self) -> list[str]:
        return untested(self.tree, self.records)

    @cached_property
    def errors(self) -> Extra | None:
        """The errors of the predictions, where the observations come with their actual responses."""
        response = response_among(self.untested)
        if not response or self.data or self.log_of:
            return None
        actual = {
            name: each.values[response] for name, each in self.records.items() if response in each.values
        }
        paths = self.study.paths
        return against_actual(paths, actual) or against_actual_classes(paths, actual, self.tree)

    @cached_property
    def extras(self) -> list[Extra]:
        extras = of_predictions(self.study.paths, self.log_of)
        if self.errors:
            extras.append(self.errors)
        if self.stated:
            extras.append(self.stated)
        if self.fit and self.deviances and not self.data and any(m.is_total for m in self.measures):
            extras.append(printed_deviance(self.fit, self.deviances))
        return extras

    def _further_answers(self) -> Answers:
        """The answers that a given tree has and a grown one has not."""
        answers: Answers = {name: value for extra in self.extras for name, value in extra.answers.items()}
        if self.from_regions:
            answers |= {"recursive": "yes", "first_split": partial(first_split, self.study.tree)}
        return answers

    def find_answers(self) -> Answers:
        return self.study.answers() | self._further_answers()

    @property
    def title(self) -> str:
        return f"A tree of {counted(len(self.study.leaves), 'leaf')}"

    @cached_property
    def headline(self) -> list[str]:
        names = self.study.headline
        if self.stated and not self.records:
            names = [*self.stated.answers, "leaves"]
        if self.deviances or self.measure.name == "deviance":
            names = [name for name in ("deviance.mean", "deviance.sum") if name in names] + names
        return list(dict.fromkeys([*names, *self._further_answers()]))

    @property
    def caveats(self) -> list[Para]:
        return self._caveats(self.warnings)

    def caveats_on(self, names: Sequence[str]) -> list[Para]:
        """The warnings that bear on these answers. Rounded counts do not touch a prediction."""
        are_predictions = all(name.partition(".")[0] in RECORD_ANSWERS for name in names)
        if not are_predictions or (self.fit and not names):
            return self.caveats
        return self._caveats([warning for warning in self.warnings if warning != ROUNDED])

    def _caveats(self, on_the_tree: Sequence[str]) -> list[Para]:
        return [*map(note, [*on_the_tree, *self.filled.warnings]), *doubts(self.study.paths)]

    def pictures(self) -> list[Picture]:
        return self.study.pictures()

    def opening(self, full: bool = False) -> Iterable[Block]:
        yield from map(note, self.notes)
        response = response_among(self.untested) if self.errors else ""
        if unused := [name for name in self.untested if name != response]:
            yield note(
                f"The tree has no split on {listed(unused, 'or')}, so the prediction makes no use of that."
            )

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        yield from self._in_full() if full else self._in_short()
        for extra in self.extras:
            if not (full and extra is self.stated):
                yield from extra.working

    def _in_short(self) -> Blocks:
        study = self.study
        if self.is_partition or not (self.records or self.data):
            yield from study.drawing(False)
        yield from record_working(study.paths, False, "drawn" if self.is_partition else self.numbers)
        if self.fit:
            if study.rows:
                yield from leaves_table(study)
            if not self.stated:
                yield from fit_working(self.fit, self.measures)
        elif not self.records:
            if not self.from_regions:
                yield from study.regions(False)
            if self.is_symbolic or self.from_regions:
                pictures = partition(study.tree, None)
                yield from pictures
                if pictures and self.is_symbolic:
                    yield note(
                        "Cutpoints whose order the tree leaves open are drawn in the order of their names."
                    )

    def _in_full(self) -> Blocks:
        study = self.study
        yield from study.drawing(True)
        yield from record_working(study.paths, True)
        yield from study.regions(True)
        if study.fit:
            yield from leaf_working(study.fit, study.measures)
            yield from splits_working(study.fit)

    def leading_to(self, name: str) -> Blocks:
        yield from self.opening()
        extra = next((extra for extra in self.extras if name in extra.answers), None)
        if extra is None or name.startswith("exp."):
            yield from leading_to(self.study, name, self.numbers)
            return
        if extra is self.stated:
            yield from leaves_table(self.study)
        else:
            yield from record_working(self.study.paths, False, self.numbers)
        yield from extra.working or extra.verdict

    def verdict(self) -> Blocks:
        study = self.study
        yield from record_verdict(study.paths)
        if self.is_partition and not study.paths:
            template = "Recursive splitting gives these regions, with the first split {}."
            yield say(template, first_split(study.tree), tone="answer")
        if self.fit or not study.paths:
            size = leaf_count(len(study.leaves))
            yield say("The tree has {} {}.", size, "leaf" if size.value == 1 else "leaves", tone="answer")
        if self.fit and not self.stated:
            yield from fit_verdict(self.fit, self.measures)
        for extra in self.extras:
            yield from extra.verdict
