"""The measures of predictive accuracy: of a confusion matrix, of the ROC and Lorenz curves, and of bins."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from impcalc.working.expr import Expr, Operand, Quantity, sigma, total
from impcalc.working.numbers import Exact, Number
from impcalc.working.steps import Step

CELLS = ("tp", "fp", "fn", "tn")


class Confusion(NamedTuple):
    """Counts; or, where they come from rates, expected counts that need not be whole."""

    tp: Exact
    fp: Exact
    fn: Exact
    tn: Exact

    def cells(self) -> list[Quantity]:
        return [Quantity(name.upper(), count) for name, count in zip(CELLS, self)]

    @property
    def n(self) -> Quantity:
        return Quantity("n", sum(self))


def _ratio(symbol: str, formula: Callable[..., Expr], sub: str = "") -> Step[[Confusion], Quantity]:
    return Step(lambda matrix: Quantity(symbol, formula(*matrix.cells(), matrix.n), sub))


RATIOS = {
    "accuracy": _ratio("accuracy", lambda tp, fp, fn, tn, n: (tp + tn) / n),
    "error": _ratio("error rate", lambda tp, fp, fn, tn, n: (fp + fn) / n),
    "sensitivity": _ratio("sensitivity", lambda tp, fp, fn, tn, n: tp / (tp + fn)),
    "specificity": _ratio("specificity", lambda tp, fp, fn, tn, n: tn / (tn + fp)),
    "precision": _ratio("precision", lambda tp, fp, fn, tn, n: tp / (tp + fp)),
    # The false positive rate, or type I error; and the false negative rate, or type II error.
    "fpr": _ratio("FPR", lambda tp, fp, fn, tn, n: fp / (fp + tn)),
    "fnr": _ratio("FNR", lambda tp, fp, fn, tn, n: fn / (fn + tp)),
    # The false discovery proportion, and the negative predictive value.
    "fdp": _ratio("FDP", lambda tp, fp, fn, tn, n: fp / (fp + tp)),
    "npv": _ratio("NPV", lambda tp, fp, fn, tn, n: tn / (tn + fn)),
    # The harmonic mean of precision and sensitivity.
    "f1": _ratio("F", lambda tp, fp, fn, tn, n: 2 * tp / (2 * tp + fp + fn), "1"),
}


@Step
def cost(counts: Mapping[str, Operand], prices: Mapping[str, Exact]) -> Quantity:
    """Each outcome's count times its cost. Both are keyed by cell; a cell with no price costs nothing."""
    terms = [
        Quantity("c", prices[cell], cell.upper()) * Quantity(cell.upper(), counts[cell])
        for cell in CELLS
        if cell in prices
    ]
    return Quantity("cost", total(terms))


def _trapezium(width: Expr, left: Expr, right: Expr) -> Expr:
    return width * (left + right) / 2


def trapezia(widths: Sequence[Operand], lefts: Sequence[Operand], rights: Sequence[Operand]) -> Quantity:
    """The area under straight lines between points."""
    return Quantity("area", sigma(_trapezium, Δx=widths, y_before=lefts, y_after=rights))


@Step
def auroc(area: Quantity, under_ties: Number) -> Quantity:
    """`under_ties` is the part of the area that comes from counting each tied pair as a half."""
    return Quantity("AUROC", area.expr)


@Step
def normalized_gini(under_roc: Quantity) -> Quantity:
    return Quantity("normalized Gini", 2 * under_roc - 1)


@Step
def auroc_from_gini(gini: Quantity) -> Quantity:
    return Quantity("AUROC", (gini + 1) / 2)


@Step
def lorenz_gini(area: Quantity, under_roc: Quantity | None) -> Quantity:
    """Twice the area between the diagonal and the Lorenz curve. Another convention starts from the AUROC."""
    return Quantity("Gini", 1 - 2 * area)


class Quantiles(NamedTuple):
    """The rates of a quantile plot, from the bin with the lowest predictions to that with the highest."""

    actual: Sequence[Quantity]
    predicted: Sequence[Quantity]  # empty where they are not known
    overall: Quantity  # the actual rate of all the bins together


@Step
def lift(bins: Quantiles) -> Quantity:
    """The last bin's actual rate over the first's, as in the CAS study note."""
    return Quantity("lift", bins.actual[-1] / bins.actual[0])


@Step
def lift_difference(bins: Quantiles) -> Quantity:
    return Quantity("difference", bins.actual[-1] - bins.actual[0])


def lift_odds_ratio(bins: Quantiles) -> Quantity:
    """For two classes, whose rates are shares of positives."""
    first, last = bins.actual[0], bins.actual[-1]
    return Quantity("odds ratio", (last / (1 - last)) / (first / (1 - first)))


@Step
def relativity(rate: Expr, overall: Quantity, sub: str) -> Quantity:
    return Quantity("relativity", rate / overall, sub)


@Step
def loss_ratio(actual: Operand, predicted: Operand | None, premium: Operand, sub: str) -> Quantity:
    """The predicted loss only orders the rows; the chart shows what happened."""
    return Quantity("loss ratio", Quantity("loss", actual) / Quantity("premium", premium), sub)


@Step
def rescaled(name: str, rate: Quantity, overall: Quantity, sub: str) -> Quantity:
    """A point of the double lift chart: a bin's mean over the series' own overall mean."""
    return Quantity(name, rate / overall, sub)


def squared_distance(actual: Sequence[Operand], model: Sequence[Operand], name: str) -> Quantity:
    """How far a model's line on the double lift chart lies from the actual one."""
    return Quantity("distance", sigma(lambda a, m: (m - a) ** 2, actual_k=actual, model_k=model), name)
