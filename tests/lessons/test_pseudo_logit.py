import json
import random
import re
from math import exp, log

import numpy as np
import pytest
import statsmodels.api as sm

from lessons.catalog import BY_SLUG
from lessons.pseudo_logit import study
from lessons.pseudo_logit.simulation import LEVELS
from selection_lab.kit.numbers import as_shown
from tests.lessons.reading import rendered, sentence
from tests.lessons.test_every_lesson import draw
from tests.shared import reference


def numbers(**link):
    return rendered("pseudo-logit", **link).frame.numbers


def test_the_participants_alone_have_no_top_but_the_census_has():
    for slope in (-2, -1, 0.5):
        scores = rendered("pseudo-logit", slope=slope).frame.tables["scores"]
        assert (np.diff(scores["participants"]) > 0).all()
        assert 0 < np.argmax(scores["census"]) < len(scores["census"]) - 1


def test_a1_equals_a2_term_by_term_and_a3_is_a_multiple():
    shown = numbers(view="census", joined="101", intercept=1, slope=-0.5, r0=0.07, r1=0.29)
    chances = [1 / (1 + exp(-1 + 0.5 * F)) for F in (1.5, 2, 2.5)]
    terms = [log(chances[0]), log(1 - chances[1]), log(chances[2])]
    assert [shown[f"term{i}"] for i in range(3)] == pytest.approx(terms)
    assert shown["out0"] + shown["add0"] + shown["undo0"] == pytest.approx(terms[0])
    assert [shown["a1"], shown["a2"], shown["a3"] / 7] == pytest.approx([sum(terms)] * 3)
    assert (shown["w"], shown["copies"]) == (pytest.approx(7 / 29), 7)


def test_the_fitted_curve_makes_the_survey_match_the_weighted_participants():
    tables = rendered("pseudo-logit", view="fit").frame.tables
    expected = tables["samples"]["survey"] * tables["estimate"]["chance"]
    for power in (0, 1):
        assert expected @ LEVELS**power == pytest.approx(
            tables["samples"]["participants"] @ LEVELS**power
        )


def test_the_naive_slope_is_an_ordinary_logit_of_the_stacked_samples():
    shown = numbers(view="fit")
    counts = json.loads(shown["survey_counts"]) + json.loads(shown["participant_counts"])
    x, y = np.repeat(np.tile(LEVELS, 2), counts), np.repeat([0, 1], [1000, 200])
    assert shown["pooled"] == pytest.approx(sm.Logit(y, sm.add_constant(x)).fit(disp=0).params[1])


def test_large_samples_find_the_truth_unless_pooled_or_wrongly_weighted():
    def mean(name, **link):
        large = {"view": "fit", "surveyed": 5000, "enrolled": 2000, **link}
        return np.mean([numbers(seed=seed, **large)[name] for seed in range(20)])

    assert mean("estimate") == pytest.approx(-1, abs=0.05)
    assert mean("pooled") > -0.85
    assert mean("estimate", error=2) < -1.5


def test_with_as_many_participants_as_the_survey_has_joiners_the_fit_is_less_precise():
    assert all(
        "less precise" in sentence("pseudo-logit", view="fit", seed=seed) for seed in range(20)
    )


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"surveyed": 500, "enrolled": 2000}, "seems more precise"),
        ({"surveyed": 5000, "enrolled": 1000, "error": 2}, "wrong curve"),
        ({"surveyed": 15, "enrolled": 3}, "No maximum exists"),
    ],
)
def test_the_sentence_says_what_became_of_the_simulated_fit(link, words):
    said = sentence("pseudo-logit", view="fit", **link)
    assert words in said
    assert "simulated" in said


def test_without_a_maximum_there_is_no_curve_and_no_number():
    page = rendered("pseudo-logit", view="fit", surveyed=15, enrolled=3)
    assert "estimate" not in page.tables
    assert page.slots["estimate"] == "undefined"
    assert page.tables["no_estimate"] == {"label": ["No maximum exists"]}


def test_the_printed_coefficients_peak_in_a_thin_tail():
    shown = numbers(view="evidence", involvement=2)
    assert shown["peak"] == pytest.approx(26 / 15)
    assert shown["odds"] == pytest.approx(exp(1.56 * (2 - 3.19) - 0.45 * (4 - 3.19**2)))
    assert "1.73. That is 2.1 standard deviations below" in sentence(
        "pseudo-logit", view="evidence"
    )


def test_the_intervals_for_management_and_substance_use_include_one():
    older = rendered("pseudo-logit", view="evidence").tables["older"]
    for name, b, se in (("Clear rules", -0.32, 0.18), ("Substance use", -0.42, 0.32)):
        row = older["predictor"].index(name)
        interval = older["low"][row], older["high"][row]
        assert interval == pytest.approx((exp(b - 1.96 * se), exp(b + 1.96 * se)), abs=1e-4)
        assert interval[0] < 1 < interval[1]


def test_both_tables_are_as_printed():
    printed = reference("study_tables.json")
    groups = ("younger_hys", "younger_sfp", "older_hys", "older_sfp")
    samples = {"Children": ["", *(str(printed["table1"]["n"][group]) for group in groups)]}
    for row in printed["table1"]["rows"]:
        marks = f" ({','.join(row['marks'])})" if row["marks"] else ""
        cells = ("{mean} ({sd})".format(**row[group]) if row[group] else "n/a" for group in groups)
        samples[row["variable"] + marks] = [row["range"], *cells]
    assert list(study.SAMPLES.items())[1:] == list(samples.items())

    def fit(cell):
        if cell is None:
            return ["n/a"] * 3
        return [cell["b"] + r"\*" * cell["stars"], cell["se"], cell["odds_ratio"] or "n/a"]

    assert list(study.FITS.items())[1:] == [
        (row["predictor"].replace("*", r"\*"), fit(row["younger"]) + fit(row["older"]))
        for row in printed["table2"]["rows"]
    ]


def test_the_fit_is_called_less_precise_when_its_standard_error_reads_larger():
    verdicts = set()
    rng, view = random.Random(1), BY_SLUG["pseudo-logit"].views["fit"]
    for _ in range(80):
        link = {each.name: draw(each, rng) for each in view.controls}
        said = sentence("pseudo-logit", view="fit", **link | {"error": 1})
        if found := re.search(r"error is (\S+), against (\S+) .* so (.*)", said):
            ours, theirs = as_shown(found[1])[0], as_shown(found[2])[0]
            assert (ours > theirs) == ("less precise" in said), link
            assert (ours < theirs) == ("more precise" in said), link
            verdicts.add(found[3])
    assert len(verdicts) > 1


def test_the_twelve_notes_on_the_tables_are_folded_away():
    tables, notes = BY_SLUG["pseudo-logit"].appendices
    assert notes.folded
    assert (tables.markdown.count("\n- "), notes.markdown.count("\n- ")) == (0, 12)
