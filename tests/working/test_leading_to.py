"""The general rules by which the working for one answer comes from its expression."""

from dataclasses import dataclass

from helpers import run

from impcalc.working.blocks import Steps, Table, first_steps, note, say
from impcalc.working.expr import Quantity, Stated, total
from impcalc.working.solution import Grounded, SelfSolving, answers_of

A, B = Quantity("a", Quantity("x", 1) + 1), Quantity("b", Quantity("y", 2) + 1)
DOUBLE = Quantity("double", 2 * A)
READ = note("Read as two figures.")


@dataclass(frozen=True)
class Made(SelfSolving):
    given: dict
    blocks: tuple = ()
    start: tuple = ()

    title = "Made for a test"
    headline = ("it",)

    def find_answers(self):
        return dict(self.given)

    def opening(self, full=False):
        return self.start

    def working(self, full):
        return [*self.start, *self.blocks]

    def verdict(self):
        return []


def leading_to(answer, *blocks, start=()):
    return Made({"it": answer}, blocks, start).leading_to("it")


def test_other_steps_go_with_their_sentences():
    on_a, on_b = say("First a:", about=[A]), say("Then b:", about=[B])
    usual = [READ, on_a, Steps([A, DOUBLE]), on_b, Steps([B])]
    assert leading_to(A, *usual) == [READ, on_a, Steps([A])]
    assert leading_to(B, *usual) == [READ, on_b, Steps([B])]


def test_lacking_steps_are_added_in_the_order_of_the_formula():
    gap = Quantity("gap", B - A)
    assert leading_to(gap, Steps([A])) == [Steps([B, A, gap])]


def test_a_table_keeps_the_rows_and_columns_that_are_used():
    table = Table(["row", "first", "second"], [["1", A, B], ["2", B, DOUBLE]])
    half = Quantity("half", A / 2)
    assert leading_to(half, table) == [Table(["row", "first"], [["1", A]]), Steps([half])]


def test_an_answer_that_a_cell_works_out_is_not_worked_again():
    table = Table(["row", "value"], [["1", Stated(A, substituted=True)]])
    assert leading_to(A, table) == [table]


def test_the_opening_stays_whole():
    table = Table(["row", "value"], [["1", A], ["2", B]])
    assert leading_to(DOUBLE, Steps([B]), start=(table,)) == [table, Steps([DOUBLE])]


def test_the_note_on_a_long_list_stays_only_with_all_of_the_list():
    many = [Quantity("r", Quantity("y", k) + 1, str(k)) for k in range(40)]
    whole = Quantity("sum", total(many))
    usual = [*first_steps(many, full=False), Steps([whole])]
    assert leading_to(whole, *usual) == usual
    assert leading_to(many[-1], *usual) == [Steps([many[-1]])]


def test_the_terms_that_a_long_table_leaves_out_are_not_worked():
    many = [Quantity("r", Quantity("y", k) + 1, str(k)) for k in range(40)]
    whole = Quantity("sum", total(many))
    table = Table(["row", "r"], [[term.sub, term] for term in many[:16]])
    assert leading_to(whole, table) == [table, Steps([whole])]


def test_an_answer_with_no_expression_takes_the_usual_working():
    solution = Made({"it": "yes"}, (Steps([A, B]),))
    assert solution.leading_to("it") is None
    assert solution.working_of("it") == [Steps([A, B])]


def test_a_choice_shows_the_figures_that_it_is_made_by():
    choice = Grounded("a", on=[A, B])
    assert leading_to(choice, Steps([A, B, DOUBLE])) == [Steps([A, B])]
    assert leading_to(choice, READ) == [READ, Steps([A, B])]
    assert Made({"it": choice}).answers["it"] == "a"


def test_an_answer_is_worked_within_its_smaller_problem():
    smaller = Made({}, (Steps([A, B]),), (READ,))
    assert leading_to(Grounded(A, within=smaller), note("All the rows.")) == [READ, Steps([A])]


def test_a_part_works_its_own_answers_below_the_opening_of_the_whole():
    whole = Made(answers_of(Made({"it": B}, (Steps([A, B]),)), "model."), start=(READ,))
    assert whole.answers["model.it"] is B
    assert whole.leading_to("model.it") == [READ, Steps([B])]


def test_a_forest_works_the_share_that_is_asked_for():
    prose = run("bag x=1,2,3,4,5,6 z=3,1,4,1,5,9 y=2,4,8,14,15,20 --trees 20 --ask share.x").prose
    assert "share(x) = I(x)/I(all)" in prose
    assert "Out of bag" not in prose


def test_an_early_round_of_boosting_leaves_out_the_later_trees():
    prose = run("solve boost-round --ask rss.1").prose
    assert "Tree 1 predicts" in prose
    assert "Tree 2" not in prose
