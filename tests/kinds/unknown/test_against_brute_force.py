"""Seeded random problems of every kind that has numbers, against formulas written out here afresh.

Each is tried at every x of a grid. `IMPCALC_SEEDS=200` makes a long run of it.
"""

import math
import operator
import os
import re
from fractions import Fraction as F
from itertools import pairwise, product
from random import Random

import pytest

from impcalc.kinds.task import read_task
from impcalc.working.errors import InputError
from impcalc.working.numbers import Typed

SEEDS = int(os.environ.get("IMPCALC_SEEDS", "2"))
RELATIONS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
COUNTS = [F(k) for k in range(1, 130)]
AMOUNTS = [F(k, 4) for k in range(600)]
REALS = [F(k, 4) for k in range(-100, 300)]
SHARES = [F(k, 200) for k in range(1, 200)]


def numbers(random, how_many, most=40):
    return [random.randint(1, most) for _ in range(how_many)]


def impurity(measure, counts):
    shares = [F(count) / sum(counts) for count in counts]
    if measure == "entropy":
        return -sum(p * math.log(p) for p in shares)
    return 1 - (max(shares) if measure == "error" else sum(p * p for p in shares))


def weighted(measure, children):
    return sum(sum(child) * impurity(measure, child) for child in children) / sum(map(sum, children))


def rss(values):
    return sum(y * y for y in values) - F(sum(values)) ** 2 / len(values)


def node_of_classes(random):
    known, measure = numbers(random, random.randint(1, 3)), random.choice(["gini", "error", "entropy"])
    return {"node": [*known, "x"]}, measure, lambda x: impurity(measure, [*known, x]), COUNTS


def node_of_responses(random):
    known = numbers(random, random.randint(2, 5))
    return {"node": [*known, "x"], "measure": "rss"}, "rss", lambda x: rss([*known, x]), REALS


def split_decrease(random):
    (a, b, c), measure = numbers(random, 3), random.choice(["gini", "error", "entropy"])

    def decrease(x):
        return impurity(measure, [a + b, x + c]) - weighted(measure, [[a, x], [b, c]])

    return {"children": [[a, "x"], [b, c]], "measure": measure}, f"{measure}.decrease", decrease, COUNTS


def best_split(random):
    (a, b, c), measure = numbers(random, 3, 29), random.choice(["gini", "error", "entropy"])
    splits = {"A": [["x", a], ["30-x", 30 - a]], "B": [[b, c], [30 - b, 30 - c]]}

    def best(x):
        lead = weighted(measure, splits["B"]) - weighted(measure, [[x, a], [30 - x, 30 - a]])
        return "A, B" if abs(lead) < 1e-12 else "A" if lead > 0 else "B"

    return {"splits": splits, "measure": measure}, f"{measure}.best", best, COUNTS[:29]


def random_tree(random):
    """A chain of cuts on age, some of them close together, and the tree as a function."""
    cuts = sorted(random.sample(REALS[90:200], 4))
    branches = [(random.choice(["<", "<="]), cut, random.randint(1, 3)) for cut in cuts]
    tree = 4
    for sign, cut, leaf in reversed(branches):
        tree = {f"age {sign} {float(cut)}": leaf, "else": tree}
    return tree, lambda x: next((F(leaf) for sign, cut, leaf in branches if RELATIONS[sign](x, cut)), F(4))


def tree_prediction(random):
    tree, predict = random_tree(random)
    return {"kind": "tree", "tree": tree, "records": {"r": {"age": "x"}}}, "prediction.r", predict, REALS


def best_subtree(random):
    losses = sorted(random.sample(range(10, 300), 5), reverse=True)
    sizes = dict(zip(sorted(random.sample(range(1, 10), 5)), losses))

    def best(x):
        return F(min(sizes, key=lambda leaves: (sizes[leaves] + x * leaves, leaves)))

    return {"sizes": sizes, "alpha": "x"}, "best.leaves", best, AMOUNTS


def least_cost(random):
    sizes = dict(zip((1, 2, 4, 7), sorted(random.sample(range(10, 300), 4), reverse=True)))
    keys = {"sizes": sizes, "alpha": "x"}
    return keys, "best.cost", lambda x: min(loss + x * leaves for leaves, loss in sizes.items()), AMOUNTS


