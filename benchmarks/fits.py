"""Time the count, binary and multinomial regressions against statsmodels.

Both sides start from arrays and end with coefficients, standard errors and the log-likelihood.
Times are CPU times. Statsmodels is given the fastest of its methods that reaches the same answer.
A method that fails to, or is far slower than the best, is not tried again on more rows.
"""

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
from selection_core.fitting.fit import Fit
from selection_core.selected.counts import fit_truncated_poisson
from selection_core.selected.logit import fit_logistic, fit_multinomial

SIZES = {1_000: (4, 5), 100_000: (2, 1), 1_000_000: (1, 1)}  # rows: (rounds, runs in each)
WIDTHS = (5, 12)  # covariates
METHODS = ["newton", "lbfgs", "bfgs", "ncg"]
TARGET = 0.5
OUTCLASSED = 2  # times the best method's time
TOO_SLOW = ("count", 1_000_000, 12)  # statsmodels would take most of the benchmark's time
SAME_ANSWER = 0.01  # in standard errors
EFFECTS = np.array([0.5, -0.4, 0.3, 0.2, -0.1])  # for each standard deviation of a covariate
CHANCES = np.array([0.2, 0.5, 1.0])


@dataclass(frozen=True)
class Contest:
    """One data set, with our fit and their model."""

    ours: Callable[[], Fit]
    theirs: Callable[[], Any]
    shift: Floats  # what to take from their coefficients, where their model has no offset


def covariate_columns(rows: int, width: int, random: np.random.Generator) -> Floats:
    """Ages, yes-or-no marks, skewed incomes and five-point scores, each tied to the last."""
    kinds = (
        lambda z: np.rint(45 + 12 * z),
        lambda z: (z > 0.4).astype(float),
        lambda z: 30 * np.exp(0.4 * z),
        lambda z: np.rint(3 + z).clip(1, 5),
    )
    z = random.normal(size=rows)
    return np.array(
        [kinds[j % 4](z := 0.3 * z + 0.95 * random.normal(size=rows)) for j in range(width)]
    )


def contests(rows: int, width: int) -> dict[str, Contest]:
    """Simulated samples with this many covariates, each in its own units."""
    random = np.random.default_rng(rows)
    columns = covariate_columns(rows, width, random)
    covariates = {f"x{j}": column for j, column in enumerate(columns)}
    x = np.array([np.ones(rows), *columns]).T
    eta = np.resize(EFFECTS, width) / columns.std(axis=1) @ columns
    eta -= eta.mean()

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


def race(
    contest: Contest, methods: list[str], rounds: int, runs: int
) -> tuple[float, dict[str, float]]:
    """Our seconds, and those of each method that agrees. Turns share out a busy machine."""
    contest.ours()  # the first fit of all loads libraries
    ours, theirs = np.inf, dict.fromkeys(methods, np.inf)
    for _ in range(rounds):
        seconds, fit = timed(contest.ours, runs)
        ours = min(ours, seconds)
        values = [estimate.value for estimate in fit.coefficients.values()]
        for method in list(theirs):
            seconds, (coefficients, se, _) = timed(partial(their_fit, contest, method), runs)
            theirs[method] = min(theirs[method], seconds)
            if not (np.abs(coefficients - values) <= SAME_ANSWER * se).all():
                del theirs[method]
    if not theirs:
        raise RuntimeError("No method of statsmodels reached our answer.")
    return ours, theirs


def peak_megabytes(run: Callable[[], Any]) -> float:
    """The most memory that one run holds at a time, beyond its inputs."""
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(quick: bool) -> list[dict[str, Any]]:
    """A row for each width, size and model."""
    table = []
    for width in WIDTHS:
        methods: dict[str, list[str]] = {}
        for rows, repeats in [(1_000, (1, 1))] if quick else SIZES.items():
            for model, contest in contests(rows, width).items():
                if (model, rows, width) == TOO_SLOW:
                    continue
                ours, theirs = race(contest, methods.get(model, METHODS), *repeats)
                best = min(theirs, key=theirs.__getitem__)
                methods[model] = [m for m in theirs if theirs[m] < OUTCLASSED * theirs[best]]
                table.append(
                    {
                        "Model": model,
                        "Rows": f"{rows:,}",
                        "Covariates": width,
                        "Ours (ms)": 1000 * ours,
                        "Statsmodels (ms)": 1000 * theirs[best],
                        "Its best method": best,
                        f"Ratio (target {TARGET})": ours / theirs[best],
                        "Our peak memory (MB)": peak_megabytes(contest.ours),
                    }
                )
    return table
