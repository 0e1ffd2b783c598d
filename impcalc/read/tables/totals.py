"""Leaving out the rows that sum up other rows: totals, subtotals, and statistics such as a mean.

A row is left out only when every column that can be added agrees, and it is labelled as a total or not at
all. A real row may add up by chance, so where the evidence is weaker the row is kept, or the user is asked.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from impcalc.core.fitting.dataset import Ints, Mask
from impcalc.read import vocabulary as words
from impcalc.read.tables.columns import TypedColumns
from impcalc.read.tables.row_statistics import RowLabel, is_rate, row_labels, terms_of
from impcalc.read.vocabulary import TOTAL, Meaning, heading
from impcalc.working.errors import Ambiguous, InputError, Offer, quoted
from impcalc.working.labels import listed

_LONGEST_FOOTER = 30  # rows
_MOST_MISSES = 100  # after so many, the rows above the footer that look like totals are just data


# Evidence is counted in the numbers that a figure adds up, and the cells that its row leaves blank.
_SOME_EVIDENCE, _STRONG_EVIDENCE = 3, 4


class _Verdict(Enum):
    DATA = "data"
    DOUBTFUL = "doubtful"
    SUMMARY = "total"


class _Agreement(NamedTuple):
    """How a row's figures compare with some other rows."""

    terms: list[int]  # for each figure that agrees, how many numbers it adds up; 1 for a mean or the like
    misfits: int  # the figures that do not agree
    blanks: int  # the row's empty cells

    @property
    def is_whole(self) -> bool:
        return bool(self.terms) and not self.misfits

    @property
    def has_sum(self) -> bool:
        return any(count > 1 for count in self.terms)

    @property
    def evidence(self) -> int:
        return sum(self.terms) + self.blanks


def drop_totals(columns: TypedColumns) -> None:
    """Take the summary rows out of the sheet, and say so. Ask about those that are in doubt."""
    sheet, finder = columns.sheet, _SummaryRows(columns)
    verdicts = finder.verdicts()
    doubtful = [row for row, verdict in verdicts.items() if verdict is _Verdict.DOUBTFUL]
    meant = columns.keys.chosen(["total", "data"]) if doubtful else None
    if doubtful and not meant:
        raise _question(doubtful, finder)
    dropped = [row for row in verdicts if meant == "total" or row not in doubtful]
    if (stranger := finder.among_statistics(dropped)) is not None:
        message = "This row stands among the table's summary rows. Delete it, or move it above them."
        raise InputError(message, sheet.place(stranger))
    if finder.ends_in_a_false_total(verdicts):
        sheet.decide(f"The {finder.name([finder.last])} does not sum up the others, so it was kept.")
    if dropped:
        verbs = "sum up others, and were" if dropped[1:] else "sums up others, and was"
        sheet.decide(f"The {finder.name(dropped)} {verbs} left out.")
        sheet.drop(np.array(dropped))


def _question(rows: list[int], finder: "_SummaryRows") -> Ambiguous:
    name, cells = finder.name(rows), ", ".join(filter(None, finder.sheet.row(rows[0])))
    size = len(finder.sheet)
    if rows[1:]:
        question = f"Do the {name} sum up other rows?"
        total, data = "Yes: leave them out.", f"No: they are among the {size} observations."
    else:
        question = f"Does the row {quoted(cells)} sum up other rows?"
        total, data = "Yes: leave it out.", f"No: it is one of the {size} observations."
    offers = [Offer(total, "reading", "total"), Offer(data, "reading", "data")]
    return Ambiguous(question, offers, finder.sheet.place(rows[0]))


