"""Cross-validation errors by size: typed, or pasted from R's printcp or cv.tree."""

import re

from impcalc.read.pasted import cut_off, pasted_lines
from impcalc.read.raw import Raw
from impcalc.topics.validation import ValidationProblem
from impcalc.working.numbers import Exact

_TELLING = re.compile(r"CP\s+nsplit|\$size|Root node error")


def is_validation_listing(text: str) -> bool:
    return bool(_TELLING.search(text)) and "1) root" not in text


def by_size(raw: Raw, what: str) -> dict[int, Exact]:
    pairs = raw.pairs(f"each number of leaves with its {what}, as in {{1: 520, 3: 340}}")
    sizes = {int(value.holding(size).number(1, whole=True)): value.number(0) for size, value in pairs.items()}
    if not sizes or len(sizes) < len(pairs):
        raise raw.error(f"Give each number of leaves once, with its {what}, as in {{1: 520, 3: 340}}.")
    return sizes


def read_validation_listing(raw: Raw) -> ValidationProblem:
    lines = [line for line in pasted_lines(raw) if line.text()]
    for index, line in enumerate(lines):
        if re.match(r"CP\s+nsplit", line.text()):
            return _printcp(line, lines[index + 1 :])
        if line.text() == "$size":
            return _cv_tree(lines[index:])
    raise raw.error(
        "This holds no table from printcp or cv.tree. Paste all of it, or type 'cv: {1: 0.9, 2: 0.5}'."
    )


def _printcp(header: Raw, lines: list[Raw]) -> ValidationProblem:
    if "xerror" not in header.text():
        raise header.error(
            "The table has no xerror column. Fit again with xval = 10, or paste the whole width."
        )
    errors: dict[int, Exact] = {}
    standard_errors: dict[int, Exact] = {}
    for line in lines:
        cells = [line.holding(word) for word in line.text().split()]
        if not cells[0].text().isdigit():
            break
        if len(cells) != 6 or cells[0].text() != str(len(errors) + 1):
            raise cut_off(line, "this row, or one above it, is incomplete")
        leaves = int(cells[2].number(0, whole=True)) + 1
        errors[leaves], standard_errors[leaves] = cells[4].number(0), cells[5].number(0)
    if not errors:
        raise cut_off(header, "the table has no rows")
    return ValidationProblem(
        errors, standard_errors, ["Read as printcp's table: leaves = nsplit + 1, error = xerror, SE = xstd."]
    )


def _cv_tree(lines: list[Raw]) -> ValidationProblem:
    parts: dict[str, list[Raw]] = {}
    current: list[Raw] = []
    for line in lines:
        if line.text().startswith(("$", "attr")):
            current = parts.setdefault(line.text(), [])
        elif values := re.fullmatch(r"\[\d+\](.*)", line.text()):
            current += map(line.holding, values[1].split())
    sizes, errors = parts["$size"], parts.get("$dev", [])
    if not sizes or len(sizes) != len(errors):
        raise cut_off(lines[-1], f"$size has {len(sizes)} values and $dev has {len(errors)}")
    found = {int(size.number(1, whole=True)): error.number(0) for size, error in zip(sizes, errors)}
    return ValidationProblem(
        found,
        {},
        [
            "Read as cv.tree's output: leaves = $size, error = $dev. It has no standard errors.",
            "prune.tree prints the same form with training losses, which cannot choose a size; "
            "type those as 'sizes'.",
        ],
    )
