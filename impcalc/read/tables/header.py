"""Finding a table's header among the titles and row names that real files have, or that it has none."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from impcalc.read.tables.grid import MISSING_NUMBER, NUMERAL, Grid, Row, mostly_numbers
from impcalc.working.labels import MISSING, fold, keyword
from impcalc.working.notation import CURRENCIES

LABEL_NAME = re.compile(r"|id|#|rownames|unnamed: 0|(tree|obs|observation|row)\.?[ _]?(#|no|num|number|id)?")
SPLIT_AMOUNT = re.compile(rf"(^|,)[-{CURRENCIES}]*\d{{1,3}},\d{{3}}(\.\d+)?(,|$)")


def header_index(rows: list[Row], wanted: Collection[str]) -> int:
    """The header is the first row about as full as the data that is not a title or a group heading."""
    filled = [sum(1 for cell in cells if cell.strip()) for _, cells in rows]
    usual = max(Counter(filled).most_common(), key=lambda pair: (pair[1], pair[0]))[0]
    numeric = [any(map(NUMERAL.fullmatch, cells)) for _, cells in rows]

    def is_outdone(k: int) -> bool:
        apart = rows[k + 1][0] - rows[k][0] > 1 and not names_any(rows[k][1], wanted)
        fuller = filled[k + 1] > filled[k] or (apart and filled[k + 1] == filled[k])
        return fuller and not numeric[k + 1] and any(numeric[k + 2 :])

    candidates = [k for k, count in enumerate(filled[:-1]) if count >= usual - 1 and not is_outdone(k)]
    named = (index for index in candidates if names_any(rows[index][1], wanted))
    full = (k for k in candidates if filled[k] >= usual or filled[k] > 1 or not rows[k][1][0].strip())
    return next(named, next(full, 0))


def names_any(cells: list[str], wanted: Collection[str]) -> bool:
    return any(keyword(cell) in wanted for cell in cells)


def variables_across(rows: list[Row], wanted: Collection[str]) -> list[list[str]]:
    """The table's lines, if each is a variable, as a question prints them to save space."""
    lines = [cells for _, cells in rows if len(cells) > 1]
    if not 1 < len(lines) < 50 or len(set(map(len, lines))) > 1:
        return []
    columns = [column for column in zip(*lines) if any(map(str.strip, column))]
    first, *others = lines = [list(line) for line in zip(*columns)]
    numeric = [all(map(NUMERAL.fullmatch, line[1:])) for line in lines]
    if any(NUMERAL.fullmatch(line[0]) for line in lines) or not any(numeric):
        return []
    if wanted:
        named = names_any([line[0] for line in others], wanted) and not names_any(first[1:], wanted)
        return lines if named else []
    return lines if numeric[0] and len(first) > len(lines) else []


def is_data(first: list[str], body: list[list[str]], wanted: Collection[str]) -> bool:
    """Whether the first row is like the others: numbers above numbers, or levels that come again."""
    if names_any(first, wanted) or (first[0].strip() and LABEL_NAME.fullmatch(fold(first[0]))):
        return False
    if any(re.fullmatch(r"v\d+", name) for name in wanted):
        return not any(re.fullmatch(r"[Vv]\d+", cell.strip()) for cell in first)
    columns = [(top, below) for top, *below in zip(first, *body) if top.strip()]
    above_numbers = [top for top, below in columns if mostly_numbers(below) and fold(top) not in MISSING]
    if above_numbers:
        return all(NUMERAL.fullmatch(top) or top.strip() in MISSING_NUMBER for top in above_numbers)
    return first not in body and sum(top in below for top, below in columns) > len(columns) / 2


def has_row_names(header: list[str], body: list[list[str]], grid: Grid) -> bool:
    """R leaves its row names out of the header. But 1,200 and New York also make a row one cell too long."""
    names = [cells[0] for cells in body]
    if any(len(cells) != len(header) + 1 for cells in body) or len(set(names)) < len(names):
        return False
    if not any(cells[-1].strip() for cells in body) or LABEL_NAME.fullmatch(fold(header[0])):
        return False
    counting = names == [str(number) for number in range(1, len(names) + 1)]
    if grid.separator == ",":
        amounts = all(SPLIT_AMOUNT.search(",".join(cells)) for cells in body)
        return grid.from_r and "".join(names).isdecimal() if amounts else grid.from_r or counting
    if grid.separator == " " and not grid.from_r:
        numeric = [mostly_numbers(column) for column in zip(*body)]
        return counting and all(map(any, pairwise(numeric)))
    return True
