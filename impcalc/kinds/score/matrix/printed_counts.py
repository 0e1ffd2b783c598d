"""The counts of a pasted confusion matrix. What its labels leave open is asked."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from impcalc.kinds.score.matrix.printed import GAP, OTHER_SIDE, PrintedMatrix, find_matrices
from impcalc.read.keys import Keys
from impcalc.read.listings.pasted import agrees
from impcalc.read.raw import Raw
from impcalc.working.errors import Ambiguous, Offer
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact, decimal

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# randomForest states each matrix's error rate above it.
_FOREST_RATES = {"oob": "OOB estimate of", "test": "Test set error rate"}
_FOREST_TITLES = {"oob": "The out-of-bag matrix", "test": "The test set's matrix"}
# The figure in each place of a matrix with its totals: actual classes down, the positive one first.
_PLACES = (("tp", "fn", "positives"), ("fp", "tn", "negatives"), ("flagged", "cleared", "n"))


class PastedMatrix:
    """The one matrix of a paste that is meant, checked against the totals and rates printed with it."""

    def __init__(self, raw: Raw, keys: Keys) -> None:
        self.raw = raw
        self.printed = _chosen(find_matrices(str(raw.value)), raw, keys)
        self.classes = self.printed.classes
        if "<NA>" in self.classes:
            raise raw.error("<NA> is no class. Print the table again without useNA.")
        self.has_gaps = any(self._cell(*place) == GAP for place in product(self.classes, repeat=2))
        if not self.has_gaps:
            self._check_totals()
            self._check_rates()

    def _cell(self, row: str | None, column: str | None) -> str:
        return self.printed.cells.get((row, column), "0" if row and column else GAP)

    def count(self, row: str | None, column: str | None) -> Exact:
        """The count in a row and a column; for None, the sum over them all."""
        places = product([row] if row else self.classes, [column] if column else self.classes)
        return sum(self.raw.holding(self._cell(*place)).whole(0) for place in places)

    @property
    def diagonal(self) -> list[Exact]:
        return [self.count(name, name) for name in self.classes]

    def _check_totals(self) -> None:
        """Refuse a printed total that is not the sum of its counts."""
        for (row, column), cell in self.printed.cells.items():
            if cell != GAP and self.raw.holding(cell).number() != self.count(row, column):
                which = f"row {row}" if row else f"column {column}" if column else "the whole matrix"
                raise self.raw.error(
                    f"These figures conflict: {which} adds up to {self.count(row, column)}, not {cell}. "
                    "Check them."
                )
        if not self.count(None, None):
            raise self.raw.error("Every count is 0. Check the matrix.")

    def _check_rates(self) -> None:
        """Refuse a rate, as randomForest or caret prints it, that does not follow from the counts."""
        for name, cell in self.printed.row_errors.items():
            size = self.count(name, None)
            wrong, stated = size - self.count(name, name), self.raw.holding(cell).maybe_typed()
            # The column may hold shares, percentages or counts.
            if size and stated and stated.value != wrong and not agrees(stated, Fraction(100 * wrong, size)):
                self._compare(f"error rate of row {name}", cell, wrong, size)
        right, n = sum(self.diagonal), self.count(None, None)
        for start in _FOREST_RATES.values():
            self._compare("error rate", _stated(self.printed.above, start), n - right, n)
        self._compare("accuracy", _stated(self.printed.below, "Accuracy :"), right, n)
        if (positive := self.printed.positive) and self.printed.rows_are:
            are_actual = self.printed.rows_are == "actual"
            positives = self.count(positive, None) if are_actual else self.count(None, positive)
            stated_rate = _stated(self.printed.below, "Sensitivity :")
            self._compare("sensitivity", stated_rate, self.count(positive, positive), positives)

    def _compare(self, rate: str, printed: str, part: Exact, whole: Exact) -> None:
        stated = self.raw.holding(printed).maybe_typed()
        if stated and whole and not agrees(stated, Fraction(part, whole)):
            raise self.raw.error(
                f"The {rate} is printed as {printed}, but the counts give {part}/{whole} = "
                f"{decimal(Fraction(part, whole))}. Check them, or paste the counts alone."
            )

    def rows_are(self) -> str:
        """Whether the rows are the actual or the predicted classes."""
        if self.printed.rows_are:
            return self.printed.rows_are
        pairs = [(row, column) for row, column in product(self.classes, repeat=2) if row != column]
        row, column = next((pair for pair in pairs if self._cell(*pair) not in (GAP, "0")), pairs[0])
        count = self._cell(row, column)
        offers = [
            Offer(f"Actual: {count} are really {row}, but were predicted to be {column}.", "rows", "actual"),
            Offer(f"Predicted: {count} were predicted to be {row}, but are {column}.", "rows", "predicted"),
        ]
        question = "Are the rows the actual or the predicted classes? In R's table(a, b), the rows are a."
        raise Ambiguous(question, offers, self.raw.place)

    def sizes(self, rows_are: str) -> dict[str, Exact]:
        """How many are really of each class. Empty where some count is missing."""
        places = {name: (name, None) if rows_are == "actual" else (None, name) for name in self.classes}
        return {} if self.has_gaps else {name: self.count(*place) for name, place in places.items()}

    def figures(self, positive: str, rows_are: str) -> dict[str, Raw]:
        """TP, FP, FN and TN. Where some are missing, the others and the totals."""
        if len(self.classes) > 2:
            self.count(None, None)  # with a gap, the other classes could not be pooled
        places: dict[str | None, int] = {name: 0 if name == positive else 1 for name in self.classes}
        if self.has_gaps:
            places[None] = 2
        sums: dict[str, Exact] = {}
        for (row, down), (column, across) in product(places.items(), repeat=2):
            name = _PLACES[down][across] if rows_are == "actual" else _PLACES[across][down]
            if (cell := self._cell(row, column)) != GAP:
                sums[name] = sums.get(name, 0) + self.raw.holding(cell).number(0)
        return {name: self.raw.holding(str(count)) for name, count in sums.items()}

    def absences(self, rows_are: str | None) -> list[str]:
        """A sentence on the classes that have no row or no column, since a paste may have lost one."""
        grid, sentences = self.printed.grid, []
        columns_are = OTHER_SIDE.get(rows_are or "")
        for part, present, side in (("row", grid.labels, rows_are), ("column", grid.columns, columns_are)):
            if absent := listed([name for name in self.classes if name not in present], "or"):
                meanings = {"actual": f"none is really {absent}", "predicted": "it was never predicted"}
                meaning = meanings.get(side or "", "its counts are 0")
                sentences.append(f"There is no {part} for {absent}, so {meaning}.")
        return sentences

    def reading(self, positive: str, rows_are: str) -> str:
        """How the matrix was read."""
        sentences = [f"The rows are the {rows_are} classes.", *self.absences(rows_are)]
        sentences.append(f"The positive class is {positive}.")
        if len(self.classes) > 2:
            rest = listed([name for name in self.classes if name != positive])
            sentences.append(f"{rest} count as one class, in the accuracy too.")
        return " ".join(sentences)


def _stated(lines: Sequence[str], start: str) -> str:
    """The figure after the colon, on the first line that starts so."""
    return next((line.partition(":")[2].strip() for line in lines if line.strip().startswith(start)), "")


def _chosen(matrices: Sequence[PrintedMatrix], raw: Raw, keys: Keys) -> PrintedMatrix:
    """The matrix that is meant, where a paste holds several."""
    if not matrices:
        raise raw.error(
            "This is no matrix with its classes as labels. Type its counts, as in: tp=57 fp=30 fn=27 tn=86"
        )
    if len(matrices) == 1:
        return matrices[0]
    if len(matrices) > len(_ORDINALS):
        raise raw.error(f"This holds {len(matrices)} matrices. Paste one at a time.")
    is_forest = len(matrices) == 2 and _stated(matrices[1].above, _FOREST_RATES["test"])
    named = dict(zip(_FOREST_RATES if is_forest else _ORDINALS, matrices))
    if name := keys.chosen(named):
        return named[name]
    offers = [Offer(_described(name, matrix), "reading", name) for name, matrix in named.items()]
    raise Ambiguous(f"This holds {len(matrices)} confusion matrices. Which is meant?", offers, raw.place)


def _described(name: str, matrix: PrintedMatrix) -> str:
    title = _FOREST_TITLES.get(name, f"The {name}")
    return f"{title}, whose first row has {listed(matrix.grid.cells[0])}."
