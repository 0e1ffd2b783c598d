"""What follows from figures that leave a confusion matrix open."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import confusion
from impcalc.core.confusion import CELLS, COUNTS, RATES, RATIOS, Prices
from impcalc.core.margins import Equations, rates_from, step_by_step, symbol_of
from impcalc.kinds.score.matrix.completion import NOT_WHOLE, figure_named
from impcalc.read.raw import Raw
from impcalc.working.blocks import Block, Blocks, Para, Steps, joined, note
from impcalc.working.expr import Quantity, Stated, ingredients
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, decimal, is_undefined
from impcalc.working.solution import Answers, Grounded, SelfSolving

_ANSWERS = (*CELLS, *(name for name, ratio in RATIOS.items() if ratio.is_stated), "cost")
_USUAL = (*CELLS, *(name for name, ratio in RATIOS.items() if ratio.is_main))


@dataclass(frozen=True)
class PartOfMatrix(SelfSolving):
    """The cells and ratios that follow from too few figures to fix the whole matrix."""

    equations: Equations
    prices: Prices | None
    reading: Sequence[Block]

    title = "Part of a confusion matrix"

    @cached_property
    def known(self) -> dict[str, Quantity]:
        return _fixed(self.equations.used, self.prices)

    @property
    def headline(self) -> list[str]:
        """The answers that were not given."""
        return [name for name in self.known if name not in self.equations.used]

    def find_answers(self) -> Answers:
        return {name: Grounded(figure) for name, figure in self.known.items()}

    def working(self, full: bool) -> Blocks:
        yield from self.reading
        results = [self.known[name] for name in self.headline]
        # A figure from equations that were solved together has no steps of its own, and is just stated.
        steps = (step for result in results for step in list(ingredients(result)) or [result])
        yield Steps(list(dict.fromkeys(steps)))
        if any(self.known[cell].value % 1 for cell in CELLS if cell in self.known):
            yield NOT_WHOLE

    def verdict(self) -> Blocks:
        found = joined(Stated(self.known[name]) for name in self.headline)
        yield Para(["These figures give ", *found, "."], "answer")
        left = listed([symbol_of(name) for name in _USUAL if name not in self.known], "or")
        yield note(f"They do not fix {left}. For those, {_needs(self.equations)}")


def part_of_matrix(
    equations: Equations, prices: Prices | None, source: Sequence[Block], asked: str | None, where: Raw
) -> PartOfMatrix:
    """The problem of an incomplete matrix, or a refusal that says what is missing.

    Where nothing is asked, a figure that leads to no answer shows that another figure was left out.
    """
    given = equations.used
    fixed = _fixed(given, prices)
    found = fixed.keys() - given.keys()
    wanted = (asked and figure_named(asked)) or ("cost" if prices else None)
    if wanted:
        is_enough = wanted in fixed
    else:
        fewer = ({name: value for name, value in given.items() if name != out} for out in given)
        is_enough = bool(given) and not any(found <= _fixed(figures, prices).keys() for figures in fewer)
    if is_enough:
        return PartOfMatrix(equations, prices, source)
    message = f"These figures are not enough: {_needs(equations)}"
    if usual := [name for name in _USUAL if name in found]:
        values = listed([f"{symbol_of(name)} = {decimal(fixed[name].value)}" for name in usual])
        message += f" They do give {values}; for the working, add --ask {usual[-1]}."
    raise where.error(message)


def _fixed(figures: Mapping[str, Exact], prices: Prices | None) -> dict[str, Quantity]:
    """Each answer that the figures give or lead to."""
    known, equations = step_by_step(figures), Equations(figures)

    def solved_together(names: Iterable[str]) -> dict[str, Quantity]:
        values = {name: equations.figure(name) for name in names if name not in known}
        return {name: Quantity(symbol_of(name), value) for name, value in values.items() if value is not None}

    known |= solved_together(COUNTS)
    known |= rates_from(known)
    known |= solved_together(RATES)
    if prices and prices.keys() <= known.keys():
        known["cost"] = confusion.cost({cell: known[cell] for cell in prices}, prices)
    return {name: known[name] for name in _ANSWERS if name in known and not is_undefined(known[name].value)}


def _needs(equations: Equations) -> str:
    """What would complete the matrix, as the end of a sentence."""
    fixed = _fixed(equations.used, None)
    has_count = equations.used.keys() & COUNTS.keys()
    usual = (*CELLS, "n", "positives") if has_count else ("prevalence",)
    names = [
        name
        for name in (*usual, "sensitivity", "specificity")
        if name not in (*fixed, *equations.used) and equations.figure(name) is None
    ]
    # With no count, shares will do for the cells.
    lacking = counted(equations.lacking - (0 if has_count else 1), "more figure")
    needs = f"the matrix needs {lacking}, such as {listed(names, 'or')}."
    if has_count or not fixed.keys() >= {"fpr", "sensitivity"}:
        return needs
    x, y = (decimal(fixed[name].value, 10) for name in ("fpr", "sensitivity"))
    return f"{needs} For a ROC curve through this one point: fpr=0,{x} tpr=0,{y}"