def grown_stump(random):
    ages, y = sorted(random.sample(range(60), 6)), random.sample(range(1000), 6)
    k = min(range(1, 6), key=lambda k: rss(y[:k]) + rss(y[k:]))
    keys = {"kind": "grow", "data": {"age": ages, "y": y}, "target": "y", "max_depth": 1, "min_split": 2}
    keys |= {"min_leaf": 1, "records": {"r": {"age": "x"}}}

    def predict(x):
        leaf = y[:k] if x < F(ages[k - 1] + ages[k], 2) else y[k:]
        return F(sum(leaf), len(leaf))

    return keys, "prediction.r", predict, REALS


def forest_variance(random):
    variance, rho = random.randint(1, 50), F(random.randint(0, 9), 10)
    keys = {"kind": "bag", "rounds": "x", "variance": variance, "correlation": float(rho)}
    return keys, "variance", lambda x: rho * variance + (1 - rho) * variance / x, COUNTS


def out_of_bag(random):
    return {"kind": "bag", "rows": "x"}, "out_of_bag", lambda x: float((1 - 1 / x) ** x), COUNTS[1:60]


def majority_vote(random):
    a, b = numbers(random, 2)

    def vote(x):
        votes = {"red": a, "green": x, "blue": b}
        return max(votes, key=votes.get)

    return {"votes": {"red": a, "green": "x", "blue": b}}, "vote", vote, COUNTS


def class_by_mean(random):
    known = [F(k, 20) for k in numbers(random, 2, 19)]
    keys = {"probabilities": [*map(float, known), "x"], "classes": ["yes", "no"], "threshold": 0.45}
    return keys, "average", lambda x: "yes" if (sum(known) + x) / 3 >= F("0.45") else "no", SHARES


def boosted_residuals(random):
    outputs, actual = numbers(random, 3), random.randint(10, 90)
    keys = {"outputs": outputs, "shrinkage": "x", "actual": actual}
    return keys, "rss.3", lambda x: (actual - x * sum(outputs)) ** 2, SHARES


def boosted_trees(random):
    (first, f), (second, g) = random_tree(random), random_tree(random)
    keys = {"kind": "boost", "trees": [first, second], "shrinkage": 0.5, "records": {"r": {"age": "x"}}}
    return keys, "prediction.r", lambda x: (f(x) + g(x)) / 2, REALS


def relative_importance(random):
    a, b, c = numbers(random, 3)
    keys = {"kind": "importance", "trees": [{"age": "x", "car": a}, {"age": b, "zone": c}]}
    return keys, "relative.car", lambda x: F(100 * a) / max(x + b, a, c), AMOUNTS


def confusion_ratio(random):
    fp, fn, tn = numbers(random, 3)
    keys = {"confusion": {"tp": "x", "fp": fp, "fn": fn, "tn": tn}}
    return keys, "f1", lambda x: 2 * x / (2 * x + fp + fn), COUNTS


def area_under_roc(random):
    scores = [F(k, 10) for k in numbers(random, 5, 9)]
    data = {"y": [1, 1, 1, 0, 0, 0], "score": ["x", *map(float, scores)]}

    def area(x):
        return sum(F((p > n) + (p >= n), 18) for p, n in product([x, *scores[:2]], scores[2:]))

    return {"kind": "score", "data": data, "target": "y", "predicted": "score"}, "auroc", area, SHARES


def best_cut(ages, y):
    """The least RSS that one cut on age leaves."""
    cuts = sorted(set(ages))[1:]
    sides = (
        [[v for age, v in zip(ages, y) if (age < cut) == side] for side in (True, False)] for cut in cuts
    )
    return min(rss(left) + rss(right) for left, right in sides)


def response_in_a_table(random):
    y, k = numbers(random, random.randint(3, 5)), random.randint(0, 3)
    ages = list(range(len(y) + 1))
    keys = {"kind": "split", "data": {"age": ages, "y": [*y[:k], "x", *y[k:]]}, "target": "y"}
    return keys, "rss.children", lambda x: best_cut(ages, [*y[:k], x, *y[k:]]), REALS


