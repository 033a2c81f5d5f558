"""What the data leave open: bounds, twin worlds, and the tipping point.

Data are a mapping from record to count or share, such as `cells(model)`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, inf
from typing import Generic

import scipy

from selection_core.missing.records import FITTING, record_counts, require_visits
from selection_core.missing.visits import VisitModel
from selection_core.probability import N, total
from selection_core.status import ModelError, Status
from selection_core.validation import require_positive, require_probabilities

LARGEST_DELTA = 700.0  # exp overflows soon after
AT_THE_EDGE = 1e-12


def visit_shares(counts: Mapping[str, N], visit: int) -> tuple[N, N, N]:
    """The shares seen as 0, seen as 1, and unseen at one visit, counted from 1."""
    counts = record_counts(counts)
    for record in counts:
        require_visits(visit, len(record))
    everyone = total(counts.values())
    zeros, ones, unseen = (
        sum(count for record, count in counts.items() if record[visit - 1] == symbol) / everyone
        for symbol in FITTING
    )
    return zeros, ones, unseen


def mean_bounds(counts: Mapping[str, N], visit: int) -> tuple[N, N]:
    """P(Yₜ = 1) runs from P(seen as 1) to that plus P(unseen), whatever the mechanism.

    These bounds leave out sampling error: they are not a confidence interval.
    """
    _, ones, unseen = visit_shares(counts, visit)
    return ones, ones + unseen


def response_by_odds(base: N, seen_ratio: N, unseen_ratio: N) -> tuple[tuple[N, N], tuple[N, N]]:
    """A nested b, equal to `base` when both outcomes are 0.

    Y₁ = 1 multiplies the odds of returning by `seen_ratio`, and Y₂ = 1 by `unseen_ratio`.
    The true exp(δ) is then 1 / `unseen_ratio`.
    """
    require_probabilities((base,), "a response probability")
    require_positive(seen_ratio, "an odds ratio")
    require_positive(unseen_ratio, "an odds ratio")
    after_one = _tilt(base, seen_ratio)
    return (base, _tilt(base, unseen_ratio)), (after_one, _tilt(after_one, unseen_ratio))


def mar_twin(model: VisitModel[N]) -> VisitModel[N]:
    """The MAR model with the same nine cells, for a model whose first visit is always seen.

    Given y₁, its m is the mean of Y₂ among those who return, and its b the share who do.
    """
    if any(chance != 1 for chance in model.a):
        raise ModelError("The twin needs a first visit that is always seen. Set a to 1.")
    means, rates = [], []
    for m, b in zip(model.m, model.nested_b, strict=True):
        rate = (1 - m) * b[0] + m * b[1]
        means.append(m * b[1] / rate if rate > 0 else m)  # if nobody returns, any m will do
        rates.append((rate, rate))
    return replace(model, m=tuple(means), b=tuple(rates))


@dataclass(frozen=True)
class Stratum(Generic[N]):
    """What the data say of the subjects with one value of Y₁."""

    first: int  # y₁
    share: N  # w
    response_rate: N  # r
    seen_mean: N  # o

    def unseen_mean(self, odds_ratio: N) -> N:
        """expit(logit o + δ), where `odds_ratio` is exp(δ)."""
        return _tilt(self.seen_mean, odds_ratio)

    def mean(self, odds_ratio: N) -> N:
        """r o + (1 − r) expit(logit o + δ)."""
        rate = self.response_rate
        return rate * self.seen_mean + (1 - rate) * self.unseen_mean(odds_ratio)

    def response(self, odds_ratio: N) -> tuple[N, N]:
        """P(seen | Y₂ = 0) and P(seen | Y₂ = 1), by Bayes' rule."""
        rate, unseen = self.response_rate, self.unseen_mean(odds_ratio)

        def given(among_seen: N, among_unseen: N) -> N:
            chance = rate * among_seen + (1 - rate) * among_unseen
            return rate * among_seen / chance if chance > 0 else rate

        return given(1 - self.seen_mean, 1 - unseen), given(self.seen_mean, unseen)


