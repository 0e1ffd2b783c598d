"""The commands that solve a problem."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from impcalc.cli.call import Call
from impcalc.cli.output import complain, rendered, save, show, show_json, write
from impcalc.cli.waiting import progress_bar
from impcalc.read.arguments import is_file_argument, read_arguments
from impcalc.read.raw import Origin, Raw
from impcalc.read.task import Source, Task, read_task
from impcalc.show.text import text_writer
from impcalc.study.compare import answer_name
from impcalc.study.report import Report
from impcalc.working.blocks import Block, PageBreak, Value, value_of
from impcalc.working.errors import InputError, suggest
from impcalc.working.numbers import decimal

if TYPE_CHECKING:
    from impcalc.study.diagnosis import Diagnosis

MISMATCH = 1


def measure(call: Call) -> int:
    named = {"measure": Raw(call.name, Origin(f"the command {call.name}"))}
    return _answer(
        call, lambda: [read_task(_numbers_or_file(call), _options(call) | named, call.command.kinds)]
    )


def numbers(call: Call) -> int:
    source = _numbers_or_file(call)
    if isinstance(source, Raw) and isinstance(source.value, dict) and source.value:
        if call.name == "node" and "node" not in source.value:
            raise source.error("These numbers are a split, not one node. Use: impcalc split")
        if call.name == "split" and "node" in source.value:
            raise source.error(
                "A split needs a / between its children, as in: 80 120 / 20 180. For one node, use: "
                "impcalc node"
            )
    return _answer(call, lambda: [read_task(source, _options(call), call.command.kinds)])


def curve(call: Call) -> int:
    from impcalc.read.kinds.curve import read_curve

    return _answer(
        call, lambda: [read_curve(_numbers_or_file(call) if call.arguments else None, _options(call))]
    )


def one_kind(call: Call) -> int:
    options = _options(call)
    if len(call.arguments) > 1:
        raise InputError(f"{call.name} takes one file. For several, use: impcalc solve", call.arguments[1])
    if not call.arguments and not options:
        raise call.missing("a file or options")
    return _answer(
        call,
        lambda: [read_task(call.arguments[0] if call.arguments else _no_file(), options, call.command.kinds)],
    )


def solve(call: Call) -> int:
    if not call.arguments:
        raise call.missing("a problem file")
    return _answer(call, lambda: [read_task(name, _options(call)) for name in call.arguments])


def _no_file() -> Raw:
    return Raw({}, Origin("the options"))


def _numbers_or_file(call: Call) -> Source:
    if not call.arguments:
        if not call.get("data"):
            raise call.missing("numbers or a file")
        return _no_file()
    return call.arguments[0] if is_file_argument(call.arguments) else read_arguments(call.arguments)


def _options(call: Call) -> dict[str, Raw]:
    """The options that stand for keys of a problem file."""
    options = {option.key: raw for option in call.command.key_options() if (raw := call.get(option.key))}
    if records := call.each("record"):
        from impcalc.read.records import typed_record

        options["records"] = records[0].holding(
            {str(i): typed_record(raw) for i, raw in enumerate(records, 1)}
        )
    if cells := {key: raw for key in ("tp", "fp", "fn", "tn") if (raw := call.get(key))}:
        options["confusion"] = _no_file().holding(dict(cells))
    return options


def _answer(call: Call, read: Callable[[], Sequence[Task]]) -> int:
    style, form = call.style(), call.format()
    if call.get("plot") and call.name == "solve" and len(call.arguments) > 1:
        raise InputError("One picture file holds one problem. Solve the files one at a time.", "--plot")
    if call.get("picture") and not call.get("plot"):
        raise InputError("Add the file to draw in, as in: --plot tree.png", "--picture")
    with progress_bar():
        tasks = read()
        if call.name == "grow" or call.get("explain"):
            from impcalc.cli import growing

            for task in tasks:
                growing.prepare(task, call)
        reports = [Report(task) for task in tasks]
        diagnoses = [_diagnose(call, report) for report in reports]
    failed = any(report.mismatches for report in reports) or any(
        not d.correct for each in diagnoses for d in each
    )
    if plot := call.get("plot"):
        _plot(reports[0], Path(plot.text()), call)
    if file := call.get("save"):
        growing.save_tree(tasks[0], Path(file.text()))
    if only := call.get("only"):
        for report in reports:
            answer = report.answers[answer_name(only.text(), report.answers, only.place)]
            values = [value_of(answer)] if isinstance(answer, Value) else map(value_of, answer)
            texts = [
                text_writer(style).part(v) if isinstance(v, str) else decimal(v, style.digits) for v in values
            ]
            write(", ".join(texts) + "\n")
    elif form == "json":
        for report, found in zip(reports, diagnoses):
            show_json(_as_data(report, found, call), 2 if len(reports) == 1 else None)
    elif form == "rpart":
        growing.print_listing(tasks[0])
    else:
        blocks: list[Block] = []
        for report, found in zip(reports, diagnoses):
            blocks += [
                *[PageBreak()] * bool(blocks),
                *report.blocks(style.full),
                *(b for d in found for b in d.blocks),
            ]
        show(blocks, style, form)
        return MISMATCH * failed
    for report in reports:
        for mismatch in report.mismatches:
            complain(rendered([mismatch], "text", style._replace(width=1000)).strip())
    return MISMATCH * failed


def _diagnose(call: Call, report: Report) -> "list[Diagnosis]":
    if not call.each("mine"):
        return []
    from impcalc.study.diagnosis import Coach

    coach = Coach(report)
    return [coach.diagnose(raw) for raw in call.each("mine")]


def _as_data(report: Report, diagnoses: "list[Diagnosis]", call: Call) -> dict[str, object]:
    from impcalc.show.json_form import plain_answers, plain_blocks

    style = call.style()
    data: dict[str, object] = {
        "kind": report.task.kind,
        "title": report.title,
        "answers": plain_answers(report.answers),
    }
    if diagnoses:
        first_wrong = next((found for found in diagnoses if not found.correct), diagnoses[0])
        data["mine"] = first_wrong.summary() | (
            {"each": [d.summary() for d in diagnoses]} if len(diagnoses) > 1 else {}
        )
    blocks = [*report.blocks(style.full), *(block for found in diagnoses for block in found.blocks)]
    return data | {"working": plain_blocks(blocks, style)}


def _plot(report: Report, path: Path, call: Call) -> None:
    pictures = list(report.solution.pictures())
    form = path.suffix.lower().lstrip(".")
    if form not in ("png", "svg", "pdf"):
        raise InputError("End the file's name in .png, .svg or .pdf.", "--plot")
    if not pictures:
        raise InputError("This problem has no picture. Leave the option out.", "--plot")
    if wanted := call.get("picture"):
        names = [picture.name for picture in pictures]
        if wanted.text() not in names:
            raise wanted.error(f"This problem has no such picture. {suggest(wanted.text(), names)}")
        pictures = [picture for picture in pictures if picture.name == wanted.text()]
    try:
        from impcalc.show.plots import drawn
    except ImportError:
        raise InputError(
            'Pictures need matplotlib. Install impcalc\'s plot extra: pip install ".[plot]"', "--plot"
        ) from None
    save(path, drawn(pictures, form, call.style()), report.task.keys.inputs)
