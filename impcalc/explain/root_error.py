"""From rpart's errors, which are shares of the root's, to absolute ones."""

from collections.abc import Iterable
from typing import NamedTuple

from impcalc.core import pruning
from impcalc.working.blocks import Blocks, say
from impcalc.working.expr import Const, Operand, Quantity
from impcalc.working.numbers import Exact, Number, decimal_places, exact, is_whole, round_half_up

_SURE = 50  # no more than one figure in so many would pass for a whole count's share by chance


class Root(NamedTuple):
    """rpart's root node error: the root's RSS or errors for each row, and in all where that is known."""

    error: Operand
    total: Exact | None

    def share(self, printed: Number) -> Number:
        """A printed share of the root's errors. Where R rounded a whole count's share, that share itself."""
        value, total = exact(printed), self.total
        places = decimal_places(value) or 0
        if not total or not is_whole(total) or places < 4 or total * _SURE > 10**places:
            return printed
        whole = round_half_up(value * total, 0) / total
        return whole if round_half_up(whole, places) == value else printed

    def absolute(self, symbol: str, printed: Number, name: str) -> Quantity:
        return pruning.absolute_error(Quantity(symbol, self.share(printed)), self.error, name)

    def rounding(self, printed: Iterable[Number]) -> Blocks:
        for value in dict.fromkeys(printed):
            if self.total and self.share(value) != value:
                template = "R has rounded {} from {} errors over the root's {}."
                yield say(template, value, Const(self.share(value) * self.total), self.total, tone="note")
