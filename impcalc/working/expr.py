"""Expressions that compute their own value, so that the working cannot disagree with the answer."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from impcalc.working.numbers import NOISE, UNDEFINED, Number, is_undefined, quotient, round_half_up
from impcalc.working.tracking import LostTrack, Tracked, untracked

_LARGEST_EXACT_POWER = 200


class Expr:
    __slots__ = ("value",)
    value: Number

    def __add__(self, other: "Operand") -> "Op":
        return Op("+", self, lift(other))

    def __radd__(self, other: Number) -> "Op":
        return Op("+", Const(other), self)

    def __sub__(self, other: "Operand") -> "Op":
        return Op("−", self, lift(other))

    def __rsub__(self, other: Number) -> "Op":
        return Op("−", Const(other), self)

    def __mul__(self, other: "Operand") -> "Op":
        return Op("×", self, lift(other))

    def __rmul__(self, other: Number) -> "Op":
        return Op("×", Const(other), self)

    def __truediv__(self, other: "Operand") -> "Op":
        return Op("/", self, lift(other))

    def __rtruediv__(self, other: Number) -> "Op":
        return Op("/", Const(other), self)

    def __pow__(self, other: "Operand") -> "Op":
        return Op("^", self, lift(other))

    def __neg__(self) -> "Op":
        return Op("negative", self)


Operand = Expr | Number


class Const(Expr):
    __slots__ = ()

    def __init__(self, value: Number) -> None:
        self.value = value


class Quantity(Expr):
    """An expression with a symbol. Other formulas show the symbol first and the value second.

    Where the expression is a shortcut, `definition` is the textbook's formula, which is shown before it.
    """

    __slots__ = ("definition", "expr", "sub", "symbol")

    def __init__(self, symbol: str, expr: Operand, sub: str = "", definition: Expr | None = None) -> None:
        self.symbol = symbol
        self.definition = definition
        self.sub = sub
        self.expr = lift(expr)
        self.value = self.expr.value

    @property
    def is_given(self) -> bool:
        return isinstance(self.expr, Const)


class Op(Expr):
    __slots__ = ("args", "op")

    def __init__(self, op: str, *args: Expr) -> None:
        self.op = op
        self.args = args
        try:
            self.value = _OPERATIONS[op](*[arg.value for arg in args])
        except LostTrack:  # which does no harm, unless the answer rests on this
            self.value = Tracked.with_no_formula(_OPERATIONS[op](*[untracked(arg.value) for arg in args]))


class Series(Op):
    """A sum or maximum of like terms. Its formula shows the general term, as in Σ pₖ(1 − pₖ)."""

    __slots__ = ("general",)

    def __init__(self, op: str, terms: Iterable[Expr], general: Callable[[], Expr]) -> None:
        super().__init__(op, *terms)
        self.general = general


class Term(Op):
    """A product in algebra, which is written with no times sign: 60x, or 0.42(x + 30)²."""

    __slots__ = ()

    def __init__(self, left: Expr, right: Expr) -> None:
        super().__init__("×", left, right)


def lift(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else Const(operand)


def symbol(name: str, sub: str = "") -> Quantity:
    """A letter with no value, for the general term of a series."""
    return Quantity(name, UNDEFINED, sub)


def series(op: str, term: Callable[..., Expr], columns: dict[str, Sequence[Operand]]) -> Series:
    """`term` applied along the columns. A column's key is its symbol and index, as in `p_k`."""
    terms = (term(*map(lift, row)) for row in zip(*columns.values(), strict=True))
    return Series(op, terms, lambda: term(*[symbol(*key.split("_")) for key in columns]))


def sigma(term: Callable[..., Expr] = lift, /, **columns: Sequence[Operand]) -> Series:
    """The sum of `term` along the columns, as in `sigma(lambda p: p**2, p_k=shares)`."""
    return series("+", term, columns)


def maximum(**columns: Sequence[Operand]) -> Series:
    return series("max", lift, columns)


def total(terms: Iterable[Operand]) -> Op:
    """A sum whose formula names each term."""
    return Op("+", *map(lift, terms))


