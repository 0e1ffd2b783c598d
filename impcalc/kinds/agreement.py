"""Whether several readings of some input agree on what is asked, so that no question is needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from impcalc.kinds.names import Names
from impcalc.read.forms import Form
from impcalc.working.blocks import Answer, Block, Para, Value, note, value_of
from impcalc.working.labels import fold
from impcalc.working.numbers import is_undefined
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers, Borrowed, Problem, SelfSolving, Solution


class OneReading(Protocol):
    """What is needed of a task."""

    @property
    def kind(self) -> str: ...

    @property
    def problem(self) -> Problem: ...

    @property
    def file(self) -> Form: ...


def agreed(tasks: Sequence[OneReading], asked: str) -> Problem | None:
    """The problem to solve for them all. None where they differ. `asked` is an answer's name, or empty."""
    asked = asked or tasks[0].file.ask or ""
    first, *others = (_wanted(task, asked) for task in tasks)
    if not first or any(other != first for other in others):
        return None
    shared = SharedAnswers([task.problem for task in tasks])
    if len(shared.answers) == len(shared.first.answers):
        return tasks[0].problem
    return shared if asked else None


def _wanted(task: OneReading, asked: str) -> list[object]:
    """The values of what is asked, or else of all that such a question commonly wants."""
    solution = task.problem.solve()
    names = (
        Names(task.kind, solution.answers, solution.headline).fitting(asked) if asked else solution.headline
    )
    return [_plain(solution.answers[name]) for name in names if name in solution.answers]


def _plain(answer: Answer) -> object:
    if not isinstance(answer, Value):
        return list(map(_plain, answer))
    value = value_of(answer)
    return fold(value) if isinstance(value, str) else None if is_undefined(value) else round(float(value), 12)


@dataclass(frozen=True, eq=False)
class SharedAnswers(SelfSolving):
    """The first reading's solution, with only the answers that every reading gives alike."""

    problems: Sequence[Problem]

    @cached_property
    def first(self) -> Solution:
        return self.problems[0].solve()

    def find_answers(self) -> Answers:
        others = [problem.solve().answers for problem in self.problems[1:]]
        return {
            name: Borrowed(answer, self.first, name)
            for name, answer in self.first.answers.items()
            if all(name not in other or _plain(other[name]) == _plain(answer) for other in others)
        }

    @property
    def title(self) -> str:
        return self.first.title

    @property
    def headline(self) -> Sequence[str]:
        return [name for name in self.first.headline if name in self.answers]

    @property
    def caveats(self) -> Sequence[Para]:
        if len(self.answers) == len(self.first.answers):
            return self.first.caveats
        doubt = (
            "The input can be read in other ways too. They give this same answer, but other figures differ."
        )
        return [*self.first.caveats, note(doubt)]

    def working(self, full: bool) -> Iterable[Block]:
        return self.first.working(full)

    def verdict(self) -> Iterable[Block]:
        return self.first.verdict()

    def pictures(self) -> Iterable[Picture]:
        return self.first.pictures()
