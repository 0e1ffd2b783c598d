"""Reading a given tree in any notation: YAML's nested maps, an outline, regions or a listing."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from impcalc.core.conditions import Among, Condition
from impcalc.core.nodes import Classes, Node, unnamed_classes
from impcalc.core.trees import Tree, finished
from impcalc.read.files import text_or_file
from impcalc.read.keys import Keys
from impcalc.read.listings.class_counts import class_positions
from impcalc.read.listings.pasted import is_tree_listing, pasted_lines
from impcalc.read.listings.python_trees import name_classes, name_predictors, read_python_listing
from impcalc.read.listings.r_trees import is_r_listing, read_r_listing
from impcalc.read.nodes import NodeReader, holds_responses
from impcalc.read.raw import Raw
from impcalc.read.records import Levels
from impcalc.read.trees.conditions import unquoted
from impcalc.read.trees.near_levels import settle_near_levels
from impcalc.read.trees.node_figures import REGION
from impcalc.read.trees.outlines import read_outline
from impcalc.read.trees.sketch import Sketch, TreeBuilder
from impcalc.read.trees.symbolic_cuts import order_symbols
from impcalc.read.trees.tokens import has_order_sign
from impcalc.read.trees.yaml_maps import MapReader
from impcalc.working.errors import quoted
from impcalc.working.labels import Spellings, find
from impcalc.working.numbers import Exact, as_given

_LOGARITHM = re.compile(r"\b(?:log|ln) ?\(([^\W\d][\w .]{0,40})\)", re.IGNORECASE)


class ReadTree(NamedTuple):
    """A given tree, with what its text says beside it."""

    tree: Tree
    notes: list[str]
    places: dict[Tree, Raw]  # empty for a listing
    caveats: Sequence[str] = ()
    from_regions: bool = False
    is_numbered: bool = False  # whether the text shows the nodes' numbers, as R's listings do
    deviances: Sequence[Exact] = ()  # of the leaves, as R prints them beside class shares
    log_of: str = ""  # the response, where the text says that the leaves hold its logarithm
    losses: Mapping[Tree, Exact] = {}  # the RSS or errors of each node that states them


def read_tree(
    raw: Raw,
    keys: Keys,
    classes: Sequence[str] | None,
    predictors: Sequence[str] | None = None,
    losses: bool = False,
    levels: Levels | None = None,
) -> ReadTree:
    """A tree in any notation. With `losses`, a bare number is a leaf's RSS or errors, not its prediction."""
    if not isinstance(raw.value, str) or raw.maybe_typed():
        given = _built(MapReader(losses, classes or ()).sketch(raw), keys, classes, levels)
    else:
        text = _tree_text(raw, keys)
        if is_tree_listing(str(text.value)):
            given = _from_listing(text, classes or (), predictors or ())
        else:
            given = _from_outline(text, keys, classes, losses, levels)
        given = given._replace(log_of=_log_of(text, given.tree))
    settle_near_levels(given.tree, keys, levels or ())
    return given


def read_regions(raw: Raw, keys: Keys, classes: Sequence[str] | None, levels: Levels) -> ReadTree:
    """The tree that gives a partition."""
    if isinstance(raw.value, str):
        root = read_outline(_tree_text(raw, keys), losses=False).root
    else:
        root = MapReader(False, classes or ()).regions(raw)
    given = _built(root, keys, classes, levels, as_regions=True)
    settle_near_levels(given.tree, keys, levels)
    return given


def _from_outline(
    text: Raw, keys: Keys, classes: Sequence[str] | None, losses: bool, levels: Levels | None
) -> ReadTree:
    outline = read_outline(_without_log_title(text), losses)
    given = _built(outline.root, keys, classes or outline.classes, levels)
    notes = [*outline.notes, *_doubt_of_counts(given.tree, keys), *given.notes]
    return given._replace(notes=list(dict.fromkeys(notes)))


def _from_listing(text: Raw, classes: Sequence[str], predictors: Sequence[str]) -> ReadTree:
    """The tree that R, scikit-learn or dmba printed."""
    lines = pasted_lines(text)
    if is_r_listing(lines):
        tree, notes, caveats, positions, deviances = read_r_listing(lines, classes)
        given = ReadTree(tree, notes, {}, caveats, is_numbered=True, deviances=deviances)
    else:
        tree, note = read_python_listing(lines)
        given, positions = ReadTree(tree, [note], {}), None
    name_classes(tree, classes, text, positions)
    if predictors:
        name_predictors(tree, predictors, text)
    finished(tree)
    return given


