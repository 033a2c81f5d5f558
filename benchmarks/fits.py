"""Time the count, binary and multinomial regressions against statsmodels.

Run `python -m benchmarks.fits`, with `--quick` for 1,000 rows only. Both sides start from arrays
and end with coefficients, standard errors and the log-likelihood. Times are CPU times. Statsmodels
is given the fastest of its settings that reaches the same answer.
"""

import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from statsmodels.discrete.truncated_model import TruncatedLFPoisson

from selection_core.arrays import Floats
from selection_core.counts import fit_truncated_poisson
from selection_core.fit import Fit
from selection_core.logit import fit_logistic, fit_multinomial

SIZES = {1_000: (6, 10), 100_000: (2, 2), 1_000_000: (1, 1)}  # rows: (rounds, runs in each)
METHODS = ("newton", "lbfgs", "bfgs", "ncg")
TARGET = 0.5
SAME_ANSWER = 0.01  # in standard errors
SLOPES = np.array([0.5, -0.4, 0.3, 0.2, -0.1])
CHANCES = np.array([0.2, 0.5, 1.0])


@dataclass(frozen=True)
class Contest:
    """One data set, with our fit and their model."""

    ours: Callable[[], Fit]
    theirs: Callable[[], Any]
    shift: Floats  # what to take from their coefficients, where their model has no offset


def contests(rows: int) -> dict[str, Contest]:
    """Simulated samples with five covariates, already standardized, which suits statsmodels."""
    random = np.random.default_rng(rows)
    columns = random.normal(size=(len(SLOPES), rows))
    covariates = {f"x{j}": column for j, column in enumerate(columns)}
    x = np.array([np.ones(rows), *columns]).T
    eta = SLOPES @ columns

    rate = np.exp(0.3 + eta)
    first_event = -np.log1p(random.random(rows) * np.expm1(-rate))
    counts = 1 + random.poisson(rate - first_event)
    binary = (random.logistic(size=rows) < eta - 0.5).astype(int)
    category = (np.outer(eta, [0, 1, -0.7]) + random.gumbel(size=(rows, 3))).argmax(axis=1)
    offsets = np.outer(np.log(CHANCES[1:] / CHANCES[0]), np.eye(x.shape[1])[0])

    lean = {"hasconst": True, "check_rank": False}
    return {
        "count": Contest(
            lambda: fit_truncated_poisson(counts, covariates),
            lambda: TruncatedLFPoisson(counts, x, **lean),
            np.zeros(x.shape[1]),
        ),
        "binary": Contest(
            lambda: fit_logistic(binary, covariates, a=CHANCES[1], b=CHANCES[0]),
            lambda: sm.Logit(binary, x, **lean),
            offsets[0],
        ),
        "multinomial": Contest(
            lambda: fit_multinomial(category, dict(enumerate(CHANCES)), covariates),
            lambda: sm.MNLogit(category, x, **lean),
            offsets.ravel(),
        ),
    }


def their_fit(contest: Contest, method: str) -> tuple[Floats, Floats, float]:
    """Coefficients, standard errors and the log-likelihood from statsmodels."""
    with warnings.catch_warnings(action="ignore"):
        result = contest.theirs().fit(method=method, maxiter=200, disp=False)
        return result.params.T.ravel() - contest.shift, result.bse.T.ravel(), result.llf


def timed(run: Callable[[], Any], runs: int) -> tuple[float, Any]:
    """The CPU seconds of the quickest run, and the result."""
    quickest = np.inf
    for _ in range(runs):
        start = time.process_time()
        result = run()
        quickest = min(quickest, time.process_time() - start)
    return quickest, result


def race(contest: Contest, rounds: int, runs: int) -> dict[str, Any]:
    """Alternate the contestants, so that a busy machine slows them alike, and keep their best."""
    contest.ours()  # the first fit of all loads libraries
    ours, theirs = np.inf, dict.fromkeys(METHODS, np.inf)
    for _ in range(rounds):
        seconds, fit = timed(contest.ours, runs)
        ours = min(ours, seconds)
        values = [estimate.value for estimate in fit.coefficients.values()]
        for method in METHODS:
            seconds, (coefficients, se, _) = timed(partial(their_fit, contest, method), runs)
            if (np.abs(coefficients - values) <= SAME_ANSWER * se).all():
                theirs[method] = min(theirs[method], seconds)
    best = min(theirs, key=theirs.__getitem__)
    if theirs[best] == np.inf:
        raise RuntimeError("No setting of statsmodels reached our answer.")
    tracemalloc.start()
    contest.ours()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return {
        "ours_ms": 1000 * ours,
        "statsmodels_ms": 1000 * theirs[best],
        "method": best,
        "ratio": ours / theirs[best],
        "target": TARGET,
        "peak_mb": peak / 1e6,
    }


def measure(quick: bool) -> list[dict[str, Any]]:
    """A row for each model and size."""
    return [
        {"model": model, "rows": rows, **race(contest, *repeats)}
        for rows, repeats in list(SIZES.items())[: 1 if quick else None]
        for model, contest in contests(rows).items()
    ]


if __name__ == "__main__":
    print(f"{'model':12}{'rows':>10}{'ours ms':>10}{'theirs ms':>11}  method  ratio  peak MB")
    for row in measure(quick="--quick" in sys.argv):
        print(
            "{model:12}{rows:>10,}{ours_ms:>10.2f}{statsmodels_ms:>11.2f}  {method:7}"
            "{ratio:>6.2f}{peak_mb:>9.1f}".format(**row)
        )
