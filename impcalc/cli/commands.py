"""The commands and their options. Help and shell completions are both made from these tables."""

from inspect import get_annotations
from typing import NamedTuple, get_args

from impcalc.read.fields import Field
from impcalc.read.models import KINDS


class Option(NamedTuple):
    name: str
    metavar: str  # "flag" for a switch; words between bars are its choices
    help: str
    repeats: bool = False

    @property
    def key(self) -> str:
        return self.name.replace("-", "_")


class Command(NamedTuple):
    summary: str
    examples: tuple[str, ...]
    arguments: str
    handler: str  # module.function, imported only when the command runs
    options: tuple[Option, ...] = ()
    kinds: tuple[str, ...] = ()  # their files' simple keys are options too
    more: str = ""

    def key_options(self) -> list[Option]:
        options = {}
        for kind in (kind for kind in KINDS if kind in self.kinds):
            for key, annotation in _annotations(KINDS[kind]).items():
                kinds, about = get_args(annotation)
                field: type[Field] = (get_args(kinds) or [kinds])[0]
                if field.metavar:
                    options[key] = Option(key.replace("_", "-"), field.metavar, about.description)
        return [
            option for key, option in options.items() if key != "measure" or self.handler != "solving.measure"
        ]

    def all_options(self) -> list[Option]:
        return [*self.key_options(), *self.options]


def _annotations(model: type) -> dict[str, object]:
    """A model's keys, the most particular first."""
    return {key: kind for base in model.__mro__ for key, kind in get_annotations(base).items()}


_OUTPUT = (
    Option("digits", "N", "Decimal places to show (4)."),
    Option("only", "NAME", "Print this one answer and nothing else."),
    Option("full", "flag", "Unfold long working, and add the other conventions' figures."),
    Option("mine", "[NAME=]VALUE", "Check your own answer, and explain it if it is wrong.", repeats=True),
    Option("plot", "FILE", "Save the pictures as PNG, SVG or PDF."),
    Option("picture", "NAME", "With --plot: only the picture of this name."),
)
_FORMAT = Option("format", "text|json|markdown|latex", "The output format (text).")
SOLVING = (_FORMAT, *_OUTPUT)
_RECORD = Option("record", "VALUES", 'A record to predict, as in "age=30, region=North".', repeats=True)
_EXPLAIN = Option("explain", "NODE", "Show why this node split as it did, or why it stayed a leaf.")
_PRACTICE = (
    Option("topic", "A,B,...", "Kinds or skills to practise; `impcalc progress` lists them."),
    Option("count", "N", "The number of questions (10)."),
    Option("seed", "N", "The same seed gives the same questions."),
)
_NUMBERS = "[NUMBERS... | FILE]"
_HOW_TO_TYPE = "A lone / separates children, and vs separates candidate splits."


def _measure(summary: str, *examples: str, more: str = "") -> Command:
    return Command(
        summary, examples, _NUMBERS, "solving.measure", SOLVING, ("split", "node"), f"{_HOW_TO_TYPE} {more}"
    )


def _kind(kind: str, summary: str, *examples: str, extra: tuple[Option, ...] = (), more: str = "") -> Command:
    return Command(summary, examples, "[FILE]", "solving.one_kind", (*extra, *SOLVING), (kind,), more)


