from math import log

import numpy as np
import pytest

from selection_core import ModelError
from selection_core.joining.two_samples import simulate_two_samples

X, SHARES = [0, 1, 2], [0.5, 0.25, 0.25]


def evenly(count):
    return (np.arange(count) + 0.5) / count


def test_participants_follow_the_population_times_the_chance_of_joining():
    # P is 1/4, 1/2 and 3/4, so f P is 2/16, 2/16 and 3/16.
    every_pair = [(u, v) for u in evenly(4) for v in evenly(4)]
    drawn = simulate_two_samples(X, SHARES, (-log(3), log(3)), every_pair, evenly(70))
    assert drawn.prevalence == pytest.approx(7 / 16)
    assert drawn.survey.tolist() == [8, 4, 4]
    assert drawn.survey_joined.tolist() == [2, 2, 3]
    assert drawn.participants.tolist() == [20, 20, 30]


def test_the_same_uniforms_keep_the_same_people_as_the_intercept_rises():
    rng = np.random.default_rng(0)
    uniforms = rng.random((500, 2)), rng.random(100)
    before, after = (simulate_two_samples(X, SHARES, (a, 0.5), *uniforms) for a in (-1, -0.95))
    assert (after.survey == before.survey).all()
    assert (after.survey_joined >= before.survey_joined).all()
    assert np.abs(after.participants - before.participants).sum() <= 4


@pytest.mark.parametrize(
    ("survey", "participants", "cause"),
    [([[0.5, 1.5]], [0.5], "below 1"), ([0.5, 0.5], [0.5], "two uniforms")],
)
def test_bad_uniforms_are_refused(survey, participants, cause):
    with pytest.raises(ModelError, match=cause):
        simulate_two_samples(X, SHARES, (0, 1), survey, participants)
