"""What leaving out rows at random does to the two sampling rates."""

from dataclasses import replace

from selection_core.joining.steinberg_cardell import SamplingRates


def thinned(rates: SamplingRates, survey_kept: float, participants_kept: float) -> SamplingRates:
    """To be used, a person must be sampled and then kept, so each rate is a product."""
    r0, r1 = rates.survey * survey_kept, rates.participants * participants_kept
    return replace(rates, survey=r0, participants=r1)
