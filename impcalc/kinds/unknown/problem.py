"""A problem with x in it, and a stated answer from which to find x."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.core.conditions import Interval
from impcalc.core.measures import MEASURES
from impcalc.kinds.compare import split_in
from impcalc.kinds.names import Names
from impcalc.kinds.unknown.answer import Unknown, ValuesOfX
from impcalc.kinds.unknown.finding_x import Solver
from impcalc.kinds.unknown.given import Given
from impcalc.kinds.unknown.pieces import inside
from impcalc.kinds.unknown.search import Scope, TooManyPieces
from impcalc.kinds.unknown.solution import UnknownSolution
from impcalc.kinds.unknown.survey import Survey
from impcalc.kinds.unknown.trials import MOST_SECONDS, Trials
from impcalc.kinds.unknown.verdict import why_unsolved
from impcalc.read.unknown import Guess
from impcalc.working.blocks import number_of
from impcalc.working.errors import InputError
from impcalc.working.labels import keyword
from impcalc.working.solution import Problem, Solution
from impcalc.working.steps import unrecorded


class UnknownProblem(NamedTuple):
    read: Callable[[Guess], Problem]  # reads the problem with a guess in place of x
    given: Given
    names: Names
    meant: Sequence[str]  # the answers that `given` may state, the likeliest first
    start: Fraction  # a value of x that the problem allows
    scope: Scope
    unknown: Unknown

    def solve(self) -> Solution:
        try:
            with unrecorded():
                trials = Trials(lambda guess: self.read(guess).solve(), self.start)
                solver = self._solver(trials)
                unknown = self.unknown._replace(is_count=self._is_count(solver.survey))
        except TimeoutError:
            limit = f"The search for {self.unknown.letter} was stopped at {MOST_SECONDS} seconds, the limit."
            raise self.given.value.error(f"{limit} Use a smaller problem.") from None
        except TooManyPieces:
            changes = f"That answer changes too often for {self.unknown.letter} to be found from it."
            raise self.given.value.error(f"{changes} State another, which is a single number.") from None
        trials.deadline = None
        return UnknownSolution(ValuesOfX(solver, unknown), self._put_back)

    def _put_back(self, x: Fraction) -> Solution | None:
        try:
            return self.read(Guess(x, is_shown=True)).solve()
        except InputError:
            return None

    def _solver(self, trials: Trials) -> Solver:
        """The solver for the first answer that can have the stated value: exactly, or else once rounded."""
        target = self.given.number and self.given.number.value
        solvers = []
        for name in self.meant:
            solvers.append(Solver(Survey(trials, self.names, name, self.scope, target), self.given))
            if solvers[-1].exact_solutions:
                return solvers[-1]
        for solver in solvers:
            if solver.solutions:
                return solver
        raise self.given.value.error(why_unsolved(solvers[0], self.unknown.letter))

    def _is_count(self, survey: Survey) -> bool:
        """Whether x stands for a count.

        Asked at a value that is not whole, since `x 1-x` are counts at 1 and shares below it.
        """
        if survey.trials.is_whole_only:
            return True
        x = inside(survey.pieces[-1].interval, is_whole=False)
        guess = Guess(self.start if x is None else survey.trials.next_to(x, 1))
        try:
            self.read(guess)
        except InputError:  # the problem allows this one value alone
            return False
        return guess.is_count


def answers_meant(given: Given, names: Names, solution: Solution) -> list[str]:
    """The answer that is named. With no name: the main one and, for a split, the children's impurity."""
    answers = solution.answers
    if given.name:
        name = names.find(given.name, given.value.place)
        if number_of(answers[name]) is not None:
            given.value.typed()  # which says that a number is wanted
        _refuse_a_cut_for_a_predictor(given, name, solution)
        return [name]
    main = [name for name in solution.headline if name in answers]
    numbers = [name for name in main if number_of(answers[name]) is not None]
    words = [name for name in main if name not in numbers]
    if words and not (numbers and given.number):
        return words[:1]
    measures = {part for name in numbers for part in name.split(".") if part in MEASURES}
    if not numbers or (len(measures) > 1 and set(numbers[0].split(".")) & measures):
        example = f"{numbers[-1] if numbers else 'NAME'}{given.relation}{given.value.text()}"
        quotes = "" if given.is_equation else '"'
        raise given.value.error(f"Say which answer this is, as in: --given {quotes}{example}{quotes}")
    given.value.typed()
    # `rss.2` is also `rss` after two rounds, and only that name lasts where x is the number of rounds.
    unnumbered = numbers[0].rpartition(".")[0]
    if unnumbered in answers and answers[unnumbered] is answers[numbers[0]]:
        return [unnumbered]
    return [numbers[0], *(name for name in numbers[1:2] if name.endswith(".children"))]


def _refuse_a_cut_for_a_predictor(given: Given, name: str, solution: Solution) -> None:
    """The best split of a table is two answers: its predictor, and that one's cut."""
    split = split_in(given.value.text()) if name.endswith(".best") else None
    cuts = {keyword(each): each for each in solution.answers if each.endswith(".cut")}
    if split and (cut := cuts.get(keyword(f"{split.predictor}.{name.removesuffix('best')}cut"))):
        value = split.bounds[0] if isinstance(split, Interval) else ",".join(split.levels)
        raise given.value.error(f"State just the predictor, or just its cut, as in: --given {cut}={value}")
