"""What surrounds every page: navigation, presenter mode, and the scripts and styles."""

import streamlit as st

import selection_lab.server.libraries  # noqa: F401
from lessons.catalog import BY_SLUG, LESSONS
from pages.shared.address import mend, presenting, restore_link
from pages.shared.lecture.bar import lecture_bar
from pages.shared.markup import load_runtime
from pages.shared.navigation import ICON, OTHER_PAGES, top_bar

page = st.navigation(
    [
        st.Page("home.py", title="Selection Lab", default=True),
        *(st.Page(f"{each.folder}.py", title=each.title, url_path=each.slug) for each in LESSONS),
        *(st.Page(f"{path}.py", title=title) for path, title in OTHER_PAGES.items()),
    ],
    position="hidden",
)
st.set_page_config(layout="wide", page_icon=ICON)
load_runtime()
top_bar(page.url_path)
restore_link()
if presenting() and page.url_path not in (*BY_SLUG, "practice"):
    mend({"present": None})
lecture_bar()
page.run()
