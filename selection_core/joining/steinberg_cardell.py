"""A logit of participation from a participant sample, and a survey that does not record it.

The estimator is that of Steinberg and Cardell (1992). It is consistent, but what it maximizes is
no true likelihood, so it comes with sandwich variances and with no AIC or likelihood-ratio test.
"""

from collections.abc import Mapping, Sized
from dataclasses import dataclass, replace
from math import log

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.columns import by_name
from selection_core.fitting.design import INTERCEPT, Design, design_matrix
from selection_core.fitting.fit import Estimate, Fit, reports_status, wald_estimates
from selection_core.fitting.newton import Maximum, maximize
from selection_core.fitting.rows import occupied_rows
from selection_core.joining.intercept_interval import FixedSizeScore, scatter, widened
from selection_core.joining.pseudo_existence import has_maximum
from selection_core.joining.pseudo_likelihood import sample_counts
from selection_core.selected.logit import fit_logistic
from selection_core.status import ModelError, Status
from selection_core.validation import refusal, require_probabilities, require_same_order

_People = tuple[dict[str, Floats], Floats]  # covariates and frequencies, of the occupied rows

LONGEST_STEP = 1e7
"""In log odds: short enough that the optimizer's halvings can always bring a step back."""

NO_MAXIMUM = (
    "No chances strictly between 0 and 1 let the survey match the weighted participants, so the "
    "objective climbs without reaching a top. Use larger samples or fewer covariates, and check "
    "the weight."
)


@dataclass(frozen=True)
class Sample:
    """People described by covariates. A row stands for `frequency` people, or else for one."""

    covariates: Mapping[str, ArrayLike]
    frequency: ArrayLike | None = None


@dataclass(frozen=True)
class KnownPrevalence:
    """Independent samples of fixed sizes, from a population of which this share takes part."""

    prevalence: float

    def __post_init__(self) -> None:
        require_probabilities((self.prevalence,), "a prevalence")

    def weight(self, surveyed: float, enrolled: float) -> float:
        """w = N prevalence / n, for a survey of N people and a sample of n participants."""
        return float(surveyed * self.prevalence / enrolled)


@dataclass(frozen=True)
class SamplingRates:
    """Each person enters each sample independently, unless the sizes were fixed beforehand."""

    survey: float  # r0, the share of the population that is surveyed
    participants: float  # r1, the share of participants that is sampled
    fixed_sizes: bool = False

    def __post_init__(self) -> None:
        for rate in (self.survey, self.participants):
            if not 0 < rate <= 1:
                raise refusal("a sampling rate", "be above 0 and at most 1", rate)

    def weight(self, surveyed: float, enrolled: float) -> float:
        """w = r0 / r1, whatever the sizes of the samples."""
        return float(self.survey / self.participants)


@reports_status
def fit_steinberg_cardell(
    survey: Sample,
    participants: Sample,
    sampling: KnownPrevalence | SamplingRates,
    *,
    wald: bool = False,
) -> Fit:
    """Maximize A3 = Σ_survey log(1 − P) + w Σ_participants x·β, where P = expit(x·β).

    The covariance is H⁻¹MH⁻¹, with H = Σ_survey P(1 − P)xxᵀ and the M that suits `sampling`.
    The fit derives `weight` (w), `prevalence` (wn / N, the survey's mean P) and `objective`
    (A3). Its `log_likelihood` is None, because A3 is not one.

    With fixed sizes, the intercept's interval takes in every value that a score test accepts, and
    a limit that the data do not set is infinite. `wald=True` saves that search, and leaves
    estimate ± 1.96 se, which covers too seldom in a small sample.

    >>> survey = Sample({"x": [0, 1]}, frequency=[200, 100])
    >>> participants = Sample({"x": [0, 1]}, frequency=[40, 60])
    >>> fit = fit_steinberg_cardell(survey, participants, SamplingRates(0.01, 0.02))
    >>> round(fit["x"].value, 4), round(fit["x"].se, 4)
    (1.3499, 0.3015)
    """
    (people, surveyed), (members, enrolled) = _both_samples(survey, participants)
    if not isinstance(sampling, KnownPrevalence | SamplingRates):
        raise ModelError("Describe the sampling with KnownPrevalence or SamplingRates.")
    design = design_matrix(people, len(surveyed))
    if not len(enrolled):
        raise ModelError("With no participants, every chance is driven to 0.", Status.NO_MAXIMISER)
    weight = sampling.weight(surveyed.sum(), enrolled.sum())
    prevalence = float(weight * enrolled.sum() / surveyed.sum())
    if not 0 < prevalence < 1:
        raise ModelError(
            f"Once weighted, the participants are {prevalence:.1%} of the survey, and no logit "
            "gives that share. Check the sampling rates or the prevalence.",
            Status.NO_MAXIMISER,
        )

    x, x_enrolled = design.orthogonal, _on_survey_axes(design, members, len(enrolled))
    target = weight * (enrolled @ x_enrolled)
    maximum = _maximize_a3(x, surveyed, target, prevalence)
    _, p = _softplus_and_expit(x @ maximum.at)
    if not has_maximum(x, surveyed, target, p):
        raise ModelError(NO_MAXIMUM, Status.NO_MAXIMISER)
    if not maximum.converged:
        raise ModelError("A maximum exists, but the search did not reach it.", Status.NOT_CONVERGED)

    # Each row passes through H⁻¹ before it is squared, so that no variance rounds below 0.
    bread = design.to_units @ np.linalg.inv(_information(x, surveyed, p))
    influence = bread @ x.T
    by_chance = isinstance(sampling, SamplingRates) and not sampling.fixed_sizes
    if isinstance(sampling, SamplingRates) and by_chance:
        # M = Σ_survey [wP + (1 − 2 r0) P²] xxᵀ
        variances = p * (weight + (1 - 2 * float(sampling.survey)) * p)
        covariance = (influence * (surveyed * variances)) @ influence.T
    else:
        # M = S_survey(Px) + w² S_participants(x)
        covariance = scatter(influence * p, surveyed)
        covariance += weight**2 * scatter(bread @ x_enrolled.T, enrolled)
    coefficients = wald_estimates(design.names, design.to_units @ maximum.at, covariance)
    if people and not (wald or by_chance):
        score = FixedSizeScore(x, surveyed, target, weight**2 * scatter(x_enrolled.T, enrolled))
        coefficients[INTERCEPT] = widened(
            coefficients[INTERCEPT], score, maximum, design.to_units[0]
        )
    derived = {"weight": weight, "prevalence": prevalence, "objective": maximum.value}
    return Fit(
        Status.OK,
        coefficients,
        {name: Estimate(value) for name, value in derived.items()},
        covariance=covariance,
        is_logit=True,
    )


