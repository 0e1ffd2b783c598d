"""A split's parent: checked against its children, or standing in for one of them."""

from collections.abc import Sequence
from fractions import Fraction

from impcalc.core.measures import Measure, impurity, mean, rss, shares
from impcalc.core.nodes import (
    Classes,
    Known,
    Node,
    Regression,
    Responses,
    Summary,
    Sums,
    pooled,
    remainder,
    sums,
)
from impcalc.core.splits import Split
from impcalc.explain.nodes import contents
from impcalc.read.raw import Raw
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact, Number, as_given, decimal, distance, in_full, is_whole, quotient

# How far a figure that was rounded in print may lie from the exact one.
_ROUNDING = Fraction(51, 10_000)


def assembled(
    parent: Node | None, given: dict[str, Node | None], measure: Measure, where: Raw, notes: list[str]
) -> Split:
    """The split with these children, checked against its parent. A child that is None is found from it."""
    children = {name: child for name, child in given.items() if child}
    lacking = [name for name in given if name not in children]
    if any(map(_is_weight, children.values())) and not lacking:
        _check_weights([child.n for child in children.values()], where)
    if parent and not _is_weight(parent) and all(map(_is_weight, children.values())):
        children = {name: _scaled(child, parent.n) for name, child in children.items()}
    if lacking:
        rest = _missing_child(parent if len(lacking) == 1 else None, list(children.values()), where)
        remains = f"The child '{lacking[0]}' is what remains of the parent"
        notes.append(remains + _how_found(rest, parent, list(children.values())))
        return Split(parent, {name: children.get(name, rest) for name in given})
    split = Split(pooled(list(children.values())), children)
    if parent is None:
        return split
    if not _is_parent_of(parent, split, measure):
        found = _total(split)
        if split.parent and isinstance(parent, Known):
            found += f", {measure.title} {decimal(impurity(measure, split.parent).value)}"
        raise where.error(
            f"The children add up to {found}, but the parent has {_described(parent)}. Correct one of them."
        )
    return split if split.parent else split._replace(parent=parent)


def check_same_parent(splits: dict[str, Split], places: dict[str, Raw]) -> None:
    (first, reference), *others = splits.items()
    for name, split in others:
        same_size = split.n == reference.n or _is_weighted(split) or _is_weighted(reference)
        if not same_size or (reference.parent and not _holds_the_same(reference.parent, split, reference)):
            totals = f"{name} adds up to {_total(split)}, but {first} adds up to {_total(reference)}."
            raise places[name].error(f"Candidate splits must divide the same parent. {totals}")


def _missing_child(parent: Node | None, children: list[Node], where: Raw) -> Node:
    together = pooled(children) if children else None
    if parent is None or together is None or isinstance(parent, Known):
        raise where.error(
            "A split needs two or more children. Give them all, or all but one and the parent's counts."
        )
    if _is_weight(parent) and not _is_weight(together):
        raise where.error("To stand in for a child, the parent needs its size, as in: n=400 p=0.25")
    rest = remainder(parent, together)
    if rest is None:
        raise where.error(
            f"The child ({_described(together)}) is no part of the parent ({_described(parent)}). Check both."
        )
    return rest


def _how_found(rest: Node, parent: Node | None, others: Sequence[Node]) -> str:
    """The end of the sentence on a missing child: what it holds, and how that follows."""
    nodes = [node for node in (parent, *others) if isinstance(node, Regression)]
    counted = [node for node in (parent, *others) if isinstance(node, Classes)]
    if isinstance(rest, Classes) and not _is_weight(rest):
        differences = [
            f"{' − '.join(_count_in_figures(node, name) for node in counted)} = {as_given(count)} ({name})"
            for name, count in zip(rest.names, rest.counts)
        ]
        return f": class counts {listed(differences)}."
    if not isinstance(rest, Sums):
        return f": {contents(rest)}."
    totals, squares = (" − ".join(terms) for terms in zip(*map(_sums_in_figures, nodes)))
    has_means = any(isinstance(node, Summary) for node in nodes)
    rule = " Any node has Σy = n × ȳ and Σy² = RSS + n × ȳ²." if has_means else ""
    return (
        f".{rule} So its Σy is {totals} = {as_given(rest.total)}, "
        f"and its Σy² is {squares} = {as_given(rest.squares)}."
    )


def _count_in_figures(node: Classes, name: str) -> str:
    """The count of one class; or n × share, where the node was given by its shares."""
    count = dict(zip(node.names, node.counts)).get(name, 0)
    return f"{as_given(node.n)} × {as_given(quotient(count, node.n))}" if node.as_shares else as_given(count)


def _sums_in_figures(node: Regression) -> tuple[str, str]:
    """Σy and Σy², each as a term that can be subtracted."""

    def figure(value: Exact) -> str:
        return as_given(value) if value >= 0 else f"({as_given(value)})"

    if isinstance(node, Summary):
        product = f"{figure(node.n)} × {figure(node.mean)}"
        return product, f"({figure(node.rss)} + {product}²)"
    return figure(sums(node).total), figure(sums(node).squares)


def _is_parent_of(parent: Node, split: Split, measure: Measure) -> bool:
    has_no_size = parent.n in (0, 1) and _is_weight(parent)
    if parent.n != split.n and not has_no_size and not _is_weighted(split):
        return False
    if isinstance(parent, Known) and split.parent:
        return _near(parent.impurity, impurity(measure, split.parent).value)
    return _holds_the_same(parent, split)


def _holds_the_same(parent: Node, split: Split, *related: Split) -> bool:
    """Whether the children make up the parent: exactly, or within rounding for shares and summaries."""
    together = split.parent
    if together is None or isinstance(parent, Known) or isinstance(together, Known):
        return True  # given impurities say nothing of the rows
    if isinstance(parent, Classes) and isinstance(together, Classes):
        if parent.as_shares or together.as_shares:
            return all(_near(a.value, b.value) for a, b in zip(shares(parent), shares(together)))
        return parent.counts == together.counts
    if isinstance(parent, Classes) or isinstance(together, Classes):
        return False
    if isinstance(parent, Responses) and isinstance(together, Responses):
        return sorted(parent.values) == sorted(together.values)
    nodes = [parent, *(child for each in (split, *related) for child in each.children.values())]
    if any(isinstance(node, Summary) for node in nodes):
        return all(_near(figure(parent).value, figure(together).value) for figure in (mean, rss.right))
    return sums(parent) == sums(together)


def _is_weighted(split: Split) -> bool:
    return any(map(_is_weight, split.children.values()))


def _total(split: Split) -> str:
    return _described(split.parent) if split.parent else f"n = {in_full(split.n)}"


def _is_weight(node: Node) -> bool:
    return not node.sized if isinstance(node, Classes) else not node.n or not is_whole(node.n)


def _scaled(node: Node, n: Exact) -> Node:
    if isinstance(node, Classes):
        return node._replace(counts=tuple(count * n for count in node.counts), sized=True)
    return node._replace(n=node.n * n) if isinstance(node, Known) else node


def _check_weights(weights: Sequence[Exact], where: Raw) -> None:
    if distance(sum(weights), 1) > len(weights) * _ROUNDING:
        raise where.error(
            f"The children's weights add to {in_full(sum(weights))}. Make them add to 1, or give sizes."
        )


def _described(node: Node) -> str:
    return f"n = {in_full(node.n)}, {contents(node)}" if node.n else contents(node)


def _near(a: Number, b: Number) -> bool:
    return distance(a, b) <= _ROUNDING * max(1, a, -a)
