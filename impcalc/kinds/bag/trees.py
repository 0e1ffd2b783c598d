"""Bagging trees that a question draws: each observation goes down every one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from impcalc.core import ensembles
from impcalc.core.nodes import Classes
from impcalc.core.records import Record, Router
from impcalc.core.trees import Tree
from impcalc.explain.records import Descent, doubts, paths, turn_text
from impcalc.kinds.bag.given import BaggedMean, BaggedProbability, MajorityVote
from impcalc.kinds.bag.keys import BaggedTrees
from impcalc.kinds.bag.out_of_bag import BaggedRows, Prediction
from impcalc.kinds.bag.values import check_tree_count
from impcalc.read.ensembles import check_target, read_ensemble
from impcalc.read.keys import Keys
from impcalc.working.blocks import Block, Blocks, Para, table
from impcalc.working.expr import Part, Quantity
from impcalc.working.labels import Spellings
from impcalc.working.numbers import exact, quotient
from impcalc.working.solution import SelfSolving, Solution


@dataclass(frozen=True)
class BaggedPaths(SelfSolving):
    """Each observation's path down every tree, and then the trees' predictions combined."""

    trees: Sequence[Tree]
    records: Mapping[str, Record]

    @cached_property
    def routes(self) -> list[dict[str, Descent]]:
        """For each tree, each observation's way down it."""
        return [paths(Router(tree, False, None), self.records) for tree in self.trees]

    @cached_property
    def combined(self) -> Solution:
        return _combined({name: [route[name] for route in self.routes] for name in self.records})

    @property
    def title(self) -> str:
        return self.combined.title

    @property
    def headline(self) -> Sequence[str]:
        return self.combined.headline

    @property
    def caveats(self) -> list[Para]:
        routes = enumerate(self.routes, 1)
        on_paths = [caveat for b, route in routes for caveat in doubts(route, f" in tree {b}")]
        return [*on_paths, *self.combined.caveats]

    @property
    def sections(self) -> Sequence[Solution]:
        return [self.combined]

    def opening(self, full: bool = False) -> Blocks:
        first = 0 if len(self.records) > 1 else 1  # a lone observation needs no column

        def row(pair: tuple[str, int]) -> list[Part]:
            name, b = pair
            descent = self.routes[b][name]
            path = "; ".join(turn_text(turn)[1] for turn in descent.turns)
            cells: list[Part] = [name, str(b + 1), path, descent.prediction]
            return cells[first:]

        pairs = list(product(self.records, range(len(self.trees))))
        return table(["observation", "tree", "path", "predicts"][first:], pairs, row, full)

    def working(self, full: bool) -> Blocks:
        yield from self.opening(full)
        yield from self.combined.working(full)

    def verdict(self) -> Iterable[Block]:
        return self.combined.verdict()


def _combined(descents: Mapping[str, Sequence[Descent]]) -> Solution:
    """The mean, vote or mean probability of the leaves that each observation reaches."""
    spelled = Spellings()

    def predicted(descent: Descent) -> Prediction:
        value = descent.prediction
        return exact(value.value) if isinstance(value, Quantity) else spelled(str(value))

    rows = {name: list(map(predicted, each)) for name, each in descents.items()}
    classes = list(dict.fromkeys(v for values in rows.values() for v in values if isinstance(v, str)))
    if len(rows) > 1:
        return BaggedRows(rows, None, {}, classes)
    ((name, values),) = rows.items()
    leaves = [node for descent in descents[name] if isinstance(node := descent.leaf.node, Classes)]
    if len(leaves) == len(values) and len({leaf.names for leaf in leaves}) == 1 and len(leaves[0].names) == 2:
        shares = [quotient(leaf.counts[0], leaf.n) for leaf in leaves]
        return BaggedProbability(shares, leaves[0].names, ensembles.HALF)
    if classes:
        return MajorityVote(ensembles.tally(list(map(str, values)), classes))
    return BaggedMean([value for value in values if not isinstance(value, str)])


def read(file: BaggedTrees, keys: Keys) -> BaggedPaths:
    check_target(keys)
    trees, records = read_ensemble(keys, file.classes, file.predictors)
    check_tree_count(len(trees), file, keys)
    sorts = {type(leaf.predicted()) for given in trees for leaf in given.tree.leaves}
    if sorts not in ({str}, {Quantity}):
        raise file.trees.error(
            "Every leaf must predict a number, or else every leaf a class. Check the leaves."
        )
    return BaggedPaths([given.tree for given in trees], records)
