"""Conditions in signs and in words, and values that only resemble a level."""

import pytest
from helpers import answers, offered, refusal, run, write

from impcalc import solve
from impcalc.read.trees.tokens import AFTER_CUT, BEFORE_CUT

# Which of 24, 25 and 26 meet each phrase, by its plain meaning.
MEETING = {
    (24,): "less than 25, fewer than 25, younger than 25, lower than 25, smaller than 25, shorter than 25, "
    "earlier than 25, under 25, below 25, before 25, prior to 25, not at least 25, not 25 or more, < 25",
    (24, 25): "at most 25, up to 25, up to and including 25, less than or equal to 25, "
    "equal to or less than 25, at or below 25, at or under 25, on or before 25, 25 or less, 25 or fewer, "
    "25 or younger, 25 or under, 25 or below, 25 or lower, 25 or smaller, 25 or earlier, 25 or before, "
    "25 and under, 25 and below, 25 and younger, 25 at most, no more than 25, not greater than 25, "
    "not over 25, 25 years or less, <= 25, ≤ 25, =< 25, not > 25, between 3 and 25, from three to 25",
    (26,): "greater than 25, more than 25, older than 25, higher than 25, larger than 25, longer than 25, "
    "later than 25, over 25, above 25, after 25, exceeds 25, exceed 25, exceeding 25, in excess of 25, "
    "not at most 25, > 25",
    (25, 26): "at least 25, greater than or equal to 25, more than or equal to 25, "
    "equal to or greater than 25, equal to or more than 25, at or above 25, at or over 25, on or after 25, "
    "25 or more, 25 or older, 25 or over, 25 or above, 25 or higher, 25 or greater, 25 or larger, "
    "25 or later, 25 or after, 25 and over, 25 and above, 25 and older, 25 and up, 25 at least, 25 plus, "
    "25+, no less than 25, not under 25, 25 years of age or older, >= 25, ≥ 25, between 25 and 40",
}
PHRASES = [(phrase, met) for met, phrases in MEETING.items() for phrase in phrases.split(", ")]


def meeting(tree, name, values):
    found = solve({"tree": tree, "records": [{name: value} for value in values]})
    return tuple(value for k, value in enumerate(values, 1) if found[f"prediction.{k}"] == 1)


def both_ways(condition):
    """A tree on one line, and in YAML. `else` is left out of a range, which has two sides."""
    if condition.endswith("and 40"):
        rest = {"x < 25": 2, "x > 40": 2}
    elif condition.endswith(("3 and 25", "to 25")) and " from " in condition.replace("between", "from"):
        rest = {"x < 3": 2, "x > 25": 2}
    else:
        return [f"if {condition} then 1 else 2", {condition: 1, "else": 2}]
    branches = {condition: 1, **rest}
    return ["\n".join(f"{test}: {leaf}" for test, leaf in branches.items()), branches]


@pytest.mark.parametrize(("phrase", "met"), PHRASES)
def test_each_comparison_at_its_boundary(phrase, met):
    for tree in (*both_ways(f"x is {phrase}"), *both_ways(f"x {phrase}")[: phrase != "not > 25"]):
        assert meeting(tree, "x", (24, 25, 26)) == met


def test_every_phrase_of_the_grammar_is_tried_above():
    tried = {phrase.replace("25", "").strip() for phrase, _ in PHRASES}
    assert {*BEFORE_CUT, *AFTER_CUT} <= tried


@pytest.mark.parametrize(
    ("words", "met"),
    [
        *((words, "A") for words in ("is A", "equals A", "is equal to A", "is exactly A", "= A", "== A")),
        *(
            (words, "AB")
            for words in (
                "is A or B",
                "is in A, B",
                "in {A, B}",
                "is one of A, B",
                "is either A or B",
                "∈ A, B",
            )
        ),
        *(
            (words, "BC")
            for words in (
                "is not A",
                "isn't A",
                "is other than A",
                "other than A",
                "is anything but A",
                "≠ A",
            )
        ),
        *((words, "BC") for words in ("is different from A", "does not equal A", "is anything except A")),
        *(
            (words, "C")
            for words in ("is neither A nor B", "not in A, B", "is not in A, B", "is none of A, B", "∉ A, B")
        ),
    ],
)
def test_levels_in_words(words, met):
    for tree in both_ways(f"zone {words}"):
        assert meeting(tree, "zone", "ABC") == tuple(met)


