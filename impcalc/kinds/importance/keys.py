"""The forms of `kind: importance`."""

from typing import Annotated

from impcalc.read import fields as f
from impcalc.read.forms import Form, TableForm, about


class TotalsValue(f.Flexible):
    schema = f.either(f.map_of(f.NumbersValue.schema), {"type": "string"})


RoundsKey = Annotated[f.Positive | None, about("The number of trees, B.")]
RankedKey = Annotated[f.Labels | None, about("The predictors to rank (all).")]


class GivenDecreases(Form, kw_only=True):
    marks = ("trees",)
    reader = "given"

    trees: Annotated[f.DecreasesValue, about("For each tree, each predictor's decreases.")]
    rounds: RoundsKey = None
    predictors: RankedKey = None


class GivenTotals(Form, kw_only=True):
    marks = ("totals",)
    reader = "totals"

    totals: Annotated[TotalsValue, about("Each predictor's decreases in all trees, or R's importance table.")]
    rounds: RoundsKey = None
    column: Annotated[f.Text | None, about("The column of R's table to rank by.")] = None
    predictors: RankedKey = None


class TableOfDecreases(TableForm, kw_only=True):
    reader = "table"

    predictors: RankedKey = None


FORMS = (GivenDecreases, GivenTotals, TableOfDecreases)
