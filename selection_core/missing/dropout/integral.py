"""The chance of leaving, averaged over the unseen outcome: ∫ φ(u)·expit(a + b·u) du.

A fit needs this for everyone who left, at every step, so the rule is a lean one. It is the
trapezoid rule in v, where u = kink + width·sinh v. The nodes crowd where the logistic curve
turns, which is what Gauss–Hermite misses, and their number grows only like log |b|.
"""

import numpy as np

from selection_core.arrays import Floats

REACH = 8.5
"""The integrand is narrower than φ, so nothing lies this far from its peak."""

SPACING = 0.08
ROWS_AT_ONCE = 512


def log_chance_of_leaving(a: Floats, b: float, fineness: int = 1) -> Floats:
    """Six rows: G = log ∫ φ(u)·expit(a + b·u) du, then Gₐ, G_b, Gₐₐ, Gₐ_b and G_bb."""
    blocks = np.array_split(a, len(a) // ROWS_AT_ONCE + 1)
    return np.hstack([_integrate(block[:, None], b, fineness) for block in blocks])


def _integrate(a: Floats, b: float, fineness: int) -> Floats:
    u, log_weight = _nodes(a, b, fineness)
    logit = a + b * u
    odds = np.exp(-np.abs(logit))  # of the rarer event, so that nothing overflows
    likelier = 1 / (1 + odds)
    stays = np.where(logit > 0, odds * likelier, likelier)

    log_mass = log_weight + np.minimum(logit, 0)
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


def _nodes(a: Floats, b: float, fineness: int) -> tuple[Floats, Floats]:
    """For each row, the nodes u and the log of their weights φ(u)·du."""
    kink = -a / b if abs(b) > 1 else np.full_like(a, b / 2)  # a gentle curve needs no crowding
    peak = np.clip(kink, min(b, 0), max(b, 0))
    reach = REACH * fineness**0.5
    kink = np.clip(kink, peak - reach, peak + reach)
    width = 8 / max(abs(b), 1)
    count = int(2 * np.arcsinh(reach / width) * fineness / SPACING) + 2

    first, last = (np.arcsinh((peak + end - kink) / width) for end in (-reach, reach))
    step = (last - first) / (count - 1)
    growth = np.exp(first + step * np.arange(count))
    sinh, cosh = (growth - 1 / growth) / 2, (growth + 1 / growth) / 2
    u = kink + width * sinh
    return u, np.log(cosh * (width * step / np.sqrt(2 * np.pi))) - u * u / 2
