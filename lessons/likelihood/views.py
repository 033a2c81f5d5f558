from lessons.likelihood import charts, counts, repeats, shares
from lessons.likelihood.study import ASSUMED, CANDIDATE, GUESS, MEAN, SEED, TRUTH, A, B, N
from selection_lab.kit import Drag, Figure, Preset, View

CURVES = r"Solid is with $\Z{Z}$, and dashed without. ◆ is your candidate. "
SHARE_BARS = "Bars are 95% intervals."
RATE_BARS = "Bars are 95% intervals: the lower from its curve, the upper from the usual formula."
HEAP = "The heap is the estimates from 1,000 samples. Below are 20 intervals, and ✖ is a miss."
WITH_Z = r"Estimates with $\Z{Z}$"
WITHOUT_Z = r"Estimates without $\Z{Z}$"
COVERAGE = r"Without $\Z{Z}$, what share of the 95% intervals hold the truth?"

SHARE_PRESETS = (
    Preset("Huge sample", {N: 10_000}),
    Preset("Mistaken about who comes", {N: 1000, ASSUMED: 0.5}),
    Preset("Equal chances", {A: 0.1, B: 0.1}),
)

DRAG = "Drag the candidate."

VIEWS = (
    View(
        name="shares",
        title="Ill or well",
        controls=(GUESS, N, TRUTH, A, B, ASSUMED, SEED),
        frame=shares.frame,
        figures=(
            Figure(
                "Which town explains a clinic's walk-ins?",
                charts.share_curves,
                CURVES + SHARE_BARS,
                width=2,
                grab=Drag(GUESS, DRAG),
            ),
            Figure("How well it fits", charts.share_fit, "Solid is ill and faint is well."),
        ),
        card_figures=(
            Figure("The chance of the five people in three towns", charts.three_towns),
            Figure("Five people, and the chance of each", charts.five_people),
            Figure("The likelihood of each town", charts.likelihood_curve, grab=Drag(GUESS, DRAG)),
        ),
        main="share_curves",
        ask="At what share ill does the likelihood peak?",
        result="estimate",
        presets=SHARE_PRESETS,
        slow=True,
    ),
    View(
        name="many-shares",
        title="Ill or well, 1,000 times",
        controls=(N, TRUTH, A, B, ASSUMED, SEED),
        frame=repeats.shares,
        figures=(
            Figure(WITH_Z, charts.corrected_shares, HEAP),
            Figure(
                WITHOUT_Z, charts.naive_shares, "The same samples, fitted as if they were fair."
            ),
        ),
        main="naive_shares",
        ask=COVERAGE,
        result="naive_coverage",
        presets=SHARE_PRESETS,
        slow=True,
    ),
    View(
        name="counts",
        title="Visits",
        controls=(CANDIDATE, N, MEAN, SEED),
        frame=counts.frame,
        figures=(
            Figure(
                "Which rate explains a clinic's records?",
                charts.rate_curves,
                CURVES + RATE_BARS,
                width=1.6,
                grab=Drag(CANDIDATE, DRAG),
            ),
            Figure(
                "A clinic sees no zeros",
                charts.count_fit,
                "Gray bars are the records, up to 9 visits. ◆ is what the candidate expects.",
            ),
        ),
        main="rate_curves",
        ask="At what rate does the likelihood peak?",
        result="estimate",
        presets=(
            Preset("Huge sample", {N: 10_000}),
            Preset("Frequent visits", {MEAN: 3, CANDIDATE: 3}),
            Preset("Ten people, rare visits", {MEAN: 0.05, N: 10, CANDIDATE: 0.5}),
        ),
        slow=True,
    ),
    View(
        name="many-counts",
        title="Visits, 1,000 times",
        controls=(N, MEAN, SEED),
        frame=repeats.counts,
        figures=(
            Figure(WITH_Z, charts.corrected_rates, HEAP),
            Figure(
                WITHOUT_Z, charts.naive_rates, "The same samples, fitted as if zeros could occur."
            ),
        ),
        main="naive_rates",
        ask=COVERAGE,
        result="naive_coverage",
        presets=(
            Preset("Huge sample", {N: 10_000}),
            Preset("Frequent visits", {MEAN: 3}),
            Preset("Ten people, rare visits", {MEAN: 0.2, N: 10}),
        ),
        slow=True,
    ),
)
