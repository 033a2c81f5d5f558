"""Rules for averaging over a standard normal u: ∫ φ(u) h(u) du ≈ Σ weight · h(node)."""

from functools import cache
from math import pi, sqrt

import numpy as np

from selection_core.arrays import Floats
from selection_core.status import ModelError

MOST_NODES = 200
REACH = 40.0  # φ underflows before this
WHOLE_NUMBERS = np.arange(-REACH, REACH + 1)
DOUBLINGS = np.concatenate([-(2.0 ** np.arange(7)), [0.0], 2.0 ** np.arange(7)])


def standard_density(u: Floats) -> Floats:
    """φ(u)."""
    return np.exp(-0.5 * u * u) / sqrt(2 * pi)


@cache
def hermite_rule(nodes: int) -> tuple[Floats, Floats]:
    """Gauss–Hermite nodes and weights. They ignore h, so they can straddle a sharp step in it."""
    if nodes not in range(1, MOST_NODES + 1):
        raise ModelError(f"A Gauss–Hermite rule takes 1 to {MOST_NODES} nodes, not {nodes}.")
    u, weights = np.polynomial.hermite_e.hermegauss(int(nodes))
    weights = weights / weights.sum()
    u.flags.writeable = weights.flags.writeable = False  # every caller shares them
    return u, weights


def panel_edges(step: float, steepness: float) -> Floats:
    """Cut the line at the integers, at the step in h, and at step ± 2ʲ / steepness, j = 0…6."""
    near_step = step + DOUBLINGS / max(steepness, 1 / REACH)
    return np.union1d(WHOLE_NUMBERS, near_step.clip(-REACH, REACH))


def panel_rule(edges: Floats, points: int) -> tuple[Floats, Floats]:
    """Gauss–Legendre nodes and weights, with `points` nodes between each pair of edges."""
    offsets, weights = _legendre_rule(points)
    widths = np.diff(edges)[:, None]
    u = edges[:-1, None] + widths * offsets
    return u.ravel(), (widths * weights * standard_density(u)).ravel()


@cache
def _legendre_rule(points: int) -> tuple[Floats, Floats]:
    """Nodes and weights on the interval from 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(points)
    return (nodes + 1) / 2, weights / 2
