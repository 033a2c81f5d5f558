"""The clinic that the views share. Visit 1 is always seen, and some drop out before visit 2."""

from fractions import Fraction

from selection_core import VisitModel, response_by_odds
from selection_lab.kit import Settings, Slider, probability

ILL_AT_FIRST = 0.6
ILL_AT_SECOND = (0.35, 0.75)  # after being well, and after being ill
RECORDS = ("00", "01", "0?", "10", "11", "1?")

# One grid serves the truth and the assumption, so the right assumption is always on the slider.
RATIOS = (
    *(0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
    *(1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 8, 10),
)

BASE = probability("base", "Chance of dropout if well at both visits", 0.2, "g")
SEEN = Slider("seen", "Illness at visit 1 (seen) multiplies the odds of dropout by", 2, RATIOS, "g")
UNSEEN = Slider(
    "unseen", "Illness at visit 2 (unseen) multiplies the odds of dropout by", 4, RATIOS, "g"
)
ASSUMED = Slider(
    "assumed",
    "Your assumption: illness at visit 2 multiplies the odds by",
    2,
    RATIOS,
    "q",
)
THRESHOLD = probability("threshold", "The claim to test: the share ill at visit 2 is above", 0.5)


def study(base: Fraction, seen: Fraction, unseen: Fraction) -> VisitModel[float]:
    """Multiplying the odds of dropping out divides the odds of returning."""
    returns = response_by_odds(float(1 - base), float(1 / seen), float(1 / unseen))
    return VisitModel(ILL_AT_FIRST, m=ILL_AT_SECOND, a=(1.0, 1.0), b=returns, c=(0.0, 0.0))


def study_at(at: Settings) -> VisitModel[float]:
    return study(at[BASE], at[SEEN], at[UNSEEN])
