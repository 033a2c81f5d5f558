"""What Share opens: a code for the room, the link, handouts, a place in a lecture, a frame."""

from functools import partial
from urllib.parse import urljoin, urlsplit

import htpy as h
import streamlit as st
from markupsafe import Markup

from lessons.catalog import COURSE
from pages.shared.lecture.draft import edit, load_draft
from pages.shared.lecture.parts import copyable, handout_buttons
from pages.shared.markup import markup
from selection_lab.quiz.bank import Variant
from selection_lab.teach.handout import scene_handout
from selection_lab.teach.scene import LONGEST_CAPTION, Scene, read_scene
from selection_lab.teach.sharing import embed_code, is_this_machine_only, qr_code

LONGEST_CODE = 1000  # characters; only a link that was tampered with is longer
SERVE_THE_ROOM = Markup(
    '<div class="notice"><p><b>Phones cannot open this address.</b> {host} means “this device”, '
    "so there is no QR code.</p></div><h3>To serve the room</h3><ol>"
    "<li>Start the app with <code>selection-lab --host 0.0.0.0</code></li>"
    "<li>Find this computer's address in its network settings, and open the app there, as in "
    "<code>http://192.168.1.20:8501</code></li>"
    "<li>Press Share again. Phones must be on the same network.</li></ol>"
    '<p class="muted">If that network keeps devices apart, run the app on a server.</p>'
)


def share_dialog(address: str) -> None:
    scene, _ = read_scene(COURSE, address)
    what = "this question" if isinstance(scene.shows, Variant) else "these settings"
    st.dialog(f"Share {what}", width="large")(_ways)(scene, urljoin(address, scene.link))


def _ways(scene: Scene, url: str) -> None:
    with st.container(key="lab-sharing"):
        markup(_for_the_room(url), key="room")
        with st.container(key="lab-share-ways"):
            markup(copyable("Link", url), key="share-link")
            markup(h.h3["Handout"], key="share-handout")
            with st.container(horizontal=True):
                handout_buttons(partial(scene_handout, scene), scene.lesson.slug)
            _add_to_lecture(scene)
            markup(copyable("Embed code", embed_code(url, scene.title)), key="share-embed")


def _for_the_room(url: str) -> h.Node:
    if is_this_machine_only(url):
        return SERVE_THE_ROOM.format(host=h.code[urlsplit(url).hostname])
    if len(url) > LONGEST_CODE:
        return h.div(".notice")[h.p["This link is too long for a QR code."]]
    return h.div(".qr", role="img", aria_label="QR code of the link")[qr_code(url)]


def _add_to_lecture(scene: Scene) -> None:
    markup(h.h3["Your lecture"], key="share-lecture")
    draft = load_draft()
    if draft is None:
        return
    count = len(draft.scenes)
    with st.form("lab-add-form", border=False):
        caption = st.text_input(
            "Caption",
            max_chars=LONGEST_CAPTION,
            placeholder="Caption, shown above the scene",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True):
            replaced = st.selectbox(
                "Where",
                range(count),
                index=None,
                format_func=lambda i: f"In place of {i + 1}. {draft.scenes[i].title}",
                placeholder="At the end",
                label_visibility="collapsed",
                disabled=not count,
                key="lab-add-where",
            )
            place = count if replaced is None else replaced
            is_pressed = st.form_submit_button("Add to lecture")
    if is_pressed:
        kept = "" if replaced is None else draft.scenes[replaced].caption
        if edit(lambda now: now.replaced(place, scene.captioned(caption or kept))):
            st.session_state["lab-added"] = place + 1
        st.rerun(scope="fragment")
    if number := st.session_state.pop("lab-added", None):
        see = h.a(href="teach")["See your lecture"]
        markup(h.p(role="status")[f"Saved as scene {number}. ", see], key="share-added")
