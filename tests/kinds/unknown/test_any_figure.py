"""Any figure of a drill question, once it is replaced by x, is found again from the answer.

`IMPCALC_FIGURES=10` tries more figures of each question.
"""

import os
import re
from copy import deepcopy
from fractions import Fraction
from functools import reduce
from operator import getitem
from random import Random

import pytest

from impcalc.kinds.task import read_task
from impcalc.practice.questions import question_of
from impcalc.practice.skills import SKILLS
from impcalc.working.blocks import value_of
from impcalc.working.numbers import Typed

FIGURES = int(os.environ.get("IMPCALC_FIGURES", "1"))
SHAPES = {
    f"{skill.id}/{shape.name}": (skill, shape)
    for skill in SKILLS.values()
    for shape in skill.shapes
    if not skill.is_conceptual
}
# These only draw or name things. A subtree's size is part of its answers' names.
NOT_FIGURES = {"figure", "classes", "base", "positive", "nsplit"}


def paths_to_figures(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_to_figures(item, (*path, key))
    elif re.fullmatch(r"-?\d+([./]\d+)?", str(value)) and NOT_FIGURES.isdisjoint(path):
        yield path


def with_x(keys, path):
    keys = deepcopy(keys)
    reduce(getitem, path[:-1], keys)[path[-1]] = "x"
    return keys


def cases(name):
    """The question with x for one of its figures, and that figure. None where the answer is not exact."""
    random = Random(name)
    file = question_of(*SHAPES[name], random).file
    keys = {key: value for key, value in file.items() if key not in ("choices", "expect", "ask", "question")}
    answer = None if "given" in file else read_task(keys).problem.solve().answers.get(file["ask"])
    value = None if isinstance(answer, list | tuple) else value_of(answer)
    paths = list(paths_to_figures(keys)) if isinstance(value, int | Fraction | str) else []
    for path in random.sample(paths, min(FIGURES, len(paths))):
        stated = {**with_x(keys, path), "given": {file["ask"]: str(value)}}
        yield stated, Fraction(str(reduce(getitem, path, keys)))


@pytest.mark.parametrize("kind", sorted({skill.kind for skill, _ in SHAPES.values()}))
def test_a_figure_is_found_again(kind):
    problems = [case for name, (skill, _) in SHAPES.items() if skill.kind == kind for case in cases(name)]
    assert problems
    for stated, figure in problems:
        solution = read_task(stated).problem.solve()
        assert solution.answers["x"].accepts(Typed(figure, Fraction(0), "")), stated
        assert list(solution.working(False)) and list(solution.verdict())
