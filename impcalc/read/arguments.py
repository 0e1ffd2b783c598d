"""Numbers typed on the command line, as the keys that a problem file would have."""

import re
from collections.abc import Sequence
from itertools import pairwise
from os.path import exists, isfile

from impcalc.read import bank
from impcalc.read.commas import split_values
from impcalc.read.raw import Origin, Raw
from impcalc.read.unknown import has_unknown
from impcalc.working.errors import InputError, quoted
from impcalc.working.notation import plain

_CHILD, _SPLIT = "/", "vs"
# A slash that is no fraction bar, a lone | or ;, `vs`, or one bracketed group straight after another.
_SEPARATOR = re.compile(r"((?<!\S)/(?=\s|\d|$)|(?<!\S)[|;](?!\S)|(?<=\d)/(?!\S)|(?<!\S)[vV][sS]\.?(?!\S))")
_NEXT_GROUP = re.compile(r"(?<=[]})])[\s,]*(?=[\[{(])")
_ACCOUNTING = re.compile(r"\((\$[\d,.]+|[\d.]+)\)")  # (200) is -200
# These are compiled on first use, since a line of bare numbers needs neither.
_NEXT_PAIR = r"(?<=[\d%])(?:,?\s+|,(?!\d))(?=[^=]+=)"
_LETTER_TERM = (
    r"(?P<before>(?:[^=]+=)?(?:[^=]*,)?\(?[-+−*\d.]*)(?P<letter>[a-z?])(?P<after>\)?(?:,[-\d.,]*)?)"
)
_OPENING, _CLOSING = ("{", "[", "("), ("}", "]", ")")
ARGUMENTS = Origin("the arguments")


def is_file_argument(arguments: Sequence[str]) -> bool:
    """One argument with a letter in it names a file, unless it reads as values or as a tree."""
    if len(arguments) != 1:
        return False
    (word,) = arguments
    if word == "-" or isfile(word) or re.search(r"[^\W_]\.[A-Za-z]{2,5}$", word):
        return True
    has_letter = re.search(r"[^\W\d]", re.sub(r"\d[eE][-+]?\d|\bvs\b", "", word))
    if not has_letter:
        return False
    has_x = re.search(r"(?:^|\s)[-+\d.]*x(?:\s|$)", word)
    return not has_x and not re.search(r"[=<>≤≥→,]|: | then |\d\s+[-\d]|\d of \d", word)


def starts_with_a_file(first: str, second: str) -> bool:
    """The first of several arguments might instead be a class, or a dash for a missing value."""
    if first == "-":
        return bool(re.search(r"[=<>≤≥]", second))
    if first.isdecimal():  # most lines start so, and need no pattern compiled
        return isfile(first)
    return is_file_argument([first]) and ("." in first or exists(first) or first in bank.shipped())


def without_stated_answer(arguments: Sequence[str], of_nodes: bool) -> tuple[list[str], Raw | None]:
    """The arguments before a last `= VALUE`, and that value. `n = 200` is joined into one argument."""
    if not any("=" in word for word in arguments):
        return list(arguments), None
    # After a node's bare numbers only n names a figure, so in `2 4 k = 8` the k is unknown.
    if of_nodes and "=" in arguments and re.fullmatch(r"[^=]*[\d,] [a-mo-z] = \S+", " ".join(arguments)):
        return list(arguments[:-2]), argument(f"= {arguments[-1]}", arguments[-1])
    *others, last = words = _joined_at_equals(arguments)
    stated = re.fullmatch(r"(|x|[^\n]*[\d\s]x|[^\n]*\bx\b[^=<>\n]*\d) *= *([^\s=,]+)", last)
    if stated is None:
        return words, None
    before, value = stated.groups()
    # In `tree FILE x=3`, `y=2 x=3` and after a condition, x is a name.
    if before == "x" and (
        not others or is_file_argument(words[:1]) or "=" in others[-1] or re.search("[<>≤≥]", words[0])
    ):
        return words, None
    if before.strip():
        others.append(before.strip())
    return others, argument(f"= {value}", value)


def _joined_at_equals(arguments: Sequence[str]) -> list[str]:
    """The arguments with each `NAME = VALUE` as one, and likewise a last `= VALUE`."""
    words: list[str] = []
    for word in arguments:
        joins = words and (words[-1].endswith("=") or word.startswith("="))
        if joins and re.fullmatch(r"(?!x=?$)[^\W\d][\w ]*=?", words[-1]) and not isfile(words[-1]):
            words[-1] += word
        else:
            words.append(word)
    if len(words) > 1 and words[-2].endswith("="):
        words[-2:] = ["".join(words[-2:])]
    return words


