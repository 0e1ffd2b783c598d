"""The impurity of one node."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from impcalc.core import measures
from impcalc.core.measures import ENTROPY, GINI, Measure
from impcalc.core.nodes import Classes, Known, Node, Regression, Responses
from impcalc.explain.curves import on_curves
from impcalc.explain.nodes import contents, impurity_steps, logarithm_notes, measure_heading, predictions
from impcalc.kinds.node.keys import OneNode
from impcalc.read.keys import Keys
from impcalc.read.measures import check_measure, chosen_measures
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.working.blocks import Blocks, Heading, Para, Steps, fill, note, say
from impcalc.working.expr import Part, Quantity
from impcalc.working.labels import capital
from impcalc.working.numbers import in_full
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, Grounded, SelfSolving

_SHARES_IN_LINES = 4
_ON_SHARES = "Each share pₖ is a count divided by n."


@dataclass(frozen=True)
class NodeProblem(SelfSolving):
    node: Node
    measures: Sequence[Measure]
    extra: Sequence[Measure] = ()  # answered too, but worked only under --full
    notes: Sequence[str] = ()

    @cached_property
    def impurities(self) -> dict[Measure, Quantity]:
        return {measure: measures.impurity(measure, self.node) for measure in (*self.measures, *self.extra)}

    @property
    def title(self) -> str:
        subject = capital(self.measures[0].title) if len(self.measures) == 1 else "Impurity"
        return f"{subject} of a node"

    @property
    def headline(self) -> list[str]:
        return [measure.name for measure in self.measures]

    def find_answers(self) -> Answers:
        answers: Answers = {"mean": measures.mean(self.node)} if isinstance(self.node, Regression) else {}
        for measure, value in self.impurities.items():
            alone = replace(self, measures=[measure], extra=())
            answers[measure.name] = Grounded(value, within=alone)
            if measure.counts_errors:
                answers["accuracy"] = Grounded(measures.accuracy(value), within=alone)
        return answers

    def pictures(self) -> list[Chart]:
        return on_curves(self.measures, [self.node])

    def opening(self, full: bool = False) -> Blocks:
        node = self.node
        is_counted = isinstance(node, Responses) or (isinstance(node, Classes) and not node.as_shares)
        size = f", {'so' if is_counted else 'and'} n = {in_full(node.n)}"
        yield say(
            "Read as {}{}.", contents(node, full), size if not isinstance(node, Classes) or node.sized else ""
        )
        yield from map(note, self.notes)

    def working(self, full: bool) -> Blocks:
        node = self.node
        values = self.impurities if full else {measure: self.impurities[measure] for measure in self.measures}
        yield from self.opening(full)
        shares = measures.shares(node) if isinstance(node, Classes) and not node.as_shares else []
        if len(values) > 1 and not full:
            yield from self._side_by_side(values, shares)
            return
        takes_gini_shortcut = len(shares) == 2 and list(values) == [GINI] and not full
        if isinstance(node, Classes) and takes_gini_shortcut:
            yield say("Let p be the share of the first class:")
            yield Steps([measures.first_share(node)], brief=True)
        elif shares:
            yield Steps(shares, brief=True) if full or len(shares) <= _SHARES_IN_LINES else say(_ON_SHARES)
        if full:
            yield from self._in_full(values)
        else:
            for measure, value in values.items():
                yield from impurity_steps(measure, [(node, value)], full)

    def _side_by_side(self, values: dict[Measure, Quantity], shares: list[Quantity]) -> Blocks:
        """Several measures in one block of steps, so that they fit on a screen."""
        notes = [text for measure in values for text in logarithm_notes(measure, [self.node])]
        if notes or len(shares) > 2:
            yield Para([" ".join([_ON_SHARES, *notes] if shares else notes)])
        elif shares:
            yield Steps(shares, brief=True)
        yield Steps(list(values.values()))

    def _in_full(self, values: dict[Measure, Quantity]) -> Blocks:
        node = self.node
        for measure, value in values.items():
            yield Heading(measure_heading(measure))
            yield from impurity_steps(measure, [(node, value)], True)
            if measure == ENTROPY:
                yield Steps([measures.in_bits(value)], brief=True)
        yield from predictions({"The node": node})

    def verdict(self) -> Blocks:
        for measure in self.measures:
            value = self.impurities[measure]
            bits: list[Part] = []
            if measure == ENTROPY and isinstance(self.node, Classes):
                bits = fill(" with natural logarithms ({} in bits)", measures.entropy(self.node, "2"))
            yield Para([*fill("The {} is {}", measure.title, value), *bits, "."], "answer")


def read(file: OneNode, keys: Keys) -> NodeProblem:
    responses = bool(holds_responses([file.node], keys))
    reader = NodeReader(responses, file.classes)
    (node,) = reader.read_all([file.node])
    check_measure(node, file.node, keys, responses)
    if isinstance(node, Known) and not node.n:
        raise file.node.error("The impurity is already given. Write the node's counts or responses instead.")
    return NodeProblem(node, *chosen_measures(keys, responses, [node]), reader.notes)
