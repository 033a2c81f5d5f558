from fractions import Fraction as F

import pytest
from hypothesis import given

from selection_core.missing.four_checks import Fault, faulty_cells, four_checks
from selection_core.missing.visits import VisitModel
from tests.core.visit_models import NO_TIES, TUTORIAL, any_models, brute_likelihood, records


def failed(checks):
    names = ("normalization", "domain", "stability", "coding")
    return {name for name in names if not getattr(checks, name).passed}


@given(any_models, records)
def test_a_sound_calculation_passes_every_check(model, record):
    checks = four_checks(model, record)
    assert not failed(checks)
    assert checks.finite_and_nonnegative
    assert checks.likelihood == pytest.approx(float(brute_likelihood(model, record)))


@pytest.mark.parametrize("record", ["10", "1?0", "?" * 8])
@pytest.mark.parametrize(
    ("fault", "caught_by"),
    [
        (Fault.UNNORMALIZED_G, {"normalization", "domain"}),
        (Fault.SHORT_DOMAIN, {"domain"}),
        (Fault.CRUDE_RULE, {"stability"}),
        (Fault.REVERSED_INDICATOR, {"coding"}),
    ],
)
def test_each_fault_is_caught_by_its_own_check(record, fault, caught_by):
    assert failed(four_checks(NO_TIES, record, {fault})) == caught_by


def test_a_short_domain_keeps_only_the_first_term():
    assert four_checks(TUTORIAL, "1?", {Fault.SHORT_DOMAIN}).likelihood == pytest.approx(0.1152)


def test_reversed_coding_gives_a_complete_record_the_chance_of_missing_both_visits():
    coding = four_checks(TUTORIAL, "10", {Fault.REVERSED_INDICATOR}).coding
    assert (coding.at, coding.got, coding.expected) == pytest.approx(("10", 0.0576, 0.1728))
    assert coding.ratio == pytest.approx(1 / 3)


def test_reversed_coding_is_caught_even_where_the_complete_cells_agree():
    model = VisitModel(F(1, 2), *[(F(p), F(p)) for p in (".5", ".6", ".4", ".4")])
    assert failed(four_checks(model, "1?", {Fault.REVERSED_INDICATOR})) == {"coding"}


def test_without_complements_the_histories_total_more_than_one():
    check = four_checks(TUTORIAL, "1?", {Fault.UNNORMALIZED_G}).normalization
    assert (check.at, check.got) == pytest.approx(("11", 0.8 * 0.9 + 0.8 + 0.4 + 1))


def test_reversed_coding_moves_the_nine_cells_but_not_their_total():
    cells = faulty_cells(TUTORIAL, {Fault.REVERSED_INDICATOR})
    assert cells["10"] == pytest.approx(0.6 * 0.6 * 0.2 * 0.8)
    assert sum(cells.values()) == pytest.approx(1)
