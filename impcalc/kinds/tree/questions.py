"""Drill questions of `kind: tree`."""

from functools import partial
from random import Random
from typing import Any

from impcalc.core.conditions import Bound, region_text, sides_of
from impcalc.core.records import cut_of
from impcalc.core.trees import regions
from impcalc.kinds.skill import Draw, Skill, columns, outline, paragraphs
from impcalc.kinds.tree.random_trees import STORIES, as_forks, as_map, as_rpart, random_record, random_tree
from impcalc.working.labels import listed

_PLANE = {"X1": range(1, 10), "X2": range(1, 10)}
_R_STORIES = [{name.replace(" ", "_"): grid for name, grid in grids.items()} for grids in STORIES]
_CLASSES = ["claim", "no claim"]
_FORKS = "Below each condition, the first branch is for yes."


def _described(record: dict[str, int]) -> str:
    return listed([f"{name} = {value}" for name, value in record.items()])


def _counts(random: Random, leaves: int, sizes: range = range(20, 100, 5)) -> list[list[int]]:
    """Each leaf has both classes, and no tie."""
    counts = []
    for n in random.choices(sizes, k=leaves):
        fewer = random.randint(max(1, n // 10), (n - 1) // 2)
        counts.append(random.sample([fewer, n - fewer], 2))
    return counts


def _with_counts(tree: dict[str, Any]) -> str:
    return outline(tree, lambda counts: f"{counts[0]} claim, {counts[1]} no claim")


def _predict(random: Random, at_forks: bool = False) -> Draw:
    grids, leaves = random.choice(STORIES), random.sample(range(250, 950, 10), 5)
    tree = random_tree(random, grids, 5)
    record = random_record(random, tree, grids)
    text = paragraphs(
        f"This tree gives a pure premium. {_FORKS if at_forks else ''}".strip(),
        as_forks(tree, leaves) if at_forks else outline(as_map(tree, leaves)),
        f"Find its prediction for {_described(record)}.",
    )
    return Draw(text, {"tree": as_map(tree, leaves), "records": [record]}, "prediction.1", among=leaves)


def _probability(random: Random) -> Draw:
    grids = random.choice(STORIES)
    tree = random_tree(random, grids, 5)
    record, given = random_record(random, tree, grids), as_map(tree, _counts(random, 5))
    text = paragraphs(
        "Each leaf of this tree shows its training policies:",
        _with_counts(given),
        f"Estimate the probability of a claim for {_described(record)}.",
    )
    return Draw(text, {"classes": _CLASSES, "tree": given, "records": [record]}, "probability.1.claim")


def _probability_from_r(random: Random) -> Draw:
    grids = random.choice(_R_STORIES)
    tree = random_tree(random, grids, 4)
    record, listing = random_record(random, tree, grids), as_rpart(tree, _counts(random, 4))
    text = paragraphs(
        "R prints this tree for whether a policy lapses (no or yes):",
        listing,
        f"Estimate the probability of a lapse for {_described(record)}.",
    )
    keys = {"classes": ["no", "yes"], "tree": listing, "records": [record]}
    return Draw(text, keys, "probability.1.yes")


def _error_rate(random: Random) -> Draw:
    given = as_map(random_tree(random, random.choice(STORIES), 4), _counts(random, 4))
    text = paragraphs(
        "Each leaf of this tree shows its training policies, and predicts its commoner class:",
        _with_counts(given),
        "Find the tree's training error rate.",
    )
    return Draw(text, {"classes": _CLASSES, "tree": given}, "error.rate", bounds=(0, 0.5))


def _error_rate_from_r(random: Random) -> Draw:
    listing = as_rpart(random_tree(random, random.choice(_R_STORIES), 4), _counts(random, 4))
    text = paragraphs(
        "R prints this tree for whether a policy lapses. A * marks a leaf.",
        listing,
        "Find the tree's training error rate.",
    )
    hint = "Add the losses of the leaves only: in this listing a loss is a number misclassified."
    return Draw(text, {"tree": listing}, "error.rate", bounds=(0, 0.5), hint=hint)


def _ages(random: Random) -> tuple[int, list[int]]:
    """A cut, and seven ages on both sides of it, of which one lies on it."""
    cut, young = random.choice((30, 35, 40)), random.choice((3, 4))
    ages = [cut, *random.sample(range(19, cut), young), *random.sample(range(cut + 1, 70), 6 - young)]
    return cut, random.sample(ages, 7)


def _route_classes(random: Random) -> Draw:
    cut, ages = _ages(random)
    data: dict[str, list[Any]] = {
        "age": ages,
        "lapsed": random.sample(["Yes", "No", *random.choices(("Yes", "No"), k=5)], 7),
        "policies": [random.randint(2, 12) for _ in ages],
    }
    text = paragraphs(
        f"A tree for lapses has one split, age < {cut}. These policies are sent down it:",
        columns(data),
        "Find the Gini index of the two leaves, weighted by size.",
    )
    tree = {f"age < {cut}": "R1", "else": "R2"}
    keys = {"measure": "gini", "tree": tree, "target": "lapsed", "count": "policies", "data": data}
    return Draw(text, keys, "gini.weighted", bounds=(0, 0.5))


def _route_responses(random: Random) -> Draw:
    cut, ages = _ages(random)
    data = {"age": ages, "cost": [random.randint(2, 20) for _ in ages]}
    text = paragraphs(
        f"A regression tree has one split, age < {cut}. It is fitted to these claims:",
        columns(data),
        "Find the tree's RSS.",
    )
    keys = {"tree": {f"age < {cut}": "R1", "else": "R2"}, "target": "cost", "data": data}
    return Draw(text, keys, "rss.sum", hint="Find each leaf's mean, then add the squares about those means.")


def _mean_deviance(random: Random) -> Draw:
    leaves = [
        (random.randint(4, 12), mean, 10 * random.randint(2, 20)) for mean in random.sample(range(8, 40), 4)
    ]
    tree = random_tree(random, random.choice(STORIES), 4)
    text = paragraphs(
        "Each leaf of this tree for claim severity shows its training claims:",
        outline(as_map(tree, [f"n = {n}, mean = {mean}, RSS = {rss}" for n, mean, rss in leaves])),
        "Find the tree's residual mean deviance.",
    )
    given = as_map(tree, [dict(zip(("n", "mean", "rss"), leaf)) for leaf in leaves])
    return Draw(text, {"tree": given}, "deviance.mean")


def _mean_deviance_of_counts(random: Random) -> Draw:
    given = as_map(random_tree(random, random.choice(STORIES), 3), _counts(random, 3, range(8, 24)))
    text = paragraphs(
        "Each leaf of this tree shows its training policies:",
        _with_counts(given),
        "Find the tree's residual mean deviance.",
    )
    hint = "Add the leaves' deviances. Each leaf uses up one degree of freedom."
    return Draw(text, {"classes": _CLASSES, "tree": given}, "deviance.mean", hint=hint)


def _mean_deviance_from_r(random: Random) -> Draw:
    n, leaves = random.randrange(100, 260, 20), random.randint(9, 24)
    errors = n * random.randrange(10, 25, 5) // 100
    summary = (
        "  Classification tree:\n"
        f"  Number of terminal nodes:  {leaves}\n"
        f"  Residual mean deviance:  ? = {random.randint(5 * n, 10 * n) / 10} / ?\n"
        f"  Misclassification error rate: {errors / n:g} = {errors} / {n}"
    )
    text = paragraphs(
        "R prints this summary of a tree, of which two figures are hidden:",
        summary,
        "Find the residual mean deviance.",
    )
    hint = "The error rate shows n. Each leaf uses up one degree of freedom."
    return Draw(text, {"summary": summary}, "deviance.mean", hint=hint)


def _symbolic_region(random: Random) -> Draw:
    tree = random_tree(random, _PLANE, 5)
    cuts = dict.fromkeys(fork.split for fork in tree.inner)
    symbols = dict(zip(cuts, random.sample(range(1, len(cuts) + 1), len(cuts))))
    for fork in tree.inner:
        left, right = fork.children
        cut = Bound(cut_of(fork), closed=False, text=f"t{symbols[fork.split]}")
        left.condition, right.condition = sides_of(fork.predictor, cut)
    drawn = as_forks(tree, [f"R{k}" for k in range(1, 6)])
    leaf = random.randint(1, 5)
    options = random.sample(list(map(region_text, regions(tree))), 5)
    text = paragraphs(f"This tree has five regions. {_FORKS}", drawn, f"Which is the region R{leaf}?")
    return Draw(text, {"tree": drawn}, f"leaf.{leaf}.region", choices=dict(zip("ABCDE", options)))


def _first_split(random: Random) -> Draw:
    tree = random_tree(random, _PLANE, 6)
    texts = [region_text(sorted(region, key=lambda part: "X2" in str(part))) for region in regions(tree)]
    given = dict(zip(random.sample(texts, 6), random.sample(range(10, 99), 6)))
    cuts = sorted({str(fork.split) for fork in tree.inner})
    text = paragraphs(
        "Recursive binary splitting gave these regions, each with its prediction:",
        outline(given),
        "Which was the first split?",
    )
    return Draw(
        text,
        {"regions": given},
        lambda answers: "first_split" if len(cuts) == 5 and answers["first_split"] in cuts else None,
        choices=dict(zip("ABCDE", random.sample(cuts, len(cuts)))),
    )


_FOLLOW = (
    "Start at the top and test one condition at a time. Look closely at a value that equals the cutpoint."
)
SKILLS = [
    Skill("predict", "tree", "Predicting with a tree", _FOLLOW, [_predict, partial(_predict, at_forks=True)]),
    Skill(
        "leaf-probability", "tree", "A leaf's class probability", _FOLLOW, [_probability, _probability_from_r]
    ),
    Skill(
        "tree-error",
        "tree",
        "A tree's error rate",
        "Each leaf misclassifies its rarer class. Add those rows, and divide by all the rows.",
        [_error_rate, _error_rate_from_r],
    ),
    Skill(
        "route-rows",
        "tree",
        "Routing rows to leaves",
        "First count each class in each leaf.",
        [_route_classes, _route_responses],
    ),
    Skill(
        "mean-deviance",
        "tree",
        "Residual mean deviance",
        "The deviance is the total RSS. Each leaf uses up one degree of freedom.",
        [_mean_deviance, _mean_deviance_of_counts, _mean_deviance_from_r],
    ),
    Skill(
        "partition",
        "tree",
        "Trees and their partitions",
        "A region meets every condition on its path, and a split cuts right across its node's region.",
        [_symbolic_region, _first_split],
    ),
]
