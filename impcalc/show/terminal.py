"""Blocks as Rich's renderables. All text goes in as `Text`, so none of it is ever markup."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

import rich.box
import rich.table
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console, JustifyMethod, RenderableType
from rich.console import Group as Stack
from rich.constrain import Constrain
from rich.panel import Panel
from rich.rule import Rule
from rich.segment import Segment, SegmentLines
from rich.text import Text
from rich.theme import Theme

from impcalc.show.escape import printable, spelled_out
from impcalc.show.maths import BREAK, packed
from impcalc.show.parts import Style, outline, text_writer
from impcalc.show.widths import GAP, fitted_columns
from impcalc.working.blocks import Block, Heading, Para, Steps, Table, Verbatim
from impcalc.working.derivation import Group, grouped, has_symbols
from impcalc.working.expr import Quantity
from impcalc.working.numbers import fixed, round_half_up
from impcalc.working.pictures import Bars, Box, Chart, Diagram, Partition

# Mid-tones, which stand out from black and from white alike. Sentences keep the terminal's own colour,
# since green and red are dim on PowerShell's blue.
THEME = Theme(
    {
        "heading": "bold",
        "formula": "deep_sky_blue3",
        "substitution": "none",
        "result": "bold",
        "plain": "none",
        "note": "italic",
        "answer": "bold",
        "answer.frame": "green4",
        "wrong": "bold",
        "wrong.frame": "bold red1",
        "path": "bold deep_sky_blue3",
        "lines": "grey50",
    }
)
_GLUE = "\ue000"  # a space that must not end a line; Rich would break at a no-break space
_INDENT = 2
_MARGIN = Segment(" " * _INDENT)
_GUIDE = 4  # the columns that a level of Rich's tree takes
_NARROWEST = 30
_MOST_PADDING = 24  # spaces that may stand before a result, to put it under the others
_UNDER_THE_HEADER = "    \n    \n ── \n" + "    \n" * 5

Line = list[Segment]
Drawing = RenderableType | list[Line]  # a list holds lines that are laid out already


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means a wrong answer


def print_blocks(blocks: Iterable[Block], style: Style, stream: TextIO) -> None:
    plain = not stream.isatty() or bool(os.environ.get("NO_COLOR"))
    console = _Console(
        file=stream,
        width=style.width,
        theme=THEME,
        color_system=None if plain else "auto",
        legacy_windows=False if plain else None,
    )
    drawings = _Page(style, console.encoding).drawings(list(blocks))
    lines = (_trimmed(line) for drawing in drawings for line in _lines(drawing, console))
    console.print(SegmentLines(lines, new_lines=True), crop=False)


def _lines(drawing: Drawing, console: Console) -> list[Line]:
    if isinstance(drawing, list):
        return drawing
    if isinstance(drawing, Constrain):  # what cannot be made to fit runs past the edge, and is never cropped
        options = console.options.update(width=drawing.width or console.width)
        return [[_MARGIN, *line] for line in console.render_lines(drawing.renderable, options, pad=False)]
    lines = console.render_lines(drawing, pad=False)
    return [[Segment(segment.text.replace(_GLUE, " "), segment.style) for segment in line] for line in lines]


def plain_text(blocks: Iterable[Block], style: Style) -> str:
    text = io.StringIO()
    print_blocks(blocks, style, text)
    return text.getvalue()


def _trimmed(line: Line) -> Line:
    while line and not line[-1].text.strip():
        line.pop()
    if line and line[-1].text.endswith(" "):
        line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
    return line


def _styled(text: str, style: str = "") -> Segment:
    return Segment(text, THEME.styles.get(style))


def _wrapped(text: str, width: int) -> list[str]:
    """The text in lines, broken at each BREAK that needs it. Rich's own wrapping takes five times as long."""
    if cell_len(whole := text.replace(BREAK, "")) <= width:
        return [whole]
    return [
        piece
        for line in packed(text, width, cell_len)
        for piece in (chop_cells(line, width) if cell_len(line) > width else [line])
    ]


def _breakable(text: str) -> str:
    return text.replace(" ", f"{BREAK} ")


def _stacked(cells: Sequence[list[str]], heights: Sequence[int], right_edge: int) -> SegmentLines:
    """A column's cells, each as high as its row."""
    lines = (line for cell, height in zip(cells, heights) for line in [*cell, *[""] * (height - len(cell))])
    return SegmentLines(([Segment(" " * (right_edge - cell_len(line)) + line)] for line in lines), True)


def _is_verdict(block: Block) -> bool:
    return isinstance(block, Para) and block.tone in ("answer", "wrong")


class _Side(NamedTuple):
    """One side of a derivation's chain of equations, with the sign in front of it."""

    sign: str
    text: str
    style: str

    @property
    def pieces(self) -> Line:
        return [Segment(f" {self.sign} "), _styled(self.text.replace(BREAK, ""), self.style)]

    @property
    def length(self) -> int:
        return len(self.sign) + 2 + len(self.text) - self.text.count(BREAK)


