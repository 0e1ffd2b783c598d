"""All that is printed for one problem, in order."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from impcalc.report.report import Report
from impcalc.working.blocks import LONG_TABLE, Blocks, Heading, Table, note, say

if TYPE_CHECKING:
    from impcalc.report.diagnosis import Diagnosis


def page(report: Report, full: bool, diagnoses: Sequence["Diagnosis"] = ()) -> Blocks:
    """The question, the working, the answer, and the verdict on each value given with --mine."""
    yield Heading(report.title, 1)
    yield from report.question()
    if report.task.file.source:
        yield note(f"Source: {report.task.file.source}")
    yield from report.working(full)
    yield from other_choices(report)
    if full and len(report.answers) <= LONG_TABLE:
        yield Heading("Names for --ask, --only and --mine")
        yield Table(["name", "answer"], [[name, report.phrase(name)] for name in report.answers])
    yield from report.verdict(full)
    yield from report.mismatches
    if report.task.file.expect and report.is_another_problem:
        yield note(
            "The file's 'expect' was not checked, because the command or an option changed the problem."
        )
    for diagnosis in diagnoses:
        yield from diagnosis.blocks


def other_choices(report: Report) -> Blocks:
    """The mistake behind each wrong option, where there is one."""
    if not report.ask or not report.choices:
        return
    from impcalc.report.causes import MOST_SUSPECTS, Mistakes, other_quantities

    mistakes = Mistakes(report, report.ask).singly
    tiers = [tier for tier in other_quantities([report.ask], report) if len(tier) <= MOST_SUSPECTS]
    lines = []
    for letter, choice in report.wrong_choices.items():
        # Any quantity of the working lies in some range, so only mistakes explain one.
        suspects = mistakes if choice.range else chain(mistakes, *tiers)
        if cause := next((cause for cause in suspects if choice.holds(cause.value)), None):
            what = f"comes from {cause.text}" if cause.is_mistake else f"is {cause.text}"
            lines.append(say("{} ({}) {}.", letter, choice.text, what)._replace(in_list=True))
    if lines:
        yield Heading("The other choices")
        yield from lines
