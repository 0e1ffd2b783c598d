"""A question's table as a header above rows of cells, without its title and its notes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from typing import NamedTuple

from impcalc.read import vocabulary as v
from impcalc.read.raw import Origin, Raw
from impcalc.read.tables.sources import MOST_QUESTION_ROWS, read_grid, table_path
from impcalc.read.typed.table import is_number
from impcalc.working.errors import InputError

_MOST_TITLES = 4  # lines above a table whose columns only single spaces part
_MOST_GROUPINGS = 200
_MOST_OFFERED = 5  # ways to join two words of a header, where no known heading tells
_LONGEST_HEADER = 40  # words that may be grouped into headings
# Between single spaces: a condition, a list with commas, or a word.
_SPACED_CELL = re.compile(r"\S+ ?[<>≤≥]=? ?\S+|(?:\S+, )*\S+")

Rows = list[list[Raw]]


class PartedText(NamedTuple):
    rows: Rows  # the header first, and all as wide
    separator: str
    is_plain: bool  # the reader of large tables parts the text in the same way


def grids_in(text: Raw) -> list[PartedText]:
    """Each way to part the text into a header and rows."""
    rows, separator = cells_of(text)
    plain = _trimmed(rows)
    block = str(text.value)
    is_spaced = not table_path(text) and separator in (" ", ",") and "\t" not in block
    if is_spaced and not (plain and (separator == "," or "  " in block)):
        grids = list(_parted_by_single_spaces(lines_of(text)))
        if grids and _texts(plain) not in map(_texts, grids):
            return [PartedText(grid, " ", is_plain=False) for grid in grids]
    return [PartedText(plain, separator, is_plain=True)] if plain else []


def lines_of(text: Raw) -> list[Raw]:
    """The lines that hold more than a rule."""
    numbered = enumerate(str(text.value).split("\n"), text.line + 1)
    return [Raw(line, text.origin, number) for number, line in numbered if any(map(str.isalnum, line))]


def cells_of(text: Raw) -> tuple[Rows, str]:
    """Each line's cells, and what parts them."""
    by_gap = [re.split(r" {2,}", line.strip()) for line in str(text.value).split("\n")]
    widths = {len(row) for row in by_gap if row != [""]}
    if ", " in str(text.value) and len(widths) == 1 and widths != {1}:  # lists such as `1, 3` are cells
        text = text.holding("\n".join("\t".join(row) for row in by_gap))
    with suppress(InputError):  # which the reader of large tables will report, if this is its table
        grid = read_grid(text, (), None)
        rest = (row for block in grid.rest for row in block.rows)
        lines = list(islice(chain(grid.sample, rest), MOST_QUESTION_ROWS + 2))
        origin = Origin(grid.name)
        rows = [[Raw(cell.strip(), origin, line) for cell in cells] for line, cells in lines]
        return rows if len(rows) <= MOST_QUESTION_ROWS + 1 else [], grid.separator
    return [], ""


def _texts(rows: Rows) -> list[list[str]]:
    return [list(map(Raw.text, row)) for row in rows]


def _is_note(cells: Sequence[Raw]) -> bool:
    """Whether a line is prose. One that ends in a figure may be a row whose cells have run together."""
    filled = [cell.text() for cell in cells if cell.value]
    is_prose = len(filled) == 1 and (" " in filled[0] or filled[0].endswith(":"))
    return is_prose and filled[0][0].isalpha() and not (filled[0][-1].isdigit() and ":" not in filled[0])


def _trimmed(rows: Rows) -> Rows:
    """The header and the rows below it. Empty unless all are as wide."""
    while rows and _is_note(rows[-1]):
        rows = rows[:-1]
    width = len(rows[-1]) if rows else 0
    while rows and width > 1 and (len(rows[0]) < 2 or _is_note(rows[0])):
        rows = rows[1:]
    if len(rows) > 2 and (joined := _joined_header(rows[0], rows[1], width)):
        rows = [joined, *rows[2:]]
    while rows and len(rows[0]) < width - 1 and not any(map(is_number, rows[0][1:])):
        rows = rows[1:]
    if len(rows) < 2 or any(len(row) != width for row in rows[1:]) or len(rows[0]) not in (width - 1, width):
        return []
    corner = [rows[0][0].holding("")] * (width - len(rows[0]))
    return [[*corner, *rows[0]], *rows[1:]]


def _joined_header(upper: list[Raw], lower: list[Raw], width: int) -> list[Raw]:
    """Under `Left  Right`, the headings `Yes No Yes No` are Left Yes, Left No and so on. Else empty."""
    groups, headings = ([cell for cell in row if cell.value] for row in (upper, lower))
    names = [cell.text() for cell in headings]
    repeats = names.count(names[-1]) if names else 0
    if not 1 < repeats <= len(groups):
        return []
    size = names[-2::-1].index(names[-1]) + 1
    repeated = names[-size:]
    are_names = not any(map(is_number, headings)) or set(repeated) == {"0", "1"}
    if size < 2 or not are_names or names[-size * repeats :] != repeated * repeats:
        return []
    # Spaces may have cut each of the upper headings into words.
    words, first = divmod(len(groups), repeats)
    corner = [*groups[:first], *headings[: -size * repeats]]
    titles = [" ".join(map(Raw.text, groups[k : k + words])) for k in range(first, len(groups), words)]
    joined = [groups[0].holding(f"{title} {name}") for title in titles for name in repeated]
    return [*corner, *joined] if width - 1 <= len(corner) + len(joined) <= width else []


