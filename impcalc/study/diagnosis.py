"""Why an answer differs from the right one. A cause is named only where it gives that very number."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from impcalc.read.raw import Raw
from impcalc.study.causes import (
    Attempt,
    Cause,
    mistaken_causes,
    other_quantities,
    rounding_causes,
    try_mistakes,
)
from impcalc.study.compare import answer_name, answer_parts, matches, number_of
from impcalc.study.report import Report
from impcalc.working.blocks import Answer, Block, Blocks, Heading, Para, Value, say
from impcalc.working.labels import find, find_column, listed
from impcalc.working.numbers import Number

# With more suspects of about its size than this, over 5% of three-digit numbers would match one by chance.
_MOST_SUSPECTS = 40

Test = Callable[[Answer], bool]


class Diagnosis(NamedTuple):
    status: str  # correct, rounded-early, convention, mistake, other-quantity or unexplained
    names: Sequence[str]  # the answers that it was compared with, or that it matched
    causes: Sequence[Cause]
    blocks: Sequence[Block]

    @property
    def correct(self) -> bool:
        return self.status in ("correct", "rounded-early")

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(cause.id for cause in self.causes))

    def summary(self) -> dict[str, object]:
        return {
            "correct": self.correct,
            "status": self.status,
            "names": list(self.names),
            "consistent_with": self.ids,
        }


class Coach:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.answers = report.answers

    @cached_property
    def _attempts(self) -> list[Attempt]:
        return try_mistakes(self.report.task.problem)

    def mistakes(self, name: str) -> list[Cause]:
        """Each mistake that changes this answer."""
        return mistaken_causes(self._attempts, name, self.answers[name])

    def diagnose(self, raw: Raw) -> Diagnosis:
        name, typed = self._split(raw)
        report, text = self.report, typed.text()
        letter = find(text, report.choices) if name in (None, "choice") else None
        if letter:
            assert report.ask
            return self._judge(letter, [report.ask], report.choices[letter].holds, letter in report.letters)
        names = (
            [name]
            if name
            else [report.ask]
            if report.ask
            else [n for n in report.solution.headline if n in self.answers]
        )
        if not names:
            raise raw.error("Say which answer this is, as in: --mine gini.decrease=0.045")
        if all(number_of(self.answers[name]) is not None for name in names):
            typed.typed()

        def test(answer: Answer) -> bool:
            if names[0].endswith(".best") and not isinstance(
                answer, Value
            ):  # any of the tied winners will do
                return all(find(word, map(str, answer)) for word in text.strip("[]").split(","))
            return matches(typed, answer)

        right = [name for name in names if test(self.answers[name])]
        number = typed.maybe_typed()
        return self._judge(text, right or names, test, bool(right), number and number.value)

    def _split(self, raw: Raw) -> tuple[str | None, Raw]:
        """NAME=VALUE. Either may hold an = of its own, as a region does."""
        text = raw.text()
        signs = [index for index, sign in enumerate(text) if sign == "="]
        index = next(
            (i for i in signs if find_column(text[:i].strip(), self.answers)), signs[0] if signs else -1
        )
        if not text[index + 1 :].strip():
            raise raw.error("Give your answer, as in: --mine 0.375")
        if index < 0 or (self.report.ask and matches(raw, self.answers[self.report.ask])):
            return None, raw
        return answer_name(text[:index].strip(), self.answers, raw.place), raw.holding(
            text[index + 1 :].strip()
        )

    def _judge(
        self, text: str, names: Sequence[str], test: Test, right: bool, size: Number | None = None
    ) -> Diagnosis:
        heading = Heading("Your answer")
        if right:
            return Diagnosis(
                "correct",
                names,
                (),
                [heading, say("{} is correct for {}.", text, listed(names), tone="answer")],
            )
        causes, crowded = self._causes(names, test, size)
        statuses = {cause.status for cause in causes}
        if statuses & {"mistake", "convention"}:
            statuses.discard("rounded-early")
        status = next(
            (s for s in ("rounded-early", "convention", "mistake", "other-quantity") if s in statuses),
            "unexplained",
        )
        names = list(dict.fromkeys(cause.name for cause in causes)) or names
        verdict = {
            "rounded-early": "is correct, but rounded early",
            "convention": "is right only under another convention",
        }
        parts = [f"{text} {verdict.get(status, 'is not correct')}."]
        blocks: list[Block] = [heading, Para(parts, "answer" if status == "rounded-early" else "wrong")]
        blocks += [
            Para([f"{name} is ", *answer_parts(self.answers[name]), "."], "answer") for name in names[:6]
        ]
        blocks += [block for cause in causes for block in cause.explain()]
        if not causes:
            advice = (
                "Name the answer, as in --mine NAME=VALUE, for a closer look."
                if crowded
                else "Compare your steps with the working."
            )
            blocks.append(say("No known mistake can be shown to give it. {}", advice))
        return Diagnosis(status, names, causes, blocks)

    def _causes(self, names: Sequence[str], test: Test, size: Number | None) -> tuple[list[Cause], bool]:
        """The causes that fit, and whether some were too many to be tried fairly."""
        found: list[Cause] = []
        suspects: set[float] = set()
        for index, tier in enumerate(self._tiers(names)):
            values = (number for cause in tier if (number := number_of(cause.value)))
            suspects |= {
                float(f"{float(value):.3g}") for value in values if not size or 0.1 <= value / size <= 10
            }
            if len(suspects) > _MOST_SUSPECTS and (index or len(names) > 1):
                return found, len(names) > 1
            for cause in tier:
                repeated = any(cause.id == other.id and cause.text == other.text for other in found)
                found += [cause] * (test(cause.value) and not repeated)
        return found, False

    def _tiers(self, names: Sequence[str]) -> Iterator[list[Cause]]:
        yield [cause for name in names for cause in self.mistakes(name)]
        yield [cause for name in names for cause in rounding_causes(name, self.answers[name])]
        yield from other_quantities(names, self.answers)

    def wrong_choices(self) -> Blocks:
        """The mistake behind each wrong option, where there is one."""
        report = self.report
        assert report.ask
        tiers = [self.mistakes(report.ask), *other_quantities([report.ask], self.answers)]
        lines = []
        for letter, choice in report.choices.items():
            # Any quantity of the working lies in some range, so only mistakes explain one.
            suspects = (
                tiers[0]
                if choice.range
                else [c for tier in tiers if len(tier) <= _MOST_SUSPECTS or tier is tiers[0] for c in tier]
            )
            fitting = [cause for cause in suspects if choice.holds(cause.value)]
            texts = list(
                dict.fromkeys(c.text for c in fitting if c.status != "other-quantity" or c is fitting[0])
            )
            if texts and letter not in report.letters:
                lines.append(say("{} is consistent with {}.", letter, "; or with ".join(texts)))
        if lines:
            yield Heading("The other choices")
            yield from lines
