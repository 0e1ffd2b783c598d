"""The rows of a spreadsheet, as text."""

import io
import zipfile
from collections.abc import Collection

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from impcalc.read.files import LARGEST_TABLE, check_size
from impcalc.read.grid import MOST_CELLS, SAMPLE, Grid
from impcalc.read.raw import Raw
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import find, keyword, listed


def read_workbook(data: bytes, name: str, wanted: Collection[str], chosen: Raw | None) -> Grid:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            check_size(sum(part.file_size for part in parts), LARGEST_TABLE, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data), load_merged_cells=False)
        names = [meta.name for meta in book.sheets_metadata if meta.visible == SheetVisibleEnum.Visible]
        if chosen and not find(chosen.text(), book.sheet_names):
            raise chosen.error(f"{name} has no such sheet. {suggest(chosen.text(), book.sheet_names)}")
        sheets = map(
            book.get_sheet_by_name, [find(chosen.text(), book.sheet_names) or ""] if chosen else names
        )
        sheet = next(
            (sheet for sheet in sheets if chosen or _fits(sheet, wanted)), None
        ) or book.get_sheet_by_index(0)
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise InputError(
            f"Cannot read this workbook ({error}). Save it again as xlsx or CSV.", name
        ) from None
    if sheet.height * sheet.width > MOST_CELLS:
        raise InputError(
            f"The sheet spans over {MOST_CELLS:,} cells, the limit. Use fewer rows or columns.", name
        )
    rows = ([_cell_text(cell) for cell in row] for row in sheet.to_python(preserve_errors=True))
    others = [quoted(other) for other in names if other != sheet.name]
    notes = (
        (f"Read the sheet {quoted(sheet.name)}, not {listed(others, 'or')}; --sheet chooses.",)
        if others
        else ()
    )
    return Grid(
        f"{name}, sheet {quoted(sheet.name)}", enumerate(rows, (sheet.start or (0, 0))[0] + 1), notes=notes
    )


def _fits(sheet: CalamineSheet, wanted: Collection[str]) -> bool:
    if sheet.height < 2 or sheet.width < 2:
        return False
    return not wanted or any(
        keyword(str(cell)) in wanted for row in sheet.to_python(nrows=SAMPLE) for cell in row
    )


def _cell_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(getattr(cell, "value", cell))
