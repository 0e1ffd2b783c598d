"""How far predicted amounts lie from the actual ones: the test MSE and its relatives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul, sub

from impcalc.core.ranking import Values
from impcalc.working.blocks import LONG_TABLE, Blocks, say, table
from impcalc.working.expr import Const, Part, Quantity, sqrt, total
from impcalc.working.numbers import Number
from impcalc.working.solution import Answers, SelfSolving, steps_to


@dataclass(frozen=True)
class PredictionErrors(SelfSolving):
    """The RSS, MSE, RMSE and MAE of rows that each stand for one observation."""

    actual: Values
    predicted: Values

    title = "Errors of the predictions"
    headline = ("mse",)

    @cached_property
    def residuals(self) -> Values:
        return list(map(sub, self.actual, self.predicted))

    @cached_property
    def results(self) -> dict[str, Quantity]:
        n = Quantity("n", len(self.residuals))
        rss = _sum_of("RSS", list(map(mul, self.residuals, self.residuals)))
        absolute = _sum_of("Σ|residual|", list(map(abs, self.residuals)))
        mse = Quantity("MSE", rss / n)
        return {
            "mse": mse,
            "rmse": Quantity("RMSE", sqrt(mse)),
            "rss": rss,
            "mae": Quantity("MAE", absolute / n),
        }

    def find_answers(self) -> Answers:
        return {**self.results}

    def _row(self, k: int) -> list[Part]:
        residual = self.residuals[k]
        return [*map(Const, (self.actual[k], self.predicted[k], residual, residual**2))]

    def opening(self, full: bool = False) -> Blocks:
        header = ["actual", "predicted", "residual", "residual²"]
        return table(header, range(len(self.residuals)), self._row, full)

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        yield from steps_to(*self.results.values()) if full else steps_to(self.results["mse"])

    def verdict(self) -> Blocks:
        yield say("The mean squared error is {}.", self.results["mse"], tone="answer")


def _sum_of(symbol: str, terms: Sequence[Number]) -> Quantity:
    """A sum, written out only if its terms are few."""
    return Quantity(symbol, total(terms) if len(terms) <= LONG_TABLE else sum(terms))
