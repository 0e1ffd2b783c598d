"""`kind: split`: one split, several candidates, or a table to search."""

from collections.abc import Sequence
from fractions import Fraction

from impcalc.core.measures import Measure, impurity, mean, rss
from impcalc.core.nodes import Classes, Known, Node, Regression, Responses, Summary, pooled, remainder, sums
from impcalc.core.splits import Split
from impcalc.read.keys import Keys
from impcalc.read.measures import check_measure, chosen_measures
from impcalc.read.models import SplitFile
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.read.raw import Raw
from impcalc.topics.describe import contents
from impcalc.topics.split import SplitProblem
from impcalc.working.blocks import Problem
from impcalc.working.labels import fold, letter
from impcalc.working.numbers import Exact, Number, decimal, distance, in_full, is_whole

_CHILDREN = "two or more children, such as [[80, 120], [20, 180]]"
# How far a figure that was rounded in print may lie from the exact one.
_ROUNDING = Fraction(51, 10_000)


def read(file: SplitFile, keys: Keys) -> Problem:
    sides = "left" if "left" in keys or "right" not in keys else "right"
    if keys.one_of(sides, "children", "splits", "data", example="children: [[80, 120], [20, 180]]") == "data":
        from impcalc.read.kinds.search import read_search

        return read_search(file, keys)
    keys.refuse(
        ("target", "count", "predictors", "categorical", "multiway", "min_leaf", "decimal"), "without 'data'"
    )
    places = _candidates(file, keys)
    candidates = {name: _children(raw) for name, raw in places.items()}
    children = [raw for named in candidates.values() for raw in named.values() if raw.value is not None]
    raws = [*filter(None, [file.parent]), *children]
    responses = holds_responses(raws, keys, _what_parent_implies(file.parent, list(candidates.values())))
    long_lists = [raw for raw in children if isinstance(raw.value, list) and len(raw.value) > 2]
    if responses is None and long_lists and long_lists[0].key:  # on the command line, the command says
        raise long_lists[0].error(
            "These could be class counts or responses. Add 'measure: rss' for responses; "
            "for counts, add 'classes' or a measure such as 'measure: gini'."
        )
    reader = NodeReader(bool(responses), file.classes)
    nodes = dict(zip(raws, reader.read_all(raws, needs_size=children)))
    parent = nodes[file.parent] if file.parent else None
    measures = chosen_measures(file.measure, file.base, bool(responses))[0]
    splits = {
        name: _split(
            parent, {child: nodes.get(raw) for child, raw in named.items()}, measures[0], places[name], reader
        )
        for name, named in candidates.items()
    }
    final = [split.children[child] for name, split in splits.items() for child in split.children]
    check_measure(
        file.measure,
        final,
        [places[name] for name in splits for _ in splits[name].children],
        keys,
        bool(responses),
    )
    if parent and file.parent and isinstance(parent, Known):
        check_measure(file.measure, [parent], [file.parent], keys, bool(responses))
    _check_same_parent(splits, places)
    return SplitProblem(
        splits, *chosen_measures(file.measure, file.base, bool(responses), final), reader.notes
    )


def _candidates(file: SplitFile, keys: Keys) -> dict[str, Raw]:
    if file.splits:
        if isinstance(file.splits.value, list) and file.splits.value:
            return {letter(index): raw for index, raw in enumerate(file.splits.value)}
        named = file.splits.pairs("each split's name, then its children")
        if not named or "" in named:
            raise file.splits.error(
                "Write each split's name, then its children, as in: A: [[80, 120], [20, 180]]"
            )
        return named
    if file.children:
        return {"": file.children}
    sides = {side: keys.all[side] for side in ("left", "right") if side in keys}
    return {"": list(sides.values())[-1].holding(dict(sides))}


def _children(raw: Raw) -> dict[str, Raw]:
    """A split's children by name. One with no value is to be found from the parent."""
    if isinstance(raw.value, dict):
        named = dict(raw.pairs(_CHILDREN))
        if list(map(fold, named)) == ["children"]:
            return _children(*named.values())
    else:
        items = raw.items(_CHILDREN)
        names = ("left", "right") if len(items) <= 2 else [str(j) for j in range(1, len(items) + 1)]
        named = dict(zip(names, items))
    if len(named) == 1:
        (name,) = named
        if fold(name) == "right":
            return {"left": raw.holding(None), **named}
        named["right" if fold(name) == "left" else f"not {name}"] = raw.holding(None)
    if not named:
        raise raw.error(f"Write {_CHILDREN}.")
    return named


