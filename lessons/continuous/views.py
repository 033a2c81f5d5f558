from lessons.continuous import charts, dropout, quadrature, value
from lessons.continuous.parameters import FIRST, MU, NODES, RHO, SIGMA, C, K, Y
from selection_lab.kit import Figure, Preset, View

VIEWS = (
    View(
        name="value",
        title="One value",
        controls=(MU, SIGMA, K, C, Y),
        frame=value.frame,
        figures=(
            Figure(
                r"The density, $\f{f}$",
                charts.density,
                "A normal outcome. The dot is at the seen value, $y$.",
            ),
            Figure(
                r"The response curve, $\g{g}$",
                charts.response,
                "The gap above the curve is the chance of going missing.",
            ),
            Figure(
                "Their product",
                charts.product,
                "The density times the chance of being seen, and times that of going missing.",
                width=1.3,
            ),
        ),
        main="product",
        ask="What does a missing value contribute to the likelihood?",
        result="missing",
        presets=(
            Preset("Flat response", {K: 0}),
            Preset("Detection limit", {K: 200, C: -1}),
            Preset("High values hide", {K: -3, C: 1, Y: 0}),
        ),
    ),
    View(
        name="dropout",
        title="Dropout",
        controls=(FIRST, RHO, K, C),
        frame=dropout.frame,
        figures=(
            Figure(
                "The two visits together",
                charts.two_visits,
                r"Rings join points of equal density. This subject is on the upright line. At "
                r"height $\g{c}$, half return.",
            ),
            Figure(
                "Along that line",
                charts.second_visit,
                "The [solid curve]{.f} is visit 2 for those who start at $y_1$. "
                "The dotted one is visit 2 for everyone.",
                width=1.3,
            ),
        ),
        main="second_visit",
        ask="What is the chance that someone with this first outcome drops out?",
        result="area",
        presets=(
            Preset("A high start", {FIRST: 1.5}),
            Preset("No correlation", {RHO: 0}),
            Preset("Sharp cutoff", {K: 200, C: -0.5}),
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
        ask="What is the chance of being seen? Will the rule get it right?",
        result="seen",
        presets=(
            Preset("Agree, and wrong", {K: 200, NODES: 40}),
            Preset("Gentle curve", {K: 1}),
            Preset("One node", {NODES: 1, C: 1}),
        ),
    ),
)
