"""Reading a confusion matrix: from its figures, or as it is printed."""

from collections.abc import Sequence

from impcalc.core.margins import Equations
from impcalc.kinds.score.classes import SIGNS, Labels, evident_positive, labels_of, positive_class
from impcalc.kinds.score.comparison import one_or_all
from impcalc.kinds.score.keys import Matrix
from impcalc.kinds.score.matrix.completion import figure_named, found_matrix
from impcalc.kinds.score.matrix.costs import read_prices
from impcalc.kinds.score.matrix.incomplete import part_of_matrix
from impcalc.kinds.score.matrix.printed_counts import PastedMatrix
from impcalc.kinds.score.matrix.solution import FoundMatrix, ManyClassMatrix, TwoClassMatrix
from impcalc.read.fields import by_keyword
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.vocabulary import EVENT
from impcalc.working.blocks import Block, note
from impcalc.working.solution import Problem

_WANTED = "the four counts, as in {tp: 57, fp: 30, fn: 27, tn: 86}"
_AS_SHARE = {"positives": "prevalence", "correct": "accuracy"}  # what a count means if it ends in %
_OF_THE_DIAGONAL = ("accuracy", "error")  # which need neither a positive class nor the side of the rows


def read(file: Matrix, keys: Keys) -> Problem:
    # An option such as --tp replaces one of the file's figures, and leaves the others.
    stored = keys.in_file.get("confusion", file.confusion)
    if isinstance(stored.value, str):
        return _pasted(stored, file, keys)
    keys.idle(["rows", "positive"], "where the counts are named")
    models = stored.value if isinstance(stored.value, dict) else {}
    if models and all(isinstance(figures.value, dict) for figures in models.values()):
        if "confusion" in keys.options:
            raise file.confusion.error("There is a matrix for each model. Change the figure in the file.")
        prices = read_prices(file.costs)
        return one_or_all({name: TwoClassMatrix(_whole(raw), prices) for name, raw in models.items()})
    return _two_classes(_named_figures(stored), stored, file, keys)


def _pasted(text: Raw, file: Matrix, keys: Keys) -> Problem:
    matrix = PastedMatrix(text, keys)
    named, rows_are = file.positive or matrix.printed.positive, file.rows or matrix.printed.rows_are
    if len(matrix.classes) > 2:
        only_accuracy = not named
    else:
        is_open = not rows_are or not (named or evident_positive(matrix.classes, EVENT.names))
        only_accuracy = is_open and figure_named(file.ask or "") in _OF_THE_DIAGONAL and not matrix.has_gaps
    if only_accuracy:
        keys.idle(["costs"], "unless one class is named the positive one")
        return ManyClassMatrix(matrix.diagonal, matrix.count(None, None), matrix.absences(rows_are))
    rows_are = rows_are or matrix.rows_are()
    with text.blamed():
        positive = positive_class(matrix.classes, named, EVENT.names, matrix.sizes(rows_are))
    labels, notes = labels_of(positive, matrix.classes), [note(matrix.reading(positive, rows_are))]
    return _two_classes(matrix.figures(positive, rows_are), text, file, keys, labels, notes)


def _two_classes(
    given: dict[str, Raw],
    place: Raw,
    file: Matrix,
    keys: Keys,
    labels: Labels = SIGNS,
    notes: Sequence[Block] = (),
) -> Problem:
    if "confusion" in keys.options:
        given |= _named_figures(file.confusion)
    found = found_matrix(given, place)
    prices = read_prices(file.costs)
    if isinstance(found, Equations):
        return part_of_matrix(found, prices, notes, file.ask, place)
    return TwoClassMatrix(found._replace(working=[*notes, *found.working]), prices, labels)


def _whole(raw: Raw) -> FoundMatrix:
    found = found_matrix(_named_figures(raw), raw)
    if isinstance(found, Equations):
        raise raw.error(
            "These figures are not enough to compare the models. Give each its tp, fp, fn and tn."
        )
    return found


def _named_figures(raw: Raw) -> dict[str, Raw]:
    figures: dict[str, Raw] = {}
    for name, value in by_keyword(raw, _WANTED).items():
        figure = figure_named(name) or name
        if isinstance(value.value, str) and value.text().endswith("%"):
            figure = _AS_SHARE.get(figure, figure)
        if figures.setdefault(figure, value) is not value:
            raise value.error(f"This is another name for {figure}, which is given already. Keep one of them.")
    return figures
