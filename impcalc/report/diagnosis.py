"""The verdict on a candidate's answer. A cause of a wrong one is named only where it gives that number."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from impcalc.kinds.compare import (
    NamedSet,
    items_of,
    matches,
    split_in,
)
from impcalc.read.raw import Raw
from impcalc.report.causes import MOST_SUSPECTS, Cause, Mistakes, other_quantities, rivals_of, rounding_causes
from impcalc.report.reply import is_right, read_reply
from impcalc.report.report import Report
from impcalc.working.blocks import Answer, Block, Heading, Para, Value, number_of, say
from impcalc.working.errors import quoted
from impcalc.working.labels import find, fold, listed
from impcalc.working.numbers import Number, Typed, distance, tied

_HEADING = Heading("Your answer", framed=True)
_MOST_STATED = 3
_IF_ASKED = "If that was the question, you are right."
# The statuses of a value that has a cause, in the order in which they win over each other.
_WITH_A_CAUSE = ("rounded-early", "convention", "mistake", "other-quantity")
_UNNAMED_CLASS = re.compile(r"class \d+")

Test = Callable[[Answer], bool]


class Diagnosis(NamedTuple):
    """The verdict on one value. docs/commands.md lists the statuses."""

    status: str
    names: Sequence[str]  # the answers that it was compared with, or that it matched
    causes: Sequence[Cause]
    blocks: Sequence[Block]

    @property
    def correct(self) -> bool:
        return self.status in ("correct", "rounded-early")

    def summary(self) -> dict[str, object]:
        """As JSON gives it."""
        return {
            "correct": self.correct,
            "status": self.status,
            "names": list(self.names),
            "consistent_with": list(dict.fromkeys(cause.id for cause in self.causes)),
        }


class Coach:
    """Judges a candidate's answers to one problem."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.answers = report.answers
        self._mistakes = cache(partial(Mistakes, report))

    def diagnose(self, raw: Raw) -> Diagnosis:
        """The verdict on VALUE or NAME=VALUE, as --mine takes them."""
        diagnosis = self.check(*read_reply(raw, self.report))
        if diagnosis.status != "unexplained":
            return diagnosis
        advice = "No known mistake gives it."
        if len(diagnosis.names) > 1:
            advice = "For a closer look, say which it is, as in --mine NAME=VALUE."
        if len(diagnosis.names) > 1 or self.report.steps_to(diagnosis.names[0]):
            advice += " To find the step that went wrong, add --steps."
        return diagnosis._replace(blocks=[*diagnosis.blocks, say("{}", advice)])

    def check(self, names: Sequence[str], typed: Raw) -> Diagnosis:
        """The verdict on a value that is meant for one of these answers, or on a list with one for each."""
        report, text, number = self.report, typed.text(), typed.maybe_typed()
        if list(names) == [report.ask] and (letter := find(text, report.choices)):
            return self._check_letter(letter, names[0])
        if self._has_one_for_each(names, typed):
            return self._check_each(names, items_of(typed))
        matched = [name for name in names if is_right(typed, name, report)]
        lookalikes = {name: self._lookalike(name, number) for name in matched}
        exact = [name for name in matched if number and number_of(self.answers[name]) == number.value]
        if right := exact or [name for name in matched if not lookalikes[name]]:
            diagnosis = self._right(text, right, names)
            if is_right(typed, right[0], report, strictly=True):
                return diagnosis
            return diagnosis._replace(blocks=[*diagnosis.blocks, say("{} is equally right.", text)])
        if lookalike := next(filter(None, lookalikes.values()), None):
            return self._told(text, "other-quantity", matched[:1], lookalike.explain(), [lookalike])
        if isinstance(answer := self.answers[names[0]], NamedSet):
            return self._told(text, "mistake", names[:1], answer.misjudged(typed))
        if not number:
            self._refuse_other_sort(names, typed)
        return self._wrong(text, names, partial(matches, typed), number)

    def _refuse_other_sort(self, names: Sequence[str], typed: Raw) -> None:
        """Refuse words where the answer is a number, or a class that has only a number."""
        report, text = self.report, typed.text()
        answers = [self.answers[name] for name in names]
        is_a_split = split_in(text) and any(name.endswith(".cut") for name in names)
        if all(number_of(answer) is not None for answer in answers) and not is_a_split:
            has_letters = report.choices and list(names) == [report.ask]
            letters = f", or one of {listed(list(report.choices))}" if has_letters else ""
            raise typed.error(f"Found {quoted(text)}. Write a number, such as 0.375 or 3/8{letters}.")
        are_unnamed = all(isinstance(answer, str) and _UNNAMED_CLASS.fullmatch(answer) for answer in answers)
        if are_unnamed and not _UNNAMED_CLASS.fullmatch(fold(text)):
            raise typed.error(
                "The classes have no names here. Give the class's number, or add --classes A,B."
            )

    def _has_one_for_each(self, names: Sequence[str], typed: Raw) -> bool:
        """Whether it is a list with a value for each of several answers. 100,200 is one number."""
        if len(names) == 1 or typed.maybe_typed() or len(items_of(typed)) != len(names):
            return False
        return all(isinstance(self.answers[name], Value) for name in names)

    def _check_each(self, names: Sequence[str], items: Sequence[Raw]) -> Diagnosis:
        """The verdict on a list: that on its first wrong value, if it has one."""
        for name, item in zip(names, items):
            if not (diagnosis := self.check([name], item)).correct:
                return diagnosis
        verdict = say("Correct.", tone="answer")
        return Diagnosis("correct", names, (), [_HEADING, verdict, *map(self.report.stated, names)])

    def _check_letter(self, letter: str, ask: str) -> Diagnosis:
        """The verdict on a choice."""
        choice, answer = self.report.choices[letter], self.answers[ask]
        if letter in self.report.letters:
            return self._right(letter, [ask], [ask])
        if isinstance(answer, NamedSet):
            why = answer.misjudged(None if choice.is_the_rest else choice.raw)
            return self._told(letter, "mistake", [ask], why)
        return self._wrong(letter, [ask], choice.holds, None)

    def _lookalike(self, name: str, typed: Typed | None) -> Cause | None:
        """The other leaf or option whose value was typed exactly, though it also rounds from the answer."""
        right = number_of(self.answers[name])
        if typed is None or right is None or tied(typed.value, right) or not typed.matches(right):
            return None
        rivals = rivals_of(name, self.report)
        return next((rival for rival in rivals if number_of(rival.value) == typed.value), None)

    def _right(self, text: str, right: Sequence[str], names: Sequence[str]) -> Diagnosis:
        """The verdict on a right value. If it is only one of several that may be wanted, it says which."""
        report = self.report
        if len(right) == len(names):
            verdict = Para(["Correct. ", *report.stated(right[0]).parts], "answer")
            return Diagnosis("correct", right, (), [_HEADING, verdict])
        of_each_sort = {report.names.entry(name) or name: name for name in reversed(right)}
        which = listed([report.phrase(name) for name in right if name in of_each_sort.values()])
        verdict = say("{} is {}. {}", text, which, _IF_ASKED, tone="answer")
        others = [report.stated(name)._replace(tone="plain") for name in self._confused_with(right, names)]
        return Diagnosis("correct", right, (), [_HEADING, verdict, *others])

    def _confused_with(self, right: Sequence[str], names: Sequence[str]) -> list[str]:
        """The answers for which a known mistake gives this one; or else those with the nearest names."""
        others = [name for name in names if name not in right]
        value = number_of(self.answers[right[0]])
        mistaken = [
            cause.name
            for cause in (self._mistakes(*others).singly if len(others) > _MOST_STATED else ())
            if value is not None and number_of(cause.value) == value
        ]
        parts = set(right[0].split("."))
        nearest = sorted(others, key=lambda name: -len(parts.intersection(name.split("."))))
        return list(dict.fromkeys(mistaken or nearest))[:_MOST_STATED]

    def _told(
        self, text: str, status: str, names: Sequence[str], why: Iterable[Block], causes: Sequence[Cause] = ()
    ) -> Diagnosis:
        """The verdict on a value that is wrong for the first of these answers, and why."""
        verdict = self.report.stated(names[0], with_choice=text in self.report.choices, not_this=text)
        others = map(self.report.stated, names[1:_MOST_STATED])
        return Diagnosis(status, names, causes, [_HEADING, verdict, *others, *why])

    def _wrong(self, text: str, compared: Sequence[str], test: Test, typed: Typed | None) -> Diagnosis:
        """The verdict on a value that is no answer. `test` says whether another value would give it."""
        causes = self._causes(compared, test, typed)
        coarse = [name for name in compared if typed and typed.value and self._rounds_to(typed, name)]
        if coarse and typed:  # it is as near to many wrong values as to the right one
            causes = [cause for cause in causes if number_of(cause.value) == typed.value]
        statuses = {cause.status for cause in causes}
        if len(statuses) > 1 or (typed and self._is_wrong_option(typed)):  # no benefit of the doubt
            statuses.discard("rounded-early")
        status = next((s for s in _WITH_A_CAUSE if s in statuses), "too-coarse" if coarse else "unexplained")
        names = list(dict.fromkeys(cause.name for cause in causes)) or coarse or compared
        why = _reasons(text, status, causes)
        is_open = len(compared) > 1
        if status == "rounded-early":
            opening = f"{text} is {self.report.phrase(names[0])}, rounded early. {_IF_ASKED}"
            verdict = say("{}", opening if is_open else "Correct, but rounded early.", tone="answer")
            return Diagnosis(status, names, causes, [_HEADING, verdict, self.report.stated(names[0]), *why])
        if is_open and status not in ("mistake", "convention"):
            opening = f"{text} is none of these."
            if coarse:
                opening = f"{text} may be {self.report.phrase(coarse[0])}, but it has too few digits."
            if other := next((cause for cause in causes if cause.status == status), None):
                opening = f"{text} is {other.text}. {_IF_ASKED}"
            stated = map(self.report.stated, list(dict.fromkeys([*coarse, *compared]))[:_MOST_STATED])
            return Diagnosis(status, names, causes, [_HEADING, say("{}", opening, tone="wrong"), *stated])
        return self._told(text, status, names, why, causes)

    def _is_wrong_option(self, typed: Typed) -> bool:
        """Whether the number is one that the question offers as a wrong choice."""
        choices = self.report.wrong_choices.values()
        return any(not choice.range and choice.holds(typed.value) for choice in choices)

    def _rounds_to(self, typed: Typed, name: str) -> bool:
        right = number_of(self.answers[name])
        return right is not None and typed.is_rounded_from(right)

    def _causes(self, names: Sequence[str], test: Test, typed: Typed | None) -> list[Cause]:
        """The causes that fit. The search stops where so many are possible that one would fit by chance."""
        found: list[Cause] = []
        suspects: set[str] = set()
        size = typed and typed.value
        for index, tier in enumerate(self._tiers(names, typed)):
            is_first = index == 0
            values = (number for cause in tier if (number := number_of(cause.value)))
            suspects |= {f"{float(v):.3g}" for v in values if not size or _magnitude(v) == _magnitude(size)}
            if len(suspects) > MOST_SUSPECTS and (not is_first or len(names) > 1):
                break
            fitting = {(cause.id, cause.text): cause for cause in reversed(tier) if test(cause.value)}
            found += reversed(fitting.values())
            # Rounding early counts as correct, so every other account of the number is tried beside it.
            if not is_first and any(cause.status != "rounded-early" for cause in found):
                break
        return found

    def _tiers(self, names: Sequence[str], typed: Typed | None) -> Iterator[list[Cause]]:
        """The suspects, the likeliest first: one mistake, rounding, another quantity, two mistakes."""
        mistakes = self._mistakes(*names)
        yield mistakes.singly
        rounded = [cause for name in names for cause in rounding_causes(name, self.answers[name]) if typed]
        yield rounded
        for tier in other_quantities(names, self.report):
            yield [cause for cause in tier if _is_telling(typed, cause)]
        if typed and not any(typed.matches(v) for c in rounded if (v := number_of(c.value)) is not None):
            yield [cause for cause in mistakes.in_pairs if _is_telling(typed, cause)]


def _reasons(text: str, status: str, causes: Sequence[Cause]) -> list[Block]:
    """Why a value differs from the answer: the likeliest cause in full, and the others in a line each."""
    if not causes:
        return [say("It rounds to {}, but that has too few digits.", text)] if status == "too-coarse" else []
    first, *others = {cause.text: cause for cause in causes}.values()
    named, *steps = first.explain()
    convention = [say("That is right only under another convention.")] if status == "convention" else []
    return [named, *convention, *steps, *also_consistent(others)]


def also_consistent(causes: Iterable[Cause]) -> list[Para]:
    """A line for each further mistake that gives the same value."""
    return [say("You also get it by {}.", cause.text) for cause in causes if cause.is_mistake]


def _magnitude(value: Number) -> tuple[bool, int]:
    """A number's sign and power of ten."""
    return value > 0, math.floor(math.log10(abs(float(value))))


def _is_telling(typed: Typed | None, cause: Cause) -> bool:
    """Whether a far-fetched cause is worth naming: it gives the very number, or agrees in three digits."""
    if typed is None or not typed.unit or distance(typed.value, 0) >= 100 * typed.unit:
        return True
    value = number_of(cause.value)
    return value is not None and tied(value, typed.value)
