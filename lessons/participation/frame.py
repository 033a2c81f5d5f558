"""One family's choice to join, every family's at once, and what a subsidy changes."""

import numpy as np

from lessons.shared.program import FAMILY, SUBSIDIES, program
from selection_core import Program, decide, who_joins
from selection_core.joining.participation import HIGHEST, LOWEST, Decision, Joining
from selection_lab.kit import Frame, Settings, Slider, Step, compare, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

SUBSIDY = Slider("subsidy", "Subsidy for joining, in dollars", 2, SUBSIDIES, "s")

SCALE = np.linspace(LOWEST, HIGHEST, 76)
STREET = np.linspace(LOWEST, HIGHEST, 16)

BENEFIT = Step(
    "Benefit",
    r"B = \Delta F \cdot U'(F) \cdot P(F) = @gain:1 \times @worth \times @success = @benefit",
    note="points × dollars a point × chance",
)
COST = Step(
    "Cost",
    r"C = C_m + K e^{-2(F-1)} = @least + @extra\, e^{-2(@family - 1)} = @cost",
    note="travel and stigma, paid even if the classes fail",
)
SUBTRACT = Step(
    "Subtract",
    r"\q{\text{EV}} = B - C = @benefit - @cost = \q{@value}",
    note="the expected value of joining, in dollars",
)
JOINS = Step("Decide", r"\q{\text{EV}} > 0", note="so this family [joins]{.s}")
STAYS_AWAY = Step("Decide", r"\q{\text{EV}} \le 0", note="so this family stays away")

WHO = "Here [@who]{.s} for the parenting classes. "
AMOUNTS = (
    "The family at $F = @family:plain$ expects to gain @benefit:plain and to pay @cost:plain, "
    "in dollars"
)
FAMILY_JOINS = WHO + AMOUNTS + ", so it [joins]{.q}."
FAMILY_STAYS = WHO + AMOUNTS + ", so it [stays away]{.q}."
BARELY_JOINS = WHO + AMOUNTS + ". The gain is a hair larger, so it [joins]{.q}."
BARELY_STAYS = WHO + AMOUNTS + ". The cost is a hair larger, so it [stays away]{.q}."
BREAKS_EVEN = AMOUNTS + ". It only breaks even, so it [stays away]{.q}. Of the rest, [@who]{.s}."

HIGHEST_RISK = Step(
    "At F = 1",
    r"B = \Delta F \cdot U'(1) \cdot P(1) = @gain:1 \times @worth:0 \times @p1 = @benefit:2",
    r"C = C_m + K = @least + @extra = @cost:2",
)
BREAK_EVEN = Step(
    "Break even",
    r"\max(0, C - B) = \max(0, @cost:2 - @benefit:2) = \q{@break_even:2}",
    note="their shortfall, in dollars",
)
SUBSIDIZE = Step(
    "Subsidize",
    r"\text{EV} = B - C + \,\s{\text{subsidy}} = @benefit:2 - @cost:2 + \s{@subsidy} = @value:2",
    note="they join if this expected value is above 0",
)
AIDED = "With this subsidy, [@who]{.s}. "
NEEDIEST = "The families who struggle most, at $F = 1$, "
OUT_OF_REACH = AIDED + NEEDIEST + "need more than [@break_even:2]{.q} dollars to join."
REACHED = AIDED + NEEDIEST + "break even at [@break_even:2]{.q} dollars, so it brings them in."
ON_THE_FENCE = NEEDIEST + (
    "just break even at [@break_even:2]{.q} dollars, and stay away. Of the rest, [@who]{.s}."
)
NOT_NEEDED = AIDED + NEEDIEST + "would join with no subsidy."


