from math import exp, log

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from tests.lessons.reading import rendered, sentence


def numbers(**link):
    return rendered("likelihood", **link).frame.numbers


def test_the_steps_are_the_worked_example_at_its_prevalence():
    got = numbers(guess=0.25)
    k = int((np.random.default_rng(1).random(120) < 4 / 7).sum())
    assert (got["k"], float(got["Z"])) == (k, 0.35)
    assert got["height"] == pytest.approx(k * log(4 / 7) + (120 - k) * log(3 / 7))
    assert got["estimate"] == pytest.approx(k / (k + 4 * (120 - k)))
    assert got["naive"] == k / 120


def test_a_large_sample_narrows_the_naive_interval_around_the_wrong_value():
    page = rendered("likelihood", n=10000)
    naive, fit = page.tables["naive_fit"], page.tables["fit"]
    wilson = proportion_confint(page.frame.numbers["k"], 10000, method="wilson")
    assert (*naive["low"], *naive["high"]) == pytest.approx(wilson, abs=1e-5)
    assert 0.55 < naive["low"][0] < 4 / 7 < naive["high"][0] < 0.59
    assert fit["low"][0] < 0.25 < fit["high"][0]


def test_a_wrong_ratio_fits_as_well_and_misses():
    right, wrong = (rendered("likelihood", n=10000, assumed=m) for m in (1, 0.5))
    assert right.slots["top:2"] == wrong.slots["top:2"]
    assert max(wrong.tables["curve"]["height"]) == 0
    assert wrong.slots["limit"] == "0.4000"
    assert wrong.tables["fit"]["low"][0] > 0.35


@pytest.mark.parametrize("view", ["shares", "counts"])
@pytest.mark.parametrize("table", ["curve", "naive_curve"])
@pytest.mark.parametrize("n", [120, 10000])
def test_a_peak_has_many_points_and_reaches_the_floor_however_narrow(view, table, n):
    heights = np.array(rendered("likelihood", view=view, n=n).tables[table]["height"])
    assert (heights > -8).sum() >= 25
    assert heights.max() == 0
    assert max(heights[0], heights[-1]) <= -8


def test_a_drag_reuses_the_random_numbers():
    cases = [numbers(truth=truth / 100)["k"] for truth in range(20, 31)]
    assert cases == sorted(cases)


def test_the_seed_in_the_link_picks_the_sample():
    assert numbers(n=1000, seed=3)["k"] == (np.random.default_rng(3).random(1000) < 4 / 7).sum()


def test_the_rate_matches_the_mean_and_gives_the_zeros():
    got = numbers(view="counts")
    rate = got["estimate"]
    assert rate / (1 - exp(-rate)) == pytest.approx(got["naive"])
    assert got["zeros"] == pytest.approx(120 / (exp(rate) - 1))
    assert got["height"] == pytest.approx(got["log_source"] - 120 * log(1 - exp(-1.3)))


def test_all_ones_give_no_estimate_and_no_zeros():
    got = numbers(view="counts", mean=0.05, n=10)
    assert (got["estimate"], got["naive"], got["low"]) == (None, 1, 0)
    assert "zeros" not in got


def test_only_the_fit_with_z_covers():
    got = numbers(view="many-shares", n=1000)
    assert got["coverage"] == pytest.approx(0.95, abs=0.03)
    assert got["naive_coverage"] == 0
    assert got["naive_bias"] == pytest.approx(4 / 7 - 1 / 4, abs=0.003)


def test_samples_of_all_ones_are_counted():
    all_ones = (0.2 / (exp(0.2) - 1)) ** 10
    lost = numbers(view="many-counts", mean=0.2, n=10)["lost"]
    assert lost == pytest.approx(1000 * all_ones, abs=60)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "only the solid one closes in"),
        ({"assumed": 2}, "fits just as well"),
        ({"a": 0.2}, "does no harm"),
        ({"truth": 0}, "only one kind"),
        ({"b": 0}, "not identified"),
        ({"b": 0, "guess": 0}, "not identified"),
        ({"a": 0, "b": 0}, "no sample"),
        ({"view": "many-shares", "a": 0}, "not identified"),
        ({"view": "many-shares", "a": 0.2}, "fits are the same"),
        ({"view": "many-shares", "assumed": 2}, "is wrong"),
        ({"view": "counts", "mean": 0.05, "n": 10}, "Every count is 1"),
    ],
)
def test_the_sentence_names_the_case(link, words):
    assert words in sentence("likelihood", **link)


def test_the_fit_without_z_averages_the_samples_of_all_ones_too():
    got = numbers(view="many-counts", mean=0.05, n=5)
    assert got["lost"] > 800
    assert got["naive_center"] == pytest.approx(0.05 / (1 - exp(-0.05)), abs=0.01)


@pytest.mark.parametrize("truth", [0, 1])
def test_no_interval_misses_a_town_of_one_kind(truth):
    got = numbers(view="many-shares", truth=truth, n=5, assumed=0.1)
    assert (got["coverage"], got["naive_coverage"]) == (1, 1)
