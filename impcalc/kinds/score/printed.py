"""A confusion matrix as a question, R's `table`, caret, randomForest or pandas prints it."""

import re
from collections.abc import Sequence
from itertools import product, takewhile
from typing import NamedTuple

from impcalc.kinds.score.classes import EVENTS, evident_positive
from impcalc.working.labels import NO, YES, fold

_MOST_CLASSES, _MOST_LINES = 10, 200
_SIDES = {
    "actual": r"actual(?:ly)?|true(?! *(?:false|$))|truth|observed|obs|reference|real(?:ity)?",
    "predicted": r"pred(?:ict(?:ed|ions?|s)?)?|y_?hat|classified|fitted|forecast",
}
_SIDE = re.compile(
    "|".join(rf"(?<![a-z])(?P<{side}>{words})(?![a-z])" for side, words in _SIDES.items()), re.IGNORECASE
)
_DECISION = re.compile(r"\b(?:flagged|investigated)\b", re.IGNORECASE)  # a class that only a model gives
_TOTAL = re.compile(r"(?:(?:row|column|grand) )?(?:totals?|sum|all)", re.IGNORECASE)
_CELL = re.compile(r"\d[\d,]*|\?+|[-—–]")  # a count, or a gap to fill
_LABEL = re.compile(
    r"(?:predicted|actual):? (?:not? (?!predicted|actual|yes|total|sum))?\S+|(?:not )?\S+", re.IGNORECASE
)
_STATED = re.compile(
    r"'Positive' Class *: *(.+)|(?:^|\. )([\w -]+?) is the positive class|positive class is ([\w -]+)",
    re.IGNORECASE | re.MULTILINE,
)

Pairing = tuple[list[str], list[int]]  # the rows' classes, and the column of each


class Printed(NamedTuple):
    """The rows and columns have the same classes in the same order. Any totals follow them."""

    classes: list[str]
    cells: list[list[str]]
    rows_are: str | None  # "actual" or "predicted", if the labels say
    positive: str | None  # if the text says


def find_matrix(text: str) -> Printed | None:
    # randomForest ends each row with its error rate. Its rows are the actual classes.
    above, heading, below = text.partition("class.error")
    if not heading:
        return _find(text)
    rows = takewhile(lambda row: row.rstrip()[-1:].isdigit(), below.split("\n")[1:_MOST_LINES])
    found = _find("\n".join([above.rpartition("\n")[2], *(row.rsplit(maxsplit=1)[0] for row in rows)]))
    return found._replace(rows_are="actual") if found else None


def _find(text: str) -> Printed | None:
    """The largest square of labelled counts below a header, with or without a column of totals."""
    lines = [_cells(line) for line in text.split("\n")[:_MOST_LINES] if re.search(r"\w", line)]
    for size in range(_MOST_CLASSES, 1, -1):
        for start, width in product(range(1, len(lines) - size + 1), (size + 1, size)):
            if found := _matrix_at(lines, start, size, width):
                stated = _STATED.search(text)
                named = "".join(stated.groups("")).strip() if stated else ""
                return found._replace(positive=_same_class(named, found.classes))
    return None


def _cells(line: str) -> list[str]:
    """A line's cells, as far as its marks tell them. A single space may lie inside a cell, or between two."""
    line = re.sub(r"^\s*#+>?|[\"*]", "", line)
    marks = r"[\t|;│]|\s{2,}" if re.search(r"[\t|;│]|\s\d[\d,]*\s+\d", line) else r",|\s{2,}"
    return [cell.strip() for cell in re.split(marks, line) if cell.strip()]


def _row(cells: Sequence[str], width: int) -> tuple[str, list[str]] | None:
    """A line as its label and so many counts."""
    words = " ".join(cells).split()
    label, counts = words[:-width], words[-width:]
    return (" ".join(label), counts) if label and all(map(_CELL.fullmatch, counts)) else None


