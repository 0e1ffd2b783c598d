"""The commands drill, worksheet, progress and formulas. Their work is loaded only when one runs."""

from pathlib import Path
from random import randrange
from typing import Annotated

import typer

from impcalc.cli.command import Options
from impcalc.cli.options import FORMAT, OUT, OUTPUT, Text, flag, option, path_option
from impcalc.cli.output import chosen_format, names_a_file, screen_style
from impcalc.cli.saving import deliver_blocks
from impcalc.kinds.skill import Level
from impcalc.read.raw import Origin, Raw

QUESTIONS, MOST_QUESTIONS = 10, 1000
MINUTES_EACH = 5
SHEET_FORMATS = ("markdown", "html", "latex", "text")
LEVELS = tuple(level.value for level in Level)
_PANEL = "The questions"


class Selection(Options):
    topic: Text = option(_PANEL, "--topic A,B", "Kinds or skills; progress --full lists them.")
    count: Raw = option(
        _PANEL, "--count N", f"The number of questions ({QUESTIONS}).", default=str(QUESTIONS)
    )
    level: Raw = option(
        _PANEL, "--level NAME", "easy, exam (the default) or hard.", default="exam", words=LEVELS
    )
    seed: Text = option(_PANEL, "--seed N", "The same seed gives the same questions.")

    def choice(self) -> tuple[Raw | None, int, int, Level]:
        """The topics, the number of questions, the seed and the level."""
        seed = self.seed.whole(0) if self.seed else randrange(1_000_000)
        count = self.count.whole(1, MOST_QUESTIONS)
        return self.topic, count, seed, Level(self.level.word(LEVELS))


def drill(
    selection: Selection,
    exam: bool = flag(_PANEL, "--exam", "Time it, with feedback at the end."),
    minutes: Raw = option(
        _PANEL, "--minutes N", f"With --exam: the time ({MINUTES_EACH} a question).", default=""
    ),
    missed: bool = flag(_PANEL, "--missed", "Ask again those that you got wrong."),
) -> None:
    """Practise exam-style questions, weak skills first.

    impcalc drill --topic split --count 5
    impcalc drill --exam --count 8
    impcalc drill --missed
    """
    from impcalc.cli.sessions import run_drill

    if minutes.value and not exam:
        raise minutes.error("Only an exam is timed. Add --exam.")
    in_all = minutes.whole(1, 10_000) if minutes.value else 0
    run_drill(*selection.choice(), (lambda count: in_all or MINUTES_EACH * count) if exam else None, missed)


def worksheet(
    selection: Selection,
    out: Path | None = path_option(OUTPUT, "--out DIR", "A folder for the sheets; or one FILE.html."),
    format: Raw = option(
        OUTPUT, "--format NAME", "markdown, html (to print), latex or text.", default="", words=SHEET_FORMATS
    ),
) -> None:
    """Write questions, with worked solutions apart.

    impcalc worksheet --count 5 --seed 1
    impcalc worksheet --format html --out week1
    """
    from impcalc.cli.sessions import write_worksheet

    if out and names_a_file(out):
        form = chosen_format(format, out, SHEET_FORMATS)
    else:
        form = format.word(SHEET_FORMATS) if format.value else "markdown"
    write_worksheet(*selection.choice(), form, out)


def progress(format: Raw = FORMAT, full: bool = flag(OUTPUT, "--full", "List every skill.")) -> None:
    """How you are doing, and what to practise next.

    impcalc progress
    """
    from impcalc.cli.sessions import show_progress

    show_progress(chosen_format(format, None), full)


def formulas(
    topics: Annotated[list[str] | None, typer.Argument(metavar="[TOPIC]", hidden=True)] = None,
    format: Raw = FORMAT,
    out: Path | None = OUT,
) -> None:
    """Print the formulas, with the exam's conventions.

    impcalc formulas
    impcalc formulas pruning
    impcalc formulas --out formulas.html

    The topics are impurity, split, prune, bias, bag, forest, boost, bart, importance, confusion, roc
    and lift.
    """
    from impcalc.practice.formulas import sheet, topics_for

    form, style = chosen_format(format, out), screen_style()
    blocks = sheet(topics_for([Raw(topic, Origin("the topic")) for topic in topics or ()]))
    deliver_blocks(blocks, style, form, out)
