"""Records such as `1?0`: one symbol for each visit, with `?` where the outcome went unseen."""

from collections.abc import Mapping
from enum import StrEnum
from numbers import Integral
from typing import NamedTuple

from selection_core.columns import by_name
from selection_core.probability import N
from selection_core.status import ModelError
from selection_core.validation import checked_counts


class Visit(NamedTuple):
    """All that is true of one visit, whether or not the record shows it."""

    outcome: int  # y
    seen: bool  # r


FITTING = {
    "0": (Visit(0, True),),
    "1": (Visit(1, True),),
    "?": (Visit(0, False), Visit(1, False)),
}
"""The visits that fit each symbol: a seen value is fixed, and an unseen one may be either."""

EVERY_VISIT = tuple(visit for visits in FITTING.values() for visit in visits)


class Pattern(StrEnum):
    """Where a record's gaps lie."""

    COMPLETE = "complete"
    MONOTONE = "monotone dropout"
    INTERMITTENT = "intermittent"
    WHOLLY_MISSING = "wholly missing"


def record_pattern(record: str) -> Pattern:
    """Name the record. It is intermittent when any seen visit follows a missed one.

    >>> record_pattern("10??").value, record_pattern("?1").value
    ('monotone dropout', 'intermittent')
    """
    history = response_history(record)
    if "0" not in history:
        return Pattern.COMPLETE
    if "1" not in history:
        return Pattern.WHOLLY_MISSING
    return Pattern.INTERMITTENT if "01" in history else Pattern.MONOTONE


def response_history(record: str) -> str:
    """The indicators r, with 1 for a seen visit: `1?0` has history `101`."""
    require_record(record)
    return record.replace("0", "1").replace("?", "0")


def require_record(record: str) -> None:
    """Refuse anything but one or more of 0, 1 and ?."""
    if not (isinstance(record, str) and record and FITTING.keys() >= set(record)):
        raise ModelError("A record needs one symbol for each visit: 0, 1, or ? if it was missed.")


def require_visits(visits: int, most: int) -> None:
    """Refuse a length at which listing every case would take too long."""
    if not (isinstance(visits, int | Integral) and 1 <= visits <= most):
        raise ModelError(f"This calculation takes 1 to {most} visits, not {visits}.")


def record_counts(counts: Mapping[str, N]) -> dict[str, N]:
    """How many subjects, or what share of them, have each record."""
    counts = by_name(counts, "counts of the records")
    amounts = checked_counts(counts.values())
    if not any(amounts):
        raise ModelError("A sample needs at least one record with a count above 0.")
    for record in counts:
        require_record(record)
    return dict(zip(counts, amounts, strict=True))
