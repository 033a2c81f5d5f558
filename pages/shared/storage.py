"""What the browser keeps, so that the server need not: progress, and the lecture being built."""

from collections.abc import Callable, Mapping

import streamlit as st

from selection_lab.player.files import script

SCRIPT = script("progress", "lecture_draft", "storage")  # the last is the component


def load_storage(
    key: str = "lab-unseen-progress",
    draft: Mapping[str, object] | None = None,
    on_found: Callable[[], None] | None = None,
) -> None:
    """Fill in the page's progress. Store `draft`, and call `on_found` if another one is stored."""
    keep = st.components.v2.component("storage", js=SCRIPT, isolate_styles=False)
    keep(key=key, data=draft, on_found_change=on_found)
