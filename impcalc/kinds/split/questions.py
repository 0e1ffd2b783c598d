"""Drill questions of `kind: split`: the skills, and the questions on one given split."""

from functools import partial
from random import Random

from impcalc.kinds.node.questions import (
    NAMES,
    ON_LOGARITHMS,
    possible,
    random_counts,
    setting_of,
    severities,
    sums,
)
from impcalc.kinds.skill import PREDICTORS, Draw, Skill, hundredths, paragraphs, table, words
from impcalc.kinds.split import questions_on_choosing as choosing
from impcalc.working.numbers import in_full

_SIZES = (20, 25, 30, 40, 50, 60, 80, 100)
_ASKS_RSS = {"children": "Calculate the RSS after the split.", "decrease": "Calculate the decrease in RSS."}


def _asks(measure: str, part: str) -> str:
    name = NAMES[measure]
    wanted = f"the decrease in the {name}" if part == "decrease" else f"the {name} after the split"
    weights = "" if measure == "deviance" else ", weighting each child by its size"
    return f"Calculate {wanted}{weights}.{ON_LOGARITHMS.get(measure, '')}"


def _unlike_children(random: Random, children: int, classes: int) -> list[list[int]]:
    """Of different sizes, so that the weights matter, and different enough to be worth a split."""
    while True:
        counts = [random_counts(random, n, classes) for n in random.sample(_SIZES, children)]
        shares = [child[0] / sum(child) for child in counts]
        if max(shares) - min(shares) >= 0.25:
            return counts


def _from_table(measure: str, part: str, random: Random, children: int = 2, classes: int = 2) -> Draw:
    rows, names = setting_of(random, classes)
    labels = ("left", "right") if children == 2 else ("urban", "suburban", "rural")
    counts = dict(zip(labels, _unlike_children(random, children, classes)))
    text = paragraphs(
        f"A node of {rows} is split on {random.choice(PREDICTORS) if children == 2 else 'territory'}:",
        table(["child", *names], [[label, *child] for label, child in counts.items()]),
        _asks(measure, part),
    )
    keys = {"measure": measure, "classes": list(names), "children": counts}
    n = sum(map(sum, counts.values()))
    return Draw(text, keys, f"{measure}.{part}", bounds=possible(measure, classes, n))


def _from_parent(measure: str, part: str, random: Random) -> Draw:
    rows, names = setting_of(random, 2)
    left, right = _unlike_children(random, 2, 2)
    parent = [left[0] + right[0], left[1] + right[1]]
    text = (
        f"A node holds {sum(parent)} {rows}, {parent[0]} of them {names[0]}. A split sends {sum(left)} to "
        f"the left child, {left[0]} of them {names[0]}, and the rest to the right. {_asks(measure, part)}"
    )
    keys = {"measure": measure, "classes": list(names), "parent": parent, "left": left}
    hint = "Take the left child from the parent to get the right one. Weight each by its share of the rows."
    return Draw(text, keys, f"{measure}.{part}", bounds=possible(measure, 2), hint=hint)


