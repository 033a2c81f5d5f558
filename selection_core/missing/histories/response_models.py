"""Named models for who answers: logit P(rₜ = 1) is a sum of terms in earlier r and in y.

A coefficient's name spells its term. The letter is the visit (a, b, c, d), `0` is the intercept,
and the rest is multiplied out: `b_r1y1` is the coefficient of r₁·y₁ at the second visit. Beyond
two outcomes every visit is modeled like the second, looking back one step.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from selection_core.status import ModelError

VISIT_LETTERS = "abcd"

Factor = tuple[Literal["r", "y"], int]
"""Whether a visit was seen (r), or its outcome (y). Visits count from 0."""

Factors = tuple[Factor, ...]


@dataclass(frozen=True)
class ResponseTerm:
    """One product in the logit of answering at `visit`. The empty product is the intercept."""

    visit: int
    factors: Factors

    @property
    def name(self) -> str:
        spelled = "".join(f"{symbol}{visit + 1}" for symbol, visit in self.factors)
        return VISIT_LETTERS[self.visit] + (f"_{spelled}" if spelled else "0")

    @property
    def looks_at_unseen(self) -> bool:
        """Whether it holds an outcome without the indicator that the outcome was seen."""
        return any(s == "y" and ("r", visit) not in self.factors for s, visit in self.factors)


@dataclass(frozen=True)
class ResponseModel:
    """What answering may depend on. Each factor's visit is counted from the one being modeled."""

    description: str
    mnar: bool
    first: tuple[Factors, ...] = ()
    later: tuple[Factors, ...] = ()

    def terms(self, visits: int) -> tuple[ResponseTerm, ...]:
        """Every term for this many outcomes; none if the response is left unmodeled."""
        return tuple(
            ResponseTerm(visit, tuple((symbol, visit + lag) for symbol, lag in product))
            for visit in range(visits)
            for product in (self.later if visit else self.first)
        )


ONE: Factors = ()
ANSWERED_BEFORE: Factors = (("r", -1),)
PREVIOUS_VALUE: Factors = (("y", -1),)
OWN_VALUE: Factors = (("y", 0),)
NEXT_VALUE: Factors = (("y", 1),)

RESPONSE_MODELS: Mapping[str, ResponseModel] = MappingProxyType(
    {
        "complete_case": ResponseModel(
            "Keep only those who answered everything, as if they were a random sample.",
            mnar=False,
        ),
        "ignorable": ResponseModel(
            "Use every answer given, and assume that gaps depend only on what was seen.",
            mnar=False,
        ),
        "mcar": ResponseModel(
            "Answering depends on having answered the previous question, never on any value.",
            mnar=False,
            first=(ONE,),
            later=(ONE, ANSWERED_BEFORE),
        ),
        "mar": ResponseModel(
            "Answering depends on whether the previous answer was given, and if so on its value.",
            mnar=False,
            first=(ONE,),
            later=(ONE, ANSWERED_BEFORE, ANSWERED_BEFORE + PREVIOUS_VALUE),
        ),
        "first_on_y1": ResponseModel(
            "Answering the first question depends on its own value, seen or not.",
            mnar=True,
            first=(ONE, OWN_VALUE),
            later=(ONE, ANSWERED_BEFORE),
        ),
        "first_on_y2": ResponseModel(
            "Answering the first question depends on the value of the second, seen or not.",
            mnar=True,
            first=(ONE, NEXT_VALUE),
            later=(ONE, ANSWERED_BEFORE),
        ),
        "own_value": ResponseModel(
            "Answering each question depends on its own value, seen or not.",
            mnar=True,
            first=(ONE, OWN_VALUE),
            later=(ONE, ANSWERED_BEFORE, OWN_VALUE),
        ),
        "too_many": ResponseModel(
            "Each question's own value matters, and differently after a gap: too much to learn "
            "from two outcomes.",
            mnar=True,
            first=(ONE, OWN_VALUE),
            later=(ONE, ANSWERED_BEFORE, OWN_VALUE, ANSWERED_BEFORE + OWN_VALUE),
        ),
    }
)


def response_model(name: str) -> ResponseModel:
    """Look a model up, or list the ones there are."""
    if name not in RESPONSE_MODELS:
        known = ", ".join(RESPONSE_MODELS)
        raise ModelError(f"There is no response model '{name}'. Choose one of: {known}.")
    return RESPONSE_MODELS[name]
