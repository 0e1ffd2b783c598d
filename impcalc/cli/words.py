"""What may be typed besides what Typer takes: negative numbers, and options without their dashes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from impcalc.cli.command import Bare, Command, Option
from impcalc.read.arguments import starts_with_a_file
from impcalc.read.fields import key_named
from impcalc.working.errors import InputError
from impcalc.working.labels import keyword


class CommandLine(NamedTuple):
    """What follows a command's name."""

    words: list[str]
    options: list[str]  # each with its value attached, as in --base=2

    def for_typer(self) -> list[str]:
        """After `--`, a word such as -2 is not taken for an option."""
        return [*self.options, "--", *self.words] if self.words else self.options


def parted(arguments: Sequence[str], command: Command) -> CommandLine:
    """The arguments, with the options set apart from the other words."""
    with_value = {name for option in command.options if option.metavar for name in option.names}
    words: list[str] = []
    options: list[str] = []
    remaining = iter(arguments)
    for word in remaining:
        if word == "--":
            words += remaining
        elif word in with_value:
            value = next(remaining, None)
            if value is None:
                return CommandLine([], [*options, word])  # Typer will say what is missing
            options.append(f"{word}={value}")
        elif re.match(r"-[^\d.$€£(]", word):
            options.append(word)
        else:
            words.append(word)
    return CommandLine(words, options)


def with_bare_options(line: CommandLine, command: Command) -> CommandLine:
    """The line with words such as `base=2` moved among its options."""
    if len(line.words) < 2 or not command.takes_problem:
        return line
    first, second, *_ = line.words
    after_file = starts_with_a_file(first, second) or "\n" in first
    candidates = [option for option in command.options if option.metavar and option.bare is not Bare.NEVER]
    words = [first] if after_file else []
    options = []
    for word in _with_signs_attached(line.words[len(words) :], candidates):
        if found := _by_name(word, candidates, after_file) or _by_value(word, candidates, after_file):
            options.append(found)
        else:
            words.append(word)
    return CommandLine(words, [*options, *line.options])


def _with_signs_attached(words: Sequence[str], candidates: Sequence[Option]) -> list[str]:
    """`base=2` for `base = 2`."""
    joined: list[str] = []
    for word in words:
        joined.append(word)
        last_three = "".join(joined[-3:])
        if len(joined) > 2 and joined[-2] == "=" and _by_name(last_three, candidates, after_file=False):
            joined[-3:] = [last_three]
    return joined


def _by_name(word: str, candidates: Sequence[Option], after_file: bool) -> str | None:
    """`--base=2` for `base=2`."""
    name, _, value = (part.strip() for part in word.partition("="))
    if not value:
        return None
    named = {keyword(each.lstrip("-")): option for option in candidates for each in option.names}
    key = key_named(name, named)
    if key is None:
        return None
    option = named[key]
    among_numbers = option.bare is Bare.ALWAYS or (option.bare is Bare.UNLESS_COLUMN and "," not in value)
    return f"{option.names[0]}={value}" if after_file or among_numbers else None


def _by_value(word: str, candidates: Sequence[Option], after_file: bool) -> str | None:
    """`--base=2` for `bits`; and after a file, `--like=rpart` for a value that only one option takes."""
    value = keyword(word)
    for option in candidates:
        if value in option.shorthands:
            return f"{option.names[0]}={option.shorthands[value]}"
    takers = [option for option in candidates if value in option.words]
    return f"{takers[0].names[0]}={word}" if after_file and len(takers) == 1 else None


def refuse_repeats(line: CommandLine, command: Command) -> None:
    """Refuse two values for one option, of which Typer would keep only the last."""
    keys = {name: option.key for option in command.options if not option.repeats for name in option.names}
    values: dict[str, str] = {}
    for word in line.options:
        name, sign, value = word.partition("=")
        if sign and name in keys and values.setdefault(keys[name], value) != value:
            raise InputError("This option comes twice. Give it once; write a list with commas.", name)
