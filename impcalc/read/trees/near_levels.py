"""An observation's value that a tree does not name, but which may stand for one of its levels.

Under `sex is Male`, the value M must not take `else` unnoticed. So the user is asked.
"""

from collections.abc import Collection
from contextlib import suppress

from impcalc.core.conditions import Among, Interval
from impcalc.core.levels import KnownLevels, may_include, resembles, sort_of
from impcalc.core.records import Cell, Router
from impcalc.core.trees import Tree
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.records import read_records
from impcalc.read.trees.conditions import parse_condition, seems_to_compare
from impcalc.read.unknown import holds_x
from impcalc.working.errors import Ambiguous, InputError, Offer
from impcalc.working.labels import find_column, fold, listed

_MOST_OFFERED = 8
_NONE_OF_THEM = "another"


def settle_near_levels(root: Tree, keys: Keys, complete: Collection[str]) -> None:
    """Ask about each value that is near a level, and send it down the branches of the level meant.

    `complete` names the predictors whose levels are all known, so that any other value is refused.
    """
    if "records" not in keys:
        return
    levels = {name: known for name, known in Router(root).levels.items() if not find_column(name, complete)}
    for record in read_records(keys.get("records")).values() if levels else ():
        for predictor, known in levels.items():
            name = find_column(predictor, record.values)
            if name:
                _refuse_x_for_a_level(predictor, keys.all["records"].holding(record.values[name].text), known)
            if name and (near := _near(record.values[name], known)):
                value = record.values[name].text
                if level := _meant(predictor, value, near, keys, record.place):
                    _add_spelling(root, predictor, level, value)


def _refuse_x_for_a_level(predictor: str, value: Raw, known: KnownLevels) -> None:
    if holds_x(value) and not any("number" in sort_of(level) for level in known.names):
        raise value.error(f"x stands for a number, but {predictor} has levels. Try each level in turn.")


def _near(value: Cell, known: KnownLevels) -> list[str]:
    """The levels that a value may stand for. Empty where it is one of them, or clearly none."""
    try:
        if value.is_missing or known.find(value.text) is not None:
            return []
    except InputError:  # which is raised again if the observation meets this predictor
        return []
    near = [level for level in known.names if _may_meet(value, level)]
    if near or any(sort_of(value.text) & sort_of(level) for level in known.names):
        return near
    return [level for level in known.names if not _band(level)]  # as with cars=3 under `cars is several`


def _may_meet(value: Cell, level: str) -> bool:
    """Whether a value may stand for a level. A level's name may describe values, as `2 or more` does."""
    if band := _band(level):
        return bool(band.holds(value.number)) if value.number is not None else False
    return seems_to_compare(fold(level)) or resembles(value.text, level) or may_include(level, value.text)


def _band(level: str) -> Interval | None:
    """The numeric range that a level's name describes, if it does."""
    with suppress(InputError):
        band = parse_condition(f"x is {level}")
        if isinstance(band, Interval) and not band.bounds[0].is_symbol:
            return band
    return None


def _meant(predictor: str, value: str, near: list[str], keys: Keys, place: str) -> str | None:
    """The level that the user says is meant, if any is."""
    near = near[:_MOST_OFFERED]
    readings = {_reading(value, level): level for level in near}
    none = _reading(value, _NONE_OF_THEM)
    if chosen := keys.chosen([*readings, none]):
        return readings.get(chosen)
    offers = [Offer(f"{value} counts as {level}.", "reading", name) for name, level in readings.items()]
    offers.append(Offer(f"{value} is something other than {listed(near, 'or')}.", "reading", none))
    question = f"The observation has {predictor} = {value}, which the tree does not name. What does it mean?"
    raise Ambiguous(question, offers, place)


def _reading(value: str, level: str) -> str:
    """The word for --reading that takes this value for this level, such as `m-is-male`."""
    letters = (letter if letter.isalnum() else " " for letter in fold(f"{value} is {level}"))
    return "-".join("".join(letters).split())


def _add_spelling(root: Tree, predictor: str, level: str, value: str) -> None:
    for tree in root.walk():
        among = tree.condition
        if isinstance(among, Among) and among.predictor == predictor and level in among.levels:
            tree.condition = among._replace(levels=tuple(dict.fromkeys((*among.levels, value))))
