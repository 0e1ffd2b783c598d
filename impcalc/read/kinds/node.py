"""`kind: node`."""

from impcalc.core.nodes import Known
from impcalc.read.keys import Keys
from impcalc.read.measures import check_measure, chosen_measures
from impcalc.read.models import NodeFile
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.topics.node import NodeProblem


def read(file: NodeFile, keys: Keys) -> NodeProblem:
    responses = bool(holds_responses([file.node], keys))
    reader = NodeReader(responses, file.classes)
    (node,) = reader.read_all([file.node])
    check_measure(file.measure, node, file.node, keys, responses)
    if isinstance(node, Known) and not node.n:
        raise file.node.error("The impurity is already given. Write the node's counts or responses instead.")
    return NodeProblem(node, *chosen_measures(file.measure, file.base, responses, [node]), reader.notes)
