"""The parts of a sentence or a table, as text in some format."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.show.escape import printable
from impcalc.show.maths import BREAK, Maths
from impcalc.working.blocks import Table
from impcalc.working.expr import Expr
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
        digits = self.style.digits
        if isinstance(part, str):
            return self.escape(part)
        if isinstance(part, Percent):
            return self.escape(
                "undefined" if is_undefined(part.share) else decimal(100 * part.share, 1) + "%"
            )
        if isinstance(part, Formula):
            definition = self.maths.write(part.quantity.expr).replace(BREAK, "")
            return self.inline(f"{self.maths.symbol(part.quantity)} = {definition}")
        if not isinstance(part, Stated):
            return self.number(part)
        quantity = part.quantity
        if part.substituted:
            lines = self.maths.lines(quantity, digits, full=False, brief=True)
            return self.inline(
                " ".join(piece for line in lines for piece in line).partition(" ")[2].replace(BREAK, "")
            )
        text, _, relation = shown(quantity.value, digits)
        name = self.maths.letters(quantity.symbol) if part.plain else self.maths.symbol(quantity)
        return self.inline(f"{name} {self.maths.sign(relation)} {self.maths.figure(text)}")

    def number(self, part: Expr | Number) -> str:
        if isinstance(part, Fraction) and fits(part, 10):  # a figure from the input is shown as it was typed
            return in_full(part)
        return decimal(part.value if isinstance(part, Expr) else part, self.style.digits)

    def columns(self, table: Table) -> Iterator[tuple[list[str], bool]]:
        """Each column's header and cells, and whether it holds numbers, whose points then line up."""
        for index, header in enumerate(table.header):
            parts = [row[index] for row in table.rows]
            cells = list(map(self.part, parts))
            numbers = {
                i: part
                for i, part in enumerate(parts)
                if isinstance(part, Expr | Number) and cells[i][-1].isdigit()
            }
            places = min(
                max((len(cells[i].partition(".")[2]) for i in numbers), default=0), max(self.style.digits, 6)
            )
            for i, part in numbers.items():
                value = part.value if isinstance(part, Expr) else part
                if len(cells[i].partition(".")[2]) < places and fits(value, places):
                    cells[i] = fixed(value, places)
            yield (
                [self.escape(header), *cells],
                bool(numbers) or all(isinstance(part, Percent) for part in parts),
            )

    def box(self, box: Box, joint: str = "") -> str:
        facts = f";{joint} ".join(map(self.sentence, box.facts))
        return self.escape(box.label) + (f":{joint} {facts}" if facts else "")


def outline(box: Box, depth: int = 0) -> list[tuple[int, Box]]:
    return [(depth, box), *(row for child in box.children for row in outline(child, depth + 1))]


def text_writer(style: Style, glue: str = " ") -> Writer:
    """`glue` stands for the spaces inside maths, where a line must not end."""
    return Writer(style, Maths(), printable, lambda maths: maths.replace(" ", glue))
