"""The working and verdict for a whole confusion matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from impcalc.core import confusion
from impcalc.core.confusion import CELLS, COUNTS, RATIOS, Confusion, Prices
from impcalc.kinds.score.classes import SIGNS, Labels
from impcalc.kinds.score.pictures import roc_chart
from impcalc.working.blocks import Block, Blocks, Para, Steps, Table, note, say
from impcalc.working.expr import Const, Part, Quantity, Stated, total
from impcalc.working.labels import capital
from impcalc.working.numbers import Exact, decimal, is_undefined
from impcalc.working.pictures import Chart, Curve
from impcalc.working.solution import Answers, Grounded, SelfSolving


class FoundMatrix(NamedTuple):
    """A confusion matrix with the working that leads to it."""

    matrix: Confusion
    working: Sequence[Block] = ()
    cells: Mapping[str, Quantity] | None = None  # as the working finds them; empty if they are only shares


@dataclass(frozen=True)
class TwoClassMatrix(SelfSolving):
    """The ratios of a confusion matrix and, if its cells have prices, its cost."""

    found: FoundMatrix
    prices: Prices | None = None
    labels: Labels = SIGNS

    title = "A confusion matrix"

    @cached_property
    def cells(self) -> Mapping[str, Quantity]:
        matrix, _, cells = self.found
        return dict(zip(CELLS, matrix.cells())) if cells is None else cells

    @cached_property
    def ratios(self) -> dict[str, Quantity]:
        return {name: ratio.of(self.found.matrix) for name, ratio in RATIOS.items()}

    @property
    def stated(self) -> dict[str, Quantity]:
        """The ratios that are shown when nothing is asked."""
        return {name: value for name, value in self.ratios.items() if RATIOS[name].is_stated}

    @cached_property
    def cost(self) -> dict[str, Quantity]:
        """The answer `cost`, if there are prices."""
        return {"cost": confusion.cost(self.found.matrix._asdict(), self.prices)} if self.prices else {}

    @property
    def headline(self) -> list[str]:
        derived = [name for name, cell in self.cells.items() if not cell.is_given]
        return [*self.cost, *self.stated, *derived]

    def find_answers(self) -> Answers:
        return {**self.ratios, **self.cost, **{name: Grounded(cell) for name, cell in self.cells.items()}}

    def opening(self, full: bool = False) -> Blocks:
        yield from self.found.working
        yield _matrix_table(self.found.matrix, self.labels)

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        shown = self.stated | self.cost if full else self.cost or self.stated
        yield Steps(list(shown.values()))

    def verdict(self) -> Blocks:
        if self.cost:
            yield say("The total cost is {}.", self.cost["cost"], tone="answer")
            return
        yield from _in_words(self.stated)
        for name, value in self.stated.items():
            ratio = RATIOS[name]
            if ratio.is_main and ratio.share and is_undefined(value.value):
                _, whole = ratio.share
                yield note(f"The {ratio.title} is undefined, as there are no {COUNTS[whole].title}.")

    def pictures(self) -> list[Chart]:
        x, y = (float(self.ratios[name].value) for name in ("fpr", "sensitivity"))
        return [] if is_undefined(x + y) else [roc_chart(Curve("this matrix", [x], [y], "points"))]


@dataclass(frozen=True)
class ManyClassMatrix(SelfSolving):
    """The accuracy of a matrix of three classes or more, none of which is named the positive one."""

    diagonal: Sequence[Exact]
    n: Exact
    notes: Sequence[str] = ()

    headline = ("accuracy", "error")

    @property
    def title(self) -> str:
        return f"A confusion matrix of {len(self.diagonal)} classes"

    @cached_property
    def accuracy(self) -> Quantity:
        return Quantity("accuracy", Quantity("correct", total(self.diagonal)) / Quantity("n", self.n))

    @cached_property
    def error(self) -> Quantity:
        return Quantity("error rate", 1 - self.accuracy)

    def find_answers(self) -> Answers:
        return {"accuracy": self.accuracy, "error": self.error}

    def opening(self, full: bool = False) -> Blocks:
        yield from map(note, self.notes)
        yield note("Add up each class's correct predictions, which lie on the diagonal.")

    def verdict(self) -> Blocks:
        yield say("The accuracy is {}, and the error rate {}.", self.accuracy, self.error, tone="answer")
        yield note("For one class's sensitivity or precision, name it with --positive.")


def _matrix_table(matrix: Confusion, labels: Labels) -> Table:
    tp, fp, fn, tn = map(Stated, matrix.cells())
    rows: list[list[Part]] = [
        [f"actual {labels[0]}", tp, fn, Const(matrix.tp + matrix.fn)],
        [f"actual {labels[1]}", fp, tn, Const(matrix.fp + matrix.tn)],
        ["total", decimal(matrix.tp + matrix.fp), decimal(matrix.fn + matrix.tn), matrix.n],
    ]
    return Table(["", *(f"predicted {label}" for label in labels), "total"], rows)


def _in_words(ratios: Mapping[str, Quantity]) -> Blocks:
    """Each ratio by its name. Those that are shares of the same observations go on one line."""
    lines: dict[str, list[Part]] = {}
    for name, value in ratios.items():
        ratio = RATIOS[name]
        title = f"{ratio.title} ({ratio.also_called[0]})" if ratio.also_called else ratio.title
        line = lines.setdefault(ratio.share[1] if ratio.share else name, [])
        line += [f"; {title} " if line else f"{capital(title)} ", value]
    for line in lines.values():
        yield Para([*line, "."], "answer")
