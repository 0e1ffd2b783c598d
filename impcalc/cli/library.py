"""The commands about problem files: check, examples and schema."""

from pathlib import Path

from impcalc.cli.call import Call
from impcalc.cli.output import complain, show, show_json, write
from impcalc.cli.waiting import progress_bar
from impcalc.read import bank
from impcalc.read.files import read_text
from impcalc.read.models import KINDS
from impcalc.read.raw import Origin
from impcalc.read.task import read_task
from impcalc.read.yaml_text import parse_yaml
from impcalc.study.report import Report
from impcalc.working.blocks import Block, Heading, Table, Verbatim, say
from impcalc.working.errors import InputError
from impcalc.working.labels import counted


def check(call: Call) -> int:
    if not call.arguments:
        raise call.missing("a problem file or a folder")
    names = [name for argument in call.arguments for name in _problem_files(argument)]
    tally = dict.fromkeys(("passed", "failed", "without expect", "unreadable"), 0)
    style = call.style()._replace(digits=6, width=1000)
    for name in names:
        try:
            with progress_bar():
                report = Report(read_task(name))
                outcome = (
                    "failed"
                    if report.mismatches
                    else "passed"
                    if report.task.file.expect
                    else "without expect"
                )
        except InputError as error:
            complain(str(error) if name in error.place else f"{name}: {error}")
            tally["unreadable"] += 1
            continue
        tally[outcome] += 1
        label = {"passed": "ok    ", "failed": "FAILED", "without expect": "(no expect)"}[outcome]
        show([say("{} {}", label, name, tone="wrong" if report.mismatches else "plain")], style)
        for mismatch in report.mismatches:
            show([mismatch._replace(parts=["       ", *mismatch.parts])], style)
    write(
        f"{counted(len(names), 'file')}: "
        f"{', '.join(f'{count} {word}' for word, count in tally.items() if count)}\n"
    )
    return 2 if tally["unreadable"] else 1 if tally["failed"] else 0


def _problem_files(argument: str) -> list[str]:
    folder = Path(argument)
    if not folder.is_dir():
        return [argument]
    found = (
        path for path in folder.rglob("*") if path.suffix.lower() in (".yaml", ".yml") and path.is_file()
    )
    names = sorted(
        str(path) for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts)
    )
    if not names:
        raise InputError("This folder holds no .yaml files. Name a folder of problem files.", argument)
    return names


def examples(call: Call) -> int:
    if len(call.arguments) > 1:
        raise call.missing("one name at most")
    if call.arguments:
        write(read_text(bank.example(call.arguments[0])), document=True)
        return 0
    files = {
        name: parse_yaml(read_text(path), Origin(name)).pairs("keys") for name, path in bank.shipped().items()
    }
    blocks: list[Block] = []
    for kind in KINDS:
        rows = [[name, keys["title"].text()] for name, keys in files.items() if keys["kind"].text() == kind]
        blocks += [Heading(kind), Table(["name", "title"], rows)] * bool(rows)
    usage = (
        "impcalc solve NAME                 solves one\nimpcalc examples NAME > mine.yaml  "
        "starts a file from it"
    )
    show([*blocks, Verbatim(usage)], call.style())
    return 0


def schema(call: Call) -> int:
    from impcalc.read.schema import problem_schema

    show_json(problem_schema())
    return 0
