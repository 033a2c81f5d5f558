"""The questions at the end of a lesson."""

import htpy as h
import streamlit as st

from pages.shared.markup import markup
from pages.shared.quiz.progress import marks
from pages.shared.quiz.question import ask
from pages.shared.storage import load_storage
from selection_lab.kit.lesson import Lesson
from selection_lab.quiz.bank import Variant, families


def check_yourself(lesson: Lesson) -> None:
    """One of the lesson's questions at a time."""
    choices, which = families(lesson), f"lab-which-{lesson.slug}"
    place: int = st.session_state.setdefault(which, 0)
    with st.container(key="lab-column-check"):
        load_storage()
        markup(
            h.header(".prose.check")[h.h2["Check yourself"], marks(lesson)],
            key="check",
        )
        st.segmented_control(
            "Question",
            range(len(choices)),
            required=True,
            format_func=lambda place: str(place + 1),
            label_visibility="collapsed",
            key=which,
        )
        family = choices[place]
        numbers = st.session_state.setdefault("lab-variants", {})
        variant = Variant.of(lesson, family, numbers.get(family.id, 0))
        ask(variant)
        with st.container(horizontal=True, vertical_alignment="center", key="lab-more"):
            st.button(
                "Next question",
                on_click=lambda: st.session_state.update({which: (place + 1) % len(choices)}),
            )
            st.button(
                "Another variant",
                on_click=lambda: numbers.update({family.id: variant.another().number}),
            )
            own = h.a(href=variant.link)["Open on its own page"]
            project = h.a(href=f"{variant.link}&present=true")["Project it"]
            markup(h.p(".links")[own, project], key="question-links")
