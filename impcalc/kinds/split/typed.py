"""The keys of a node or a split, from a typed line or from pasted text."""

import re
from collections.abc import Mapping, Sequence

from impcalc.kinds.split.misspellings import refuse_misspelled_options
from impcalc.read.arguments import argument
from impcalc.read.line import Entries, Line
from impcalc.read.nodes import RESERVED
from impcalc.read.raw import Raw
from impcalc.read.typed_nodes import NODE_NAME, figure_key, read_nodes, split_keys
from impcalc.working.labels import fold, letter

_COUNTING = {"levels": "levels", "categories": "levels", "q": "levels", "distinct": "distinct"}
_SPLIT_LABEL = re.compile(r"(?<!\S)(?:split|candidate|option) +(\w+):?\s+|\s+vs\.?\s+", re.IGNORECASE)
_NODE_LABEL = re.compile(
    r"(?<!\S)((?:parent|root|left|right)(?: node| child)?|(?:node|leaf|region|child) ?\w(?=:| \()|r\d)"
    r":?\s+(?=[-\d(\[$]|n ?=)",
    re.IGNORECASE,
)
_FREQUENCY = re.compile(
    r"count|freq(?:uency)?|n|(?:number|no|#) of (?:obs\w*|rows|records|policies|policyholders)"
)
# Any label may begin a line, if a colon follows it, or a gap and a list with commas.
_LABELLED_LINE = re.compile(r"(?P<label>[^\W\d][\w ]*?)(?:: *|(?: {2,}|\t)(?=[^,]*, ))(?P<values>[-\d$].*)")
_CONDITION = re.compile(r"[^=]*\w *(?:[<>]=?|[≤≥]) *[^=]+|[^=\d]\w* in [^=]+")
_MOST_TYPED = 20_000  # characters; a longer text is a table


def from_line(line: Line, options: Mapping[str, Raw]) -> Entries:
    refuse_misspelled_options(line.words, options)
    conditions = [word for word in line.words if _CONDITION.fullmatch(word)]
    if conditions and any("=" in word and word not in conditions for word in line.words):
        rest = Line([word for word in line.words if word not in conditions and fold(word) != "vs"])
        return rest.table(options) | {"at": line.whole.holding(list(map(argument, conditions)))}
    if labelled := _labelled(line.whole.text(), line.whole):
        return labelled
    if any(re.search(r"(?:^|\s)(?:[/|;]|vs\.?)(?:\s|$)", word, re.IGNORECASE) for word in line.words):
        return read_nodes(line.words)
    names = [fold(name) for name in line.named]
    if names and set(names) <= _COUNTING.keys():
        sizes = {_COUNTING[fold(name)]: raw for name, raw in line.named.items()}
        if len(sizes) < len(names):
            raise line.whole.error("Give each name once, with a number for each predictor, as in: levels=3,4")
        return sizes
    # A comma that does not group thousands makes a list.
    lists = [raw for raw in line.named.values() if "," in raw.text() and not raw.maybe_typed()]
    are_nodes = all(name == "parent" or NODE_NAME.fullmatch(name) for name in names)
    if names and are_nodes and not line.groups and all("," in raw.text() for raw in line.named.values()):
        return _named_nodes(line)
    if not lists or "n" in line.named:
        return read_nodes(line.words)
    columns = line.columns()
    if len(columns) == 1 and not line.groups:
        return read_nodes([cell.text() for cell in next(iter(columns.values()))])
    lengths = set(map(len, columns.values()))
    has_figure = 1 in lengths and not RESERVED.isdisjoint(map(figure_key, columns))
    if len(lengths) > 1 and not has_figure and "y" not in names and "target" not in options:
        return _named_nodes(line)
    _refuse_counts_as_rows(line, columns, options)
    return line.table(options)


def _labelled(text: str, where: Raw) -> Entries | None:
    """`Left: 30 10  Right: 20 40`, and rivals of that form after `Split 1:` or between `vs`."""
    first, *rest = _SPLIT_LABEL.split(text)
    pieces = list(zip(rest[::2], rest[1::2]))  # each after its name, which is None after `vs`
    if first.strip():
        pieces.insert(0, (None, first))
    splits = {
        name or letter(k): _one_split(piece, bool(name), where) for k, (name, piece) in enumerate(pieces)
    }
    found = {name: entries for name, entries in splits.items() if entries}
    if len(found) != len(pieces) or not found:
        return None
    if len(found) == 1:
        return next(iter(found.values()))
    if any(list(entries) != ["children"] for entries in found.values()):
        return None
    return {"splits": where.holding({name: entries["children"] for name, entries in found.items()})}


