"""The guide's first example: a hundred families of two kinds, in a trial and by choice."""

from fractions import Fraction

from lessons.shared.program import COUNTS, SMALL_TOWN
from selection_core.joining.benefit import average_benefit
from selection_lab.kit.numbers import Value

BENEFITS = (Fraction(10), Fraction(2))  # in dollars, for the struggling and the others
JOINERS_BENEFIT = average_benefit(SMALL_TOWN.selected, BENEFITS)

NUMBERS: dict[str, Value] = {
    "high": BENEFITS[0],
    "low": BENEFITS[1],
    "struggling": COUNTS.source[0],
    "others": COUNTS.source[1],
    "struggling_in": COUNTS.selected[0],
    "others_in": COUNTS.selected[1],
    "all_in": sum(COUNTS.selected),
    "town_trial": average_benefit(SMALL_TOWN.source, BENEFITS),
    "town_joiners": JOINERS_BENEFIT,
    "town_undivided": SMALL_TOWN.normalizer * JOINERS_BENEFIT,
    "town_midway": average_benefit((Fraction(1, 2), Fraction(1, 2)), BENEFITS),
}
