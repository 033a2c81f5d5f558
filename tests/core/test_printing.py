"""A fit shows itself as a table, and knows its names."""

from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

import selection_core as core

FIRST, SECOND = np.random.default_rng(0).normal(size=(2, 30))
SECOND[:8] = np.nan


def test_a_fit_prints_as_a_table():
    # The share is 1/2, its error √(1/400), its limits Wilson's, and ℓ = 100 log(1/2).
    fit = core.fit_prevalence(50, 100)
    assert str(fit) == repr(fit)
    assert str(fit).splitlines() == [
        "Fit (ok), log-likelihood -69.315",
        "                estimate  std. error  95% low  95% high",
        "prevalence           0.5        0.05  0.40383   0.59617",
        "selected_share       0.5        0.05  0.40383   0.59617",
    ]


@pytest.mark.parametrize(
    "fit",
    [
        core.fit_truncated_poisson([1, 2, 3]),
        core.fit_truncated_poisson([1, 1]),
        core.fit_logistic([0, 1], {"x": [0, 1]}),
        core.fit_histories({"a": [1, 0, 1], "b": [1, 0, np.nan]}, "ignorable"),
        core.fit_histories({"a": [1, 0, 1], "b": [1, 0, np.nan]}, "too_many"),
        core.fit_dropout({"a": FIRST, "b": SECOND}, psi_current=-0.5),
        core.fit_dropout({"a": FIRST, "b": FIRST**2}, psi_current=None),
    ],
)
def test_any_fit_shows_its_status_reason_and_names_in_ascii(fit):
    for shown in (repr(fit), "".join(fromstring(fit._repr_html_()).itertext())):
        assert shown.isascii() and "None" not in shown
        assert all(part in shown for part in (f"({fit.status.value})", fit.reason, *fit))


def test_a_sensitivity_fit_says_what_it_assumed():
    assert "psi_current = -0.5" in str(
        core.fit_dropout({"a": FIRST, "b": SECOND}, psi_current=-0.5)
    )


def test_names_stay_text_in_a_notebook():
    name = "<b>dose</b> & $"
    fitted = fromstring(core.fit_naive_poisson([1, 2, 4], {name: [0, 1, 2]})._repr_html_())
    assert [row[0].text for row in fitted.iter("tr")] == [None, "intercept", name]
    refused = fromstring(core.fit_naive_poisson([1, 2], {name: [1, 1]})._repr_html_())
    assert name in refused.find("caption").text


def test_a_fit_contains_the_names_that_it_can_look_up():
    fit = core.fit_truncated_poisson([1, 2, 3])
    assert list(fit) == ["intercept", "rate", "unseen", "population_size"]
    assert "rate" in fit and "slope" not in fit and 0 not in fit
    refused = core.fit_logistic([1, 1])
    assert "intercept" not in refused and list(refused) == []
