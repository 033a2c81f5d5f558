"""The three accounts of a selection: chances, a prevalence, and each row's own chance."""

import json
import shlex
from math import log

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from selection_lab import cli
from tests.lab.asking import answers, columns, request, value

TRAVEL = "y,n|bus,10|car,40|walk,30"


def selected(rows, **given):
    return request("selected", rows, outcome="y", **given)


def study(ill=1, well=0, **given):
    rows = f"x,y,n|1,{ill},30|1,{well},10|0,{ill},20|0,{well},40"
    return selected(rows, covariates=["x"], frequency="n", **given)


@pytest.fixture(scope="module")
def survey():
    random = np.random.default_rng(0)
    x, y = random.normal(size=200).round(2), random.integers(0, 2, 200)
    s1, s0 = np.where(x > 0, 0.9, 0.5), np.where(x > 0, 0.1, 0.4)
    own = np.where(y, s1, s0)
    return columns(y=y, x=x, s1=s1, s0=s0, own=own), y, sm.add_constant(x), s1 / s0, own


@pytest.mark.parametrize(
    ("ill", "well", "prevalence"),
    [
        *[(1, 0, 0.02), ("case", "control", "2%"), ("yes", "no", "0=0.98"), (1, 0, "0,02")],
        (1, 0, {"yes": "1/50", "no": 0.98}),
    ],
)
def test_a_known_prevalence_moves_the_intercept_alone(ill, well, prevalence):
    result = study(ill, well, prevalence=prevalence).run()
    assert result.fit["intercept"].value == approx(-4.585, abs=1e-3)
    assert result.fit["intercept"].se == approx((1 / 20 + 1 / 40 - 2 / 50) ** 0.5)
    assert result.fit["x"].value == approx(log(6))
    assert "100 units, and, as you supplied, in 2.0% of the population" in result.sentence


def test_a_prevalence_of_other_labels_must_say_whose_it_is():
    sick, _ = answers(study('"sick, a=1"', "well", prevalence=0.02), "unclear whose share")
    assert value(sick, "sick, a=1.intercept") == approx(-4.585, abs=1e-3)


@pytest.mark.parametrize("shares", ["bus=0.2,Car=50%", {"walk": 0.3, "bus": 0.2, "car": 0.5}])
def test_one_outcome_may_take_the_rest_of_the_population(shares):
    asked = selected(TRAVEL, prevalence=shares, frequency="n")
    assert value(asked, "car.intercept") == approx(log(5 / 3))
    assert asked.run().details["known_shares"] == approx({"walk": 0.3, "bus": 0.2, "car": 0.5})


def test_chances_from_columns_are_an_offset_for_each_row(survey):
    rows, y, x, ratio, _ = survey
    result = selected(rows, selection={1: "s1", 0: "S0"}, covariates=["x"]).run()
    peer = sm.GLM(y, x, sm.families.Binomial(), offset=np.log(ratio)).fit()
    assert list(result.as_dict()["coefficients"].values()) == approx(peer.params)
    assert [each.name for each in result.usage.columns] == ["y", "s1", "s0", "x"]
    assert "only the intercepts" not in str(result)


def test_a_rows_own_chance_is_a_weight(survey):
    rows, y, x, _, own = survey
    found = selected(rows, own_chance="own", covariates=["x"]).run().as_dict()
    peer = sm.GLM(y, x, sm.families.Binomial(), var_weights=1 / own).fit(cov_type="HC0")
    assert list(found["coefficients"].values()) == approx(peer.params)
    assert list(found["standard_errors"].values()) == approx(peer.bse, rel=1e-5)
    assert found["derived"]["prevalence"]["value"] == approx(np.average(y, weights=1 / own))
    assert found["log_likelihood"] is None
    assert "sandwich" in found["interval_method"]


def test_own_chances_of_several_outcomes():
    rows = "y,n,p|bus,10,0.1|car,40,0.2|walk,30,0.3"
    assert value(selected(rows, own_chance="p", frequency="n"), "share.car") == approx(1 / 2)


@pytest.mark.parametrize(
    "given", [{}, {"selection": {"1": "0.5"}}, {"prevalence": 0.1}, {"own_chance": "p"}]
)
def test_one_outcome_is_named_as_the_cause(given):
    answers(selected("y,p|1,0.5|1,0.5|,0.2", **given), '"y" is "1" in every row used')


@pytest.mark.parametrize(
    ("rows", "given", "message"),
    [
        ("y|1|0", {}, "in one of three ways"),
        ("y|1|0", {"selection": {1: 1, 0: 1}, "prevalence": 0.1}, "in just one of three ways"),
        ("y|1|0", {"prevalence": 2}, "It is 2, but must lie above 0 and below 1"),
        ("y|1|0", {"prevalence": 0}, "It is 0, but"),
        ("y|1|0", {"prevalence": "1=0,2"}, "with a decimal point"),
        ("y|1|0|7", {"prevalence": 0.1}, 'Line 4.*"7" has no share'),
        ("y|a|b|c", {"prevalence": "a=0.2"}, '"b", "c" have no share'),
        ("y|a|b|c", {"prevalence": "a=0.6,b=0.4"}, "total 1. They must"),
        ("y|a|b", {"prevalence": "a=0.6,b=0.3"}, "total 0.9"),
        ("y|sick|well", {"prevalence": "sik=0.1"}, 'never holds "sik"'),
        ("x,y,controls|no,20,40|yes,30,10", {"prevalence": 0.1}, "stack them"),
        ("y,p|1,0.5|0,0.1", {"selection": {1: "p", 0: "P"}}, "each row's own chance"),
        ("y,p|1,0.5|0,0.1", {"selection": {1: "q", 0: "p"}}, 'No column is named "q"'),
        ("y,p|1,0.5|0,0", {"selection": {1: 1, 0: "p"}}, "Line 3.*above 0 and at most 1"),
        ("y,p|1,2.5|0,10", {"own_chance": "p"}, "Line 2.*1/weight"),
    ],
)
def test_an_account_that_cannot_be_right_stops_with_its_cause(rows, given, message):
    answers(selected(rows, **given), message)


@pytest.mark.parametrize(
    "given",
    [
        *[{"prevalence": "0.02"}, {"prevalence": "0=98%"}, {"own_chance": "own"}],
        {"selection": {"1": "s1", "0": "1/5"}},
    ],
)
def test_the_command_and_the_python_shown_repeat_each_account(
    given, survey, tmp_path, monkeypatch, capsys
):
    asked = selected(survey[0], covariates=["x"], **given)
    monkeypatch.chdir(tmp_path)
    (tmp_path / asked.source.name).write_bytes(asked.source.data)
    assert cli.main([*shlex.split(asked.command("posix"))[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(asked.run().as_json())
    exec(asked.python(), scope := {})
    assert scope["result"].fit == asked.run().fit