@pytest.mark.parametrize(
    ("condition", "name", "values", "met"),
    [
        ("cars is more than one", "cars", (1, 2), (2,)),
        ("cars is two or more", "cars", (1, 2), (2,)),
        ("age does not exceed 25", "age", (25, 26), (25,)),
        ("age is over 25 and under 27", "age", (25, 26, 27), (26,)),
        ("years in force is under 3", "years in force", (2, 3), (2,)),
        ("profit and loss < 0", "profit and loss", (-1, 0), (-1,)),
        ("peril is Fire and Theft", "peril", ("Fire and Theft", "Hail"), ("Fire and Theft",)),
        ("status is paid in full", "status", ("paid in full", "late"), ("paid in full",)),
        ("band = under 25", "band", ("under 25", "older"), ("under 25",)),
        ("band in <25, 25-40", "band", ("<25", "41+"), ("<25",)),
    ],
)
def test_names_and_cuts_of_several_words(condition, name, values, met):
    assert meeting(f"{condition}: 1\nelse: 2", name, values) == met


def test_a_named_split_may_be_in_words():
    found = solve(
        {
            "data": {"age": [1, 2, 3, 4], "y": [1, 3, 8, 10]},
            "target": "y",
            "at": "age is two or less",
            "kind": "split",
        }
    )
    assert found["rss.children"] == 2 + 2


@pytest.mark.parametrize(
    "words",
    [
        "more than a few",
        "apart from A",
        "unlike A",
        "about 25",
        "well over 25",
        "all but A",
        "near the coast",
    ],
)
def test_unknown_words_of_comparison_are_no_level(words):
    assert f"'{words}' are not understood" in refusal("tree", f"if x is {words} then 1 else 2", "x=3")


@pytest.mark.parametrize("condition", ["x is A or z is B", "x < 1 or x > 5", "x is not between 1 and 5"])
def test_either_of_two_conditions_is_refused(condition):
    assert refusal("tree", f"if {condition} then 1 else 2", "x=3", "z=B")


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        ("is Male", "M"),
        ("is M", "male"),
        ("is Male", "man"),
        ("is Male", "Mlae"),
        ("is single", "unmarried"),
        ("is South", "S"),
        ("is Northeast", "NE"),
        ("is North-East", "northeast"),
        ("is Zone A", "A"),
        ("is sports car", "sports"),
        ("is married", "yes"),
        ("is yes", "smoker"),
        ("is several", "3"),
        ("= 2 or more", "2"),
        ("= other than A", "B"),
    ],
)
def test_a_value_that_resembles_a_level_is_asked_about(condition, value):
    problem = f'tree "if kind {condition} then 1 else 2" kind={value}'
    same, other = offered(problem)
    assert [answers(f"{problem} {option}")["prediction.1"] for option in (same, other)] == [1, 2]


@pytest.mark.parametrize(
    ("level", "value"),
    [
        ("Male", "Female"),
        ("Male", "F"),
        ("North", "South"),
        ("North", "Northeast"),
        ("Northeast", "Northwest"),
        ("urban", "suburban"),
        ("married", "unmarried"),
        ("unmarried", "married"),
        ("married", "single"),
        ("United", "Delta"),
        ("20s", "30s"),
        ("smoker", "non-smoker"),
        ("Zone 1", "Zone 2"),
        ("Class A", "Class B"),
        ("A", "AB"),
        ("N", "S"),
        ("1", "10"),
        ("yes", "no"),
        ("18-25", "30"),
        ("2 or more", "1"),
    ],
)
def test_a_value_that_is_clearly_another_takes_else(level, value):
    assert meeting({f"x = {level}": 1, "else": 2}, "x", (level, value)) == (level,)


