"""A drill: questions one at a time, with feedback at once or, in an exam, at the end."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice

from impcalc.practice import feedback
from impcalc.practice.feedback import Outcome
from impcalc.practice.hints import hints
from impcalc.practice.progress import clock
from impcalc.practice.questions import Question
from impcalc.practice.screen import Screen
from impcalc.practice.store import Answered, record
from impcalc.read.raw import Origin, Raw
from impcalc.report.diagnosis import Coach, Diagnosis
from impcalc.working.blocks import Block, Heading, note, say
from impcalc.working.errors import InputError
from impcalc.working.labels import counted, find, fold
from impcalc.working.notation import parse


class Drill:
    def __init__(self, screen: Screen, count: int, seconds: int | None) -> None:
        """A limit in `seconds` makes it an exam."""
        self.screen, self.count, self.allowed = screen, count, seconds
        self.outcomes: list[Outcome] = []
        self.started = time.monotonic()

    def run(self, questions: Iterator[Question]) -> None:
        try:
            with suppress(EOFError):
                self._sit(questions)
        except KeyboardInterrupt:
            self.screen.show(self._result())
            raise
        if not self.allowed or not self.outcomes:
            self.screen.show(self._result())
            return
        with suppress(EOFError):
            self._review()

    def _sit(self, questions: Iterator[Question]) -> None:
        if self.allowed:
            template = "Exam: {} in {}. No hints; feedback comes at the end."
            minutes = counted(self.allowed // 60, "minute")
            self.screen.show([say(template, counted(self.count, "question"), minutes)])
        for number, question in enumerate(islice(questions, self.count), 1):
            left = f" ({clock(self._time_left())} left)" if self.allowed else ""
            heading = Heading(f"Question {number} of {self.count}{left}", 3)
            self.screen.show([heading, *question.report.question()])
            self.outcomes.append(self._ask(question))
            if not self.allowed:
                self._explain(self.outcomes[-1], "the next question" if number < self.count else "your score")

    def _time_left(self) -> float:
        return max((self.allowed or 0) - (time.monotonic() - self.started), 0)

    def _ask(self, question: Question) -> Outcome:
        asked, unused, used = time.monotonic(), hints(question), 0
        takes = "letter" if _takes_only_letters(question) else "number or letter"
        while True:
            reply = self.screen.ask(f"Your answer ({takes}; {'' if self.allowed else 'hint, '}skip, quit): ")
            seconds = time.monotonic() - asked
            if self.allowed and not self._time_left():
                self.screen.show([say("Time is up. That answer came too late to count.", tone="wrong")])
                self.outcomes.append(Outcome(question, seconds))
                raise EOFError
            if fold(reply) in ("s", "skip"):
                return Outcome(question, seconds)
            wants_a_hint = fold(reply) in ("h", "hint", "?")
            if wants_a_hint and self.allowed:
                self.screen.show([note("An exam has no hints.")])
            elif wants_a_hint:
                used += 1
                self.screen.show(next(unused, [note("That is every hint. To see the answer, skip.")]))
            elif diagnosis := _judged(question, reply := _tidied(question, reply)):
                outcome = Outcome(question, seconds, reply, diagnosis)
                _save(outcome, used)
                return outcome
            else:
                numbers = "" if takes == "letter" else ", or a number such as 0.375 or 3/8"
                self.screen.show([note(f"Type a letter from A to E{numbers}.")])

    def _explain(self, outcome: Outcome, then: str) -> str:
        """The feedback on one answer. On a terminal it waits, and gives the reply that ended the wait."""
        self.screen.show_first_that_fits(feedback.versions(outcome))
        while self.screen.waits:
            reply = self.screen.ask(f"Enter for {then}, w for the whole working, q to quit: ")
            if fold(reply) not in ("w", "working"):
                return reply
            self.screen.page(feedback.whole_working(outcome.question))
        return ""

    def _result(self) -> list[Block]:
        total = self.count if self.allowed else len(self.outcomes)
        if not total:
            return []
        score = feedback.score(self.outcomes, total, time.monotonic() - self.started)
        if any(outcome.diagnosis and not outcome.correct for outcome in self.outcomes):
            return [score, note("To try your wrong answers again: impcalc drill --missed")]
        return [score, note("To see what to practise next: impcalc progress")]

    def _review(self) -> None:
        """The score table, and then each question with its feedback, in order or as asked for."""
        score, advice = self._result()
        self.screen.page([feedback.score_table(self.outcomes), score])
        numbers = {str(number): number for number in range(1, len(self.outcomes) + 1)}
        prompt = "Enter to review each question, a number to go to one, q to quit: "
        number = numbers.get(self.screen.ask(prompt), 1) if self.screen.waits else 1
        while number <= len(self.outcomes):
            outcome = self.outcomes[number - 1]
            heading = Heading(f"Question {number}: {outcome.question.skill.title}", 3)
            self.screen.show([heading, *outcome.question.report.question()])
            if self.screen.waits:
                self.screen.ask(f"Your answer was {outcome.reply or 'left blank'}. Enter for the verdict: ")
            reply = self._explain(outcome, "the next" if number < len(self.outcomes) else "your score")
            number = numbers.get(reply, number + 1)
        self.screen.show([score, advice])


def _takes_only_letters(question: Question) -> bool:
    choices = question.report.choices.values()
    return not any(choice.range or parse(choice.text) for choice in choices)


def _tidied(question: Question, reply: str) -> str:
    """A letter for `(b)`, `b.` or an option's own words. A number stays as typed: 10.0 says more than 10."""
    reply, choices = reply.rstrip(".").strip("()"), question.report.choices
    worded = {choice.text: letter for letter, choice in choices.items()}
    words = find(reply, worded) if _takes_only_letters(question) else None
    return find(reply, choices) or (worded[words] if words else reply)


def _judged(question: Question, reply: str) -> Diagnosis | None:
    """None for a reply that is neither a letter nor a number that could be the answer."""
    with suppress(InputError):
        if reply in question.report.choices or (parse(reply) and not _takes_only_letters(question)):
            return Coach(question.report).diagnose(Raw(reply, Origin("")))
    return None


def _save(outcome: Outcome, hints_used: int) -> None:
    question, now = outcome.question, datetime.now(UTC)
    ids = list(dict.fromkeys(cause.id for cause in outcome.causes if cause.is_mistake))
    record(
        Answered(question.skill.id, now, outcome.correct, outcome.seconds, hints_used, ids, question.stored)
    )
