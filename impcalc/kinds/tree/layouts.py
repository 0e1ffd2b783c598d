"""How a given tree is typed or pasted."""

import re
from collections.abc import Mapping, Sequence
from string import digits

from impcalc.read import vocabulary as v
from impcalc.read.raw import Raw
from impcalc.read.typed.class_counts import ClassCounts, EventsOutOfN
from impcalc.read.typed.layouts import (
    EVIDENT,
    KeyValues,
    KindInput,
    Layout,
    Nested,
    Reading,
    Readings,
    TextLayout,
    known_counts,
    named,
    one,
    optional,
)
from impcalc.read.typed.node_figures import ListedNodes, NodeFigures
from impcalc.read.typed.nodes import NodeRows, names_nodes
from impcalc.read.typed.table import TypedColumn
from impcalc.read.typed.trees import TableOfNodes, is_tree
from impcalc.read.typed.words import is_condition
from impcalc.working.errors import quoted
from impcalc.working.numbers import in_full

_LONGEST_SUMMARY = 1000  # characters


class SummaryFigures(Layout):
    """The figures that R's `summary` prints of a tree."""

    name, example = "summary", "leaves=8 deviance=170.7 n=400 misclassified=36"

    leaves: TypedColumn | None = optional(v.LEAVES)
    splits: TypedColumn | None = optional(v.SPLITS)
    n: TypedColumn | None = optional(
        v.SIZE, holds=lambda column: column.holds_numbers and not column.means(v.LEAVES)
    )
    df: TypedColumn | None = optional(v.DEGREES_OF_FREEDOM)
    deviance: TypedColumn | None = optional(v.DEVIANCE)
    rss: TypedColumn | None = optional(v.RSS)
    mean_deviance: TypedColumn | None = optional(v.MEAN_DEVIANCE)
    misclassified: TypedColumn | None = optional(v.ERRORS)
    error_rate: TypedColumn | None = optional(v.ERROR_RATE)

    def readings(self) -> Readings:
        if self.height == 1:
            summary = {key: column.cells[0] for key, column in self.given(*self.roles()).items()}
            yield Reading({"summary": summary}, "these are the figures of one tree", kind="tree")


class ErrorsByLeaf(Layout):
    """A row for each leaf, with two of these: its size, how many it gets wrong, and how many right."""

    name = "errors"

    leaf: TypedColumn | None = optional(holds=names_nodes)
    n: TypedColumn | None = optional(v.SIZE, holds=known_counts)
    errors: TypedColumn | None = optional(v.ERRORS, holds=known_counts)
    correct: TypedColumn | None = optional(v.CORRECT, holds=known_counts)

    def readings(self) -> Readings:
        sums = {role: sum(column.numbers) for role, column in self.given("n", "errors", "correct").items()}
        if len(sums) < 2:
            return
        wrong = sums["errors"] if self.errors else sums["n"] - sums["correct"]
        n = sums["n"] if self.n else wrong + sums["correct"]
        if wrong + sums.get("correct", n - wrong) == n:
            leaves = {"leaves": str(self.height)} if self.height > 1 else {}
            summary = {**leaves, "n": in_full(n), "misclassified": in_full(wrong)}
            says = f"{in_full(wrong)} of {in_full(n)} are misclassified"
            yield Reading({"summary": summary}, says, EVIDENT, kind="tree")


def _holds_rules(column: TypedColumn) -> bool:
    return all(is_condition(text) or "=" in text for text in column.texts)


class TableOfRules(Layout):
    """A row for each leaf, with the conditions that lead to it and its prediction."""

    name = "rules"

    leaf: TypedColumn | None = optional(v.NODE, holds=lambda column: not _holds_rules(column))
    rule: TypedColumn = one(holds=_holds_rules)
    value: TypedColumn = one(v.OUTPUT, v.MEAN, v.PREDICTED, holds=named)
    size: TypedColumn | None = optional(v.SIZE)

    def readings(self) -> Readings:
        leaves = self.value.texts
        if self.size and self.value.holds_numbers:
            leaves = [f"n = {n}, mean = {mean}" for n, mean in zip(self.size.texts, leaves)]
        rules = "".join(f"{rule}: {leaf}\n" for rule, leaf in zip(self.rule.texts, leaves))
        yield Reading({"tree": self.rule.place.holding(rules)}, "each row is a leaf", EVIDENT)


