"""Statements that are each true or false, with their reasons."""

from collections.abc import Mapping
from dataclasses import dataclass

from impcalc.kinds.statements.keys import GivenStatements, Statement
from impcalc.kinds.statements.sets import NUMERALS, StatementSet
from impcalc.read.fields import Text, by_keyword, validated
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, note, say
from impcalc.working.labels import fold
from impcalc.working.solution import Answers, SelfSolving

_ONE = "a statement as in {says: Bagging lowers the variance., holds: yes}"


@dataclass(frozen=True, eq=False)
class Statements(SelfSolving):
    statements: Mapping[str, Statement]  # by label

    title = "True or false"
    headline = ("holding",)

    def find_answers(self) -> Answers:
        return {
            "holding": StatementSet(self.statements, holding=True),
            "failing": StatementSet(self.statements, holding=False),
        }

    def working(self, full: bool) -> Blocks:
        for label, statement in self.statements.items():
            reason = filter(None, [statement.why, statement.source and f"({statement.source})"])
            yield say("{}", " ".join([f"{label} is {'true' if statement.holds else 'false'}.", *reason]))
            if statement.command:
                yield note(f"Try: {statement.command}")

    def verdict(self) -> Blocks:
        yield say("{}.", StatementSet(self.statements, holding=True).sentence(), tone="answer")


def read(file: GivenStatements, keys: Keys) -> Statements:
    if file.choices and not file.ask:  # choices here can only be sets of statements
        file.ask = Text("holding")
        keys.all["ask"] = file.choices.holding("holding")
    statements = {label: _statement(raw) for label, raw in _labelled(file.statements).items()}
    options = file.choices.value.values() if file.choices and isinstance(file.choices.value, dict) else ()
    offered = {fold(str(option.value)) for option in options}
    to_list = {label: each for label, each in statements.items() if fold(each.says) not in offered}
    file.question = Text(_with_statements(file.question or "", to_list))
    return Statements(statements)


def _with_statements(question: str, statements: Mapping[str, Statement]) -> str:
    """The question, and then each statement that it does not quote already."""
    lacking = [
        f"{label}. {' '.join(statement.says.split())}"
        for label, statement in statements.items()
        if fold(statement.says) not in fold(question)
    ]
    return "\n\n".join([question, *lacking]).strip("\n")


def _labelled(raw: Raw) -> dict[str, Raw]:
    wanted = "each statement under its label, as in I: {says: Bagging lowers the variance., holds: yes}"
    if isinstance(raw.value, list) and len(raw.value) <= len(NUMERALS):
        return dict(zip(NUMERALS, raw.items(wanted)))
    labelled = raw.pairs(wanted)
    if not labelled:
        raise raw.error(f"Found nothing. Write {wanted}.")
    spellings = {fold(label).strip("()") for label in labelled}
    if "" in spellings or len(spellings) < len(labelled):
        raise raw.error("A label is empty or comes twice. Use I, II, III and so on.")
    return labelled


def _statement(raw: Raw) -> Statement:
    entries = by_keyword(raw, _ONE)
    for key, entry in entries.items():
        if entry.value is None and key not in Statement.__struct_fields__:
            raise entry.error("Inside braces, a comma ends the text. Put quotes round text that has one.")
    return validated(entries, Statement, raw)