def _runs_on(before: Block, block: Block) -> bool:
    """Whether two blocks belong together, with no empty line between them."""
    if isinstance(before, Para) and isinstance(block, Steps | Table | Diagram):
        return "".join(part for part in before.parts if isinstance(part, str)).endswith(":")
    if isinstance(before, Para) and isinstance(block, Para) and before.in_list and block.in_list:
        return True
    return (_is_verdict(before) and _is_verdict(block)) or (isinstance(before, Heading) and before.level > 1)


class _Page:
    def __init__(self, style: Style, encoding: str) -> None:
        self.style, self.encoding = style, encoding
        self.writer = text_writer(style, _GLUE)
        self.unglued = text_writer(style)
        self.room = style.width - _INDENT

    def spell(self, text: str) -> str:
        """Signs are spelled out before the layout, which must know how wide they are."""
        if text.isascii():
            return text
        return _GLUE.join(spelled_out(piece, self.encoding) for piece in text.split(_GLUE))

    def text(self, text: str, style: str = "") -> Text:
        return Text(self.spell(text), style)

    def drawings(self, blocks: Sequence[Block]) -> Iterator[Drawing]:
        blocks = [block for block in blocks if not isinstance(block, Steps) or block.quantities]
        index = 0
        while index < len(blocks):
            block = blocks[index]
            if index and not _runs_on(blocks[index - 1], block):
                yield [[]]
            framed = _framed(blocks, index)
            if isinstance(block, Heading) and framed:
                yield self.panel(block.text, framed)
            else:
                yield from self.block(block)
            index += 1 + len(framed)

    def block(self, block: Block) -> Iterator[Drawing]:
        if isinstance(block, Heading):
            heading = self.text(printable(block.text), "heading")
            ruled = block.level == 2 and heading.cell_len < self.style.width - 4
            yield Rule(heading, characters=self.spell("─"), style="lines", align="left") if ruled else heading
        elif isinstance(block, Para):
            yield self.paragraph(self.writer.sentence(block.parts), block.tone)
        elif isinstance(block, Verbatim):
            yield self.as_laid_out(map(printable, block.text.expandtabs().split("\n")))
        elif isinstance(block, Steps):
            yield self.steps(block)
        elif isinstance(block, Table):
            yield from self.tables(block)
        elif isinstance(block, Diagram):
            yield from self.tree(block)
        elif isinstance(block, Bars):
            yield from self.bars(block)
        elif isinstance(block, Chart | Partition):
            from impcalc.show.text_plots import chart, partition

            yield self.text(printable(block.title))
            drawn = chart(block, self.writer) if isinstance(block, Chart) else partition(block, self.writer)
            yield self.as_laid_out(line[_INDENT:] for line in drawn)

    def paragraph(self, sentence: str, tone: str) -> Drawing:
        text = self.text(sentence, tone)
        return text if text.cell_len > self.style.width else [[_styled(text.plain.replace(_GLUE, " "), tone)]]

    def as_laid_out(self, lines: Iterable[str]) -> list[Line]:
        return [[_MARGIN, Segment(self.spell(line))] for line in lines]

    def panel(self, title: str, paragraphs: Sequence[Para]) -> Panel:
        tone = "wrong" if any(para.tone == "wrong" for para in paragraphs) else "answer"
        lines = [self.text(self.writer.sentence(para.parts), para.tone) for para in paragraphs]
        return Panel.fit(
            Stack(*lines), title=self.text(title), title_align="left", border_style=f"{tone}.frame"
        )

    def steps(self, block: Steps) -> list[Line]:
        groups = [Group(None, list(block.quantities))] if block.brief else grouped(block.quantities)
        lines: list[Line] = []
        for formula, members in groups:
            if lines and self.style.full:
                lines.append([])
            if formula:
                maths = self.writer.maths
                general = _Side("=", self.spell(maths.write(formula.expr)), "formula")
                lines += self.derivation(self.spell(maths.symbol(formula)), [general])
            lines += self.aligned(members, brief=block.brief or formula is not None)
        return [[_MARGIN, *line] for line in lines]

    def sides(self, quantity: Quantity, brief: bool) -> list[_Side]:
        written = self.writer.maths.lines(quantity, self.style.digits, self.style.full, brief)
        styles = ["substitution"] * (len(written) - 1) + ["result"]
        if len(written) > 1 and not brief and has_symbols(quantity.expr):
            styles[0] = "formula"
        return [
            _Side(self.spell(sign), self.spell(text), style) for (sign, text), style in zip(written, styles)
        ]

    def aligned(self, quantities: Sequence[Quantity], brief: bool) -> list[Line]:
        """Derivations with their signs under each other, where there is room for that."""
        names = [self.spell(self.writer.maths.symbol(quantity)) for quantity in quantities]
        rows = [self.sides(quantity, brief) for quantity in quantities]
        widest = max(map(cell_len, names))
        if widest <= self.room // 3:
            names = [set_cell_size(name, widest) for name in names]
            middles = [row[0].length for row in rows]
            longest = max(middles)
            fits = widest + longest + max(row[-1].length for row in rows) <= self.room
            if fits and all(len(row) == 2 for row in rows) and longest - min(middles) <= _MOST_PADDING:
                for row, middle in zip(rows, middles):
                    row[0] = row[0]._replace(text=row[0].text + " " * (longest - middle))
        return [line for name, row in zip(names, rows) for line in self.derivation(name, row)]

    def derivation(self, name: str, sides: Sequence[_Side]) -> list[Line]:
        """On one line if it fits. Else each side has its own, broken only between terms."""
        spread = self.style.full and len(sides) > 2
        if not spread and cell_len(name) + sum(side.length for side in sides) <= self.room:
            return [[Segment(name), *(piece for side in sides for piece in side.pieces)]]
        lines = []
        if len(name) > self.room // 3:
            lines, name = [[Segment(name)]], "  "
        margin = " " * cell_len(name)
        for index, side in enumerate(sides):
            ends_a_line = side.style == "result" and index and not spread
            if ends_a_line and Segment.get_line_length(lines[-1]) + side.length <= self.room:
                lines[-1] += side.pieces
                continue
            start = f"{margin if index else name} {side.sign} "
            room = self.room - cell_len(start)
            for piece in packed(side.text, room):
                # A single term that is too long breaks at its spaces.
                for row in packed(_breakable(piece), room) if len(piece) > room else [piece]:
                    lines.append([Segment(start), _styled(row, side.style)])
                    start = " " * cell_len(start)
        return lines

    def tables(self, table: Table) -> Iterator[Drawing]:
        written = list(self.unglued.columns(table))
        columns = [list(map(self.spell, cells)) for cells, _ in written]
        widths, groups = fitted_columns(table, columns, self.room)
        box = rich.box.Box(self.spell(_UNDER_THE_HEADER), ascii=True)
        for group in groups:
            drawn = rich.table.Table(
                box=box, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False, border_style="lines"
            )
            for i in group:
                side: JustifyMethod = "right" if written[i][1] else "left"
                drawn.add_column(Text(columns[i][0]), width=widths[i], justify=side, overflow="fold")
            # A whole column is one cell, which Rich draws ten times as fast.
            wrapped = [[_wrapped(_breakable(cell), widths[i]) for cell in columns[i][1:]] for i in group]
            heights = [max(map(len, row)) for row in zip(*wrapped)]
            edges = [widths[i] if written[i][1] else 0 for i in group]
            if heights:
                drawn.add_row(*(_stacked(cells, heights, edge) for cells, edge in zip(wrapped, edges)))
            if group is not groups[0]:
                yield [[]]
            yield Constrain(drawn, sum(widths[i] + GAP for i in group))

    def tree(self, diagram: Diagram) -> Iterator[Drawing]:
        from rich.tree import Tree

        def branch(box: Box, depth: int) -> Tree:
            # A node's line breaks between its facts, and inside one only if it is long.
            facts = self.spell(self.unglued.box(box, BREAK)).split(f"{BREAK} ")
            label = f"{BREAK} ".join(fact if len(fact) < _NARROWEST else _breakable(fact) for fact in facts)
            label += self.spell(" ←") if box.marked else ""
            lines = _wrapped(label, max(self.room - _GUIDE * depth, _NARROWEST))
            styled = ([_styled(line, "path" if box.marked else "")] for line in lines)
            tree = Tree(SegmentLines(styled, new_lines=True), guide_style="lines")
            tree.children += [branch(child, depth + 1) for child in box.children]
            return tree

        if diagram.legend:
            yield self.text(printable(diagram.legend))
        deepest = max(depth for depth, _ in outline(diagram.root))
        yield Constrain(branch(diagram.root, 0), max(self.room, _GUIDE * deepest + _NARROWEST))

    def bars(self, bars: Bars) -> Iterator[Drawing]:
        labels = [self.text(printable(label)) for label in bars.labels]
        label_width = min(max(label.cell_len for label in labels), self.room // 2)
        longest = min(self.room - label_width - 10, 50)
        grid = rich.table.Table.grid(padding=(0, GAP, 0, 0))
        grid.add_column(max_width=label_width + GAP, overflow="fold")
        for label, value in zip(labels, bars.values):
            bar = self.spell("█") * int(round_half_up(value * longest / max(bars.values), 0))
            grid.add_row(label, Text.assemble((bar, "formula"), f" {fixed(value, bars.places)}"))
        yield self.text(printable(bars.title))
        yield Constrain(grid, self.room)


def _framed(blocks: Sequence[Block], index: int) -> list[Para]:
    """The paragraphs in the frame of the heading at `index`: those below it, but for one that leads on."""
    heading = blocks[index]
    if not isinstance(heading, Heading) or not heading.framed:
        return []
    paragraphs = []
    for block, following in zip(blocks[index + 1 :], [*blocks[index + 2 :], None]):
        if not isinstance(block, Para) or (isinstance(following, Steps) and _runs_on(block, following)):
            break
        paragraphs.append(block)
    return paragraphs
