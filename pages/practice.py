"""Questions from a lesson, a part or the whole course, with the missed ones first."""

from collections.abc import Sequence

import htpy as h
import streamlit as st

from lessons.catalog import COURSE
from pages.shared.address import notify, presenting
from pages.shared.markup import markup
from pages.shared.quiz.progress import next_link, tally
from pages.shared.quiz.question import ask, project
from pages.shared.sharing import share
from pages.shared.storage import load_storage
from selection_lab.kit.lesson import Lesson
from selection_lab.player.elements import button
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.practice import Topic, Topics, read_link

TOPICS = Topics(COURSE)


def heading(chosen: Topic) -> h.Node:
    def links(topics: Sequence[Topic]) -> h.Node:
        return [
            h.a(
                ".action",
                href=f"practice?topic={each.name}",
                aria_current=str(each == chosen).lower(),
            )[each.title]
            for each in topics
        ]

    one = f"One lesson: {chosen.title}" if chosen in TOPICS.lessons else "One lesson"
    return (
        h.header(".practice")[h.h1["Practice"], tally(chosen)],
        h.nav(".topics.buttons", aria_label="Topics")[
            links([TOPICS.everything, *TOPICS.parts]),
            h.details[h.summary[one], h.div(".buttons")[links(TOPICS.lessons)]],
        ],
    )


def onward(topic: Topic, variant: Variant) -> h.Node:
    return h.div(".buttons.onward")[
        next_link(topic, variant, "Next question"),
        button("Another variant", {"variant": str(variant.another().number)}),
        button("Present", {"present": "true"}),
    ]


def source(lesson: Lesson) -> h.Node:
    return h.p(".muted.small")["From ", h.a(href=lesson.slug)[lesson.title]]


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
            start = next_link(topic, None, "Start practicing", data_start=not notices)
            markup(h.div(".buttons.onward")[start], key="start")
