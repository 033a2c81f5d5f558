"""The sliders of a sleep study, and the outcomes at which the views draw their curves."""

import numpy as np

from selection_core import NormalResponse
from selection_core.arrays import Floats
from selection_lab.kit import Settings, Slider

STEEPNESSES = (-5, -3, -2, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 20, 50, 100, 200)
NODE_COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200)

MU = Slider.between("mu", "Average extra sleep in hours, μ", 0, -2, 2, 0.1, "f")
SIGMA = Slider.between("sigma", "Its standard deviation, σ", 1, 0.7, 1.5, 0.1, "f")
K = Slider("k", "How strongly sleep sways a reply, k", 2, STEEPNESSES, "g")
C = Slider.between("c", "Extra sleep at which half reply, c", 0.1, -2, 2, 0.1, "g")
Y = Slider.between("y", "Hours in a diary that came back, y", 1, -3, 3, 0.1)
FIRST = Slider.between("first", "Extra hours in week 1, y₁", -1, -3, 3, 0.1)
RHO = Slider.between("rho", "Correlation of the two weeks, ρ", 0.6, -0.8, 0.8, 0.05, "f")
NODES = Slider("nodes", "Number of nodes, n", 10, NODE_COUNTS)

EDGE = 4.5  # the charts show outcomes from −EDGE to EDGE
EVENLY = np.linspace(-EDGE, EDGE, 61)
ACROSS_THE_CLIMB = np.array([-8, -5, -3, -2, -1, -0.4, 0.4, 1, 2, 3, 5, 8])


def one_outcome(at: Settings) -> NormalResponse:
    return NormalResponse(float(at[MU]), float(at[SIGMA]), float(at[K]), float(at[C]))


def outcomes_to_draw(model: NormalResponse) -> Floats:
    """Even steps, and more where the response curve climbs, so that a steep one looks steep."""
    climb = model.c + ACROSS_THE_CLIMB / max(abs(model.k), 4)
    return np.sort(np.concatenate([EVENLY, climb]))
