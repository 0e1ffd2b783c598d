"""Where no reading uses all of the input: what was not understood, and the nearest line to type."""

from collections import Counter
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from impcalc.read import vocabulary as v
from impcalc.read.typed.layouts import KindInput, Layout, Match, Role, named_as
from impcalc.read.typed.matcher import matches, variants
from impcalc.read.typed.table import TypedColumn, TypedTable, is_blank, is_number, text_of
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import counted, listed

_LONGEST_LINE = 160  # characters
_WIDEST_TRIED = 10  # columns, of which each is left out in turn
_MOST_OFFERS = 3


class Shortfall(NamedTuple):
    """How a table falls short of a layout."""

    table: TypedTable
    layout: type[Layout]
    known: Sequence[TypedColumn]  # those that a role takes by its meaning
    left_over: Sequence[TypedColumn]
    lacking: Sequence[Role]

    @property
    def distance(self) -> int:
        """The less, the nearer."""
        return 3 * len(self.left_over) + 2 * len(self.lacking) - 2 * len(self.known)


def nearest_miss(tables: Sequence[TypedTable], layouts: Sequence[type[Layout]]) -> Shortfall:
    """The layout that comes nearest. A table is turned only if none of its headings is known upright."""
    misses = [_shortfall(table, layout) for table in tables for layout in layouts]
    upright = [miss for miss in misses if not miss.table.is_turned]
    is_upright = any(miss.known or miss.table.is_typed for miss in upright)
    return min(upright if is_upright else misses, key=lambda miss: (miss.distance, -_cells_in(miss.table)))


def _cells_in(table: TypedTable) -> int:
    return sum(len(column.cells) for column in table.columns)


def offers_to_leave_out(miss: Shortfall, layouts: Sequence[type[Layout]]) -> list[Match]:
    """The readings of a pasted table without the columns that were not understood, or else without one."""
    table = miss.table
    if table.is_typed:
        return []
    if 0 < len(miss.left_over) < len(miss.known) and (offers := _without(table, miss.left_over, layouts)):
        return offers
    spare = [column for column in table.columns if column.name and 2 < len(table.columns) <= _WIDEST_TRIED]
    spare = [column for column in spare if not v.is_known(column.name)] or spare
    offers = [offer for column in spare for offer in _without(table, [column], layouts)]
    return offers if len(offers) <= _MOST_OFFERS else []


def _without(
    table: TypedTable, columns: Sequence[TypedColumn], layouts: Sequence[type[Layout]]
) -> list[Match]:
    asks = f"{_not_understood(columns)} Shall the rest be worked?"
    offers = []
    for match in matches([table.without(columns)._replace(text=None)], layouts):
        if not match.fault and not match.reading.must_ask and match.doubt <= table.doubt:
            says = f"leave out {named_as(columns)}: {match.reading.says}"
            offer = match.reading._replace(says=says, name="without", asks=asks, option=None, must_ask=True)
            offers.append(match._replace(reading=offer))
    return offers


def _not_understood(columns: Sequence[TypedColumn]) -> str:
    return f"{named_as(columns)} {'are' if columns[1:] else 'is'} not understood here."


def fits_better(table: TypedTable, other: KindInput, miss: Shortfall) -> bool:
    """Whether another kind knows every heading of a table, and can read it."""
    tables = variants([table._replace(options={})], other.settings)
    own = nearest_miss(tables, other.layouts)
    knows_more = len(own.known) == len(own.table.columns) > max(len(miss.known), 1)
    return knows_more and bool(matches(tables, [own.layout]))


def _shortfall(table: TypedTable, layout: type[Layout]) -> Shortfall:
    """What keeps a table from a layout. A column prefers a role that knows its name, then a needed one."""
    roles, taken = layout.roles(), Counter[str]()
    known, left_over = [], []
    for column in table.columns:
        free = {name: role for name, role in roles.items() if taken[name] != role.most}
        fitting = [
            name for name, role in free.items() if role.fits(column) and not role.is_stretched_by(column)
        ]
        if not fitting:
            left_over.append(column)
            continue
        name = max(fitting, key=lambda name: (bool(roles[name].meanings), roles[name].least))
        taken[name] += 1
        role = roles[name]
        is_lone_figure = role.most and column.means(*v.FIGURES)
        is_named = role.meanings or column.name.lower() in role.names or is_lone_figure
        if is_named or (column.is_bare and table.is_typed):
            known.append(column)
    lacking = [role for name, role in roles.items() if taken[name] < role.least]
    return Shortfall(table, layout, known, left_over, lacking)


