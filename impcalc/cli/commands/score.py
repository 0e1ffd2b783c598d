"""The command for scoring predictions."""

from typing import Any

from impcalc.cli.answering import answer
from impcalc.cli.options import (
    PROBLEM,
    RARE_FOR_TABLES,
    TABLE,
    ClassesOption,
    DataOptions,
    Output,
    ProblemArgument,
    ResponseOptions,
    Text,
    flag,
    option,
)
from impcalc.kinds.score.charts import BIN_WORDS
from impcalc.read.keys import Entries
from impcalc.read.raw import Origin, Raw


def _figure(name: str) -> Any:
    """The help's examples show such an option as NAME=VALUE."""
    return option(PROBLEM, f"{name} X", "", hidden=True)


class MatrixFigures(ClassesOption):
    tp: Text = _figure("--tp")
    fp: Text = _figure("--fp")
    fn: Text = _figure("--fn")
    tn: Text = _figure("--tn")
    n: Text = _figure("--n")
    positives: Text = _figure("--positives")
    flagged: Text = _figure("--flagged")
    sensitivity: Text = _figure("--sensitivity")
    specificity: Text = _figure("--specificity")
    precision: Text = _figure("--precision")

    def as_keys(self) -> Entries:
        keys = super().as_keys()
        if figures := {key: keys.pop(key) for key in MatrixFigures.__annotations__ if key in keys}:
            keys["confusion"] = Raw(figures, Origin("the options"))
        return keys


class ScoreOptions(ResponseOptions, MatrixFigures):
    unlisted = (*RARE_FOR_TABLES, DataOptions.data, ClassesOption.classes)

    threshold: Text = option(PROBLEM, "--threshold --cutoff X", "The least score that is positive.")
    costs: Text = option(PROBLEM, "--costs LIST", "As in fp=2,fn=25.")
    bins: Text = option(PROBLEM, "--bins N", "How many buckets; or quartiles, deciles.", words=BIN_WORDS)
    # Declared with --bins, these names would be cut short in the help.
    buckets: Text = option(PROBLEM, "--buckets --groups --quantiles N", "As --bins.", hidden=True)
    top: Text = option(PROBLEM, "--top 25%", "Compare this top share with the whole.")
    positive: Text = option(PROBLEM, "--positive NAME", "The positive class.")
    predicted: Text = option(TABLE, "--predicted A,B", "Each model's column of predictions.")
    exposure: Text = option(TABLE, "--exposure NAME", "The column of exposures.")
    premium: Text = option(TABLE, "--premium NAME", "The column of premiums.")
    binned: bool = flag(TABLE, "--binned", "The rows are bins already.", hidden=True)
    rows: Text = option(TABLE, "--rows SIDE", "A matrix's rows: actual or predicted.", hidden=True)
    order: Text = option(TABLE, "--order ORDER", "The risk of given bins: rising or falling.", hidden=True)
    basis: Text = option(TABLE, "--basis BASIS", "The amounts: rates or totals.", hidden=True)
    auroc: Text = _figure("--auroc")
    normalized_gini: Text = _figure("--normalized-gini")

    def as_keys(self) -> Entries:
        keys = super().as_keys()
        buckets = keys.pop("buckets", None)
        if buckets and keys.setdefault("bins", buckets).value != buckets.value:
            raise buckets.error("This is another name for --bins. Keep one of them.")
        return keys


def score(keys: ScoreOptions, output: Output, problem: ProblemArgument = None) -> None:
    """Confusion matrix, AUROC, Gini, lift and double lift.

    impcalc score tp=57 fp=30 fn=27 tn=86
    impcalc score n=1000 positives=100 sensitivity=0.8 specificity=0.9
    impcalc score auroc=0.8
    impcalc score 20 5 / 3 22 / 10 10
    impcalc score fpr=0.1,0.4 tpr=0.6,0.9
    impcalc score score=0.9,0.7,0.4,0.2 actual=1,0,1,0 --costs fp=2,fn=25
    impcalc score actual=60,90,150 A=70,100,130 B=55,95,150

    Pairs are leaves' positives and negatives. A matrix or table can be pasted,
    or in a file. Rarer: --rows --order --basis --binned --classes --count
    --data --sheet --decimal --na. For the Gini index of a node, see impcalc gini.
    """
    answer(lambda: [keys.task(problem, output, "score")], output)
