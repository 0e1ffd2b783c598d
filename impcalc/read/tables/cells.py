"""A column's cells as one array of UTF-8 bytes, so that Python need only see its distinct values."""

import io
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from operator import lt

import numpy as np
from numpy.typing import NDArray

from impcalc.core.fitting.dataset import Floats, Ints, Mask
from impcalc.core.fitting.decimals import as_floats
from impcalc.working.notation import LARGEST_EXPONENT

Bytes = NDArray[np.bytes_]

# Every cell takes the room of its column's longest, so a longer one is kept aside, under a number.
_LONGEST = 64
_ASIDE = b"\xff"  # which UTF-8 never has


def packed(cells: Sequence[str], aside: dict[str, int]) -> Bytes:
    encoded = [cell.encode(errors="replace") for cell in cells]
    if max(map(len, encoded), default=0) > _LONGEST:
        encoded = [
            short if len(short) <= _LONGEST else _ASIDE + b"%d" % aside.setdefault(cell, len(aside))
            for cell, short in zip(cells, encoded)
        ]
    return np.array(encoded, np.bytes_)


def loaded(lines: Sequence[str], separator: str, widths: Sequence[int]) -> list[Bytes] | None:
    """The columns, if each line is one whole row with no long cell. `widths` are those of earlier rows."""
    text = "".join(lines)
    # Unlike the csv module, NumPy takes a quotation mark after a space for part of the cell.
    has_spaced_quote = " " in text and '"' in text and f'{separator} "' in text  # the quickest tests first
    if not text or text.isspace() or not separator.isascii() or has_spaced_quote:
        return None
    for spare in (2, _LONGEST + 1):
        room = [min(width + spare, _LONGEST + 1) for width in widths]
        try:
            rows = np.loadtxt(
                lines if text.isascii() else io.BytesIO(text.encode(errors="replace")),
                [("", f"S{size}") for size in room],
                comments=None,
                delimiter=separator,
                quotechar='"',
                encoding="latin-1",  # which leaves the bytes as they are
                ndmin=1,
            )
        except ValueError:
            return None
        # Whether any row has a sign at each place, which is quicker to find than every cell's length.
        used = rows.view(np.uint8).reshape(len(rows), rows.itemsize).max(axis=0, initial=0).tobytes()
        starts = [0, *accumulate(room)]
        longest = [len(used[start:end].rstrip(b"\0")) for start, end in pairwise(starts)]
        if len(rows) == len(lines) and all(map(lt, longest, room)):
            return [rows.getfield(f"S{size or 1}", start).copy() for start, size in zip(starts, longest)]
    return None


class Cells:
    def __init__(self, array: Bytes, aside: Sequence[str]) -> None:
        self.array, self.aside = array, aside
        self.plain = _plain_numbers(array)
        rows = np.flatnonzero(np.isnan(self.plain))
        # The rows that hold no plain number, their different texts, and each row's position among those.
        self.worded = rows, *self.distinct(slice(None) if len(rows) == len(array) else rows)

    def _decoded(self, cells: Bytes) -> list[str]:
        return [
            self.aside[int(cell[1:])] if cell[:1] == _ASIDE else cell.decode().lstrip(" ")
            for cell in cells.tolist()
        ]

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        return self._decoded(self.array[rows])

    def text(self, row: int) -> str:
        return self.texts(np.array([row]))[0].strip()

    def distinct(self, rows: Ints | slice = slice(None)) -> tuple[list[str], Ints]:
        """The different texts of these rows, and each row's position among them."""
        cells = self.array[rows]
        if cells.itemsize <= 8:  # sorting numbers is several times quicker
            numbers, codes = np.unique(cells.astype("S8").view(np.uint64), return_inverse=True)
            return self._decoded(numbers.view("S8")), codes
        found, codes = np.unique(cells, return_inverse=True)
        return self._decoded(found), codes

    def holding(self, signs: bytes) -> Mask:
        return _holding(self.array, signs)

    def where(self, fits: Callable[[str], object]) -> Mask:
        """The cells that hold no plain number, and whose text fits."""
        rows, texts, codes = self.worded
        found = np.zeros(len(self.array), np.bool_)
        if any(fitting := [bool(fits(text)) for text in texts]):
            found[rows] = np.array(fitting)[codes]
        return found

    @cached_property
    def empty(self) -> Mask:
        return self.where(lambda text: not text.strip(" \t"))


def _holding(cells: Bytes, signs: bytes, others: bool = False) -> Mask:
    """The cells that hold any of these signs; or, with `others`, any sign besides them."""
    table = bytearray([others] * 256)
    for sign in signs:
        table[sign] = not others
    table[0] = False  # what pads a short cell
    marks = cells.tobytes().translate(table)
    if b"\x01" not in marks:
        return np.zeros(len(cells), np.bool_)
    found: Mask = np.frombuffer(marks, cells.dtype) != b""
    return found


def _plain_numbers(cells: Bytes) -> Floats:
    """The value of each cell that is a number as programs write them, and NaN for the others."""
    values = as_floats(cells)
    rows = np.flatnonzero(np.isnan(values))
    if not len(rows):
        return values
    others = cells if len(rows) == len(values) else cells[rows]
    numerals = ~_holding(others, b"0123456789.-+eE ", others=True)
    for blank in (b"", b" ", b".", b"-") if numerals.any() else ():
        numerals &= others != blank
    try:
        with np.errstate(over="ignore"):
            found = others[numerals].astype(np.float64)
    except ValueError:  # as for 1-5
        return np.full(len(values), np.nan)
    values[rows[numerals]] = np.where(np.abs(found) > 10.0**LARGEST_EXPONENT, np.nan, found)
    return values