class _AsLeaves(NodeRows):
    """The rows that would be a split's children are here the leaves of a tree."""

    example = '"if age < 25 then 9.2 else 4.1" age=30'
    keeps_totals = False

    def keys_of(self, rows: Sequence[tuple[str, str, Nested]]) -> KeyValues:
        names = [name or str(number) for number, (_, name, _) in enumerate(rows, 1)]
        if parent := next((name for name in names if v.means(name, v.PARENT)), None):
            raise self.table.place.error(
                f"{quoted(parent)} is no leaf. Delete its row, or use: impcalc split"
            )
        leaves = {f"R{name}" if name.isdigit() else name: node for name, (_, _, node) in zip(names, rows)}
        is_one_tree = not any(split for split, _, _ in rows)
        return {"tree": leaves} if len(leaves) == len(rows) > 1 and is_one_tree else {}


class ListedLeaves(_AsLeaves, ListedNodes):
    pass


class LeafClasses(_AsLeaves, ClassCounts):
    pass


class LeafEvents(_AsLeaves, EventsOutOfN):
    pass


class LeafFigures(_AsLeaves, NodeFigures):
    pass


def tree_with_table(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    """A tree, with a table of its predictors above or below it and a blank line between."""
    from impcalc.read.typed.pasted import pasted_tables

    whole = str(text.value).rstrip()
    gaps = [] if "data" in options else list(re.finditer(r"(?<=\S)[ \t\r]*\n(?:[ \t\r]*\n)+", whole))

    def part(start: int, end: int | None) -> Raw:
        return Raw(whole[start:end] + "\n", text.origin, text.line + whole.count("\n", 0, start))

    orders = [(part(0, gap.start()), part(gap.end(), None)) for gap in gaps[-1:]]
    orders += [(part(gap.end(), None), part(0, gap.start())) for gap in gaps[:1]]
    for tree, data in orders:
        tables = pasted_tables(data) if is_tree(tree) and not is_tree(data) else []
        names = [column.name for table in tables[:1] if table.text for column in table.columns]
        if any(_is_tested(name, tree) for name in names):
            target = {} if "target" in options else _response_among(names, tree)
            return Reading({"tree": tree, "data": data, **target}, kind="tree")
    return None


def _response_among(names: list[str], tree: Raw) -> dict[str, str]:
    """A column called y or the like; or else the last, unless it is a predictor as X3 is beside X1 and X2."""
    untested = [name for name in names if not _is_tested(name, tree)]
    *others, last = names
    in_series = last.rstrip(digits) in (name.rstrip(digits) for name in others)
    called = [name for name in untested if v.means(name, v.RESPONSE)]
    responses = called or ([last] if last in untested and not in_series else [])
    return {"target": responses[0]} if responses else {}


def _is_tested(name: str, tree: Raw) -> bool:
    """Whether the tree names this column, other than as what a leaf predicts."""
    word = rf"(?<!\w){re.escape(name)}(?!\w)"
    conditions = re.sub(rf"(?im)(?:predicts?|then|->|→) *{word} *=[^:\n]*$", "", str(tree.value))
    return bool(name and not name.isdigit() and re.search(word, conditions, re.IGNORECASE))


def _plain_tree(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    """Any text that does not open with a table's header."""
    first = str(text.value).strip().partition("\n")[0]
    corner, *others = v.heading(first).phrases or [""]
    is_header = bool(others) and v.means(corner, v.NODE, v.CONDITION, v.SIZE, *v.FIGURES, v.LEAVES)
    return None if is_header and set(first).isdisjoint(":<>≤≥=") else _any_text(text, options)


def _names_figures(text: Raw) -> bool:
    """Whether lines such as `Deviance: 170.7` give a tree's figures, in other words than R's."""
    from impcalc.read.listings.pasted import is_tree_summary

    lines = str(text.value)[:_LONGEST_SUMMARY].strip().splitlines()
    names = [line.replace("=", ":").partition(":")[0] for line in lines]
    are_figures = all(
        v.means(name, v.SIZE, v.LEAVES, v.SPLITS, v.MEAN_DEVIANCE, *v.FIGURES) for name in names
    )
    return are_figures and not is_tree_summary(str(text.value))


def _any_text(text: Raw, options: Mapping[str, Raw]) -> Reading | None:
    if _names_figures(text):
        return None
    columns = options["data"].value if "data" in options else None
    if isinstance(columns, dict) and "target" not in options:
        return Reading({"tree": text, **_response_among(list(columns), text)})
    return tree_with_table(text, options) or Reading({"tree": text})


INPUT = KindInput(
    layouts=(
        ListedLeaves,
        LeafClasses,
        LeafEvents,
        LeafFigures,
        SummaryFigures,
        TableOfNodes,
        TableOfRules,
        ErrorsByLeaf,
    ),
    text_layouts=(TextLayout(_plain_tree, is_certain=True), TextLayout(_any_text, is_certain=False)),
    settings=("base", "measure", "classes"),
    expects_tree=True,
)
