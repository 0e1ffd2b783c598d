"""The solver's own steps to an answer, written out with x in them."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TypeGuard

from impcalc.core.rational import RationalFunction
from impcalc.kinds.unknown.algebra import Notation, chain, figure
from impcalc.kinds.unknown.trials import Trials, answer_named
from impcalc.working.blocks import Algebra, Blocks, Chain, Steps
from impcalc.working.derivation import LONG_SUM, has_symbols
from impcalc.working.expr import Const, Expr, Op, Quantity, identity, symbol
from impcalc.working.numbers import UNDEFINED, Number
from impcalc.working.solution import Solution

_MOST_STEPS = 6
_MOST_FIGURES = 2 * LONG_SUM  # in a formula that is written out with its figures


class InTermsOfX:
    """The steps as they are near one value of x. Each figure in them gets its formula from its values."""

    def __init__(self, trials: Trials, name: str, x: Fraction) -> None:
        self.trials, self.name = trials, name
        # Beside a round number the figures are untidy, so the solver takes no shortcut that needs tidy ones.
        self.x = x if trials.is_whole_only else trials.next_to(x, 1)
        self._parts: dict[int, list[Expr]] = {}  # by the id of a solution, which `trials` keeps alive
        self.parts = self._parts_of(trials.solution(self.x))
        self._formulas: dict[Expr, RationalFunction | None] = {}

    @property
    def symbol(self) -> Quantity:
        """The answer's symbol or, where it has none, its name."""
        answer = self.parts[-1] if self.parts else None
        if not isinstance(answer, Quantity) or not answer.symbol:
            return symbol("answer")
        beside = self._parts_of(self.trials.solution(self.trials.next_to(self.x, 1)))[-1:]
        names_x = any(isinstance(other, Quantity) and other.sub != answer.sub for other in beside)
        return Quantity(answer.symbol, answer.expr, definition=answer.definition) if names_x else answer

    @property
    def hold_x(self) -> bool:
        """Whether x is a figure in the steps. Where it counts their terms, they cannot be written with x."""
        return any(formula and not formula.is_constant for formula in map(self._formula, self.parts))

    def has_operation(self, *names: str) -> bool:
        """Whether x takes part in one of these operations."""
        operations = (part for part in self.parts if isinstance(part, Op) and part.op in names)
        return any(not self._is_constant(operation.args[-1]) for operation in operations)

    def under_root(self) -> RationalFunction | None:
        """Where the answer is a square root, the formula of its square."""
        expr = self.symbol.expr
        return self._formula(expr.args[0]) if isinstance(expr, Op) and expr.op == "√" else None

    def value_at(self, x: Fraction) -> Number:
        """The answer by these steps, also at an x that the solver would refuse for not being whole."""
        try:
            return self._evaluated(self.symbol, x)
        except (ArithmeticError, ValueError):
            return UNDEFINED

    def _evaluated(self, expr: Expr, x: Fraction) -> Number:
        if isinstance(expr, Quantity) and not expr.is_given:
            return self._evaluated(expr.expr, x)
        if isinstance(expr, Op):
            values = [self._evaluated(arg, x) for arg in expr.args]
            return math.pow(*values) if expr.op == "^" else Op(expr.op, *map(Const, values)).value
        formula = self._formula(expr) if expr in self.parts else None
        value = formula.at(x) if formula else None
        return UNDEFINED if value is None else value

    def blocks(self, notation: Notation) -> Blocks:
        """The steps that x leaves alone, then those that it enters, the answer last."""
        nearest = _nearest_steps(self.symbol)
        named = {identity(part): part for part in self.parts if _is_a_step(part) and part in nearest}
        steps = list(named.values())
        if fixed := [step for step in steps if self._is_constant(step)]:
            yield Steps(fixed, brief=True)
        varying = [self._line(step, self._formula(step), notation) for step in steps if step not in fixed]
        if lines := [line for line in (*varying, self.last_line(notation)) if line.links]:
            yield Algebra(lines)

    def last_line(self, notation: Notation) -> Chain:
        law = self.trials.law_at(answer_named(self.name), self.x)
        return self._line(self.symbol, law if isinstance(law, RationalFunction) else None, notation)

    def _line(self, step: Quantity, formula: RationalFunction | None, notation: Notation) -> Chain:
        """The symbol, the definition, the same with the figures and x, and that simplified."""
        sides = [side for side in (step.definition, step.expr) if side and has_symbols(side)]
        if not step.is_given and _count_figures(step.expr) <= _MOST_FIGURES:
            sides.append(self._substituted(step.expr, notation))
        is_part = step.expr is not self.symbol.expr and bool(self.parts)
        simplified = [notation.formula(formula, as_share=is_part)] if formula else []
        return chain(step, *sides, *simplified)

    def _substituted(self, expr: Expr, notation: Notation) -> Expr:
        if isinstance(expr, Op):
            return Op(expr.op, *(self._substituted(arg, notation) for arg in expr.args))
        formula = self._formula(expr)
        if formula is None:
            return expr
        return figure(expr.value) if formula.is_constant else notation.formula(formula, as_share=True)

    def _is_constant(self, part: Expr) -> bool:
        formula = self._formula(part)
        return formula is not None and formula.is_constant

    def _formula(self, part: Expr) -> RationalFunction | None:
        if part not in self._formulas:
            index = self.parts.index(part)

            def same_part(solution: Solution) -> Expr | None:
                parts = self._parts_of(solution)
                return parts[index] if len(parts) == len(self.parts) else None

            law = self.trials.law_at(same_part, self.x)
            self._formulas[part] = law if isinstance(law, RationalFunction) else None
        return self._formulas[part]

    def _parts_of(self, solution: Solution | None) -> list[Expr]:
        if id(solution) not in self._parts:
            answer = solution.answers.get(self.name) if solution else None
            self._parts[id(solution)] = list(_parts(answer, set())) if isinstance(answer, Quantity) else []
        return self._parts[id(solution)]


def _parts(expr: Expr, seen: set[Expr]) -> Iterator[Expr]:
    """Every part of an expression, each once and after its own parts."""
    if expr not in seen:
        seen.add(expr)
        inner = expr.args if isinstance(expr, Op) else [expr.expr] if isinstance(expr, Quantity) else []
        for part in inner:
            yield from _parts(part, seen)
        yield expr


def _nearest_steps(answer: Quantity) -> set[Quantity]:
    """The steps in the answer's formula; then those in theirs, and so on, for as long as there is room."""
    found: set[Quantity] = set()
    level = list(_steps_in(answer.expr))
    while level and len(set(map(identity, [*found, *level]))) <= _MOST_STEPS:
        found.update(level)
        level = [step for each in level for step in _steps_in(each.expr)]
    return found


def _steps_in(expr: Expr) -> Iterator[Quantity]:
    if _is_a_step(expr):
        yield expr
    elif isinstance(expr, Quantity):
        yield from _steps_in(expr.expr)
    elif isinstance(expr, Op):
        for argument in expr.args:
            yield from _steps_in(argument)


def _is_a_step(part: Expr) -> TypeGuard[Quantity]:
    """Whether it deserves a line. A share, which is one figure over another, is simply put in."""
    if not isinstance(part, Quantity) or not part.symbol or not isinstance(part.expr, Op):
        return False
    return part.expr.op != "/" or any(isinstance(arg, Op) for arg in part.expr.args)


def _count_figures(expr: Expr) -> int:
    return sum(map(_count_figures, expr.args)) if isinstance(expr, Op) else 1
