"""What the browser keeps, so that the server need not: progress, and the lecture being built."""

from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

# They share one scope. The last is the component.
SCRIPT = "".join(
    (Path(__file__).with_name("scripts") / f"{name}.js").read_text(encoding="utf-8")
    for name in ("progress", "lecture_draft", "storage")
)


def load_storage(
    key: str = "lab-unseen-progress",
    draft: Mapping[str, object] | None = None,
    on_found: Callable[[], None] | None = None,
) -> None:
    """Fill in the page's progress. Store `draft`, and call `on_found` if another one is stored."""
    keep = st.components.v2.component("storage", js=SCRIPT, isolate_styles=False)
    keep(key=key, data=draft, on_found_change=on_found)
