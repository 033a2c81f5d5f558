"""The address holds a page's whole state. This is where a lesson reads it."""

from html import escape

import streamlit as st

from lessons.kit.lesson import Lesson
from lessons.kit.parameters import Settings
from pages.shared.markup import markup

SHELL_NAMES = {"present", "predict", "pin", "lecture", "scene", "embed", "embed_options"}
TRACKERS = ("utm_", "fbclid", "gclid")  # what mail and course systems add to a link
MOST_NOTICES = 4


def presenting() -> bool:
    return st.query_params.get("present") == "true"


def read_settings(lesson: Lesson) -> Settings:
    """The settings in the address, with a notice for each that had to be mended."""
    link = {
        name: text
        for name, text in st.query_params.to_dict().items()
        if name not in SHELL_NAMES and not name.startswith(TRACKERS)
    }
    settings, notices = lesson.read(link)
    notify(notices)
    return settings


def notify(notices: list[str]) -> None:
    """Show plain-text notices. The place is always there, so that nothing below it remounts."""
    lines = "".join(f"<p>{escape(notice)}</p>" for notice in notices[:MOST_NOTICES])
    markup(f'<div class="notice" role="alert">{lines}</div>' if lines else "", key="notices")
