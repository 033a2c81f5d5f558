"""A view's charts and panels."""

import json

import htpy as h
import streamlit as st

from pages.shared.markup import markup
from selection_lab.kit.binding import live_spec, tables_in
from selection_lab.kit.notation import SLOT, typeset
from selection_lab.kit.render import Rendering
from selection_lab.kit.view import Figure, View


def figures(view: View, rendering: Rendering, key: str, ghost: bool) -> None:
    for number, figure in enumerate(view.figures):
        name = f"figure-{number}"
        head = h.style[f".st-key-lab-{name}{{flex-grow:{10 * figure.width}!important}}"]
        title = _words(h.h2, figure.title, rendering)
        with st.container(key=f"lab-{name}"):
            if isinstance(figure, Figure):
                caption = h.div(".caption")[_words(h.p, figure.caption, rendering)]
                markup((head, h.header[title, _menu(figure)], caption), key=f"words-{number}")
                spec = live_spec(figure.plot, key, ghost)
                spoken = typeset(figure.title, inline=True).striptags()
                st.vega_lite_chart(
                    spec=spec, theme=None, width="stretch", height="stretch", alt=spoken
                )
            else:
                panel = h.div(".panel")[region(h.div, figure.name, rendering, figure.after)]
                markup((head, h.header[title], panel), key=f"words-{number}")


def region(tag: h.Element, name: str, rendering: Rendering, after: int) -> h.Element:
    """An element that follows the frame, and stays hidden until step `after` is revealed."""
    template = rendering.regions[name].id
    return tag(data_region=name, data_template=template, data_after=after)[rendering.html(name)]


def _menu(figure: Figure) -> h.Element:
    actions = [
        h.button(type="button", data_table=json.dumps(tables_in(figure.plot)))["Show as a table"],
        h.button(type="button", data_save="svg")["Save as SVG"],
        h.button(type="button", data_save="png")["Save as PNG"],
    ]
    return h.details(".chart-menu")[
        h.summary(aria_label="Table and downloads")["⋯"], h.div[actions]
    ]


def _words(tag: h.Element, markdown: str, rendering: Rendering) -> h.Element:
    """Words that hold a number might give the result away, so they wait for the last step."""
    after = len(rendering.frame.steps) if SLOT.search(markdown) else 0
    return tag(data_after=after)[rendering.text(markdown, inline=True)]
