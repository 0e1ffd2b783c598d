"""Headings that change what a column means. The values were worked out apart from impcalc."""

import pytest
from helpers import answers, offered, run, write


def table(text):
    return write(text.replace(" / ", "\n") + "\n", "t.txt")


@pytest.mark.parametrize(
    ("score", "actual", "yes", "no", "auroc"),
    [
        ("P(No)", "Actual", "Yes", "No", 0.75),
        ("P(Yes)", "Actual", "Yes", "No", 0.25),
        ("P(no claim)", "Claim", 1, 0, 0.75),
        ("P(no claim)", "Actual", 1, 0, 0.75),
        ("P(no claim)", "No claim", 1, 0, 0.25),
        ("P(claim)", "No claim", 1, 0, 0.75),
        ("P(claim)", "Claim", 1, 0, 0.25),
        ("P(Y=0)", "Y", 1, 0, 0.75),
        ("P(Y=1)", "Y", 1, 0, 0.25),
        ("Probability of renewal", "Lapsed", "Yes", "No", 0.75),
        ("Probability of renewal", "Renewed", "Yes", "No", 0.25),
        ("Probability of renewal", "Actual", "Yes", "No", 0.25),
        ("P(Y = 0 | X)", "Y", 1, 0, 0.75),
        ("P(class 0)", "Actual", 1, 0, 0.75),
        ("P(negative)", "Actual", 1, 0, 0.75),
        ("P(no purchase)", "Purchased", "Yes", "No", 0.75),
        ("P(purchase)", "Purchased", "Yes", "No", 0.25),
        ("P(stay)", "Left", "No", "Yes", 0.75),
        ("1 - p", "Actual", 1, 0, 0.75),
        ("Probability without age", "Claim", "Yes", "No", 0.25),
        ("Claim probability (no interactions)", "Claim", 1, 0, 0.25),
        ("Probability (depth=0)", "Claim", 1, 0, 0.25),
    ],
)
def test_a_probability_is_of_the_class_that_it_names(score, actual, yes, no, auroc):
    text = f"Policy  {score}  {actual} / 1  0.1  {yes} / 2  0.3  {yes} / 3  0.8  {no} / 4  0.2  {no}"
    assert answers("score", table(text))["auroc"] == auroc


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("Leaf  P(no claim)  Claim  No claim / 1  0.2  40  10 / 2  0.9  10  40", "auroc", 0.8),
        ("Leaf  Policies  No claim / 1  100  90 / 2  100  40", "sensitivity", 60 / 70),
        ("Leaf  Yes  No  Total / 1  10  90  100 / 2  60  40  100 / Total  70  130  200", "precision", 0.6),
        ("Decile  % of exposure  % of losses / 1  50  20 / 2  30  30 / 3  20  50", "lift", 2.5 / 0.4),
        ("Predicted  Actual  Count / Yes  Yes  0 / Yes  No  10 / No  Yes  5 / No  No  5", "accuracy", 0.25),
        ("Quintile  Customers  Complaints / 1  200  10 / 2  200  26 / 3  100  30", "lift", 0.3 / 0.05),
        ("Quartile  Actual / Q2  100 / Q1  50 / Q4  300 / Q3  200", "lift", 6),
        ("Risk band  Actual / High  300 / Low  50 / Medium  100", "lift", 6),
    ],
)
def test_a_table_is_read_by_its_headings(text, name, value):
    assert answers("score", table(text))[name] == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Policy  Probability  Actual / 1  70  Yes / 2  40  Yes / 3  30  No", "--threshold 0.5"),
        ("Policy  Probability  Actual / 1  0.7  Yes / 2  0.4  Yes / 3  0.3  No", "--threshold 50"),
        ("Policy  Prediction  Correct? / 1  Yes  Yes / 2  No  Yes / 3  Yes  No", ""),
        ("Policy  Prediction  Misclassified / 1  1  0 / 2  0  0 / 3  1  1", ""),
        ("Policy  Predicted  Actual minus predicted / 1  100  10 / 2  200  100 / 3  300  200", ""),
        ("Policy  Predicted  Age / 1  100  30 / 2  200  40 / 3  300  50", ""),
        ("Policy  Predicted  Actual  Model year / 1  100  90  2010 / 2  200  300  2005", ""),
        ("Leaf  Policies  Cumulative claims / 1  100  10 / 2  200  50 / 3  100  90", ""),
        ("Cumulative exposure  Cumulative losses / 25%  100 / 50%  300 / 75%  600", ""),
        ("Cumulative % of policies  Cumulative average loss / 25%  100 / 50%  150 / 100%  200", ""),
    ],
)
def test_a_column_is_not_taken_for_what_it_is_not(text, options):
    result = run(f"score {options}", table(text))
    assert (result.status, result.out) == (2, "")


@pytest.mark.parametrize(
    ("text", "options", "auroc"),
    [
        ("P(stay)  Left / 0.1  Yes / 0.3  Yes / 0.8  No / 0.2  No", "", 0.75),
        ("P(stay)  Outcome / 0.1  Left / 0.3  Left / 0.8  Stayed / 0.2  Stayed", "--positive Left", 0.75),
        ("Leaf  P(stay)  Stayed  Left / 1  0.2  10  40 / 2  0.9  40  10", "--positive Left", 0.8),
    ],
)
def test_backward_probabilities_of_an_unknown_class_are_asked_about(text, options, auroc):
    command = f"score {table(text)} {options}"
    found = {option: answers(f"{command} {option}")["auroc"] for option in offered(command)}
    assert found == pytest.approx({"--reading same": 1 - auroc, "--reading opposite": auroc})


def test_a_typed_probability_is_no_class():
    assert answers('score "P(no claim)=0.1,0.3,0.8,0.9" claim=1,1,0,0')["auroc"] == 1


def test_options_may_name_the_columns_of_bins():
    file = table("Quintile  Shoppers  Returns / 1  200  10 / 2  200  26 / 3  100  30")
    assert answers("score --target Returns --exposure Shoppers --reading totals", file)["lift"] == 6


def test_leaves_are_never_offered_as_classes():
    text = "Leaf  Stayed  Left / 1  50  50 / 2  90  10"
    assert offered("score", table(text)) == ["--positive Stayed", "--positive Left"]
