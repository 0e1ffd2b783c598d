"""A column's cells as one array of UTF-8 bytes, so that Python need only see its distinct values."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from operator import lt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from impcalc.core.fitting.dataset import Floats, Ints, Mask
from impcalc.core.fitting.decimals import TENS, as_floats, digits
from impcalc.working.notation import LARGEST_EXPONENT

Bytes = NDArray[np.bytes_]

# Every cell takes the room of its column's longest, so a longer one is kept aside, under a number.
_LONGEST = 64
_ASIDE = b"\xff"  # which UTF-8 never has
_SOME = 50
_SLOTS = 65521  # a prime, by which a few short cells seldom leave the same remainder
_ONES = bytes.maketrans(b"23456789", b"1" * 8)
# A slash, an exponent, more digits than a float holds, a digit of another script, or `_ASIDE`.
_MORE_THAN_DIGITS = re.compile(r"/|\d[eE][-+−]?\d|(\d\D*){16}|[\uff00-\uffff]|[^\D01]")


def packed(cells: Sequence[str], aside: dict[str, int]) -> Bytes:
    """Cells as one array. The long ones are added to `aside`."""
    encoded = [cell.encode(errors="replace") for cell in cells]
    if max(map(len, encoded), default=0) > _LONGEST:
        encoded = [
            short if len(short) <= _LONGEST else _ASIDE + b"%d" % aside.setdefault(cell, len(aside))
            for cell, short in zip(cells, encoded)
        ]
    return np.array(encoded, np.bytes_)


def loaded(lines: Sequence[str], separator: str, widths: Sequence[int]) -> list[Bytes] | None:
    """Part delimited text into columns with NumPy; None unless each line is a whole row of short cells.

    `widths` are those of earlier rows. pyarrow would be 25 ms quicker at 200,000 rows, but takes 190 MB.
    """
    if not lines or not separator.isascii():
        return None
    for spare in (2, _LONGEST + 1):
        room = [min(width + spare, _LONGEST + 1) for width in widths]
        try:
            rows = np.loadtxt(
                lines,
                [("", f"S{size}") for size in room],
                comments=None,
                delimiter=separator,
                quotechar='"',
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


class Texts(NamedTuple):
    """What some rows of a column hold."""

    rows: Ints
    texts: list[str]  # each once
    codes: Ints  # each row's position among them


class Cells:
    """One column's cells. `plain` holds the value of those that are numbers as programs write them."""

    def __init__(self, array: Bytes, aside: Sequence[str]) -> None:
        self.array, self.aside = array, aside
        self.plain = _plain_numbers(array)
        self._word_rows = rows = np.flatnonzero(np.isnan(self.plain))
        self._words, self._word_codes = _unique(array if len(rows) == len(array) else array[rows])
        self.word_count = len(self._words)  # of different texts that are no plain numbers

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
        found, codes = _unique(self.array[rows])
        return self._decoded(found), codes

    @cached_property
    def worded(self) -> Texts:
        """The cells that hold no plain number."""
        return Texts(self._word_rows, self._decoded(self._words), self._word_codes)

    def some_words(self) -> list[str]:
        return self._decoded(self._words[:: self.word_count // _SOME + 1])

    @cached_property
    def patterns(self) -> Texts:
        """The cells that hold no plain number, with 1 for every digit but 0. Amounts have few such patterns.

        That makes a large table of money four times as quick to read. A cell whose value is not simply its
        digits, such as 3/4, is its own pattern.
        """
        words = self._words
        masked = np.frombuffer(words.tobytes().translate(_ONES), words.dtype)
        found, codes = _unique(masked)
        texts = (pattern.decode(errors="replace") for pattern in found.tolist())
        if any(as_written := [bool(_MORE_THAN_DIGITS.search(text)) for text in texts]):
            found, codes = _unique(np.where(np.array(as_written)[codes], words, masked))
        return Texts(self._word_rows, self._decoded(found), codes.take(self._word_codes))

    def values_from(self, patterns: Texts, values: Floats) -> Floats:
        """The cells' values from their patterns': as $1,100.10 is 110010/100, $2,500.70 is 250070/100."""
        rows, texts, codes = patterns
        found = values.take(codes)
        if np.isnan(values).all():
            return found
        cells = self.array[rows]
        own = digits(cells).whole
        in_pattern = digits(np.array([text.encode(errors="replace") for text in texts])).whole.take(codes)
        other = np.flatnonzero((own != in_pattern) & ~np.isnan(found) & ~np.strings.startswith(cells, _ASIDE))
        places = np.rint(np.log10(in_pattern[other] / np.abs(found[other]))).astype(np.intp)
        found[other] = np.copysign(own[other] / TENS[places], found[other])
        return found

    def holding(self, signs: bytes) -> Mask:
        return _holding(self.array, signs)

    def where(self, fits: Callable[[str], object]) -> Mask:
        """The cells that hold no plain number, and whose pattern fits."""
        rows, patterns, codes = self.patterns
        found = np.zeros(len(self.array), np.bool_)
        if any(fitting := [bool(fits(pattern)) for pattern in patterns]):
            found[rows] = np.array(fitting)[codes]
        return found

    @cached_property
    def empty(self) -> Mask:
        return self.where(lambda pattern: not pattern.strip(" \t"))


def _unique(cells: Bytes) -> tuple[Bytes, Ints]:
    """The different cells, and each cell's position among them."""
    if cells.itemsize > 8:
        return np.unique(cells, return_inverse=True)
    numbers = cells.astype("S8").view(np.uint64)  # far quicker to sort
    found, _ = np.unique(numbers, return_counts=True)  # which sorts; without the counts it is slower
    slots = found % _SLOTS
    if np.bincount(slots.view(np.intp)).max(initial=0) > 1:
        return found.view("S8"), found.searchsorted(numbers)
    # Each has a slot to itself, and looking that up saves 5% on a million rows with columns of levels.
    codes = np.empty(_SLOTS, np.intp)
    codes[slots] = np.arange(len(found))
    return found.view("S8"), codes.take((numbers % _SLOTS).view(np.intp))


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
