"""The commands for bagging, boosting and importance."""

from impcalc.cli.answering import answer
from impcalc.cli.options import (
    PROBLEM,
    TABLE,
    ClassesOption,
    EnsembleOptions,
    GrowthOptions,
    LogBaseOption,
    MeasureOption,
    MinLeafOption,
    NodeOptions,
    Output,
    PredictorsOption,
    ProblemArgument,
    RecordOption,
    Text,
    TrainingOptions,
    option,
)

_FITTING = (TABLE, MeasureOption.measure, MinLeafOption.min_leaf)


class BagOptions(GrowthOptions, TrainingOptions, NodeOptions, EnsembleOptions):
    unlisted = (
        *_FITTING,
        GrowthOptions.max_depth,
        GrowthOptions.seed,
        LogBaseOption.base,
        RecordOption.record,
    )

    predictions: Text = option(PROBLEM, "--predictions X,Y", "Each tree's number or class.", hidden=True)
    probabilities: Text = option(PROBLEM, "--probabilities X,Y", "Each tree's probability.", hidden=True)
    threshold: Text = option(PROBLEM, "--threshold X", "The least probability for a vote (0.5).")
    variance: Text = option(PROBLEM, "--variance X", "The variance of one tree.")
    correlation: Text = option(PROBLEM, "--rho --correlation X", "The correlation of two trees.")
    rows: Text = option(PROBLEM, "--n --rows N", "The number of training rows.")
    p: Text = option(PROBLEM, "--p N", "The number of predictors.")
    mtry: Text = option(PROBLEM, "--m --mtry N", "Predictors tried at a split.")
    strong: Text = option(PROBLEM, "--strong N", "The predictors asked about.", hidden=True)


class BoostOptions(MinLeafOption, TrainingOptions, MeasureOption, EnsembleOptions):
    unlisted = _FITTING

    shrinkage: Text = option(PROBLEM, "--lambda --shrinkage X", "The shrinkage parameter.")
    start: Text = option(PROBLEM, "--start X", "The first prediction, or mean (0).")
    outputs: Text = option(PROBLEM, "--outputs X,Y", "Each tree's output, unshrunk.", hidden=True)
    splits: Text = option(PROBLEM, "--d --splits N", "The splits in each tree (1).")
    residual: Text = option(PROBLEM, "--residual X", "The residual before these trees.")


class ImportanceOptions(PredictorsOption, NodeOptions):
    unlisted = (LogBaseOption.base, ClassesOption.classes)

    rounds: Text = option(PROBLEM, "--trees --B --rounds N", "The number of trees.")
    column: Text = option(PROBLEM, "--column NAME", "The column of R's table to rank by.")


def bag(keys: BagOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Bagging and random forests, given or fitted.

    impcalc bag 410 380 455
    impcalc bag 0.1 0.6 0.7 --classes fraud,honest
    impcalc bag yes no yes
    impcalc bag 9 - 12 / - 4 6 actual=11,4
    impcalc bag B=50 variance=4 rho=0.5 n=10
    impcalc bag p=16 m=sqrt strong=2
    impcalc bag bias=3 variance=50 noise=16
    impcalc bag x=1,2,3,4 y=2,4,8,14 --trees 50

    Bare values are each tree's prediction. A dash is in bag, and / ends a row.
    FILE holds a table of those; or trees under the lines Tree 1, Tree 2...,
    and then an observation: age=30; or data to fit: claims.csv --target fraud.
    Fitting also takes --seed, --record and the table options of grow.
    """
    answer(lambda: [keys.task(problem, output, "bag")], output)


def boost(keys: BoostOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Boosted regression trees, given or fitted; BART.

    impcalc boost 5 3 -2 --lambda 0.1
    impcalc boost start=100 tree=20 actual=130 --lambda 0.1
    impcalc boost actual=10,20 tree1=8,18 tree2=6,15 --lambda 0.2
    impcalc boost x=1,2,3,4 y=2,4,8,14 --lambda 0.5 --trees 2
    impcalc boost 60 45 35 lambda=x = 21
    impcalc boost iterations=20,30,40 burn_in=1

    Bare numbers are each tree's output, before shrinking. FILE holds a table
    of those, or of stumps (Tree, Split, Left, Right); or trees under the lines
    Tree 1, Tree 2...; or data to fit, with --target and grow's table options.
    """
    answer(lambda: [keys.task(problem, output, "boost")], output)


def importance(keys: ImportanceOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Rank predictors over a set of trees.

    impcalc importance age=120,80,40 region=60,90,0
    impcalc importance age=120 age=30 zone=60 / zone=90
    impcalc importance age=240 region=150 --trees 3

    These give each tree's decrease; its splits, between slashes; or totals.
    FILE holds a table by tree or by split, or that of randomForest or gbm;
    or trees with counts or responses in their leaves (--classes, --base).
    """
    answer(lambda: [keys.task(problem, output, "importance")], output)
