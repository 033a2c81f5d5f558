"""The likelihood of a table of records, L = Σ f(y)·g(r|y) over unseen values, and its maxima."""

from collections.abc import Sequence

import numpy as np
import scipy

from selection_core.arrays import Floats
from selection_core.fitting.newton import Maximum, Objective, maximize
from selection_core.fitting.progress import Progress
from selection_core.missing.histories.response_models import ResponseTerm
from selection_core.missing.histories.table import RecordTable, binary_rows, record_numbers

PENALTIES = (1e-3, 1e-6, 1e-9, 1e-12, 1e-14)
"""Ever weaker penalties on moving, so that no step leaps onto a plateau at infinity."""

FLAT = 1e-10
"""Information per person below which a direction is a ridge, or runs off to infinity."""


class RecordLikelihood:
    """Log-likelihood per person, in the log of each cell and then the response coefficients.

    The cells are left free to total anything, and 1 − Σf is added. That is largest when they
    total 1, and it needs no reference cell, which might be empty.
    """

    def __init__(self, table: RecordTable, terms: Sequence[ResponseTerm]) -> None:
        self.shares = table.counts / table.counts.sum()
        self.cells = 2**table.visits
        self.terms = terms

        # One row for each full story: a cell y together with a history r.
        self.cell, history = np.divmod(np.arange(self.cells**2), self.cells)
        y, self.r = binary_rows(table.visits)[self.cell], binary_rows(table.visits)[history]
        self.record = record_numbers(y, self.r)
        self.leaves = np.eye(len(self.shares))[:, self.record]  # record by story
        self.is_cell = np.eye(self.cells)[self.cell]
        self.modeled = float(bool(terms))  # without terms g is left out
        self.z = np.zeros((len(y), table.visits, len(terms)))
        for k, term in enumerate(terms):
            factors = [(self.r if s == "r" else y)[:, visit] for s, visit in term.factors]
            self.z[:, term.visit, k] = np.prod(factors, axis=0)

    def stories(self, at: Floats) -> Floats:
        """f(y)·g(r|y), for every story."""
        signed = (2 * self.r - 1) * (self.z @ at[self.cells :])
        log_g = self.modeled * scipy.special.log_expit(signed).sum(axis=1)
        chances: Floats = np.exp(at[self.cell] + log_g)
        return chances

    def records(self, at: Floats) -> Floats:
        """L, for every record."""
        return self.leaves @ self.stories(at)

    def __call__(self, at: Floats) -> tuple[float, Floats, Floats]:
        """Value, score and information: that of complete data, less what the gaps hide."""
        occurs = self.shares > 0
        if np.abs(at).max() > 100:  # far past any difference from infinity; exp could overflow
            return -np.inf, np.zeros(len(at)), np.eye(len(at))
        f, stories = np.exp(at[: self.cells]), self.stories(at)
        chance = np.maximum(self.leaves @ stories, 1e-300)
        posterior = stories / chance[self.record]
        weight = self.shares[self.record] * posterior

        answers = scipy.special.expit(self.z @ at[self.cells :])
        score = np.hstack([self.is_cell, np.einsum("st,stk->sk", self.r - answers, self.z)])
        hidden = score - ((self.leaves * posterior) @ score)[self.record]
        z = self.z.reshape(answers.size, -1)
        spread = (weight[:, None] * answers * (1 - answers)).ravel()

        gradient = weight @ score
        gradient[: self.cells] -= f
        information = -(hidden.T * weight) @ hidden
        information[: self.cells, : self.cells] += np.diag(f)
        information[self.cells :, self.cells :] += (z.T * spread) @ z
        value = self.shares[occurs] @ np.log(chance[occurs]) + 1 - f.sum()
        return float(value), gradient, information

    def maxima(self, progress: Progress) -> list[Maximum]:
        """The maximum reached from each start, highest first."""
        starts, found = self._starts(), []
        for start in starts:
            found.append(self._maximize_from(start))
            progress(len(found) / len(starts))
        return sorted(found, key=lambda maximum: -maximum.value)

    def _starts(self) -> list[Floats]:
        """Neutral, then scattered: more of them for each term that may hide a value."""
        neutral = np.r_[np.full(self.cells, -np.log(self.cells)), np.zeros(len(self.terms))]
        reach = np.r_[np.full(self.cells, 1.5), np.full(len(self.terms), 4.0)]
        hiding = sum(term.looks_at_unseen for term in self.terms)
        # Multiples of irrational angles scatter like random numbers, but the same way every time.
        angles = np.sqrt(np.arange(len(neutral)) + np.pi) * 100
        return [neutral + reach * np.sin(k * angles) for k in range(8 + 8 * hiding)]

    def _maximize_from(self, at: Floats) -> Maximum:
        for penalty in PENALTIES:
            at = maximize(_penalized(self, at, penalty), at, tolerance=penalty / 100).at
        # A ridge shows as zero information only on its very crest.
        at = maximize(_penalized(self, at, FLAT), at, tolerance=1e-22, most_steps=20).at
        value, gradient, information = self(at)
        return Maximum(at, value, information, converged=bool(np.abs(gradient).max() < FLAT))


def _penalized(objective: Objective, anchor: Floats, penalty: float) -> Objective:
    """The objective less penalty·|at − anchor|²/2."""

    def penalized(at: Floats) -> tuple[float, Floats, Floats]:
        value, gradient, information = objective(at)
        away = at - anchor
        return (
            value - penalty * float(away @ away) / 2,
            gradient - penalty * away,
            information + penalty * np.eye(len(at)),
        )

    return penalized