def _what_parent_implies(parent: Raw | None, candidates: Sequence[dict[str, Raw]]) -> bool | None:
    """Counts add up to their parent place by place; responses make it up together."""
    if parent is None or not isinstance(parent.value, list):
        return None
    whole = [item.number() for item in parent.value]
    for named in candidates:
        parts = [
            [item.number() for item in raw.value] for raw in named.values() if isinstance(raw.value, list)
        ]
        if parts and all(len(part) == len(whole) for part in parts):
            return False
        if len(parts) == len(named) and sorted(y for part in parts for y in part) == sorted(whole):
            return True
    return None


def _split(
    parent: Node | None, given: dict[str, Node | None], measure: Measure, where: Raw, reader: NodeReader
) -> Split:
    children = {name: child for name, child in given.items() if child}
    lacking = [name for name in given if name not in children]
    if (
        parent
        and _is_weight(parent)
        and not isinstance(parent, Known)
        and lacking
        and not any(map(_is_weight, children.values()))
    ):
        raise where.error("To stand in for a child, the parent needs its size: {n: 400, shares: [0.25]}.")
    if parent and not _is_weight(parent) and children and all(map(_is_weight, children.values())):
        children = {name: _scaled(child, parent.n) for name, child in children.items()}
        if not lacking:
            _check_weights([Fraction(child.n) / parent.n for child in children.values()], where)
    elif any(map(_is_weight, children.values())) and not lacking:
        _check_weights([child.n for child in children.values()], where)
    together = pooled(list(children.values())) if children else None
    if lacking:
        rest = remainder(parent, together) if parent and together and len(lacking) == 1 else None
        if parent and together and rest is None and len(lacking) == 1 and not isinstance(parent, Known):
            raise where.error(
                f"The child ({_told(together)}) is no part of the parent ({_told(parent)}). Check both."
            )
        if rest is None:
            raise where.error(
                "A split needs two or more children. Give them all, or all but one and the parent's counts."
            )
        reader.notes.append(f"The child '{lacking[0]}' is what remains of the parent: {contents(rest)}.")
        return Split(parent, {name: children.get(name, rest) for name in given})
    split = Split(together or parent, children)
    if parent and not _agrees(parent, split, measure):
        found = _told(together) if together else f"n = {in_full(split.n)}"
        if together and isinstance(parent, Known):
            found += f", {measure.title} {decimal(impurity(measure, together).value)}"
        raise where.error(
            f"The children add up to {found}, but the parent has {_told(parent)}. Correct one of them."
        )
    return (
        split._replace(parent=parent._replace(n=split.n))
        if isinstance(parent, Known) and not together
        else split
    )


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


def _told(node: Node) -> str:
    return f"n = {in_full(node.n)}, {contents(node)}" if node.n else contents(node)


def _near(a: Number, b: Number) -> bool:
    return distance(a, b) <= _ROUNDING * max(1, a, -a)


def _agrees(parent: Node, split: Split, measure: Measure) -> bool:
    """Counts and responses must add up exactly. Shares and summaries may have been rounded."""
    together = split.parent
    weighted = _is_weight(parent) or any(map(_is_weight, split.children.values()))
    if together is None or (not weighted and parent.n != split.n):
        return False
    if isinstance(parent, Known):
        return _near(parent.impurity, impurity(measure, together).value)
    nodes = [parent, *split.children.values()]
    if isinstance(parent, Classes) and isinstance(together, Classes):
        if any(isinstance(node, Classes) and node.as_shares for node in nodes):
            pairs = zip(parent.counts, together.counts)
            return all(_near(Fraction(a) / parent.n, Fraction(b) / together.n) for a, b in pairs)
        return parent.counts == together.counts
    if isinstance(parent, Responses) and isinstance(together, Responses):
        return sorted(parent.values) == sorted(together.values)
    if not isinstance(parent, Regression) or not isinstance(together, Regression):
        return False
    if any(isinstance(node, Summary) for node in nodes):
        return _near(mean(parent).value, mean(together).value) and _near(
            rss(parent).value, rss(together).value
        )
    return sums(parent) == sums(together)


def _check_same_parent(splits: dict[str, Split], places: dict[str, Raw]) -> None:
    (first, reference), *others = splits.items()
    for name, split in others:
        if reference.parent and split.parent and not isinstance(reference.parent, Known):
            loose = any(
                isinstance(child, Classes) and child.as_shares for child in reference.children.values()
            )
            parent = (
                reference.parent._replace(as_shares=loose)
                if isinstance(reference.parent, Classes)
                else reference.parent
            )
            if _agrees(parent, split, Measure("rss")):
                continue
        elif split.n == reference.n or any(
            map(_is_weight, [*split.children.values(), *reference.children.values()])
        ):
            continue
        ours, theirs = (_told(s.parent) if s.parent else f"n = {in_full(s.n)}" for s in (split, reference))
        raise places[name].error(
            "Candidate splits must divide the same parent. "
            f"{name} adds up to {ours}, but {first} adds up to {theirs}."
        )