def fit_pooled_logit(survey: Sample, participants: Sample) -> Fit:
    """The naive fit: stack the samples, and treat everyone surveyed as if they did not take part.

    The odds that it models are those of being in the participant sample. They are P / w, not
    P / (1 − P), so its level reflects the sample sizes and its slopes are too flat.
    """
    (people, surveyed), (members, enrolled) = _both_samples(survey, participants)
    fit = fit_logistic(
        np.repeat([0, 1], [len(surveyed), len(enrolled)]),
        {name: np.append(people[name], members[name]) for name in people},
        frequency=np.append(surveyed, enrolled),
    )
    return replace(fit, derived={})  # a prevalence from stacked samples would mean nothing


def _maximize_a3(x: Floats, counts: Floats, target: Floats, prevalence: float) -> Maximum:
    def a3(beta: Floats) -> tuple[float, Floats, Floats]:
        minus_log_out, p = _softplus_and_expit(x @ beta)
        value = float(target @ beta - counts @ minus_log_out)
        # Where a maximum exists, A3 equals Σ [π log P + (1 − π) log(1 − P)], which is negative.
        if value > 0:
            raise ModelError(NO_MAXIMUM, Status.NO_MAXIMISER)
        score = target - (counts * p) @ x
        # Where P is nearly 0 or 1, A3 has no curvature and Newton's step would have no limit.
        damping = np.eye(len(score)) * np.linalg.norm(score) / LONGEST_STEP
        return value, score, _information(x, counts, p) + damping

    start = np.zeros(len(target))
    start[0] = log(prevalence / (1 - prevalence))
    return maximize(a3, start)


def _information(x: Floats, counts: Floats, p: Floats) -> Floats:
    """H = Σ P(1 − P)xxᵀ."""
    information: Floats = (x.T * (counts * p * (1 - p))) @ x
    return information


def _softplus_and_expit(log_odds: Floats) -> tuple[Floats, Floats]:
    """−log(1 − P) and P, without overflow."""
    softplus = np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
    return softplus, np.exp(log_odds - softplus)


def _on_survey_axes(design: Design, covariates: Mapping[str, Floats], rows: int) -> Floats:
    """Other rows in the design's coordinates, measured from its first row to keep their digits."""
    offsets = np.zeros((len(design.names), rows))
    for j, (name, column) in enumerate(zip(design.names[1:], design.columns, strict=True), start=1):
        offsets[j] = covariates[name] - column[0]
    placed: Floats = (design.to_units.T @ offsets).T + design.orthogonal[0]
    return placed


def _both_samples(survey: Sample, participants: Sample) -> tuple[_People, _People]:
    people, surveyed = _people(survey, "survey")
    members, enrolled = _people(participants, "participant sample")
    if unmatched := people.keys() ^ members.keys():
        raise ModelError(f"The covariate '{min(unmatched)}' must be in both samples.")
    if not len(surveyed):
        raise ModelError("The survey has nobody in it.")
    return (people, surveyed), (members, enrolled)


def _people(sample: Sample, called: str) -> _People:
    if not isinstance(sample, Sample):
        raise ModelError(f"Give the {called} as a Sample of its covariates.")
    covariates = by_name(sample.covariates, "covariates")
    require_same_order(sample.frequency, *covariates.values())
    counts = None if sample.frequency is None else sample_counts(sample.frequency, called, None)
    if counts is None and not covariates:
        raise ModelError(f"Give the {called} a covariate, or its size as a frequency.")
    first = next(iter(covariates.values())) if counts is None else counts
    rows = occupied_rows(counts, len(first) if isinstance(first, Sized) else 1, may_be_empty=True)
    return rows.columns(covariates, f" in the {called}"), rows.frequency
