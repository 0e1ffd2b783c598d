"""Reading a ROC or Lorenz curve that a question gives by its points, or only by its area."""

from itertools import groupby, pairwise

from impcalc.core.ranking import Cumulative
from impcalc.kinds.score.curves.solutions import AreaConversion, LorenzArea, LorenzCurve, RocCurve
from impcalc.kinds.score.keys import Area, Points
from impcalc.read.keys import Keys
from impcalc.read.raw import Raw
from impcalc.working.expr import Quantity
from impcalc.working.numbers import Exact, decimal
from impcalc.working.solution import Problem


def read(file: Area | Points, keys: Keys) -> Problem:
    if isinstance(file, Area):
        return _read_area(file, keys)
    if file.roc and file.lorenz:
        raise keys.error("lorenz", "'roc' and 'lorenz' do not go together. Keep one of them.")
    if file.roc:
        return RocCurve(_read_points(file.roc))
    return LorenzCurve.through(_read_points(keys.all["lorenz"]))


def _read_area(file: Area, keys: Keys) -> Problem:
    if file.lorenz_area is not None:
        keys.idle(["auroc", "normalized_gini"], "beside the area under a Lorenz curve")
        return LorenzArea(Quantity("area", file.lorenz_area))
    if file.auroc is None:
        assert file.normalized_gini is not None
        return AreaConversion(file.normalized_gini, is_auroc=False)
    if file.normalized_gini not in (None, gini := 2 * file.auroc - 1):
        raise keys.error(
            "normalized_gini", f"These figures conflict: the AUROC gives {decimal(gini)}. Keep one of them."
        )
    return AreaConversion(file.auroc, is_auroc=True)


def _read_points(raw: Raw) -> Cumulative:
    """A curve from (0, 0) to (1, 1), through points that may come in any order."""
    wanted = "each point as [x, y], such as [0.2, 0.6]"
    given = [point.two_items(wanted) for point in raw.items(wanted)]
    every: list[tuple[Exact, Exact]] = [(0, 0), (1, 1), *((x.number(0, 1), y.number(0, 1)) for x, y in given)]
    points = [point for point, _ in groupby(sorted(every))]
    for (x0, y0), (x1, y1) in pairwise(points):
        if y1 < y0:
            raise raw.error(
                f"The curve goes down from ({decimal(x0)}, {decimal(y0)}) to ({decimal(x1)}, {decimal(y1)}). "
                "Both figures are running shares, which only rise. Check them."
            )
    return Cumulative(*zip(*points))
