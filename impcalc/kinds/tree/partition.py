"""Whether recursive binary splitting gives a partition: its first split, or why there is none."""

from dataclasses import dataclass

from impcalc.core.conditions import region_text
from impcalc.core.partitions import NoTree, Region, crossed, cuts, first_cuts
from impcalc.core.trees import Tree, regions
from impcalc.explain.partitions import NamedRegion, tiled
from impcalc.working.blocks import Blocks, Table, say
from impcalc.working.labels import listed
from impcalc.working.pictures import Partition
from impcalc.working.solution import Answers, SelfSolving


def first_split(root: Tree) -> str:
    """The cuts that could come first in a tree with this one's regions."""
    parts = [[part for part in region if not isinstance(part, str)] for region in regions(root)]
    return " or ".join(map(str, first_cuts(parts)))


@dataclass(frozen=True)
class NoTreeProblem(SelfSolving):
    reason: NoTree

    title = "A partition"
    headline = ("recursive",)

    @property
    def named(self) -> dict[str, Region]:
        return dict(zip(self.reason.names, self.reason.regions))

    @property
    def stuck(self) -> dict[str, Region]:
        """The regions that no cut separates."""
        return {self.reason.names[index]: self.reason.regions[index] for index in self.reason.stuck}

    def find_answers(self) -> Answers:
        return {"recursive": "no"}

    def pictures(self) -> list[Partition]:
        return tiled([NamedRegion(region, name) for name, region in self.named.items()])

    def working(self, full: bool) -> Blocks:
        within, stuck = self.reason.within, self.stuck
        yield Table(["region", "where"], [[name, region_text(where)] for name, where in self.named.items()])
        yield from self.pictures()
        part = f"The part where {region_text(within)}" if within else "The whole space"
        yield say("A tree's split cuts right across its node. {} has no such cut along an edge:", part)
        passes_through = {
            str(sides[0]): listed([name for name, region in stuck.items() if crossed(region, sides)])
            for sides in cuts(list(stuck.values()), self.reason.room)
        }
        yield Table(["cut", "passes through"], list(passes_through.items()))

    def verdict(self) -> Blocks:
        text = "No tree gives these regions: recursive splitting cannot separate {}."
        yield say(text, listed(list(self.stuck)), tone="answer")
