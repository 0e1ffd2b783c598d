"""Which measures a problem is solved with."""

from collections.abc import Sequence

from impcalc.core.measures import SIDE_BY_SIDE, Measure
from impcalc.core.nodes import Classes, Known, Node
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.labels import fold


def chosen_measures(
    name: str | None, base: str | None, responses: bool, nodes: Sequence[Node] = ()
) -> tuple[list[Measure], list[Measure]]:
    """The measures to work, and those that are only answered."""
    if name or responses:
        return [Measure(name or "rss", base or "e")], []
    sized = all(node.sized for node in nodes if isinstance(node, Classes))
    return [Measure(name, base or "e") for name in SIDE_BY_SIDE], [Measure("deviance")] * sized


def check_measure(name: str | None, node: Node, raw: Raw, keys: Keys, responses: bool) -> None:
    """Refuse a measure that this node cannot give."""
    if name == "deviance" and isinstance(node, Classes) and not node.sized:
        raise raw.error(
            "A deviance needs the node's size. Give whole counts, or the size too: "
            "n=200 0.4 as arguments, {n: 200, shares: [0.4]} in a file."
        )
    if not isinstance(node, Known) or responses:
        return
    if name is None:
        raise raw.error("Say which impurity this is: add a line such as 'measure: gini'.")
    if "measure" in keys.in_file and keys.overridden("measure"):
        stated = fold(keys.in_file["measure"].text())
        raise raw.error(
            f"This is a given {stated}, which does not tell the {name}. Use: impcalc {stated} FILE"
        )
    if name == "entropy" and "base" in keys.in_file and keys.overridden("base"):
        raise raw.error("This entropy is given in the file's base. Leave out --base.")
    if name in ("gini", "error") and node.impurity >= 1:
        raise raw.error(f"The {Measure(name).title} is always below 1. Check the figure and the measure.")
