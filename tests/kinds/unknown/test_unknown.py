"""Solving for x. Each expected value comes from the algebra in its comment."""

import math
import re

import pytest
from helpers import answers, as_json, refusal, run, write

from impcalc import solve


@pytest.mark.parametrize(
    ("command", "solutions"),
    [
        ("gini 30 x = 0.42", [90 / 7, 70]),  # p is 0.7 or 0.3
        ("gini '30 x = 0.42'", [90 / 7, 70]),
        ("gini 30 x=0.42", [90 / 7, 70]),
        ("gini 30 x = 0.5", [30]),  # the maximum
        ("gini x = 0.32", [0.2, 0.8]),
        ("gini 0.25 x 0.3 = 0.645", [0.45]),  # the shares add to 1
        ("gini x% of 200 = 0.32", [20, 80]),
        ("score 'tpr (%)=x' 'fpr (%)=20' 'prevalence (%)=50' --given accuracy=0.75", [70]),
        ("score 'tpr (%)=45,60,95' 'fpr (%)=x,30,50' --given auroc=0.74", [20]),  # 0.8 − 0.3 × x/100
        ("gini x% = 0.42", [30, 70]),
        ("gini x% --given gini=599/180000", [1 / 6, 100 - 1 / 6]),  # 2 × 1/600 × 599/600
        ("score cum_exposure=0.5,0.8 cum_loss=x,0.6 --given lorenz_gini=0.34", [0.2]),  # 1 − 2(0.4x + 0.25)
        ("gini x x+10 = 0.48", [20]),  # p is 0.4
        ("gini k k+10 = 0.48", [20]),
        ("rss x-1 x 2x+1 --given mean=4", [3]),
        ('split age=1,2,3,4 y=2,4,x,12 "age < 2.5" = 25', [-16, 4]),  # (x + 6)²/4
        ('importance age=200 region=x income=80 --given "ranking=age > region > income"', [80, 200]),
        ("gini x 100-x = 0.18", [10, 90]),
        ("error x of 40 = 0.25", [10, 30]),
        ("rss 2 4 x = 8", [0, 6]),  # x² − 6x = 0
        ("rss 2 4 x = 10", [3 - math.sqrt(12), 3 + math.sqrt(12)]),  # x² − 6x − 3 = 0
        ("rss 2 4 x --given mean=5", [9]),
        ("rss n=10 sum=50 sumsq=x = 40", [290]),
        ("gini n=60 gini=0.4 / n=40 gini=x --given weighted=0.3", [0.15]),
        ("boost --outputs 100,80 --shrinkage x --given prediction=36", [0.2]),
        ("bag --rounds x --variance 4 --correlation 0.5 = 2.04", [50]),  # 2 + 2/B
        ("split levels=x = 31", [6]),
        ("bag n=x = 0.349", [10]),  # 0.9¹⁰ is 0.3487, and (10/11)¹¹ is 0.3505
    ],
)
def test_every_solution_in_rising_order(command, solutions):
    assert answers(command)["x"] == pytest.approx(solutions, rel=1e-8)


def test_the_solution_is_put_back_and_whole_counts_are_named():
    text = run("gini 30 x = 0.42").prose
    assert "x is 70. The other root, 12.8571, is not a whole count." in text
    assert "x is 30, to the digits given" in run("entropy 10 x = 0.5623").prose


def test_an_answer_that_holds_over_a_range():
    # 3 leaves beat 4 from α = 5, and lose to 2 from α = 15.
    write("sizes: {1: 100, 2: 60, 3: 45, 4: 40}\nalpha: x\ngiven: {best.leaves: 3}")
    assert solve("p.yaml")["x"] == [5, 15]
    assert "5 ≤ x < 15" in run("solve p.yaml").prose


def test_x_in_a_file_with_choices_and_a_second_step():
    write("node: [30, x]\ngiven: {gini: 0.42}\nask: x\nchoices: {A: 50, B: 70, C: 90}")
    found = solve("p.yaml")
    assert (found["choice"], found["error"]) == ("B", pytest.approx(0.3))


