from lessons.binary import charts
from lessons.binary.frame import A, B, P, frame
from lessons.shared.town import TOWN_KEY, crossing
from selection_lab.kit import Drag, Figure, Preset, View

VIEWS = (
    View(
        name="town",
        title="The town",
        controls=(P, A, B),
        frame=frame,
        figures=(
            Figure(
                "A town of 100",
                charts.people,
                f"{TOWN_KEY} Counts are rounded to whole people.",
                width=0.85,
            ),
            Figure(
                "From town to sample",
                charts.shares,
                "Solid is ill and faint is well. A weight is a share of the whole town.",
            ),
            Figure(
                "Every town at once",
                charts.curve,
                "On the dashed diagonal, selection changes nothing: $q = p$.",
                grab=Drag(P, "Drag the point."),
            ),
        ),
        card_figures=(Figure("People cross from the town into the sample", crossing),),
        main="shares",
        ask="What share of the sample is ill?",
        result="q",
        presets=(
            Preset("Equal chances", {A: 0.4, B: 0.4}),
            Preset("Rare illness", {P: 0.02, A: 0.9, B: 0.02}),
            Preset("Healthy volunteers", {A: 0.1, B: 0.6}),
            Preset("Only the ill", {B: 0}),
        ),
    ),
)
