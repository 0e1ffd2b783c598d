"""Drill questions of `kind: prune`."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

from impcalc.kinds.prune import validation_questions
from impcalc.kinds.skill import SETTINGS, Draw, Skill, outline, paragraphs, table
from impcalc.working.blocks import Answer
from impcalc.working.numbers import in_full

_RESPONSES = ("claim severity", "loss ratios", "repair costs", "pure premium", "claim duration")
_CRITERION = "Pruning minimizes RSS + α × leaves."


def _tree(random: Random) -> dict[str, Any]:
    """Four leaves in any shape, each node with its RSS. An upper split may gain less than one below it."""
    names = iter("ABCDEF")

    def grow(leaves: int) -> tuple[Any, int]:
        if leaves == 1:
            return (rss := 10 * random.randint(4, 18)), rss
        left = random.randint(1, leaves - 1)
        labels = next(names), next(names)
        (first, below_first), (second, below_second) = grow(left), grow(leaves - left)
        rss = below_first + below_second + 6 * random.randint(2, 20)
        return {"loss": rss, labels[0]: first, labels[1]: second}, rss

    tree: dict[str, Any] = grow(4)[0]
    return tree


def _lines(name: str, node: Any, indent: str = "  ") -> Iterator[str]:
    yield f"{indent}{name}: RSS = {node['loss'] if isinstance(node, dict) else node}"
    for child, below in node.items() if isinstance(node, dict) else ():
        if child != "loss":
            yield from _lines(child, below, indent + "    ")


def _on_tree(random: Random, asks: str) -> tuple[str, dict[str, Any]]:
    tree = _tree(random)
    opening = f"Each node of this tree for {random.choice(_RESPONSES)} shows its RSS as a leaf."
    return paragraphs(opening, "\n".join(_lines("root", tree)), f"{_CRITERION} {asks}"), {"tree": tree}


def _first_cut(random: Random) -> Draw:
    def ask(answers: Mapping[str, Answer]) -> str | None:
        sizes = answers["path.leaves"]
        return f"alpha.{sizes[1]}" if isinstance(sizes, list) else None

    return Draw(*_on_tree(random, "Calculate the least α at which a branch is cut."), ask)


def _last_cut(random: Random) -> Draw:
    text, keys = _on_tree(random, "Calculate the least α at which only the root remains.")
    hint = "Cut the weakest link, find each g(t) again, and go on until the root is the weakest."
    return Draw(text, keys, "alpha.1", hint=hint)


def _one_branch(random: Random) -> Draw:
    leaves = [5 * random.randint(6, 40) for _ in range(random.randint(3, 5))]
    node = sum(leaves) + 12 * random.randint(3, 25)
    text = (
        f"In a tree for {random.choice(_RESPONSES)}, a node would have an RSS of {node} as a leaf. "
        f"The {len(leaves)} leaves below it have RSS {', '.join(map(str, leaves))}. {_CRITERION} "
        "Calculate the α at which the whole branch and the single node cost the same."
    )
    return Draw(text, {"branches": {"node": [node], "branch": leaves}}, "link")


def _at_alpha(random: Random, asks: str) -> tuple[str, dict[str, Any], list[int]]:
    sizes = [1, *sorted(random.sample(range(2, 11), 5))]
    starts = sorted(random.sample(range(10, 160, 10), 5), reverse=True)  # the α at which each takes over
    losses = [10 * random.randint(10, 40)]
    for (small, large), start in reversed(list(zip(pairwise(sizes), starts))):
        losses.insert(0, losses[0] + start * (large - small))
    alpha = random.choice([*starts, 0]) + random.randint(2, 8)
    text = paragraphs(
        f"Pruning a regression tree for {random.choice(_RESPONSES)} gives these subtrees:",
        table(["Terminal nodes", *map(str, sizes)], [["RSS", *losses]]),
        f"Cost-complexity pruning is used with α = {alpha}. {asks}",
    )
    return text, {"alpha": alpha, "sizes": dict(zip(sizes, losses))}, sizes


def _least_cost(random: Random) -> Draw:
    text, keys, _ = _at_alpha(random, "Calculate the cost, RSS + α × leaves, of the subtree that is chosen.")
    return Draw(text, keys, "best.cost")


def _best_size(random: Random) -> Draw:
    text, keys, sizes = _at_alpha(random, "Determine the number of terminal nodes in the chosen subtree.")
    return Draw(text, keys, "best.leaves", among=sizes)


def _cost_from_counts(random: Random) -> Draw:
    setting = random.choice(SETTINGS)
    leaves = [random.sample([random.randint(2, 12), random.randint(14, 40)], 2) for _ in range(4)]
    alpha, age = random.randint(3, 15), random.choice((30, 40, 50))
    tree = {
        f"age < {age}": {"tenure < 3": leaves[0], "tenure >= 3": leaves[1]},
        f"age >= {age}": {"amount < 10": leaves[2], "amount >= 10": leaves[3]},
    }
    text = paragraphs(
        f"Each leaf shows its {setting.rows}: [{', '.join(setting.classes)}].",
        outline(tree, str),
        f"A subtree costs the number that it misclassifies, plus {alpha} for each leaf. "
        "Calculate the least cost of any subtree.",
    )
    hint = "A leaf misclassifies all but its largest class. Pool the counts of a branch that is cut."
    return Draw(text, {"tree": tree, "alpha": alpha}, "best.cost", hint=hint)


def _two_subtrees(random: Random) -> tuple[int, int, int, Fraction]:
    """The smaller size, the larger, the larger tree's RSS, and the α at which they tie."""
    small = random.randint(2, 5)
    large = small + random.choice((2, 4))
    return small, large, 10 * random.randint(20, 60), Fraction(random.randint(20, 180), 2)


def _tie(random: Random) -> Draw:
    small, large, rss, alpha = _two_subtrees(random)
    sizes = {small: rss + alpha * (large - small), large: rss}
    text = paragraphs(
        f"Two subtrees of a regression tree for {random.choice(_RESPONSES)} are compared:",
        table(["Tree", "Splits", "RSS"], [[name, size - 1, sizes[size]] for name, size in zip("PQ", sizes)]),
        f"{_CRITERION} Calculate the least α at which P is no worse than Q.",
    )
    return Draw(text, {"sizes": sizes}, f"alpha.{small}")


def _rss_of_a_tie(random: Random) -> Draw:
    small, large, rss, alpha = _two_subtrees(random)
    text = (
        f"A tree with {large} leaves has an RSS of {rss}. At α = {in_full(alpha)}, its cost, RSS + α × "
        f"leaves, equals that of a subtree with {small} leaves. Calculate the RSS of that subtree."
    )
    keys = {"sizes": {small: "x", large: rss}, "given": {f"alpha.{small}": alpha}}
    return Draw(text, keys, "x.1", unknown=rss + alpha * (large - small), bounds=(rss, 10 * rss))


SKILLS = [
    Skill(
        "weakest-link",
        "prune",
        "The weakest link",
        "For each inner node, divide the RSS that cutting it adds by the leaves that it removes.",
        [_first_cut, _last_cut, _one_branch],
    ),
    Skill(
        "cost-complexity",
        "prune",
        "The best subtree at a given α",
        "Work out the cost of every subtree, and take the least.",
        [_least_cost, _best_size, _cost_from_counts],
    ),
    Skill(
        "subtree-tie",
        "prune",
        "The α at which two subtrees tie",
        "Set the two costs equal. A tree has one more leaf than it has splits.",
        [_tie, _rss_of_a_tie],
    ),
    *validation_questions.SKILLS,
]
