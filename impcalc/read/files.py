"""Files and standard input, within a size limit, as text."""

import io
import re
import sys
from pathlib import Path
from typing import TextIO

from impcalc.read.raw import Origin, Raw
from impcalc.working.errors import InputError

MEGABYTE = 1_000_000
LARGEST_TEXT = 16 * MEGABYTE
LARGEST_TABLE = 400 * MEGABYTE
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
FENCE = re.compile(r"^```[\w-]*[ \t]*$", re.MULTILINE)


def name_of(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            check_size(path.stat().st_size, limit, str(path))
            with path.open("rb") as file:
                data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read this file ({reason}). Check its name and folder.", str(path)) from None
    check_size(len(data), limit, name_of(path))
    return data


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise InputError(f"The file holds over {limit // MEGABYTE} MB, the limit. Use a smaller one.", name)


def as_text(data: bytes, name: str) -> TextIO:
    from charset_normalizer import from_bytes

    # On a one-byte sample it takes the first encoding that fits. Its guesses can turn "café" into "cafÃ©".
    match = from_bytes(
        data, 1, 1, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.", name)
    return io.TextIOWrapper(io.BytesIO(data), match.encoding.replace("utf_8", "utf_8_sig"))


def read_text(path: Path) -> str:
    return as_text(read_bytes(path, LARGEST_TEXT), name_of(path)).read()


def text_or_file(raw: Raw, inputs: list[Path]) -> Raw:
    """A block of text as it stands, or the text of the file that a single line names."""
    if "\n" in str(raw.value):
        return raw
    if re.search(r"node\), split|\d\) root |\|--- |node=\d|\$size", raw.text()):
        raise raw.error(
            f"The listing's lines have run together. Write '{raw.key}: |' and indent them below it."
        )
    path = raw.origin.folder / raw.text()
    inputs.append(path)
    return Raw(read_text(path), Origin(name_of(path)))
