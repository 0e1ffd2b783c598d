"""A solved problem as the user sees it: question, working, answer, and any checks."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from impcalc.core.conditions import Among
from impcalc.kinds.compare import NamedSet, answer_parts, as_typed, matches
from impcalc.kinds.names import Names
from impcalc.kinds.task import Task
from impcalc.report.choices import Choice, choices_and_key
from impcalc.report.quantities import Mention, Prominence, mentions_in, named_by
from impcalc.report.question import question_blocks
from impcalc.report.routes import figures_before, steps_lacking, working_for
from impcalc.working.blocks import (
    Answer,
    Block,
    Blocks,
    Heading,
    Para,
    Steps,
    Value,
    Verbatim,
    first_of,
    joined,
    note,
    rest_of,
    say,
)
from impcalc.working.errors import InputError, quoted
from impcalc.working.expr import Part, Quantity, identity
from impcalc.working.labels import capital, find_column, listed
from impcalc.working.numbers import Exact, in_full

MOST_ANSWERS = 1000  # with more, working them all out is slow, and one would match any number by chance


class Report:
    """A problem solved, with what is asked of it.

    `answers` holds the solution's own, and each quantity of the working that has been asked for, under its
    label. `full` says that the whole working will be shown, however large the table.
    """

    def __init__(self, task: Task, full: bool = False) -> None:
        self.task = task
        self.may_work_in_full = full or "data" not in task.keys  # which is slow for a large table
        self.solution = task.problem.solve()
        self.names = Names(task.kind, self.solution.answers, self.solution.headline)
        self._added: dict[str, Answer] = {}
        self._mentioned: dict[str, Mention] = {}
        self.answers: Mapping[str, Answer] = ChainMap(self._added, self.solution.answers)  # type: ignore[arg-type]
        self.asked: list[str] = []  # finding it reads the working, which depends on it
        self.asked = self._asked()
        self.ask = self.asked[0] if len(self.asked) == 1 else None
        self.choices: dict[str, Choice] = {}
        self.letters: list[str] = []
        self._read_choices()

    def _asked(self) -> list[str]:
        """The names of what --ask, or the file's `ask`, stands for."""
        file, keys = self.task.file, self.task.keys
        if not file.ask:
            return []
        if self.task.changed and not keys.overridden("ask"):  # the command may ask something else of the file
            name = find_column(file.ask, self.solution.answers)
            return [name] if name else list(map(self.name_of, named_by(file.ask, self.mentions)))
        return self.meant(file.ask, keys.all["ask"].place)

    def _read_choices(self) -> None:
        """Read the file's choices, unless an option asks another question than theirs."""
        choices, keys = self.task.file.choices, self.task.keys
        asks_anew = "ask" in keys.in_file and keys.overridden("ask")
        if not choices or not self.asked or asks_anew:
            return
        if self.ask is None:
            raise keys.all["ask"].error(f"Choices are for one answer. Name one: {listed(self.asked, 'or')}.")
        self.choices, self.letters = choices_and_key(choices, self.answers[self.ask], self.ask == "x")
        self._added["choice"] = "".join(self.letters) or "none"

    def meant(self, typed: str, place: str) -> list[str]:
        """What a name stands for, in --ask, --only, --mine and `expect`.

        That is an answer or a quantity of the working; or several, if it fits one in each child or row.
        """
        if added := typed if typed in self._added else find_column(typed, self._added.keys() & {"choice"}):
            return [added]
        fitting = self.names.fitting(typed)
        if self.names.are_alike(fitting) and (self.names.called(typed) or not self._is_other(typed, fitting)):
            return fitting
        for mentions in self.workings():
            if found := named_by(typed, mentions):
                return list(dict.fromkeys(map(self.name_of, found)))
        lines = [each.label for each in self.mentions if each.is_derived and not each.place]
        raise self.names.refusal(typed, place, [line for line in lines if not self.names.called(line)])

    def _is_other(self, typed: str, fitting: Sequence[str]) -> bool:
        """Whether a part of these answers' names is the name of something else, as SE is in `one_se`."""
        symbols = {mention.quantity.symbol for mention in named_by(typed, self.mentions)}
        answer = self.answers[fitting[0]]
        return bool(symbols) and not (isinstance(answer, Quantity) and answer.symbol in symbols)

    def find(self, typed: str, place: str) -> str:
        """The one answer or quantity that a name stands for."""
        first, *others = names = self.meant(typed, place)
        if others:
            raise InputError(f"{quoted(typed)} fits several answers. Name one: {listed(names, 'or')}.", place)
        return first

    def name_of(self, mention: Mention) -> str:
        """The name under which `answers` holds a quantity of the working: an answer's, if it is one."""
        if not mention.place or mention.label == mention.symbol:
            same = [
                name
                for name, known in self.quantities.items()
                if identity(known) == identity(mention.quantity)
            ]
            if len(same) == 1:
                return same[0]
        label = f"{mention.label} in the working" if mention.label in self.solution.answers else mention.label
        self._added[label], self._mentioned[label] = mention.quantity, mention
        return label

    @cached_property
    def quantities(self) -> dict[str, Quantity]:
        """The solution's answers that are single numbers with a symbol; none, if it has too many."""
        answers = self.solution.answers if len(self.solution.answers) <= MOST_ANSWERS else {}
        return {name: answer for name, answer in answers.items() if isinstance(answer, Quantity)}

    @cached_property
    def mentions(self) -> list[Mention]:
        """The quantities of the usual working."""
        return mentions_in(self._usual_working)

    @cached_property
    def _usual_working(self) -> list[Block]:
        return list(self.solution.working(False))

    def workings(self) -> Iterator[list[Mention]]:
        """The quantities of each working that can be shown, the nearest to the question first."""
        if len(self.asked) == 1 and self.asked[0] in self.solution.answers:
            yield mentions_in(self.working(full=False))
        yield self.mentions
        if self.may_work_in_full:
            yield mentions_in(self.solution.working(True))
        yield mentions_in([Steps(list(self.quantities.values()))])  # each is printed when it is asked for

    def phrase(self, name: str) -> str:
        """What an answer is, in plain words. A quantity of the working goes by its label."""
        if name in self._mentioned:
            return self._mentioned[name].label
        return self.names.phrase(name)

    def cuts_behind(self, name: str) -> dict[str, str]:
        """For the best split of a table, which names the winning predictors: the name of each one's cut."""
        measure, _, last = name.rpartition(".")
        winners = self.answers[name] if last == "best" else ()
        cuts = {} if isinstance(winners, Value) else {str(w): f"{w}.{measure}.cut" for w in winners}
        return {predictor: cut for predictor, cut in cuts.items() if cut in self.answers}

    def steps_to(self, name: str | None) -> list[Mention]:
        """The figures that come before an answer, in order. With no name, those of the usual working."""
        if name and "x" in self.solution.answers and name.partition(".")[0] == "x":
            return []  # the figures of its working all come after the unknown is found
        focused = self.solution.leading_to(name) if name and name in self.solution.answers else None
        mentions = self.mentions if focused is None else mentions_in(focused)
        return figures_before(self.answers[name] if name else None, mentions, is_focused=focused is not None)

    def _parts(self, name: str) -> list[Part]:
        """An answer as it follows "is". The best split of a table is given with its cut."""
        splits = []
        for predictor, cut_name in self.cuts_behind(name).items():
            cut = self.answers[cut_name]
            if isinstance(cut, Value):
                splits.append(f"{predictor} < {in_full(cut) if isinstance(cut, Exact) else cut}")
            elif "multiway" in self.task.keys:
                splits.append(predictor)
            else:
                splits.append(str(Among(predictor, tuple(map(str, cut)))))
        return joined(splits, " or ") or answer_parts(self.answers[name], " or " if name == "x" else ", ")

    def stated(self, name: str, with_choice: bool = False, not_this: str = "") -> Para:
        """An answer as a sentence, which may end by denying another value."""
        phrase, answer = self.phrase(name), self.answers[name]
        subject = capital(phrase) if phrase.startswith("the ") else phrase  # a symbol keeps its case
        parts = [subject, " is ", *self._parts(name)]
        if isinstance(answer, NamedSet):
            parts = [answer.sentence()]
        if with_choice and self.letters:
            parts.append(f": choice {self.letters[0]}")
        if not_this:
            denial = f". You answered {not_this}" if isinstance(answer, NamedSet) else f", not {not_this}"
            return Para([*parts, denial, "."], "wrong")
        return Para([*parts, "."], "answer")

    @property
    def title(self) -> str:
        return self.task.file.title or self.solution.title

    @property
    def headline(self) -> list[str]:
        """The names of the answers that such a question commonly wants, where this one has them."""
        return [name for name in self.solution.headline if name in self.answers]

    @property
    def wrong_choices(self) -> dict[str, Choice]:
        return {letter: choice for letter, choice in self.choices.items() if letter not in self.letters}

    @property
    def is_another_problem(self) -> bool:
        """Whether the command or an option changed the file's problem.

        A measure's command only picks among a node's or a split's answers. Other changes make new ones.
        """
        return bool(self.task.changed - ({"measure"} if self.task.kind in ("node", "split") else set()))

    @cached_property
    def mismatches(self) -> list[Para]:
        """Each value under `expect` that the answers do not match."""
        expect = self.task.file.expect
        if not expect or self.is_another_problem:
            return []
        found = []
        for name, typed in expect.pairs("answer names and their values, as in {gini: 0.375}").items():
            if (self.task.changed or "ask" in self.task.keys.options) and not find_column(name, self.answers):
                continue
            answer = self.answers[self.find(name, typed.place)]
            if not matches(typed, answer):
                start = f"{name}: expected {as_typed(typed)}, but it is "
                found.append(Para([start, *answer_parts(answer), "."], "wrong"))
        return found

    def question(self) -> Blocks:
        """The question's text, with its figure and its choices."""
        yield from question_blocks(self.task.file.question or "", self.task.file.figure)
        if self.choices:
            yield Verbatim("\n".join(choice.listed(letter) for letter, choice in self.choices.items()))

    @cached_property
    def shown(self) -> set[object]:
        """The identities of the quantities that a reader of the working meets."""
        blocks = [*self.working(False), *self.solution.verdict()]
        stated = [part for block in blocks if isinstance(block, Para) for part in block.parts]
        printed = [each.quantity for each in mentions_in(blocks) if each.prominence is not Prominence.INSIDE]
        return {identity(part) for part in (*stated, *printed) if isinstance(part, Quantity)}

    def working(self, full: bool) -> Blocks:
        """Where the question says what it asks for, only the steps that lead there."""
        if not full and self.asked and self._mentioned.keys() >= set(self.asked):
            yield from working_for([self._mentioned[name] for name in self.asked], self._usual_working)
            return
        is_focused = self.ask in self.solution.answers and not full
        focused = self.solution.leading_to(str(self.ask)) if is_focused else None
        if focused is not None:
            yield from focused
            return
        blocks = list(self.solution.working(True)) if full else self._usual_working
        yield from blocks
        if self.asked:
            yield from steps_lacking([self.answers[name] for name in first_of(self.asked, full)], blocks)

    def verdict(self, full: bool = False) -> Blocks:
        """What is asked for; with nothing asked, or `full`, the whole result."""
        yield Heading("Answer", framed=True)
        shown = first_of(self.asked, full)
        for name in shown:
            yield self.stated(name, with_choice=True)
        yield from rest_of(self.asked, shown)
        if self.choices and not self.letters:
            yield say("None of the choices holds it. Check them, and the problem's figures.", tone="wrong")
        if full or not self.asked:
            yield from self.solution.verdict()
        yield from self.solution.caveats if full else self.solution.caveats_on(self.asked)
        if self.task.file.ask and not self.asked:
            yield note("The file asks for an answer that this command does not give. Use: impcalc solve")
