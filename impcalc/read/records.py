"""Records to predict."""

import re

from impcalc.core.trees import Cell, Record
from impcalc.read.raw import Raw
from impcalc.working.labels import MISSING, fold

_WANTED = "a name for each record, then its values, as in {a: {age: 30, region: North}}"


def typed_record(raw: Raw) -> Raw:
    """`age=30, region=North`, as the map that a file would hold. A comma inside `$1,200` stays."""
    values: dict[str, Raw] = {}
    for pair in re.split(r"[,;](?=[^,;=]*=)", raw.text()):
        name, sign, value = (part.strip() for part in pair.partition("="))
        if not sign or not name or name in values or re.search(r"\s\S+=", value):
            raise raw.error('Give each predictor once, with commas between, as in "age=30, region=North".')
        values[name] = raw.holding(value.rstrip(","))
    return raw.holding(values)


def read_records(raw: Raw | None) -> dict[str, Record]:
    if raw is None:
        return {}
    named = (
        {str(i): item for i, item in enumerate(raw.value, 1)}
        if isinstance(raw.value, list)
        else raw.pairs(_WANTED)
    )
    if (
        named
        and not any(isinstance(item.value, dict) for item in named.values())
        and isinstance(raw.value, dict)
    ):
        named = {"1": raw}
    return {
        name: Record({key: _cell(value) for key, value in item.pairs(_WANTED).items()}, item.place)
        for name, item in named.items()
    }


def _cell(raw: Raw) -> Cell | None:
    if raw.value is None or fold(raw.text("one value")) in MISSING:
        return None
    typed = raw.maybe_typed()
    return Cell(raw.text(), typed and typed.value)
