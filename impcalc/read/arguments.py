"""Numbers typed on the command line, as the keys that a problem file would have."""

import re
from collections.abc import Sequence
from itertools import pairwise
from os.path import isfile

from impcalc.read.numbers import CURRENCIES, plain
from impcalc.read.raw import Origin, Raw
from impcalc.working.errors import InputError, quoted
from impcalc.working.labels import letter
from impcalc.working.numbers import is_whole

_CHILD, _SPLIT = "/", "vs"
# A slash that is no fraction bar, `vs`, or one bracketed group straight after another.
_SEPARATOR = re.compile(r"((?<!\S)/(?=\s|\d|$)|(?<=\d)/(?!\S)|(?<!\S)[vV][sS]\.?(?!\S))")
_NEXT_GROUP = re.compile(r"(?<=[]})])[\s,]*(?=[\[{(])")
_NEXT_PAIR = re.compile(r"(?<=[\d%])(?:,?\s+|,(?!\d))(?=[^=]+=)")
_ACCOUNTING = re.compile(r"\((\$[\d,.]+|[\d.]+)\)")  # (200) is -200
_BRACKETS = "{}[]()"
_ORIGIN = Origin("the arguments")


def is_file_argument(arguments: Sequence[str]) -> bool:
    """One argument with a letter in it names a file, unless it reads as numbers."""
    if len(arguments) != 1:
        return False
    (word,) = arguments
    if not re.search(r"[^\W\d]", re.sub(r"\d[eE][-+]?\d|\bvs\b", "", word)):
        return word == "-" or isfile(word)
    return isfile(word) or not re.search(r"=|\d[\s,]+[-\d]", word) or bool(re.search(r"\.[A-Za-z]+$", word))


def read_arguments(arguments: Sequence[str]) -> Raw:
    """A `node`, the `children` of one split, or several `splits`."""
    splits: list[list[list[str]]] = [[[]]]
    for word in _words(arguments):
        if word == _SPLIT:
            splits.append([[]])
        elif word == _CHILD:
            splits[-1].append([])
        else:
            splits[-1][-1].append(word)
    nodes = [words for children in splits for words in children]
    if not all(nodes):
        raise InputError(
            "Numbers must stand on both sides of each / and vs, as in: 80 120 / 20 180", _ORIGIN.name
        )
    _refuse_mixed_commas(nodes)
    candidates = [Raw([_node(words) for words in children], _ORIGIN) for children in splits]
    if len(splits) > 1:
        return Raw({"splits": Raw({letter(i): raw for i, raw in enumerate(candidates)}, _ORIGIN)}, _ORIGIN)
    return Raw({"children": candidates[0]} if len(nodes) > 1 else {"node": _node(nodes[0])}, _ORIGIN)


def typed_list(raw: Raw, wanted: str) -> list[Raw]:
    """A list from a file, or one typed in an option with commas or spaces between its values."""
    if not isinstance(raw.value, str):
        return raw.items(wanted)
    words = raw.value.strip().strip(_BRACKETS).split()
    spaced = len(words) > 1 and not any(word.endswith(",") for word in words)
    if spaced and ("," not in raw.value or all(raw.holding(word).maybe_typed() for word in words)):
        return [raw.holding(word) for word in words]
    if re.search(rf",0\d\d\b|[{CURRENCIES}]\d+,\d{{3}}", raw.value):
        raise raw.error("Here a comma separates values. Write thousands without one, as in 1000,2500.")
    return [raw.holding(word.strip()) for word in " ".join(words).split(",")]


def _words(arguments: Sequence[str]) -> list[str]:
    words: list[str] = []
    for argument in arguments:
        for index, piece in enumerate(_SEPARATOR.split(argument)):
            if index % 2:
                words.append(_CHILD if piece == _CHILD else _SPLIT)
            elif "=" in piece:
                words += _NEXT_PAIR.split(piece.strip())
            else:
                piece = _ACCOUNTING.sub(r"-\1", piece) if len(arguments) > 1 or " " in piece else piece
                words += plain(_NEXT_GROUP.sub(" / ", piece)).split()
    separated = words[:1]
    for before, word in pairwise(words):
        if before.rstrip(",")[-1:] in ("}", "]", ")") and word[0] in "{[(":
            separated.append(_CHILD)
        separated.append(word)
    return [bare for word in separated if (bare := word if "=" in word else word.strip(_BRACKETS)).strip(",")]


def _refuse_mixed_commas(nodes: list[list[str]]) -> None:
    numbers = [[word for word in words if "=" not in word] for words in nodes]
    grouping = [word for words in numbers if len(words) > 1 for word in words if "," in word.strip(",")]
    separating = [
        word for words in numbers for word in words if word.endswith(",") or (len(words) == 1 and "," in word)
    ]
    for word in (word for words in numbers for word in words):
        if re.fullmatch(r",\d.*|00+,?", word):
            raise _argument(word).error(
                "The start of this number is missing. The shell removes a $ and the digit after it: "
                "leave the $ out, or put the amount in single quotes."
            )
    for word in grouping:
        if separating or not _argument(word).maybe_typed():
            raise _argument(word).error(
                "Commas and spaces are mixed, so this could be one number or several. "
                "Separate the values with spaces alone, as in: 1000 3000"
            )


def _argument(word: str, value: str | None = None) -> Raw:
    return Raw(word if value is None else value, Origin(f"argument {quoted(word)}"))


def _node(words: list[str]) -> Raw:
    node = Raw(None, Origin(f"arguments {quoted(' '.join(words[:40]))}"))
    bare = [word.strip(",") for word in words if "=" not in word]
    values = typed_list(_argument(bare[0]), "") if len(bare) == 1 else [_argument(word) for word in bare]
    named: dict[str, Raw] = {}
    for word in words:
        if "=" in word:
            name, _, value = word.rpartition("=")
            if name.strip() in named or not name.strip():
                raise _argument(word).error("The name is empty or comes twice. Write each as in: fraud=100")
            named[name.strip()] = _argument(word, value.rstrip(","))
    if not named:
        _refuse_hidden_slash(values)
        return node.holding(values)
    if values and list(named) != ["n"]:
        raise values[0].error(
            "Name every count or none, as in: fraud=100 legitimate=300. Put quotes round a name with spaces."
        )
    return node.holding({**named, "shares": node.holding(values)} if values else named)


def _refuse_hidden_slash(values: list[Raw]) -> None:
    """In `2 3 4/9 11 13` the slash could be a fraction bar or the line between two children."""
    texts = [value.text() for value in values]
    fractions = [value for value in values if "/" in value.text() and value.typed()]
    if fractions and any(
        "/" not in v.text() and v.typed().value and is_whole(v.typed().value) for v in values
    ):
        raise fractions[0].error(
            f"This could be the fraction {fractions[0].text()} or the line between two children. "
            f"For children, write: {' '.join(texts[:40]).replace('/', ' / ')}. "
            f"For a fraction, write it as a decimal ({float(fractions[0].typed().value):.6g}) or use "
            "a problem file."
        )
