"""How x is found by hand: by algebra where there is a formula, and otherwise by trying values."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice

from impcalc.core.conditions import Interval
from impcalc.core.rational import RationalFunction, constant
from impcalc.kinds.unknown.algebra import Notation
from impcalc.kinds.unknown.answer import ValuesOfX, any_of, condition, condition_text
from impcalc.kinds.unknown.formula import InTermsOfX
from impcalc.kinds.unknown.pieces import Piece, is_flat, is_point, written_value
from impcalc.kinds.unknown.trials import answer_named
from impcalc.working.blocks import Algebra, Blocks, Para, Table, note, say
from impcalc.working.expr import Const, Formula, Part, Quantity
from impcalc.working.labels import capital
from impcalc.working.numbers import DIGITS, decimal, is_whole, magnitude, round_half_up

_MOST_WORKED = 3  # pieces, or ties, whose algebra is shown
_MOST_ROWS = 12
_QUADRATIC = 3  # coefficients
_TABLE_DIGITS = 3  # of a root, that a table closes in on


class Working:
    """The steps from the stated answer to x."""

    def __init__(self, found: ValuesOfX) -> None:
        self.found = found
        self.solver, self.letter = found.solver, found.unknown.letter
        self.survey, self.given = found.solver.survey, found.solver.given
        self.phrase = self.survey.phrase
        self.notation = Notation(self.letter)

    def blocks(self, full: bool) -> Blocks:
        pieces = self.survey.pieces
        worked = self._pieces_to_work(full)
        if len(worked) < len(pieces) > 1:
            yield from self._table_of_pieces(full)
            yield from self._breaks()
        elif not worked:
            yield from self._only_value(pieces[0])
        # A formula that holds on several ranges is worked once.
        laws = dict.fromkeys(piece.law for piece in worked)
        for law in laws:
            ranges = [piece for piece in worked if piece.law == law]
            yield from self._law(ranges, in_brief=len(laws) > 1 and not full)
        if not self.solver.exact_solutions and self.given.number:
            yield note(f"Nothing gives exactly {self.given.value.text()}, so that is taken to be rounded.")

    def _pieces_to_work(self, full: bool) -> list[Piece]:
        """The pieces to work: those on which the answer varies or, of many, those with a solution."""
        varying = [piece for piece in self.survey.pieces if not is_flat(piece.law)]
        if len(varying) == 1 or full:
            return varying
        with_roots = [piece for piece in varying if self.solver.zeros[piece].roots]
        tempting = [piece for piece in varying if piece in with_roots or self._roots(piece)]
        return tempting if len(tempting) <= _MOST_WORKED else with_roots[:_MOST_WORKED]

    def _only_value(self, piece: Piece) -> Blocks:
        allowed = condition(piece.interval, self.letter)
        if is_point(piece.interval):
            yield Para(["The other figures agree only if ", *allowed, "."])
        elif steps := list(self.solver.steps_on(piece).blocks(self.notation)):
            yield say("Write {} in terms of {}:", self.phrase, self.letter)
            yield from steps

    def _roots(self, piece: Piece) -> list[Fraction]:
        """The roots of a piece's equation, with any that lie outside the piece."""
        if isinstance(piece.law, RationalFunction) and self.given.number:
            return piece.law.crossings(constant(self.given.target))
        return self.solver.zeros[piece].roots

    def _law(self, ranges: Sequence[Piece], in_brief: bool) -> Blocks:
        """The working on the pieces that share a law. `in_brief` leaves out the steps to its formula."""
        law, steps = ranges[0].law, self.solver.steps_on(ranges[-1])
        has_formula = isinstance(law, RationalFunction) or steps.hold_x
        if len(self.survey.pieces) > 1:
            yield Para(["For ", *self._conditions(ranges), ":"])
        elif has_formula:
            yield say("Write {} in terms of {}:", self.phrase, self.letter)
        if has_formula and in_brief and isinstance(law, RationalFunction):
            yield Algebra([steps.last_line(self.notation)])
        elif has_formula:
            yield from steps.blocks(self.notation)
        if isinstance(law, RationalFunction):
            yield from self._equation(ranges, law)
        elif (square := steps.under_root()) and self._roots_in(ranges):
            yield say("Set it equal to {}, and square both sides:", self.given.value.text())
            yield Algebra(self.notation.solved(square, constant(self.given.target**2)))
        else:
            places = [x for piece in ranges for x in self._places_to_try(piece)]
            yield from self._by_trial(self._why_no_formula(steps), places)

    def _conditions(self, ranges: Sequence[Piece]) -> list[Part]:
        return any_of([piece.interval for piece in ranges], self.letter)

    def _roots_in(self, ranges: Sequence[Piece]) -> list[Fraction]:
        return [root for piece in ranges for root in self.solver.zeros[piece].roots]

    def _equation(self, ranges: Sequence[Piece], formula: RationalFunction) -> Blocks:
        roots, valid = self._roots(ranges[0]), self._roots_in(ranges)
        if not roots:
            yield say("This never equals {}.", self.given.value.text())
            return
        target = constant(self.given.target)
        if len(self.survey.pieces) == 1:
            lead = "Set it equal to {}:" if self.given.is_equation else "Find where it equals {}:"
            yield say(lead, self.given.value.text())
        yield Algebra(self.notation.solved(formula, target))
        polynomial = formula.cleared_against(target)
        if len(polynomial) > _QUADRATIC and valid:
            reason = f"An equation of degree {len(polynomial) - 1} has no handy formula"
            yield from self._by_trial(reason, valid)
        elif len(polynomial) > _QUADRATIC:
            yield Para(["It has no root with ", *self._conditions(ranges), "."])
        else:
            outside = [root for root in roots if root not in valid and root not in self.found]
            yield from (self._rejection(root, ranges) for root in outside)
            if self.found.unknown.is_count and self.found.whole_roots and not self.found.ranges:
                broken = (root for root in valid if not is_whole(root))
                yield from (say("Reject {}: a count is a whole number.", Const(root)) for root in broken)

    def _rejection(self, root: Fraction, ranges: Sequence[Piece]) -> Para:
        start: list[Part] = ["Reject ", Const(root), ": "]
        if root < 0 and self.found.unknown.is_count:
            return Para([*start, "a count cannot be negative."])
        pieces = self.survey.pieces
        if any(other.interval.holds(root) for other in pieces):
            return Para([*start, "this formula holds only for ", *self._conditions(ranges), "."])
        allowed = Interval("x", pieces[0].interval.low, pieces[-1].interval.high)
        where = self._conditions(ranges) if allowed.holds(root) else condition(allowed, self.letter)
        return Para([*start, "these figures are possible only for ", *where, "."])

    def _why_no_formula(self, steps: InTermsOfX) -> str:
        if steps.has_operation("ln", "log2", "log10"):
            return f"With {self.letter} inside a logarithm there is no closed form"
        if steps.has_operation("^"):
            return f"Here {self.letter} is in an exponent"
        return f"No formula for {self.letter} was found"

    def _places_to_try(self, piece: Piece) -> list[Fraction]:
        """The roots; or, with none, the whole numbers at which the solutions end."""
        zeros = self.solver.zeros[piece]
        return zeros.roots or [x for x in zeros.near_misses if x in self.found]

    def _by_trial(self, reason: str, roots: Sequence[Fraction]) -> Blocks:
        """The working by trial: the question's options, or else round numbers that close in on each root."""
        options = [x for x in self.found.unknown.options if self.solver.value(x) is not None]
        values = options or [x for root in roots[:_MOST_WORKED] for x in self._closing_in(root)]
        if values:
            yield say("{}, so {}:", reason, "try the options" if options else "try values and close in")
            yield self._table_of_values(values)

    def _closing_in(self, root: Fraction) -> list[Fraction]:
        """The round numbers on either side of a root, with one more digit each time."""
        powers = range(magnitude(root), magnitude(root) - _TABLE_DIGITS, -1)
        if self.found.unknown.is_count:
            powers = range(max(min(magnitude(root), 1), 0), -1, -1)
        elif magnitude(root) >= _TABLE_DIGITS:
            powers = range(_TABLE_DIGITS - 1, -1, -1)
        units = [Fraction(10) ** power for power in powers]
        values = [rounded(root / unit) * unit for unit in units for rounded in (math.floor, math.ceil)]
        if len(set(values)) == 1:  # the root is itself round
            values += [root - units[-1], root + units[-1]]
        return sorted(set(values))

    def _table_of_values(self, values: Iterable[Fraction]) -> Table:
        rows: list[Sequence[Part]] = []
        for x in sorted(set(values)):
            if isinstance(value := self.solver.value(x), Fraction):
                side = "too high" if value > self.given.target else "too low"
                is_hit = x in self.found.roots or x in self.found.rounding
                meets = "yes" if self.given.is_met_by(value) else "no"
                # A miss must not look like the stated answer.
                looks_like_hit = not is_hit and round_half_up(value, DIGITS) == self.given.target != value
                cell = decimal(value, DIGITS + 3) if looks_like_hit else Const(value)
                rows.append([x, cell, ("←" if is_hit else side) if self.given.is_equation else meets])
        against = "" if self.given.is_equation else f"{self.given.in_words}?"
        return Table([self.letter, self.phrase.removeprefix("the "), against], rows)

    def _table_of_pieces(self, full: bool) -> Blocks:
        pieces = self.survey.pieces
        meeting = [piece for piece in pieces if self._holds_a_solution(piece)]
        shown = pieces if full or len(pieces) <= _MOST_ROWS else meeting[:_MOST_ROWS]
        rows = [
            [condition_text(piece.interval, self.letter), self._law_cell(piece), "←" * (piece in meeting)]
            for piece in shown
        ]
        yield say("{} for each range of {}:", capital(self.phrase), self.letter)
        yield Table(["range", self.phrase.removeprefix("the "), ""], rows)
        if len(shown) < len(pieces):
            yield note(f"… and {len(pieces) - len(shown)} more ranges. --full shows them all.")

    def _holds_a_solution(self, piece: Piece) -> bool:
        return any(not piece.interval.within(each).is_empty for each in self.solver.solutions)

    def _law_cell(self, piece: Piece) -> Part:
        if not isinstance(piece.law, RationalFunction) or piece.law.is_constant:
            return written_value(piece.law)
        name = self.solver.steps_on(piece).symbol
        return Formula(Quantity(name.symbol, self.notation.formula(piece.law), name.sub))

    def _breaks(self) -> Blocks:
        """Why a range of solutions ends where it does: two rivals tie there, or a figure meets a limit."""
        if not any(is_flat(piece.law) and self._holds_a_solution(piece) for piece in self.survey.pieces):
            return
        by_pair = defaultdict(list)
        for x, pair in self.found.ties.items():
            by_pair[pair].append(x)
        for pair, ties in list(by_pair.items())[:_MOST_WORKED]:
            yield from self._tie(pair, ties)
        tied_cuts = (cuts for x, cuts in self.survey.rivals.tied_cuts.items() if x in self.found)
        for cuts in list(dict.fromkeys(tied_cuts))[:_MOST_WORKED]:
            yield say("It changes where two cuts do equally well:")
            yield Algebra(self.notation.solved(*cuts))
        if not self.found.ties and all(is_flat(piece.law) for piece in self.survey.pieces):
            for x in [end for end in self.found if end not in self.survey.figures][:_MOST_WORKED]:
                yield from self._limit_met(x)

    def _tie(self, pair: tuple[str, str], ties: Sequence[Fraction]) -> Blocks:
        """Where two rivals are equal. One equation may give several such x."""
        trials, names = self.survey.trials, self.survey.names
        yield say("It changes where {} equals {}:", *map(names.phrase, pair))
        near = (Fraction(math.ceil(x)) if trials.is_whole_only else x for x in ties)
        laws = (tuple(trials.law_at(answer_named(name), x) for name in pair) for x in near)
        for first, second in dict.fromkeys(laws):
            if (
                isinstance(first, RationalFunction)
                and isinstance(second, RationalFunction)
                and first.crossings(second)
            ):
                yield Algebra(self.notation.solved(first, second))
            else:
                yield Table([self.letter, *pair], [row for x in ties for row in self._rows_near(x, pair)])
                return

    def _limit_met(self, x: Fraction) -> Blocks:
        """An answer that reaches one of the problem's figures at x, as a mean does its threshold."""
        trials, names = self.survey.trials, self.survey.names
        family = self.survey.name.rpartition(".")[0]  # as `one_se.limit` is of `one_se.leaves`
        related = (name for name in names.names if family and name.rpartition(".")[0] == family)
        for name in (*names.headline, *islice(related, _MOST_ROWS)):
            law = trials.law_at(answer_named(name), x)
            level = law.at(x) if isinstance(law, RationalFunction) and not law.is_constant else None
            if isinstance(law, RationalFunction) and level and level in self.survey.figures:
                yield say("It changes where {} reaches {}:", names.phrase(name), level)
                definition = InTermsOfX(trials, name, x).last_line(self.notation)
                yield Algebra([definition, *self.notation.solved(law, constant(level))])
                return

    def _rows_near(self, x: Fraction, pair: tuple[str, str]) -> list[list[Part]]:
        rows: list[list[Part]] = []
        for near in self._closing_in(x):
            outcomes = [self.survey.trials.outcome(answer_named(name), near) for name in pair]
            values = [each.value for each in outcomes if each and isinstance(each.value, Fraction)]
            if len(values) == len(pair):
                rows.append([near, *map(Const, values)])
        return rows
