"""The double lift chart: which of two models is nearer to the truth where they disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core import ranking, scores
from impcalc.core.ranking import ACTUAL, Bin, Column
from impcalc.kinds.score import pictures
from impcalc.kinds.score.charts.bins import Binning, bin_table, worked
from impcalc.working.blocks import Blocks, Steps, Table, first_of, note, rest_of, say
from impcalc.working.expr import Part, Quantity
from impcalc.working.labels import listed
from impcalc.working.numbers import DIGITS, fits, is_undefined, ranked
from impcalc.working.pictures import Chart
from impcalc.working.solution import Answers, SelfSolving


def _in_decimals(quantity: Quantity) -> Quantity:
    """A point as a decimal, for a formula: a reader would not find 22/19 in the chart's table."""
    value = quantity.value
    is_short = not is_undefined(value) and fits(value, DIGITS)
    return Quantity(quantity.symbol, value if is_short else float(value), quantity.sub)


@dataclass(frozen=True)
class DoubleLiftChart(SelfSolving):
    """Three lines, the actual one and each model's, over bins ordered by the ratio of the predictions."""

    binning: Binning
    models: Sequence[str]

    title = "Double lift chart"

    @property
    def headline(self) -> list[str]:
        return ["double.best", *(f"double.distance.{name}" for name in self.models)]

    @property
    def is_cut_here(self) -> bool:
        """Whether the rows are sorted and cut into bins, which otherwise they are already."""
        return self.binning.how_many is not None

    @cached_property
    def bins(self) -> list[Bin]:
        return self.binning.bins(ranking.by_disagreement() if self.is_cut_here else None)

    @property
    def columns(self) -> dict[str, Column]:
        """The column of the table behind each line."""
        return {"actual": ACTUAL, **{name: k for k, name in enumerate(self.models)}}

    @cached_property
    def means(self) -> dict[str, list[Quantity]]:
        means = {name: self.binning.rates(self.bins, column, "mean") for name, column in self.columns.items()}
        return {
            name: [Quantity("mean", mean.expr, f"{name}, bin {mean.sub}") for mean in line]
            for name, line in means.items()
        }

    @cached_property
    def overall(self) -> dict[str, Quantity]:
        rows = self.bins[0].ranked
        return {
            name: Quantity("mean", rows.overall(column), f"{name}, all")
            for name, column in self.columns.items()
        }

    @property
    def is_rescaled(self) -> bool:
        return any(mean.value != 1 for mean in self.overall.values())

    @cached_property
    def lines(self) -> dict[str, list[Quantity]]:
        """The points of the chart: each bin's mean over the overall mean."""
        return {
            name: [scores.rescaled(name, mean, self.overall[name], str(k)) for k, mean in enumerate(means, 1)]
            for name, means in self.means.items()
        }

    @cached_property
    def distances(self) -> dict[str, Quantity]:
        actual = self.lines["actual"]
        return {name: scores.squared_distance(actual, self.lines[name], name) for name in self.models}

    @cached_property
    def winners(self) -> list[str]:
        """The model nearer to the actual line; both if they tie, and none if the chart is undefined."""
        if any(is_undefined(distance.value) for distance in self.distances.values()):
            return []
        return ranked({name: -distance.value for name, distance in self.distances.items()})[0]

    def find_answers(self) -> Answers:
        points = ((k, name) for k in range(len(self.bins)) for name in self.lines)
        return {
            "double.best": self.winners or "undefined",
            **{f"double.distance.{name}": distance for name, distance in self.distances.items()},
            **{f"double.{k + 1}.{name}": self.lines[name][k] for k, name in points},
        }

    def opening(self, full: bool = False) -> Blocks:
        if self.is_cut_here:
            yield say("A row's sort ratio is {} divided by {}.", *self.models)
            yield self.binning.source(self.bins, "this ratio")
        else:
            yield note("Each row is a bin of the chart, in the order given.")

    def working(self, full: bool) -> Blocks:
        yield from self.opening()
        if full:
            for name, means in self.means.items():
                yield from bin_table({f"mean of {name}": worked(means)}, full)
            yield Steps(list(self.overall.values()))
        yield from self._table(full)
        if full:
            yield from self.pictures()
        plotted = "the relativities: each mean over its overall mean" if self.is_rescaled else "these means"
        yield say("The chart plots {}. The model whose line lies nearer to the actual one wins.", plotted)
        lines = {name: list(map(_in_decimals, line)) for name, line in self.lines.items()}
        yield Steps([scores.squared_distance(lines["actual"], lines[name], name) for name in self.models])

    def _table(self, full: bool) -> Blocks:
        """The means, and below them the points of the chart."""
        shown = first_of(range(len(self.bins)), full)
        ranges = self.binning.ranges(self.bins, "sort ratio")
        upper = [*ranges.values(), *self.means.values()]
        rows: list[list[Part]] = [[f"mean of bin {k + 1}", *(column[k] for column in upper)] for k in shown]
        if self.is_rescaled:
            blank = [""] * len(ranges)
            rows.append(["overall mean", *blank, *self.overall.values()])
            for k in shown:
                rows.append(
                    [f"relativity of bin {k + 1}", *blank, *(line[k] for line in self.lines.values())]
                )
        yield Table(["", *ranges, *self.columns], rows)
        yield from rest_of(self.bins, shown)

    def leading_to(self, name: str) -> Blocks:
        _, number, *line = name.split(".", 2)
        return self._working_of_point(int(number) - 1, line[0]) if number.isdigit() else self.working(False)

    def _working_of_point(self, k: int, line: str) -> Blocks:
        yield from self.opening()
        ranges = self.binning.ranges(self.bins, "sort ratio")
        yield from bin_table({**ranges, f"mean of {line}": worked(self.means[line])}, False, only=[k])
        mean, overall = _in_decimals(self.means[line][k]), _in_decimals(self.overall[line])
        yield Steps([self.overall[line], scores.rescaled(line, mean, overall, str(k + 1))])

    def verdict(self) -> Blocks:
        if not self.winners:
            has_means = all(mean.value for mean in self.overall.values())
            reason = "a bin has no exposure" if has_means else "a column's overall mean is 0"
            yield say("The double lift chart is undefined, as {}.", reason, tone="answer")
        elif len(self.winners) > 1:
            yield say("{} tie on the double lift chart.", listed(self.winners), tone="answer")
        else:
            (winner,) = self.winners
            (loser,) = set(self.models) - {winner}
            template = "{} wins: its squared distance from the actual line is {}, against {} for {}."
            yield say(template, winner, self.distances[winner], self.distances[loser], loser, tone="answer")
        yield note("--full also compares the models by their other measures.")

    def pictures(self) -> list[Chart]:
        order = f"lowest {'/'.join(self.models)} first" if self.is_cut_here else "as given"
        return pictures.by_bin("double", "Double lift chart", order, "mean over the overall mean", self.lines)
