"""Text pasted from an R or Python session, line by line."""

import re

from impcalc.read.files import LARGEST_TEXT, check_size
from impcalc.read.raw import Raw

LONGEST_LINE = 20_000
_PROMPT = re.compile(r"^\s*(?:(?:#>|##?|>>>|>|\+)\s?)*")

_TREE = re.compile(
    r"node\), split|\b1\) +root +\d|\d\) [^\n]{0,2000}\d +[\d.e+]+ +\S+(?: +\([\d. ]+\))? *\* *$"
    r"|\|--- (?:class: |value: \[|weights: \[|truncated)|node=\d+ (?:test|leaf) node",
    re.MULTILINE,
)


def pasted_lines(raw: Raw) -> list[Raw]:
    """The lines without R's prompt or knitr's ## in front, each with its place."""
    check_size(len(str(raw.value)), LARGEST_TEXT, raw.origin.name)
    lines = []
    for number, text in enumerate(str(raw.value).split("\n"), raw.line + 1):
        lines.append(Raw(" ".join(_PROMPT.sub("", text).split()), raw.origin, number))
        if len(text) > LONGEST_LINE:
            raise lines[-1].error(
                f"This line is over {LONGEST_LINE:,} characters, the limit. "
                "Paste the listing as it was printed."
            )
    return lines


def is_tree_listing(text: str) -> bool:
    """Whether R or scikit-learn printed this tree, or a part of it."""
    return bool(_TREE.search(text))


def cut_off(line: Raw, what: str) -> Exception:
    return line.error(f"The listing is cut off: {what}. Paste all of it.")
