"""Work on a user's file: done in the pool, shown as it goes, and kept in their session only."""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from selection_lab.analysis.pool import Pool
from selection_lab.analysis.reading import DataError

Returned = TypeVar("Returned")

POOL = Pool()


def work(doing: str, function: Callable[..., Returned], *arguments: object) -> Returned | DataError:
    """The latest answer of each kind of work is kept, so a rerun repeats nothing."""
    key, bar, started = f"lab-work-{doing}", st.empty(), time.monotonic()

    def watch(share: float | None) -> None:
        # Streamlit raises here once the user has changed something, and that cancels the work.
        words = "Waiting for someone else's fit to end" if share is None else doing
        bar.progress(share or 0.0, f"{words}… {time.monotonic() - started:.0f} s")

    answer: Returned | DataError
    asked, answer = st.session_state.get(key, (None, None))
    if asked != arguments:
        try:
            answer = POOL.run(watch, function, *arguments)
        except DataError as error:
            answer = error.with_traceback(None)
        st.session_state[key] = (arguments, answer)
        bar.empty()
    return answer
