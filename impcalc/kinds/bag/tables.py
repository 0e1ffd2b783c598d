"""A table of trees' predictions, with a column for each tree, as the keys of a problem file."""

import re
from collections.abc import Iterable, Mapping, Sequence

from impcalc.core.ensembles import HALF
from impcalc.kinds.bag.values import is_in_bag
from impcalc.read.ensembles import NO_SUCH_TARGET, Columns
from impcalc.read.headings import DASHES, is_actual, is_summary, numbers_trees, row_names, words_of
from impcalc.read.line import Entries
from impcalc.read.raw import Raw
from impcalc.read.tables.pasted import Pasted
from impcalc.working.errors import quoted
from impcalc.working.labels import MISSING, NO, YES, find, find_column, fold
from impcalc.working.numbers import as_given

_OUT = re.compile(r"\b(oob|out ?of ?bag|left out|not in|omitted|excluded)\b")
_IN = re.compile(r"\b(in ?bag|samples?|sampled|drawn|included|used|trained on)\b|^(in|bags?)$")
_PREDICTED = re.compile(r"\b(predict\w*|votes?|class|prob\w*|estimate)\b")
_PROBABILITY = re.compile(r"^p(r|hat)?\b|\bprob")
_VOTE = re.compile(r"\b(votes?|class\w*|predict\w*)\b")
_ROWS = re.compile(
    r"|i|id|no|(obs|observation|row|record|case|claim|policy|point|risk|customer|driver)s?( \w+)?"
)


def side_of(heading: str) -> str | None:
    """Whether a heading stands over the trees or rows that are "in" a bag, or "out" of it."""
    words = words_of(heading)
    if _PREDICTED.search(words):
        return None
    if _OUT.search(words):
        return "out"
    return "in" if _IN.search(words) else None


def _list_at(where: Raw, values: Iterable[object]) -> Raw:
    return where.holding([where.holding(str(value)) for value in values])


def _members(cell: Raw) -> list[str]:
    if fold(cell.text()) in {*MISSING, *DASHES, "none"}:
        return []
    return [word for word in re.findall(r"\w+", cell.text()) if word != "and"]


def trees_in_bag(cell: Raw, side: str | None, trees: int) -> Raw:
    """The trees whose sample holds a row, from a cell such as `1,3` or `T1 and T3`."""
    words = (re.sub(r"(?i)^t(?:rees?)?", "", member) for member in _members(cell))
    named = {cell.holding(word).number(1, trees, whole=True) for word in words if word}
    return _list_at(cell, (b for b in range(1, trees + 1) if (b in named) == (side == "in")))


def _by_sample(heading: str, cells: Sequence[Raw], row: str, is_lone: bool) -> Raw:
    """The same, from each tree's own cell: yes or no for a lone row, or else the rows of its sample."""
    lists_bag = side_of(heading) == "in"
    flags = dict.fromkeys([*YES, "1"], lists_bag) | dict.fromkeys([*NO, "0"], not lists_bag)
    flags |= {"in": True, "out": False, "oob": False}
    if is_lone and all(fold(cell.text()) in flags for cell in cells):
        in_bag = [flags[fold(cell.text())] for cell in cells]
    else:
        samples = list(map(_members, cells))
        own = re.sub(r"(?i)^\D+(?=\d+$)|^.* ", "", row)  # `Obs 3` and `prediction for C` are 3 and C
        if not own.isdigit() and not any(find(own, sample) for sample in samples):
            raise cells[0].error(
                f"The samples do not name {quoted(row)}. Head each column of predictions with its row, "
                "as in 'Obs 3'; or say yes or no for each tree under 'In bag'."
            )
        in_bag = [bool(find(own, sample) or find(row, sample)) == lists_bag for sample in samples]
    return _list_at(cells[0], (b for b, holds in enumerate(in_bag, 1) if holds))


def one_record(values: Sequence[Raw], options: Mapping[str, Raw]) -> Entries:
    """Each tree's prediction for one record. Numbers from 0 to 1 may be probabilities."""
    listed = values[0].holding(list(values))
    if any(map(is_in_bag, values)):
        return {"oob": listed.holding({"1": listed})}
    numbers = [typed.value for value in values if (typed := value.maybe_typed())]
    # The unknown x may be a probability too.
    numeric = len(numbers) + sum(value.text() == "x" for value in values) == len(values)
    named = options["classes"].text().split(",") if "classes" in options else ["0", "1"]
    are_classes = "threshold" not in options and all(find(value.text(), named) for value in values)
    are_shares = numbers and numeric and all(0 <= number <= 1 for number in numbers)
    if are_shares and not are_classes and "actual" not in options:
        return {"probabilities": listed}
    return {"predictions": listed}


def _event(heading: str) -> str | None:
    """The class in `P(fraud)` or `Probability of fraud`."""
    match = re.fullmatch(r"(?i)p(?:r|rob|robability)? ?(?:\(([^=|]+)(?:\|.*)?\)|of (.+))", heading)
    return (match[1] or match[2]).strip() if match else None


def _add_to_one(first: Sequence[Raw], second: Sequence[Raw]) -> bool:
    """Whether these are each tree's probabilities of two classes."""
    pairs = [(a.maybe_typed(), b.maybe_typed()) for a, b in zip(first, second)]
    return all(a and b and 0 < a.value < 1 and a.value + b.value == 1 for a, b in pairs)


def _target_among(names: Iterable[str], options: Mapping[str, Raw]) -> str | None:
    return find_column(options["target"].text(), names) if "target" in options else None


