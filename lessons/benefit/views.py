from lessons.benefit import charts, frame
from lessons.benefit.frame import GAIN_HIGH, GAIN_LOW, NOISE, SUBSIDY
from lessons.shared import program
from lessons.shared.program import COSTS, EXTRA, FAMILY, LEAST, SUCCESS, UTILITY
from selection_lab.kit import Figure, Preset, View

NOBODY = Preset("Nobody", {**program.NOBODY.values, NOISE: 0})

VIEWS = (
    View(
        name="joiners",
        title="The joiners",
        controls=(FAMILY, NOISE, *COSTS, *SUCCESS, UTILITY),
        frame=frame.joiners,
        figures=(
            Figure(
                "The choice is selection",
                charts.rule,
                "The dot is one family.",
            ),
            Figure(
                "Multiply and add",
                charts.weights,
                r"The solid curve is the weight, $\f{f} \times \s{s}$.",
            ),
            Figure(
                "Divide",
                charts.joiners,
                "The [dashed]{.f} curve is the population.",
            ),
        ),
        main="joiners",
        ask="What share of all families joins?",
        result="Z",
        presets=(Preset("Sharp rule", {NOISE: 0}), program.FIGURE_1, program.ONLY_HIGH, NOBODY),
    ),
    View(
        name="gap",
        title="The gap",
        controls=(*COSTS, GAIN_LOW, GAIN_HIGH, *SUCCESS, NOISE, SUBSIDY, UTILITY),
        frame=frame.gap,
        figures=(
            Figure(
                "25 typical families",
                charts.averages,
                "Each ring is a family. The [stronger its fill]{.s}, the likelier it is to join.",
                width=1.2,
            ),
            Figure(
                "Do those who gain most join?",
                charts.covariance,
                "Both benefit scales are uneven, and stop at 25.",
            ),
        ),
        main="averages",
        ask="What is the community's average benefit, minus the trial's?",
        result="gap",
        presets=(
            Preset("Trial understates", {EXTRA: 2}),
            Preset("Trial overstates", {EXTRA: 48, LEAST: 0.1}),
            Preset("Low F gains most", {GAIN_LOW: 0.8, GAIN_HIGH: 0.2}),
            Preset("Everyone", {SUBSIDY: 8, NOISE: 0}),
            NOBODY,
        ),
    ),
)
