"""The forms of `kind: tree`."""

from typing import Annotated, ClassVar

from impcalc.read import fields as f
from impcalc.read.forms import (
    BaseKey,
    ClassesKey,
    Form,
    MeasureKey,
    NumberedKey,
    PredictorForm,
    RecordsKey,
    Strict,
    about,
)


class TreeValue(f.Flexible):
    schema = f.TREE


class LevelsValue(f.Flexible):
    schema = f.map_of(f.list_of(f.LABEL))


TreeKey = Annotated[
    TreeValue, about("Conditions and their branches, or indented text, a listing or its path.")
]
MissingKey = Annotated[f.MissingRule | None, about("'larger' sends a missing value to the larger child.")]
LevelsKey = Annotated[LevelsValue | None, about("Each predictor's levels in the training table.")]


class GivenTree(Form, kw_only=True):
    marks = ("tree",)
    reader = "given"

    tree: TreeKey
    records: RecordsKey = None
    missing: MissingKey = None
    levels: LevelsKey = None
    classes: ClassesKey = None
    predictors: NumberedKey = None
    measure: MeasureKey = None
    base: BaseKey = None


class TreeWithTable(PredictorForm, kw_only=True):
    reader = "given"

    tree: TreeKey
    records: RecordsKey = None
    missing: MissingKey = None
    levels: LevelsKey = None


class RegionsValue(f.Flexible):
    schema = f.either(f.map_of(f.TREE), f.list_of({"type": "string"}), {"type": "string"})


class Regions(Form, kw_only=True):
    marks = ("regions",)
    reader = "given"

    regions: Annotated[RegionsValue, about("A partition: each region, and then its leaf.")]
    records: RecordsKey = None
    missing: MissingKey = None
    levels: LevelsKey = None
    classes: ClassesKey = None
    measure: MeasureKey = None
    base: BaseKey = None


class SummaryKeys(Strict, kw_only=True):
    leaves: f.Positive | None = None
    splits: f.Positive | None = None
    n: f.Positive | None = None
    df: f.Positive | None = None
    deviance: f.Amount | None = None
    mean_deviance: f.Amount | None = None
    misclassified: f.Count | None = None
    error_rate: f.Share | None = None


class SummaryValue(f.Flexible):
    schema: ClassVar[f.Schema] = f.either(f.map_of(f.NUMBER), {"type": "string"})


class Summarised(Form, kw_only=True):
    marks = ("summary",)
    reader = "summary"

    summary: Annotated[SummaryValue, about("R's summary of a tree, or its figures: leaves, n, deviance…")]


FORMS = (GivenTree, TreeWithTable, Regions, Summarised)
