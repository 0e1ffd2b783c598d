"""A solved problem: its answers by name, and the working that leads to any one of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, islice
from typing import Protocol, Self

from impcalc.working.blocks import (
    LONG_TABLE,
    Answer,
    Block,
    Blocks,
    Omission,
    Para,
    Steps,
    Table,
    note,
)
from impcalc.working.expr import Expr, Op, Part, Quantity, Stated, identity
from impcalc.working.pictures import Picture


@dataclass(frozen=True)
class Grounded:
    """An answer together with what it rests on, where its expression does not tell all of that."""

    answer: Answer
    on: Sequence[Quantity] = ()  # what it is judged by, such as the costs of which it is the least
    within: "Solution | None" = None  # a smaller problem that has the same answer, such as its row alone
    remarks: Sequence[Para] = ()  # what the usual working does not say of it


@dataclass(frozen=True)
class Borrowed:
    """An answer that a part of a solution works out, and its name there."""

    answer: Answer
    part: "Solution"
    name: str


Found = Answer | Grounded | Borrowed
# An answer that is costly to find is given as a function, and found only when it is asked for.
Answers = dict[str, Found | Callable[[], Found]]


class FoundAnswers(Mapping[str, Answer]):
    """Answers by name, each found when it is first read. After its own come those of some `sections`."""

    def __init__(self, answers: Answers, sections: Sequence["Solution"] = ()) -> None:
        self._answers, self._sections = answers, sections

    def found(self, name: str) -> Found:
        """An answer as its solution gave it, with any grounds or the part that it comes from."""
        if name not in self._answers and (section := self._section_with(name)):
            return Borrowed(section.answers[name], section, name)
        found = self._answers[name]
        if callable(found):
            found = self._answers[name] = found()
        return found

    def _section_with(self, name: object) -> "Solution | None":
        return next((each for each in self._sections if name in each.answers), None)

    def __getitem__(self, name: str) -> Answer:
        found = self.found(name)
        return found.answer if isinstance(found, Grounded | Borrowed) else found

    def __contains__(self, name: object) -> bool:
        return name in self._answers or self._section_with(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(chain(self._answers, *(each.answers for each in self._sections))))

    def __len__(self) -> int:
        return len(list(iter(self)))


class Solution(ABC):
    """A solved problem: its answers by name, the working, and the verdict. Each kind subclasses it.

    Every part is built on demand, since a large tree has thousands of answers. A constant `title` or
    `headline` can be a class attribute.
    """

    @property
    @abstractmethod
    def title(self) -> str:
        """What sort of problem this is, as a heading."""

    @property
    @abstractmethod
    def headline(self) -> Sequence[str]:
        """The names of the answers that such a question commonly wants."""

    @property
    def caveats(self) -> Sequence[Para]:
        """Warnings that qualify the answers, and go with them into every kind of output."""
        return ()

    def caveats_on(self, names: Sequence[str]) -> Sequence[Para]:
        """Those of the caveats that a reader of only these answers needs."""
        return self.caveats

    @property
    def sections(self) -> Sequence["Solution"]:
        """Other solutions, whose answers it gives too. Each is worked out only if it is needed."""
        return ()

    def find_answers(self) -> Answers:
        """Its own answers, by name. Callers read `answers`."""
        return {}

    @cached_property
    def answers(self) -> FoundAnswers:
        return FoundAnswers(self.find_answers(), self.sections)

    def opening(self, full: bool = False) -> Iterable[Block]:
        """How the problem was read. The working begins with it, and every answer needs all of it."""
        return ()

    def working(self, full: bool) -> Iterable[Block]:
        """The steps to the headline answers; with `full`, every step."""
        results = [answer for name in self.headline if isinstance(answer := self.answers[name], Quantity)]
        return [*self.opening(full), *steps_to(*results, full=full)]

    @abstractmethod
    def verdict(self) -> Iterable[Block]:
        """The headline answers, in sentences."""

    def pictures(self) -> Iterable[Picture]:
        return ()

    def leading_to(self, name: str) -> Iterable[Block] | None:
        """The working for one answer alone. None for one with no expression: it takes the usual one."""
        found = self.answers.found(name)
        if isinstance(found, Borrowed):
            return [*self.opening(), *found.part.working_of(found.name)]
        if isinstance(found, Grounded):
            return _working_towards(found, found.within or self)
        if isinstance(found, Quantity) and not found.is_given:
            return _working_towards(Grounded(found), self)
        return None

    def working_of(self, name: str) -> Iterable[Block]:
        """The working for one answer: its own, or else the usual one."""
        own = self.leading_to(name)
        return self.working(False) if own is None else own

    def equally_right(self, name: str) -> Iterable[Answer]:
        """What else a candidate may give for this answer, such as a cut that ties with it."""
        return ()


class Problem(Protocol):
    """What a reader returns. It is solved again for each known mistake, so it keeps no results."""

    def solve(self) -> Solution: ...


@dataclass(frozen=True, eq=False)
class SelfSolving(Solution):
    """A problem that is its own solution: a frozen dataclass of what is given, with cached properties for
    what follows from that.
    """

    def solve(self) -> Self:
        """A copy with nothing worked out yet."""
        return replace(self)


def answers_of(part: Solution, prefix: str = "") -> Answers:
    """The answers of a part of a solution, for the whole to give as its own."""
    return {prefix + name: Borrowed(answer, part, name) for name, answer in part.answers.items()}


def _working_towards(goal: Grounded, solution: Solution) -> list[Block]:
    """The usual working, cut down to what an answer rests on; then the steps to it that are still lacking."""
    own = [goal.answer] if isinstance(goal.answer, Quantity) else []
    opening = list(solution.opening())
    usual = islice(solution.working(False), len(opening), None)
    kept = [*_cut_down(usual, _underlying([*own, *goal.on])), *goal.remarks]
    derived = _identities(_figures([*opening, *kept], derived_only=True))
    lacking = [result for result in own if not result.is_given and identity(result) not in derived]
    ends_in_steps = bool(kept) and isinstance(kept[-1], Steps)
    if lacking and ends_in_steps and not goal.on:
        kept.pop()  # these come again among the answer's own steps, in the order of its formula
    shown = _identities(_figures([*opening, *kept]))
    if not own and shown.isdisjoint(_identities(goal.on)):
        lacking = list(goal.on)  # a choice needs the figures that it is made by
    return [*opening, *kept, *steps_to(*lacking, known=shown)]


def _underlying(expressions: Iterable[Expr]) -> set[Quantity]:
    """Every quantity in these expressions, and in its own in turn, down to those that are given."""
    found: set[Quantity] = set()
    waiting = list(expressions)
    while waiting:
        expr = waiting.pop()
        if isinstance(expr, Op):
            waiting += expr.args
        elif isinstance(expr, Quantity) and expr not in found:
            found.add(expr)
            waiting.append(expr.expr)
    return found


def _figures(blocks: Iterable[Block], derived_only: bool = False) -> Iterator[Part]:
    """The steps and the cells of some blocks; or only those that show how they are calculated."""
    for block in blocks:
        if isinstance(block, Steps):
            yield from block.quantities
        elif isinstance(block, Table):
            for cell in chain(*block.rows):
                if not derived_only or (isinstance(cell, Stated) and cell.substituted):
                    yield cell


def _identities(parts: Iterable[Part]) -> set[object]:
    """The identity of each quantity among these parts."""
    figures = (part.quantity if isinstance(part, Stated) else part for part in parts)
    return {identity(figure) for figure in figures if isinstance(figure, Quantity)}


def _cut_down(blocks: Iterable[Block], needed: Set[Quantity]) -> Blocks:
    """The blocks without the steps, rows, columns and sentences that are only about other quantities."""
    used = _identities(needed)
    computed = _identities(quantity for quantity in needed if not quantity.is_given)

    def stays(parts: Iterable[Part]) -> bool:
        held = _identities(parts)
        return not held or not held.isdisjoint(used)

    is_last_whole = True
    for block in blocks:
        if isinstance(block, Steps):
            steps = [step for step in block.quantities if identity(step) in computed]
            is_last_whole = len(steps) == len(block.quantities)
            if steps:
                yield Steps(steps, block.brief)
        elif isinstance(block, Table):
            rows = list(filter(stays, block.rows))
            is_last_whole = len(rows) == len(block.rows)
            if rows:
                columns = list(map(stays, zip(*rows)))
                header, *cells = (list(compress(row, columns)) for row in (block.header, *rows))
                yield Table(list(map(str, header)), cells)
        elif isinstance(block, Omission):
            if is_last_whole:
                yield block
        elif not isinstance(block, Para) or stays(block.about):
            yield block


def steps_to(*results: Quantity, known: Set[object] = frozenset(), full: bool = False) -> Blocks:
    """The derivation of each result, after those of the quantities in its formula that are not `known`."""
    steps: dict[object, Quantity] = {}

    def derive(expr: Expr, is_result: bool = False) -> None:
        if isinstance(expr, Op):
            if len(expr.args) > LONG_TABLE and not known.isdisjoint(_identities(expr.args)):
                return  # a table has listed the first of these terms, and left the rest to --full
            for argument in expr.args:
                derive(argument)
        elif isinstance(expr, Quantity) and not expr.is_given:
            key = identity(expr)
            if key not in steps and (is_result or key not in known):
                derive(expr.expr)
                is_alias = isinstance(expr.expr, Quantity) and not is_result  # as a tree's weight is of λ
                if expr.symbol and not is_alias:
                    steps[key] = expr

    for result in results:
        derive(result, is_result=True)
    shown = list(steps.values()) if full else list(steps.values())[-LONG_TABLE:]
    if len(shown) < len(steps):
        yield note(f"The first {len(steps) - len(shown)} steps are left out. --full shows the whole working.")
    if shown:
        yield Steps(shown)
