"""The row above a lecture's scene. It is drawn only when the address names one."""

import streamlit as st

from lessons.catalog import COURSE
from pages.shared.markup import markup


def lecture_bar() -> None:
    """An empty bar still takes its place, so that the page under it is not built anew."""
    bar = None
    if "lecture" in st.query_params and "scene" in st.query_params:
        from selection_lab.player.lecture import scene_bar  # most visits never need it

        bar = scene_bar(COURSE, st.query_params["lecture"], st.query_params["scene"])
    markup(bar, key="lecture-bar")
