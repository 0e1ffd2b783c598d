"""Solving the problems of a command, and putting out what was asked for."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from impcalc.cli.options import Output
from impcalc.cli.output import as_json, chosen_format, complain, screen_style, show, write
from impcalc.cli.saving import deliver, deliver_blocks, saving
from impcalc.kinds.task import Task
from impcalc.read.raw import Raw
from impcalc.report.page import page
from impcalc.report.report import Report
from impcalc.show.escape import printable
from impcalc.show.json_form import plain_answers, plain_blocks
from impcalc.show.sentences import Style, text_writer
from impcalc.working.blocks import Block, Heading, PageBreak, Value, value_of
from impcalc.working.errors import InputError, suggest
from impcalc.working.labels import listed
from impcalc.working.numbers import decimal
from impcalc.working.waiting import progress_bar

if TYPE_CHECKING:
    from impcalc.report.diagnosis import Diagnosis

MISMATCH = 1
MOST_DIGITS_SHOWN = 12
_MOST_NAMED = 6
PICTURE_FORMATS = ("png", "svg", "pdf")

Results = dict[Report, list["Diagnosis"]]


def answer(read: Callable[[], Sequence[Task]], output: Output) -> None:
    """Read a command's problems, solve them, and print or save what its options ask for."""
    style, form = _checked(output)  # now, so that a mistyped option fails before any long work
    with progress_bar():
        tasks = read()
        for warning in dict.fromkeys(warning for task in tasks for warning in task.keys.warnings):
            complain(warning)
        reports = [Report(task, output.full) for task in tasks]
        results = {report: _diagnoses(report, output) for report in reports}
    first, *others = results
    pictures = {}
    if output.plot:
        if others:
            raise InputError("One picture file holds one problem. Solve the files one at a time.", "--plot")
        pictures[output.plot] = _picture(first, output.plot, output.picture, style)
    inputs = [path for task in tasks for path in task.keys.inputs]
    with ExitStack() as drafts:
        if output.save:
            from impcalc.cli.growing import saving_tree

            drafts.enter_context(saving_tree(first.task, output.save))
        drafts.enter_context(saving(pictures, inputs))
        if output.steps:
            results = {report: _coach(report, found, style) for report, found in results.items()}
        elif output.only or form in ("json", "rpart"):
            texts = [
                _bare(report, found, output, style, form, not others) for report, found in results.items()
            ]
            deliver("".join(texts), output.out, inputs, document=False)
            for report in results:
                _warn(report, style)
        else:
            deliver_blocks(_pages(results, style), style, form, output.out, inputs)
    if any(report.mismatches or not all(d.correct for d in found) for report, found in results.items()):
        raise typer.Exit(MISMATCH)


def _checked(output: Output) -> tuple[Style, str]:
    """The style and the format, from options that agree with each other."""
    form = chosen_format(output.format, output.out, output.formats)
    if output.steps and (output.only or output.out or form != "text"):
        raise InputError(
            "It asks you questions on the screen. Leave out --only, --format and --out.", "--steps"
        )
    digits = output.digits.whole(0, MOST_DIGITS_SHOWN)
    if output.picture.value and not output.plot:
        raise output.picture.error("Add the file to draw in, as in: --plot tree.png")
    if output.plot and _picture_format(output.plot) not in PICTURE_FORMATS:
        raise InputError("End the file's name in .png, .svg or .pdf.", "--plot")
    paths = [os.path.abspath(path) for path in (output.plot, output.out, output.save) if path]
    if len(set(paths)) < len(paths):
        raise InputError("Two options name the same file. Give each its own.")
    return screen_style()._replace(digits=digits, full=output.full), form


def _diagnoses(report: Report, output: Output) -> list["Diagnosis"]:
    """The verdict on each --mine."""
    if not output.mine:
        return []
    from impcalc.report.diagnosis import Coach

    return list(map(Coach(report).diagnose, output.mine))