def test_your_own_answer_is_checked():
    assert run("gini 30 x = 0.42 --mine 70").status == 0
    # p(1 − p) = 0.09 at p = 0.1.
    assert "half-gini" in as_json("gini 10 x = 0.09 --mine x.2=90")["mine"]["consistent_with"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("gini 30 x = 0.7", "from 0 to 0.5"),
        ("rss 2 4 x = 1", "at least 2"),
        ("gini 30 x", "= VALUE"),
        ('split age=1,2,3,4 y=2,4,x,12 --given "best = age < 2.5"', "--given age.rss.cut=2.5"),
        ("gini 30 70 = 0.42", "No number is unknown"),
        ("node 30 x = 0.42", "--given"),
        ("gini 30 x --given nosuch=1", "nosuch"),
        (
            "entropy 3 5 --base x --given entropy=0.6616",
            "--base: This takes only a few set values",
        ),  # it is e
        ("split 3 5 / 4 1 --measure x --given 0.3", "cannot be x"),
    ],
)
def test_refusal(command, said):
    assert said in refusal(command)


@pytest.mark.parametrize(
    ("command", "letter", "values"),
    [
        ("gini p 1-p = 0.32", "p", [0.2, 0.8]),
        ("gini 30 ? = 0.375", "x", [10, 90]),
        ("rss 2 4 k = 8", "k", [0, 6]),
    ],
)
def test_any_lone_letter_is_the_unknown(command, letter, values):
    assert answers(command)["x"] == pytest.approx(values)
    prose = run(command).prose
    assert f"{letter} is {values[0]} or {values[1]}." in prose


def test_shares_are_not_called_counts():
    assert "count" not in run("gini x 1-x = 0.32").prose


def test_a_value_that_no_decrease_reaches_is_the_weighted_impurity():
    prose = run("gini 20 x / 10 30 = 0.353846").prose  # 23/65, with x = 5
    assert "weighted Gini index in terms of x" in prose
    assert "x is 5, to the digits given" in prose


def test_with_no_stated_answer_x_marks_what_the_other_figures_give():
    assert "same at α = 25" in run("prune leaves=7,4 rss=210,285 alpha=x").prose
    assert "true positives is 45" in run("score tp=x fn=15 fp=3 tn=9 sensitivity=0.75").prose


def test_one_measure_of_a_node_gives_the_others():
    assert "With x = 0.22, the error rate is 0.22." in run("node x --given gini=0.3432").prose


def test_a_measure_is_never_a_class():
    assert answers("error gini=0.42")["error"] == pytest.approx(0.3)
    assert "error rate is 0.3" in run("error gini=0.42").prose
    assert run("error gini=0.42 --mine 0.3").status == 0
    assert run("gini gini=0.4 / gini=0.2").status == 2


