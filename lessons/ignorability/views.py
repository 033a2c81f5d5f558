from lessons.ignorability import analyses, charts, classify, tipping, twins
from lessons.ignorability.patients import patients
from lessons.ignorability.study import ASSUMED, BASE, SEEN, THRESHOLD, UNSEEN
from selection_lab.kit import Drag, Figure, Panel, Preset, View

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
                r"$\g{g}$, their chance of dropout. If both columns on a side are level, dropout "
                r"ignores the unseen visit, and $\g{g}$ factors out.",
                width=1.7,
            ),
            Panel("Three kinds of missing", "kinds", after=4),
        ),
        card_figures=(Figure("The chance of staying away from visit 2", charts.chances),),
        main="terms",
        ask="Is this dropout MCAR, MAR or MNAR?",
        result="mechanism",
        options=("MCAR", "MAR", "MNAR"),
        presets=(
            Preset("A bus strike", {SEEN: 1, UNSEEN: 1}),
            Preset("Put off at visit 1", {SEEN: 6, UNSEEN: 1}),
            Preset("Too ill to come", {SEEN: 1, UNSEEN: 6}),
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
                "Bars are the data. [◆]{.q} is what your model predicts.",
            ),
        ),
        card_figures=(
            Figure("The share ill among all patients, and among those who came", charts.who_came),
            Figure("The share ill among all patients, and our estimate of it", charts.estimate),
            Figure("Patients at visit 2, grouped by how they were at visit 1", patients),
        ),
        main="answers",
        ask="What share ill at visit 2 does your model give, with this assumption?",
        result="full",
        presets=(
            Preset("Assume a ratio of 4", {ASSUMED: 4}),
            Preset("A bus strike", {SEEN: 1, UNSEEN: 1, ASSUMED: 1}),
            Preset("Put off at visit 1", {SEEN: 8, UNSEEN: 1, ASSUMED: 1}),
            Preset("A wary analyst", {SEEN: 8, UNSEEN: 1, ASSUMED: 5}),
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
                "Those well at *visit 2* return with chance [60%]{.g}, and the ill with "
                "[90%]{.g}. The solid part of a bar is ill at visit 2.",
            ),
            Figure(
                "World B is MAR",
                charts.world_b,
                "Those well at *visit 1* return with chance [70%]{.g}, and the ill with "
                "[80%]{.g}. We never see inside the bars 0? and 1?.",
            ),
        ),
        card_figures=(Figure("Patients at visit 2 in two worlds", patients),),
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
                grab=Drag(ASSUMED, "Drag the dot."),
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
