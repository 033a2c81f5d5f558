import random
import re
from math import exp, log

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from lessons.catalog import COURSE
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
    assert wrong.slots["limit:pct"] == "40%"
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
        ({"view": "many-shares", "assumed": 2}, "cannot mend"),
        ({"view": "many-shares", "a": 0.07, "b": 0.81, "assumed": 1.6, "seed": 8}, "hardly shows"),
        ({"truth": 0.1, "assumed": 0.95}, "very little"),
        ({"view": "counts", "mean": 0.05, "n": 10}, "Every record shows one visit"),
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


@pytest.mark.parametrize("view", ["many-shares", "many-counts"])
def test_a_coverage_is_called_a_failure_only_when_it_looks_like_one(view):
    rng, verdicts = random.Random(view), set()
    for _ in range(80):
        link = {name: rng.randint(1, 99) / 100 for name in ("truth", "a", "b")}
        link |= {"n": rng.choice([5, 20, 120, 1000]), "assumed": rng.choice([1, 1, 0.9, 1.6])}
        link |= {"mean": rng.randint(1, 60) / 20, "seed": rng.randrange(100)}
        said = sentence("likelihood", view=view, **link)
        _, with_z, without_z = map(float, re.findall(r"([\d.]+)%", said))
        if "is wrong" in said or "That fit" in said:
            looks_fine = (with_z if "is wrong" in said else without_z) >= 90
            assert ("hardly shows" in said) == looks_fine, link
            verdicts.add(looks_fine)
    assert verdicts == {True, False}


def test_a_wrong_ratio_is_never_said_to_lead_to_the_truth():
    rng = random.Random(0)
    for _ in range(100):
        link = {"truth": rng.randint(1, 99) / 100, "assumed": rng.choice([0.5, 0.95, 1.1])}
        said = sentence("likelihood", **link)
        _, _, truth, *limit = re.findall(r"[\d.]+%", said)
        assert limit != [truth] and bool(limit) != ("very little" in said), link


def test_each_interval_for_the_rate_is_the_one_that_the_text_describes():
    page = rendered("likelihood", view="counts", n=20)
    mean, fit, naive = page.frame.numbers["naive"], page.tables["fit"], page.tables["naive_fit"]

    def height(rate):
        return 20 * (mean * log(rate) - rate - log(1 - exp(-rate)))

    for end, sign in (("low", -1), ("high", 1)):
        assert height(fit["estimate"][0]) - height(fit[end][0]) == pytest.approx(1.92, abs=0.005)
        assert naive[end][0] == pytest.approx(mean + sign * 1.96 * (mean / 20) ** 0.5, abs=1e-4)


def test_the_guides_five_people_are_the_same_at_random_and_at_the_clinic():
    fair = rendered("likelihood", n=5, truth=0.6, a=1, b=1, guess=0.3)
    clinic = rendered("likelihood", n=5, guess=0.25)
    for page, q in ((fair, 0.3), (clinic, 4 / 7)):
        assert page.tables["people"]["outcome"] == ["ill", "well", "ill", "well", "ill"]
        assert page.tables["product"]["likelihood"] == [round(q**3 * (1 - q) ** 2, 5)]
    assert fair.tables["towns"]["likelihood"] == [0.00081, 0.03125, 0.00729]
    assert fair.tables["likelihoods"]["likelihood"][30] == 0.03456


def test_the_guide_gives_the_number_of_rabbits_caught():
    found = COURSE.case_numbers("cottontails")
    assert found["size"] - found["unseen"] == pytest.approx(76)
