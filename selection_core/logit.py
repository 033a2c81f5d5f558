"""Binary and multinomial regression on a sample drawn with known selection chances.

Among those selected, P(y | x) = f(y | x) s(y, x) / Z(x). For a logit model that is again a logit
model, with log(s(y, x) / s(baseline, x)) added to each linear predictor: the offset.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log, sqrt
from typing import TypeVar

import numpy as np
import scipy
from numpy.typing import ArrayLike

from selection_core.arrays import Booleans, Floats, Integers
from selection_core.design import finite_column, inner_products
from selection_core.existence import Slopes
from selection_core.fit import Z_95, Estimate, Fit, reports_status
from selection_core.prevalence import fit_prevalence
from selection_core.probability import require_probabilities
from selection_core.regression import Model, Terms, solve
from selection_core.rows import Rows, occupied_rows, whole_column
from selection_core.status import ModelError, Status

Label = TypeVar("Label", str, int)

BOLDEST_START = 10
"""A first guess that moves any row's log odds further than this is dropped for a flat one."""

SEPARATED = (
    "The covariates separate the outcomes: in some rows they predict the outcome perfectly, so "
    "the likelihood climbs for ever as coefficients grow."
)


@reports_status
def fit_logistic(
    outcome: ArrayLike,
    covariates: Mapping[str, ArrayLike] | None = None,
    *,
    a: ArrayLike = 1.0,
    b: ArrayLike = 1.0,
    frequency: ArrayLike | None = None,
) -> Fit:
    """Fit logit P(Y = 1 | x) = x·β in the source, when ones enter with chance a and zeros with b.

    Each chance is one number, or one for each row. Leaving both out gives the naive fit.
    Derived: the source's `prevalence`, and the sample's `selected_share`.

    >>> round(fit_logistic([1, 0], a=0.8, b=0.2, frequency=[40, 30])["prevalence"].value, 4)
    0.25
    """
    codes = whole_column(outcome, "outcome", 1).astype(np.intp)
    sample = _selected_sample(codes, ["0", "1"], [b, a], frequency)
    fit = _regress(sample, [""], covariates or {})
    others, cases = sample.counts.tolist()
    if sample.chances.shape[1] == 1:
        b, a = sample.chances[:, 0].tolist()
        prevalence = fit_prevalence(cases, cases + others, a, b)["prevalence"]
    else:
        prevalence = _source_shares(sample)[1]
    derived = {"prevalence": prevalence, "selected_share": Estimate(cases / (cases + others))}
    return replace(fit, derived=derived)


@reports_status
def fit_multinomial(
    outcome: ArrayLike,
    selection: Mapping[Label, ArrayLike],
    covariates: Mapping[str, ArrayLike] | None = None,
    *,
    frequency: ArrayLike | None = None,
) -> Fit:
    """Fit log(f(y | x) / f(baseline | x)) = x·β_y in the source, given each outcome's chance s(y).

    The first outcome in `selection` is the baseline. Equal chances give the naive fit.
    Coefficients are named like `bus.intercept`, and derived quantities like `share.bus` (in the
    source) and `selected_share.bus` (in the sample).
    """
    labels = [str(label) for label in selection]
    codes = _codes(outcome, list(selection))
    sample = _selected_sample(codes, labels, list(selection.values()), frequency)
    fit = _regress(sample, [f"{label}." for label in labels[1:]], covariates or {})
    seen = map(Estimate, (sample.counts / sample.counts.sum()).tolist())
    derived = {
        f"{quantity}.{label}": estimate
        for quantity, estimates in (("share", _source_shares(sample)), ("selected_share", seen))
        for label, estimate in zip(labels, estimates, strict=True)
    }
    return replace(fit, derived=derived)


@dataclass(frozen=True)
class _Sample:
    rows: Rows
    codes: Integers  # each row's outcome, with 0 for the baseline
    table: Booleans  # (outcomes, rows): marks the outcome of each row
    counts: Floats  # units with each outcome
    chances: Floats  # (outcomes, rows), or (outcomes, 1) if they are the same in every row


def _codes(outcome: ArrayLike, labels: Sequence[Label]) -> Integers:
    """Each row's place in `labels`."""
    values = np.asarray(outcome)
    if values.ndim != 1 or len(labels) < 2:
        raise ModelError("Give one column of outcomes, and chances for at least two outcomes.")
    places = np.zeros(len(values), dtype=np.intp)
    for place, label in enumerate(labels, start=1):
        places += place * (values == label)
    if not places.all():
        row = places.argmin()
        raise ModelError(
            f"The outcome '{values[row]}' in row {row + 1} has no selection probability. Give one."
        )
    return places - 1


def _selected_sample(
    codes: Integers,
    labels: Sequence[str],
    selection: Sequence[ArrayLike],
    frequency: ArrayLike | None,
) -> _Sample:
    """Check that the sample could have been drawn, and that it speaks of every outcome."""
    rows = occupied_rows(frequency, len(codes))
    codes = codes[rows.kept]
    chances = _chances(selection, rows)
    table = codes == np.arange(len(labels))[:, None]
    counts = table @ rows.frequency
    if not chances.all():
        if not _own_chances(codes, chances).all():
            raise ModelError("An outcome with selection probability 0 cannot be in the sample.")
        raise ModelError(
            f"The outcome '{labels[chances.min(axis=1).argmin()]}' has selection probability 0, "
            "so the sample says nothing of how common it is.",
            Status.NOT_IDENTIFIED,
        )
    if not counts.all():
        raise ModelError(
            f"No unit has the outcome '{labels[int(counts.argmin())]}', so the likelihood "
            "climbs for ever as its chance falls toward 0.",
            Status.NO_MAXIMISER,
        )
    return _Sample(rows, codes, table, counts, chances)


