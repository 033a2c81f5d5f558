"""A scene's caption, its place in the lecture, and the links that a clicker follows."""

import htpy as h

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import quote
from selection_lab.player.elements import button, notice
from selection_lab.teach.lecture import Lecture
from selection_lab.teach.link import from_text, play_link
from selection_lab.teach.scene import LectureError, with_query

MOST_NOTICES = 2  # the outline lists them all


def scene_bar(course: Course, text: str, scene: str) -> h.Node:
    """Its links hold only the scenes that could be read, so a notice shows once."""
    try:
        reading = from_text(course, text)
    except LectureError as error:
        return notice([str(error)])
    lecture, notices = reading.lecture, list(reading.notices)
    number = int(scene) if scene.isdecimal() and len(scene) < 4 else 0
    place = sum(each < number for each in reading.numbers)
    is_here = number in reading.numbers
    if not is_here and not notices:
        notices.append(f"This lecture has no scene {quote(scene)}.")
    if len(notices) > MOST_NOTICES:
        notices[MOST_NOTICES:] = [f"The list of scenes names {len(notices) - MOST_NOTICES} more."]

    caption = lecture.scenes[place].caption if is_here else ""
    where = f"{place + 1 if is_here else '–'} / {len(lecture.scenes)}"
    outline = with_query("teach", {"lecture": text})
    resume = button("Resume", {"present": "true"}, class_="unless-presenting")
    bar = h.nav(".lecture-bar", aria_label="Lecture")[
        h.p[caption or lecture.name],
        resume,
        _step(lecture, place - 1, "previous", "‹"),
        h.a(".place", href=outline, title="All scenes")[where],
        _step(lecture, place + is_here, "next", "›"),
    ]
    return bar, notice([" ".join(notices)] if notices else [])


def _step(lecture: Lecture, place: int, direction: str, arrow: str) -> h.Node:
    if not 0 <= place < len(lecture.scenes):
        return h.span(".step")
    spoken = f"{direction.capitalize()} scene"
    return h.a(".step", href=play_link(lecture, place), data_scene=direction, aria_label=spoken)[
        arrow
    ]
