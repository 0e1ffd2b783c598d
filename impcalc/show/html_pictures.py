"""Inline SVG: a tree, with each condition on its branch, and its partition of the plane."""

from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from textwrap import wrap

from rich.cells import cell_len

from impcalc.show.escape import printable
from impcalc.show.parts import Style, text_writer
from impcalc.show.tree_layout import Layout, Placed, Sizes
from impcalc.working.pictures import Diagram, Partition

# In pixels. A browser's fonts are not known here, so a character's width is a generous guess.
_FONT, _CHARACTER, _LINE, _PADDING, _GAP, _DROP = 13, 7.4, 16, 5, 10, 30
_WIDEST = 1100  # shrunk to fit a page, a wider tree could not be read
_LONGEST_LINE = 22  # characters
_PLANE, _MARGIN = (360, 220), 70


def tree_svg(diagram: Diagram, style: Style) -> str | None:
    """None for a tree that is too wide for a page."""
    wrapped = partial(wrap, width=_LONGEST_LINE, break_long_words=False)
    sizes = Sizes(_LINE, _PADDING, _GAP, _DROP, wrapped, _width, _width)
    layout = Layout(diagram.root, text_writer(style), sizes)
    if layout.width > _WIDEST:
        return None
    shapes = (shape for placed in layout.boxes for shape in _drawn(placed))
    return _svg(diagram.title, layout.width + 1, layout.height + 1, shapes)


def partition_svg(picture: Partition) -> str:
    (left, right), (low, high) = picture.extent
    width, height = _PLANE

    def across(x: float) -> float:
        return _MARGIN + width * (x - left) / (right - left)

    def down(y: float) -> float:
        return 2 * _LINE + height * (high - y) / (high - low)

    shapes = []
    for tile in picture.tiles:
        (x0, x1), (y1, y0) = map(across, tile.x), map(down, tile.y)
        shapes.append(f'<path d="M{x0:.0f} {y0:.0f}H{x1:.0f}V{y1:.0f}H{x0:.0f}Z" fill="none" stroke="#000"/>')
        shapes += _texts([f"R{tile.leaf}"], (x0 + x1) / 2, (y0 + y1 - _LINE) / 2)
    for cut, text in picture.cuts[0].items():
        shapes += _texts([printable(text)], across(cut), down(low))
    for cut, text in picture.cuts[1].items():
        shapes += _texts([printable(text)], _MARGIN - _width([text]) / 2, down(cut) - _LINE / 2)
    shapes += _texts([printable(picture.x_label)], _MARGIN + width / 2, down(low) + _LINE)
    shapes += _texts([printable(picture.y_label)], _MARGIN, _LINE / 2)
    return _svg(picture.title, width + 2 * _MARGIN, down(low) + 2 * _LINE + _PADDING, shapes)


def _svg(title: str, width: float, height: float, shapes: Iterable[str]) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    look = f'font-size="{_FONT}" text-anchor="middle" overflow="visible"'  # a stroke may lie on the edge
    start = f'<svg role="img" aria-label="{escape(printable(title))}" {size} {look}>'
    return "\n".join([start, *shapes, "</svg>"])


def _width(lines: list[str]) -> float:
    return max(map(cell_len, lines), default=0) * _CHARACTER + 2 * _PADDING


def _drawn(placed: Placed) -> Iterator[str]:
    """A box, and the branch into it."""
    stroke = f'stroke="#000" stroke-width="{2.5 if placed.box.marked else 1}"'
    if parent := placed.parent:
        start = f"M{parent.x:.0f} {parent.top + parent.height:.0f}"
        yield f'<path d="{start}V{placed.fork:.0f}H{placed.x:.0f}V{placed.top:.0f}" fill="none" {stroke}/>'
        if placed.condition:
            height = len(placed.condition) * _LINE
            top = (placed.fork + placed.top - height) / 2
            yield _rectangle(placed.condition, placed.x, top, height, 'fill="#fff"')
            yield from _texts(placed.condition, placed.x, top)
    if placed.lines:
        fill = "#fff" if placed.box.children else "#eee"
        yield _rectangle(placed.lines, placed.x, placed.top, placed.height, f'rx="4" fill="{fill}" {stroke}')
        yield from _texts(placed.lines, placed.x, placed.top + _PADDING)


def _rectangle(lines: list[str], x: float, top: float, height: float, look: str) -> str:
    width = _width(lines)
    return f'<rect x="{x - width / 2:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}" {look}/>'


def _texts(lines: list[str], x: float, top: float) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f'<text x="{x:.0f}" y="{top + (index + 0.75) * _LINE:.0f}">{escape(line)}</text>'
