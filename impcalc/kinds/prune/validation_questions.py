"""Drill questions on choosing a tree's size by cross-validation."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from impcalc.kinds.skill import SETTINGS, Draw, Skill, paragraphs, table
from impcalc.working.numbers import Exact, fixed, in_full, round_half_up

_SIZES = 6
_BY_ONE_SE = "Determine the number of leaves that the one-standard-error rule chooses."


def _errors(random: Random) -> tuple[list[int], list[int]]:
    """Errors that fall and then level off, with their standard errors. Any size may be the one-SE choice."""
    chosen = random.randrange(_SIZES)
    lowest = min(chosen + random.randint(1, 2), _SIZES - 1)
    least, spread = random.randint(420, 640), random.randint(35, 60)
    above = sorted(random.sample(range(spread + 3, 4 * spread), chosen), reverse=True)
    within = sorted(random.sample(range(4, spread - 2), lowest - chosen), reverse=True)
    after = sorted(random.sample(range(3, spread + 20), _SIZES - 1 - lowest))
    rises = [*above, *within, 0, *after]
    return [least + rise for rise in rises], [spread + rise // 8 for rise in rises]


def _one_se(random: Random) -> Draw:
    sizes = sorted(random.sample(range(2, 13), _SIZES))
    errors, spreads = _errors(random)
    text = paragraphs(
        f"Cross-validation of a regression tree for {random.choice(SETTINGS).rows} gives:",
        table(["Leaves", *map(str, sizes)], [["Mean squared error", *errors], ["Standard error", *spreads]]),
        _BY_ONE_SE,
    )
    keys = {"cv": dict(zip(sizes, errors)), "se": dict(zip(sizes, spreads))}
    return Draw(text, keys, "one_se.leaves", among=sizes)


class _CpTable(NamedTuple):
    text: str
    keys: dict[str, Any]
    leaves: list[int]
    cps: list[Fraction]

    def asking(self, asks: str, ask: str) -> Draw:
        return Draw(f"{self.text}\n{asks}\n", self.keys, ask)

    def pruned(self, random: Random, asks: str, ask: str) -> Draw:
        """At a cp midway between those of two rows."""
        high, low = random.choice(list(pairwise([self.cps[0] + Fraction(1, 10), *self.cps])))
        cp = round_half_up((low + high) / 2, 3)
        draw = self.asking(f"The tree is pruned with cp = {in_full(cp)}. {asks}", ask)
        return draw._replace(keys={**self.keys, "cp": cp})


def _cp_table(random: Random) -> _CpTable:
    """As printcp gives it: each CP is the drop in rel error for each split, from that row to the next."""
    root = random.choice((200, 250, 500))
    rows = root * random.choice((4, 5, 8, 10))
    splits = [0, 1, *sorted(random.sample(range(2, 9), _SIZES - 2))]
    drops = sorted(random.sample(range(3, root // 16), _SIZES - 2), reverse=True)
    drops = [random.randint(root // 3, 2 * root // 5), *drops]
    errors = [root]
    for (fewer, more), drop in zip(pairwise(splits), drops):
        errors.append(errors[-1] - drop * (more - fewer))
    cps = [*(Fraction(drop, root) for drop in drops), Fraction(1, 250)]
    xerrors, spreads = _errors(random)
    # Validation error stays above training error, and the root's is 1.
    lift = max(0, 1000 * errors[1] // root + 20 - min(xerrors))
    figures: dict[str, Sequence[Exact]] = {
        "CP": cps,
        "nsplit": splits,
        "rel error": [Fraction(error, root) for error in errors],
        "xerror": [1, *(Fraction(error + lift, 1000) for error in xerrors[1:])],
        "xstd": [Fraction(spread, 1000) for spread in [max(spreads) + 9, *spreads[1:]]],
    }
    columns = [[fixed(value, 0 if name == "nsplit" else 3) for value in figures[name]] for name in figures]
    cells = list(zip(range(1, _SIZES + 1), *columns))
    heading = f"  Root node error: {root}/{rows} = {in_full(Fraction(root, rows))}"
    printed = f"{heading}\n{table(['', *figures], cells)}"
    opening = f"R prints this for a classification tree on {random.choice(SETTINGS).rows}:"
    keys = {"subtrees": figures, "root_error": f"{root}/{rows}"}
    return _CpTable(paragraphs(opening, printed), keys, [count + 1 for count in splits], cps)


def _one_se_from_r(random: Random) -> Draw:
    found = _cp_table(random)
    return found.asking(_BY_ONE_SE, "one_se.leaves")._replace(among=found.leaves[1:])


def _absolute(random: Random) -> Draw:
    asks = "Calculate the cross-validated error rate of the tree that the one-SE rule picks."
    hint = "Choose the row. Its xerror is a share of the root's error."
    return _cp_table(random).asking(asks, "one_se.absolute")._replace(hint=hint)


def _size_at_cp(random: Random) -> Draw:
    found = _cp_table(random)
    return found.pruned(random, "Determine its number of leaves.", "best.leaves")._replace(among=found.leaves)


def _training_at_cp(random: Random) -> Draw:
    return _cp_table(random).pruned(random, "Calculate its training error rate.", "best.training")


def _folds(random: Random, asks: str) -> tuple[str, dict[str, Any], list[int], bool]:
    alphas = [0, *sorted(random.sample(range(5, 65, 5), 4))]
    levels = [random.randint(30, 70) for _ in range(3)]
    folds = {
        f"Fold {k}": [level + random.randint(0, 12) for _ in alphas] for k, level in enumerate(levels, 1)
    }
    text = paragraphs(
        "Three-fold cross-validation, with folds of equal size, chooses α for a regression tree. "
        "These are the mean squared errors on the fold left out:",
        table(["α", *map(str, alphas)], [[name, *errors] for name, errors in folds.items()]),
        asks,
    )
    totals = list(map(sum, zip(*folds.values())))
    return text, {"subtrees": {"alpha": alphas, **folds}}, alphas, totals.count(min(totals)) == 1


def _best_alpha(random: Random) -> Draw:
    text, keys, alphas, clear = _folds(random, "Determine the α with the least cross-validation error.")
    return Draw(text, keys, lambda _: "cv.alpha" if clear else None, among=alphas)


def _least_error(random: Random) -> Draw:
    text, keys, _, _ = _folds(random, "Calculate the cross-validation error of the best α.")
    return Draw(text, keys, "cv.error")


SKILLS = [
    Skill(
        "one-se",
        "prune",
        "The one-standard-error rule",
        "Add its standard error to the least error. Which trees stay within that?",
        [_one_se, _one_se_from_r],
    ),
    Skill(
        "cp-table",
        "prune",
        "Reading rpart's cp table",
        "A row's tree is best from its own CP up to the CP above it. Its errors are shares of the root's.",
        [_absolute, _size_at_cp, _training_at_cp],
    ),
    Skill(
        "fold-errors",
        "prune",
        "Choosing α by cross-validation",
        "Average each α's errors over the folds, and take the least.",
        [_best_alpha, _least_error],
    ),
]
