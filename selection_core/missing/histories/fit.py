"""Fit two to four binary outcomes with gaps, under a named model of who answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.fitting.fit import Estimate, Fit
from selection_core.fitting.likelihood_ratio import LikelihoodRatio, likelihood_ratio
from selection_core.fitting.newton import Maximum
from selection_core.fitting.progress import Progress, unreported
from selection_core.missing.histories.likelihood import FLAT, RecordLikelihood
from selection_core.missing.histories.response_models import response_model
from selection_core.missing.histories.table import RecordTable, tabulate
from selection_core.status import Status

EQUAL_PER_PERSON = 1e-12
"""Maxima whose log-likelihoods per person are this close fit equally well."""

LARGEST_DRIFT = 1e-3
"""A quantity is identified if it moves less than this for a unit step in any flat direction."""

NOBODY = 1e-3
"""An expected number of people that stands for none."""


@dataclass(frozen=True, repr=False)
class HistoryFit(Fit):
    """`coefficients` are the response model's; `derived` has `cell_01`… and `marginal.NAME`.

    At a maximum on the boundary the status is OK and `boundary` names what lies there: a
    probability of 0 or 1 has no standard error, and a coefficient that is infinite or that the
    data do not determine has no value. The other standard errors treat the boundary as known.
    `covariance` covers the coefficients that have a value, in order.

    The fit `is_extreme` if answering depends infinitely on an unseen value. The curvature there
    says nothing of the error, so no estimate has a standard error or an interval.
    """

    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # assumption-free
    observed: Mapping[str, int] = field(default_factory=dict)  # people by record, such as "1?"
    expected: Mapping[str, float] = field(default_factory=dict)  # if the response is modeled
    lack_of_fit: LikelihoodRatio | None = None  # likewise; against the saturated table
    boundary: tuple[str, ...] = ()
    is_extreme: bool = False


def fit_histories(
    outcomes: Mapping[str, ArrayLike],
    model: str,
    frequency: ArrayLike | None = None,
    *,
    progress: Progress = unreported,
) -> HistoryFit:
    """Maximize Σ log Σ f(y)·g(r|y), with f saturated and g one of `RESPONSE_MODELS`.

    Outcomes are 0, 1 or NaN, in the order asked. `complete_case` and `ignorable` leave g out.

    >>> fit = fit_histories({"a": [1, 0, 1], "b": [1, 0, np.nan]}, "ignorable", [30, 40, 30])
    >>> round(fit["marginal.b"].value, 6), fit.bounds["marginal.b"]
    (0.6, (0.3, 0.6))
    """
    response = response_model(model)
    table = tabulate(outcomes, frequency)
    terms = response.terms(table.visits)
    fit = HistoryFit(
        Status.OK,
        bounds=table.bounds(),
        observed={record: int(n) for record, n in zip(table.records, table.counts, strict=True)},
    )
    complete = table.complete_cases()
    has_gaps = complete.counts.sum() < table.counts.sum()
    if model == "complete_case":
        table = complete
    if not (people := float(table.counts.sum())):
        reason = "Nobody answered every question, so there are no complete cases."
        return replace(fit, status=Status.NOT_IDENTIFIED, reason=reason)

    likelihood = RecordLikelihood(table, terms)
    maxima = likelihood.maxima(progress)
    best = [s for s in maxima if s.converged and s.value > maxima[0].value - EQUAL_PER_PERSON]
    if not best:
        reason = "The search for the maximum did not settle. Try a simpler response model."
        return replace(fit, status=Status.NOT_CONVERGED, reason=reason)
    highest = _Maxima(best, likelihood.cells, people)
    fit = replace(fit, log_likelihood=people * best[0].value)
    if terms:
        fit = _compare_with_table(fit, table, likelihood.records(highest.at) * people, highest.rank)

    parameters, freedom = likelihood.cells - 1 + len(terms), len(table.counts) - 1
    if parameters > freedom and has_gaps:
        reason = (
            f"The model has {parameters} parameters, but the table has only {freedom} degrees of "
            "freedom. Choose a smaller model, or report the bounds."
        )
        return replace(fit, status=Status.NOT_IDENTIFIED, reason=reason)
    if not highest.identifies_the_cells():
        reason = (
            "Different outcome probabilities fit these records equally well. Choose another "
            "model, or report the bounds."
        )
        return replace(fit, status=Status.NOT_IDENTIFIED, reason=reason)

    places = range(likelihood.cells, len(highest.at))
    coefficients = {
        term.name: highest.coefficient(k) for term, k in zip(terms, places, strict=True)
    }
    derived = {name: highest.probability(event) for name, event in table.events().items()}
    finite = [k for k in places if highest.identifies(k)]
    boundary = tuple(name for name, e in (derived | coefficients).items() if e.se is None)
    missed = {
        t for record, n in fit.observed.items() if n for t, y in enumerate(record) if y == "?"
    }
    fit = replace(fit, boundary=boundary)
    if any(t.looks_at_unseen and t.visit in missed and t.name in boundary for t in terms):
        return replace(
            fit, coefficients=_bare(coefficients), derived=_bare(derived), is_extreme=True
        )
    covariance = highest.covariance[np.ix_(finite, finite)]
    return replace(fit, coefficients=coefficients, derived=derived, covariance=covariance)


def _bare(estimates: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return {name: Estimate(each.value) for name, each in estimates.items()}


def _compare_with_table(
    fit: HistoryFit, table: RecordTable, expected: Floats, rank: int
) -> HistoryFit:
    """Records that the fit rules out, and the parameters spent on that, count for no freedom."""
    assert fit.log_likelihood is not None
    possible = (expected > NOBODY) | (table.counts > 0)
    return replace(
        fit,
        expected=dict(zip(table.records, (expected * possible).tolist(), strict=True)),
        lack_of_fit=likelihood_ratio(
            table.saturated_log_likelihood(), fit.log_likelihood, int(possible.sum()) - rank
        ),
    )


class _Maxima:
    """The highest maxima: what they agree on, and how sharply the likelihood falls away."""

    def __init__(self, maxima: Sequence[Maximum], cells: int, people: float) -> None:
        self.at = maxima[0].at
        self.rivals = np.array([maximum.at for maximum in maxima])
        curvature, directions = np.linalg.eigh(maxima[0].information)
        curved = curvature > FLAT
        self.rank = int(curved.sum())
        self.flat = directions[:, ~curved]
        self.covariance = (
            (directions[:, curved] / curvature[curved]) @ directions[:, curved].T / people
        )
        # The log of an empty cell runs off along a flat direction, and stops at no fixed place.
        vanishing = np.exp(self.rivals[:, :cells]).max(axis=0) < max(NOBODY / people, 10 * FLAT)
        self.empty = vanishing & [not self.identifies(k) for k in range(cells)]
        self.f = np.where(self.empty, 0, np.exp(self.at[:cells]))
        self.f /= self.f.sum()

    def identifies(self, k: int) -> bool:
        """Whether parameter k has one finite value at every maximum."""
        return bool(max(np.linalg.norm(self.flat[k]), np.ptp(self.rivals[:, k])) < LARGEST_DRIFT)

    def identifies_the_cells(self) -> bool:
        return all(empty or self.identifies(k) for k, empty in enumerate(self.empty))

    def coefficient(self, k: int) -> Estimate:
        if not self.identifies(k):
            return Estimate(None)
        return Estimate.wald(float(self.at[k]), sqrt(self.covariance[k, k]))

    def probability(self, event: ArrayLike) -> Estimate:
        """The delta method, with the interval made on the logit scale to stay inside 0 to 1."""
        inside, outside = float(self.f @ event), float(self.f @ np.logical_not(event))
        if not inside or not outside:
            return Estimate(float(bool(inside)))
        slope = self.f * (np.asarray(event) - inside)
        se = sqrt(slope @ self.covariance[: len(slope), : len(slope)] @ slope)
        return Estimate.share(inside, outside, se / (inside * outside))
