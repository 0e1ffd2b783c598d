"""A candidate's reply: which answers it is meant for, and whether it is one of them."""

import re

from impcalc.kinds.compare import (
    NamedSet,
    Solutions,
    conditions_in,
    is_among,
    is_cut,
    is_first_split,
    is_range,
    items_of,
    matches,
    split_in,
)
from impcalc.read.raw import Raw
from impcalc.report.report import Report
from impcalc.working.blocks import Answer, Value, number_of
from impcalc.working.errors import InputError
from impcalc.working.labels import find_column, keyword

_AFTER_A_NAME = re.compile(r"(?<![<>!=])=(?![<>=])")
_COUNT = re.compile(r"(\d+) (?:leaf|leaves|terminal nodes?|trees?|splits?)")
_CLASS_NUMBER = re.compile(r"(class )?-?[\d.]+")


def read_reply(raw: Raw, report: Report) -> tuple[list[str], Raw]:
    """The answers that VALUE or NAME=VALUE is meant for, and the value. Either may hold an = of its own."""
    text = raw.text()
    if (count := _COUNT.fullmatch(text)) and not _is_a_condition(raw, report):
        return report.asked or _usual_answers(raw.holding(count[1]), report), raw.holding(count[1])
    pairs = [
        (text[: sign.start()].strip(), text[sign.end() :].strip()) for sign in _AFTER_A_NAME.finditer(text)
    ]
    if not text or (pairs and not pairs[-1][1]):
        raise raw.error("Give your answer, as in: --mine 0.375")
    exact = [pair for pair in pairs if find_column(pair[0], report.answers)]
    if not pairs or (not exact and _is_a_condition(raw, report)):
        return report.asked or _usual_answers(raw, report), raw
    refusals = []
    for name, value in exact or pairs:
        try:
            names = report.meant(name, raw.place)
        except InputError as refusal:
            refusals.append(refusal)
        else:
            return report.asked if names == ["choice"] else names, raw.holding(value)
    raise refusals[0]


def _is_a_condition(raw: Raw, report: Report) -> bool:
    """Whether `zone = A` is a split, a region or a label, where it might be a name and its value."""
    answers = [report.answers[name] for name in report.asked or report.headline]
    labels = [value for answer in answers for value in _values_of(answer) if isinstance(value, str)]
    predictors = {condition.predictor for label in labels for condition in conditions_in(label)}
    predictors |= {keyword(_predictor_of(name)) for name in report.answers if name.endswith(".cut")}
    tests_a_predictor = any(condition.predictor in predictors for condition in conditions_in(raw.text()))
    return tests_a_predictor or any(matches(raw, label) for label in labels)


def _usual_answers(typed: Raw, report: Report) -> list[str]:
    """With nothing asked: the answers that are commonly wanted, and of the same sort as the value."""
    names, answers = report.headline, report.answers
    if not names:
        raise typed.error("This problem has no single answer. Say which this is, as in: --mine NAME=VALUE")
    if typed.maybe_typed():
        return [name for name in names if _may_be_a_number(answers[name])] or names
    best_splits = [name for name in names if report.cuts_behind(name)]
    if best_splits and split_in(typed.text()):
        return best_splits
    words = [name for name in names if number_of(answers[name]) is None]
    as_long = [name for name in words if len(_values_of(answers[name])) == len(items_of(typed))]
    return as_long or words or names


def _may_be_a_number(answer: Answer) -> bool:
    """Whether it is a number, the values of an unknown, or a class such as 0 or 1."""
    if isinstance(answer, str):
        return bool(_CLASS_NUMBER.fullmatch(answer))
    return number_of(answer) is not None or isinstance(answer, Solutions)


def _values_of(answer: Answer) -> list[Value]:
    return [answer] if isinstance(answer, Value) else list(answer)


def _predictor_of(cut: str) -> str:
    """The predictor in the name of a best cut, such as `age.rss.cut`."""
    return cut.rsplit(".", 2)[0]


def is_right(typed: Raw, name: str, report: Report, strictly: bool = False) -> bool:
    """Whether a value is this answer. Unless `strictly`, a tie will do, or a listing's printed figure."""
    cuts = report.cuts_behind(name).values()
    if cuts and split_in(typed.text()) and any(is_right(typed, cut, report, strictly) for cut in cuts):
        return True
    if _is_answer(typed, name, report.answers[name]):
        return True
    if strictly or name not in report.solution.answers:
        return False
    others = list(report.solution.equally_right(name))
    if f"{name}.printed" in report.answers:
        others.append(report.answers[f"{name}.printed"])
    return any(_is_answer(typed, name, other) for other in others)


def _is_answer(typed: Raw, name: str, answer: Answer) -> bool:
    """Compares a value as what the answer's name says that it is."""
    first, last = name.partition(".")[0], name.rpartition(".")[2]
    if isinstance(answer, Solutions) and (number := typed.maybe_typed()):
        return answer.accepts(number)
    if isinstance(answer, Solutions) and answer.ranges:
        return is_range(typed, answer) or matches(typed, answer)
    if last == "cut" and name.count(".") > 1:
        return is_cut(typed, _predictor_of(name), answer)
    if last == "groups" and not isinstance(answer, Value):  # levels, in any order
        return is_cut(typed, "", answer)
    if name == "first_split":
        return is_first_split(typed, str(answer))
    if isinstance(answer, Value | NamedSet):
        return matches(typed, answer)
    if first in ("possible", "x") or last in ("best", "weakest"):  # any tied winner or solution will do
        return matches(typed, answer) or is_among(typed, answer)
    return matches(typed, answer) or (name == "path.alpha" and matches(typed, answer[1:]))  # without its 0
