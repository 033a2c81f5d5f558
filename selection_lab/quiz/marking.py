"""Which calculation an answer came from. Comparisons are exact."""

from enum import Enum, auto
from fractions import Fraction

from selection_lab.quiz.question import ChoiceQuestion, Mistake, Number, NumericQuestion, exact


class Outcome(Enum):
    RIGHT = auto()
    HUNDRED_TIMES = auto()  # a percentage without its sign
    HUNDREDTH = auto()  # a percent sign on a decimal
    WRONG_SIGN = auto()
    NEAR = auto()
    UNEXPLAINED = auto()


Mark = Outcome | Mistake[Number] | Mistake[str]


def mark_number(question: NumericQuestion, answer: Fraction) -> Mark:
    key, tolerance = question.key, question.tolerance
    if abs(answer - key) <= tolerance:
        return Outcome.RIGHT
    for mistake in question.mistakes:
        if abs(answer - exact(mistake.value)) <= tolerance:
            return mistake
    if key and abs(answer / 100 - key) <= tolerance:
        return Outcome.HUNDRED_TIMES
    if key and abs(answer * 100 - key) <= tolerance:
        return Outcome.HUNDREDTH
    if abs(answer + key) <= tolerance:
        return Outcome.WRONG_SIGN
    if abs(answer - key) <= min(10 * tolerance, abs(key) / 20):
        return Outcome.NEAR
    return Outcome.UNEXPLAINED


def mark_choice(question: ChoiceQuestion, option: str) -> Mark:
    if option == question.answer:
        return Outcome.RIGHT
    return next(mistake for mistake in question.mistakes if mistake.value == option)
