"""MCAR, MAR or MNAR, and whether g can leave the sum."""

from itertools import accumulate

from lessons.ignorability.study import study_at
from selection_core import Mechanism, classify_mechanism, contribution
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SUM_WELL = Step(
    "Sum",
    r"\q{L(\text{0?})} = \f{f_{00}}\,\g{g_{00}} + \f{f_{01}}\,\g{g_{01}}"
    r" = \f{@f00:2} \times \g{@g00} + \f{@f01:2} \times \g{@g01} = \q{@L0}",
    note="well, then dropped out",
)
SUM_ILL = Step(
    "Sum",
    r"\q{L(\text{1?})} = \f{f_{10}}\,\g{g_{10}} + \f{f_{11}}\,\g{g_{11}}"
    r" = \f{@f10:2} \times \g{@g10} + \f{@f11:2} \times \g{@g11} = \q{@L1}",
    note="ill, then dropped out",
)
FACTOR = Step(
    "Factor",
    r"\q{L(\text{1?})} = \g{g_{10}}\,(\f{f_{10}} + \f{f_{11}})"
    r" = \g{@g10} \times \f{@first1:2} = \q{@L1}",
    note=r"$\g{g}$ leaves the sum, here and for record 0?",
)
CANNOT_FACTOR = Step(
    "Factor",
    r"\g{g_{10}} = \g{@g10} \ne \g{@g11} = \g{g_{11}}",
    note=r"no common factor, so $\g{g}$ stays inside the sum",
)
CONCLUSIONS = {
    Mechanism.MCAR: (
        FACTOR,
        Step(
            "Classify",
            r"\g{g_{00}} = \g{g_{01}} = \g{g_{10}} = \g{g_{11}}",
            note="neither visit matters: **MCAR**",
        ),
    ),
    Mechanism.MAR: (
        FACTOR,
        Step(
            "Classify",
            r"\g{g_{00}} = \g{g_{01}} \ne \g{g_{10}} = \g{g_{11}}",
            note="only the seen visit matters: **MAR**",
        ),
    ),
    Mechanism.MNAR: (
        CANNOT_FACTOR,
        Step(
            "Classify",
            r"\g{g_{00}} \ne \g{g_{01}},\; \g{g_{10}} \ne \g{g_{11}}",
            note="the unseen visit matters: **MNAR**",
        ),
    ),
}

SENTENCES = {
    Mechanism.MCAR: "**Missing completely at random.** Dropout depends on neither outcome, so "
    r"its chance $\g{g}$ is the same in every term, and factors out.",
    Mechanism.MAR: "**Missing at random.** Dropout depends on the first outcome, but we saw that "
    r"one. Both terms of a record have the same $\g{g}$, so it factors out.",
    Mechanism.MNAR: "**Missing not at random.** Dropout depends on the outcome that it hides, so "
    r"$\g{g}$ must stay in the sum. We know that only because we set $\g{g}$ ourselves.",
}
NOBODY_LEAVES = (
    "Nobody drops out, whatever their outcomes, so this is **MCAR**. A record with a gap is "
    "impossible here: its contribution is 0."
)


def frame(at: Settings) -> Frame:
    model = study_at(at)
    mechanism = classify_mechanism(model).mechanism
    well, ill = contribution(model, "0?"), contribution(model, "1?")
    terms = (*well.terms, *ill.terms)
    edges = [0.0, *accumulate(term.f for term in terms)]
    numbers: dict[str, Value] = {
        "mechanism": mechanism.value,
        "L0": well.likelihood,
        "L1": ill.likelihood,
        "first1": ill.seen_probability,
        **{f"f{term.completion}": term.f for term in terms},
        **{f"g{term.completion}": term.g for term in terms},
    }
    tables: dict[str, Dataset] = {
        "terms": {
            "outcomes": [term.completion for term in terms],
            "start": edges[:-1],
            "end": edges[1:],
            "dropout": [term.g for term in terms],
            "label": [show(term.g, "pct") for term in terms],
        }
    }
    sentence = SENTENCES[mechanism] if well.likelihood else NOBODY_LEAVES
    steps = (SUM_WELL, SUM_ILL, *CONCLUSIONS[mechanism])
    return Frame(numbers, steps, sentence, tables, {"kinds": _kinds(mechanism)})


def _kinds(mechanism: Mechanism) -> str:
    depends_on = {
        Mechanism.MCAR: "no outcome | yes",
        Mechanism.MAR: "seen outcomes | yes",
        Mechanism.MNAR: "an unseen one | no",
    }
    lines = [
        f"| **▸ {kind}** | {row} |" if kind is mechanism else f"| {kind} | {row} |"
        for kind, row in depends_on.items()
    ]
    return "\n".join([r"| Kind | $\g{g}$ depends on | Factors out? |", "|---|---|---|", *lines])