def _parted_by_single_spaces(lines: Sequence[Raw]) -> Iterator[Rows]:
    """A copy from a PDF parts the columns by single spaces, just as it does the words of a heading."""
    while lines and _ends_a_sentence(lines[-1].text()):
        lines = lines[:-1]
    while lines and _ends_a_sentence(lines[0].text()) and _is_longer(lines[0], lines[-1]):
        lines = lines[1:]
    for start in range(min(_MOST_TITLES, len(lines) - 1)):
        by_word = [list(map(line.holding, _SPACED_CELL.findall(line.text()))) for line in lines[start:]]
        starts = [row[0].text() for row in by_word]
        by_name = [_with_name_joined(row, is_repeated=starts.count(row[0].text()) > 1) for row in by_word]
        is_named_list = all(is_number(cell) for cell in by_name[0][1:]) and _is_rectangle(by_name)
        if is_named_list and len(by_name[0]) > 1 + _is_numbered(by_word[0]):
            yield by_name
            return
        words = lines[start].text().split()
        bodies = [by_word[1:], by_name[1:]]
        for body in filter(_is_rectangle, bodies[::-1] if len(by_name[1]) == len(words) else bodies):
            if headers := _headers(words, body):
                yield from ([list(map(lines[start].holding, names)), *body] for names in headers)
                return
        if is_number(by_word[0][-1]) and not _is_numbered(by_word[0][-2:]):  # a row of figures is no title
            return


def _ends_a_sentence(line: str) -> bool:
    return line.endswith((".", "?", ":")) and line[-2:-1].isalpha()


def _is_longer(line: Raw, row: Raw) -> bool:
    """Whether a line has too many words to head a row, as one that ends in `Claim?` or `No.` might."""
    return len(line.text().split()) > 2 * len(row.text().split())


def _is_rectangle(rows: Rows) -> bool:
    return len(set(map(len, rows))) == 1 and len(rows[0]) > 1


def _is_numbered(cells: Sequence[Raw]) -> bool:
    """Whether the first two cells are one name, such as `Tree 1`."""
    name = " ".join(map(Raw.text, cells[:2]))
    return cells[0].text().isalpha() and v.means(name, v.NAMED_TREE, v.NAMED_NODE, v.NAMED_FOLD, v.NAMED_ROW)


def _with_name_joined(row: list[Raw], is_repeated: bool) -> list[Raw]:
    """The row with the words that open it as one cell. A word that opens several rows may have a number."""
    name = list(takewhile(lambda cell: cell.text()[0].isalpha() and " " not in cell.text(), row))
    name = row[:2] if is_repeated and _is_numbered(row) else name
    if len(name) > 2 and v.means(name[-1].text(), v.SIDE):  # a split's name, and then its child's
        name = name[:-1]
    return [row[0].holding(" ".join(map(Raw.text, name))), *row[len(name) :]] if name else row


def _headers(words: Sequence[str], body: Rows) -> list[list[str]]:
    """The ways to group a header's words into a heading for each column, with the fewest left unknown."""
    if len(words) > _LONGEST_HEADER:
        return []
    width = len(body[0])
    if len(words) == width and not any(map(str.isdigit, words)):
        return [list(words)]
    groupings = list(islice(_groupings(words, width), _MOST_GROUPINGS))
    if not is_number(body[0][0]) or not groupings:  # the names of the rows may have no heading
        groupings += [["", *each] for each in islice(_groupings(words, width - 1), _MOST_GROUPINGS)]
    oddities = list(map(_oddity, groupings))
    likeliest = [names for names, oddity in zip(groupings, oddities) if oddity == min(oddities)]
    is_known = any(all(" " not in name or v.is_known(name) for name in names) for names in likeliest)
    if not is_known and len(words) - 1 == width <= _MOST_OFFERED and all(map(str.isalpha, words)):
        joined = ([*words[:at], " ".join(words[at : at + 2]), *words[at + 2 :]] for at in range(width))
        return [
            names for names in joined if not any(" " in name and _runs_on_from_a_row(name) for name in names)
        ]
    return likeliest


def _oddity(names: Sequence[str]) -> tuple[int, int, int, bool]:
    """The less, the likelier: headings that join unknown words, phrases cut in two, and unknown headings."""
    unknown = [name for name in names if name and (not v.is_known(name) or _runs_on_from_a_row(name))]
    joined = sum(len(name.split()) - 1 for name in unknown)
    phrases = sum(len(v.heading(name).phrases) for name in names)
    bare_numbers = sum(name[:1].isdigit() for name in names)
    repeats = sum(len(words) - len(set(words)) for words in map(v.words_of, names))
    return phrases + repeats, joined, len(unknown) + bare_numbers, not names[0]


def _runs_on_from_a_row(name: str) -> bool:
    """Whether a heading opens with a word that heads a column of its own, as `Policy Predicted` does."""
    starts_with_row = v.means(name.split()[0], v.SUBJECT, v.NUMBERED_THING, v.ROW)
    return starts_with_row and not v.heading(name).has(v.AMOUNT) and not v.means(name, v.ROW, v.SIZE)


def _groupings(words: Sequence[str], count: int) -> Iterator[list[str]]:
    if len(words) == count:
        yield list(words)
    elif 0 < count < len(words):
        for length in range(len(words) - count + 1, 0, -1):
            name = " ".join(words[:length])
            if length == 1 or v.is_known(name, with_own_words=True):
                yield from ([name, *rest] for rest in _groupings(words[length:], count - 1))
