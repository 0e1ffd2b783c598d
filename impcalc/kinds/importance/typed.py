"""The keys of `kind: importance`, from a typed line or from pasted text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from impcalc.kinds.importance.listings import is_importance_listing
from impcalc.read.arguments import grouped_words
from impcalc.read.headings import (
    DASHES,
    commas,
    is_summary,
    is_tree,
    listed_values,
    named_parts,
    numbers_trees,
    of_kind,
    row_names,
    tables_in,
    terms_of,
    tree_columns,
    words_of,
)
from impcalc.read.line import Entries, Line
from impcalc.read.raw import Raw
from impcalc.read.tables.pasted import Pasted
from impcalc.working.errors import quoted
from impcalc.working.labels import MISSING, counted, fold
from impcalc.working.numbers import in_full

_PREDICTOR = re.compile(r"\b(predictors?|variables?|features?|var|split on)\b")
_DECREASE = re.compile(
    r"\b(decrease|reduction|fall|drop|gain|improve\w*|importance|influence|total|change|delta|δ\w*)\b"
)

_ROUNDS = ("trees", "ntree", "rounds")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_THREE_TREES = re.compile(r"[1-9]\d\d(,[1-9]\d\d){2,}")  # far likelier than hundreds of millions
_NUMBERING = re.compile(r"|(split|node|step|rank|depth|cut|cutpoint)( (no|number|point))?")

Split = tuple[str, str, Raw]  # its tree, its predictor and its decrease


def _by_predictor(splits: Iterable[Split], where: Raw) -> Raw:
    """Each predictor's decreases. In a cell, `120+30` is two splits and a dash is none."""
    decreases: dict[str, list[Raw]] = {}
    for _, predictor, cell in splits:
        terms = [cell.holding("0")] if fold(cell.text()) in MISSING | DASHES else terms_of(cell)
        decreases.setdefault(predictor, []).extend(terms)
    return where.holding({predictor: where.holding(terms) for predictor, terms in decreases.items()})


def _by_tree(splits: Iterable[Split], where: Raw) -> Raw:
    trees: dict[str, list[Split]] = {}
    for split in splits:
        trees.setdefault(split[0], []).append(split)
    return where.holding({name: _by_predictor(own, where) for name, own in trees.items()})


def from_line(line: Line, options: Mapping[str, Raw]) -> Entries:
    return of_kind("importance", line.whole, _from_line(line, options))


def _from_line(line: Line, options: Mapping[str, Raw]) -> Entries:
    parts = named_parts(line)
    if not all(parts) or any("=" not in word for part in grouped_words(line.words)[0] for word in part):
        raise _unnamed(line)
    named = [(str(b), name, raw) for b, part in enumerate(parts, 1) for name, raw in part]
    # Among predictors called A, B and C, that letter is no number of trees.
    letters = all(len(name) == 1 for _, name, _ in named)
    counts = {name: raw for _, name, raw in named if fold(name) in _ROUNDS or (name == "B" and not letters)}
    figures = {"rounds": next(iter(counts.values()))} if counts else {}
    named = [(b, name, raw) for b, name, raw in named if name not in counts]
    if not named:
        raise _unnamed(line)
    _check_commas([raw for _, _, raw in named], line)
    splits = [(b, name, cell) for b, name, raw in named for cell in listed_values(raw)]
    if len(parts) > 1:
        return {"trees": _by_tree(splits, line.whole), **figures}
    lists = [(name, listed_values(raw)) for _, name, raw in named]
    if all(is_tree(name) for name, _ in lists):
        raise line.whole.error(
            "Name the predictors, each with a decrease for each tree, as in: age=120,80 zone=60,0"
        )
    if figures or "rounds" in options or all(len(cells) == 1 for _, cells in lists):
        return {"totals": _by_predictor(splits, line.whole), **figures}
    longest, trees = max(((name, len(cells)) for name, cells in lists), key=lambda pair: pair[1])
    for name, cells in lists:
        if len(cells) < trees:
            raise cells[0].error(
                f"{quoted(name)} has {counted(len(cells), 'value')}, and {quoted(longest)} has {trees}. "
                "Give a decrease for each tree, with 0 where a tree does not use the predictor. "
                "If the values are for each split, add the number of trees with --trees."
            )
    splits = [(str(b), name, cell) for name, cells in lists for b, cell in enumerate(cells, 1)]
    return {"trees": _by_tree(splits, line.whole)}


