"""The commands, each with the options that only it takes. A module is loaded only for its own commands."""

from importlib import import_module

from impcalc.cli.command import Command, unpacked

# The panels of the help, each with its modules and their commands.
PANELS: dict[str, dict[str, tuple[str, ...]]] = {
    "Impurity and splits": {
        "impurity": ("gini", "entropy", "error", "rss", "split", "deviance", "node", "curve"),
    },
    "Trees": {"trees": ("tree", "prune", "grow")},
    "Ensembles and scores": {"ensembles": ("bag", "boost", "importance"), "score": ("score",)},
    "Practice": {"practice": ("drill", "worksheet", "progress", "formulas")},
    "Problem files and set-up": {"problem_files": ("solve", "examples", "check", "schema", "completion")},
}
# Each command's panel and module.
COMMANDS = {
    name: (panel, module)
    for panel, modules in PANELS.items()
    for module, names in modules.items()
    for name in names
}


def command_named(name: str) -> Command:
    """The command as Typer takes it."""
    _, module = COMMANDS[name]
    return unpacked(getattr(import_module(f"{__name__}.{module}"), name))
