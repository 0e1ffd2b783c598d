"""`kind: split`: one split, several candidates, or a table to search."""

from collections.abc import Sequence

from impcalc.core.nodes import Known
from impcalc.read.keys import TABLE_KEYS, Keys
from impcalc.read.measures import check_measure, chosen_measures
from impcalc.read.models import SplitFile
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.read.parents import assembled, check_same_parent
from impcalc.read.raw import Raw
from impcalc.topics.split import SplitProblem
from impcalc.working.blocks import Problem
from impcalc.working.labels import fold, letter

_CHILDREN = "two or more children, such as [[80, 120], [20, 180]]"


def read(file: SplitFile, keys: Keys) -> Problem:
    sides = "left" if "left" in keys or "right" not in keys else "right"
    if keys.one_of(sides, "children", "splits", "data", example="children: [[80, 120], [20, 180]]") == "data":
        from impcalc.read.kinds.search import read_search

        return read_search(file, keys)
    keys.refuse((*TABLE_KEYS, "multiway", "min_leaf"), "without 'data'")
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
    measure = chosen_measures(file.measure, file.base, bool(responses))[0][0]
    splits = {}
    for name, named in candidates.items():
        given = {child: nodes.get(raw) for child, raw in named.items()}
        splits[name] = assembled(parent, given, measure, places[name], reader.notes)
        for child, node in splits[name].children.items():
            check_measure(file.measure, node, named[child], keys, bool(responses))
    if file.parent and isinstance(parent, Known):
        check_measure(file.measure, parent, file.parent, keys, bool(responses))
    check_same_parent(splits, places)
    final = [child for split in splits.values() for child in split.children.values()]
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
