"""The options that several commands take, in sets. Each option is declared once.

An option that stands for a problem file's key is named like it. Its text goes through the key's reader, which
takes numbers such as 1/4 and 25%.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from impcalc.cli.command import Options
from impcalc.cli.output import FORMATS
from impcalc.kinds.reading import InputReader
from impcalc.kinds.task import Task
from impcalc.read import fields
from impcalc.read.keys import Entries
from impcalc.read.raw import Origin, Raw
from impcalc.working.labels import dashed, listed
from impcalc.working.numbers import DIGITS

PROBLEM, TABLE, OUTPUT = "The problem", "Reading a table", "Output"  # the panels of the help

Text = Raw | None  # of an option that may be left out
ProblemArgument = Annotated[list[str] | None, typer.Argument(metavar="[NUMBERS | FILE]", hidden=True)]


def option(
    panel: str,
    usage: str,
    help: str,
    default: str | None = None,
    words: Collection[str] = (),
    hidden: bool = False,
) -> Any:
    """An option such as `--depth N`, whose value stays as typed. `words` are those that TAB offers."""
    *names, metavar = usage.split()
    return typer.Option(
        default,
        *names,
        metavar=metavar,
        help=help,
        rich_help_panel=panel,
        hidden=hidden,
        show_default=False,
        parser=lambda text: Raw(text.strip(), Origin(names[0])),
        autocompletion=(lambda: list(words)) if words else None,
    )


def path_option(panel: str, usage: str, help: str) -> Any:
    name, metavar = usage.split()
    return typer.Option(None, name, metavar=metavar, help=help, rich_help_panel=panel, show_default=False)


def flag(panel: str, name: str, help: str, hidden: bool = False) -> Any:
    return typer.Option(False, name, help=help, rich_help_panel=panel, hidden=hidden)


OUT = path_option(OUTPUT, "--out FILE", "Write to a file; .html makes a page.")
FORMAT = option(OUTPUT, "--format NAME", f"{listed(list(FORMATS), 'or')}.", default="", words=FORMATS)


class Output(Options):
    mine: list[Raw] | None = option(OUTPUT, "--mine VALUE", "Check your answer; or NAME=VALUE.")
    only: Text = option(OUTPUT, "--only NAME", "Print this one answer alone.")
    digits: Raw = option(OUTPUT, "--digits N", f"Decimal places ({DIGITS}).", default=str(DIGITS))
    full: bool = flag(OUTPUT, "--full", "Show all the working.")
    steps: bool = flag(OUTPUT, "--steps", "Check your working, step by step.")
    format: Raw = FORMAT
    out: Path | None = OUT
    plot: Path | None = path_option(OUTPUT, "--plot FILE", "Save pictures as PNG, SVG or PDF.")
    picture: Raw = option(OUTPUT, "--picture NAME", "With --plot: this picture alone.", default="")

    # `grow` alone has more.
    formats: Sequence[str] = tuple(FORMATS)
    save: Path | None = None

    @property
    def asked(self) -> str:
        """The one answer that is to be printed, if there is one."""
        return self.only.text() if self.only else ""


class ExplainOption(Options):
    explain: Text = option(OUTPUT, "--explain NODE", "Why this node split, or did not.")

    def applied_to(self, task: Task) -> Task:
        if self.explain:
            from impcalc.cli.growing import explain_node

            explain_node(task, self.explain)
        return task


class KeyOptions(Options):
    ask: Text = option(PROBLEM, "--ask NAME", "What is asked for, by the name it is printed with.")
    given: Text = option(PROBLEM, "--given A=V", "A stated answer, to find an x.")
    reading: list[Raw] | None = option(
        PROBLEM, "--reading NAME", "Which reading of the input is meant.", hidden=True
    )

    def as_keys(self) -> Entries:
        """The options that were given, as the keys of a problem file."""
        keys = {}
        for key, value in vars(self).items():
            if value is True:
                keys[key] = Raw("yes", Origin(dashed(key)))
            elif isinstance(value, Raw):
                keys[key] = value
        if self.reading:
            keys["reading"] = self.reading[0].holding(",".join(dict.fromkeys(map(Raw.text, self.reading))))
        return keys

    def task(self, problem: Sequence[str] | None, output: Output, *kinds: str, **fixed: Raw) -> Task:
        """A command's problem, as one of its `kinds`. It sets the keys `fixed` itself."""
        words = [word if "\n" in word else word.strip() for word in problem or ()]
        command = fixed["measure"].text() if "measure" in fixed else kinds[0]
        return InputReader(command, kinds, self.as_keys() | fixed, output.asked).task(words)


class ClassesOption(KeyOptions):
    classes: Text = option(PROBLEM, "--classes A,B", "The names of the classes, in order.")


class LogBaseOption(KeyOptions):
    base: Text = option(PROBLEM, "--base BASE", "Entropy's logarithm: e, 2 or 10.", words=fields.Base.words)


class MeasureOption(KeyOptions):
    measure: Text = option(
        PROBLEM, "--measure NAME", "error, gini, entropy, deviance or rss.", words=fields.MeasureName.words
    )


class RecordOption(KeyOptions):
    record: list[Raw] | None = option(PROBLEM, "--record VALUES", 'Predict, as in "age=30, zone=A".')

    def as_keys(self) -> Entries:
        keys = super().as_keys()
        if self.record:
            from impcalc.read.records import typed_record

            records = {str(number): typed_record(raw) for number, raw in enumerate(self.record, 1)}
            keys["records"] = self.record[0].holding(records)
        return keys


class MinLeafOption(KeyOptions):
    min_leaf: Text = option(PROBLEM, "--min-leaf N", "The fewest rows in a leaf.")


class SearchOptions(MinLeafOption):
    multiway: bool = flag(PROBLEM, "--multiway", "A child for each level.")


class GrowthOptions(MinLeafOption):
    max_depth: Text = option(PROBLEM, "--max-depth --depth N", "The greatest depth; the root is 0.")
    seed: Text = option(PROBLEM, "--seed N", "The seed of the random draws (1).")


class EnsembleOptions(RecordOption):
    rounds: Text = option(PROBLEM, "--rounds --trees --B N", "The number of trees.")
    actual: Text = option(PROBLEM, "--actual VALUE", "The true response.")


class DataOptions(KeyOptions):
    data: Text = option(TABLE, "--data FILE", "A CSV, TSV or xlsx file.")
    sheet: Text = option(TABLE, "--sheet NAME", "The workbook's sheet.")
    decimal: Text = option(TABLE, "--decimal MARK", "point or comma.", words=fields.DecimalMark.words)
    na: Text = option(TABLE, "--na A,B", "The words that mean missing.")


class ResponseOptions(DataOptions):
    target: Text = option(TABLE, "--target NAME", "The column of responses.")
    count: Text = option(TABLE, "--count A,B", "Frequencies, or each class's counts.")


class PredictorsOption(DataOptions):
    predictors: Text = option(TABLE, "--predictors A,B", "The predictors to use (all).")


class TrainingOptions(PredictorsOption, ResponseOptions):
    categorical: Text = option(TABLE, "--categorical A,B", "Columns of numbers that are levels.")
    exclude: Text = option(TABLE, "--exclude A,B", "Columns to leave out.")


class NodeOptions(MeasureOption, LogBaseOption, ClassesOption):
    pass


# Of the options for a table, those that are seldom needed.
RARE_FOR_TABLES = (DataOptions.sheet, DataOptions.decimal, DataOptions.na, ResponseOptions.count)
