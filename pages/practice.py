"""Questions from a lesson, a part or the whole course, with the missed ones first."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from lessons.catalog import COURSE
from pages.shared.address import notify, presenting
from pages.shared.markup import button, markup
from pages.shared.quiz.progress import next_link, tally
from pages.shared.quiz.question import ask, project
from pages.shared.sharing import share
from pages.shared.storage import load_storage
from selection_lab.kit.lesson import Lesson
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.practice import Topic, Topics, read_link

TOPICS = Topics(COURSE)


def heading(chosen: Topic) -> str:
    def links(topics: Sequence[Topic]) -> str:
        return "".join(
            f'<a class="action" href="practice?topic={each.name}" '
            f'aria-current="{str(each is chosen).lower()}">{escape(each.title)}</a>'
            for each in topics
        )

    wide, narrow = links([TOPICS.everything, *TOPICS.parts]), links(TOPICS.lessons)
    one = f"One lesson: {escape(chosen.title)}" if chosen in TOPICS.lessons else "One lesson"
    return (
        f'<header class="practice"><h1>Practice</h1>{tally(chosen)}</header>'
        f'<nav class="topics buttons" aria-label="Topics">{wide}'
        f'<details><summary>{one}</summary><div class="buttons">{narrow}</div></details>'
        "</nav>"
    )


def onward(topic: Topic, variant: Variant) -> str:
    return (
        f'<div class="buttons onward">{next_link(topic, variant, "Next question")}'
        f"{button('Another variant', {'variant': str(variant.another().number)})}"
        f"{button('Present', {'present': 'true'})}</div>"
    )


def source(lesson: Lesson) -> str:
    return f'<p class="muted small">From <a href="{lesson.slug}">{escape(lesson.title)}</a></p>'


topic, variant, notices = read_link(COURSE, st.query_params.to_dict())
load_storage()
notify(notices)
if variant and presenting():
    project(variant)
else:
    with st.container(key="lab-column-practice"):
        markup(heading(topic), key="topics")
        if variant:
            ask(variant)
            with st.container(horizontal=True, vertical_alignment="center", key="lab-after"):
                markup(onward(topic, variant), key="onward")
                share(variant.lesson, variant)
                markup(source(variant.lesson), key="source")
        else:
            # Only the browser knows which question is due. It goes there unless a notice waits.
            start = next_link(topic, None, "Start practicing", "" if notices else "data-start")
            markup(f'<div class="buttons onward">{start}</div>', key="start")
