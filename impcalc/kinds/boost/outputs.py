"""The working of boosting, from each tree's output for each row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from impcalc.core import ensembles
from impcalc.working.blocks import Blocks, Para, Steps, first_of, first_steps, rest_of, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Const, Operand, Part, Quantity, sigma
from impcalc.working.labels import counted, dotted
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, Grounded, SelfSolving


def boosting_rule(start: Operand, shrinkage: Exact) -> Para:
    return say("The prediction starts at {}, and each tree adds λ = {} times its output.", start, shrinkage)


class BoostedRow(NamedTuple):
    """An observation, with what each tree gives for it. A lone one has no name."""

    name: str
    start: Exact | None  # None where only its residual is known
    outputs: Sequence[Operand]
    actual: Exact | None = None
    residual: Exact | None = None  # before these trees, in place of `actual`
    paths: Sequence[str] = ()  # its path down each tree


@dataclass(frozen=True)
class BoostedOutputs(SelfSolving):
    """Each observation's prediction and residual, from the trees' outputs for it."""

    shrinkage: Exact
    rows: Sequence[BoostedRow]
    remarks: Sequence[Para] = ()  # on how the trees were read and followed
    follows_fit: bool = False  # the working of a fit stands above, and has stated the rule already
    only: BoostedRow | None = None  # the one row that is worked, where the question is about it alone

    @property
    def rounds(self) -> int:
        return len(self.rows[0].outputs)

    @property
    def title(self) -> str:
        return f"Boosting over {counted(self.rounds, 'round')}"

    @property
    def headline(self) -> list[str]:
        by_row = [name for name in self.answers if not name.startswith("rss.")]
        return [*by_row, f"rss.{self.rounds}"] if len(self.residuals) > 1 else by_row

    @property
    def caveats(self) -> Sequence[Para]:
        return self.remarks

    @cached_property
    def weights(self) -> list[Quantity]:
        return ensembles.tree_weights(self.shrinkage, self.rounds)

    @cached_property
    def predictions(self) -> dict[str, Quantity]:
        return self._predictions_after(self.rounds)

    @cached_property
    def residuals(self) -> dict[str, Quantity]:
        return self._residuals_after(self.rounds, self.predictions)

    def _label(self, row: BoostedRow) -> str:
        """An observation's subscript. One that is sent down the trees is not called a row."""
        if row.paths and len(self.rows) == 1:
            return ""
        return f"obs {row.name}" if row.paths and row.name.isdigit() else row.name

    def _predictions_after(self, rounds: int) -> dict[str, Quantity]:
        """Each row's prediction after so many rounds, if its starting value is known."""
        weights = self.weights[:rounds]
        return {
            row.name: ensembles.boosted(row.start, weights, row.outputs[:rounds], self._label(row))
            for row in self.rows
            if row.start is not None
        }

    def _residuals_after(self, rounds: int, predictions: Mapping[str, Quantity]) -> dict[str, Quantity]:
        """Each row's residual after so many rounds, from its actual response or its earlier residual."""
        residuals = {}
        for row in self.rows:
            if row.actual is not None:
                residuals[row.name] = ensembles.residual(row.actual, predictions[row.name])
            elif row.residual is not None:
                added = ensembles.boosted(0, self.weights[:rounds], row.outputs[:rounds]).expr
                residuals[row.name] = ensembles.updated_residual(row.residual, added, row.name)
        return residuals

    def _rss(self, rounds: int) -> Quantity:
        predictions = self._predictions_after(rounds)
        actual = [row.actual for row in self.rows if row.actual is not None]
        if actual:
            return ensembles.squared_errors(actual, list(predictions.values()), str(rounds))
        residuals = self._residuals_after(rounds, predictions)
        return Quantity("RSS", sigma(lambda r: r**2, r_i=list(residuals.values())), str(rounds))

    def _rss_answer(self, rounds: int) -> Grounded:
        rows = [row._replace(outputs=row.outputs[:rounds], paths=row.paths[:rounds]) for row in self.rows]
        return Grounded(self._rss(rounds), within=replace(self, rows=rows))

    def find_answers(self) -> Answers:
        alone = {row.name: replace(self, only=row) for row in self.rows}
        answers: Answers = {
            dotted(part, name): Grounded(value, within=alone[name])
            for part, values in (("prediction", self.predictions), ("residual", self.residuals))
            for name, value in values.items()
        }
        rounds = range(1, self.rounds + 1) if self.residuals else ()
        return answers | {f"rss.{b}": partial(self._rss_answer, b) for b in rounds}

    def _reading(self, rows: Sequence[BoostedRow], full: bool) -> Blocks:
        starts = {row.start for row in rows}
        if self.follows_fit:
            yield say("{} new observation goes down the trees:", "Each" if len(rows) > 1 else "The")
        elif len(starts) == 1 and rows[0].start is not None:
            yield boosting_rule(rows[0].start, self.shrinkage)
        elif None in starts:
            yield say(
                "Each tree subtracts λ = {} times its output from the starting residual.", self.shrinkage
            )
        else:
            yield say(
                "Each tree adds λ = {} times its output to a row's starting prediction.", self.shrinkage
            )
        shown = first_of(rows, full, LONG_SUM)
        for row in shown:
            if row.paths or full:
                yield from self._by_round(row, full)
        if rows[0].paths:
            yield from rest_of(rows, shown)

    def _by_round(self, row: BoostedRow, full: bool) -> Blocks:
        """A table of one observation's output in each tree; with `full`, also its running prediction."""
        added = [(weight * output).value for weight, output in zip(self.weights, row.outputs)]
        columns: dict[str, Sequence[Part]] = {"path": row.paths, "output": row.outputs}
        if full:
            so_far = list(map(Const, accumulate(added)))
            columns["× λ"] = list(map(Const, added))
            if row.start is not None:
                columns["prediction"] = [row.start + value for value in so_far]
            before = row.residual if row.actual is None else row.actual - (row.start or 0)
            if before is not None:
                columns["residual"] = [before - value for value in so_far]
        known = {heading: cells for heading, cells in columns.items() if cells}
        if len(self.rows) > 1:
            yield say("Observation {}:", row.name)
        header, rows = ["tree", *known], list(zip(map(str, range(1, self.rounds + 1)), *known.values()))
        yield from table(header, rows, list, full)

    def working(self, full: bool) -> Blocks:
        if self.only:
            yield from self._reading([self.only], full)  # the answer's expression gives its steps
            return
        yield from self._reading(self.rows, full)
        yield from _steps(self.predictions, full)
        yield from _steps(self.residuals, full)
        if len(self.residuals) > 1:
            yield Steps([self._rss(self.rounds)])

    def verdict(self) -> Blocks:
        for row in first_of(self.rows, False, LONG_SUM):
            whose = f" for observation {row.name}" if len(self.rows) > 1 else ""
            prediction, residual = self.predictions.get(row.name), self.residuals.get(row.name)
            if prediction and residual:
                template = "The prediction{} is {}, which leaves a residual of {}."
                yield say(template, whose, prediction, residual, tone="answer")
            elif value := prediction or residual:
                what = "prediction" if prediction else "residual"
                yield say("The {}{} is {}.", what, whose, value, tone="answer")
        if len(self.residuals) > 1:
            yield say("The RSS after round {} is {}.", self.rounds, self._rss(self.rounds), tone="answer")


def _steps(by_row: Mapping[str, Quantity], full: bool) -> Blocks:
    return first_steps(list(by_row.values()), full, LONG_SUM)
