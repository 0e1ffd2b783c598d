"""The Typer app: its commands in the order of its help, and errors as exit statuses."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from impcalc import __version__
from impcalc.cli.command import Command
from impcalc.cli.commands import COMMANDS, command_named
from impcalc.cli.output import complain, guarded, write
from impcalc.cli.words import parted, refuse_repeats, respelled, takes_problem, with_bare_options
from impcalc.working.errors import Ambiguous, InputError, NothingGiven
from impcalc.working.labels import dashed

BAD_INPUT, INTERRUPTED = 2, 130

# Words that are tried as commands, under the command that does their work.
_TOPICS = {
    "entropy": "cross-entropy crossentropy gain information",
    "error": "misclassification classification",
    "rss": "sse ssr",
    "tree": "predict partition",
    "prune": "cv cp alpha cost pruning",
    "bag": "bagging forest rf randomforest oob bootstrap vote",
    "boost": "boosting gbm",
    "score": "auc auroc roc lift lorenz confusion sensitivity specificity accuracy mse",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        write(f"impcalc {__version__}\n")
        raise typer.Exit


def impcalc(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Worked solutions to decision-tree problems.

    impcalc gini 80 120 / 20 180 --mine 0.33    two child nodes, and your answer
    impcalc gini 30 x = 0.42                    x is an unknown, in any command
    impcalc rss 2 3 4 / 9 11 vs 2 3 / 4 9 11    two rival splits
    impcalc split x=1,2,3,4 y=3,5,10,12         columns, with the response last
    impcalc tree "if age < 25 then 9.2 else 4.1" age=30
    impcalc prune leaves=1,2,4 rss=900,600,450 alpha=100
    impcalc bag 410 380 455
    impcalc boost 5 3 -2 lambda=0.1
    impcalc importance age=120,80,40 region=60,90,0
    impcalc score tp=57 fp=30 fn=27 tn=86

    For a table, a tree or R's output, name its file, or give the command alone
    and paste it. impcalc COMMAND --help shows more ways.
    """


def build_app(only: Command | None = None) -> typer.Typer:
    """The Typer app.

    Typer builds every command's options before it runs one, so `only` is the one that is to run.
    """
    app = typer.Typer(
        callback=impcalc,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="rich",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in [only] if only else map(command_named, COMMANDS):
        panel, _ = COMMANDS[command.__name__]
        app.command(rich_help_panel=panel, add_help_option=False)(command)
    return app


def _run(name: str, arguments: Sequence[str]) -> int | None:
    """Run a command. On a terminal, ask for its problem or which reading is meant, and run it again."""
    command = command_named(name)
    app = build_app(command)
    typed = parted(arguments, command)
    may_paste = takes_problem(command)
    while True:
        line = with_bare_options(typed, command)
        try:
            refuse_repeats(line, command)
            status: int | None = app([name, *line.for_typer()], "impcalc", standalone_mode=False)
            return status
        except InputError as error:
            from impcalc.cli import prompts

            has_source = prompts.can_ask() or not typed.words  # a terminal, or else a pipe
            if isinstance(error, Ambiguous) and prompts.can_ask():
                offer = prompts.ask_which(error)
                typed = typed._replace(options=[*typed.options, f"{dashed(offer.key)}={offer.value}"])
            elif isinstance(error, NothingGiven) and may_paste and has_source:
                typed = typed._replace(words=[*prompts.ask_for_problem(command.__doc__ or ""), *typed.words])
                may_paste = False
            else:
                error.message, error.place = (
                    respelled(text, line, command) for text in (error.message, error.place)
                )
                raise


def main(arguments: Sequence[str]) -> int:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))  # for the deepest tree allowed
    first, *others = arguments or ["--help"]
    status = None
    for name, topics in _TOPICS.items():
        if first.lower() in topics.split():
            meant = f"impcalc {name}"
            complain(f"No such command '{first}'. That is worked by: {meant}. See `{meant} --help`.")
            return BAD_INPUT
    try:
        with guarded():
            if first in COMMANDS:
                status = _run(first, others)
            else:
                status = build_app()([first, *others], "impcalc", standalone_mode=False)
    except typer.TyperException as error:
        command = f"impcalc {first}" if first in COMMANDS else "impcalc"
        complain(f"{error.format_message().rstrip('.')}. See `{command} --help`.".replace("?.", "?"))
        return BAD_INPUT
    except Ambiguous as doubt:
        complain(str(InputError(doubt.question, doubt.place)), *doubt.listed)
        return BAD_INPUT
    except InputError as error:
        complain(str(error))
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return status or 0
