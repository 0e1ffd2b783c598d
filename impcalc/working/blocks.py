"""What a worked solution is made of. Topics produce these blocks; each output format renders them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from impcalc.working.expr import Expr, Part, Quantity
from impcalc.working.numbers import Number, is_undefined
from impcalc.working.pictures import Figure, Picture

Item = TypeVar("Item")
LONG_TABLE = 32


Tone = Literal["plain", "note", "answer", "wrong"]


class Heading(NamedTuple):
    text: str
    level: int = 2
    framed: bool = False  # a terminal draws a frame round the answers below it


class Para(NamedTuple):
    parts: Sequence[Part]
    tone: Tone = "plain"
    in_list: bool = False  # a terminal leaves no empty line between such paragraphs
    about: Sequence[Quantity] = ()  # if any, only the answers that rest on one of these need it


class Omission(Para):
    """The note below a long table or list of steps, which says that the rest is left out."""


class Verbatim(NamedTuple):
    text: str


class PageBreak:
    """Starts a new page, in formats that have pages."""


class Steps(NamedTuple):
    """Derivations. A formula that several in a row share is written once. Brief ones leave it out."""

    quantities: Sequence[Quantity]
    brief: bool = False


class Chain(NamedTuple):
    """One line of algebra: an expression, and each that follows it after a sign such as = or ≈."""

    start: Expr
    links: Sequence[tuple[str, Expr]]


class Algebra(NamedTuple):
    """Equations in an unknown, each on its own line."""

    lines: Sequence[Chain]


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Part]]


Block = Heading | Para | Verbatim | PageBreak | Steps | Algebra | Table | Picture | Figure
Blocks = Iterator[Block]
Value = Quantity | Number | str
Answer = Value | Sequence[Value]


def fill(template: str, *parts: Part) -> list[Part]:
    """The parts set into the template's `{}` gaps. Users' text goes in as a part, never as template."""
    first, *rest = template.split("{}")
    return [first, *(piece for pair in zip(parts, rest, strict=True) for piece in pair)]


def say(template: str, *parts: Part, tone: Tone = "plain", about: Sequence[Quantity] = ()) -> Para:
    return Para(fill(template, *parts), tone, about=about)


def note(text: str) -> Para:
    return Para([text], "note")


def joined(parts: Iterable[Part], separator: str = ", ") -> list[Part]:
    return [piece for part in parts for piece in (separator, part)][1:]


def first_of(items: Sequence[Item], full: bool, most: int = LONG_TABLE) -> Sequence[Item]:
    return items if full or len(items) <= most else items[: most // 2]


def rest_of(items: Sequence[object], shown: Sequence[object]) -> Blocks:
    if len(shown) < len(items):
        yield Omission([f"… and {len(items) - len(shown)} more. --full shows them all."], "note")


def first_steps(quantities: Sequence[Quantity], full: bool, most: int = LONG_TABLE) -> Blocks:
    shown = first_of(quantities, full, most)
    yield Steps(shown)
    yield from rest_of(quantities, shown)


def table(
    header: Sequence[str], items: Sequence[Item], row: Callable[[Item], Sequence[Part]], full: bool
) -> Blocks:
    """A table with a row for each item, folded when it is long."""
    shown = first_of(items, full)
    yield Table(header, [row(item) for item in shown])
    yield from rest_of(items, shown)


def value_of(value: Value) -> Number | str:
    return value.value if isinstance(value, Quantity) else value


def number_of(answer: Answer) -> Number | None:
    value = value_of(answer) if isinstance(answer, Value) else ""
    return None if isinstance(value, str) or is_undefined(value) else value
