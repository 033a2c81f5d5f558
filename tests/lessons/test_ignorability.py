import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.ignorability.study import ASSUMED, BASE, SEEN, UNSEEN, study
from selection_core import assumed_response_limit, cells, ignorable_limit, tipping_analysis
from tests.lessons.reading import rendered, sentence, words

# By hand, at the defaults: f is .26, .14, .15, .45, and the odds of dropout are 1/4, 1, 1/2, 2.
RECORDS = [0.208, 0.07, 0.122, 0.1, 0.15, 0.35]


def numbers(**link):
    return rendered("ignorability", **link).frame.numbers


@pytest.mark.parametrize(
    ("link", "kind"),
    [
        ({"seen": 1, "unseen": 1}, "MCAR"),
        ({"seen": 6, "unseen": 1}, "MAR"),
        ({"seen": 1, "unseen": 1.1}, "MNAR"),
        ({"base": 0.01, "seen": 0.1, "unseen": 0.9}, "MNAR"),
        ({"base": 0}, "MCAR"),
        ({"base": 1}, "MCAR"),
    ],
)
def test_g_leaves_the_sum_unless_it_depends_on_the_unseen(link, kind):
    page = rendered("ignorability", **link)
    assert page.slots["mechanism"] == kind
    assert ("leaves the sum" in words(page.html("step3"))) == (kind != "MNAR")


def test_a_dropout_adds_two_terms():
    slots = rendered("ignorability").slots
    assert (slots["L0"], slots["L1"]) == ("0.1220", "0.3500")


def test_the_three_analyses_end_in_three_places():
    shown = numbers(view="analyses")
    assert shown["truth"] == pytest.approx(0.59)
    assert shown["complete"] == pytest.approx(0.22 / 0.528)
    assert shown["omitted"] == pytest.approx(0.4 * 0.07 / 0.278 + 0.6 * 0.6)
    assert shown["full"] == pytest.approx(0.22 + 0.122 * 0.14 / 0.348 + 0.35 * 0.75)


@pytest.mark.parametrize("ratio", UNSEEN.stops)
def test_the_right_assumption_is_on_the_slider_and_recovers_the_truth(ratio):
    assert numbers(view="analyses", unseen=ratio, assumed=ratio)["full"] == pytest.approx(0.59)


@pytest.mark.parametrize("ratio", ASSUMED.stops)
def test_every_assumption_fits_the_records_exactly(ratio):
    tables = rendered("ignorability", view="analyses", assumed=ratio).tables
    assert tables["fit"]["share"] == tables["data"]["share"] == RECORDS


@pytest.mark.parametrize("assumed", [0.1, 1, 10])
def test_the_answers_are_the_maxima_of_their_likelihoods(assumed):
    model = study(Fraction("0.7"), Fraction("0.3"), Fraction(5))
    world = tipping_analysis(cells(model)).world(assumed)
    shown = numbers(view="analyses", base=0.7, seen=0.3, unseen=5, assumed=assumed)
    assert shown["full"] == pytest.approx(assumed_response_limit(model, world)[1])
    assert shown["omitted"] == pytest.approx(ignorable_limit(model)[1])


def test_under_mar_complete_cases_get_the_regression_but_not_the_mean():
    shown = numbers(view="analyses", seen=8, unseen=1)
    assert [shown["o0"], shown["o1"], shown["omitted"]] == pytest.approx([0.35, 0.75, 0.59])
    assert shown["complete"] == pytest.approx((0.32 * 0.35 + 0.2 * 0.75) / 0.52)


def test_the_twins_have_the_same_records_and_different_truths():
    page = rendered("ignorability", view="twins")
    for world in ("world_A", "world_B"):
        assert page.tables[world]["share"] == [0.2, 0.15, 0.15, 0.1, 0.3, 0.1]
    assert (page.slots["truthA"], page.slots["truthB:exact"]) == ("0.5000", "(33/56)")


def test_at_the_tipping_point_the_share_ill_is_the_threshold():
    shown = numbers(view="tipping")
    odds = [shown["tipping"] * ill / well for ill, well in ((0.07, 0.208), (0.15, 0.1))]
    well, ill = (each / (1 + each) for each in odds)
    assert 0.22 + 0.122 * well + 0.35 * ill == pytest.approx(0.5)
    assert [shown["low"], shown["high"]] == pytest.approx([0.22, 0.692])


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ({}, "Missing not at random"),
        ({"base": 0}, "impossible"),
        ({"view": "analyses"}, "still fits the data perfectly"),
        ({"view": "analyses", "assumed": 4}, "cannot tell you that it is right"),
        ({"view": "analyses", "unseen": 1}, "You assumed that it does"),
        ({"view": "analyses", "unseen": 1, "assumed": 1}, "Dropout is MAR"),
        ({"view": "analyses", "unseen": 1, "assumed": 1, "seen": 1}, "all three find it"),
        ({"view": "analyses", "base": 0}, "Nobody drops out"),
        ({"view": "analyses", "base": 1}, "not identified"),
        ({"view": "tipping"}, "It is above 50%"),
        ({"view": "tipping", "threshold": 0.22}, "no tipping point"),
        ({"view": "tipping", "threshold": 0.7}, "no tipping point"),
        ({"view": "tipping", "base": 0}, "The bounds meet"),
        ({"view": "tipping", "base": 1}, "not identified"),
    ],
)
def test_the_sentence_fits_the_setting(link, expected):
    assert expected in sentence("ignorability", **link)


def test_the_twins_differ_only_inside_the_dropouts():
    patients = rendered("ignorability", view="twins").tables["patients"]
    assert (patients["seen_ill"], patients["dropped_out"]) == ([0.45, 0.45], [0.25, 0.25])
    assert patients["hidden_ill"] == pytest.approx([1 / 2 - 0.45, 33 / 56 - 0.45], abs=1e-4)


@given(
    st.fixed_dictionaries(
        {s.name: st.sampled_from([*s.stops]) for s in (ASSUMED, BASE, SEEN, UNSEEN)}
    )
)
def test_an_answer_is_called_wrong_only_if_it_looks_unlike_the_truth(link):
    shares = re.findall(r"[\d.]+%", sentence("ignorability", view="analyses", **link))
    assert len(set(shares)) == len(shares)
