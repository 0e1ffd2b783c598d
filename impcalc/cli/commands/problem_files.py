"""The commands for problem files of any kind and for set-up: solve, check, examples, schema, completion."""

from pathlib import Path
from typing import Annotated

import typer

from impcalc.cli.answering import answer
from impcalc.cli.commands import COMMANDS, command_named
from impcalc.cli.commands.ensembles import BagOptions, BoostOptions
from impcalc.cli.commands.score import ScoreOptions
from impcalc.cli.commands.trees import GrowOptions, PruneOptions
from impcalc.cli.options import OUT, PROBLEM, TABLE, ExplainOption, Output
from impcalc.cli.output import as_json, check_ending, chosen_format, complain, screen_style, show, write
from impcalc.cli.saving import deliver, deliver_blocks
from impcalc.kinds import KINDS
from impcalc.kinds.task import read_task
from impcalc.read import bank
from impcalc.read.files import matching, read_text
from impcalc.read.raw import Origin
from impcalc.report.report import Report
from impcalc.working.blocks import Block, Heading, Table, Verbatim, say
from impcalc.working.errors import InputError
from impcalc.working.labels import counted
from impcalc.working.waiting import progress_bar


class AnyOptions(GrowOptions, BagOptions, BoostOptions, PruneOptions, ScoreOptions):
    # The options of all the kinds together would fill two screens.
    unlisted = (PROBLEM, TABLE)  # type: ignore[assignment]


def solve(
    keys: AnyOptions,
    output: Output,
    why: ExplainOption,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", hidden=True)],
) -> None:
    """Solve problem files of any kind.

    impcalc solve fraud-split

    It also takes the options of each file's own command.
    """
    names = [name for pattern in files for name in matching(pattern.strip())]
    answer(lambda: [why.applied_to(read_task(name, keys.as_keys(), output.asked)) for name in names], output)


_LABELS = {"passed": "ok    ", "failed": "FAILED", "without expect": "(no expect)"}


def check(paths: Annotated[list[str], typer.Argument(metavar="PATH...", hidden=True)]) -> None:
    """Compare the files' expect with the computed answers.

    impcalc check fraud-split

    Folders are searched.
    """
    names = [name for pattern in paths for path in matching(pattern) for name in _problem_files(path)]
    outcomes = [_check(name) for name in names]
    tally = [f"{outcomes.count(word)} {word}" for word in (*_LABELS, "unreadable") if word in outcomes]
    write(f"{counted(len(names), 'file')}: {', '.join(tally)}\n")
    raise typer.Exit(2 if "unreadable" in outcomes else 1 if "failed" in outcomes else 0)


def _check(name: str) -> str:
    try:
        with progress_bar():
            report = Report(read_task(name))
            mismatches = report.mismatches
    except InputError as error:
        complain(str(error) if name in error.place else f"{name}: {error}")
        return "unreadable"
    for warning in report.task.keys.warnings:
        complain(warning)
    outcome = "failed" if mismatches else "passed" if report.task.file.expect else "without expect"
    lines = [say("{} {}", _LABELS[outcome], name, tone="wrong" if mismatches else "plain")]
    lines += [mismatch._replace(parts=["       ", *mismatch.parts]) for mismatch in mismatches]
    show(lines, screen_style()._replace(digits=6, width=1000))
    return outcome


def _problem_files(argument: str) -> list[str]:
    folder = Path(argument)
    if not folder.is_dir():
        return [argument]
    names = sorted(str(path) for path in folder.rglob("*") if _is_problem_file(path, folder))
    if not names:
        raise InputError("This folder holds no .yaml files. Name a folder of problem files.", argument)
    return names


def _is_problem_file(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
    return path.suffix.lower() in (".yaml", ".yml") and path.is_file() and not is_hidden


def examples(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", hidden=True)] = None, out: Path | None = OUT
) -> None:
    """List the shipped problems, or print one to start from.

    impcalc examples
    impcalc examples fraud-split --out mine.yaml
    """
    if name:
        check_ending(out, ".yaml")
        deliver(read_text(bank.example(name)), out)
    else:
        deliver_blocks(_catalogue(), screen_style(), chosen_format(None, out), out)


def _catalogue() -> list[Block]:
    from impcalc.read.yaml_text import parse_yaml

    files = {
        name: parse_yaml(read_text(path), Origin(name)).pairs("keys") for name, path in bank.shipped().items()
    }
    blocks: list[Block] = []
    for kind in KINDS:
        rows = [[name, keys["title"].text()] for name, keys in files.items() if keys["kind"].text() == kind]
        if rows:
            blocks += [Heading(kind), Table(["name", "title"], rows)]
    usage = (
        "impcalc solve NAME                     solves one\n"
        "impcalc examples NAME --out mine.yaml  starts a file from it"
    )
    return [*blocks, Verbatim(usage)]


def schema(out: Path | None = OUT) -> None:
    """Print the JSON Schema of problem files.

    impcalc schema --out impcalc.json
    """
    from impcalc.kinds.schema import problem_schema

    check_ending(out, ".json")
    deliver(as_json(problem_schema()), out)


def completion(
    shell: Annotated[str, typer.Argument(metavar="bash|zsh|fish|powershell", hidden=True)],
    out: Path | None = OUT,
) -> None:
    """Print the TAB-completion script for a shell.

    impcalc completion bash
    """
    from impcalc.cli.completion import script

    check_ending(out, ".ps1" if shell.lower() == "powershell" else f".{shell}")
    deliver(script(shell, {name: command_named(name) for name in COMMANDS}), out)
