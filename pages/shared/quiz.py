"""The quizzes' places on other pages: the end of a lesson, and the teacher's downloads."""

from functools import partial

import streamlit as st

from lessons.catalog import BY_SLUG
from lessons.kit.lesson import Lesson
from lessons.quiz.bank import VARIANTS, Variant, families
from lessons.quiz.export import DEFAULT_COUNT, FORMATS, MOST_VARIANTS, export
from pages.shared.markup import markup
from pages.shared.progress import marks
from pages.shared.quiz_question import ask
from pages.shared.storage import load_storage


def check_yourself(lesson: Lesson) -> None:
    """One of the lesson's questions at a time."""
    choices, which = families(lesson), f"lab-which-{lesson.slug}"
    place: int = st.session_state.setdefault(which, 0)
    with st.container(key="lab-column-check"):
        load_storage()
        markup(
            f'<header class="prose check"><h2>Check yourself</h2>{marks(lesson)}</header>',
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
            markup(
                f'<p class="links"><a href="{variant.link}">Open on its own page</a>'
                f'<a href="{variant.link}&amp;present=true">Project it</a></p>',
                key="question-links",
            )


def quiz_downloads() -> None:
    """Each file is made only when its button is pressed."""
    slugs = st.multiselect(
        "Lessons",
        BY_SLUG,
        format_func=lambda slug: BY_SLUG[slug].title,
        placeholder="All lessons",
        key="lab-export-lessons",
    )
    lessons = [lesson for slug, lesson in BY_SLUG.items() if slug in slugs or not slugs]
    with st.container(horizontal=True):
        count = st.number_input("Variants of each question", 1, MOST_VARIANTS, DEFAULT_COUNT)
        seed = st.number_input("Seed, which chooses them", 0, VARIANTS, 1)
    with st.container(horizontal=True):
        for name, format in FORMATS.items():
            st.download_button(
                format.title,
                partial(export, name, lessons, count, seed),
                file_name=f"selection-lab-{name}{format.suffix}",
                mime=format.media_type,
                on_click="ignore",
            )
    total = sum(len(families(lesson)) for lesson in lessons)
    markup(
        f'<p class="muted small">{total} families of questions. The Moodle and Canvas files follow '
        "those systems' import rules, but were not tried in a live course: preview them first.</p>",
        key="export-count",
    )