def _from_rates(measure: str, part: str, random: Random) -> Draw:
    sizes = random.sample((100, 200, 300, 400, 600), 2)
    rates = random.sample([random.randrange(5, 25, 5), random.randrange(35, 75, 5)], 2)
    text = paragraphs(
        f"A tree for lapses splits a node on {random.choice(PREDICTORS)}:",
        table(
            ["child", "policies", "lapse rate"],
            [[side, n, f"{rate}%"] for side, n, rate in zip(("left", "right"), sizes, rates)],
        ),
        _asks(measure, part),
    )
    children = [[n * rate // 100, n * (100 - rate) // 100] for n, rate in zip(sizes, rates)]
    keys = {"measure": measure, "classes": ["lapsed", "in force"], "children": children}
    return Draw(text, keys, f"{measure}.{part}", bounds=possible(measure, 2))


def _rss_from_values(part: str, random: Random) -> Draw:
    centres = random.sample([random.randint(5, 9), random.randint(12, 18)], 2)
    left, right = (severities(random, n, centre) for n, centre in zip(random.sample((2, 3, 4), 2), centres))
    text = (
        f"A split on {random.choice(PREDICTORS)} sends claims with severities {words(left)} to the left, and "
        f"{words(right)} to the right. {_ASKS_RSS[part]}"
    )
    return Draw(text, {"measure": "rss", "left": left, "right": right}, f"rss.{part}")


def _rss_from_sums(random: Random) -> Draw:
    left, right = sums(random), sums(random)
    text = paragraphs(
        "A split divides a node's claims, whose sizes are y:",
        table(
            ["child", "n", "sum", "sum of squares"], [["left", *left.values()], ["right", *right.values()]]
        ),
        _ASKS_RSS["decrease"],
    )
    hint = "Add the children's rows to get the parent's. Each node's RSS is Σy² − (Σy)²/n."
    gap = abs(left["sum"] / left["n"] - right["sum"] / right["n"])
    return Draw(
        text, {"left": left, "right": right}, lambda _: "rss.decrease" if gap > 1 else None, hint=hint
    )


def _impurity_of_a_child(random: Random) -> Draw:
    n, tenths = random.choice((100, 200, 500)), random.choice((2, 3, 4, 6, 7, 8))
    left = n * tenths // 10
    # The children's shares of one class, from which a parent that could really exist follows.
    p, q = random.sample([hundredths(random, 5, 30, 5), hundredths(random, 55, 90, 5)], 2)
    pooled = (tenths * p + (10 - tenths) * q) / 10
    parent, known, unknown = (2 * share * (1 - share) for share in (pooled, p, q))
    decrease = parent - (tenths * known + (10 - tenths) * unknown) / 10
    text = (
        f"A node of {n} policies has a Gini index of {in_full(parent)}. A split lowers it by "
        f"{in_full(decrease)}, with each child weighted by its size. The left child has {left} policies "
        f"and a Gini index of {in_full(known)}. Calculate the Gini index of the right child."
    )
    keys = {
        "measure": "gini",
        "parent": {"n": n, "impurity": parent},
        "left": {"n": left, "impurity": known},
        "right": {"n": n - left, "impurity": "x"},
        "given": {"gini.decrease": decrease},
    }
    return Draw(text, keys, "x.1", unknown=unknown)


def _size_of_a_child(random: Random) -> Draw:
    unit, tenths = random.randrange(10, 50, 5), random.choice((2, 3, 4, 6, 7, 8))
    left, right = random.sample([hundredths(random, 10, 25), hundredths(random, 35, 50)], 2)
    weighted = (tenths * left + (10 - tenths) * right) / 10
    text = (
        f"A split's left child holds {unit * tenths} claims and has a Gini index of {in_full(left)}. Its "
        f"right child has a Gini index of {in_full(right)}. Weighted by size, the two have a Gini index of "
        f"{in_full(weighted)}. How many claims does the right child hold?"
    )
    keys = {
        "measure": "gini",
        "left": {"n": unit * tenths, "impurity": left},
        "right": {"n": "x", "impurity": right},
        "given": {"gini.children": weighted},
    }
    return Draw(text, keys, "x.1", unknown=unit * (10 - tenths))


def _shapes(measure: str, part: str) -> list[partial[Draw]]:
    return [partial(shape, measure, part) for shape in (_from_table, _from_parent, _from_rates)]


_WEIGH = "Find each child's impurity, and weight it by the child's share of the rows."
SKILLS = [
    Skill(
        "weighted-gini",
        "split",
        "Gini index after a split",
        _WEIGH,
        [*_shapes("gini", "children"), partial(_from_table, "gini", "children", classes=3)],
    ),
    Skill(
        "gini-decrease",
        "split",
        "Decrease in Gini index",
        f"Add the children to get the parent. {_WEIGH}",
        [*_shapes("gini", "decrease"), partial(_from_table, "gini", "decrease", children=3)],
    ),
    Skill(
        "information-gain",
        "split",
        "Decrease in entropy",
        f"Add the children to get the parent. {_WEIGH}",
        _shapes("entropy", "decrease"),
    ),
    Skill(
        "rss-split",
        "split",
        "RSS of a split",
        "Each node has its own mean. The children's RSS values are added, with no weights.",
        [partial(_rss_from_values, "children"), partial(_rss_from_values, "decrease"), _rss_from_sums],
    ),
    Skill(
        "split-unknown",
        "split",
        "Working back from a split",
        "Write the children's weighted Gini index with x for what is missing, and solve for x.",
        [_impurity_of_a_child, _size_of_a_child],
    ),
    *choosing.SKILLS,
]