def _check_commas(values: Sequence[Raw], line: Line) -> None:
    """`age=1,200` is one decrease or two, unless another list shows what the commas do."""
    lists = [raw for raw in values if "," in raw.text()]
    texts = [raw.text() for raw in lists]
    if not lists or not all(map(_THOUSANDS.fullmatch, texts)) or any(map(_THREE_TREES.fullmatch, texts)):
        return

    def retyped(comma: str) -> str:
        words = (word.rstrip(",").replace(",", comma) for word in line.words)
        return " ".join(f'"{word}"' if " " in word else word for word in words)

    raise lists[0].error(
        f"Is {texts[0]} one number? Then write: {retyped('')}. For separate decreases, write: {retyped(', ')}"
    )


def _unnamed(line: Line) -> Exception:
    if any("=" in word for word in line.words) or not line.groups:
        return line.whole.error(
            "Name each predictor, with commas between its trees' decreases, as in: age=120,80 zone=60,0. "
            "Put quotes round a name with spaces."
        )
    first, *others = line.groups
    if others:
        columns = " ".join(f"X{j}={commas(group)}" for j, group in enumerate(line.groups[:20], 1))
        return line.whole.error(
            f"Name the predictors. If each part is one predictor's decreases, write: {columns}"
        )
    totals = " ".join(f"X{j}={commas([value])}" for j, value in enumerate(first[:20], 1))
    return line.whole.error(
        f"Name the predictors. For one predictor in each tree, write: X1={commas(first)}. "
        f"For each predictor's total, write: {totals}"
    )


def from_text(text: Raw, options: Mapping[str, Raw]) -> Entries:
    if is_importance_listing(str(text.value)):
        return of_kind("importance", text, {"totals": text})
    # These options are for the reader of large tables, which also takes a row or a column for each tree.
    tables = [] if options.keys() & {"sheet", "decimal", "na"} else tables_in(text)
    for table in tables:
        if entries := _from_splits(table, text):
            return of_kind("importance", text, entries)
    for turned, table in enumerate(tables):
        trees = tree_columns(table, bool(turned))
        pasted_or_sideways = "\n" in str(text.value) or not turned
        if trees and 0 not in trees and pasted_or_sideways:
            return of_kind("importance", text, _from_columns(table, trees, text))
    return {"data": text}


def _from_splits(table: Pasted, where: Raw) -> Entries | None:
    """A row for each split, or for each predictor's total."""

    def column(pattern: str | re.Pattern[str], besides: int | None = None) -> int | None:
        fitting = (i for i, heading in enumerate(table.header) if re.search(pattern, words_of(heading)))
        return next((index for index in fitting if index != besides), None)

    predictor = column(_PREDICTOR)
    if predictor is None:
        predictor = column(r"^(split)?$")
    if predictor is None or tree_columns(table) or any(map(Raw.maybe_typed, table.column(predictor))):
        return None
    decrease = column(_DECREASE, besides=predictor)
    before, after = column(r"\b(before|parent)\b"), column(r"\b(after|children)\b")
    if decrease is not None:
        cells = table.column(decrease)
    elif before is not None and after is not None:
        pairs = zip(table.column(before), table.column(after))
        cells = [old.holding(in_full(old.number(0) - new.number(0))) for old, new in pairs]
    else:
        return None
    tree = table.find(numbers_trees)
    for index, heading in enumerate(table.header):
        is_known = index in (tree, decrease, before, after) or _NUMBERING.fullmatch(words_of(heading))
        if all(map(Raw.maybe_typed, table.column(index))) and not is_known:
            raise table.rows[0][index].error(
                f"It is not clear how {quoted(heading)} counts. Give only Tree, Predictor and Decrease, "
                "with each decrease already weighted."
            )
    names = [re.split(r" *[<>≤≥=]", cell.text())[0] for cell in table.column(predictor)]
    only_summaries = all(map(is_summary, names))
    splits, current = [], ""
    for name, cell, row in zip(names, cells, table.rows):
        if only_summaries or not is_summary(name):
            if tree is not None:
                current = row[tree].text() or current  # a tree may be named only beside its first split
            splits.append((_tree_name(current), name, cell))
    if tree is None or only_summaries:
        return {"totals": _by_predictor(splits, where)}
    return {"trees": _by_tree(splits, where)}


def _tree_name(heading: str) -> str:
    return re.sub(r"(?i)^t(?:ree)?[ _.]?(?=\d)|^tree ", "", heading)


def _from_columns(table: Pasted, trees: Sequence[int], where: Raw) -> Entries:
    for index, heading in enumerate(table.header[1:], 1):
        if index not in trees and not is_summary(heading):
            raise table.rows[0][index].error(
                f"{quoted(heading)} names no tree. Call it 'Tree 4' or the like, or leave it out."
            )
    rows = [(name, row) for name, row in zip(row_names(table, 0), table.rows) if not is_summary(name)]
    splits = [(_tree_name(table.header[index]), name, row[index]) for index in trees for name, row in rows]
    return {"trees": _by_tree(splits, where)}
