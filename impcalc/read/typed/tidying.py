"""What is done to every table before its columns are matched: its settings set apart, and units applied."""

from collections.abc import Collection

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.names import is_denial_of
from impcalc.read.typed.table import TypedColumn, TypedTable, Way, is_number
from impcalc.read.unknown import is_unknown
from impcalc.working.errors import quoted
from impcalc.working.labels import find_column, fold
from impcalc.working.numbers import in_full

_ROLE_OPTIONS = {
    "target": v.ACTUAL,
    "predicted": v.PREDICTED,
    "exposure": v.EXPOSURE,
    "premium": v.PREMIUM,
    "count": v.FREQUENCY,
}
# Letters that have a meaning of their own, each with those beside which it is only a name.
_NEIGHBOURS = {"A": "B", "B": "AC", "C": "B", "N": "Y", "Y": "N", "F": "MT", "M": "F", "G": "RB", "R": "G"}
_BASES = ("e", "2", "10", "x")
_SCALES = {v.THOUSANDS: 1000, v.MILLIONS: 1_000_000}
_COUNTED = (v.LEAVES, v.SPLITS, v.ALPHA, v.CP, v.THRESHOLD, v.SETTINGS["mtry"], v.SETTINGS["rounds"])


def with_settings(table: TypedTable, keys: Collection[str]) -> TypedTable:
    """The table with figures such as `alpha=10` moved among its options."""
    options, settings = dict(table.options), []
    _mark_plain_names(table)
    for column in table.columns:
        key = None if column.is_only_a_name else v.setting_named(column.name, keys)
        value = _setting(column, key, table) if key else None
        if key and value:
            if fold(str(options.setdefault(key, value).value)) != fold(value.text()):
                raise value.error("This figure is given twice, with different values. Keep one.")
            settings.append(column)
    return table.without(settings)._replace(options=options, settings=[*table.settings, *settings])


def _mark_plain_names(table: TypedTable) -> None:
    """Beside A, the B is no number of trees; beside `No loss`, `Loss` is no amount; and so for --classes."""
    classes = str(table.options["classes"].value).split(",") if "classes" in table.options else []
    names = {column.name for column in table.columns}
    denials = [column.heading for column in table.columns if len(column.heading.phrases) == 2]
    for column in table.columns:
        is_in_series = not names.isdisjoint(_NEIGHBOURS.get(column.name, ""))
        is_denied = column.means(v.AMOUNT) and any(is_denial_of(each, column.heading) for each in denials)
        column.is_only_a_name = is_in_series or is_denied or fold(column.name) in map(fold, classes)


def mark_told_columns(table: TypedTable) -> None:
    """Give columns the roles that options such as --target name them for."""
    _mark_plain_names(table)
    names = [column.name for column in table.columns]
    for key, meaning in _ROLE_OPTIONS.items():
        text = str(table.options[key].value) if key in table.options else ""
        told = [find_column(name, names) for name in (text, *text.split(",")) if name]
        for column in table.columns:
            column.told = meaning if column.name in told else column.told


def in_percent_too(figure: Raw, column: TypedColumn) -> Raw:
    """Beside percentages, a threshold of 50 is 50%: it could be nothing else. And the reverse."""
    typed, are_percent = figure.maybe_typed(), any("%" in text for text in column.texts)
    if not typed or not column.numbers:
        return figure
    is_too_large = typed.value >= 1 and typed.value > max(column.numbers)
    if are_percent and "%" not in figure.text() and is_too_large:
        return figure.holding(f"{figure.text()}%")
    if not are_percent and "%" in figure.text() and max(column.numbers) > 1:
        return figure.holding(figure.text().replace("%", ""))
    return figure


def _setting(column: TypedColumn, key: str, table: TypedTable) -> Raw | None:
    """The one value that a column gives to a key. None where it is a column of the table after all."""
    if column.typed and key == "classes":
        return None if _is_column_of_classes(column, table) else column.typed
    if column.typed and key == "base":
        may_be_class = not any(other.is_bare for other in table.columns)
        return None if may_be_class and column.typed.text() not in _BASES else column.typed
    if column.typed and ("," not in column.typed.text() or key == "costs"):
        return column.typed
    is_constant = len({cell.value for cell in column.filled if isinstance(cell.value, str)}) == 1
    is_figure = len(column.cells) == 1 or (table.is_typed and not column.typed)
    return column.filled[0] if is_constant and is_figure and all(map(is_number, column.filled)) else None


