"""Blocks as lines for a terminal, each with a style."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from impcalc.show.escape import printable
from impcalc.show.maths import BREAK, Maths, packed
from impcalc.show.parts import Style, Writer
from impcalc.working.blocks import (
    Bars,
    Block,
    Box,
    Chart,
    Diagram,
    Heading,
    Para,
    Partition,
    Steps,
    Table,
    Verbatim,
)
from impcalc.working.expr import Quantity
from impcalc.working.numbers import fixed, round_half_up

Line = tuple[str, str]  # text, and a Rich style
_TONES = {"plain": "", "note": "italic", "answer": "bold green", "wrong": "bold red"}
_GLUE = "\u00a0"  # a space that must not end a line
_INDENT = "  "


def cell_len(text: str) -> int:
    """The columns that text takes on a terminal."""
    if text.isascii():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def text_writer(style: Style, glue: str = " ") -> Writer:
    return Writer(style, Maths(), printable, lambda maths: maths.replace(" ", glue))


def lines(blocks: Iterable[Block], style: Style) -> Iterator[Line]:
    writer = text_writer(style, _GLUE)
    before: Block | None = None
    for block in blocks:
        if isinstance(block, Steps) and not block.quantities:
            continue
        if before and not all(isinstance(b, Para) and b.tone == "answer" for b in (before, block)):
            yield "", ""
        look = ""
        if isinstance(block, Heading):
            look = "bold underline" if block.level == 1 else "bold" if block.level == 2 else "underline"
        elif isinstance(block, Para):
            look = _TONES[block.tone]
        yield from ((line.replace(_GLUE, " ").rstrip(), look) for line in block_lines(block, writer))
        before = block


def block_lines(block: Block, writer: Writer) -> Iterator[str]:
    width = writer.style.width
    if isinstance(block, Heading):
        heading = wrapped(printable(block.text), width)
        yield from heading
        if block.level < 3:
            yield ("=" if block.level == 1 else "-") * max(map(cell_len, heading))
    elif isinstance(block, Para):
        yield from wrapped(writer.sentence(block.parts), width)
    elif isinstance(block, Verbatim):
        yield from (_INDENT + printable(line) for line in block.text.expandtabs().split("\n"))
    elif isinstance(block, Steps):
        for index, quantity in enumerate(block.quantities):
            if index and not block.brief:
                yield ""
            yield from _derivation(quantity, block.brief, writer)
    elif isinstance(block, Table):
        yield from _table(block, writer)
    elif isinstance(block, Diagram):
        yield from wrapped(printable(block.legend), width) if block.legend else ()
        yield from _branch(block.root, _INDENT, _INDENT, writer)
    elif isinstance(block, Bars):
        yield from _bars(block, width)
    elif isinstance(block, Chart | Partition):
        from impcalc.show.text_plots import chart, partition

        yield from wrapped(printable(block.title), width)
        yield from chart(block, writer) if isinstance(block, Chart) else partition(block, writer)


def wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    if len(first + text) <= width:
        return [first + text]
    room = max(width, len(rest) + 30)
    return textwrap.wrap(
        text,
        room,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    ) or [first]


def _derivation(quantity: Quantity, brief: bool, writer: Writer) -> Iterator[str]:
    digits, full, width = writer.style
    name = _INDENT + writer.maths.symbol(quantity)
    steps = writer.maths.lines(quantity, digits, full, brief)
    one_line = " ".join([name, *(piece for step in steps for piece in step)]).replace(BREAK, "")
    if (brief or len(steps) < 3) and len(one_line) <= width:
        yield one_line
        return
    if len(name) > width // 3:
        yield name
        name = _INDENT * 2
    margin = " " * cell_len(name)
    for index, (relation, text) in enumerate(steps):
        for count, piece in enumerate(packed(text, width - len(margin) - 3)):
            start = f"{margin}   " if count else f"{margin if index else name} {relation} "
            yield from wrapped(piece, width, start, margin + " " * 5)


def panels(table: Table, writer: Writer, room: int) -> tuple[list[int], list[list[int]]]:
    """Column widths and groups that fit: text wraps first, then the last columns continue below."""
    columns = [cells for cells, _ in writer.columns(table)]
    widths = [max(map(cell_len, cells)) for cells in columns]
    for index in sorted(range(len(columns)), key=lambda index: -widths[index]):
        excess = sum(widths) + 2 * (len(widths) - 1) - room
        header, *cells = columns[index]
        prose = all(isinstance(row[index], str) for row in table.rows)
        unbreakable = header.split() + (" ".join(cells).split() if prose else cells)
        least = max([24 * prose, *map(cell_len, unbreakable)])
        widths[index] = min(widths[index], max(least, widths[index] - excess))
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(widths[i] + 2 for i in groups[-1]) + widths[index] > room:
            groups.append([0])
        groups[-1].append(index)
    return widths, groups


def _table(table: Table, writer: Writer) -> Iterator[str]:
    columns = list(writer.columns(table))
    widths, groups = panels(table, writer, writer.style.width - len(_INDENT))
    for group in groups:
        if group is not groups[0]:
            yield ""
        for row in range(len(table.rows) + 1):
            for texts in zip_longest(*[_cell(columns[i][0][row], widths[i]) for i in group], fillvalue=""):
                yield _INDENT + "  ".join(
                    _padded(text, widths[i], columns[i][1]) for i, text in zip(group, texts)
                )
            if row == 0:
                yield _INDENT + "  ".join("─" * widths[i] for i in group)


def _cell(text: str, width: int) -> list[str]:
    return (
        [text]
        if len(text) <= width
        else textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    )


def _padded(text: str, width: int, right: bool = False) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def _branch(box: Box, first: str, rest: str, writer: Writer) -> list[str]:
    """A node's line is broken only between its facts."""
    hanging = rest + ("│   " if box.children else "    ")
    line, *more = packed(writer.box(box, BREAK), max(writer.style.width - len(hanging), 30))
    lines = wrapped(line, writer.style.width, first, hanging) + [hanging + piece for piece in more]
    for child in box.children:
        last = child is box.children[-1]
        lines += _branch(child, rest + ("└─ " if last else "├─ "), rest + ("   " if last else "│  "), writer)
    return lines


def _bars(bars: Bars, width: int) -> Iterator[str]:
    yield printable(bars.title)
    labels = list(map(printable, bars.labels))
    label_width = min(max(map(cell_len, labels)), width // 2)
    room = min(width - label_width - 12, 50)
    for label, value in zip(labels, bars.values):
        if cell_len(label) > label_width:
            yield from wrapped(label, width, _INDENT, _INDENT)
            label = ""
        bar = "█" * int(round_half_up(value * room / max(bars.values), 0))
        yield f"{_INDENT}{_padded(label, label_width)}  {bar} {fixed(value, bars.places)}"