@pytest.mark.parametrize(
    ("command", "solutions"),
    [
        ("rss 1000 1002 x = 2.5", [1001 - math.sqrt(0.75), 1001 + math.sqrt(0.75)]),  # 2 + ⅔(x − 1001)²
        ("error 30 x = 0.2", [7.5, 120]),  # x/(30 + x) below 30, and 30/(30 + x) above
        ("gini 8 2 / x 8 --given weighted=0.32", [2, 32]),  # the right child is 1 to 4, as the left is
        ("boost 1500 1400 1270 lambda=x = 667.2", [0.16]),
        ('tree "if credit <= 600 then 9 else if credit < 700 then 7 else 9" credit=x = 7', [600, 700]),
        ('tree "if year < 2018 then 9 else if year < 2020 then 7 else 4" year=x = 7', [2018, 2020]),
        ('tree "if a < 5.0001 then 9 else if a < 5.0002 then 7 else 9" a=x = 7', [5.0001, 5.0002]),
        ("split levels=x = 30", [1 + math.log2(31)]),
        ("bag p=x --given mtry.classification=3.50", [12.25]),
        ("bag n=x --given out_of_bag=0.3487", [10]),  # 0.9¹⁰ = 0.34868
    ],
)
def test_close_roots_narrow_ranges_and_pieces(command, solutions):
    assert answers(command)["x"] == pytest.approx(solutions, rel=1e-10)


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (
            "gini 30 x = 0.42",
            [
                "60x = 0.42(x + 30)²",
                "0.42x² − 34.8x + 378 = 0",
                "x = (34.8 ± √(34.8² − 4 × 0.42 × 378)) / (2 × 0.42)",
                "Reject 12.8571: a count is a whole number.",
            ],
        ),
        ("boost 1500 1400 1270 lambda=x = 667.2", ["4170x = 667.2", "x = 667.2/4170 = 0.16"]),
        ("bag B=x variance=25 rho=0.4 = 10.7", ["10x + 15 = 10.7x", "10.7143 at 21 and 10.6818 at 22"]),
        ("error 10 20 x = 0.55", ["x + 10 = 0.55(x + 30)", "30 = 0.55(x + 30)"]),
        ("error 30 10 x = 0.2", ["Reject -2.5: a count cannot be negative."]),  # (x + 10)/(x + 40)
        ("rss n=10 sum=x sumsq=290 = 40", ["x² = 250/0.1 = 2500"]),
        ("prune leaves=1,2,4 rss=900,600,450 alpha=x --given best.leaves=2", ["2x + 600 = 4x + 450"]),
        (
            "score prevalence=x sensitivity=0.9 specificity=0.8 --given precision=0.5",
            ["2) 5.5x = 1"],
        ),
        ("gini 30 100-x = 0.42", ["30 / (130 − x)"]),
        ('rss 3 5 / 10 x --given "decrease >= 64"', ["x² + 134 − (x + 18)² / 4", "(x = 14) = 74 − 10 = 64"]),
        ("gini 20 x = 0.4082", ["x is 8 or 50, to the digits given"]),  # 20/49 at both
        ("bag 0.3 0.6 0.7 x --classes a,b --given vote=a", ["The vote is a tie between a and b"]),
        ("score actual=60,90 A=70,100 B=60,x --given mse.best=B", ["75.8579 < x < 104.1421"]),  # 90 ± √200
        ("entropy 10 x = 0.5623", ["no closed form", "31 0.5555 too low"]),
        ("gini 20 x / 10 30 --given decrease=0.1", ["degree 3", "8 0.1044"]),
    ],
)
def test_the_working_is_that_of_a_study_manual(command, lines):
    prose = run(command).prose
    assert [line for line in lines if line not in prose] == []


def test_the_usual_problem_fits_on_one_screen():
    assert run("gini 30 x = 0.42").out.count("\n") <= 24


@pytest.mark.parametrize(
    ("form", "typeset"),
    [("latex", r"\frac{34.8 \pm \sqrt{"), ("markdown", r"60x &= 0.42(x + 30)^{2}"), ("html", "<msqrt>")],
)
def test_the_algebra_is_typeset(form, typeset):
    assert typeset in run("gini 30 x = 0.42 --format", form).out


def test_with_no_closed_form_the_options_are_tried():
    write("node: [10, x]\ngiven: {entropy: 0.5623}\nask: x\nchoices: {A: 20, B: 30, C: 40}")
    assert "try the options" in run("solve p.yaml").prose
    assert solve("p.yaml")["choice"] == "B"


@pytest.mark.parametrize(
    ("given", "least", "most"),
    [("variance <= 10.7", 22, None), ("<= 10.6", 25, None), ("< 10.6", 26, None), ("variance ≥ 10.7", 1, 21)],
)
def test_an_inequality_gives_the_least_and_the_greatest_count(given, least, most):
    found = answers("bag B=x variance=25 rho=0.4 --given", given)  # 10 + 15/B
    assert (found["x.least"], found.get("x.most")) == (least, most)


