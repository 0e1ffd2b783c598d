"""The problems that ship with impcalc."""

from os import PathLike
from os.path import exists
from pathlib import Path

from impcalc.working.errors import InputError, suggest


def shipped() -> dict[str, Path]:
    import impcalc_problems

    return {path.stem: path for path in sorted(Path(impcalc_problems.__file__).parent.glob("*.yaml"))}


def example(name: str) -> Path:
    problems = shipped()
    if name.removesuffix(".yaml") not in problems:
        raise InputError(f"No shipped problem has this name. {suggest(name, problems)}", name)
    return problems[name.removesuffix(".yaml")]


def locate(name: str | PathLike[str]) -> Path:
    """The user's file of that name, or else the shipped problem."""
    path = Path(name)
    if str(name) == "-" or exists(path) or path.name != str(name) or path.suffix:
        return path
    problems = shipped()
    if path.name not in problems:
        advice = suggest(path.name, problems, "`impcalc examples` lists the shipped problems.")
        raise InputError(f"No file or shipped problem has this name. {advice}", path.name)
    return problems[path.name]
