"""Telling a title or a note beside a table from a row whose cells have run together."""

import re

from impcalc.read.tables.grid import MISSING_NUMBER, NUMERAL, mostly_numbers
from impcalc.working.labels import MISSING, fold

# As in "Source: our records", "Grand Total" or a sentence. "Total loss" may be a level.
_NEVER_DATA = re.compile(r"[^\W\d]:|(grand|sub)\W?total|\w[.?!]\s*$", re.IGNORECASE)


def looks_like_note(cells: list[str]) -> bool:
    words = cells[0].split()
    return len(cells) == 1 and (len(words) > 2 or ":" in cells[0]) and any(map(str.isalpha, cells[0]))


def could_be_row(text: str, sample: list[list[str]], separator: str) -> bool:
    """Whether the text is mostly numbers, or has one for each column of them.

    Where there is no such column, any of the levels will do. `sample` holds some rows of the table.
    """
    words, columns = text.split(), list(zip(*sample))
    if _NEVER_DATA.search(text) or (separator != " " and len(words) != len(columns)):
        return False
    if numeric := sum(map(mostly_numbers, columns)):
        missing = MISSING | MISSING_NUMBER
        numbers = sum(1 for word in words if NUMERAL.fullmatch(word) or fold(word) in missing)
        return numbers >= numeric or numbers > len(words) / 2
    return any(word in column for word in words for column in columns)
