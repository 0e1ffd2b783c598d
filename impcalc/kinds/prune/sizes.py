"""Cost-complexity pruning from each subtree's leaves and its RSS or errors."""

from collections.abc import Sequence
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.kinds.prune.keys import LossBySize
from impcalc.kinds.prune.path import Candidate, PathStudy, Price, read_price
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Block, Blocks, Solution, Steps, first_steps, note, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact, Number

_MEASURED = {"error": "errors", "gini": "impurity", "entropy": "impurity", "deviance": "deviance"}


class SizesProblem(NamedTuple):
    candidates: Sequence[Candidate]
    price: Price
    called: str  # the exam's word for the loss
    opening: Sequence[Block]  # how the table was read

    def solve(self) -> Solution:
        losses: dict[int, Number] = {}
        for each in self.candidates:
            losses[each.leaves] = min(each.loss, losses.get(each.leaves, each.loss))
        path = pruning.path_by_size(losses, self.called)
        return _SizesStudy(path, self.price, self.candidates, self.called, self.opening).solution()


class _SizesStudy(PathStudy):
    def derivation(self, full: bool) -> Blocks:
        if len(self.path) > 1:
            yield say("A subtree with fewer leaves takes over at the α where the two cost the same:")
            yield from first_steps([step.alpha for step in self.path[1:]], full)
        on_path = {self.sizes[step.leaves] for step in self.path}
        if never := [str(each) for each in self.candidates if each not in on_path]:
            yield say("Never the best, at any α: {}.", listed(never))

    def comparison(self, full: bool) -> Blocks:
        return first_steps(list(self.costs.values()), full)

    def steps_to(self, name: str) -> Blocks:
        answer = self.answers()[name]
        if name.startswith("cost.") and isinstance(answer, Quantity):
            yield from self.conversion()
            yield Steps([answer])
        else:
            yield from super().steps_to(name)


def by_size(raw: Raw, what: str) -> dict[int, Exact]:
    pairs = raw.pairs(f"each number of leaves with its {what}, as in {{1: 520, 3: 340}}")
    sizes = {int(value.holding(size).number(1, whole=True)): value.number(0) for size, value in pairs.items()}
    if not sizes or len(sizes) < len(pairs):
        raise raw.error(f"Give each number of leaves once, with its {what}, as in {{1: 520, 3: 340}}.")
    return sizes


def measured(measure: str | None) -> str:
    """The exam's word for a loss under this measure."""
    return _MEASURED.get(measure or "", "RSS")


def sizes_problem(
    candidates: Sequence[Candidate], price: Price, called: str, opening: Sequence[Block], keys: Keys
) -> SizesProblem:
    if price.cp is not None and min(each.leaves for each in candidates) > 1:
        raise keys.error(
            "cp", f"α is cp × the root's {called}. Add the subtree with one leaf, or give α with --alpha."
        )
    return SizesProblem(candidates, price, called, opening)


def read(file: LossBySize, keys: Keys) -> SizesProblem:
    candidates = [Candidate(*pair) for pair in sorted(by_size(file.sizes, "RSS or errors").items())]
    called = measured(file.measure)
    reading = f"Read as each subtree's leaves, and its {called if file.measure else 'RSS (or errors)'}."
    return sizes_problem(candidates, read_price(file.alpha, file.cp, keys), called, [note(reading)], keys)
