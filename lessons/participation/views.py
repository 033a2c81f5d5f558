from lessons.participation import charts, frame
from lessons.participation.frame import SUBSIDY
from lessons.shared import program
from lessons.shared.program import COSTS, EXTRA, FAMILY, LEAST, SUCCESS, UTILITY
from selection_lab.kit import Figure, Preset, View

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
                "Families in [the shaded ranges]{.s} join. Low $F$ means high risk.",
                width=1.3,
            ),
            Figure(
                "Benefit minus cost",
                charts.expected_value,
                "Both vertical scales are uneven.",
            ),
        ),
        main="benefit_and_cost",
        ask="What is the expected value of joining for the family at $F = @family$?",
        result="value",
        presets=(
            program.FIGURE_1,
            program.FIGURE_2,
            program.RISING,
            program.FALLING,
            program.ONLY_HIGH,
            program.NOBODY,
            program.THREE_CUTOFFS,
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
        main="break_even",
        ask="At what subsidy do the families at highest risk, $F = 1$, break even?",
        result="break_even",
        presets=(
            Preset("Small", {SUBSIDY: 0.6}),
            Preset("Break-even", {SUBSIDY: 7}),
            Preset("Everyone", {SUBSIDY: 7.1}),
            Preset("Heavy stigma", {LEAST: 0.25, EXTRA: 32}),
        ),
    ),
)
