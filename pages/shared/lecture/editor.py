"""Build a lecture: add scenes, caption them, reorder them and delete them."""

from collections.abc import Callable

import htpy as h
import streamlit as st

from lessons.catalog import BY_SLUG
from pages.shared.lecture.draft import can_undo, edit, load_draft, undo
from pages.shared.lecture.outline import ways_out
from pages.shared.markup import markup
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.parameters import as_texts
from selection_lab.kit.view import Preset
from selection_lab.quiz.bank import VARIANTS, Variant, families
from selection_lab.teach.lecture import LONGEST_TITLE, MOST_SCENES, Lecture
from selection_lab.teach.link import LONGEST_TEXT, to_text
from selection_lab.teach.scene import LONGEST_CAPTION, Scene, split_link


def editor() -> None:
    draft = load_draft()
    if draft is None:
        return
    _text("Title", "lab-title", draft.title, LONGEST_TITLE, Lecture.titled)
    with st.container(key="lab-scenes"):
        for place in range(len(draft.scenes)):
            _row(draft, place)
    _adder()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Undo", on_click=undo, disabled=not can_undo())
        _action("Start again", "lab-clear", lambda _: Lecture(), draft == Lecture())
        used = len(to_text(draft)) / LONGEST_TEXT
        left = (
            f"{len(draft.scenes)} of {MOST_SCENES} scenes, ",
            f"in {used:.0%} of the room that a link has.",
        )
        markup(h.p(".muted.small.room-left")[left], key="room-left")
    if draft.scenes:
        ways_out(draft)


def _row(draft: Lecture, place: int) -> None:
    scene, number = draft.scenes[place], place + 1
    with st.container(key=f"lab-scene-{place}"):
        query = split_link(scene.link)[1]
        named = query.keys() - {"view", "question"}  # the scene's title says these
        settings = ", ".join(f"{name} = {text}" for name, text in query.items() if name in named)
        title = h.span(".number")[number], h.a(href=scene.link)[scene.title]
        markup(h.p[title, h.span(".muted.small")[settings]], key=f"name-{place}")
        _text(
            f"Caption of scene {number}",
            f"lab-caption-{place}",
            scene.caption,
            LONGEST_CAPTION,
            lambda now, text: now.replaced(place, scene.captioned(text)),
        )
        is_last = number == len(draft.scenes)
        up, down = f"Move scene {number} up", f"Move scene {number} down"
        _action(up, f"lab-up-{place}", lambda now: now.swapped(place - 1), not place)
        _action(down, f"lab-down-{place}", lambda now: now.swapped(place), is_last)
        _action(f"Delete scene {number}", f"lab-delete-{place}", lambda now: now.replaced(place))


def _action(
    label: str, key: str, change: Callable[[Lecture], Lecture], disabled: bool = False
) -> None:
    st.button(label, key=key, on_click=_apply, args=(change,), disabled=disabled)


def _apply(change: Callable[[Lecture], Lecture]) -> None:
    edit(change)


def _text(
    label: str, key: str, text: str, longest: int, change: Callable[[Lecture, str], Lecture]
) -> None:
    """A field that follows the lecture, but keeps what was typed if the lecture had no room."""
    is_new = st.session_state.get(f"{key}-was") != text or key not in st.session_state
    if is_new:
        st.session_state[key] = st.session_state[f"{key}-was"] = text
    st.text_input(
        label,
        "" if is_new else text,  # a field whose script loads late has missed the run that set it
        key=key,
        max_chars=longest,
        placeholder=label,
        label_visibility="collapsed",
        autocomplete="off",
        on_change=_apply,
        args=(lambda now: change(now, st.session_state[key]),),
    )


def _adder() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="lab-adder"):
        slug = st.selectbox("Lesson", BY_SLUG, format_func=lambda slug: BY_SLUG[slug].title)
        offered = _offered(BY_SLUG[slug])
        scene = offered[st.selectbox("Preset or question", offered)]
        if isinstance(scene.shows, Variant):
            number = st.number_input("Variant", 0, VARIANTS - 1, width=110)
            scene = Scene.of_question(Variant.of(scene.lesson, scene.shows.family, number))
        _action("Add scene", "lab-add", lambda now: now.extended(Lecture("", (scene,))))


def _offered(lesson: Lesson) -> dict[str, Scene]:
    scenes = {}
    for view in lesson.views.values():
        for preset in (Preset("as it opens", {}), *view.presets):
            settings, _ = lesson.read({"view": view.name, **as_texts(preset.values)})
            scenes[f"{view.title}: {preset.name}"] = Scene.of_lesson(lesson, settings, {})
    questions = (Scene.of_question(Variant.of(lesson, each, 0)) for each in families(lesson))
    return scenes | {scene.title: scene for scene in questions}
