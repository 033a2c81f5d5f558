"""What each symbol in a formula stands for, for `symbols.js` to show."""

import re
from functools import cache

from selection_lab.kit.lesson import Lesson
from selection_lab.kit.notation import formula, typeset
from selection_lab.kit.view import View


@cache
def explanations(lesson: Lesson, view: View) -> dict[str, str]:
    """HTML, under the letters that a browser finds in the symbol: `a1` for a₁."""
    return {
        re.sub(r"\s", "", formula(latex).striptags()): typeset(f"${latex}$: {words}", inline=True)
        for latex, words in lesson.symbols(view).items()
    }
