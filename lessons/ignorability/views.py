from lessons.ignorability import analyses, charts, classify, tipping, twins
from lessons.ignorability.study import ASSUMED, BASE, SEEN, THRESHOLD, UNSEEN
from selection_lab.kit import Figure, Panel, Preset, View

VIEWS = (
    View(
        name="classify",
        title="Classify",
        controls=(UNSEEN, SEEN, BASE),
        frame=classify.frame,
        figures=(
            Figure(
                "Each term is an area",
                charts.terms,
                r"A column's width is $\f{f}$, the share with those outcomes. Its height is "
                r"$\g{g}$, their chance of dropout. $\g{g}$ leaves the sum when a record's two "
                "columns make one rectangle.",
                width=1.7,
            ),
            Panel("Three kinds of missing", "kinds", after=4),
        ),
        main="terms",
        ask="Is this dropout MCAR, MAR or MNAR?",
        result="mechanism",
        options=("MCAR", "MAR", "MNAR"),
        presets=(
            Preset("Chance alone", {SEEN: 1, UNSEEN: 1}),
            Preset("The seen visit", {SEEN: 6, UNSEEN: 1}),
            Preset("The unseen visit", {SEEN: 1, UNSEEN: 6}),
        ),
    ),
    View(
        name="analyses",
        title="Three analyses",
        controls=(ASSUMED, UNSEEN, SEEN, BASE),
        frame=analyses.frame,
        figures=(
            Figure(
                "Where each analysis ends up",
                charts.answers,
                "The sample is endless, so any gap from the truth is bias.",
                width=1.3,
            ),
            Figure(
                "How well the assumption fits",
                charts.fit,
                "Bars are the data. [◆]{.q} is what the full likelihood predicts.",
            ),
        ),
        main="answers",
        ask="What share ill does the full likelihood give, with this assumption?",
        result="full",
        presets=(
            Preset("Right assumption", {ASSUMED: 4}),
            Preset("MCAR", {SEEN: 1, UNSEEN: 1, ASSUMED: 1}),
            Preset("MAR", {SEEN: 8, UNSEEN: 1, ASSUMED: 1}),
            Preset("Needless correction", {SEEN: 8, UNSEEN: 1, ASSUMED: 5}),
        ),
    ),
    View(
        name="twins",
        title="Twin worlds",
        controls=(twins.RECORD,),
        frame=twins.frame,
        figures=(
            Figure(
                "World A is MNAR",
                charts.world_a,
                "Those well at *visit 2* return with chance [0.6]{.g}, and the ill with "
                "[0.9]{.g}. The solid part of a bar is ill at visit 2.",
            ),
            Figure(
                "World B is MAR",
                charts.world_b,
                "Those well at *visit 1* return with chance [0.7]{.g}, and the ill with "
                "[0.8]{.g}. We never see inside the bars 0? and 1?.",
            ),
        ),
        main="world_b",
        ask="Half are ill at visit 2 in world A. What share are in world B?",
        result="truthB",
    ),
    View(
        name="tipping",
        title="Tipping point",
        controls=(ASSUMED, THRESHOLD, UNSEEN, SEEN, BASE),
        frame=tipping.frame,
        figures=(
            Figure("Visit 2", charts.second_visit, "Any of the dropouts could be ill.", width=0.45),
            Figure(
                "Every assumption at once",
                charts.tipping,
                "The band is what the data allow. [●]{.q} is your assumption, and ◆ the tipping "
                "point. Every point of the curve fits the data equally well.",
                width=1.2,
            ),
        ),
        main="tipping",
        ask="At what odds ratio does the share ill cross the threshold?",
        result="tipping",
        presets=(
            Preset("Assume MAR", {ASSUMED: 1}),
            Preset("Few drop out", {BASE: 0.02}),
            Preset("Most drop out", {BASE: 0.6}),
        ),
    ),
)
