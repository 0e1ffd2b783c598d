"""The search of a table for its best split."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core.conditions import Among
from impcalc.core.fitting.candidates import Candidate, equally_good
from impcalc.core.fitting.cart import Rules
from impcalc.core.fitting.dataset import SMALL_TABLE, Dataset, Levels
from impcalc.core.measures import Measure
from impcalc.core.splits import Split, SplitScore
from impcalc.explain.candidates import (
    best_candidates,
    candidate_tables,
    candidates_in_short,
    children_legend,
    children_named,
    rivals_table,
    sides_of,
    tie_within,
)
from impcalc.explain.nodes import logarithms_of, measure_heading
from impcalc.explain.split_verdict import ranking, why_unchanged
from impcalc.explain.splits import further_steps, measure_working, nodes_read, scored, split_answers
from impcalc.kinds.split.keys import TableToSearch
from impcalc.read.keys import Keys
from impcalc.read.measures import chosen_measures
from impcalc.read.tables.training import check_groupings, read_training
from impcalc.working.blocks import Answer, Blocks, Heading, note, say
from impcalc.working.errors import InputError
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted, listed
from impcalc.working.solution import Answers, Solution


def _cut(candidate: Candidate) -> Answer:
    """Where a split divides its predictor: the cutpoint, or the levels on its first side."""
    first = candidate.conditions[0]
    if not isinstance(first, Among):
        return first.bounds[0].text or first.bounds[0].cut
    sides = candidate.conditions if len(candidate.conditions) > 2 else [first]
    return [level for side in sides if isinstance(side, Among) for level in side.levels]


@dataclass
class SearchProblem:
    data: Dataset
    rules: Rules
    measures: Sequence[Measure]
    extra: Sequence[Measure]  # answered too, but worked only under --full
    notes: Sequence[str]

    @cached_property
    def rivals(self) -> dict[Measure, dict[str, Candidate]]:
        """Each predictor's best split by each measure. It is kept for solving again with a mistake."""
        every = (*self.measures, *self.extra)
        return {m: best_candidates(self.data, self.rules._replace(measure=m)) for m in every}

    def solve(self) -> "SearchSolution":
        if not any(self.rivals.values()):
            raise InputError(
                "No predictor can split these rows: each has one value, or leaves too small a child. "
                "Add rows or predictors."
            )
        return SearchSolution(self)


