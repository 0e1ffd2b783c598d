"""Symbolic cuts, and from a partition to its tree."""

from random import Random

import pytest
from helpers import refusal, run, write

from impcalc import solve
from impcalc.core import trees
from impcalc.core.conditions import region_text
from impcalc.kinds.tree.random_trees import as_map, random_record, random_tree

PINWHEEL = ["a < 2 and b < 1", "a >= 2 and b < 2", "a >= 1 and b >= 2", "a < 1 and b >= 1"]
PINWHEEL.append("1 <= a < 2 and 1 <= b < 2")


def test_the_nesting_orders_symbols_whatever_their_names():
    found = solve({"tree": {"X < t1": {"X ≤ t₂": 1, "else": 2}, "else": 3}})
    assert [found[f"leaf.{k}.region"] for k in (1, 2, 3)] == ["X <= t2", "t2 < X < t1", "X >= t1"]
    found = solve({"tree": "x < 5\n  x < t\n    1\n    2\n  x < a\n    3\n    4"})
    assert [found[f"leaf.{k}.region"] for k in (2, 3)] == ["t <= x < 5", "5 <= x < a"]


def test_random_partitions_predict_as_their_trees_do():
    random, grids = Random(1), {"a": range(2, 40, 2), "b": range(2, 40, 2), "c": range(2, 40, 2)}
    for _ in range(20):
        tree = random_tree(random, grids, 6)
        records = [random_record(random, tree, grids) for _ in range(8)]
        regions = random.sample([(region_text(part), k) for k, part in enumerate(trees.regions(tree))], 6)
        found = solve({"regions": dict(regions), "records": records})
        wanted = solve({"tree": as_map(tree, range(6)), "records": records})
        assert (found["leaves"], found["recursive"]) == (6, "yes")
        assert all(found[f"prediction.{k}"] == wanted[f"prediction.{k}"] for k in range(1, 9))


@pytest.mark.parametrize(
    "regions",
    [
        {"R1": "X1 < t1, X2 < t2", "R2": "X1 < t1, X2 > t2", "R3": "X1 > t1"},
        "R1 = {X | X1 < t1, X2 < t2}\nR2 = {X | X1 < t1, X2 >= t2}\nR3 = {X | X1 >= t1}",
        ["0 <= X1 < t1 and 0 <= X2 < 4", "0 <= X1 < t1 and 4 <= X2 <= 9", "t1 <= X1 <= 9 and 0 <= X2 <= 9"],
    ],
)
def test_ways_to_write_regions(regions):
    found = solve({"regions": regions})
    assert (found["leaves"], found["first_split"]) == (3, "X1 < t1")


def test_regions_of_levels():
    regions = {"zone in A, B and age < 25": 1, "zone in A, B and age >= 25": 2, "zone is C": 3}
    assert solve({"regions": regions, "records": [{"zone": "B", "age": 25}]})["prediction.1"] == 2


def test_a_grid_has_two_first_splits():
    regions = [f"a {first} 1 and b {second} 2" for first in ("<", ">=") for second in ("<", ">=")]
    assert solve({"regions": regions})["first_split"] == "a < 1 or b < 2"


def test_no_tree_gives_a_pinwheel():
    assert solve({"regions": PINWHEEL}) == {"recursive": "no"}
    said = run("tree", write("\n".join(PINWHEEL), "t.txt")).prose
    assert "No tree" in said and "a < 2 R3" in said
    assert "No tree" in refusal("tree t.txt a=1 b=1")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("regions: {a < 1 and b < 1: 1, a >= 1: 2}", "a < 1 and b >= 1"),
        ("regions: {a < 2: 1, a >= 1 and b < 1: 2}", "overlap"),
        ("regions: {a < 2: 1, the others here: 2, old: 3}", "not a region"),
        ("tree: {x < t1: {x < t2: 1, else: 2}, else: {x < t2: 3, else: 4}}", "no order"),
        ("tree: {x < t1: 1, else: 2}\nrecords: [{x: 1}]", "t1 is a symbol"),
        ("tree: {x < t1: 1, else: 2}\ndata: {x: [1, 2]}", "t1 is a symbol"),
    ],
)
def test_refusal(text, said):
    assert said in refusal("tree", write(text))