def _is_column_of_classes(column: TypedColumn, table: TypedTable) -> bool:
    """Whether `classes=…` has a value for each row, and is no list of the classes' names."""
    lengths = [len(other.cells) for other in table.columns if other is not column]
    is_as_long = len(column.cells) > 2 and len(column.cells) in lengths
    return not column.all_differ or (is_as_long and column.holds_numbers)


def with_units(table: TypedTable) -> list[TypedTable]:
    """The table with each figure in the unit of its heading: under `Error (%)`, 30 is 30%."""
    printed = table._replace(columns=list(map(_headed_by_its_cells, table.columns)))
    in_percent = [_in_percent(column) if _is_percent(column) else column for column in printed.columns]
    table = table._replace(columns=in_percent)
    for column in filter(_is_percent, printed.columns):
        known = TypedColumn(column.name, [cell for cell in column.cells if not is_unknown(str(cell.value))])
        if known.numbers and max(known.numbers) <= 1:
            return _percent_or_share(table, printed, known)
    for column in printed.columns:
        if column.numbers and column.heading.has(*_SCALES):
            return _printed_or_multiplied(table, column)
    return [table]


def _percent_or_share(table: TypedTable, printed: TypedTable, column: TypedColumn) -> list[TypedTable]:
    """Under a heading with %, 0.3 could be 0.3% or 30%."""
    shown = f"under {quoted(column.name)}, {column.texts[-1]} is"
    as_percent = Way("percent", f"{shown} {column.texts[-1]}%")
    as_share = Way("share", f"{shown} {in_full(100 * column.numbers[-1])}%")
    return [_taken(table, as_percent), _taken(printed, as_share)]


def _printed_or_multiplied(table: TypedTable, column: TypedColumn) -> list[TypedTable]:
    """Under a heading in thousands, the other figures, such as α, could be in either unit."""
    shown = f"under {quoted(column.name)}, {column.texts[0]} is"
    as_printed = Way("printed", f"{shown} worked with as it stands")
    multiplied = Way("multiplied", f"{shown} {_multiplied(column).texts[0]}")
    in_ones = table._replace(columns=list(map(_multiplied, table.columns)))
    return [_taken(table, as_printed), _taken(in_ones, multiplied)]


def _taken(table: TypedTable, way: Way) -> TypedTable:
    return table._replace(ways=(*table.ways, way))


def _is_percent(column: TypedColumn) -> bool:
    return column.heading.has(v.PERCENT) and column.holds_numbers and not any("%" in t for t in column.texts)


def _in_percent(column: TypedColumn) -> TypedColumn:
    cells = [cell.holding(f"{cell.text()}%") if is_number(cell) else cell for cell in column.cells]
    return TypedColumn(column.name, cells, column.typed, printed=column.cells)


def _multiplied(column: TypedColumn) -> TypedColumn:
    scale = next((size for unit, size in _SCALES.items() if column.heading.has(unit)), 1)
    if scale == 1 or not column.numbers:
        return column
    cells = [cell.holding(in_full(scale * number)) for cell, number in zip(column.cells, column.numbers)]
    return TypedColumn(column.name, cells, column.typed, printed=column.cells)


def _headed_by_its_cells(column: TypedColumn) -> TypedColumn:
    """Rows called `α = 0` and `α = 5`, or `2 leaves` and `4 leaves`, are a column of α, or of leaves."""
    if not column.holds_words or len(column.filled) < 2:
        return column
    names, numbers = [], []
    for cell in column.cells:
        words = [cell.holding(word) for word in str(cell.value).replace("=", " ").split()]
        numbers += list(filter(is_number, words))
        names.append(" ".join(word.text() for word in words if not is_number(word)))
    names = [
        "leaves" if v.means(name, v.LEAF) and not text.lower().startswith(name.lower()) else name
        for name, text in zip(names, column.texts)
    ]
    are_alike = any(all(v.means(name, meaning) for name in names) for meaning in _COUNTED)
    return TypedColumn(max(names, key=len), numbers) if are_alike and len(numbers) == len(names) else column
