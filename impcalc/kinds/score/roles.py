"""A table with a row for each policy or bin: the keys that say what its columns are for."""

import re
from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any

from impcalc.kinds.score.classes import EVENTS, evident_positive
from impcalc.kinds.score.headings import Headed, is_loss_ratio, says_rate, words
from impcalc.read.line import Entries
from impcalc.working.labels import find_column, fold, listed

FEW_ROWS = 10  # so few rows of equal exposure are taken to be a bin each

Uses = Mapping[str, Sequence[str]]  # a key, and the columns that it names


def roles(table: Headed, by_position: bool) -> Entries | None:
    """None where the headings do not tell. `by_position`: the last column may be the target."""
    named = _named(table)
    found = _found(table, named, by_position) if all(named.values()) else None
    if found is None:
        return None
    keys = {key: names if key == "predicted" else names[0] for key, names in found.items()}
    uses = {**named, **found}
    rows = len(next(iter(table.columns.values())))
    if any(table.distinct(name) == rows for name in table.having("bin")) and "bins" not in table.options:
        keys["binned"] = "yes"
    settled = {*keys, *table.options}
    if "predicted" not in uses and "binned" not in settled:
        return None
    if keys and _has_amounts(table, uses):
        if "exposure" in uses:
            if "basis" not in settled and (basis := _basis(table, uses)):
                keys["basis"] = basis
        elif rows <= FEW_ROWS and not settled & {"bins", "binned", "count", "top"}:
            keys["bins"] = str(rows)
    return table.entries(**keys)


def _named(table: Headed) -> Uses:
    """The columns that options name. A target may be a condition, such as `loss > 0`."""
    named = {}
    for key in ("target", "predicted", "exposure", "premium", "count"):
        if key in table.options:
            text = table.options[key].text()
            parts = dict.fromkeys([text, *re.split(r" *[,<>=≤≥!()]+ *", text)])
            named[key] = [name for part in parts if (name := find_column(part, table.columns))]
    return named


def _found(table: Headed, named: Uses, by_position: bool) -> Uses | None:
    """The columns for the keys that no option gives. None where the response cannot be told."""
    found: dict[str, list[str]] = {}

    def free(*kinds: str | None) -> list[str]:
        taken = {name for names in (*named.values(), *found.values()) for name in names}
        return [name for name in table.having(*kinds) if name not in taken]

    if "target" not in named and len(named.get("count", ())) < 2:
        found["target"] = _response(table, free("actual"), free("outcome"), free(None), by_position)
        if not found["target"]:
            return None
    if "predicted" not in named:
        rates = [name for name in free(None) if by_position or says_rate(name)]
        found["predicted"] = free("predicted", "model") or rates
    if not found:  # options name the main columns, so the others are used only if they are named too
        return found
    uses = {**named, **found}
    sizes = [name for name in free("size") if words(name) != "number" or not table.numbers_the_rows(name)]
    if _has_amounts(table, uses):
        weights = {"exposure": free("exposure") or sizes}
    else:
        weights = {"exposure": free("exposure"), "count": sizes}
    if len(uses["predicted"]) < 2:
        weights["premium"] = free("premium")
    found |= {key: names for key, names in weights.items() if key not in named and len(names) == 1}
    return {key: names for key, names in found.items() if names}


def _response(
    table: Headed, actual: list[str], outcomes: list[str], unknown: list[str], by_position: bool
) -> list[str]:
    """The one column that can be what happened, by its heading and its values. Else none."""

    def is_yes_or_no(name: str) -> bool:
        labels = list({fold(cell.text()) for cell in table.columns[name]})
        return len(labels) == 2 and evident_positive(labels, EVENTS) is not None

    flags = list(filter(is_yes_or_no, [*outcomes, *unknown]))
    has_chances = any(
        re.search(r"prob|score|^pr? ?(hat|\(.*)?$", words(name))
        and table.is_numeric(name, lambda p: 0 <= p <= 1)
        for name in table.having("predicted")
    )
    # Claim 1, 2, 3 only numbers the rows, if another column can be what happened.
    rivals = [*outcomes, *flags] if by_position else [*outcomes, *unknown]
    numbering = [name for name in rivals if table.numbers_the_rows(name) and len(set(rivals)) > 1]
    outcomes, unknown = ([name for name in names if name not in numbering] for names in (outcomes, unknown))
    candidates = (
        actual,
        flags if has_chances else [],
        outcomes,
        (unknown or outcomes)[-1:] if by_position else [],
        unknown,
        [name for name in unknown if table.distinct(name) == 2],
    )
    return next((names for names in candidates if len(names) == 1), [])


def _has_amounts(table: Headed, uses: Uses) -> bool:
    """Whether the response is a column of amounts, not of classes."""
    if "target" not in uses:
        return False
    target = uses["target"][0]
    is_plain = "target" not in table.options or find_column(table.options["target"].text(), [target])
    return bool(is_plain) and table.is_numeric(target) and not set(table.numbers(target)) <= {0, 1}


def _basis(table: Headed, uses: Uses) -> str | None:
    """None is the usual basis: the response is a total, and a prediction is a rate."""
    target, exposure = uses["target"][0], uses["exposure"][0]
    if is_loss_ratio(target) and "premium" in uses:
        return None
    if says_rate(target) or is_loss_ratio(target):
        return "rates"
    names = [target, *uses.get("predicted", ())[:1], exposure]
    if len(names) < 3 or not all(map(table.is_numeric, names)) or not same_basis(*map(table.numbers, names)):
        return None
    if says_rate(names[1]):
        return "rates"
    if "premium" in uses or "total" in words(target):
        return "totals"
    if table.distinct(exposure) == 1:  # the choice then only scales the rates, so keep them as they stand
        return "rates"
    raise table.where.error(
        f"Are {listed(names[:2])} both rates for each unit of exposure, or both totals for the row? "
        "Add --basis rates or --basis totals."
    )


def same_basis(actual: Sequence[Any], predicted: Sequence[Any], exposure: Sequence[Any]) -> bool:
    """Whether the predictions match the actual figures as they stand, but not once multiplied by exposure."""
    whole = sum(actual)

    def near(amount: Any) -> bool:
        return bool(whole / 2 <= amount <= whole * 2)

    return near(sum(predicted)) and not near(sum(map(mul, predicted, exposure)))
