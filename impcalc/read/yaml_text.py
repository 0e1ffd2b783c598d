"""YAML into raw values. Scalars stay text, so `yes`, `010` and `1e3` are what was typed."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import yaml

from impcalc.read.commas import split_values
from impcalc.read.files import FENCE
from impcalc.read.raw import DEEPEST, MOST_VALUES, Origin, Raw
from impcalc.working.errors import InputError, quoted
from impcalc.working.notation import CURRENCIES

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_TOO_DEEP = f"The nesting is over {DEEPEST} levels deep, the limit. Check the brackets."
_NULLS = {"", "~", "null", "Null", "NULL"}
_GROUP = re.compile(r"\d{3}(\.\d+)?")


class _Collection(NamedTuple):
    """A list or map as YAML parts it: its entries, and the event that began each. Keys are entries too."""

    entries: list[Raw]
    events: list[Any]


def parse_yaml(text: str, origin: Origin) -> Raw:
    # A no-break space pasted from a web page looks like the space that YAML needs.
    text = FENCE.sub("", text).replace("\u00a0", " ")
    try:
        documents = _Reader(yaml.parse(text, _LOADER), origin).documents()
    except yaml.MarkedYAMLError as error:
        if "nesting" in str(error.problem):  # the scanner reads ahead, and has a limit of its own
            raise InputError(_TOO_DEEP, origin.name) from None
        in_brackets = error.context_mark and "flow" in str(error.context)
        mark = error.context_mark if in_brackets else error.problem_mark
        advice = (
            "Check brackets and indentation (spaces, not tabs), and put quotes round text that holds ': "
            "' or starts with a sign."
        )
        place = f"{origin.name}, line {mark.line + 1}" if mark else origin.name
        raise InputError(f"This is not valid YAML: {error.problem}. {advice}", place) from None
    except yaml.reader.ReaderError as error:
        line = text[: text.find(chr(error.character))].count("\n") + 1
        place = f"{origin.name}, line {line}"
        raise InputError("There is a control character here. Delete it.", place) from None
    if len(documents) > 1:
        raise documents[1].error("A second document starts here. Keep one problem in each file.")
    if not documents:
        raise InputError("The file is empty. `impcalc examples` lists problems to start from.", origin.name)
    return documents[0]


class _Reader:
    """Builds values from the parser's events, within the limits on depth and size."""

    def __init__(self, events: Iterator[Any], origin: Origin) -> None:
        self.events = events
        self.origin = origin
        self.count = 0  # of the values so far, with aliases expanded
        self.anchors: dict[str, tuple[Raw, int]] = {}  # each with the count of its values

    def documents(self) -> list[Raw]:
        found = [self._read(event, 1) for event in self.events if isinstance(event, yaml.NodeEvent)]
        return [raw for raw in found if raw.value is not None]

    def _read(self, event: Any, depth: int, key: str = "", line: int = 0) -> Raw:
        """The value that begins with this event."""
        raw = Raw(None, self.origin, line or event.start_mark.line + 1, key)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise raw.error(
                    f"*{event.anchor} refers to no earlier anchor. Put quotes round it if it is text."
                )
            anchored, size = self.anchors[event.anchor]
            self._tally(raw, 1 + size)
            return raw.holding(anchored.value)
        before = self.count
        self._tally(raw, 1)
        if isinstance(event, yaml.ScalarEvent):
            raw.value = None if not event.style and event.value in _NULLS else event.value
        elif depth > DEEPEST:
            raise raw.error(_TOO_DEEP)
        elif isinstance(event, yaml.MappingStartEvent):
            raw.value = _as_map(self._collection(depth, key, is_map=True), bool(event.flow_style))
        else:
            items = self._collection(depth, key, is_map=False)
            raw.value = _with_thousands(items, raw) if event.flow_style else items.entries
        if event.anchor:
            self.anchors[event.anchor] = (raw, self.count - before)
        return raw

    def _collection(self, depth: int, key: str, is_map: bool) -> _Collection:
        entries: list[Raw] = []
        events: list[Any] = []
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            if is_map and len(entries) % 2:
                # A value's place is its key's line, even where the value starts on the next one.
                entries.append(
                    self._read(event, depth + 1, getattr(events[-1], "value", ""), entries[-1].line)
                )
            else:
                entries.append(self._read(event, depth + 1, key))
            events.append(event)
        return _Collection(entries, events)

    def _tally(self, raw: Raw, values: int) -> None:
        self.count += values
        if self.count > MOST_VALUES:
            raise raw.error(
                f"The file expands to over {MOST_VALUES:,} values, the limit. Put long data in a table."
            )


def _as_map(collection: _Collection, in_brackets: bool) -> dict[str, Raw]:
    if in_brackets:
        _refuse_split_thousands(collection)
    pairs: dict[str, Raw] = {}
    for key, event, value in zip(collection.entries[::2], collection.events[::2], collection.entries[1::2]):
        name = event.value.strip() if isinstance(event, yaml.ScalarEvent) else key.text("a name as the key")
        if name in pairs:
            raise value.error(f"{quoted(name)} is also a key on line {pairs[name].line}. Keep one of them.")
        pairs[name] = value
    return pairs


def _is_tight(first: Any, second: Any) -> bool:
    """Whether a comma alone stands between two plain values."""
    plain = all(isinstance(event, yaml.ScalarEvent) and not event.style for event in (first, second))
    return plain and second.start_mark.index - first.end_mark.index == 1


def _may_be_thousands(collection: _Collection) -> list[int]:
    """Inside brackets YAML ends a value at any comma, so it reads 1,200 as 1 and 200."""
    return [
        index
        for index, (first, second) in enumerate(pairwise(collection.events))
        if _is_tight(first, second) and _GROUP.fullmatch(second.value)
        if re.fullmatch(rf"[-+]?[{CURRENCIES}]?[1-9]\d{{0,2}}", first.value)
    ]


def _with_thousands(collection: _Collection, raw: Raw) -> list[Raw]:
    """A list in brackets, with its commas read as they are everywhere else."""
    events = collection.events
    if not _may_be_thousands(collection):
        return collection.entries
    if not all(isinstance(event, yaml.ScalarEvent) and "," not in event.value for event in events):
        _refuse_split_thousands(collection)
    pairs = list(pairwise(events))
    tight = [second.value for first, second in pairs if _is_tight(first, second)]
    on_one_line = sum(first.end_mark.line == second.start_mark.line for first, second in pairs)
    # Spaces tell something only where every comma without one could group thousands.
    spaced = len(tight) < on_one_line and all(map(_GROUP.fullmatch, tight))
    text = events[0].value + "".join(
        (", " if spaced and not _is_tight(first, second) else ",") + second.value for first, second in pairs
    )
    with raw.blamed():
        values = split_values(text)
    return collection.entries if len(values) == len(events) else list(map(raw.holding, values))


def _refuse_split_thousands(collection: _Collection) -> None:
    for index in _may_be_thousands(collection):
        first, second = (event.value for event in collection.events[index : index + 2])
        raise collection.entries[index].error(
            f"Inside brackets, the comma in {first},{second} ends a value. "
            f"Write {first}{second} for one number, or put a space after the comma for two."
        )
