from lessons.dropout import charts, frame, mistakes
from lessons.dropout.model import A0, A1, B0, B1, C0, C1, CONTROLS, RECORD, SYMBOLS
from selection_lab.kit import Figure, Pick, Preset, View

CELLS = {a + b: (x, y) for y, a in enumerate(SYMBOLS) for x, b in enumerate(SYMBOLS)}

PRESETS = (
    Preset("No one returns", {C1: 0, C0: 0}),
    Preset("Ill and well alike", {A0: 0.8, B0: 0.9, C0: 0.4}),
    Preset("The ill stay away", {RECORD: "0?", A1: 0.3, A0: 0.9, B1: 0.2, B0: 0.9, C1: 0.1}),
)

VIEWS = (
    View(
        name="record",
        title="One record",
        controls=CONTROLS,
        frame=frame.frame,
        figures=(
            Figure(
                "The nine records",
                charts.nine_records,
                "Every subject leaves exactly one of these. Yours is outlined.",
                width=0.8,
                grab=Pick(RECORD, CELLS, "Click another."),
            ),
            Figure(
                "The outcomes that fit your record",
                charts.completions,
                r"The pale bar is $\f{f}$, the chance of those outcomes. Its solid part is the "
                r"share $\g{g}$ who attend as your subject did.",
            ),
        ),
        main="completions",
        ask="What is the probability of this record?",
        result="L",
        presets=PRESETS,
    ),
    View(
        name="shortcuts",
        title="Four shortcuts",
        controls=CONTROLS,
        frame=mistakes.frame,
        figures=(
            Figure(
                "One record",
                charts.calculations,
                "The top bar is the right answer. Dashed bars are shortcuts.",
            ),
            Figure(
                "Where a huge study ends up",
                charts.estimates,
                "What each analysis reports when the sample is endless.",
            ),
        ),
        main="calculations",
        ask=r"What does this record contribute if $\g{g}$ is left out?",
        result="omit_g",
        presets=PRESETS,
    ),
)
