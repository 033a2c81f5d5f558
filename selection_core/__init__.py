"""The mathematics of selection, as a small library."""

from selection_core.binary import select_binary, selected_share_curve
from selection_core.fit import Estimate, Fit
from selection_core.selection import Recovery, Selection, headcount, select, unselect
from selection_core.status import ModelError, Status

__all__ = [
    "Estimate",
    "Fit",
    "ModelError",
    "Recovery",
    "Selection",
    "Status",
    "headcount",
    "select",
    "select_binary",
    "selected_share_curve",
    "unselect",
]
