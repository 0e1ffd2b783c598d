"""The wrong values that a problem can lead to, each with its cause."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, permutations, product
from typing import Any, NamedTuple

from impcalc.kinds import all_mistakes
from impcalc.kinds.compare import answer_parts
from impcalc.kinds.mistake import Mistake, together
from impcalc.report.report import MOST_ANSWERS, Report
from impcalc.working.blocks import Answer, Block, Blocks, Para, Steps, Value, say, value_of
from impcalc.working.errors import InputError
from impcalc.working.expr import Expr, Op, Quantity, identity, ingredients, rounded_early
from impcalc.working.labels import counted
from impcalc.working.numbers import distance, is_undefined, tied
from impcalc.working.steps import Replacements, trial

# Rounding early is a fair account only of an answer this near to the right one.
_NEAR = 0.1
_MOST_INGREDIENTS = 200
_MOST_PAIRED = 3  # answers for which two mistakes together are tried
# With more suspects of its own size than this, over 5% of three-digit numbers would match one by chance.
MOST_SUSPECTS = 30
_PREDICTIONS = ("ŷ", "ȳ")
_FEW_ANSWERS = 16  # with no more than these, even one that is not shown is a fair suspect


class Cause(NamedTuple):
    """One way to reach a value that is not the answer."""

    status: str
    id: str
    text: str  # completes "You get it by …" or, for another quantity, "is …"
    name: str  # of the answer
    value: Answer
    explain: Callable[[], Iterable[Block]]

    @property
    def is_mistake(self) -> bool:
        return self.status in ("mistake", "convention")


class _Attempt(NamedTuple):
    """The problem, solved with one mistake or two."""

    mistakes: tuple[Mistake, ...]
    answers: Mapping[str, Answer]
    results: Mapping[object, list[tuple[Any, Any]]]  # (right, wrong), for each use of a replaced step

    @property
    def text(self) -> str:
        return "; and by ".join(mistake.text for mistake in self.mistakes)


class Mistakes:
    """Some answers of a problem, found again with each mistake that they allow."""

    def __init__(self, report: Report, *names: str) -> None:
        self.report, self.names = report, names
        with trial() as real:
            self._right = self._solved()
        possible = [mistake for mistake in all_mistakes() if mistake.step in real.taken]
        if len(names) > 1 and len(report.solution.answers) > MOST_ANSWERS:
            possible = []  # every measure of a large tree, found again for each mistake, would take seconds
        self._singles = list(filter(None, (self._attempt({m.step: m.replacement}, m) for m in possible)))
        of_the_working = [name for name in names if name not in self._right]
        self.singly = self._causes([*self._singles, *_slips_in(of_the_working, report)])

    @cached_property
    def in_pairs(self) -> list[Cause]:
        """Each two mistakes that together give a value of their own."""
        report = self.report
        if "data" in report.task.keys or "x" in report.answers or len(self.names) > _MOST_PAIRED:
            return []  # too slow, or too likely to fit by chance
        telling = [
            single.mistakes[0]
            for single in self._singles
            if not all(_same(right, single.answers.get(name)) for name, right in self._right.items())
        ]
        attempts = []
        for (i, first), (j, second) in permutations(enumerate(telling), 2):
            if (i < j or first.step is second.step) and (replacements := together(first, second)):
                attempts.append(self._attempt(replacements, first, second))
        known = [*(report.answers[name] for name in self.names), *(cause.value for cause in self.singly)]
        return self._causes(list(filter(None, attempts)), known)

    def _solved(self) -> dict[str, Answer]:
        """The answers, solved afresh under whatever mistakes are in force."""
        answers = self.report.task.problem.solve().answers
        return {name: answers[name] for name in self.names if name in answers}

    def _attempt(self, replacements: Replacements, *mistakes: Mistake) -> _Attempt | None:
        """The problem solved with these mistakes. None if one of them cannot be made in it."""
        with trial(replacements) as run:
            try:
                answers = self._solved()
            except InputError:  # on the wrong side of a cut, say, a record may lack the next predictor
                return None
        return _Attempt(mistakes, answers, run.results) if run.results.keys() == replacements.keys() else None

    def _causes(self, attempts: Sequence[_Attempt], known: Sequence[Answer] = ()) -> list[Cause]:
        """The causes of each attempt that gives neither the right value nor one of those `known`."""
        causes = []
        for name, attempt in product(self.names, attempts):
            value = attempt.answers.get(name)
            if value is None or any(_same(value, other) for other in (self.report.answers[name], *known)):
                continue
            status = "convention" if all(mistake.convention for mistake in attempt.mistakes) else "mistake"
            explain = partial(_side_by_side, attempt, name, self.report)
            causes += [Cause(status, m.id, attempt.text, name, value, explain) for m in attempt.mistakes]
        return causes


def _slips_in(names: Sequence[str], report: Report) -> Iterator[_Attempt]:
    """For quantities of the working: each mistake that can be made in that very step alone."""
    wanted = {identity(step): name for name in names if isinstance(step := report.answers[name], Quantity)}
    if not wanted:
        return
    calls: dict[object, list[Any]] = {mistake.step: [] for mistake in all_mistakes()}

    def record(step: object, *arguments: Any, **keywords: Any) -> None:
        calls[step].append((arguments, keywords))

    with trial({step: partial(record, step) for step in calls}):
        list(report.task.problem.solve().working(report.may_work_in_full))
    for mistake in all_mistakes():
        for arguments, keywords in calls[mistake.step]:
            right = mistake.step.right(*arguments, **keywords)
            name = wanted.get(identity(right)) if isinstance(right, Quantity) else None
            if name and (wrong := mistake.replacement(*arguments, **keywords)) is not None:
                yield _Attempt((mistake,), {name: wrong}, {mistake.step: [(right, wrong)]})


def _same(a: object, b: object) -> bool:
    """Whether two answers, or two results of a step, have the same value."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if not isinstance(a, Value) or not isinstance(b, Value):
        return a == b
    first, second = value_of(a), value_of(b)
    if isinstance(first, str) or isinstance(second, str):
        return first == second
    return tied(first, second) or (is_undefined(first) and is_undefined(second))


