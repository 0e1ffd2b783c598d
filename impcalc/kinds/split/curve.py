"""The `curve` command: alone, or with a two-class node or split to mark on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from impcalc.core.measures import ENTROPY, GINI, Measure, impurity
from impcalc.core.nodes import Classes, pooled
from impcalc.core.splits import Split, score
from impcalc.explain.curves import impurity_at, on_curves, share_of_first
from impcalc.explain.nodes import logarithms_of, node_table
from impcalc.kinds.node.given import NodeProblem
from impcalc.kinds.split.given import SplitProblem
from impcalc.kinds.task import Task
from impcalc.working.blocks import Blocks, Steps, Table, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import listed
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, SelfSolving

_GRID = [Fraction(k, 20) for k in range(21)]


@dataclass(frozen=True)
class CurveProblem(SelfSolving):
    measures: Sequence[Measure]
    nodes: dict[str, Classes]  # none, a node to mark, or the two children of a split

    title = "Impurity against p"

    @cached_property
    def grid(self) -> list[Fraction]:
        return sorted({*_GRID, *map(share_of_first, self.nodes.values())})

    @cached_property
    def at_node(self) -> dict[Measure, Quantity]:
        """The impurities of the marked node, if there is just one."""
        if len(self.nodes) != 1:
            return {}
        (node,) = self.nodes.values()
        return {measure: impurity(measure, node) for measure in self.measures}

    @cached_property
    def decreases(self) -> dict[Measure, Quantity]:
        if len(self.nodes) < 2:
            return {}
        split = Split(pooled(list(self.nodes.values())), self.nodes)
        return {measure: change for measure in self.measures if (change := score(measure, split).decrease)}

    @property
    def headline(self) -> list[str]:
        return [name for name in self.answers if not name.startswith("table.")]

    def find_answers(self) -> Answers:
        answers: Answers = {"table.p": self.grid}
        answers |= {f"table.{m.name}": [impurity_at(m, p) for p in self.grid] for m in self.measures}
        answers |= {measure.name: value for measure, value in self.at_node.items()}
        return answers | {f"{measure.name}.decrease": change for measure, change in self.decreases.items()}

    def pictures(self) -> list[Chart]:
        return on_curves(self.measures, list(self.nodes.values()))

    def opening(self, full: bool = False) -> Blocks:
        grid, nodes = self.grid, list(self.nodes.values())
        charts, more = self.pictures(), ""
        if self.decreases and not full:  # only the p of the three nodes, and one chart
            shares = {share_of_first(node) for node in (*nodes, pooled(nodes)) if isinstance(node, Classes)}
            grid = sorted(shares)
            drawn = self.measures if len(self.measures) == 1 else [GINI]
            charts = [chart._replace(small=True) for chart in on_curves(drawn, nodes)]
            more = " --full shows every p and every chart."
        if nodes:
            yield from node_table(self.nodes, full)
        yield say("Measures: {}.{}", listed([m.title + logarithms_of(m) for m in self.measures]), more)
        columns = {measure.title: measure for measure in self.measures}
        if ENTROPY in self.measures:
            columns["entropy in bits"] = ENTROPY.in_base("2")
        yield Table(["p", *columns], [[p, *(impurity_at(m, p) for m in columns.values())] for p in grid])
        yield from charts

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        if self.decreases:
            yield say("The children's weighted impurity lies on their chord, at the parent's p.")
            yield Steps(list(self.decreases.values()), brief=True)

    def verdict(self) -> Blocks:
        are_alike = len(set(map(share_of_first, self.nodes.values()))) == 1
        for measure, change in self.decreases.items():
            yield say("The split lowers the {} by {}.", measure.title, change, tone="answer")
            if change.value:
                yield say("The curve bends between the children, so the chord passes below it.")
            elif not are_alike:
                yield say("The curve is straight between the children, so the chord lies on it.")
        if self.decreases and are_alike:
            yield say("Both children have the parent's p, so they are one point on the curve.")
        for measure, value in self.at_node.items():
            yield say("The node's {} is {}.", measure.title, value, tone="answer")
        if not self.nodes:
            template = "The {} is 0 for a pure node, and greatest at p = 0.5, where it is {}."
            for measure in self.measures:
                yield say(template, measure.title, impurity_at(measure, Fraction(1, 2)), tone="answer")


def curve_of(task: Task, marked: bool) -> Task:
    """The curves of a node's or a split's measures; with `marked`, that node or split is drawn on them."""
    problem = task.problem
    refusal = task.keys.document.error(
        "The curve marks one node of two classes, or one split into two, as in: 80 120 / 20 180"
    )
    if isinstance(problem, NodeProblem):
        nodes = {"node": problem.node} if marked else {}
    elif isinstance(problem, SplitProblem) and len(problem.splits) == 1:
        nodes = dict(next(iter(problem.splits.values())).children)
    else:
        raise refusal
    if any(measure.is_total for measure in problem.measures):
        raise task.keys.error(
            "measure", "The curve shows error, gini and entropy, which are measures of class shares."
        )
    pairs = {
        name: node for name, node in nodes.items() if isinstance(node, Classes) and len(node.counts) == 2
    }
    if len(pairs) < len(nodes) or len(pairs) > 2:
        raise refusal
    return task._replace(kind="split", problem=CurveProblem(problem.measures, pairs), changed={"kind"})
