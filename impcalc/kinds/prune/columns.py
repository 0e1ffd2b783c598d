"""What each column of a table of subtrees holds, by its heading."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from impcalc.read import vocabulary as v
from impcalc.read.commas import typed_list
from impcalc.read.raw import Raw
from impcalc.read.typed.table import terms_of
from impcalc.working.errors import quoted
from impcalc.working.labels import counted
from impcalc.working.numbers import Exact, in_full

# What the working calls each sort of loss. The first that a heading names counts.
_LOSSES = {
    "rel error": (v.RELATIVE_ERROR,),
    "MSE": (v.MSE,),
    "RSS": (v.RSS,),
    "deviance": (v.DEVIANCE,),
    "error rate": (v.ERROR_RATE, v.RATE, v.ACCURACY),
    "errors": (v.ERRORS,),
    "impurity": (v.IMPURITY, v.GINI, v.ENTROPY),
}
_ROLES = {
    "se": (v.STANDARD_ERROR,),
    "fold": (v.NAMED_FOLD,),
    "cv": (v.VALIDATION_ERROR, v.XERROR),
    "cp": (v.CP,),
    "alpha": (v.ALPHA, v.K),
    "cost": (v.PENALIZED,),
    "branch": (v.BRANCH,),
    "name": (v.SUBTREE, v.NODE_NUMBER),
    "loss": (*v.LOSSES, v.AS_LEAF),
    "splits": (v.SPLITS,),
    "leaves": (v.LEAVES, v.ALL_NODES),
}


def role_of(heading: str) -> str | None:
    return (
        next((role for role, meanings in _ROLES.items() if v.means(heading, *meanings)), None)
        if heading
        else "name"
    )


def loss_called(heading: str) -> str:
    return next((word for word, meanings in _LOSSES.items() if v.heading(heading).has(*meanings)), "error")


def commas(values: Sequence[Raw]) -> str:
    """The user's own values as a column, for a message."""
    return ",".join(value.text().replace(",", "") for value in values[:40])


def _as_errors(heading: str, cells: list[Raw]) -> list[Raw]:
    """A column of accuracies or the like as errors: what each lacks from 1."""
    if role_of(heading) == "se" or not v.heading(heading).more_is_better:
        return cells
    whole = 100 if any(cell.number(0, 100) > 1 for cell in cells) else 1
    return [cell.holding(in_full(1 - Fraction(cell.number(), whole))) for cell in cells]


def columns_of(raw: Raw) -> dict[str, list[Raw]]:
    """A map of headings to lists."""
    wanted = "a list under each heading, as in {leaves: [1, 2, 4], rss: [900, 600, 450]}"
    columns = {heading: typed_list(cells, wanted) for heading, cells in raw.pairs(wanted).items()}
    if not columns:
        raise raw.error(f"Write {wanted}.")
    return columns


class Columns:
    """A table's columns by role. Only `fold` may come more than once."""

    def __init__(self, columns: Mapping[str, list[Raw]]) -> None:
        (first, self.rows), *others = ((heading, len(cells)) for heading, cells in columns.items())
        for heading, length in others:
            if length != self.rows:
                sizes = f"{counted(length, 'value')}, and {quoted(first)} has {self.rows}"
                raise columns[heading][0].error(f"{quoted(heading)} has {sizes}. Give every column as many.")
        self.cells: dict[str, list[Raw]] = {}
        self.headings: dict[str, str] = {}
        self.folds: list[list[Raw]] = []
        self.unused: list[str] = []
        for heading, cells in columns.items():
            role = role_of(heading)
            if role is None or role == "cost":
                self.unused.append(heading)
            elif role == "fold":
                self.folds.append(_as_errors(heading, cells))
            elif role in self.cells:
                raise cells[0].error(
                    f"{quoted(self.headings[role])} and {quoted(heading)} hold the same sort of figure. "
                    "Keep the one that the question uses; head validation errors 'cv'."
                )
            else:
                self.cells[role], self.headings[role] = _as_errors(heading, cells), heading

    def numbers(self, role: str) -> list[Exact]:
        """The numbers in the column with this role; empty if there is none. A cell may hold a sum."""
        return [sum(term.number(0) for term in terms_of(cell)) for cell in self.cells.get(role, [])]

    def leaves(self) -> list[int]:
        """Each subtree's number of leaves; empty where the table gives neither leaves nor splits."""
        if "leaves" in self.cells:
            return [cell.whole(1) for cell in self.cells["leaves"]]
        return [cell.whole(0) + 1 for cell in self.cells.get("splits", [])]

    def names(self) -> list[str]:
        """Each row's own name, or an empty one. A bare number says what it numbers: `tree 2`."""
        names = [cell.text() for cell in self.cells.get("name", [])]
        if len(set(names)) < self.rows or (not self.headings["name"] and names[0].isdigit()):
            return [""] * self.rows
        return [f"{self.headings['name'].lower()} {name}" if name.isdigit() else name for name in names]
