"""How a problem of scoring is typed or pasted. A tree's leaves are here; each folder has its own layouts."""

from collections.abc import Sequence
from operator import le

from impcalc.core.confusion import CELLS
from impcalc.kinds.score.answers import ANSWERS
from impcalc.kinds.score.classes import (
    OPPOSITE,
    SAME,
    evident_positive,
    is_negative,
    is_of_an_unknown_class,
    is_of_the_other_class,
    positive_class,
    ranks_backwards,
)
from impcalc.kinds.score.curves.layouts import LorenzPoints, OneArea, RocPoints
from impcalc.kinds.score.matrix.layouts import MatrixRows, ThresholdRows, figure_of, printed_matrix
from impcalc.kinds.score.predictions.layouts import BinsOfModels, BinsOfOneModel, RowsWithPredictions
from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.layouts import (
    EVIDENT,
    DataSets,
    KeyValues,
    KindInput,
    Layout,
    Reading,
    Readings,
    TextLayout,
    bare,
    named,
    one,
    optional,
    row_names,
    several,
    shown,
)
from impcalc.read.typed.names import Likeness, are_opposites, likeness
from impcalc.read.typed.nodes import is_size
from impcalc.read.typed.table import TypedColumn, text_of, values_in
from impcalc.working.errors import quoted
from impcalc.working.labels import counted, fold, keyword
from impcalc.working.numbers import in_full, is_whole


class BareLeaves(Layout):
    """Each leaf's positives and negatives. Bare numbers that could be something else are refused."""

    name, example = "leaves", "20 5 / 3 22 / 10 10"

    leaf: TypedColumn | None = row_names(v.NODE)
    rows: TypedColumn = one(holds=bare)

    def readings(self) -> Readings:
        if self.table.is_turned or (self.leaf and likeness(self.leaf.texts) is not Likeness.NODES):
            return
        lists = [values_in(cell) for cell in self.rows.cells]
        are_pairs = all(len(each) == 2 for each in lists)
        are_whole = all(
            is_whole(typed.value) for each in lists for value in each if (typed := value.maybe_typed())
        )
        if not (are_pairs and are_whole and (self.leaf or len(lists) > 2)):
            raise self.table.place.error(_advice(lists, are_pairs, are_whole))
        yield Reading({"leaves": lists}, f"these are {counted(len(lists), 'leaf')}, with the positives first")


def _advice(lists: Sequence[Sequence[Raw]], are_pairs: bool, are_whole: bool) -> str:
    """How to name bare numbers that could stand for several things."""
    values = [text_of(value) for each in lists for value in each]
    x, y = (",".join(values[start::2]) for start in (0, 1))
    if len(values) == 1:
        return f"Say what this is: auroc={values[0]} or normalized_gini={values[0]}"
    if are_pairs and not are_whole:
        curves = f"For a ROC curve: fpr={x} tpr={y}. For a Lorenz curve: cum_exposure={x} cum_loss={y}"
        return f"Say what these points are. {curves}"
    if len(values) == len(CELLS) and are_whole:
        cells = " ".join(f"{cell}={value}" for cell, value in zip(CELLS, values))
        leaves = f". For two leaves: positives={x} negatives={y}" if are_pairs else ""
        return f"For a confusion matrix, name each count as the question does, as in: {cells}{leaves}"
    bins = f"For the lift of these bins, write: actual={','.join(values)}. " if len(lists) == 1 else ""
    return f"{bins}Give each leaf two counts, the positives first, as in: 20 5 / 3 22 / 10 10"


