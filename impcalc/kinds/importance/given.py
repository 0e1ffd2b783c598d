"""Reading decreases in impurity: tree by tree, as totals, or from an importance table that R prints."""

import re
from collections.abc import Mapping, Sequence

from impcalc.core.importance import (
    predictors_of,
)
from impcalc.kinds.importance.keys import GivenDecreases, GivenTotals
from impcalc.kinds.importance.listings import read_importance_listing
from impcalc.kinds.importance.solutions import ImportanceProblem, TotalsProblem
from impcalc.read.files import text_or_file
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import Spellings, find_column
from impcalc.working.numbers import Exact
from impcalc.working.solution import Problem

MOST_DECREASES = 200_000
_BRANCH = re.compile(r"[<>=≤≥]| in |^else$")

Trees = dict[str, dict[str, list[Exact]]]


def read(file: GivenDecreases | GivenTotals, keys: Keys) -> Problem:
    if isinstance(file, GivenTotals):
        return _read_totals(file, keys)
    if file.tree and file.trees:
        raise keys.error("tree", "'tree' and 'trees' do not go together. Keep one of them.")
    given = _by_name(file.trees) if file.trees else {"1": keys.all["tree"]}
    if file.tree or any(map(_is_drawn, given.values())):
        from impcalc.kinds.importance.trees import read_trees

        return read_trees(given, file, keys)
    keys.idle(["measure", "base", "classes"], "where the decreases are given")
    trees, notes = _from_maps(given)
    if file.rounds and file.rounds < len(trees):
        raise keys.error("rounds", f"The figures are for {len(trees)} trees. Correct this, or leave it out.")
    if file.rounds and file.rounds > len(trees):
        check_decreases(file.rounds, 1)
        notes.append(f"Only {len(trees)} of the {file.rounds} trees are listed; the others count as 0.")
        trees |= {f"unlisted {b}": {} for b in range(1, file.rounds - len(trees) + 1)}
    known = predictors_of(trees.values())
    if not known:
        raise keys.error("trees", "No tree names a predictor. Write each as in: {age: 0.06, region: 0.02}")
    check_decreases(len(trees), len(known))
    if file.predictors and not any(find_column(name, known) for name in file.predictors):
        first = file.predictors[0]
        raise keys.error("predictors", f"No tree uses {quoted(first)}. {suggest(first, known)}")
    return ranking_of(trees, file.predictors, notes)


def ranking_of(trees: Trees, predictors: Sequence[str] | None, notes: Sequence[str]) -> ImportanceProblem:
    """The problem of ranking these predictors, or else all that the trees use."""
    if predictors:
        known = predictors_of(trees.values())
        chosen = [find_column(name, known) or name for name in predictors]
        trees = {name: {p: tree.get(p, []) for p in chosen} for name, tree in trees.items()}
    return ImportanceProblem(list(trees.values()), list(trees), notes)


def check_decreases(trees: int, predictors: int) -> None:
    if trees * predictors > MOST_DECREASES:
        raise InputError(f"Trees × predictors is over {MOST_DECREASES:,}, the limit. Use fewer of either.")


def _by_name(trees: Raw) -> dict[str, Raw]:
    """Each tree by its name, or else by its number."""
    wanted = "a list of trees, each a map from predictor to decrease"
    if isinstance(trees.value, dict):
        return trees.pairs(wanted)
    return {str(b): tree for b, tree in enumerate(trees.items(wanted), 1)}


def _is_drawn(tree: Raw) -> bool:
    """Whether a tree is given by its branches and leaves, and not by its predictors' decreases."""
    if not isinstance(tree.value, dict):
        return isinstance(tree.value, str) and not tree.maybe_typed()
    values = [item.value for item in tree.value.values()]
    are_branches = len(values) > 1 and all(map(_BRANCH.search, tree.value))
    has_counts = all(isinstance(value, list) for value in values)
    return (are_branches and has_counts) or any(isinstance(value, dict) for value in values)


def _from_maps(named: Mapping[str, Raw]) -> tuple[Trees, list[str]]:
    """Each tree's decreases by predictor, and notes on spellings that were taken for one."""
    spelled, notes = Spellings(), []
    trees: Trees = {name: {} for name in named}
    for name, tree in named.items():
        if tree.value is None:
            continue
        for typed, decreases in tree.pairs("a map such as {age: 0.06}").items():
            predictor = spelled(typed)
            if predictor != typed:
                notes.append(f"{quoted(typed)} was read as {quoted(predictor)}.")
            if decreases.value is None:
                raise decreases.error(
                    "The decrease is missing. Write a number, or 0 if the tree does not use it."
                )
            items = decreases.value if isinstance(decreases.value, list) else [decreases]
            trees[name].setdefault(predictor, []).extend(item.number(0) for item in items)
    return trees, list(dict.fromkeys(notes))


def _read_totals(file: GivenTotals, keys: Keys) -> TotalsProblem:
    raw, trees = file.totals, file.rounds or 1
    if isinstance(raw.value, str):
        keys.idle(["rounds"], "with R's table, which is over all the trees already")
        scores, reading = read_importance_listing(text_or_file(raw, keys.inputs), keys.get("column"))
        decreases, trees = {name: [score] for name, score in scores.items()}, 1
    else:
        keys.idle(["column"], "without an importance table from R")
        wanted = "each predictor with its total decrease, as in {age: 240, region: 150}"
        decreases = {}
        for name, given in raw.pairs(wanted).items():
            items = given.items(wanted) if isinstance(given.value, list) else [given]
            decreases[name] = [item.number(0) for item in items]
        if not decreases:
            raise raw.error(f"Write {wanted}.")
        reading = (
            "Read as each predictor's decreases in impurity, in all the trees together."
            if file.rounds
            else "Read as each predictor's importance, I. For a mean over B trees, add --trees B."
        )
    if file.predictors:
        chosen = {}
        for name in file.predictors:
            known = find_column(name, decreases)
            if known is None:
                advice = suggest(name, decreases)
                raise keys.error("predictors", f"No figure is given for {quoted(name)}. {advice}")
            chosen[known] = decreases[known]
        decreases = chosen
    return TotalsProblem(decreases, trees, reading)
