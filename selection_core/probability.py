"""What the worked examples share: numbers that may be exact, and checks on them."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import inf, log
from numbers import Integral, Real
from operator import add
from typing import Any, TypeVar

import numpy as np

from selection_core.status import ModelError

N = TypeVar("N", Fraction, float)
"""Fractions in give fractions out; floats in give floats out."""

ROUNDING = 1e-9


def total(terms: Iterable[N]) -> N:
    """The sum of one or more terms, in their own type."""
    return reduce(add, terms)


def log_chance(chance: N) -> float:
    """The logarithm of a probability, which is −∞ for an impossible event."""
    return log(chance) if chance else -inf


def is_number(value: object) -> bool:
    """Whether this is one real number, and so not None, text or a list."""
    return isinstance(value, (float, int, Real))  # the first two are far quicker to test


def numbers(values: Iterable[N], name: str, size: int | None = None) -> tuple[N, ...]:
    """A list, an array or a series as a tuple of Python's own numbers. `name` is a plural."""
    entries: Iterable[Any] = values if np.iterable(values) else [None]
    plain = tuple(entry.item() if isinstance(entry, np.generic) else entry for entry in entries)
    wrong_size = size is not None and len(plain) != size
    if wrong_size or isinstance(values, Mapping) or not all(map(is_number, plain)):
        raise ModelError(f"Give {name} as a list of {f'{size} ' if size else ''}numbers.")
    return plain


def checked_counts(counts: Iterable[N]) -> tuple[N, ...]:
    """Counts or shares, none of them negative, infinite or NaN."""
    counts = numbers(counts, "the counts")
    if not all(0 <= count < inf for count in counts):
        raise ModelError("The counts in a sample must be finite and not negative.")
    return counts


def require_whole(value: int, name: str) -> None:
    """Refuse anything but an integer, 0 or more. `name` is a singular noun phrase."""
    if not (isinstance(value, int | Integral) and value >= 0):
        raise ModelError(f"{name.capitalize()} must be an integer, 0 or more, but it is {value}.")


def require_probabilities(values: Iterable[N], name: str) -> None:
    """Refuse anything outside 0 to 1, NaN included. `name` is a singular noun phrase."""
    for value in values:
        if not is_number(value):
            raise ModelError(f"{name.capitalize()} must be one number, but one is {value!r}.")
        if not 0 <= value <= 1:
            raise ModelError(f"{name.capitalize()} must lie between 0 and 1, not {value}.")


def require_distribution(law: Sequence[N]) -> None:
    """Refuse probabilities that do not total 1."""
    require_probabilities(law, "a source probability")
    mass = sum(map(float, law))
    if abs(mass - 1) > ROUNDING:
        raise ModelError(f"The source probabilities must total 1, but they total {mass:.10g}.")
