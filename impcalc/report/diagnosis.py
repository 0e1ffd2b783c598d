"""Why an answer differs from the right one. A cause is named only where it gives that very number."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from impcalc.read.raw import Raw
from impcalc.report.causes import MOST_SUSPECTS, Cause, Mistakes, other_quantities, rounding_causes
from impcalc.report.compare import NamedSet, matches
from impcalc.report.report import Report
from impcalc.working.blocks import Answer, Block, Heading, Para, Tone, Value, number_of, say
from impcalc.working.errors import quoted
from impcalc.working.labels import find, find_column, listed
from impcalc.working.numbers import Number, Typed, distance, tied

_MOST_STATED = 3

_NAME_IT = "Name the answer, as in --mine NAME=VALUE."
_HEADING = Heading("Your answer", framed=True)
# For each status but "correct", in the order in which they win over each other.
_VERDICTS = {
    "rounded-early": "is correct, but rounded early",
    "convention": "is right only under another convention",
    "mistake": "is not correct",
    "other-quantity": "is not correct",
    "too-coarse": "has too few digits: it lies over 5% from the answer",
    "unexplained": "is not correct",
}

Test = Callable[[Answer], bool]


class Diagnosis(NamedTuple):
    status: str
    names: Sequence[str]  # the answers that it was compared with, or that it matched
    causes: Sequence[Cause]
    blocks: Sequence[Block]

    @property
    def correct(self) -> bool:
        return self.status in ("correct", "rounded-early")

    def summary(self) -> dict[str, object]:
        return {
            "correct": self.correct,
            "status": self.status,
            "names": list(self.names),
            "consistent_with": list(dict.fromkeys(cause.id for cause in self.causes)),
        }


class Coach:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.answers = report.answers
        self._mistakes = cache(partial(Mistakes, report))

    def diagnose(self, raw: Raw) -> Diagnosis:
        name, typed = self._split(raw)
        report, text = self.report, typed.text()
        if report.ask and name in (None, "choice") and (letter := find(text, report.choices)):
            return self._diagnose_letter(letter, report.ask)
        number = typed.maybe_typed()
        names = [name] if name else self._unnamed(typed)
        # A listing's printed figures are as right as those worked from its counts.
        printed = [f"{name}.printed" for name in names]
        names += [twin for twin in printed if twin in self.answers and twin not in names]
        if right := [name for name in names if _is_right(name, typed, self.answers[name])]:
            return self._correct(right)
        if isinstance(answer := self.answers[names[0]], NamedSet):
            return self._told(text, "mistake", names[:1], answer.misjudged(typed))
        if not number and all(number_of(self.answers[name]) is not None for name in names):
            letters = f", or one of {listed(list(report.choices))}" if report.choices else ""
            raise raw.error(f"Found {quoted(text)}. Write a number, such as 0.375 or 3/8{letters}.")
        return self._wrong(text, names, partial(matches, typed), number)

    def _diagnose_letter(self, letter: str, ask: str) -> Diagnosis:
        choice, answer = self.report.choices[letter], self.answers[ask]
        if letter in self.report.letters:
            return self._correct([ask])
        if isinstance(answer, NamedSet):
            why = answer.misjudged(None if choice.is_the_rest else choice.raw)
            return self._told(letter, "mistake", [ask], why)
        return self._wrong(letter, [ask], choice.holds, None)

    def _correct(self, names: Sequence[str]) -> Diagnosis:
        verdict = Para(["Correct. ", *self.report.stated(names[0]).parts], "answer")
        return Diagnosis("correct", names, (), [_HEADING, verdict])

    def _told(
        self, text: str, status: str, names: Sequence[str], why: Iterable[Block], causes: Sequence[Cause] = ()
    ) -> Diagnosis:
        """The verdict on a value that is not simply correct, the right answers, and why they differ."""
        tone: Tone = "answer" if status == "rounded-early" else "wrong"
        verdict = say("{} {}.", text, _VERDICTS[status], tone=tone)
        right = map(self.report.stated, names[:_MOST_STATED])
        return Diagnosis(status, names, causes, [_HEADING, verdict, *right, *why])

    def _unnamed(self, typed: Raw) -> list[str]:
        """What the question asks for; failing that, the headline answers of the same sort as the value."""
        if self.report.ask:
            return [self.report.ask]
        answers = {name: self.answers[name] for name in self.report.solution.headline if name in self.answers}
        if not answers:
            raise typed.error(
                "This problem has no single answer. Say which this is, as in: --mine NAME=VALUE"
            )
        words = [name for name, answer in answers.items() if number_of(answer) is None]
        numbers = [name for name, answer in answers.items() if name not in words or isinstance(answer, str)]
        return (numbers if typed.maybe_typed() else words) or list(answers)

    def _split(self, raw: Raw) -> tuple[str | None, Raw]:
        """NAME=VALUE. Either may hold an = of its own, as a region does."""
        text = raw.text()
        signs = [index for index, sign in enumerate(text) if sign == "="]
        after_a_name = [index for index in signs if find_column(text[:index].strip(), self.answers)]
        index = (after_a_name or signs or [-1])[0]
        if not text[index + 1 :].strip():
            raise raw.error("Give your answer, as in: --mine 0.375")
        asked = self.answers[self.report.ask] if self.report.ask else None
        if index < 0 or (asked is not None and not isinstance(asked, NamedSet) and matches(raw, asked)):
            return None, raw
        return self.report.find(text[:index].strip(), raw.place), raw.holding(text[index + 1 :].strip())

    def _wrong(self, text: str, names: Sequence[str], test: Test, typed: Typed | None) -> Diagnosis:
        causes, crowded = self._causes(names, test, typed)
        coarse = [name for name in names if typed and typed.value and self._rounds_to(typed, name)]
        if coarse and typed:  # it is as near to many wrong values as to the right one
            causes = [cause for cause in causes if number_of(cause.value) == typed.value]
        statuses = {cause.status for cause in causes}
        if len(statuses) > 1 or (typed and self._is_wrong_option(typed)):  # no benefit of the doubt
            statuses.discard("rounded-early")
        status = next((s for s in _VERDICTS if s in statuses), "too-coarse" if coarse else "unexplained")
        names = list(dict.fromkeys(cause.name for cause in causes)) or coarse or names
        why: list[Block] = []
        if causes:
            first, *others = {cause.text: cause for cause in causes}.values()
            why = [*first.explain(), *also_consistent(others)]
        elif status == "unexplained":
            advice = _NAME_IT if crowded else "Compare your steps with the working."
            why = [say("No known mistake can be shown to give it. {}", advice)]
        return self._told(text, status, names, why, causes)

    def _is_wrong_option(self, typed: Typed) -> bool:
        choices = self.report.wrong_choices.values()
        return any(not choice.range and choice.holds(typed.value) for choice in choices)

    def _rounds_to(self, typed: Typed, name: str) -> bool:
        right = number_of(self.answers[name])
        return right is not None and typed.is_rounded_from(right)

    def _causes(self, names: Sequence[str], test: Test, typed: Typed | None) -> tuple[list[Cause], bool]:
        """The causes that fit, and whether some were too many to be tried fairly."""
        found: list[Cause] = []
        suspects: set[str] = set()
        size = typed and typed.value
        for index, tier in enumerate(self._tiers(names, typed)):
            values = (number for cause in tier if (number := number_of(cause.value)))
            suspects |= {f"{float(v):.3g}" for v in values if not size or _magnitude(v) == _magnitude(size)}
            if len(suspects) > MOST_SUSPECTS and (index or len(names) > 1):
                return found, len(names) > 1
            fitting = {(cause.id, cause.text): cause for cause in reversed(tier) if test(cause.value)}
            found += reversed(fitting.values())
            # Rounding early counts as correct, so every other account of the number is tried beside it.
            if index and any(cause.status != "rounded-early" for cause in found):
                break
        return found, False

    def _tiers(self, names: Sequence[str], typed: Typed | None) -> Iterator[list[Cause]]:
        """The suspects, the likeliest first."""
        mistakes = self._mistakes(*names)
        yield mistakes.singly
        rounded = [cause for name in names for cause in rounding_causes(name, self.answers[name]) if typed]
        yield rounded
        for tier in other_quantities(names, self.report):
            yield [cause for cause in tier if _is_telling(typed, cause)]
        if typed and not any(typed.matches(v) for c in rounded if (v := number_of(c.value)) is not None):
            yield [cause for cause in mistakes.in_pairs if _is_telling(typed, cause)]


def also_consistent(causes: Iterable[Cause]) -> list[Para]:
    return [say("It is also consistent with {}.", cause.text) for cause in causes if cause.is_mistake]


def _magnitude(value: Number) -> tuple[bool, int]:
    return value > 0, math.floor(math.log10(abs(float(value))))


def _is_telling(typed: Typed | None, cause: Cause) -> bool:
    """A far-fetched cause must give the very number, or agree in three digits."""
    if typed is None or not typed.unit or distance(typed.value, 0) >= 100 * typed.unit:
        return True
    value = number_of(cause.value)
    return value is not None and tied(value, typed.value)


def _is_right(name: str, typed: Raw, answer: Answer) -> bool:
    """Of a list, any tied winner, possible leaf or solution will do. A path's α values may lack its 0."""
    if matches(typed, answer):
        return True
    if isinstance(answer, Value):
        return False
    if name.startswith("possible.") or name == "x":
        return any(matches(typed, value) for value in answer)
    if name.rpartition(".")[2] == "best":
        return all(find(word, map(str, answer)) for word in typed.text().strip("[]").split(","))
    return name == "path.alpha" and matches(typed, answer[1:])
