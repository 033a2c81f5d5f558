import re

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.continuous.parameters import FIRST, MU, RHO, C, K
from tests.lessons.reading import rendered, sentence


def missing_area(mean, sd, k, c, power=0):
    def integrand(y):
        return y**power * mpmath.npdf(y, mean, sd) / (1 + mpmath.exp(k * (y - c)))

    return float(mpmath.quad(integrand, [-20, c - 1, c, c + 1, 20]))


@pytest.mark.parametrize("k", [-5, 0, 2, 200])
def test_a_missing_value_contributes_the_shaded_area(k):
    page = rendered("continuous", mu=0.4, sigma=0.8, k=k, c=-0.3)
    area = missing_area(0.4, 0.8, k, -0.3)
    curves = {name: np.array(column) for name, column in page.tables["curves"].items()}
    drawn = np.diff(curves["outcome"]) @ (curves["missing"][1:] + curves["missing"][:-1]) / 2
    assert page.slots["missing"] == f"{area:.4f}"
    assert drawn == pytest.approx(area, abs=0.002)
    assert page.slots["total"] == "1.0000"
    assert page.frame.numbers["missing_mean"] == pytest.approx(
        missing_area(0.4, 0.8, k, -0.3, power=1) / area
    )


def test_a_seen_value_contributes_its_density_times_its_chance():
    height = mpmath.npdf(1) / (1 + mpmath.exp(-2 * 0.9))
    assert rendered("continuous").slots["height:sig"] == f"{float(height):.4f}"


def test_a_dropout_integrates_the_second_visit_given_the_first():
    numbers = rendered("continuous", view="dropout", first=-1.5, rho=0.6).frame.numbers
    area = missing_area(-0.9, 0.8, 2, 0.1)
    assert numbers["area"] == pytest.approx(area)
    assert numbers["L"] == pytest.approx(float(mpmath.npdf(-1.5)) * area)
    assert numbers["overall"] == pytest.approx(missing_area(0, 1, 2, 0.1))


def test_a_ring_joins_points_of_equal_density():
    ring = rendered("continuous", view="dropout", rho=-0.6).tables["outer_contour"]
    x, y = np.array(ring["first"]), np.array(ring["second"])
    assert (x * x + 1.2 * x * y + y * y) / 0.64 == pytest.approx(4, abs=0.001)


def test_ten_twenty_and_forty_nodes_agree_and_are_wrong():
    slots = rendered("continuous", view="quadrature", k=200).slots
    assert [slots[f"rule{n}"] for n in (10, 20, 40)] == ["0.5000"] * 3
    assert slots["seen:6"] == "0.460174"


def test_ignoring_the_response_curve_estimates_the_mean_of_the_seen():
    seen = missing_area(0, 1, -2, 0.1, power=1) / missing_area(0, 1, -2, 0.1)
    assert rendered("continuous", view="quadrature").slots["seen_mean:2"] == f"{seen:.2f}"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({}, "less sleep"),
        ({"k": -1}, "more sleep"),
        ({"k": 0}, "same chance"),
        ({"k": 200, "c": 2, "mu": -2}, "about the same"),
        ({"view": "dropout"}, "is a clue"),
        ({"view": "dropout", "rho": 0}, "no clue"),
        ({"view": "dropout", "k": 0}, "flat"),
        ({"view": "quadrature", "k": 200}, "Agreement is not accuracy"),
        ({"view": "quadrature", "k": 200, "c": 0}, "cancel"),
        ({"view": "quadrature", "k": 0}, "exact"),
        ({"view": "quadrature", "k": 1}, "good to four decimals"),
        ({"view": "quadrature", "nodes": 2}, "needs more nodes"),
    ],
)
def test_the_sentence_fits_the_setting(link, words):
    assert words in sentence("continuous", **link)


def test_the_guides_hundred_volunteers_add_up_to_the_area():
    page = rendered("continuous", sigma=0.9)
    assert page.tables["volunteers"]["people"] == [4, 24, 44, 24, 4]
    assert page.frame.numbers["absent"] == round(100 * missing_area(0, 0.9, 2, 0.1)) == 53


def stops(*sliders):
    return st.fixed_dictionaries({each.name: st.sampled_from([*each.stops]) for each in sliders})


@given(stops(MU, K, C))
def test_missing_diaries_are_said_to_differ_only_as_they_are_shown(link):
    text = sentence("continuous", **link).replace("−", "-")
    if shown := re.search(r"average (\S+) extra hours, against (\S+)", text):
        missing, everyone = map(float, shown.groups())
        assert missing < everyone if "less sleep" in text else missing > everyone


@given(stops(FIRST, RHO, K, C))
def test_a_first_week_is_called_a_clue_only_if_the_chances_look_different(link):
    text = sentence("continuous", view="dropout", **link)
    if "against" in text:
        assert len(set(re.findall(r"\S+%", text))) == 2
