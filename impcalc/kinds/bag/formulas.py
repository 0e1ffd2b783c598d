"""The formulas of bagging: its variance, the bootstrap sample, and m of p predictors."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ensembles
from impcalc.kinds.bag.keys import ANSWERS, Formulas
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, Steps, note, say
from impcalc.working.expr import Quantity
from impcalc.working.labels import capital, counted, listed
from impcalc.working.numbers import Exact, as_given, quotient
from impcalc.working.solution import Answers, SelfSolving

_MOST_STRONG = 20
_ROOT = re.compile(r"(?:√|sqrt|root)(?:of)?(?P<of>p|\d{1,9})?|p\^(?:0?\.5|1/2)")
_PART = re.compile(r"p(?:/(?P<by>[1-9]\d{0,8}))?|all")
_PHRASES = {named.pattern: named.phrase for named in ANSWERS}


@dataclass(frozen=True)
class BaggingFormulas(SelfSolving):
    """Every formula that the given figures are enough for."""

    rounds: int | None
    variance: Exact | None
    correlation: Exact | None
    rows: int | None
    p: int | None
    mtry: int | None
    strong: int | None
    rule: str  # how m follows from p, where it was given so

    title = "Bagging formulas"

    @property
    def headline(self) -> list[str]:
        """The main answers. The usual values of m are left out where m is given."""
        return [name for name in self.results if not (self.mtry and name.startswith("mtry."))]

    @property
    def _in_the_limit(self) -> bool:
        """Whether only B is given, which asks how often a row of a large training set is out of bag."""
        return bool(self.rounds) and self.variance is None and not self.rows and not self.p

    @cached_property
    def results(self) -> dict[str, Quantity]:
        return self._of_variance() | self._of_bootstrap() | self._of_predictors()

    def _of_variance(self) -> dict[str, Quantity]:
        if self.variance is None:
            return {}
        if self.rounds:
            return {"variance": ensembles.variance_of_mean(self.variance, self.correlation or 0, self.rounds)}
        return {"variance.limit": ensembles.variance_limit(self.variance, self.correlation or 0)}

    def _of_bootstrap(self) -> dict[str, Quantity]:
        if not self.rows and not self._in_the_limit:
            return {}
        found = {"out_of_bag": ensembles.left_out(self.rows), "in_bag": ensembles.in_bag(self.rows)}
        if self.rows:
            found["distinct"] = ensembles.distinct(self.rows)
        if self.rounds:
            found["oob.trees"] = ensembles.oob_trees(self.rows, self.rounds)
        return found

    def _of_predictors(self) -> dict[str, Quantity]:
        p, m, strong = self.p, self.mtry, self.strong or 1
        if not p:
            return {}
        usual = {f"mtry.{use}": value for use, value in ensembles.usual_m(p).items()}
        if not m:
            return usual
        if strong == 1:
            return {"excluded": ensembles.excluded(p, m), "included": ensembles.included(p, m), **usual}
        return {
            "all_excluded": ensembles.all_excluded(p, m, strong),
            "any_included": ensembles.any_included(p, m, strong),
            "all_included": ensembles.all_included(p, m, strong),
            **usual,
        }

    def find_answers(self) -> Answers:
        return {**self.results}

    def opening(self, full: bool = False) -> Blocks:
        figures = ("B = {} trees", "σ² = {}", "ρ = {}", "n = {} rows", "p = {} predictors", "m = {}")
        values = (self.rounds, self.variance, self.correlation, self.rows, self.p, self.mtry)
        given = [text.format(as_given(value)) for text, value in zip(figures, values) if value is not None]
        if self.strong:
            given.append(counted(self.strong, "strong predictor"))
        yield say("Read as {}.", listed(given))
        if self.rule:
            yield note(self.rule)
        if self.variance is not None and self.correlation is None:
            yield note("No correlation is given, so the trees are taken as independent: ρ = 0.")
        if self._in_the_limit:
            yield note("No n is given, so take the limit for a large n, 1/e. ISLR rounds that to a third.")

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        yield Steps([self.results[name] for name in (self.results if full else self.headline)])

    def verdict(self) -> Blocks:
        for name in self.headline:
            yield say("{} is {}.", capital(_PHRASES[name]), self.results[name], tone="answer")


def read(file: Formulas, keys: Keys) -> BaggingFormulas:
    if file.variance is not None and not file.rounds and not file.correlation:
        raise keys.error("variance", "Add the number of trees, with --trees.")
    if file.correlation is not None and file.variance is None:
        raise keys.error("correlation", "Add the variance of one tree, with --variance.")
    if file.mtry and not file.p:
        raise keys.error("mtry", "Add the number of predictors, with --p.")
    if file.correlation is not None:
        least = -quotient(1, max(file.rounds - 1, 1)) if file.rounds else 0
        if not least <= file.correlation <= 1:
            raise keys.error(
                "correlation", "The correlation of B trees lies from -1/(B − 1) to 1. Correct it."
            )
    mtry, rule = read_mtry(file.mtry, file.p) if file.mtry and file.p else (None, "")
    if file.strong:
        if not file.p or not mtry:
            raise keys.error("strong", f"Add p and m, as in: p=20 m=4 strong={file.strong}")
        if file.strong > (most := min(file.p, _MOST_STRONG)):
            raise keys.error("strong", f"Ask about {most} predictors or fewer.")
    return BaggingFormulas(
        file.rounds, file.variance, file.correlation, file.rows, file.p, mtry, file.strong, rule
    )


def read_mtry(raw: Raw, predictors: int) -> tuple[int, str]:
    """The number of predictors tried, m, from a number or a rule such as √p; and a sentence on the rule."""
    mtry, rule = _number_or_rule(raw, predictors)
    if mtry > predictors:
        raise raw.error(f"There are only {predictors} predictors to try. Write {predictors} or fewer.")
    return mtry, rule


def _number_or_rule(raw: Raw, predictors: int) -> tuple[int, str]:
    text = re.sub(r"[\s(){}]", "", str(raw.value).lower())
    if root := _ROOT.fullmatch(text):
        square = int(root["of"]) if root["of"] not in (None, "p") else predictors
        rule, value = f"√{square}", math.sqrt(square)
    elif (part := _PART.fullmatch(text)) and part["by"]:
        rule, value = f"{predictors}/{part['by']}", predictors / int(part["by"])
    elif part:
        return predictors, "With m = p, the forest is bagging."
    else:
        return raw.whole(1), ""
    down, nearest = max(math.floor(value), 1), max(math.floor(value + 0.5), 1)
    if down == value:
        return down, f"m = {rule} = {down}."
    if down != nearest:
        raise raw.error(
            f"{rule} is {value:.2f}, and m is a whole number. Write m={nearest} for the nearest, "
            f"or m={down} to round down, as R's randomForest does."
        )
    return down, f"m = {rule} ≈ {value:.2f}, rounded to {down}."