def log(argument: Operand, base: str = "e") -> Op:
    return Op({"e": "ln", "2": "log2", "10": "log10"}[base], lift(argument))


def exp(argument: Operand) -> Op:
    return Op("exp", lift(argument))


def sqrt(argument: Operand) -> Op:
    return Op("√", lift(argument))


def _add(*terms: Any) -> Any:
    if float not in map(type, terms):
        return sum(terms[1:], terms[0]) if terms else 0
    result = math.fsum(terms)
    # Equal logarithms reached by two routes must cancel: a decrease of 0 is never -1e-17.
    return 0 if abs(result) <= NOISE / 10 * max(map(abs, terms)) else result


def _divide(a: Number, b: Number) -> Number:
    return UNDEFINED if b == 0 else quotient(a, b)


def _power(base: Any, exponent: Any) -> Any:
    if is_undefined(base) or is_undefined(exponent):
        return UNDEFINED
    if exponent <= _LARGEST_EXACT_POWER or base <= 0:
        return base ** int(exponent)
    # (1 − 1/n)ⁿ for a large n would have millions of digits as a fraction.
    return math.exp(exponent * math.log1p(base - 1))


def _logarithm(function: Callable[[float], float]) -> Callable[[Number], Number]:
    def logarithm(x: Any) -> Number:
        if abs(x - 1) < 0.001:  # near 1, turning x into a float would lose most of its logarithm
            return math.log1p(x - 1) * function(math.e) if x != 1 else 0
        return function(x) if x > 0 else UNDEFINED

    return logarithm


_OPERATIONS: dict[str, Any] = {
    "+": _add,
    "−": lambda a, b: _add(a, -b) if float in (type(a), type(b)) else a - b,
    "±": _add,
    "×": lambda a, b: a * b if a else 0,  # which makes 0 ln 0 = 0
    "/": _divide,
    "^": _power,
    "negative": lambda a: -a,
    "max": lambda *values: max(values),
    "√": math.sqrt,
    "exp": math.exp,
    "ln": _logarithm(math.log),
    "log2": _logarithm(math.log2),
    "log10": _logarithm(math.log10),
}


def identity(quantity: Quantity) -> object:
    """A key that is equal for two workings of one quantity."""
    return quantity.symbol, quantity.sub, None if is_undefined(quantity.value) else quantity.value


def ingredients(quantity: Quantity) -> Iterator[Quantity]:
    """The computed quantities that lead to this one, each once and after its own; itself last."""
    seen: set[Expr] = set()

    def visit(expr: Expr) -> Iterator[Quantity]:
        if isinstance(expr, Op):
            for arg in expr.args:
                yield from visit(arg)
        elif isinstance(expr, Quantity) and not expr.is_given and expr not in seen:
            seen.add(expr)
            yield from visit(expr.expr)
            yield expr

    return visit(quantity)


def rounded_early(quantity: Quantity, places: int, rounds: Callable[[Expr], bool]) -> Number:
    """The value reached by someone who rounds the chosen intermediate results."""

    @cache
    def evaluate(expr: Expr) -> Number:
        if isinstance(expr, Op):
            value: Number = _OPERATIONS[expr.op](*map(evaluate, expr.args))
        elif isinstance(expr, Quantity) and not expr.is_given:
            value = evaluate(expr.expr)
        else:
            return expr.value
        early = expr is not quantity.expr and rounds(expr) and not is_undefined(value)
        # No one rounds a share to a single place.
        return round_half_up(value, places) if early and (places > 1 or not -1 < value < 1) else value

    return evaluate(quantity.expr)


# The parts of a sentence or of a table's cell


class Stated(NamedTuple):
    """A quantity in a sentence or cell: `G = 0.375`, or with its substitution `100/400 = 0.25`."""

    quantity: Quantity
    substituted: bool = False
    plain: bool = False  # without the symbol's subscript


class Formula(NamedTuple):
    """A quantity's definition, in symbols alone: `G = Σ pₖ(1 − pₖ)`."""

    quantity: Quantity


class Percent(NamedTuple):
    share: Number


Part = str | Number | Expr | Stated | Formula | Percent
