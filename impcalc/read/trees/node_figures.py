"""What an outline says of one node: `9.2`, `18 lapsed, 72 renewed`, `n = 40, mean = 9.2`, `RSS 330`."""

import re

from impcalc.read.amounts import parse_amount
from impcalc.read.commas import typed_list
from impcalc.read.raw import Raw
from impcalc.read.trees.outline_lines import ARROW
from impcalc.read.trees.sketch import Sketch
from impcalc.read.vocabulary import LEAF_ROWS, MAYBE_SIZE, SIZE, means
from impcalc.working.errors import quoted
from impcalc.working.labels import fold, keyword
from impcalc.working.notation import CURRENCIES, plain
from impcalc.working.numbers import decimal, in_full, is_whole

_SYNONYMS = {
    "n": "n size total samples",
    "mean": "mean ȳ ŷ average avg prediction predicted value mean_response",
    "rss": "rss sse",
    "errors": "errors error misclassified misclassifications wrong",
    "deviance": "deviance dev",
    "loss": "loss",
    "sum": "sum σy",
    "sum_squares": "sum_squares sumsq σy2",
    "impurity": "impurity gini entropy g d e",
    "p": "p probability prob",
}
_FIGURES = {name: figure for figure, names in _SYNONYMS.items() for name in names.split()}
_ALSO_CLASSES = {"N", "G", "D", "E", "P", "g", "d", "e", "loss", "Loss"}
_LOSSES = ("rss", "errors", "deviance", "loss")
_NUMBER = (
    rf"[-+]?[{CURRENCIES}]?(?:\d{{1,3}}(?:,\d{{3}})+|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?(?:/\d+)?%?"
)
_LIST = re.compile(rf"(?:(?P<key>\w+) ?[=:] ?)?[\[({{] ?(?P<items>{_NUMBER}(?:(?:, ?| ){_NUMBER})+) ?[\])}}]")
# What says only that a node is a leaf, or that a prediction follows.
_NOISE = re.compile(
    r"\((?:a )?(?:leaf|terminal)(?: node)?\)|^(?:leaf|terminal)(?: node)?\b(?! ?\w+$| \d)|\*$|(?<![A-Z])\.$"
    r"|(?-i:\bleaf \d+)(?= ?[(→:;-])|\b(?:predicts?|return|classify as)\b:?",
    re.IGNORECASE,
)
# What parts one figure from the next.
_BETWEEN = re.compile(
    rf",(?!\d{{3}}\b)|[;(){{}}\[\]]|{ARROW}| / "
    r"|(?<=[\d%]) (?=[^\d,=:]+[=≈:])"  # n=40 mean=9.2
    rf"|(?: and| with)? (?={_NUMBER} [^\W\d])(?<![=≈:] )"
)
REGION = re.compile(r"(?:R|Region |Leaf |Node |[LT])_?[\d₀-₉]+", re.IGNORECASE)


class NodeDescription:
    """What a text says of a node, sorted into a list, named figures, class counts, bare numbers and words."""

    def __init__(self, text: str, place: Raw) -> None:
        self.place = place
        self.listed: list[Raw] = []
        self.list_name = ""
        self.named: dict[str, Raw] = {}  # under the keys of _SYNONYMS
        self.counts: dict[str, Raw] = {}  # by class
        self.numbers: list[Raw] = []
        self.words: list[str] = []
        if "…" in text and "below" in text:
            raise place.error("The tree is cut short here. Print it again with --full, and paste that.")
        self.text = text = " ".join(_NOISE.sub("", plain(text)).split())
        text = re.sub(rf"\b(y|values|responses) ?[=:]? ?({_NUMBER}(?:, {_NUMBER})+)", r"\1 = [\2]", text)
        if found := _LIST.search(text):
            self.listed = typed_list(place.holding(found["items"]), "numbers")
            self.list_name = found["key"] or ""
            text = f"{text[: found.start()]};{text[found.end() :]}"
        text = re.sub(r"(\d+) (?:out )?of (\d+)(?: (?:are |is )?([^\W\d][^,;)]*))?", _as_counts, text)
        pairs = [pair for piece in _BETWEEN.split(text) if (pair := self._sort_piece(piece.strip(" :")))]
        has_classes = any(keyword(name) not in _FIGURES for name, _ in pairs)
        for name, value in pairs:
            figure = None if has_classes and name in _ALSO_CLASSES else _FIGURES.get(keyword(name))
            if (self.named if figure else self.counts).setdefault(figure or name, value) is not value:
                raise place.error(f"{quoted(name)} comes twice on this line. Give it once.")
        self._find_size()

    def _sort_piece(self, piece: str) -> tuple[str, Raw] | None:
        """Keep a bare number or word with its like. A number that has a name is returned with it."""
        holding = self.place.holding
        # `Group 2` is a name, unless it stands among others like it: `lapsed 18, renewed 72`.
        is_count = len(re.findall(rf"[^\W\d] {_NUMBER}", self.text)) > 1
        sign = " ?[=≈:] ?| is | of "
        if is_count or keyword(piece.rpartition(" ")[0]) in _FIGURES:
            sign += "| "
        if re.fullmatch(rf"{_NUMBER}(?: {_NUMBER})*", piece):
            self.numbers += map(holding, piece.split())
        elif re.search(r"\d ?(?:[kK]|thousand|million)$", piece) and (amount := parse_amount(piece)):
            self.numbers.append(holding(in_full(amount.value)))
        elif match := re.fullmatch(rf"({_NUMBER}) ([^\W\d].*)", piece):
            return match[2], holding(match[1])
        elif match := re.fullmatch(rf"(.+?)(?:{sign})({_NUMBER})", piece):
            return match[1], holding(match[2])
        elif piece:
            *names, word = re.split(r" ?= ?|: ", piece)
            self.words += [*filter(REGION.fullmatch, names), word]
        return None

    def _find_size(self) -> None:
        """Take a first count for the node's size n, where it counts observations and no class.

        `40 claims, 12 fraud` begins with a size; `12 claims, 88 no claim` and `9 homes, 3 cars` do not.
        """
        if "n" in self.named or not self.counts:
            return
        (name, count), *others = self.counts.items()
        opposed = any(_denies(other) or means(other, SIZE) for other, _ in others)
        largest = all(count.number() >= other.number() for _, other in others)
        says_more = others or self.named or self.numbers or self.words or self.listed
        is_one_of_two_classes = opposed and len(others) == 1
        if _counts_rows(name) and says_more and largest and not is_one_of_two_classes:
            self.named["n"] = self.counts.pop(name)


