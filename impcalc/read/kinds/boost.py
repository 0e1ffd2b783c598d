"""`kind: boost`: given trees, their outputs, or a table to fit."""

from impcalc.core.trees import Tree
from impcalc.read.arguments import typed_list
from impcalc.read.keys import Keys
from impcalc.read.kinds.bag import read_actual
from impcalc.read.models import BoostFile
from impcalc.read.raw import Raw
from impcalc.read.records import read_records
from impcalc.read.trees import read_tree
from impcalc.topics.boost import BoostProblem
from impcalc.working.blocks import Problem
from impcalc.working.expr import Quantity
from impcalc.working.labels import fold


def read(file: BoostFile, keys: Keys) -> Problem:
    source = keys.one_of("trees", "outputs", "data", example="outputs: [900, 620, 410]")
    unused = ("classes", "base") if file.measure == "rss" else ("classes", "base", "measure")
    keys.refuse(unused, "in boosting, which fits numbers by RSS")
    if not file.shrinkage:
        raise keys.error(
            "shrinkage", "With a shrinkage of 0 nothing is learnt. Write a number above 0, up to 1."
        )
    from_mean = file.start is not None and fold(file.start.text("a number or 'mean'")) == "mean"
    start = file.start.number() if file.start and not from_mean else 0
    if source == "data":
        from impcalc.read.kinds.fitted import read_boosting

        return read_boosting(file, keys, None if from_mean else start)
    keys.refuse(
        ("target", "count", "categorical", "decimal", "sheet", "splits", "min_leaf"), "without a table to fit"
    )
    if from_mean:
        raise keys.error(
            "start", "The mean needs the training table. Write the mean itself, as in: start: 450"
        )
    records = read_records(file.records)
    if file.outputs:
        keys.refuse(["records"], "with 'outputs', which are for one record already")
    elif not records:
        raise keys.error("trees", "Add the records to predict, as in: records: {a: {age: 31}}")
    outputs = (
        [item.number() for item in typed_list(file.outputs, "a list of numbers")] if file.outputs else []
    )
    trees = _trees(file.trees, file, keys) if file.trees else []
    if file.rounds and file.rounds > len(outputs or trees):
        raise keys.error(
            "rounds", f"Only {len(outputs or trees)} trees are given. Write that many rounds, or fewer."
        )
    actual = {name: raw.number() for name, raw in read_actual(file.actual, list(records) or [""]).items()}
    return BoostProblem(file.shrinkage, start, outputs[: file.rounds], trees[: file.rounds], records, actual)


def _trees(raw: Raw, file: BoostFile, keys: Keys) -> list[Tree]:
    wanted = "a list of trees, each starting with a dash"
    trees = []
    for item in raw.pairs(wanted).values() if isinstance(raw.value, dict) else raw.items(wanted):
        given = read_tree(item, keys, None, file.predictors)
        for leaf in given.tree.leaves:
            if not isinstance(leaf.predicted(), Quantity):
                raise given.places.get(leaf, item).error(
                    "A boosted tree's leaves are numbers. Write this leaf's output."
                )
        trees.append(given.tree)
    if isinstance(raw.value, dict) and not any(tree.children for tree in trees):
        raise raw.error(f"Write {wanted}.")
    return trees
