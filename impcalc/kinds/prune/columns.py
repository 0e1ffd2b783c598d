"""What each column of a table of subtrees holds, by its heading."""

import re
from collections.abc import Mapping

from impcalc.read.headings import as_table, listed_values, terms_of, words_of
from impcalc.read.raw import Raw
from impcalc.working.errors import quoted
from impcalc.working.numbers import Exact

# The exam's words for a loss, each with the headings that mean it. The first that fits wins.
_LOSSES = {
    "rel error": r"\brel(ative)?\b|relerror",
    "MSE": r"\bmse\b|mean squared",
    "RSS": r"\b(rss|sse|ssr)\b|sum of squar",
    "deviance": r"\bdev(iance)?\b",
    "error rate": r"\brates?\b",
    "errors": r"\berrors\b|misclass",
    "impurity": r"impurity|gini|entropy",
    "error": r"\b(error|err|loss|losses|risk|train|training|parent|before)\b|^r( t)?$",
}
_ROLES = {
    "cost": r"\bcost\b(?! complexity (parameter|penalty))|penali[sz]ed",
    "se": r"\b(se|s e|xstd|stderr)\b|^std$|\b(standard|std) err",
    "fold": r"(?<!\d )\bfold ?\d+\b",
    "cv": r"\b(cv|xerror|cross|validation|test|holdout|hold out)\b",
    "cp": r"\bcp\b",
    "alpha": r"^k$|\b(α|alpha|λ|lambda|penalty)\b|(tuning|complexity) parameter",
    "branch": r"\b(branch|below|children|after)\b|^r t ?t$",
    "loss": "|".join(_LOSSES.values()),
    "splits": r"nsplit|\bsplits\b|\b(internal|inner) nodes",
    "leaves": r"\b(leaves|leaf|terminal|size|nodes)\b",
    "name": r"^$|^t$|\b(tree|subtrees?|model|name|node|strategy|candidate|option|row)\b",
}


def role_of(heading: str) -> str | None:
    if re.fullmatch(r"\|\s*T\w?\s*\|", heading, re.IGNORECASE):
        return "leaves"
    return next((role for role, pattern in _ROLES.items() if re.search(pattern, words_of(heading))), None)


def loss_called(heading: str) -> str:
    return next(word for word, pattern in _LOSSES.items() if re.search(pattern, words_of(heading)))


def columns_of(raw: Raw) -> dict[str, list[Raw]]:
    """A map of headings to lists."""
    wanted = "a list under each heading, as in {leaves: [1, 2, 4], rss: [900, 600, 450]}"
    columns = {heading: listed_values(cells) for heading, cells in raw.pairs(wanted).items()}
    if not columns:
        raise raw.error(f"Write {wanted}.")
    return columns


class Columns:
    """A table's columns by role. Only `fold` may come more than once."""

    def __init__(self, columns: Mapping[str, list[Raw]]) -> None:
        self.rows = len(as_table(columns).rows)
        self.cells: dict[str, list[Raw]] = {}
        self.headings: dict[str, str] = {}
        self.folds: list[list[Raw]] = []
        self.unused: list[str] = []
        for heading, cells in columns.items():
            role = role_of(heading)
            if role is None or role == "cost":
                self.unused.append(heading)
            elif role == "fold":
                self.folds.append(cells)
            elif role in self.cells:
                raise cells[0].error(
                    f"{quoted(self.headings[role])} and {quoted(heading)} hold the same sort of figure. "
                    "Keep the one that the question uses; head validation errors 'cv'."
                )
            else:
                self.cells[role], self.headings[role] = cells, heading

    def numbers(self, role: str) -> list[Exact]:
        """Empty where no column has this role. A cell may hold a sum."""
        return [sum(term.number(0) for term in terms_of(cell)) for cell in self.cells.get(role, [])]

    def leaves(self) -> list[int]:
        """Empty where the table gives neither leaves nor splits."""
        if "leaves" in self.cells:
            return [int(cell.number(1, whole=True)) for cell in self.cells["leaves"]]
        return [int(cell.number(0, whole=True)) + 1 for cell in self.cells.get("splits", [])]

    def names(self) -> list[str]:
        """Each row's own name, or an empty one. A bare number says what it numbers: `tree 2`."""
        names = [cell.text() for cell in self.cells.get("name", [])]
        if len(set(names)) < self.rows or (not self.headings["name"] and names[0].isdigit()):
            return [""] * self.rows
        return [f"{self.headings['name'].lower()} {name}" if name.isdigit() else name for name in names]
