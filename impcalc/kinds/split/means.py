"""The decrease in RSS of splits whose children are known only by their sizes and means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from impcalc.core import measures, splits
from impcalc.core.nodes import Known, Regression
from impcalc.read.fields import by_keyword
from impcalc.read.nodes import NodeReader
from impcalc.read.raw import Raw
from impcalc.read.unknown import is_guess
from impcalc.working.blocks import Blocks, Table, note, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import dotted, listed
from impcalc.working.numbers import Exact, decimal, distance, exact, in_full, quotient, ranked
from impcalc.working.solution import Answers, SelfSolving

# Means are printed rounded, so those of a parent and its children agree only to this share of their size.
_ROUNDING = Fraction(1, 200)


class SizeAndMean(NamedTuple):
    n: Exact
    mean: Exact


Children = Mapping[str, SizeAndMean]


@dataclass(frozen=True)
class MeansProblem(SelfSolving):
    splits: Mapping[str, Children]  # a lone split has the name ""
    parent_rss: Exact | None
    notes: Sequence[str]

    title = "The decrease in RSS, from sizes and means"

    @cached_property
    def decreases(self) -> dict[str, Quantity]:
        found = {}
        for name, children in self.splits.items():
            means = [Quantity("ȳ", child.mean, splits.within(name, side)) for side, child in children.items()]
            found[name] = splits.decrease_from_means(means, [child.n for child in children.values()], name)
        return found

    @cached_property
    def after(self) -> dict[str, Quantity]:
        """The children's RSS together, where the parent's is given."""
        if self.parent_rss is None:
            return {}
        parent = Quantity("RSS", self.parent_rss, "parent")
        return {
            name: Quantity("RSS", parent - decrease, splits.within(name, "children"))
            for name, decrease in self.decreases.items()
        }

    @cached_property
    def ranks(self) -> list[list[str]]:
        return ranked({name: decrease.value for name, decrease in self.decreases.items()})

    def find_answers(self) -> Answers:
        answers: Answers = {dotted(name, "rss.decrease"): value for name, value in self.decreases.items()}
        answers |= {dotted(name, "rss.children"): value for name, value in self.after.items()}
        if len(self.splits) > 1:
            answers["rss.best"] = self.ranks[0]
            answers["rss.ranking"] = [name for tied in self.ranks for name in tied]
        return answers

    @property
    def headline(self) -> list[str]:
        return [name for name in self.answers if name != "rss.ranking"]

    def opening(self, full: bool = False) -> Blocks:
        yield from map(note, self.notes)
        yield say("Read as each child's size and mean:")
        yield Table(
            ["node", "n", "ȳ"],
            [
                [splits.within(name, side), child.n, child.mean]
                for name, children in self.splits.items()
                for side, child in children.items()
            ],
        )

    def verdict(self) -> Blocks:
        for name, decrease in self.decreases.items():
            subject = f"The split {name}" if name else "The split"
            if name in self.after:
                yield say(
                    "{} lowers the RSS by {}, to {}.", subject, decrease, self.after[name], tone="answer"
                )
            else:
                yield say("{} lowers the RSS by {}.", subject, decrease, tone="answer")
        if len(self.splits) > 1:
            best = self.ranks[0]
            yield say("{} {}.", listed(best), "is best" if len(best) == 1 else "tie for best", tone="answer")


def gives_only_mean(raw: Raw) -> bool:
    return isinstance(raw.value, dict) and set(by_keyword(raw, "a node")) == {"n", "mean"}


def means_problem(
    candidates: Mapping[str, Mapping[str, Raw]], parent: Raw | None, places: Mapping[str, Raw]
) -> MeansProblem:
    """`candidates` has each split's children as typed. One with no value is found from the parent."""
    whole, parent_rss = _read_parent(parent) if parent else (None, None)
    notes: list[str] = []
    found = {}
    for name, named in candidates.items():
        found[name] = _read_children(named, whole, places[name], notes)
        together = _pooled(list(found[name].values()))
        whole = whole or together
        _check_same(together, whole, found[name], places[name])
    problem = MeansProblem(found, parent_rss, notes)
    if parent and any(after.value < 0 for after in problem.solve().after.values()):
        raise parent.error(
            "The children's means lower the RSS by more than the parent has. Check the figures."
        )
    return problem


def _read_node(raw: Raw) -> SizeAndMean:
    if gives_only_mean(raw):
        given = by_keyword(raw, "a node")
        return SizeAndMean(given["n"].number(1, whole=not is_guess(given["n"])), given["mean"].number())
    (node,) = NodeReader(True, None).read_all([raw])
    if not isinstance(node, Regression):
        raise raw.error("Give this node's size and mean too, as in: n=30 mean=1200")
    return SizeAndMean(node.n, exact(measures.mean(node).value))


def _read_parent(raw: Raw) -> tuple[SizeAndMean | None, Exact | None]:
    """The parent's size and mean, and its RSS, as far as they are given."""
    if gives_only_mean(raw):
        return _read_node(raw), None
    (node,) = NodeReader(True, None).read_all([raw])
    if isinstance(node, Known):
        return None, node.impurity
    return _read_node(raw), exact(measures.impurity(measures.RSS, node).value)


def _read_children(
    named: Mapping[str, Raw], parent: SizeAndMean | None, where: Raw, notes: list[str]
) -> Children:
    given = {side: _read_node(raw) for side, raw in named.items() if raw.value is not None}
    lacking = [side for side in named if side not in given]
    if not lacking:
        return given
    part = _pooled(list(given.values())) if given else None
    if len(lacking) > 1 or parent is None or part is None or part.n >= parent.n:
        raise where.error("Give the size and mean of every child, or of all but one and of their parent.")
    n = parent.n - part.n
    rest = SizeAndMean(n, quotient(parent.n * parent.mean - part.n * part.mean, n))
    sums = f"{in_full(parent.n)} × {decimal(parent.mean)} − {in_full(part.n)} × {decimal(part.mean)}"
    notes.append(f"The child '{lacking[0]}' is the rest of the parent. Its mean is ({sums}) / {in_full(n)}.")
    return {side: given.get(side, rest) for side in named}


def _pooled(children: Sequence[SizeAndMean]) -> SizeAndMean:
    n = sum(child.n for child in children)
    return SizeAndMean(n, quotient(sum(child.n * child.mean for child in children), n))


def _check_same(together: SizeAndMean, parent: SizeAndMean, children: Children, where: Raw) -> None:
    scale = max(distance(child.mean, 0) for child in children.values())
    if together.n != parent.n or distance(together.mean, parent.mean) > _ROUNDING * scale:
        raise where.error(
            f"These children have n = {in_full(together.n)} and a mean of {decimal(together.mean)}, "
            f"but their parent has n = {in_full(parent.n)} and a mean of {decimal(parent.mean)}. "
            "Correct one of them."
        )
