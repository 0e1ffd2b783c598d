"""The practice commands: drill, worksheet and progress."""

import gc
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from random import Random

from impcalc.cli.call import Call
from impcalc.cli.output import check_writable, rendered, save, show, show_json, write
from impcalc.export.problem_file import as_yaml
from impcalc.show.escape import printable
from impcalc.study import store
from impcalc.study import worksheet as sheets
from impcalc.study.drill import Drill
from impcalc.study.progress import by_need, progress_blocks, progress_data, standings
from impcalc.study.questions import evenly, questions_on, skills_for
from impcalc.working.blocks import Block, PageBreak
from impcalc.working.errors import InputError
from impcalc.working.labels import counted

QUESTIONS, MOST_QUESTIONS = 10, 1000
MINUTES_EACH = 5
_SUFFIXES = {"markdown": "md", "latex": "tex", "text": "txt"}


def _seed(call: Call) -> int:
    return call.whole("seed", Random().randrange(1_000_000))


def drill(call: Call) -> int:
    gc.enable()  # unlike other commands, a drill may run for hours
    count, random = call.whole("count", QUESTIONS, 1, MOST_QUESTIONS), Random(_seed(call))
    if call.get("minutes") and not call.get("exam"):
        raise InputError("Only an exam is timed. Add --exam.", "--minutes")
    seconds = 60 * call.whole("minutes", MINUTES_EACH * count, 1, 10_000) if call.get("exam") else None
    skills, style = skills_for(call.get("topic")), call.style()
    known = standings(store.history(create=True))
    order = evenly(skills, random) if call.get("topic") else by_need(known, datetime.now(UTC), random)

    def display(blocks: Iterable[Block]) -> None:
        write("\n")
        show(blocks, style)

    def prompt(text: str) -> str:
        write(f"\n{text}")
        return input()

    Drill(display, prompt, count, seconds).run(questions_on(order, random))
    return 0


def worksheet(call: Call) -> int:
    seed, form, style = _seed(call), call.format(), call.style()
    random = Random(seed)
    skills = islice(
        evenly(skills_for(call.get("topic")), random), call.whole("count", QUESTIONS, 1, MOST_QUESTIONS)
    )
    questions = list(questions_on(skills, random))
    parts = {
        "worksheet": list(sheets.sheet(questions, seed)),
        "solutions": list(sheets.solutions(questions, seed)),
    }
    out = call.get("out")
    if out is None:
        show([*parts["worksheet"], PageBreak(), *parts["solutions"]], style, form)
        return 0
    folder = Path(out.text())
    files = {f"{name}.{_SUFFIXES[form]}": rendered(blocks, form, style) for name, blocks in parts.items()}
    width = max(len(str(len(questions))), 2)
    files |= {
        f"question-{number:0{width}}.yaml": as_yaml(question.file)
        for number, question in enumerate(questions, 1)
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # An earlier sheet may hold the user's notes. Nothing is written unless all of it can be.
        for name, text in files.items():
            check_writable(folder / name, (), text.encode().__eq__)
    except OSError as error:
        raise out.error(f"Cannot write to this folder ({error.strerror}). Choose another.") from None
    for name, text in files.items():
        save(folder / name, text.encode())
    first, second, *_ = files
    write(
        f"Wrote {first}, {second} and {counted(len(questions), 'problem file')} to {printable(str(folder))} "
        f"(seed {seed}).\n"
    )
    return 0


def progress(call: Call) -> int:
    known, now = standings(store.history()), datetime.now(UTC)
    if call.format() == "json":
        show_json(progress_data(known, now))
    else:
        show(progress_blocks(known, now), call.style(), call.format())
    return 0
