"""Choosing among random forests, by their out-of-bag errors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from impcalc.kinds.bag.keys import Forests
from impcalc.read.fields import by_keyword
from impcalc.read.keys import Keys
from impcalc.working.blocks import Blocks, Para, Table, joined, note, say
from impcalc.working.expr import Part, Quantity, Stated
from impcalc.working.labels import counted, listed
from impcalc.working.numbers import Exact
from impcalc.working.solution import Answers, SelfSolving

_WANTED = "each forest's m or B and its out-of-bag error, as in {mtry: [2, 4], oob: [0.21, 0.18]}"
_SYMBOLS = {"mtry": "m", "rounds": "B"}


@dataclass(frozen=True)
class BestForest(SelfSolving):
    """The forest with the least out-of-bag error. Of several that tie, that with the smallest m and B."""

    settings: Mapping[str, Sequence[Exact]]  # each forest's m, its B, or both
    errors: Sequence[Exact]

    @property
    def title(self) -> str:
        return f"Choosing among {counted(len(self.errors), 'forest')}"

    @property
    def headline(self) -> list[str]:
        return [f"best.{key}" for key in self.settings]

    def _setting_of(self, forest: int) -> list[Exact]:
        return [values[forest] for values in self.settings.values()]

    @cached_property
    def best(self) -> list[int]:
        """The positions of the forests with the least error, the chosen one first."""
        least = min(self.errors)
        return sorted((k for k, error in enumerate(self.errors) if error == least), key=self._setting_of)

    @cached_property
    def chosen(self) -> dict[str, Quantity]:
        return {key: Quantity(_SYMBOLS[key], values[self.best[0]]) for key, values in self.settings.items()}

    @cached_property
    def least_error(self) -> Quantity:
        return Quantity("OOB error", self.errors[self.best[0]])

    def find_answers(self) -> Answers:
        return {
            **{f"best.{key}": value for key, value in self.chosen.items()},
            "best.error": self.least_error,
        }

    def working(self, full: bool) -> Blocks:
        yield say("The out-of-bag error estimates the test error, so choose the forest where it is least.")
        rows: list[list[Part]] = [
            [*self._setting_of(k), error, "least" if k in self.best else ""]
            for k, error in enumerate(self.errors)
        ]
        yield Table([*map(_SYMBOLS.__getitem__, self.settings), "OOB error", ""], rows)

    def verdict(self) -> Blocks:
        setting = joined(map(Stated, self.chosen.values()), " and ")
        yield Para(["Choose ", *setting, ", with an out-of-bag error of ", self.least_error, "."], "answer")
        if len(set(self.settings.get("rounds", ()))) > 1:
            yield note("More trees do not overfit, so any B past which the error has settled will do.")

    @property
    def caveats(self) -> list[Para]:
        if len(self.best) == 1:
            return []
        symbols = listed([_SYMBOLS[key] for key in self.settings])
        return [note(f"{len(self.best)} forests tie. That with the smallest {symbols} is taken.")]


def read(file: Forests, keys: Keys) -> BestForest:
    raw = file.forests
    columns = {name: column.items(_WANTED) for name, column in by_keyword(raw, _WANTED).items()}
    if "oob" not in columns or len(columns) < 2 or columns.keys() - {"oob", *_SYMBOLS}:
        raise raw.error(f"Write {_WANTED}.")
    errors = [item.number(0) for item in columns["oob"]]
    settings = {key: [item.whole(1) for item in columns[key]] for key in _SYMBOLS if key in columns}
    if len(errors) < 2 or any(len(values) != len(errors) for values in settings.values()):
        raise raw.error("Give two forests or more, with a value for each in every list.")
    if len(set(zip(*settings.values()))) < len(errors):
        raise raw.error("Two forests have the same m and B. Give each forest once.")
    return BestForest(settings, errors)
