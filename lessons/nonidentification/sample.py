"""What every view shares: one sample, and the towns that could lie behind it."""

from fractions import Fraction

import numpy as np

from selection_lab.kit import probability, show
from selection_lab.kit.frame import Dataset

P = probability("p", "Share of the town that is ill, p", 0.25, "f")

Q = Fraction(3, 5)  # the share of the sample that is ill
SAMPLE_ODDS = Q / (1 - Q)
# Evenly spaced in log odds, so that they crowd where the ridge is steep.
PREVALENCES = 1 / (1 + np.exp(np.linspace(5.5, -5.5, 45)))


def point(p: Fraction, ratio: Fraction) -> Dataset:
    """One town's place on the ridge."""
    return {"p": [p], "ratio": [ratio], "label": [f"a/b = {show(ratio, 'plain')}"]}