def _is_class(column: TypedColumn) -> bool:
    if not named(column) or not column.holds_counts or column.is_only_a_name:
        return named(column) and column.holds_counts
    others = (v.SIZE, v.PREDICTED, v.ACTUAL, v.MODEL, v.PREMIUM, v.THRESHOLD, v.COMMON_PREDICTOR)
    groups = (v.BIN, v.NODE, v.NAMED_NODE)
    is_loss = column.means(v.AMOUNT) and not column.heading.has(v.EVENT)
    is_amount = is_loss or column.heading.has(v.CUMULATIVE)
    numbers_rows = column.means(v.ROW) and column.counts_up
    is_of_a_matrix = figure_of(column) not in (None, "positives", "negatives")
    return not (column.means(*others, *groups, *v.FIGURES) or is_amount or numbers_rows or is_of_a_matrix)


class _CountsByLeaf(Layout):
    """A row for each leaf, or other group of rows, perhaps with its score."""

    leaf: TypedColumn | None = row_names(v.NODE, v.BIN)
    score: TypedColumn | None = optional(
        v.PREDICTED, holds=lambda column: column.holds_numbers and not column.is_only_a_name
    )

    @property
    def _are_leaves(self) -> bool:
        if self.leaf is None:
            return False
        # Once a table is turned, its corner names the columns.
        are_classes = self.table.is_turned and are_opposites(self.leaf.texts[:2])
        is_called_leaf = self.leaf.means(v.NODE) and not are_classes
        return is_called_leaf or likeness(self.leaf.texts) is Likeness.NODES

    def _could_be_leaves(self) -> bool:
        """Bins with no scores are a quantile plot, and rows that are classes are this table turned round."""
        if self.leaf is None or self._are_leaves:
            return self.height > 1
        are_bins = self.leaf.means(v.BIN) and not self.score
        return self.height > 1 and not are_bins and likeness(self.leaf.texts) <= Likeness.UNKNOWN

    def _readings(self, positives: TypedColumn, negatives: TypedColumn, asks: str = "") -> Readings:
        keys: KeyValues = {"leaves": list(zip(positives.cells, negatives.cells))}
        is_unnamed = positives.means(v.POSITIVE) and not positives.is_headed_by_number
        if "positive" not in self.options and not is_unnamed:
            keys["positive"] = positives.name
        says = f"the first leaf has {positives.texts[0]} {positives.name}, and {negatives.texts[0]} others"
        reading = Reading(keys, says, EVIDENT, asks=asks)
        return self._with_scores(reading, self.score, positives, negatives) if self.score else [reading]

    @staticmethod
    def _with_scores(
        reading: Reading, score: TypedColumn, positives: TypedColumn, negatives: TypedColumn
    ) -> Readings:
        """The scores as they stand, or taken from 1; or both, where their class is in doubt."""
        labels = (positives.name, negatives.name)
        same = reading._replace(keys={**reading.keys, "scores": score.cells})
        is_backwards = ranks_backwards(score.numbers, positives.numbers, negatives.numbers)
        is_opposite = is_of_the_other_class(score.name, labels)
        if not is_opposite and not (is_backwards and is_of_an_unknown_class(score.name, labels)):
            return [same]
        complements = [cell.holding(in_full(1 - cell.number(0, 1))) for cell in score.cells]
        opposite = reading._replace(keys={**reading.keys, "scores": complements})
        if is_opposite:
            return [opposite]
        asks = f"Is {quoted(score.name)} the probability of {positives.name}?"
        return [
            same._replace(says=SAME.says, name=SAME.value, asks=asks),
            opposite._replace(says=OPPOSITE.says, name=OPPOSITE.value, asks=""),
        ]


class ClassesByLeaf(_CountsByLeaf):
    """Each leaf's count of the two classes."""

    name, example = "classes", "positives=20,3,10 negatives=5,22,10"

    classes: list[TypedColumn] = several(least=2, holds=_is_class)

    def readings(self) -> Readings:
        names = [column.name for column in self.classes]
        given = self.options["positive"].text() if "positive" in self.options else None
        are_classes = are_opposites(names) or given or (self.score and likeness(names) > Likeness.UNKNOWN)
        if len(names) == 2 and self._could_be_leaves() and (self._are_leaves or are_classes):
            with self.table.place.blamed():
                positive = positive_class(names, given, v.EVENT.names)
            positives, negatives = sorted(self.classes, key=lambda column: column.name != positive)
            yield from self._readings(positives, negatives)


