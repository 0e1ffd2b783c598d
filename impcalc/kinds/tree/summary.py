"""A tree known only by its totals, as R's `summary` prints them."""

from dataclasses import dataclass
from functools import cached_property

from impcalc.core.assessment import residual_mean_deviance
from impcalc.core.measures import accuracy
from impcalc.core.trees import leaf_count
from impcalc.kinds.tree.keys import Summarised, SummaryKeys
from impcalc.read.fields import by_keyword, validated
from impcalc.read.files import text_or_file
from impcalc.read.keys import Keys
from impcalc.read.listings.r_trees import summary_figures
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, Para, joined, note, say
from impcalc.working.expr import Quantity, Stated
from impcalc.working.labels import capital
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, SelfSolving

_EXAMPLE = "leaves=8 deviance=170.7 n=400 misclassified=36"
_OTHER_NAMES = {
    "errors": "misclassified",
    "rss": "deviance",
    "terminal_nodes": "leaves",
    "rows": "n",
    "internal_nodes": "splits",
}
_RESULTS = {
    "deviance.mean": "the residual mean deviance",
    "error.rate": "the error rate",
    "deviance.sum": "the deviance",
    "misclassified": "the number misclassified",
    "leaves": "the number of leaves",
    "splits": "the number of splits",
    "observations": "the number of observations",
}


def _given(symbol: str, value: Exact | None) -> Quantity | None:
    return None if value is None else Quantity(symbol, value)


@dataclass(frozen=True)
class SummaryProblem(SelfSolving):
    figures: SummaryKeys
    is_regression: bool

    title = "A tree's summary"

    def _sizes(self) -> tuple[Quantity | None, ...]:
        """The leaves, the splits, n and the degrees of freedom, as far as they are given or follow."""
        given = self.figures
        n, df, splits = _given("n", given.n), _given("df", given.df), _given("splits", given.splits)
        leaves = leaf_count(given.leaves) if given.leaves else None
        if splits:
            leaves = leaves or Quantity("leaves", splits + 1)
        elif leaves and given == SummaryKeys(leaves=given.leaves):
            splits = Quantity("splits", leaves - 1)
        if df and leaves:
            n = n or Quantity("n", df + leaves)
        if df and n:
            leaves = leaves or Quantity("leaves", n - df)
        if n and leaves:
            df = df or Quantity("df", n - leaves)
        return leaves, splits, n, df

    @cached_property
    def found(self) -> dict[str, Quantity]:
        """Each figure that is given or follows. R's two ratios are rounded, so they are a last resort."""
        given = self.figures
        leaves, splits, n, df = self._sizes()
        deviance = _given("deviance", given.deviance)
        mean = _given("residual mean deviance", given.mean_deviance)
        errors, rate = _given("misclassified", given.misclassified), _given("error rate", given.error_rate)
        if deviance and n and leaves:
            mean = residual_mean_deviance(deviance, n, leaves)
        elif deviance and df:
            mean = Quantity("residual mean deviance", deviance / df)
        elif mean and df:
            deviance = Quantity("deviance", mean * df)
        if errors and n:
            rate = Quantity("error rate", errors / n)
        elif rate and n:
            errors = Quantity("misclassified", rate * n)
        found = {"deviance.mean": mean, "error.rate": rate, "deviance.sum": deviance, "misclassified": errors}
        found |= {"leaves": leaves, "splits": splits, "observations": n, "df": df}
        found["accuracy"] = accuracy(rate) if rate else None
        if self.is_regression and deviance:
            found |= {"rss.sum": deviance, "mse": Quantity("MSE", deviance / n) if n else None}
        return {name: quantity for name, quantity in found.items() if quantity}

    def find_answers(self) -> Answers:
        return dict(self.found)

    @property
    def headline(self) -> list[str]:
        return [name for name in _RESULTS if name in self.found and not self.found[name].is_given]

    @property
    def caveats(self) -> list[Para]:
        uses_rate = "error.rate" in self.found and self.found["error.rate"].is_given
        if self.figures.mean_deviance is None and not uses_rate:
            return []
        return [note("R rounds what it prints, so the last digit can differ from R's.")]

    def opening(self, full: bool = False) -> Blocks:
        given = dict.fromkeys(quantity for quantity in self.found.values() if quantity.is_given)
        yield Para(["Read as a tree with ", *joined(map(Stated, given)), "."])
        if "splits" in self.found:
            yield say("Each split, or internal node, turns one leaf into two.")
        if self.is_regression:
            yield note("A regression tree's deviance is its RSS.")

    def verdict(self) -> Blocks:
        for name in self.headline:
            yield say("{} is {}.", capital(_RESULTS[name]), self.found[name], tone="answer")


def read(file: Summarised, keys: Keys) -> SummaryProblem:
    raw = keys.all["summary"]
    return summary_problem(text_or_file(raw, keys.inputs) if isinstance(raw.value, str) else raw)


def summary_problem(raw: Raw) -> SummaryProblem:
    """Read a summary from R's text or from a map of its figures, and check that they agree."""
    if isinstance(raw.value, str):
        entries, is_regression = summary_figures(raw), "Regression tree" in raw.value
    else:
        typed = by_keyword(raw, "figures such as {leaves: 8, deviance: 170.7, n: 400}")
        entries = {_OTHER_NAMES.get(key, key): value for key, value in typed.items()}
        if len(entries) < len(typed):
            raise raw.error("A figure comes twice, under two names such as rss and deviance. Give it once.")
        is_regression = "rss" in typed
    given = validated(entries, SummaryKeys, raw)
    if given.splits and given.leaves and given.leaves != given.splits + 1:
        raise entries["splits"].error("A tree has one more leaf than splits. Check the two figures.")
    leaves = given.splits + 1 if given.splits else given.leaves
    if given.n and leaves and given.df and given.n - leaves != given.df:
        raise entries["df"].error(
            f"The deviance is divided by n − leaves, which is {given.n - leaves}, not {given.df}. "
            "Check the three figures."
        )
    if given.n and (max(leaves or 0, given.df or 0) >= given.n or (given.misclassified or 0) > given.n):
        raise entries["n"].error(f"n = {given.n} is too few rows for the other figures. Check them.")
    problem = SummaryProblem(given, is_regression)
    if not problem.headline:
        raise raw.error(
            f"Nothing follows from these figures alone. Give more, as in: impcalc tree {_EXAMPLE}"
        )
    return problem
