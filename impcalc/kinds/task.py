"""From a problem's keys, in a file, a mapping or a reading of typed input, to one that can be solved."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from impcalc.kinds import all_keys
from impcalc.kinds.forms import kind_for, own_kind, read_form
from impcalc.read import bank
from impcalc.read.fields import by_keyword
from impcalc.read.files import (
    LARGEST_TABLE,
    LARGEST_TEXT,
    WORKBOOK_SUFFIXES,
    as_text,
    check_size,
    name_of,
    read_bytes,
)
from impcalc.read.forms import Form
from impcalc.read.keys import Keys
from impcalc.read.raw import Origin, Raw, from_python
from impcalc.working.errors import Ambiguous, InputError, Offer, quoted
from impcalc.working.labels import fold, keyword
from impcalc.working.solution import Problem

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", *WORKBOOK_SUFFIXES)
YAML_SUFFIXES = (".yaml", ".yml", ".json")
_KEY_LINE = r'(?m)^(?:\{ *| {0,2})"?([A-Za-z_][A-Za-z_ ]{0,19})"? ?:'
_KEYS_WANTED = "keys and their values, such as 'node: [100, 300]'"
# A question about a data table is asked at once: to try each answer would be to fit as many trees.
_ABOUT_TABLES = ("target", "count", "decimal", "sheet", "predictors", "exclude")

Source = str | PathLike[str] | Mapping[str, object]


class Task(NamedTuple):
    """A problem, with what its file says about it."""

    kind: str
    problem: Problem
    file: Form
    keys: Keys
    changed: set[str]  # the keys to which the command or an option gave another value than the file's


def read_task(source: Source, options: Mapping[str, Raw] | None = None, asked: str = "") -> Task:
    """The task of a problem file, a shipped problem or a mapping, whatever its kind."""
    path = bank.locate(source) if isinstance(source, str | PathLike) else None
    stated = contents(path, ()) if path else from_python(source, Origin("the problem"))
    task = task_of(stated, options or {}, (), asked=asked)
    task.keys.inputs += [path] if path else []
    return task


def task_of(
    stated: Raw, options: Mapping[str, Raw], kinds: Sequence[str], letter: str = "x", asked: str = ""
) -> Task:
    """`kinds` holds the kinds that the command solves, and is empty for any. `letter` names an unknown.

    A question about the input is not asked if every answer to it gives the same for what is `asked`.
    """
    stated = stated.holding(by_keyword(stated, _KEYS_WANTED))
    try:
        return _with_unknown(stated, options, kinds, letter)
    except Ambiguous as question:
        from impcalc.kinds.agreement import agreed

        if any(offer.key in _ABOUT_TABLES or _is_taken(offer, options) for offer in question.offers):
            raise
        try:
            tasks = [
                task_of(stated, _with_offer(options, offer), kinds, letter, asked)
                for offer in question.offers
            ]
        except InputError:
            raise question from None
        if len(tasks) > 1 and (problem := agreed(tasks, asked)):
            return tasks[0]._replace(problem=problem)
        raise


def _is_taken(offer: Offer, options: Mapping[str, Raw]) -> bool:
    given = str(options[offer.key].value).split(",") if offer.key in options else []
    return offer.value in given if offer.key == "reading" else bool(given)


def _with_offer(options: Mapping[str, Raw], offer: Offer) -> dict[str, Raw]:
    values = [options[offer.key].text()] if offer.key in options else []
    return {**options, offer.key: Raw(",".join([*values, offer.value]), Origin(offer.option))}


def _with_unknown(stated: Raw, options: Mapping[str, Raw], kinds: Sequence[str], letter: str) -> Task:
    given = options.get("given") or stated.pairs(_KEYS_WANTED).get("given")
    if given is None or given.value is None:
        return _task(stated, options, kinds)
    from impcalc.kinds.unknown import with_unknown

    task, problem = with_unknown(stated, options, given, letter, partial(_task, kinds=kinds))
    return task._replace(problem=problem)


def _task(document: Raw, options: Mapping[str, Raw], kinds: Sequence[str]) -> Task:
    keys = Keys(document, document.pairs(_KEYS_WANTED), options)
    kind = kind_for(keys, kinds)
    is_own_kind = own_kind(keys) in (kind.name, None)
    file = read_form(kind, keys)
    with document.blamed():
        problem = kind.read(file, keys)
    if not file.ask:
        keys.idle(["choices"], "without 'ask', the name of the answer that they are choices for")
    for name in file.reading or ():
        if fold(name) not in keys.readings_offered:
            keys.idle(["reading"], f"here, where no reading is called {quoted(name)}")
    changed = {key for key in options if keys.overridden(key)} - {"ask"}
    if not is_own_kind:
        changed.add("kind")
        keys.warnings.clear()  # the file's keys serve its own kind
    return Task(kind.name, problem, file, keys, changed)


def contents(path: Path, kinds: Sequence[str]) -> Raw:
    """A problem file's keys; or, for a command with its own `kinds`, a text or a table's path."""
    suffix = path.suffix.lower()
    origin = Origin(name_of(path), path.parent)
    if suffix in TABLE_SUFFIXES:
        table = Raw(str(path), Origin(origin.name))
        return table if kinds else table.holding({"data": table})
    data = read_bytes(path, LARGEST_TEXT if suffix in YAML_SUFFIXES else LARGEST_TABLE)
    return parsed(as_text(data, origin.name).read(), origin, () if suffix in YAML_SUFFIXES else kinds)


def parsed(text: str, origin: Origin, kinds: Sequence[str]) -> Raw:
    """A problem file's keys, or else the text as it stands, for the command's kind to read."""
    if kinds and not _has_problem_keys(text, kinds[0]):
        return Raw(text + "\n", origin)
    from impcalc.read.yaml_text import parse_yaml

    check_size(len(text), LARGEST_TEXT, origin.name)
    document = parse_yaml(text, origin)
    return document.holding(document.pairs(_KEYS_WANTED))


def _has_problem_keys(text: str, kind: str) -> bool:
    """Whether a text is a problem file, and not a table or an outline with some of the same words."""
    head = text[:LARGEST_TEXT]
    named = {keyword(name) for name in re.findall(_KEY_LINE, head.lstrip())}
    named -= {"title", "source", "rows", "root"}  # which also head a table or an outline
    if kind not in ("node", "split"):
        named -= {"left", "right", "node"}  # which label the branches of an outline
    if kind == "score":
        named -= {"actual", "predicted"}  # which label a confusion matrix
    return not head.strip() or bool(named and named & all_keys())