class SearchSolution(Solution):
    def __init__(self, problem: SearchProblem) -> None:
        self.data, self.rules, self.notes = problem.data, problem.rules, problem.notes
        self.measures, self.rivals = problem.measures, problem.rivals
        self.contest = {
            measure: {name: rival.split for name, rival in rivals.items()}
            for measure, rivals in self.rivals.items()
        }
        self.scores = scored(self.contest)
        # The predictors that tie for the best split. The first is taken.
        self.winners = {m: ranking(splits, m, self.scores)[0] for m, splits in self.contest.items()}

    @property
    def title(self) -> str:
        return f"The best split of {counted(self.data.n, 'row')}"

    @property
    def headline(self) -> list[str]:
        of_each = [
            f"{name}.{measure.name}.{part}"
            for measure in self.measures
            for name in self.scores
            for part in ("decrease", "children", "cut")
        ]
        return [*of_each, *(f"{measure.name}.best" for measure in self.measures)]

    def find_answers(self) -> Answers:
        cuts: Answers = {
            f"{name}.{measure.name}.cut": _cut(rival)
            for measure, rivals in self.rivals.items()
            for name, rival in rivals.items()
        }
        return split_answers(self.contest, self.scores) | cuts

    def equally_right(self, name: str) -> list[Answer]:
        """For a best cut: those that tie with it, and the other side of each grouping of levels."""
        if not name.endswith(".cut"):
            return []
        predictor, measure_name, _ = name.rsplit(".", 2)
        measure = next(each for each in self.rivals if each.name == measure_name)
        best = self.rivals[measure][predictor]
        ways = [best, *equally_good(self.data, best, self.rules._replace(measure=measure))]
        return [
            _cut(way._replace(conditions=sides))
            for way in ways
            for sides in (way.conditions, way.conditions[::-1])
        ]

    def working(self, full: bool) -> Blocks:
        return self._in_full() if full else self._in_short(self.measures)

    def leading_to(self, name: str) -> Blocks:
        *predictor, measure_name, part = name.rsplit(".", 2)
        measures = [measure for measure in self.contest if measure.name == measure_name]
        yield from self._in_short(measures, "".join(predictor), alone=part == "cut")
        answer = self.answers[name]
        if isinstance(answer, Quantity) and part not in ("parent", "children", "decrease"):
            yield from further_steps(measures[0], self.contest[measures[0]][predictor[0]], answer)

    def _reading(self, measures: Sequence[Measure]) -> Blocks:
        yield from map(note, self.notes)
        symbols = [f"the {m.title} {m.symbol}{logarithms_of(m)}" for m in measures if m.symbol != m.title]
        if symbols:
            yield say("Δ is the decrease in {}. {}", listed(symbols), " ".join(children_legend(self.data)))

    def _in_short(self, measures: Sequence[Measure], predictor: str = "", alone: bool = False) -> Blocks:
        """The candidates, and the working of the best or of `predictor`'s best. `alone` lists no others."""
        data, scores, winners = self.data, self.scores, self.winners
        if predictor and alone:
            data = data._replace(predictors={predictor: data.predictors[predictor]})
        names = [name for name in data.predictors if name in scores]
        rivals = {m: {name: self.rivals[m][name] for name in names} for m in measures}
        yield from self._reading(measures)
        yield from candidates_in_short(data, self.rules, rivals)
        worked, unworked = set(), []
        for measure in measures:
            name = predictor or winners[measure][0]
            best = rivals[measure][name]
            if sides_of(best) in worked:
                unworked.append(f"--measure {measure.name}")
                continue
            worked.add(sides_of(best))
            yield say(
                "By {}{}, splitting into {}:", measure.title, logarithms_of(measure), children_named(best)
            )
            yield from measure_working(measure, [(best.split, scores[name][measure])], full=False)
        if unworked:
            yield note(f"For the same steps by another measure, add {listed(unworked, 'or')}.")

    def _in_full(self) -> Blocks:
        scores, winners = self.scores, self.winners
        yield from self._reading(list(winners))
        yield Heading("Every candidate")
        yield from candidate_tables(self.data, self.rules, list(winners))
        if len(scores) > 1 or len(self.data.counts) > SMALL_TABLE:
            yield Heading("The best for each predictor")
            for measure, rivals in self.rivals.items():
                yield from rivals_table(measure, rivals, scores)
        worked: dict[str, tuple[Split, dict[Measure, SplitScore]]] = {}  # by the label of a best split
        for measure, (name, *_) in winners.items():
            best = self.rivals[measure][name]
            _, won = worked.setdefault(best.label, (best.split, {}))
            won[measure] = scores[name][measure]
        for label, (split, won) in worked.items():
            yield Heading(f"Working for {label}")
            yield from nodes_read([split], full=True)
            for measure, score in won.items():
                yield Heading(measure_heading(measure), 3)
                yield from measure_working(measure, [(split, score)], full=True)

    def verdict(self) -> Blocks:
        scores, winners = self.scores, self.winners
        agree = len({sides_of(self.rivals[m][winners[m][0]]) for m in self.measures}) == 1
        ties: dict[str, list[str]] = {}  # each with the measures by which it holds
        for measure in self.measures:
            name, *tied = winners[measure]
            best, score = self.rivals[measure][name], scores[name][measure]
            assert score.decrease and score.parent
            if not agree:
                yield say("By {}, the best split is {}.", measure.title, best.label, tone="answer")
            elif measure == self.measures[0]:
                yield say("The best split is {}.", best.label, tone="answer")
            figures = (measure.title, score.decrease, score.parent, score.children)
            yield say("It lowers the {} by {}, from {} to {}.", *figures, tone="answer")
            if tied:
                between = f"{listed([name, *tied])} tie exactly; a tie goes to the first predictor."
                ties.setdefault(between, []).append(measure.title)
            if within := tie_within(self.data, best, self.rules._replace(measure=measure)):
                ties.setdefault(within, []).append(measure.title)
            # Of the winner alone: that a losing predictor gains nothing teaches little.
            yield from why_unchanged("The", best.split, measure, score)
        for tie, titles in ties.items():
            yield say("By {}, {}", listed(titles), tie)


def read(file: TableToSearch, keys: Keys) -> SearchProblem:
    data, notes, _ = read_training(file, keys)
    measures, extra = chosen_measures(keys, responses=not isinstance(data.response, Levels))
    # Trees are grown by the Gini index or the entropy, so the error rate comes last.
    measures.sort(key=lambda measure: measure.counts_errors)
    rules = Rules(measures[0], min_leaf=file.min_leaf or 1, multiway=bool(file.multiway))
    check_groupings(data, rules)
    return SearchProblem(data, rules, measures, extra, notes)
