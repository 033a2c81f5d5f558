"""What both views share: the chances of selection, and the rows of their charts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from selection_lab.kit import probability, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

NAMES = "ABC"
GROUPS = ("drivers", "bus riders", "cyclists")
PLACES = (0, 1, 2)

A = probability("a", "Chance of stopping a driver, s(A)", 0.2, "s")
B = probability("b", "Chance of stopping a bus rider, s(B)", 0.5, "s")
C = probability("c", "Chance of stopping a cyclist, s(C)", 1, "s")
CHANCES = (A, B, C)


def for_each(text: str) -> list[str]:
    """The text for A, for B and for C, with the letter in place of # and its people for GROUP."""
    pairs = zip(NAMES, GROUPS, strict=True)
    return [text.replace("#", name).replace("GROUP", group) for name, group in pairs]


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
    return {"place": PLACES, "share": law, "label": [show(share, "pct") for share in law]}


def people(counts: Sequence[Fraction | int], words: str) -> Dataset:
    """A bar for each group, labeled with its count in place of the {} in `words`."""
    labels = [words.format(show(count, "0")) for count in counts]
    return {"place": PLACES, "people": counts, "label": labels}
