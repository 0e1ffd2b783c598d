"""A typed line as a table. Each part between slashes is a row, and `NAME=a,b,c` is a column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from impcalc.read import vocabulary as v
from impcalc.read.commas import could_be_list, typed_list
from impcalc.read.raw import Origin, Raw
from impcalc.read.typed.table import TypedColumn, TypedTable, Way, is_blank, is_number
from impcalc.read.typed.words import SLASH, VERSUS, argument, as_pair, is_condition, refuse_eaten_dollars
from impcalc.working.errors import quoted
from impcalc.working.labels import fold, letter
from impcalc.working.notation import plain

# A slash that is no fraction bar, a lone | or ;, or one bracketed group straight after another.
_NEXT_PART = re.compile(
    r"(?<!\S)//?(?=\s|\d|$)|(?<!\S)\|(?!\S)|;(?!\S)|(?<=\d)/(?!\S)|(?<=[]})])[\s,]*(?=[\[{(])"
)
_ACCOUNTING = re.compile(r"\((\$[\d,.]+|[\d.]+)\)")  # (200) is -200
_NO_BRACKETS = dict.fromkeys(map(ord, "{}[]()"))
_NODE_LABELS = (v.NAMED_NODE, v.SIDE, v.PARENT)
_LONGEST_LABEL, _LONGEST_WITH_COLON = 3, 12  # words


@dataclass
class _Part:
    """What stands between two slashes or labels."""

    split: str
    label: str = ""
    words: list[str] = field(default_factory=list)
    pairs: list[tuple[str, Raw]] = field(default_factory=list)
    values: list[Raw] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.words and not self.pairs

    @property
    def place(self) -> Raw:
        typed = [*self.words, *(f"{name}={value.text()}" for name, value in self.pairs)]
        return Raw("", Origin(f"arguments {quoted(' '.join(typed[:40]))}"))


def line_tables(words: Sequence[str], place: Raw) -> list[TypedTable]:
    """The line as a table; or as two, where its commas could part values or group thousands."""
    conditions = [argument(word) for word in words if is_condition(word)]
    others = [word for word in words if not is_condition(word) and not (conditions and fold(word) == VERSUS)]
    parts = _parts(list(_tokens(others)), place)
    _read_bare_words(parts)
    tests = [TypedColumn("condition", conditions)] if conditions else []
    values = [value for part in parts for _, value in part.pairs if "," in value.text()]
    tables = []
    for way, numbers, doubt in _jobs_of_commas(values):
        columns = [*_columns(parts, numbers), *tests]
        tables.append(TypedTable(columns, place, is_typed=True, ways=way, doubt=doubt))
    return tables


def _tokens(words: Sequence[str]) -> Iterator[str]:
    """The pairs, separators and bare values, without brackets."""
    for is_pair, run in groupby(words, lambda word: "=" in word):
        if is_pair:
            yield from run
            continue
        # In quotation marks, the words of a class stay together.
        text = " ".join(word.replace(" ", "\0") if word.replace(" ", "").isalpha() else word for word in run)
        text = _with_groups_parted(text)
        text = _NEXT_PART.sub(" / ", _ACCOUNTING.sub(r"-\1", text) if " " in text else text)
        for token in plain(re.sub(r":(?=\D)|(?<=\D):", ": ", text)).split():
            is_function = token[0].isalpha() and token.rstrip(":").endswith(")") and "(" in token  # P(fraud)
            bare = (token if is_function else token.translate(_NO_BRACKETS)).replace("\0", " ")
            if bare.strip(","):
                yield VERSUS if bare.lower().rstrip(".") == VERSUS else bare


def _with_groups_parted(text: str) -> str:
    """Slashes between equal groups of counts, as in `80:120 20:180` and `80 120, 20 180`."""
    for between, within in ((" ", ":"), (", ", " "), (" and ", " ")):
        groups = [group.split(within) for group in text.split(between)]
        are_counts = all(count.isdigit() for group in groups for count in group)
        if are_counts and len(groups) > 1 and len(set(map(len, groups))) == 1 and len(groups[0]) > 1:
            return f" {SLASH} ".join(map(" ".join, groups))
    return text


def _parts(tokens: Sequence[str], place: Raw) -> list[_Part]:
    parts = [_Part(letter(0))]
    at = 0
    while at < len(tokens):
        token, last = tokens[at], parts[-1]
        length = _label_length(tokens, at)
        label = " ".join(tokens[at : at + length]).rstrip(":")
        if token == SLASH:
            parts.append(_Part(last.split))
        elif token == VERSUS:
            parts.append(_Part(letter(len({part.split for part in parts}))))
        elif label and v.means(label, v.NAMED_SPLIT):
            parts[-1:] = [*([] if last.is_empty else [last]), _Part(label.split()[-1])]
        elif label:
            parts[-1:] = [*([] if last.is_empty else [last]), _Part(last.split, label)]
        elif pair := as_pair(token):
            last.pairs.append(pair)
        else:
            last.words.append(token)
        at += length or 1
    if len(parts) > 1 and any(part.is_empty for part in parts):
        raise place.error("Numbers must stand on both sides of each / and vs, as in: 80 120 / 20 180")
    return parts


def _label_length(tokens: Sequence[str], at: int) -> int:
    """How many tokens from here name a node or a split, as `Left`, `Node 1` and `Urban:` do."""
    if not tokens[at][0].isalpha() or tokens[at] == VERSUS:
        return 0
    run: list[str] = []
    for token in tokens[at : at + _LONGEST_WITH_COLON]:
        follows_number = run and not run[-1][0].isalpha()
        if "=" in token or token in (SLASH, VERSUS) or follows_number:
            break
        run.append(token)
        if token.endswith(":"):
            return len(run)
    for length in range(min(len(run), _LONGEST_LABEL), 0, -1):
        label, rest = " ".join(run[:length]), tokens[at + length :]
        has_figures = bool(rest) and ("=" in rest[0] or not rest[0][0].isalpha())
        if v.means(label, v.NAMED_SPLIT) or (has_figures and v.means(label, *_NODE_LABELS)):
            return length
    return 0


def _read_bare_words(parts: Sequence[_Part]) -> None:
    """Give each part its values, or the names that its words give them. Their commas all do one job."""
    thousands = any(_groups_thousands(part.words) for part in parts)
    for part in parts:
        refuse_eaten_dollars([*part.words, *(value.text() for _, value in part.pairs)])
        text = " ".join(word.replace(" ", "\0") for word in part.words)
        listed = typed_list(part.place.holding(text), "numbers", thousands) if text else []
        words = [word.replace("\0", " ") for value in listed for word in value.text().split() or [""]]
        words = _classes_among(words, text)
        pieces = [piece for word in words for piece in _parted(word)]
        values, setting = _closing_setting(list(map(argument, _with_names_joined(pieces))))
        pairs = _events_out_of_n(values) or _counts_with_names(values)
        part.pairs += [*pairs, *setting]
        part.values = [] if pairs else values


def _classes_among(words: Sequence[str], text: str) -> list[str]:
    """In a list of classes, a name of several words needs commas or quotes round it."""
    if len(words) < 3 or not all(word.replace(" ", "").isalpha() for word in words):
        return list(words)
    if ", " in text and text.count(" ") > text.count(", ") and " and " not in text:
        return [name.replace("\0", " ").strip() for name in text.split(",")]
    if len(set(words)) > 2 and any(len(word) > 1 and v.means(word, v.FILLER, v.MODIFIER) for word in words):
        raise argument(" ".join(words)).error(
            "It is not clear where each class's name ends. Put commas between the classes."
        )
    return list(words)


def _groups_thousands(words: Sequence[str]) -> bool:
    return len(words) > 1 and any(argument(word).maybe_typed() for word in words if "," in word.strip(","))


def _parted(word: str) -> list[str]:
    """`30:70` is two counts, and `5Y` a count and its class."""
    if all(map(str.isdigit, word.split(":"))):
        return word.split(":")
    name = word.lstrip("0123456789")
    is_counted = name != word and name in ("Y", "N", "Yes", "No", "yes", "no")
    return [word.removesuffix(name), name] if is_counted else [word]


def _with_names_joined(words: Sequence[str]) -> list[str]:
    """`no claim`, `class A` and `high risk` are each one class. An `and` only parts two values."""
    joined: list[str] = []
    for at, word in enumerate(words):
        parts_two = word == "and" and (at == len(words) - 2 or words[0].isalpha())
        if joined and word[:1].isalpha() and _is_one_name(joined[-1], word):
            joined[-1] += f" {word}"
        elif not parts_two:
            joined.append(word)
    return joined


def _is_one_name(first: str, second: str) -> bool:
    is_denial = v.means(first, v.DENIAL) and v.means(second, v.EVENT)
    return is_denial or v.means(first, v.CLASS_NOUN) or (first.isalpha() and v.means(second, v.RISK_NOUN))


def _closing_setting(values: Sequence[Raw]) -> tuple[list[Raw], list[tuple[str, Raw]]]:
    """The values less the `base 2` of `30 70 base 2`; and that as a name with its value."""
    runs = [list(run) for _, run in groupby(values, lambda value: is_number(value) or value.value == "e")]
    if len(runs) == 3 and len(runs[0]) > 1 and len(runs[2]) == 1 and is_number(values[0]):
        name = " ".join(map(Raw.text, runs[1]))
        if len(name) > 1 and v.means(name, *v.SETTINGS.values()):
            return runs[0], [(name, values[-1])]
    return list(values), []


def _events_out_of_n(values: Sequence[Raw]) -> list[tuple[str, Raw]]:
    """`10 of 60`, `40% out of 200`, and with names `10 fraud of 60 claims` or `10 of 60 lapsed`."""
    words = [value.text().lower() for value in values]
    numbers = [at for at, value in enumerate(values) if is_number(value)]
    if "of" not in words or len(numbers) != 2 or numbers != [0, words.index("of") + 1]:
        return []
    before = " ".join(value.text() for value in values[1 : numbers[1] - 1] if value.text().lower() != "out")
    after = " ".join(value.text() for value in values[numbers[1] + 1 :])
    names_size = v.means(after, v.SIZE, v.MAYBE_SIZE)
    names_class = not before and v.means(after, v.EVENT, v.YES, v.NON_EVENT)
    if after and not (names_size or names_class):
        return []
    name = before or ("" if names_size else after)
    return [(name or "events", values[0]), ("n", values[numbers[1]])]


def _counts_with_names(values: Sequence[Raw]) -> list[tuple[str, Raw]]:
    """`80 fraud 120 honest`, with each name before or after its number."""
    if any(map(is_blank, values)):
        return []
    runs = [list(run) for _, run in groupby(values, is_number)]
    counts = [value for value in values if is_number(value)]
    names = [" ".join(map(Raw.text, run)) for run in runs if not is_number(run[0])]
    labels_alternate_with_counts = len(counts) == len(set(names)) == len(runs) / 2
    are_names = all(_is_name(name, names) for name in names)
    return list(zip(names, counts)) if labels_alternate_with_counts and are_names and len(counts) > 1 else []


def _is_name(name: str, names: Sequence[str]) -> bool:
    """Whether the words beside a number name it, and are no part of a sentence, as `claims of which` is."""
    if v.means(name, v.FILLER) or v.heading(name).has(v.JOINING) or len(name.split()) > _LONGEST_LABEL:
        return False
    words = set(v.words_of(name))
    has_sibling = any(other != name and not words.isdisjoint(v.words_of(other)) for other in names)
    is_sentence = " " in name and v.heading(name).has(v.FILLER, v.SIZE, v.MAYBE_SIZE)
    return not is_sentence or v.is_known(name) or has_sibling


def _jobs_of_commas(values: Sequence[Raw]) -> list[tuple[tuple[Way, ...], list[Raw], int]]:
    """For each way to read the commas of named values: the way, those that are one number, and its doubt."""
    numbers = [value for value in values if value.maybe_typed() and not could_be_list(value.text())]
    either = [value for value in values if value.maybe_typed() and value not in numbers]
    # A list that is as long as one beside it is no number.
    lengths = {value.text().count(",") for value in values if not value.maybe_typed()}
    doubtful = [value for value in either if value.text().count(",") not in lengths]
    if not doubtful:
        return [((), numbers, 0)]
    shown = doubtful[0].text()
    as_lists = Way("lists", f"{shown} is the values {' and '.join(shown.split(','))}")
    as_numbers = Way("thousands", f"{shown} is one number")
    # Three values of three digits are far likelier than hundreds of millions.
    is_huge = any(len(value.text()) >= len("100,000,000") for value in doubtful)
    return [((as_numbers,), [*numbers, *doubtful], int(is_huge)), ((as_lists,), numbers, int(bool(numbers)))]


def _columns(parts: Sequence[_Part], numbers: Sequence[Raw]) -> list[TypedColumn]:
    """`numbers` holds the named values whose commas group thousands."""
    named: dict[str, dict[int, list[Raw]]] = {}
    typed: dict[str, list[Raw]] = {}
    for row, part in enumerate(parts):
        for name, value in part.pairs:
            is_one = value in numbers or not any(sign.isdigit() or sign == "," for sign in value.text())
            values = [value] if is_one or "=" in value.text() else typed_list(value, "values")
            name = next((other for other in named if len(name) > 1 and fold(other) == fold(name)), name)
            typed.setdefault(name, []).append(value)
            cells = named.setdefault(name, {}).setdefault(row, [])
            # A name that comes twice in one part has all its values in one cell.
            cells[:] = [value.holding([*cells, *values])] if cells else values
    labels = {"split": [part.split for part in parts], "": [part.label for part in parts]}
    columns = [
        TypedColumn(name, [part.place.holding(text) for part, text in zip(parts, texts)])
        for name, texts in labels.items()
        if len(set(texts)) > 1
    ]
    for name, rows in named.items():
        whole = typed[name][0] if len(typed[name]) == 1 else None
        columns.append(TypedColumn(name, _cells(rows, parts), whole))
    if any(part.values for part in parts):
        columns.append(
            TypedColumn("", [part.place.holding(part.values or "") for part in parts], is_bare=True)
        )
    return columns


def _cells(rows: dict[int, list[Raw]], parts: Sequence[_Part]) -> list[Raw]:
    """A name's cell for each part. A list that is given once runs over the parts, if it is as long."""
    (first, *others) = rows.values()
    if len(parts) == 1 or (not others and len(first) == len(parts) and all(part.values for part in parts)):
        return first
    cells = [rows.get(row, [part.place]) for row, part in enumerate(parts)]
    return [values[0] if len(values) == 1 else values[0].holding(values) for values in cells]
