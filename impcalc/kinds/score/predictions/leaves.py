"""Scoring a tree from the counts of positives and negatives in its leaves."""

from fractions import Fraction

from impcalc.core.ranking import ACTUAL, EXPOSURE, ROWS, Rows
from impcalc.kinds.score.charts.bins import Binning
from impcalc.kinds.score.classes import SIGNS, labels_of
from impcalc.kinds.score.keys import Leaves
from impcalc.kinds.score.matrix.costs import read_prices
from impcalc.kinds.score.predictions.models import ScoreProblem, sections_for_classes, usual_bins
from impcalc.read.keys import Keys
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, quotient

_WANTED = "each leaf's two counts, the positives first, as in [[20, 5], [3, 22]]"
_MAJORITY = Fraction(1, 2)


def read(file: Leaves, keys: Keys) -> ScoreProblem:
    raw = file.leaves
    leaves = list(raw.value.values()) if isinstance(raw.value, dict) and raw.value else raw.items(_WANTED)
    counts = [[count.whole(0) for count in leaf.two_items(_WANTED)] for leaf in leaves]
    for leaf, both in zip(leaves, counts):
        if not any(both):
            raise leaf.error("A leaf has no rows. Leave it out.")
    positives, sizes = [both[0] for both in counts], list(map(sum, counts))
    reading = f"Read {counted(len(leaves), 'leaf')}. In each, the positives are counted first."
    if file.positive:
        reading = f"Read {counted(len(leaves), 'leaf')}. The positive class is {file.positive}."
    scores: list[Exact] = list(map(quotient, positives, sizes))
    if file.scores:
        scores = [score.number() for score in file.scores.items("a score for each leaf")]
        if len(scores) != len(leaves):
            raise file.scores.error(f"Give one score for each of the {counted(len(leaves), 'leaf')}.")
    else:
        shares = listed([f"{part}/{size}" for part, size in zip(positives, sizes)])
        reading += f" A leaf's score is its share of positives: {shares}."
    rows = Rows({ACTUAL: positives, EXPOSURE: sizes, ROWS: sizes}, [scores])
    shown = sections_for_classes(file.threshold is not None, file.costs is not None, file.top is not None)
    # With no threshold, a leaf predicts its majority. That matrix is worked only when it is asked for.
    threshold = _MAJORITY if file.threshold is None and not file.scores else file.threshold
    return ScoreProblem(
        Binning(rows, file.bins or usual_bins(sum(sizes))),
        ["the tree"],
        labels_of(file.positive, ()) if file.positive else SIGNS,
        [*shown, "quantiles"] if file.bins else shown,
        [reading],
        threshold,
        read_prices(file.costs),
        file.top,
        file.ask,
    )
