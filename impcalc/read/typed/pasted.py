"""Pasted text, or a small file, as the tables that it could be."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from impcalc.read import vocabulary as v
from impcalc.read.listings.pasted import plain_table
from impcalc.read.raw import Raw
from impcalc.read.tables.sources import is_large, table_path
from impcalc.read.typed.grids import Rows, cells_of, grids_in, lines_of
from impcalc.read.typed.line import line_tables
from impcalc.read.typed.names import child_in
from impcalc.read.typed.table import TypedColumn, TypedTable, Way, is_number, values_in
from impcalc.read.typed.words import SLASH, VERSUS, argument, is_branch, is_condition, words_in
from impcalc.working.errors import InputError
from impcalc.working.numbers import Exact

_YEARS = range(1990, 2050)
_SHORTEST_SENTENCE = 6  # words
_NAMED_VALUES = re.compile(r"(?P<name>[^\W\d][^:=]*?)\s*[:=]\s*(?P<values>[-$\d][^=]*?)\.?")
_LEADING_NAME = re.compile(r"(?P<name>[^\W\d][^\d:=]*?\d*)\s+(?P<values>[-$\d][-$\d\s.,%/]*)")
_GAPPED_NAME = re.compile(r"(?P<name>[^\W\d]+ \d+)(?:\t|  )\s*(?P<values>[-$\d][-$\d\s.,%/]*)")
_MARKED_NUMBER = re.compile(r"[-$€£]*\d+[.,][\d.,]+ ?[%€]?")
_OTHER_MARK = str.maketrans(".,", ",.")


def is_prose(text: Raw) -> bool:
    """Whether it is a question's own sentences, with no table or tree among them."""
    lines = [line.text() for line in lines_of(text)]
    has_tree_or_table = any(sign in line for line in lines for sign in (*"\t|<>=:", " then "))
    are_sentences = all(
        sum(map(str.isalpha, line.split())) >= _SHORTEST_SENTENCE for line in lines[:-1] or lines
    )
    return bool(lines) and are_sentences and not has_tree_or_table and lines[-1].endswith((".", "?"))


def unread_sentence(text: Raw, options: Mapping[str, Raw]) -> Raw | None:
    """A sentence beside a table, with a figure or a unit that the table and the options do not give."""
    lines = lines_of(text)
    sentences = [line for line in [*lines[:3], *lines[-3:]] if _is_sentence(line) and not _figure(line)]
    rows = [_numbers_in(line.text()) for line in lines if line not in sentences] if sentences else []
    if len(rows) < 2:
        return None
    given = {*_YEARS, *(number for raw in options.values() for number in _numbers_in(str(raw.value)))}
    given.update(rows[0])
    # A sentence may well say how many rows or observations the table has.
    totals = {sum(map(sum, rows)), sum(sum(row[1:]) for row in rows)}
    sizes = {len(rows), len(rows) - 1, *map(len, rows), *totals}
    for line in sentences:
        words = line.text().split()
        said = v.heading(" ".join(words[2:] if v.means(" ".join(words[:2]), v.CAPTION) else words))
        sets_a_figure = said.has(v.COMPARING, v.ALPHA, v.SETTINGS["base"], v.SETTINGS["max_depth"])
        known = given if sets_a_figure else given | sizes
        if not known.issuperset(_numbers_in(said.text)) or said.has(v.THOUSANDS, v.MILLIONS):
            return line
    return None


def _is_sentence(line: Raw) -> bool:
    text = line.text()
    has_columns = any(gap in text for gap in ("\t", "  ", "|", ";"))
    has_words = sum(map(str.isalpha, text.split())) > 2 and not has_columns
    return has_words and (" = " in text or text.endswith((".", "?", ":", "thousands", "millions")))


def _numbers_in(text: str) -> list[Exact]:
    words = (argument(word.strip(".,:;?()")) for word in text.replace("=", " ").split())
    return [typed.value for word in words if (typed := word.maybe_typed())]


def as_pasted(text: Raw) -> Raw | None:
    """Text as it is, or a small CSV file or workbook as if its cells had been pasted."""
    if not table_path(text):
        return text
    rows = [] if is_large(text) else cells_of(text)[0]
    return text.holding("".join("\t".join(map(Raw.text, row)) + "\n" for row in rows)) if rows else None


