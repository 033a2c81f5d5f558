"""How a long fit tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share of the work done, from 0 to 1. It may raise to stop the fit."""


def unreported(_share: float) -> None:
    """Nobody is watching the progress."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which takes the whole from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
