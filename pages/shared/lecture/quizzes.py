"""The questions as files, for a teacher to take away."""

from functools import partial

import htpy as h
import streamlit as st

from lessons.catalog import BY_SLUG
from pages.shared.markup import markup
from selection_lab.quiz.bank import VARIANTS, families
from selection_lab.quiz.export import DEFAULT_COUNT, FORMATS, MOST_VARIANTS, export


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
    note = (
        f"{total} families of questions. The Moodle and Canvas files follow those systems' import "
        "rules, but were not tried in a live course: preview them first."
    )
    markup(h.p(".muted.small")[note], key="export-count")