def with_x_as_unknown(words: Sequence[str]) -> tuple[list[str], str]:
    """The words with x in place of any other lone letter, as in `p 1-p`; and that letter."""
    terms = [re.fullmatch(_LETTER_TERM, word) for word in words]
    letters = {term["letter"] for term in terms if term}
    if len(letters) != 1 or any(map(has_unknown, words)):
        return list(words), "x"
    (letter,) = letters
    renamed = [f"{term['before']}x{term['after']}" if term else word for word, term in zip(words, terms)]
    return renamed, "x" if letter == "?" else letter


def grouped_words(arguments: Sequence[str]) -> list[list[list[str]]]:
    """For each candidate between `vs`, and each of its parts between slashes, the words."""
    splits: list[list[list[str]]] = [[[]]]
    for word in _words(arguments):
        if word == _SPLIT:
            splits.append([[]])
        elif word == _CHILD:
            splits[-1].append([])
        else:
            splits[-1][-1].append(word)
    parts = [words for children in splits for words in children]
    if not all(parts):
        raise InputError(
            "Numbers must stand on both sides of each / and vs, as in: 80 120 / 20 180", ARGUMENTS.name
        )
    _refuse_eaten_dollars([word for words in parts for word in words])
    return splits


def bare_values(parts: Sequence[Sequence[str]]) -> list[list[Raw]]:
    """Each part's values that have no name. Their commas all do the same job."""
    thousands = any(map(_groups_thousands, parts))
    found = []
    for words in parts:
        bare = " ".join(word for word in words if "=" not in word)
        listed = typed_list(part_of(words).holding(bare), "numbers", thousands) if bare else []
        found.append([argument(word) for value in listed for word in value.text().split() or [""]])
    return found


def typed_list(raw: Raw, wanted: str, thousands: bool = False) -> list[Raw]:
    """A list from a file, or one typed with commas or spaces between its values."""
    if not isinstance(raw.value, str):
        return raw.items(wanted)
    with raw.blamed():
        values = split_values(_unbracketed(raw.value.strip()), thousands)
    return raw.holding([raw.holding(value) for value in values]).items(wanted)


def _unbracketed(text: str) -> str:
    inside = text[1:-1]
    is_enclosed = text.startswith(_OPENING) and text.endswith(_CLOSING) and not {"(", ")"} & set(inside)
    return inside if is_enclosed else text


def _words(arguments: Sequence[str]) -> list[str]:
    """The values and `NAME=VALUE` pairs, without brackets, and with each separator as / or vs."""
    words: list[str] = []
    for argument in arguments:
        for index, piece in enumerate(_SEPARATOR.split(argument)):
            if index % 2:
                words.append(_SPLIT if piece[0].isalpha() else _CHILD)
            elif "=" in piece:
                words += re.split(_NEXT_PAIR, piece.strip())
            else:
                piece = _ACCOUNTING.sub(r"-\1", piece) if len(arguments) > 1 or " " in piece else piece
                words += plain(_NEXT_GROUP.sub(" / ", piece)).split()
    separated = words[:1]
    for before, word in pairwise(words):
        if before.rstrip(",").endswith(_CLOSING) and word.startswith(_OPENING):
            separated.append(_CHILD)
        separated.append(word)
    stripped = [word if "=" in word else word.strip("{}[]()") for word in separated]
    return [word for word in stripped if word.strip(",")]


def _refuse_eaten_dollars(words: Sequence[str]) -> None:
    for word in words:
        if re.fullmatch(r",\d.*|00+,?", word):
            raise argument(word).error(
                "The start of this number is missing. The shell removes a $ and the digits after it: "
                "leave the $ out, or put the amount in single quotes."
            )


def _groups_thousands(words: Sequence[str]) -> bool:
    numbers = [word for word in words if "=" not in word]
    return len(numbers) > 1 and any(
        argument(word).maybe_typed() for word in numbers if "," in word.strip(",")
    )


def argument(word: str, value: str | None = None) -> Raw:
    return Raw(word if value is None else value, Origin(f"argument {quoted(word)}"))


def part_of(words: Sequence[str]) -> Raw:
    return Raw(None, Origin(f"arguments {quoted(' '.join(words[:40]))}"))
