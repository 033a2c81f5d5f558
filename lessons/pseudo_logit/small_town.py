"""The guide's first example: two kinds of family, so that the chance of joining is a count."""

from fractions import Fraction

from lessons.shared.program import COUNTS, OTHERS_JOIN, SMALL_TOWN, SMALL_TOWN_ROWS, STRUGGLING_JOIN
from lessons.shared.town import bar_rows
from selection_core import select_binary
from selection_lab.kit import show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

# Where all are equally keen, a town that looks like the forms gives the very same forms.
TWIN_CHANCE = SMALL_TOWN.normalizer
TWIN = select_binary(SMALL_TOWN.selected[0], TWIN_CHANCE, TWIN_CHANCE)


def _bar(shares: tuple[Fraction, ...]) -> Dataset:
    return bar_rows(shares, f"{show(shares[0], 'pct')} struggling")


NUMBERS: dict[str, Value] = {
    "on_forms": SMALL_TOWN.selected[0],
    "twin_on_forms": TWIN.selected[0],
    "twin_chance": TWIN_CHANCE,
    "turnout": SMALL_TOWN.normalizer,
    "struggling_weight": SMALL_TOWN.weights[0],
    "struggling_chance": STRUGGLING_JOIN,
    "others_chance": OTHERS_JOIN,
    "struggling": COUNTS.source[0],
    "struggling_in": COUNTS.selected[0],
    "all_in": sum(COUNTS.selected),
}
TABLES: dict[str, Dataset] = {
    "forms": _bar(SMALL_TOWN.selected),
    "town": _bar(SMALL_TOWN.source),
    "twin": _bar(TWIN.source),
    "people": SMALL_TOWN_ROWS,
}
