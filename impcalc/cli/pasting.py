"""Taking a problem that is typed or pasted at a prompt."""

import re
import sys
import time
from collections.abc import Sequence

from impcalc.cli.output import write
from impcalc.working.errors import InputError

_PAUSE = 0.2  # seconds, within which the rest of a paste has arrived


def _can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def awaits_problem(words: Sequence[str]) -> bool:
    """Whether the problem is still to come. On a terminal, figures such as alpha=10 wait for their table."""
    return not words or (_can_ask() and all("=" in word and "\n" not in word for word in words))


def ask_for_problem(help: str) -> list[str]:
    """The command's arguments: the words of one line, or else all the lines as one text."""
    example = next(line.strip() for line in help.splitlines() if line.strip().startswith("impcalc "))
    if not _can_ask():
        raise InputError(f"Give the problem, as in: {example}. For other ways, add --help.")
    write(
        f"For example: {example}\n\nType the problem, or paste its table or tree. End with an empty line.\n"
    )
    lines: list[str] = []
    # A pasted listing has empty lines of its own, but then more is on its way.
    while (line := sys.stdin.readline()) and (line.strip() or _more_is_waiting()):
        lines.append(line.rstrip())
    text = "\n".join(lines).strip("\n")
    if not text.strip():
        raise InputError(f"Nothing was typed. Give the problem, as in: {example}")
    if "\n" in text:
        return [text]
    words = ["".join(parts) for parts in re.findall(r"""'([^']*)'|"([^"]*)"|(\S+)""", text)]
    if any(word.startswith("--") for word in words):
        raise InputError(
            f"Options go with the command, not at this prompt. Type it all on one line, as in: {example}"
        )
    return words[2:] if words[0] == "impcalc" else words


def _more_is_waiting() -> bool:
    time.sleep(_PAUSE)
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], 0)[0])