def pasted_tables(text: Raw) -> list[TypedTable]:
    """Each way to part the text into named columns. Empty where it holds no small table."""
    if is_large(text):
        return []
    if table_path(text):
        return _with_header(text, [])
    text = plain_table(text)
    lines = lines_of(text)
    if lines[1:] and (v.means(lines[0].text(), v.CAPTION) or _introduces(lines[0].text())):
        text = _text_of(lines := lines[1:], text)
    figures = {line: column for line in [*lines[:1], *lines[-3:]] if (column := _figure(line))}
    rest = [line for line in lines if line not in figures]
    headed = []
    if rest and _could_be_header(rest[0].text()):
        tables = _with_header(_text_of(rest, text) if figures else text, list(figures.values()))
        headed = [table for table in tables if all(map(_is_heading, table.columns))]
    return headed + _without_header(lines, text)


def _introduces(line: str) -> bool:
    """Whether these are the words that lead in to the figures, as `You are given:` does."""
    return len(line.split()) > 2 and line.endswith(":") and not is_condition(line)


def _could_be_header(line: str) -> bool:
    """With a colon or an equals sign, only a line that is set in columns could."""
    return set(":=").isdisjoint(line) or any(gap in line for gap in ("\t", "  ", " | "))


def _is_heading(column: TypedColumn) -> bool:
    """Whether what heads the column is no row of the table, as `Left:` and `4, 6, 8` are."""
    words = column.name.replace(",", " ").split()
    is_list = len(words) > 1 and words[0][0].isdigit() and ("," in column.name or words[1][0].isdigit())
    label, colon, rest = column.name.partition(":")
    is_label = colon and not (child_in(label) and rest.replace(" ", "").isalpha())  # unlike `Left: No claim`
    is_list = is_list or (column.name.endswith(")") and column.name[:-1].isdigit())
    return not is_list and not is_label and column.name.lower() not in ("if", "then")


def _text_of(lines: Sequence[Raw], text: Raw) -> Raw:
    """These lines alone, each on the line where it stood."""
    by_number = {line.line: str(line.value) for line in lines}
    numbers = range(text.line + 1, max(by_number, default=0) + 1)
    return text.holding("".join(by_number.get(number, "") + "\n" for number in numbers) + "\n")


def _figure(line: Raw) -> TypedColumn | None:
    """A line beside the table, such as `alpha = 10` or `Actual y: 9, 15, 21`."""
    match = _NAMED_VALUES.fullmatch(line.text())
    if not match or not v.means(match["name"], v.ACTUAL, v.START, *v.SETTINGS.values()):
        return None
    with suppress(InputError):
        column = TypedColumn(match["name"], values_in(line.holding(match["values"])))
        return column if column.holds_numbers else None
    return None


def _with_header(text: Raw, beside: Sequence[TypedColumn]) -> list[TypedTable]:
    tables = []
    for grid in grids_in(text):
        header, *body = grid.rows
        for ways, cells in _decimal_marks(body) if grid.separator == ";" else [((), body)]:
            columns = [TypedColumn(name.text(), column) for name, column in zip(header, zip(*cells))]
            # The bars at the sides of a Markdown table make empty columns.
            columns = [column for column in columns if column.name or column.filled]
            tables.append(
                TypedTable([*columns, *beside], text, ways=ways, text=text if grid.is_plain else None)
            )
    return tables


def _decimal_marks(body: Rows) -> list[tuple[tuple[Way, ...], Rows]]:
    """Between semicolons, a comma is often the decimal mark. The cells, for each mark that suits them all."""
    marked = [cell for row in body for cell in row if _MARKED_NUMBER.fullmatch(cell.text())]
    swapped = {cell: cell.holding(cell.text().translate(_OTHER_MARK)) for cell in marked}
    with_commas = [[swapped.get(cell, cell) for cell in row] for row in body]
    if not marked or not all(map(is_number, swapped.values())):
        return [((), body)]
    if not all(map(is_number, marked)):
        return [((), with_commas)]
    point, comma = (Way(mark, f"the decimal mark is the {mark}") for mark in ("point", "comma"))
    return [((point,), body), ((comma,), with_commas)]


