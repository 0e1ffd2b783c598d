"""The `curve` command: alone, or with a two-class node or split to mark on it."""

from collections.abc import Mapping

from impcalc.core.nodes import Classes
from impcalc.read.raw import Origin, Raw
from impcalc.read.task import Source, Task, read_task
from impcalc.topics.curve import CurveProblem
from impcalc.topics.node import NodeProblem
from impcalc.topics.split import SplitProblem


def read_curve(source: Source | None, options: Mapping[str, Raw]) -> Task:
    # With nothing to mark, any node serves to have the options checked and the measures chosen.
    here = Raw("1", Origin("the options"))
    task = read_task(source or here.holding({"node": here.holding([here, here])}), options, ("split", "node"))
    problem = task.problem
    refusal = task.keys.document.error(
        "The curve marks one node of two classes, or one split into two, as in: 80 120 / 20 180"
    )
    if isinstance(problem, NodeProblem):
        nodes = {"node": problem.node} if source else {}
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
    return task._replace(kind="curve", problem=CurveProblem(problem.measures, pairs), changed={"kind"})
