"""Counts in which no zero can be seen."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd

from selection_core.arrays import Floats
from selection_core.fitting.fit import Estimate, Fit
from selection_core.fitting.progress import Progress, unreported
from selection_core.fitting.rows import LARGEST_COUNT
from selection_core.selected.counts import fit_naive_poisson, fit_truncated_poisson
from selection_core.selected.dispersion import expected_histogram, pearson_dispersion
from selection_core.status import Status
from selection_lab.analysis.analyses.regression import exact
from selection_lab.analysis.figures import Curves, Quantity, Series
from selection_lab.analysis.reading import Answer, Table, as_table
from selection_lab.analysis.reading.errors import counted
from selection_lab.analysis.reading.settings import Names, as_list
from selection_lab.analysis.result import Result
from selection_lab.analysis.rows import Subset, whole_numbers
from selection_lab.analysis.wording import whole

MOST_BARS = 30

ASSUMPTIONS = (
    "Each unit's count is Poisson, with a log rate that is linear in the covariates.",
    "Units with the same covariates share one rate. If they differ, the population size is too "
    "small, and its interval does not allow for that.",
    "Every unit with a count of 1 or more is in the data, once, and units are independent.",
)
UNCOUNTED = (
    "Rows that lack a count are taken as units never seen. If they were seen, the population is "
    "larger."
)
PARTIAL = (
    "The population size leaves out the units that lack a covariate, and the unseen units like "
    "them. The whole population is larger."
)


def fit_counts(
    table: Table | pd.DataFrame,
    *,
    outcome: Hashable,
    covariates: Names = (),
    frequency: Hashable = None,
    drop_zeros: bool = False,
    progress: Progress = unreported,
) -> Result:
    """Zero-truncated Poisson regression, with the unseen zeros and the size of the population."""
    table, covariates = as_table(table), as_list(covariates)
    rows = Subset.of(table, "count", [outcome], covariates, frequency)
    if drop_zeros:
        rows = rows.without(rows.table.column(outcome).numbers() == 0, "the count is 0")
    column = rows.table.column(outcome)
    column.refuse(
        column.numbers() == 0,
        "is a zero, but this model is for data in which zeros cannot be seen. Delete the rows of "
        "zeros, or have them left out, and the fit will estimate them.",
        Answer("Leave out the zeros", "drop_zeros", True),
    )
    whole_numbers(column, 1, LARGEST_COUNT, "count")
    with_count = rows.complete([outcome])
    rows = with_count.complete(covariates)
    is_partial = len(rows.table) < len(with_count.table)
    y, units = rows.table.column(outcome).numbers(), rows.frequency()
    terms, references = rows.covariates(covariates, ("population_size", "unseen"))
    usage = rows.usage()
    progress(0.3)

    fit = fit_truncated_poisson(y, terms, frequency=units)
    if fit.status is not Status.OK:
        return Result(fit, usage, ASSUMPTIONS, references=references)
    progress(0.6)
    naive = fit_naive_poisson(y, terms, frequency=units)
    quantities = [
        Quantity("Population size", Estimate(usage.units), fit.derived["population_size"]),
        Quantity("Units never seen", Estimate(0), fit.derived["unseen"]),
    ]
    if not terms:
        quantities.append(Quantity("Rate", naive.derived["rate"], fit.derived["rate"]))
    return Result(
        fit,
        usage,
        [*ASSUMPTIONS, *[UNCOUNTED] * bool(column.missing.any()), *[PARTIAL] * is_partial],
        _finding(fit, usage.units, " with every covariate known" * is_partial),
        naive,
        "The naive fit is an ordinary Poisson model, which takes the units seen to be all.",
        quantities,
        [_histogram(column.name, y, units, terms, naive, fit)],
        _dispersion(pearson_dispersion(fit, y, terms, units)),
        references,
    )


def _finding(fit: Fit, seen: int, which: str) -> str:
    size, unseen = fit.derived["population_size"], fit.derived["unseen"]
    if size.value is None:
        return (
            f"Some of the {seen:,} units were so unlikely to be seen that the population has no "
            "finite estimate."
        )
    interval = f" (95% interval {' to '.join(map(whole, size.interval))})" if size.interval else ""
    return (
        f"If the counts are Poisson, about {whole(unseen.value)} zeros are hidden beside the "
        f"{counted(seen, 'unit')} seen{which}, for a population of {whole(size.value)}{interval}."
    )


def _dispersion(ratio: float | None) -> list[str]:
    if ratio is None:
        return []
    return [
        f"The counts vary {ratio:,.2f} times as much as the model expects. Well above 1 is a "
        "sign that units differ, and that the population is larger than estimated."
    ]


def _histogram(
    name: str, y: Floats, units: Floats, terms: Mapping[str, Floats], naive: Fit, fit: Fit
) -> Curves:
    """The units seen with each count, and how many each fit expects, zeros included."""
    width = int(np.ceil(y.max() / MOST_BARS))
    tops = np.arange(0, y.max() + width, width)  # each bar's largest count; the first is 0
    x = np.maximum(tops - (width - 1) / 2, 0).tolist()

    def expected(fitted: Fit, truncated: bool) -> list[Estimate]:
        return exact(expected_histogram(fitted, tops, terms, units, truncated=truncated))

    seen = np.bincount(np.searchsorted(tops, y), units, len(tops)).astype(float)
    series = [Series("seen", "seen", x[1:], exact(seen[1:]))]
    if naive.status is Status.OK:
        series.append(Series("naive", "naive", x, expected(naive, truncated=False)))
    if fit.derived["unseen"].value is not None:
        series.append(Series("corrected", "corrected", x, expected(fit, truncated=True)))
    return Curves(
        "Units with each count",
        name,
        "Units",
        series,
        x if len(x) <= 13 else (),
        caption="At 0 the corrected fit gives the units never seen. The naive fit expects zeros "
        "among the units seen, where there can be none.",
    )
