"""Drill questions of `kind: bag`."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from impcalc.kinds.bag import formula_questions
from impcalc.kinds.boost.questions import on_stumps
from impcalc.kinds.skill import SETTINGS, Draw, Skill, paragraphs, table, words
from impcalc.working.numbers import in_full

_TREES = [f"T{b}" for b in range(1, 6)]


def _probabilities(random: Random, trees: int) -> list[Fraction]:
    """Never 0.5 itself, where a vote would hang on the rule for ties."""
    centre = random.randint(25, 75)
    drawn = (centre + random.randint(-24, 24) for _ in range(trees))
    return [Fraction(51 if percent == 50 else percent, 100) for percent in drawn]


def _given_probabilities(random: Random, trees: int, asks: str) -> tuple[str, dict[str, Any]]:
    setting, probabilities = random.choice(SETTINGS), _probabilities(random, trees)
    text = paragraphs(
        f"{trees} bagged trees classify {setting.rows}. For one of them, they give these probabilities "
        f"of the class '{setting.classes[0]}':",
        f"  {words(probabilities)}",
        asks,
    )
    return text, {"classes": list(setting.classes), "probabilities": probabilities}


def _mean_probability(random: Random) -> Draw:
    asks = "The ensemble classifies by average probability. Calculate the probability that it uses."
    text, keys = _given_probabilities(random, random.choice((5, 8, 10)), asks)
    return Draw(text, keys, "mean", bounds=(min(keys["probabilities"]), max(keys["probabilities"])))


def _missing_probability(random: Random) -> Draw:
    *known, last = probabilities = _probabilities(random, 5)
    mean = sum(probabilities) / Fraction(5)
    text = (
        f"Five bagged trees give a mean probability of {in_full(mean)} that a policy lapses. "
        f"Four of them give {words(known)}. Calculate the probability that the fifth gives."
    )
    return Draw(text, {"probabilities": [*known, "x"], "given": {"mean": mean}}, "x.1", unknown=last)


def _share_of_votes(random: Random) -> Draw:
    threshold = Fraction(random.choice((305, 405, 605)), 1000)
    asks = (
        f"A tree votes for that class if its probability is over {in_full(threshold)}. "
        "Calculate the share of the votes that the class gets."
    )
    text, keys = _given_probabilities(random, 10, asks)
    shares = [Fraction(votes, 10) for votes in range(11)]
    return Draw(text, {**keys, "threshold": threshold}, f"votes.{keys['classes'][0]}", among=shares)


def _drawn_forest(random: Random) -> Draw:
    text, keys = on_stumps(random, range(200, 900, 10), "A random forest for pure premium has three trees:")
    leaves = [leaf for tree in keys["trees"] for leaf in tree.values()]
    return Draw(text, keys, "mean", bounds=(min(leaves), max(leaves)))


def _test_error(random: Random) -> Draw:
    actual = {name: random.randint(10, 30) for name in "ABC"}
    rows = {}
    for name, y in actual.items():
        centre, gaps = y + random.randint(-5, 5), [random.randint(-3, 3) for _ in range(4)]
        rows[name] = [centre + gap for gap in (*gaps, -sum(gaps))]
    text = paragraphs(
        "Five bagged trees predict the severity of three test claims.",
        _rows_table("Claim", actual, rows),
        "Calculate the test mean squared error of the bagged model.",
    )
    return Draw(text, {"predictions": rows, "actual": actual}, "error")


def _rows_table(noun: str, actual: dict[str, Any], rows: dict[str, Any]) -> str:
    cells = [[name, actual[name], *("-" if v is None else v for v in rows[name])] for name in rows]
    return table([noun, "Actual", *_TREES], cells)


def _classified(random: Random, voters: Sequence[int]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Five policies' classes, and the votes of an odd number of trees for each, so that none is tied."""
    actual = {name: random.choice(("yes", "no")) for name in "ABCDE"}
    rows = {}
    for name in actual:
        voting = random.sample(range(5), random.choice(voters))
        rows[name] = [random.choice(("yes", "no")) if b in voting else None for b in range(5)]
    return actual, rows


_FIFTHS = [Fraction(wrong, 5) for wrong in range(6)]


def _vote_error(random: Random) -> Draw:
    actual, rows = _classified(random, (5,))
    text = paragraphs(
        "Five bagged trees predict whether each of five test policies lapses.",
        _rows_table("Policy", actual, rows),
        "Each policy is classified by majority vote. Calculate the test error rate.",
    )
    return Draw(text, {"predictions": rows, "actual": actual}, "error", among=_FIFTHS)


