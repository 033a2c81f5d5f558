"""One sample of positive counts, its likelihood for the rate, and the zeros that it implies."""

import numpy as np

from lessons.likelihood import study
from lessons.likelihood.study import CANDIDATE, MEAN, SEED, N
from selection_core import (
    TruncatedPoisson,
    count_log_likelihood,
    fit_naive_poisson,
    fit_truncated_poisson,
    seeded_uniforms,
    tally,
)
from selection_core.selected.likelihood_curves import rate_curves
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

DRAWN = range(1, 10)

UNIT = Step(
    "One person",
    r"\Z{Z} = 1 - e^{-\lambda} = \Z{@Z}",
    r"\f{f(@first)} / \Z{Z} = \f{@source} / \Z{@Z} = \q{@mass}",
    note=r"the first record, $y = @first$, under the Poisson law $\f{f}$",
)
SUM = Step(
    "Sum logs",
    r"\ell = \textstyle\sum \log \f{f(y)} - n \log \Z{Z} = @log_source:2 - @n:0 \log \Z{@Z}"
    r" = @height:2",
    note="over each record's visits, $y$",
)
MAXIMIZE = Step(
    "Maximize",
    r"\lambda / \Z{Z} = \bar y = @naive",
    r"\q{\hat\lambda} = \q{@estimate}",
    note=r"the peak, where the mean we expect to see is the sample's, $\bar y$",
)
DROP = Step(
    "Drop Z",
    r"\wrong{\hat\lambda} = \bar y = \wrong{@naive}",
    note=r"the peak of $\sum \log \f{f(y)}$",
)
ZEROS = Step(
    "Zeros",
    r"n\,(1-\Z{Z}) / \Z{Z} = @n:0 \times @missed / \Z{@caught} = \q{@zeros:0}",
    note=r"with $\Z{Z}$ at the peak; 95% interval @fewest:0 to @most:0",
)
NO_PEAK = Step("Maximize", note=r"$\ell$ keeps climbing as $\lambda$ falls, so it has no peak.")
NO_ZEROS = Step("Zeros", note="With no estimate of the rate, we cannot estimate the zeros.")

PEAKS = (
    "The likelihood peaks at [@estimate:2]{.q} visits a person, and without $\\Z{Z}$ at "
    "[@naive:2]{.wrong}. The truth is [@mean:plain]{.f}. Besides the @n:0 who came, we estimate "
    "that about @zeros:0 never did."
)
ALL_ONES = (
    "Every record shows one visit. The lower the rate, the better it explains that, so there is "
    "no peak and no estimate. Without $\\Z{Z}$, the fit reports [1]{.wrong} and gives no warning."
)


def frame(at: Settings) -> Frame:
    n, truth = int(at[N]), TruncatedPoisson(float(at[MEAN]))
    law, uniforms = [truth.mass(y) for y in truth.counts], seeded_uniforms(at[SEED], n)
    first = int(tally(law, uniforms[:1]).argmax())
    frequency = tally(law, uniforms)[1:]
    counts = np.array(truth.counts[1:])

    tried = TruncatedPoisson(float(at[CANDIDATE]))
    logs = count_log_likelihood(tried.rate, counts, frequency=frequency)
    height = logs.correct.item()
    fit = fit_truncated_poisson(counts, frequency=frequency)
    naive = fit_naive_poisson(counts, frequency=frequency)["rate"]
    curve, naive_curve = rate_curves(counts, frequency)
    rate = fit["rate"]
    assert rate.interval
    numbers: dict[str, Value] = {
        "Z": tried.normalizer,
        "first": first,
        "source": tried.source_mass(first),
        "mass": tried.mass(first),
        "log_source": logs.log_source.item(),
        "height": height,
        "estimate": rate.value,
        "low": rate.interval[0],
        "high": rate.interval[1],
        "naive": naive.value,
    }
    tables: dict[str, Dataset] = {
        "truth": {"value": [at[MEAN]]},
        "curve": study.curve_rows(curve),
        "naive_curve": study.curve_rows(naive_curve),
        "fit": study.fit_rows("With Z", rate, "2"),
        "naive_fit": study.fit_rows("Without Z", naive, "2"),
        "candidate": study.candidate_rows(at[CANDIDATE], height - curve.top),
        "sample": {"count": DRAWN, "share": frequency[: len(DRAWN)] / n},
        "expected": {"count": DRAWN, "share": [tried.mass(y) for y in DRAWN]},
    }
    if rate.value is None:
        tables["zeros"] = {"share": [0], "label": ["Never came: no estimate"]}
        return Frame(numbers, (UNIT, SUM, NO_PEAK, DROP, NO_ZEROS), ALL_ONES, tables)

    best, zeros = TruncatedPoisson(rate.value), fit["unseen"]
    assert zeros.interval
    assert zeros.value
    numbers |= {"missed": best.unseen_share, "caught": best.normalizer, "zeros": zeros.value}
    numbers["fewest"], numbers["most"] = zeros.interval
    label = f"Never came: about {show(zeros.value, '0')}"
    tables["zeros"] = {"share": [zeros.value / n], "label": [label]}
    return Frame(numbers, (UNIT, SUM, MAXIMIZE, DROP, ZEROS), PEAKS, tables)
