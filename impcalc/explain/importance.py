"""The working for importance, which given and fitted trees share."""

from collections.abc import Sequence

from impcalc.core.importance import Importance
from impcalc.working.blocks import Blocks, Para, Steps, first_of, rest_of, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Part, Stated
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import is_undefined
from impcalc.working.pictures import Bars
from impcalc.working.solution import Answers, Grounded, Solution

_MOST_BARS = 30


def ranked_order(found: Importance) -> list[str]:
    return [name for group in found.ranks for name in group]


def ranking_text(found: Importance) -> str:
    text = " > ".join(" = ".join(group) for group in found.ranks[:LONG_SUM])
    return f"{text} > …" if len(found.ranks) > LONG_SUM else text


def importance_answers(found: Importance, within: Solution | None = None) -> Answers:
    """Each predictor's figures, and the ranking. `within` is the part of a problem that leads to them."""
    parts = {"mean": found.mean, "relative": found.relative, "share": found.share}
    answers: Answers = {
        f"{part}.{name}": Grounded(figure, within=within)
        for part, figures in parts.items()
        for name, figure in figures.items()
    }
    choices = {"ranking": ranked_order(found), "best": found.ranks[0]}
    means = list(found.mean.values())
    return answers | {name: Grounded(choice, means, within) for name, choice in choices.items()}


def mean_steps(found: Importance, predictors: Sequence[str], shown: Sequence[str], trees: int) -> Blocks:
    if trees > 1:
        rule = "Average over all B = {}, counting 0 for any that does not use the predictor:"
        yield say(rule, counted(trees, "tree"))
        yield Steps([found.mean[name] for name in shown])
        yield from rest_of(predictors, shown)


def importance_working(found: Importance, trees: int, full: bool) -> Blocks:
    def row(name: str) -> list[Part]:
        return [name, Stated(found.relative[name], substituted=True), found.share[name]]

    order = ranked_order(found)
    yield from mean_steps(found, order, first_of(order, full, LONG_SUM), trees)
    if len(order) > 1:
        yield from table(["predictor", "relative = 100 × I / largest I", "share = I / Σ I"], order, row, full)
        if full:
            yield from importance_bars(found)


def importance_bars(found: Importance) -> list[Bars]:
    order = ranked_order(found)[:_MOST_BARS]
    values = [found.relative[name].value for name in order]
    return [] if is_undefined(values[0]) else [Bars("importance", "Relative importance", order, values, 0)]


def importance_verdict(found: Importance, called: str = "a mean decrease") -> Blocks:
    first = found.ranks[0]
    if not found.mean[first[0]].value:
        yield say("No predictor lowers the impurity, so there is no ranking.", tone="answer")
        return
    if len(found.mean) == 1:
        yield say("{} has {} of {}.", first[0], called, found.mean[first[0]], tone="answer")
        return
    subject = f"The most important predictor is {first[0]}"
    if len(first) > 1:
        subject = f"{listed(first)} tie as the most important"
    yield say("{}, with {} of {}.", subject, called, found.mean[first[0]], tone="answer")
    yield say("Ranking: {}", ranking_text(found), tone="answer")
    order = ranked_order(found)
    each = [part for name in order[:LONG_SUM] for part in (", ", f"{name} ", found.relative[name])]
    yield Para(["Relative importance: ", *each[1:], ", …" if len(order) > LONG_SUM else "."], "answer")
