"""Drill questions of `kind: boost`."""

from fractions import Fraction
from random import Random
from typing import Any

from impcalc.kinds.skill import Draw, Skill, columns, hundredths, outline, paragraphs, words
from impcalc.working.numbers import in_full


def _shrinkage(random: Random) -> Fraction:
    return hundredths(random, 10, 50, 5)


def on_stumps(random: Random, leaves: range, opening: str) -> tuple[str, dict[str, Any]]:
    """A question that draws three stumps and asks for a driver's prediction, with its keys."""
    cuts = [("age", random.choice((30, 40, 50))), ("claims", random.choice((1, 2))), ("car age", 5)]
    trees = [
        dict(zip((f"{name} < {cut}", f"{name} >= {cut}"), random.sample(leaves, 2)))
        for name, cut in random.sample(cuts, 3)
    ]
    driver = {
        "age": random.randrange(22, 68, 5),
        "claims": random.randint(0, 3),
        "car age": random.choice((2, 3, 7, 9)),
    }
    text = paragraphs(
        opening,
        outline({f"Tree {b}": tree for b, tree in enumerate(trees, 1)}),
        f"Calculate the prediction for {', '.join(f'{name} {value}' for name, value in driver.items())}.",
    )
    return text, {"trees": trees, "records": {"1": driver}}


def _boosted(random: Random, start: int, leaves: range) -> Draw:
    shrinkage = _shrinkage(random)
    opening = f"Boosting starts at {start}, with λ = {in_full(shrinkage)}. Its trees, before shrinking, are:"
    text, keys = on_stumps(random, leaves, opening)
    return Draw(text, {"shrinkage": shrinkage, "start": start, **keys}, "prediction.1")


def _from_zero(random: Random) -> Draw:
    return _boosted(random, 0, range(200, 900, 10))


def _from_the_mean(random: Random) -> Draw:
    return _boosted(random, 50 * random.randint(8, 12), range(-200, 300, 10))


def _outputs(random: Random, shrinkage: Fraction) -> tuple[int, list[int]]:
    """A claim, and three trees that each come near to what the ones before left of it."""
    actual = left = 100 * random.randint(10, 20)
    outputs = []
    for _ in range(3):
        outputs.append(10 * (left // 10 + random.randint(-15, 5)))
        left -= int(shrinkage * outputs[-1])
    return actual, outputs


def _unknown_shrinkage(random: Random) -> Draw:
    shrinkage = hundredths(random, 2, 30, 2)
    _, outputs = _outputs(random, shrinkage)
    prediction = shrinkage * sum(outputs)
    text = (
        f"Boosting starts at 0. For one claim its three trees give {words(outputs)} before shrinking, "
        f"and the boosted prediction is {in_full(prediction)}. Calculate the shrinkage parameter."
    )
    keys = {"shrinkage": "x", "outputs": outputs, "given": {"prediction": prediction}}
    hint = "The prediction is λ times the sum of the outputs."
    return Draw(text, keys, "x.1", unknown=shrinkage, hint=hint)


def _residual(random: Random) -> Draw:
    shrinkage = _shrinkage(random)
    actual, outputs = _outputs(random, shrinkage)
    text = (
        f"Boosting starts at 0, with λ = {in_full(shrinkage)}. For a claim of {actual}, the first three "
        f"trees give {words(outputs)} before shrinking. Calculate this claim's residual, to which the "
        "fourth is fitted."
    )
    return Draw(text, {"shrinkage": shrinkage, "outputs": outputs, "actual": actual}, "residual")


def _updated_residual(random: Random) -> Draw:
    shrinkage, residual = _shrinkage(random), 10 * random.randint(8, 30)
    outputs = [residual + 10 * random.randint(-6, 6), 10 * random.randint(-8, 12)]
    text = (
        f"After ten rounds of boosting with λ = {in_full(shrinkage)}, a policy's residual is {residual}. "
        f"The next two trees give {outputs[0]} and {outputs[1]} for it, before shrinking. Calculate its "
        "residual after them."
    )
    hint = "Each tree takes λ times its output from the residual."
    keys = {"shrinkage": shrinkage, "outputs": outputs, "residual": residual}
    return Draw(text, keys, "residual", hint=hint)


def _update(random: Random) -> Draw:
    shrinkage = random.choice((Fraction(1, 2), Fraction(1, 5), Fraction(1, 4)))
    actual = [random.randint(30, 60) for _ in range(3)]
    current = [y + random.choice((-1, 1)) * random.randint(3, 12) for y in actual]
    outputs = [2 * ((y - fitted) // 2 + random.randint(-1, 1)) for y, fitted in zip(actual, current)]
    text = paragraphs(
        f"A boosted model has λ = {in_full(shrinkage)}. Its next tree is shown before shrinking.",
        columns({"Policy": "ABC", "Actual": actual, "Current prediction": current, "Tree output": outputs}),
        "Calculate the RSS of these policies after the tree is added.",
    )
    by_row = {name: [output] for name, output in zip("ABC", outputs)}
    keys = {"shrinkage": shrinkage, "start": current, "outputs": by_row, "actual": actual}
    hint = "Add λ times the output to each prediction, and square what is left."
    return Draw(text, keys, "rss.1", hint=hint)


def _fitted(random: Random, rounds: int, asks: str) -> tuple[str, dict[str, Any]]:
    """The step between the second and third policies is wide, so the first split is plain to see."""
    low, high = 4 * random.randint(2, 6), 4 * random.randint(12, 20)
    losses = []
    for centre in (low, high):
        gap = random.choice((2, 4, 6))
        losses += [centre - gap, centre + gap]
    data = {"risk score": [1, 2, 3, 4], "claim size": losses}
    shrinkage = random.choice((Fraction(1, 2), Fraction(1, 4)))
    text = paragraphs(
        f"Boosting starts at 0, with λ = {in_full(shrinkage)} and one split in each tree. The training "
        "data are:",
        columns(data),
        asks,
    )
    return text, {"shrinkage": shrinkage, "rounds": rounds, "target": "claim size", "data": data}


def _rss_after_a_round(random: Random) -> Draw:
    return Draw(*_fitted(random, 1, "Calculate the training RSS after the first round."), "rss.1")


def _prediction_after_two(random: Random) -> Draw:
    text, keys = _fitted(random, 2, "Calculate the prediction for a risk score of 4, after two rounds.")
    hint = "Fit a stump, take λ times it from the responses, and fit the second stump to what is left."
    return Draw(text, keys, "prediction.4", hint=hint)


SKILLS = [
    Skill(
        "boost-predict",
        "boost",
        "A boosted prediction",
        "Find each tree's output for this driver. Every one is shrunk.",
        [_from_zero, _from_the_mean, _unknown_shrinkage],
    ),
    Skill(
        "boost-residual",
        "boost",
        "A boosting residual",
        "First find the prediction after three rounds.",
        [_residual, _updated_residual, _update],
    ),
    Skill(
        "boost-round",
        "boost",
        "Fitting a round of boosting",
        "The first tree is fitted to the responses themselves, and only a share λ of it is used.",
        [_rss_after_a_round, _prediction_after_two],
    ),
]
