from lessons.pseudo_logit import census, charts, simulation, study
from lessons.pseudo_logit.census import INTERCEPT, JOINED, PARTICIPANT_RATE, SLOPE, SURVEY_RATE
from lessons.pseudo_logit.simulation import ENROLLED, ERROR, SEED, SURVEYED, TRUE_SLOPE
from lessons.pseudo_logit.study import ERRATA, INVOLVEMENT, REINFORCEMENT, TABLES
from lessons.shared.town import joining
from selection_lab.kit import Drag, Figure, Panel, Preset, View
from selection_lab.kit.lesson import Appendix

VIEWS = (
    View(
        name="samples",
        title="Two samples",
        controls=(INTERCEPT, SLOPE),
        frame=census.alone,
        figures=(
            Figure(
                "The participants",
                charts.participants_alone,
                "Of six made-up families, these two joined the classes.",
            ),
            Figure(
                "The survey",
                charts.survey_alone,
                "It has all six, but never asked who joined.",
            ),
            Figure(
                "How well each curve fits",
                charts.scores,
                "Higher is a better fit.",
                grab=Drag(INTERCEPT, "Drag the points."),
            ),
        ),
        card_figures=(
            Figure("The joiners' forms, and two towns that could give them", charts.forms),
            Figure("Families cross from the town into the classes", joining),
            Figure("Six families, and a curve for their chance of joining", charts.street),
        ),
        main="scores",
        ask="What log-likelihood do the participants alone give this curve?",
        result="participants",
        presets=(
            Preset("High curve", {INTERCEPT: 10}),
            Preset("Low curve", {INTERCEPT: -1}),
            Preset("Flat curve", {INTERCEPT: -0.7, SLOPE: 0}),
        ),
    ),
    View(
        name="census",
        title="Regroup",
        controls=(INTERCEPT, SLOPE, JOINED, SURVEY_RATE, PARTICIPANT_RATE),
        frame=census.regrouped,
        figures=(
            Figure("A census of one street", charts.street, "Joiners are at the top.", width=0.7),
            Panel("Term by term: A1, then the three parts of A2", "terms", after=2, width=1.3),
        ),
        main="street",
        ask="What does the regrouped log-likelihood, A2, come to?",
        result="a2",
        presets=(
            Preset("Sample everyone", {SURVEY_RATE: 1, PARTICIPANT_RATE: 1}),
            Preset("Small survey", {SURVEY_RATE: 0.01, PARTICIPANT_RATE: 1}),
        ),
    ),
    View(
        name="fit",
        title="Simulate and fit",
        controls=(SURVEYED, ENROLLED, ERROR, TRUE_SLOPE, SEED),
        frame=simulation.frame,
        figures=(
            Figure(
                "Simulated samples",
                charts.samples,
                "Wide: [the survey]{.f}. Narrow: [participants × $w$]{.s}. Tall bars are cut.",
                width=0.9,
            ),
            Figure(
                "The pseudo-logit",
                charts.pseudo_fit,
                "With its 95% band. The naive fit just stacks the samples.",
            ),
            Figure(
                "Had the survey asked who joined",
                charts.seeing_fit,
                "An ordinary logit on the same survey, with its 95% band.",
            ),
        ),
        main="pseudo_fit",
        ask="What slope does the pseudo-logit find?",
        result="estimate",
        presets=(
            Preset("Large samples", {SURVEYED: 5000, ENROLLED: 1000}),
            Preset("Wrong weight", {SURVEYED: 5000, ENROLLED: 1000, ERROR: 2}),
            Preset("Tiny samples", {SURVEYED: 15, ENROLLED: 3}),
        ),
        slow=True,
    ),
    View(
        name="evidence",
        title="The evidence",
        controls=(INVOLVEMENT, REINFORCEMENT),
        frame=study.frame,
        figures=(
            Figure(
                "A real study: ages 11–12",
                charts.relative_odds,
                "Few families are in the shaded tail.",
                grab=Drag(INVOLVEMENT, "Drag the dot."),
            ),
            Figure(
                "Ages 13–16, with 95% intervals",
                charts.odds_ratios,
                "A ratio under 1 goes with less joining.",
            ),
        ),
        main="relative_odds",
        ask="At what involvement score, from 1 to 4, are the odds of joining highest?",
        result="peak",
        presets=(
            Preset("Child left out", {INVOLVEMENT: 1}),
            Preset("Average family", {INVOLVEMENT: 3.19, REINFORCEMENT: 3.42}),
        ),
    ),
)

APPENDICES = (
    Appendix("The study's tables", TABLES),
    Appendix("Twelve notes on the tables", ERRATA, folded=True),
)
