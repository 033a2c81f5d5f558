"""The Share button. Pressing it reruns the page, which tells Python where the sliders are."""

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.parameters import Settings
from lessons.quiz.bank import Variant


def share(lesson: Lesson, shows: Settings | Variant) -> None:
    if st.button("Share", key="lab-share"):
        from pages.shared.lecture_share import share_dialog  # most visits never need it

        share_dialog(lesson, shows)