class PositivesByLeaf(_CountsByLeaf):
    """Each leaf's size, and its count of positives."""

    name, example = "among", "20 of 25 / 3 of 25"

    size: TypedColumn = one(
        holds=lambda column: column.holds_counts and (is_size(column) or column.means(v.MAYBE_SIZE))
    )
    positives: TypedColumn = one(holds=_is_class)

    def readings(self) -> Readings:
        size, positives = self.size, self.positives
        is_among = is_size(size) or (
            all(map(le, positives.numbers, size.numbers)) and not are_opposites([size.name, positives.name])
        )
        is_outcome = likeness([positives.name]) > Likeness.UNKNOWN
        # Beside a predicted rate, claims and policies are a response and its exposure.
        is_frequency = self.score and not self.score.means(v.PROBABILITY)
        if is_among and self._could_be_leaves() and (self._are_leaves or (is_outcome and not is_frequency)):
            sizes = [int(cell.number(1)) for cell in size.cells]
            rest = [cell.holding(self._rest(cell, n)) for cell, n in zip(positives.cells, sizes)]
            asks = f"Are the {positives.name} among the {size.name}?"
            if self._counts_negatives():
                yield from self._readings(TypedColumn("positives", rest), positives, asks)
            else:
                yield from self._readings(positives, TypedColumn("negatives", rest), asks)

    def _counts_negatives(self) -> bool:
        """Whether the column counts negatives, as `No claim` does unless it is named the positive class."""
        name, given = self.positives.name, self.options.get("positive")
        if given and fold(given.text()) == fold(name):
            return False
        return is_negative(name) or bool(given and are_opposites([given.text(), name]))

    @staticmethod
    def _rest(positives: Raw, size: int) -> str:
        return f"{size}-x" if positives.text() == "x" else in_full(size - positives.number(0, size))


class ScoresByClass(Layout):
    """The scores of each class's observations. Lists of whole numbers, all as long, are leaves' counts."""

    name, example = "scores", "positives=0.9,0.6 negatives=0.7,0.3,0.1"

    classes: list[TypedColumn] = several(least=2, any_length=True)

    def readings(self) -> Readings:
        names = [column.name for column in self.classes]
        are_counts = all(column.holds_counts and len(column.filled) == self.height for column in self.classes)
        are_classes = len(names) == 2 and (are_opposites(names) or likeness(names) is Likeness.SIGNS)
        is_one_a_prediction = sum(len(name) > 1 and v.means(name, v.PREDICTED) for name in names) == 1
        if self.height < 2 or are_counts or is_one_a_prediction or not are_classes:
            return
        scores = [cell for column in self.classes for cell in column.filled]
        labels = [column.name for column in self.classes for _ in column.filled]
        data: KeyValues = {"score": scores, "class": labels}
        keys: KeyValues = {"data": data, "target": "class", "predicted": "score"}
        if "positive" not in self.options and (positive := evident_positive(names, v.EVENT.names)):
            keys["positive"] = positive
        yield Reading(
            keys, f"{shown(self.classes[0].filled)} are the scores of the class {names[0]}", EVIDENT
        )


INPUT = KindInput(
    layouts=(
        MatrixRows,
        RowsWithPredictions,
        ThresholdRows,
        RocPoints,
        LorenzPoints,
        OneArea,
        BareLeaves,
        ClassesByLeaf,
        PositivesByLeaf,
        ScoresByClass,
        BinsOfOneModel,
        BinsOfModels,
    ),
    text_layouts=(TextLayout(printed_matrix, is_certain=True),),
    settings=("threshold", "bins", "top", "positive", "target", "costs", "basis", "order"),
    asked={keyword(word) for answer in ANSWERS for word in (answer.pattern, *answer.synonyms)},
    marks_sought=True,
    data_sets=DataSets.LAST_RESORT,
)
