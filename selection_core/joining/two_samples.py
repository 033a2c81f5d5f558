"""A simulated survey and participant sample, from a population whose logit is known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats, Integers
from selection_core.columns import finite_column
from selection_core.joining.pseudo_likelihood import log_chances
from selection_core.sampling import checked_uniforms, draw
from selection_core.selected.selection import select
from selection_core.status import ModelError
from selection_core.validation import require_same_order


@dataclass(frozen=True)
class TwoSamples:
    """The truth and the two samples. Each array has an entry for each value of x."""

    probability: Floats  # the true P
    prevalence: float  # Z = Σ f P, the share of the population that takes part
    survey: Floats  # how many people the survey holds
    survey_joined: Floats  # how many of them took part, which the survey does not record
    participants: Floats  # how many people the participant sample holds


def simulate_two_samples(
    x: ArrayLike,
    shares: ArrayLike,
    coefficients: tuple[float, float],
    survey_uniforms: ArrayLike,
    participant_uniforms: ArrayLike,
) -> TwoSamples:
    """Draw the survey from the `shares` f(x), and participants from f(x) P(x) / Z.

    A surveyed person takes a row of two uniforms, for x and for joining; a participant takes
    one. With the same uniforms, a small change of coefficients moves only a few people, and a
    shorter list of uniforms gives a part of the same sample.

    >>> drawn = simulate_two_samples([0, 1], [0.5, 0.5], (0, 1), [[0.2, 0.9], [0.7, 0.1]], [0.45])
    >>> drawn.survey.tolist(), drawn.survey_joined.tolist(), drawn.participants.tolist()
    ([1.0, 1.0], [0.0, 1.0], [0.0, 1.0])
    """
    require_same_order(x, shares)
    probability = np.exp(log_chances(x, coefficients)[0])
    levels = len(probability)
    population = finite_column(shares, "list of shares", levels)
    joining = select(population.tolist(), probability.tolist())
    surveyed, enrolled = checked_uniforms(survey_uniforms), checked_uniforms(participant_uniforms)
    if surveyed.shape[1:] != (2,) or enrolled.ndim != 1:
        raise ModelError("Give two uniforms for each surveyed person and one for each participant.")

    def count(level: Integers) -> Floats:
        return np.bincount(level, minlength=levels).astype(float)

    level = draw(joining.source, surveyed[:, 0])
    enrolled_level = draw(joining.selected, enrolled)
    joined = surveyed[:, 1] < probability[level]
    return TwoSamples(
        probability, joining.normalizer, count(level), count(level[joined]), count(enrolled_level)
    )
