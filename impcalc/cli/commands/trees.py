"""The commands for one tree: tree, prune and grow."""

from pathlib import Path

from impcalc.cli.answering import answer
from impcalc.cli.options import (
    OUTPUT,
    PROBLEM,
    RARE_FOR_TABLES,
    TABLE,
    ClassesOption,
    DataOptions,
    ExplainOption,
    GrowthOptions,
    LogBaseOption,
    NodeOptions,
    Output,
    ProblemArgument,
    RecordOption,
    SearchOptions,
    Text,
    TrainingOptions,
    option,
    path_option,
)
from impcalc.cli.output import FORMATS
from impcalc.kinds.grow.keys import PruningRule
from impcalc.kinds.task import Task
from impcalc.read import fields
from impcalc.read.raw import Raw


class GivenTreeOptions(TrainingOptions, NodeOptions):
    missing: Text = option(
        PROBLEM,
        "--missing RULE",
        "A missing value: refuse or larger.",
        words=fields.MissingRule.words,
        hidden=True,
    )


class TreeOptions(GivenTreeOptions, RecordOption):
    unlisted = (*RARE_FOR_TABLES, TrainingOptions.categorical, TrainingOptions.exclude)


def tree(keys: TreeOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Predict with a given tree, or find its regions and fit.

    impcalc tree "if age < 25 then 9.2 else 4.1" age=30
    impcalc tree "age < 25: 9 claim, 21 none" "else: 7 claim, 63 none"
    impcalc tree predict-frequency age=30 territory=Urban "car age=2"
    impcalc tree leaves=8 deviance=170.7 n=400 misclassified=36

    FILE holds an indented tree, rules or regions ("x < 1 and y < 2: 5"), or
    a listing from R or scikit-learn. With no input, it takes a paste. To send
    a table down the tree, add --data, --target and grow's table options.
    """
    answer(lambda: [keys.task(problem, output, "tree")], output)


class PruneOptions(GivenTreeOptions, RecordOption):
    unlisted = (TABLE,)

    alpha: Text = option(PROBLEM, "--alpha --lambda X", "The cost of each leaf.")
    cp: Text = option(PROBLEM, "--cp X", "The same, on rpart's scale.")
    root_error: Text = option(PROBLEM, "--root-error X/N", "rpart's root node error.")
    cv: Text = option(PROBLEM, "--cv FILE", "The output of printcp or cv.tree.", hidden=True)


def prune(keys: PruneOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Cost-complexity pruning, and choosing a size.

    impcalc prune 100 60 45 40 --alpha 10
    impcalc prune leaves=1,2,4 rss=900,600,450
    impcalc prune node=310 branch=190 leaves=3
    impcalc prune leaves=2,3,5 cv=0.62,0.58,0.55 se=0.05,0.04,0.04
    impcalc prune alpha=0,10 fold1=31,28 fold2=35,30

    Bare numbers are the RSS of the subtrees with 1, 2, 3... leaves. For
    classes, write errors= or rate= in place of rss=.
    FILE holds such a table, a tree's outline, or R's tree, printcp or cv.tree.
    To fill a tree from a table, add --data, --target and grow's table options.
    """
    answer(lambda: [keys.task(problem, output, "prune")], output)


class GrowOptions(GrowthOptions, SearchOptions, TrainingOptions, NodeOptions, RecordOption):
    unlisted = (
        *RARE_FOR_TABLES,
        DataOptions.data,
        SearchOptions.multiway,
        GrowthOptions.seed,
        LogBaseOption.base,
        ClassesOption.classes,
    )

    like: Text = option(PROBLEM, "--like NAME", "rpart, tree or sklearn.", words=fields.PeerName.words)
    leaves: Text = option(PROBLEM, "--leaves N", "Best split first, up to N leaves.")
    min_split: Text = option(PROBLEM, "--min-split N", "The fewest rows to split.")
    min_decrease: Text = option(PROBLEM, "--min-decrease X", "The least decrease, weighted.", hidden=True)
    cp: Text = option(PROBLEM, "--cp X", "Prune at this cp, as rpart does.")
    root: Text = option(PROBLEM, "--root NAME", "The predictor of the first split.", hidden=True)
    folds: Text = option(PROBLEM, "--folds N", "Cross-validate in so many folds.")
    prune: Text = option(
        PROBLEM, "--prune RULE", "Prune by cross-validation: min or 1se.", words=PruningRule.words
    )
    test: Text = option(PROBLEM, "--test FILE", "A table of held-out rows.")


class GrowOutput(Output):
    unlisted = (Output.digits, Output.out, Output.picture)
    formats = (*FORMATS, "rpart")

    format: Raw = option(
        OUTPUT, "--format NAME", "text, json, markdown, latex, html or rpart.", default="", words=formats
    )
    save: Path | None = path_option(OUTPUT, "--save FILE", "Save the tree, for tree and prune.")


def grow(keys: GrowOptions, output: GrowOutput, why: ExplainOption, problem: ProblemArgument = None) -> None:
    """Grow a tree from a table, with the reason for each split.

    impcalc grow age=22,25,31,38,45 claim=Y,Y,N,Y,N --max-depth 1
    impcalc grow grow-two-levels --explain 2

    From a file: impcalc grow loans.csv --target outcome --prune min
    Also: --min-decrease, --root, --multiway, --seed, --base, --classes, --count, --sheet, --decimal, --na, \
--data, --digits, --out and --picture.
    """
    needs_working = (keys.folds and not keys.prune) or keys.test or keys.record or why.explain or output.mine
    if needs_working and output.format.text().lower() == "rpart":
        raise output.format.error(
            "rpart's listing shows only the tree. Leave out --folds, --test, --record, --explain and --mine."
        )

    def read() -> list[Task]:
        from impcalc.cli.growing import remember_command

        task = keys.task(problem, output, "grow")
        remember_command(task, problem or [], keys)
        return [why.applied_to(task)]

    answer(read, output)