class _SummaryRows:
    """Finds the rows of one table whose figures are those of other rows."""

    def __init__(self, columns: TypedColumns) -> None:
        self.sheet = sheet = columns.sheet
        self.last = len(sheet) - 1
        self.figures = {name: columns.figures(name) for name in sheet.columns}
        self.numeric = {
            name: found.values for name, found in self.figures.items() if found.words.mean() <= 0.5
        }
        self.labels = {row: label for cells in sheet.columns.values() for row, label in row_labels(cells)}
        self.times = Counter(label.text for label in self.labels.values())

    def verdicts(self) -> dict[int, _Verdict]:
        """The rows that are, or may be, no data."""
        suspects = {*self.labels, *self._with_gaps().tolist(), self.last}
        while True:
            found, levels = self._agreeing(sorted(suspects))
            verdicts = {row: self._verdict(row, found) for row in found}
            data = {row for row in found if verdicts[row] is _Verdict.DATA}
            levels.update(self.labels[row].text for row in data if row in self.labels)
            data.update(row for row, label in self.labels.items() if label.text in levels)
            if data.isdisjoint(found):
                return verdicts
            suspects -= data  # they belong in the sums of the rows below them, so look again

    def name(self, rows: list[int]) -> str:
        """Some rows for a sentence: by their labels, or else by their lines."""
        noun = "rows" if rows[1:] else "row"
        if all(row in self.labels for row in rows):
            texts = dict.fromkeys(quoted(self.labels[row].text) for row in rows)
            return f"{noun} {listed(list(texts), most=4)}"
        return f"{noun} on {self.sheet.name_lines(np.array(rows))}"

    def among_statistics(self, dropped: list[int]) -> int | None:
        """A row such as `Range`, that is not understood and stands below one such as `Min`."""
        labels = {row: self.labels[row] for row in dropped if row in self.labels}
        of_table = [row for row, label in labels.items() if label.level is None and self._is_unique(label)]
        footer = [row for row in of_table if row and labels[row].statistic is not TOTAL]
        below = range(min(footer, default=self.last + 1), self.last + 1)
        return next((row for row in below if row not in dropped), None)

    def ends_in_a_false_total(self, verdicts: dict[int, _Verdict]) -> bool:
        """Whether the last row is called a total, as no other is, and yet is none."""
        label = self.labels.get(self.last)
        return bool(label and label.is_total and self.last not in verdicts and self._is_unique(label))

    def _is_unique(self, label: RowLabel) -> bool:
        return self.times[label.text] == 1

    def _label_text(self, row: int) -> str | None:
        return self.labels[row].text if row in self.labels else None

    def _with_gaps(self) -> Ints:
        """The rows that might be totals with no label. Those come only in a table that ends in one."""
        empty = np.array([cells.empty for cells in self.sheet.columns.values()])
        if not empty[:, -1].any():
            return np.array([], np.intp)
        like_last = (empty == empty[:, -1:]).all(axis=0)
        has_words = np.any([found.words for found in self.figures.values()], axis=0)
        return np.flatnonzero(like_last | (empty.any(axis=0) & ~has_words))

    def _agreeing(self, suspects: list[int]) -> tuple[dict[int, _Agreement], set[str]]:
        """The suspects that may sum up other rows, and the labels that some row of data has."""
        found: dict[int, _Agreement] = {}
        levels: set[str] = set()
        is_data, misses = np.ones(len(self.sheet), np.bool_), 0
        for row in suspects:
            label = self.labels.get(row)
            has_given_up = misses > _MOST_MISSES and row < self.last - _LONGEST_FOOTER
            if has_given_up or self._label_text(row) in levels:
                continue
            best = self._best_agreement(row, self._blocks(row, list(found), is_data))
            if best.is_whole or self._is_flawed_total(row, best):
                found[row], is_data[row] = best, False
            else:
                misses += 1
                levels |= {label.text} if label else set()
        return found, levels

    def _is_flawed_total(self, row: int, agreement: _Agreement) -> bool:
        """Whether a row is labelled as a total, and looks like one, although its figures do not all agree."""
        label = self.labels.get(row)
        if not label:
            return False
        is_in_footer = all(below in self.labels for below in range(row, self.last + 1))
        looks_so = is_in_footer and (agreement.has_sum or agreement.blanks > 0)
        return label.is_never_a_level or (label.is_total and looks_so and self._is_unique(label))

    def _blocks(self, row: int, earlier: list[int], is_data: Mask) -> Iterator[Ints]:
        """The sets of rows that this one might sum up. `earlier` are the summary rows above it."""
        label = self.labels.get(row)
        for start in [*reversed(earlier[-_LONGEST_FOOTER:]), 0]:
            yield start + np.flatnonzero(is_data[start:row])
        if label and label.level is not None:
            yield label.level
        if label and earlier:  # the rows above the footer
            yield np.flatnonzero(is_data[: earlier[-1]])
        if label and (row == 0 or 0 in earlier):  # totals may head their rows
            following = (other for other in self.labels if other > row)
            yield np.arange(row + 1, min(following, default=len(is_data)))
            yield np.delete(np.arange(len(is_data)), list(self.labels))

    def _best_agreement(self, row: int, blocks: Iterator[Ints]) -> _Agreement:
        """The row's agreement with the first block that it wholly fits, or else with the nearest."""
        blanks = sum(bool(cells.empty[row]) for cells in self.sheet.columns.values())
        label = self.labels.get(row)
        if label and label.is_total and blanks == len(self.sheet.columns) - 1 > 0:
            return _Agreement([1], 0, blanks)  # a label with nothing beside it
        best = _Agreement([], 0, blanks)
        for block in (block for block in blocks if len(block) >= (label.fewest_rows if label else 2)):
            terms = self._terms(row, block, label.statistic if label else TOTAL)
            agreeing = [count for count in terms if count is not None]
            found = _Agreement(agreeing, len(terms) - len(agreeing), blanks)
            if found.is_whole and (label or found.has_sum):
                return found
            if label and sum(agreeing) > sum(best.terms):
                best = found
        return best

    def _terms(self, row: int, block: Ints, statistic: Meaning) -> list[int | None]:
        """For each of the row's figures, how many of the block's numbers it stands for; None for a misfit."""
        filled = {name: values for name, values in self.numeric.items() if not np.isnan(values[row])}
        is_run = block[-1] - block[0] + 1 == len(block)
        rows = slice(block[0], block[-1] + 1) if is_run else block  # a slice copies no column
        above = {name: values[rows] for name, values in filled.items()}
        terms = {name: terms_of(statistic, filled[name][row], above[name]) for name in filled}
        # A row with no label is a summary only by a sum, so without one its rates need no trial.
        fewest_terms = 1 if row in self.labels else 2
        if statistic in (TOTAL, words.AVERAGE) and any(n >= fewest_terms for n in terms.values() if n):
            added = [above[name] for name in filled if terms[name]]
            for name in (name for name in filled if terms[name] is None):
                is_percentage = "%" in self.sheet.columns[name].text(row)
                terms[name] = 0 if is_rate(filled[name][row], above[name], added, is_percentage) else None
        return list(terms.values())

    def _verdict(self, row: int, found: dict[int, _Agreement]) -> _Verdict:
        """Weigh the evidence that one of the rows `found` is a summary."""
        label, agreement = self.labels.get(row), found[row]
        if not agreement.is_whole:
            return _Verdict.DOUBTFUL
        is_framed = any(end in found and found[end].is_whole for end in (0, self.last))
        is_borne_out = any(self._bears_out(other, row, found[other]) for other in found if other != row)
        if not label:
            return self._without_label(row, agreement, is_borne_out) if is_framed else _Verdict.DATA
        if label.has_other_words:
            return _Verdict.DOUBTFUL if agreement.evidence >= _SOME_EVIDENCE else _Verdict.DATA
        if label.is_never_a_level:
            return _Verdict.SUMMARY
        # A level's name comes again, and its figure may well equal the row above it, or a mean.
        is_sure = agreement.has_sum or label.level is not None or self._is_unique(label)
        if is_borne_out and (is_framed or not label.is_total):
            return _Verdict.SUMMARY if is_sure else _Verdict.DOUBTFUL
        if row in (0, self.last) and agreement.evidence:  # where summary rows are expected
            return _Verdict.SUMMARY if is_sure and agreement.evidence > 1 else _Verdict.DOUBTFUL
        return _Verdict.SUMMARY if label.is_total and agreement.evidence >= _SOME_EVIDENCE else _Verdict.DATA

    def _bears_out(self, other: int, row: int, agreement: _Agreement) -> bool:
        """Whether another summary row, with this agreement, makes it likelier that the row is one."""
        label, own = self.labels.get(other), self.labels.get(row)
        if not agreement.is_whole:
            return False
        if agreement.has_sum or not (label and own):
            return agreement.has_sum
        if label.statistic is own.statistic:
            return label.level is not None  # as East Average bears out West Average
        # Max bears out Min: by one figure if they stand together, and otherwise by more.
        return agreement.evidence > (0 if abs(other - row) == 1 else 1)

    def _without_label(self, row: int, agreement: _Agreement, is_borne_out: bool) -> _Verdict:
        """Weigh the evidence for a row that names no statistic."""
        if any(heading(cell).has(words.TOTAL_AS_LEVEL) for cell in self.sheet.row(row)):
            return _Verdict.DATA
        evidence = max(agreement.terms) + agreement.blanks + is_borne_out
        figures = [abs(values[row]) for values in self.numeric.values() if not np.isnan(values[row])]
        # A lone figure of a digit or two is often a sum by chance.
        digits = len(str(int(figures[0])))
        is_supported = is_borne_out or len(figures) > 1
        is_blank = agreement.blanks and not any(found.words[row] for found in self.figures.values())
        is_strong = evidence >= _STRONG_EVIDENCE
        if is_blank and is_strong and (is_supported or digits > 1):
            return _Verdict.SUMMARY
        if is_blank and evidence >= _SOME_EVIDENCE:
            return _Verdict.DOUBTFUL
        return _Verdict.DOUBTFUL if is_strong and (is_supported or digits > 2) else _Verdict.DATA
