"""How predictions are typed or pasted: with a row for each policy, or for each bin."""

import re
from collections.abc import Sequence
from operator import le, mul
from typing import Any

from impcalc.kinds.score.classes import evident_positive
from impcalc.kinds.score.matrix.layouts import figure_of
from impcalc.read import vocabulary as v
from impcalc.read.typed.layouts import (
    EVIDENT,
    LIKELY,
    UNLIKELY,
    KeyValues,
    Layout,
    Reading,
    Readings,
    named,
    named_as,
    one,
    optional,
    several,
    shown,
)
from impcalc.read.typed.names import is_own_name
from impcalc.read.typed.observations import is_variable
from impcalc.read.typed.table import TypedColumn
from impcalc.read.typed.tidying import in_percent_too
from impcalc.working.labels import counted, fold

FEW_ROWS = 10  # so few rows of equal exposure are taken to be a bin each
_GRADES = ("lowest", "very low", "low", "medium", "moderate", "middle", "high", "very high", "highest")
_SIDES = (v.ACTUAL_SIDE, v.PREDICTED_SIDE)


def same_basis(actual: Sequence[Any], predicted: Sequence[Any], exposure: Sequence[Any]) -> bool:
    """Whether the predictions match the actual figures as they stand, but not once multiplied by exposure."""
    whole = sum(actual)

    def is_near(amount: Any) -> bool:
        return bool(whole / 2 <= amount <= whole * 2)

    return is_near(sum(predicted)) and not is_near(sum(map(mul, predicted, exposure)))


def _is_rate(column: TypedColumn) -> bool:
    is_share_of_total = "of" in column.heading.phrases and column.means(v.LOSS)  # `% of losses`
    return column.heading.has(v.PER, v.AVERAGE, v.LOSS_RATIO, v.PERCENT) and not is_share_of_total


def _is_name_of_each_row(column: TypedColumn) -> bool:
    return column.holds_words and column.all_differ and len(column.cells) > 3


def _is_sort_ratio(column: TypedColumn) -> bool:
    over, slash, under = column.name.partition("/")
    return column.means(v.SORT_RATIO) or bool(slash and v.means(over, v.MODEL) and v.means(under, v.MODEL))


def _is_predicted(column: TypedColumn) -> bool:
    """`Predicted loss` and `Model A` are predictions, but `Model A actual` and the ratio `A/B` are not."""
    is_other = column.means(v.BIN) or _is_sort_ratio(column) or _is_name_of_each_row(column)
    return is_variable(column) and column.means(v.PREDICTED, v.MODEL) and not is_other


def _is_yes_or_no(column: TypedColumn) -> bool:
    labels = list(set(map(fold, column.texts)))
    return len(labels) == 2 and evident_positive(labels, v.EVENT.names) is not None


def _is_unknown(column: TypedColumn) -> bool:
    """Whether the heading has no meaning in a problem of scoring."""
    has_meaning = v.is_known(column.name, with_own_words=True) and not column.means(v.COMMON_PREDICTOR)
    return is_variable(column) and named(column) and not (column.told or has_meaning or figure_of(column))


def _could_be_outcome(column: TypedColumn) -> bool:
    """Whether the column could be what happened."""
    if column.told:
        return column.told is v.ACTUAL
    names_rows = column.holds_words and column.all_differ and len(column.cells) > 2
    is_other = _is_predicted(column) or column.means(v.BIN, v.VERDICT) or names_rows
    is_called_outcome = column.means(v.ACTUAL, v.AMOUNT, v.EVENT, v.CLASS)
    is_outcome = is_called_outcome or _is_unknown(column) or _is_yes_or_no(column)
    return is_variable(column) and named(column) and is_outcome and not is_other


def _describes_rows(column: TypedColumn) -> bool:
    """Whether the column only names or numbers the rows."""
    if column.name.lower() == "no" and not column.counts_up:  # a class, and not short for number
        return False
    if column.is_bare or column.told:
        return False
    if column.holds_words:
        return not (column.means(v.ACTUAL, v.PREDICTED, v.CLASS, v.BIN) or _is_yes_or_no(column))
    is_counter = column.counts_up and _is_unknown(column) and not column.typed
    may_number_rows = is_counter or not column.name or column.means(v.ROW, v.NODE)
    return may_number_rows and column.holds_counts and column.all_differ