def test_each_doubtful_value_has_its_own_question():
    problem = 'tree "if sex is Male and zone is South then 1 else 2" sex=M zone=S'
    assert offered(problem) == ["--reading m-is-male", "--reading m-is-another"]
    assert offered(f"{problem} --reading m-is-male") == ["--reading s-is-south", "--reading s-is-another"]


def test_an_ensemble_asks_too():
    write("shrinkage: 1\ntrees:\n- {sex = Male: 3, else: 5}\nrecords: {a: {sex: M}}")
    assert answers("boost p.yaml", *offered("boost p.yaml")[0].split())["prediction.a"] == 3


@pytest.mark.parametrize("target", ["", "target: y"])
def test_a_table_that_only_resembles_the_levels_is_refused(target):
    write(f"tree: {{sex = Male: 1, else: 2}}\ndata: {{sex: [M, F], y: [1, 2]}}\n{target}")
    assert "sex is 'M', but the tree writes 'Male'" in refusal("tree p.yaml")


@pytest.mark.parametrize("left", ["000", ",000", "0,000", ",500", "050", ""])
def test_a_dollar_that_the_shell_has_eaten(left):
    assert "$" in refusal("tree", f"if claim < {left} then 200 else 400", "claim=4000")


def test_a_file_or_a_date_may_start_with_a_zero():
    assert run("tree", write("zip < 02100: 1\nelse: 2\n", "t.txt"), "zip=02000").status == 0
    assert run("tree", "if day < 05 March 2021 then 1,000 else 0.001", "day=2021-03-04").status == 0


COVERING = [
    ("college or above", "PhD"),
    ("medium or higher", "high"),
    ("Medium And Up", "high"),
    ("Above Medium", "high"),
    ("B or better", "A"),
    ("A to C", "B"),
    ("A-C", "B"),
    ("Mon-Fri", "Tue"),
    ("Jan–Mar", "Feb"),
    ("weekend", "Sat"),
    ("non-urban", "rural"),
    ("unmarried", "single"),
    ("unmarried", "divorced"),
    ("20s", "25"),
    ("1.5-2.5", "2"),
]


@pytest.mark.parametrize(("level", "value"), COVERING)
def test_a_level_that_may_cover_the_value_is_asked_about(level, value):
    problem = f'tree "if kind is {level} then 9 else 4" kind={value}'
    assert [answers(f"{problem} {option}")["prediction.1"] for option in offered(problem)] == [9, 4]


@pytest.mark.parametrize(("level", "value"), COVERING[4:])
def test_a_table_with_such_a_value_is_refused(level, value):
    write(f"tree: {{kind = {level}: 9, else: 4}}\ndata: {{kind: [{value}, {value}]}}".encode())
    assert "Spell them alike" in refusal("tree p.yaml")


@pytest.mark.parametrize(
    ("level", "other"),
    [("non-urban", "urban"), ("Mon-Fri", "Sat-Sun"), ("A to C", "D to F"), ("self-employed", "retired")],
)
def test_such_a_level_still_takes_its_own_name_and_no_other(level, other):
    assert meeting({f"x = {level}": 1, "else": 2}, "x", (level, other)) == (level,)


@pytest.mark.parametrize(("age", "prediction"), [(20, 4), (30, 9), (41, 4)])
def test_else_lies_on_both_sides_of_a_range(age, prediction):
    assert answers(f'tree "if age between 25 and 40 then 9 else 4" age={age}')["prediction.1"] == prediction


@pytest.mark.parametrize("condition", ["25 <= age < 40", "age < 25 and zone is A"])
def test_the_counts_of_else_are_never_counted_twice(condition):
    assert "several leaves" in refusal(f'tree "if {condition} then 9 yes 3 no else 4 yes 7 no"')


def test_a_split_to_score_may_be_in_words():
    data = "split x=1,2,3,4 y=3,5,10,12"
    assert answers(data, "x at most 3") == answers(data, "x <= 3")
