"""What the data alone allow, and the assumption at which a conclusion would change."""

from math import exp

import numpy as np

from lessons.ignorability.study import ASSUMED, THRESHOLD, study_at
from selection_core import ModelError, cells, mean_bounds, tipping_analysis
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

WIDEST = 100  # the chart shows odds ratios from 1 / WIDEST to WIDEST
ODDS_RATIOS = np.geomspace(1 / WIDEST, WIDEST, 41)
DELTAS = np.log(ODDS_RATIOS).tolist()

BOUND = Step(
    "Bound",
    r"@low \le \f{P(Y_2 = 1)} \le @low + @gone = @high",
    note="lowest if no dropout is ill, highest if all are",
)
TILT = Step(
    "Assume",
    r"\text{odds}(\q{u}) = \q{e^{\delta}} \times \text{odds}(o)",
    r"o_0 = @o0 \to \q{u_0} = \q{@u0}",
    r"o_1 = @o1 \to \q{u_1} = \q{@u1}",
    note=r"The share ill is $o$ among those who return and $\q{u}$ among dropouts, after starting "
    "well (0) or ill (1).",
)
ADD = Step(
    "Add",
    r"\q{P(Y_2 = 1)} = @low + @gone0 \times \q{@u0} + @gone1 \times \q{@u1} = \q{@mean}",
    note="the seen ill, plus the ill dropouts",
)
SOLVE = Step(
    "Solve",
    r"\q{P(Y_2 = 1)} = @threshold \;\text{ at }\; e^{\delta} = @tipping:sig",
    note="the tipping point",
)
CANNOT_SOLVE = Step("Solve", note="The curve never crosses @threshold: there is no tipping point.")
ONLY_BOUNDS = (
    BOUND,
    Step("Assume", note="An odds ratio needs someone seen to compare with."),
    Step("Add", note="The share ill is not identified, whatever the odds ratio."),
    Step("Solve", note="With no curve, there is no tipping point."),
)

ALLOW = "The data allow any share ill from @low:pct to @high:pct. "
TIPS = (
    ALLOW + "It is above @threshold:pct if dropouts have over @tipping:plain times the odds of "
    "illness of similar people who returned. The data cannot say if they do."
)
NEVER_TIPS = (
    ALLOW + "No assumption takes it across @threshold:pct, so there is **no tipping point**."
)
NOBODY_LEAVES = (
    "Nobody drops out, so the share ill is @low:pct whatever you assume. The bounds meet, "
    "and there is **no tipping point**."
)
NOBODY_RETURNS = (
    ALLOW + "Nobody returns, so it is **not identified** even if you assume an odds ratio."
)


def frame(at: Settings) -> Frame:
    data = cells(study_at(at))
    assumed, threshold = float(at[ASSUMED]), float(at[THRESHOLD])
    low, high = mean_bounds(data, visit=2)
    numbers: dict[str, Value] = {"low": low, "high": high, "gone": high - low}
    numbers |= dict.fromkeys(("mean", "tipping"))
    tables: dict[str, Dataset] = {
        "bounds": {"low": [low], "high": [high]},
        "threshold": {"share": [threshold]},
    }
    try:
        analysis = tipping_analysis(data)
    except ModelError:
        tables["notice"] = {"label": ["no curve: nobody returns"]}
        return Frame(numbers, ONLY_BOUNDS, NOBODY_RETURNS, tables)

    numbers["mean"] = mean = analysis.mean(assumed)
    for group in analysis.strata:
        numbers[f"gone{group.first}"] = data[f"{group.first}?"]
        numbers[f"o{group.first}"] = group.seen_mean
        numbers[f"u{group.first}"] = group.unseen_mean(assumed)
    tables["curve"] = {"odds_ratio": ODDS_RATIOS, "share": np.array(analysis.curve(DELTAS))}
    tables["assumed"] = {"odds_ratio": [assumed], "share": [mean]}
    try:
        numbers["tipping"] = tipping = exp(analysis.tipping_point(threshold))
    except ModelError:
        tables["notice"] = {"label": ["no tipping point"]}
        sentence = NEVER_TIPS if low < high else NOBODY_LEAVES
        return Frame(numbers, (BOUND, TILT, ADD, CANNOT_SOLVE), sentence, tables)

    label = f"tips at {show(tipping, 'plain')}"
    if 1 / WIDEST <= tipping <= WIDEST:
        tables["tipping"] = {"odds_ratio": [tipping], "share": [threshold]}
    else:
        label += ", off the chart"
    tables["notice"] = {"label": [label]}
    return Frame(numbers, (BOUND, TILT, ADD, SOLVE), TIPS, tables)
