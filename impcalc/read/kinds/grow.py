"""`kind: grow`."""

from typing import Any

from impcalc.core.cart import Rules, peer_defaults
from impcalc.core.table import Dataset, Levels
from impcalc.read.dataset import Table
from impcalc.read.keys import Keys
from impcalc.read.learning import check_expandable, check_groupings, fitting_measure, read_training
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
    test = None
    if file.test:
        table = Table(file.test, file, keys)
        test = table.responses(isinstance(data.response, Levels))
        test = test._replace(
            predictors=table.like(
                {name: isinstance(c, Levels) for name, c in data.predictors.items()}, file.test
            )
        )
        notes += [f"Test table: {text}" for text in table.sheet.notes]
        if isinstance(data.response, Levels) and isinstance(test.response, Levels):
            new = [name for name in test.response.names if not find(name, data.response.names)]
            if len(new) == len(test.response.names):
                raise file.test.error(
                    f"Its classes are {listed(new)}, but the tree's are {listed(data.response.names)}. "
                    "Spell them alike."
                )
            notes += [
                f"Test table: the tree never saw {listed(new, 'or')}, so those rows count as errors."
            ] * bool(new)
    return GrowProblem(data, rules, file.folds, file.seed, test, read_records(file.records), notes, dropped)


def _root(file: GrowFile, keys: Keys, data: Dataset) -> str | None:
    if file.root is None:
        return None
    name = find_column(file.root, data.predictors)
    if name is None:
        raise keys.error(
            "root", f"{quoted(file.root)} is no predictor. {suggest(file.root, data.predictors)}"
        )
    from impcalc.core.candidates import count_for

    if not count_for(data, name, Rules(fitting_measure(file, data))):
        raise keys.error(
            "root", f"{quoted(name)} has only one value, so it cannot split the root. Choose another."
        )
    return name
