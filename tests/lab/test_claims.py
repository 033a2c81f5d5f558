"""A result gives what can be estimated, claims no more, and names its method truly."""

import json
from dataclasses import replace
from math import inf

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

from lessons.cases.examples import EXAMPLES
from selection_core.fitting.fit import Estimate
from selection_lab.analysis.figures import Curves, Series
from selection_lab.analysis.plot import graph_spec
from selection_lab.analysis.wording import span, whole
from tests.lab.asking import TRIAL, WEEKS, answers, columns, counts, request, trial, value

ONE_GAP = [*TRIAL[:5], ["b", "16", "", "19"], *TRIAL[6:]]


def dropout(people, **given):
    return request("dropout", trial(people), **{"outcomes": WEEKS} | given)


def test_under_mar_a_person_may_miss_a_visit_and_return():
    result = dropout(ONE_GAP).run()
    assert result.fit["mean.week8"].value == approx(17.699, abs=1e-3)
    assert "among the 18 of 24 who were seen then" in result.sentence
    assert "It needs monotone dropout" in result.checks[0]
    assert json.loads(result.as_json())["sensitivity"] == []
    assert not any("psi" in each for each in result.assumptions)


@pytest.mark.parametrize("given", [{"model": "mnar"}, {"psi_current": "0.1"}])
def test_under_mnar_a_gap_stops_and_offers_mar(given):
    [mar] = answers(dropout(ONE_GAP, **given), 'Line 7, column "week4".*is a gap')
    assert value(mar, "mean.week8") == approx(17.699, abs=1e-3)


def test_only_people_never_seen_are_left_out():
    usage = dropout([*TRIAL, ["a", "", "12", "14"], ["b", ""]]).run().usage
    assert (usage.units, [each.reason for each in usage.left_out]) == (25, ["no outcome was seen"])


def test_outcomes_in_the_wrong_order_keep_their_means_and_are_pointed_out():
    result = dropout(TRIAL, outcomes=["week4", "week0", "week8"]).run()
    assert result.fit["mean.week8"].value == approx(value(dropout(TRIAL), "mean.week8"))
    assert 'as "week0", "week4", "week8", nobody would' in result.checks[0]


def test_mar_gives_the_means_when_the_last_value_separates_leavers():
    first, second = np.arange(1, 11), [2, 1, 4, 3, 7, 5]
    rows = columns(a=first, b=[*second, *[""] * 4])
    result = request("dropout", rows, outcomes=["a", "b"]).run()
    line = np.polyfit(first[:6], second, 1)
    assert result.fit["mean.b"].value == approx(np.polyval(line, first.mean()))
    assert result.as_dict()["coefficients"]["psi0"] is None
    assert "separates all who leave" in str(result) and "no sensitivity curve" in str(result)


@pytest.mark.parametrize("level", ["east", "north", "west"])
def test_separation_is_blamed_on_the_level_at_fault(level):
    region = np.repeat(["east", "north", "west"], 4)
    y = np.where(region == level, 1, [1, 2] * 6)
    for asked in (
        counts(columns(y=y, region=region), "region"),
        request(
            "selected",
            columns(y=y - 1, region=region),
            outcome="y",
            prevalence=0.1,
            covariates=["region"],
        ),
    ):
        assert f"among: 'region = {level}'." in asked.run().sentence


def noise(seed, shift=0.0):
    x = np.random.default_rng(seed).normal(size=(6, 300))
    x[2, 200:] += shift
    named = {f"x{i}": each.round(2) for i, each in enumerate(x)}
    rows = columns(s=["survey"] * 200 + ["joined"] * 100, **named)
    options = {"sample": "s", "participant": "joined", "prevalence": 0.1}
    return request("participants", rows, covariates=list(named), **options).run()


def test_a_link_is_claimed_only_beyond_sidaks_limit():
    limit, tempted = norm.ppf((1 + 0.95 ** (1 / 6)) / 2), 0
    for result in map(noise, range(12)):
        slopes = list(result.fit.coefficients.values())[1:]
        largest = max(abs(each.value) / each.se for each in slopes)
        assert ("the clearest link" in result.sentence) == (largest > limit)
        tempted += 1.96 < largest < limit
    assert tempted
    real = noise(0, shift=0.8)
    assert 'higher for each unit of "x2"' in real.sentence
    assert 'clear of 0: "x2" (' in real.checks[0]


def test_only_an_estimated_dependence_has_profile_intervals():
    asked = EXAMPLES["simulated-trial"].request
    for given in ({}, {"model": "mar"}, {"psi_current": 0.2}):
        result = replace(asked, options=asked.options | given).run()
        mean = result.fit["mean.week6"]
        is_wald = mean.interval == approx(Estimate.wald(mean.value, mean.se).interval)
        assert is_wald == bool(given) == ("profile likelihood" not in str(result))


def test_open_limits_are_words():
    assert [span(ends, whole) for ends in ((1, 2), (1, inf), (-inf, 2), (-inf, inf))] == [
        "1 to 2",
        "from 1, no upper limit",
        "up to 2, no lower limit",
        "no limit either way",
    ]


def test_a_huge_number_is_not_spelled_out():
    assert whole(6.9417e84) == "6.942e+84"


def test_a_band_with_no_limit_runs_to_the_edge_of_its_chart():
    y = [Estimate(1, None, (0, 2)), Estimate(2, None, (1, inf))]
    spec = graph_spec(Curves("", "", "", [Series("corrected", "", [1, 2], y)]))
    top = spec["encoding"]["y"]["scale"]["domain"][1]
    assert f'"y2": {top}' in json.dumps(spec, allow_nan=False)
