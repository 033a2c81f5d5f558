"""Walking the ridge: for any prevalence, some selection fits the sample equally well."""

from functools import cache

import numpy as np

from lessons.nonidentification.sample import PREVALENCES, SAMPLE_ODDS, P, Q, point
from lessons.shared.town import town_rows
from selection_core import ridge, sample_likelihood, select_binary
from selection_core.selected.identification import relative_likelihood, ridge_chances, ridge_ratio
from selection_lab.kit import Frame, Settings, Slider, Step
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

LARGER = Slider.between("larger", "Larger of the two chances, a or b", 0.9, 0.01, 1, 0.01, "s")
N = Slider("n", "People in the sample, n", 50, (5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000))

RATIO = Step(
    "Solve",
    r"\frac{\s{a}}{\s{b}} = \frac{\q{q}\,\f{(1-p)}}{\q{(1-q)}\,\f{p}}"
    r" = \frac{\q{@q:1} \times \f{@not_p:2}}{\q{@not_q:1} \times \f{@p}} = \s{@ratio}",
    r"\s{a} = \s{@a}",
    r"\s{b} = \s{@b}",
)
CHECK = Step(
    "Check",
    r"\frac{\f{p}\,\s{a}}{\Z{Z}} = \frac{@ill:sig}{\Z{@Z:sig}} = \q{@share}",
    note=r"just the share that we saw: $\q{q} = k/n$, with $k$ ill among $n$",
)
SCORE = Step(
    "Score",
    r"\ell = k \log \q{q} + (n-k) \log \q{(1-q)}"
    r" = @k \log \q{@q:1} + @others \log \q{@not_q:1} = \q{@log_L}",
    note="the log-likelihood",
)
NO_RATIO = Step("Solve", note="A town that is all ill or all well has no ratio that fits.")
NO_SAMPLE = Step("Check", note="This town cannot give a sample of both ill and well people.")
NO_SCORE = Step("Score", note="Such a town is ruled out, so it is not on the ridge.")

FITS = "We saw @k ill people among @n:0. A town that is [@p:pct]{.f} ill fits that, if the ill are "
TIES = " as likely to be selected as the well. Every town on the ridge fits equally well."
FLAT = FITS + "[@ratio:plain]{.s} times" + TIES
FAIR = FITS + "just" + TIES
ONE_KIND = (
    "The sample holds both ill and well people, so the town must too. That rules out only the "
    r"two ends: every $\f{p}$ between 0 and 1 fits."
)


def frame(at: Settings) -> Frame:
    p, larger, n = at[P], at[LARGER], int(at[N])
    k = int(Q * n)
    ratio = ridge_ratio(Q, p) if 0 < p < 1 else None
    a, b = (larger, larger) if ratio is None else ridge_chances(Q, p, larger)
    town = select_binary(p, a, b)
    numbers = {"q": Q, "not_q": 1 - Q, "k": k, "others": n - k, "log_L": None}
    numbers |= {"not_p": town.source[1], "ratio": ratio, "a": a, "b": b}
    tables = _curves(k, n) | {"people": town_rows(town)}
    if ratio is None:
        return Frame(numbers, (NO_RATIO, NO_SAMPLE, NO_SCORE), ONE_KIND, tables)

    tables["point"] = point(p, ratio)
    share = town.selected[0]
    height = relative_likelihood(float(share), k, n)
    tables["height"] = {"p": [p], "likelihood": height}
    score: dict[str, Value] = {
        "share": share,
        "log_L": sample_likelihood(share, k, n).log,
        "height": height.item(),
        "sample_odds": SAMPLE_ODDS,
        "town_odds": p / town.source[1],
        **_extent(k, n),
    }
    return Frame(
        {**numbers, **score, "ill": town.weights[0], "Z": town.normalizer},
        (RATIO, CHECK, SCORE),
        FAIR if ratio == 1 else FLAT,
        tables,
    )


@cache
def _extent(k: int, n: int) -> dict[str, float]:
    """How thick the band is, as its highest ratio over its lowest, and how far it runs in p."""
    band = ridge(k / n, n, PREVALENCES)
    return {"thickness": float(band.high[0] / band.low[0]), "length": float(np.ptp(band.p))}


@cache
def _curves(k: int, n: int) -> dict[str, Dataset]:
    """What depends on the sample alone."""
    q = k / n
    band = ridge(q, n, PREVALENCES)
    shares = [select_binary(p, *ridge_chances(q, p, 1.0)).selected[0] for p in band.p.tolist()]
    # A peak narrows as the square root of n, so its points close in with it.
    near = np.unique(np.clip(q + np.linspace(-2, 2, 61) / np.sqrt(n), 0, 1))
    return {
        "ridge": {"p": band.p, "ratio": band.ratio, "low": band.low, "high": band.high},
        "along_ridge": {"p": band.p, "likelihood": relative_likelihood(shares, k, n)},
        "equal_chances": {"p": near, "likelihood": relative_likelihood(near, k, n)},
    }
