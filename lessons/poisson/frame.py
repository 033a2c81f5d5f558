"""A Poisson law loses its zeros, and every other count grows to fill the gap."""

import numpy as np

from selection_core import TruncatedPoisson, seen_mean_curve
from selection_lab.kit import Frame, Settings, Slider, Step, show
from selection_lab.kit.frame import Dataset

RATE = Slider.between(
    "rate", "Rate: the town's average clinic visits a year, λ", 2, 0.1, 10, 0.1, "f"
)

COUNTS = range(1, 17)
PEOPLE = 100
FEW_COUNTS = range(1, 8)  # those that the chart of people shows
TALLEST = 0.6  # where the axis ends; only the bars of the lowest rates pass it
RATES = np.geomspace(0.02, 10, 40)
CURVE: Dataset = {"rate": RATES, "seen_mean": seen_mean_curve(RATES)}

REMOVE = Step(
    "Remove",
    r"\f{f(0)} = e^{-\f{\lambda}} = e^{-\f{@rate}} = @unseen",
    note="the share with no visits, who are in no record",
)
ADD = Step(
    "Add",
    r"\Z{Z} = 1 - e^{-\f{\lambda}} = 1 - @unseen = \Z{@Z}",
    note="the chance of being in the records",
)
DIVIDE = Step(
    "Divide",
    r"\q{q(1)} = \frac{\f{f(1)}}{\Z{Z}} = \frac{\f{@f1}}{\Z{@Z}} = \q{@q1}",
    note=r"the share of the records with one visit; every bar grows by $1/\Z{Z} = @growth$",
)
AVERAGE = Step(
    "Average",
    r"\q{\mu} = \frac{\f{\lambda}}{\Z{Z}} = \frac{\f{@rate}}{\Z{@Z}} = \q{@mean}",
    note="the average number of visits in the records",
)

MEANS = (
    "The town averages [@rate]{.f} visits a person, and the clinic's records average "
    "[@mean:plain]{.q}. "
)
MOSTLY_ZEROS = MEANS + "Most people, **@unseen:pct**, never came and have no record."
SOME_ZEROS = MEANS + "That is higher, because the **@unseen:pct** who never came have no record."
FEW_ZEROS = MEANS + "Under 1% of people never came, so missing them hardly matters."


def frame(at: Settings) -> Frame:
    rate = at[RATE]
    law = TruncatedPoisson(float(rate))
    unseen, mean = law.unseen_share, law.mean
    source, seen = [law.source_mass(y) for y in COUNTS], [law.mass(y) for y in COUNTS]
    never, came = round(PEOPLE * unseen), [round(PEOPLE * f) for f in source[: len(FEW_COUNTS)]]
    tables: dict[str, Dataset] = {
        "never": {"count": [0], "people": [never]},
        "came": {"count": FEW_COUNTS, "people": came},
        "counts": {"count": COUNTS, "source": source, "seen": seen},
        "zero": {"source": [unseen], "label": [f"never came: {show(unseen, 'pct')}"]},
        "rate": {"mean": [rate], "label": [f"town's average: {show(rate, 'plain')}"]},
        "seen_mean": {"mean": [mean], "label": [f"records' average: {show(mean, 'plain')}"]},
        "curve": CURVE,
        "point": {"rate": [rate], "seen_mean": [mean], "label": [f"μ = {show(mean, 'plain')}"]},
    }
    if seen[0] > TALLEST:
        tables["tall"] = {"label": [f"▲ the bar at 1 reaches {show(seen[0], 'pct')}"]}
    numbers = {"unseen": unseen, "Z": law.normalizer, "growth": law.growth, "mean": mean}
    people = {"never": never, "once": came[0], "recorded": PEOPLE - never}
    return Frame(
        numbers | people | {"f1": source[0], "q1": seen[0]},
        (REMOVE, ADD, DIVIDE, AVERAGE),
        MOSTLY_ZEROS if unseen > 0.5 else SOME_ZEROS if unseen >= 0.01 else FEW_ZEROS,
        tables,
    )
