"""Predict first: a guess beside the result."""

from fractions import Fraction

import htpy as h

from selection_lab.kit.lesson import Lesson, quote
from selection_lab.kit.numbers import Value, show
from selection_lab.kit.parameters import Settings
from selection_lab.quiz.parsing import Unreadable, read_number

NOTHING = ("none", "undefined", "never", "no", "nothing")
MOST_DECIMALS = 9


def verdict(lesson: Lesson, settings: Settings, typed: str) -> h.Element | Unreadable:
    """A result may not exist, so "none" is a guess too."""
    view = lesson.view(settings)
    result = view.frame(settings).numbers[view.result]
    guess: Value | Unreadable
    if view.options:
        guess = typed if typed in view.options else Unreadable(f"{quote(typed)} is not an option.")
    else:
        guess = None if typed.strip().lower() in NOTHING else read_number(typed)
    if isinstance(guess, Unreadable):
        return guess
    guessed, shown = _told_apart(guess, result)
    ending = ("The result is ", h.b(".q")[shown], ".") if result is not None else "There is none."
    lead = ("Yes. " if guess == result else "Not quite. ") if view.options else ""
    said = (lead, "You guessed ", h.b[guessed], ". ", ending, _as_percent(guess, result))
    return h.p(".verdict", role="status")[said]


def _as_percent(guess: Value, result: Value) -> str:
    """Sentences give shares as percentages, so a student may well type 57 for 0.57."""
    if isinstance(guess, Fraction) and isinstance(result, Fraction | float):
        return f" That is {show(result, 'percent')}." if 0 <= result <= 1 < guess <= 100 else ""
    return ""


def _told_apart(guess: Value, result: Value) -> tuple[str, str]:
    """With decimals enough that two numbers look alike only if they are."""
    if isinstance(guess, Fraction) and guess.denominator == 1 and isinstance(result, int):
        guess = int(guess)
    for style in ("", *map(str, range(5, MOST_DECIMALS + 1))):
        if show(guess, style) != show(result, style):
            return "none" if guess is None else show(guess, style), show(result, style)
    return "none" if guess is None else show(guess), show(result)
