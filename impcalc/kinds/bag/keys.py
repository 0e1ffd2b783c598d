"""The forms of `kind: bag`."""

from typing import Annotated

from impcalc.read import fields as f
from impcalc.read.forms import (
    ClassesKey,
    Form,
    MaxDepthKey,
    MinLeafKey,
    NumberedKey,
    PredictorForm,
    RecordsKey,
    RoundsKey,
    SeedKey,
    about,
)


class OutOfBagValue(f.Flexible):
    schema = f.map_of(f.list_of(f.either(f.LABEL, {"type": "null"})))


class PredictionsValue(f.Flexible):
    schema = f.either(f.ValuesValue.schema, f.map_of(f.ValuesValue.schema))


class InBagValue(f.Flexible):
    schema = f.map_of(f.list_of(f.NUMBER))


class VotesValue(f.Flexible):
    schema = f.map_of(f.NUMBER)


class TriedValue(f.Flexible):
    schema = f.either(f.NUMBER, {"type": "string"})


ActualKey = Annotated[f.ActualValue | None, about("Each row's true response.")]


class GivenTrees(Form, kw_only=True):
    reader = "given"

    classes: ClassesKey = None
    target: Annotated[f.Text | None, about("In a pasted table, the column of actual responses.")] = None
    rounds: RoundsKey = None


class Predictions(GivenTrees, kw_only=True):
    marks = ("predictions",)

    predictions: Annotated[PredictionsValue, about("Each tree's number or class; or a list for each row.")]
    actual: ActualKey = None


class Votes(GivenTrees, kw_only=True):
    marks = ("votes",)

    votes: Annotated[VotesValue, about("Each class, with the number of trees that predict it.")]


class Probabilities(GivenTrees, kw_only=True):
    marks = ("probabilities",)

    probabilities: Annotated[f.NumbersValue, about("Each tree's probability of the first class.")]
    threshold: Annotated[f.Share | None, about("The least probability for the first class (0.5).")] = None


class OutOfBag(GivenTrees, kw_only=True):
    marks = ("oob",)
    reader = "out_of_bag"

    oob: Annotated[OutOfBagValue, about("For each row, each tree's prediction; ~ if in bag.")]
    in_bag: Annotated[InBagValue | None, about("For each row, the trees whose sample holds it.")] = None
    actual: ActualKey = None


class BaggedTrees(GivenTrees, kw_only=True):
    marks = ("trees",)
    reader = "trees"

    trees: Annotated[f.TreesValue, about("The trees.")]
    records: RecordsKey = None
    predictors: NumberedKey = None


class Formulas(Form, kw_only=True):
    marks = ("rounds", "variance", "correlation", "rows", "p", "mtry", "strong")
    reader = "formulas"

    rounds: RoundsKey = None
    variance: Annotated[f.Amount | None, about("The variance of one tree's prediction.")] = None
    correlation: Annotated[f.Real | None, about("The correlation between two trees.")] = None
    rows: Annotated[f.Positive | None, about("The number of training rows, n.")] = None
    p: Annotated[f.Positive | None, about("The number of predictors.")] = None
    mtry: Annotated[TriedValue | None, about("The predictors tried, m: a number, sqrt(p) or p/3.")] = None
    strong: Annotated[f.Positive | None, about("How many given predictors are asked about.")] = None


class TableToBag(PredictorForm, kw_only=True):
    reader = "fitted"

    rounds: RoundsKey = None
    mtry: Annotated[TriedValue | None, about("The predictors tried, m: a number, sqrt(p) or p/3 (p).")] = None
    max_depth: MaxDepthKey = None
    min_leaf: MinLeafKey = None
    seed: SeedKey = None
    records: RecordsKey = None


FORMS = (Predictions, Votes, Probabilities, OutOfBag, BaggedTrees, Formulas, TableToBag)
