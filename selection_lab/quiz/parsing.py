"""From what a student typed to an exact number. Nothing is evaluated."""

import re
from dataclasses import dataclass
from fractions import Fraction

from selection_lab.kit.lesson import quote

LONGEST = 60
SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "∕": "/", "％": "%"})
DIGITS = r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?)"
NUMERAL = rf"{DIGITS}(?:[eE][+-]?[0-9]{{1,2}})?"
ANSWER = re.compile(rf"([+-]?)\s*({NUMERAL})\s*(?:/\s*({NUMERAL})|(%))?")
AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
FORMS = "Type a decimal such as 0.25, a fraction such as 1/4, or a percentage such as 25%."


@dataclass(frozen=True)
class Unreadable:
    """Not a wrong answer. The message is plain text, and may quote what was typed."""

    message: str


def read_number(typed: str) -> Fraction | Unreadable:
    """Read a decimal with a point or a comma, a fraction, or a percentage."""
    text = typed.strip()
    if not text:
        return Unreadable(f"There is no answer yet. {FORMS}")
    if len(text) > LONGEST:
        return Unreadable(f"That is too long: an answer has at most {LONGEST} characters. {FORMS}")
    match = ANSWER.fullmatch(text.translate(SIGNS))
    if not match:
        return Unreadable(f"{quote(text)} could not be read as a number. {FORMS}")
    sign, top, bottom, percent = match.groups()
    for numeral in (top, bottom or ""):
        if AMBIGUOUS.fullmatch(numeral):
            return Unreadable(
                f"Does {quote(numeral)} mean {numeral.replace(',', '')} or "
                f"{numeral.replace(',', '.')}? Type the one that you meant."
            )
    divisor = _value(bottom) if bottom else 100 if percent else 1
    if divisor == 0:
        return Unreadable(f"{quote(text)} divides by 0, so it is not a number.")
    return _value(sign + top) / divisor


def _value(numeral: str) -> Fraction:
    """A lone comma is a decimal point. Any other comma groups thousands."""
    groups = "." in numeral or numeral.count(",") > 1
    return Fraction(numeral.replace(",", "" if groups else "."))
