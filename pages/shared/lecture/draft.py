"""The lecture being built. The browser keeps it, so it outlasts a reload and the server."""

from collections.abc import Callable
from uuid import uuid4

import streamlit as st

from lessons.catalog import COURSE
from pages.shared.markup import component, markup
from selection_lab.player.elements import notice
from selection_lab.teach.lecture import Lecture, Reading
from selection_lab.teach.link import from_text, to_text
from selection_lab.teach.scene import LectureError

KEY = "lab-unseen-draft"
DRAFT = "lab-draft"  # its text, whether the browser can keep it, and a name for the last edit
BEFORE = "lab-draft-before"
REFUSAL = "lab-draft-refusal"
NOT_KEPT = "This browser will not keep your lecture. Save its link or its file before you leave."


def load_draft() -> Lecture | None:
    """Call once on a page, after any edit. It is None until the browser has answered."""
    draft = st.session_state.setdefault(DRAFT, {"text": None, "isKept": True, "edit": None})
    component("draft", KEY, draft, on_found_change=_adopt)
    if draft["text"] is None:
        return None
    reading = _reading()
    notices = [*reading.notices, *st.session_state.pop(REFUSAL, [])]
    markup(notice(notices if draft["isKept"] else [*notices, NOT_KEPT]), key="draft-notices")
    return reading.lecture


def edit(change: Callable[[Lecture], Lecture]) -> bool:
    """Returns False, and leaves the lecture as it was, if the change takes it past a limit."""
    before = _reading().lecture
    try:
        text = to_text(change(before))
    except LectureError as error:
        st.session_state[REFUSAL] = [str(error)]
        return False
    st.session_state[BEFORE] = before
    st.session_state[DRAFT] |= {"text": text, "edit": uuid4().hex}
    return True


def can_undo() -> bool:
    return BEFORE in st.session_state


def undo() -> None:
    if can_undo():
        edit(lambda _: st.session_state[BEFORE])
        del st.session_state[BEFORE]


def _adopt() -> None:
    """The browser holds something else: this is a new visit, or another tab made an edit."""
    # The report may arrive after its page was left, and then Streamlit has forgotten the key.
    if found := st.session_state.get(KEY, {}).get("found"):
        st.session_state[DRAFT] |= {"text": str(found["text"]), "isKept": bool(found["isKept"])}
        st.session_state.pop(BEFORE, None)


def _reading() -> Reading:
    text = st.session_state[DRAFT]["text"]
    try:
        return from_text(COURSE, text) if text else Reading(Lecture(), (), ())
    except LectureError as error:
        return Reading(Lecture(), (), [f"The lecture kept in this browser cannot be read. {error}"])
