"""`kind: score`: a confusion matrix, or a table of predictions."""

from impcalc.core.scores import Confusion
from impcalc.read.fields import by_keyword, validated
from impcalc.read.keys import TABLE_KEYS, Keys
from impcalc.read.models import ConfusionKeys, ScoreFile
from impcalc.topics.confusion import ConfusionProblem
from impcalc.working.blocks import Problem

_EXAMPLE = "{tp: 57, fp: 30, fn: 27, tn: 86}"


def read(file: ScoreFile, keys: Keys) -> Problem:
    keys.one_of("confusion", "data", example=f"confusion: {_EXAMPLE}")
    if file.confusion is None:
        from impcalc.read.kinds.scored_table import read_scored_table

        return read_scored_table(file, keys)
    keys.refuse(
        (*TABLE_KEYS, "predicted", "exposure", "threshold", "positive", "bins"),
        "with a confusion matrix",
    )
    wanted = f"the four counts, as in {_EXAMPLE}"
    # An option such as --tp replaces one of the file's counts, and leaves the others.
    stored = keys.in_file.get("confusion", file.confusion)
    cells = validated(by_keyword(stored, wanted) | by_keyword(file.confusion, wanted), ConfusionKeys, stored)
    matrix = Confusion(*map(int, (cells.tp, cells.fp, cells.fn, cells.tn)))
    if not any(matrix):
        raise file.confusion.error("Every count is 0. Give at least one row.")
    return ConfusionProblem(matrix)
