"""Solving a problem of any kind backwards, for the one number `x` in it that gives a stated answer.

No kind has code for this. `survey` finds the answer's formula on each range of x, and `finding_x` its roots.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, combinations_with_replacement, islice, pairwise, starmap
from typing import Protocol, TypeVar

from impcalc.core.roots import round_number_between
from impcalc.kinds.names import Names
from impcalc.kinds.unknown.answer import Unknown
from impcalc.kinds.unknown.given import read_given
from impcalc.kinds.unknown.problem import UnknownProblem, answers_meant
from impcalc.kinds.unknown.proof import limits_on_x
from impcalc.kinds.unknown.search import Scope
from impcalc.read.forms import Form
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.unknown import Guess
from impcalc.working.errors import Ambiguous, InputError
from impcalc.working.notation import parse
from impcalc.working.numbers import Exact
from impcalc.working.solution import Problem, Solution

# An x under these keys is a name or prose, never the unknown.
_NAMING = (*Form.__struct_fields__, "target", "predictors", "predicted", "categorical", "exclude", "root")
# These take only a few set words, some of which look like numbers, so x is not sought among them.
_WORDS = ("base", "measure", "like", "decimal", "missing", "multiway", "binned")
_FIRST_GUESSES: tuple[Exact, ...] = (1, Fraction(1, 2), 0, 10, 100, 1000, Fraction(1, 10), 10**4, 10**6)
_USUAL_FIGURES = (Fraction(0), Fraction(1, 2), Fraction(1))  # the limits of a share, and a vote's threshold
_FIGURE = re.compile(r"(?<![\w.])[-−]?(?:\d{1,3}(?:,\d{3})+|\d*)\.?\d*(?:[eE][-+]?\d+|/\d+|%)?")
_MOST_COMBINED = 12  # of the problem's own figures, in looking for a first value of x
_MOST_STARTS = 20
_MOST_FITTED_TREES = Fraction(100)  # since each value of x fits them all again


class ReadProblem(Protocol):
    """What is needed of a task."""

    @property
    def kind(self) -> str: ...

    @property
    def problem(self) -> Problem: ...

    @property
    def keys(self) -> Keys: ...


AnyTask = TypeVar("AnyTask", bound=ReadProblem)


def with_unknown(
    stated: Raw,
    options: Mapping[str, Raw],
    given: Raw,
    letter: str,
    read: Callable[[Raw, Mapping[str, Raw]], AnyTask],
) -> tuple[AnyTask, Problem]:
    """The task with a first guess in place of x, and the problem of finding x.

    `read` builds a task from keys and options that hold no x. `letter` is x as the user typed it.
    """
    in_file = stated.pairs("a problem's keys")

    def task_for(guess: Guess) -> AnyTask:
        with guess.tried():
            return read(stated.holding(_filled(in_file, guess)), _filled(options, guess))

    wanted, entries = read_given(given), {**in_file, **options}
    _refuse_x_for_a_word(entries)
    figures = _figures_near_x(entries)
    first, task, solution = _starting_point(_allowed(task_for, figures, letter), wanted.name)
    if not first.texts:
        raise given.error("No number is unknown. Write x for the one to find, as in: gini 30 x = 0.42")
    names = Names(task.kind, solution.answers, solution.headline)
    unknown, has_table = _described(letter, task.keys, first), "data" in task.keys
    start = Fraction(first.value)
    scope = Scope(
        figures=sorted({start, *first.values_giving([*_USUAL_FIGURES, *figures, *_cuts(solution)])}),
        has_table=has_table,
        is_in_table=has_table and _has_x(entries["data"]),
        largest=_MOST_FITTED_TREES if has_table and unknown.is_chosen else None,
    )
    return task, UnknownProblem(
        read=lambda guess: task_for(guess).problem,
        given=wanted,
        names=names,
        meant=answers_meant(wanted, names, solution),
        start=start,
        scope=scope,
        unknown=unknown,
    )


def _refuse_x_for_a_word(entries: Mapping[str, Raw]) -> None:
    for key in _WORDS:
        if key in entries and entries[key].value == "x":
            raise entries[key].error("This takes only a few set values, so it cannot be x. Try each in turn.")


def _allowed(
    task_for: Callable[[Guess], AnyTask], figures: Sequence[Fraction], letter: str
) -> Iterator[tuple[Guess, AnyTask, Solution]]:
    """Values of x with which the problem can be solved. If there is none, the first refusal stands."""
    refusals: list[InputError] = []
    tried: set[Exact] = set()
    for values in _likely_values(task_for, figures):
        for guess in map(Guess, (x for x in values if x not in tried)):
            tried.add(guess.value)
            try:
                task = task_for(guess)
                yield guess, task, task.problem.solve()
            except InputError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(tried) and len(set(map(str, refusals))) == 1:
            raise refusals[0]  # which has nothing to do with x
    if len(refusals) < len(tried):
        return
    first = refusals[0]
    if isinstance(first, Ambiguous):
        raise first
    start = f"No {letter} that was tried fits the other figures. With {letter} = {_FIRST_GUESSES[0]}"
    raise InputError(f"{start}: {first.message}", first.place)


def _starting_point(
    allowed: Iterator[tuple[Guess, AnyTask, Solution]], name: str
) -> tuple[Guess, AnyTask, Solution]:
    """The first value of x at which the named answer exists, as a subtree on the pruning path may not."""
    first = next(allowed)
    if not name or not first[0].texts or "data" in first[1].keys:
        return first
    for guess, task, solution in chain([first], islice(allowed, _MOST_STARTS)):
        if Names(task.kind, solution.answers, solution.headline).fitting(name):
            return guess, task, solution
    return first


def _likely_values(read: Callable[[Guess], object], figures: Sequence[Fraction]) -> Iterator[Iterable[Exact]]:
    """Two runs of values to try: round numbers and those that the checks turn on; and sums of the figures."""

    def at_and_between_limits() -> Iterator[Fraction]:
        limits = limits_on_x(read, Fraction(1, 2))
        yield from limits
        yield from starmap(round_number_between, pairwise(limits))

    yield chain(_FIRST_GUESSES, at_and_between_limits())
    few = figures[:_MOST_COMBINED]
    sums = [*(a + b for a, b in combinations_with_replacement(few, 2)), *few]
    yield chain(few, (total - part for part in (Fraction(0), *few) for total in sums if total > part))


def _filled(entries: Mapping[str, Raw], guess: Guess) -> dict[str, Raw]:
    return {key: raw if key in _NAMING else guess.put_in(raw) for key, raw in entries.items()}


def _has_x(raw: Raw) -> bool:
    guess = Guess(1)
    guess.put_in(raw)
    return bool(guess.texts)


def _described(letter: str, keys: Keys, guess: Guess) -> Unknown:
    rounds, ask, choices = map(keys.get, ("rounds", "ask", "choices"))
    asked = ask.text() if ask else ""
    options = sorted(set(_figures(choices))) if choices and asked.partition(".")[0] == "x" else []
    return Unknown(letter, rounds is not None and str(rounds.value) in guess.texts, asked, options)


def _figures_near_x(entries: Mapping[str, Raw]) -> list[Fraction]:
    """The problem's own figures. For x in a table, those of other columns are left out."""
    values = {key: raw for key, raw in entries.items() if key not in _NAMING}
    if "data" in values and isinstance(columns := values["data"].value, dict):
        own = list(filter(_has_x, columns.values()))
        values["data"] = values["data"].holding(own or columns)
    return list(dict.fromkeys(figure for raw in values.values() for figure in _figures(raw)))


def _figures(raw: Raw) -> Iterator[Fraction]:
    """The numbers in a problem's input. Those in its keys count too, for a tree has its cuts there."""
    if isinstance(raw.value, str):
        yield from _figures_in(raw.value)
    elif isinstance(raw.value, list):
        for item in raw.value:
            yield from _figures(item)
    elif raw.value:
        for key, item in raw.value.items():
            yield from (*_figures_in(key), *_figures(item))


def _figures_in(text: str) -> Iterator[Fraction]:
    """The numbers in a text. `900,600` may be one number or two, so it gives all three."""
    for written in filter(None, _FIGURE.findall(text)):
        for reading in dict.fromkeys([written, *written.split(",")]):
            with suppress(InputError):
                if typed := parse(reading):
                    yield typed.value


def _cuts(solution: Solution) -> Iterable[Fraction]:
    """The cutpoints in the leaves' regions, which alone show those of a grown or saved tree."""
    regions = (solution.answers[name] for name in solution.answers if name.endswith(".region"))
    return (figure for region in regions for figure in _figures_in(str(region)))
