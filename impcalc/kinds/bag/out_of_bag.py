"""Several rows' bagged predictions and their error: by all the trees, or only by those out of bag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from impcalc.core import ensembles
from impcalc.kinds.bag.keys import OutOfBag, Predictions
from impcalc.kinds.bag.values import check_complete, check_tree_count, class_of, classes_of, is_in_bag
from impcalc.read.ensembles import check_target
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.read.records import read_actual
from impcalc.working.blocks import Blocks, Steps, first_of, first_steps, note, say, table
from impcalc.working.derivation import LONG_SUM
from impcalc.working.errors import quoted, suggest
from impcalc.working.expr import Part, Quantity
from impcalc.working.labels import counted, find, listed
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, Grounded, SelfSolving

Prediction = Exact | str


@dataclass(frozen=True)
class BaggedRows(SelfSolving):
    """A table of each tree's prediction for each row, perhaps with the rows' actual responses."""

    rows: Mapping[str, Sequence[Prediction | None]]  # None where a mark says that the row is in the bag
    in_bag: Mapping[str, set[int]] | None  # trees from 1; None where every tree predicts every row
    actual: Mapping[str, Prediction]
    classes: Sequence[str]  # empty for regression

    @property
    def out_of_bag(self) -> bool:
        return self.in_bag is not None

    @property
    def trees(self) -> int:
        return len(next(iter(self.rows.values())))

    @property
    def title(self) -> str:
        return (
            f"{'Out-of-bag predictions from' if self.out_of_bag else 'Bagging'} {counted(self.trees, 'tree')}"
        )

    @property
    def headline(self) -> list[str]:
        """The main answers, with the error first if there is one."""
        return list(self.answers)[::-1]

    @cached_property
    def counted_rows(self) -> dict[str, list[Prediction | None]]:
        """The rows, with None for each tree whose prediction does not count."""
        left_out_only = self.out_of_bag and ensembles.voters() is ensembles.Voters.OUT_OF_BAG
        barred = self.in_bag if left_out_only and self.in_bag else {}
        return {
            name: [None if b in barred.get(name, ()) else value for b, value in enumerate(values, 1)]
            for name, values in self.rows.items()
        }

    def _leaders(self, values: Sequence[Prediction | None]) -> list[str]:
        """The classes with the most votes; none where no tree votes."""
        votes = [value for value in values if isinstance(value, str)]
        return ensembles.tally(votes, self.classes).leaders if votes else []

    def _prediction(self, name: str, values: Sequence[Prediction | None]) -> Quantity | str:
        if self.classes:
            return next(iter(self._leaders(values)), "undefined")
        numbers = [None if isinstance(value, str) else value for value in values]
        if self.out_of_bag:
            return ensembles.oob_mean(numbers, name)
        return ensembles.bagged_mean([value for value in numbers if value is not None], name)

    @cached_property
    def predictions(self) -> dict[str, Quantity | str]:
        return {name: self._prediction(name, values) for name, values in self.counted_rows.items()}

    @cached_property
    def scored(self) -> dict[str, Quantity | str]:
        """The predictions of the rows that at least one tree predicts."""
        return {name: self.predictions[name] for name, row in self.counted_rows.items() if set(row) != {None}}

    @cached_property
    def error_steps(self) -> list[Quantity]:
        """The steps to the error of the predictions, which is the last. None without actual responses."""
        if not self.actual or not self.scored:
            return []
        pairs = [(self.actual[name], prediction) for name, prediction in self.scored.items()]
        if self.classes:
            wrong = Quantity("misclassified", sum(y != fitted for y, fitted in pairs))
            return [ensembles.oob_error(wrong, len(pairs), "OOB error" if self.out_of_bag else "error rate")]
        actual, fitted = zip(*pairs)
        rss = ensembles.squared_errors(actual, fitted)
        return [rss, ensembles.oob_error(rss, len(pairs), "OOB error" if self.out_of_bag else "MSE")]

    def find_answers(self) -> Answers:
        prefix = "oob" if self.out_of_bag else "prediction"
        answers: Answers = {
            f"{prefix}.{row}": Grounded(prediction, within=replace(self, rows={row: self.rows[row]}))
            for row, prediction in self.predictions.items()
        }
        if self.error_steps:
            answers["oob.error" if self.out_of_bag else "error"] = self.error_steps[-1]
        return answers

    def _table_row(self, name: str) -> list[Part]:
        cells: list[Part] = [
            name,
            *("in bag" if value is None else value for value in self.counted_rows[name]),
        ]
        if self.classes:
            cells.append(self.predictions[name])
        if self.actual:
            cells.append(self.actual[name])
        if self.actual and self.classes:
            cells.append("wrong" if name in self.scored and self.actual[name] != self.scored[name] else "")
        return cells

    def working(self, full: bool) -> Blocks:
        names = list(self.rows)
        voters = "the trees whose bootstrap samples left it out" if self.out_of_bag else "all the trees"
        yield say(
            "Each row is predicted by the {} of {}.", "majority vote" if self.classes else "mean", voters
        )
        header = ["row", *(f"tree {b}" for b in range(1, self.trees + 1))]
        after = {"vote": self.classes, "actual": self.actual, "": self.actual and self.classes}
        header += [heading for heading, is_used in after.items() if is_used]
        yield from table(header, names, self._table_row, full)
        yield from first_steps(
            [mean for mean in map(self.scored.get, names) if isinstance(mean, Quantity)], full
        )
        if ties := [name for name in names if len(self._leaders(self.counted_rows[name])) > 1]:
            yield note(
                f"The vote is tied for {listed(ties)}; "
                f"a tie goes to the first class, in the order {listed(self.classes)}."
            )
        if unscored := [name for name in names if name not in self.scored]:
            yield note(
                f"No tree left out {listed(unscored, 'or')}: "
                "such a row has no prediction, and is not in the error."
            )
        yield Steps(self.error_steps)

    def verdict(self) -> Blocks:
        sort = "out-of-bag" if self.out_of_bag else "bagged"
        if self.error_steps:
            what = "error rate" if self.classes else "mean squared error"
            yield say("The {} {} is {}.", sort, what, self.error_steps[-1], tone="answer")
        if len(self.rows) == 1 or not self.error_steps:
            for name in first_of(list(self.scored), False, LONG_SUM):
                whose = f" for row {name}" if len(self.rows) > 1 else ""
                yield say("The {} prediction{} is {}.", sort, whose, self.scored[name], tone="answer")


def _in_bag(raw: Raw | None, names: Sequence[str], trees: int) -> dict[str, set[int]]:
    """For each row, the trees whose bootstrap sample holds it."""
    found: dict[str, set[int]] = {}
    wanted = "each row's name and the trees whose sample holds it, as in {a: [1, 3]}"
    for label, numbers in (raw.pairs(wanted) if raw else {}).items():
        name = find(label, names)
        if name is None:
            raise numbers.error(f"There is no row {quoted(label)}. {suggest(label, names)}")
        items = numbers.value if isinstance(numbers.value, list) else [numbers]
        found[name] = {item.whole(1, trees) for item in items}
    return found


def _tree_count(rows: Mapping[str, Sequence[Raw]]) -> int:
    trees = len(next(iter(rows.values())))
    for items in rows.values():
        if len(items) != trees:
            raise items[0].error(
                f"This row has {len(items)} trees, and the first has {trees}. "
                "Write ~ where the row is in the bag."
            )
    return trees


def read(file: OutOfBag | Predictions, keys: Keys) -> BaggedRows:
    check_target(keys)
    raw = keys.all[file.marks[0]]
    wanted = "each row's name and its trees' predictions, as in {a: [~, 7, 8]}"
    rows = {name: row.items(wanted) for name, row in raw.pairs(wanted).items()}
    cells = [item for items in rows.values() for item in items]
    if isinstance(file, Predictions):
        check_complete(cells)
    # A class of the actual responses, such as "in", is no mark.
    actual = read_actual(file.actual, list(rows))
    named = [*(file.classes or ()), *(item.text() for item in actual.values())]
    given = {item: None for item in cells if not is_in_bag(item) or (item.value and find(item.text(), named))}
    if not given:
        raise raw.error(f"No tree predicts any row. Write {wanted}.")
    if "error" in rows:
        raise raw.error("oob.error is the name of an answer. Call the row 'error' something else.")
    trees = _tree_count(rows)
    check_tree_count(trees, file, keys)
    classes = classes_of([*given, *actual.values()], file.classes)
    if not classes and {item.number() for item in (*given, *actual.values())} <= {0, 1}:
        classes = ("0", "1")

    def value(item: Raw) -> Prediction:
        return class_of(item, classes) if classes else item.number()

    predictions = {
        name: [value(item) if item in given else None for item in items] for name, items in rows.items()
    }
    in_bag = _in_bag(file.in_bag, list(rows), trees) if isinstance(file, OutOfBag) else None
    voting = ((name, b) for name, items in rows.items() for b, item in enumerate(items, 1) if item in given)
    if in_bag and all(b in in_bag.get(name, ()) for name, b in voting):
        raise raw.error("Every tree had every row in its bag, so none has an out-of-bag prediction.")
    return BaggedRows(predictions, in_bag, {name: value(item) for name, item in actual.items()}, classes)
