"""The measures of a confusion matrix, and those that follow from the ROC and Lorenz curves."""

from typing import NamedTuple

from impcalc.working.expr import Expr, Quantity
from impcalc.working.steps import Step


class Confusion(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    def cells(self) -> tuple[Quantity, Quantity, Quantity, Quantity]:
        return (
            Quantity("TP", self.tp),
            Quantity("FP", self.fp),
            Quantity("FN", self.fn),
            Quantity("TN", self.tn),
        )


def accuracy(matrix: Confusion) -> Quantity:
    tp, _, _, tn = matrix.cells()
    return Quantity("accuracy", (tp + tn) / Quantity("n", sum(matrix)))


def error(matrix: Confusion) -> Quantity:
    _, fp, fn, _ = matrix.cells()
    return Quantity("error rate", (fp + fn) / Quantity("n", sum(matrix)))


@Step
def sensitivity(matrix: Confusion) -> Quantity:
    tp, _, fn, _ = matrix.cells()
    return Quantity("sensitivity", tp / (tp + fn))


@Step
def specificity(matrix: Confusion) -> Quantity:
    _, fp, _, tn = matrix.cells()
    return Quantity("specificity", tn / (tn + fp))


@Step
def precision(matrix: Confusion) -> Quantity:
    tp, fp, _, _ = matrix.cells()
    return Quantity("precision", tp / (tp + fp))


def all_measures(matrix: Confusion) -> dict[str, Quantity]:
    return {
        "accuracy": accuracy(matrix),
        "error": error(matrix),
        "sensitivity": sensitivity(matrix),
        "specificity": specificity(matrix),
        "precision": precision(matrix),
    }


@Step
def auroc(area: Quantity) -> Quantity:
    return Quantity("AUROC", area.expr)


@Step
def lorenz_gini(area: Quantity, under_roc: Quantity | None) -> Quantity:
    """Twice the area between the diagonal and the Lorenz curve. Another convention starts from the AUROC."""
    return Quantity("Gini", 1 - 2 * area)


def normalised_gini(under_roc: Quantity) -> Quantity:
    return Quantity("Gini", 2 * under_roc - 1, "normalised")


@Step
def lift(rate: Expr, overall: Quantity, sub: str) -> Quantity:
    return Quantity("lift", rate / overall, sub)
