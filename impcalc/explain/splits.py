"""The working and the answers of a split."""

from collections.abc import Sequence
from enum import Enum, auto

from impcalc.core import splits
from impcalc.core.measures import Measure, accuracy, has_short_mean, shares
from impcalc.core.nodes import Classes, Node, Regression, Responses, Summary, Sums, shortened
from impcalc.core.splits import Split, SplitScore
from impcalc.explain import split_verdict
from impcalc.explain.nodes import impurity_steps, node_table
from impcalc.explain.split_verdict import Contest, Scores
from impcalc.working.blocks import Blocks, Steps, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.expr import Quantity
from impcalc.working.labels import dotted
from impcalc.working.solution import Answers

ScoredSplit = tuple[Split, SplitScore]


class Wanted(Enum):
    """How far a split's working must go."""

    CHILDREN = auto()  # their impurity together, which needs no parent
    PARENT = auto()  # its impurity, which needs no child's
    DECREASE = auto()  # which in a regression needs only the children's means
    EVERYTHING = auto()


def wanted_for(answer: str) -> Wanted:
    """How far the working of an answer such as `A.gini.children` must go."""
    part = answer.rpartition(".")[2]
    if part in ("children", "sum", "mean", "accuracy"):
        return Wanted.CHILDREN
    if part == "parent":
        return Wanted.PARENT
    return Wanted.DECREASE if part in ("decrease", "best", "ranking") else Wanted.EVERYTHING


def scored(contest: Contest) -> Scores:
    """Each candidate split's score under each measure."""
    scores: dict[str, dict[Measure, SplitScore]] = {}
    for measure, candidates in contest.items():
        for name, split in candidates.items():
            scores.setdefault(name, {})[measure] = splits.score(measure, split)
    return scores


def split_answers(contest: Contest, scores: Scores) -> Answers:
    answers: Answers = {}
    for name in scores:
        for measure, score in scores[name].items():
            split = contest[measure][name]
            parts = {"parent": score.parent, "children": score.children, "decrease": score.decrease}
            parts["sum"] = splits.plain_sum(measure, score.each, splits.within(split.name, "sum"))
            if score.decrease and not measure.is_total and split.is_sized:
                parts["improvement"] = splits.over_rows(split, score.decrease)
            if measure.counts_errors:
                parts["accuracy"] = accuracy(score.children, name)
            if score.decrease and measure.takes_base:
                parts["ratio"] = splits.gain_ratio(measure, split, score.decrease)[1]
            answers |= {dotted(name, measure.name, part): value for part, value in parts.items() if value}
    if "" in scores:
        return answers
    for measure, candidates in contest.items():
        ranks = split_verdict.ranking(candidates, measure, scores)
        answers[f"{measure.name}.best"] = ranks[0]
        answers[f"{measure.name}.ranking"] = [name for group in ranks for name in group]
    return answers


def nodes_read(rivals: Sequence[Split], full: bool, wanted: Wanted = Wanted.EVERYTHING) -> Blocks:
    """The blocks that show the nodes as they were read. Rival splits share their parent."""
    children = {
        f"{split.name}, {name}" if split.name else name: child
        for split in rivals
        for name, child in split.children.items()
    }
    classes = {name: child for name, child in children.items() if isinstance(child, Classes)}
    parent = None if wanted is Wanted.CHILDREN else rivals[0].parent
    # Children are the user's to name, so the parent's row is kept apart from theirs.
    nodes = {"the parent" if "parent" in children else "parent": parent, **children} if parent else children
    if len(classes) == len(children) and any(child.as_shares for child in classes.values()):
        size = "w" if rivals[0].n == 1 else "n"
        called = "size" if rivals[0].is_sized else "weight"
        yield say("Read as each child's {} {}, and its class shares:", called, size)
        header = ["node", size, *next(iter(classes.values())).names]
        yield from table(
            header, list(classes), lambda name: [name, classes[name].n, *shares(classes[name])], full
        )
        if parent:
            yield from _parent_shares(rivals[0])
    elif len(classes) == len(children):
        is_binary = all(len(child.counts) == 2 for child in classes.values())
        which = "The shares pₖ = count/n are p and 1 − p" if is_binary else "Each share pₖ is count/n"
        yield say("Read as class counts. {}:", which)
        yield from node_table(nodes, full)
    elif not full and all(isinstance(node, Responses) and node.n <= LONG_SUM for node in children.values()):
        yield say("Read as each child's responses:")  # the means below list them
    else:
        yield say("Read as these nodes:")
        from_sums = isinstance(parent, Sums) and wanted is not Wanted.DECREASE
        is_used = from_sums and not all(map(_is_quick_by_mean, children.values()))
        yield from node_table(nodes if full or is_used else children, full)


