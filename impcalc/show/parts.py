"""The parts of a sentence or a table, as text in some format."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.show.escape import printable
from impcalc.show.maths import BREAK, Maths, Side
from impcalc.working.blocks import Table
from impcalc.working.expr import Expr, Quantity, lift
from impcalc.working.numbers import DIGITS, Number, decimal, fits, fixed, in_full, is_undefined, shown
from impcalc.working.parts import Formula, Part, Percent, Stated
from impcalc.working.pictures import Box


class Style(NamedTuple):
    digits: int = DIGITS
    full: bool = False
    width: int = 80


class Writer(NamedTuple):
    style: Style
    maths: Maths
    escape: Callable[[str], str]
    inline: Callable[[str], str]  # sets maths into a sentence

    def sentence(self, parts: Sequence[Part]) -> str:
        return "".join(map(self.part, parts))

    def part(self, part: Part) -> str:
        if isinstance(part, str):
            return self.escape(part)
        if isinstance(part, Percent):
            percent = decimal(100 * part.share, 1)
            return percent if is_undefined(part.share) else self.escape(f"{percent}%")
        if isinstance(part, Formula):
            definition = self.maths.write(part.quantity.expr).replace(BREAK, "")
            return self.inline(f"{self.maths.symbol(part.quantity)} = {definition}")
        if isinstance(part, Stated):
            return self.inline(self._stated(part))
        if isinstance(part, Fraction) and fits(part, 10):  # a figure from the input is shown as it was typed
            return in_full(part)
        return decimal(lift(part).value, self.style.digits)

    def _stated(self, part: Stated) -> str:
        maths, quantity = self.maths, part.quantity
        if part.substituted:
            sides = maths.sides(quantity, self.style.digits, full=False, brief=True)
            return " ".join(map(str, sides)).partition(" ")[2]  # without the first sign
        text, _, relation = shown(quantity.value, self.style.digits)
        name = maths.letters(quantity.symbol) if part.plain else maths.symbol(quantity)
        return f"{name} {maths.sign(relation)} {maths.figure(text)}"

    def sides(self, quantity: Quantity, brief: bool = False) -> list[Side]:
        return self.maths.sides(quantity, self.style.digits, self.style.full, brief)

    def columns(self, table: Table) -> tuple[list[list[str]], list[bool]]:
        """Each column's header and cells; and whether each holds numbers, whose points then line up."""
        columns, numeric = [], []
        for index, header in enumerate(table.header):
            parts = [row[index] for row in table.rows]
            cells = list(map(self.part, parts))
            numbers = {
                i: lift(part).value
                for i, part in enumerate(parts)
                if isinstance(part, Expr | Number) and cells[i][-1].isdigit()
            }
            places = {i: len(cells[i].partition(".")[2]) for i in numbers}
            most = min(max(places.values(), default=0), max(self.style.digits, 6))
            for i, value in numbers.items():
                if places[i] < most and fits(value, most):
                    cells[i] = fixed(value, most)
            columns.append([self.escape(header), *cells])
            numeric.append(bool(numbers) or all(isinstance(part, Percent) for part in parts))
        return columns, numeric

    def box(self, box: Box, joint: str = "") -> str:
        facts = f";{joint} ".join(map(self.sentence, box.facts))
        return self.escape(box.label) + (f":{joint} {facts}" if facts else "")


def outline(box: Box, depth: int = 0) -> list[tuple[int, Box]]:
    return [(depth, box), *(row for child in box.children for row in outline(child, depth + 1))]


def text_writer(style: Style, glue: str = " ") -> Writer:
    """`glue` stands for the spaces inside maths, where a line must not end."""
    return Writer(style, Maths(), printable, lambda maths: maths.replace(" ", glue))
