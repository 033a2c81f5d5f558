from dataclasses import replace

from lessons.nonidentification import charts, knowledge, towns, walk
from lessons.nonidentification.knowledge import FRACTION, KNOWN, RATIO
from lessons.nonidentification.sample import P, Q
from lessons.nonidentification.towns import A, B
from lessons.nonidentification.walk import LARGER, N
from lessons.shared.town import TOWN_KEY, crossing
from selection_lab.kit import Drag, Figure, Preset, View

NEXT_P, NEXT_A, NEXT_B = map(float, towns.NEIGHBOR)
BARE_RIDGE = Figure("The towns that give this sample", charts.bare_ridge)

VIEWS = (
    View(
        name="towns",
        title="Two towns",
        controls=(P, A, B),
        frame=towns.frame,
        figures=(
            Figure(
                "Your town", charts.your_people, f"{TOWN_KEY} Counts are rounded to whole people."
            ),
            Figure(
                "The other town",
                charts.next_people,
                rf"Fixed at $\f{{p}} = {NEXT_P}$, $\s{{a}} = {NEXT_A}$ and $\s{{b}} = {NEXT_B}$.",
            ),
            Figure(
                "Their samples",
                charts.samples,
                "Solid is ill and faint is well. A weight is a share of the whole town.",
            ),
        ),
        card_figures=(Figure("Two towns, and who walks in", charts.both_towns),),
        main="samples",
        ask="The other town's sample is @next_q:pct ill. What share of yours is?",
        result="q",
        presets=(
            Preset("The ill stay in bed", {P: 0.9, A: 0.1, B: 0.6}),
            Preset("A rare illness", {P: 0.04, A: 0.72, B: 0.02}),
            Preset("Equal chances", {P: 0.6, A: 0.5, B: 0.5}),
        ),
    ),
    View(
        name="ridge",
        title="Walk the ridge",
        controls=(P, N, LARGER),
        frame=walk.frame,
        figures=(
            Figure(
                f"Towns that give a {float(Q):.0%} ill sample",
                charts.ridge,
                "The band is a 95% interval from @n:0 people. More make it thinner, never shorter.",
                width=1.1,
                grab=Drag(P, "Drag the point."),
            ),
            Figure(
                "How well each town fits",
                charts.height,
                "A peak appears only if we assume equal chances.",
                grab=Drag(P, "Drag the point."),
            ),
            Figure(
                "This town", charts.people_on_the_ridge, f"{TOWN_KEY} Rounded counts.", width=0.72
            ),
        ),
        card_figures=(
            Figure("People cross from the town into the sample", crossing),
            Figure("Each town's likelihood", charts.against_the_fair_town),
            replace(BARE_RIDGE, grab=Drag(P, "Drag the point.")),
        ),
        main="ridge",
        ask="The sample is @q:pct ill and the town is @p:pct ill. What is the ratio a/b?",
        result="ratio",
        presets=(
            Preset("Half are ill", {P: 0.5, LARGER: 0.6}),
            Preset("Most are ill", {P: 0.6}),
            Preset("A tiny sample", {N: 10}),
            Preset("A huge sample", {N: 5000}),
        ),
    ),
    View(
        name="knowledge",
        title="Add knowledge",
        controls=(KNOWN, P, RATIO, FRACTION),
        idle=knowledge.unknown,
        frame=knowledge.frame,
        figures=(
            Figure(
                "What is left of the ridge",
                charts.remaining_ridge,
                "The thin curve fits the sample alone. The dot or thick part fits all we know.",
                width=1.1,
            ),
            Figure(
                "Chances that fit",
                charts.chances,
                r"The colored pairs fit all we know. On the dashed diagonal, $\s{a} = \s{b}$.",
            ),
            Figure(
                "What we can tell",
                charts.ranges,
                "A dot is one value, and a bar is a range. The luck of sampling is left out.",
            ),
        ),
        card_figures=(BARE_RIDGE, Figure("Who was seen, and who was not", charts.seen_and_unseen)),
        main="ranges",
        ask="The sample is @q:pct ill. Given what is known, how large can a/b be?",
        result="ratio_most",
        presets=(
            Preset("Most took part", {KNOWN: "fraction", FRACTION: 0.9}),
            Preset("Half ill, half came", {KNOWN: "p-fraction", P: 0.5, FRACTION: 0.5}),
            Preset("Few ill, many came", {KNOWN: "p-fraction", FRACTION: 0.6}),
        ),
    ),
)
