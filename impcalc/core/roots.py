"""Every x at which a function is 0, where the function is known only by trying it."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from impcalc.core.conditions import Bound, Interval
from impcalc.working.numbers import Exact, is_whole

_ROUND = [m * Fraction(10) ** power for power in range(-4, 10) for m in (1, 2, 5)]
_GRID = {*map(Fraction, (0, 3, 4)), *_ROUND, *(-x for x in _ROUND), *(Fraction(k, 10) for k in range(1, 10))}
_HALVINGS = 48
_GOLDEN = (3 - math.sqrt(5)) / 2


class Roots(NamedTuple):
    points: list[Fraction]
    ranges: list[Interval]  # over which the function stays at 0
    tried: dict[Fraction, float]  # every x that had a value


def short(x: float | Fraction, digits: int = 13) -> Fraction:
    """A decimal, since that is how a guess is written into a problem."""
    return Fraction(f"{float(x):.{digits}g}")


class _Search:
    def __init__(self, function: Callable[[Fraction], float | None], noise: float) -> None:
        self.function, self.noise = function, noise
        self.values: dict[Fraction, float | None] = {}
        self.whole_only = False

    def at(self, x: Fraction) -> float | None:
        if x not in self.values:
            self.values[x] = self.function(x)
        return self.values[x]

    def sign(self, x: Fraction) -> int | None:
        value = self.at(x)
        return None if value is None else 0 if abs(value) <= self.noise else 1 if value > 0 else -1

    def has_sign(self, sign: int | None, x: Fraction) -> bool:
        return self.sign(x) == sign

    def between(self, low: Fraction, high: Fraction, share: float) -> Fraction:
        x = short(low + (high - low) * Fraction(share))
        return Fraction(round(x)) if self.whole_only else x

    def edge(self, inside: Fraction, outside: Fraction, holds: Callable[[Fraction], bool]) -> Fraction:
        """By bisection, the last x on the way from `inside` to `outside` for which something holds."""
        for _ in range(_HALVINGS):
            middle = self.between(inside, outside, 0.5)
            if middle in (inside, outside):
                break
            inside, outside = (middle, outside) if holds(middle) else (inside, middle)
        return inside

    def turning_point(self, low: Fraction, best: Fraction, high: Fraction, direction: int) -> Fraction:
        """By golden section, the greatest value between two x or, with `direction` -1, the least."""
        for _ in range(_HALVINGS):
            probe = self.between(best, high if high - best > best - low else low, _GOLDEN)
            value = self.at(probe)
            if probe == best or value is None:
                break
            if direction * (value - (self.at(best) or 0)) > 0:
                low, best, high = (best, probe, high) if probe > best else (low, probe, best)
            else:
                low, high = (low, probe) if probe > best else (probe, high)
        return best

    def roundest(self, x: Fraction) -> Fraction:
        """The shortest decimal beside a root that is a root too."""
        near = [Fraction(0)] if abs(x) < 1e-9 else [short(x, digits) for digits in range(1, 13)]
        return next((y for y in near if abs(y - x) <= 1e-4 * abs(x) + 1e-9 and self.sign(y) == 0), x)


def find_roots(function: Callable[[Fraction], float | None], near: Iterable[Exact], noise: float) -> Roots:
    """The zeros of `function`, which gives None where x is not allowed. `near` holds likely sizes of x.

    It is tried on a grid. The ends of its domain and its turning points join the grid, so that between two
    neighbours there is at most one root, which bisection finds.
    """
    search = _Search(function, noise)
    own = {short(size * Fraction(quarters, 4)) for size in near for quarters in (1, 2, 3, 4, 6)}
    grid = sorted(_GRID | own)
    allowed = [x for x in grid if search.at(x) is not None]
    search.whole_only = all(map(is_whole, allowed))
    grid = [x for x in grid if is_whole(x) or not search.whole_only]
    for pair in pairwise(grid):
        for inside, outside in (pair, pair[::-1]):
            if search.at(inside) is not None and search.at(outside) is None:
                end = search.edge(inside, outside, lambda x: search.at(x) is not None)
                if abs(end - inside) > 1e-9 * (abs(inside) + 1):
                    allowed.append(end)
    allowed.sort()
    for low, middle, high in zip(allowed[:], allowed[1:], allowed[2:]):
        before, here, after = (search.at(x) or 0 for x in (low, middle, high))
        for direction in (1, -1):
            if min(direction * (here - before), direction * (here - after)) > 0:
                allowed.append(search.turning_point(low, middle, high, direction))
    points, ranges = _zeros(search, sorted(set(allowed)))
    return Roots(points, ranges, {x: value for x, value in search.values.items() if value is not None})


def _zeros(search: _Search, grid: list[Fraction]) -> tuple[list[Fraction], list[Interval]]:
    """The roots, and the ranges of roots, where the function has no turn between neighbours on the grid."""
    is_zero = partial(search.has_sign, 0)
    zeros = {x for x in grid if is_zero(x)}
    for low, high in pairwise(grid):
        if (search.sign(low) or 0) * (search.sign(high) or 0) < 0:
            before = search.edge(low, high, partial(search.has_sign, search.sign(low)))
            # The next x that was tried is a root, unless the function jumps over 0 here.
            after = min(x for x in search.values if x > before)
            if is_zero(after):
                zeros.add(after)
    grid = sorted({*grid, *zeros})
    points, ranges = [], []
    for zero, run in groupby(range(len(grid)), lambda index: grid[index] in zeros):
        if not zero:
            continue
        indices = list(run)
        first, last = indices[0], indices[-1]
        low = search.edge(grid[first], grid[first - 1], is_zero) if first else grid[first]
        high = search.edge(grid[last], grid[last + 1], is_zero) if last + 1 < len(grid) else grid[last]
        # Round a turning point, the function stays within the noise for a short way.
        if high - low <= 1e-3 * max(abs(low), abs(high)) + 1e-5:
            points.append(search.roundest(short((low + high) / 2)))
        else:
            ends = (None if abs(end) >= max(_ROUND) else short(round(end, 9), 9) for end in (low, high))
            ranges.append(Interval("x", *(end if end is None else Bound(end, is_zero(end)) for end in ends)))
    return points, ranges
