"""How a kind declares the layouts of its problems: the role of each column, and the keys that they give.

To add a layout, subclass `Layout` in the kind's `layouts.py`, and list it in INPUT there:

    class EventsOutOfN(Layout):
        name, example = "among", "n=200 fraud=80"
        size: TypedColumn = one(v.SIZE)
        events: TypedColumn = one(v.EVENT)

        def readings(self) -> Readings:
            yield Reading({"node": {"n": self.size.cells[0], "events": self.events.cells[0]}}, "…")
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, ClassVar, NamedTuple

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.table import TypedColumn, TypedTable, Way, is_blank, is_number, text_of
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import listed

# A reading's doubt adds up over all that speaks for or against it. Only the least doubtful readings count.
EVIDENT, LIKELY, UNLIKELY, FAR_FETCHED = -1, 0, 1, 2

Nested = Raw | str | Sequence["Nested"] | Mapping[str, "Nested"]
KeyValues = dict[str, Nested]  # as a problem file would have them
ColumnTest = Callable[[TypedColumn], bool]


class Reading(NamedTuple):
    """One way to take all of the input."""

    keys: Mapping[str, Nested]
    says: str = ""  # a sentence in the user's own figures, without its capital or its full stop
    doubt: int = LIKELY
    name: str = ""  # for --reading, where its layout has several
    asks: str = ""  # a question to which this reading is the answer yes
    option: tuple[str, str] | None = None  # a key and its value that choose it, in place of --reading
    kind: str = ""  # where it is no usual problem of the command's own kind
    options: Mapping[str, Raw] | None = None  # in place of those given
    must_ask: bool = False  # it is never taken unasked, as where it passes over a column


Readings = Iterable[Reading]


class Match(NamedTuple):
    """A reading, with the table that it was made from. Where its figures are wrong, it has a fault."""

    reading: Reading
    table: TypedTable
    layout: str = ""  # empty for text that is no table
    doubt: int = 0
    fault: InputError | None = None

    @property
    def ways(self) -> tuple[Way, ...]:
        return (Way(self.reading.name or self.layout), *self.table.ways)


def numbers(column: TypedColumn) -> bool:
    return column.holds_numbers


def known_counts(column: TypedColumn) -> bool:
    """Counts, with no gap or unknown among them."""
    return column.holds_counts and bool(column.numbers)


def sums(column: TypedColumn) -> bool:
    """Numbers, dashes, sums such as `40+60`, or lists of them."""
    terms = [cell.holding(term) for cell in column.filled for term in _terms_in(cell)]
    return bool(terms) and not column.is_bare and all(is_number(term) or is_blank(term) for term in terms)


def _terms_in(cell: Raw) -> list[str]:
    text = text_of(cell)
    return [text] if is_number(cell) else text.replace("+", ",").replace(" ", "").split(",")


def named(column: TypedColumn) -> bool:
    return bool(column.name)


def bare(column: TypedColumn) -> bool:
    return column.is_bare


class Role(NamedTuple):
    """What some of a layout's columns are for. A column that one role knows by name goes to no other."""

    meanings: tuple[v.Meaning, ...]  # what their headings may mean; with none, `holds` alone decides
    least: int
    most: int | None
    holds: ColumnTest = numbers
    unlike: ColumnTest | None = None  # a column that it takes last of all, and only after asking
    any_length: bool = False  # a figure, or a list that need not run over the table's rows
    names: Collection[str] = ()  # those that `holds` knows, for a message

    def fits(self, column: TypedColumn) -> bool:
        return (not self.meanings or column.means(*self.meanings)) and self.holds(column)

    def is_stretched_by(self, column: TypedColumn) -> bool:
        return bool(self.unlike and self.unlike(column))


def one(*meanings: v.Meaning, **details: Any) -> Any:
    """Declares a role for exactly one column. `details` are the other fields of a `Role`."""
    return Role(meanings, 1, 1, **details)


def optional(*meanings: v.Meaning, **details: Any) -> Any:
    return Role(meanings, 0, 1, **details)


def several(*meanings: v.Meaning, least: int = 1, **details: Any) -> Any:
    return Role(meanings, least, None, **details)


