"""Cost-complexity pruning from each subtree's leaves and its RSS or errors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import pruning
from impcalc.core.pruning import Subtree
from impcalc.kinds.prune.keys import LossBySize
from impcalc.kinds.prune.path import Offered, PathProblem, Price, read_price
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Block, Blocks, Steps, first_steps, note, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact

_MEASURED = {"error": "errors", "gini": "impurity", "entropy": "impurity", "deviance": "deviance"}


@dataclass(frozen=True)
class LossTableProblem(PathProblem):
    rows: Sequence[Offered]
    price: Price
    loss_name: str
    reading: Sequence[Block]  # how the table was read

    @property
    def called(self) -> str:
        return self.loss_name

    @property
    def candidates(self) -> Sequence[Offered]:
        return self.rows

    @cached_property
    def path(self) -> list[Subtree]:
        return pruning.path_by_size({size: each.loss for size, each in self.sizes.items()}, self.called)

    def opening(self, full: bool = False) -> Sequence[Block]:
        return self.reading

    def derivation(self, full: bool) -> Blocks:
        if len(self.path) > 1:
            yield say("A smaller subtree becomes best at the α where it costs the same as the larger:")
            yield from first_steps([step.alpha for step in self.path[1:]], full)
        on_path = {self.sizes[step.leaves] for step in self.path}
        if never := [str(each) for each in self.candidates if each not in on_path]:
            yield say("Never the best, at any α: {}.", listed(never))

    def comparison(self, full: bool) -> Blocks:
        return first_steps(list(self.costs.values()), full)

    def steps_for(self, name: str) -> Blocks:
        answer = self.answers[name]
        if name.startswith("cost.") and isinstance(answer, Quantity):
            yield from self.conversion()
            yield Steps([answer])
        else:
            yield from super().steps_for(name)


def by_size(raw: Raw, what: str) -> dict[int, Exact]:
    """Read a map from the number of leaves to a figure, which messages call `what`."""
    pairs = raw.pairs(f"each number of leaves with its {what}, as in {{1: 520, 3: 340}}")
    sizes = {value.holding(size).whole(1): value.number(0) for size, value in pairs.items()}
    if not sizes or len(sizes) < len(pairs):
        raise raw.error(f"Give each number of leaves once, with its {what}, as in {{1: 520, 3: 340}}.")
    return sizes


def measured(measure: str | None) -> str:
    """The exam's word for a loss under this measure."""
    return _MEASURED.get(measure or "", "RSS")


def sizes_problem(
    candidates: Sequence[Offered], price: Price, called: str, opening: Sequence[Block], keys: Keys
) -> LossTableProblem:
    if price.cp is not None and min(each.leaves for each in candidates) > 1:
        raise keys.error(
            "cp", f"α is cp × the root's {called}. Add the subtree with one leaf, or give α with --alpha."
        )
    return LossTableProblem(candidates, price, called, opening)


def read(file: LossBySize, keys: Keys) -> LossTableProblem:
    candidates = [Offered(*pair) for pair in sorted(by_size(file.sizes, "RSS or errors").items())]
    called = measured(file.measure)
    reading = f"Read as each subtree's leaves, and its {called if file.measure else 'RSS (or errors)'}."
    return sizes_problem(candidates, read_price(file.alpha, file.cp, keys), called, [note(reading)], keys)
