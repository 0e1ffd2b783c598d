"""`kind: importance`."""

from impcalc.core.importance import predictors_of
from impcalc.read.keys import Keys
from impcalc.read.models import ImportanceFile
from impcalc.read.raw import Raw
from impcalc.topics.importance import ImportanceProblem
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import counted, find_column, fold
from impcalc.working.numbers import Exact

MOST_DECREASES = 200_000
_EXAMPLE = "trees: [{age: 0.06, region: 0.02}, {age: [0.03, 0.01]}]"

Trees = dict[str, dict[str, list[Exact]]]


def read(file: ImportanceFile, keys: Keys) -> ImportanceProblem:
    keys.one_of("trees", "data", example=_EXAMPLE)
    trees, notes = _from_maps(file.trees) if file.trees else _from_table(file, keys)
    known = predictors_of(list(trees.values()))
    if not known:
        raise keys.error("trees", f"No tree names a predictor. Write, for example: {_EXAMPLE}")
    _check_size(len(trees), len(known))
    if file.predictors:
        chosen = [find_column(name, known) or name for name in file.predictors]
        if file.trees and not set(chosen) & set(known):
            raise keys.error("predictors", f"No tree uses {quoted(chosen[0])}. {suggest(chosen[0], known)}")
        trees = {
            name: {predictor: tree.get(predictor, []) for predictor in chosen} for name, tree in trees.items()
        }
    return ImportanceProblem(list(trees.values()), list(trees), notes)


def _check_size(trees: int, predictors: int) -> None:
    if trees * predictors > MOST_DECREASES:
        raise InputError(f"Trees × predictors is over {MOST_DECREASES:,}, the limit. Use fewer of either.")


def _from_maps(raw: Raw) -> tuple[Trees, list[str]]:
    wanted = "a list of trees, each a map from predictor to decrease"
    named = (
        raw.pairs(wanted)
        if isinstance(raw.value, dict)
        else {str(b): t for b, t in enumerate(raw.items(wanted), 1)}
    )
    spellings: dict[str, str] = {}
    notes: dict[str, None] = {}
    trees: Trees = {}
    for name, tree in named.items():
        trees[name] = {}
        for predictor, changes in (
            {} if tree.value is None else tree.pairs("a map such as {age: 0.06}")
        ).items():
            first = spellings.setdefault(fold(predictor), predictor)
            if first != predictor:
                notes[f"{quoted(predictor)} was read as {quoted(first)}."] = None
            if changes.value is None:
                raise changes.error(
                    "The decrease is missing. Write a number, or 0 if the tree does not use it."
                )
            items = changes.value if isinstance(changes.value, list) else [changes]
            trees[name].setdefault(first, []).extend(item.number(0) for item in items)
    return trees, list(notes)


def _from_table(file: ImportanceFile, keys: Keys) -> tuple[Trees, list[str]]:
    from impcalc.core.table import as_typed
    from impcalc.read.columns import Columns
    from impcalc.read.sheet import read_sheet

    sheet = read_sheet(keys.all["data"], keys, file.predictors or ())
    names = [sheet.find(name, keys.all["predictors"]) for name in file.predictors or ()]
    names = names or [name for name in sheet.columns if name != sheet.labels]
    _check_size(len(sheet), len(names))
    columns = {name: Columns(sheet, file.decimal).numbers(name).tolist() for name in names}
    labels = sheet.cells(sheet.labels) if sheet.labels is not None and sheet.labels not in names else None
    if labels and len(set(labels)) < len(labels):
        raise InputError("A tree comes twice. Give the table one row for each tree.", sheet.name)
    trees: Trees = {}
    for row in range(len(sheet)):
        for name in names:
            if columns[name][row] < 0:
                raise InputError(
                    "A decrease in impurity is never negative. Write 0 or more.", sheet.place(row, name)
                )
        decreases = {name: column[row] for name, column in columns.items()}
        trees[labels[row].strip() if labels else str(row + 1)] = {
            name: [as_typed(value)] if value == value else [] for name, value in decreases.items()
        }
    empty = sum(not changes for tree in trees.values() for changes in tree.values())
    return trees, [*sheet.notes, *[f"{counted(empty, 'empty cell')} counted as 0."] * bool(empty)]
