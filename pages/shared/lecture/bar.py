"""The row above a lecture's scene. It is drawn only when the address names one."""

import streamlit as st

from pages.shared.markup import markup


def lecture_bar() -> None:
    if "lecture" in st.query_params and "scene" in st.query_params:
        from pages.shared.lecture.player import player  # most visits never need it

        player(st.query_params["lecture"], st.query_params["scene"])
    else:
        markup("", key="lecture-bar")  # keeps the page under it in its place
