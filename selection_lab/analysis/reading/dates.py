"""Dates, as days."""

from itertools import product

import numpy as np
import pandas as pd

from selection_core.arrays import Floats
from selection_lab.analysis.reading.spelling import Mask, Texts

_SHAPE = (
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    r"|\d\d?[-/. ]+[^\d ]{3,9}[-/., ]+\d\d(?:\d\d)?|\d\d[A-Za-z]{3}\d{4}"
    r"|[^\d ]{3,9} \d\d?,? \d{4})(?:,?[T ]\d\d?:\d\d.*)?"
)
_NAMED = ("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y", "%d%b%Y")
_FORMATS = {
    "": ("%Y %m %d", *_NAMED),
    "dmy": ("%d %m %Y", "%d %m %y"),
    "mdy": ("%m %d %Y", "%m %d %y"),
}
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_EPOCH = pd.Timestamp(0, unit="s", tz="UTC")


def are_dates(cells: Texts) -> Mask:
    """By their shape alone."""
    return cells.str.fullmatch(_SHAPE).to_numpy(bool)


def readings(cells: Texts, order: str | None) -> list[Floats]:
    """Days since 1970 by each format that reads the most cells, with NaN for the others.

    Two readings mean that the day and the month could be either way round.
    """
    if cells.str.match(r"\d{4}-\d\d-\d\d").all():
        return [_days(cells, "ISO8601")]
    if order is None and cells.str.match(r"\d+\.\d+\.").all():
        order = "dmy"  # nobody puts the month first with points
    plain = cells.str.replace(r"[-/., ]+", " ", regex=True)
    dates = [
        each for key in _FORMATS if order is None or key in ("", order) for each in _FORMATS[key]
    ]
    formats = [date + time for date, time in product(dates, _TIMES)]
    found = [_days(plain, each) for each in formats if np.isfinite(_days(plain[:1], each)).all()]
    most = max((np.isfinite(days).sum() for days in found), default=0)
    best = {days.tobytes(): days for days in found if np.isfinite(days).sum() == most}
    return list(best.values()) or [np.full(len(cells), np.nan)]


def written(days: float) -> str:
    return str(np.datetime64(int(days // 1), "D"))


def _days(cells: Texts, form: str) -> Floats:
    moments = pd.to_datetime(cells, format=form, errors="coerce", utc=True)
    return np.asarray((moments - _EPOCH).dt.total_seconds() / 86_400, np.float64)
