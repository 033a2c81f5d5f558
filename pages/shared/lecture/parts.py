"""What the Share dialog, the lecture bar and the Teach page have in common."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urljoin

import htpy as h
import streamlit as st


def absolute(link: str) -> str:
    """The browser's own address has the host and the base path that others will need."""
    return urljoin(st.context.url or "", link)


def copyable(label: str, text: str) -> h.Node:
    return h.h3[label], h.div(".copyable")[
        h.input(readonly=True, aria_label=label, value=text),
        h.button(type="button", data_copy=True, aria_live="polite")["Copy"],
    ]


def handout_buttons(write: Callable[[bool], bytes], name: str) -> None:
    """`write` is told whether to leave the steps blank, and runs only when a button is pressed."""
    for label, blank in (("Handout with steps", False), ("Blank handout", True)):
        file_name = f"{name}{'-blank' * blank}.html"
        st.download_button(label, partial(write, blank), file_name, "text/html", on_click="ignore")
