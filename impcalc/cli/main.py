"""Parse the command line, run the handler, turn errors into exit codes."""

import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption
from typer.exceptions import TyperException

from impcalc import __version__
from impcalc.cli.call import Call
from impcalc.cli.commands import COMMANDS, Command
from impcalc.cli.output import complain
from impcalc.working.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130
_ABOUT = (
    "Worked solutions to decision-tree problems. "
    "Try:\n\n\b\n  impcalc gini 100 300\n  impcalc split 80 120 / 20 180\n  impcalc drill"
)


def main(arguments: Sequence[str]) -> int:
    # A space in front keeps the parser from taking -2 or -1e3 for an option.
    shielded = [f" {word}" if re.match(r"-[\d.$€£]", word) else word for word in arguments]
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))
    try:
        status = _app(shielded[:1]).main(shielded or ["--help"], "impcalc", standalone_mode=False)
    except TyperException as error:
        command = f"impcalc {arguments[0]}" if arguments[0] in COMMANDS else "impcalc"
        complain(f"{error.format_message().rstrip('.')}. See `{command} --help`.".replace("?.", "?"))
        return BAD_INPUT
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return int(status or 0)


def _app(first: Sequence[str]) -> TyperGroup:
    """Only the command that is about to run needs its options built."""
    names = [name for name in first if name in COMMANDS] or list(COMMANDS)
    version = TyperOption(
        param_decls=["--version"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_version,
        help="Print the version.",
    )
    return TyperGroup(
        commands={name: _command(name, COMMANDS[name]) for name in names},
        params=[version],
        help=_ABOUT,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _version(context: object, option: object, wanted: bool) -> None:
    if wanted:
        print(f"impcalc {__version__}")
        raise typer.Exit


def _command(name: str, command: Command) -> TyperCommand:
    def callback(arguments: Sequence[str] = (), **options: Any) -> Any:
        module, function = command.handler.split(".")
        return getattr(import_module(f"impcalc.cli.{module}"), function)(Call(name, arguments, options))

    params: list[Any] = [
        TyperOption(
            param_decls=[f"--{option.name}"],
            is_flag=option.metavar == "flag" or None,
            metavar=None if option.metavar == "flag" else option.metavar,
            multiple=option.repeats,
            help=option.help,
        )
        for option in command.all_options()
    ]
    if command.arguments:
        params.append(TyperArgument(param_decls=["arguments"], nargs=-1, metavar=command.arguments))
    examples = "\n".join(f"  impcalc {name} {example}".rstrip() for example in command.examples)
    text = f"{command.summary} {command.more}\n\n\b\nFor example:\n{examples}"
    return TyperCommand(
        name, callback=callback, params=params, help=text, short_help=command.summary, rich_markup_mode=None
    )
