"""The forms of `kind: score`."""

from typing import Annotated, ClassVar, Self

from msgspec import defstruct

from impcalc.core.confusion import CELLS, COUNTS, RATES
from impcalc.kinds.score.answers import ANSWERS as ANSWERS
from impcalc.kinds.score.charts import BIN_WORDS
from impcalc.read import fields as f
from impcalc.read.forms import Form, ResponseForm, Strict, about
from impcalc.read.raw import Raw

MOST_BINS = 1000

_FIGURES = {**dict.fromkeys(COUNTS, f.Count), "n": f.Positive, **dict.fromkeys(RATES, f.Share)}
ConfusionKeys = defstruct(
    "ConfusionKeys", [(name, field | None, None) for name, field in _FIGURES.items()], bases=(Strict,)
)

_BY_CELL: f.Schema = {**f.map_of(f.NUMBER), "propertyNames": {"enum": list(CELLS)}}
_PAIR: f.Schema = {**f.list_of(f.NUMBER), "minItems": 2, "maxItems": 2}


class ConfusionValue(f.Flexible):
    _one: ClassVar[f.Schema] = {"allOf": [{"$ref": "#/$defs/ConfusionKeys"}], "minProperties": 2}
    schema = f.either(_one, {**f.map_of(_one), "minProperties": 1}, {"type": "string"})


class CostsValue(f.Flexible):
    schema = f.either(_BY_CELL, {"type": "string"})


class ThresholdsValue(f.Flexible):
    schema = f.map_of(_BY_CELL)


class LeavesValue(f.Flexible):
    schema = f.either(f.list_of(_PAIR), f.map_of(_PAIR))


class PointsValue(f.Flexible):
    schema = f.list_of(_PAIR)


class QuantilesValue(f.Flexible):
    _one: ClassVar[f.Schema] = f.either(f.list_of(f.NUMBER), f.map_of(f.list_of(f.NUMBER)))
    schema = f.either(_one, f.map_of(_one))


class Gini(f.Real):
    bounds = (-1, 1)


class BinCount(f.Positive):
    @classmethod
    def read(cls, raw: Raw) -> Self:
        if isinstance(raw.value, str) and raw.value.isalpha():
            word = raw.holding(raw.value.lower().removesuffix("s") + "s").word(BIN_WORDS)
            raw = raw.holding(str(BIN_WORDS[word]))
        if raw.whole(1) > MOST_BINS:
            raise raw.error(f"The limit is {MOST_BINS} bins. Write fewer.")
        return super().read(raw)


class Top(f.Share):
    @classmethod
    def read(cls, raw: Raw) -> Self:
        if not 0 < raw.number() < 1:
            raise raw.error("Give a share between 0 and 1, such as 25%. For the top 3 rows of 8, write 3/8.")
        return super().read(raw)


class MatrixSide(f.Word, words=("actual", "predicted")):
    pass


class BinOrder(f.Word, words=("rising", "falling")):
    pass


class Basis(f.Word, words=("rates", "totals")):
    pass


CostsKey = Annotated[CostsValue | None, about("The cost of each tp, fp, fn and tn (0).")]
PositiveKey = Annotated[f.Text | None, about("The positive class.")]
ThresholdKey = Annotated[f.Real | None, about("A score at or above it predicts the positive class.")]
BinsKey = Annotated[BinCount | None, about("The number of quantiles.")]
OrderKey = Annotated[
    BinOrder | None, about("Bins with no predictions go by rising or falling risk (rising).")
]
TopKey = Annotated[Top | None, about("The share with the highest predictions, to compare with the whole.")]


class Matrix(Form, kw_only=True):
    marks = ("confusion",)
    reader = "matrix.given"

    confusion: Annotated[
        ConfusionValue, about("Counts, margins and rates, perhaps by model; or as it is printed.")
    ]
    rows: Annotated[
        MatrixSide | None, about("What a printed matrix's rows are, if its labels do not say.")
    ] = None
    positive: PositiveKey = None
    costs: CostsKey = None


class Thresholds(Form, kw_only=True):
    marks = ("thresholds",)
    reader = "matrix.costs"

    thresholds: Annotated[ThresholdsValue, about("Each threshold, with its counts tp, fp, fn and tn.")]
    costs: CostsKey = None


class Area(Form, kw_only=True):
    marks = ("auroc", "normalized_gini", "lorenz_area")
    reader = "curves.given"

    auroc: Annotated[f.Share | None, about("The area under the ROC curve.")] = None
    normalized_gini: Annotated[Gini | None, about("2 × AUROC − 1.")] = None
    lorenz_area: Annotated[f.Share | None, about("The area under a Lorenz curve.")] = None


class Points(Form, kw_only=True):
    marks = ("roc", "lorenz")
    reader = "curves.given"

    roc: Annotated[PointsValue | None, about("Points [false positive rate, true positive rate].")] = None
    lorenz: Annotated[PointsValue | None, about("Points [share of exposure, share of response].")] = None


class Leaves(Form, kw_only=True):
    marks = ("leaves",)
    reader = "predictions.leaves"

    leaves: Annotated[LeavesValue, about("Each leaf's counts: [positives, negatives].")]
    scores: Annotated[f.NumbersValue | None, about("Each leaf's score (its share of positives).")] = None
    positive: Annotated[f.Text | None, about("The name of the class that is counted first.")] = None
    threshold: ThresholdKey = None
    costs: CostsKey = None
    bins: BinsKey = None
    top: TopKey = None


class GivenQuantiles(Form, kw_only=True):
    marks = ("quantiles",)
    reader = "charts.given"

    quantiles: Annotated[
        QuantilesValue,
        about("Each bin's actual rate or total, and any exposure and prediction; or by model."),
    ]
    order: OrderKey = None
    top: TopKey = None


class TableToScore(ResponseForm, kw_only=True):
    reader = "predictions.table"

    predicted: Annotated[f.Labels | None, about("Each model's column of scores, rates or classes.")] = None
    exposure: Annotated[f.Text | None, about("The column of exposures (1 for each row).")] = None
    premium: Annotated[f.Text | None, about("The column of premiums, for a loss ratio chart.")] = None
    basis: Annotated[Basis | None, about("Actual and predicted are both rates, or both totals.")] = None
    binned: Annotated[f.Flag | None, about("The rows are bins already.")] = None
    order: OrderKey = None
    threshold: ThresholdKey = None
    positive: PositiveKey = None
    costs: CostsKey = None
    bins: BinsKey = None
    top: TopKey = None


FORMS = (Matrix, TableToScore, Leaves, Points, Area, GivenQuantiles, Thresholds)
