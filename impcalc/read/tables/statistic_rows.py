"""Rows that name a statistic of other rows and hold it, such as `Max`, `Total East` or `East Average`.

A level may have such a name too, and fit by chance. So one such row is seldom enough.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from impcalc.core.fitting.dataset import Floats, Ints
from impcalc.read.tables.sheet import Sheet
from impcalc.working.errors import InputError
from impcalc.working.labels import fold


def _variances(values: Floats) -> list[float]:
    """Of a population, and of a sample."""
    return [float(np.var(values, ddof=lost)) for lost in (0, 1) if lost < len(values)]


# Each name, with the values that it may stand for.
_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    "(?:sub)?totals?|sum": np.sum,
    "mean|average|avg": np.mean,
    "median": np.median,
    "min|minimum": np.min,
    "max|maximum": np.max,
    "count": len,
    "sd|std|st(?:d|andard)?\\W*dev(?:iation|p)?": lambda values: np.sqrt(_variances(values)),
    "varp?|variance": _variances,
}
_NAME = re.compile(r"\b(?:" + "|".join(f"({name})" for name in _STATISTICS) + r")\b", re.IGNORECASE)
_LONGEST_FOOTER = 30
_FEWEST_ROWS = 3  # above a footer
_MOST_WORDS = 20_000  # a column with more holds identifiers, not levels


class _Label(NamedTuple):
    statistic: int  # its place in `_STATISTICS`
    of: str  # the rest of the label, which may be a level


def _label(name: re.Match[str]) -> _Label:
    assert name.lastindex
    rest = name.string[: name.start()] + name.string[name.end() :]
    return _Label(name.lastindex - 1, fold(re.sub(r"^\W*((of|for) )?|\W+$", "", rest)))


class StatisticRows:
    def __init__(self, sheet: Sheet, numeric: Sequence[Floats]) -> None:
        self.sheet, self.numeric = sheet, numeric
        self.labels = dict(sorted(self._labels()))

    def besides(self, totals: Collection[int]) -> list[int]:
        """The rows that hold a statistic of a level or of the whole table, other than these totals."""
        if self.labels.keys() <= {*totals}:
            return []
        of_levels = self._of_levels()
        return sorted({*of_levels, *self._footer({*totals, *of_levels})} - {*totals})

    def _labels(self) -> Iterator[tuple[int, _Label]]:
        for cells in self.sheet.columns.values():
            rows = np.flatnonzero(cells.where(_NAME.search))
            texts, codes = cells.distinct(rows)
            labels = [_label(name) for name in map(_NAME.search, texts) if name]
            yield from zip(rows.tolist(), map(labels.__getitem__, codes.tolist()))

    @cached_property
    def _rows_by_level(self) -> dict[str, list[int]]:
        wanted = {label.of for label in self.labels.values()} - {""}
        found = defaultdict(list)
        for cells in self.sheet.columns.values() if wanted else ():
            if not 0 < cells.word_count <= _MOST_WORDS:
                continue
            texts, codes = cells.distinct()
            levels = {code: level for code, level in enumerate(map(fold, texts)) if level in wanted}
            for row in np.flatnonzero(np.isin(codes, list(levels))).tolist():
                if row not in self.labels:
                    found[levels[codes[row]]].append(row)
        return found

    def _of_levels(self) -> list[int]:
        """A statistic counts if it is given for two levels or more, and is right each time."""
        by_statistic = defaultdict(list)
        for row, label in self.labels.items():
            if label.of in self._rows_by_level:
                by_statistic[label.statistic].append(row)
        return [row for rows in by_statistic.values() if rows[1:] and self._all_hold(rows) for row in rows]

    def _all_hold(self, rows: list[int]) -> bool:
        """Each is of all its level's rows, or of those since its label last came."""
        previous: dict[str, int] = {}
        for row in rows:
            level = self.labels[row].of
            every = np.unique(self._rows_by_level[level])
            latest = every[(every > previous.get(level, -1)) & (every < row)]
            if not (self._holds(row, latest) or self._holds(row, every)):
                return False
            previous[level] = row
        return True

    def _footer(self, known: set[int]) -> list[int]:
        """The statistics of the whole table, below it. The `known` rows are no data."""
        size = len(self.sheet)
        times = Counter(self.labels.values())  # a label that comes again is a level
        last = [row for row in self.labels if row >= max(size - _LONGEST_FOOTER, _FEWEST_ROWS)]
        last = [row for row in last if row not in known and times[self.labels[row]] == 1]
        for start, first in enumerate(last):
            data = np.setdiff1d(np.arange(first), list(known))
            held = [row for row in last[start:] if self._holds(row, data)]
            others = sorted(set(range(first, size)) - {*held, *known})
            if first not in held:
                continue
            several = len({self.labels[row].statistic for row in held}) > 1
            if several and others:
                message = "This row stands among the table's summary rows. Delete it, or move it above them."
                self.sheet.problems.append(InputError(message, self.sheet.place(others[0])))
            if several or (not others and (known or self._is_no_data(first))):
                return held
        return []

    def _is_no_data(self, row: int) -> bool:
        """Whether a lone statistic has an empty cell, or too many figures to fit by chance."""
        figures = [values[row] for values in self.numeric if abs(values[row]) > 1]
        return len(figures) > 1 or any(cells.empty[row] for cells in self.sheet.columns.values())

    def _holds(self, row: int, of: Ints) -> bool:
        """Whether most of the row's figures are its statistic of these rows. The rest may be rates."""
        statistic = list(_STATISTICS.values())[self.labels[row].statistic]
        fits = []
        for values in (values for values in self.numeric if not np.isnan(values[row])):
            present = values[of][~np.isnan(values[of])]
            rounding = np.clip(abs(values[row]) / 40, 0.005, 0.5)  # as a spreadsheet may show the figure
            fits.append(len(present) and np.isclose(statistic(present), values[row], 0, rounding).any())
        return sum(fits) > len(fits) / 2
