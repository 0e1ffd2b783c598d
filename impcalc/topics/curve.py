"""The impurity measures of two classes against the share p, and a split as a chord on them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.core import measures
from impcalc.core.measures import Measure
from impcalc.core.nodes import Classes, Node, pooled, unnamed_classes
from impcalc.core.splits import Split, score
from impcalc.topics.describe import measure_heading, node_table, result
from impcalc.working.blocks import Answers, Blocks, Chart, Curve, Solution, Steps, Table, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import capital, listed
from impcalc.working.numbers import in_full

_GRID = [Fraction(k, 20) for k in range(21)]


def _at(measure: Measure, p: Fraction) -> Quantity:
    return measures.impurity(measure, Classes(unnamed_classes(2), (p, 1 - p), as_shares=True, sized=False))


def _points(measure: Measure, shares: Sequence[Fraction]) -> tuple[list[float], list[float]]:
    return [float(p) for p in shares], [float(_at(measure, p).value) for p in shares]


def _share(node: Classes) -> Fraction:
    return Fraction(node.counts[0], node.n)


def on_curves(chosen: Sequence[Measure], nodes: Sequence[Node]) -> list[Chart]:
    """The curves with one node marked, or two joined by a chord. Empty where there is no such picture."""
    pairs = [node for node in nodes if isinstance(node, Classes) and len(node.counts) == 2]
    rates = [measure for measure in chosen if not measure.is_total]
    if not rates or len(pairs) < len(nodes) or len(nodes) > 2:
        return []
    fine = [Fraction(k, 200) for k in range(201)]
    curves = [Curve(measure_heading(measure), *_points(measure, fine)) for measure in rates]
    parent = pooled(pairs) if len(pairs) == 2 else None
    for measure in rates if pairs else ():
        label = ("the children, and their chord" if parent else "the node") if measure == rates[0] else ""
        curves.append(Curve(label, *_points(measure, [_share(node) for node in pairs]), "chord"))
        if isinstance(parent, Classes):
            split = score(measure, Split(parent, dict(zip("12", pairs))))
            heights = [float(split.children.value), float(_at(measure, _share(parent)).value)]
            label = "the decrease, at the parent's p" if measure == rates[0] else ""
            curves.append(Curve(label, [float(_share(parent))] * 2, heights, "gap"))
    name = pairs[0].names[0] if pairs else "the first class"
    return [Chart("curve", "Impurity of two classes", f"p, the share of {name}", "impurity", curves)]


class CurveProblem(NamedTuple):
    measures: Sequence[Measure]
    nodes: dict[str, Classes]  # none, a node to mark, or the two children of a split

    def solve(self) -> Solution:
        grid = sorted({*_GRID, *map(_share, self.nodes.values())})
        values = {measure: [_at(measure, p) for p in grid] for measure in self.measures}
        answers: Answers = {"table.p": grid, **{f"table.{m.name}": column for m, column in values.items()}}
        marked = {
            m: measures.impurity(m, node)
            for m in self.measures
            for node in self.nodes.values()
            if len(self.nodes) == 1
        }
        answers |= {measure.name: value for measure, value in marked.items()}
        changes = self._decreases()
        answers |= {f"{measure.name}.decrease": change for measure, change in changes.items()}

        def pictures() -> list[Chart]:
            return on_curves(self.measures, list(self.nodes.values()))

        def working(full: bool) -> Blocks:
            if self.nodes:
                yield from node_table(self.nodes, full)
            yield say("Measures: {}.", listed([measure_heading(measure) for measure in self.measures]))
            header = ["p", *[measure.title for measure in self.measures]]
            bits = (
                {"entropy in bits": [_at(Measure("entropy", "2"), p) for p in grid]}
                if Measure("entropy") in values
                else {}
            )
            yield Table([*header, *bits], list(zip(grid, *values.values(), *bits.values())))
            yield from pictures()
            if changes:
                yield say(
                    "The children's weighted impurity lies on the chord between them, at the parent's p."
                )
                yield Steps(list(changes.values()), brief=True)

        def verdict() -> Blocks:
            for measure, change in changes.items():
                yield result(f"Decrease in {measure.title}", change)
                if change.value:
                    yield say("The curve bends between the children, so the chord passes below it.")
                else:
                    yield say("The curve is straight between the children, so the chord lies on it.")
            yield from (result(f"The node's {measure.title}", value) for measure, value in marked.items())
            for measure in () if self.nodes else self.measures:
                half = Fraction(1, 2)
                template = "{} is 0 for a pure node, and greatest at p = {}, where it is {}."
                yield say(template, capital(measure.title), in_full(half), _at(measure, half), tone="answer")

        headline = [f"{measure.name}.decrease" for measure in changes] + [m.name for m in marked]
        return Solution("Impurity against p", lambda: answers, headline, working, verdict, pictures)

    def _decreases(self) -> dict[Measure, Quantity]:
        if len(self.nodes) < 2:
            return {}
        split = Split(pooled(list(self.nodes.values())), self.nodes)
        return {measure: change for measure in self.measures if (change := score(measure, split).decrease)}
