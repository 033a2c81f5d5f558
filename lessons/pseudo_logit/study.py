"""What follows from the study's printed tables, which are read from study.md."""

from pathlib import Path

import numpy as np

from selection_core import QuadraticLogit, odds_ratio, sd_from_se, standard_score
from selection_lab.kit import Frame, Settings, Slider, Step, show
from selection_lab.kit.frame import Dataset

TABLES = Path(__file__).with_name("study.md").read_text(encoding="utf-8")
ERRATA = Path(__file__).with_name("errata.md").read_text(encoding="utf-8")


def _printed(markdown: str) -> dict[str, list[str]]:
    """The cells of each row of a table, by the row's name."""
    rows = (line.strip("|").split("|") for line in markdown.splitlines() if line.startswith("| "))
    return {name.strip(): [cell.strip() for cell in cells] for name, *cells in rows}


SAMPLES, FITS = map(_printed, TABLES.split("### ")[1:])

YOUNGER = QuadraticLogit(
    u=float(FITS["Reinforcement"][0]),
    v=float(FITS["Involvement"][0]),
    uu=float(FITS["Reinforcement Squared"][0]),
    vv=float(FITS["Involvement Squared"][0]),
    uv=float(FITS[r"Reinforcement\*Involvement"][0]),
)
MEAN, STANDARD_ERROR = (float(each.strip("()")) for each in SAMPLES["Involvement (A)"][1].split())
SD = sd_from_se(STANDARD_ERROR, int(SAMPLES["Children"][1]))
MEANS = {"mean": MEAN, "joiners_mean": float(SAMPLES["Involvement (A)"][2].split()[0])}

SHORT_NAMES = {
    "Family Management Skills": "Clear rules",
    "Peer Social Skills": "Peer skills",
    "Substance Use": "Substance use",
    "Male": "Male",
    "Hispanic": "Hispanic",
    "Native American": "Native American",
    "Asian/Pacific Islander": "Asian/Pacific",
    "Black": "Black",
    "Other": "Other",
}
OLDER = {
    short: odds_ratio(float(FITS[name][3].rstrip("\\*")), float(FITS[name][4]))
    for name, short in SHORT_NAMES.items()
}

INVOLVEMENT = Slider.between("involvement", "Child's involvement, v", 2.5, 1, 4, 0.01)
REINFORCEMENT = Slider.between("reinforcement", "Praise from parents, u", 4, 1, 4, 0.02)

SCALE = np.linspace(1, 4, 61)

ODDS = Step(
    "Odds",
    r"e^{(1.36+0.05u)(v-3.19)-0.45(v^2-3.19^2)} = \q{@odds}",
    note="at $v = @involvement$, over the odds at the mean, 3.19",
)
PEAK = Step(
    "Peak",
    r"v = (1.36+0.05u)/0.9 = (1.36+0.05 \times @reinforcement)/0.9 = \q{@peak}",
    note="the study reports 1.71 at $u = 4$",
)
TAIL = Step(
    "Distance",
    r"(v-\text{mean})/\text{SD} = (\q{@peak}-3.19)/@sd = @z:2",
    note="SD is the survey's standard deviation",
)
THIN = (
    "In a real study of parenting classes, the odds of joining peak where a child's involvement "
    "scores [@peak:2]{.q}. That is @distance:1 standard deviations below the mean, so the fall to "
    "its left rests on few families."
)


def frame(at: Settings) -> Frame:
    u, v = float(at[REINFORCEMENT]), float(at[INVOLVEMENT])
    peak = YOUNGER.peak(u)
    odds, top = YOUNGER.relative_odds(u, [v, peak], reference=(u, MEAN)).tolist()
    z = standard_score(peak, MEAN, SD)
    tables: dict[str, Dataset] = {
        "curve": {"involvement": SCALE, "odds": YOUNGER.relative_odds(u, SCALE, (u, MEAN))},
        "family": {"involvement": [v], "odds": [odds]},
        "peak": {"involvement": [peak], "odds": [top], "label": [f"Peak at {show(peak, '2')}"]},
        "older": _OLDER_ROWS,
    }
    numbers = {"odds": odds, "peak": peak, "sd": SD, "z": z, "distance": abs(z), **MEANS}
    return Frame(numbers, (ODDS, PEAK, TAIL), THIN, tables)


def _older_rows() -> Dataset:
    intervals = [ratio.interval for ratio in OLDER.values() if ratio.interval]
    return {
        "predictor": list(OLDER),
        "row": range(len(OLDER)),
        "odds_ratio": [ratio.value for ratio in OLDER.values()],
        "low": [low for low, _ in intervals],
        "high": [high for _, high in intervals],
        "label": [show(ratio.value, "2") for ratio in OLDER.values()],
    }


_OLDER_ROWS = _older_rows()
