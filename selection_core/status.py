"""The ways in which a calculation can have no number to give."""

from enum import StrEnum


class Status(StrEnum):
    """Whether an answer exists and, if not, why."""

    OK = "ok"
    INVALID = "invalid"  # the input is not what the model describes
    UNDEFINED = "undefined"  # it conditions on an event of probability 0
    IMPOSSIBLE = "impossible"  # the data have probability 0 under the model
    INCOMPATIBLE = "incompatible"  # the facts given contradict one another
    NOT_IDENTIFIED = "not_identified"  # different answers fit equally well
    NO_MAXIMISER = "no_maximiser"  # the likelihood keeps rising, and has no maximum
    NO_TIPPING_POINT = "no_tipping_point"  # no assumption moves the answer past the threshold
    NOT_CONVERGED = "not_converged"  # the search or its integration could not be trusted


class ModelError(ValueError):
    """A calculation has no answer. The message names the cause, and `status` its kind."""

    def __init__(self, message: str, status: Status = Status.INVALID) -> None:
        super().__init__(message)
        self.status = status
