"""Boosting as a candidate types or pastes it. The values were worked out apart from impcalc."""

import pytest
from helpers import answers, refusal, run, write
from solving import assert_gives


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("--lambda 0.1 5 3 -2", {"prediction": 0.6}),
        ("800 740 660 lambda=0.1 y=950", {"prediction": 220, "residual": 730}),
        ("current=100 tree=20 actual=130 λ=0.1", {"prediction": 102, "residual": 28}),
        ("f0=50 f1=10 f2=-4 --lambda 0.5", {"prediction": 53}),
        ("outputs=5,3 --lambda 0.5", {"prediction": 4}),
        ("residual=30 tree=20 --lambda 0.1", {"residual": 28}),
        ("20 residual=30 actual=130 --lambda 0.1", {"prediction": 102, "residual": 28}),
        ("actual=10,20 tree1=8,18 tree2=6,15 --lambda 0.2", {"rss.1": 339.52, "rss.2": 231.4}),
        ("8 6 / 18 15 actual=10,20 --lambda 0.2", {"rss.2": 231.4}),
        ("y=10,20 prediction=12,16 tree=-2,4 --lambda 0.5", {"prediction.2": 18, "rss.1": 5}),
        ("y=10,20 tree=-4,4 start=mean --lambda 0.5", {"prediction.1": 13, "rss.1": 18}),
        ("residuals=4,-2 tree=3,-3 --lambda 0.5", {"residual.1": 2.5, "rss.1": 6.5}),
        ("x=1,2,3,4 y=2,4,8,14 --lambda 0.5 --trees 2", {"rss.2": 23.1667}),
        ("x=1,2,3,4 y=2,4,8,14 lambda=0.5 B=2 d=1", {"rss.2": 23.1667}),
    ],
)
def test_line(line, wanted):
    assert_gives(f"boost {line}", wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Tree  Output\n1  50\n2  30\n3  -20", {"prediction": 30}),
        ("Tree 1: 50\nTree 2: -30", {"prediction": 10}),
        ("Round  1  2\nPrediction  50  30", {"prediction": 40}),
        ("Obs  Actual  Tree 1  Tree 2\nA  10  8  6\nB  20  18  14", {"prediction.B": 16, "rss.2": 25}),
        ("Obs  y  Current prediction  Tree output\n1  10  12  -2\n2  20  16  4", {"rss.1": 5}),
        ("Tree  A  B\n1  8  18\n2  6  14", {"prediction.A": 7}),
    ],
)
def test_pasted(text, wanted):
    write(text.encode(), "t.txt")
    assert_gives("boost t.txt --lambda 0.5", wanted)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("5 3", "--lambda"),
        ("5 3 lamda=0.1", "'lamda'"),
        ("20 start=100 actual=130 residual=10 --lambda 0.1", "actual − prediction"),
        ("5 3 start=mean --lambda 0.1", "--start"),
    ],
)
def test_refusal(line, said):
    assert said in refusal(f"boost {line}")


@pytest.mark.parametrize(
    "text",
    [
        "Tree  Split  Left value  Right value\n1  x < 3  12  8\n2  x < 5  2  -1\n",
        "Tree Split Left Right\n1 x < 3 12 8\n2 x<5 2 -1\n",
        "Stump,Variable,Cutpoint,Left,Right\n1,x,3,12,8\n2,x,5,2,-1\n",
        "Condition | If false | If true\nx < 3 | 8 | 12\nx < 5 | -1 | 2\n",
    ],
)
def test_a_table_of_stumps(text):
    assert_gives(f"boost {write(text, 't.txt')} x=4 lambda=0.5", {"prediction.1": 5})


@pytest.mark.parametrize("problem", ["5 3", "--outputs 5,3", "5 3 actual=2"])
def test_a_target_without_a_table_is_refused(problem):
    assert "--target" in refusal(f"boost {problem} --lambda 0.1 --target y")


def test_a_small_table_is_answered_with_fitted_values_and_residuals():
    prose = run("boost x=1,2,3,4 y=5,7,16,20 lambda=0.2 B=1").prose
    assert "fitted values are 1.2, 1.2, 3.6, 3.6. The residuals are 3.8, 5.8, 12.4, 16.4." in prose


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("b  Prediction of tree b\n1  120\n2  80\n3  -30\n", {"prediction": 17}),
        (
            "i  x  y  f1(x)  f2(x)\n1  2  10  8  6\n2  5  20  18  15\n",
            {"residual.1": 8.6, "residual.2": 16.7},
        ),
    ],
)
def test_the_textbook_s_headings(text, wanted):
    assert_gives(f"boost {write(text, 't.txt')} lambda=0.1", wanted)


def test_the_start_in_symbols():
    assert_gives("boost y=100 f=80 tree=15 lambda=0.2", {"residual": 17})
    assert_gives("boost x=1,2,3,4 y=2,4,8,14 lambda=0.1 B=1 f0=7", {"prediction.4": 7.7})


def test_a_new_observation_is_no_row_of_the_table():
    shown = run("boost x=1,2,3,4 y=5,8,20,26 --lambda 0.2 --trees 2 --record x=4").prose
    assert shown.count("The prediction starts at 0") == 1
    assert "f(row 1)" not in shown


@pytest.mark.parametrize("line", ["d=2 B=100", "--d 2 --trees 100"])
def test_the_size_of_the_model(line):
    assert_gives(f"boost {line}", {"leaves": 3, "total_splits": 200, "total_leaves": 300})


def test_a_start_for_each_row_is_never_read_as_one_number():
    assert answers("boost 8 / 18 --start 10,20 --lambda 0.5")["prediction.2"] == 20 + 0.5 * 18
    assert answers("boost 8 / 18 --start '100 200' --lambda 0.5")["prediction.1"] == 100 + 0.5 * 8
    assert 'write "100 200"' in refusal("boost 8 / 18 --start 100,200 --lambda 0.5")
