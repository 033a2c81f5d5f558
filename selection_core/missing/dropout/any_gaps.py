"""Normal outcomes with any pattern of gaps, under MAR: full-information maximum likelihood.

Outcomes are Normal(xB, Σ), and each person contributes the density of the values seen. Let K be
the inverse of Σ over those visits, with zeros elsewhere, and s = K(y − xB). Then

    ℓ = −½ Σ [log det 2πΣ_seen + (y − xB)·s]      ∂ℓ/∂B = Σ xsᵀ      ∂ℓ/∂Σ = ½ Σ (ssᵀ − K)

The parameters are B, row by row, and then the lower triangle of Σ.
"""

from dataclasses import dataclass
from math import log, pi

import numpy as np

from selection_core.arrays import Booleans, Floats, Integers
from selection_core.fitting.newton import Maximum, maximize
from selection_core.missing.dropout.trial import Trial, regress
from selection_core.status import ModelError, Status

PATTERNS_AT_ONCE = 256
EM_STEPS = 8
"""Enough to bring the search to where Newton's method is quick."""

SINGULAR = 1e-7
"""A search that ends with an eigenvalue of the correlations below this has met the boundary."""


@dataclass(frozen=True)
class Patterns:
    """Some patterns of gaps, each with rows (x, y) that keep its people's sums of products."""

    seen: Booleans  # (patterns, visits)
    people: Floats
    rows: Floats  # one pattern after another, with 0 in the gaps
    lengths: Integers  # how many rows each pattern has

    def products(self, left: Floats, right: Floats) -> Floats:
        """Σ left·rightᵀ over the rows of each pattern."""
        firsts = self.lengths.cumsum() - self.lengths
        return np.add.reduceat(left[:, :, None] * right[:, None], firsts)


class GapsLikelihood:
    """The log density of the values seen, on the trial's scale without units."""

    def __init__(self, trial: Trial) -> None:
        _require_pairs(trial)
        self.trial = trial
        self.blocks = _by_pattern(trial)
        self.shape = len(trial.design.names), len(trial.names)
        self.lower = np.tril_indices(len(trial.names))
        spread = np.zeros((len(trial.names), len(trial.names), len(self.lower[0])))
        spread[self.lower] = spread[self.lower[::-1]] = np.eye(len(self.lower[0]))
        self.duplicate = spread.reshape(-1, len(self.lower[0]))  # from the triangle to all of Σ

    def split(self, at: Floats) -> tuple[Floats, Floats]:
        """B and Σ."""
        p, visits = self.shape
        sigma = self.duplicate @ at[p * visits :]
        return at[: p * visits].reshape(p, visits), sigma.reshape(visits, visits)

    def maximum(self) -> Maximum:
        """The top, or a `ModelError` that says why there is none."""
        found = maximize(self, self._start(), most_steps=100, units=self.trial.frequency.sum())
        sigma = self.split(found.at)[1]
        scale = np.sqrt(sigma.diagonal())
        if np.linalg.eigvalsh(sigma / np.outer(scale, scale))[0] < SINGULAR:
            raise ModelError(
                "Among those seen at the same visits, some outcomes predict another exactly, so "
                "the likelihood climbs for ever. Leave out a visit that few people share.",
                Status.NO_MAXIMISER,
            )
        if not found.converged:
            raise ModelError(
                "The search for the maximum did not settle. Leave out a visit that few people "
                "share.",
                Status.NOT_CONVERGED,
            )
        return found

    def __call__(self, at: Floats) -> tuple[float, Floats, Floats]:
        (p, visits), (b, sigma) = self.shape, self.split(at)
        if not (np.isfinite(at).all() and _is_positive(sigma)):
            return -np.inf, np.zeros(len(at)), np.zeros((len(at), len(at)))
        value, by_b, by_sigma, (bb, bs, ss) = self._sums(b, sigma, curvature=True)
        bs = bs.reshape(p * visits, -1) @ self.duplicate
        ss = self.duplicate.T @ ss.reshape(visits**2, -1) @ self.duplicate
        information = np.block([[bb.reshape(p * visits, -1), bs], [bs.T, ss]])
        return value, np.r_[by_b.ravel(), by_sigma.ravel() @ self.duplicate], information

    def _start(self) -> Floats:
        """Least squares at each visit, and then a few steps of EM, written with the gradient."""
        trial, x = self.trial, self.trial.design.orthogonal
        alone = [
            regress(x[here], y[here], trial.frequency[here], name)
            for name, y, here in zip(trial.names, trial.y.T, ~np.isnan(trial.y.T), strict=True)
        ]
        b = np.array([each.coefficients for each in alone]).T
        sigma = np.diag([each.residual_squares / each.people for each in alone])
        products, people = (x.T * trial.frequency) @ x, trial.frequency.sum()
        for _ in range(EM_STEPS):
            _, by_b, by_sigma, _ = self._sums(b, sigma, curvature=False)
            ahead = sigma + 2 * sigma @ by_sigma @ sigma / people
            if not _is_positive(ahead):
                break
            b, sigma = b + np.linalg.solve(products, by_b @ sigma), (ahead + ahead.T) / 2
        return np.append(b, sigma[self.lower])

    def _sums(
        self, b: Floats, sigma: Floats, *, curvature: bool
    ) -> tuple[float, Floats, Floats, list[Floats]]:
        """ℓ, ∂ℓ/∂B, ∂ℓ/∂Σ, and the observed information of (B, B), (B, Σ) and (Σ, Σ)."""
        p, visits = self.shape
        value, by_b, by_sigma = 0.0, np.zeros(b.shape), np.zeros(sigma.shape)
        sizes = (p, p), (p, visits), (visits, visits)
        information = [np.zeros((left, visits, right, visits)) for left, right in sizes]
        for block in self.blocks:
            both = block.seen[:, :, None] & block.seen[:, None]
            padded = np.where(both, sigma, np.eye(visits))
            k = np.linalg.inv(padded) * both
            x = block.rows[:, :p]
            residuals = block.rows[:, p:] - x @ b
            s = np.matvec(k.repeat(block.lengths, axis=0), residuals)
            constants = np.linalg.slogdet(padded)[1] + block.seen.sum(axis=1) * log(2 * pi)
            value -= float(block.people @ constants + np.vdot(residuals, s)) / 2
            half = block.people[:, None, None] * k / 2
            by_b += x.T @ s
            by_sigma += s.T @ s / 2 - half.sum(axis=0)
            if curvature:
                parts = block.products(x, x), block.products(x, s), block.products(s, s) - half
                for total, part in zip(information, parts, strict=True):
                    total += np.tensordot(part, k, (0, 0)).swapaxes(1, 2)
        return value, by_b, by_sigma, information


