from lessons.continuous import charts, dropout, quadrature, value
from lessons.continuous.parameters import FIRST, MU, NODES, RHO, SIGMA, C, K, Y
from selection_lab.kit import Drag, Figure, Preset, View

VIEWS = (
    View(
        name="value",
        title="One diary",
        controls=(MU, SIGMA, K, C, Y),
        frame=value.frame,
        figures=(
            Figure(
                r"The density, $\f{f}$",
                charts.density,
                "How much sleep the volunteers gain. The dot is at $y$.",
                grab=Drag(Y, "Drag the dot."),
            ),
            Figure(
                r"The response curve, $\g{g}$",
                charts.response,
                "The gap above the curve is the chance that a diary goes missing.",
            ),
            Figure(
                "Diaries that came, and gaps",
                charts.product,
                "The density, split into diaries that came back and diaries that did not.",
                width=1.3,
            ),
        ),
        card_figures=(
            Figure("100 volunteers, by the hours of sleep that they gain", charts.volunteers),
            Figure("The density of extra sleep, with the missing part shaded", charts.bell),
            Figure("The chance that a diary comes back", charts.replies),
        ),
        main="product",
        ask="What does a missing sleep diary contribute to the likelihood?",
        result="missing",
        presets=(
            Preset("Sleep sways nobody", {K: 0}),
            Preset("A sharp cutoff", {K: 200, C: -1}),
            Preset("Good sleepers forget", {K: -3, C: 1, Y: 0}),
        ),
    ),
    View(
        name="dropout",
        title="Dropout",
        controls=(FIRST, RHO, K, C),
        frame=dropout.frame,
        figures=(
            Figure(
                "The two weeks together",
                charts.two_visits,
                r"Rings join points of equal density. This volunteer is on the upright line. At "
                r"height $\g{c}$, half reply.",
                grab=Drag(FIRST, "Drag the line."),
            ),
            Figure(
                "Week 2, given week 1",
                charts.second_visit,
                "The [solid curve]{.f} is week 2 for those who start at $y_1$. "
                "The dotted one is week 2 for everyone.",
                width=1.3,
            ),
        ),
        main="second_visit",
        ask="What is the chance that a volunteer with this first week drops out?",
        result="area",
        presets=(
            Preset("A good first week", {FIRST: 1.5}),
            Preset("No correlation", {RHO: 0}),
            Preset("A sharp cutoff", {K: 200, C: -0.5}),
        ),
    ),
    View(
        name="quadrature",
        title="Quadrature",
        controls=(NODES, K, C, MU, SIGMA),
        frame=quadrature.frame,
        figures=(
            Figure(
                "Where the rule looks",
                charts.nodes,
                "The rule reads the [response curve]{.g} only at the [nodes]{.f}. "
                "A bigger dot has more weight. Far nodes are off the chart.",
                width=1.2,
            ),
            Figure(
                "Do more nodes help?",
                charts.errors,
                "The ring is your $n$. Squares mark 10, 20 and 40 nodes.",
            ),
        ),
        main="nodes",
        ask="What is the true chance that a diary comes back?",
        result="seen",
        presets=(
            Preset("Very steep curve", {K: 200, NODES: 40}),
            Preset("Gentle curve", {K: 1}),
            Preset("One node", {NODES: 1, C: 1}),
        ),
    ),
)
