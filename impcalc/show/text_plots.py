"""Charts and partitions, drawn in characters."""

from collections.abc import Iterator
from itertools import cycle

import plotext

from impcalc.show.escape import printable
from impcalc.show.parts import Writer
from impcalc.working.blocks import Chart, Partition

_MARKERS = {"reference": ".", "chord": "=", "gap": "|"}


def chart(picture: Chart, writer: Writer) -> Iterator[str]:
    _start(writer, 17)
    markers = cycle("*+ox#")
    legend = []
    for curve in sorted(picture.curves, key=lambda curve: curve.style != "reference"):
        marker = _MARKERS.get(curve.style) or next(markers)
        if curve.style != "points":
            plotext.plot(list(curve.x), list(curve.y), marker=marker)
        if curve.style in ("points", "marked", "chord"):
            plotext.scatter(list(curve.x), list(curve.y), marker=marker if curve.style == "points" else "O")
        if curve.label:
            legend.append(
                f"{marker if len(curve.x) > 1 or curve.style != 'chord' else 'O'} {printable(curve.label)}"
            )
    across = sorted({x for curve in picture.curves for x in curve.x})
    if all(x == int(x) for x in across) and across[-1] > 1:
        low, high = int(across[0]), int(across[-1])
        ticks = list(range(low, high + 1, (high - low) // 8 + 1))
        plotext.xticks(ticks, list(map(str, ticks)))
    yield from _finish(picture.x_label, picture.y_label)
    yield from (f"  {line}" for line in legend)


def partition(picture: Partition, writer: Writer) -> Iterator[str]:
    _start(writer, 23)
    legend = []
    for points, marker in zip(picture.points, cycle(".o+x*")):
        if sum(len(group.x) for group in picture.points) <= 100:  # more would fill every character
            plotext.scatter(list(points.x), list(points.y), marker=marker)
            legend.append(f"{marker} {printable(points.label)}")
    for (left, right), (low, high), *_ in picture.tiles:
        for x in (left, right):
            plotext.plot([x, x], [low, high], marker="│")
        for y in (low, high):
            plotext.plot([left, right], [y, y], marker="─")
    for tile in picture.tiles:
        plotext.text(f"R{tile.leaf}", sum(tile.x) / 2, sum(tile.y) / 2, alignment="center")
    for ticks, sides in (
        (plotext.xticks, [t.x for t in picture.tiles]),
        (plotext.yticks, [t.y for t in picture.tiles]),
    ):
        if cuts := sorted({edge for side in sides for edge in side})[1:-1]:
            ticks(cuts, [f"{cut:.7g}" for cut in cuts])
    yield from _finish(picture.x_label, picture.y_label)
    yield from (f"  {line}" for line in [*legend, "R1, R2, … are the leaves, in order."])


def _start(writer: Writer, height: int) -> None:
    plotext.clear_figure()
    plotext.theme("clear")
    plotext.limit_size(False, False)
    plotext.plot_size(min(writer.style.width - 2, 70), height)


def _finish(x_label: str, y_label: str) -> Iterator[str]:
    """Labels stay outside the library, which drops those that do not fit."""
    yield from (f"  {line}" for line in plotext.uncolorize(plotext.build()).rstrip().split("\n"))
    yield f"  across: {printable(x_label)}"
    yield f"  up: {printable(y_label)}"
