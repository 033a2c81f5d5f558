from lessons.participation import charts, frame
from lessons.participation.frame import SUBSIDY
from lessons.shared import program
from lessons.shared.program import COSTS, FAMILY, SUCCESS, UTILITY
from selection_lab.kit import Drag, Figure, Preset, View

STREET = Figure("Sixteen families along the scale, and which of them join", charts.street)
BALANCE = Figure("One family's expected benefit beside its cost", charts.balance)

VIEWS = (
    View(
        name="choice",
        title="The choice",
        controls=(FAMILY, *COSTS, *SUCCESS, UTILITY),
        frame=frame.choice,
        figures=(
            Figure(
                "Expected benefit against cost",
                charts.benefit_and_cost,
                "Families in [the shaded ranges]{.s} join. A low $F$ means struggling.",
                width=1.3,
                grab=Drag(FAMILY, "Drag the family."),
            ),
            Figure(
                "Benefit minus cost",
                charts.expected_value,
                "Both vertical scales are uneven.",
                grab=Drag(FAMILY, ""),
            ),
        ),
        card_figures=(
            STREET,
            BALANCE,
            Figure("What the classes may bring a family", charts.gamble),
        ),
        main="benefit_and_cost",
        ask="In dollars, what is the expected value of joining for the family at $F = @family$?",
        result="value",
        presets=(
            program.LITTLE_STIGMA,
            program.HEAVY_STIGMA,
            program.LONG_TRIP,
            program.HIGH_STAKES,
            program.SUITS_THRIVING,
            program.SUITS_STRUGGLING,
        ),
    ),
    View(
        name="subsidy",
        title="A subsidy",
        controls=(SUBSIDY, *COSTS, *SUCCESS, UTILITY),
        frame=frame.subsidy,
        figures=(
            Figure(
                "The subsidy at which each family breaks even",
                charts.break_even,
                "Families in [the shaded ranges]{.s} join. The vertical scale is uneven.",
                width=1.3,
            ),
            Figure(
                "Who is reached",
                charts.reach,
                "A subsidy can add families, and never removes one.",
            ),
        ),
        card_figures=(STREET, BALANCE),
        main="break_even",
        ask="At what subsidy, in dollars, do the families at $F = 1$ break even?",
        result="break_even",
        presets=(
            Preset("A token", {SUBSIDY: 0.6}),
            Preset("Generous", {SUBSIDY: 10}),
            program.HEAVY_STIGMA,
        ),
    ),
)
