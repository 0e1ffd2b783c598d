"""A table that says from which cp or α each subtree is best, as R's printcp and cv.tree print it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from impcalc.core import pruning
from impcalc.core.trees import leaf_count
from impcalc.explain.validation import Root
from impcalc.kinds.prune.path import TITLE, Price
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, Steps, note, say, table
from impcalc.working.expr import Const, Part, Quantity
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, Grounded, SelfSolving

_NEIGHBOURS = 3  # the rows that are shown on each side of the best
SYMBOLS = {"cp": "cp", "alpha": "α"}


def read_root(raw: Raw) -> Root:
    total, slash, rows = raw.text().partition("/")
    error = raw.number(0)
    if not slash:
        return Root(error, None)
    whole = raw.holding(total).number(0)
    return Root(Const(whole) / raw.holding(rows).number(), whole)


def on_scale(scale: str, price: Price, root: Root | None, keys: Keys) -> Quantity | None:
    """The given α or cp, converted to the one that the table lists."""
    if price.cp is not None:
        if scale == "alpha":
            raise keys.error("cp", "This table is on the scale of α. Give the price with --alpha.")
        return Quantity("cp", price.cp)
    if price.alpha is None:
        return None
    alpha = Quantity("α", price.alpha)
    if scale == "alpha":
        return alpha
    if not (root and root.total):
        raise keys.error(
            "alpha",
            "This table is on the scale of cp, which is α over the root's RSS or errors. "
            "Give --cp, or add the root node error as a fraction, as in: --root-error 68/200",
        )
    return Quantity("cp", alpha / Quantity("R", root.total, "root"))


@dataclass(frozen=True)
class RangesProblem(SelfSolving):
    """The subtree at a given cp or α, read from the table's own column of them."""

    starts: Mapping[int, Exact]  # by leaves, the fewest first: the cp or α from which that subtree is best
    scale: str  # "cp" or "alpha"
    given: Quantity | None  # the price of a leaf
    relative: Mapping[int, Exact]  # rpart's rel error; may be empty
    root: Root | None
    reading: str

    title = TITLE

    @cached_property
    def best(self) -> int | None:
        """The leaves of the best subtree at the given price."""
        if not self.given:
            return None
        reached = (size for size, start in self.starts.items() if start <= self.given.value)
        return next(reached, max(self.starts))

    @cached_property
    def training(self) -> dict[int, Quantity]:
        """Each subtree's training error, where the root node error is known."""
        if not self.root:
            return {}
        return {
            size: self.root.absolute("rel error", error, counted(size, "leaf"))
            for size, error in self.relative.items()
        }

    def find_answers(self) -> Answers:
        ranges = replace(self, relative={})
        answers: Answers = {
            f"training.{size}": Grounded(error, within=self._without_ranges({size: self.relative[size]}))
            for size, error in self.training.items()
        }
        answers |= {
            f"{self.scale}.{size}": Grounded(start, within=ranges) for size, start in self.starts.items()
        }
        if self.scale == "cp" and self.root and self.root.total:
            for size, start in self.starts.items():
                alpha = pruning.alpha_at(start, self.root.total, "R")
                answers[f"alpha.{size}"] = Grounded(alpha, within=self._without_ranges({}))
        if self.given and self.best:
            answers["best.leaves"] = Grounded(leaf_count(self.best), on=[self.given], within=ranges)
            if self.training:
                answers["best.training"] = Grounded(self.training[self.best], on=[self.given])
        return answers

    def _without_ranges(self, relative: Mapping[int, Exact]) -> "RangesProblem":
        """The problem of scaling these errors alone."""
        return replace(self, starts={}, given=None, relative=relative)

    @property
    def headline(self) -> list[str]:
        return [name for name in self.answers if name.startswith("best.")]

    def opening(self, full: bool = False) -> Blocks:
        yield note(self.reading)

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        if self.starts:
            yield from self._ranges(full)
        if self.root and self.training:
            sizes = [self.best] if self.best and not full else list(self.training)
            yield from self.root.rounding(self.relative[size] for size in sizes)
            yield Steps([self.training[size] for size in sizes])

    def _ranges(self, full: bool) -> Blocks:
        """The table of the prices at which each subtree is best."""
        if self.given and not self.given.is_given:
            yield Steps([self.given])
        ends: list[Part] = ["∞", *self.starts.values()]
        rows = [
            [size, start, end, "best" if size == self.best else ""]
            for (size, start), end in zip(self.starts.items(), ends)
        ]
        if self.best and not full:
            place = list(self.starts).index(self.best)
            rows = rows[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]
        symbol = SYMBOLS[self.scale]
        yield from table(["leaves", f"best from {symbol}", f"up to {symbol}", ""], rows, list, full)
        if self.given and self.best and self.given.value >= self.starts[self.best]:
            template = "{} = {} lies in the range of the subtree with {}."
            yield say(template, symbol, self.given, counted(self.best, "leaf"))

    def verdict(self) -> Blocks:
        best, symbol = self.best, SYMBOLS[self.scale]
        if not (best and self.given):
            template = "The table has {} subtrees, of {} to {} leaves. For one of them, add --cp or --alpha."
            yield say(template, len(self.starts), min(self.starts), max(self.starts), tone="answer")
            return
        template = "At {} = {}, the best subtree has {} ({})."
        splits = counted(best - 1, "split")
        yield say(template, symbol, self.given, counted(best, "leaf"), splits, tone="answer")
        if self.training:
            yield say("Its training error is {}.", self.training[best], tone="answer")
        if self.given.value < self.starts[best]:
            yield note(f"The table stops at a higher {symbol}. A tree grown further may be better.")
