"""What both views share: the chances of selection, and the rows of their charts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from selection_lab.kit import probability, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

NAMES = "ABC"
PLACES = (0, 1, 2)

A = probability("a", "Chance of selection for A, s(A)", 0.2, "s")
B = probability("b", "Chance of selection for B, s(B)", 0.5, "s")
C = probability("c", "Chance of selection for C, s(C)", 1, "s")
CHANCES = (A, B, C)


def for_each(equation: str) -> list[str]:
    """The equation for A, for B and for C, with the letter in place of each #."""
    return [equation.replace("#", name) for name in NAMES]


def slots(**laws: Sequence[Value]) -> dict[str, Value]:
    """`f=(x, y, z)` fills the slots fA, fB and fC."""
    return {
        symbol + name: value
        for symbol, law in laws.items()
        for name, value in zip(NAMES, law, strict=True)
    }


def columns(source: Sequence[Fraction], chances: Sequence[Fraction]) -> Dataset:
    """Side by side, each as wide as its share of the source."""
    edges = [Fraction(0), *accumulate(source)]
    return {"category": list(NAMES), "start": edges[:-1], "end": edges[1:], "chance": chances}


def bars(law: Sequence[Fraction]) -> Dataset:
    return {"place": PLACES, "share": law, "label": [show(share) for share in law]}
