"""Small random trees for drill questions, and the ways in which questions print them."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from impcalc.core.conditions import Bound, range_in, sides_of
from impcalc.core.nodes import Classes
from impcalc.core.trees import Tree, finished, regions

# Each predictor's possible cuts. Its values lie within one step of them.
Grids = Mapping[str, range]
STORIES: Sequence[Grids] = (
    {"age": range(25, 70, 5), "mileage": range(6, 22, 2), "vehicle age": range(3, 17, 2)},
    {"age": range(30, 75, 5), "tenure": range(3, 19, 2), "credit score": range(560, 820, 20)},
    {"payroll": range(20, 110, 10), "tenure": range(3, 19, 2), "employees": range(10, 60, 5)},
)


def random_tree(random: Random, grids: Grids, leaves: int) -> Tree:
    if leaves == 1:
        return Tree()
    most = max(map(len, grids.values()))
    predictor = random.choice([name for name, grid in grids.items() if len(grid) >= min(most, 3)])
    grid = grids[predictor]
    at = random.randrange(len(grid) // 3, len(grid) - len(grid) // 3)
    on_left = random.randint(max(1, leaves - 3), min(leaves - 1, 3))
    left = random_tree(random, {**grids, predictor: grid[:at]}, on_left)
    right = random_tree(random, {**grids, predictor: grid[at + 1 :]}, leaves - on_left)
    left.condition, right.condition = sides_of(predictor, Bound(grid[at], closed=False))
    return Tree(children=[left, right])


def random_record(random: Random, tree: Tree, grids: Grids) -> dict[str, int]:
    """Any leaf is as likely as another, and a value often lies exactly on a cut."""
    region = random.choice(regions(tree))
    record = {}
    for name, grid in grids.items():
        _, low, high = range_in(region, name)
        start = int(low.cut) if low else grid[0] - grid.step
        stop = int(high.cut) if high else grid[-1] + grid.step
        record[name] = start if low and random.random() < 0.5 else random.randrange(start, stop)
    return record


def as_map(root: Tree, leaves: Iterable[Any]) -> Any:
    held = dict(zip(root.leaves, leaves))

    def branches(tree: Tree) -> Any:
        return held[tree] if tree in held else {str(each.condition): branches(each) for each in tree.children}

    return branches(root)


def as_forks(root: Tree, leaves: Iterable[object]) -> str:
    """As ISLR draws it: a condition above its two children."""
    held = dict(zip(root.leaves, leaves))
    return "\n".join(
        f"  {'    ' * _depth(tree)}{held.get(tree, tree.split)}" for tree in finished(root).walk()
    )


def as_rpart(root: Tree, counts: Iterable[Sequence[int]]) -> str:
    """The listing of a tree for the classes no and yes."""
    for leaf, pair in zip(root.leaves, counts):
        leaf.node = Classes(("no", "yes"), tuple(pair))
    lines = ["  node), split, n, loss, yval, (yprob)"]
    for tree in finished(root).walk():
        assert isinstance(tree.node, Classes)
        (no, yes), n = tree.node.counts, tree.n
        split = str(tree.condition).replace(" < ", "< ").replace(" >= ", ">=") or "root"
        figures = f"{n} {min(no, yes)} {tree.predicted()} ({no / n:.4f} {yes / n:.4f})"
        lines.append(
            f"  {'  ' * _depth(tree)}{tree.number}) {split} {figures}{'' if tree.children else ' *'}"
        )
    return "\n".join(lines)


def _depth(tree: Tree) -> int:
    """The children of node k are 2k and 2k + 1, so each level adds a binary digit."""
    return tree.number.bit_length() - 1
