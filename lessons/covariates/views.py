from lessons.covariates import charts, groups, logistic, repair, silence
from lessons.covariates.groups import A0, A1, B0, B1, OLD, P0, P1
from lessons.covariates.logistic import INTERCEPT, SLOPE
from selection_lab.kit import Figure, Preset, View

CHANCES = (A0, B0, A1, B1)
SCHEMES = (
    Preset("Age alone", {A0: 0.1, B0: 0.1, A1: 0.7, B1: 0.7}),
    Preset("Illness alone", {A0: 0.8, B0: 0.2, A1: 0.8, B1: 0.2}),
    Preset("Both, one ratio", {A0: 0.2, B0: 0.05, A1: 0.8, B1: 0.2}),
    Preset("Both, two ratios", {A0: 0.9, B0: 0.05, A1: 0.3, B1: 0.6}),
)
TOWN = Figure(
    "The town",
    charts.town,
    "Area is people. Solid is ill and pale is well. Those [in boxes]{.s} are selected.",
)

VIEWS = (
    View(
        name="groups",
        title="Two groups",
        controls=(*CHANCES, P0, P1, OLD),
        frame=groups.frame,
        figures=(
            TOWN,
            Figure(
                "The sample",
                charts.sample,
                "The selected, stretched to fill the square. The share ill is "
                r"$\q{q(0)}$ in the young, and $\q{q(1)}$ in the old.",
            ),
        ),
        main="sample",
        ask="What share of the sample is old?",
        result="sample_old",
        presets=SCHEMES,
    ),
    View(
        name="logistic",
        title="Regression",
        controls=(*CHANCES, INTERCEPT, SLOPE),
        frame=logistic.frame,
        figures=(
            Figure(
                "Who is selected",
                charts.chances,
                r"Dotted is $\Z{Z(x)}$, the chance for ill and well together.",
            ),
            Figure(
                "Illness against age",
                charts.log_odds,
                r"The town's line is $\f{\alpha} + \f{\beta} x$. The gap is the offset, $c(x)$.",
            ),
            Figure("The same, as shares", charts.shares, "Age runs from 0, young, to 1, old."),
        ),
        main="log_odds",
        ask="What is the slope in the sample?",
        result="seen_slope",
        presets=SCHEMES,
    ),
    View(
        name="repair",
        title="The repair",
        controls=(*CHANCES, INTERCEPT, SLOPE, repair.N, repair.SEED),
        frame=repair.frame,
        figures=(
            Figure(
                "Two fits to one sample",
                charts.fits,
                "Dots are the sample. The [plain fit]{.wrong} is dashed, the [repaired fit]{.q} "
                "solid, and the [town]{.f} a wide band.",
            ),
            Figure(
                "What each fit reports",
                charts.coefficients,
                "Bars are 95% intervals. The dotted lines are the [truth]{.f}.",
            ),
        ),
        main="fits",
        ask="What slope does the fit with the offset give?",
        result="repaired_slope",
        presets=SCHEMES,
        slow=True,
    ),
    View(
        name="silence",
        title="What it cannot see",
        controls=(OLD, silence.SCALE, P0, P1),
        frame=silence.frame,
        figures=(
            TOWN,
            Figure(
                "Vary the mix of ages",
                charts.by_mix,
                "The four records: one young and ill, one young and well, and two old and ill.",
            ),
            Figure(
                "Vary illness in the old",
                charts.by_illness,
                r"Unscaled, $\s{a(0)} = 0.5$, $\s{b(0)} = 0.1$, $\s{a(1)} = 0.8$ and "
                r"$\s{b(1)} = 0.2$.",
            ),
        ),
        main="by_illness",
        ask="What is the likelihood of the four records?",
        result="L",
        presets=(
            Preset("An old town", {OLD: 0.9}),
            Preset("Hardly anyone selected", {silence.SCALE: 0.05}),
        ),
    ),
)