def _is_exposure(column: TypedColumn) -> bool:
    numbers_rows = column.counts_up and column.means(v.ROW)
    return column.holds_numbers and not (column.heading.has(v.PER) or column.is_only_a_name or numbers_rows)


class RowsWithPredictions(Layout):
    """What happened to each policy or bin, and what each model predicted. Any sort ratio is worked anew."""

    name, example = "rows", "predicted=0.9,0.6,0.2 actual=1,0,0"
    takes_target = True

    names: list[TypedColumn] = several(least=0, holds=_describes_rows)
    bin: TypedColumn | None = optional(v.BIN, holds=named)
    sort_ratio: TypedColumn | None = optional(holds=_is_sort_ratio)
    actual: TypedColumn = one(holds=_could_be_outcome)
    predicted: list[TypedColumn] = several(least=0, holds=_is_predicted)
    weight: TypedColumn | None = optional(v.EXPOSURE, v.SIZE, v.FREQUENCY, holds=_is_exposure)
    premium: TypedColumn | None = optional(v.PREMIUM)
    unknown: list[TypedColumn] = several(
        least=0, holds=lambda column: _is_unknown(column) and not _describes_rows(column)
    )

    def readings(self) -> Readings:
        # Where no name tells, the last column is what happened.
        is_last = self.table.columns[-1] is self.actual
        is_out_of_place = _is_unknown(self.actual) and not self.predicted and not is_last
        rows_are_headings = self.table.is_turned and not all(
            is_own_name(text) for each in self.names for text in each.texts
        )
        if self.height < 2 or is_out_of_place or rows_are_headings:
            return
        if self.unknown:
            yield from self._with_unknown_columns()
        else:
            yield from self._scored(self.predicted)

    def _with_unknown_columns(self) -> Readings:
        """On a line, names of the user's own are models. In a table they may as well be predictors."""
        unknown, actual = named_as(self.unknown), named_as([self.actual])
        has_predictor = any(each.means(v.COMMON_PREDICTOR) and len(each.name) > 1 for each in self.unknown)
        are_models = (
            self.table.is_typed and not has_predictor and all(each.means(v.MODEL) for each in self.predicted)
        )
        is_told = "predicted" in self.options
        for reading in () if is_told else self._scored([*self.predicted, *self.unknown]):
            asks = f"Does {unknown} hold a model's predictions?"
            yield reading._replace(name="model", asks=asks, must_ask=not are_models)
        for reading in self._scored(self.predicted) if self.predicted and (is_told or not are_models) else ():
            says = f"leave out {unknown}, and score {named_as(self.predicted)} against {actual}"
            yield reading._replace(says=says, name="without", must_ask=not is_told)

    def _scored(self, predicted: Sequence[TypedColumn]) -> Readings:
        if not predicted and not (self._is_binned() and self.premium) and "binned" not in self.options:
            return
        options = dict(self.options)
        if predicted and "threshold" in options:
            options["threshold"] = in_percent_too(options["threshold"], predicted[0])
        keys = {
            key: value for key, value in self._keys(predicted).items() if key not in options or key == "data"
        }
        # A column that numbers the rows, or has an unknown name, is what happened only if no other can be.
        numbers_rows = self.actual.means(v.ROW) and self.actual.all_differ
        is_guess = _is_unknown(self.actual) and not _is_yes_or_no(self.actual)
        doubt = UNLIKELY if numbers_rows or is_guess else LIKELY
        actual = named_as([self.actual])
        reading = Reading(keys, f"score {named_as(predicted)} against {actual}", doubt, options=options)
        if _is_unknown(self.actual) and self.actual.heading.has(*v.TELLING, v.COMMON_PREDICTOR):
            reading = reading._replace(asks=f"Is {actual} what actually happened?", must_ask=True)
        has_exposure = "exposure" in {*keys, *options} and self._has_amounts() and "basis" not in options
        bases = self._bases(predicted, self.weight) if self.weight and has_exposure else []
        for basis in bases:
            what = "rates for each unit of exposure" if basis == "rates" else "totals for the row"
            says = f"{shown([each.cells[0] for each in (self.actual, *predicted[:1])])} are {what}"
            yield reading._replace(keys={**keys, "basis": basis}, says=says, option=("basis", basis))
        if not bases:
            yield reading

    def _is_binned(self) -> bool:
        return bool(self.bin and self.bin.all_differ and "bins" not in self.options)

    def _has_amounts(self) -> bool:
        return self.actual.holds_numbers and not (self.actual.numbers and set(self.actual.numbers) <= {0, 1})

    def _keys(self, predicted: Sequence[TypedColumn]) -> KeyValues:
        used = [self.actual, *predicted, *self.given("weight", "premium").values()]
        keys: KeyValues = {"data": {column.name: column.cells for column in used}, "target": self.actual.name}
        if predicted:
            keys["predicted"] = [column.name for column in predicted]
        if self.premium and len(predicted) < 2:
            keys["premium"] = self.premium.name
        if self.weight:
            is_count = self.weight.told is v.FREQUENCY or not (
                self._has_amounts() or self.weight.means(v.EXPOSURE)
            )
            keys["count" if is_count else "exposure"] = self.weight.name
        are_few = self._has_amounts() and self.height <= FEW_ROWS and not self.weight
        is_told = all(each.told for each in used) or self.options.keys() & {"binned", "top"}
        if self._is_binned():
            keys["binned"] = "yes"
        elif are_few and not is_told:
            keys["bins"] = str(self.height)
        return keys

    def _bases(self, predicted: Sequence[TypedColumn], exposure: TypedColumn) -> list[str]:
        """What the amounts may both be. Empty where the response is a total, and a prediction a rate."""
        actual = self.actual
        if actual.heading.has(v.LOSS_RATIO) and self.premium:
            return []
        if _is_rate(actual):
            return ["rates"]
        have_numbers = predicted and actual.numbers
        if not have_numbers or not same_basis(actual.numbers, predicted[0].numbers, exposure.numbers):
            return []
        if _is_rate(predicted[0]):
            return ["rates"]
        if self.premium or actual.heading.has(v.TOTAL):
            return ["totals"]
        # Equal exposures only scale the rates.
        return ["rates"] if exposure.distinct == 1 else ["rates", "totals"]


