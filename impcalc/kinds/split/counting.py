"""How many ways there are to split a node in two."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.core.splits import cutpoints, groupings
from impcalc.kinds.split.keys import PredictorSizes
from impcalc.read.commas import typed_list
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.blocks import Blocks, say
from impcalc.working.expr import Quantity, sigma
from impcalc.working.solution import Answers, SelfSolving

MOST_LEVELS = 200


@dataclass(frozen=True)
class CountingProblem(SelfSolving):
    levels: Sequence[int]  # of each unordered predictor
    distinct: Sequence[int]  # the values of each ordered one

    title = "Counting splits"
    headline = ("splits",)

    @cached_property
    def splits(self) -> Quantity:
        each = [*map(groupings, self.levels), *map(cutpoints, self.distinct)]
        return Quantity("splits", sigma(splits_j=each)) if len(each) > 1 else each[0]

    def find_answers(self) -> Answers:
        return {"splits": self.splits}

    def opening(self, full: bool = False) -> Blocks:
        if self.levels:
            yield say(
                "Each of q levels goes left or right, which makes 2^q ways. "
                "Two of those leave a side empty, and the rest count every split twice."
            )
        if self.distinct:
            yield say("An ordered predictor has a cutpoint between each two adjacent values.")

    def verdict(self) -> Blocks:
        yield say("The number of possible splits is {}.", self.splits, tone="answer")


def read(file: PredictorSizes, keys: Keys) -> CountingProblem:
    def sizes(raw: Raw | None, most: int | None) -> list[int]:
        items = typed_list(raw, "a number for each predictor") if raw else []
        return [item.whole(1, most) for item in items]

    return CountingProblem(sizes(file.levels, MOST_LEVELS), sizes(file.distinct, None))
