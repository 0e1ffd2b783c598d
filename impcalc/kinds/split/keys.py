"""The forms of `kind: split`."""

from typing import Annotated

from impcalc.read import fields as f
from impcalc.read.forms import (
    BaseKey,
    ClassesKey,
    Form,
    MeasureKey,
    MinLeafKey,
    MultiwayKey,
    PredictorForm,
    about,
)


class ChildrenValue(f.Flexible):
    schema = f.either(
        f.list_of(f.either(f.NODE, {"type": "null"})), f.map_of(f.either(f.NODE, {"type": "null"}))
    )


class SplitsValue(f.Flexible):
    _one = f.either(ChildrenValue.schema, f.map_of(ChildrenValue.schema))
    schema = f.either(f.list_of(_one), f.map_of(_one))


class GivenSplits(Form, kw_only=True):
    reader = "given"

    parent: Annotated[f.NodeValue | None, about("Checked against the children, or stands in for one.")] = None
    measure: MeasureKey = None
    base: BaseKey = None
    classes: ClassesKey = None


class Sides(GivenSplits, kw_only=True):
    marks = ("left", "right")

    left: Annotated[f.NodeValue | None, about("The left child.")] = None
    right: Annotated[f.NodeValue | None, about("The right child.")] = None


class Children(GivenSplits, kw_only=True):
    marks = ("children",)

    children: Annotated[ChildrenValue, about("The children, as a list or by name.")]


class Rivals(GivenSplits, kw_only=True):
    marks = ("splits",)

    splits: Annotated[SplitsValue, about("Candidate splits: a name, then its children.")]


class TableToSearch(PredictorForm, kw_only=True):
    reader = "search"

    multiway: MultiwayKey = None
    min_leaf: MinLeafKey = None


class TableWithSplits(PredictorForm, kw_only=True):
    marks = ("at",)
    reader = "conditions"

    at: Annotated[f.ValuesValue, about("The splits to score: conditions such as 'age < 25'.")]


class PredictorSizes(Form, kw_only=True):
    marks = ("levels", "distinct")
    reader = "counting"

    levels: Annotated[f.NumbersValue | None, about("The number of levels of each unordered factor.")] = None
    distinct: Annotated[f.NumbersValue | None, about("The distinct values of each ordered predictor.")] = None


FORMS = (Sides, Children, Rivals, TableToSearch, TableWithSplits, PredictorSizes)