def _coach(report: Report, diagnoses: Sequence["Diagnosis"], style: Style) -> list["Diagnosis"]:
    """Ask for the candidate's own figures. Returns the diagnosis of a wrong one, if any."""
    from impcalc.report.coach import step_by_step

    def display(blocks: Sequence[Block]) -> None:
        show(blocks, style)

    def prompt(text: str) -> str:
        write(printable(text))
        reply = sys.stdin.readline() if sys.stdin else ""
        if not reply or not sys.stdin.isatty():  # a terminal has shown the reply, and ended the line
            write(printable(reply.strip()) + "\n")
        if not reply:
            raise EOFError
        return reply

    display([Heading(report.title, 1), *report.question()])
    goals = [found.names[0] for found in diagnoses if len(found.names) == 1]
    wrong = step_by_step(report, display, prompt, goals)
    return [wrong] if wrong else []


def _pages(results: Results, style: Style) -> list[Block]:
    """Each problem's solution, on a page of its own."""
    blocks: list[Block] = []
    for report, diagnoses in results.items():
        blocks += [PageBreak(), *page(report, style.full, diagnoses)]
    return blocks[1:]


def _warn(report: Report, style: Style) -> None:
    """Put on standard error what a reader of the working would have been told."""
    for decision in dict.fromkeys(report.task.keys.decisions):
        complain(decision)
    for sentence in (*report.solution.caveats, *report.mismatches):
        complain(text_writer(style).sentence(sentence.parts))


def _bare(
    report: Report, diagnoses: list["Diagnosis"], output: Output, style: Style, form: str, alone: bool
) -> str:
    """Output for another program to read."""
    if output.only:
        return _only(report, output.only, style)
    if form == "json":
        return as_json(_as_data(report, diagnoses, style), 2 if alone else None)
    from impcalc.cli.growing import listing

    return listing(report.task)


def _only(report: Report, only: Raw, style: Style) -> str:
    """The line for --only."""
    names = report.meant(only.text(), only.place)
    if len(names) > 1:
        first = [report.phrase(name) for name in names[:_MOST_NAMED]]
        rest = [f"{len(names) - len(first)} more"] if names[_MOST_NAMED:] else []
        complain(f"In order, these are {listed([*first, *rest])}.")
    answers = [report.answers[name] for name in names]
    values = [value_of(v) for found in answers for v in ([found] if isinstance(found, Value) else found)]
    texts = [printable(v) if isinstance(v, str) else decimal(v, style.digits) for v in values]
    return ", ".join(texts or ["none"]) + "\n"


def _as_data(report: Report, diagnoses: list["Diagnosis"], style: Style) -> dict[str, object]:
    """A solved problem as --format json gives it."""
    data: dict[str, object] = {
        "kind": report.task.kind,
        "title": report.title,
        "answers": plain_answers(report.answers),
    }
    if diagnoses:
        first_wrong = next((found for found in diagnoses if not found.correct), diagnoses[0])
        each = {"each": [found.summary() for found in diagnoses]} if len(diagnoses) > 1 else {}
        data["mine"] = first_wrong.summary() | each
    return data | {"working": plain_blocks(page(report, style.full, diagnoses), style)}


def _picture_format(path: Path) -> str:
    return path.suffix.lower().lstrip(".")


def _picture(report: Report, path: Path, named: Raw, style: Style) -> bytes:
    """The file for --plot: all the problem's pictures, or the one that --picture names."""
    pictures = list(report.solution.pictures())
    if not pictures:
        raise InputError("This problem has no picture. Leave the option out.", "--plot")
    if wanted := named.text():
        names = [picture.name for picture in pictures]
        if wanted not in names:
            raise named.error(f"This problem has no such picture. {suggest(wanted, names)}")
        pictures = [picture for picture in pictures if picture.name == wanted]
    os.environ.pop("MPLBACKEND", None)  # a file needs none, and Matplotlib fails on one that it lacks
    try:
        from impcalc.show.plots import drawn
    except ImportError:
        raise InputError(
            'Pictures need matplotlib. Install impcalc\'s plot extra: pip install ".[plot]"', "--plot"
        ) from None
    return drawn(pictures, _picture_format(path), style)
