"""A street of a few families: why neither sample is enough, and how A1 becomes A2 and A3."""

import numpy as np

from lessons.pseudo_logit import small_town
from selection_core import SamplingRates, census_likelihood, pseudo_likelihood
from selection_core.joining.pseudo_likelihood import intercept_curves, log_chances
from selection_lab.kit import Cells, Frame, Settings, Slider, Step
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

INTERCEPT = Slider.between("intercept", "Height of the curve: intercept, β₀", 1.5, -4, 10, 0.1, "s")
SLOPE = Slider.between("slope", "Tilt of the curve: slope, β₁", -1, -2, 0.5, 0.05, "s")
JOINED = Cells(
    "joined",
    "On one street, who joined (1)",
    "101000",
    {"0": "stayed away", "1": "joined"},
    range(3, 7),
)
SURVEY_RATE = Slider.between("r0", "Share of all surveyed, r₀", 0.1, 0.01, 1, 0.01)
PARTICIPANT_RATE = Slider.between("r1", "Share of joiners sampled, r₁", 0.5, 0.01, 1, 0.01)

STREET = np.array([1.5, 2, 2.5, 3, 3.5, 4])
STREETS = 100  # in the town, so that any rate on the sliders samples whole families
SCALE = np.linspace(1, 4, 41)
INTERCEPTS = np.linspace(-4, 10, 57)

MODEL = Step(
    "Model",
    r"\s{P} = 1/(1+e^{-(\beta_0+\beta_1 F)})",
    r"\s{P(2)} = 1/(1+e^{-(@intercept + (@slope) \times 2)}) = \s{@chance}",
    note="the chance of joining at $F = 2$",
)
PARTICIPANTS_ALONE = Step(
    "Participants",
    r"\text{fit} = \textstyle\sum \log \s{P} = \wrong{@participants}",
    note=r"all joined, so a larger $\beta_0$ always fits better",
)
SURVEY_ALONE = Step(
    "Survey",
    r"\text{fit} = \textstyle\sum \log(\s{P} + (1-\s{P})) = \wrong{0}",
    note="each family joined or did not, so every curve gets 0",
)
CENSUS = Step(
    "Census",
    r"\text{fit} = \textstyle\sum_\text{joined} \log \s{P}"
    r" + \textstyle\sum_\text{others} \log(1-\s{P}) = \q{@a1}",
    note="a full record has a best curve",
)
NEITHER = (
    "Which curve gives the chance of joining the classes? On participants alone this one gets "
    "[@participants:plain]{.wrong}, and a higher curve always fits better. On the survey alone, "
    "all tie. Only a census picks a best."
)

A1 = Step(
    "Score",
    r"\text{A1} = \textstyle\sum [y \log \s{P} + (1-y)\log(1-\s{P})] = \q{@a1}",
    note=r"$y$ is 1 for a joiner, and $\s{P}$ is the chance of joining",
)
A2 = Step(
    "Regroup",
    r"\text{A2} = \textstyle\sum_\text{all} \log(1-\s{P})"
    r" + \textstyle\sum_\text{joined} [\log \s{P} - \log(1-\s{P})]"
    r" = @everyone + (@added) - (@removed) = \q{@a2}",
)
WEIGH = Step(
    "Weigh",
    r"w = r_0/r_1 = @r0/@r1 = @w",
    note="from 100 such streets, take $r_0$ of everyone and $r_1$ of the joiners",
)
A3 = Step(
    "Sample",
    r"\text{A3} = @survey + @w\,(@sample_added) - @w\,(@sample_removed) = @a3"
    r" = @copies \times \q{\text{A2}}",
    note="from the samples",
)
SAME_TOTAL = (
    "The usual log-likelihood, A1, and its regrouped form, A2, are both [@a1:plain]{.q}. But A2 "
    "needs only a list of all families and a list of joiners, so two samples can stand in."
)

