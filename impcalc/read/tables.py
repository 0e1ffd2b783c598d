"""The one way in to a table: its rows, its header, and no row of totals below them."""

import math
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from impcalc.core.table import Floats
from impcalc.read.columns import Columns
from impcalc.read.grid import read_grid, table_path
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.sheet import Sheet
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import fold, keyword

TOTALS = {"total", "totals", "grand total", "sum", "all"}
_MEANS = {"mean", "average", "overall"}


def read_table(
    raw: Raw, keys: Keys, decimal: str | None, wanted: Iterable[str], chosen: Raw | None
) -> Columns:
    """`wanted` holds column names that the problem uses, which help to tell the header, and the
    sheet of a workbook where none is `chosen`."""
    keys.inputs += filter(None, [table_path(raw)])
    names = set(map(keyword, wanted))
    columns = Columns(Sheet(read_grid(raw, names, chosen), names), decimal)
    sheet = columns.sheet
    word = sheet.last_cell(next(iter(sheet.columns))).strip()
    if len(sheet) > 1 and fold(word).rstrip(":") in TOTALS | _MEANS:
        if _sums_up(columns):
            sheet.drop_last_row()
            sheet.notes.append(f"The last row, {quoted(word)}, sums up the others and was left out.")
        elif sheet.labels is not None:
            message = (
                f"The row {quoted(word)} does not sum up the others. Delete it, or give it another name."
            )
            raise InputError(message, sheet.place(len(sheet) - 1))
    return columns


def _sums_up(columns: Columns) -> bool:
    """A level may be called Total too, so the last row's figures must be their columns' sums or means."""
    filled = [name for name in list(columns.sheet.columns)[1:] if columns.sheet.last_cell(name).strip()]
    with suppress(InputError):
        return all(_is_sum_or_mean(*np.split(columns.numbers(name), [-1])) for name in filled)
    return False


def _is_sum_or_mean(values: Floats, last: Floats) -> bool:
    whole, present = np.nansum(values), int((~np.isnan(values)).sum()) or 1
    summaries = (whole, whole / present, whole / len(values))
    return any(math.isclose(last[0], summary, rel_tol=0.002, abs_tol=0.005) for summary in summaries)
