"""What Typer cannot do for a command: take a set of options that other commands share, and hide --help."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import wraps
from inspect import Parameter, Signature, get_annotations, signature
from typing import Any, ClassVar

import typer
from typer.models import OptionInfo

Command = Callable[..., None]


class Options:
    """A set of options. The class holds a `typer.Option` for each, and an instance their values."""

    # Options and whole panels that the help leaves out, to fit on a screen. They still work and complete.
    unlisted: ClassVar[tuple[object, ...]] = ()

    def __init__(self, values: Mapping[str, object]) -> None:
        for parameter in self.parameters():
            setattr(self, parameter.name, values[parameter.name])

    @classmethod
    def parameters(cls) -> Iterator[Parameter]:
        """Its own options, and then those that it inherits."""
        hints: dict[str, Any] = {}
        for base in cls.__mro__:
            for key, hint in get_annotations(base).items():
                hints.setdefault(key, hint)
        for key, hint in hints.items():
            if isinstance(option := getattr(cls, key), OptionInfo):
                if option in cls.unlisted or option.rich_help_panel in cls.unlisted:
                    option = copy(option)
                    option.hidden = True
                yield Parameter(key, Parameter.KEYWORD_ONLY, annotation=hint, default=option)


def unpacked(command: Command) -> Command:
    """The command as Typer takes it, with a parameter for each option in its sets."""
    own = signature(command).parameters
    hints = {name: parameter.annotation for name, parameter in own.items()}
    sets = {
        name: hint for name, hint in hints.items() if isinstance(hint, type) and issubclass(hint, Options)
    }

    @wraps(command)
    def run(**values: object) -> None:
        command(**{name: sets[name](values) if name in sets else values[name] for name in own})

    parameters: list[Parameter] = []
    for name, parameter in own.items():
        parameters += (
            sets[name].parameters() if name in sets else [parameter.replace(kind=Parameter.KEYWORD_ONLY)]
        )
    parameters.append(Parameter("help", Parameter.KEYWORD_ONLY, annotation=bool, default=_HELP))
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _print_help(context: typer.Context, wanted: bool) -> None:
    if wanted:
        typer.echo(context.get_help())
        raise typer.Exit


# Whoever reads the help has found this option, and its panel would take three lines.
_HELP = typer.Option(False, "-h", "--help", callback=_print_help, is_eager=True, hidden=True)
