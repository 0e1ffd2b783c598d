"""A pruning path, and the best tree on it at a given α."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.core.pruning import Subtree
from impcalc.core.trees import leaf_count
from impcalc.read.keys import Keys
from impcalc.working.blocks import Blocks, Heading, Steps, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Const, Part, Quantity, Stated
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact, Number, is_undefined, tied
from impcalc.working.pictures import Chart, Curve, Picture
from impcalc.working.solution import Answers, SelfSolving

TITLE = "Cost-complexity pruning"


class Price(NamedTuple):
    """The cost of a leaf as the question gives it: α, or rpart's cp, or neither."""

    alpha: Exact | None
    cp: Exact | None

    @property
    def is_given(self) -> bool:
        return self.alpha is not None or self.cp is not None


def read_price(alpha: Exact | None, cp: Exact | None, keys: Keys) -> Price:
    if alpha is None or cp is None:
        return Price(alpha, cp)
    if ("alpha" in keys.options) == ("cp" in keys.options):
        raise keys.error("cp", "'alpha' and 'cp' both give the cost of a leaf. Keep one of them.")
    return Price(alpha, None) if "alpha" in keys.options else Price(None, cp)


class Offered(NamedTuple):
    """A subtree whose cost is compared with those of others."""

    leaves: int
    loss: Number
    name: str = ""  # the question's own, such as T3
    cuts: str = ""  # the nodes at which it is pruned
    terms: tuple[Number, ...] = ()  # the loss of each leaf, where all of a tree's subtrees are listed

    def __hash__(self) -> int:
        return hash((self.leaves, self.name, self.cuts))  # the loss may hold x, which has no hash

    def __str__(self) -> str:
        size = counted(self.leaves, "leaf")
        return f"{self.name} ({size})" if self.name else size


