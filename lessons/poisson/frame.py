"""A Poisson law loses its zeros, and every other count grows to fill the gap."""

import numpy as np

from selection_core import TruncatedPoisson, seen_mean_curve
from selection_lab.kit import Frame, Settings, Slider, Step, show
from selection_lab.kit.frame import Dataset

RATE = Slider.between("rate", "Rate: the mean of all counts, λ", 2, 0.1, 10, 0.1, "f")

COUNTS = range(1, 17)
TALLEST = 0.6  # where the axis ends; only the bars of the lowest rates pass it
RATES = np.geomspace(0.02, 10, 40)
CURVE: Dataset = {"rate": RATES, "seen_mean": seen_mean_curve(RATES)}

REMOVE = Step(
    "Remove",
    r"\f{f(0)} = e^{-\f{\lambda}} = e^{-\f{@rate}} = @unseen",
    note="the unseen share, since a zero is never selected",
)
ADD = Step(
    "Add",
    r"\Z{Z} = 1 - e^{-\f{\lambda}} = 1 - @unseen = \Z{@Z}",
    note="the chance of being seen",
)
DIVIDE = Step(
    "Divide",
    r"\q{q(1)} = \frac{\f{f(1)}}{\Z{Z}} = \frac{\f{@f1}}{\Z{@Z}} = \q{@q1}",
    note=r"the new bar at 1; each is multiplied by $1/\Z{Z} = @growth$",
)
AVERAGE = Step(
    "Average",
    r"\q{\mu} = \frac{\f{\lambda}}{\Z{Z}} = \frac{\f{@rate}}{\Z{@Z}} = \q{@mean}",
    note="the mean of the counts that are seen",
)

MEANS = "The rate is [@rate]{.f}, and the counts that are seen average [@mean]{.q}. "
MOSTLY_ZEROS = MEANS + "Most counts, **@unseen:percent**, are unseen zeros, so the gap is wide."
SOME_ZEROS = MEANS + "That is higher, because **@unseen:percent** of counts are unseen zeros."
FEW_ZEROS = MEANS + "Under 1% of counts are zeros, so losing them hardly matters."


def frame(at: Settings) -> Frame:
    rate = at[RATE]
    law = TruncatedPoisson(float(rate))
    unseen, mean = law.unseen_share, law.mean
    source, seen = [law.source_mass(y) for y in COUNTS], [law.mass(y) for y in COUNTS]
    tables: dict[str, Dataset] = {
        "counts": {"count": COUNTS, "source": source, "seen": seen},
        "zero": {"source": [unseen], "label": [f"unseen share = {show(unseen)}"]},
        "rate": {"mean": [rate], "label": [f"rate λ = {show(rate, '1')}"]},
        "seen_mean": {"mean": [mean], "label": [f"seen mean μ = {show(mean)}"]},
        "curve": CURVE,
        "point": {"rate": [rate], "seen_mean": [mean], "label": [f"μ = {show(mean)}"]},
    }
    if seen[0] > TALLEST:
        tables["tall"] = {"label": [f"▲ the bar at 1 reaches {show(seen[0])}"]}
    numbers = {"unseen": unseen, "Z": law.normalizer, "growth": law.growth, "mean": mean}
    return Frame(
        numbers | {"f1": source[0], "q1": seen[0]},
        (REMOVE, ADD, DIVIDE, AVERAGE),
        MOSTLY_ZEROS if unseen > 0.5 else SOME_ZEROS if unseen >= 0.01 else FEW_ZEROS,
        tables,
    )
