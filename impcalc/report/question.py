"""The question of a problem file as blocks: its text, and the trees, chart or partition of its `figure`."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from fractions import Fraction

from impcalc.read.raw import Raw
from impcalc.working.blocks import Block, Para, Verbatim
from impcalc.working.numbers import Exact, in_full
from impcalc.working.pictures import Chart, Curve, Figure, Partition, Ticks, Tile

# Indented lines, which splitting keeps, or an empty line.
_BETWEEN_PARAGRAPHS = re.compile(r"((?:^[ \t]+\S.*\n?)+)|\n\n", re.MULTILINE)
_MOST_STEPS = 20  # of a grid; a finer one could not be read
_WANTED = "'tree' and an outline; or 'across' and 'up' with either 'lines' or 'regions'"
_POINT = "two numbers, as in [0.2, 0.6]"


def question_blocks(text: str, figure: Raw | None) -> list[Block]:
    """Indented lines keep their layout. The figure follows the first paragraph."""
    blocks: list[Block] = []
    for piece in _BETWEEN_PARAGRAPHS.split(text):
        if piece and not piece.isspace():
            is_indented = piece[0] in " \t"
            blocks.append(
                Verbatim(textwrap.dedent(piece).rstrip()) if is_indented else Para([" ".join(piece.split())])
            )
    if figure:
        blocks.insert(1, _read_figure(figure))
    return blocks


def _read_figure(raw: Raw) -> Figure:
    keys = raw.pairs(_WANTED)
    if keys.keys() == {"tree"}:
        from impcalc.show.question_text import outlined_trees

        lines = textwrap.dedent(str(keys["tree"].value)).strip("\n").splitlines()
        if isinstance(keys["tree"].value, str) and (trees := outlined_trees(lines)):
            return Figure(trees)
        raise keys["tree"].error("Write an outline, with a line such as 'age < 30: 410' for each leaf.")
    if keys.keys() == {"across", "up", "lines"}:
        return Figure([_chart(keys)])
    if keys.keys() == {"across", "up", "regions"}:
        return Figure([_partition(keys)])
    raise raw.error(f"Write {_WANTED}.")


def _chart(keys: Mapping[str, Raw]) -> Chart:
    curves = []
    across: list[Exact] = []
    up: list[Exact] = []
    for label, line in keys["lines"].pairs("a name for each line, and then its points").items():
        points = [point.two_items(_POINT) for point in line.items("a list of points")]
        x, y = ([value.number() for value in values] for values in zip(*points))
        curves.append(Curve(label, list(map(float, x)), list(map(float, y)), "marked"))
        across += x
        up += y
    x_label, y_label = keys["across"].text(), keys["up"].text()
    grid = _grid(across, keys["lines"]), _grid(up, keys["lines"])
    return Chart("figure", f"{y_label} against {x_label}", x_label, y_label, curves, grid=grid)


def _grid(values: Sequence[Exact], lines: Raw) -> Ticks:
    """The widest even steps that meet every value, so that each can be read off the axis."""
    if len(set(values)) < 2:
        raise lines.error("Give points that differ both across and up.")
    low, high = min(values), max(values)
    unit = math.lcm(*(value.denominator for value in values))
    step = Fraction(math.gcd(*(int(value * unit) for value in values)), unit)
    if high - low > _MOST_STEPS * step:
        raise lines.error(f"Round the points to a grid of at most {_MOST_STEPS} even steps.")
    return _ticks([low + k * step for k in range(int((high - low) / step) + 1)])


def _ticks(values: Sequence[Exact]) -> Ticks:
    return {float(value): in_full(value) for value in sorted(values)}


def _partition(keys: Mapping[str, Raw]) -> Partition:
    wanted = "a region's sides across and then up, each from low to high, as in [[0, 4], [2, 10]]"
    tiles = []
    across: list[Exact] = []
    up: list[Exact] = []
    for name, region in keys["regions"].pairs("a label for each region, and then its sides").items():
        x, y = ([end.number() for end in side.two_items(wanted)] for side in region.two_items(wanted))
        if x[0] >= x[1] or y[0] >= y[1]:
            raise region.error(f"Write {wanted}.")
        tiles.append(Tile((float(x[0]), float(x[1])), (float(y[0]), float(y[1])), name, "", None))
        across += x
        up += y
    if not tiles:
        raise keys["regions"].error(f"Write {wanted}.")
    labels = keys["across"].text(), keys["up"].text()
    return Partition("figure", "A partition", *labels, tiles, [], (_ticks(across), _ticks(up)))
