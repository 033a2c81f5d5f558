"""A sample so small that its likelihood needs no logarithm, for the guide's first cards."""

from fractions import Fraction

import numpy as np

from selection_core import binary_log_likelihood, draw, sample_likelihood, select_binary
from selection_core.arrays import Floats
from selection_lab.kit import show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

PEOPLE = 5
TOWNS = {"in_low": Fraction(1, 10), "in_middle": Fraction(1, 2), "in_high": Fraction(9, 10)}
CANDIDATES = np.linspace(0, 1, 51)


def likelihoods(
    law: list[float], uniforms: Floats, guess: Fraction, a: Fraction, b: Fraction
) -> tuple[dict[str, Value], dict[str, Dataset]]:
    """Numbers and tables for people drawn from `law`, and fitted with chances above 0."""
    is_ill = (1 - draw(law, uniforms)).tolist()
    k = sum(is_ill)

    def likelihood(p: Fraction) -> Fraction:
        return sample_likelihood(select_binary(p, a, b).selected[0], k, PEOPLE).value

    q, not_q = select_binary(guess, a, b).selected
    towns = {name: likelihood(p) for name, p in TOWNS.items()}
    logs = binary_log_likelihood(CANDIDATES, k, PEOPLE, float(a), float(b))
    here = likelihood(guess)
    return {**towns}, {
        "people": {
            "place": range(PEOPLE),
            "is_ill": is_ill,
            "outcome": ["ill" if ill else "well" for ill in is_ill],
            "label": [show(q if ill else not_q, "plain") for ill in is_ill],
        },
        "towns": {
            "place": range(len(towns)),
            "likelihood": list(towns.values()),
            "label": [show(each, "pct") for each in towns.values()],
        },
        "likelihoods": {"value": CANDIDATES, "likelihood": np.exp(logs.correct)},
        "product": {
            "value": [guess],
            "likelihood": [here],
            "label": [show(here, "pct")],
            "text": [f"Likelihood = {show(here, 'plain')}, or {show(here, 'pct')}"],
        },
    }
