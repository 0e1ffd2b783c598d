"""A confusion matrix from its margins and rates. Each such figure is a linear equation in the four cells."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import permutations

from impcalc.core.confusion import CELLS, COUNTS, RATES, RATIOS, Confusion, Weights
from impcalc.working.expr import Expr, Quantity
from impcalc.working.numbers import Exact, quotient, simplest

# The rates that are one count's share of another, each with the names of its part and its whole.
_SHARES = {name: ratio.share for name, ratio in RATIOS.items() if ratio.share}
# A rate may have been rounded, so counts are trusted first. The accuracy and error rate, which mix the
# two classes, come last: the others lead to the cells one step at a time.
_MOST_TRUSTED_FIRST = (*COUNTS, *sorted(RATES, key=lambda name: name in ("accuracy", "error")))
# Each (whole, part, rest) in which two counts add up to a third.
_SUMS = [
    (whole, part, rest)
    for whole, part, rest in permutations(COUNTS, 3)
    if all(w == p + r for w, p, r in zip(COUNTS[whole].weights, COUNTS[part].weights, COUNTS[rest].weights))
]


def symbol_of(name: str) -> str:
    """The printed symbol of a count or a ratio."""
    return COUNTS[name].symbol if name in COUNTS else RATIOS[name].symbol + RATIOS[name].sub


class Equations:
    """What some counts and rates say of the four cells, found by exact Gaussian elimination.

    A figure that adds nothing to those before it is not `used`.
    """

    def __init__(self, figures: Mapping[str, Exact]) -> None:
        self.used: dict[str, Exact] = {}
        self._pivots: dict[int, list[Fraction]] = {}  # a cell's equation: four weights, and their sum's value
        for name in (name for name in _MOST_TRUSTED_FIRST if name in figures):
            value = figures[name]
            if name in COUNTS:
                row = self._reduced([*COUNTS[name].weights, value])
            else:
                row = self._reduced([*(part - value * whole for part, whole in zip(*RATES[name])), 0])
            cell = next((cell for cell, weight in enumerate(row[:-1]) if weight), None)
            if cell is not None:
                self._pivots[cell] = [weight / row[cell] for weight in row]
                self.used[name] = value

    def _reduced(self, equation: list[Exact]) -> list[Fraction]:
        """An equation with the cells that earlier equations fix eliminated from it."""
        row = [quotient(each, 1) for each in equation]
        for cell, pivot in self._pivots.items():
            factor = row[cell]
            row = [weight - factor * other for weight, other in zip(row, pivot)]
        return row

    def count(self, weights: Weights) -> Exact | None:
        """A sum of cells, if the equations fix it."""
        *left, value = self._reduced([*weights, 0])
        return None if any(left) else simplest(-value)

    def figure(self, name: str) -> Exact | None:
        """A count or a rate, if the equations fix it. A share of no rows is not fixed."""
        if name in COUNTS:
            return self.count(COUNTS[name].weights)
        # Its two counts may be open, and yet keep one proportion.
        part, whole = (self._reduced([*weights, 0]) for weights in RATES[name])
        rate = next((a / b for a, b in zip(part, whole) if b), None)
        return rate if rate is not None and part == [rate * b for b in whole] else None

    @property
    def lacking(self) -> int:
        """How many more figures are needed."""
        return len(CELLS) - len(self.used)

    def matrix(self) -> Confusion:
        counts = [count for cell in CELLS if (count := self.figure(cell)) is not None]
        return Confusion(*counts)


def step_by_step(figures: Mapping[str, Exact]) -> dict[str, Quantity]:
    """The counts that follow from the figures one at a time, each with its working."""
    known = {name: Quantity(symbol_of(name), value) for name, value in figures.items()}
    while step := next((step for step in _steps(known) if step[0] not in known), None):
        name, expr = step
        known[name] = Quantity(symbol_of(name), expr)
    return known


def rates_from(known: Mapping[str, Quantity]) -> dict[str, Quantity]:
    """The other rates that follow from some counts and rates, where the matrix is not whole."""
    rates = dict(known)
    for name, (part, whole) in _SHARES.items():
        if name not in rates and part in known and whole in known:
            rates[name] = Quantity(symbol_of(name), known[part] / known[whole])
    for name, other in permutations(_SHARES, 2):
        (part, whole), (rest, same) = _SHARES[name], _SHARES[other]
        are_complements = whole == same and (whole, part, rest) in _SUMS
        if are_complements and name not in rates and other in rates:
            rates[name] = Quantity(symbol_of(name), 1 - rates[other])
    if "f1" not in rates and "precision" in rates and "sensitivity" in rates:
        precision, sensitivity = rates["precision"], rates["sensitivity"]
        mean = 2 * precision * sensitivity / (precision + sensitivity)
        rates["f1"] = Quantity("F1", 0 if precision.value == 0 or sensitivity.value == 0 else mean)
    return {name: rate for name, rate in rates.items() if name not in known}


def _steps(known: Mapping[str, Quantity]) -> Iterator[tuple[str, Expr]]:
    """Each count that follows in one step from the known figures, with its formula."""
    for name in filter(_SHARES.__contains__, _MOST_TRUSTED_FIRST):
        part, whole = _SHARES[name]
        if name in known:
            rate = known[name]
            rest = next((rest for *pair, rest in _SUMS if pair == [whole, part]), "")
            if whole in known:
                yield part, rate * known[whole]
            if part in known and rate.value != 0:
                yield whole, known[part] / rate
            if rest in known and rate.value != 1:
                yield whole, known[rest] / (1 - rate)
    for whole, part, rest in _SUMS:
        if whole in known and part in known:
            yield rest, known[whole] - known[part]
    for whole, part, rest in _SUMS:
        if part in known and rest in known:
            yield whole, known[part] + known[rest]
