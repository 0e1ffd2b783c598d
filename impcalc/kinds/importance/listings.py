"""The importance tables that R prints: those of randomForest, gbm, caret and rpart's summary."""

import re

from impcalc.read.listings.pasted import cut_off, pasted_lines
from impcalc.read.raw import Raw
from impcalc.working.errors import quoted, suggest
from impcalc.working.labels import find, listed
from impcalc.working.numbers import Exact

# With what each measures. The first that a table has is used, as it is the nearest to ISLR's importance.
_COLUMNS = {
    "IncNodePurity": "randomForest's decrease in RSS",
    "MeanDecreaseGini": "randomForest's decrease in the Gini index",
    "rel.inf": "gbm's relative influence, in percent",
    "%IncMSE": "randomForest's rise in out-of-bag error when the predictor is shuffled",
    "MeanDecreaseAccuracy": "randomForest's drop in out-of-bag accuracy when the predictor is shuffled",
    "Overall": "caret's importance",
}
_RPART = "Variable importance"
_CORNERS = ("var", "variable", "predictor")
_HEADING = re.compile(rf"(?:^|[\s|])(?:{'|'.join(map(re.escape, _COLUMNS))})(?:[\s|]|$)")
_LONGEST_HEAD = 100_000  # characters in which a heading is looked for

Table = dict[str, dict[str, Raw]]  # by column, and then by predictor


def is_importance_listing(text: str) -> bool:
    head = text[:_LONGEST_HEAD]
    heading = next((line for line in head.splitlines() if _HEADING.search(line)), "")
    # A table of the user's own may have a column or a row called Overall.
    from_r = bool(heading) and ("Overall" not in heading or heading.strip("#> ") == "Overall")
    return from_r or (_RPART in head and "nsplit" in head)


def read_importance_listing(raw: Raw, wanted: Raw | None) -> tuple[dict[str, Exact], str]:
    """Each predictor's importance, and how it was read."""
    lines = [line.holding(line.text().replace("|", " ").strip()) for line in pasted_lines(raw)]
    lines = [line for line in lines if line.text().strip("-: ")]
    texts = [line.text() for line in lines]
    if _RPART in texts and not any(map(_HEADING.search, texts)):
        return _rpart(lines[texts.index(_RPART) :]), "Read as rpart's variable importance, in percent."
    table = _table(lines)
    known = [name for name in _COLUMNS if name in table]
    column = find(wanted.text(), table) if wanted else next(iter(known), None)
    if wanted and column is None:
        raise wanted.error(
            f"The table has no column {quoted(wanted.text())}. {suggest(wanted.text(), table)}"
        )
    if column is None:
        raise raw.error("This holds no importance table from randomForest or gbm. Paste all of it.")
    scores = {name: cell.number() for name, cell in table[column].items()}
    if max(scores.values()) <= 0:
        raise raw.error(f"No predictor has a {column} above 0, so there is nothing to rank.")
    reading = f"Read as I = {column}, {_COLUMNS[column]}." if column in _COLUMNS else f"Read as I = {column}."
    if others := [name for name in known if name != column]:
        reading += f" --column {listed(others, 'or')} ranks by that."
    return scores, reading


def _table(lines: list[Raw]) -> Table:
    """R prints a wide table in several blocks, each with its own header."""
    table: Table = {}
    headings: list[str] = []
    for index, line in enumerate(lines):
        words = line.text().split()
        numbers = [line.holding(word).maybe_typed() is not None for word in words]
        # The classes that head randomForest's first columns may be numbers.
        if _HEADING.search(line.text()) or not numbers[-1]:
            is_header = any(_HEADING.search(later.text()) for later in lines[index : index + 200])
            headings = [word for word in words if word.lower() not in _CORNERS] if is_header else []
        elif headings:
            count = len(headings)
            if len(words) <= count or not all(numbers[-count:]):
                raise cut_off(line, "this row is incomplete")
            for heading, word in zip(headings, words[-count:]):
                table.setdefault(heading, {})[_predictor(words[:-count])] = line.holding(word)
    return table


def _predictor(words: list[str]) -> str:
    """gbm prints each name twice, or after its row number."""
    half = len(words) // 2
    if len(words) > 1 and words[0].isdigit():
        words = words[1:]
    elif words[:half] == words[half:]:
        words = words[half:]
    return " ".join(words).strip("`")


def _rpart(lines: list[Raw]) -> dict[str, Exact]:
    """Lines of names, each above a line of their figures."""
    scores: dict[str, Exact] = {}
    for above, line in zip(lines[1::2], lines[2::2]):
        if above.text().startswith("Node number"):
            break
        names, figures = above.text().split(), line.text().split()
        if len(names) != len(figures):
            raise cut_off(line, "a predictor has no figure")
        scores |= {name: line.holding(figure).number(0) for name, figure in zip(names, figures)}
    if not scores:
        raise cut_off(lines[0], "the table has no rows")
    return scores
