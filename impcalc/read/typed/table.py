"""Named columns of figures, whether they were typed on a line or pasted, and the ways to turn them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from impcalc.read import vocabulary as v
from impcalc.read.commas import typed_list
from impcalc.read.raw import Raw
from impcalc.read.unknown import is_unknown
from impcalc.working.labels import DASHES, MISSING, fold
from impcalc.working.numbers import Exact, is_whole

_MOST_TURNED = 300  # rows; no question prints a longer table sideways
_NUMBERED_BY = (v.TREE, v.FOLD, v.ROW, v.PREDICTOR, v.SPLIT, v.SUBTREE)
_NUMBERED_THINGS = (v.NAMED_NODE, v.NAMED_TREE, v.NAMED_FOLD)


def is_number(cell: Raw) -> bool:
    """Whether the cell holds one number, or the unknown x in place of one."""
    if not isinstance(cell.value, str):
        return False
    return is_unknown(cell.value) or cell.maybe_typed() is not None


def is_blank(cell: Raw) -> bool:
    """Whether the cell is empty, or holds a dash or NA."""
    return isinstance(cell.value, str) and fold(cell.value) in MISSING | DASHES


def values_in(cell: Raw) -> list[Raw]:
    """The values of a cell that may hold several, as `2, 3, 4` does."""
    if not cell.value:
        return []
    return [cell] if is_number(cell) else typed_list(cell, "values with commas between them")


def text_of(cell: Raw) -> str:
    """A cell as it can be typed."""
    return ",".join(map(text_of, cell.value)) if isinstance(cell.value, list) else cell.text()


def terms_of(cell: Raw) -> list[Raw]:
    """The numbers in a cell such as `120+30`."""
    return [cell] if is_number(cell) else [cell.holding(term.strip()) for term in cell.text().split("+")]


def filled_down(names: Sequence[str]) -> list[str]:
    """A split's or a tree's name may stand beside its first row alone."""
    filled: list[str] = []
    for name in names:
        filled.append(name or (filled[-1] if filled else ""))
    return filled


class TypedColumn:
    """A heading with its cells. A figure such as `n=10` is a column of one.

    A line's values that have no name are the bare column, with a list for each part between slashes.
    """

    def __init__(
        self,
        name: str,
        cells: Sequence[Raw],
        typed: Raw | None = None,
        is_bare: bool = False,
        printed: Sequence[Raw] = (),
    ) -> None:
        self.name, self.heading = name, v.heading(name)
        self.cells = list(cells)
        self.typed = typed  # all that followed NAME= on a line
        self.is_bare = is_bare
        self.printed = list(printed or cells)  # before the unit of its heading was applied
        self.is_only_a_name = False  # as B is beside A, and N beside Y; it then means nothing else
        self.told: v.Meaning | None = None  # what an option such as --target says that it is

    def means(self, *meanings: v.Meaning) -> bool:
        return self.told in meanings if self.told else self.heading.means(*meanings)

    @property
    def place(self) -> Raw:
        return self.typed or (self.filled or self.cells)[0]

    @cached_property
    def filled(self) -> list[Raw]:
        return [cell for cell in self.cells if cell.value]

    @cached_property
    def texts(self) -> list[str]:
        return list(map(text_of, self.cells))

    @cached_property
    def distinct(self) -> int:
        return len(set(map(fold, self.texts)))

    @property
    def all_differ(self) -> bool:
        return self.distinct == len(self.cells)

    @cached_property
    def holds_numbers(self) -> bool:
        return bool(self.filled) and all(map(is_number, self.filled))

    @cached_property
    def holds_words(self) -> bool:
        return not self.is_bare and not any(cell.maybe_typed() for cell in self.filled)

    def is_mixed(self, dash_is_word: bool = False) -> bool:
        """Whether it holds both numbers and words. In a data set, a dash or NA is only a missing value."""
        return len({is_number(cell) for cell in self.filled if dash_is_word or not is_blank(cell)}) > 1

    @cached_property
    def numbers(self) -> list[Exact]:
        """Every cell's value, as evidence of what the column is. Empty unless each is a known number."""
        typed = [cell.maybe_typed() for cell in self.cells]
        return [each.value for each in typed if each] if all(typed) else []

    @property
    def holds_counts(self) -> bool:
        has_percent = any("%" in text for text in self.texts)
        return self.holds_numbers and not has_percent and all(is_whole(n) and n >= 0 for n in self.numbers)

    @property
    def is_headed_by_number(self) -> bool:
        return self.place.holding(self.name).maybe_typed() is not None

    @property
    def counts_up(self) -> bool:
        """Whether it only numbers its rows: 1, 2, 3…"""
        return self.numbers == list(range(1, len(self.cells) + 1))


