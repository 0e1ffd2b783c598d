"""Text pasted from an R or Python session, line by line."""

import re

from impcalc.read.raw import Raw

_PROMPT = re.compile(r"^\s*(?:(?:##|#>|>>>|>|\+)\s?)*")


def pasted_lines(raw: Raw) -> list[Raw]:
    """The lines without R's prompt or knitr's ## in front, each with its place."""
    lines = str(raw.value).replace("\u00a0", " ").split("\n")
    return [
        Raw(_PROMPT.sub("", line).strip(), raw.origin, raw.line + number)
        for number, line in enumerate(lines, 1)
    ]


def cut_off(line: Raw, what: str) -> Exception:
    return line.error(f"The listing is cut off: {what}. Paste all of it.")
