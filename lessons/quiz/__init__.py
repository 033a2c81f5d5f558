"""What a lesson's questions are written with. lessons/binary/questions.py is the one to copy."""

from lessons.quiz.family import Draw, Family, family, grid
from lessons.quiz.question import Chart, ChoiceQuestion, Mistake, NumericQuestion

__all__ = [
    "Chart",
    "ChoiceQuestion",
    "Draw",
    "Family",
    "Mistake",
    "NumericQuestion",
    "family",
    "grid",
]