COMMANDS = {
    "gini": _measure(
        "The Gini index of a node, or its decrease over splits.",
        "100 300",
        "fraud=80 other=120 / fraud=20 other=180",
        more="For the Gini of a Lorenz curve, see `impcalc score`.",
    ),
    "entropy": _measure("The entropy of a node, or the information gain.", "100 300", "0.25 --base 2"),
    "error": _measure("The classification error rate of a node or splits.", "100 300", "80 120 / 20 180"),
    "deviance": _measure("The deviance of a node or splits.", "1 9", "n=200 0.4"),
    "rss": _measure(
        "The residual sum of squares of a node or splits.",
        "2 3 4 9 11 13",
        "2 3 4 / 9 11 13 vs 2 3 4 9 / 11 13",
    ),
    "node": Command(
        "A node's error rate, Gini index and entropy.",
        ("100 300", "60% 20% 20%"),
        _NUMBERS,
        "solving.numbers",
        SOLVING,
        ("node",),
    ),
    "split": Command(
        "Score a split, compare several, or search a table.",
        ("80 120 / 20 180", "300 100 / 100 300 vs 200 400 / 200 0", "best-cut"),
        _NUMBERS,
        "solving.numbers",
        SOLVING,
        ("split",),
        _HOW_TO_TYPE,
    ),
    "importance": _kind("importance", "Rank predictors over a set of trees.", "bagged-importance"),
    "tree": _kind(
        "tree",
        "Draw a given tree, predict, list regions, route rows.",
        'predict-frequency --record "age=30, territory=Urban, car age=2"',
        extra=(_RECORD,),
        more="FILE is a problem file, or a listing saved from rpart, tree, export_text or textDecisionTree.",
    ),
    "prune": _kind(
        "prune",
        "Cost-complexity pruning, and choosing a size.",
        "weakest-link --alpha 12",
        more="FILE is a problem file, a tree's listing, or the output of printcp or cv.tree.",
    ),
    "grow": Command(
        "Grow a tree from a table.",
        ("grow-two-levels --max-depth 1", "grow-two-levels --explain 2"),
        "[FILE]",
        "solving.one_kind",
        (
            _RECORD,
            _EXPLAIN,
            Option("save", "FILE", "Save the tree as a problem file for `tree` and `prune`."),
            _FORMAT._replace(metavar=f"{_FORMAT.metavar}|rpart"),
            *_OUTPUT,
        ),
        ("grow",),
        "FILE is a problem file or a table, as in: impcalc grow loans.csv --target outcome --max-depth 3",
    ),
    "bag": _kind(
        "bag",
        "Bagging and random forests, given or fitted.",
        "--predictions 410,380,455",
        "--rounds 50 --variance 4 --correlation 0.5",
        extra=(_RECORD,),
        more="To fit a forest: impcalc bag claims.csv --target fraud --mtry 3",
    ),
    "boost": _kind(
        "boost",
        "Boosted regression trees, given or fitted.",
        "--shrinkage 0.1 --outputs 900,620,410 --actual 500",
        extra=(_RECORD,),
        more="To fit: impcalc boost claims.csv --target loss --shrinkage 0.1 --rounds 100",
    ),
    "score": _kind(
        "score",
        "Confusion matrix, AUROC, Lorenz-curve Gini and lift.",
        "--tp 57 --fp 30 --fn 27 --tn 86",
        "lorenz-gini",
        extra=tuple(
            Option(name, "N", f"{meaning} in a confusion matrix.")
            for name, meaning in {
                "tp": "True positives",
                "fp": "False positives",
                "fn": "False negatives",
                "tn": "True negatives",
            }.items()
        ),
        more="For the Gini index of a node, see `impcalc gini`.",
    ),
    "curve": Command(
        "The impurity measures against p.",
        ("--base 2", "80 120 / 20 180"),
        _NUMBERS,
        "solving.curve",
        SOLVING,
        ("node",),
        "A two-class split is drawn as a chord between its children.",
    ),
    "solve": Command(
        "Solve problem files of any kind.",
        ("fraud-split",),
        "FILE...",
        "solving.solve",
        (_RECORD, _EXPLAIN, *SOLVING),
        tuple(KINDS),
    ),
    "check": Command(
        "Compare the files' expect with the computed answers.",
        ("fraud-split",),
        "PATH...",
        "library.check",
        more="Folders are searched.",
    ),
    "examples": Command(
        "List the shipped problems, or print one to start from.",
        ("", "fraud-split"),
        "[NAME]",
        "library.examples",
    ),
    "drill": Command(
        "Practise exam-style questions, weak skills first.",
        ("--topic split --count 5",),
        "",
        "practice.drill",
        (
            *_PRACTICE,
            Option("exam", "flag", "Time it, and hold all feedback to the end."),
            Option("minutes", "N", "With --exam: the time allowed (5 a question)."),
        ),
    ),
    "worksheet": Command(
        "Write questions, with worked solutions apart.",
        ("--count 5 --seed 1",),
        "",
        "practice.worksheet",
        (
            *_PRACTICE,
            Option("out", "DIR", "Write the sheet and its problem files here."),
            Option("format", "markdown|latex|text", "The format of the sheet (markdown)."),
        ),
    ),
    "progress": Command(
        "Your accuracy, time and mistakes by skill.", ("",), "", "practice.progress", (_FORMAT,)
    ),
    "schema": Command("Print the JSON Schema of problem files.", ("",), "", "library.schema"),
    "completion": Command(
        "Print the TAB-completion script for a shell.",
        ("bash",),
        "bash|zsh|fish|powershell",
        "completion.completion",
    ),
}