def _matrix_at(lines: Sequence[list[str]], start: int, size: int, width: int) -> Printed | None:
    """The matrix of `size` classes whose first row is the line `start`, with `width` counts in each row."""
    rows = [row for line in lines[start : start + size] if (row := _row(line, width))]
    labels = [label for label, _ in rows]
    if len(rows) < size or any(map(_TOTAL.fullmatch, labels)):
        return None
    if start + size < len(lines) and (below := _row(lines[start + size], width)):
        if not _TOTAL.search(below[0]):
            return None
        rows.append(below)
    # pandas puts the name of the rows on a line of its own, below the header.
    for gap in (0, 1) if start > 1 and len(lines[start - 1]) == 1 else (0,):
        header = start - 1 - gap
        above = " ".join(lines[header - 1]) if header else ""
        headers = [
            (corner, columns[:size])
            for corner, columns in _headers(lines[header], width)
            if (width == size or _TOTAL.fullmatch(columns[-1]))
            and not (corner.isdigit() or corner in labels)  # which is one more row of a longer table
        ]
        for pair, readings in ((_by_name, headers), (_by_sign, headers[:1])):
            for corner, columns in readings:
                if paired := pair(list(map(_class_of, labels)), list(map(_class_of, columns))):
                    classes, order = paired
                    cells = [[*(counts[column] for column in order), *counts[size:]] for _, counts in rows]
                    down, across = corner, above if _is_name(above) else ""
                    if gap:
                        down, across = lines[start - 1][0], corner
                    return Printed(classes, cells, _rows_are(labels, columns, down, across), None)
    return None


def _is_name(line: str) -> bool:
    """A line above the header may name the columns, unless it is a sentence or a title."""
    return len(line.split()) <= 4 and not line.endswith((".", ":"))


def _headers(cells: Sequence[str], width: int) -> list[tuple[str, list[str]]]:
    """The corner's text and the columns' labels: cell by cell, and then word by word."""
    by_cell = [word for cell in cells for word in (cell.split() if _are_signs(cell) else [cell])]
    by_word = _LABEL.findall(" ".join(cells))
    return [(" ".join(each[:-width]), each[-width:]) for each in (by_cell, by_word) if len(each) >= width]


def _are_signs(cell: str) -> bool:
    """R parts the labels `No Yes` by a single space."""
    return all(fold(word) in YES | NO or _TOTAL.fullmatch(word) for word in cell.split())


def _class_of(label: str) -> str:
    """`Predicted: Yes` is the class Yes."""
    bare = re.sub(r"^(?:(?:class|as|value)\b)?[\s:=._-]*(?=\S)", "", _SIDE.sub("", label).strip())
    return bare.strip(" ()") or label


def _same_class(label: str, classes: Sequence[str]) -> str | None:
    """The class that a label names. Part of the rows' own name may stand before it, as in ISLR."""
    fitting = [name for name in classes if f" {fold(label)}".endswith(f" {fold(name)}")]
    return max(fitting, key=len, default=None)


def _by_name(down: Sequence[str], across: Sequence[str]) -> Pairing | None:
    classes = [name for label in down if (name := _same_class(label, across))]
    return (classes, list(map(across.index, classes))) if len(set(classes)) == len(down) else None


def _by_sign(down: Sequence[str], across: Sequence[str]) -> Pairing | None:
    """Two classes may differ in name between the rows and the columns: fraud, and flagged."""
    first, second = (evident_positive(labels, EVENTS) for labels in (down, across))
    if first is None or second is None or _are_numbered(down):
        return None
    order = [0, 1] if down.index(first) == across.index(second) else [1, 0]
    return [across[column] for column in order] if _DECISION.search(first) else list(down), order


def _are_numbered(labels: Sequence[str]) -> bool:
    """Rows 1 and 2 are leaves, not classes."""
    return all(label.isdigit() for label in labels) and "0" not in labels


def _sides(texts: Sequence[str]) -> list[str]:
    named = [str(match.lastgroup) for text in texts for match in _SIDE.finditer(text)]
    return list(dict.fromkeys(named or ["predicted" for text in texts if _DECISION.search(text)]))


def _rows_are(rows: Sequence[str], columns: Sequence[str], rows_name: str, columns_name: str) -> str | None:
    """The labels speak first, and then the names beside them. Those that disagree say nothing."""
    other = {"actual": "predicted", "predicted": "actual"}
    by_labels = _sides(rows), _sides(columns)
    # In `actual \ predicted`, the first word is for the rows.
    by_names = _sides([rows_name])[:1], _sides([columns_name])[-1:]
    for down, across in (by_labels, by_names):
        said = {*down, *(other[side] for side in across)}
        if said:
            return said.pop() if len(said) == 1 else None
    return None