@pytest.mark.parametrize(
    ("command", "right", "wrong"),
    [
        ("prune leaves=1,2,4 rss=900,600,450 alpha=x --given best.leaves=2", [75, 100, 299.9], [74, 300]),
        ('tree "if age < 25 then 9.2 else 4.1" age=x = 9.2', [24.99, -3], [25]),
        ('tree "if age <= 25 then 9 else if age < 28 then 7 else 9" age=x = 9', [25, 28], [26]),
        ("bag B=x variance=25 rho=0.4 = 10.7", [21.43, 22], [21, 23]),
        ('bag B=x variance=25 rho=0.4 --given "variance <= 10.7"', [22, 500], [21]),
        ("entropy 10 x = 0.5623", [30], [31, 3]),
        ("gini x 20 30 = 0.66", [22, 26, 31], [21, 32]),  # never quite 0.66, but from 0.655 at these
        ("gini x 10 / 20 30 --given decrease=0", [6.67], [7]),  # 7 does not pass 0, which is the least
    ],
)
def test_your_own_x_is_right_anywhere_within_a_range(command, right, wrong):
    verdicts = {x: as_json(command, f"--mine={x}")["mine"]["correct"] for x in (*right, *wrong)}
    assert [x for x, is_correct in verdicts.items() if is_correct] == right


def test_no_x_is_claimed_only_where_formulas_show_it():
    assert "No x makes" in refusal("rss 2 4 x = 1")
    assert "never reaches 10" in refusal("bag B=x variance=25 rho=0.4 = 10")
    assert "only ever 9.2 or 4.1" in refusal('tree "if age < 25 then 9.2 else 4.1" age=x = 5')
    assert "A search found no x" in refusal("entropy 10 x = 0.8")


def test_a_narrow_range_that_lies_at_no_figure():
    # 2 leaves beat 1 below α = 300, and 4 above α = 299.999.
    found = answers("prune leaves=1,2,4 rss=1500,1200,600.002 alpha=x --given best.leaves=2")
    assert found["x"] == [299.999, 300]


@pytest.mark.parametrize(
    "command",
    [
        "gini n=x p=0.4 / n=40 p=0.15 --given weighted=0.6",  # each child is at most 0.5
        "rss n=30 mean=1200 / n=20 mean=x = -1",
        "prune leaves=1,2,4 rss=900,x,450 alpha=100 --given best.leaves=3",
        "score tp=x fn=15 fp=3 tn=9 --given sensitivity=1",  # x / (x + 15)
        "bag p=16 m=x strong=2 = 0.95",  # at most 15/16 × 14/15
        "boost 1500 1400 lambda=x = 5000",  # at most 2900
    ],
)
def test_no_x_is_proved_in_every_kind(command):
    assert re.search("No (whole )?x makes", refusal(command))


def test_a_cell_of_a_table_is_only_searched():
    assert "A search found no x" in refusal("split age=1,2,3,4 y=3,5,x,12 --given rss.decrease=1")


@pytest.mark.parametrize(
    ("command", "solutions"),
    [
        # The cut at 3.5 gives (x − 28)²/12, and that at 2.5 gives (x + 4)²/4.
        ("split age=1,2,3,4 y=3,5,x,12 --given rss.decrease=49", [28 - math.sqrt(588), 10]),
        # The cut at 2.5 gives (x + 6)²/4, which that at 3.5 matches where 3(x + 6)² = (x − 30)².
        ("split age=1,2,3,4 y=2,4,x,12 --given cut=2.5", [-24 - math.sqrt(972), -24 + math.sqrt(972)]),
        ("score actual=1,2,3 predicted=1,x,4 --given mse=1", [2 - math.sqrt(2), 2 + math.sqrt(2)]),
    ],
)
def test_an_irrational_root_in_a_table(command, solutions):
    assert answers(command)["x"] == pytest.approx(solutions, rel=1e-12)


def test_a_formula_that_holds_on_two_ranges_is_worked_once():
    prose = run("split age=1,2,3,4 y=3,5,x,12 --given rss.decrease=49").prose
    assert prose.count("0.25x² + 2x − 45 = 0") == 1


def test_x_in_a_printed_confusion_matrix():
    write("          Reference\nPrediction no yes\n       no  40   x\n       yes  4  10\n", "m.txt")
    assert answers("score m.txt --positive yes --given sensitivity=0.625")["x"] == [6]


