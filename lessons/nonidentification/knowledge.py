"""What each further fact pins down, and what it leaves open."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf

import numpy as np

from lessons.nonidentification.sample import PREVALENCES, SAMPLE_ODDS, P, Q, point
from selection_core import ModelError, identify
from selection_core.selected.identification import (
    Bounds,
    Identification,
    implied_chances,
    ridge_ratio,
)
from selection_lab.kit import Choice, Frame, Settings, Slider, Step, compare, probability, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

RATIO = Slider.between("ratio", "Ratio of the chances, a/b", 3, 0.1, 10, 0.1, "s")
FRACTION = probability("fraction", "Fraction of the town selected, Z", 0.3, "Z")
KNOWN = Choice(
    "known",
    "Known besides the sample",
    {
        "nothing": "Nothing",
        "p": "Share ill, p",
        "ratio": "Ratio, a/b",
        "fraction": "Fraction, Z",
        "p-fraction": "p and Z",
        "ratio-fraction": "a/b and Z",
    },
    default="p",
    columns=2,
)
ARGUMENTS = {P: "p", RATIO: "ratio", FRACTION: "normalizer"}  # as `identify` names them

WHOLE_RIDGE: Dataset = {"p": PREVALENCES, "ratio": ridge_ratio(float(Q), PREVALENCES)}

ANY_P = Step("Solve", r"0 < \f{p} < 1", note="each of these fits, with its own ratio")
FIND_RATIO = Step(
    "Solve",
    r"\frac{\s{a}}{\s{b}} = \frac{\q{q}\,\f{(1-p)}}{\q{(1-q)}\,\f{p}}"
    r" = \frac{\q{@q:1} \times \f{@not_p:2}}{\q{@not_q:1} \times \f{@p}} = \s{@ratio_high}",
    note="the sample's odds over the town's",
)
FIND_P = Step(
    "Solve",
    r"\f{p} = \frac{\q{q}}{\q{q} + \q{(1-q)}\,\s{a/b}}"
    r" = \frac{\q{@q:1}}{\q{@q:1} + \q{@not_q:1} \times \s{@ratio}} = \f{@p_low}",
)
FIND_WEIGHTS = Step(
    "Solve",
    r"\f{p}\,\s{a} = \q{q}\,\Z{Z} = \q{@q:1} \times \Z{@fraction} = @p_low",
    note="the share of the town that is ill and selected",
)
ANY_SCALE = Step("Scale", note=r"Halve both $\s{a}$ and $\s{b}$, and the sample looks the same.")
CAP_SCALE = Step(
    "Bound",
    r"\Z{Z} \le \min\left(\frac{\f{p}}{\q{q}}, \frac{\f{1-p}}{\q{1-q}}\right)"
    r" = \min\left(\frac{\f{@p_low}}{\q{@q:1}}, \frac{\f{@not_p}}{\q{@not_q:1}}\right)"
    r" = \Z{@Z_high}",
    note="since no chance exceeds 1",
)
BOUND_P = Step(
    "Bound",
    r"\q{q}\,\Z{Z} \le \f{p} \le \q{q}\,\Z{Z} + 1 - \Z{Z}",
    r"\f{@p_low} \le \f{p} \le \f{@p_high}",
    note="those left out may be all well, or all ill",
)
FIND_SCALE = Step(
    "Scale",
    r"\s{a} = \frac{\q{q}\,\Z{Z}}{\f{p}}"
    r" = \frac{\q{@q:1} \times \Z{@fraction}}{\f{@p_low}} = \s{@a}",
    r"\s{b} = \frac{\q{(1-q)}\,\Z{Z}}{\f{1-p}}"
    r" = \frac{\q{@not_q:1} \times \Z{@fraction}}{\f{@not_p}} = \s{@b}",
)
NO_SOLUTION = Step("Solve", note="No town fits both these facts and the sample.")
NO_SCALE = Step("Scale", note="So there are no chances of selection to find.")

SAMPLE = "The sample is [@q:pct]{.q} ill. "
SCALE_OPEN = " We cannot tell how many came: any share of the town up to [@Z_high:pct]{.Z}."
SETTLED = (
    "These facts settle everything. The town is [@p_low:pct]{.f} ill, and [@a:pct]{.s} of its ill "
    "and [@b:pct]{.s} of its well were selected."
)
WORKING = {
    "nothing": (
        (ANY_P, ANY_SCALE),
        "Alone, that tells us neither how ill the town is, nor how many of its people came.",
    ),
    "p": (
        (FIND_RATIO, CAP_SCALE),
        "If the town is [@p:pct]{.f} ill, an ill person's chance of selection is "
        "[@ratio_high:plain]{.s} times a well person's." + SCALE_OPEN,
    ),
    "ratio": (
        (FIND_P, CAP_SCALE),
        "With this ratio of the chances, the town must be [@p_low:pct]{.f} ill." + SCALE_OPEN,
    ),
    "fraction": (
        (FIND_WEIGHTS, BOUND_P),
        "The @unseen:pct of the town who stayed home could be all well, or all ill. So the town is "
        "between [@p_low:pct]{.f} and [@p_high:pct]{.f} ill.",
    ),
    "p-fraction": ((FIND_RATIO, FIND_SCALE), SETTLED),
    "ratio-fraction": ((FIND_P, FIND_SCALE), SETTLED),
}
CENSUS = "Everyone was selected, so the sample is the town, and there is nothing left to guess."
CLASH = "The facts contradict that: they need a chance of selection above 1. "
TOO_MANY = CLASH + "At most [@Z_high:pct]{.Z} of this town could be selected."
JUST_TOO_MANY = CLASH + "The most that could be selected is just under [@fraction:pct]{.Z}."
NOT_MIXED = "No town fits: it must hold both ill and well people, and select some of each."
NO_FIT: Mapping[str, Dataset] = {"ridge": WHOLE_RIDGE, "notice": {"text": ["No town fits"]}}


def unknown(at: Settings) -> list[Slider]:
    return [slider for slider in ARGUMENTS if slider.name not in at[KNOWN].split("-")]


def frame(at: Settings) -> Frame:
    known = at[KNOWN]
    facts = {name: at[slider] for slider, name in ARGUMENTS.items() if slider not in unknown(at)}
    call = ", ".join(f"{name}={float(value):g}" for name, value in {"q": Q, **facts}.items())
    numbers: dict[str, Value] = {"q": Q, "not_q": 1 - Q, "facts": call}
    numbers |= {"sample_odds": SAMPLE_ODDS, "unseen": 1 - at[FRACTION]}
    if facts.get("p") in (0, 1) or facts.get("normalizer") == 0:
        numbers |= dict.fromkeys(("p_least", "p_low", "p_high", "ratio_most"))
        return Frame(numbers, (NO_SOLUTION, NO_SCALE), SAMPLE + NOT_MIXED, NO_FIT)

    steps, sentence = WORKING[known]
    try:
        found = identify(Q, **facts)
    except ModelError:
        # Show the working as far as the chance that comes out above 1.
        del facts["normalizer"]
        found = identify(Q, **facts)
        numbers |= _working(found, at[FRACTION])
        numbers |= {"p_least": None, "p_high": None, "ratio_most": None}
        is_clear = compare(at[FRACTION], found.normalizer.high or 0, "pct")
        return Frame(numbers, steps, SAMPLE + (TOO_MANY if is_clear else JUST_TOO_MANY), NO_FIT)

    numbers |= _working(found, at[FRACTION])
    numbers |= {"p_least": found.p.low, "p_high": found.p.high, "ratio_most": numbers["ratio_high"]}
    if known == "fraction" and found.p.value is not None:
        sentence = CENSUS
    tables = _tables(found)
    if known == "fraction":
        tables["bounds"] = _seen_and_unseen(found.p)
    return Frame(numbers, steps, SAMPLE + sentence, tables)


def _working(found: Identification[Fraction], fraction: Fraction) -> dict[str, Value]:
    p = found.p.value
    a, b = (None, None) if p is None else implied_chances(Q, p, fraction)
    ratio = inf if found.ratio.high is None else found.ratio.high
    return {
        **{"p_low": found.p.low, "not_p": 1 - found.p.low, "a": a, "b": b},
        **{"ratio_high": ratio, "Z_high": found.normalizer.high},
    }


def _tables(found: Identification[Fraction]) -> dict[str, Dataset]:
    ranges = {
        "Share ill, p": found.p,
        "Chance if ill, a": found.a,
        "Chance if well, b": found.b,
        "Fraction selected, Z": found.normalizer,
    }
    tables: dict[str, Dataset] = {
        "ridge": WHOLE_RIDGE,
        "ranges": {
            "row": range(len(ranges)),
            "low": [bounds.low for bounds in ranges.values()],
            "high": [bounds.high for bounds in ranges.values()],
            "label": [_in_words(name, bounds) for name, bounds in ranges.items()],
        },
    }
    if (p := found.p.value) is not None:
        ratio = found.ratio.low
        tables["point"] = point(p, ratio)
        chances: Dataset = {"a": [found.a.low, found.a.high], "b": [found.b.low, found.b.high]}
        return tables | {"chances" if found.a.value is None else "settled_chances": chances}

    if (fraction := found.normalizer.value) is None:
        return tables | {"open_ridge": WHOLE_RIDGE, "any_chances": {"low": [0], "high": [1]}}
    low, high = float(found.p.low), float(found.p.high or 1)
    # Closer together near the ends, where both curves bend most.
    ps = low + (high - low) * (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
    a, b = implied_chances(float(Q), ps, float(fraction))
    return tables | {
        "open_ridge": {"p": ps, "ratio": ridge_ratio(float(Q), ps)},
        "chances": {"a": a, "b": b},
    }


def _seen_and_unseen(p: Bounds[Fraction]) -> Dataset:
    """Below the bounds lie the ill who came, and above them the well who came."""
    low, high = p.low, p.high or 1
    return {
        "low": [low],
        "high": [high],
        "ill": [f"{show(low, 'pct')} seen ill"],
        "unseen": [f"{show(high - low, 'pct')} unseen"],
        "well": [f"{show(1 - high, 'pct')} seen well"],
        "label": [_in_words("Share of the town that is ill", p)],
    }


def _in_words(name: str, bounds: Bounds[Fraction]) -> str:
    low, high = show(bounds.low, "pct"), show(bounds.high, "pct")
    if bounds.value is not None:
        return f"{name}: {low}"
    if bounds.low == 0:
        return f"{name}: unknown" if bounds.high == 1 else f"{name}: up to {high}"
    return f"{name}: {low} to {high}"
