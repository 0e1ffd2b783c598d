"""Where a table's rows come from: a text file, a workbook, or columns in a problem file."""

import io
import re
from collections.abc import Collection
from pathlib import Path

from impcalc.read.files import LARGEST_TABLE, WORKBOOK_SUFFIXES, as_text, read_bytes
from impcalc.read.raw import Raw
from impcalc.read.tables.grid import CellGrid, grid_of
from impcalc.read.tables.text import read_text_grid
from impcalc.read.typed.words import ARGUMENTS
from impcalc.working.errors import quoted

MOST_QUESTION_ROWS, _MOST_QUESTION_BYTES = 2000, 200_000  # a larger table is a data set


def table_path(raw: Raw) -> Path | None:
    """The file that a table's key names; None where it holds the table itself."""
    return (
        raw.origin.folder / raw.value.strip()
        if isinstance(raw.value, str) and "\n" not in raw.value
        else None
    )


def is_large(text: Raw, most_rows: int = MOST_QUESTION_ROWS) -> bool:
    """Whether it is a data set, whose columns the options name, and not a question's table."""
    path = table_path(text)
    if path is None:
        return len(str(text.value)) > _MOST_QUESTION_BYTES or str(text.value).count("\n") > most_rows + 1
    try:
        return path.stat().st_size > _MOST_QUESTION_BYTES or path.read_bytes().count(b"\n") > most_rows + 1
    except OSError:  # which the reader of large tables will report
        return True


def read_grid(
    raw: Raw, wanted: Collection[str], sheet: Raw | None, held_out: bool = False, may_ask: bool = True
) -> CellGrid:
    """The rows of the table that `raw` holds or names.

    `wanted` holds the column names that the problem uses, as keywords. The other arguments choose a
    workbook's sheet, as in `read_workbook`.
    """
    path = table_path(raw)
    workbook = path is not None and path.suffix.lower() in WORKBOOK_SUFFIXES
    if sheet and not workbook:
        raise sheet.error("Only a workbook has sheets. Leave this out.")
    if isinstance(raw.value, dict) and raw.value:
        return _from_columns(raw)
    raw.text("a file name, CSV text in a | block, or a list for each column")
    if path is None:
        return read_text_grid(io.StringIO(str(raw.value), newline=None), raw.origin.name, raw.line)
    if re.search(r"[,;\t].*\s.*[,;\t]", path.name):
        raise raw.error("The table's lines have run together. Write 'data: |' and indent the rows below it.")
    data = read_bytes(path, LARGEST_TABLE)
    if workbook:
        from impcalc.read.tables.workbook import read_workbook

        return read_workbook(data, str(path), wanted, sheet, held_out, may_ask)
    return read_text_grid(as_text(data, str(path)), str(path), 0)


def _from_columns(raw: Raw) -> CellGrid:
    columns = {
        name: column.items("a list, such as [1, 2, 3]") for name, column in raw.pairs("columns").items()
    }
    first, length = next((name, len(column)) for name, column in columns.items())
    for name, column in columns.items():
        if len(column) != length:
            raise raw.pairs("columns")[name].error(
                f"This column has {len(column)} values, and {quoted(first)} has {length}. "
                "Write NA for a missing one."
            )
    cells = [
        ["" if cell.value is None else cell.text("one value") for cell in column]
        for column in columns.values()
    ]
    grid = grid_of(raw.place, enumerate(map(list, [columns, *zip(*cells)])))
    return grid._replace(sideways=True, is_typed=raw.origin == ARGUMENTS)
