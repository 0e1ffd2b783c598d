"""Fitting a table to a page without cutting a number short."""

from collections.abc import Sequence

from rich.cells import cell_len

from impcalc.working.blocks import Table

GAP = 2  # between columns
_NARROWEST_PROSE = 24


def fitted_columns(
    table: Table, columns: Sequence[Sequence[str]], room: int
) -> tuple[list[int], list[list[int]]]:
    """Each column's width, and the groups of columns that fit side by side.

    Text wraps first. Then the last columns continue in a table below, which repeats the first.
    """
    widths = [max(map(cell_len, cells)) for cells in columns]
    for index in sorted(range(len(columns)), key=lambda index: -widths[index]):
        excess = sum(widths) + GAP * (len(widths) - 1) - room
        if excess <= 0:
            break
        header, *cells = columns[index]
        prose = all(isinstance(row[index], str) for row in table.rows)
        unbreakable = header.split() + (" ".join(cells).split() if prose else cells)
        least = max([_NARROWEST_PROSE if prose else 0, *map(cell_len, unbreakable)])
        widths[index] = min(widths[index], max(least, widths[index] - excess))
    groups = [[0]]
    for index in (index for index in range(1, len(columns)) if widths[index]):
        if len(groups[-1]) > 1 and sum(widths[i] + GAP for i in groups[-1]) + widths[index] > room:
            groups.append([0])
        groups[-1].append(index)
    return widths, groups
