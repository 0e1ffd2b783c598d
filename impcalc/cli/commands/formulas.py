"""The command for the formula sheet."""

from pathlib import Path
from typing import Annotated

import typer

from impcalc.cli.options import FORMAT, FORMATS, OUT
from impcalc.cli.output import as_json, screen_style
from impcalc.cli.saving import deliver, deliver_blocks
from impcalc.read.raw import Origin, Raw
from impcalc.show.json_form import plain_blocks


def formulas(
    topics: Annotated[list[str] | None, typer.Argument(metavar="[TOPIC]", hidden=True)] = None,
    format: Raw = FORMAT,
    out: Path | None = OUT,
) -> None:
    """Print the formulas, with the exam's conventions.

    impcalc formulas
    impcalc formulas pruning
    impcalc formulas --format html --out formulas.html

    The topics are impurity, split, prune, bag, forest, boost, importance, confusion, roc and lift.
    """
    from impcalc.practice.formulas import sheet, topics_for

    form, style = format.word(FORMATS), screen_style()
    blocks = sheet(topics_for([Raw(topic, Origin("the topic")) for topic in topics or ()]))
    if form == "json":
        deliver(as_json(plain_blocks(blocks, style)), out)
    else:
        deliver_blocks(blocks, style, form, out)
