"""Predicting records: each test on the way down."""

from collections.abc import Mapping
from typing import NamedTuple

from impcalc.core import measures
from impcalc.core.conditions import abridged
from impcalc.core.nodes import Classes
from impcalc.core.trees import Record, Tree, Turn, descend
from impcalc.topics.describe import class_prediction
from impcalc.working.blocks import (
    Answers,
    Blocks,
    Heading,
    Para,
    Part,
    Steps,
    Table,
    fill,
    first_of,
    rest_of,
    say,
)
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Quantity


class Path(NamedTuple):
    turns: list[Turn]
    leaf: Tree
    position: int

    @property
    def prediction(self) -> Quantity | str:
        return self.leaf.predicted() or self.leaf.name or "undefined"

    @property
    def probabilities(self) -> dict[str, Quantity]:
        node = self.leaf.node
        return dict(zip(node.names, measures.shares(node))) if isinstance(node, Classes) and node.n else {}


def paths(root: Tree, records: Mapping[str, Record], follow_larger: bool) -> dict[str, Path]:
    positions = {leaf: position for position, leaf in enumerate(root.leaves, 1)}
    found = {}
    for name, record in records.items():
        turns = descend(root, record, follow_larger)
        leaf = turns[-1].to if turns else root
        found[name] = Path(turns, leaf, positions[leaf])
    return found


def record_answers(found: Mapping[str, Path]) -> Answers:
    answers: Answers = {}
    for name, path in found.items():
        answers[f"prediction.{name}"] = path.prediction
        answers |= {f"probability.{name}.{label}": share for label, share in path.probabilities.items()}
    return answers


def turn_text(turn: Turn) -> tuple[str, str]:
    """What the record has, and the branch that it takes."""
    has = f"{turn.at.predictor} = {turn.value.text}" if turn.value else f"no {turn.at.predictor}"
    return has, f"{abridged(turn.to.condition)}{', the larger child' * turn.by_default}"


def record_working(found: Mapping[str, Path], full: bool) -> Blocks:
    names = list(found)
    shown = first_of(names, full, LONG_SUM)
    for name in shown:
        path = found[name]
        yield Heading(f"Record {name}")
        if path.turns:
            yield Table(
                ["at node", "the record has", "so it takes"],
                [[str(t.at.number), *turn_text(t)] for t in path.turns],
            )
        yield say("It lands in leaf {}.", path.position)
        if path.probabilities:
            yield Steps(list(path.probabilities.values()), brief=True)
        elif isinstance(path.prediction, Quantity) and not path.prediction.is_given:
            yield Steps([path.prediction], brief=True)
    yield from rest_of(names, shown)


def record_verdict(found: Mapping[str, Path]) -> Blocks:
    for name in first_of(list(found), full=False):
        path, node = found[name], found[name].leaf.node
        outcome: list[Part] = fill("predicts {}", path.prediction)
        if isinstance(node, Classes) and node.n and path.prediction == node.leaders[0]:
            outcome = class_prediction(node)
        elif path.leaf.predicted() is None:
            outcome = [
                f"is {path.leaf.name}, and has no rows to predict from"
                if path.leaf.name
                else "has no rows to predict from"
            ]
        yield Para([f"Record {name}: leaf {path.position} ", *outcome, "."], "answer")
