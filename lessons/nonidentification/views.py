from lessons.nonidentification import charts, knowledge, towns, walk
from lessons.nonidentification.knowledge import FRACTION, KNOWN, RATIO
from lessons.nonidentification.sample import P, Q
from lessons.nonidentification.towns import A, B
from lessons.nonidentification.walk import LARGER, N
from lessons.shared.town import TOWN_KEY
from selection_lab.kit import Figure, Preset, View

NEXT_P, NEXT_A, NEXT_B = map(float, towns.NEIGHBOR)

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
                "The next town",
                charts.next_people,
                rf"Fixed at $\f{{p}} = {NEXT_P}$, $\s{{a}} = {NEXT_A}$ and $\s{{b}} = {NEXT_B}$.",
            ),
            Figure(
                "Their samples",
                charts.samples,
                "Solid is ill and pale is well. We see only the two samples.",
            ),
        ),
        main="samples",
        ask="The next town's sample is @next_q:percent ill. What share of yours is?",
        result="q",
        presets=(
            Preset("Mostly ill", {P: 0.9, A: 0.1, B: 0.6}),
            Preset("Hardly ill", {P: 0.04, A: 0.72, B: 0.02}),
            Preset("No bias at all", {P: 0.6, A: 0.5, B: 0.5}),
        ),
    ),
    View(
        name="ridge",
        title="Walk the ridge",
        controls=(P, N, LARGER),
        frame=walk.frame,
        figures=(
            Figure(
                f"Ridge for a sample {float(Q):.0%} ill",
                charts.ridge,
                "The band is a 95% interval from @n:0 people. More make it thinner, never shorter.",
                width=1.1,
            ),
            Figure(
                "Its height",
                charts.height,
                "Only an assumption makes a peak at @q:1. The data cannot test it.",
            ),
            Figure(
                "This town", charts.people_on_the_ridge, f"{TOWN_KEY} Rounded counts.", width=0.72
            ),
        ),
        main="ridge",
        ask="The sample is @q:percent ill and the town is @p:percent ill. What is the ratio a/b?",
        result="ratio",
        presets=(
            Preset("The next town", {P: 0.5, LARGER: 0.6}),
            Preset("Equal chances", {P: 0.6}),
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
                "Settled or open",
                charts.ranges,
                "A dot is settled and a bar is open. Sampling error is left out.",
            ),
        ),
        main="remaining_ridge",
        ask="The sample is @q:percent ill. Given what is known, how large can a/b be?",
        result="ratio_most",
        presets=(
            Preset("Most took part", {KNOWN: "fraction", FRACTION: 0.9}),
            Preset("The next town", {KNOWN: "p-fraction", P: 0.5, FRACTION: 0.5}),
            Preset("A contradiction", {KNOWN: "p-fraction", FRACTION: 0.6}),
        ),
    ),
)