class PathProblem(SelfSolving):
    """Cost-complexity pruning, whether the subtrees come from a tree or from a table of sizes."""

    price: Price

    title = TITLE

    @property
    @abstractmethod
    def called(self) -> str:
        """The exam's word for the loss, such as RSS or errors."""

    @property
    @abstractmethod
    def candidates(self) -> Sequence[Offered]:
        """The subtrees whose costs are compared."""

    @property
    @abstractmethod
    def path(self) -> list[Subtree]:
        """The best subtree for each range of α, the largest first."""

    @cached_property
    def sizes(self) -> dict[int, Offered]:
        """The subtree of least loss for each number of leaves; the first, where several tie."""
        worst_first = sorted(self.candidates, key=lambda each: each.loss)[::-1]
        return {each.leaves: each for each in worst_first}

    @cached_property
    def alpha(self) -> Quantity | None:
        if self.price.cp is not None:
            return pruning.alpha_at(self.price.cp, self.path[-1].loss, self.called)
        return None if self.price.alpha is None else Quantity("α", self.price.alpha)

    @cached_property
    def costs(self) -> dict[Offered, Quantity]:
        return {each: self.cost(each) for each in self.candidates} if self.alpha else {}

    @cached_property
    def winners(self) -> list[Offered]:
        """The subtrees that tie for the least cost, the smallest first."""
        lowest = min((cost.value for cost in self.costs.values()), default=0)
        cheapest = (each for each, cost in self.costs.items() if tied(cost.value, lowest))
        return sorted(cheapest, key=lambda each: each.leaves)

    @abstractmethod
    def derivation(self, full: bool) -> Blocks:
        """The working of each α on the path."""

    @abstractmethod
    def comparison(self, full: bool) -> Blocks:
        """The working of each subtree's cost at the given α."""

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        if full or not self.alpha:
            yield from self.derivation(full)
        if full:
            yield from self._ranges(full)
        if self.alpha:
            yield from self.conversion()
            yield from self.comparison(full)

    def leading_to(self, name: str) -> Blocks:
        yield from self.opening()
        yield from self.steps_for(name)

    def steps_for(self, name: str) -> Blocks:
        """The working of one answer, after the opening."""
        if name == "alpha":
            yield from self.conversion()
        elif name.startswith(("best.", "cost.")):
            yield from self.conversion()
            yield from self.comparison(full=False)
        else:
            yield from self.derivation(full=False)
            if name in ("path.cp", "path.loss"):
                yield from self._ranges(full=False)

    def pictures(self) -> list[Picture]:
        return [self._chart()]

    def cost(self, candidate: Offered) -> Quantity:
        assert self.alpha
        return pruning.cost(candidate.loss, self.alpha.value, candidate.leaves, self.called, candidate.name)

    @property
    def headline(self) -> list[str]:
        if len(self.costs) == 1:
            return ["best.cost"]
        if self.winners:
            return ["best.leaves", "best.cost", *(["best.subtree"] if self.winners[0].name else [])]
        return ["path.alpha", *(f"alpha.{step.leaves}" for step in self.path[1:] or self.path)]

    def find_answers(self) -> Answers:
        answers: Answers = {
            "path.alpha": [step.alpha for step in self.path],
            "path.leaves": [step.leaves for step in self.path],
            "path.loss": [step.loss for step in self.path],
        }
        if self.path[-1].leaves == 1:
            answers["path.cp"] = [self._cp(step) for step in self.path]
        answers |= {f"alpha.{step.leaves}": step.alpha for step in self.path}
        if not self.winners:
            return answers
        best = self.winners[0]
        answers |= {"best.leaves": leaf_count(best.leaves), "best.cost": self.costs[best]}
        if best.name:
            answers["best.subtree"] = best.name
        if self.alpha and self.price.cp is not None:
            answers["alpha"] = self.alpha
        answers |= {f"cost.{each.name}": cost for each, cost in self.costs.items() if each.name}
        return answers | {f"cost.{size}": self.costs[self.sizes[size]] for size in sorted(self.sizes)}

    def _cp(self, step: Subtree) -> Quantity:
        return Quantity("cp", step.alpha / Quantity(self.called, self.path[-1].loss, "root"))

    def conversion(self) -> Blocks:
        """The step from a given cp to α."""
        if self.alpha and self.price.cp is not None:
            yield Steps([self.alpha])

    def _ranges(self, full: bool) -> Blocks:
        """The α for which each subtree of the path is best, and its cp."""
        with_cp = self.path[-1].leaves == 1 and not is_undefined(self._cp(self.path[0]).value)

        def row(pair: tuple[Subtree, Subtree | None]) -> list[Part]:
            step, following = pair
            end = following.alpha if following else "∞"
            cells: list[Part] = [step.leaves, Const(step.loss), step.alpha, end]
            return [*cells, self._cp(step)] if with_cp else cells

        if full:
            yield Heading("The pruning path")
        header = ["leaves", self.called, "best from α", "up to α", *(["cp"] if with_cp else [])]
        yield from table(header, list(zip_longest(self.path, self.path[1:])), row, full)
        if with_cp:
            root = Stated(Quantity(self.called, self.path[-1].loss, "root"))
            yield say("rpart's cp is the α from which a subtree is best, divided by {}.", root)
        if full and len(self.path) > 1:
            yield self._chart()

    def _chart(self) -> Chart:
        """The least cost against α. It bends wherever a smaller tree takes over."""
        path, alpha = self.path, self.alpha
        end = float(max(path[-1].alpha.value, alpha.value if alpha else 0)) * 1.2 or 1.0

        def cost(step: Subtree, at: Number) -> float:
            return float(pruning.cost(step.loss, at, step.leaves).value)

        bends = [float(step.alpha.value) for step in path]
        costs = [cost(step, at) for step, at in zip(path, bends)]
        sizes = [counted(step.leaves, "leaf") for step in path]
        curves = [
            Curve("least cost", [*bends, end], [*costs, cost(path[-1], end)]),
            Curve("a smaller tree takes over", bends, costs, "points", labels=sizes),
        ]
        if alpha:
            heights = [costs[0], min(cost(step, alpha.value) for step in path)]
            curves.append(Curve("the given α", [float(alpha.value)] * 2, heights, "gap"))
        return Chart("cost", "Cost against α", "α", f"{self.called} + α × leaves", curves)

    def verdict(self) -> Blocks:
        first, last = self.path[0], self.path[-1]
        if self.alpha:
            yield from self._winner(self.alpha)
        elif len(self.path) == 1:
            yield say("The subtree with {} is best at every α.", self._size(first), tone="answer")
        elif len(self.path) == 2:
            which = "" if self.sizes[first.leaves].name else "The subtrees with "
            template = which + "{} and {} cost the same at α = {}."
            yield say(template, self._size(first), self._size(last), last.alpha, tone="answer")
            yield say("The larger is best below that α, and the smaller from there on.", tone="answer")
        elif len(self.path) <= LONG_SUM:
            for step, following in pairwise(self.path):
                template = "{}: best from α = {} up to {}"
                yield say(template, self._size(step), step.alpha, following.alpha, tone="answer")
            yield say("{}: best from α = {}", self._size(last), last.alpha, tone="answer")
        else:
            template = "The path has {} subtrees, from {} leaves at α = 0 to {} at α = {}."
            yield say(template, len(self.path), first.leaves, last.leaves, last.alpha, tone="answer")

    def _size(self, step: Subtree) -> str:
        return str(self.sizes[step.leaves])

    def _winner(self, alpha: Quantity) -> Blocks:
        best, *others = self.winners
        if len(self.costs) == 1:
            yield say("At α = {}, the tree costs {}.", alpha, self.costs[best], tone="answer")
            return
        which = f"is {best}" if best.name else f"has {best}"
        yield say(
            "At α = {}, the best subtree {}, and costs {}.", alpha, which, self.costs[best], tone="answer"
        )
        if best.cuts and best.leaves > 1:
            yield say("It is pruned at {}.", best.cuts, tone="answer")
        if others:
            yield say("It ties with {}; a tie goes to the smaller tree.", listed(list(map(str, others))))
