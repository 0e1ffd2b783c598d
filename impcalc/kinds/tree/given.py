"""Reading a given tree, or a partition, and the records to send down it."""

from impcalc.core.measures import DEVIANCE, GINI, RSS, Measure
from impcalc.core.nodes import Known, Regression
from impcalc.core.partitions import NoTree
from impcalc.kinds.tree.keys import GivenTree, Regions, TreeWithTable
from impcalc.kinds.tree.partition import NoTreeProblem
from impcalc.kinds.tree.solution import TreeProblem
from impcalc.kinds.tree.summary import summary_problem
from impcalc.kinds.tree.table import with_table
from impcalc.read.fields import Labels, by_keyword
from impcalc.read.keys import Keys
from impcalc.read.listings.pasted import is_tree_summary
from impcalc.read.measures import check_base, check_measure, named_base, named_measure
from impcalc.read.records import read_records
from impcalc.read.trees.reader import ReadTree, check_numbered, read_regions, read_tree
from impcalc.working.solution import Problem

TreeForm = GivenTree | TreeWithTable | Regions


def read(file: TreeForm, keys: Keys) -> Problem:
    try:
        if isinstance(file, Regions):
            return tree_problem(file, keys, read_regions(file.regions, keys, file.classes, trained_on(file)))
        if isinstance(file.tree.value, str) and is_tree_summary(file.tree.value):
            keys.idle(["records", "data"], "with a summary, which does not show the tree")
            return summary_problem(file.tree)
        given = read_tree(file.tree, keys, file.classes, file.predictors, levels=trained_on(file))
    except NoTree as reason:
        # That no tree gives the regions is an answer, unless the question needs the tree.
        if "records" in keys or "data" in keys:
            raise
        return NoTreeProblem(reason)
    if given.tree.loss is not None and given.places:
        raise keys.error("tree", "This tree gives RSS or errors, not predictions. Use: impcalc prune FILE")
    return tree_problem(file, keys, given)


def tree_problem(file: TreeForm, keys: Keys, given: ReadTree) -> TreeProblem:
    check_numbered([given], keys)
    measure, levels = measure_of_leaves(given, keys), trained_on(file)
    problem = TreeProblem(
        given.tree,
        measure,
        all_measures="measure" not in keys,
        records=read_records(file.records, levels),
        trained_on=levels,
        warnings=() if "target" in keys or "count" in keys else given.caveats,
        follow_larger=file.missing == "larger",
        notes=given.notes,
        from_regions=given.from_regions,
        numbers="listed" if given.is_numbered else "unseen",
        deviances=given.deviances,
        log_of=given.log_of,
    )
    has_sizes = "data" in keys or given.tree.node
    if problem.follow_larger and problem.records and not has_sizes:
        raise keys.error(
            "missing",
            "The larger child is known only where the leaves hold counts or sizes. "
            "Give them, or leave this out.",
        )
    return with_table(problem, file, keys) if isinstance(file, TreeWithTable) else problem


def measure_of_leaves(given: ReadTree, keys: Keys) -> Measure:
    """The measure that the leaves are judged by. One that they cannot give is refused."""
    named, routed = named_measure(keys), "data" in keys
    nodes = {leaf: leaf.node for leaf in given.tree.leaves if leaf.node}
    known = {leaf: node for leaf, node in nodes.items() if isinstance(node, Known)}
    if known and not given.places:  # a listing's deviances
        is_deviance = named and named.of_classes and named.of_responses
        if named and not is_deviance and not routed:
            raise keys.error("measure", "This listing's figures are deviances that do not fit least squares.")
        return DEVIANCE
    regression = any(isinstance(node, Regression) for node in nodes.values())
    suits_leaves = not named or (named.of_responses if regression else named.of_classes)
    if nodes and not known and not suits_leaves:
        held = "responses" if regression else "class counts"
        raise keys.error("measure", f"The leaves hold {held}, which do not give this measure.")
    responses = regression or any("rss" in by_keyword(given.places[leaf], "a node") for leaf in known)
    for leaf, node in known.items():
        if not leaf.n:
            raise given.places[leaf].error("Give this leaf's size too, as in: n=60 impurity=0.5")
        check_measure(node, given.places[leaf], keys, responses)
    if not nodes and not routed:
        keys.idle(["measure", "base"], "where the leaves hold no counts or responses")
    elif responses and not routed:
        check_base(RSS, keys)
    return named or (RSS if responses else GINI).in_base(named_base(keys))


def trained_on(file: TreeForm) -> dict[str, Labels]:
    pairs = file.levels.pairs("each predictor with a list of its levels") if file.levels else {}
    return {predictor: Labels.read(levels) for predictor, levels in pairs.items()}
