from lessons.benefit import charts, frame
from lessons.benefit.frame import GAIN_HIGH, GAIN_LOW, NOISE, SUBSIDY
from lessons.shared import program
from lessons.shared.program import COSTS, FAMILY, SUCCESS, UTILITY
from lessons.shared.town import joining
from selection_lab.kit import Drag, Figure, Preset, View

LONG_TRIP = Preset("Long trip", {**program.LONG_TRIP.values, NOISE: 0})
DRAG = Drag(FAMILY, "")

VIEWS = (
    View(
        name="joiners",
        title="The joiners",
        controls=(FAMILY, NOISE, *COSTS, *SUCCESS, UTILITY),
        frame=frame.joiners,
        figures=(
            Figure(
                "The chance of joining",
                charts.rule,
                "The dot is one family.",
                grab=Drag(FAMILY, "Drag it."),
            ),
            Figure(
                "Multiply and add",
                charts.weights,
                r"The solid curve is the weight, $\f{f} \times \s{s}$.",
                grab=DRAG,
            ),
            Figure(
                "Divide: who the joiners are",
                charts.joiners,
                "The [dashed]{.f} curve is the whole town.",
                grab=DRAG,
            ),
        ),
        main="joiners",
        ask="What share of all families joins?",
        result="Z",
        presets=(
            Preset("Without luck", {NOISE: 0}),
            program.LITTLE_STIGMA,
            program.HEAVY_STIGMA,
            LONG_TRIP,
        ),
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
        card_figures=(
            Figure("Families cross from the town into the classes", joining),
            Figure("25 typical families, and the two averages", charts.close_up),
        ),
        main="averages",
        ask="In dollars, what is the joiners' average benefit minus the trial's?",
        result="gap",
        presets=(
            program.LITTLE_STIGMA,
            program.HEAVY_STIGMA,
            Preset("Uneven gains", {GAIN_LOW: 0.8, GAIN_HIGH: 0.2}),
            Preset("Well paid", {SUBSIDY: 8, NOISE: 0}),
            LONG_TRIP,
        ),
    ),
)