def is_data(turned: Pasted, options: Mapping[str, Raw]) -> bool:
    """A data set may number its rows under `Sample` or `Tree`. Its target is then among the turned rows."""
    rows = [cell.text() for cell in turned.column(0)]
    target = _target_among(rows, options)
    about_trees = {row for row in rows if _PREDICTED.search(words_of(row)) or side_of(row)}
    return target is not None and about_trees <= {target}


def _roles(table: Pasted, trees: Sequence[int], options: Mapping[str, Raw]) -> tuple[int | None, ...]:
    """The columns, if any, of the rows' names, of their responses, and of the trees that hold them."""
    others = {i: name for i, name in enumerate(table.header) if i not in trees and not is_summary(name)}
    target = _target_among(others.values(), options)
    # In a turned table, the responses are among the rows.
    if "target" in options and not target and not _target_among(map(Raw.text, table.column(0)), options):
        raise options["target"].error(NO_SUCH_TARGET)
    actual = next((i for i, name in others.items() if (name == target if target else is_actual(name))), None)
    # In the corner, `Sample` names the trees.
    bags = [i for i, name in others.items() if side_of(name) and (i or not numbers_trees(name))]
    bag = next((i for i in bags if i != actual), None)
    first = table.rows[0][0]
    # Numbers under an unknown heading may be the responses, so they are not taken for names.
    unclear = actual is None and first.maybe_typed() and first.text() != "1"
    named = 0 in others and (not unclear or _ROWS.fullmatch(words_of(others[0])))
    label = 0 if named and 0 not in (actual, bag) else None
    if unknown := sorted(others.keys() - {label, actual, bag}):
        raise table.rows[0][unknown[0]].error(
            f"This looks like a table of trees' predictions, but what is {quoted(others[unknown[0]])}? "
            "Head the true responses 'Actual' and the trees that hold a row 'In bag'; leave out the rest. "
            "If it is data to fit, name its --target and --predictors."
        )
    return label, actual, bag


def from_table(table: Pasted, trees: Sequence[int], options: Mapping[str, Raw]) -> Entries:
    label, actual_column, bag_column = _roles(table, trees, options)
    rows = dict(zip(row_names(table, label), table.rows))
    predictions = {name: [row[index] for index in trees] for name, row in rows.items()}
    # A table with a row for each tree has been turned, so its other columns are now among these rows.
    sampled = next(filter(side_of, rows), None) if len(rows) > 1 else None
    samples = predictions.pop(sampled) if sampled else []
    observed = next(filter(is_actual, predictions), None) if len(predictions) == 2 else None
    actual, in_bag = {}, {}
    if observed and len({cell.text() for cell in predictions[observed]}) == 1:
        response = predictions.pop(observed)[0]
        actual = dict.fromkeys(predictions, response)
    elif actual_column is not None:
        actual = {name: rows[name][actual_column] for name in predictions}
    if sampled:
        in_bag = {name: _by_sample(sampled, samples, name, len(predictions) == 1) for name in predictions}
    if bag_column is not None:
        side = side_of(table.header[bag_column])
        in_bag = {name: trees_in_bag(rows[name][bag_column], side, len(trees)) for name in predictions}
    where, by_key = table.rows[0][0], {"actual": actual, "in_bag": in_bag}
    entries = {key: where.holding(by_row) for key, by_row in by_key.items() if by_row}
    lists = where.holding({name: cells[0].holding(cells) for name, cells in predictions.items()})
    if in_bag or any(is_in_bag(cell) for cells in predictions.values() for cell in cells):
        return {"oob": lists, **entries}
    return _for_one_record(predictions, actual, options) or {"predictions": lists, **entries}


def _for_one_record(predictions: Columns, actual: Entries, options: Mapping[str, Raw]) -> Entries:
    """Empty where the rows are several records."""
    chances = {name: cells for name, cells in predictions.items() if _PROBABILITY.search(words_of(name))}
    rest = [name for name in predictions if name not in chances]
    if chances and len(rest) == 1 and _VOTE.search(words_of(rest[0])):
        entries = _for_one_record(chances, {}, options)
        if "probabilities" in entries:
            return entries | {"classes": _voted_classes(chances, predictions[rest[0]], options)}
    (name, cells), *others = predictions.items()
    if others and (actual or len(others) > 1 or not _add_to_one(cells, others[0][1])):
        return {}
    given = {"actual": actual[name]} if actual else {}
    entries = given | one_record(cells, {**options, **given})
    if "probabilities" in entries and (others or _event(name)):
        entries["classes"] = _list_at(cells[0], (_event(row) or row for row in predictions))
    return entries


def _voted_classes(chances: Columns, votes: Sequence[Raw], options: Mapping[str, Raw]) -> Raw:
    """Votes beside probabilities must follow from them, and so only name the two classes."""
    heading, cells = next(iter(chances.items()))
    threshold = options["threshold"].number(0, 1) if "threshold" in options else HALF
    names: dict[bool, str] = {}  # by whether the probability reaches the threshold
    for cell, vote in zip(cells, votes):
        name = names.setdefault(cell.number() >= threshold, vote.text())
        if fold(name) != fold(vote.text()) or len(set(map(fold, names.values()))) < len(names):
            raise vote.error(
                f"This vote does not follow from {cell.text()} with a threshold of {as_given(threshold)}. "
                "Check it, give the question's --threshold, or paste only one of the two columns."
            )
    first = names.get(True) or _event(heading) or f"not {names[False]}"
    return _list_at(votes[0], [first, names.get(False, f"not {first}")])
