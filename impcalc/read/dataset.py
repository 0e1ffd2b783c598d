"""A sheet as rows to learn from: its response, frequencies and predictors."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from impcalc.core.conditions import Interval
from impcalc.core.table import Column, Dataset, Ints, Levels, is_missing, take
from impcalc.read.columns import Columns
from impcalc.read.conditions import parse_condition, unquoted
from impcalc.read.keys import Keys
from impcalc.read.models import ResponseFile
from impcalc.read.nodes import MOST_CLASSES
from impcalc.read.raw import Raw
from impcalc.read.sheet import read_sheet
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import counted, find, find_column, listed

_LOGARITHM = re.compile(r"(?:log|ln)\((.+)\)", re.IGNORECASE)
_MOST_COUNT = 10**12


class Table:
    """One table of a problem. `rows` holds the sheet's row for each row of the dataset."""

    def __init__(self, raw: Raw, file: ResponseFile, keys: Keys, wanted: Sequence[str] = ()) -> None:
        self.file, self.keys = file, keys
        names = [
            *re.split(r"\s*[()<>=≤≥!]+\s*", file.target or ""),
            file.target or "",
            *(file.count or ()),
            *wanted,
        ]
        self.sheet = read_sheet(raw, keys, filter(None, names))
        self.columns = Columns(self.sheet, file.decimal)
        self.used: list[str] = []  # the columns that are no predictors
        self.rows: Ints = np.arange(len(self.sheet))

    def place(self, row: int, column: str) -> str:
        return self.sheet.place(int(self.rows[row]), column)

    def responses(self, classify: bool | None, zero_one_classes: bool = True) -> Dataset:
        """The rows with a response, as yet without predictors. If `classify` is None, the cells decide."""
        file, sheet = self.file, self.sheet
        counts = [self._counts(name) for name in file.count or ()]
        response: Column
        if file.target:
            if len(counts) > 1:
                raise self.keys.error(
                    "count",
                    "With a target, count names one frequency column. "
                    "For a column for each class, leave out target.",
                )
            response = self._target(file.target, classify, zero_one_classes)
            frequencies = counts[0] if counts else np.ones(len(sheet), np.intp)
        elif len(counts) > 1 and classify is not False:
            self.rows = np.repeat(self.rows, len(counts))
            response = Levels(np.tile(np.arange(len(counts)), len(sheet)), tuple(self.used))
            frequencies = np.column_stack(counts).ravel()
        else:
            columns = listed([name for name in sheet.columns if name], most=30)
            raise self.keys.error(
                "data",
                f"Name the response with --target COLUMN, or 'target' in a file. The columns are {columns}.",
            )
        absent = is_missing(response)
        self.dropped = int(absent.sum())
        if self.dropped:
            sheet.notes.append(f"Dropped {counted(self.dropped, 'row')} with no response.")
        kept = np.flatnonzero(~absent & (frequencies > 0))
        if not len(kept):
            raise InputError(
                "No row has a response and a count above 0. Check the target column.", sheet.name
            )
        self.rows = self.rows[kept]
        labels = self.rows + 1
        if sheet.labels is not None and sheet.labels not in self.used:
            labels = np.array(sheet.cells(sheet.labels), np.dtypes.StringDType())[self.rows]
        return Dataset(
            {}, file.target or "class", self._ordered(take(response, kept)), frequencies[kept], labels
        )

    def column(self, name: str, levels: bool | None) -> Column:
        """A column for the dataset's rows, as levels, as numbers, or (None) as its cells suggest."""
        read = (
            self.columns.inferred
            if levels is None
            else self.columns.levels
            if levels
            else self.columns.numbers
        )
        column = read(name)
        return column if len(self.rows) == len(self.sheet) and self.file.target else take(column, self.rows)

    def like(self, predictors: Mapping[str, bool], where: Raw) -> dict[str, Column]:
        """The columns that a tree tests: for each predictor, whether it has levels."""
        return {
            name: self.column(self.sheet.find(name, where), levels) for name, levels in predictors.items()
        }

    def predictors(
        self, chosen: Sequence[str] | None, categorical: Sequence[str] | None
    ) -> dict[str, Column]:
        sheet = self.sheet
        names = [sheet.find(name, self.keys.all["predictors"]) for name in chosen or ()]
        levels = {sheet.find(name, self.keys.all["categorical"]) for name in categorical or ()}
        for name in set(names) & set(self.used):
            raise self.keys.error(
                "predictors",
                f"{quoted(name)} gives the response or the counts. Leave it out of the predictors.",
            )
        names = names or [name for name in sheet.columns if name not in (sheet.labels, *self.used)]
        found = {}
        for name in names:
            column = self.column(name, True if name in levels else None)
            if is_missing(column).all():
                sheet.notes.append(f"{name} is empty, and is no predictor.")
                continue
            if isinstance(column, Levels) and not (chosen or name in levels or self.file.count):
                self._refuse_identifier(name, column, alone=len(names) == 1)
            found[name] = column
        if not found:
            raise InputError(
                "The table has no column to split on. Add a predictor, or name one with --predictors.",
                sheet.name,
            )
        return found

    def _refuse_identifier(self, name: str, column: Levels, alone: bool) -> None:
        rows, levels = int((column.codes >= 0).sum()), len(np.unique(column.codes[column.codes >= 0]))
        if (levels == rows and rows > (6 if alone else 3)) or (rows >= 50 and levels > 0.9 * rows):
            raise InputError(
                f"This column has {levels} different texts in {rows} rows, "
                "so a split on it would only learn the rows by heart. "
                f"Choose the others with --predictors, or keep it with --categorical {quoted(name)}.",
                f"{self.sheet.name}, column {quoted(name)}",
            )

    def _counts(self, name: str) -> Ints:
        name = self.sheet.find(name, self.keys.all["count"])
        self.used.append(name)
        values = self.columns.numbers(name)
        wrong = ~((values >= 0) & (values <= _MOST_COUNT) & (values == np.floor(values)))
        if wrong.any():
            raise InputError(
                f"A count is a whole number from 0 to {_MOST_COUNT:,}. Correct this one.",
                self.sheet.place(int(wrong.argmax()), name),
            )
        return values.astype(np.intp)

    def _target(self, text: str, classify: bool | None, zero_one_classes: bool) -> Column:
        where = self.keys.all["target"]
        plain = find_column(text, self.sheet.columns)
        logarithm = None if plain else _LOGARITHM.fullmatch(text)
        condition = None if plain or logarithm else parse_condition(text)
        name = self.sheet.find(
            logarithm[1] if logarithm else unquoted(condition.predictor) if condition else text, where
        )
        self.used.append(name)
        if condition and classify is False:
            raise where.error(
                "A condition gives two classes, and here the response must be a number. Name a column."
            )
        if isinstance(condition, Interval):
            values = self.columns.numbers(name)
            return Levels(np.where(np.isnan(values), -1, condition.holds(values, float)), ("No", "Yes"))
        if condition:
            levels = self.columns.levels(name)
            for level in condition.levels:
                if not find(level, levels.names):
                    raise where.error(f"{name} is never {quoted(level)}. {suggest(level, levels.names)}")
            return Levels(
                np.array([*map(condition.holds, levels.names), -1], np.intp)[levels.codes], ("No", "Yes")
            )
        if logarithm:
            if classify:
                raise where.error(
                    "A logarithm is a number, not a class. Leave out the measure and the classes."
                )
            values = self.columns.numbers(name)
            if (values <= 0).any():
                raise InputError(
                    "Only a number above 0 has a logarithm. Correct it, or write NA.",
                    self.sheet.place(int((values <= 0).argmax()), name),
                )
            return np.log(values)
        if classify is False:
            return self.columns.numbers(name)
        column = (
            self.columns.levels(name)
            if self.file.classes or name in self._categorical()
            else self.columns.inferred(name)
        )
        if not isinstance(column, Levels) and (
            classify or (zero_one_classes and np.isin(column[~np.isnan(column)], (0, 1)).all())
        ):
            column = self.columns.levels(name)
        if isinstance(column, Levels) and len(column.names) > MOST_CLASSES:
            raise where.error(
                f"The response has {len(column.names)} classes; the limit is {MOST_CLASSES}. "
                "For numbers, use the measure rss."
            )
        return column

    def _categorical(self) -> list[str | None]:
        return [
            find_column(name, self.sheet.columns) for name in getattr(self.file, "categorical", None) or ()
        ]

    def _ordered(self, response: Column) -> Column:
        classes = self.file.classes
        if not classes or not isinstance(response, Levels):
            return response
        positions = []
        for name in response.names:
            known = find(name, classes)
            if known is None:
                raise self.keys.error(
                    "classes",
                    f"The table has the class {quoted(name)}. Name every class: {listed(response.names)}.",
                )
            positions.append(classes.index(known))
        return Levels(np.array(positions, np.intp)[response.codes], tuple(classes))

    def description(self, data: Dataset) -> list[str]:
        """What was read, for the top of the output."""

        def kind(column: Column, noun: str) -> str:
            gaps = int(is_missing(column).sum())
            text = (
                f"{counted(len(column.names), noun)}: {listed(column.names, most=6)}"
                if isinstance(column, Levels)
                else "numbers"
            )
            return text + f"; {gaps} missing" * bool(gaps)

        numeric = [name for name, column in data.predictors.items() if kind(column, "level") == "numbers"]
        others = [
            f"{name} ({kind(column, 'level')})"
            for name, column in data.predictors.items()
            if name not in numeric
        ]
        predictors = [*[f"{listed(numeric, most=40)} (numbers)"] * bool(numeric), *others]
        size = counted(len(self.sheet), "row") + f", which stand for {data.n}" * bool(self.file.count)
        text = f"Read {size}. Response: {data.target} ({kind(data.response, 'class')})."
        text += f" Predictors: {'; '.join(predictors)}." * bool(predictors)
        if self.sheet.labels is not None and self.sheet.labels not in (*data.predictors, *self.used):
            text += f" {self.sheet.labels or 'The first column'} labels the rows."
        return [text, *dict.fromkeys(self.sheet.notes)]


def wants_classes(measure: str | None, classes: Sequence[str] | None, keys: Keys) -> bool | None:
    """Whether the options settle that the response is classes, or that it is numbers."""
    if measure == "rss" and classes:
        raise keys.error("classes", "RSS is for numbers, which have no classes. Leave out one of the two.")
    return True if classes or measure in ("gini", "entropy", "error") else False if measure == "rss" else None
