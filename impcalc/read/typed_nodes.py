"""Nodes and splits typed on one line, as the keys that a problem file would have."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from impcalc.core.measures import MEASURES
from impcalc.read.arguments import ARGUMENTS, argument, bare_values, grouped_words, part_of
from impcalc.read.fields import key_named
from impcalc.read.forms import NodeKeys
from impcalc.read.raw import Raw
from impcalc.read.unknown import is_guess
from impcalc.working.labels import Spellings, fold, letter
from impcalc.working.numbers import is_whole

NODE_NAME = re.compile(
    r"(?:node|leaf|region|child|branch|group|side|r)[ _]?(?:\d+|[a-z])|.*\b(?:left|right)\b.*"
)
PARENT_NAME = re.compile(r"(?:the )?(?:parent|root)(?: node)?|total|all|overall|before(?: (?:the )?split)?")
_OUT_OF = re.compile(r"(\S+) (?:out )?(?:of|in) (\S+)", re.IGNORECASE)
_SPREADS = ("var", "variance", "sd")
_NODE_KEYS = {"p": "shares", "share": "shares", "ybar": "mean", "sse": "rss", "ssr": "rss"}


def read_nodes(arguments: Sequence[str]) -> dict[str, Raw]:
    """A `node`, the `children` of one split, or several `splits`."""
    splits = grouped_words(arguments)
    parts = [words for children in splits for words in children]
    values = bare_values(parts)
    nodes = iter(map(_node, parts, values))
    candidates = [[next(nodes) for _ in children] for children in splits]
    if len(splits) > 1:
        rivals = {letter(k): Raw(children, ARGUMENTS) for k, children in enumerate(candidates)}
        return {"splits": Raw(rivals, ARGUMENTS)}
    return {"children": Raw(candidates[0], ARGUMENTS)} if len(parts) > 1 else {"node": candidates[0][0]}


def split_keys(nodes: Mapping[str, Raw], where: Raw) -> dict[str, Raw]:
    """Named nodes as the `children` of a split, and its `parent` where a name says so."""
    children = {name: node for name, node in nodes.items() if not PARENT_NAME.fullmatch(fold(name))}
    parent = next((node for name, node in nodes.items() if name not in children), None)
    if parent is None:
        return {"children": where.holding(children)}
    return {"parent": parent, "children": where.holding(children)} if children else {"node": parent}


def _node(words: list[str], values: list[Raw]) -> Raw:
    node = part_of(words)
    named = _named(words)
    if out_of := _OUT_OF.fullmatch(" ".join(value.text() for value in values)):
        part, whole = values[0], values[-1]
        is_share = "%" in out_of[1] or (0 < part.typed().value < 1 and not is_guess(part))
        return node.holding({**named, "n": whole, "shares" if is_share else "events": part})
    if spread := next((name for name in named if "n" in named and fold(name) in _SPREADS), None):
        raise named[spread].error(
            "A variance may be over n or over n − 1. Multiply it by that, and give the RSS, "
            "as in: n=5 mean=3 rss=8"
        )
    if not named:
        return node.holding(_unnamed(values))
    if values and list(named) != ["n"]:
        raise values[0].error(
            "Name every count or none, as in: fraud=100 legitimate=300. Beside shares, give the node's size, "
            "as in: n=40 0.3 0.7 / n=60 0.2 0.8"
        )
    if not values:
        return node.holding(named)
    n = named["n"].typed().value
    numbers = [value.typed().value for value in values]
    if len(values) > 1 and sum(numbers) == n and n > 1:
        return node.holding({**named, "counts": node.holding(values)})
    if len(values) == 1 and numbers[0] > 1:
        return node.holding({**named, "events": values[0]})
    return node.holding({**named, "shares": node.holding(values)})


def _named(words: list[str]) -> dict[str, Raw]:
    """Classes with their counts. Beside n, the textbook's names for a node's figures are its keys."""
    named: dict[str, Raw] = {}
    for word in (word for word in words if "=" in word):
        name, _, value = (piece.strip() for piece in word.rpartition("="))
        if name in named or not name:
            raise argument(word).error("The name is empty or comes twice. Write each as in: fraud=100")
        named[name] = argument(word, value.rstrip(","))
    are_figures = "n" in named or (len(named) == 1 and fold(next(iter(named))) in MEASURES)
    return {figure_key(name): raw for name, raw in named.items()} if are_figures else named


def figure_key(name: str) -> str:
    """The key of a node that a name stands for, or else the name."""
    key = key_named(name, NodeKeys.__struct_fields__) or _NODE_KEYS.get(fold(name))
    return key or ("impurity" if fold(name) in MEASURES else name)


def _unnamed(values: list[Raw]) -> list[Raw] | dict[str, Raw]:
    """Numbers; each row's class, as in `A B B`; or counts and classes, as in `80 fraud 120 honest`."""
    values = [value.holding(part) for value in values for part in _parted(value)]
    is_word = [bool(re.match(r"[^\W\d]", value.text())) and value.text() != "x" for value in values]
    if len(values) > 1 and all(is_word):
        tally = Counter(map(Spellings(), (value.text() for value in values)))
        return {"counts": values[0].holding({name: values[0].holding(str(n)) for name, n in tally.items()})}
    runs = [list(run) for _, run in groupby(zip(is_word, values), key=lambda pair: pair[0])]
    labels = [" ".join(value.text() for _, value in run).rstrip(":") for run in runs if run[0][0]]
    counts = [value for word, value in zip(is_word, values) if not word]
    if len(runs) == 2 * len(counts) == 2 * len(set(labels)) and len(counts) in range(2, 21):
        return {"counts": values[0].holding(dict(zip(labels, counts)))}
    _refuse_hidden_slash(values)
    return values


def _parted(value: Raw) -> Sequence[str]:
    """`30:70` is two counts, and `5Y` a count and its class. `5k` and `2x` stay whole."""
    if re.fullmatch(r"\d+(?::\d+)+", value.text()):
        return value.text().split(":")
    counted = re.fullmatch(r"(\d+)([YN]|[Yy]es|[Nn]o)", value.text())
    return counted.groups() if counted else [value.text()]


def _refuse_hidden_slash(values: list[Raw]) -> None:
    """In `2 3 4/9 11 13` the slash could be a fraction bar or the line between two children."""
    texts = [value.text() for value in values]
    fractions = [value for value in values if "/" in value.text() and value.typed()]
    others = (value.typed().value for value in values if "/" not in value.text())
    if fractions and any(number and is_whole(number) for number in others):
        raise fractions[0].error(
            f"This could be the fraction {fractions[0].text()} or the line between two children. "
            f"For children, write: {' '.join(texts[:40]).replace('/', ' / ')}. "
            f"For a fraction, write it as a decimal ({float(fractions[0].typed().value):.6g}) or use "
            "a problem file."
        )
