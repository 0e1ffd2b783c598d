"""What a candidate is told of an answer, and of a whole exam."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from impcalc.practice.hints import reasons
from impcalc.practice.progress import clock
from impcalc.practice.questions import Question
from impcalc.report.causes import Cause
from impcalc.report.diagnosis import Diagnosis, also_consistent
from impcalc.report.page import other_choices
from impcalc.working.blocks import Block, Heading, Para, Steps, Table, say
from impcalc.working.expr import Quantity, ingredients
from impcalc.working.parts import Part, Percent


class Outcome(NamedTuple):
    question: Question
    seconds: float
    reply: str = ""
    diagnosis: Diagnosis | None = None  # None for a skipped question

    @property
    def correct(self) -> bool:
        return self.diagnosis is not None and self.diagnosis.correct

    @property
    def causes(self) -> list[Cause]:
        """What accounts for the reply, each once. Some step of the working lies in any range, by chance."""
        choice = self.question.report.choices.get(self.reply)
        causes = {cause.text: cause for cause in self.diagnosis.causes} if self.diagnosis else {}
        return [c for c in causes.values() if c.status != "other-quantity" or not (choice and choice.range)]


def _verdict(outcome: Outcome) -> list[Block]:
    report, status = outcome.question.report, outcome.diagnosis and outcome.diagnosis.status
    choice = report.choices.get(outcome.reply)
    reply = f"{outcome.reply} ({choice.text.rstrip('.')})" if choice else outcome.reply
    opening = {
        None: "Skipped.",
        "correct": "Correct.",
        "rounded-early": f"Correct, though {reply} was rounded early.",
        "convention": f"Not correct: {reply} is right only under another convention.",
        "too-coarse": f"Not correct: {reply} has too few digits.",
    }.get(status, f"Not correct: you answered {reply}.")
    return [say("{}", opening, tone="answer" if outcome.correct else "wrong"), _answer(outcome.question)]


def _answer(question: Question) -> Para:
    report, letter = question.report, question.report.letters[0]
    if question.skill.is_conceptual:
        return say("The answer is {}: {}.", letter, report.choices[letter].text.rstrip("."), tone="answer")
    return report.stated(str(report.ask), with_choice=True)


def versions(outcome: Outcome) -> list[list[Block]]:
    """The feedback at several lengths, the longest first. Each begins with the verdict."""
    first, causes = _verdict(outcome), outcome.causes
    working = list(outcome.question.report.working(full=False))
    if outcome.question.skill.is_conceptual:  # a right letter may hide a wrong reason
        return [[*first, *working], [*first, *reasons(working)], first]
    if outcome.correct:
        return [[*first, *(block for cause in causes[:1] for block in cause.explain())]]
    if not causes:
        return [[*first, *part] for part in (working, *_last_steps(outcome.question, working), [])]
    named, *steps = causes[0].explain()
    also = also_consistent(causes[1:])
    return [
        [*first, named, *steps, *also, Heading("Working", 3), *working],
        [*first, named, *steps, *also],
        [*first, named, *also],
    ]


def _last_steps(question: Question, working: Sequence[Block]) -> list[Sequence[Block]]:
    """Ever shorter ends of the way to the answer."""
    answer = question.report.answers[str(question.report.ask)]
    steps = [step for step in ingredients(answer) if step.symbol] if isinstance(answer, Quantity) else []
    if steps:
        return [[Steps(steps[start:])] for start in range(len(steps))]
    return [working[start:] for start in range(1, len(working))]


def whole_working(question: Question) -> list[Block]:
    report = question.report
    return [*report.working(full=False), *report.verdict(), *other_choices(report)]


def score(outcomes: Sequence[Outcome], total: int, seconds: float) -> Block:
    right = sum(outcome.correct for outcome in outcomes)
    template = "Score: {} of {} ({}), in {}."
    return say(template, right, total, Percent(Fraction(right, total)), clock(seconds), tone="answer")


def score_table(outcomes: Sequence[Outcome]) -> Table:
    rows: list[list[Part]] = []
    for number, outcome in enumerate(outcomes, 1):
        topic, key = outcome.question.skill.title, outcome.question.report.letters[0]
        result = "right" if outcome.correct else "wrong" if outcome.diagnosis else "skipped"
        rows.append([number, topic, outcome.reply, key, result, clock(outcome.seconds)])
    return Table(["", "topic", "yours", "key", "result", "time"], rows)
