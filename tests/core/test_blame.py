import numpy as np
import pytest

import selection_core as core
from selection_core.fitting.blame import name_references

REGION, AGE = np.repeat(list("abc"), 6), np.sin(np.arange(18))
TERMS = {"age": AGE, "region = b": REGION == "b", "region = c": REGION == "c"}
MIXED = np.arange(18) % 3

FITS = {
    "binary": lambda odd: core.fit_logistic(np.where(odd, 1, MIXED == 0), TERMS),
    "counts": lambda odd: core.fit_truncated_poisson(np.where(odd, 1, MIXED + 1), TERMS),
    "multinomial": lambda odd: core.fit_multinomial(
        np.where(odd, MIXED % 2, MIXED), {0: 1, 1: 1, 2: 1}, TERMS
    ),
}


@pytest.mark.parametrize("model", FITS)
@pytest.mark.parametrize("level", "abc")
def test_the_separated_level_is_named_even_if_it_is_the_reference(model, level):
    fit = FITS[model](level == REGION)
    named = "the reference level of 'region'" if level == "a" else f"'region = {level}'"
    assert fit.reason.endswith(f"among: {named}.")
    assert name_references(fit, {"region": "a"}).reason.endswith(f"among: 'region = {level}'.")


def test_when_no_level_is_separated_on_its_own_none_is_named():
    reason = core.fit_logistic(0.5 * (REGION == "b") < AGE, TERMS).reason
    assert "'age'" in reason and "region =" not in reason
