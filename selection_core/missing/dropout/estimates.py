"""From a chain of regressions without units, to means and covariances in the user's units."""

from math import sqrt

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.fit import Estimate
from selection_core.missing.dropout.likelihood import DropoutLikelihood
from selection_core.missing.dropout.trial import Trial


def in_units(
    likelihood: DropoutLikelihood, at: Floats, covariance: Floats
) -> tuple[Floats, Floats, dict[str, Estimate]]:
    """B and the three ψ, their covariance, and the visits' means, from those of the chain."""
    trial = likelihood.trial
    b, jacobian, _ = unchain(likelihood, at)
    coefficients, rescale = means_in_units(trial, b)
    psi_rows = psi_in_units(trial) @ np.eye(len(at))[-3:]
    slopes = np.vstack([rescale @ jacobian, psi_rows])
    return (
        np.concatenate([coefficients, psi_rows @ at]),
        slopes @ covariance @ slopes.T,
        visit_means(trial, b, jacobian @ covariance @ jacobian.T),
    )


def unchain(likelihood: DropoutLikelihood, at: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean coefficients B (covariate by visit), their Jacobian, and the outcomes' covariance.

    The chain says y = xA + yΦ + e. With M = (I − Φ)⁻¹, that is B = AM and Σ = Mᵀ·diag(σ²)·M,
    and a change in the chain moves B by (dA + B·dΦ)M.
    """
    visits, p = likelihood.visits, len(likelihood.trial.design.names)
    chain = np.zeros((p + len(visits), len(visits)))
    for t, visit in enumerate(visits):
        chain[: p + t, t] = at[visit.place][:-1]
    carry = np.linalg.inv(np.eye(len(visits)) - chain[p:])
    b = chain[:p] @ carry
    jacobian = np.zeros((b.size, len(at)))
    for t, visit in enumerate(visits):
        by_regressor = np.hstack([np.eye(p), b[:, :t]])
        jacobian[:, visit.place][:, :-1] = np.kron(by_regressor, carry[t][:, None])
    variances = np.exp([2 * at[visit.place][-1] for visit in visits])
    return b, jacobian, (carry.T * variances) @ carry


def means_in_units(trial: Trial, b: Floats) -> tuple[Floats, Floats]:
    """The coefficients in the order of `mean_names`, and the linear map that rescales them."""
    visits = len(trial.names)
    rescale = trial.spread * np.kron(trial.design.to_units, np.eye(visits))
    values = rescale @ b.ravel()
    values[:visits] += trial.center
    return values, rescale


def psi_in_units(trial: Trial) -> Floats:
    """The linear map that gives ψ for outcomes that are neither centered nor scaled."""
    shift, stretch = -trial.center / trial.spread, 1 / trial.spread
    return np.array([[1, shift, shift], [0, stretch, 0], [0, 0, stretch]])


def visit_means(trial: Trial, b: Floats, covariance: Floats) -> dict[str, Estimate]:
    """Each visit's mean had nobody left, given the covariance of B.

    It is the prediction at the mean covariates. Its variance also counts their sampling, which
    is the variance of the predictions over n.
    """
    x, shares = trial.design.orthogonal, trial.frequency / trial.frequency.sum()
    average = shares @ x
    slopes = np.kron(average, np.eye(b.shape[1]))
    sampling = shares @ np.square((x - average) @ b) / trial.frequency.sum()
    variances = (slopes @ covariance @ slopes.T).diagonal() + sampling
    return {
        f"mean.{name}": Estimate.wald(
            trial.center + trial.spread * float(mean), trial.spread * sqrt(max(variance, 0))
        )
        for name, mean, variance in zip(trial.names, average @ b, variances, strict=True)
    }