class Way(NamedTuple):
    """One choice that was made in reading the input."""

    name: str  # for --reading
    says: str = ""


UPRIGHT, SIDEWAYS = Way("upright"), Way("sideways")


class TypedTable(NamedTuple):
    columns: Sequence[TypedColumn]
    place: Raw
    is_typed: bool = False  # on one line, and not pasted
    ways: tuple[Way, ...] = ()
    doubt: int = 0  # how much less likely these ways are than the others
    text: Raw | None = None  # what an upright table was read from, for the reader of large tables
    options: Mapping[str, Raw] = {}  # the keys that options and settings give
    settings: Sequence[TypedColumn] = ()  # the figures that were moved among the options

    @property
    def height(self) -> int:
        return max((len(column.cells) for column in self.columns), default=0)

    @property
    def measure(self) -> str:
        """The measure that the command or an option names. Else empty."""
        return fold(self.options["measure"].text()) if "measure" in self.options else ""

    @property
    def is_turned(self) -> bool:
        return SIDEWAYS in self.ways

    def without(self, columns: Sequence[TypedColumn]) -> "TypedTable":
        return self._replace(columns=[column for column in self.columns if column not in columns])

    def both_ways(self) -> list["TypedTable"]:
        """The table as it stands, and with its rows as columns, wherever that gives it a header of names."""
        turned = (_first_column_as_header(self), _lists_as_rows(self), _rows_as_lists(self))
        ways = (*self.ways, SIDEWAYS)
        sideways = [self._replace(columns=columns, ways=ways, text=None) for columns in turned if columns]
        upright = [self._replace(ways=(*self.ways, UPRIGHT))]
        return [*upright, *sideways] if self._has_header() or not sideways else sideways

    def _has_header(self) -> bool:
        """Numbers in a header are values, unless they only number its columns."""
        numbers = [column.name for column in self.columns if column.is_headed_by_number]
        corner = self.columns[0].name if self.columns else ""
        return not numbers or _are_indexes(numbers, "" if len(numbers) < len(self.columns) - 1 else corner)


def _are_indexes(numbers: Sequence[str], corner: str) -> bool:
    """Whether some numbers only tell apart the things that the corner names, as 1, 2 and 3 do trees."""
    if set(numbers) == {"0", "1"} and len(numbers) == 2:
        return True
    is_serial = sorted(numbers) in (sorted(map(str, range(start, start + len(numbers)))) for start in (0, 1))
    return all(map(str.isdigit, numbers)) and (
        v.means(corner, v.NODE, v.CLASS) or (is_serial and (not corner or v.means(corner, *_NUMBERED_BY)))
    )


def _first_column_as_header(table: TypedTable) -> list[TypedColumn]:
    if len(table.columns) < 2 or table.height > _MOST_TURNED:
        return []
    first, *others = table.columns
    is_rectangle = all(len(column.cells) == table.height and not column.is_bare for column in table.columns)
    if not is_rectangle or len(first.filled) < table.height or first.distinct < table.height:
        return []
    corner, names = first.name, first.texts
    numbers = [text for text, cell in zip(names, first.cells) if cell.maybe_typed()]
    if (numbers and not _are_indexes(numbers, corner)) or any(map(is_blank, first.cells)):
        return []
    numbered = {name: f"{corner} {name}" for name in names if not v.means(name, v.TOTAL, v.AVERAGE)}
    if all(v.heading(name).index and v.means(name, *_NUMBERED_THINGS) for name in numbered.values()):
        corner, names = "", [numbered.get(name, name) for name in names]  # under Tree, the 1 was Tree 1
    labels = TypedColumn(corner, [column.place.holding(column.name) for column in others])
    rows = zip(*(column.cells for column in others))
    return [labels, *map(TypedColumn, names, rows)]


def _lists_as_rows(table: TypedTable) -> list[TypedColumn]:
    """`A=8,12 B=2,18` as a row for A and a row for B."""
    are_lists = (
        column.typed or (table.text and column.name and column.holds_numbers) for column in table.columns
    )
    if len(table.columns) < 2 or table.height < 2 or not all(are_lists):
        return []
    labels = [column.place.holding(column.name) for column in table.columns]
    lists = [column.place.holding(column.filled) for column in table.columns]
    return [TypedColumn("", labels), TypedColumn("", lists, is_bare=True)]


def _rows_as_lists(table: TypedTable) -> list[TypedColumn]:
    """The lines `x: 1 2 3` and `y: 3 5 4` as the columns x and y."""
    if len(table.columns) != 2 or table.columns[0].name or not table.columns[1].is_bare:
        return []
    labels, lists = table.columns
    if len(labels.filled) < table.height or labels.distinct < table.height or lists.filled != lists.cells:
        return []
    return [TypedColumn(name, values_in(cell)) for name, cell in zip(labels.texts, lists.cells)]
