"""The Share button. Pressing it reruns the page, which tells Python where the sliders are."""

import streamlit as st

from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import Settings
from selection_lab.quiz.bank import Variant


def share(lesson: Lesson, shows: Settings | Variant) -> None:
    if st.button("Share", key="lab-share"):
        from pages.shared.lecture.share import share_dialog  # most visits never need it

        share_dialog(lesson, shows)
