"""Bagging the predictions, votes or probabilities that a question gives for one observation."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ensembles
from impcalc.core.nodes import Classes, unnamed_classes
from impcalc.explain.nodes import figures
from impcalc.kinds.bag import out_of_bag
from impcalc.kinds.bag.keys import Predictions, Probabilities, Votes
from impcalc.kinds.bag.values import check_complete, check_tree_count, class_of, classes_of
from impcalc.read.commas import typed_list
from impcalc.read.ensembles import check_target
from impcalc.read.keys import Keys
from impcalc.read.records import read_actual
from impcalc.working.blocks import Blocks, Para, Steps, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, Grounded, Problem, SelfSolving


class _WithVotes(SelfSolving):
    """A solution that has a majority vote among its answers, and warns where that is a tie."""

    @property
    @abstractmethod
    def votes(self) -> Classes | None: ...

    @property
    def caveats(self) -> list[Para]:
        if self.votes is None or len(self.votes.leaders) == 1:
            return []
        leaders = listed(self.votes.leaders)
        return [say("The vote is a tie between {}. A tie goes to the first class.", leaders)]

    def caveats_on(self, names: Sequence[str]) -> list[Para]:
        return self.caveats if not names or "vote" in names else []


@dataclass(frozen=True)
class BaggedMean(_WithVotes):
    """The mean of regression trees' predictions. Predictions of 0 and 1 are also counted as votes."""

    predictions: Sequence[Exact]
    actual: Exact | None = None

    @property
    def title(self) -> str:
        return _title(len(self.predictions))

    @property
    def headline(self) -> list[str]:
        return [name for name in self.answers if name != "average"]

    @cached_property
    def results(self) -> dict[str, Quantity]:
        mean = ensembles.bagged_mean(self.predictions)
        if self.actual is None:
            return {"mean": mean}
        return {"mean": mean, "error": Quantity("squared error", (Quantity("y", self.actual) - mean) ** 2)}

    @cached_property
    def votes(self) -> Classes | None:
        is_binary = all(prediction in (0, 1) for prediction in self.predictions)
        return ensembles.tally(list(map(str, self.predictions)), ("0", "1")) if is_binary else None

    def find_answers(self) -> Answers:
        by_vote: Answers = dict.fromkeys(("vote", "average"), self.votes.leaders[0]) if self.votes else {}
        return {**self.results, **by_vote}

    def opening(self, full: bool = False) -> Blocks:
        yield say("The trees' predictions are {}.", figures(self.predictions, full))

    def verdict(self) -> Blocks:
        yield say("The bagged prediction is {}.", self.results["mean"], tone="answer")
        if "error" in self.results:
            yield say("Its squared error is {}.", self.results["error"], tone="answer")
        if self.votes:
            yield from _vote_verdict(self.votes)


@dataclass(frozen=True)
class MajorityVote(_WithVotes):
    """The class that most of the trees predict."""

    tally: Classes

    @property
    def votes(self) -> Classes:
        return self.tally

    @property
    def title(self) -> str:
        return _title(int(self.votes.n))

    @property
    def headline(self) -> list[str]:
        return ["vote", f"votes.{self.votes.leaders[0]}"]

    def find_answers(self) -> Answers:
        return {"vote": self.votes.leaders[0], **_shares_of_votes(self.votes)}

    def opening(self, full: bool = False) -> Blocks:
        yield say("The trees' votes are {}.", _tally_in_words(self.votes))

    def working(self, full: bool) -> Blocks:
        return self.opening()

    def verdict(self) -> Blocks:
        return _vote_verdict(self.votes)


