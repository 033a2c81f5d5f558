"""What the lessons on joining a program share: its controls, its presets and its axes."""

from collections.abc import Sequence
from math import copysign, log1p

import altair as alt

from selection_core import Program
from selection_lab.kit.charts import Axis
from selection_lab.kit.parameters import Choice, Settings, Slider, probability
from selection_lab.kit.view import Preset

FAMILY = Slider.between("family", "One family's functioning, F", 2, 1, 4, 0.02)
EXTRA = Slider.between("extra", "Extra cost, K", 16, 0, 64, 1)
LEAST = Slider.between("least", "Least cost, Cₘ", 1, 0, 3, 0.05)
SUCCESS_LOW = probability("p1", "Success, P(1)", 0.5)
SUCCESS_HIGH = probability("p4", "Success, P(4)", 0.5)
UTILITY = Choice(
    "utility", "Worth of a gain, U′", {"steady": "Fades steadily", "steep": "Steep at first"}
)

COSTS = (EXTRA, LEAST)
SUCCESS = (SUCCESS_LOW, SUCCESS_HIGH)
UTILITY_TERMS = {"steady": ((40, 1),), "steep": ((56, 1), (256, 3))}
SUBSIDIES = [*(tenths / 10 for tenths in range(100)), *range(10, 71, 2)]

FIGURE_1 = Preset("Figure 1", {EXTRA: 2})
FIGURE_2 = Preset("Figure 2", {})
ONLY_HIGH = Preset("Only high F", {LEAST: 0.25, EXTRA: 32})
NOBODY = Preset("Nobody", {LEAST: 2})
RISING = Preset("P rises", {SUCCESS_LOW: 0.2, SUCCESS_HIGH: 0.8})
FALLING = Preset("P falls", {SUCCESS_LOW: 0.8, SUCCESS_HIGH: 0.2})
THREE_CUTOFFS = Preset("Three cut-offs", {UTILITY: "steep", EXTRA: 56})

FUNCTIONING = Axis("Family functioning, F", 1, 4, (1, 2, 3, 4))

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
