"""One given split, or the choice among several."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from impcalc.core.assessment import residual_mean_deviance
from impcalc.core.measures import DEVIANCE, Measure
from impcalc.core.nodes import Known
from impcalc.core.splits import Split
from impcalc.core.trees import leaf_count
from impcalc.explain import split_verdict
from impcalc.explain.curves import on_curves
from impcalc.explain.nodes import logarithms_of, measure_heading
from impcalc.explain.split_verdict import Contest, Scores
from impcalc.explain.splits import (
    Wanted,
    further_steps,
    measure_working,
    nodes_read,
    scored,
    split_answers,
    wanted_for,
)
from impcalc.kinds.split.grouping import Grouping, are_levels, can_group, why_not_grouped
from impcalc.kinds.split.keys import CandidateSplits, Children, GivenSplits
from impcalc.kinds.split.means import gives_only_mean, means_problem
from impcalc.kinds.split.parents import assembled, check_same_parent
from impcalc.read.keys import Keys
from impcalc.read.measures import check_measure, chosen_measures
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.read.raw import Raw
from impcalc.working.blocks import Answer, Blocks, Heading, Para, Steps, first_of, note, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Part, Quantity
from impcalc.working.labels import capital, dotted, fold, letter
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, Problem, SelfSolving

_MOST_DRAWN = 4
_CHILDREN = "two or more children, such as [[80, 120], [20, 180]]"


@dataclass(frozen=True)
class SplitProblem(SelfSolving):
    splits: Mapping[str, Split]  # a lone split has the name ""
    measures: Sequence[Measure]
    extra: Sequence[Measure] = ()  # answered too, but worked only under --full
    notes: Sequence[str] = ()

    @cached_property
    def contest(self) -> Contest:
        return dict.fromkeys((*self.measures, *self.extra), self.splits)

    @cached_property
    def scores(self) -> Scores:
        return scored(self.contest)

    @cached_property
    def mean_deviance(self) -> Quantity | None:
        """The residual mean deviance of the tree whose leaves are a lone split's children."""
        total = next((measure for measure in self.contest if measure.is_total), None)
        split = self.splits.get("")
        if not total or not split or split.n <= len(split.children):
            return None
        n, leaves = Quantity("n", split.n), leaf_count(len(split.children))
        return residual_mean_deviance(self.scores[""][total].children, n, leaves)

    @cached_property
    def grouping(self) -> Grouping | None:
        """The best two groups of a lone split's children, where there are three or more."""
        split = self.splits.get("")
        return Grouping(split, list(self.contest)) if split and can_group(split) else None

    @property
    def _of_levels(self) -> Grouping | None:
        """The grouping, where the children are named like a predictor's levels and not like nodes."""
        return self.grouping if self.grouping and are_levels(list(self.splits[""].children)) else None

    @property
    def caveats(self) -> list[Para]:
        return why_not_grouped(self.splits[""]) if "" in self.splits else []

    @property
    def _asks_deviance(self) -> bool:
        return list(self.measures) == [DEVIANCE]

    @property
    def title(self) -> str:
        splits = "a split" if len(self.splits) == 1 else f"{len(self.splits)} splits"
        if len(self.measures) > 1:
            return f"Impurity of {splits}"
        return f"{capital(self.measures[0].title)} of {splits}{logarithms_of(self.measures[0])}"

    @property
    def headline(self) -> list[str]:
        names = [
            dotted(name, measure.name, part)
            for name in self.splits
            for measure in self.measures
            for part in ("decrease", "children")
        ]
        names += [f"{measure.name}.best" for measure in self.measures]
        if self._of_levels:
            names += [name for measure in self.measures for name in Grouping.names(measure)]
        return [*names, "deviance.mean"] if self.mean_deviance and self._asks_deviance else names

    def find_answers(self) -> Answers:
        answers = split_answers(self.contest, self.scores)
        if self.mean_deviance:
            answers["deviance.mean"] = self.mean_deviance
        if len(self.splits) > 1 and len(self.measures) > 1:
            winners = (split_verdict.ranking(self.splits, m, self.scores)[0] for m in self.measures)
            answers["preferred"] = [" or ".join(tied) for tied in winners]
        return answers | (self.grouping.answers() if self.grouping else {})

    def working(self, full: bool) -> Blocks:
        yield from self._by_measure(list(self.contest) if full else self.measures, full)
        if self.mean_deviance and (full or self._asks_deviance):
            yield Steps([self.mean_deviance])
        if grouping := self.grouping if full else self._of_levels:
            yield Heading("The best two groups")
            yield from grouping.working(list(self.contest) if full else self.measures)
        if full:
            for split in self.splits.values():
                yield from split_verdict.child_predictions(split)
            yield from self.pictures()

    def _by_measure(
        self, chosen: Sequence[Measure], full: bool, wanted: Wanted = Wanted.EVERYTHING
    ) -> Blocks:
        """The nodes as they were read, and then the working of each of these measures."""
        yield from map(note, self.notes)
        names = list(self.splits)
        shown = first_of(names, full, LONG_SUM // 2)
        yield from nodes_read([self.splits[name] for name in shown], full, wanted)
        for measure in chosen:
            if len(chosen) > 1:
                yield Heading(measure_heading(measure))
            rivals = [(self.splits[name], self.scores[name][measure]) for name in shown]
            yield from measure_working(measure, rivals, full, wanted)
            if len(shown) < len(names):
                yield say("The other splits are worked alike; --full shows them:")
                row = partial(_row, self.scores, measure)
                yield from table(["split", "children", "decrease"], names, row, full)

    def leading_to(self, name: str) -> Blocks:
        """One measure's working. Where a split has rivals, the question is also which of them to take."""
        if name == "preferred":
            yield from self.working(full=False)
            return
        *rival, measure_name, part = name.rsplit(".", 2)
        worked = list(self.contest)
        measure = next((m for m in worked if m.name == measure_name), worked[-1])
        if self.grouping and name in Grouping.names(measure):
            yield from map(note, self.notes)
            yield from nodes_read([self.splits[""]], full=False)
            yield from self.grouping.working([measure], with_parent=True)
            return
        yield from self._by_measure([measure], False, wanted_for(name))
        answer = self.answers[name]
        if isinstance(answer, Quantity) and part not in ("parent", "children", "decrease"):
            yield from further_steps(measure, self.splits["".join(rival)], answer)
        if part != "parent":
            yield from split_verdict.remarks(self.contest, [measure], self.scores)

    def equally_right(self, name: str) -> list[Answer]:
        return self.grouping.equally_right(name) if self.grouping else []

    def verdict(self) -> Blocks:
        subject = "A child for each level" if self._of_levels else "The split"
        yield from split_verdict.verdict(self.contest, self.measures, self.scores, subject)
        if self._of_levels:
            yield from self._of_levels.verdict(self.measures)
        if self.mean_deviance and self._asks_deviance:
            yield say("The residual mean deviance is {}.", self.mean_deviance, tone="answer")

    def pictures(self) -> list[Chart]:
        return [
            chart._replace(title=f"Split {name}") if name else chart
            for name, split in list(self.splits.items())[:_MOST_DRAWN]
            for chart in on_curves(self.measures, list(split.children.values()))
        ]


def _row(scores: Scores, measure: Measure, name: str) -> list[Part]:
    return [name, scores[name][measure].children, scores[name][measure].decrease or ""]


def read(file: GivenSplits, keys: Keys) -> Problem:
    places = _candidates(file, keys)
    candidates = {name: _children(raw) for name, raw in places.items()}
    children = [raw for named in candidates.values() for raw in named.values() if raw.value is not None]
    raws = [*filter(None, [file.parent]), *children]
    stated = holds_responses(raws, keys, _what_parent_implies(file.parent, list(candidates.values())))
    if any(map(gives_only_mean, children)):
        return means_problem(candidates, file.parent, places)
    long_lists = [raw for raw in children if isinstance(raw.value, list) and len(raw.value) > 2]
    if stated is None and long_lists and long_lists[0].key:  # on the command line, the command says
        raise long_lists[0].error(
            "These could be class counts or responses. Add 'measure: rss' for responses; "
            "for counts, add 'classes' or a measure such as 'measure: gini'."
        )
    responses = bool(stated)
    reader = NodeReader(responses, file.classes)
    nodes = dict(zip(raws, reader.read_all(raws, needs_size=children)))
    parent = nodes[file.parent] if file.parent else None
    measure = chosen_measures(keys, responses)[0][0]
    splits = {}
    for name, named in candidates.items():
        given = {child: nodes.get(raw) for child, raw in named.items()}
        splits[name] = assembled(parent, given, measure, places[name], reader.notes)._replace(name=name)
        for child, node in splits[name].children.items():
            check_measure(node, named[child], keys, responses)
    if file.parent and isinstance(parent, Known):
        check_measure(parent, file.parent, keys, responses)
    check_same_parent(splits, places)
    final = [child for split in splits.values() for child in split.children.values()]
    return SplitProblem(splits, *chosen_measures(keys, responses, final), reader.notes)


def _candidates(file: GivenSplits, keys: Keys) -> dict[str, Raw]:
    """Each split's children as typed, by the split's name."""
    if isinstance(file, CandidateSplits):
        if isinstance(file.splits.value, list) and file.splits.value:
            return {letter(index): raw for index, raw in enumerate(file.splits.value)}
        named = file.splits.pairs("each split's name, then its children")
        if not named or "" in named:
            raise file.splits.error(
                "Write each split's name, then its children, as in: A: [[80, 120], [20, 180]]"
            )
        return named
    if isinstance(file, Children):
        return {"": file.children}
    sides = {side: keys.all[side] for side in ("left", "right") if side in keys}
    return {"": list(sides.values())[-1].holding(dict(sides))}


def _children(raw: Raw) -> dict[str, Raw]:
    """A split's children by name. One with no value is to be found from the parent."""
    if isinstance(raw.value, dict):
        named = dict(raw.pairs(_CHILDREN))
        if list(map(fold, named)) == ["children"]:
            return _children(*named.values())
    else:
        items = raw.items(_CHILDREN)
        names = ("left", "right") if len(items) <= 2 else [str(j) for j in range(1, len(items) + 1)]
        named = dict(zip(names, items))
    if len(named) == 1:
        (name,) = named
        if fold(name) == "right":
            return {"left": raw.holding(None), **named}
        named["right" if fold(name) == "left" else f"not {name}"] = raw.holding(None)
    if not named:
        raise raw.error(f"Write {_CHILDREN}.")
    return named


def _what_parent_implies(parent: Raw | None, candidates: Sequence[dict[str, Raw]]) -> bool | None:
    """Whether the parent shows bare lists to be responses; None where it shows nothing.

    Counts add up to their parent class by class, and responses make it up together.
    """
    if parent is None or not isinstance(parent.value, list):
        return None
    whole = [item.number() for item in parent.value]
    for named in candidates:
        parts = [
            [item.number() for item in raw.value] for raw in named.values() if isinstance(raw.value, list)
        ]
        if parts and all(len(part) == len(whole) for part in parts):
            return False
        if len(parts) == len(named) and sorted(y for part in parts for y in part) == sorted(whole):
            return True
    return None