def test_x_is_no_level():
    assert "region has levels" in refusal('tree "if region in East, West then 7 else 4" region=x = 7')


def test_a_tie_at_an_irrational_x():
    # With Σy² fixed, the larger Σ (Σy)²/n wins: A has 0/1 + 36/3, and B has x²/2 + (6 − x)²/2.
    write("""
        measure: rss
        splits:
          A: [{n: 1, sum: 0, sum_squares: 0}, {n: 3, sum: 6, sum_squares: 100}]
          B: [{n: 2, sum: x, sum_squares: 50}, {n: 2, sum: 6-x, sum_squares: 50}]
        given: {rss.best: "A, B"}
    """)
    assert solve("p.yaml")["x"] == pytest.approx([3 - math.sqrt(3), 3 + math.sqrt(3)])


def test_the_size_of_a_parent_is_that_of_its_children():
    write("""
        measure: gini
        parent: {n: x, impurity: 0.5}
        left: {n: 80, impurity: 0.4}
        right: {n: 20, impurity: 0.4}
        given: {gini.decrease: 0.1}
    """)
    assert solve("p.yaml")["x"] == [100]


def test_an_answer_that_does_not_depend_on_x():
    assert "does not tell what x is" in run("gini x 2x = 0.4444").prose


def test_another_answer_says_which_root_it_is_for():
    assert "With x = 6 it is 4" in run("rss 2 4 x = 8 --ask mean").prose


def test_a_rate_that_the_other_rates_give():
    # 0.7p + 0.9(1 − p) = 0.85
    assert answers("score sensitivity=0.7 specificity=0.9 accuracy=0.85 prevalence=x")["prevalence"] == 0.25


def test_a_count_that_the_other_figures_fix():
    write("parent: [100, 300]\nleft: [80, x]\nright: [20, 183]\nmeasure: gini\ngiven: {gini.parent: 0.375}")
    assert solve("p.yaml")["x"] == [117]


def test_an_answer_that_exists_only_for_some_x():
    # 2 leaves are on the path only if x is from 450 to 750, and then tie with 4 at (x − 450)/2.
    write("sizes: {1: 900, 2: x, 4: 450}\ngiven: {alpha.2: 75}")
    assert solve("p.yaml")["x"] == [600]


def test_the_rounds_that_boosting_needs():
    # One stump fits these exactly, so each round halves the residuals: 16 × (1 − 0.5^x) is 15 at x = 4.
    write("""
        data: {age: [1, 2], y: [0, 16]}
        target: y
        shrinkage: 0.5
        min_leaf: 1
        rounds: x
        records: {r: {age: 2}}
        given: prediction.r >= 15
    """)
    assert solve("p.yaml")["x.least"] == 4


def test_a_list_of_amounts_is_no_stated_answer():
    write("sizes: {1: 900, 2: x, 4: 450}\ngiven: path.alpha = 0, 75, 300")
    assert "single number" in refusal("solve p.yaml")


def test_an_entropy_near_its_greatest_has_two_close_roots():
    low, high = answers("entropy x = 0.693147")["x"]
    # Near p = 1/2, the entropy is ln 2 − 2(p − 1/2)².
    assert high - 0.5 == pytest.approx(math.sqrt((math.log(2) - 0.693147) / 2), rel=1e-5)
    assert low + high == pytest.approx(1)
    assert answers("entropy x = 0.69315")["x"] == [0.5]  # which is ln 2, rounded up


@pytest.mark.parametrize("given", ["rss <= 5", "<= 5"])
def test_the_rounds_that_bring_the_rss_down(given):
    # One stump fits these exactly, so the RSS after x rounds is 16² / 4^x.
    file = write("{data: {age: [1, 2], y: [0, 16]}, target: y, shrinkage: 0.5, min_leaf: 1, rounds: x}")
    assert answers("boost", file, "--given", given)["x.least"] == 3
    assert "in terms of x" not in run("boost", file, "--given", given).prose
