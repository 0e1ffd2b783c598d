"""The prediction for an observation: its path down the tree, test by test."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from impcalc.core import measures
from impcalc.core.conditions import abridged
from impcalc.core.nodes import Classes
from impcalc.core.records import Record, Router, Turn
from impcalc.core.trees import Tree
from impcalc.explain.nodes import class_prediction, contents
from impcalc.working.blocks import Blocks, Heading, Para, Steps, Table, first_of, joined, note, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Part, Quantity, exp
from impcalc.working.solution import Answers

MORE_DECIMALS = "To be sure, print the tree again with export_text(..., decimals=8)."

# The first words of the names of a record's answers.
RECORD_ANSWERS = ("prediction", "probability", "possible", "exp")
_LARGEST_EXPONENT = 50  # a larger prediction is no logarithm

# The numbers that the user can see: those of our drawing, those of the nodes in R's listing, or none.
Numbers = Literal["drawn", "listed", "unseen"]


class Descent(NamedTuple):
    """One observation's way from the root to a leaf."""

    turns: list[Turn]
    leaf: Tree
    position: int
    others: list[Tree]  # the leaves that it reaches if a rounded cut lies on its other side

    @property
    def prediction(self) -> Quantity | str:
        return _prediction(self.leaf)

    @property
    def possible(self) -> list[Quantity | str]:
        return list(map(_prediction, [self.leaf, *self.others]))

    @property
    def probabilities(self) -> dict[str, Quantity]:
        node = self.leaf.node
        return dict(zip(node.names, measures.shares(node))) if isinstance(node, Classes) and node.n else {}


def _prediction(leaf: Tree) -> Quantity | str:
    return leaf.predicted() or leaf.name or "undefined"


def paths(router: Router, records: Mapping[str, Record]) -> dict[str, Descent]:
    root = router.root
    positions = {leaf: position for position, leaf in enumerate(root.leaves, 1)}
    found = {}
    for name, record in records.items():
        turns = router.descend(record)
        leaf = turns[-1].to if turns else root
        possible = router.possible_leaves(root, record) if root.rounding else ()
        others = [other for other in possible if other is not leaf]
        found[name] = Descent(turns, leaf, positions[leaf], others)
    return found


def doubts(found: Mapping[str, Descent], tree: str = "") -> list[Para]:
    """A warning for the records that lie within the rounding of a cut."""
    doubted = {name: path for name, path in found.items() if path.others}
    warnings = []
    for name, path in list(doubted.items())[:LONG_SUM]:
        start = f"Observation {name} lies within the rounding of a cut{tree}, so its prediction may be "
        warnings.append(Para([start, *joined(path.possible, " or "), "."], "note"))
    if len(doubted) > LONG_SUM:
        warnings.append(note(f"So do {len(doubted) - LONG_SUM} more observations."))
    return [*warnings, note(MORE_DECIMALS)] if doubted else []


def record_answers(found: Mapping[str, Descent]) -> Answers:
    answers: Answers = {}
    for name, path in found.items():
        answers[f"prediction.{name}"] = path.prediction
        if path.others:
            answers[f"possible.{name}"] = path.possible
        answers |= {f"probability.{name}.{label}": share for label, share in path.probabilities.items()}
    return answers


def exponentials(found: Mapping[str, Descent]) -> dict[str, Quantity]:
    """Each record's prediction as a response, if the leaves hold its logarithm."""
    return {
        name: Quantity("exp(ŷ)", exp(prediction), name if len(found) > 1 else "")
        for name, path in found.items()
        if isinstance(prediction := path.prediction, Quantity) and prediction.value < _LARGEST_EXPONENT
    }


def record_of(found: Mapping[str, Descent], answer: str) -> str:
    """The record that an answer such as `probability.driver.yes` is about. Its name may hold a dot."""
    rest = answer.partition(".")[2]
    return max((record for record in found if f"{rest}.".startswith(f"{record}.")), key=len)


def working_for_answer(found: Mapping[str, Descent], answer: str, numbers: Numbers = "drawn") -> Blocks:
    """The path of the record that this answer is about."""
    record = record_of(found, answer)
    yield from record_working({record: found[record]}, False, numbers)
    if answer.startswith("exp."):
        yield Steps([exponentials(found)[record]], brief=True)


def turn_text(turn: Turn) -> tuple[str, str]:
    """What the record has, and the branch that it takes."""
    lacks = turn.by_default and turn.value.is_missing
    has = f"no {turn.at.predictor}" if lacks else f"{turn.at.predictor} = {turn.value.text}"
    branch = str(abridged(turn.to.condition))
    return has, f"{branch}, the larger child" if turn.by_default else branch


def record_working(found: Mapping[str, Descent], full: bool, numbers: Numbers = "drawn") -> Blocks:
    """One record's path, test by test. Short of `full`, several take a line each."""

    def row(name: str) -> list[Part]:
        path = found[name]
        leaf = [_leaf_name(path, numbers)] if are_named else []
        return [name, "; ".join(turn_text(turn)[1] for turn in path.turns), *leaf, path.prediction]

    if len(found) > 1 and not full:
        are_named = any(_leaf_name(path, numbers) for path in found.values())
        header = ["observation", "path", *(["lands in"] if are_named else []), "predicts"]
        yield from table(header, list(found), row, full)
        return
    first = 1 if numbers == "unseen" else 0
    for name, path in found.items():
        if full:
            yield Heading(f"Observation {name}")
        if path.turns:
            rows = [[str(turn.at.number), *turn_text(turn)][first:] for turn in path.turns]
            yield Table(["node", "observed", "branch taken"][first:], rows)
        yield from _arrival(path, _leaf_name(path, numbers) or "a leaf")


def _leaf_name(path: Descent, numbers: Numbers) -> str:
    """What the user sees this leaf called, if anything."""
    if numbers == "drawn":
        return f"node {path.leaf.number} (leaf {path.position})"
    if numbers == "listed":
        return f"node {path.leaf.number}"
    return "" if path.leaf.name.startswith("n = ") else path.leaf.name


def _arrival(path: Descent, leaf: str) -> Blocks:
    node = path.leaf.node
    if isinstance(node, Classes) and node.n:
        yield say("It lands in {}, which has {}.", leaf, contents(node))
        yield Steps([share for share in path.probabilities.values() if not share.is_given], brief=True)
    elif isinstance(path.prediction, Quantity) and not path.prediction.is_given:
        yield say("It lands in {}, which predicts its mean:", leaf)
        yield Steps([path.prediction])
    elif path.leaf.predicted() is None:
        yield say("It lands in {}.", leaf)
    else:
        yield say("It lands in {}, which predicts {}.", leaf, path.prediction)


def record_verdict(found: Mapping[str, Descent]) -> Blocks:
    for name in first_of(list(found), full=False):
        path, node = found[name], found[name].leaf.node
        outcome: list[Part] = ["predicts ", path.prediction]
        if isinstance(node, Classes) and node.n and path.prediction == node.leaders[0]:
            outcome = class_prediction(node)
        elif path.leaf.predicted() is None:
            outcome = [f"gives {path.leaf.name or 'a leaf'}, which has no rows to predict from"]
        start = "The tree " if list(found) == ["1"] else f"For observation {name}, the tree "
        yield Para([start, *outcome, "."], "answer")