def _is_positive(sigma: Floats) -> bool:
    """Whether Σ is a covariance matrix, by more than rounding."""
    if sigma.diagonal().min() <= 0:
        return False
    scale = np.sqrt(sigma.diagonal())
    return bool(np.linalg.eigvalsh(sigma / np.outer(scale, scale))[0] > 1e-12)


def _require_pairs(trial: Trial) -> None:
    seen = (~np.isnan(trial.y)).astype(float)
    if len(apart := np.argwhere(seen.T @ seen == 0)):
        first, second = (trial.names[visit] for visit in apart[0])
        raise ModelError(
            f"Nobody is seen at both '{first}' and '{second}', so the data say nothing of how the "
            "two go together. Leave one of them out.",
            Status.NOT_IDENTIFIED,
        )


def _by_pattern(trial: Trial) -> list[Patterns]:
    """A pattern with more rows than columns keeps only the triangle of their QR decomposition."""
    seen = ~np.isnan(trial.y)
    codes = seen @ 2 ** np.arange(seen.shape[1])  # the limit on parameters keeps this in 64 bits
    order = codes.argsort()
    firsts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    rows = np.hstack([trial.design.orthogonal, np.where(seen, trial.y, 0)])
    rows *= np.sqrt(trial.frequency)[:, None]
    groups = [
        np.linalg.qr(group, mode="r") if len(group) > rows.shape[1] else group
        for group in np.split(rows[order], firsts[1:])
    ]
    shown, people = seen[order[firsts]], np.add.reduceat(trial.frequency[order], firsts)
    lengths = np.array([len(group) for group in groups])
    blocks = (slice(i, i + PATTERNS_AT_ONCE) for i in range(0, len(groups), PATTERNS_AT_ONCE))
    return [Patterns(shown[i], people[i], np.vstack(groups[i]), lengths[i]) for i in blocks]
