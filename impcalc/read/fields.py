"""The types of a problem file's values. Each reads itself from typed text and has a JSON Schema."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from impcalc.core.measures import MEASURES
from impcalc.core.peers import PEERS
from impcalc.read.commas import split_values
from impcalc.read.raw import Raw
from impcalc.read.vocabulary import SETTINGS, setting_named
from impcalc.working.errors import InputError, quoted, suggest
from impcalc.working.labels import keyword
from impcalc.working.numbers import Exact
from impcalc.working.tracking import Tracked, untracked

Schema = dict[str, Any]
Model = TypeVar("Model", bound=msgspec.Struct)

_WRITTEN_NUMBER: Schema = {"type": "string", "pattern": r"\d|x"}
NUMBER: Schema = {"anyOf": [{"type": "number"}, _WRITTEN_NUMBER]}
LABEL: Schema = {"type": ["string", "number", "boolean"]}
NODE: Schema = {"$ref": "#/$defs/Node"}
TREE: Schema = {"$ref": "#/$defs/Tree"}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def map_of(item: Schema) -> Schema:
    return {"type": "object", "additionalProperties": item}


def either(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


class Field:
    schema: ClassVar[Schema]

    @classmethod
    def read(cls, raw: Raw) -> Self:
        raise NotImplementedError


class Text(Field, str):
    schema = LABEL

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(raw.text())


class Labels(Field, tuple[str, ...]):
    schema = either(list_of(LABEL), LABEL)

    @classmethod
    def read(cls, raw: Raw) -> Self:
        if isinstance(raw.value, str):
            with raw.blamed():
                names = split_values(raw.value) if "," in raw.value else [raw.text()]
        else:
            names = [item.text("a name") for item in raw.items("a list of names, such as [a, b]")]
        if "" in names or len(set(names)) < len(names):
            raise raw.error("A name is empty or comes twice. Write each once, as in a,b,c.")
        return cls(names)


class Words(Labels):
    """Labels, or none at all."""

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls() if raw.value in ("", []) else super().read(raw)


class Word(Field, str):
    words: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, words: tuple[str, ...]) -> None:
        cls.words = words
        cls.schema = {"enum": [*words, *(int(word) for word in words if word.isdigit())]}

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(raw.word(cls.words))


class MeasureName(Word, words=tuple(MEASURES)):
    pass


class Base(Word, words=("e", "2", "10")):
    pass


class PeerName(Word, words=tuple(PEERS)):
    pass


class DecimalMark(Word, words=("point", "comma")):
    pass


class MissingRule(Word, words=("refuse", "larger")):
    pass


class Flag(Field, int):
    schema: ClassVar[Schema] = {"enum": [True, False, "yes", "no"]}

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(raw.word(("true", "false", "yes", "no")) in ("true", "yes"))


class Real(Field, Fraction):
    schema = NUMBER
    bounds: ClassVar[tuple[int | None, int | None]] = (None, None)

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(untracked(raw.number(*cls.bounds)))


class Amount(Real):
    schema = either({"type": "number", "minimum": 0}, _WRITTEN_NUMBER)
    bounds = (0, None)


class Share(Real):
    schema = either({"type": "number", "minimum": 0, "maximum": 1}, _WRITTEN_NUMBER)
    bounds = (0, 1)


class Count(Field, int):
    schema = either({"type": "integer", "minimum": 0}, _WRITTEN_NUMBER)
    least: ClassVar[int] = 0

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(untracked(raw.whole(cls.least)))


class Positive(Count):
    schema = either({"type": "integer", "minimum": 1}, _WRITTEN_NUMBER)
    least = 1


class Flexible(Field, Raw):
    """A value with several shapes. It stays as typed until the kind's reader knows what it must mean."""

    @classmethod
    def read(cls, raw: Raw) -> Self:
        return cls(raw.value, raw.origin, raw.line, raw.key)


class NodeValue(Flexible):
    schema = NODE


class NumberValue(Flexible):
    schema = NUMBER


class NumbersValue(Flexible):
    schema = either(list_of(NUMBER), NUMBER)


class CountsValue(Flexible):
    schema = either(list_of(NUMBER), map_of(NUMBER))


class TableValue(Flexible):
    schema = either({"type": "string"}, map_of({"type": "array"}))


class TreesValue(Flexible):
    schema = either(list_of(TREE), map_of(TREE))


class RecordsValue(Flexible):
    schema = either(map_of({"type": "object"}), list_of({"type": "object"}), map_of(LABEL))


class ValuesValue(Flexible):
    schema = list_of(LABEL)


class ActualValue(Flexible):
    schema = either(LABEL, map_of(LABEL), list_of(LABEL))


class ChoicesValue(Flexible):
    schema = map_of(LABEL)


class GivenValue(Flexible):
    schema = either(LABEL, {**map_of(LABEL), "minProperties": 1, "maxProperties": 1})


class ExpectValue(Flexible):
    schema = map_of(either(LABEL, list_of(LABEL)))


def by_keyword(raw: Raw, wanted: str) -> dict[str, Raw]:
    """A map's entries under their plain key names: `Max depth` is `max_depth`."""
    entries: dict[str, Raw] = {}
    for key, value in raw.pairs(wanted).items():
        if entries.setdefault(keyword(key), value) is not value:
            raise value.error(f"This repeats the key on line {entries[keyword(key)].line}. Keep one of them.")
    return entries


def validated(entries: dict[str, Raw], model: type[Model], where: Raw) -> Model:
    """The entries as a model. A key with no value counts as absent."""
    known = model.__struct_fields__
    given = {key: value for key, value in entries.items() if value.value is not None or key not in known}
    try:
        form = msgspec.convert(given, model, dec_hook=lambda kind, raw: kind.read(raw))
    except msgspec.ValidationError as error:
        (key,) = re.findall(r"field `(.*)`", str(error), re.DOTALL)
        if key in known:
            raise where.error(f"The key '{key}' is missing. Add it.") from None
        raise unknown_key(key, entries[key], known) from None
    # A field's type only reads it. Arithmetic needs the plain number, or the tracked x.
    numeric = (key for key in given if isinstance(getattr(form, key), Real | Count))
    return msgspec.structs.replace(form, **{key: _number(given[key], getattr(form, key)) for key in numeric})


def _number(raw: Raw, field: Real | Count) -> Exact:
    typed = raw.maybe_typed()
    if typed and isinstance(typed.value, Tracked):
        return typed.value
    return Fraction(field) if isinstance(field, Real) else int(field)


def unknown_key(key: str, entry: Raw, known: Iterable[str]) -> InputError:
    advice = suggest(setting_named(key, SETTINGS) or key, known)
    return entry.error(f"Unknown key {quoted(entry.key or key)}. {advice}")
