"""Drill questions on choosing a split: among rivals, among cutpoints, and how many there are."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from impcalc.kinds.node.questions import NAMES, ON_LOGARITHMS, setting_of, severities
from impcalc.kinds.skill import Draw, Skill, columns, paragraphs, table
from impcalc.working.blocks import Answer, number_of

_FLAGS = ("attorney", "urban", "injury", "towed", "night", "renewal")
_FACTORS = ("territory", "vehicle type", "occupation", "roof type", "sales channel")


def _of_winner(measure: str, part: str | None) -> Callable[[Mapping[str, Answer]], str | None]:
    """Asks for this part of the best split, or for its name; and rejects a draw that is nearly a tie."""

    def ask(answers: Mapping[str, Answer]) -> str | None:
        suffix = f".{measure}.decrease"
        gains = {n.removesuffix(suffix): number_of(answers[n]) or 0 for n in answers if n.endswith(suffix)}
        first, second, *_ = sorted(gains, key=lambda name: -gains[name])
        if gains[first] <= 1.05 * gains[second]:
            return None
        return f"{first}.{measure}.{part}" if part else f"{measure}.best"

    return ask


def _rivals(random: Random, names: str) -> dict[str, list[list[int]]]:
    """Splits of one node of 100."""
    events, splits = random.randrange(30, 75, 5), {}
    for name in names:
        size = random.choice((20, 25, 40, 50, 60, 75, 80))
        first = random.randrange(max(size + events - 100, 0), min(size, events) + 1, 5)
        splits[name] = [[first, size - first], [events - first, 100 - events - size + first]]
    return splits


def _better_of_two(measure: str, random: Random) -> Draw:
    rows, classes = setting_of(random, 2)
    splits = _rivals(random, "XY")
    lines = [
        [name, side, *counts] for name in splits for side, counts in zip(("left", "right"), splits[name])
    ]
    name = NAMES[measure]
    text = paragraphs(
        f"Two splits of the same 100 {rows} are considered:",
        table(["split", "child", *classes], lines),
        f"The tree takes the better one by the {name}, weighting each child by its size. "
        f"By how much does that split lower the {name}?{ON_LOGARITHMS.get(measure, '')}",
    )
    keys = {"measure": measure, "classes": list(classes), "splits": splits}
    return Draw(text, keys, _of_winner(measure, "decrease"))


def _best_of_five(random: Random) -> Draw:
    splits = _rivals(random, "VWXYZ")
    text = paragraphs(
        "Five splits of the same 100 policies are considered. Each policy had a claim (yes) or none (no).",
        table(
            ["split", "left yes", "left no", "right yes", "right no"],
            [[name, *left, *right] for name, (left, right) in splits.items()],
        ),
        "Which split has the lowest Gini index, weighting each child by its size?",
    )
    keys = {"measure": "gini", "classes": ["yes", "no"], "splits": splits}
    return Draw(text, keys, _of_winner("gini", None), choices=dict(zip("ABCDE", splits)))


def _from_rows(measure: str, random: Random) -> Draw:
    """Either predictor is as likely to win: the responses are drawn with no regard to them."""
    n = 6 if measure == "rss" else 8
    data: dict[str, list[Any]] = {}
    for flag in random.sample(_FLAGS, 2):
        yes = random.randint(2, n - 2)
        data[flag] = random.sample(["Yes"] * yes + ["No"] * (n - yes), n)
    if measure == "rss":
        data["severity"] = random.sample(severities(random, n, 12, spread=9), n)
        asks = "A regression tree for severity makes its best single split. Calculate the RSS after it."
    else:
        frauds = random.randint(3, 5)
        data["fraud"] = random.sample(["Yes"] * frauds + ["No"] * (n - frauds), n)
        asks = (
            "A tree for fraud makes its best split by the Gini index. Calculate the weighted index after it."
        )
    keys = {"measure": measure, "target": list(data)[-1], "data": data}
    hint = "Sort the rows into two groups by each predictor in turn, and keep the purer pair of groups."
    text = paragraphs(f"You are given {n} claims:", columns(data), asks)
    return Draw(text, keys, _of_winner(measure, "children"), hint=hint)


def _with_a_step(random: Random, n: int) -> dict[str, list[int]]:
    """Severities that step up or down somewhere along the car's age. The best cut is at the step."""
    at, low = random.randint(1, n - 1), random.randint(5, 9)
    first, second = random.sample([low, low + random.randint(7, 10)], 2)
    values = [(first if row < at else second) + random.randint(-2, 2) for row in range(n)]
    return {"car age": sorted(random.sample(range(1, 15), n)), "severity": values}


def _rss_at_best_cut(part: str, random: Random) -> Draw:
    data = _with_a_step(random, 5)
    text = paragraphs(
        "Five claims have these car ages, and severities in hundreds:",
        columns(data),
        "A regression tree makes its best single split on car age. "
        f"Calculate the {'RSS after that split' if part == 'children' else 'decrease in RSS'}.",
    )
    return Draw(text, {"target": "severity", "data": data}, f"car age.rss.{part}")


def _cutpoint(random: Random) -> Draw:
    data = _with_a_step(random, 6)
    cuts = [Fraction(low + high, 2) for low, high in pairwise(data["car age"])]
    order = random.sample(range(6), 6)
    shuffled = {name: [values[row] for row in order] for name, values in data.items()}
    text = paragraphs(
        "Six claims have these car ages, and severities in hundreds:",
        columns(shuffled),
        "Cutpoints lie midway between neighbouring ages. Which one gives the least RSS?",
    )
    return Draw(text, {"target": "severity", "data": shuffled}, "car age.rss.cut", among=cuts)


def _splits_of_a_factor(random: Random) -> Draw:
    levels = random.randint(3, 10)
    text = (
        f"The predictor {random.choice(_FACTORS)} has {levels} levels, in no order. "
        "In how many ways can a tree split a node in two on it?"
    )
    return Draw(text, {"levels": levels}, "splits")


def _splits_in_all(random: Random) -> Draw:
    levels, distinct = random.sample(range(3, 8), 2), random.randint(8, 40)
    factors = [f"{name}, with {q} unordered levels" for name, q in zip(random.sample(_FACTORS, 2), levels)]
    text = (
        f"A tree has three predictors: {'; '.join(factors)}; and driver age, which takes {distinct} "
        "different values. How many binary splits must be compared at the root?"
    )
    return Draw(text, {"levels": levels, "distinct": distinct}, "splits")


SKILLS = [
    Skill(
        "best-split",
        "split",
        "Choosing between splits",
        "All have the same parent, so the least weighted impurity wins.",
        [
            *(partial(_better_of_two, measure) for measure in ("gini", "entropy")),
            *(partial(_from_rows, measure) for measure in ("gini", "rss")),
            _best_of_five,
        ],
    ),
    Skill(
        "best-cut",
        "split",
        "The best cutpoint",
        "In order of age, try a cut between each two neighbours, starting where the severities jump.",
        [partial(_rss_at_best_cut, "children"), partial(_rss_at_best_cut, "decrease"), _cutpoint],
    ),
    Skill(
        "possible-splits",
        "split",
        "The number of possible splits",
        "Each level goes left or right. No side may be empty, and swapping the sides changes nothing.",
        [_splits_of_a_factor, _splits_in_all],
    ),
]