def _denies(name: str) -> bool:
    return name.lower().startswith(("no", "without", "zero")) or name.lower().endswith("free")


def _counts_rows(name: str) -> bool:
    """Whether a word after a number, as in `40 policies`, counts observations and names no class."""
    return means(name, SIZE, MAYBE_SIZE, LEAF_ROWS)


def _as_counts(match: re.Match[str]) -> str:
    """Rewrite `18 of 90 lapsed` as `n = 90; lapsed = 18`."""
    name = match[3] if match[3] and not _counts_rows(match[3]) else "event"
    return f"n = {match[2]}; {name} = {match[1]}"


def describe(sketch: Sketch, text: str, losses: bool) -> None:
    """Put what the text says into the sketch. With `losses`, a bare number is the node's RSS or errors."""
    found = NodeDescription(text, sketch.place)
    named, bare = found.named, _bare_number(found, text)
    if stated := next((named[key] for key in _LOSSES if key in named), None):
        sketch.loss = stated.number(0)
    elif losses and bare:
        sketch.loss, bare = bare.number(0), None
    if bare and re.match(rf"[^\d(]+\({_NUMBER}\)", found.text):
        bare = None  # in `fraud (0.8)` the class is the prediction
    mean = named.get("mean", bare)
    sketch.node = _node(found, mean)
    if sketch.node is None and (predicted := mean or named.get("p")):
        sketch.number = predicted.number()
    if sketch.number is not None:
        sketch.name, sketch.word = ", ".join(found.words), ""
    elif found.words:
        *names, sketch.word = sorted(found.words, key=lambda word: not REGION.fullmatch(word))
        sketch.name = ", ".join(names)
    if sketch.node is None and "n" in named and not sketch.name:
        sketch.name = f"n = {named['n'].whole(1)}"


def _bare_number(found: NodeDescription, text: str) -> Raw | None:
    """The one number that is neither a count nor a named figure. Several are taken as a list."""
    error = found.place.error
    if len(found.numbers) > 1 and not found.listed:
        if found.counts:
            raise error(f"Name every number in {quoted(text)} or none, as in: 18 lapsed, 72 renewed")
        found.listed = found.numbers
    if len(found.counts) == 1 and not found.listed and not _is_count(found):
        name, value = found.counts.popitem()  # as in `R1 = 5.11` or `0.24 claims`
        if found.numbers:
            raise error(f"{quoted(text)} holds two numbers. Name them, as in: n = 40, mean = 9.2")
        found.numbers.append(value)
        if REGION.fullmatch(name):
            found.words.append(name)
    if len(found.numbers) != 1:
        return None
    (bare,) = found.numbers
    if "/" in bare.text():
        raise error(
            f"{bare.text()} could be two counts or a fraction. "
            f"Write [{bare.text().replace('/', ', ')}] or {decimal(bare.number())}."
        )
    return bare


def _is_count(found: NodeDescription) -> bool:
    """Whether the one class is a part of the size n."""
    ((name, value),) = found.counts.items()
    if "n" not in found.named or REGION.fullmatch(name):
        return False
    is_part = is_whole(value.number()) and 0 <= value.number() <= found.named["n"].number()
    return is_part or "%" in value.text()


def _node(found: NodeDescription, mean: Raw | None) -> Raw | None:
    """The node's observations, in the form that a problem file would give them."""
    holding, named = found.place.holding, found.named
    size = {"n": named["n"]} if "n" in named else {}
    if found.listed or found.counts:
        return _node_of_amounts(found, size)
    if size and mean and (rss := named.get("rss") or named.get("deviance")):
        return holding({**size, "mean": mean, "rss": rss})
    if size and "p" in named:
        return holding({**size, "shares": holding([named["p"]])})
    others = {key: value for key, value in named.items() if key in ("sum", "sum_squares", "impurity", "rss")}
    return holding({**size, **others}) if size and others and not mean else None


def _node_of_amounts(found: NodeDescription, size: dict[str, Raw]) -> Raw:
    """A node from its list of responses, or from its class counts or shares."""
    holding, named = found.place.holding, found.named
    amounts = found.listed or list(found.counts.values())
    given = holding(found.listed or found.counts)
    are_shares = any("%" in item.text() or 0 < item.number() < 1 for item in amounts)
    if found.list_name in ("values", "y", "responses") or (found.listed and "mean" in named):
        return holding({**size, "values": given})
    if are_shares:
        return holding({**size, "shares": given}) if size else given
    if len(amounts) == 1:
        ((name, count),) = found.counts.items()
        rest = holding(in_full(size["n"].number() - count.number()))
        other = "not other" if fold(name) == "other" else "other"
        return holding({"counts": holding({name: count, other: rest})})
    if found.counts:
        return holding({**size, "counts": given})
    if size:
        are_values = size["n"].number() == len(amounts) != sum(item.number() for item in amounts)
        return holding({**size, "values" if are_values else "counts": given})
    return given