def _doubt_of_counts(tree: Tree, keys: Keys) -> list[str]:
    """A note where a leaf's three or more bare numbers might be responses, not class counts."""
    node = next((leaf.node for leaf in tree.leaves if isinstance(leaf.node, Classes)), None)
    if node and len(node.names) > 2 and "measure" not in keys and _is_unnamed(node):
        return ["The leaves' numbers were read as class counts. For responses, add --measure rss."]
    return []


def _without_log_title(text: Raw) -> Raw:
    """The text without a first line such as `The tree predicts log(Salary)`."""
    block = str(text.value)
    title = block.lstrip().partition("\n")[0]
    is_title = _LOGARITHM.search(title) and not re.search(r"[<>≤≥]|\) *(?:!?=|is\b)", title)
    return text.holding(block.replace(title, "", 1)) if is_title else text


def _log_of(text: Raw, tree: Tree) -> str:
    """The response whose logarithm the tree predicts, as in `log(Salary) ~`; empty if there is none."""
    tested = " ".join(node.predictor for node in tree.inner)
    formula_cut = "\n".join(line.partition("~")[0] for line in str(text.value).split("\n"))
    return next((match[1] for match in _LOGARITHM.finditer(formula_cut) if match[1] not in tested), "")


def _tree_text(raw: Raw, keys: Keys) -> Raw:
    """The text that is given, on one line or many, or that of the file named."""
    has_branch = has_order_sign(raw.text()) or any(mark in raw.text() for mark in ("→", ": ", " then "))
    return raw if has_branch and not is_tree_listing(raw.text()) else text_or_file(raw, keys.inputs)


def _built(
    root: Sketch, keys: Keys, classes: Sequence[str] | None, levels: Levels | None, as_regions: bool = False
) -> ReadTree:
    """The tree that a sketch stands for. With `as_regions`, the root's children are a partition."""
    _spell_alike(root, levels or {})
    order_symbols(root)
    builder = TreeBuilder()
    tree = builder.tree(builder.divided(root) if as_regions else root, "", [], 0)
    sketches = builder.sketches
    repeated = _repeated_figures(sketches.values())
    if repeated and "records" not in keys:
        raise repeated.error("'else' covers several leaves here. Give each its own branch and figures.")
    _tell_apart(tree)
    notes = builder.notes + _fill_nodes(tree, sketches, keys, classes)
    for leaf in tree.leaves if repeated else ():
        if isinstance(leaf.node, Classes):  # its shares still predict
            leaf.node = leaf.node._replace(sized=False)
    _name_leaves(tree, sketches, classes, routed="data" in keys and ("target" in keys or "count" in keys))
    places = {tree: sketch.node or sketch.place for tree, sketch in sketches.items()}
    stated = {tree: each.spare_loss if each.loss is None else each.loss for tree, each in sketches.items()}
    losses = {tree: loss for tree, loss in stated.items() if loss is not None}
    return ReadTree(finished(tree), notes, places, from_regions=builder.has_divided, losses=losses)


def _repeated_figures(sketches: Iterable[Sketch]) -> Raw | None:
    """The place of an `else` that has become several leaves, which would each count its observations."""
    seen = set()
    for sketch in sketches:
        if sketch.node or sketch.loss is not None:
            if (figures := id(sketch.node or sketch.place)) in seen:
                return sketch.place
            seen.add(figures)
    return None


def _spell_alike(root: Sketch, levels: Levels) -> None:
    """Give each predictor and level the spelling in which it is first met."""
    predictors = Spellings(levels)
    known = {predictor: Spellings(names) for predictor, names in levels.items()}

    def spelled(test: Condition) -> Condition:
        name = unquoted(test.predictor) if test.predictor[0] == '"' else predictors(test.predictor)
        if isinstance(test, Among):
            test = test._replace(levels=tuple(map(known.setdefault(name, Spellings()), test.levels)))
        return test._replace(predictor=name)

    for sketch in root.walk():
        for child in sketch.children:  # siblings come before what hangs from them
            child.tests = list(map(spelled, child.tests))