def row_names(*meanings: v.Meaning) -> Any:
    """Declares the column that names the rows: one with such a heading or none, or one of words."""

    def names_rows(column: TypedColumn) -> bool:
        if column.is_bare or not column.all_differ:
            return False
        if column.holds_words:
            return not column.means(*v.FIGURES)
        is_unknown = not column.typed and not v.is_known(column.name, with_own_words=True)
        is_own_noun = v.ROW in meanings and (is_unknown or column.means(v.SUBJECT))
        is_numbering = is_own_noun and len(column.cells) > 2 and column.counts_up
        return not column.name or is_numbering or (column.means(*meanings) and column.holds_counts)

    return optional(holds=names_rows)


class Layout:
    """One way to set out a problem. The class declares its roles, and an instance holds their columns."""

    name: ClassVar[str]  # for --reading
    example: ClassVar[str] = ""  # a line to type, without its command; empty if it can only be pasted
    keeps_totals: ClassVar[bool] = False  # a row or a column of totals has a role here
    takes_target: ClassVar[bool] = False  # options such as --target may name its columns

    def __init__(self, table: TypedTable, assignment: Mapping[str, Sequence[TypedColumn]]) -> None:
        self.table, self.options, self.height = table, table.options, table.height
        for name, role in self.roles().items():
            columns = list(assignment.get(name, ()))
            setattr(self, name, columns if role.most is None else next(iter(columns), None))

    @classmethod
    @cache
    def roles(cls) -> dict[str, Role]:
        declared = (item for base in reversed(cls.__mro__) for item in vars(base).items())
        return {name: role for name, role in declared if isinstance(role, Role)}

    def given(self, *roles: str) -> dict[str, TypedColumn]:
        """Those of these roles that have a column, with it."""
        return {role: column for role in roles if (column := getattr(self, role))}

    def readings(self) -> Readings:
        """Each way in which the figures make sense.

        There are none where they do not hold. Where the layout is plain but a figure is wrong, it raises.
        """
        raise NotImplementedError


class TextLayout(NamedTuple):
    """Pasted text that is no table, such as a tree or R's output, and has a reader of its own."""

    read: Callable[[Raw, Mapping[str, Raw]], Reading | None]  # takes the text and the options
    is_certain: bool  # else a table that fits a layout comes first


class DataSets(Enum):
    """When a kind hands a pasted table to the reader of data sets."""

    WITH_TARGET = auto()  # with --target, if it is long or fits no layout
    LAST_RESORT = auto()  # with --target, only if it fits no layout
    ALWAYS = auto()  # whenever it fits no layout
    WITH_TREE = auto()  # as WITH_TARGET, but text that holds no table or tree is refused


class KindInput(NamedTuple):
    """All the ways in which one kind's problems are typed or pasted. Its `layouts.py` calls this INPUT."""

    layouts: Sequence[type[Layout]]  # the first gives the example in a message
    settings: Sequence[str]  # the keys that may stand among the figures, as `alpha=10` does
    text_layouts: Sequence[TextLayout] = ()
    needed: Mapping[str, str] = {}  # the keys that typed figures need, each with what to say without it
    asked: Collection[str] = ()  # the answers whose bare name on a line asks for them, as `tp=x` does too
    marks_sought: bool = False  # with no stated answer, `alpha=x` only marks what is wanted
    sized_key: str = ""  # the key whose pasted table may have `n=200` typed beside it
    expects_tree: bool = False  # a paste that fits no layout is a tree, and its sentences are rules
    data_sets: DataSets = DataSets.WITH_TARGET


def placed(value: Nested, place: Raw) -> Raw:
    """Text, lists and maps as if they had been typed there. What was typed keeps its own place."""
    if isinstance(value, Raw):
        return value
    if isinstance(value, str):
        return place.holding(value)
    if isinstance(value, Mapping):
        by_key = {key: placed(item, place) for key, item in value.items()}
        return next(iter(by_key.values()), place).holding(by_key)
    items = [placed(item, place) for item in value]
    return next(iter(items), place).holding(items)


def names_of(labels: TypedColumn | None, height: int) -> list[str]:
    """Each row's name, or else its position."""
    names = labels.texts if labels else [""] * height
    return [name or str(position) for position, name in enumerate(names, 1)]


def shown(cells: Sequence[Raw]) -> str:
    """The user's own values, for a sentence."""
    return listed([text_of(cell) for cell in cells], most=6)


def named_as(columns: Sequence[TypedColumn]) -> str:
    """The user's own headings, for a sentence."""
    return listed([quoted(column.name) for column in columns], most=6)