def _without_header(lines: Sequence[Raw], text: Raw) -> list[TypedTable]:
    """Lines such as `80 120` or `Left: 80 fraud, 120 honest`, read as a typed line is. Else empty."""
    typed = [line.text().strip("•* \t").removeprefix("- ") for line in lines]
    typed = [f"{line}:" if v.means(line, v.NAMED_SPLIT) else line for line in typed]
    while typed and _introduces(typed[0]):
        typed = typed[1:]
    if not typed or any(is_branch(line) or is_condition(line) for line in typed) or _has_header(typed, text):
        return []
    marks, _, rests = zip(*(line.replace("\t", " ").partition(" ") for line in typed))
    are_numbered = all(rests) and all(mark.rstrip(".)") == str(n) for n, mark in enumerate(marks, 1))
    if are_numbered and not marks[0].isdigit():  # as `1.` or `1)`
        return _as_parts([rest.strip() for rest in rests], text)
    if not are_numbered or len(typed) < 3:
        return _as_parts(typed, text)
    numbered = Way("numbered", f"1 to {len(typed)} only number the rows")
    figures = Way("figures", f"1 to {len(typed)} are figures too")
    unnumbered = [rest.strip() for rest in rests]
    by_way = ((numbered, _as_parts(unnumbered, text)), (figures, _as_parts(typed, text)))
    return [table._replace(ways=(*table.ways, way)) for way, tables in by_way for table in tables]


def _as_parts(typed: Sequence[str], text: Raw) -> list[TypedTable]:
    """Each line as a part between slashes."""
    if all(is_number(text.holding(line)) or line.isalpha() for line in typed):
        parts = [" ".join(typed)]  # one list, down the page
    else:
        parts = _labelled(typed) if typed[1:] or _LEADING_NAME.fullmatch(typed[0]) else list(typed)
    line = f" {SLASH} ".join(parts).replace(f"{SLASH} {VERSUS} {SLASH}", VERSUS).replace(f": {SLASH} ", ": ")
    with suppress(InputError):
        tables = [table._replace(is_typed=False) for table in line_tables(words_in([line]), text)]
        return [table for table in tables if not any(map(_is_garbled, table.columns))]
    return []


def _has_header(lines: Sequence[str], text: Raw) -> bool:
    """Whether the first line holds only names, and so heads the others."""
    first, *others = lines
    words = first.replace(",", " ").replace("|", " ").split()
    if not others or ":" in first or "=" in first:
        return False
    if len(words) == 1 and not is_number(text.holding(first)):
        is_class = not v.is_known(first) or v.means(first, v.YES, v.NO, v.EVENT, v.NON_EVENT, v.GRADE)
        return not (is_class and all(map(str.isalpha, others)))
    starts_with_figure = bool(words) and text.holding(words[0].rstrip(")")).maybe_typed() is not None
    if starts_with_figure:  # as the classes 0 and 1 do, above rows that have names
        return all(line[0].isalpha() for line in others) and set(words) == {"0", "1"}
    return not all(":" in _with_colon(line) for line in lines)


def _labelled(lines: Sequence[str]) -> list[str]:
    """Each line with a colon after its label. The 1 of `Node 1` and the 25 of `Under 25` are in the label."""
    starts = [_LEADING_NAME.fullmatch(line) for line in lines]
    names = [start["name"].lower() for start in starts if start]
    labelled = []
    for line, start in zip(lines, starts):
        if start and (names.count(start["name"].lower()) > 1 or v.means(start["name"], v.COMPARING)):
            number, _, values = start["values"].replace("\t", " ").partition(" ")
            labelled.append(f"{start['name']} {number}: {values}" if values else _with_colon(line))
        else:
            labelled.append(_with_colon(line))
    return labelled


def _with_colon(line: str) -> str:
    """`Left: 80 120` for `Left  80 120` and `Left = 80 120`."""
    match = _GAPPED_NAME.fullmatch(line) or _LEADING_NAME.fullmatch(line) or _NAMED_VALUES.fullmatch(line)
    return f"{match['name']}: {match['values']}" if match else line


def _is_garbled(column: TypedColumn) -> bool:
    """Whether the lines were no typed parts after all: words stand among numbers, or a label comes again."""
    lists = [values_in(cell) for cell in column.cells] if column.is_bare else []
    are_words = {value.text()[:1].isalpha() and value.value != "x" for each in lists for value in each}
    labels = [] if column.is_bare or column.name else column.texts
    return len(are_words) > 1 or (
        column.distinct < len(labels) and not v.means(labels[-1], v.SIDE, v.NAMED_NODE)
    )
