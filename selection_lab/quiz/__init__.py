"""What a lesson's questions are written with. lessons/binary/questions.py is the one to copy."""

from selection_lab.quiz.draws import Draw, Family, family, grid
from selection_lab.quiz.question import Chart, ChoiceQuestion, Mistake, NumericQuestion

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
