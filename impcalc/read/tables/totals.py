"""Rows that sum up other rows. A level may be called Total too, so their figures must show it."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import and_, or_

import numpy as np

from impcalc.core.fitting.dataset import Floats, Ints, Mask
from impcalc.read.tables.cells import Cells
from impcalc.read.tables.columns import Columns
from impcalc.read.tables.statistic_rows import StatisticRows
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import listed

SUMMARIES = {"total", "totals", "grand total", "sum", "all", "mean", "average", "overall"}
_LABEL = re.compile(
    r"\W*((.+\W)?(sub)?totals?|(sub)?totals?\W.+|sum|all( \w+)?|mean|average|avg|overall|combined)\W*", re.I
)
_NO_LEVEL = re.compile(r"grand|sub\W?total", re.IGNORECASE)
_MANY_TERMS = 4  # a figure is seldom the sum of so many by chance
_MOST_MISSES = 100  # after so many, the rows that look like totals are just data


def drop_totals(columns: Columns) -> None:
    sheet, last = columns.sheet, len(columns.sheet) - 1
    figures = [columns.figures(name) for name in sheet.columns]
    numeric = [found.values for found in figures if found.words.sum() <= len(sheet) / 2]
    labels = {row: label for cells in sheet.columns.values() for row, label in _labels(cells)}
    empties = [cells.empty for cells in sheet.columns.values()]
    gaps = reduce(or_, empties)
    words = np.sum([found.words for found in figures], axis=0)
    like_last = reduce(and_, (empty == empty[-1] for empty in empties))
    suspects = sorted({*labels, *np.flatnonzero(gaps & ((words == 0) | like_last)).tolist()})
    totals = []
    if suspects:
        stacked = np.column_stack(numeric or [np.full(len(sheet), np.nan)])
        totals = _totals(stacked, suspects, labels, gaps, words)
    if _is_total(labels.get(last, "")) and sum(not empty[last] for empty in empties) == 1:
        totals.append(last)  # a label with nothing beside it
    totals = sorted({*totals, *StatisticRows(sheet, numeric).besides(totals)})
    if last not in (*labels, *totals) and _ends_in_sums(numeric):
        message = "This row holds the sums of the others. Delete it if it is a total, or else move it up."
        sheet.problems.append(InputError(message, sheet.place(last)))
    alone = last in labels and list(labels.values()).count(labels[last]) == 1
    suspect = alone and labels[last].lower().strip(":") in SUMMARIES and last not in totals
    doubtful = [row for row in labels.keys() - {*totals} if _NO_LEVEL.search(labels[row])]
    if doubtful or (suspect and (gaps[last] or sheet.labels is not None) and _is_total(labels[last])):
        row = min(doubtful, default=last)
        message = f"The row {quoted(labels[row])} does not sum up the others. Delete it, or rename it."
        sheet.problems.append(InputError(message, sheet.place(row)))
    elif suspect and _is_total(labels[last]):
        sheet.decide(f"The row {quoted(labels[last])} does not sum up the others, so it was kept.")
    if totals:
        names = f"on {sheet.name_lines(np.array(totals))}"
        if all(row in labels for row in totals):
            names = listed(list(dict.fromkeys(quoted(labels[row]) for row in totals)), most=4)
        text = (
            f"rows {names} sum up others, and were" if totals[1:] else f"row {names} sums up others, and was"
        )
        sheet.decide(f"The {text} left out.")
        sheet.drop(np.array(totals))


def _is_total(label: str) -> bool:
    return "total" in label.lower() or label.lower().startswith("sum")


def _labels(cells: Cells) -> Iterator[tuple[int, str]]:
    """The cells that could name a total, with their rows."""
    words = " ".join(cells.patterns.texts).lower()
    if any(word in words for word in ("total", "sum", "all", "mean", "av", "combined")):
        rows = np.flatnonzero(cells.where(_LABEL.fullmatch))
        yield from zip(rows.tolist(), map(str.strip, cells.texts(rows)))


def _ends_in_sums(numeric: list[Floats]) -> bool:
    """Whether the last row's figures are sums, too many or too large to be so by chance."""
    sums = [values[-1] for values in numeric if values[-1] and _close(values[-1], np.nansum(values[:-1]))]
    all_sums = len(sums) == len(numeric) and (len(sums) > 1 or sum(sums) > 100)
    return (all_sums or sum(sums) > 1000) and len(numeric[0]) > _MANY_TERMS


