"""Input as typed: text, lists and maps that remember where they came from."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import fold
from impcalc.working.notation import MOST_DIGITS, parse
from impcalc.working.numbers import Exact, Typed, is_whole, simplest

DEEPEST = 220
MOST_VALUES = 500_000
_MOST_BITS = 1000  # of an integer: Python refuses to write a very long one

Contents: TypeAlias = "str | list[Raw] | dict[str, Raw] | None"


class Origin(NamedTuple):
    """A file, an option or an argument. Paths in it are relative to `folder`."""

    name: str
    folder: Path = Path()


class Raw:
    __slots__ = ("key", "line", "origin", "value")

    def __init__(self, value: Contents, origin: Origin, line: int = 0, key: str = "") -> None:
        self.value = value
        self.origin = origin
        self.line = line
        self.key = key

    @property
    def place(self) -> str:
        parts = [self.origin.name, self.line and f"line {self.line}", self.key and f"key {quoted(self.key)}"]
        return ", ".join(part for part in parts if part)

    def error(self, message: str) -> InputError:
        return InputError(message, self.place)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """An error with no place of its own gets this one."""
        try:
            yield
        except InputError as error:
            error.place = error.place or self.place
            raise

    def holding(self, value: Contents) -> "Raw":
        """Another value at the same place."""
        return Raw(value, self.origin, self.line, self.key)

    def _unexpected(self, wanted: str) -> InputError:
        if self.value == "x" and "number" in wanted:
            return self.error("To solve for x, state an answer: end with = VALUE, or add --given NAME=VALUE.")
        if isinstance(self.value, str):
            return self.error(f"Found {quoted(self.value)}. Write {wanted}.")
        found = "nothing" if not self.value else "a list" if isinstance(self.value, list) else "a map"
        return self.error(f"Found {found}. Write {wanted}.")

    def text(self, wanted: str = "a word or a line of text") -> str:
        if not isinstance(self.value, str):
            raise self._unexpected(wanted)
        return self.value.strip()

    def items(self, wanted: str) -> "list[Raw]":
        if not isinstance(self.value, list) or not self.value:
            raise self._unexpected(wanted)
        return self.value

    def two_items(self, wanted: str) -> "list[Raw]":
        if len(items := self.items(wanted)) != 2:
            raise self.error(f"Write {wanted}.")
        return items

    def pairs(self, wanted: str) -> "dict[str, Raw]":
        if not isinstance(self.value, dict):
            raise self._unexpected(wanted)
        for key, item in self.value.items():
            if item.value is None and ":" in key:
                raise item.error("Put a space after the colon, as in 'name: 5'.")
        return self.value

    def maybe_typed(self) -> Typed | None:
        try:
            return parse(self.value) if isinstance(self.value, str) else None
        except InputError as error:
            raise self.error(error.message) from None

    def typed(self) -> Typed:
        typed = self.maybe_typed()
        if typed is None:
            raise self._unexpected("a number, such as 12, 0.25, 1/4 or 25%")
        return typed

    def number(self, least: int | None = None, most: int | None = None, whole: bool = False) -> Exact:
        value = self.typed().value
        is_outside = (least is not None and value < least) or (most is not None and value > most)
        if not is_outside and (not whole or is_whole(value)):
            return simplest(value)
        wanted = "a whole number" if whole else "a number"
        if most is not None:
            wanted += f" from {least} to {most}"
        elif least is not None:
            wanted += f", {least} or more"
        raise self._unexpected(wanted)

    def whole(self, least: int, most: int | None = None) -> int:
        return cast(int, self.number(least, most, whole=True))

    def word(self, words: Iterable[str]) -> str:
        word = fold(self.text(f"one of: {', '.join(words)}"))
        if word not in words:
            raise self.error(f"{quoted(self.text())} is not known here. {suggest(word, words)}")
        return word


def from_python(data: object, origin: Origin) -> Raw:
    """A mapping as if it had been typed in a file."""
    seen = 0

    def convert(item: object, key: str, depth: int) -> Raw:
        nonlocal seen
        seen += 1
        if depth > DEEPEST or seen > MOST_VALUES:
            raise InputError(
                f"The limits are {DEEPEST} levels of nesting and {MOST_VALUES:,} values.", origin.name
            )
        if isinstance(item, Mapping):
            return Raw({str(k): convert(v, str(k), depth + 1) for k, v in item.items()}, origin, key=key)
        if isinstance(item, Iterable) and not isinstance(item, str):
            return Raw([convert(v, key, depth + 1) for v in item], origin, key=key)
        return Raw(None if item is None else _as_typed(item), origin, key=key)

    return convert(data, "", 0)


def _as_typed(item: object) -> str:
    if isinstance(item, float):
        return f"{item:.15g}"  # so that 1/3 and 2/3 add to 1
    if isinstance(item, int) and item.bit_length() > _MOST_BITS:
        raise InputError(f"A number has more than {MOST_DIGITS} digits, the limit.")
    return fspath(item) if isinstance(item, PathLike) else str(item)