@dataclass(frozen=True)
class Sensitivity(Generic[N]):
    """P(Y₂ = 1) as a function of δ, the log odds ratio of Y₂ for unseen versus seen.

    δ = 0 is MAR. Every δ fits the data equally well, so it is assumed and never estimated.
    """

    strata: Sequence[Stratum[N]]  # those that hold somebody

    def mean(self, odds_ratio: N) -> N:
        """Σ w [r o + (1 − r) expit(logit o + δ)], where `odds_ratio` is exp(δ)."""
        require_positive(odds_ratio, "an odds ratio")
        return total(stratum.share * stratum.mean(odds_ratio) for stratum in self.strata)

    def world(self, odds_ratio: N) -> VisitModel[N]:
        """The model with this exp(δ) whose cells are exactly the data's shares."""
        require_positive(odds_ratio, "an odds ratio")
        after_zero, after_one = self.strata[0], self.strata[-1]  # alike if only one can occur
        zero = 0 * after_one.share
        return VisitModel(
            p1=after_one.share if after_one.first else zero,
            m=(after_zero.mean(odds_ratio), after_one.mean(odds_ratio)),
            a=(1 - zero, 1 - zero),
            b=(after_zero.response(odds_ratio), after_one.response(odds_ratio)),
            c=(zero, zero),
        )

    def curve(self, deltas: Iterable[float]) -> list[float]:
        """The mean at each δ."""
        rounded = Sensitivity(
            [
                Stratum(s.first, float(s.share), float(s.response_rate), float(s.seen_mean))
                for s in self.strata
            ]
        )
        return [rounded.mean(exp(min(max(d, -LARGEST_DELTA), LARGEST_DELTA))) for d in deltas]

    def tipping_point(self, threshold: N) -> float:
        """The δ at which the mean crosses `threshold`.

        The mean rises with δ toward the bounds. It stops short of them if a stratum's seen
        outcomes are all alike, since no odds ratio moves a mean of 0 or 1.
        """
        require_probabilities((threshold,), "a threshold")
        low, high = self.curve((-inf, inf))
        target = float(threshold)
        if not low + AT_THE_EDGE < target < high - AT_THE_EDGE:
            raise ModelError(
                f"Whatever δ is, the mean stays between {low:.4g} and {high:.4g}, "
                f"so it never crosses {target:.4g}.",
                Status.NO_TIPPING_POINT,
            )
        return float(
            scipy.optimize.brentq(
                lambda delta: self.curve((delta,))[0] - target, -LARGEST_DELTA, LARGEST_DELTA
            )
        )


def tipping_analysis(counts: Mapping[str, N]) -> Sensitivity[N]:
    """Split two-visit records by their first outcome, which must always be seen."""
    counts = record_counts(counts)
    for record, count in counts.items():
        if len(record) != 2 or (record[0] == "?" and count > 0):
            raise ModelError("This analysis needs two visits, of which the first is always seen.")
    everyone = total(counts.values())
    strata = []
    for first in (0, 1):
        zeros, ones, unseen = (counts.get(f"{first}{symbol}", 0 * everyone) for symbol in FITTING)
        seen = zeros + ones
        if seen > 0:
            size = seen + unseen
            strata.append(Stratum(first, size / everyone, seen / size, ones / seen))
        elif unseen > 0:
            raise ModelError(
                f"Nobody with Y₁ = {first} was seen again, so δ has nothing to compare with. "
                "Only the bounds remain.",
                Status.NOT_IDENTIFIED,
            )
    return Sensitivity(tuple(strata))


def _tilt(p: N, odds_ratio: N) -> N:
    """The probability whose odds are `odds_ratio` times those of p."""
    return p * odds_ratio / (p * odds_ratio + (1 - p))
