"""A table of subtrees. Its headings and the α or cp settle which calculations it allows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from impcalc.explain.validation import Root, SubtreeErrors, ValidationProblem
from impcalc.kinds.prune.columns import Columns, columns_of, commas, loss_called
from impcalc.kinds.prune.complexity import SYMBOLS, RangesProblem, on_scale, read_root
from impcalc.kinds.prune.keys import SubtreeTable
from impcalc.kinds.prune.path import Offered, Price, read_price
from impcalc.kinds.prune.sizes import measured, sizes_problem
from impcalc.read import vocabulary as v
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.typed.table import terms_of
from impcalc.working.blocks import Block, Blocks, Heading, Steps, note
from impcalc.working.errors import quoted
from impcalc.working.expr import Quantity, total
from impcalc.working.labels import listed
from impcalc.working.numbers import Exact
from impcalc.working.pictures import Picture
from impcalc.working.solution import Answers, Problem, SelfSolving, answers_of

# Under these names, and with no word such as "training", a column may hold either sort of error.
_EITHER_SORT = ("MSE", "error", "error rate", "errors", "deviance")


@dataclass(frozen=True)
class Together(SelfSolving):
    """Two calculations on one table. The first is shown; the second gives its answers when asked."""

    first: SelfSolving
    second: SelfSolving

    def solve(self) -> "Together":
        return Together(self.first.solve(), self.second.solve())

    @property
    def title(self) -> str:
        return self.first.title

    @property
    def headline(self) -> Sequence[str]:
        return self.first.headline

    def find_answers(self) -> Answers:
        return answers_of(self.second) | answers_of(self.first)

    def working(self, full: bool) -> Blocks:
        yield from self.first.working(full)
        if full:
            yield Heading(self.second.title)
            yield from self.second.working(full)

    def verdict(self) -> Iterable[Block]:
        return self.first.verdict()

    def pictures(self) -> list[Picture]:
        return [*self.first.pictures(), *self.second.pictures()]


class Subtrees(Columns):
    def __init__(
        self, columns: Mapping[str, list[Raw]], where: Raw, price: Price, keys: Keys, reading: str = ""
    ) -> None:
        """`reading` says how a listing was read, in place of the sentence on the headings."""
        super().__init__(columns)
        self.where, self.price, self.keys, self.reading = where, price, keys, reading
        self.sizes = self.leaves()
        terms = [len(terms_of(cell)) for cell in self.cells.get("loss", [])]
        if not self.sizes and max(terms, default=0) > 1:
            self.sizes = terms
        self.counts_up = not (self.sizes or self.cells.keys() & {"name", "cp", "alpha"} or self.unused)
        if self.counts_up:
            self.sizes = list(range(1, self.rows + 1))
        self.spreads: Sequence[Exact | None] = self.numbers("se")
        if self._is_validation():
            self.cells["cv"], self.headings["cv"] = self.cells.pop("loss"), self.headings.pop("loss")

    def _is_validation(self) -> bool:
        """Whether the errors are from validation: they have standard errors, or rise as the tree grows."""
        if "loss" not in self.cells or "cv" in self.cells or self.folds:
            return False
        heading = self.headings["loss"]
        if v.heading(heading).has(v.TRAINING) or loss_called(heading) not in _EITHER_SORT:
            return False
        return "se" in self.cells or (not self.price.is_given and (self._rises() or not self.sizes))

    def _rises(self) -> bool:
        rows = sorted(zip(self.sizes, self.numbers("loss")))
        return any(small < large and low < high for (small, low), (large, high) in pairwise(rows))

    def _read_as(self, what: str) -> str:
        whose = "the subtrees with 1, 2, 3… leaves" if self.counts_up else "each subtree"
        splits = ", with leaves = splits + 1" if "splits" in self.cells and "leaves" not in self.cells else ""
        unused = f" Not used: {listed(list(map(quoted, self.unused)))}." if self.unused else ""
        return self.reading or f"Read as the {what} of {whose}{splits}.{unused}"

    def problem(self, root: Root | None, measure: str | None = None) -> Problem:
        training, validation = self._training(root, measure), self._validation(root)
        if not training:
            self.keys.idle(["alpha", "cp"], "with validation errors alone, which choose a size by themselves")
        if not isinstance(training, RangesProblem) and ("cv" not in self.cells or self.folds):
            self.keys.idle(["root_error"], "without a column of cp, alpha or xerror for it to scale")
        if training and validation:
            return Together(training, validation) if self.price.is_given else Together(validation, training)
        if found := training or validation:
            return found
        raise self.where.error(
            "Give each subtree's leaves, with its RSS, errors or validation error, "
            "as in: leaves=1,2,4 rss=900,600,450. Write errors= or cv= in place of rss= for the others."
        )

    def _training(self, root: Root | None, measure: str | None) -> SelfSolving | None:
        if not self.sizes:
            return None
        called = loss_called(self.headings["loss"]) if "loss" in self.cells else ""
        if "cp" in self.cells or ("alpha" in self.cells and not called):
            return self._ranges(root, self.numbers("loss") if called == "rel error" else [])
        if not called:
            return None
        if self.counts_up and self._rises():
            raise self._rising()
        if called == "rel error" and self.price.alpha is not None:
            raise self.keys.error("alpha", "A rel error is on rpart's scale. Give the price with --cp.")
        what = "RSS (or errors)" if self.counts_up and called == "RSS" and not measure else ""
        called = measured(measure) if measure else called
        candidates = list(map(Offered, self.sizes, self.numbers("loss"), self.names()))
        sums = []
        for candidate, cell in zip(candidates, self.cells["loss"]):
            if len(terms := terms_of(cell)) > 1:
                if len(terms) != candidate.leaves:
                    raise cell.error(f"This adds {len(terms)} leaves. Say so, with: leaves={len(terms)}")
                sums.append(Quantity(called, total(term.number(0) for term in terms), str(candidate)))
        reading = note(self._read_as(what or f"training {called}"))
        return sizes_problem(candidates, self.price, called, [reading, Steps(sums)], self.keys)

    def _rising(self) -> Exception:
        values, down = commas(self.cells["loss"]), ",".join(map(str, self.sizes[:40][::-1]))
        return self.where.error(
            "Training error never rises as a tree grows, but these figures do. "
            f"If the largest tree is first, write: leaves={down} rss={values}. "
            f"If they are the leaves of one tree, write: leaves={self.rows} rss={values}. "
            f"If they are validation errors for 1, 2, 3… leaves, write: cv={values}"
        )

    def _ranges(self, root: Root | None, relative: Sequence[Exact]) -> RangesProblem:
        scale = "cp" if "cp" in self.cells else "alpha"
        rows = sorted(zip(self.sizes, self.numbers(scale)))
        starts: dict[int, Exact] = {}
        for size, start in rows:
            starts.setdefault(size, start)  # a subtree in several rows is best from the least of them
        ends = dict(rows)
        if self.price.is_given and any(starts[small] < ends[large] for small, large in pairwise(starts)):
            message = f"A larger {scale} gives a smaller tree, but not in this table. Check its figures."
            raise self.cells[scale][0].error(message)
        given = on_scale(scale, self.price, root, self.keys)
        reading = self._read_as(f"{SYMBOLS[scale]} range")
        return RangesProblem(starts, scale, given, dict(zip(self.sizes, relative)), root, reading)

    def _validation(self, root: Root | None) -> SelfSolving | None:
        if "cv" not in self.cells and not self.folds:
            return None
        if not self.sizes and not self.cells.keys() & {"alpha", "cp"}:
            raise self.where.error("Add each subtree's size, in a column headed leaves, alpha or cp.")
        labels = list(zip_longest(self.sizes, self.numbers("alpha"), self.numbers("cp"), self.names()))
        if len(set(labels)) < len(labels):
            raise self.where.error("A subtree comes twice. Give each once; give folds as fold1=…, fold2=….")

        def rows(errors: Iterable[Sequence[Exact]]) -> list[SubtreeErrors]:
            found = (
                SubtreeErrors(each, se, *label)
                for each, se, label in zip_longest(errors, self.spreads, labels)
            )
            return sorted(found, key=lambda row: (row.leaves or 0, -(row.alpha or row.cp or 0)))

        if len(self.folds) > 1:
            by_row = ([cell.number(0) for cell in cells] for cells in zip(*self.folds))
            return ValidationProblem(rows(by_row), self._read_as(f"errors in {len(self.folds)} folds"))
        if self.folds:
            message = "One fold is no cross-validation. Give the others, or only their mean, headed 'cv'."
            raise self.folds[0][0].error(message)
        errors, heading = [[error] for error in self.numbers("cv")], self.headings["cv"]
        problem = ValidationProblem(rows(errors), self._read_as("validation error"))
        if v.means(heading, v.XERROR):
            return replace(problem, headings=("xerror", "xstd"), root=root)
        if root:
            message = f"This scales rpart's xerror. Head {quoted(heading)} 'xerror', or leave this out."
            raise self.keys.error("root_error", message)
        return problem


def read(file: SubtreeTable, keys: Keys) -> Problem:
    price = read_price(file.alpha, file.cp, keys)
    subtrees = Subtrees(columns_of(file.subtrees), file.subtrees, price, keys)
    return subtrees.problem(read_root(file.root_error) if file.root_error else None, file.measure)
