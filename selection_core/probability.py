"""What the worked examples share: numbers that may be exact, and checks on them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from operator import add
from typing import TypeVar

from selection_core.status import ModelError

N = TypeVar("N", Fraction, float)
"""Fractions in give fractions out; floats in give floats out."""

ROUNDING = 1e-9


def total(terms: Iterable[N]) -> N:
    """The sum of one or more terms, in their own type."""
    return reduce(add, terms)


def require_probabilities(values: Iterable[N], name: str) -> None:
    """Refuse anything outside 0 to 1, NaN included. `name` is a singular noun phrase."""
    for value in values:
        if not 0 <= value <= 1:
            raise ModelError(f"{name.capitalize()} must lie between 0 and 1, but one is {value}.")


def require_distribution(law: Sequence[N]) -> None:
    """Refuse probabilities that do not total 1."""
    require_probabilities(law, "a source probability")
    mass = sum(map(float, law))
    if abs(mass - 1) > ROUNDING:
        raise ModelError(f"The source probabilities must total 1, but they total {mass:.10g}.")
