"""A thousand samples from one town: where each fit lands, and how often its interval is right."""

import numpy as np

from lessons.likelihood import study
from lessons.likelihood.study import ASSUMED, HIGHEST_RATE, MEAN, SEED, TRUTH, A, B, N
from selection_core import repeat_binary, repeat_counts, seeded_uniforms, select_binary
from selection_core.selected.repeated import Comparison, Replicates
from selection_lab.kit import Frame, Settings, Step
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SAMPLES = 1000
DRAWN = 20  # intervals
BINS = 40

ESTIMATE = Step(
    "Estimate",
    r"@samples \text{ samples} - @lost \text{ with no estimate} = @kept \text{ estimates}",
    note=r"with $\Z{Z}$; without it, every sample gives one",
)
BIAS = Step(
    "Bias",
    r"\text{mean − truth} = \q{@center:4} - \f{@target:2} = \q{@bias:4}",
    r"\text{without } \Z{Z}\text{: } \wrong{@naive_center:4} - \f{@target:2}"
    r" = \wrong{@naive_bias:4}",
)
COVERAGE = Step(
    "Coverage",
    r"\text{hits} / \text{samples} = @hits / @samples = \q{@coverage:percent}",
    r"\text{without } \Z{Z}\text{: } @naive_hits / @samples = \wrong{@naive_coverage:percent}",
)
STEPS = (ESTIMATE, BIAS, COVERAGE)
NO_STEPS = tuple(Step(step.name, note="No sample gives an estimate.") for step in STEPS)

HITS = (
    "A 95% interval should hold the truth 95 times in 100. With $\\Z{Z}$, [@coverage:percent]{.q} "
    "of these do. Without it, [@naive_coverage:percent]{.wrong} do. "
)
MISLED = HITS + "But the assumed $\\s{a/b}$ is wrong, and $\\Z{Z}$ cannot mend that."
EQUAL = HITS + "With equal chances, the two fits are the same."
BIASED = HITS + "With more data, the second figure tends to 0."
SOME_LOST = HITS + "Samples of all ones give no estimate: here, @lost of @samples."


def shares(at: Settings) -> Frame:
    p, a, b = at[TRUTH], at[A], at[B]
    if 0 in (a, b):
        nobody = select_binary(p, a, b).normalizer == 0
        tables: dict[str, Dataset] = {
            "notice": study.notice("No sample" if nobody else "Not identified")
        }
        absent = dict.fromkeys(("coverage", "naive_coverage"))
        return Frame(absent, NO_STEPS, study.NOBODY if nobody else study.ONE_KIND, tables)

    used_a, used_b = map(float, study.assumed_chances(at))
    uniforms = seeded_uniforms(at[SEED], SAMPLES)
    fits = repeat_binary(
        float(p), float(a), float(b), int(at[N]), uniforms, assumed=(used_a, used_b)
    )
    if p in (0, 1):
        return _frame(
            fits, 1, HITS + "The town holds only one kind of person, so no sample can miss."
        )
    return _frame(fits, 1, MISLED if at[ASSUMED] != 1 else EQUAL if a == b else BIASED)


def counts(at: Settings) -> Frame:
    fits = repeat_counts(float(at[MEAN]), int(at[N]), seeded_uniforms(at[SEED], SAMPLES))
    return _frame(fits, HIGHEST_RATE, SOME_LOST if fits.corrected.without_estimate else BIASED)


def _frame(fits: Comparison, highest: float, sentence: str) -> Frame:
    numbers: dict[str, Value] = {
        "samples": SAMPLES,
        "target": fits.corrected.truth,
        "lost": fits.corrected.without_estimate,
        "kept": len(fits.corrected.estimates),
    }
    tables: dict[str, Dataset] = {"truth": {"value": [fits.corrected.truth]}}
    for prefix, fit in (("", fits.corrected), ("naive_", fits.naive)):
        numbers[prefix + "center"], numbers[prefix + "bias"] = fit.mean, fit.bias
        numbers[prefix + "hits"], numbers[prefix + "coverage"] = int(fit.covers.sum()), fit.coverage
        tables[prefix + "estimates"] = _histogram(fit, highest)
        tables[prefix + "intervals"] = _intervals(fit)
    return Frame(numbers, STEPS, sentence, tables)


def _histogram(fit: Replicates, highest: float) -> Dataset:
    """Bins are centered on round values, and the tallest has height 1."""
    centers = np.linspace(0, highest, BINS + 1)
    # Rounding ties to even would heap them on every other bin.
    places = np.floor(fit.estimates * BINS / highest + 0.5 + 1e-9).astype(int)
    samples = np.bincount(places, minlength=len(centers))[: len(centers)]
    return {"estimate": centers, "height": samples / max(samples.max(), 1)}


def _intervals(fit: Replicates) -> Dataset:
    return {
        "sample": np.arange(1, DRAWN + 1),
        "low": fit.low[:DRAWN],
        "high": fit.high[:DRAWN],
        "hit": fit.covers[:DRAWN].astype(int),
    }