def _out_of_bag_votes(random: Random) -> Draw:
    actual, rows = _classified(random, (1, 3, 3))
    text = paragraphs(
        "Five bagged trees predict whether five training policies lapse. "
        "A dash means that the policy was in the tree's bootstrap sample.",
        _rows_table("Policy", actual, rows),
        "Calculate the out-of-bag error rate, by majority vote.",
    )
    return Draw(text, {"oob": rows, "actual": actual}, "oob.error", among=_FIFTHS)


def _severities(random: Random) -> tuple[dict[str, int], dict[str, list[int]], dict[str, list[int]]]:
    """Three claims, every tree's prediction, and the trees whose sample holds each claim."""
    actual = {name: random.randint(10, 30) for name in "ABC"}
    in_bag = {name: sorted(random.sample(range(1, 6), 3)) for name in actual}
    rows = {}
    for name, y in actual.items():
        centre, gap = y + random.randint(-5, 5), random.randint(0, 3)
        unseen = iter((centre - gap, centre + gap))
        rows[name] = [y + random.randint(-2, 2) if b in in_bag[name] else next(unseen) for b in range(1, 6)]
    return actual, rows, in_bag


def _out_of_bag_dashes(random: Random) -> Draw:
    actual, given, in_bag = _severities(random)
    rows = {name: [None if b in in_bag[name] else v for b, v in enumerate(given[name], 1)] for name in given}
    text = paragraphs(
        "Five bagged trees predict the severity of three training claims. "
        "A dash means that the claim was in the tree's bootstrap sample.",
        _rows_table("Claim", actual, rows),
        "Calculate the out-of-bag mean squared error.",
    )
    return Draw(text, {"oob": rows, "actual": actual}, "oob.error")


def _out_of_bag_listed(random: Random) -> Draw:
    actual, rows, in_bag = _severities(random)
    cells = [[name, actual[name], *rows[name], words(in_bag[name])] for name in rows]
    text = paragraphs(
        "Five bagged trees predict the severity of three training claims. "
        "The last column lists the trees whose bootstrap sample held the claim.",
        table(["Claim", "Actual", *_TREES, "In bag"], cells),
        "Calculate the out-of-bag mean squared error.",
    )
    return Draw(text, {"oob": rows, "in_bag": in_bag, "actual": actual}, "oob.error")


def _out_of_bag_samples(random: Random) -> Draw:
    claim, holding = random.randint(1, 5), sorted(random.sample(range(1, 6), random.randint(2, 3)))
    others = [row for row in range(1, 6) if row != claim]
    samples = [
        sorted([*random.choices(others, k=4), claim if b in holding else others[0]]) for b in range(1, 6)
    ]
    predictions = [10 * random.randint(20, 70) for _ in samples]
    name = f"Claim {claim}"
    text = paragraphs(
        "Five trees are bagged on claims 1 to 5. Each is shown with its sample, and its prediction for "
        f"claim {claim}.",
        table(["Tree", "Sample", name], list(zip(range(1, 6), map(words, samples), predictions))),
        f"Calculate the out-of-bag prediction for claim {claim}.",
    )
    keys = {"oob": {name: predictions}, "in_bag": {name: holding}}
    return Draw(text, keys, f"oob.{name}", bounds=(min(predictions), max(predictions)))


SKILLS = [
    Skill(
        "bagged-prediction",
        "bag",
        "A bagged prediction",
        "Find what each tree predicts, and take the mean before anything else.",
        [_drawn_forest, _test_error],
    ),
    Skill(
        "mean-probability",
        "bag",
        "Averaging bagged probabilities",
        "No tree casts a vote here: use the probabilities as they are.",
        [_mean_probability, _missing_probability],
    ),
    Skill(
        "majority-vote",
        "bag",
        "The majority vote",
        "Each tree has one vote, however sure it is.",
        [_share_of_votes, _vote_error],
    ),
    Skill(
        "out-of-bag",
        "bag",
        "Out-of-bag predictions and error",
        "Predict each row from only the trees that did not see it.",
        [_out_of_bag_dashes, _out_of_bag_listed, _out_of_bag_samples, _out_of_bag_votes],
    ),
    *formula_questions.SKILLS,
]