def _side_by_side(attempt: _Attempt, name: str, report: Report) -> Blocks:
    """The wrong steps, what follows from them, and the right steps."""
    answer, right_answer = attempt.answers[name], report.answers[name]
    used = set(ingredients(answer)) if isinstance(answer, Quantity) else set()
    # The second of two mistakes starts from a wrong figure, so its right step comes from the right answer.
    in_right_answer = ingredients(right_answer) if isinstance(right_answer, Quantity) else ()
    real = {(step.symbol, step.sub): step for step in in_right_answer} if len(attempt.results) > 1 else {}
    yield Para(["You get ", *answer_parts(answer), " by ", attempt.text, "."])
    shown, rights = [], []
    for results in attempt.results.values():
        differing = [pair for pair in results if not _same(*pair)] or results
        leading = (pair for pair in differing if isinstance(pair[1], Quantity) and pair[1] in used)
        right, wrong = next(leading, differing[0])
        if isinstance(wrong, Quantity):
            shown.append(wrong)
            rights.append(real.get((right.symbol, right.sub), right))
        else:
            yield say("That step takes {}; the right one takes {}.", str(wrong), str(right))
    several = len(shown) > 1
    if shown:
        yield from (say("Those steps:" if several else "That step:"), Steps(shown))
    if not any(answer is wrong for wrong in shown):
        if isinstance(answer, Quantity) and not answer.is_given:
            yield from (say("From there:"), Steps([answer], brief=True))
        else:
            yield Para([f"From there, {report.phrase(name)} would be ", *answer_parts(answer), "."])
    if shown:  # last, so that "from there" cannot seem to go on from it
        yield from (say("The right steps:" if several else "The right step:"), Steps(rights))


