"""`kind: grow`."""

from typing import Any

from impcalc.core.cart import Rules, peer_defaults
from impcalc.core.table import Dataset, Levels
from impcalc.read.dataset import Table
from impcalc.read.keys import Keys
from impcalc.read.learning import (
    check_expandable,
    check_groupings,
    fitting_measure,
    known_levels,
    read_training,
    seed_of,
)
from impcalc.read.models import GrowFile
from impcalc.read.records import read_records
from impcalc.topics.grow import GrowProblem
from impcalc.working.errors import quoted, suggest
from impcalc.working.labels import find, find_column, listed


def read(file: GrowFile, keys: Keys) -> GrowProblem:
    data, notes, dropped = read_training(file, keys, zero_one_classes=file.like not in ("rpart", "tree"))
    measure = fitting_measure(
        file, data, "deviance" if file.like == "tree" else "gini", "2" if file.like == "sklearn" else "e"
    )
    limits: dict[str, Any] = peer_defaults(file.like, file.min_split, file.min_leaf)
    limits |= {
        key: getattr(file, key)
        for key in ("max_depth", "min_split", "min_leaf", "min_decrease", "cp")
        if key in keys
    }
    rules = Rules(measure, file.like, multiway=bool(file.multiway), root=_root(file, keys, data), **limits)
    check_groupings(data, rules)
    if file.folds:
        check_expandable(data, keys)
        if not 2 <= file.folds <= data.n:
            raise keys.error("folds", f"Write a number from 2 to the number of rows, {data.n}.")
    if rules.root:
        from impcalc.core.candidates import best_for

        if not best_for(data, rules.root, rules):
            reason = (
                f"into children of at least {rules.min_leaf} rows"
                if rules.min_leaf > 1
                else "with only one value"
            )
            raise keys.error("root", f"{quoted(rules.root)} cannot split the root {reason}. Choose another.")
    test = _held_out(file, keys, data, notes) if file.test else None
    records = read_records(file.records, known_levels(data))
    return GrowProblem(data, rules, file.folds, seed_of(file.seed), test, records, notes, dropped)


def _held_out(file: GrowFile, keys: Keys, data: Dataset, notes: list[str]) -> Dataset:
    table = Table(file, keys, held_out=True)
    test = table.responses(isinstance(data.response, Levels))
    # It need hold only the predictors that the tree turns out to use.
    held = {
        name: isinstance(c, Levels)
        for name, c in data.predictors.items()
        if find_column(name, table.sheet.columns)
    }
    test = test._replace(predictors=table.like(held, keys.all["test"]))
    notes += [f"Test table: {text}" for text in table.sheet.notes]
    if isinstance(data.response, Levels) and isinstance(test.response, Levels):
        new = [name for name in test.response.names if not find(name, data.response.names)]
        if len(new) == len(test.response.names):
            message = f"Its classes are {listed(new)}, but the tree's are {listed(data.response.names)}."
            raise keys.error("test", f"{message} Spell them alike.")
        notes += [
            f"Test table: the tree never saw {listed(new, 'or')}, so those rows count as errors."
        ] * bool(new)
    return test


def _root(file: GrowFile, keys: Keys, data: Dataset) -> str | None:
    name = file.root and find_column(file.root, data.predictors)
    if file.root and not name:
        raise keys.error(
            "root", f"{quoted(file.root)} is no predictor. {suggest(file.root, data.predictors)}"
        )
    return name or None
