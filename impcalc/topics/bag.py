"""Bagging from given figures: predictions, out-of-bag rows, and the formulas."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from impcalc.core import ensembles
from impcalc.core.measures import shares
from impcalc.core.nodes import Classes
from impcalc.topics.describe import figures, result
from impcalc.working.blocks import (
    Answers,
    Block,
    Blocks,
    Heading,
    Part,
    Solution,
    Steps,
    Table,
    first_of,
    note,
    rest_of,
    say,
    table,
)
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, is_undefined


def _votes(votes: Classes) -> Table:
    return Table(["class", "votes", "share"], list(zip(votes.names, votes.counts, shares(votes))))


def _vote_verdict(votes: Classes) -> Blocks:
    first, *others = votes.leaders
    yield say("Majority vote: {}, with {} of {} votes.", first, max(votes.counts), votes.n, tone="answer")
    if others:
        yield say("It ties with {}; a tie goes to the first class.", listed(others))


class MeanProblem(NamedTuple):
    predictions: Sequence[Exact]

    def solve(self) -> Solution:
        mean = ensembles.bagged_mean(self.predictions)
        answers: Answers = {"mean": mean}
        binary = set(self.predictions) <= {0, 1}
        votes = ensembles.tally(list(map(str, self.predictions)), ("0", "1"))
        if binary:
            answers["vote"] = votes.leaders[0]

        def working(full: bool) -> Blocks:
            yield say("Read as the trees' predictions: {}.", figures(self.predictions, full))
            yield Steps([mean])

        def verdict() -> Blocks:
            yield result("Bagged prediction", mean)
            if binary:
                yield from _vote_verdict(votes)

        return Solution(
            f"Bagging {counted(len(self.predictions), 'tree')}",
            lambda: answers,
            list(answers),
            working,
            verdict,
        )


class VoteProblem(NamedTuple):
    votes: Classes

    def solve(self) -> Solution:
        answers: Answers = {"vote": self.votes.leaders[0]}
        working: list[Block] = [say("Read as the class that each tree predicts:"), _votes(self.votes)]
        title = f"Bagging {counted(int(self.votes.n), 'tree')}"
        return Solution(
            title, lambda: answers, ["vote"], lambda full: working, lambda: _vote_verdict(self.votes)
        )


class ProbabilityProblem(NamedTuple):
    probabilities: Sequence[Exact]
    classes: Sequence[str]

    def solve(self) -> Solution:
        probabilities, classes = self
        mean = ensembles.mean_probability(probabilities)
        vote, average = (
            ensembles.class_by_vote(probabilities, classes),
            ensembles.class_by_average(probabilities, classes),
        )
        votes = ensembles.tally([ensembles.likelier(p, classes) for p in probabilities], classes)
        answers: Answers = {"mean": mean, "vote": vote, "average": average}

        def working(full: bool) -> Blocks:
            yield say("Read as each tree's probability of {}: {}.", classes[0], figures(probabilities, full))
            yield Heading("Majority vote")
            yield say("A tree votes for {} where its probability is at least 0.5.", classes[0])
            yield _votes(votes)
            yield Heading("Mean probability")
            yield Steps([mean])

        def verdict() -> Blocks:
            yield from _vote_verdict(votes)
            yield say(
                "Mean probability: {}, as the mean for {} is {}.", average, classes[0], mean, tone="answer"
            )
            if ensembles.HALF in (mean.value, *probabilities):
                yield note("A probability of exactly 0.5 is a tie, which goes to the first class.")
            if vote != average:
                yield say(
                    "The two rules disagree: a vote ignores how sure each tree is. "
                    "Bagging takes the vote by default."
                )

        return Solution(
            f"Bagging {counted(len(probabilities), 'tree')}", lambda: answers, list(answers), working, verdict
        )


class OutOfBagProblem(NamedTuple):
    rows: Mapping[str, Sequence[Exact | str | None]]  # None where the row is in that tree's bag
    actual: Mapping[str, Exact | str]
    classes: Sequence[str]  # empty for regression

    def _prediction(self, name: str) -> Quantity | str:
        if not self.classes:
            return ensembles.oob_mean([None if isinstance(v, str) else v for v in self.rows[name]], name)
        votes = self._tally(name)
        return votes.leaders[0] if votes.n else "undefined"

    def _tally(self, name: str) -> Classes:
        return ensembles.tally([value for value in self.rows[name] if isinstance(value, str)], self.classes)

    def solve(self) -> Solution:
        predictions = {name: self._prediction(name) for name in self.rows}
        scored = [name for name, values in self.rows.items() if any(value is not None for value in values)]
        answers: Answers = {f"oob.{name}": prediction for name, prediction in predictions.items()}
        steps: list[Quantity] = []
        if self.actual:
            pairs = [(self.actual[name], predictions[name]) for name in scored]
            loss = Quantity("misclassified", sum(y != fitted for y, fitted in pairs))
            if not self.classes:
                actual, fitted = zip(*pairs)
                loss = ensembles.squared_errors(actual, fitted)
            steps = [loss, ensembles.oob_error(loss, len(scored))]
            answers["oob.error"] = steps[-1]

        def row(name: str) -> list[Part]:
            cells: list[Part] = ["in bag" if value is None else value for value in self.rows[name]]
            return [name, *cells, predictions[name], *([self.actual[name]] if self.actual else [])]

        def working(full: bool) -> Blocks:
            rule = "majority vote" if self.classes else "mean"
            yield say(
                "A row is predicted by the {} of only those trees that did not have it in their bag.", rule
            )
            trees = [f"tree {b}" for b in range(1, len(next(iter(self.rows.values()))) + 1)]
            yield from table(
                ["row", *trees, "OOB", *["actual"] * bool(self.actual)], list(self.rows), row, full
            )
            means = [
                value
                for value in predictions.values()
                if isinstance(value, Quantity) and not is_undefined(value.value)
            ]
            yield Steps(first_of(means, full), brief=True)
            yield from rest_of(means, first_of(means, full))
            if ties := [name for name in scored if self.classes and len(self._tally(name).leaders) > 1]:
                yield note(
                    f"The vote is tied for {listed(ties)}; "
                    f"a tie goes to the first class, in the order {listed(self.classes)}."
                )
            if unscored := [name for name in self.rows if name not in scored]:
                yield note(
                    f"No tree left out {listed(unscored, 'or')}: "
                    "such a row has no prediction, and is not in the error."
                )
            yield Steps(steps)

        def verdict() -> Blocks:
            for name in first_of(list(predictions), full=False):
                yield say("Out-of-bag prediction for {}: {}", name, predictions[name], tone="answer")
            if steps:
                yield say(
                    "Out-of-bag {}: {}",
                    "error rate" if self.classes else "mean squared error",
                    steps[-1],
                    tone="answer",
                )

        return Solution("Out-of-bag predictions", lambda: answers, list(answers)[::-1], working, verdict)


class FormulaProblem(NamedTuple):
    rounds: int | None
    variance: Exact | None
    correlation: Exact | None
    rows: int | None
    p: int | None
    mtry: int | None

    def _sections(self) -> dict[str, dict[str, tuple[str, Quantity]]]:
        """For each heading, the answers by name, each with its description."""
        sections = {}
        if self.variance is not None and self.rounds:
            value = ensembles.variance_of_mean(self.variance, self.correlation or 0, self.rounds)
            sections["The variance of the mean of B trees"] = {"variance": ("Variance of the mean", value)}
        if self.rows:
            sample = {
                "out_of_bag": ("Chance that a row is left out of a sample", ensembles.left_out(self.rows)),
                "in_bag": ("Chance that a row is in a sample", ensembles.in_bag(self.rows)),
            }
            if self.rounds:
                sample["oob.trees"] = (
                    "Expected trees that leave a row out",
                    ensembles.oob_trees(self.rows, self.rounds),
                )
            sections["A bootstrap sample of n rows"] = sample
        if self.p:
            usual = {
                f"mtry.{use}": (f"Usual m for {use}, before rounding", m)
                for use, m in ensembles.usual_m(self.p).items()
            }
            tried = (
                {
                    "excluded": (
                        "Chance that a split cannot use a predictor",
                        ensembles.excluded(self.p, self.mtry),
                    )
                }
                if self.mtry
                else {}
            )
            sections["Trying m of p predictors at a split"] = tried | usual
        return sections

    def solve(self) -> Solution:
        sections = self._sections()
        found = {name: entry for section in sections.values() for name, entry in section.items()}
        answers: Answers = {name: value for name, (_, value) in found.items()}

        def working(full: bool) -> Blocks:
            symbols = ("B", "σ²", "ρ", "n", "p", "m")
            given = [
                f"{symbol} = {figures([value])}" for symbol, value in zip(symbols, self) if value is not None
            ]
            yield say("Read as {}.", listed(given))
            if "variance" in found and self.correlation is None:
                yield note("No correlation is given, so the trees are taken as independent: ρ = 0.")
            for heading, section in sections.items():
                yield Heading(heading)
                yield Steps([value for _, value in section.values()])

        def verdict() -> Blocks:
            return (say("{}: {}", description, value, tone="answer") for description, value in found.values())

        return Solution("Bagging formulas", lambda: answers, list(answers), working, verdict)
