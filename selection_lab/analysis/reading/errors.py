"""The one error for a user's mistakes, and the pieces its messages are made of."""

from collections.abc import Sequence

from selection_core.status import ModelError
from selection_lab.analysis.reading.spelling import tidy


class DataError(ModelError):
    """The data cannot be used as given. The message names the cause and the way forward."""


def quoted(text: str) -> str:
    """The user's text on one line, cut to a length that fits in a sentence."""
    text = tidy(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(names: Sequence[str], most: int = 12) -> str:
    """The first few names in quotes, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
