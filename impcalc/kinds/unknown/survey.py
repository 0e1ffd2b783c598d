"""All that is known of one answer as x varies: proved where x can be followed, and otherwise searched for."""

from fractions import Fraction
from functools import cached_property

from impcalc.kinds.names import Names
from impcalc.kinds.unknown.proof import proved_pieces
from impcalc.kinds.unknown.rivals import Rivals
from impcalc.kinds.unknown.search import PieceSearch, Scope
from impcalc.kinds.unknown.trials import Trials, answer_named


class Survey:
    """One answer as a piecewise function of x. `target` is its stated value, if that is a number."""

    def __init__(
        self, trials: Trials, names: Names, name: str, scope: Scope, target: Fraction | None
    ) -> None:
        self.trials, self.names, self.name = trials, names, name
        self.pick, self.phrase = answer_named(name), names.phrase(name)
        self.figures = scope.figures
        self.rivals = Rivals(trials, names, name)
        pieces = None if scope.is_in_table else proved_pieces(trials, self.pick)
        self.is_proved = pieces is not None
        if pieces is None:
            search = PieceSearch(trials, name, self.rivals, scope, target)
            pieces, self.tried = search.pieces(), list(search.laws)
        else:
            self.tried = list(trials.solutions)
        # In rising order of x, without the ranges in which the problem is refused.
        self.pieces = [piece for piece in pieces if piece.law is not None]

    @cached_property
    def ties(self) -> dict[Fraction, tuple[str, str]]:
        """The values of x at which two rivals tie, with their names."""
        if self.is_proved:
            for x in sorted(self.tried):
                if self.trials.solution(x):
                    self.rivals.find_ties(x, ())
        return self.rivals.ties
