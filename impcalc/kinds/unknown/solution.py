"""The solution of a problem with an unknown: the working, a check, and the answer in words."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial

from impcalc.core.measures import MEASURES
from impcalc.kinds.unknown.answer import ValuesOfX
from impcalc.kinds.unknown.pieces import is_flat
from impcalc.kinds.unknown.trials import answer_named
from impcalc.kinds.unknown.verdict import Verdict, searched
from impcalc.kinds.unknown.working import Working
from impcalc.working.blocks import Block, Blocks, Para, Steps, Value, joined, note, number_of, say
from impcalc.working.expr import Const, Quantity
from impcalc.working.numbers import (
    DIGITS,
    as_given,
    fits,
    is_short_fraction,
    is_whole,
    round_half_up,
    significant,
)
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers, Solution


class UnknownSolution(Solution):
    """The solution of a problem with an unknown.

    `put_back` solves the problem with a value in place of x, for showing.
    """

    headline = ("x",)

    def __init__(self, found: ValuesOfX, put_back: Callable[[Fraction], Solution | None]) -> None:
        self.found, self.put_back = found, put_back
        self.solver, self.letter = found.solver, found.unknown.letter
        self.survey = found.solver.survey
        # The other answers are those for the likeliest x that the problem allows.
        self.x = next((x for x in found.meant() if put_back(x)), None)
        self.solved = None if self.x is None else put_back(self.x)
        if self.solved:
            self.solved.answers.get(self.survey.name)  # its steps are those in which a mistake is looked for

    @property
    def title(self) -> str:
        return f"Solving for {self.letter}"

    @property
    def caveats(self) -> Sequence[Para]:
        if not self.solved:
            return ()
        return [*self.solved.caveats, *self._elsewhere_in_range(self.solved), *self._with_other_values()]

    def _elsewhere_in_range(self, solved: Solution) -> Iterator[Para]:
        """The first warning that holds for another x that will do, such as that its vote is a tie."""
        ends = set(self.found)
        within = (x for x in self.survey.tried if any(each.holds(x) for each in self.found.ranges))
        for x in sorted(x for x in within if x not in ends and fits(x, DIGITS)):
            other = self.survey.trials.solution(x)
            if other and (new := [caveat for caveat in other.caveats if caveat not in solved.caveats]):
                yield Para([f"With {self.letter} = ", x, ": ", *new[0].parts])
                return

    def _with_other_values(self) -> Iterator[Para]:
        """Where another answer is asked for, and it depends on which of several solutions x is."""
        found = self.found
        asked = self.survey.names.fitting(found.unknown.asked)
        if len(asked) != 1 or not self.solved or asked[0] not in self.solved.answers:
            return
        if found.ranges:
            yield say("That is with {} = {}, which is one of many that will do.", self.letter, self._printed)
            return
        trials, pick = self.survey.trials, answer_named(asked[0])
        own = number_of(self.solved.answers[asked[0]])
        counts = found.whole_roots or found.rounding
        for x in counts if counts and found.unknown.is_count else found.roots:
            other = trials.outcome(pick, x)
            if own is None or not other or isinstance(other.value, str):
                continue
            if not math.isclose(other.value, own):
                template = "That is with {} = {}. With {} = {} it is {}."
                yield say(template, self.letter, self._printed, self.letter, Const(x), Const(other.value))

    def pictures(self) -> Iterable[Picture]:
        return self.solved.pictures() if self.solved else ()

    def find_answers(self) -> Answers:
        answers: Answers = {"x": self.found}
        answers |= {f"x.{k}": Quantity(self.letter, x) for k, x in enumerate(self.found, 1)}
        if counts := self.found.whole_ranges:
            ends = {"least": counts[0].low, "most": counts[-1].high}
            answers |= {f"x.{name}": Quantity(self.letter, end.cut) for name, end in ends.items() if end}
        others = self.solved.answers if self.solved else {}
        return answers | {name: partial(others.__getitem__, name) for name in others}

    def working(self, full: bool) -> Blocks:
        yield from self._finding_x(full)
        if self._other_measures:
            yield say("Then, with {} = {}:", self.letter, self._printed)
            yield Steps(list(self._other_measures.values()))

    def leading_to(self, name: str) -> Iterable[Block]:
        solved = self._shown
        if not solved or name not in solved.answers or name == self.survey.name:
            return self._finding_x(full=False)
        found = list(self._finding_x(full=False))
        then = [block for block in solved.working_of(name) if block not in found]
        return [*found, say("Then put in {} = {}.", self.letter, self._printed), *then]

    def _finding_x(self, full: bool) -> Blocks:
        yield from Working(self.found).blocks(full)
        if self.found.ranges and not self.survey.is_proved:
            yield note(f"This rests on the {searched(self.survey, self.letter)}.")
        if self._shown and full:
            yield say("Check, with {} = {}.", self.letter, self._printed)
            yield from self._shown.working(True)
        elif self._shown:
            yield from self._check()
            opening = self._shown.opening()
            yield from (block for block in opening if isinstance(block, Para) and block.tone == "note")

    @cached_property
    def _printed(self) -> Fraction:
        x = self.x or Fraction(0)
        # Where the answer moves in steps, rounding x might cross one.
        return x if all(is_flat(piece.law) for piece in self.survey.pieces) else _as_printed(x)

    @cached_property
    def _shown(self) -> Solution | None:
        """The problem with x as it is printed, so that a calculator gives the figures shown."""
        return self.solved and (self.put_back(self._printed) or self.solved)

    @cached_property
    def _other_measures(self) -> dict[str, Quantity]:
        """The node's other measures at the x found.

        A question that states one of a node's measures commonly wants another.
        """
        solved = self._shown
        if not solved or self.found.ranges or self.survey.name not in MEASURES:
            return {}
        wanted = (name for name in solved.headline if name in MEASURES and name != self.survey.name)
        others = {name: solved.answers[name] for name in wanted}
        return {name: each for name, each in others.items() if isinstance(each, Quantity)}

    def _check(self) -> Blocks:
        steps = []
        for x in self._values_to_check():
            solved = self.put_back(x)
            answer = solved.answers.get(self.survey.name) if solved else None
            if isinstance(answer, Quantity) and not answer.is_given and answer.sub.isdigit():
                yield say("Check, with {} = {}:", self.letter, x)  # F₁ has no room for x in its subscript
                yield Steps([answer], brief=True)
            elif isinstance(answer, Quantity) and not answer.is_given:
                where = ", ".join(filter(None, [answer.sub, f"{self.letter} = {as_given(x)}"]))
                steps.append(Quantity(answer.symbol, answer.expr, where))
            elif answer is not None:
                parts = [answer] if isinstance(answer, Value) else joined(answer)
                yield Para([f"Check: with {self.letter} = ", x, f", {self.survey.phrase} is ", *parts, "."])
        if steps:
            yield say("Check:")
            yield Steps(steps, brief=True)

    def _values_to_check(self) -> list[Fraction]:
        """The answer; and where it is a count just past a root, also the count just short of it."""
        if self.found.is_pinned or not self.found.unknown.is_count or not is_whole(self._printed):
            return [self._printed]
        roots = (root for zeros in self.solver.zeros.values() for root in zeros.roots if not is_whole(root))
        beside = [root for root in roots if abs(root - self._printed) < 1]
        other = [self._printed + (1 if root > self._printed else -1) for root in beside]
        return sorted([self._printed, *other[:1]])

    def verdict(self) -> Blocks:
        yield from Verdict(self.found).blocks()
        for name, value in self._other_measures.items():
            phrase = self.survey.names.phrase(name)
            yield say("With {} = {}, {} is {}.", self.letter, self._printed, phrase, value)


def _as_printed(x: Fraction) -> Fraction:
    """x as a candidate would key it in: 1/3, or 12.8571."""
    if is_short_fraction(x) and abs(x) < 1:
        return x
    return round_half_up(x, DIGITS) if abs(x) >= 1 or not x else significant(x, DIGITS)
