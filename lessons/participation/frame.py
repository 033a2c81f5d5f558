"""One family's choice to join, every family's at once, and what a subsidy changes."""

import numpy as np

from lessons.shared.program import FAMILY, SUBSIDIES, program
from selection_core import Program, decide, who_joins
from selection_core.joining.participation import HIGHEST, LOWEST, Decision, Joining
from selection_lab.kit import Frame, Settings, Slider, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SUBSIDY = Slider("subsidy", "Subsidy for each family that joins", 2, SUBSIDIES, "s")

SCALE = np.linspace(LOWEST, HIGHEST, 76)

BENEFIT = Step(
    "Benefit",
    r"B = \Delta F \cdot U'(F) \cdot P(F) = @gain:1 \times @worth \times @success = @benefit",
    note="gain × worth × chance",
)
COST = Step(
    "Cost",
    r"C = C_m + K e^{-2(F-1)} = @least + @extra\, e^{-2(@family - 1)} = @cost",
    note="paid even if the program fails",
)
SUBTRACT = Step(
    "Subtract",
    r"\q{\text{EV}} = B - C = @benefit - @cost = \q{@value}",
    note="the expected value of joining",
)
JOINS = Step("Decide", r"\q{\text{EV}} > 0", note="so this family [joins]{.s}")
STAYS_AWAY = Step("Decide", r"\q{\text{EV}} \le 0", note="so this family stays away")

WHO = "Here [@who]{.s}. "
FAMILY_JOINS = WHO + "The family at $F = @family$ has expected value [@value]{.q}, and joins."
FAMILY_STAYS = WHO + "The family at $F = @family$ has expected value [@value]{.q}, and stays away."

HIGHEST_RISK = Step(
    "At F = 1",
    r"B = \Delta F \cdot U'(1) \cdot P(1) = @gain:1 \times @worth:0 \times @p1 = @benefit:2",
    r"C = C_m + K = @least + @extra = @cost:2",
)
BREAK_EVEN = Step(
    "Break even",
    r"\max(0, C - B) = \max(0, @cost:2 - @benefit:2) = \q{@break_even:2}",
    note="the subsidy that just makes up their shortfall",
)
SUBSIDIZE = Step(
    "Subsidize",
    r"\text{EV} = B - C + \,\s{\text{subsidy}} = @benefit:2 - @cost:2 + \s{@subsidy} = @value:2",
    note="they join if this expected value is above 0",
)
AIDED = "With this subsidy, [@who]{.s}. "
OUT_OF_REACH = AIDED + "Those at highest risk, $F = 1$, need more than [@break_even:2]{.q} to join."
REACHED = AIDED + "It brings in those at highest risk, who break even at [@break_even:2]{.q}."
ON_THE_FENCE = (
    "Those at highest risk, $F = 1$, just break even at [@break_even:2]{.q}, and stay away. "
    "Of the rest, [@who]{.s}."
)
NOT_NEEDED = AIDED + "Those at highest risk, $F = 1$, would join with no subsidy."


def choice(at: Settings) -> Frame:
    offer, functioning = program(at), float(at[FAMILY])
    family, joining = decide(offer, functioning), who_joins(offer)
    everyone = decide(offer, SCALE)
    joins = family.expected_value > 0
    tables: dict[str, Dataset] = {
        "curves": {
            "F": SCALE,
            "benefit": everyone.benefit,
            "cost": everyone.cost,
            "expected_value": everyone.expected_value,
        },
        "ends": {"benefit": everyone.benefit[-1:], "cost": everyone.cost[-1:]},
        "family": {
            "F": [functioning],
            "benefit": [family.benefit],
            "cost": [family.cost],
            "expected_value": [family.expected_value],
            "label": [f"EV = {show(family.expected_value)}"],
        },
        "joining": _ranges(joining),
        "cutoffs": _cutoffs(joining),
    }
    return Frame(
        {**_working(offer, family), "who": _who(joining)},
        (BENEFIT, COST, SUBTRACT, JOINS if joins else STAYS_AWAY),
        FAMILY_JOINS if joins else FAMILY_STAYS,
        tables,
    )


def subsidy(at: Settings) -> Frame:
    unaided, offer = program(at), program(at, subsidy=float(at[SUBSIDY]))
    family, joining, anyway = decide(offer, LOWEST), who_joins(offer), who_joins(unaided)
    needed = family.break_even_subsidy
    tables: dict[str, Dataset] = {
        "need": {"F": SCALE, "break_even": decide(offer, SCALE).break_even_subsidy},
        "offer": {"subsidy": [offer.subsidy], "label": [f"Subsidy {show(offer.subsidy, '1')}"]},
        "highest_risk": {"F": [LOWEST], "break_even": [needed], "label": [show(needed, "2")]},
        "joining": _ranges(joining),
        "cutoffs": _cutoffs(joining),
        "unaided": _ranges(anyway),
        "summary": {"unaided": [_span(anyway)], "aided": [_span(joining)]},
    }
    if decide(unaided, LOWEST).expected_value > 0:
        sentence = NOT_NEEDED
    elif family.expected_value == 0:
        sentence = ON_THE_FENCE
    else:
        sentence = REACHED if family.expected_value > 0 else OUT_OF_REACH
    numbers: dict[str, Value] = {"break_even": needed, "who": _who(joining)}
    return Frame(
        {**_working(offer, family), **numbers},
        (HIGHEST_RISK, BREAK_EVEN, SUBSIDIZE),
        sentence,
        tables,
    )


def _working(offer: Program, family: Decision[float]) -> dict[str, Value]:
    return {
        "gain": family.gain,
        "worth": family.marginal_utility,
        "success": family.success,
        "benefit": family.benefit,
        "cost": family.cost,
        "value": family.expected_value,
        "terms": str(offer.utility),
    }


def _ranges(joining: Joining) -> Dataset:
    intervals = joining.intervals
    return {"low": [low for low, _ in intervals], "high": [high for _, high in intervals]}


def _cutoffs(joining: Joining) -> Dataset:
    cutoffs = joining.cutoffs
    return {"F": cutoffs, "order": range(len(cutoffs)), "label": [show(F) for F in cutoffs]}


def _who(joining: Joining) -> str:
    span = _span(joining)
    return f"families with functioning {span} join" if joining.cutoffs else f"{span} joins"


def _span(joining: Joining) -> str:
    if not joining.cutoffs:
        return "everyone" if joining.intervals else "nobody"
    return " or ".join(
        f"below {show(high)}"
        if low == LOWEST
        else f"above {show(low)}"
        if high == HIGHEST
        else f"from {show(low)} to {show(high)}"
        for low, high in joining.intervals
    )
