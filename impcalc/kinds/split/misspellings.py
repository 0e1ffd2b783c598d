"""An option that is typed without dashes, and misspelled, must not pass for a class or a child."""

import re
from collections.abc import Mapping, Sequence

from impcalc.read.arguments import argument
from impcalc.read.raw import Raw
from impcalc.working.errors import quoted
from impcalc.working.labels import fold, keyword

# The options that may stand among typed numbers, each with the values that it takes.
_OPTIONS = {
    "base": r"e|2|10",
    "mine": r"[^,]+",
    **dict.fromkeys(("digits", "min_leaf"), r"\d+"),
    **dict.fromkeys(("measure", "target", "ask", "only"), r"[^\W\d][^,]+"),
}
_ORDINARY_WORDS = {"bare", "bass", "mice", "mile", "min", "mind", "miner", "mini", "mink", "mint"}


def refuse_misspelled_options(words: Sequence[str], options: Mapping[str, Raw]) -> None:
    """`bse=2` is refused. `case=2` and `bse=40` are classes, and so is a name that comes twice."""
    pairs = [word.partition("=") for word in words if "=" in word]
    names = [keyword(name) for name, _, _ in pairs]
    classes = options["classes"].text().split(",") if "classes" in options else []
    meant = _ORDINARY_WORDS | set(map(keyword, classes))
    takes_base = "measure" not in options or fold(options["measure"].text()) == "entropy"
    for name, (typed, _, value) in zip(names, pairs):
        if name in meant or names.count(name) > 1:
            continue
        for option, values in _OPTIONS.items():
            fits = re.fullmatch(values, value) and (takes_base or option != "base")
            if fits and _is_one_slip(name, option):
                advice = f"If {quoted(typed)} is a class, name every class in --classes."
                raise argument(f"{typed}={value}").error(f"Did you mean {option}={value}? {advice}")


def _is_one_slip(name: str, option: str) -> bool:
    """One letter is lost, added or changed, or two have swapped. Another first letter makes another word."""
    at = next((k for k, (a, b) in enumerate(zip(name, option)) if a != b), min(len(name), len(option)))
    typed, meant = name[at:], option[at:]
    is_swap = typed == meant[1:2] + meant[:1] + meant[2:]
    is_edit = meant[1:] in (typed, typed[1:]) or typed[1:] == meant
    return name != option and (is_swap or (is_edit and at > 0))
