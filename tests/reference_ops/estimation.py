import numpy as np

from selection_core.sampling import tally
from selection_core.selected.binary import select_binary
from selection_core.selected.counts import fit_naive_poisson, fit_truncated_poisson
from selection_core.selected.covariates import conditional_likelihood, select_by_covariate
from selection_core.selected.identification import frame_likelihood as likelihood_with_frame
from selection_core.selected.identification import identify as pin_down
from selection_core.selected.likelihood import sample_likelihood
from selection_core.selected.logit import fit_logistic
from selection_core.selected.poisson import TruncatedPoisson
from selection_core.selected.prevalence import fit_prevalence


def regression_table(fit):
    estimates = fit.coefficients.values()
    return {
        "status": fit.status,
        "beta": [estimate.value for estimate in estimates],
        "se": [estimate.se for estimate in estimates],
        "loglik": fit.log_likelihood,
    }


def population(fit):
    if "unseen" not in fit.derived:
        return {}
    zeros, total = fit["unseen"], fit["population_size"]
    return {
        "zeros": zeros.value,
        "zeros_interval": zeros.interval,
        "total": total.value,
        "total_se": total.se,
    }


def select_by_x(f, s, px):
    strata = select_by_covariate(f, s, px)
    return {
        "Z": [stratum.normalizer for stratum in strata.at],
        "selected": [stratum.selected for stratum in strata.at],
        "selected_px": strata.mix.selected,
    }


def selected_likelihood(f, s, records):
    working = conditional_likelihood(f, s, records)
    return {"likelihood": working.correct.value, "without_Z": working.without_normalizer.value}


def binary_fit(k, n, a, b):
    fit = fit_prevalence(k, n, a, b)
    if not fit.coefficients:
        return {"status": fit.status}
    return {"p": fit["prevalence"].value, "interval": fit["prevalence"].interval}


def selected_logit(x, k, n, a, b):
    outcome = [1] * len(x) + [0] * len(x)
    frequency = [*k, *np.subtract(n, k)]
    return regression_table(
        fit_logistic(outcome, {"x": x + x}, a=a + a, b=b + b, frequency=frequency)
    )


def ztp_pmf(lam, y):
    law = TruncatedPoisson(lam)
    return {"Z": law.normalizer, "pmf": [law.mass(count) for count in y]}


def ztp_logpmf(lam, y):
    return {"logpmf": [TruncatedPoisson(lam).log_mass(count) for count in y]}


def ztp_moments(lam):
    law = TruncatedPoisson(lam)
    return {"mean": law.mean, "variance": law.variance}


def ztp_fit(values, counts):
    fit = fit_truncated_poisson(values, frequency=counts)
    rate = fit["rate"]
    estimate = {"lam": rate.value, "se": rate.se, "interval": rate.interval}
    return regression_table(fit) | population(fit) | estimate


def ztp_regression(x, y):
    fit = fit_truncated_poisson(y, {"x": x})
    return regression_table(fit) | population(fit)


def ztp_coverage(replicates, lam, N):
    law = TruncatedPoisson(lam)
    source = [law.source_mass(y) for y in law.counts]
    covered = []
    for uniforms in np.random.default_rng(0).random((replicates, N)):
        seen = tally(source, uniforms)[1:]
        fit = fit_truncated_poisson(law.counts[1:], frequency=seen)
        naive = fit_naive_poisson(law.counts[1:], frequency=seen)
        covered.append(
            [fit["rate"].covers(lam), fit["population_size"].covers(N), naive["rate"].covers(lam)]
        )
    return dict(zip(["rate", "total", "untruncated"], np.mean(covered, axis=0), strict=True))


def identify(q, p=None, ratio=None, Z=None):
    known = pin_down(q, p=p, ratio=ratio, normalizer=Z)
    got = {"status": known.status, "Z_max": known.normalizer.high}
    for name in ("p", "ratio", "a", "b"):
        bounds = getattr(known, name)
        got |= {name: bounds.value, f"{name}_bounds": [bounds.low, bounds.high]}
    return got


def frame_likelihood(p, a, b, k, n, N):
    return {"likelihood": likelihood_with_frame(p, a, b, k, n, N).value}


def ridge(triples, k, n):
    shares = [select_binary(*triple).selected[0] for triple in triples]
    return {"q": shares, "likelihood": [sample_likelihood(q, k, n).value for q in shares]}


OPS = [
    select_by_x,
    selected_likelihood,
    binary_fit,
    selected_logit,
    ztp_pmf,
    ztp_logpmf,
    ztp_moments,
    ztp_fit,
    ztp_regression,
    ztp_coverage,
    identify,
    frame_likelihood,
    ridge,
]
