"""What the lessons on the parenting classes share: controls, presets, axes and a small town."""

from collections.abc import Sequence
from fractions import Fraction
from math import copysign, log1p

import altair as alt

from lessons.shared.town import PEOPLE, town_rows
from selection_core import Program, headcount, select_binary
from selection_lab.kit.charts import Axis
from selection_lab.kit.frame import Dataset
from selection_lab.kit.parameters import Choice, Settings, Slider, probability
from selection_lab.kit.view import Preset

FAMILY = Slider.between("family", "This family's functioning, F", 2, 1, 4, 0.02)
EXTRA = Slider.between("extra", "Stigma cost at F = 1, K", 16, 0, 64, 1)
LEAST = Slider.between("least", "Travel cost for all, Cₘ", 1, 0, 3, 0.05)
SUCCESS_LOW = probability("p1", "Chance of success at F = 1", 0.5)
SUCCESS_HIGH = probability("p4", "Chance of success at F = 4", 0.5)
UTILITY = Choice(
    "utility", "Worth of a point of F, U′", {"steady": "Fades steadily", "steep": "Huge at first"}
)

COSTS = (EXTRA, LEAST)
SUCCESS = (SUCCESS_LOW, SUCCESS_HIGH)
UTILITY_TERMS = {"steady": ((40, 1),), "steep": ((56, 1), (256, 3))}
SUBSIDIES = [*(tenths / 10 for tenths in range(100)), *range(10, 71, 2)]

LITTLE_STIGMA = Preset("Little stigma", {EXTRA: 2})
HEAVY_STIGMA = Preset("Nearby, heavy stigma", {LEAST: 0.25, EXTRA: 32})
LONG_TRIP = Preset("Long trip", {LEAST: 2})
SUITS_THRIVING = Preset("Suits thriving", {SUCCESS_LOW: 0.2, SUCCESS_HIGH: 0.8})
SUITS_STRUGGLING = Preset("Suits struggling", {SUCCESS_LOW: 0.8, SUCCESS_HIGH: 0.2})
HIGH_STAKES = Preset("High stakes", {UTILITY: "steep", EXTRA: 56})

FUNCTIONING = Axis("Family functioning, F (4 is best)", 1, 4, (1, 2, 3, 4))
PERCENT_MARGIN = 66  # left of an axis that runs to 100%

STRUGGLING_JOIN, OTHERS_JOIN = Fraction(3, 4), Fraction(1, 8)
SMALL_TOWN = select_binary(Fraction(1, 5), STRUGGLING_JOIN, OTHERS_JOIN)
"""Two kinds of family, the struggling and the others, for a guide to count before it integrates."""
COUNTS = headcount(SMALL_TOWN, PEOPLE)
SMALL_TOWN_ROWS: Dataset = {
    **town_rows(SMALL_TOWN),
    "town": [f"{COUNTS.source[0]} of {PEOPLE} struggle"],
    "sample": [f"{sum(COUNTS.selected)} join, {COUNTS.selected[0]} struggle"],
}

KNEE = 0.5
"""A squeezed axis is nearly even up to this amount, and nearly logarithmic beyond it."""


def program(at: Settings, subsidy: float = 0, gain: tuple[float, float] = Program.gain) -> Program:
    """The program that the shared controls describe."""
    return Program(
        gain=gain,
        success=(float(at[SUCCESS_LOW]), float(at[SUCCESS_HIGH])),
        utility=UTILITY_TERMS[at[UTILITY]],
        least_cost=float(at[LEAST]),
        extra_cost=float(at[EXTRA]),
        subsidy=subsidy,
    )


def squeeze(amount: float) -> float:
    """Where an amount falls on a squeezed axis, which unlike a log axis has a place for 0."""
    return copysign(log1p(abs(amount) / KNEE), amount)


def squeezed_axis(title: str, low: float, high: float, ticks: Sequence[float]) -> Axis:
    """Benefits and costs span hundreds, while the differences that decide are tenths."""
    names = {squeeze(tick): f"{tick:g}".replace("-", "−") for tick in ticks}
    return Axis(title, squeeze(low), squeeze(high), names)


def squeezed(layer: alt.Chart, *columns: str) -> alt.Chart:
    """The layer with each column's place on a squeezed axis, as `COLUMN_at`."""
    places = {
        f"{name}_at": f"(datum.{name} < 0 ? -1 : 1) * log(1 + abs(datum.{name}) / {KNEE})"
        for name in columns
    }
    return layer.transform_calculate(**places)
