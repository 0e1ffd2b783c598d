"""Solutions made of several others: all the measures of one model, and models side by side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from impcalc.core.confusion import RATIOS
from impcalc.kinds.names import Names
from impcalc.working.blocks import Block, Blocks, Heading, Para, Table, note
from impcalc.working.expr import Part, Quantity, Stated
from impcalc.working.labels import listed
from impcalc.working.numbers import is_undefined, ranked
from impcalc.working.pictures import Chart, Picture
from impcalc.working.solution import Answers, Borrowed, SelfSolving, Solution, answers_of

# The answers by which models are compared, with their headings.
_COMPARED = {
    **{name: ratio.title for name, ratio in RATIOS.items() if ratio.is_main},
    "cost": "cost",
    "best.cost": "least cost",
    "auroc": "AUROC",
    "normalized_gini": "normalized Gini",
    "lorenz_gini": "Gini index",
    "lift": "lift",
    "top.relativity": "top relativity",
    "mse": "MSE",
    "quantile.gap": "largest gap",
    "quantile.reversals": "reversals",
}
# Those of them that have a winner, and which value wins.
_CONTESTS = {"auroc": "highest", "lorenz_gini": "highest", "lift": "highest", "mse": "lowest"}
_GLOSS = (
    "The largest gap is the most by which a bin's actual and predicted rates differ. "
    "A reversal is a bin whose actual rate is below that of the bin before."
)


@dataclass(frozen=True)
class Sections(SelfSolving):
    """Several solutions of one problem, such as its ROC curve and its lift. All of them give answers."""

    shown: Sequence[SelfSolving]  # worked by default
    mentioned: Sequence[SelfSolving] = ()  # by default, only their result is stated
    hidden: Sequence[SelfSolving] = ()  # worked only with --full, or when asked for
    notes: Sequence[str] = ()
    asked: str | None = None  # as typed

    def solve(self) -> Self:
        shown, mentioned, hidden = (
            [section.solve() for section in group] for group in (self.shown, self.mentioned, self.hidden)
        )
        return replace(self, shown=shown, mentioned=mentioned, hidden=hidden)

    @property
    def sections(self) -> list[Solution]:
        return [*self.shown, *self.mentioned, *self.hidden]

    @property
    def title(self) -> str:
        titles = {name: section.title for section in self.sections for name in section.answers}
        meant = Names("score", self.answers, self.headline).fitting(self.asked) if self.asked else []
        return titles[meant[0]] if meant else self.shown[0].title

    @property
    def headline(self) -> list[str]:
        return [name for section in (*self.shown, *self.mentioned) for name in section.headline]

    @property
    def caveats(self) -> list[Para]:
        return [caveat for section in self.shown for caveat in section.caveats]

    def opening(self, full: bool = False) -> Iterable[Block]:
        return map(note, self.notes)

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        worked = self.sections if full else self.shown
        for section in worked:
            if full and len(worked) > 1:
                yield Heading(section.title)
            yield from section.working(full)

    def verdict(self) -> Blocks:
        for section in self.shown:
            yield from section.verdict()
        for section in self.mentioned:
            if isinstance(result := section.answers[section.headline[0]], Quantity):
                yield Para(
                    ["Also, ", Stated(result), f"{_basis_of(section)}. --full shows the working."], "note"
                )

    def pictures(self) -> Iterable[Picture]:
        return {picture.name: picture for each in self.sections for picture in each.pictures()}.values()


@dataclass(frozen=True)
class ModelComparison(SelfSolving):
    """Several models side by side. Each one's answers stand behind its name, as in A.auroc."""

    models: Mapping[str, SelfSolving]
    only_by: str = ""  # the one measure that is worked, where the question is which model wins on it

    def solve(self) -> Self:
        return replace(self, models={name: model.solve() for name, model in self.models.items()})

    @property
    def title(self) -> str:
        return f"Comparing {listed(list(self.models))}"

    @property
    def headline(self) -> list[str]:
        own = [f"{model}.{name}" for model in self.models for name in self._headline_of_each]
        return [*(f"{name}.best" for name in self.contests), *own]

    @property
    def _headline_of_each(self) -> Sequence[str]:
        return next(iter(self.models.values())).headline

    @cached_property
    def results(self) -> dict[str, dict[str, Quantity]]:
        """For each measure that all the models have, each one's value."""
        return {
            name: {model: quantity_in(solution, name) for model, solution in self.models.items()}
            for name in _COMPARED
            if all(name in solution.answers for solution in self.models.values())
        }

    @cached_property
    def winners(self) -> dict[str, list[str]]:
        """For each measure that has one, the best model, with any that tie with it."""
        winners = {}
        for name, winning in _CONTESTS.items():
            values = {model: result.value for model, result in self.results.get(name, {}).items()}
            if values and not any(map(is_undefined, values.values())):
                winners[name] = ranked(values)[0 if winning == "highest" else -1]
        return winners

    @property
    def tabulated(self) -> list[str]:
        """The measures that the problem is about. A quantile plot's gap and reversals go with its lift."""
        wanted = self._headline_of_each
        return [name for name in self.results if ("lift" if "quantile" in name else name) in wanted]

    @property
    def contests(self) -> list[str]:
        return [name for name in self.tabulated if name in self.winners]

    def find_answers(self) -> Answers:
        answers: Answers = {}
        for model, solution in self.models.items():
            answers |= answers_of(solution, f"{model}.")
        for name, best in self.winners.items():
            key, contest = f"{name}.best", replace(self, only_by=name)
            answers[key] = best if self.only_by else Borrowed(best, contest, key)
        return answers

    def working_of_each(self, full: bool) -> Blocks:
        for model, solution in self.models.items():
            yield Heading(model, 3)
            yield from solution.working(full)

    def working_of_contest(self, measure: str) -> Blocks:
        for model, solution in self.models.items():
            yield Heading(model, 3)
            yield from solution.working_of(measure)

    def working(self, full: bool) -> Blocks:
        if self.only_by:
            yield from self.working_of_contest(self.only_by)
            return
        yield from self.working_of_each(full)
        rows: list[list[Part]] = [
            [model, *(self.results[name][model] for name in self.tabulated)] for model in self.models
        ]
        yield Table(["model", *(_COMPARED[name] for name in self.tabulated)], rows)
        if "quantile.reversals" in self.tabulated:
            yield note(_GLOSS)

    def verdict(self) -> Blocks:
        for name in self.contests or self.tabulated:
            if name not in self.winners:
                lead = "The"
            elif len(self.winners[name]) > 1:
                lead = f"{listed(self.winners[name])} tie on"
            else:
                lead = f"{self.winners[name][0]} has the {_CONTESTS[name]}"
            results = self.results[name].items()
            values = [part for model, result in results for part in (", ", result, f" for {model}")]
            yield Para([f"{lead} {_COMPARED[name]}: ", *values[1:], "."], "answer")

    def pictures(self) -> Iterable[Chart]:
        """The models' ROC curves share a chart, as do their Lorenz curves. Other charts stay apart."""
        charts: dict[str, Chart] = {}
        for model, solution in self.models.items():
            for chart in (picture for picture in solution.pictures() if isinstance(picture, Chart)):
                if chart.name not in ("roc", "lorenz"):
                    name = f"{model}.{chart.name}"
                    charts[name] = chart._replace(name=name, title=f"{chart.title}: {model}")
                    continue
                own, diagonal = chart.curves[0], chart.curves[-1]
                earlier = charts[chart.name].curves[:-1] if chart.name in charts else []
                curves = [*earlier, own._replace(label=model), diagonal]
                charts[chart.name] = chart._replace(curves=curves)
        return charts.values()


def one_or_all(models: Mapping[str, SelfSolving], notes: Sequence[str] = ()) -> Sections:
    """The problem of one model, or of several side by side."""
    return Sections([ModelComparison(models)] if len(models) > 1 else [*models.values()], notes=notes)


def _basis_of(section: Solution) -> str:
    """For a lift whose working is not shown: the number of bins, without which it means little."""
    bins = sum(name.startswith("quantile.") and name.endswith(".actual") for name in section.answers)
    return f", with {bins} bins of equal exposure" if bins else ""


def quantity_in(solution: Solution, name: str) -> Quantity:
    """An answer that is known to be a number with its working."""
    answer = solution.answers[name]
    assert isinstance(answer, Quantity)
    return answer
