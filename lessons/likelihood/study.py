"""What the four views share: the controls, and the rows that draw a fit."""

from fractions import Fraction

import numpy as np

from selection_core import Estimate
from selection_core.selected.likelihood_curves import DEPTH, Curve
from selection_lab.kit import Seed, Settings, Slider, probability, show
from selection_lab.kit.frame import Dataset

SIZES = (
    *range(5, 20),
    *range(20, 100, 5),
    *range(100, 300, 20),
    *range(300, 1000, 50),
    *range(1000, 3000, 200),
    *range(3000, 10_001, 500),
)
MULTIPLES = (
    *(n / 20 for n in range(2, 20)),
    *(n / 10 for n in range(10, 20)),
    *(n / 2 for n in range(4, 10)),
    *range(5, 11),
)
HIGHEST_RATE = 4

N = Slider("n", "People in the sample, n", 120, SIZES)
SEED = Seed()

GUESS = probability("guess", "Candidate share ill, p", 0.35)
TRUTH = probability("truth", "True share ill in the town", 0.25, "f")
A = probability("a", "Walks in if ill, a", 0.8, "s")
B = probability("b", "Walks in if well, b", 0.2, "s")
ASSUMED = Slider("assumed", "Assumed a/b, as a multiple of the true one", 1, MULTIPLES, "s")

CANDIDATE = Slider.between(
    "candidate", "Candidate rate of visits, λ", 1.3, 0.05, HIGHEST_RATE, 0.05
)
MEAN = Slider.between("mean", "True rate: average visits per person", 1, 0.05, 3, 0.05, "f")

NOBODY = "Nobody in this town can be selected, so there is no sample. Raise a chance of selection."
ONE_KIND = (
    "One kind of person is never selected, so every town that gives a sample gives the same one. "
    "The likelihood is flat: the data cannot tell the share ill, which is *not identified*."
)


def assumed_chances(at: Settings) -> tuple[Fraction, Fraction]:
    """The analyst's a and b. The ratio is changed by lowering one, so neither passes 1."""
    times = at[ASSUMED]
    return (at[A] * times, at[B]) if times < 1 else (at[A], at[B] / times)


def curve_rows(curve: Curve) -> Dataset:
    """Heights stop well below the chart, since −∞ cannot be drawn."""
    return {"value": curve.at, "height": np.maximum(curve.height, -4 * DEPTH)}


def fit_rows(name: str, estimate: Estimate, style: str) -> Dataset:
    assert estimate.interval
    low, high = estimate.interval
    found = "no estimate" if estimate.value is None else show(estimate.value, style)
    label = f"{name}: {found} ({show(low, style)} to {show(high, style)})"
    return {"estimate": [estimate.value], "low": [low], "high": [high], "label": [label]}


def candidate_rows(value: Fraction, height: float) -> Dataset:
    return {"value": [value], "height": [max(height, -DEPTH)]}


def notice(text: str) -> Dataset:
    """Why a chart is empty."""
    return {"text": [text]}