def _one_split(text: str, is_named: bool, where: Raw) -> Entries | None:
    """Each node follows its label. After a split's name, slashes may part them instead."""
    before, *parts = _NODE_LABEL.split(text.strip())
    if is_named and not parts and re.search(r"\s/\s", text):
        return {"children": where.holding(read_nodes([text])["children"].value)}
    labels, values = parts[::2], [part.strip(" \t\n,;/|") for part in parts[1::2]]
    # With one number each, the labels name classes.
    if before or not all(re.search(r"\d\D+\d", value) for value in values):
        return None
    return _labelled_nodes(labels, values, where)


def _labelled_nodes(labels: Sequence[str], values: Sequence[str], where: Raw) -> Entries | None:
    """None unless there are two or more labels, all different, and each has the values of one node."""
    if len(set(labels)) < max(len(labels), 2):
        return None
    read = [read_nodes([text]) for text in values]
    if not all("node" in entries for entries in read):
        return None
    return split_keys({label: entries["node"] for label, entries in zip(labels, read)}, where)


def _named_nodes(line: Line) -> Entries:
    nodes = {name: line.named[name].holding(values) for name, values in line.columns().items()}
    return split_keys(nodes, line.whole)


def _refuse_counts_as_rows(line: Line, columns: dict[str, list[Raw]], options: Mapping[str, Raw]) -> None:
    """`gini A=8,12 B=2,18` could hold two nodes, two classes or two rows."""
    *_, (last, responses) = columns.items()
    for_classes = "measure" in options and fold(options["measure"].text()) != "rss"
    numbers = all(cell.maybe_typed() for cells in columns.values() for cell in cells)
    if not numbers or {"target", "count"} & options.keys() or fold(last) == "y":
        return
    if len(responses) == 2 or (for_classes and len({cell.text() for cell in responses}) == len(responses)):
        by_name, by_position = (
            " / ".join(" ".join(cell.text() for cell in cells) for cells in lists)
            for lists in (columns.values(), zip(*columns.values()))
        )
        raise line.whole.error(
            f"If each list is a child, type: {by_name}. If each is a class, type: {by_position}. "
            f"If they are a table's columns, add: --target {last}"
        )


def from_text(text: Raw, options: Mapping[str, Raw]) -> Entries:
    if {"target", "count"} & options.keys():
        return {"data": text}
    is_short = "\n" in str(text.value) and len(str(text.value)) <= _MOST_TYPED
    if is_short and (nodes := _without_header(text)):
        return nodes
    from impcalc.kinds.split.pasted import node_keys
    from impcalc.read.tables.pasted import pasted_tables

    tables = pasted_tables(text)
    if not tables:
        return {"data": text}
    *_, before, last = ["", *tables[0].header]
    is_text = len(tables[0].header) > 2 and not any(cell.maybe_typed() for cell in tables[0].column(-2))
    if is_text and last != "N" and _FREQUENCY.fullmatch(fold(last)):
        return {"data": text, "target": text.holding(before), "count": text.holding(last)}
    return node_keys(*tables) or {"data": text}


def _without_header(text: Raw) -> Entries | None:
    """A line of numbers for each node, perhaps after a label; or labelled nodes, however the lines break."""
    lines = [line.strip() for line in str(text.value).splitlines() if line.strip()]
    one_line = " ".join(str(text.value).split())
    if not re.search(r"[^\W\deE]", re.sub(r"\b(?:out|of|vs)\b", "", one_line)):
        return read_nodes([" / ".join(lines).replace("/ vs /", "vs")])
    matches = [match for line in lines if (match := _LABELLED_LINE.fullmatch(line))]
    labels, values = [match["label"] for match in matches], [match["values"] for match in matches]
    are_nodes = len(matches) == len(lines) and not {"x", "y"} & set(map(fold, labels))
    if are_nodes and (nodes := _labelled_nodes(labels, values, text)):
        return nodes
    return _labelled(one_line, text) if re.search(r"[:(]", one_line) else None
