"""The fit, and audits of what it declines to offer: inverse-Hessian errors and a ratio test."""

from functools import cache
from math import log

import numpy as np
from scipy.special import expit

from selection_core.fitting.fit import Z_95
from selection_core.joining.pseudo_likelihood import census_likelihood, pseudo_likelihood
from selection_core.joining.steinberg_cardell import (
    KnownPrevalence,
    Sample,
    SamplingRates,
    fit_steinberg_cardell,
)


def fit_counts(x, survey, participants, sampling, **options):
    samples = Sample({"x": x}, survey), Sample({"x": x}, participants)
    return fit_steinberg_cardell(*samples, sampling, **options)


def values(fit):
    return [estimate.value for estimate in fit.coefficients.values()]


def errors(fit):
    return [estimate.se for estimate in fit.coefficients.values()]


def inverse_hessian_errors(fit, x, survey):
    design = np.column_stack([np.ones(len(x)), x])
    p = expit(design @ values(fit))
    return np.sqrt(np.linalg.inv((design.T * survey * p * (1 - p)) @ design).diagonal())


def sc_census(x, y, beta):
    census = census_likelihood(x, y, beta)
    misprinted_sum = np.dot(y, 1 - census.probability)
    return {
        "A1": census.a1,
        "A2": census.a2.value,
        "A3": sc_objective(x, [1] * len(x), y, 1, 1, beta)["A3"],
        "A3_without_log": census.a2.survey + census.a2.added - misprinted_sum,
    }


def sc_objective(x, survey, participants, r0, r1, beta):
    weight = SamplingRates(r0, r1).weight(sum(survey), sum(participants))
    return {"A3": pseudo_likelihood(x, survey, participants, beta, weight).value}


def sc_fit(x, survey, participants, r0, r1):
    fit = fit_counts(x, survey, participants, SamplingRates(r0, r1))
    if fit.status != "ok":
        return {"status": fit.status}
    fixed = fit_counts(x, survey, participants, SamplingRates(r0, r1, fixed_sizes=True))
    return {
        "beta": values(fit),
        "A3": fit["objective"].value,
        "se_fixed_sizes": errors(fixed),
        "se_known_rates": errors(fit),
        "se_inverse_hessian": inverse_hessian_errors(fit, x, survey),
    }


@cache
def fits_of_fixed_sizes(replicates, x, beta, N, n):
    rng = np.random.default_rng(1992)
    p = expit(beta[0] + beta[1] * np.array(x))
    surveys = rng.multinomial(N, np.full(len(x), 1 / len(x)), replicates)
    samples = rng.multinomial(n, p / p.sum(), replicates)
    return [
        (fit_counts(x, survey, sample, KnownPrevalence(p.mean()), wald=True), survey)
        for survey, sample in zip(surveys, samples, strict=True)
    ]


def sc_coverage(replicates, x, beta, N, n):
    fits = fits_of_fixed_sizes(replicates, tuple(x), tuple(beta), N, n)
    misses = np.array([abs(fit["x"].value - beta[1]) for fit, _ in fits])
    naive = np.array([inverse_hessian_errors(fit, x, survey)[1] for fit, survey in fits])
    return {
        "slope_fixed_sizes": np.mean([fit["x"].covers(beta[1]) for fit, _ in fits]),
        "slope_inverse_hessian": np.mean(misses <= Z_95 * naive),
    }


def sc_null(replicates, x, beta, N, n):
    fits = [fit for fit, _ in fits_of_fixed_sizes(replicates, tuple(x), tuple(beta), N, n)]
    share = expit(beta[0])
    without_slope = N * (share * log(share) + (1 - share) * log(1 - share))
    ratios = np.array([2 * (fit["objective"].value - without_slope) for fit in fits])
    return {
        "likelihood_ratio_rejects": np.mean(ratios > Z_95**2),
        "wald_rejects": np.mean([not fit["x"].covers(0) for fit in fits]),
    }


@cache
def coverage_at_known_rates(replicates, x, beta, population, r0, r1):
    rng = np.random.default_rng(1992)
    people = rng.multinomial(population, np.full(len(x), 1 / len(x)), replicates)
    joined = rng.binomial(people, expit(beta[0] + beta[1] * np.array(x)))
    pairs = list(zip(rng.binomial(people, r0), rng.binomial(joined, r1), strict=True))
    rates = [fit_counts(x, *pair, SamplingRates(r0, r1)) for pair in pairs]
    fixed = [
        fit_counts(x, *pair, SamplingRates(r0, r1, fixed_sizes=True), wald=True) for pair in pairs
    ]
    return {
        "intercept_known_rates": np.mean([fit["intercept"].covers(beta[0]) for fit in rates]),
        "slope_known_rates": np.mean([fit["x"].covers(beta[1]) for fit in rates]),
        "intercept_fixed_sizes": np.mean([fit["intercept"].covers(beta[0]) for fit in fixed]),
    }


def sc_coverage_rates(replicates, x, beta, population, r0, r1):
    return coverage_at_known_rates(replicates, tuple(x), tuple(beta), population, r0, r1)


OPS = [sc_census, sc_objective, sc_fit, sc_coverage, sc_null, sc_coverage_rates]