def measure_working(
    measure: Measure, rivals: Sequence[ScoredSplit], full: bool, wanted: Wanted = Wanted.EVERYTHING
) -> Blocks:
    """Each node's impurity, then the children's together, then the decrease."""
    first, first_score = rivals[0]
    parts = [part for split, score in rivals for part in zip(split.children.values(), score.each)]
    if wanted is Wanted.PARENT and isinstance(first.parent, Classes | Responses) and first_score.parent:
        yield from impurity_steps(measure, [(first.parent, first_score.parent)], full)
        return
    if not full and wanted is not Wanted.CHILDREN and all(isinstance(node, Regression) for node, _ in parts):
        if wanted is Wanted.DECREASE:
            yield from means_working([split for split, _ in rivals])
            return
        if all(_is_quick_by_mean(node) for node, _ in parts):
            yield from impurity_steps(measure, parts, full)
            yield from _parent_from_children(rivals)
            return
    if first.parent and first_score.parent and wanted is not Wanted.CHILDREN:
        parts.insert(0, (first.parent, first_score.parent))
    yield from impurity_steps(measure, parts, full)
    decreases = [score.decrease for _, score in rivals if score.decrease and wanted is not Wanted.CHILDREN]
    yield Steps([*(score.children for _, score in rivals), *decreases])
    for split, score in rivals if full else ():
        yield from _other_forms(measure, split, score)


def _is_quick_by_mean(node: Node) -> bool:
    """Whether the node's mean is given, or is short and found anyway on the way to its RSS."""
    if isinstance(node, Responses):
        return node.n <= LONG_SUM and has_short_mean(node)
    return isinstance(node, Summary)


def _decreases_from_means(rivals: Sequence[Split]) -> list[Quantity]:
    """Each split's decrease in RSS by the shortcut. That for many children needs the parent's mean."""
    parents, decreases = [], []
    for split in rivals:
        means = splits.child_means(split)
        if len(means) != 2:
            parents.append(splits.parent_mean(means, split.sizes, split.name))
        decreases.append(splits.decrease_from_means(means, split.sizes, split.name))
    return [*parents, *decreases]


def means_working(rivals: Sequence[Split], brief: bool = False) -> Blocks:
    """The children's means, and from those each split's decrease in RSS."""
    short = [
        split._replace(children={name: shortened(node) or node for name, node in split.children.items()})
        for split in rivals
    ]
    if means := [mean for split in short for mean in splits.child_means(split) if not mean.is_given]:
        yield Steps(means, brief)
    yield Steps(_decreases_from_means(short), brief)


def _parent_from_children(rivals: Sequence[ScoredSplit]) -> Blocks:
    """The parent's RSS as the children's plus the decrease, which saves the longest sum of squares."""
    _, score = rivals[0]
    assert score.decrease
    parent = Quantity("RSS", score.children + score.decrease, "parent")
    decreases = _decreases_from_means([split for split, _ in rivals])
    yield Steps([*(score.children for _, score in rivals), *decreases, parent])


def further_steps(measure: Measure, split: Split, answer: Quantity) -> Blocks:
    """From a split's working to an answer that follows from it, such as the gain ratio or the accuracy."""
    is_ratio = answer.symbol == "gain ratio"
    yield Steps([splits.split_information(measure, split), answer] if is_ratio else [answer])


def _other_forms(measure: Measure, split: Split, score: SplitScore) -> Blocks:
    """The other figures that questions and programs give for a split."""
    which = f" for {split.name}" if split.name else ""
    if all(isinstance(child, Regression) for child in split.children.values()):
        yield say("The children's sizes and means alone give the same decrease{}:", which)
        yield Steps(_decreases_from_means([split]))
    if measure.takes_base and score.decrease:
        yield say("The gain ratio{} divides the decrease by the entropy of the children's sizes:", which)
        yield from further_steps(measure, split, splits.gain_ratio(measure, split, score.decrease)[1])
    if not measure.is_total:
        yield say("Some questions ask for the children's plain sum{}:", which)
        yield Steps([splits.plain_sum(measure, score.each, splits.within(split.name, "sum"))])
        if score.decrease and split.is_sized:
            printed = f", which {measure.printed_by}" if measure.printed_by else ""
            yield say("Over all n observations, the decrease{} is n × Δ{}{}:", which, measure.symbol, printed)
            yield Steps([splits.over_rows(split, score.decrease)])


def _parent_shares(split: Split) -> Blocks:
    children = [child for child in split.children.values() if isinstance(child, Classes)]
    sizes = [child.n for child in children]
    by_class = zip(*map(shares, children))
    yield say("The parent's shares are the children's, weighted:")
    yield Steps([splits.weighted_mean("p", parts, sizes, parts[0].sub) for parts in by_class], brief=True)
