"""Drill questions on a model of losses: its Lorenz curve, its quantile plot and its double lift chart."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from random import Random

from impcalc.kinds.skill import Draw, Skill, columns, hundredths, paragraphs, table
from impcalc.working.blocks import Answer, Value
from impcalc.working.numbers import fixed

_MODELS = ("GLM", "tree", "bagging", "forest", "boosting")


def _winner(answers: Mapping[str, Answer], name: str) -> str | None:
    """The one best model, or None for a tie."""
    best = answers[name]
    return None if isinstance(best, Value) or len(best) > 1 else str(best[0])


def _gini_of_territories(random: Random) -> Draw:
    exposures = random.sample(random.choice(((2, 3, 5), (2, 4, 4), (3, 3, 4), (1, 3, 6))), 3)
    rates = random.sample(range(40, 190, 30), 3)
    losses = [cars * (rate + 10 * random.randint(-1, 1)) for rate, cars in zip(rates, exposures)]
    data = {"predicted rate": rates, "cars": exposures, "loss": losses}
    text = paragraphs(
        "A model gives a loss rate for each car in three territories:",
        columns(data),
        "With cars as the exposure, calculate the Gini index of the Lorenz curve.",
    )
    keys = {"target": "loss", "predicted": "predicted rate", "exposure": "cars", "data": data}
    return Draw(text, keys, "lorenz_gini")


def _gini_of_points(random: Random) -> Draw:
    exposure = [hundredths(random, *ends, 10) for ends in ((20, 30), (50, 60), (80, 90))]
    power = random.uniform(1.25, 2.25)
    loss = [Fraction(round(100 * float(share) ** power), 100) for share in exposure]
    text = paragraphs(
        "Policies are sorted by predicted loss, lowest first. The Lorenz curve joins (0, 0), these points "
        "and (1, 1) with straight lines.",
        columns({"cumulative share of exposure": exposure, "cumulative share of loss": loss}),
        "Calculate the Gini index.",
    )
    return Draw(text, {"lorenz": [list(point) for point in zip(exposure, loss)]}, "lorenz_gini")


def _most_lift(random: Random) -> Draw:
    models = {}
    for model in _MODELS:
        low = random.randint(45, 56)
        high = round(low * random.uniform(2.8, 3.3))  # so that neither end alone tells the winner
        inner = 400 - low - high  # the models sort the same policies, so their overall rates agree
        second = inner // 2 - random.randint(3, 10)
        models[model] = [low, second, inner - second, high]
    text = paragraphs(
        "Each of five models sorts the same policies into quartiles by its own predictions. "
        "The table gives the actual pure premiums.",
        columns({"quartile": range(1, 5), **models}),
        "Determine the model with the greatest lift, measured as a ratio.",
    )
    return Draw(
        text,
        {"quantiles": models},
        lambda answers: "lift.best" if _winner(answers, "lift.best") else None,
        choices=dict(zip("ABCDE", _MODELS)),
    )


def _reversals(random: Random) -> Draw:
    falling = random.sample(range(9), random.randint(0, 4))
    changes = [-random.randint(1, 4) if k in falling else random.randint(6, 15) for k in range(9)]
    actual = list(accumulate(changes, initial=random.randint(40, 60)))
    predicted = sorted(rate + random.randint(-3, 3) + k for k, rate in enumerate(sorted(actual), -4))
    text = paragraphs(
        "A quantile plot of pure premiums has these points:",
        table(["decile", *map(str, range(1, 11))], [["predicted", *predicted], ["actual", *actual]]),
        "Judge its monotonicity: determine the number of reversals.",
    )
    keys = {"quantiles": {"actual": actual, "predicted": predicted}}
    return Draw(text, keys, "quantile.reversals", among=range(5))


def _widest_gap(random: Random) -> Draw:
    exposure = 10 * random.randint(2, 5)
    predicted = sorted(random.sample(range(60, 200, 10), 4))
    reach = random.randint(4, 24)
    losses = [exposure * (rate + random.randint(-reach, reach)) for rate in predicted]
    data = {
        "quartile": [1, 2, 3, 4],
        "exposure": [exposure] * 4,
        "predicted rate": predicted,
        "total loss": losses,
    }
    text = paragraphs(
        "A model sorts a test set into quartiles by its predicted loss for each unit of exposure:",
        columns(data),
        "Judge its predictive accuracy: calculate the widest gap between the lines of its quantile plot.",
    )
    keys = {"target": "total loss", "predicted": "predicted rate", "exposure": "exposure", "binned": "yes"}
    return Draw(text, {**keys, "data": data}, "quantile.gap")


def _winning_distance(random: Random) -> Draw:
    def line(slope: int) -> list[Fraction]:
        """Relativities of four bins, which average 1."""
        return [1 + Fraction(step * slope, 20) for step in (-2, -1, 1, 2)]

    slope, bend = random.randint(-1, 3), Fraction(random.randint(-2, 2), 20)
    above, below = random.sample(range(1, 5), 2)
    actual = [value + sign * bend for value, sign in zip(line(slope), (1, -1, -1, 1))]
    lines = {"actual": actual, "A": line(slope + above), "B": line(slope - below)}
    data = {name: [fixed(value, 2) for value in values] for name, values in lines.items()}
    text = paragraphs(
        "A double lift chart sorts policies by A/B. Each column is relative to its own overall mean.",
        columns({"quartile": range(1, 5), **data}),
        "For the model that wins, calculate the sum of its squared distances from the actual.",
    )
    return Draw(
        text,
        {"target": "actual", "predicted": ["A", "B"], "binned": "yes", "data": data},
        lambda answers: f"double.distance.{_winner(answers, 'double.best')}",
        hint="The winner is the model that lies nearer to the actual, bin by bin.",
    )


def _hundreds(random: Random, mean: int) -> list[int]:
    """Six different amounts with this mean, both in hundreds."""
    spreads = random.sample(range(1, mean - 1), 3)
    return random.sample([100 * (mean + sign * spread) for spread in spreads for sign in (1, -1)], 6)


def _double_lift_point(series: str, random: Random) -> Draw:
    data = {name: _hundreds(random, random.choice((8, 10))) for name in ("actual", "A", "B")}
    is_tied = len(set(map(Fraction, data["A"], data["B"]))) < 6
    place, bin_number = random.choice((("first", 1), ("last", 3)))
    whose = "the actual losses" if series == "actual" else f"model {series}"
    text = paragraphs(
        "Models A and B predict the losses of six policies of equal exposure:",
        columns({"policy": range(1, 7), **data}),
        f"A double lift chart sorts them by A/B, lowest first, into three bins. For {whose}, "
        f"calculate the {place} bin's mean relative to the overall mean.",
    )
    keys = {"target": "actual", "predicted": ["A", "B"], "bins": 3, "data": data}
    return Draw(text, keys, lambda _: None if is_tied else f"double.{bin_number}.{series}")


def _loss_ratio(bin_number: int, random: Random) -> Draw:
    premiums = [100 * k for k in random.sample(range(4, 21, 2), 6)]
    percents = random.sample(range(40, 100, 5), 6)
    data = {
        "premium": premiums,
        "predicted loss": [premium * percent // 100 for premium, percent in zip(premiums, percents)],
        "actual loss": [
            premium * (percent + random.randrange(-20, 25, 5)) // 100
            for premium, percent in zip(premiums, percents)
        ],
    }
    text = paragraphs(
        "A new model predicts the losses of six policies of equal exposure:",
        columns({"policy": range(1, 7), **data}),
        "A loss ratio chart has three bins, with the lowest first. "
        f"Calculate the loss ratio that it shows for bin {bin_number}.",
    )
    keys = {"target": "actual loss", "predicted": "predicted loss", "premium": "premium", "bins": 3}
    return Draw(text, {**keys, "data": data}, f"loss_ratio.{bin_number}")


SKILLS = [
    Skill(
        "lorenz-gini",
        "score",
        "The Gini of a Lorenz curve",
        "Sort by predicted rate, lowest first, and add up the shares of exposure and of loss.",
        [_gini_of_territories, _gini_of_points],
    ),
    Skill(
        "lift",
        "score",
        "Reading quantile and double lift tables",
        "Judge a model by the actual rates in its bins; its predictions only put the rows in order.",
        [_most_lift, _reversals, _widest_gap, _winning_distance],
    ),
    Skill(
        "double-lift",
        "score",
        "Making a double lift chart",
        "Sort by A/B and cut into bins; then divide a bin's mean by its own column's overall mean.",
        [partial(_double_lift_point, "actual"), partial(_double_lift_point, "B")],
    ),
    Skill(
        "loss-ratio",
        "score",
        "The loss ratio chart",
        "Sort by predicted loss over premium; a bin shows its actual loss over its premium.",
        [partial(_loss_ratio, 1), partial(_loss_ratio, 3)],
    ),
]
