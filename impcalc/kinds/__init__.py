"""The kinds of problem. Each has a row here, and a folder that is loaded only when it is needed.

A folder holds:
- `keys.py`, with the kind's FORMS and its ANSWERS in plain words;
- a module that reads and solves each form;
- `layouts.py`, whose INPUT declares how those keys are typed or pasted, if it has a command;
- `mistakes.py` with its MISTAKES, if it has steps of its own to get wrong;
- `questions.py` with its SKILLS.
"""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from impcalc.read.forms import Form
from impcalc.read.keys import Keys
from impcalc.working.solution import Problem

if TYPE_CHECKING:
    from impcalc.kinds.mistake import Mistake
    from impcalc.kinds.skill import Skill


class Kind(NamedTuple):
    name: str
    example: str  # of its keys, for a message
    telling: tuple[str, ...]  # the keys by which a file with no `kind` is known
    precedence: int  # where such a file has telling keys of two kinds, the lower wins

    def module(self, name: str) -> ModuleType:
        return import_module(f"{__name__}.{self.name}.{name}")

    @property
    def forms(self) -> list[type[Form]]:
        return list(self.module("keys").FORMS)

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(key for form in self.forms for key in form.__struct_fields__))

    @property
    def mistakes(self) -> list["Mistake"]:
        has_mistakes = find_spec(f"{__name__}.{self.name}.mistakes")
        return list(self.module("mistakes").MISTAKES) if has_mistakes else []

    @property
    def skills(self) -> list["Skill"]:
        return list(self.module("questions").SKILLS)

    def read(self, file: Form, keys: Keys) -> Problem:
        problem: Problem = self.module(file.reader).read(file, keys)
        return problem


KINDS = {
    kind.name: kind
    for kind in (
        Kind("node", "node: [100, 300]", ("node",), 2),
        Kind(
            "split", "children: [[80, 120], [20, 180]]", ("left", "right", "children", "splits", "parent"), 3
        ),
        Kind("importance", "trees: [{age: 0.06, region: 0.02}, {age: [0.03, 0.01]}]", ("trees", "totals"), 9),
        Kind("tree", "tree: {age < 25: 9.2, else: 4.1}", ("tree", "regions", "summary"), 5),
        Kind(
            "prune",
            "sizes: {1: 520, 3: 340, 5: 285}",
            ("alpha", "sizes", "cv", "se", "subtrees", "branches"),
            4,
        ),
        Kind(
            "grow",
            "impcalc grow loans.csv --target outcome",
            (
                *("like", "max_depth", "min_split", "min_decrease", "cp"),
                *("root", "folds", "test", "records", "prune"),
            ),
            8,
        ),
        Kind(
            "bag",
            "predictions: [410, 380, 455]",
            (
                *("predictions", "probabilities", "votes", "oob", "rounds", "forests"),
                *("variance", "correlation", "rows", "p", "mtry", "bias", "fits"),
            ),
            7,
        ),
        Kind(
            "boost",
            "outputs: [900, 620, 410]",
            ("shrinkage", "outputs", "start", "previous", "iterations"),
            1,
        ),
        Kind(
            "score",
            "confusion: {tp: 57, fp: 30, fn: 27, tn: 86}",
            (
                *("confusion", "predicted", "auroc", "normalized_gini", "roc", "lorenz"),
                *("quantiles", "thresholds", "costs", "premium"),
            ),
            6,
        ),
        Kind("statements", "statements: {I: {says: A stump has one split., holds: yes}}", ("statements",), 0),
    )
}


def all_keys() -> set[str]:
    return {key for kind in KINDS.values() for key in kind.keys}


def all_mistakes() -> list["Mistake"]:
    return [mistake for kind in KINDS.values() for mistake in kind.mistakes]
