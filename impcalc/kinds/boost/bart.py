"""BART: one tree's partial residual, and the prediction after the burn-in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ensembles
from impcalc.kinds.boost.keys import BartIterations, BartUpdate
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, SelfSolving


@dataclass(frozen=True)
class PartialResidual(SelfSolving):
    """One observation's partial residual, for the first tree that this iteration has not updated."""

    actual: Exact
    previous: Sequence[Exact]
    updated: Sequence[Exact]
    title = "BART's partial residual"
    headline = ("partial_residual",)

    @cached_property
    def others(self) -> Quantity:
        return ensembles.other_trees(self.previous, self.updated)

    @cached_property
    def residual(self) -> Quantity:
        return ensembles.partial_residual(self.actual, self.others)

    def find_answers(self) -> Answers:
        return {"partial_residual": self.residual}

    def opening(self, full: bool = False) -> Blocks:
        yield say(
            "It is the turn of tree {}, so that tree is left out. Any tree before it has its new prediction, "
            "and any after it still has that of the previous iteration.",
            len(self.updated) + 1,
        )

    def verdict(self) -> Blocks:
        yield say(
            "The partial residual for tree {} is {}.", len(self.updated) + 1, self.residual, tone="answer"
        )


@dataclass(frozen=True)
class AfterBurnIn(SelfSolving):
    """One observation's prediction, from each iteration's outputs: one for each tree, or only their sum."""

    iterations: Sequence[Sequence[Exact]]
    burn_in: int
    title = "BART's prediction"
    headline = ("prediction",)

    @cached_property
    def sums(self) -> list[Quantity]:
        return [
            ensembles.sum_of_trees(outputs, b) if len(outputs) > 1 else Quantity("f", outputs[0], str(b))
            for b, outputs in enumerate(self.iterations, 1)
        ]

    @cached_property
    def prediction(self) -> Quantity:
        return ensembles.mean_after_burn_in(self.sums, self.burn_in)

    def find_answers(self) -> Answers:
        return {"prediction": self.prediction}

    def opening(self, full: bool = False) -> Blocks:
        yield say(
            "An iteration predicts the sum of its trees. Of the B = {} iterations, the first L = {} are the "
            "burn-in. They are dropped, and the rest are averaged.",
            len(self.iterations),
            self.burn_in,
        )

    def verdict(self) -> Blocks:
        yield say("BART predicts {}.", self.prediction, tone="answer")


def _outputs(raw: Raw) -> list[Exact]:
    items = raw.items("a number for each tree") if isinstance(raw.value, list) else [raw]
    return [item.number() for item in items]


def read(file: BartUpdate | BartIterations, keys: Keys) -> PartialResidual | AfterBurnIn:
    if isinstance(file, BartUpdate):
        previous = _outputs(file.previous)
        updated = _outputs(file.updated) if file.updated and file.updated.value != [] else []
        if len(previous) < 2:
            raise keys.error("previous", "Give the prediction of every tree, as in [12, 30, 8].")
        if len(updated) >= len(previous):
            raise keys.error(
                "updated", "Give only the trees before the one whose partial residual is wanted."
            )
        return PartialResidual(file.actual.number(), previous, updated)
    iterations = list(
        map(_outputs, file.iterations.items("each iteration's prediction, or a list of its trees'"))
    )
    if len(set(map(len, iterations))) > 1:
        raise keys.error("iterations", "Every iteration has the same number of trees. Check these lists.")
    if file.burn_in >= len(iterations):
        raise keys.error(
            "burn_in",
            f"This leaves nothing to average. Give less than the {counted(len(iterations), 'iteration')}.",
        )
    return AfterBurnIn(iterations, file.burn_in)
