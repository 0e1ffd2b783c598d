"""The keys of each kind of problem file. They validate files, and give the options and the JSON Schema."""

from typing import Annotated

from msgspec import Meta, Struct

from impcalc.read import fields as f


def about(description: str) -> Meta:
    return Meta(description=description)


Measure = Annotated[f.MeasureName | None, about("The impurity measure.")]
Base = Annotated[f.Base | None, about("The base of entropy's logarithm (e).")]
Classes = Annotated[f.Labels | None, about("The names of the classes, in order.")]
Records = Annotated[f.RecordsForm | None, about("Records to predict: a name, then predictor values.")]
Seed = Annotated[f.Count | None, about("The seed of the random draws (1).")]
MaxDepth = Annotated[f.Count | None, about("The greatest depth; the root is 0.")]
MinLeaf = Annotated[f.Positive | None, about("The fewest rows in a leaf.")]
Multiway = Annotated[f.Flag | None, about("Give each level of a categorical predictor its own child.")]
Tree = Annotated[f.TreeForm | None, about("Conditions and their branches, or a pasted listing or its path.")]


class Strict(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class NodeKeys(Strict, kw_only=True):
    n: f.NumberForm | None = None
    counts: f.CountsForm | None = None
    values: f.NumbersForm | None = None
    events: f.Count | None = None
    shares: f.CountsForm | None = None
    impurity: f.Amount | None = None
    sum: f.Real | None = None
    sum_squares: f.Amount | None = None
    mean: f.Real | None = None
    rss: f.Amount | None = None


class ConfusionKeys(Strict, kw_only=True):
    tp: f.Count
    fp: f.Count
    fn: f.Count
    tn: f.Count


class ProblemFile(Strict, kw_only=True):
    kind: Annotated[f.Prose | None, about("The kind of problem.")] = None
    title: Annotated[f.Prose | None, about("A heading for the solution.")] = None
    question: Annotated[f.Prose | None, about("The question in words. Indented lines keep their layout.")] = (
        None
    )
    source: Annotated[f.Prose | None, about("Where the problem or its figures come from.")] = None
    skill: Annotated[f.Prose | None, about("The drill skill that the problem practises.")] = None
    ask: Annotated[f.Label | None, about("The name of the answer that the question asks for.")] = None
    choices: Annotated[f.ChoicesForm | None, about("Letters, each with a value or a range.")] = None
    expect: Annotated[
        f.ExpectForm | None, about("Answer names, each with the value that it should have.")
    ] = None


class TableFile(ProblemFile, kw_only=True):
    data: Annotated[f.TableForm | None, about("A table: a CSV, TSV or xlsx file, CSV text, or columns.")] = (
        None
    )
    sheet: Annotated[f.Label | None, about("The workbook's sheet (the first that fits).")] = None
    decimal: Annotated[f.DecimalMark | None, about("The table's decimal mark, where it cannot be told.")] = (
        None
    )


class ResponseFile(TableFile, kw_only=True):
    target: Annotated[f.Label | None, about("The response: a column, log(column), or 'column > 8'.")] = None
    count: Annotated[f.Labels | None, about("A frequency column, or a count column for each class.")] = None
    classes: Classes = None


class PredictorFile(ResponseFile, kw_only=True):
    predictors: Annotated[f.Labels | None, about("The columns to split on (all the others).")] = None
    categorical: Annotated[f.Labels | None, about("Columns of numbers that are really levels.")] = None
    measure: Measure = None
    base: Base = None


class NodeFile(ProblemFile, kw_only=True):
    node: Annotated[f.NodeForm, about("Class counts, shares, responses or their sums.")]
    measure: Measure = None
    base: Base = None
    classes: Classes = None


class SplitFile(PredictorFile, kw_only=True):
    parent: Annotated[f.NodeForm | None, about("Checked against the children, or stands in for one.")] = None
    left: Annotated[f.NodeForm | None, about("The left child.")] = None
    right: Annotated[f.NodeForm | None, about("The right child.")] = None
    children: Annotated[f.ChildrenForm | None, about("The children, as a list or by name.")] = None
    splits: Annotated[f.SplitsForm | None, about("Candidate splits: a name, then its children.")] = None
    multiway: Multiway = None
    min_leaf: MinLeaf = None


class ImportanceFile(TableFile, kw_only=True):
    trees: Annotated[f.DecreasesForm | None, about("For each tree, each predictor's decreases.")] = None
    predictors: Annotated[f.Labels | None, about("The predictors to rank (all).")] = None


class TreeFile(PredictorFile, kw_only=True):
    tree: Tree = None
    records: Records = None
    missing: Annotated[f.MissingRule | None, about("'larger' sends a missing value to the larger child.")] = (
        None
    )

    levels: Annotated[
        f.LevelsForm | None, about("Each predictor's levels in the table that the tree was grown on.")
    ] = None


class PruneFile(TreeFile, kw_only=True):
    alpha: Annotated[f.Amount | None, about("The cost of each leaf.")] = None
    sizes: Annotated[f.BySizeForm | None, about("Each number of leaves, with its loss.")] = None
    cv: Annotated[f.ValidationForm | None, about("Error by leaves, or the output of printcp or cv.tree.")] = (
        None
    )
    se: Annotated[f.BySizeForm | None, about("Each number of leaves, with its standard error.")] = None


class GrowFile(PredictorFile, kw_only=True):
    like: Annotated[
        f.Peer | None, about("Take the defaults and rules of rpart, R's tree or scikit-learn.")
    ] = None
    max_depth: MaxDepth = None
    min_split: Annotated[f.Positive | None, about("The fewest rows in a node that may be split.")] = None
    min_leaf: MinLeaf = None
    min_decrease: Annotated[f.Amount | None, about("The least decrease, weighted by the node's share.")] = (
        None
    )
    cp: Annotated[f.Amount | None, about("Prune at alpha = cp x the root's loss.")] = None
    multiway: Multiway = None
    root: Annotated[f.Label | None, about("The predictor of the first split.")] = None
    folds: Annotated[f.Positive | None, about("Cross-validate the pruning path in so many folds.")] = None
    seed: Seed = None
    test: Annotated[f.TableForm | None, about("A table of held-out rows to score.")] = None
    records: Records = None


class BagFile(PredictorFile, kw_only=True):
    predictions: Annotated[f.ValuesForm | None, about("Each tree's predicted number or class.")] = None
    probabilities: Annotated[f.NumbersForm | None, about("Each tree's probability of the first class.")] = (
        None
    )
    oob: Annotated[f.OutOfBagForm | None, about("For each row, each tree's prediction; ~ if in bag.")] = None
    actual: Annotated[f.ActualForm | None, about("Each row's true response.")] = None
    rounds: Annotated[f.Positive | None, about("The number of trees, B (500 on a table).")] = None
    variance: Annotated[f.Amount | None, about("The variance of one tree's prediction.")] = None
    correlation: Annotated[f.Real | None, about("The correlation between two trees.")] = None
    rows: Annotated[f.Positive | None, about("The number of training rows, n.")] = None
    p: Annotated[f.Positive | None, about("The number of predictors.")] = None
    mtry: Annotated[f.Positive | None, about("The predictors tried at each split, m (all).")] = None
    max_depth: MaxDepth = None
    min_leaf: MinLeaf = None
    seed: Seed = None
    records: Records = None


class BoostFile(PredictorFile, kw_only=True):
    shrinkage: Annotated[f.Share, about("The learning rate, lambda.")]
    start: Annotated[f.StartForm | None, about("The first prediction: a number or 'mean' (0).")] = None
    trees: Annotated[f.TreesForm | None, about("The trees, in the order that they were fitted.")] = None
    outputs: Annotated[
        f.NumbersForm | None, about("Each tree's output for one record, before shrinking.")
    ] = None
    actual: Annotated[f.ActualForm | None, about("The true response, or one for each record.")] = None
    rounds: Annotated[f.Positive | None, about("The number of trees to fit, B.")] = None
    splits: Annotated[f.Positive | None, about("The splits in each fitted tree, d (1).")] = None
    min_leaf: MinLeaf = None
    records: Records = None


class ScoreFile(ResponseFile, kw_only=True):
    confusion: Annotated[f.ConfusionForm | None, about("The counts tp, fp, fn and tn.")] = None
    predicted: Annotated[f.Label | None, about("The column of scores, rates or predicted classes.")] = None
    exposure: Annotated[f.Label | None, about("The column of exposures (1 for each row).")] = None
    threshold: Annotated[f.Real | None, about("A score at or above it predicts the positive class.")] = None
    positive: Annotated[f.Label | None, about("The positive class.")] = None
    bins: Annotated[f.Positive | None, about("The number of quantiles for lift.")] = None


KINDS: dict[str, type[ProblemFile]] = {
    "node": NodeFile,
    "split": SplitFile,
    "importance": ImportanceFile,
    "tree": TreeFile,
    "prune": PruneFile,
    "grow": GrowFile,
    "bag": BagFile,
    "boost": BoostFile,
    "score": ScoreFile,
}
ALL_KEYS = {key for model in KINDS.values() for key in model.__struct_fields__}
