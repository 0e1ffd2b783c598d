"""A pasted table with a row, or a column, for each node."""

import re

from impcalc.read.arguments import typed_list
from impcalc.read.forms import NodeKeys
from impcalc.read.line import Entries
from impcalc.read.raw import Raw
from impcalc.read.tables.pasted import Pasted
from impcalc.read.typed_nodes import NODE_NAME, PARENT_NAME, figure_key, split_keys
from impcalc.working.labels import fold

_NODES = re.compile(
    r"|(?:terminal |child |leaf )?(?:node|leaf|leaves|region|child|children|branch|group|side)s?"
)
_SPLITS = re.compile(r"(?:candidate|proposed)? ?(?:split)?s?|option|predictor|variable|feature")
_CLASSES = re.compile(r"class(?:es)?|category|outcome|response|actual|target")
_SIZE = re.compile(
    r"n|total|size|count|(?:(?:total )?(?:number|no|#) of |total )?(?:obs\w*|rows|records|policies)"
)
_SIDE = re.compile(
    r"\b(?:left|right|(?:node|child|leaf|region|branch|r) ?(?:\d+|[a-z](?= )))\b", re.IGNORECASE
)
_FIGURES = {  # the first that fits
    "impurity": r"(?:gini|entropy|impurity)\b.*|.*error rate",
    "shares": r"(?:proportion|share|percent\w*|probability|%)\b.*|.*(?:\brate|%|proportion)",
    "mean": r"(?:mean|average)\b.*|ȳ",
    "rss": r"rss\b.*|residual sum of squares.*|sum of squared (?:errors|residuals|deviations)",
    "sum_squares": r"sum of (?:squares|squared.*|.* squared|\w\^?2)|σ ?\w\^?2",
    "sum": r"sum(?: of .*)?|σy",
    "values": r"values|responses",
}
_MOST_NODES = 40


def node_keys(upright: Pasted, sideways: Pasted) -> Entries | None:
    """None for a table that does not hold nodes, such as one of observations."""
    corner, first = fold(upright.header[0]), upright.rows[0]
    numbered = any(first[0].holding(heading).maybe_typed() for heading in upright.header[1:])
    if numbered and _NODES.fullmatch(corner) and corner:  # Node 1 2 3
        return _one_split(sideways)
    if numbered and not (_NODES.fullmatch(corner) or _CLASSES.fullmatch(corner)):
        return None  # values, not headings
    if len(upright.rows) == 1 and all(cell.maybe_typed() for cell in first):
        return {"node": _node(upright.header, first)}
    if len(upright.rows) == 1 and (_figure(first[0].text()) in ("n", "shares") or _CLASSES.fullmatch(corner)):
        return {"node": first[0].holding(dict(zip(upright.header[1:], first[1:])))}
    across = sum(bool(NODE_NAME.fullmatch(fold(heading))) for heading in upright.header[1:])
    sides = [_SIDE.search(heading) for heading in upright.header[1:]]
    has_classes = all(sides) and len({side[0] for side in sides if side}) < len(sides)
    if has_classes or (_SPLITS.fullmatch(corner) and corner and across > 1):
        return _splits_in_rows(upright)
    if across > 1 or _CLASSES.fullmatch(corner):
        return _one_split(sideways)
    if len(upright.rows) > _MOST_NODES:
        return None
    labels = [cell.text() for cell in upright.column(0)]
    repeated = len(set(labels)) < len(labels)
    two_labels = len(upright.header) > 3 and (repeated or _NODES.fullmatch(fold(upright.header[1])))
    if corner and _SPLITS.fullmatch(corner) and two_labels:
        return _rivals(upright)
    words = not any(cell.maybe_typed() for cell in upright.column(0))
    return _one_split(upright) if _NODES.fullmatch(corner) or (words and len(upright.header) > 2) else None


def _one_split(table: Pasted) -> Entries | None:
    names = [cell.text() for cell in table.column(0)]
    figures = (cell for row in table.rows for cell in row[1:] if "," not in cell.text())
    if len(set(names)) < len(names) or len(table.header) < 2 or not all(map(Raw.maybe_typed, figures)):
        return None
    nodes = {name: _node(table.header[1:], row[1:]) for name, row in zip(names, table.rows)}
    first = nodes[names[0]]
    return split_keys(nodes, first) if len(nodes) > 1 else {"node": first}


