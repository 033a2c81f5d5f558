from lessons.categories import back, charts, forward
from lessons.categories.back import COUNTS
from lessons.categories.forward import SHARE, SPLIT
from lessons.categories.marks import CHANCES, A, B, C
from selection_lab.kit import Figure, Preset, View

VIEWS = (
    View(
        name="forward",
        title="Source to sample",
        controls=(SHARE, SPLIT, *CHANCES),
        frame=forward.frame,
        figures=(
            Figure(
                "Who is selected",
                charts.square,
                "C takes what A and B leave, so the widths always total 1. "
                r"The solid areas are the weights, and total $\Z{Z}$.",
            ),
            Figure(
                "Before and after",
                charts.before_and_after,
                "Pale bars are the [source]{.f}, and solid bars the [sample]{.q}.",
                width=1.15,
            ),
        ),
        main="before_and_after",
        ask="What share of the sample is in category C?",
        result="qC",
        presets=(
            Preset("A is never selected", {A: 0}),
            Preset("Equal chances", {A: 0.5, C: 0.5}),
            Preset("An even sample", {A: 0.3, B: 0.5, C: 0.75}),
        ),
    ),
    View(
        name="back",
        title="The way back",
        controls=(*COUNTS, *CHANCES),
        frame=back.frame,
        figures=(
            Figure(
                "From sample to source",
                charts.after_and_before,
                "Solid bars are the [sample]{.q}, and pale bars the [source]{.f}. "
                "If the way is closed, dashed bars show the most that a share could be.",
                width=1.15,
            ),
            Figure(
                "The source, rebuilt",
                charts.recovered_square,
                "The solid areas are the sample. A category that is hard to select needs a wide "
                "column to supply its part.",
            ),
        ),
        main="after_and_before",
        ask="What share of the source is in category A?",
        result="fA",
        presets=(
            Preset("The way is closed", {COUNTS[0]: 0, A: 0}),
            Preset("A is barely seen", {COUNTS[0]: 1, A: 0.01}),
            Preset("Equal chances", {A: 0.5, C: 0.5}),
        ),
    ),
)