def _names_bins(column: TypedColumn) -> bool:
    return column.all_differ and not column.heading.has(v.ACTUAL_SIDE, v.LOSS)


def _in_order_of_bins(bin: TypedColumn | None, column: TypedColumn) -> list[Any]:
    """A column's cells from the first bin to the last, in whatever order their rows stand."""
    ranks = (bin.numbers or _ranks_of(bin.texts)) if bin else []
    return [cell for _, cell in sorted(zip(ranks, column.cells), key=lambda pair: pair[0])] or column.cells


def _ranks_of(names: Sequence[str]) -> list[int]:
    """The order of bins called Q2 and Q1, or High and Low. Empty where their names have none."""
    grades = [fold(name).removesuffix(" risk") for name in names]
    if all(grade in _GRADES for grade in grades):
        return list(map(_GRADES.index, grades))
    numbered = [match for name in names if (match := re.fullmatch(r"(\D+)(\d+)", name))]
    is_one_series = len(numbered) == len(names) and len({match[1] for match in numbered}) == 1
    return [int(match[2]) for match in numbered] if is_one_series else []


def _widths_of(bin: TypedColumn | None) -> list[str]:
    """The widths of percentile bands such as 0-50, 50-90 and 90-100. Empty for any other bins."""
    names = bin.texts if bin else []
    ends = [name.replace("%", "").replace("–", "-").replace(" ", "").split("-") for name in names]
    if not ends or not all(len(pair) == 2 and "".join(pair).isdigit() and all(pair) for pair in ends):
        return []
    tops = [int(top) for _, top in ends]
    is_whole_range = int(ends[0][0]) <= 1 and tops[-1] == 100 and tops == sorted(tops)
    return [str(top - below) for below, top in zip([0, *tops], tops)] if is_whole_range else []


