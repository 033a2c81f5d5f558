"""What a student is told of a marked answer."""

from selection_lab.quiz.marking import Mark, Outcome

REMARKS = {
    Outcome.RIGHT: "",
    Outcome.HUNDRED_TIMES: "Check the scale: that is 100 times too large. "
    "If you meant a percentage, add the % sign.",
    Outcome.HUNDREDTH: "Check the scale: that is 100 times too small. "
    "A decimal needs no % sign after it.",
    Outcome.WRONG_SIGN: "The size is right, but check the sign.",
    Outcome.NEAR: "That is close. Keep more digits as you work, and round only at the end.",
    Outcome.UNEXPLAINED: "That is not one of the usual slips. Check the arithmetic, "
    "or open the hint.",
}


def verdict(mark: Mark) -> str:
    return "Correct" if mark is Outcome.RIGHT else "Not yet"


def remark(mark: Mark) -> str:
    """Markdown, with the question's slots."""
    return REMARKS[mark] if isinstance(mark, Outcome) else mark.feedback