def _close(figures: Floats, sums: Floats | float) -> Mask:
    """A spreadsheet may show each figure rounded."""
    return np.isclose(figures, sums, rtol=0.002, atol=0.005)


def _totals(
    figures: Floats, suspects: list[int], labels: dict[int, str], gaps: Mask, words: Ints
) -> list[int]:
    """The suspects that sum up the rows back to an earlier total, or those below them."""
    size, has_text = len(figures), bool(words.any())
    found: dict[int, int] = {}  # with the number of terms in its sum
    levels: set[str] = set()  # the labels that some row of data has
    above = np.zeros((1, 4, figures.shape[1]))  # the tallies since the top, and since each total
    done = misses = 0
    for row, following in zip(suspects, [*suspects[1:], size]):
        label = labels.get(row, "")
        if label in levels or (misses > _MOST_MISSES and row < size - 3):
            continue
        above, done = above + _tally(figures[done:row]), row
        blocks = list(above)
        if row == 0 or 0 in found:
            blocks.append(_tally(figures[row + 1 : following]))
        if row == 0:
            blocks.append(_tally(np.delete(figures, suspects, 0)))
        ordinary, blank = bool(words[row] > 1 and not gaps[row]), has_text and not words[row]
        if terms := max(_terms(figures[row], block, label, ordinary, blank) for block in blocks):
            found[row] = terms
            above, done = np.array([above[0], *above[1:][-50:], 0 * above[0]]), row + 1
        else:
            misses += 1
            levels |= {label} - {""}
    found = {row: terms for row, terms in found.items() if labels.get(row) not in levels}
    if max(found.values(), default=0) == 1:  # no sum at all: only a lone last row is surely no data
        return [size - 1] if [*found] == [size - 1] and words[-1] == 1 and size > 2 else []
    if len(found) == 1 and not found.keys() & labels and words[[*found]].any():  # a row that lacks a cell
        return [row for row, terms in found.items() if terms >= _MANY_TERMS]
    if size - 1 in found or (0 in found and 0 in labels):  # totals close a table, or open it
        return list(found)
    named = {row for row, label in labels.items() if gaps[row] or _NO_LEVEL.search(label)}
    return [row for row, terms in found.items() if terms >= _MANY_TERMS or (terms > 1 and row in named)]


def _tally(rows: Floats) -> Floats:
    """For each column: the sum, and how many cells are not 0, are filled, and there are."""
    filled = ~np.isnan(rows)
    counts = [(filled & (rows != 0)).sum(0), filled.sum(0), np.full(rows.shape[1], len(rows))]
    return np.array([np.nansum(rows, 0), *counts])


def _terms(row: Floats, tally: Floats, label: str, ordinary: bool, blank: bool) -> int:
    """How many figures add up to one of the row's; 1 where it only averages or repeats them; or else 0.

    An `ordinary` row has no gap, and other words than its label. A `blank` one lacks the others' words.
    """
    sums, terms, filled, rows = tally[:, ~np.isnan(row)]
    row = row[~np.isnan(row)]
    if not len(row) or not rows[0]:
        return 0
    added = _close(row, sums) & (terms > 1)
    if added.any():
        # Beside sums there may be rates, which add up to nothing.
        most = int(terms[added].max())
        enough = added.mean() >= 0.5 or _is_total(label) or most >= _MANY_TERMS or (blank and most > 2)
        named = _NO_LEVEL.search(label) or (_is_total(label) and added.all())
        if enough and (not ordinary or most >= _MANY_TERMS or named):
            return most
    alike = _close(row, sums) | _close(row, sums / np.maximum(filled, 1)) | _close(row, sums / rows)
    return int(bool(label) and alike.all() and (row.any() or _is_total(label)))
