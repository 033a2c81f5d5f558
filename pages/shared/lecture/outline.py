"""A lecture that came in a link or a file: its scenes, and what can be done with it."""

import re
from collections.abc import Sequence
from functools import partial

import htpy as h
import streamlit as st

from lessons.catalog import COURSE
from pages.shared.lecture.draft import edit, load_draft
from pages.shared.lecture.parts import absolute, copyable, handout_buttons
from pages.shared.markup import markup
from selection_lab.player.elements import notice
from selection_lab.teach.file import to_file
from selection_lab.teach.handout import lecture_handout
from selection_lab.teach.lecture import Lecture
from selection_lab.teach.link import from_text, outline_link, play_link
from selection_lab.teach.plans import plans
from selection_lab.teach.scene import LectureError

BACK = h.p(".back")[h.a(href="teach")["‹ Teach"]]


def outline(text: str, notices: Sequence[str]) -> None:
    """Looking at a lecture never changes the one being built."""
    try:
        reading = from_text(COURSE, text)
    except LectureError as error:
        markup((BACK, h.h1["Lecture"], notice([str(error)])), key="outline-heading")
        return
    lecture = reading.lecture
    plan = next((each for each in plans(COURSE) if each.lecture == lecture), None)
    about = f"Part {plan.part.number} · {plan.minutes} minutes · " if plan else ""
    heading = BACK, h.h1[lecture.name], h.p(".muted")[about, count_of(lecture)]
    faults = notice([*notices, *reading.notices])
    markup((heading, faults, plan.goals_html() if plan else None), key="outline-heading")
    if not lecture.scenes:
        return
    ways_out(lecture)
    draft = load_draft()
    label = "Add its scenes to your lecture" if draft and draft.scenes else "Edit a copy"
    with st.container(horizontal=True):
        st.button(label, on_click=_take, args=(lecture,), disabled=draft is None, key="lab-take")
        if plan:
            name = f"notes-part-{plan.part.number}.html"
            st.download_button("Notes to print", plan.notes_file, name, on_click="ignore")
    items = [
        h.li[
            h.span(".number")[place + 1],
            h.div[
                h.a(href=play_link(lecture, place))[scene.title],
                h.p[scene.caption],
                plan.note_html(place) if plan else None,
            ],
        ]
        for place, scene in enumerate(lecture.scenes)
    ]
    markup((h.h2["Scenes"], h.ol(".scenes")[items]), key="outline")


def ways_out(lecture: Lecture) -> None:
    """Play it, print it, save it or send it."""
    name = "-".join(re.findall(r"\w+", lecture.title.lower())) or "lecture"
    with st.container(horizontal=True, vertical_alignment="center"):
        markup(h.a(".start", href=play_link(lecture, 0))["Present"], key="play")
        handout_buttons(partial(lecture_handout, lecture), name)
        content = to_file(lecture)
        st.download_button(
            "Save as a file", content, f"{name}.json", "application/json", on_click="ignore"
        )
    markup(copyable("Link to the lecture", absolute(outline_link(lecture))), key="lecture-link")


def count_of(lecture: Lecture) -> str:
    return f"{len(lecture.scenes)} scene{'s' * (len(lecture.scenes) != 1)}"


def _take(lecture: Lecture) -> None:
    if edit(lambda draft: draft.extended(lecture)):
        del st.query_params["lecture"]
