"""Users' names for classes, levels and predictors, and plain English about them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

MISSING = {"", "na", "n/a", "nan", "null", "#n/a", "<na>"}
DASHES = {"-", "--", "~"}  # as `fold` spells them
TRUTH = {"false": 0, "true": 1}  # as R counts a logical column
YES, NO = {"y", "yes", "t", "true"}, {"n", "no", "f", "false"}
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00\u200b\ufeff]")
_TYPOGRAPHY = str.maketrans("‘’‚′´`“”„″‐‑‒–—−", "''''''\"\"\"\"------")
_QUOTED = re.compile(r"""(["'])(.+)\1""")
_WHOLE = re.compile(r"-?\d+\.0+")


@lru_cache(maxsize=4096)
def fold(label: str) -> str:
    """A key that is equal for spellings that people mean as one: `Yes`, `“YES.”`; `1` and `1.0`."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", label).translate(_TYPOGRAPHY))
    text = " ".join(text.casefold().split())
    if inside := _QUOTED.fullmatch(text):
        text = inside[2]
    text = re.sub(r"(?<=\d) ?- ?(?=\d)", "-", text)
    return (text.rstrip("0") if _WHOLE.fullmatch(text) else text).rstrip(".") or text


class Spellings:
    """Gives each label the spelling in which it was first met. Those `kept` stay as they are."""

    def __init__(self, kept: Iterable[str] = ()) -> None:
        self._kept = dict.fromkeys(kept)
        self._first = {fold(label): label for label in reversed(self._kept)}

    def __call__(self, label: str) -> str:
        return label if label in self._kept else self._first.setdefault(fold(label), label)


def keyword(text: str) -> str:
    """A key or column name with its case and word separators levelled: `Max depth` is `max_depth`."""
    return fold(text).replace(" ", "_").replace("-", "_")


def dashed(key: str) -> str:
    """The option for a key: `max_depth` is `--max-depth`."""
    return "--" + key.replace("_", "-")


def find(name: str, known: Iterable[str]) -> str | None:
    """The known label that a name stands for: itself, or else another spelling of it."""
    labels = list(known)
    if name in labels:
        return name
    return next((label for label in labels if fold(label) == fold(name)), None)


def find_column(name: str, known: Iterable[str]) -> str | None:
    """The column that a name stands for. Case, spaces, hyphens and underscores do not matter."""
    labels = list(known)
    return find(name, labels) or next((label for label in labels if keyword(label) == keyword(name)), None)


def letter(index: int) -> str:
    """The letter for a position: A, B, … Z, AA, AB, …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    irregular = {"leaf": "leaves", "class": "classes", "child": "children"}
    return f"{number} {noun if number == 1 else irregular.get(noun, noun + 's')}"


def capital(text: str) -> str:
    """The text with a capital first. A Greek letter is a symbol, and keeps its case."""
    return text if "α" <= text[:1] <= "ω" else text[:1].upper() + text[1:]


def dotted(*parts: str) -> str:
    """An answer's name from its parts. A lone split or record has no name, and adds no part."""
    return ".".join(filter(None, parts))