def choice(at: Settings) -> Frame:
    offer, functioning = program(at), float(at[FAMILY])
    family, joining = decide(offer, functioning), who_joins(offer)
    everyone = decide(offer, SCALE)
    joins, prize = family.expected_value > 0, family.gain * family.marginal_utility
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
            "label": [f"EV = {show(family.expected_value, 'plain')}"],
        },
        "joining": _ranges(joining),
        "cutoffs": _cutoffs(joining),
        "street": _street(offer),
        "balance": _balance(offer, family),
        "prize": {"dollars": [prize], "amount": [show(prize, "plain")]},
    }
    return Frame(
        {
            **_working(offer, family),
            "prize": prize,
            "who": _who(joining),
            "flips": len(joining.cutoffs),
        },
        (BENEFIT, COST, SUBTRACT, JOINS if joins else STAYS_AWAY),
        _verdict(family),
        tables,
    )


def _verdict(family: Decision[float]) -> str:
    if family.expected_value == 0:
        return BREAKS_EVEN
    barely = BARELY_JOINS if family.expected_value > 0 else BARELY_STAYS
    seen = compare(family.benefit, family.cost, "plain")
    return {1: FAMILY_JOINS, -1: FAMILY_STAYS, 0: barely}[seen]


def subsidy(at: Settings) -> Frame:
    unaided, offer = program(at), program(at, subsidy=float(at[SUBSIDY]))
    family, joining, anyway = decide(offer, LOWEST), who_joins(offer), who_joins(unaided)
    needed = family.break_even_subsidy
    tables: dict[str, Dataset] = {
        "need": {"F": SCALE, "break_even": decide(offer, SCALE).break_even_subsidy},
        "offer": {"subsidy": [offer.subsidy], "label": [f"Subsidy {show(offer.subsidy, 'plain')}"]},
        "highest_risk": {"F": [LOWEST], "break_even": [needed], "label": [show(needed, "2")]},
        "joining": _ranges(joining),
        "cutoffs": _cutoffs(joining),
        "unaided": _ranges(anyway),
        "summary": {"unaided": [_span(anyway)], "aided": [_span(joining)]},
        "street": _street(offer),
        "balance": _balance(offer, family),
    }
    if decide(unaided, LOWEST).expected_value > 0:
        sentence = NOT_NEEDED
    elif family.expected_value == 0:
        sentence = ON_THE_FENCE
    else:
        sentence = REACHED if family.expected_value > 0 else OUT_OF_REACH
    thriving = decide(offer, HIGHEST)
    numbers: dict[str, Value] = {
        "break_even": needed,
        "who": _who(joining),
        "top_benefit": thriving.benefit,
        "top_cost": thriving.cost,
        "top_value": thriving.expected_value,
    }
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


def _street(offer: Program) -> Dataset:
    return {"F": STREET[decide(offer, STREET).expected_value > 0]}


def _balance(offer: Program, family: Decision[float]) -> Dataset:
    aid = f" + subsidy {show(offer.subsidy, 'plain')}" if offer.subsidy else ""
    return {
        "benefit": [family.benefit],
        "with_subsidy": [family.benefit + offer.subsidy],
        "cost": [family.cost],
        "gains": [show(family.benefit, "plain") + aid],
        "pays": [show(family.cost, "plain")],
    }


def _ranges(joining: Joining) -> Dataset:
    intervals = joining.intervals
    return {"low": [low for low, _ in intervals], "high": [high for _, high in intervals]}


def _cutoffs(joining: Joining) -> Dataset:
    cutoffs = joining.cutoffs
    return {"F": cutoffs, "order": range(len(cutoffs)), "label": [show(F, "2") for F in cutoffs]}


def _who(joining: Joining) -> str:
    span = _span(joining)
    return f"only families scoring {span} sign up" if joining.cutoffs else f"{span} signs up"


def _span(joining: Joining) -> str:
    if not joining.cutoffs:
        return "everyone" if joining.intervals else "nobody"
    return " or ".join(
        f"below {show(high, '2')}"
        if low == LOWEST
        else f"above {show(low, '2')}"
        if high == HIGHEST
        else f"from {show(low, '2')} to {show(high, '2')}"
        for low, high in joining.intervals
    )
