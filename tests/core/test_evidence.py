from fractions import Fraction
from math import exp, log

import numpy as np
import pytest

from selection_core import ModelError
from selection_core.joining.evidence import QuadraticLogit, odds_ratio, sd_from_se, standard_score

PRINTED = QuadraticLogit(*map(Fraction, [".54", "1.36", "-.02", "-.45", ".05"]))


def test_the_printed_coefficients_peak_at_twenty_six_fifteenths():
    assert PRINTED.peak(Fraction(4)) == Fraction(26, 15)


def test_odds_fall_away_from_the_peak_like_a_normal_curve():
    involvement = np.linspace(1, 4, 7)
    odds = PRINTED.relative_odds(4, involvement, reference=(4, 26 / 15))
    assert odds == pytest.approx(np.exp(-0.45 * (involvement - 26 / 15) ** 2))


def test_both_scores_and_their_product_move_the_odds():
    odds = PRINTED.relative_odds(2, 3, reference=(0, 0))
    assert odds == pytest.approx(exp(1.08 + 4.08 - 0.08 - 4.05 + 0.3))


def test_a_curve_that_opens_upward_has_no_peak():
    with pytest.raises(ModelError, match="peak"):
        QuadraticLogit(1.0, 1.0, 0.0, 0.5, 0.0).peak(2.0)


def test_an_odds_ratios_interval_is_symmetric_in_logs():
    ratio = odds_ratio(log(2), log(3) / 1.959964)
    assert (ratio.value, *ratio.interval) == pytest.approx((2, 2 / 3, 6))


def test_a_standard_error_grows_to_a_standard_deviation_by_root_n():
    assert standard_score(2, mean=3, sd=sd_from_se(0.05, 100)) == pytest.approx(-2)


def test_a_spread_must_be_positive():
    with pytest.raises(ModelError, match="standard error"):
        odds_ratio(1, -0.2)
