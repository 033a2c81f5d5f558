"""Intervals that hold all at once, for picking out the clearest of several effects."""

from collections.abc import Iterable
from dataclasses import replace

import scipy

from selection_core.fitting.fit import Estimate, Fit
from selection_core.status import ModelError


def simultaneous_intervals(fit: Fit, names: Iterable[str]) -> dict[str, Estimate]:
    """The estimates named, as value ± z·se with Šidák's z, so that all cover with chance 95%.

    The largest of six effects that are really 0 has a 95% interval clear of 0 one time in four.
    With these intervals it is one in twenty at most, however the estimates are correlated.
    """
    estimates = {name: fit[name] for name in names}
    z = float(scipy.special.ndtri((1 + 0.95 ** (1 / max(len(estimates), 1))) / 2))
    for name, each in estimates.items():
        if each.value is None or each.se is None:
            raise ModelError(f"'{name}' has no standard error to make an interval from.")
        margin = z * each.se
        estimates[name] = replace(each, interval=(each.value - margin, each.value + margin))
    return estimates
