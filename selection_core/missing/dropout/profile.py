"""Finding the summits of the dropout likelihood, by following its profile in ψ_current.

Steepness is ψ_current·σ: the change in the log odds of leaving when the unseen outcome is one
standard deviation from its prediction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.newton import Summit, maximize
from selection_core.fitting.progress import Progress
from selection_core.missing.dropout.likelihood import DropoutLikelihood, Piece

RUNGS = (0.5, 1, 2, 4, 8, 16, 64, 256, 1024)
"""The steepnesses tried on each side of MAR. The last is, for any purpose, a sharp cutoff."""

HOPELESS = 25
"""Once steep, a profile that is falling and this far below its best is followed no further."""

ROUGH = 1e-4
"""The tolerance of a climb that only serves to start another."""


class Profile:
    """The best fit at each fixed ψ_current, reached in short steps outward from MAR."""

    def __init__(self, likelihood: DropoutLikelihood) -> None:
        self.likelihood = likelihood
        self.mar = self._climb(likelihood.start())
        self.rungs = np.array(RUNGS) / likelihood.sigmas(self.mar.at).max()

    def through(self, values: Sequence[float]) -> Iterator[tuple[float, Summit]]:
        """Each distinct value with its summit, from the middle outward."""
        if 0 in values:
            yield 0.0, self.mar
        for sign in (-1, 1):
            wanted = {sign * value for value in values if sign * value > 0}
            on_the_way = self.rungs[self.rungs < max(wanted, default=0)]
            summit = self.mar
            for size in sorted({*wanted, *on_the_way}):
                summit = self._climb(self._predict(summit, sign * size), rough=size not in wanted)
                if size in wanted:
                    yield sign * size, summit

    def summits(self, progress: Progress) -> list[Summit]:
        """Free ψ_current on and beside each peak of the profile. Highest first."""
        ladder = [*reversed(self._ladder(-1, progress)), self.mar, *self._ladder(1, progress)]
        heights = [-np.inf, *(rung.value for rung in ladder), -np.inf]
        peaks = [i for i in range(len(ladder)) if heights[i + 1] == max(heights[i : i + 3])]
        # A peak at the very end has no top to climb to.
        found = [replace(ladder[i], converged=False) for i in peaks if self.is_cutoff(ladder[i])]
        inner = [i for i in peaks if not self.is_cutoff(ladder[i])]
        starts = sorted({j for i in inner for j in (i - 1, i, i + 1) if 0 <= j < len(ladder)})
        for done, i in enumerate(starts, start=1):
            found.append(maximize(self.likelihood, ladder[i].at, most_steps=60))
            progress(0.7 + 0.3 * done / (len(starts) + 1))
        return sorted(found, key=lambda summit: -summit.value)

    def is_cutoff(self, summit: Summit) -> bool:
        """Whether the chance of leaving has become a step."""
        return bool(abs(summit.at[-1]) >= self.rungs[-1])

    def _ladder(self, sign: int, progress: Progress) -> list[Summit]:
        ladder = [self.mar]
        for done, (steepness, size) in enumerate(zip(RUNGS, self.rungs, strict=True), start=1):
            ladder.append(self._climb(self._predict(ladder[-1], sign * size), rough=True))
            progress(0.35 * ((sign > 0) + done / len(RUNGS)))
            best = max(rung.value for rung in ladder)
            if steepness >= 8 and ladder[-1].value < min(ladder[-2].value, best - HOPELESS):
                break
        return ladder[1:]

    def _predict(self, summit: Summit, psi_current: float) -> Floats:
        """Move ψ₀ and ψ_previous along the profile's tangent, to keep the same people leaving."""
        information, at = summit.information, summit.at.copy()
        tangent = np.linalg.lstsq(information[:-1, :-1], -information[:-1, -1])[0]
        at[-3:-1] += tangent[-2:] * (psi_current - at[-1])
        at[-1] = psi_current
        return at

    @np.errstate(over="ignore")  # on a plateau the step may be infinite, which ends the climb
    def _climb(self, start: Floats, *, rough: bool = False) -> Summit:
        """Hold the last parameter where it starts. The summit keeps the full information."""
        latest: list[Piece] = []

        def held(free: Floats) -> Piece:
            latest[:] = [self.likelihood(np.append(free, start[-1]))]
            value, gradient, information = latest[0]
            return value, gradient[:-1], information[:-1, :-1]

        top = maximize(held, start[:-1], tolerance=ROUGH if rough else 1e-12, most_steps=60)
        return replace(top, at=np.append(top.at, start[-1]), information=latest[0][2])
