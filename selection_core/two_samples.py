"""A simulated survey and participant sample, from a population whose logit is known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from selection_core.arrays import Floats
from selection_core.design import finite_column
from selection_core.pseudo_likelihood import log_chances
from selection_core.selection import select
from selection_core.status import ModelError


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
    probability = np.exp(log_chances(x, coefficients)[0])
    levels = len(probability)
    population = finite_column(shares, "list of shares", levels)
    joining = select(population.tolist(), probability.tolist())
    surveyed, enrolled = _uniforms(survey_uniforms), _uniforms(participant_uniforms)
    if surveyed.shape[1:] != (2,) or enrolled.ndim != 1:
        raise ModelError("Give two uniforms for each surveyed person and one for each participant.")

    def count(level: ArrayLike) -> Floats:
        return np.bincount(np.asarray(level), minlength=levels).astype(float)

    level = np.cumsum(population)[:-1].searchsorted(surveyed[:, 0], side="right")
    enrolled_level = np.cumsum(joining.selected)[:-1].searchsorted(enrolled, side="right")
    joined = surveyed[:, 1] < probability[level]
    return TwoSamples(
        probability, joining.normalizer, count(level), count(level[joined]), count(enrolled_level)
    )


def _uniforms(values: ArrayLike) -> Floats:
    uniforms = np.asarray(values, dtype=float)
    if not ((uniforms >= 0) & (uniforms < 1)).all():
        raise ModelError("Uniforms must be at least 0 and below 1.")
    return uniforms
