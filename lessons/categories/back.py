"""From the counts in a sample back to the source, when there is a way."""

from collections.abc import Sequence
from fractions import Fraction

from lessons.categories.marks import CHANCES, PLACES, bars, columns, for_each, people, slots
from selection_core import ModelError, Status, unselect
from selection_core.selected.categories import sample_shares, source_with_hidden
from selection_lab.kit import Frame, Settings, Slider, Step, show
from selection_lab.kit.frame import Dataset

COUNTS = (
    Slider.between("na", "Drivers stopped (A)", 20, 0, 100, 1, "q"),
    Slider.between("nb", "Bus riders stopped (B)", 30, 0, 100, 1, "q"),
    Slider.between("nc", "Cyclists stopped (C)", 40, 0, 100, 1, "q"),
)
HIDDEN = Fraction(1, 2)  # in the one source that is drawn, when many fit

SHARES = Step(
    "Count",
    r"\q{q(\text{A})} = @na / @n = \q{@qA}",
    r"\q{q(\text{B})} = @nb / @n = \q{@qB}",
    r"\q{q(\text{C})} = @nc / @n = \q{@qC}",
)
DIVIDE = Step(
    "Divide by s",
    r"\text{A: } \frac{\q{q}}{\s{s}} = \frac{\q{@na / @n}}{\s{@a}} = @wA",
    r"\text{B: } \frac{\q{@nb / @n}}{\s{@b}} = @wB",
    r"\text{C: } \frac{\q{@nc / @n}}{\s{@c}} = @wC",
)
ADD = Step(
    "Add",
    r"1 / \Z{Z} = @wA + @wB + @wC = \Z{@total}",
    note="how many each one in the sample stands for, on average",
)
NORMALIZE = Step(
    "Normalize",
    r"\text{A: } \f{f} = \frac{\q{q}/\s{s}}{1/\Z{Z}} = \frac{@wA}{\Z{@total}} = \f{@fA}",
    *for_each(r"\text{#: } \frac{@w#}{\Z{@total}} = \f{@f#}")[1:],
)
NO_SHARES = Step("Count", note="Nobody was seen, so the sample has no shares.")
NOTHING_TO_DIVIDE = Step("Divide by s", note="There is nothing to divide.")
ZERO_OVER_ZERO = Step(
    "Divide by s",
    r"\q{q} / \s{s} = 0 / 0",
    note="any share of the town fits, since each one times 0 is 0",
)
OVER_ZERO = Step("Divide by s", note="A group that is never selected cannot be in the sample.")
NO_TOTAL = Step("Add", note="Without all three terms there is no total.")
NO_SOURCE = Step("Normalize", note="Without a total, no single town can be named.")

OPEN = (
    "Dividing each count by its chance undoes the selection. This sample points to a town of "
    "[@fA:pct]{.f} drivers, [@fB:pct]{.f} bus riders and [@fC:pct]{.f} cyclists."
)
CLOSED = (
    "There is no way back. The GROUP are never stopped, so they could be none of the town or "
    "nearly all of it, and the sample would look the same."
)
IMPOSSIBLE = (
    "The sample holds GROUP, so their chance of being stopped cannot be 0. Raise it, or set "
    "their count to 0 as well."
)
EMPTY = "The sample is empty, so there is nothing to work back from. Raise a count."


def frame(at: Settings) -> Frame:
    counts, chances = [at[count] for count in COUNTS], [at[chance] for chance in CHANCES]
    numbers = slots(f=[None] * 3, q=[None] * 3) | {"n": int(sum(counts))}
    if not any(counts):
        steps = (NO_SHARES, NOTHING_TO_DIVIDE, NO_TOTAL, NO_SOURCE)
        return Frame(numbers, steps, EMPTY, {"notice": {"text": ["The sample is empty"]}})

    sample = sample_shares(counts)
    numbers |= slots(q=sample)
    tables: dict[str, Dataset] = {"sample": bars(sample)}
    try:
        way = unselect(sample, chances)
    except ModelError as error:
        never = [place for place in PLACES if not chances[place]]
        if error.status is Status.NOT_IDENTIFIED:
            steps = (SHARES, ZERO_OVER_ZERO, NO_TOTAL, NO_SOURCE)
            tables |= _many_sources(sample, chances)
            return Frame(numbers, steps, for_each(CLOSED)[never[0]], tables)
        culprit = next(place for place in never if counts[place])
        steps = (SHARES, OVER_ZERO, NO_TOTAL, NO_SOURCE)
        tables["notice"] = {"text": ["No town gives this sample"]}
        return Frame(numbers, steps, for_each(IMPOSSIBLE)[culprit], tables)

    town = unselect(counts, chances)
    numbers |= slots(everyone=town.weights) | {"everyone": town.normalizer}
    numbers |= {"eachA": 1 / chances[0], "missedA": town.weights[0] - counts[0]}
    tables["stopped"] = people(counts, "{} stopped")
    tables["everyone"] = people(town.weights, "about {} in town")
    return Frame(
        numbers | slots(w=way.weights, f=way.source) | {"total": way.normalizer},
        (SHARES, DIVIDE, ADD, NORMALIZE),
        OPEN,
        tables | {"source": bars(way.source), "columns": columns(way.source, chances)},
    )


def _many_sources(sample: Sequence[Fraction], chances: Sequence[Fraction]) -> dict[str, Dataset]:
    largest = source_with_hidden(sample, chances, Fraction(0))
    limits = [share if chance else 1 for share, chance in zip(largest, chances, strict=True)]
    return {
        "limits": {"place": PLACES, "share": limits, "label": [show(x, "pct") for x in limits]},
        "columns": columns(source_with_hidden(sample, chances, HIDDEN), chances),
        "example": {"text": ["one of many towns that fit"]},
    }