def _rivals(table: Pasted) -> Entries:
    """A split's name may stand beside its first child alone."""
    nodes = [_node(table.header[2:], row[2:]) for row in table.rows]
    splits: dict[str, dict[str, Raw]] = {}
    entries, name = {}, ""
    for (split, child, *_), node in zip(table.rows, nodes):
        if any(PARENT_NAME.fullmatch(fold(cell.text())) for cell in (split, child)):
            entries["parent"] = node
            continue
        name = split.text() or name
        if splits.setdefault(name, {}).setdefault(child.text(), node) is not node:
            raise child.error("This child comes twice in its split. Give each one row.")
    where = nodes[0]
    return entries | {"splits": where.holding({name: where.holding(each) for name, each in splits.items()})}


def _splits_in_rows(table: Pasted) -> Entries:
    """A row for each split."""
    splits = {name.text(): _children(table.header[1:], cells, name) for name, *cells in table.rows}
    return {"splits": table.rows[0][0].holding(splits)}


def _children(headings: list[str], cells: list[Raw], where: Raw) -> Raw:
    """A cell lists a child's numbers, or a heading names the child and the class."""
    by_child: dict[str, Entries] = {}
    for heading, cell in zip(headings, cells):
        side = _SIDE.search(heading)
        child = side[0].lower() if side else heading
        label = re.sub(rf"{re.escape(child)}|\b(?:child|node)\b", "", heading, flags=re.IGNORECASE)
        by_child.setdefault(child, {})[label.strip(" :,-()")] = cell
    nodes = {}
    for child, parts in by_child.items():
        if "" in parts:
            nodes[child] = where.holding(typed_list(parts[""], "numbers"))
        else:
            nodes[child] = _node(list(parts), list(parts.values()))
    return where.holding(nodes)


def _figure(heading: str) -> str | None:
    """The key of a node that a heading stands for. A capital N may be a class, beside Y."""
    if heading == "N":
        return None
    if _SIZE.fullmatch(fold(heading)):
        return "n"
    if (key := figure_key(heading)) in NodeKeys.__struct_fields__:
        return key
    return next((key for key, pattern in _FIGURES.items() if re.fullmatch(pattern, fold(heading))), None)


def _node(headings: list[str], cells: list[Raw]) -> Raw:
    """Headings are a node's figures, such as n and mean, or else its classes."""
    if len(cells) == 1 and "," in cells[0].text() and not cells[0].maybe_typed():
        return cells[0].holding(typed_list(cells[0], "numbers"))
    keys = [_figure(heading) for heading in headings]
    if "N" in headings and "n" not in keys and "Y" not in headings:
        keys[headings.index("N")] = "n"
    if "n" not in keys and keys.count(None) == 1 and len(keys) > 1:  # what is counted beside the figures
        keys[keys.index(None)] = "n"
    figures = {key: cell for key, cell in zip(keys, cells) if key}
    counts = {heading: cell for key, heading, cell in zip(keys, headings, cells) if key is None}
    where = cells[0]
    shares = {heading: cell for key, heading, cell in zip(keys, headings, cells) if key == "shares"}
    if keys.count("shares") > 1:
        figures["shares"] = where.holding(shares)
    if not counts:
        return where.holding(figures)
    if "n" not in figures:
        if len(counts) == 1:
            raise where.error(
                "One count does not describe a node. Add a column for the other class, or for n."
            )
        return where.holding({"counts": where.holding(counts)})
    numbers = [cell.typed().value for cell in counts.values()]
    if max(numbers) <= 1 and any(0 < number < 1 for number in numbers):
        return where.holding({"n": figures["n"], "shares": where.holding(counts)})
    if len(counts) == 1:
        return where.holding({"n": figures["n"], "events": next(iter(counts.values()))})
    return where.holding({"n": figures["n"], "counts": where.holding(counts)})
