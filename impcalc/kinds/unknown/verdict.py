"""What x is, in words; or why no x gives the stated answer."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from impcalc.core.conditions import Interval
from impcalc.core.rational import RationalFunction
from impcalc.kinds.unknown.answer import ValuesOfX, alternatives
from impcalc.kinds.unknown.finding_x import Solver
from impcalc.kinds.unknown.pieces import CURVE, is_flat, is_point, written_value
from impcalc.kinds.unknown.survey import Survey
from impcalc.working.blocks import Blocks, Para, joined, say
from impcalc.working.expr import Const, Part
from impcalc.working.labels import capital, listed
from impcalc.working.numbers import Number, decimal, is_whole, significant


class Verdict:
    """The sentences that give x."""

    def __init__(self, found: ValuesOfX) -> None:
        self.found, self.solver, self.letter = found, found.solver, found.unknown.letter
        self.survey, self.given = found.solver.survey, found.solver.given
        self.phrase = self.survey.phrase

    def blocks(self) -> Blocks:
        return self._of_ranges() if self.found.ranges else self._of_roots()

    def _of_ranges(self) -> Blocks:
        found, start = self.found, f"{capital(self.phrase)} is {self.given.in_words} for "
        every = f"every {self.letter}" + ("" if self.survey.is_proved else " that was tried")
        yield Para([start, *(found.conditions() or [every]), "."], "answer")
        is_everywhere = self.solver.solutions == [piece.interval for piece in self.survey.pieces]
        if is_everywhere and self.given.is_equation:
            yield say("It is the same for {}, so it does not tell what {} is.", every, self.letter)
        elif found.unknown.is_count and found.whole_ranges != self.solver.solutions:
            counts = listed([_as_counts(each) for each in found.whole_ranges], "or")
            sentence = f"As a whole count, {self.letter} is {counts}."
            yield Para([sentence if counts else "No whole count lies there."], "answer")
        if ties := [x for x in found.ties if x in found and any(each.holds(x) for each in found.ranges)]:
            yield Para([f"At {self.letter} = ", *alternatives(ties), " it is a tie."])

    def _of_roots(self) -> Blocks:
        found, start = self.found, f"{self.letter} is "
        if not found.unknown.is_count:
            yield Para([start, *alternatives(found.roots), "."], "answer")
        elif found.whole_roots:
            yield Para([start, *found.parts(), ".", *self._not_whole()], "answer")
        elif found.is_pinned:
            yield Para([start, *found.parts(), "."], "answer")
            yield Para([f"Solved exactly, {start}", *alternatives(found.roots), "."])
            pairs = found.neighbours.values()
            yield from self._neighbours(pair for pair in pairs if set(pair) & set(found.rounding))
        else:
            whole = "which is not a whole count" if len(found.roots) == 1 else "and none is a whole count"
            yield Para([start, *alternatives(found.roots), f", {whole}."], "answer")
            yield from self._neighbours(found.neighbours.values())
            yield from self._which_count()

    def _not_whole(self) -> list[Part]:
        others = [Const(root) for root in self.found.roots if not is_whole(root)]
        if len(others) > 1:
            return [" The other roots, ", *joined(others), ", are not whole counts."]
        return [" The other root, ", *others, ", is not a whole count."] if others else []

    def _neighbours(self, pairs: Iterable[Sequence[Fraction]]) -> Blocks:
        """What the whole counts on either side of a root give."""
        for pair in filter(None, pairs):
            values = {k: value for k in pair if isinstance(value := self.solver.value(k), Fraction)}
            each = [part for k, value in values.items() for part in (" and ", Const(value), " at ", k)]
            yield Para([capital(self.phrase), " is ", *each[1:], "."])

    def _which_count(self) -> Blocks:
        stated = self.given.value.text()
        if self.found.rounding:
            start = f"It rounds to {stated} for {self.letter} = "
            yield Para([start, *alternatives(self.found.rounding), "."], "answer")
        for k in self.found.passing:
            if isinstance(value := self.solver.value(k), Fraction):
                bound = "most" if value < self.given.target else "least"
                yield say("For at {} {}, take {} = {}.", bound, stated, self.letter, k, tone="answer")


def _as_counts(counts: Interval) -> str:
    if is_point(counts):
        return str(counts.low)
    if counts.low and counts.high:
        return f"from {counts.low} to {counts.high}"
    return f"at least {counts.low}" if counts.low else f"at most {counts.high}"


def why_unsolved(solver: Solver, letter: str) -> str:
    """The message where no x was found. It says "no x" only if the formulas show that."""
    survey = solver.survey
    x = f"whole {letter}" if solver.is_whole_only else letter
    wanted = f"{survey.phrase} {solver.given.in_words}"
    if survey.is_proved:
        return f"No {x} makes {wanted}. It {_reach(solver)}."
    tried = f"At the {searched(survey, letter)}, it {_reach(solver)}."
    return f"A search found no {x} that makes {wanted}. {tried}"


def searched(survey: Survey, letter: str) -> str:
    """What was tried, where that falls short of a proof."""
    tried = [x for x, solution in survey.trials.solutions.items() if solution]
    low, high = (decimal(significant(end, 3)) for end in (min(tried), max(tried)))
    return f"{len(tried)} values of {letter} that were tried, from {low} to {high}"


def _reach(solver: Solver) -> str:
    """What the answer can be, as the rest of a sentence about it."""
    laws = [piece.law for piece in solver.survey.pieces]
    attained, limits = _values_reached(solver)
    values = attained + limits
    if all(map(is_flat, laws)) or solver.given.number is None or not values:
        each = [f"({text})" if ", " in text else text for text in dict.fromkeys(map(written_value, laws))]
        return f"is only ever {listed(each or ['undefined'], 'or')}"
    low, high, target = min(values), max(values), solver.given.target
    if low < target < high:
        below = max(value for value in values if value < target)
        above = min(value for value in values if value > target)
        return f"jumps between {decimal(below)} and {decimal(above)}"
    if high == math.inf:
        return f"is always {'at least' if low in attained else 'above'} {decimal(low)}"
    if low == -math.inf:
        return f"is always {'at most' if high in attained else 'below'} {decimal(high)}"
    never = f", but never reaches {decimal(target)}" if target in limits and target not in attained else ""
    return f"runs from {decimal(low)} to {decimal(high)}{never}"


def _values_reached(solver: Solver) -> tuple[list[Number], list[Number]]:
    """The extreme values on each piece: those that the answer takes, and those that it only comes near."""
    attained: list[Number] = []
    limits: list[Number] = []
    for piece in solver.survey.pieces:
        interval, law = piece
        if isinstance(law, str):
            continue
        tried = filter(interval.holds, solver.survey.tried if law is CURVE or is_flat(law) else ())
        values = map(solver.value, [*solver.extremes(piece), *tried])
        attained += [value for value in values if isinstance(value, Fraction)]
        if isinstance(law, RationalFunction):
            ends = ((interval.low, -1), (interval.high, 1))
            limits += [law.limit(end and Fraction(end.cut), side) for end, side in ends]
    return attained, limits