class BinsOfOneModel(Layout):
    """Each bin's actual rate; or its total, beside its exposure."""

    name, example = "bins", "actual=60,90,150"
    takes_target = True

    bin: TypedColumn | None = optional(v.BIN, holds=_names_bins)
    exposure: TypedColumn | None = optional(v.EXPOSURE, v.SIZE, holds=_is_exposure)
    actual: TypedColumn = one(holds=lambda column: column.holds_numbers and _could_be_outcome(column))

    def readings(self) -> Readings:
        columns = {"target": self.actual, "exposure": self.exposure}
        told = {key for key, column in columns.items() if column and column.told}
        options = {key: value for key, value in self.options.items() if key not in told}
        if told and ("binned" in options or not self.bin):  # the rows are then those of a data set
            return []
        return [reading._replace(options=options) for reading in self._bins()]

    def _bins(self) -> Readings:
        if self.height < 2 or (self.exposure and not self.bin):
            return
        # Beside bins and their sizes, a name of the user's own is the response.
        is_unlike = self.actual.heading.has(*v.TELLING, v.COMMON_PREDICTOR)
        if _is_unknown(self.actual) and (is_unlike or not self.exposure):
            return
        actual = _in_order_of_bins(self.bin, self.actual)
        if self.exposure is None and len(set(widths := _widths_of(self.bin))) > 1:
            yield Reading({"quantiles": {"exposure": widths, "actual": actual}}, "the bins differ in width")
            return
        if self.exposure is None:
            yield Reading({"quantiles": actual}, f"{shown(actual)} are the bins' actual rates")
            return
        exposure = _in_order_of_bins(self.bin, self.exposure)
        if not self._is_total(self.exposure):
            says = f"{actual[0].text()} is the first bin's rate"
            yield Reading({"quantiles": {"exposure": exposure, "actual": actual}}, says, name="rates")
        if not _is_rate(self.actual):
            says = f"{actual[0].text()} is the first bin's total"
            yield Reading({"quantiles": {"exposure": exposure, "totals": actual}}, says, name="totals")

    def _is_total(self, exposure: TypedColumn) -> bool:
        """Whether the response can only be each bin's total. An unknown name is one if it counts events."""
        actual = self.actual
        if _is_rate(actual):
            return False
        if _is_unknown(actual):
            return actual.holds_counts and all(map(le, actual.numbers, exposure.numbers))
        return actual.heading.has(v.TOTAL, v.LOSS) or not actual.means(v.ACTUAL)


def _is_of_a_model(column: TypedColumn) -> bool:
    is_other = column.means(v.BIN, v.EXPOSURE, v.SIZE, v.PREMIUM)
    return column.holds_numbers and bool(column.heading.without(*_SIDES)) and not is_other


class BinsOfModels(Layout):
    """The actual rates in each model's own bins, perhaps beside its predicted ones."""

    name, example = "models", "bin=1,2,3 A=5,8,15 B=7,9,14"

    bin: TypedColumn = one(v.BIN, holds=_names_bins)
    columns: list[TypedColumn] = several(least=2, holds=_is_of_a_model)

    def readings(self) -> Readings:
        models: dict[str, KeyValues] = {}
        for column in self.columns:
            side = "predicted" if column.heading.has(v.PREDICTED_SIDE) else "actual"
            models.setdefault(column.heading.without(*_SIDES), {})[side] = _in_order_of_bins(self.bin, column)
        are_models = all(v.means(name, v.MODEL) and not v.means(name, v.ACTUAL) for name in models)
        have_sides = all(column.heading.has(*_SIDES) for column in self.columns)
        have_actuals = all("actual" in sides for sides in models.values())
        if len(models) > 1 and have_actuals and (are_models or have_sides):
            says = f"each of {counted(len(models), 'model')} has its own bins, with these actual rates"
            yield Reading({"quantiles": models}, says, EVIDENT)
