"""Where a choice can change: the values of x at which two rivals tie, such as the costs of two subtrees."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from impcalc.core.measures import MEASURES
from impcalc.core.rational import RationalFunction
from impcalc.core.roots import RootSearch
from impcalc.kinds.names import Names
from impcalc.kinds.unknown.pieces import CURVE, Law
from impcalc.kinds.unknown.trials import Trials, answer_named
from impcalc.working.blocks import number_of

MOST_ANSWERS = 300
_MOST_CRITERIA = 7
_FEW = 5  # among more rivals than this, only a tie for first or last place is looked at


class Rivals:
    """Finds the values of x at which rival answers tie.

    Answers are rivals if they have one pattern and one measure: `cost.1`, `cost.2` and `cost.4`.
    """

    def __init__(self, trials: Trials, names: Names, name: str) -> None:
        self.trials, self.names, self.name = trials, names, name
        self._has_curves = False
        self.ties: dict[Fraction, tuple[str, str]] = {}  # with the first two rivals that tie there
        self.tied_cuts: dict[Fraction, tuple[RationalFunction, ...]] = {}  # with each cut's criterion
        self._laws: dict[str, Law] = {}
        self._formulas: dict[str, list[RationalFunction]] = defaultdict(list)  # of each criterion

    @cached_property
    def families(self) -> list[list[str]]:
        """The rivals among the answers of the section of the solution that gives the stated one."""
        solution = self.trials.solution(self.trials.start)
        while solution and (owners := [each for each in solution.sections if self.name in each.answers]):
            solution = owners[0]
        if solution is None or len(solution.answers) > MOST_ANSWERS:
            return []
        *measure, last = self.name.split(".")
        judged_by = set(measure) if last == "best" else set()
        by_pattern = defaultdict(list)
        for name in solution.answers:
            if judged_by <= set(name.split(".")) and (entry := self.names.entry(name)):
                measures = (part for part in name.split(".") if part in MEASURES)
                by_pattern[entry.pattern, *measures].append(name)
        families = (family for family in by_pattern.values() if len(family) > 1)
        return [family for family in families if number_of(solution.answers[family[0]]) is not None]

    def find_ties(self, x: Fraction, grid: Sequence[Fraction]) -> None:
        """Adds the ties of the formulas that hold at x. Rivals with no formula are tried on the grid."""
        for family in self.families:
            if all(self._is_unchanged(name, x) for name in family):
                continue
            laws = {name: self.trials.law_at(answer_named(name), x) for name in family}
            self._laws |= laws
            formulas = {name: law for name, law in laws.items() if isinstance(law, RationalFunction)}
            self._add(_ties_of_formulas(formulas))
            if CURVE in laws.values() and not self._has_curves and self._differ(family, x):
                self._has_curves = True  # and the other families tie where this one does
                self._add(self._ties_of_curves(family[:_FEW], grid))

    def ties_of_cuts(self, low: Fraction, high: Fraction) -> list[Fraction]:
        """Where the best cut of a table at one x ties with the best at another.

        A prediction jumps there, but the figure that chooses the cut only passes to another formula.
        """
        for name in self._criteria:
            before, after = self._formula_at(name, low), self._formula_at(name, high)
            if before and after and (ties := [x for x in before.crossings(after) if low < x < high]):
                self.tied_cuts |= dict.fromkeys(ties, tuple(sorted((before, after))))
                return ties
        return []

    @cached_property
    def _criteria(self) -> list[str]:
        """The answers by which cuts are chosen: each split's decrease, or the RSS after each round."""
        if self.name.endswith(".cut"):
            return [self.name.removesuffix("cut") + "decrease"]
        criteria = [name for name in self.names.names if re.fullmatch(r".+\.decrease|rss\.\d+", name)]
        return criteria[:_MOST_CRITERIA]

    def _formula_at(self, name: str, x: Fraction) -> RationalFunction | None:
        pick, known = answer_named(name), self._formulas[name]
        if fitting := self.trials.followed(pick, x, known):
            return fitting
        law = self.trials.law_at(pick, x)
        if not isinstance(law, RationalFunction):
            return None
        known.append(law)
        return law

    def _add(self, ties: Iterator[tuple[Fraction, tuple[str, str]]]) -> None:
        for x, pair in ties:
            self.ties.setdefault(x, pair)

    def _is_unchanged(self, name: str, x: Fraction) -> bool:
        law = self._laws.get(name)
        if isinstance(law, RationalFunction):
            return self.trials.follows(answer_named(name), x, law)
        return law is CURVE or (name in self._laws and self.trials.outcome(answer_named(name), x) is None)

    def _differ(self, family: Sequence[str], x: Fraction) -> bool:
        return len({self._value(name, x) for name in family}) > 1

    def _value(self, name: str, x: Fraction) -> float:
        outcome = self.trials.outcome(answer_named(name), x)
        return float(outcome.value) if outcome and not isinstance(outcome.value, str) else float("nan")

    def _ties_of_curves(
        self, family: Sequence[str], grid: Sequence[Fraction]
    ) -> Iterator[tuple[Fraction, tuple[str, str]]]:
        for first, second in combinations(family, 2):

            def lead(x: Fraction, first: str = first, second: str = second) -> float:
                return self._value(first, x) - self._value(second, x)

            zeros = RootSearch(lead, 1, self.trials.is_whole_only).zeros(grid)
            yield from ((x, (first, second)) for x in zeros.roots)


def _ties_of_formulas(formulas: dict[str, RationalFunction]) -> Iterator[tuple[Fraction, tuple[str, str]]]:
    for first, second in combinations(formulas, 2):
        for x in formulas[first].crossings(formulas[second]):
            others = [formula for name, formula in formulas.items() if name not in (first, second)]
            if len(formulas) <= _FEW or _is_first_or_last(formulas[first], others, x):
                yield x, (first, second)


def _is_first_or_last(formula: RationalFunction, others: Sequence[RationalFunction], x: Fraction) -> bool:
    own = formula.at(x)
    values = [value for other in others if (value := other.at(x)) is not None]
    return own is not None and not min(values, default=own) < own < max(values, default=own)