HEADING = (
    r"| $F$ | $y$ | A1 | $\log(1-\s{P})$ | $+\log \s{P}$ | $-\log(1-\s{P})$ |"
    "\n|--:|--:|--:|--:|--:|--:|\n"
)
ROW = "| @F{0}:1 | @y{0} | [@term{0}:4]{{.q}} | @out{0}:4 | @add{0}:4 | @undo{0}:4 |\n"
TOTALS = "| **Sum** | | [@a1:4]{.q} | @everyone:4 | @added:4 | @undone:4 |"


def alone(at: Settings) -> Frame:
    coefficients = intercept, slope = _coefficients(at)
    joined = _flags(JOINED.default)
    street = census_likelihood(STREET, joined, coefficients)
    participants, census = intercept_curves(STREET, joined, INTERCEPTS, slope)
    numbers: dict[str, Value] = {
        **small_town.NUMBERS,
        "chance": street.probability[1],
        "participants": street.a2.added,
        "a1": street.a1,
        "best": census.max(),
    }
    tables: dict[str, Dataset] = {
        **small_town.TABLES,
        "curve": _curve(coefficients),
        "families": {"F": STREET, "joined": joined, "chance": street.probability},
        "scores": {"intercept": INTERCEPTS, "participants": participants, "census": census},
        "top": {"intercept": [INTERCEPTS[census.argmax()]], "census": [census.max()]},
        "score": {
            "intercept": [intercept],
            "participants": [street.a2.added],
            "census": [street.a1],
        },
    }
    return Frame(numbers, (MODEL, PARTICIPANTS_ALONE, SURVEY_ALONE, CENSUS), NEITHER, tables)


def regrouped(at: Settings) -> Frame:
    coefficients, joined = _coefficients(at), _flags(at[JOINED])
    families = STREET[: len(joined)]
    street = census_likelihood(families, joined, coefficients)
    surveyed = np.full(len(joined), int(STREETS * at[SURVEY_RATE]))
    enrolled = int(STREETS * at[PARTICIPANT_RATE]) * np.array(joined)
    rates = SamplingRates(float(at[SURVEY_RATE]), float(at[PARTICIPANT_RATE]))
    weight = rates.weight(surveyed.sum(), enrolled.sum())
    a2, a3 = street.a2, pseudo_likelihood(families, surveyed, enrolled, coefficients, weight)
    numbers: dict[str, Value] = {
        "a1": street.a1,
        "a2": a2.value,
        "everyone": a2.survey,
        "added": a2.added,
        "removed": a2.removed,
        "undone": -a2.removed,
        "w": weight,
        "survey": a3.survey,
        "sample_added": a3.added,
        "sample_removed": a3.removed,
        "a3": a3.value,
        "copies": int(surveyed[0]),
        "F_list": str(families.tolist()),
        "y_list": str(joined),
    }
    for i, y in enumerate(joined):
        numbers |= {
            f"F{i}": families[i],
            f"y{i}": y,
            f"term{i}": street.terms[i],
            f"out{i}": street.log_out[i],
            f"add{i}": street.log_in[i] if y else "·",
            f"undo{i}": -street.log_out[i] if y else "·",
        }
    tables: dict[str, Dataset] = {
        "curve": _curve(coefficients),
        "families": {"F": families, "joined": joined, "chance": street.probability},
    }
    terms = HEADING + "".join(map(ROW.format, range(len(joined)))) + TOTALS
    return Frame(numbers, (A1, A2, WEIGH, A3), SAME_TOTAL, tables, {"terms": terms})


def _coefficients(at: Settings) -> tuple[float, float]:
    return float(at[INTERCEPT]), float(at[SLOPE])


def _flags(cells: str) -> list[int]:
    return [int(cell) for cell in cells]


def _curve(coefficients: tuple[float, float]) -> Dataset:
    return {"F": SCALE, "chance": np.exp(log_chances(SCALE, coefficients)[0])}
