"""From a user's file to columns that a model can fit, all in memory.

    bytes -> grid of cells -> table under a header -> numbers, labels or covariates

Every mistake of the user's raises `DataError`, whose message names the row and the way forward.
Messages and names quote the user's text as it is, so show them as plain text.
"""

from lessons.lab.reading.columns import Column
from lessons.lab.reading.covariates import covariates
from lessons.lab.reading.download import write_csv
from lessons.lab.reading.errors import DataError
from lessons.lab.reading.files import read_file
from lessons.lab.reading.limits import describe_limits
from lessons.lab.reading.table import Table

__all__ = [
    "Column",
    "DataError",
    "Table",
    "covariates",
    "describe_limits",
    "read_file",
    "write_csv",
]
