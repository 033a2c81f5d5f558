"""The chance of leaving, averaged over the unseen outcome, with its derivatives."""

import numpy as np

from selection_core.arrays import Floats
from selection_core.missing.normal_rules import sinh_rule

ROWS_AT_ONCE = 512


def log_chance_of_leaving(a: Floats, b: float, fineness: int = 1) -> Floats:
    """Six rows: G = log ∫ φ(u)·expit(a + b·u) du, then Gₐ, G_b, Gₐₐ, Gₐ_b and G_bb."""
    blocks = np.array_split(a, len(a) // ROWS_AT_ONCE + 1)
    return np.hstack([_integrate(block[:, None], b, fineness) for block in blocks])


def _integrate(a: Floats, b: float, fineness: int) -> Floats:
    u, du = sinh_rule(a, b, fineness)
    logit = a + b * u
    odds = np.exp(-np.abs(logit))  # of the rarer event, so that nothing overflows
    likelier = 1 / (1 + odds)
    stays = np.where(logit > 0, odds * likelier, likelier)

    log_mass = np.log(du / np.sqrt(2 * np.pi)) - u * u / 2 + np.minimum(logit, 0)
    peak = log_mass.max(axis=1, keepdims=True)
    mass = np.exp(log_mass - peak) * likelier
    total = mass.sum(axis=1)

    # With s = expit: s′ = s(1 − s) and s″ = s(1 − s)(1 − 2s).
    slope = mass * stays
    bend = slope * (2 * stays - 1)
    g_a, g_b, aa, ab, bb = (
        terms.sum(axis=1) / total for terms in (slope, slope * u, bend, bend * u, bend * u * u)
    )
    g = peak[:, 0] + np.log(total)
    return np.array([g, g_a, g_b, aa - g_a**2, ab - g_a * g_b, bb - g_b**2])
