"""The row above a lecture's scene. It is drawn only when the address names one."""

import streamlit as st


def lecture_bar() -> None:
    if "lecture" in st.query_params and "scene" in st.query_params:
        from pages.shared.lecture_player import player  # most visits never need it

        player(st.query_params["lecture"], st.query_params["scene"])
