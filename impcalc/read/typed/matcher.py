"""Finding every reading that uses all of the input."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from impcalc.read.typed.layouts import FAR_FETCHED, Layout, Match, Reading
from impcalc.read.typed.table import TypedColumn, TypedTable
from impcalc.read.typed.tidying import mark_told_columns, with_settings, with_units
from impcalc.read.typed.totals import without_totals
from impcalc.working.errors import InputError

_MOST_ASSIGNMENTS = 200
_AT_THE_EDGE = 4  # columns; any further inside a wide table is one of a series, where there is one
_COLUMN_OPTIONS = ("target", "count", "predictors", "predicted", "at")

Assignment = Mapping[str, Sequence[TypedColumn]]  # each role's columns
Layouts = Sequence[type[Layout]]


def variants(tables: Sequence[TypedTable], settings: Collection[str]) -> list[TypedTable]:
    """Each table upright and sideways, with its settings set apart and its figures in their units."""
    found = []
    for table in tables:
        for each in with_settings(table, settings).both_ways():
            found += with_units(with_settings(each, settings) if each.is_turned else each)
    return found


def matches(tables: Sequence[TypedTable], layouts: Layouts) -> list[Match]:
    """Every reading of each table, by each layout."""
    found: list[Match] = []
    for table in tables:
        mark_told_columns(table)
        try:
            body, wrong_total = without_totals(table), None
        except InputError as error:
            body, wrong_total = table, error
        for layout in layouts:
            if layout.keeps_totals:
                found += _matches(table, layout)
            elif wrong_total:
                found += [match._replace(fault=wrong_total) for match in _matches(body, layout)]
            else:
                found += _matches(body, layout)
    return found


def _matches(table: TypedTable, layout: type[Layout]) -> list[Match]:
    roles, found = layout.roles(), []
    ignores_option = not layout.takes_target and not table.options.keys().isdisjoint(_COLUMN_OPTIONS)
    for assignment in _assignments(table, layout):
        stretches = sum(
            roles[name].is_stretched_by(column) for name, own in assignment.items() for column in own
        )
        doubt = table.doubt + stretches + FAR_FETCHED * ignores_option
        try:
            for reading in layout(table, assignment).readings():
                must_ask = reading.must_ask or stretches > 0 or reading.doubt >= FAR_FETCHED
                reading = reading._replace(must_ask=must_ask)
                found.append(Match(reading, table, layout.name, doubt + reading.doubt))
        except InputError as error:
            found.append(Match(Reading({}), table, layout.name, doubt, error))
    return found


def _assignments(table: TypedTable, layout: type[Layout]) -> Iterator[Assignment]:
    """Each way to give every column a role, and every role its columns."""
    roles = layout.roles()
    partial: list[dict[str, list[TypedColumn]]] = [{}]
    for at, column in enumerate(table.columns):
        fitting = [name for name, role in roles.items() if role.fits(column)]
        known_by_name = [name for name in fitting if roles[name].meanings]
        if _AT_THE_EDGE <= at < len(table.columns) - _AT_THE_EDGE:
            fitting = [name for name in fitting if roles[name].most is None] or fitting
        partial = [
            {**assignment, name: [*assignment.get(name, ()), column]}
            for assignment in partial[:_MOST_ASSIGNMENTS]
            for name in known_by_name or fitting
            if len(assignment.get(name, ())) != roles[name].most
        ]
        if not partial:
            return
    for assignment in partial:
        is_complete = all(len(assignment.get(name, ())) >= role.least for name, role in roles.items())
        in_rows = (column for name, own in assignment.items() if not roles[name].any_length for column in own)
        if is_complete and len({len(column.cells) for column in in_rows}) <= 1:
            yield assignment