def _chances(selection: Sequence[ArrayLike], rows: Rows) -> Floats:
    name = "selection probability"
    if all(np.isscalar(s) for s in selection):
        chances = finite_column(np.array(selection), name)[:, None]
    else:
        columns = (np.full(rows.given, s) if np.isscalar(s) else s for s in selection)
        chances = np.array([finite_column(s, name, rows.given)[rows.kept] for s in columns])
    require_probabilities((chances.min(), chances.max()), f"a {name}")
    return chances


def _own_chances(codes: Integers, chances: Floats) -> Floats:
    """s(yᵢ, xᵢ): the chance with which each row did enter."""
    return chances[codes, np.arange(chances.shape[1])]


def _regress(sample: _Sample, prefixes: Sequence[str], covariates: Mapping[str, ArrayLike]) -> Fit:
    design = sample.rows.design(covariates)
    offset = np.log(sample.chances[1:] / sample.chances[0])
    start = _discriminant(sample, design.orthogonal)
    start[:, 0] -= offset.sum(axis=1) / offset.shape[1]
    terms = (_two_outcomes if len(prefixes) == 1 else _many_outcomes)(sample.table[1:], offset)
    # A row never loses while its own outcome's predictor keeps up with each of the others.
    outcomes = np.eye(len(sample.counts))[:, 1:]  # the baseline has no predictor of its own
    slopes = Slopes(sample.codes, outcomes[:, None] - outcomes)
    model = Model(prefixes, terms, start, slopes, SEPARATED)
    return solve(model, design, sample.rows.frequency).in_units()


def _discriminant(sample: _Sample, x: Floats) -> Floats:
    """A start near the top: Fisher's linear discriminant, from each outcome's mean μ of x.

    Its slopes are W⁻¹(μ_y − μ_baseline), where W is the covariance of x within outcomes.
    """
    counts = sample.counts[:, None]
    means = inner_products(sample.table * sample.rows.frequency, x.T) / counts
    means[:, 0] = 0
    within = np.eye(x.shape[1]) - means.T @ (means * counts) / counts.sum()
    _, slopes, singular = scipy.linalg.lapack.dposv(within, (means[1:] - means[0]).T)
    start: Floats = slopes.T
    if singular or np.abs(start @ x.T).max() > BOLDEST_START:
        start = np.zeros(start.shape)
    midway = (start * (means[1:] + means[0])).sum(axis=1) / 2
    start[:, 0] = np.log(sample.counts[1:] / sample.counts[0]) - midway
    return start


def _two_outcomes(marks: Booleans, offset: Floats) -> Terms:
    """The score is y − q and the information q(1 − q), where logit q = η + offset."""
    sign = 2.0 * marks[0] - 1
    shift = np.broadcast_to(offset[0], len(sign))

    def terms(eta: Floats, rows: slice) -> tuple[Floats, Floats, Floats]:
        in_favor = sign[rows] * (eta[0] + shift[rows])  # the log odds of what was seen
        capped = np.maximum(in_favor, -700)  # beyond this, exp overflows and ℓ is a straight line
        against = np.exp(-capped)
        hit = 1 / (1 + against)
        miss = against * hit
        return np.log(hit) + (in_favor - capped), sign[rows] * miss, hit * miss

    return terms


def _many_outcomes(marks: Booleans, offset: Floats) -> Terms:
    """The score is y − q and the information diag(q) − qqᵀ, where y marks the outcome seen."""
    seen = marks.astype(float)
    offset = np.broadcast_to(offset, seen.shape)
    identity = np.eye(len(offset))[:, :, None]

    def terms(eta: Floats, rows: slice) -> tuple[Floats, Floats, Floats]:
        log_odds = eta + offset[:, rows]
        top = log_odds.max(axis=0, initial=0)  # taken out, so that no exponential overflows
        odds = np.exp(log_odds - top)
        total = odds.sum(axis=0) + np.exp(-top)
        q = odds / total
        logs = (seen[:, rows] * log_odds).sum(axis=0) - top - np.log(total)
        return logs, seen[:, rows] - q, q[:, None] * (identity - q)

    return terms


def _source_shares(sample: _Sample) -> list[Estimate]:
    """Let each unit stand for 1/s units of the source. Intervals are normal in the log odds.

    When s depends on the outcome alone, this is the maximum likelihood estimate.
    """
    stands_for = sample.chances.min() / _own_chances(sample.codes, sample.chances)
    weights = sample.rows.frequency * stands_for
    totals = np.bincount(sample.codes, weights)
    squares = np.bincount(sample.codes, weights * stands_for)
    others = 1 - np.eye(len(totals))
    shares = []
    for own, rest, own_square, rest_square in zip(
        totals, others @ totals, squares, others @ squares, strict=True
    ):
        share = float(own / (own + rest))
        se = sqrt(own_square / own**2 + rest_square / rest**2)  # of the log odds
        low, high = (1 / (1 + exp(z * se - log(own / rest))) for z in (Z_95, -Z_95))
        shares.append(Estimate(share, share * (1 - share) * se, (low, high)))
    return shares
