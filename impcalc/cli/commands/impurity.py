"""The commands for nodes and splits."""

from impcalc.cli.answering import answer
from impcalc.cli.options import (
    ClassesOption,
    KeyOptions,
    LogBaseOption,
    MeasureOption,
    NodeOptions,
    Output,
    ProblemArgument,
    SearchOptions,
    TrainingOptions,
)
from impcalc.core import measures
from impcalc.read.raw import Origin, Raw

_EITHER = ("split", "node")


class RssOptions(SearchOptions, TrainingOptions):
    pass


class ImpurityOptions(RssOptions, ClassesOption):
    pass


class EntropyOptions(ImpurityOptions, LogBaseOption):
    pass


class SplitOptions(EntropyOptions, MeasureOption):
    pass


def gini(keys: ImpurityOptions, output: Output, problem: ProblemArgument = None) -> None:
    """The Gini index of a node or a split.

    impcalc gini 100 300
    impcalc gini 80 120 / 20 180
    impcalc gini 10 of 60 / 30 of 40 vs 25 of 50 / 15 of 50
    impcalc gini 60% 30% 10%
    impcalc gini 30 x = 0.42

    Put / between child nodes, and vs between rival splits. A table or a tree can
    be pasted, or in a file. For a Lorenz curve's Gini, see impcalc score.
    """
    _by_measure(measures.GINI, problem, keys, output)


def entropy(keys: EntropyOptions, output: Output, problem: ProblemArgument = None) -> None:
    """The entropy of a node, or the information gain.

    impcalc entropy 100 300
    impcalc entropy 80 120 / 20 180
    impcalc entropy n=200 0.4 / n=200 0.1
    impcalc entropy 0.25 --base 2

    Put / between child nodes, and vs between rival splits. A table or a tree can
    be pasted, or in a file.
    """
    _by_measure(measures.ENTROPY, problem, keys, output)


def error(keys: ImpurityOptions, output: Output, problem: ProblemArgument = None) -> None:
    """The classification error rate of a node or a split.

    impcalc error 100 300
    impcalc error 80 120 / 20 180
    impcalc error 10 of 60 / 30 of 40

    Put / between child nodes, and vs between rival splits. A table or a tree can
    be pasted, or in a file.
    """
    _by_measure(measures.ERROR, problem, keys, output)


def deviance(keys: ImpurityOptions, output: Output, problem: ProblemArgument = None) -> None:
    """A node's deviance, or a tree's residual mean deviance.

    impcalc deviance 1 9
    impcalc deviance 20 5 / 3 22 / 10 10
    impcalc deviance n=200 0.4

    Put / between child nodes, and vs between rival splits. A table or a tree can
    be pasted, or in a file.
    """
    _by_measure(measures.DEVIANCE, problem, keys, output)


def rss(keys: RssOptions, output: Output, problem: ProblemArgument = None) -> None:
    """The residual sum of squares of a node or a split.

    impcalc rss 2 3 4 9 11 13
    impcalc rss 2 3 4 / 9 11 13 vs 2 3 4 9 / 11 13
    impcalc rss n=10 sum=50 sumsq=300 / n=5 mean=12 rss=80
    impcalc rss x=1,2,3,4 y=3,5,10,12 "x < 3"
    impcalc rss 2 4 x = 8

    Put / between child nodes, and vs between rival splits. A table or a tree can
    be pasted, or in a file.
    """
    _by_measure(measures.RSS, problem, keys, output)


def node(keys: NodeOptions, output: Output, problem: ProblemArgument = None) -> None:
    """A node's error rate, Gini index and entropy.

    impcalc node 100 300
    impcalc node 60% 20% 20%
    """
    answer(lambda: [keys.task(problem, output, "node")], output)


def split(keys: SplitOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Score a split, compare several, or find the best.

    impcalc split 80 120 / 20 180
    impcalc split 300 100 / 100 300 vs 200 400 / 200 0
    impcalc split x=1,2,3,4 y=3,5,10,12
    impcalc split x=1,2,3,4 y=A,A,B,A "x < 2" "x < 3"
    impcalc split levels=5 distinct=12

    Put / between child nodes, and vs between rival splits. Named lists are a
    table, with the response last. The last example counts the possible splits.
    """
    answer(lambda: [keys.task(problem, output, "split")], output)


def curve(keys: NodeOptions, output: Output, problem: ProblemArgument = None) -> None:
    """The impurity measures against p.

    impcalc curve --base 2
    impcalc curve 80 120 / 20 180

    A two-class split is drawn as a chord between its children.
    """
    from impcalc.kinds.split.curve import curve_of

    # With nothing to mark, any node serves to have the options checked and the measures chosen.
    marked = problem or ["1", "1"]
    answer(lambda: [curve_of(keys.task(marked, output, *_EITHER), bool(problem))], output)


def _by_measure(
    measure: measures.Measure, problem: ProblemArgument, keys: KeyOptions, output: Output
) -> None:
    named = Raw(measure.name, Origin(f"the command {measure.name}"))
    answer(lambda: [keys.task(problem, output, *_EITHER, measure=named)], output)
