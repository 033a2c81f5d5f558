"""Log-likelihoods to draw: measured from their own maximum, at points that follow the peak."""

from dataclasses import dataclass
from math import asin, pi, sqrt

import numpy as np

from selection_core.arrays import Floats, Integers
from selection_core.selected.likelihood import (
    binary_log_likelihood,
    count_log_likelihood,
    sample_likelihood,
)
from selection_core.selected.prevalence import source_share
from selection_core.selected.rate import likeliest_rates

DEPTH = 8
"""A curve runs until it is at least this far below its maximum, or the parameter runs out."""

NEAR_ZERO = 1e-9


@dataclass(frozen=True)
class Curve:
    """A log-likelihood, an entry for each value of its parameter."""

    at: Floats
    height: Floats  # ℓ − ℓ_max, which is −∞ where the sample is impossible
    top: float  # ℓ_max


def prevalence_curve(k: int, n: int, a: float = 1.0, b: float = 1.0) -> Curve:
    """ℓ(p) for k cases among n selected. Without a and b, the curve that drops Z.

    In the angle arcsin √q, the peak's width depends on n alone.
    """
    top = sample_likelihood(k / n, k, n).log
    angles = asin(sqrt(k / n)) + np.linspace(-1, 1, 41) * sqrt(1.5 * DEPTH / n)
    near = source_share(np.sin(angles.clip(0, pi / 2)) ** 2, a, b)
    # A large a/b spreads those points unevenly, so even ones fill the gaps.
    at = np.sort(np.concatenate([near, np.linspace(near[0], near[-1], 22)[1:-1]]))
    return Curve(at, binary_log_likelihood(at, k, n, a, b).correct - top, top)


def rate_curves(counts: Integers, frequency: Integers) -> tuple[Curve, Curve]:
    """ℓ(λ) for positive counts, with Z and without. For all ones, the first only nears its maximum.

    In √λ, the peak's width hardly depends on anything but n.
    """
    n, total = float(frequency.sum()), float(counts @ frequency)
    peaks = np.array([likeliest_rates(np.array([n]), np.array([total]))[0], total / n])
    reach = np.sqrt(np.array([[2.5], [1.2]]) * DEPTH / n) * np.linspace(-1, 1, 61)
    at = np.maximum(np.maximum(np.sqrt(peaks)[:, None] + reach, 0) ** 2, NEAR_ZERO)
    logs = count_log_likelihood(at, counts, frequency=frequency)
    correct, naive = logs.correct[0], logs.without_normalizer[1]
    top = float(correct.max()) if total > n else 0.0
    return Curve(at[0], correct - top, top), Curve(at[1], naive - naive.max(), float(naive.max()))
