"""The class of 200 for twenty minutes, to see whether memory stays flat."""

from benchmarks.classroom import Hall, hold


def measure(quick):
    return [hold(Hall("soak", 5, 5) if quick else Hall("soak", 200, 20 * 60))]
