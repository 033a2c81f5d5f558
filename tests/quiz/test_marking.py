from dataclasses import replace
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.catalog import COURSE
from selection_lab.kit import show
from selection_lab.quiz import Draw, Mistake, NumericQuestion, family, grid
from selection_lab.quiz.bank import Variant, find
from selection_lab.quiz.feedback import remark, verdict
from selection_lab.quiz.marking import Outcome, mark_choice, mark_number
from selection_lab.quiz.parsing import Unreadable, read_number

TUTORIAL = Variant.of(*find(COURSE, "binary-selected-share"), 0).question


def mark(typed, question=TUTORIAL):
    return mark_number(question, read_number(typed))


def test_variant_zero_is_the_tutorials():
    assert TUTORIAL.key == F(5, 14)


@pytest.mark.parametrize(
    "typed",
    [
        *("5/14", " 10 / 28 ", "5⁄14", ".357", "+0.357", "0,357", "35.7%", "35,7 %"),
        *("0.35714285714285715", "35,7\u202f%", "3.57e-1", "0.05/0.14"),
    ],
)
def test_every_way_of_writing_the_key_is_right(typed):
    assert verdict(mark(typed)) == "Correct"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("0.1", "*town*"),
        ("1/20", "did not divide"),
        ("14%", "denominator"),
        ("35.7", "100 times too large"),
        ("0.357%", "100 times too small"),
        ("0.36", "close"),
        ("−0.357", "check the sign"),
        ("0.9", "not one of the usual slips"),
    ],
)
def test_a_wrong_answer_is_told_what_it_is(typed, words):
    assert verdict(mark(typed)) == "Not yet"
    assert words in remark(mark(typed))


def test_the_edge_of_the_tolerance_is_inside_it():
    tie = replace(TUTORIAL, answer=0.1 + 0.2125)  # a float near 0.3125
    assert mark("0.312", tie) is mark("0.313", tie) is Outcome.RIGHT
    assert Outcome.RIGHT not in (mark("0.3119999999999999999", tie), mark("0.3130000000001", tie))


def test_a_count_is_exact():
    count = replace(TUTORIAL, answer=4, mistakes=[Mistake(3, "One short.")], places=0)
    assert count.is_fair
    assert mark("8/2", count) is Outcome.RIGHT
    assert mark("4.4", count) is Outcome.UNEXPLAINED


def test_a_wrong_option_gets_its_own_feedback():
    question = Variant.of(*find(COURSE, "binary-response-rate"), 0).question
    assert mark_choice(question, question.answer) is Outcome.RIGHT
    assert "response rate" in remark(mark_choice(question, question.mistakes[0].value))


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("−0.5", F(-1, 2)),
        ("–1/2", F(-1, 2)),
        ("2,5", F(5, 2)),
        ("2,0000", 2),
        ("1,234.5", F(2469, 2)),
        ("1,000,000", 10**6),
    ],
)
def test_signs_and_commas_are_read_as_meant(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    "typed",
    [
        *("2.5*10^-1", "2.5×10^-1", "2.5×10⁻¹", "2,5 x 10^(−1)", "2.5·10^{-1}", "2.5*10**-1"),
        *("0.025×10⁺¹", "2.5×10^1 %", "(1/4)"),
        *("０．２５", "٠٫٢٥", "۰٫۲۵", "०.२५", "１／４", "\u200f٢٥٪"),
    ],
)
def test_powers_of_ten_and_other_scripts_are_read(typed):
    assert read_number(typed) == F(1, 4)


def test_a_power_of_ten_may_stand_alone():
    assert (read_number("10^-3"), read_number("−10²")) == (F(1, 1000), -100)


@given(st.floats(-999, 999), st.sampled_from(["", "sig"]))
def test_what_a_page_shows_reads_back(number, style):
    assert read_number(show(number, style)) == pytest.approx(number, rel=5e-4, abs=5.001e-5)
    if "×" in show(number, style):
        assert read_number(show(number, style)) == F(f"{number:.3e}")


@pytest.mark.parametrize("typed", ["2,000", "-2,000", "1/2,000"])
def test_a_comma_before_three_digits_is_asked_about(typed):
    assert "2000 or 2.000?" in read_number(typed).message


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", "9**9**9", "1e999999999", "1/0", "0/0,0", "<b>1</b>", "nan", "inf", "1_0"),
        *("1 1/2", "2²", "1/2/3", "1/2%", "--1", "1.2.3", "1,2,3", "."),
        *("1×10^999999999", "1×10⁻⁹⁹⁹⁹⁹⁹⁹⁹", "1/1e-999", "1/2×10^3", "210^2", "2×10^1.5", "1½"),
        pytest.param("1" * 1_000_000, id="very long"),
    ],
)
def test_what_is_not_a_number_gets_a_short_message(typed):
    assert 0 < len(read_number(typed).message) < 200


@given(st.text() | st.text("0123456789.,/%eE+-− ", max_size=12))
def test_any_text_is_a_number_or_unreadable(typed):
    assert isinstance(read_number(typed), F | Unreadable)


@given(st.fractions(-(10**6), 10**6, max_denominator=10**6))
def test_a_fraction_is_read_exactly(number):
    assert read_number(str(number)) == number


@given(st.decimals(-1000, 1000, places=4))
def test_a_comma_is_a_point_and_a_percentage_is_a_hundredth(number):
    assert read_number(str(number).replace(".", ",")) == F(number)
    assert read_number(f"{number} %") == F(number) / 100


def squares(first):
    @family("binary-squares", "Squares", x=Draw(first, grid(0, 2, 0.5)))
    def squared(x):
        mistakes = [Mistake(x, "Not squared."), Mistake(2 * x, "Doubled.")]
        return NumericQuestion(prompt="@x?", hint="", answer=x * x, mistakes=mistakes)

    return squared


def test_a_draw_whose_mistake_is_the_key_is_never_used():
    assert {squares(0.5).draw(number)[0]["x"] for number in range(50)} == {F(1, 2), F(3, 2)}


@pytest.mark.parametrize("first", [2, 0.05])
def test_an_unfair_first_variant_is_the_authors_error(first):
    with pytest.raises(ValueError, match="no fair variant 0"):
        squares(first).draw(0)
