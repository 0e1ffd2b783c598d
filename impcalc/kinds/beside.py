"""Words that stand beside a problem's figures, and are options by another spelling."""

from collections.abc import Collection, Mapping, Sequence

from impcalc.kinds.names import Named
from impcalc.read import vocabulary as v
from impcalc.read.commas import typed_list
from impcalc.read.raw import Raw
from impcalc.read.typed.words import (
    ARGUMENTS,
    VERSUS,
    argument,
    as_pair,
    refuse_eaten_dollars,
    without_stated_answer,
)
from impcalc.working.labels import keyword

Options = dict[str, Raw]

_OPTIONAL_FIGURES = ("alpha", "cp", "threshold")  # without which a problem is worked for every value
_SOUGHT = ("x", "?")


def take_stated_answer(words: Sequence[str], options: Options) -> list[str]:
    """The words less `= 0.42`, which becomes the option --given."""
    words, stated = without_stated_answer(words)
    if stated and "given" in options:
        raise stated.error("One unknown needs one stated answer. Keep this, or --given.")
    if stated:
        options["given"] = stated
    return words


def named_answer(words: Sequence[str], options: Mapping[str, Raw], answers: Sequence[Named]) -> str | None:
    """Beside an unknown x, the one word such as `prediction=221` that can only state the answer."""
    names = {answer.pattern for answer in answers}
    stated = [
        word
        for word in words
        if (pair := as_pair(word)) and keyword(pair[0]) in names and pair[1].maybe_typed()
    ]
    return stated[0] if len(stated) == 1 and "x" in _values(words, options) else None


def has_sought(words: Sequence[str], options: Options) -> bool:
    """Whether x or ? stands for the value of a word or an option."""
    return any(value in _SOUGHT for value in _values(words, options))


def _values(words: Sequence[str], options: Mapping[str, Raw]) -> list[str]:
    return [*(word.rpartition("=")[2] for word in words), *(str(raw.value) for raw in options.values())]


def take_sought(words: Sequence[str], options: Options, names_answer: bool) -> list[str]:
    """With no stated answer, `tp=x` or `alpha=?` is no unknown: it only marks what is wanted."""
    for key in _OPTIONAL_FIGURES:
        if key in options and options[key].value in _SOUGHT:
            del options[key]
    sought = [word for word in words if "=" in word and word.rpartition("=")[2] in _SOUGHT]
    if len(sought) != 1:
        return list(words)
    name = sought[0].rpartition("=")[0]
    if names_answer and name not in _OPTIONAL_FIGURES:
        options.setdefault("ask", argument(name))
    return [word for word in words if word not in sought]


def take_asked(words: Sequence[str], options: Options, names: Collection[str]) -> list[str]:
    """The words less an answer's bare name, which becomes the option --ask."""
    asked = next((word for word in words if keyword(word) in names), None)
    if asked is None or "ask" in options:
        return list(words)
    options["ask"] = argument(asked)
    return [word for word in words if word != asked]


def is_a_size(word: str) -> bool:
    """Whether the word gives the number of observations, as `n=200` does."""
    pair = as_pair(word)
    return bool(pair and v.means(pair[0], v.SETTINGS["rows"]))


def beside_a_source(
    words: Sequence[str], options: Mapping[str, Raw], keys: Collection[str], command: str
) -> Options:
    """Beside a file or a tree, `age < 30` is a split to score, and `age=30` an observation's value."""
    if "at" in keys:
        splits = [argument(word) for word in words if word.lower() != VERSUS]
        return {"at": Raw(splits, ARGUMENTS)} if splits else {}
    values: Options = {}
    for word in words:
        pair = as_pair(word)
        if not pair or "records" not in keys or pair[0] in values:
            raise argument(word).error(_what_may_follow(word, keys, command))
        refuse_eaten_dollars([pair[1].text()])
        values[pair[0]] = pair[1]
    if "data" in keys and "data" not in options and _are_columns(list(values.values())):
        columns = {name: value.holding(typed_list(value, "values")) for name, value in values.items()}
        return {"data": Raw(columns, ARGUMENTS)}
    if values and "records" in options:
        raise Raw("", ARGUMENTS).error(
            "Give each observation with --record, or give just one after the tree."
        )
    return {"records": Raw({"1": Raw(values, ARGUMENTS)}, ARGUMENTS)} if values else {}


def _are_columns(values: Sequence[Raw]) -> bool:
    """Whether the values are lists of one length, and not amounts such as 1,200."""
    commas = {value.text().count(",") for value in values}
    return len(commas) == 1 and commas != {0} and not all(value.maybe_typed() for value in values)


def _what_may_follow(word: str, keys: Collection[str], command: str) -> str:
    example = f", as in --target {word}" if "target" in keys and word.isidentifier() else ""
    record = ", and each of an observation's values once, as in age=30" if "records" in keys else ""
    return f"After a file come options{example}{record}. See: impcalc {command} --help"
