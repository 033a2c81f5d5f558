"""Repeated samples through a known selection: the bias and coverage of two fits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Booleans, Floats
from selection_core.sampling import draw_totals
from selection_core.selected.binary import select_binary
from selection_core.selected.poisson import TruncatedPoisson
from selection_core.selected.prevalence import source_share, wilson_limits
from selection_core.selected.rate import likeliest_rates, likelihood_limits, naive_limits
from selection_core.selected.recovery import unselect
from selection_core.status import ModelError

LARGEST_RATE = 10_000
"""Drawing lists the chance of every count, up to beyond the rate."""


@dataclass(frozen=True)
class Replicates:
    """One method on many samples. Every sample has an interval, but some may have no estimate."""

    truth: float
    low: Floats
    high: Floats
    estimated: Booleans  # which samples have an estimate
    estimates: Floats  # of those samples only

    @property
    def without_estimate(self) -> int:
        """How many samples gave no estimate."""
        return len(self.estimated) - len(self.estimates)

    @property
    def mean(self) -> float | None:
        """The mean of the estimates that exist."""
        return float(self.estimates.mean()) if len(self.estimates) else None

    @property
    def bias(self) -> float | None:
        """That mean, less the truth."""
        return None if (mean := self.mean) is None else mean - self.truth

    @property
    def covers(self) -> Booleans:
        """Which intervals hold the truth."""
        return (self.low <= self.truth) & (self.truth <= self.high)

    @property
    def coverage(self) -> float:
        """The share of all samples, with an estimate or not, whose interval holds the truth."""
        return float(self.covers.mean())


@dataclass(frozen=True)
class Comparison:
    """Two fits to the same samples."""

    corrected: Replicates
    naive: Replicates  # Z dropped


def repeat_binary(
    p: float, a: float, b: float, n: int, uniforms: ArrayLike, *, assumed: tuple[float, float]
) -> Comparison:
    """Draw n selected units for each uniform, and estimate p with the `assumed` chances (a, b)."""
    q, not_q = select_binary(p, a, b).selected
    unselect([q, not_q], assumed)  # refuses chances from which there is no way back
    cases = _totals([not_q, q], n, uniforms)
    shares = (cases / n, *wilson_limits(cases, n))

    def replicates(estimates: Floats, low: Floats, high: Floats) -> Replicates:
        return Replicates(p, low, high, np.full(len(cases), True), estimates)

    corrected = (source_share(share, *map(float, assumed)) for share in shares)
    return Comparison(replicates(*corrected), replicates(*shares))


def repeat_counts(rate: float, n: int, uniforms: ArrayLike) -> Comparison:
    """Draw n positive counts for each uniform, and estimate λ. All ones give no estimate."""
    law = TruncatedPoisson(rate)
    if rate > LARGEST_RATE:
        raise ModelError(f"Samples are drawn at rates up to {LARGEST_RATE:,}, not {rate}.")
    events = _totals([law.mass(y) for y in law.counts], n, uniforms)
    units = np.full(len(events), float(n))
    rates = likeliest_rates(units, events)
    return Comparison(
        Replicates(rate, *likelihood_limits(units, events, rates), rates > 0, rates[rates > 0]),
        Replicates(rate, *naive_limits(units, events), events > 0, events / n),
    )


def _totals(law: list[float], n: int, uniforms: ArrayLike) -> Floats:
    if np.ndim(uniforms) != 1 or np.size(uniforms) == 0:
        raise ModelError("Give one uniform number for each sample, and at least one.")
    return draw_totals(law, n, uniforms).astype(float)