@dataclass(frozen=True)
class BaggedProbability(_WithVotes):
    """One of two classes from each tree's probability of the first: by their mean, and by majority vote."""

    probabilities: Sequence[Exact]
    classes: Sequence[str]
    threshold: Exact

    headline = ("mean", "vote", "average")

    @property
    def title(self) -> str:
        return _title(len(self.probabilities))

    @property
    def are_classes_unnamed(self) -> bool:
        return tuple(self.classes) == unnamed_classes(2)

    @cached_property
    def mean(self) -> Quantity:
        return ensembles.mean_probability(self.probabilities)

    @cached_property
    def votes(self) -> Classes:
        each = [ensembles.likelier(p, self.classes, self.threshold) for p in self.probabilities]
        return ensembles.tally(each, self.classes)

    @cached_property
    def class_by_vote(self) -> str:
        return ensembles.class_by_vote(self.probabilities, self.classes, self.threshold)

    @cached_property
    def class_by_average(self) -> str:
        return ensembles.class_by_average(self.probabilities, self.classes, self.threshold)

    @cached_property
    def shares(self) -> dict[str, Quantity]:
        return _shares_of_votes(self.votes)

    def find_answers(self) -> Answers:
        share = self.shares[f"votes.{self.classes[0]}"]
        return {
            "mean": self.mean,
            "vote": Grounded(self.class_by_vote, on=[share]),
            "average": Grounded(self.class_by_average, on=[self.mean]),
            **self.shares,
            "gap": Quantity("difference", share - self.mean),
        }

    def opening(self, full: bool = False) -> Blocks:
        given = figures(self.probabilities, full)
        name = self.classes[0] if self.are_classes_unnamed else f"the class {self.classes[0]}"
        yield say("For {}, the trees' probabilities are {}.", name, given)

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        template = "A tree votes for that class if its probability is at least {}. The votes are {}."
        yield say(template, self.threshold, _tally_in_words(self.votes), about=list(self.shares.values()))
        yield Steps([self.mean])

    def verdict(self) -> Blocks:
        mean, average = self.mean, self.class_by_average
        if self.are_classes_unnamed:  # they may as well be claim frequencies
            yield say("The bagged prediction, their mean, is {}.", mean, tone="answer")
            template = "If these are probabilities of {}, their mean gives {}."
            yield say(template, self.classes[0], average, tone="answer")
        else:
            yield say("The mean probability is {}, which gives the class {}.", mean, average, tone="answer")
        yield from _vote_verdict(self.votes)
        if self.threshold in (mean.value, *self.probabilities):
            yield say("A probability of exactly {} goes to the first class.", self.threshold, tone="note")
        if self.class_by_vote != average:
            yield say("The two rules disagree, because a vote ignores how sure each tree is.")


def _title(trees: int) -> str:
    return f"Bagging {counted(trees, 'tree')}"


def _tally_in_words(votes: Classes) -> str:
    return listed([f"{count} for {name}" for name, count in zip(votes.names, votes.counts)])


def _shares_of_votes(votes: Classes) -> dict[str, Quantity]:
    return {
        f"votes.{name}": Quantity("share", Quantity("votes", count) / Quantity("B", votes.n), name)
        for name, count in zip(votes.names, votes.counts)
    }


def _vote_verdict(votes: Classes) -> Blocks:
    template = "The majority vote is {}, with {} of {} votes."
    yield say(template, votes.leaders[0], max(votes.counts), votes.n, tone="answer")


def read(file: Predictions | Probabilities | Votes, keys: Keys) -> Problem:
    check_target(keys)
    if isinstance(file, Votes):
        return _read_votes(file, keys)
    raw = keys.all[file.marks[0]]
    if isinstance(file, Predictions) and isinstance(raw.value, dict):
        return out_of_bag.read(file, keys)
    items = typed_list(raw, "a list with a value for each tree")
    check_tree_count(len(items), file, keys)
    check_complete(items)
    if isinstance(file, Probabilities):
        names = list(file.classes or unnamed_classes(2))
        if len(names) > 2:
            raise keys.error("classes", "One probability for each tree describes two classes. Name two.")
        if len(names) == 1:
            names.append(f"not {names[0]}")
        threshold = ensembles.HALF if file.threshold is None else file.threshold
        return BaggedProbability([item.number(0, 1) for item in items], names, threshold)
    if classes := classes_of(items, file.classes):
        keys.idle(["actual"], "with the votes for one observation")
        return MajorityVote(ensembles.tally([class_of(item, classes) for item in items], classes))
    actual = read_actual(file.actual, [""])[""].number() if file.actual else None
    return BaggedMean([item.number() for item in items], actual)


def _read_votes(file: Votes, keys: Keys) -> MajorityVote:
    keys.idle(["classes"], "with votes, which name their classes")
    given = file.votes.pairs("each class with its votes, as in {yes: 6, no: 4}")
    counts = tuple(count.whole(0) for count in given.values())
    if not any(counts):
        raise file.votes.error("No tree votes. Give each class its votes, as in: yes=6 no=4")
    check_tree_count(sum(counts), file, keys)
    return MajorityVote(Classes(tuple(given), counts))
