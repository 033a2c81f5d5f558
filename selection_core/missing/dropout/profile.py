"""Finding the maxima of the dropout likelihood, by following its profile in ψ_current.

Steepness is ψ_current·σ: the change in the log odds of leaving when the unseen outcome is one
standard deviation from its prediction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from selection_core.arrays import Floats
from selection_core.fitting.newton import Maximum, maximize
from selection_core.fitting.progress import Progress
from selection_core.missing.dropout.likelihood import DropoutLikelihood, Piece

GRID = (0.5, 1, 2, 4, 8, 16, 64, 256, 1024)
"""The steepnesses tried on each side of MAR. The last is, for any purpose, a sharp cutoff."""

DEEPEST_FALL = 25
"""Once steep, a profile that is falling and this far below its best is followed no further."""

ROUGH = 1e-4
"""The tolerance of a search that only serves to start another."""


@dataclass(frozen=True)
class Point(Maximum):
    """The maximum with ψ_current held. It keeps the information of all the parameters."""

    slope: float = 0  # of the profile


class Profile:
    """The best fit at each fixed ψ_current, reached in short steps outward from MAR."""

    def __init__(self, likelihood: DropoutLikelihood) -> None:
        self.likelihood = likelihood
        self.mar = self._maximize_rest(likelihood.start())
        self.grid = np.array(GRID) / likelihood.sigmas(self.mar.at).max()
        self.scan: list[Point] = []  # the points of the grid that `maxima` visited

    def through(self, values: Sequence[float]) -> Iterator[tuple[float, Maximum]]:
        """Each distinct value with its maximum, from the middle outward."""
        if 0 in values:
            yield 0.0, self.mar
        for sign in (-1, 1):
            wanted = {sign * value for value in values if sign * value > 0}
            on_the_way = self.grid[self.grid < max(wanted, default=0)]
            maximum = self.mar
            for size in sorted({*wanted, *on_the_way}):
                maximum = self.move(maximum, sign * size, rough=size not in wanted)
                if size in wanted:
                    yield sign * size, maximum

    def maxima(self, progress: Progress) -> list[Maximum]:
        """Free ψ_current on and beside each peak of the profile. Highest first."""
        points = [*reversed(self._one_side(-1, progress)), self.mar, *self._one_side(1, progress)]
        self.scan = points
        values = [-np.inf, *(point.value for point in points), -np.inf]
        peaks = [i for i in range(len(points)) if values[i + 1] == max(values[i : i + 3])]
        # A peak at the very end of the grid is no maximum.
        found: list[Maximum] = [
            replace(points[i], converged=False) for i in peaks if self.is_cutoff(points[i])
        ]
        inner = [i for i in peaks if not self.is_cutoff(points[i])]
        starts = sorted({j for i in inner for j in (i - 1, i, i + 1) if 0 <= j < len(points)})
        for done, i in enumerate(starts, start=1):
            found.append(maximize(self.likelihood, points[i].at, most_steps=60))
            progress(0.7 + 0.3 * done / (len(starts) + 1))
        return sorted(found, key=lambda maximum: -maximum.value)

    def move(self, start: Maximum, psi_current: float, *, rough: bool = True) -> Point:
        """The point of the profile at `psi_current`, sought from one nearby."""
        return self._maximize_rest(self._predict(start, psi_current), rough=rough)

    def is_cutoff(self, maximum: Maximum) -> bool:
        """Whether the chance of leaving has become a step."""
        return bool(abs(maximum.at[-1]) >= self.grid[-1])

    def _one_side(self, sign: int, progress: Progress) -> list[Point]:
        points = [self.mar]
        for done, (steepness, size) in enumerate(zip(GRID, self.grid, strict=True), start=1):
            points.append(self.move(points[-1], sign * size))
            progress(0.35 * ((sign > 0) + done / len(GRID)))
            best = max(point.value for point in points)
            if steepness >= 8 and points[-1].value < min(points[-2].value, best - DEEPEST_FALL):
                break
        return points[1:]

    def _predict(self, maximum: Maximum, psi_current: float) -> Floats:
        """Move ψ₀ and ψ_previous along the profile's tangent, to keep the same people leaving."""
        information, at = maximum.information, maximum.at.copy()
        tangent = np.linalg.lstsq(information[:-1, :-1], -information[:-1, -1])[0]
        at[-3:-1] += tangent[-2:] * (psi_current - at[-1])
        at[-1] = psi_current
        return at

    @np.errstate(over="ignore")  # on a plateau the step may be infinite, which ends the search
    def _maximize_rest(self, start: Floats, *, rough: bool = False) -> Point:
        """Hold the last parameter where it starts."""
        latest: list[Piece] = []

        def held(free: Floats) -> Piece:
            latest[:] = [self.likelihood(np.append(free, start[-1]))]
            value, gradient, information = latest[0]
            return value, gradient[:-1], information[:-1, :-1]

        found = maximize(held, start[:-1], tolerance=ROUGH if rough else 1e-12, most_steps=60)
        _, gradient, information = latest[0]
        slope = gradient[-1]
        if found.last_step is not None:  # the slope where that step would have led
            slope -= information[-1, :-1] @ found.last_step
        at = np.append(found.at, start[-1])
        return Point(at, found.value, information, found.converged, slope=float(slope))
