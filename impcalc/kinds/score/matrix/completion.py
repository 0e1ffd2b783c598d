"""A confusion matrix from the counts, margins and rates that a question gives, with its working."""

from collections.abc import Mapping
from fractions import Fraction

from impcalc.core.confusion import CELLS, COUNTS, RATES, RATIOS, Weights
from impcalc.core.margins import Equations, step_by_step, symbol_of
from impcalc.kinds.score.keys import ConfusionKeys
from impcalc.kinds.score.matrix.solution import FoundMatrix
from impcalc.read.fields import validated
from impcalc.read.raw import Raw
from impcalc.working.blocks import Algebra, Block, Blocks, Chain, Steps, note, say
from impcalc.working.expr import Const, Expr, Quantity, Term, ingredients, symbol
from impcalc.working.labels import keyword, listed
from impcalc.working.numbers import Exact, Typed, decimal, is_whole, round_half_up

# A rate typed to so many places may have been rounded. One such as 0.8 is taken to be exact.
_ROUNDED = Fraction(1, 100)
# To this many places, a rate tells the whole count that it was rounded from.
_PRECISE = Fraction(1, 1000)
NOT_WHOLE = note("These counts are not whole, so they are taken as expected counts.")


_NAMES = {
    **{
        keyword(word): name for name, count in COUNTS.items() for word in (name, count.title, *count.synonyms)
    },
    **{keyword(word): name for name, ratio in RATIOS.items() for word in ratio.names},
}


def figure_named(name: str) -> str | None:
    """The figure that goes by this name: `recall` is the sensitivity."""
    word = keyword(name)
    return _NAMES.get(word) or _NAMES.get(word + "s") or _NAMES.get(word.removesuffix("_rate"))


def found_matrix(given: dict[str, Raw], where: Raw) -> FoundMatrix | Equations:
    """The matrix that the figures give or, where they leave it open, their equations."""
    validated(given, ConfusionKeys, where)
    typed = {name: raw.typed() for name, raw in given.items() if raw.value is not None}
    figures: dict[str, Exact] = {name: number.value for name, number in typed.items()}
    as_shares = not typed.keys() & COUNTS.keys() and not Equations({**figures, "n": 1}).lacking
    equations = Equations({**figures, "n": 1} if as_shares else figures)
    if equations.figure("n") == 0:
        if figures.keys() <= COUNTS.keys():
            raise where.error("Every count is 0. Give at least one row.")
        raise where.error("These figures are not enough. One must be a count above 0, as in: n=1000")
    for name in COUNTS:
        if (count := equations.figure(name)) is not None and count < 0:
            raise where.error(
                f"These figures conflict: they give {symbol_of(name)} = {decimal(count)}, "
                "and no count is below 0. Check them."
            )
    whole = None if as_shares or equations.lacking else _nearest_whole(equations, typed)
    for name, number in typed.items():
        _refuse_conflict(name, number, whole or equations, given[name])
    if equations.lacking:
        return equations
    working, cells = _derivation(equations)
    if whole:
        working.append(note("The nearest whole counts give the same rates, to the digits typed."))
        return FoundMatrix(whole.matrix(), working)
    matrix = equations.matrix()
    if as_shares:
        return FoundMatrix(
            matrix, [note("No count is given, so each cell is a share of n = 1."), *working], {}
        )
    if not all(map(is_whole, matrix)):
        working.append(NOT_WHOLE)
    return FoundMatrix(matrix, working, cells)


def _holds(number: Typed, value: Exact | None, coarsest: Fraction) -> bool:
    """Whether the number is the value, or is rounded from it to a unit no larger than `coarsest`."""
    return value is not None and (
        value == number.value or (number.unit <= coarsest and number.is_rounded_from(value))
    )


def _nearest_whole(equations: Equations, typed: Mapping[str, Typed]) -> Equations | None:
    """The whole counts behind rates that were rounded in print, if there are such counts."""
    if not equations.used.keys() & RATES.keys():
        return None
    matrix = equations.matrix()
    whole = Equations({cell: round_half_up(count, 0) for cell, count in zip(CELLS, matrix)})
    fits = all(_holds(typed[name], whole.figure(name), _PRECISE) for name in equations.used)
    return whole if fits and whole.matrix() != matrix else None


def _refuse_conflict(name: str, number: Typed, equations: Equations, raw: Raw) -> None:
    """Refuse a given figure that the others contradict."""
    value = equations.figure(name)
    if value is not None and not _holds(number, value, _ROUNDED):
        raise raw.error(
            f"These figures conflict: the others give {symbol_of(name)} = {decimal(value)}, "
            f"not {number.text}. Check them."
        )
    if name in RATES and equations.count(RATES[name][1]) == 0:
        raise raw.error(f"These figures conflict: they leave no rows for the {symbol_of(name)}. Check them.")


def _derivation(equations: Equations) -> tuple[list[Block], dict[str, Quantity] | None]:
    """The working that leads to the cells, and the cells themselves if each has its own step."""
    known = step_by_step(equations.used)
    if not all(cell in known for cell in CELLS):
        return list(_by_substitution(equations)), None
    cells = {cell: known[cell] for cell in CELLS}
    needed = {step for cell in cells.values() for step in ingredients(cell)}
    steps = [step for step in known.values() if step in needed]
    return [Steps(steps)] if steps else [], cells


def _by_substitution(equations: Equations) -> Blocks:
    """The working where no cell follows alone: call one cell t, write the others in t, and solve."""
    *others, last = equations.used
    figures = {name: equations.used[name] for name in others}
    free = next(cell for cell in CELLS if Equations(figures).figure(cell) is None)
    at_0, at_1 = (Equations({**figures, free: t}) for t in (0, 1))

    def in_t(weights: Weights) -> Expr:
        start, end = at_0.count(weights) or 0, at_1.count(weights) or 0
        return _linear_in_t(start, end - start)

    sources = listed([f"{symbol_of(name)} = {decimal(value, 6)}" for name, value in figures.items()])
    cells = [cell for cell in CELLS if cell != free and cell not in figures]
    yield say("Let {} = t.{}", free.upper(), f" Then {sources} give:" if cells else "")
    if cells:
        yield Algebra([Chain(symbol(symbol_of(cell)), [("=", in_t(COUNTS[cell].weights))]) for cell in cells])
    left = in_t(RATES[last][0]) / in_t(RATES[last][1]) if last in RATES else in_t(COUNTS[last].weights)
    yield say("The last figure fixes t:")
    yield Algebra([Chain(symbol(symbol_of(last)), [("=", left), ("=", Const(equations.used[last]))])])
    yield Steps([Quantity("t", equations.figure(free) or 0)])


def _linear_in_t(start: Exact, slope: Exact) -> Expr:
    """start + slope × t, as a textbook would write it: 40 − 2t, or 9t/8."""
    if not slope:
        return Const(start)
    top, bottom = abs(slope.numerator), slope.denominator
    term: Expr = symbol("t") if top == 1 else Term(Const(top), symbol("t"))
    if bottom > 1:
        term /= bottom
    if not start:
        return term if slope > 0 else -term
    return start + term if slope > 0 else start - term