class Refusal:
    """Says what was not understood, in the user's own words. `settings` holds the command's keys."""

    def __init__(self, miss: Shortfall, command: str, settings: Collection[str], usual: str) -> None:
        """`usual` is the command's first example, for input that is like none of its layouts."""
        self.miss, self.command, self.settings = miss, command, settings
        self.table, self.roles = miss.table, list(miss.layout.roles().values())
        is_like_layout = miss.known and miss.layout.example
        self.example = f"impcalc {command} {miss.layout.example}" if is_like_layout else usual

    def error(self) -> InputError:
        mixed = [column for column in self.table.columns if column.is_mixed(dash_is_word=True)]
        if error := next(filter(None, map(self._bad_cell, [*self.miss.left_over, *mixed])), None):
            return error
        if self.miss.left_over:
            return self._unknown_columns(self.miss.left_over)
        if error := self._short_column() or self._lacking_column():
            return error
        if doubtful := [column for column in self.table.columns if self._is_doubtful(column)]:
            return self._unknown_columns(doubtful)
        given = named_as([column for column in self.table.columns if column.name]) or "these values"
        return self.table.place.error(
            f"It is not clear what to work out from {given}. Name each figure, as in: {self.example}"
        )

    def _is_doubtful(self, column: TypedColumn) -> bool:
        """Whether it has no name; or an unknown one, beside known ones or as a slip for one."""
        if column.is_bare or v.is_known(column.name):
            return column.is_bare
        has_known_name = any(v.is_known(other.name) for other in self.table.columns)
        return bool(self._meant(column)) or (has_known_name and not column.holds_words and bool(column.name))

    def _bad_cell(self, column: TypedColumn) -> InputError | None:
        """The cell that keeps a column from the role that its heading has."""
        has_role = any(column.means(*role.meanings) for role in self.roles)
        wrong = [cell for cell in column.cells if not is_number(cell)]
        if column.is_bare or not wrong or not (has_role or len(wrong) < len(column.cells) / 2):
            return None
        found = "nothing" if is_blank(wrong[0]) else quoted(text_of(wrong[0]))
        return wrong[0].error(
            f"Found {found} under {quoted(column.name)}. Write a number, such as 12, 0.25 or 25%."
        )

    def _short_column(self) -> InputError | None:
        longest = max(self.table.columns, key=lambda column: len(column.cells))
        for column in self.table.columns:
            if len(column.cells) < len(longest.cells) and not column.is_bare and not longest.is_bare:
                own = f"{quoted(column.name)} has {counted(len(column.cells), 'value')}"
                advice = self._did_you_mean(column) or f" Give every row one, as in: {self.example}"
                return column.place.error(
                    f"{own}, and {quoted(longest.name)} has {len(longest.cells)}.{advice}"
                )
        return None

    def _lacking_column(self) -> InputError | None:
        lacking = _names_of(self.miss.lacking)
        if not lacking or not self.miss.known:
            return None
        line = self._line(self.table.columns, lacking)
        return self.table.place.error(f"This also needs the {listed(lacking)}. Type: {line}")

    def _unknown_columns(self, columns: Sequence[TypedColumn]) -> InputError:
        first = columns[0]
        if first.is_bare or not first.name:
            values = quoted(_typed_values(first))
            return first.place.error(
                f"It is not clear what {values} stands for. Name each figure, as in: {self.example}"
            )
        said = _not_understood(columns) + next(filter(None, map(self._did_you_mean, columns)), "")
        kept = [column for column in self.table.columns if column not in columns]
        renamed = [TypedColumn(name, column.cells) for column in columns if (name := self._meant(column))]
        lacking = _names_of(self.miss.lacking[len(renamed) :])
        place = first.place if self.table.is_typed else self.table.place
        nearest = self.table._replace(columns=[*kept, *renamed], text=None)
        if self.miss.known and (lacking or matches([nearest], [self.miss.layout])):
            return place.error(f"{said} The nearest line to type is: {self._line(nearest.columns, lacking)}")
        return place.error(f"{said} Type it as in: {self.example}")

    def _did_you_mean(self, column: TypedColumn) -> str:
        meant = self._meant(column)
        return f" Did you mean {quoted(meant)}?" if meant else ""

    def _meant(self, column: TypedColumn) -> str:
        """The known name that a heading may be a slip for. Else empty."""
        meanings = [meaning for role in self.roles for meaning in role.meanings]
        meanings += [v.SETTINGS[key] for key in self.settings if key in v.SETTINGS]
        names = {*self.settings, "mine", "digits"}
        names.update(*(meaning.names for meaning in meanings), *(role.names for role in self.roles))
        close = get_close_matches(column.name.lower(), sorted(names), 1, 0.75)
        return close[0] if close and close[0] != column.name.lower() else ""

    def _line(self, columns: Sequence[TypedColumn], lacking: Sequence[str]) -> str:
        """The columns as they can be typed, with room for the lacking ones. If that is long, the example."""
        words = [
            _typed(column) for column in (*columns, *self.table.settings) if column.is_bare or column.name
        ]
        line = " ".join([*words, *(f"{name.replace(' ', '_')}=…" for name in lacking)])
        return f"impcalc {self.command} {line}" if len(line) <= _LONGEST_LINE else self.example


def _names_of(roles: Sequence[Role]) -> list[str]:
    return [role.meanings[0].name for role in roles if role.meanings]


def _typed_values(column: TypedColumn) -> str:
    return " / ".join(text.replace(",", " ") for text in column.texts if text)


def _typed(column: TypedColumn) -> str:
    if column.is_bare:
        return _typed_values(column)
    values = [text_of(cell).replace(",", "") if is_number(cell) else text_of(cell) for cell in column.cells]
    word = f"{column.name}={','.join(values)}"
    return f'"{word}"' if set(word) & set(" <>()|$") else word