def _tell_apart(root: Tree) -> None:
    """Make branch names unique: one such as `left` that comes again takes its parent's in front."""
    inner = root.inner
    times = Counter(tree.condition for tree in inner)
    for tree in inner[1:]:
        for child in tree.children:
            if isinstance(child.condition, str) and times[child.condition] > 1:
                child.condition = f"{tree.condition}/{child.condition}"


def _fill_nodes(
    root: Tree, sketches: Mapping[Tree, Sketch], keys: Keys, classes: Sequence[str] | None
) -> list[str]:
    """Give the leaves their observations, and check any counts above them. Returns how they were read."""
    leaves = {leaf: raw for leaf in root.leaves if (raw := sketches[leaf].node)}
    if not leaves:
        return []
    raws = leaves | {tree: raw for tree in root.inner if (raw := sketches[tree].node)}
    reader = NodeReader(bool(holds_responses(list(leaves.values()), keys)), classes)
    for tree, node in zip(raws, reader.read_all(list(raws.values()), empty=True)):
        if tree in leaves:
            tree.node = node
        else:
            _check_counts([node, *(leaf.node for leaf in tree.leaves)], raws[tree])
    if any(isinstance(leaf.node, Classes) and not leaf.node.sized for leaf in leaves):
        reader.notes.append("Shares predict. For the tree's impurity, give every leaf its size n as a count.")
    return [note for note in reader.notes if "the share p" not in note]


def _check_counts(nodes: Sequence[Node | None], place: Raw) -> None:
    """Refuse class counts that do not add up. `nodes` are an inner node and then its leaves."""
    counts = [node.counts for node in nodes if isinstance(node, Classes) and not node.as_shares]
    if len(counts) == len(nodes):
        own = ", ".join(map(as_given, counts[0]))
        added = ", ".join(as_given(sum(column)) for column in zip(*counts[1:]))
        if own != added:
            raise place.error(f"This node holds {own}, but its leaves add up to {added}. Check them.")


def _is_unnamed(node: Classes) -> bool:
    return node.names == unnamed_classes(len(node.names))


def _name_leaves(
    root: Tree, sketches: Mapping[Tree, Sketch], classes: Sequence[str] | None, routed: bool
) -> None:
    """Take each leaf's word for its predicted class, or for its name if counts or a table predict."""
    leaves = root.leaves
    _name_counts({leaf: sketches[leaf].word for leaf in leaves})
    among_numbers = any(leaf.prediction is not None or leaf.loss is not None for leaf in leaves)
    spelled = Spellings()
    for leaf in leaves:
        word, leaf.name = sketches[leaf].word, sketches[leaf].name
        is_mistyped_number = word[:1].isdigit() and not word.endswith("+")
        if is_mistyped_number and among_numbers and not classes:
            raise sketches[leaf].place.error(
                f"{quoted(word)} stands among leaves of numbers. Correct it, or name the 'classes'."
            )
        names = leaf.node.names if isinstance(leaf.node, Classes) else classes or ()
        if known := find(word if leaf.prediction is None else str(leaf.prediction), names):
            leaf.prediction = known
        elif word and not (routed or classes or leaf.node):
            leaf.prediction = spelled(word)
        elif word:
            leaf.name = word


def _name_counts(words: Mapping[Tree, str]) -> None:
    """Name the classes of bare counts from the predictions beside them, as in `Yes (12, 3)`."""
    nodes = {leaf: leaf.node for leaf in words if isinstance(leaf.node, Classes) and _is_unnamed(leaf.node)}
    if not nodes or any(not words[leaf] or REGION.fullmatch(words[leaf]) for leaf in nodes):
        return
    positions = class_positions((words[leaf], node.counts) for leaf, node in nodes.items())
    if all(
        words[leaf] in positions and node.counts[positions[words[leaf]]] == max(node.counts)
        for leaf, node in nodes.items()
    ):
        names = {position: name for name, position in positions.items()}
        for leaf, node in nodes.items():
            leaf.node = node._replace(names=tuple(names.get(k, name) for k, name in enumerate(node.names)))


def check_numbered(trees: Sequence[ReadTree], keys: Keys) -> None:
    """Note that the key `predictors` is unused, unless a tree is a listing that numbers them."""
    if all(tree.places for tree in trees):
        keys.idle(["predictors"], "with a typed tree: it names those that a listing numbers")
