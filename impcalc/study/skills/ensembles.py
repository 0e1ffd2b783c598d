"""Questions on bagging, boosting and scoring."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from impcalc.study.skills.draw import (
    SETTINGS,
    Draw,
    Skill,
    columns,
    hundredths,
    outline,
    paragraphs,
    table,
    words,
)
from impcalc.working.numbers import Exact, in_full


def _mean_probability(random: Random) -> Draw:
    setting = random.choice(SETTINGS)
    probabilities = [hundredths(random, 5, 95, 5) for _ in range(5)]
    text = (
        f"Five bagged trees give these probabilities that one of the {setting.rows} is {setting.classes[0]}: "
        f"{words(probabilities)}. The ensemble averages probabilities. What probability does it give?"
    )
    tie = Fraction(1, 2) in (*probabilities, sum(probabilities) / 5)
    return Draw(
        text,
        {"classes": list(setting.classes), "probabilities": probabilities},
        lambda _: None if tie else "mean",
        probabilities,
    )


def _out_of_bag(random: Random) -> Draw:
    actual = {name: random.randint(6, 15) for name in "ABC"}
    rows: dict[str, list[int | None]] = {}
    for name, y in actual.items():
        unseen, centre, gap = random.sample(range(5), 2), y + random.randint(-3, 3), random.randint(0, 2)
        rows[name] = [centre + gap * (-1) ** unseen.index(b) if b in unseen else None for b in range(5)]
    cells = [
        [name, actual[name], *("in" if value is None else value for value in values)]
        for name, values in rows.items()
    ]
    text = paragraphs(
        "Five bagged trees predict the severity of three training claims. "
        "'in' marks a tree that had the claim in its bootstrap sample.",
        table(["claim", "actual", *(f"tree {b}" for b in range(1, 6))], cells),
        "Find the out-of-bag mean squared error.",
    )
    return Draw(text, {"oob": rows, "actual": actual}, "oob.error")


def _variance(random: Random) -> Draw:
    trees, variance, correlation = (
        random.choice((5, 10, 20, 25)),
        random.choice((20, 40, 50, 80, 100)),
        hundredths(random, 10, 70, 10),
    )
    text = (
        f"A forest averages {trees} trees to predict a loss ratio. "
        f"Each tree's prediction has variance {variance}, "
        f"and any two have correlation {in_full(correlation)}. Find the variance of the forest's prediction."
    )
    return Draw(
        text,
        {"rounds": trees, "variance": variance, "correlation": correlation},
        "variance",
        [variance, (1 - correlation) * variance],
    )


def _in_bag(random: Random) -> Draw:
    rows = random.randint(3, 25)
    text = (
        f"A bootstrap sample of {rows} is drawn from {rows} large claims. "
        "Find the probability that the largest claim is in it at least once."
    )
    return Draw(text, {"rows": rows}, "in_bag", [Fraction(1, 2), 1 - Fraction(1, rows)])


def _excluded(random: Random) -> Draw:
    m = random.randint(3, 9)
    use, p, rule = random.choice(
        (("classification", m * m, "m = √p"), ("regression", 3 * m + random.randint(1, 2), f"m = {m}"))
    )
    text = (
        f"A random forest for {use} has {p} rating variables, and tries {rule} of them at each split. "
        "Find the probability that a given split cannot use territory, which is one of them."
    )
    return Draw(
        text,
        {"p": p, "mtry": m},
        "excluded",
        [Fraction(1, p), 1 - Fraction(1, p), 1 - Fraction(1, m), Fraction(1, 2)],
    )


def _shrinkage(random: Random) -> Fraction:
    return hundredths(random, 10, 40, 10)


def _boost_predict(random: Random) -> Draw:
    shrinkage, record = (
        _shrinkage(random),
        {"age": random.randrange(22, 68, 5), "claims": random.randint(0, 3)},
    )
    tests = (f"age < {random.choice((30, 40))}", "claims < 1.5", f"age < {random.choice((50, 60))}")
    trees = [{test: 10 * random.randint(50, 90), "else": 10 * random.randint(20, 45)} for test in tests]
    text = paragraphs(
        f"A boosted model for pure premium starts at 0 and has shrinkage {in_full(shrinkage)}. "
        "Its three trees, before shrinking, are:",
        outline({f"tree {b}": tree for b, tree in enumerate(trees, 1)}),
        f"Find the prediction for a driver with age {record['age']} and claims {record['claims']}.",
    )
    return Draw(
        text, {"shrinkage": shrinkage, "trees": trees, "records": {"driver": record}}, "prediction.driver"
    )


def _boost_residual(random: Random) -> Draw:
    shrinkage, actual = _shrinkage(random), 100 * random.randint(10, 20)
    outputs = [actual - 10 * random.randint(0, 20)]
    outputs += [int(outputs[0] * (1 - shrinkage) ** b) // 10 * 10 for b in (1, 2)]
    text = (
        f"Boosting starts at 0, with shrinkage {in_full(shrinkage)}. "
        f"For a claim of {actual}, the first three trees give "
        f"{words(outputs)} before shrinking. "
        "Find the residual of this claim to which the fourth tree is fitted."
    )
    return Draw(text, {"shrinkage": shrinkage, "outputs": outputs, "actual": actual}, "residual")


def _boost_stump(random: Random) -> Draw:
    low, high, shrinkage = (
        10 * random.randint(1, 3),
        10 * random.randint(6, 9),
        random.choice((Fraction(1, 2), Fraction(1, 5))),
    )
    data = {
        "risk score": [1, 2, 3, 4],
        "loss": [
            centre + side * gap
            for centre in (low, high)
            for gap in [random.choice((2, 4, 5))]
            for side in (-1, 1)
        ],
    }
    text = paragraphs(
        f"Boosting starts at 0, with shrinkage {in_full(shrinkage)} and one split in each tree. "
        "The training policies are:",
        columns(data),
        "Find the training RSS after the first round.",
    )
    before = sum(y * y for y in data["loss"])
    others: list[Exact] = [before, (1 - shrinkage) * before, shrinkage**2 * before, (high - low) ** 2]
    return Draw(text, {"shrinkage": shrinkage, "rounds": 1, "target": "loss", "data": data}, "rss.1", others)


def _confusion(measure: str) -> Callable[[Random], Draw]:
    def draw(random: Random) -> Draw:
        tp, fp, fn, tn = (
            5 * random.randint(6, 16),
            5 * random.randint(2, 10),
            5 * random.randint(2, 8),
            10 * random.randint(8, 25),
        )
        text = paragraphs(
            "A tree flags claims for a fraud investigation. Fraud is the positive class. On a test set:",
            table(["actual", "flagged", "not flagged"], [["fraud", tp, fn], ["honest", fp, tn]]),
            f"Find the {measure}.",
        )
        return Draw(
            text,
            {"confusion": {"tp": tp, "fp": fp, "fn": fn, "tn": tn}},
            lambda _: measure if fp != fn else None,
        )

    return draw


def _auroc(random: Random) -> Draw:
    scores = sorted((Fraction(k, 20) for k in random.sample(range(1, 20), 7)), reverse=True)
    positives = {0, *random.sample(range(1, 6), 2)}
    data: dict[str, list[Any]] = {
        "score": scores,
        "fraud": ["Yes" if k in positives else "No" for k in range(7)],
    }
    text = paragraphs("A forest scores seven claims:", columns(data), "Find the area under the ROC curve.")
    keys = {"target": "fraud", "predicted": "score", "data": data}
    return Draw(
        text, keys, lambda _: "auroc" if max(positives) > 2 else None, [Fraction(k, 12) for k in range(5, 13)]
    )


def _territories(random: Random, exposures: list[int]) -> dict[str, list[int]]:
    rates = sorted(random.sample(range(40, 130, 10), len(exposures)))
    rows = [(rate, cars, cars * (rate + 10 * random.randint(-1, 2))) for rate, cars in zip(rates, exposures)]
    random.shuffle(rows)
    return dict(zip(("predicted rate", "cars", "loss"), map(list, zip(*rows))))


_RATED = {"target": "loss", "predicted": "predicted rate", "exposure": "cars"}


def _lorenz(random: Random) -> Draw:
    data = _territories(random, random.sample(random.choice(((2, 3, 5), (2, 4, 4), (3, 3, 4))), 3))
    text = paragraphs(
        "A model gives a loss rate for each car in three territories:",
        columns(data),
        "Order them by predicted rate, with cars as the exposure. Find the Gini index of the Lorenz curve.",
    )
    others = [Fraction(k, 100) for k in random.sample(range(4, 40), 8)]
    return Draw(text, {**_RATED, "data": data}, "lorenz_gini", others)


def _lift(random: Random) -> Draw:
    data = _territories(random, [random.choice((5, 10, 20))] * 4)
    text = paragraphs(
        "Four groups of cars with equal exposure form the quartiles of a model's predicted rate:",
        columns(data),
        "Find the lift of the quartile with the highest prediction: "
        "its actual loss for each car, over that of all the cars.",
    )
    return Draw(text, {**_RATED, "bins": 4, "data": data}, "lift.4")


SKILLS = [
    Skill(
        "mean-probability",
        "bag",
        "Averaging bagged probabilities",
        "No tree casts a vote here: use the probabilities as they are.",
        _mean_probability,
    ),
    Skill(
        "out-of-bag",
        "bag",
        "Out-of-bag error",
        "Predict each claim from only the trees that did not see it.",
        _out_of_bag,
    ),
    Skill(
        "forest-variance",
        "bag",
        "The variance of correlated trees",
        "Averaging shrinks only the share 1 − ρ of the variance.",
        _variance,
    ),
    Skill(
        "bootstrap",
        "bag",
        "The chance of being in the bag",
        "First find the chance that every draw misses it.",
        _in_bag,
    ),
    Skill(
        "predictor-sampling",
        "bag",
        "The chance that a predictor is left out",
        "Count the predictors that are not drawn.",
        _excluded,
    ),
    Skill(
        "boost-predict",
        "boost",
        "A boosted prediction",
        "Find each tree's output for this driver. Every one is shrunk.",
        _boost_predict,
    ),
    Skill(
        "boost-residual",
        "boost",
        "A boosting residual",
        "First find the prediction after three rounds.",
        _boost_residual,
    ),
    Skill(
        "boost-round",
        "boost",
        "One round of boosting",
        "The first tree is fitted to the losses themselves, and only a share λ of it is used.",
        _boost_stump,
    ),
    Skill(
        "sensitivity",
        "score",
        "Sensitivity",
        "Look only at the claims that really are fraud.",
        _confusion("sensitivity"),
    ),
    Skill(
        "specificity",
        "score",
        "Specificity",
        "Look only at the claims that really are honest.",
        _confusion("specificity"),
    ),
    Skill(
        "precision",
        "score",
        "Precision",
        "Look only at the claims that were flagged.",
        _confusion("precision"),
    ),
    Skill(
        "auroc",
        "score",
        "The area under the ROC curve",
        "Count the (fraud, honest) pairs in which the fraud scores higher, "
        "or add up the ROC curve's trapezia.",
        _auroc,
    ),
    Skill(
        "lorenz-gini",
        "score",
        "The Gini of a Lorenz curve",
        "Sort by predicted rate, lowest first, and add up the shares of cars and of loss.",
        _lorenz,
    ),
    Skill(
        "lift",
        "score",
        "Lift",
        "The predictions only sort the groups. The lift comes from the actual losses.",
        _lift,
    ),
]
