"""Choosing a tree's size from cross-validation errors."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.core.trees import leaf_count
from impcalc.working.blocks import Blocks, Steps, Value, first_steps, note, say, table
from impcalc.working.expr import Const, Operand, Part, Quantity, lift
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, Number, as_given, decimal_places, exact, is_whole, round_half_up
from impcalc.working.pictures import Chart, Curve
from impcalc.working.solution import Answers, Grounded, SelfSolving

_DETAILS = ("cv.error", "one_se.limit", "one_se.error", "absolute.")  # answers that are no headline
_FEWEST_PLACES = 4  # a share with fewer is taken as it stands
_SURE = 50  # no more than one figure in so many would pass for a whole count's share by chance


class Root(NamedTuple):
    """rpart's root node error: the root's RSS or errors for each row, and in all where that is known."""

    error: Operand
    total: Exact | None

    def share(self, printed: Number) -> Number:
        """The share of the root's errors that R printed, unrounded where it is plainly a whole count's."""
        value, total = exact(printed), self.total
        places = decimal_places(value) or 0
        if not total or not is_whole(total):
            return printed
        if places < _FEWEST_PLACES or total * _SURE > 10**places:  # too few digits to tell
            return printed
        whole = round_half_up(value * total, 0) / total
        return whole if round_half_up(whole, places) == value else printed

    def absolute(self, symbol: str, printed: Number, name: str) -> Quantity:
        return pruning.absolute_error(Quantity(symbol, self.share(printed)), self.error, name)

    def rounding(self, printed: Iterable[Number]) -> Blocks:
        """A note for each printed share that `share` has unrounded."""
        for value in dict.fromkeys(printed):
            if self.total and self.share(value) != value:
                template = "R has rounded {} from {} errors over the root's {}."
                yield say(template, value, Const(self.share(value) * self.total), self.total, tone="note")


class SubtreeErrors(NamedTuple):
    """What a table of validation errors says of one subtree."""

    errors: Sequence[Number]  # one, or one for each fold
    standard_error: Number | None
    leaves: int | None
    alpha: Exact | None = None
    cp: Exact | None = None
    name: str = ""

    @property
    def phrases(self) -> list[str]:
        prices = {"α": self.alpha, "cp": self.cp}
        phrases = [self.name, counted(self.leaves, "leaf") if self.leaves else ""]
        phrases += [f"{symbol} = {as_given(value)}" for symbol, value in prices.items() if value is not None]
        return [phrase for phrase in phrases if phrase]

    def __str__(self) -> str:
        first, *others = self.phrases
        return f"{first} ({', '.join(others)})" if others else first

    @property
    def description(self) -> dict[str, Value | None]:
        """What can be asked of it, where the table says."""
        leaves = leaf_count(self.leaves) if self.leaves else None
        return {"leaves": leaves, "alpha": self.alpha, "cp": self.cp, "subtree": self.name or None}


def rows_by_size(errors: Mapping[int, Number], standard_errors: Mapping[int, Number]) -> list[SubtreeErrors]:
    return [SubtreeErrors([errors[size]], standard_errors.get(size), size) for size in sorted(errors)]


@dataclass(frozen=True)
class ValidationProblem(SelfSolving):
    """The choice of a subtree by its validation error. A subtree's `place` is its index among the rows."""

    rows: Sequence[SubtreeErrors]  # the smallest subtree first
    reading: str = ""
    headings: tuple[str, str] = ("error", "SE")
    root: Root | None = None  # where the errors are shares of the root's, as rpart's xerror is
    applies_one_se: bool = True  # the one-standard-error rule, where there are standard errors
    scaled: Sequence[int] | None = None  # the places whose absolute errors are worked; None for the chosen

    title = "Choosing a size by cross-validation"

    @cached_property
    def means(self) -> list[Quantity]:
        """Each subtree's mean error, where the folds' errors are given."""
        return [pruning.fold_mean(row.errors, row.phrases[0]) for row in self.rows if len(row.errors) > 1]

    @cached_property
    def errors(self) -> Sequence[Quantity | Number]:
        return self.means or [row.errors[0] for row in self.rows]

    @cached_property
    def standard_errors(self) -> Sequence[Quantity | Number | None]:
        if self.means:
            return [pruning.fold_standard_error(row.errors, mean) for row, mean in zip(self.rows, self.means)]
        return [row.standard_error for row in self.rows]

    @cached_property
    def least(self) -> list[int]:
        """The places that tie for the least error. The first is taken."""
        return pruning.least(_by_place(self.errors))

    @cached_property
    def limit(self) -> Quantity | None:
        """The greatest error that the one-standard-error rule allows."""
        if not self.applies_one_se or self.standard_errors[self.least[0]] is None:
            return None
        return pruning.one_se_limit(_by_place(self.errors), _by_place(self.standard_errors))

    @cached_property
    def chosen(self) -> dict[str, int]:
        """The place of the subtree that each rule takes."""
        chosen = {"cv": self.least[0]}
        if self.limit:
            errors = _by_place(self.errors)
            chosen["one_se"] = next(k for k in errors if pruning.at_most(errors[k], self.limit.value))
        return chosen

    @cached_property
    def absolute(self) -> list[Quantity]:
        """Each subtree's xerror times the root node error, where that is known."""
        root = self.root
        return [root.absolute("xerror", row.errors[0], row.phrases[0]) for row in self.rows] if root else []

    @cached_property
    def limit_steps(self) -> list[Quantity]:
        """The limit, after its standard error where that comes from the folds."""
        return [
            step for step in (self.standard_errors[self.least[0]], self.limit) if isinstance(step, Quantity)
        ]

    def _after_choice(self, answer: Value, rule: str, scaled: Sequence[int] = ()) -> Grounded:
        """An answer whose working is the choice by one rule, and the absolute errors at these places."""
        choice = replace(self, applies_one_se=rule == "one_se", scaled=scaled)
        limit = self.limit_steps if choice.applies_one_se else []
        return Grounded(answer, on=[*self.means, *limit], within=choice)

    def find_answers(self) -> Answers:
        answers: Answers = {}
        for rule, place in self.chosen.items():
            limit = self.limit if rule == "one_se" else None
            figures = self.rows[place].description | {"limit": limit, "error": self.errors[place]}
            for part, figure in figures.items():
                if figure is not None:
                    answers[f"{rule}.{part}"] = self._after_choice(figure, rule)
        if self.root:
            for rule, place in self.chosen.items():
                answers[f"{rule}.absolute"] = self._after_choice(self.absolute[place], rule, [place])
            for place, row in enumerate(self.rows):
                if row.leaves:
                    answers[f"absolute.{row.leaves}"] = self._after_choice(
                        self.absolute[place], "cv", [place]
                    )
        return answers

    @property
    def headline(self) -> list[str]:
        names = [name for name in self.answers if not name.startswith(_DETAILS)]
        return [*names, "cv.error"] if self.means else names

    def pictures(self) -> list[Chart]:
        return [self.chart()]

    def working(self, full: bool) -> Blocks:
        if self.reading:
            yield note(self.reading)
        if self.means:
            yield from first_steps(self.means, full)
        if full or not self.means:
            yield from self._table(full)
        if full:
            yield self.chart()
        if self.limit:
            yield say("The one-standard-error rule chooses the smallest tree with an error of at most:")
            yield Steps(self.limit_steps)
        places = list(dict.fromkeys(self.chosen.values())) if self.scaled is None else self.scaled
        if self.root and places:
            yield from self.root.rounding(self.rows[place].errors[0] for place in sorted(places))
            yield Steps([self.absolute[place] for place in places])

    @property
    def _sizes(self) -> dict[str, list[Exact | None]]:
        """The figures that can say how large each subtree is."""
        return {
            "leaves": [row.leaves for row in self.rows],
            "α": [row.alpha for row in self.rows],
            "cp": [row.cp for row in self.rows],
        }

    def _table(self, full: bool) -> Blocks:
        error, spread = self.headings
        columns: dict[str, Sequence[Part | None]] = {
            "subtree": [row.name or None for row in self.rows],
            **self._sizes,
            error: self.errors,
            spread: self.standard_errors,
        }
        known = {name: cells for name, cells in columns.items() if set(cells) != {None}}

        def row(place: int) -> list[Part]:
            marks = {
                "least error": place in self.least,
                "one-SE choice": place == self.chosen.get("one_se"),
            }
            cells = ("" if (cell := cells[place]) is None else cell for cells in known.values())
            return [*cells, ", ".join(mark for mark, holds in marks.items() if holds)]

        yield from table([*known, ""], range(len(self.rows)), row, full)

    def chart(self) -> Chart:
        axis = next(name for name, sizes in self._sizes.items() if None not in sizes)
        x = [float(size or 0) for size in self._sizes[axis]]
        y = list(map(float, _by_place(self.errors).values()))
        known = _by_place(self.standard_errors)
        spreads = [float(known.get(place, 0)) for place in range(len(y))] if known else ()
        curves = [Curve("cross-validation error", x, y, "marked", spreads)]
        if self.limit:
            level = [float(self.limit.value)] * 2
            curves.append(Curve("least error + one SE", [x[0], x[-1]], level, "reference"))
        return Chart("validation", "Cross-validation error against size", axis, "error", curves)

    def verdict(self) -> Blocks:
        best, *ties = self.least
        yield say("The least error is {}, with {}.", self.errors[best], str(self.rows[best]), tone="answer")
        if self.absolute:
            yield say("As an absolute error, that is {}.", self.absolute[best], tone="answer")
        if self.limit:
            simplest = str(self.rows[self.chosen["one_se"]])
            yield say("The one-standard-error rule chooses {}.", simplest, tone="answer")
        if ties:
            others = listed([str(self.rows[place]) for place in ties])
            yield say("It ties with {}; a tie goes to the smaller tree.", others)


def _by_place(figures: Sequence[Quantity | Number | None]) -> dict[int, Number]:
    return {place: lift(figure).value for place, figure in enumerate(figures) if figure is not None}
