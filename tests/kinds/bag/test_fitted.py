"""A forest fitted to a table."""

import pytest
from helpers import answers, refusal, run

TYPED = "bag x=1,2,3,4,5,6 z=3,1,4,1,5,9 y=2,4,8,14,15,20 --trees 20"


def test_the_output_is_short_and_the_charts_wait_for_full():
    short = run(TYPED)
    assert len(short.out.splitlines()) < 26
    assert "out-of-bag mean squared error" in short.prose
    assert "error by round" not in short.prose
    assert "error by round" in run(f"{TYPED} --full").prose


def test_an_asked_error_leaves_out_the_importance():
    assert "relative" in run(TYPED).prose
    assert "relative" not in run(f"{TYPED} --ask oob.error").prose


FOUR = "bag a=1,2,3,4,5,6 c=3,1,4,1,5,9 e=2,7,1,8,2,8 g=1,4,1,4,2,1 y=2,4,8,14,15,20 --trees 20"


@pytest.mark.parametrize(("rule", "m"), [("sqrt", 2), ("sqrt(p)", 2), ("p/3", 1), ("p", 4)])
def test_m_as_a_rule(rule, m):
    assert answers(FOUR, f"m={rule}") == answers(FOUR, "--m", rule) == answers(FOUR, f"m={m}")


def test_the_rule_for_m_is_worked_and_checked():
    assert "m = √4 = 2." in run(FOUR, "m=sqrt").prose
    assert "only 4 predictors" in refusal(FOUR, "m=√25")
    assert "m=2 for the nearest, or m=1" in refusal(FOUR, "m=sqrt", "--exclude", "g")
