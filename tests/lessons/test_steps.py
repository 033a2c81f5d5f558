"""Redone with the numbers shown, every step hits its result within one unit of the last digit."""

import re
from fractions import Fraction as F
from functools import cache

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selection_lab.kit import Step, show
from selection_lab.kit.digits import checkable, with_own_slots
from selection_lab.kit.render import render
from selection_lab.quiz.bank import Variant, families
from selection_lab.quiz.typesetting import LaTeX, MathML
from selection_lab.quiz.wording import Wording
from tests.lessons.calculator import claims, equations, is_symbolic, units_missed
from tests.lessons.reading import rendered, words
from tests.lessons.test_every_lesson import every_lesson, many_settings

ONE_UNIT = 1 + 1e-6
LONGEST = 12  # characters in a number, zeros in front included
# The only sides in which a decimal may stand beside a symbol.
NOT_ARITHMETIC = re.compile(
    r"f \(-?[\d.]+\)"  # a density's name
    r"|[\d.]+ +e \*\*\( δ \)"  # "0.50 at this odds ratio"
    r"|.*\(1\.36\+0\.05 u \).*"  # a published formula
)


@cache
def redone(html):
    """Check each calculation in these steps, and return them."""
    found = set()
    for line in equations(html):
        for side, result in claims(line):
            if result and not is_symbolic(side):
                assert units_missed(side, result) <= ONE_UNIT, line
                assert max(map(len, re.findall(r"[\d.]+", side))) <= LONGEST, line
                found.add((side, result))
            elif re.search(r"\d\.\d", side):
                assert NOT_ARITHMETIC.fullmatch(side), f"{side} cannot be redone in {line}"
    return found


def redone_in(rendering):
    steps = (rendering.html(name) for name in rendering.regions if name.startswith("step"))
    return set().union(*map(redone, steps))


def solution(variant, typesetter):
    return Wording(variant, typesetter).solution().rpartition("</ol>")[0]


def worked(equation, typesetter=MathML, **numbers):
    def usual(slot):
        name, _, style = slot.partition(":")
        return show(numbers[name], style)

    step = Step("Try", equation)
    own = checkable([step], usual, numbers.get)
    return typesetter().step(with_own_slots(step), lambda slot: own.get(slot) or usual(slot))


@every_lesson
def test_every_step_of_a_lesson_can_be_redone(lesson):
    found = set()
    for view in lesson.views.values():
        for settings in many_settings(lesson, view):
            found |= redone_in(render(lesson, settings))
    assert len(found) >= 40


@every_lesson
def test_every_worked_solution_can_be_redone(lesson):
    found = set()
    for family in families(lesson):
        first = Variant.of(lesson, family, 0)
        assert len(redone(solution(first, LaTeX()))) == len(redone(solution(first, MathML())))
        for number in range(12 if first.question.steps else 3):
            found |= redone(solution(Variant.of(lesson, family, number), MathML()))
    assert len(found) >= 10


@pytest.mark.parametrize(
    ("slug", "link", "result"),
    [
        ("dropout", {"view": "shortcuts", "a1": 0.03}, "-12.6808"),
        ("covariates", {"view": "silence", "p0": 0.01, "p1": 0.94, "scale": 0.05}, "0.0481"),
        ("histories", {"view": "sample"}, "-18.1665"),
    ],
)
def test_small_operands_are_shown_with_the_digits_that_they_need(slug, link, result):
    assert result in {result for _, result in redone_in(rendered(slug, **link))}


def test_operands_that_are_enough_gain_no_digits():
    assert redone_in(rendered("binary")) == {
        ("0.25*0.80", "0.2000"),
        ("0.75*0.20", "0.1500"),
        ("0.2000+0.1500", "0.3500"),
        ("((0.2000)/(0.3500))", "0.5714 (4/7)"),
        ("0.5714+0.4286", "1.0000"),
    }


def test_the_calculator_notices_a_miss():
    assert units_missed("log 0.0043+ log 0.0007", "-12.6808") == pytest.approx(328, abs=1)
    assert units_missed("1/2*10**(-5)", "50000") > 1


def test_only_the_operand_that_does_harm_gains_digits():
    html = worked("@a / @b = @c", a=F(25, 100_000), b=F(52, 10_000), c=F(25, 520))
    assert words(html) == "Try0.00025/0.0052=0.0481"


@pytest.mark.parametrize("typesetter", [MathML, LaTeX])
def test_a_power_of_ten_is_bracketed_where_it_could_be_misread(typesetter):
    html = worked(r"@a / @a + \log @a + @a^2 = @b", typesetter, a=1e-5, b=-10.512925465)
    assert len(redone(html)) == 1


def test_a_difference_of_near_equals_gives_up_digits():
    html = worked("@a - @b = @c", a=1 / 3 + 1e-12, b=1 / 3, c=1e-12)
    assert words(html) == "Try0.3333−0.3333=0.0000"


def test_a_false_equation_is_left_for_all_to_see():
    assert words(worked("@a + @a = @b", a=1 / 3, b=0.7)) == "Try0.3333+0.3333=0.7000"


@given(st.floats(0.01, 20), st.floats(0.01, 20))
def test_the_other_functions_can_be_redone(a, b):
    c = float(mpmath.sqrt(a) * mpmath.exp(a / 9) / b + mpmath.sigmoid(-b))
    equation = r"\sqrt{@a} \exp(@a / 9) / @b + \operatorname{expit}(-@b) = @c"
    assert len(redone(worked(equation, a=a, b=b, c=c))) == 1
