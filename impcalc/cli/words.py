"""What may be typed besides what Typer takes: negative numbers, and options without their dashes."""

import re
from collections.abc import Collection, Sequence
from inspect import signature
from typing import NamedTuple

from typer.models import OptionInfo

from impcalc.cli.command import Command
from impcalc.cli.options import OUTPUT, ProblemArgument
from impcalc.kinds.score.charts import BIN_WORDS
from impcalc.read.raw import Raw
from impcalc.read.typed.words import as_pair, is_branch, is_source, words_in
from impcalc.read.vocabulary import setting_named
from impcalc.working.errors import InputError
from impcalc.working.labels import keyword

# These name a file, or are named like a common predictor.
_NEED_DASHES = ("out", "plot", "save", "format", "data", "test", "sheet", "count", "record")
# Words that stand alone for an option with some value.
_SHORTHANDS = {
    "base": {"bits": "2", "log2": "2", "nats": "e", "ln": "e", "log10": "10"},
    "bins": {word: word for word in BIN_WORDS},
}


class Option(NamedTuple):
    """How an option is typed."""

    key: str  # the name of its parameter
    names: Sequence[str]
    metavar: str  # empty for a flag
    help: str
    words: Collection[str]  # that TAB offers
    repeats: bool
    is_for_output: bool


def options_of(command: Command) -> list[Option]:
    """The options of an unpacked command, as they were declared to Typer."""
    return [
        Option(
            key,
            each.param_decls or (),
            each.metavar or "",
            each.help or "",
            each.autocompletion() if each.autocompletion else (),
            parameter.annotation == list[Raw] | None,
            each.rich_help_panel == OUTPUT,
        )
        for key, parameter in signature(command).parameters.items()
        if isinstance(each := parameter.default, OptionInfo) and key != "help"
    ]


def takes_problem(command: Command) -> bool:
    return ProblemArgument in command.__annotations__.values()


class CommandLine(NamedTuple):
    """What follows a command's name."""

    words: list[str]
    options: list[str]  # each with its value attached, as in --base=2

    def for_typer(self) -> list[str]:
        """The arguments as Typer takes them. After `--`, a word such as -2 is not taken for an option."""
        return [*self.options, "--", *self.words] if self.words else self.options


def parted(arguments: Sequence[str], command: Command) -> CommandLine:
    """The arguments, with the options set apart from the other words."""
    with_value = {name for option in options_of(command) if option.metavar for name in option.names}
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
        elif _is_option_name(word):
            options.append(word)
        else:
            words.append(word)
    return CommandLine(words, options)


def _is_option_name(word: str) -> bool:
    """Whether a word is an option such as `--full`, and not -2, the unknown -x, or a paste."""
    starts_like_one = word.startswith("-") and word.lstrip("-")[:1].isalpha()
    return starts_like_one and word != "-x" and "\n" not in word


def with_bare_options(line: CommandLine, command: Command) -> CommandLine:
    """The line with words such as `mine=0.3` moved among its options.

    Beside a file or a tree, any option will do. Among typed figures, the reader finds the problem's own.
    """
    if not line.words or not takes_problem(command):
        return line
    words = words_in(line.words)
    is_beside = bool(words) and (is_source(words) or any(map(is_branch, words)))
    takers = [option for option in options_of(command) if option.metavar and option.key not in _NEED_DASHES]
    found = {word: _as_option(word, takers, is_beside) for word in words[is_beside:] if len(words) > 1}
    options = [option for word in words[is_beside:] if (option := found.get(word))]
    return CommandLine([word for word in words if not found.get(word)], [*options, *line.options])


def _as_option(word: str, options: Sequence[Option], is_beside: bool) -> str | None:
    """The option that a bare word stands for: `--base=2` for `base=2` or `bits`.

    Beside a file, any value that only one option takes will do.
    """
    if pair := as_pair(word):
        name, value = pair
        named = {
            keyword(each.lstrip("-")): option for option in options for each in (option.key, *option.names)
        }
        option = named.get(setting_named(name, named) or "")
        is_option = option and (is_beside or option.is_for_output or option.key == "given")
        return f"{option.names[0]}={value.text()}" if option and is_option else None
    for option in options:
        if meant := _SHORTHANDS.get(option.key, {}).get(keyword(word)):
            return f"{option.names[0]}={meant}"
    takers = [option for option in options if keyword(word) in option.words]
    return f"{takers[0].names[0]}={word}" if is_beside and len(takers) == 1 else None


def refuse_repeats(line: CommandLine, command: Command) -> None:
    """Refuse two values for one option, of which Typer would keep only the last."""
    keys = {name: option.key for option in options_of(command) if not option.repeats for name in option.names}
    values: dict[str, str] = {}
    for word in line.options:
        name, sign, value = word.partition("=")
        if sign and name in keys and values.setdefault(keys[name], value) != value:
            raise InputError("This option comes twice. Give it once; write a list with commas.", name)


def respelled(message: str, line: CommandLine, command: Command) -> str:
    """A message with each option as the user typed it, or else as the help names it first."""
    typed = [word.partition("=")[0] for word in line.options]
    for option in (option for option in options_of(command) if len(option.names) > 1):
        spelling = next((name for name in typed if name in option.names), option.names[0])
        for name in option.names:
            message = re.sub(rf"{name}(?![\w-])", spelling, message)
    return message
