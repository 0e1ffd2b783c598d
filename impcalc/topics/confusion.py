"""The measures of a confusion matrix."""

from collections.abc import Sequence
from typing import NamedTuple

from impcalc.core.scores import Confusion, all_measures
from impcalc.working.blocks import Answers, Blocks, Solution, Steps, Table, note, say
from impcalc.working.labels import capital
from impcalc.working.numbers import is_undefined

_MEANINGS = {
    "accuracy": "the share of all rows predicted rightly",
    "error": "the share of all rows predicted wrongly",
    "sensitivity": "the share of actual positives found",
    "specificity": "the share of actual negatives found",
    "precision": "the share of predicted positives that are right",
}
_LACKING = {
    "sensitivity": "actual positives",
    "specificity": "actual negatives",
    "precision": "predicted positives",
}


class ConfusionProblem(NamedTuple):
    matrix: Confusion
    notes: Sequence[str] = ()

    def solve(self) -> Solution:
        tp, fp, fn, tn = self.matrix
        values = all_measures(self.matrix)
        answers: Answers = dict(values)

        def working(full: bool) -> Blocks:
            yield from map(note, self.notes)
            rows = [
                ["positive", f"TP = {tp}", f"FN = {fn}", str(tp + fn)],
                ["negative", f"FP = {fp}", f"TN = {tn}", str(fp + tn)],
            ]
            totals = ["total", str(tp + fp), str(fn + tn), str(sum(self.matrix))]
            yield Table(["actual", "predicted positive", "predicted negative", "total"], [*rows, totals])
            yield Steps(list(values.values()))

        def verdict() -> Blocks:
            for name, value in values.items():
                meaning = (
                    f"as there are no {_LACKING[name]}" if is_undefined(value.value) else _MEANINGS[name]
                )
                yield say("{}: {}, {}.", capital(value.symbol), value, meaning, tone="answer")

        return Solution(
            f"A confusion matrix of {sum(self.matrix)} rows", lambda: answers, list(answers), working, verdict
        )