def predictor_in_a_table(random):
    ages, y = random.sample(range(40), 4), numbers(random, 5)
    keys = {"kind": "split", "data": {"age": ["x", *ages], "y": y}, "target": "y"}
    return keys, "rss.children", lambda x: best_cut([x, *ages], y), REALS


def prediction_in_a_table(random):
    actual, known = numbers(random, 4), numbers(random, 3)
    keys = {"kind": "score", "data": {"y": actual, "fit": ["x", *known]}, "target": "y", "predicted": "fit"}
    return keys, "mse", lambda x: sum((a - b) ** 2 for a, b in zip(actual, [x, *known])) / 4, REALS


def response_under_boosting(random):
    y, k = random.sample(range(1, 60), 3), random.randint(0, 3)
    data = {"age": [1, 2, 3, 4], "y": [*y[:k], "x", *y[k:]]}
    keys = {"kind": "boost", "data": data, "target": "y", "shrinkage": 0.5, "rounds": 2, "min_leaf": 1}

    def rss_after_two(x):
        residuals = [*y[:k], x, *y[k:]]
        for _ in range(2):
            cut = min(range(1, 4), key=lambda cut: rss(residuals[:cut]) + rss(residuals[cut:]))
            sides = (residuals[:cut], residuals[cut:])
            residuals = [r - F(sum(side), 2 * len(side)) for side in sides for r in side]
        return sum(r * r for r in residuals)

    return keys, "rss.2", rss_after_two, REALS


def loss_of_a_subtree(random):
    first, last, alpha = random.randint(100, 140), random.randint(5, 40), random.randint(1, 30)
    keys = {"sizes": {1: first, 3: "x", 6: last}, "alpha": alpha}
    return keys, "best.cost", lambda x: min(first + alpha, x + 3 * alpha, last + 6 * alpha), AMOUNTS[160:400]


SHAPES = [
    *(node_of_classes, node_of_responses, split_decrease, best_split, tree_prediction, best_subtree),
    *(least_cost, grown_stump, forest_variance, out_of_bag, majority_vote, class_by_mean),
    *(boosted_residuals, boosted_trees, relative_importance, confusion_ratio, area_under_roc),
    *(response_in_a_table, predictor_in_a_table, prediction_in_a_table, loss_of_a_subtree),
    response_under_boosting,
]


def stated_for(value, random):
    """A relation, and a number that the answer takes or that lies beside one."""
    if isinstance(value, str):
        return "", value
    if isinstance(value, float):  # no x of the grid gives this exactly, so the ends are not in doubt
        return random.choice(["<", ">="]), F(round(value * 10**7) + 1, 10**7)
    relation = random.choice(["", *RELATIONS])
    return relation, value + (random.choice([0, 0, F(1, 70), -5]) if relation else 0)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_the_solutions_are_the_values_that_brute_force_finds(shape, seed):
    random = Random(f"{shape.__name__} {seed}")
    keys, name, answer, grid = shape(random)
    relation, target = stated_for(answer(random.choice(grid)), random)
    written = target if isinstance(target, str) else f"{target.numerator}/{target.denominator}"
    expected = [x for x in grid if RELATIONS[relation](answer(x), target)]
    problem = read_task({**keys, "given": {name: f"{relation}{written}"}}).problem
    try:
        solution = problem.solve()
    except InputError as error:
        assert re.search("[Nn]o (whole )?x", error.message)
        assert not expected
        return
    found = solution.answers["x"]
    assert [x for x in grid if found.accepts(Typed(x, F(0), ""))] == expected
    assert list(solution.working(False)) and list(solution.verdict())
    if not relation and not isinstance(target, str) and not found.ranges:
        assert all(answer(root) == pytest.approx(target) for root in found)
        # A root between two points of the grid shows as a change of sign.
        for low, high in pairwise(grid):
            if (answer(low) - target) * (answer(high) - target) < 0:
                assert any(low < root < high for root in found)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_both_roots_of_an_entropy_are_found(seed):
    random = Random(seed)
    known, other = numbers(random, 2, 200)
    target = impurity("entropy", [known, other + F(1, 2)])
    found = read_task({"node": [known, "x"], "given": {"entropy": target}}).problem.solve().answers["x"]
    # Swapping the two shares leaves the entropy as it is.
    assert found == pytest.approx(sorted([other + 0.5, known**2 / (other + 0.5)]), rel=1e-7)
