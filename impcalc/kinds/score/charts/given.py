"""Reading the bins of a quantile plot that a question gives, for one model or for several."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from impcalc.core.ranking import ACTUAL, EXPOSURE, ROWS, Rows, ratio
from impcalc.kinds.score.charts.bins import Binning, comes_riskiest_first
from impcalc.kinds.score.comparison import ModelComparison
from impcalc.kinds.score.keys import GivenQuantiles
from impcalc.kinds.score.predictions.models import ScoreProblem
from impcalc.read.fields import by_keyword
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, Steps, note
from impcalc.working.expr import Quantity
from impcalc.working.labels import keyword
from impcalc.working.numbers import Exact
from impcalc.working.solution import Problem, Solution

_WANTED = "each bin's actual rate, as in [0.6, 0.9, 1.5]; or {actual: […], predicted: […], exposure: […]}"
_RESPONSES = {"actual", "totals"}  # for each unit of exposure, or for the whole bin
_COLUMNS = {*_RESPONSES, "predicted", "exposure"}


class LiftComparison(ModelComparison):
    """Models that each made their own bins. A line of working for each one's lift is enough."""

    def working_of_each(self, full: bool) -> Blocks:
        return super().working_of_each(full) if full else self.working_of_contest("lift")

    def working_of_contest(self, measure: str) -> Blocks:
        if measure != "lift":
            yield from super().working_of_contest(measure)
            return
        yield note(
            "Each model has its own bins. Its lift is its riskiest bin's actual rate over its safest bin's."
        )
        yield Steps([Quantity("lift", lift.expr, model) for model, lift in self.results["lift"].items()])


class ModelsInBins(NamedTuple):
    """The problem of several models, each with its own bins."""

    models: Mapping[str, ScoreProblem]

    def solve(self) -> Solution:
        return LiftComparison({name: problem.solve() for name, problem in self.models.items()})


def read(file: GivenQuantiles, keys: Keys) -> Problem:
    raw = file.quantiles
    if not isinstance(raw.value, dict) or len(raw.value) < 2 or _RESPONSES & set(map(keyword, raw.value)):
        return _read_bins(raw, file)
    return ModelsInBins({model: _read_bins(each, file) for model, each in raw.value.items()})


def _read_bins(raw: Raw, file: GivenQuantiles) -> ScoreProblem:
    columns = _read_columns(raw)
    is_rate = "actual" in columns
    responses = columns["actual" if is_rate else "totals"]
    exposure = columns.get("exposure", [1] * len(responses))
    totals = list(map(mul, responses, exposure)) if is_rate else responses
    notes = [] if "exposure" in columns else ["The bins are taken to hold equal exposure."]
    if "predicted" in columns:
        is_turned = _predictions_fall(columns["predicted"], file.order, raw)
    else:
        must_know = bool(file.top) or columns.keys() != {"actual"}
        is_turned = comes_riskiest_first(
            list(map(ratio, totals, exposure)), file.order, must_know, notes, raw.place
        )
    rising = slice(None, None, -1 if is_turned else 1)
    amounts = {ACTUAL: totals[rising], EXPOSURE: exposure[rising], ROWS: [1] * len(totals)}
    predicted = [columns["predicted"][rising]] if "predicted" in columns else []
    return ScoreProblem(
        Binning(Rows(amounts, predicted), None, is_rate, is_turned),
        models=["predicted"] if predicted else [],
        labels=None,
        shown=["top", "quantiles"] if file.top else ["quantiles"],
        notes=notes,
        top=file.top,
        asked=file.ask,
    )


def _read_columns(raw: Raw) -> dict[str, list[Exact]]:
    given = by_keyword(raw, _WANTED) if isinstance(raw.value, dict) else {"actual": raw}
    if len(_RESPONSES & given.keys()) != 1 or given.keys() - _COLUMNS:
        raise raw.error(f"Write {_WANTED}.")
    columns = {name: [item.number(0) for item in column.items(_WANTED)] for name, column in given.items()}
    lengths = set(map(len, columns.values()))
    if len(lengths) > 1 or min(lengths) < 2:
        raise raw.error(
            "Give two bins or more, each with an actual rate; and a prediction or exposure for all or none."
        )
    if 0 in columns.get("exposure", ()):
        raise given["exposure"].error("A bin has no exposure. Leave it out.")
    return columns


def _predictions_fall(predicted: Sequence[Exact], order: str | None, raw: Raw) -> bool:
    """Whether the bins come highest prediction first. Any other order than that or its reverse is refused."""
    if order != "falling" and list(predicted) == sorted(predicted):
        return False
    if order != "rising" and list(predicted) == sorted(predicted, reverse=True):
        return True
    raise raw.error(f"Put the bins in {order or 'rising'} order of their predictions.")