def rounding_causes(name: str, right: Answer) -> Iterator[Cause]:
    """The values reached by rounding everything, each named step, the first or last ones, or logarithms."""
    if not isinstance(right, Quantity) or right.is_given or is_undefined(right.value):
        return
    steps = list(ingredients(right))[:-1]
    if len(steps) > _MOST_INGREDIENTS:
        return
    inner = {step: set(ingredients(step)) - {step} for step in steps}
    first = {step for step in steps if not inner[step]}
    last = set(steps).difference(*inner.values())
    ways: list[Callable[[Expr], bool]] = [
        lambda expr: True,
        lambda expr: expr in inner,
        lambda expr: expr in first,
        lambda expr: expr in last,
        lambda expr: isinstance(expr, Op) and expr.op in ("ln", "log2", "log10"),
    ]
    for places, is_rounded in product((4, 3, 2, 1), ways):
        value = rounded_early(right, places, is_rounded)
        if distance(value, right.value) <= _NEAR * distance(right.value, 0) and not tied(value, right.value):
            explain = partial(_on_rounding, places)
            yield Cause("rounded-early", "rounded-early", "rounding on the way", name, value, explain)


def _on_rounding(places: int) -> Blocks:
    template = "You get it by rounding to {} on the way. Keep all the digits until the last step."
    yield say(template, counted(places, "decimal place"))


def other_quantity(id: str, phrase: str, instead_of: str, value: Value) -> Cause:
    """The cause of a value that is right, but for another question."""
    told = [say("{} is {}.", value, phrase)]
    return Cause("other-quantity", f"other:{id}", phrase, instead_of, value, lambda: told)


def rivals_of(name: str, report: Report) -> Iterator[Cause]:
    """The values beside an answer: the other choices, and its like in other leaves, splits or rows."""
    for letter, choice in report.wrong_choices.items() if name == report.ask else ():
        if number := choice.raw.maybe_typed():
            yield other_quantity(f"choice.{letter}", f"choice {letter}", name, number.value)
    right = report.answers[name]
    if not isinstance(right, Quantity):
        return
    is_prediction = right.symbol in _PREDICTIONS
    symbols = _PREDICTIONS if is_prediction else (right.symbol,)
    for other, quantity in report.quantities.items():
        if quantity.symbol in symbols:
            yield other_quantity(other, report.phrase(other), name, quantity)
    if is_prediction or name not in report.solution.answers:
        for mention in chain.from_iterable(report.workings()):
            if mention.quantity.symbol in symbols:
                yield other_quantity(mention.label, mention.label, name, mention.quantity)


def other_quantities(names: Sequence[str], report: Report) -> Iterator[list[Cause]]:
    """First the steps that lead to these answers, then other answers that are related to them."""
    asked = {name: answer for name in names if isinstance(answer := report.answers[name], Quantity)}
    quantities = report.quantities
    named = {identity(quantity): name for name, quantity in reversed(quantities.items())}
    labels = {identity(each.quantity): each.label for each in reversed(report.mentions)}
    taken = set(map(identity, asked.values()))
    symbols = {right.symbol.lstrip("Δ") for right in asked.values()}

    def cause(instead_of: str, quantity: Quantity) -> Cause:
        symbol = f"{quantity.symbol}({quantity.sub})" if quantity.sub else quantity.symbol
        name = named.get(identity(quantity))
        phrase = (
            report.phrase(name) if name else f"{labels.get(identity(quantity), symbol)}, a step on the way"
        )
        return other_quantity(name or symbol, phrase, instead_of, quantity)

    def is_related(name: str, quantity: Quantity) -> bool:
        """The same answer of another split or row, one in the same measure, or one that is commonly asked."""
        if quantity.symbol.lstrip("Δ") in symbols or name in report.solution.headline:
            return True
        return not taken.isdisjoint(map(identity, ingredients(quantity)))

    steps = {
        identity(step): (name, step)
        for name, right in asked.items()
        for step in ingredients(right)
        if step.symbol
    }
    yield [cause(*pair) for key, pair in reversed(steps.items()) if key not in taken]
    others = {name: quantities[name] for key, name in named.items() if key not in steps and key not in taken}
    yield [
        cause(names[0], quantity)
        for name, quantity in others.items()
        if not is_undefined(quantity.value) and is_related(name, quantity)
        if len(others) <= _FEW_ANSWERS or identity(quantity) in report.shown
    ]
