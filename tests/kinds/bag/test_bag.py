"""Bagging, given and fitted."""

import math
import os

import numpy as np
import pytest
from helpers import answers, refusal, run, sample, write
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from impcalc import solve
from impcalc.core.fitting import forest


def test_given_predictions():
    assert answers("bag --predictions 410,380,455")["mean"] == 415
    assert answers("bag --predictions no,Yes,yes")["vote"] == "Yes"
    assert answers("bag --predictions 'No Yes Yes'")["vote"] == "Yes"
    assert "a tie between a and b" in run("bag --predictions a,b --ask vote").prose


def test_out_of_bag_classes():
    rows = {"a": ["x", None, "x", "y"], "b": [None, "y", None, None], "c": [None] * 4}
    found = solve({"oob": rows, "actual": {"a": "x", "b": "x", "c": "y"}})
    assert found == {"oob.a": "x", "oob.b": "y", "oob.c": "undefined", "oob.error": 0.5}


def test_formulas():
    assert answers("bag --rows 1000000000")["in_bag"] == pytest.approx(1 - math.exp(-1))
    assert answers("bag --rows 3")["in_bag"] == pytest.approx(19 / 27)
    assert answers("bag --p 36") == {"mtry.classification": 6, "mtry.regression": 12}
    assert "only 4 predictors" in refusal("bag --p 4 --mtry 5")
    assert "number of trees" in refusal("bag --variance 4")


@pytest.mark.parametrize("classes", [True, False])
def test_out_of_bag_error_is_near_that_of_scikit_learn(classes):
    x, y, problem = sample(600, classes)
    found = solve({**problem, "kind": "bag", "rounds": 200, "mtry": 2})
    kind = RandomForestClassifier if classes else RandomForestRegressor
    peer = kind(200, max_features=2, oob_score=True, random_state=0).fit(x, y)
    error = 1 - peer.oob_score_ if classes else np.mean((peer.oob_prediction_ - y) ** 2)
    assert found["oob.error"] == pytest.approx(error, abs=0.02)
    assert [found[f"share.x{j}"] for j in range(5)] == pytest.approx(peer.feature_importances_, abs=0.02)


def test_a_seed_repeats_on_any_number_of_cores(monkeypatch):
    problem = {**sample(200, True)[2], "kind": "bag", "rounds": 40, "mtry": 2}
    monkeypatch.setattr(forest, "_BATCH", 1000)
    results = []
    for cores in (1, 2, 7):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        results.append(solve(problem))
    assert results[0] == results[1] == results[2] != solve({**problem, "seed": 2})


def test_a_forest_with_levels_gaps_and_records():
    zones = ["a", "b", "c", "d"] * 30
    data = {
        "zone": zones,
        "x": [None if k % 7 == 0 else k for k in range(120)],
        "y": ["pqrp"["abcd".index(z)] for z in zones],
    }
    found = solve(
        {"kind": "bag", "data": data, "target": "y", "rounds": 30, "records": {"r": {"zone": "C", "x": None}}}
    )
    assert (found["oob.error"], found["prediction.r"], found["ranking"]) == (0, "r", ["zone", "x"])


def test_a_forest_sends_a_value_on_the_cut_right():
    data = {"x": [0.1, 0.2] * 10, "y": ["a", "b"] * 10}
    assert (
        solve({"data": data, "target": "y", "rounds": 5, "records": {"r": {"x": 0.15}}})["prediction.r"]
        == "b"
    )


def test_a_probability_of_one_half_goes_to_the_first_class():
    found = solve({"probabilities": [0.5, 0.5, 0.5], "classes": ["a", "b"]})
    assert (found["vote"], found["average"]) == ("a", "a")


@pytest.mark.parametrize("classes", [True, False])
def test_a_forest_s_importance_is_on_the_scale_of_scikit_learn_s(classes):
    x, y, problem = sample(400, classes)
    found = solve({**problem, "kind": "bag", "rounds": 200, "max_depth": 2})
    peer = (RandomForestClassifier if classes else RandomForestRegressor)(
        200, max_features=None, max_depth=2, random_state=0
    ).fit(x, y)
    gains = np.mean([tree.tree_.compute_feature_importances(normalize=False) for tree in peer], axis=0)
    assert found["mean.x0"] == pytest.approx(gains[0] * (1 if classes else 400), rel=0.08)


@pytest.mark.parametrize(("larger", "smaller"), [(1, 9), (9, 1)])
def test_in_a_forest_a_missing_value_follows_the_larger_child(larger, smaller):
    data = {"x": [larger] * 80 + [smaller] * 20, "y": [10] * 80 + [50] * 20}
    found = solve({"kind": "bag", "data": data, "target": "y", "rounds": 20, "records": [{"x": None}]})
    assert found["prediction.1"] == 10


def test_a_forest_predicts_the_mean_of_its_trees_and_scores_only_rows_left_out():
    # With no split to make, a tree is its sample's mean. A row left out is then predicted by the other one.
    found = solve({"kind": "bag", "data": {"x": [1, 1], "y": [2, 8]}, "target": "y", "records": [{"x": 1}]})
    assert found["oob.error"] == 36
    assert found["prediction.1"] == pytest.approx(5, abs=0.3)


def test_the_forest_with_the_least_out_of_bag_error_is_chosen():
    file = write("forests: {mtry: [2, 4, 8], oob: [0.21, 0.18, 0.19]}")
    assert answers("bag", file) == {"best.mtry": 4, "best.error": 0.18}
    assert "Choose m = 4, with an out-of-bag error of 0.18." in run("bag", file).prose
    tied = write("forests: {rounds: [500, 100, 50], oob: [7, 7, 9]}")
    assert answers("bag", tied)["best.rounds"] == 100
    assert "2 forests tie" in run("bag", tied).prose
    assert "a value for each" in refusal("bag", write("forests: {mtry: [2, 4, 8], oob: [0.2, 0.1]}"))


def test_the_gap_between_the_vote_and_the_mean_probability():
    assert answers("bag 0.1 0.6 0.7 0.8")["gap"] == pytest.approx(3 / 4 - 0.55)
