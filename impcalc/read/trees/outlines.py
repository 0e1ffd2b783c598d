"""Trees typed as a question prints them: an indented outline, a list of rules, or one line."""

import re
import textwrap
from typing import NamedTuple

from impcalc.read.amounts import check_dollars
from impcalc.read.files import LARGEST_TEXT, check_size
from impcalc.read.raw import Raw
from impcalc.read.trees.drawings import drawn_lines
from impcalc.read.trees.outline_lines import ARROW, CLASS_ORDER, halves, leads_on, nested
from impcalc.read.trees.outline_nesting import Nesting
from impcalc.read.trees.sketch import Sketch
from impcalc.working.errors import InputError, quoted

# A comparison, an arrow, a drawn branch, a word of a rule, or a `name: value` indented below another.
_TELLING = re.compile(
    rf"\w ?[<>≤≥]=? ?[-−$\w.]|{ARROW}|[├└]|^\W*/ +\\|\bthen\b|^\W*(?:otherwise|else|root)\b"
    r"|^\s*\w[^:,\t\n]*: +\S+.*\n\s+\w[^:,\t\n]*: ",
    re.IGNORECASE | re.MULTILINE,
)
_HEADING = re.compile(r"\s*(?:tree|stump|round) ?#?\d+\b[:.]?(.*)", re.IGNORECASE)
_JUMP = re.compile(r"\bgo(?:es)? ?to (?:node |step |rule )?\w+", re.IGNORECASE)
_NO_JUMPS = (
    "{} is not followed. In its place, put what that node says: its prediction, as in 'age < 25: 9.2', "
    "or its branches, indented below the condition that leads to them."
)
_CLASSES = re.compile(rf"{CLASS_ORDER}: (.*?)\.$", re.MULTILINE | re.DOTALL)


class Outline(NamedTuple):
    root: Sketch
    notes: list[str]
    classes: list[str]  # where it names them, as impcalc's own drawing does


def is_outline(text: str) -> bool:
    """Whether the text has a tree's conditions or nesting, and so is no table."""
    return bool(_TELLING.search(text[:10_000]))


def several(raw: Raw) -> list[Raw]:
    """The text of each tree, where headings such as `Tree 1` part them."""
    blocks: list[tuple[int, list[str]]] = []
    for number, line in enumerate(str(raw.value).split("\n"), raw.line):
        if heading := _HEADING.fullmatch(line):
            blocks.append((number, [heading[1].strip()]))
        elif blocks:
            blocks[-1][1].append(line)
    trees = []
    for number, (first, *rest) in blocks:
        below = textwrap.dedent("\n".join(rest))
        if below.strip() and _is_fork(first):  # the heading's line holds the first one
            below = textwrap.indent(below, "  ")
        trees.append(Raw(f"{first}\n{below}\n", raw.origin, number))
    return trees or [raw]


def _is_fork(line: str) -> bool:
    """Whether a line is a condition with no outcome after it."""
    if not is_outline(line) or ":" in line:
        return False
    return not leads_on(line.removeprefix(halves(line)[0]).lstrip(","))


def read_outline(raw: Raw, losses: bool) -> Outline:
    """Sketch the tree in a text. With `losses`, a bare number is a node's RSS or errors."""
    text = str(raw.value)
    check_size(len(text), LARGEST_TEXT, raw.origin.name)
    check_dollars(raw)
    drawn = drawn_lines(raw)
    lines = drawn or nested(raw)
    root, nesting = Sketch(lines[0].place if lines else raw), Nesting(losses)
    is_nested = any(line.below for line in lines)
    lists_branches = len(lines) > 1 and ":" in text
    if lines and (is_outline(text) or is_nested or lists_branches):
        try:
            with raw.blamed():
                nesting.fill(root, lines)
        except InputError as error:
            jump = _JUMP.search(text)
            raise (raw.error(_NO_JUMPS.format(quoted(jump[0]))) if jump else error) from None
    if not root.children and "1) root" not in text:
        raise raw.error(
            "This is neither a problem file, an indented tree nor a listing from R or scikit-learn. "
            "Paste what print(fit) shows, or give each branch a line, "
            "as in 'age < 25: 9.2' and 'otherwise: 4.1'."
        )
    _choose_figures(root, losses)
    named = _CLASSES.search(text)
    first = "left branch" if drawn else "first line"
    notes = [f"The {first} below each condition was read as its yes branch."] if nesting.assumed_yes else []
    return Outline(root, notes, " ".join(named[1].split()).split(", ") if named else [])


def _choose_figures(root: Sketch, losses: bool) -> None:
    """Keep the figures that the task uses: stated RSS or errors to prune, or else the predictions."""
    sketches = list(root.walk())
    leaves = [sketch for sketch in sketches if not sketch.children]
    predicts = any(leaf.node or leaf.word or leaf.number is not None for leaf in leaves)
    all_stated = all(sketch.loss is not None for sketch in sketches)
    for sketch in sketches:
        if losses and all_stated:
            sketch.node = None
        elif not losses and predicts:
            sketch.loss, sketch.spare_loss = None, sketch.loss
