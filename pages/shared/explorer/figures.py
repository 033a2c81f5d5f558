"""A view's charts and panels."""

import json
import re
from html import escape, unescape

import streamlit as st

from pages.shared.markup import markup
from selection_lab.kit.binding import live_spec, tables_in
from selection_lab.kit.notation import SLOT, typeset
from selection_lab.kit.render import Rendering
from selection_lab.kit.view import Figure, View

MENU = (
    '<details class="chart-menu"><summary aria-label="Table and downloads">⋯</summary><div>'
    '<button type="button" data-table="{tables}">Show as a table</button>'
    '<button type="button" data-save="svg">Save as SVG</button>'
    '<button type="button" data-save="png">Save as PNG</button></div></details>'
)


def figures(view: View, rendering: Rendering, key: str, ghost: bool) -> None:
    for number, figure in enumerate(view.figures):
        name = f"figure-{number}"
        head = f"<style>.st-key-lab-{name}{{flex-grow:{10 * figure.width}!important}}</style>"
        title = _words("h2", figure.title, rendering)
        with st.container(key=f"lab-{name}"):
            if isinstance(figure, Figure):
                menu = MENU.format(tables=escape(json.dumps(tables_in(figure.plot))))
                caption = _words("p", figure.caption, rendering)
                html = f'<header>{title}{menu}</header><div class="caption">{caption}</div>'
                markup(head + html, key=f"words-{number}")
                spec = live_spec(figure.plot, key, ghost)
                st.vega_lite_chart(
                    spec=spec, theme=None, width="stretch", height="stretch", alt=_spoken(figure)
                )
            else:
                panel = region("div", figure.name, rendering, figure.after)
                html = f'<header>{title}</header><div class="panel">{panel}</div>'
                markup(head + html, key=f"words-{number}")


def _spoken(figure: Figure) -> str:
    """The title as a screen reader should say it, without markup or numbers that move."""
    return unescape(re.sub(r"<[^>]+>", "", typeset(figure.title, inline=True)))


def region(tag: str, name: str, rendering: Rendering, after: int) -> str:
    """An element that follows the frame, and stays hidden until step `after` is revealed."""
    template = rendering.regions[name].id
    return (
        f'<{tag} data-region="{name}" data-template="{template}" data-after="{after}">'
        f"{rendering.html(name)}</{tag}>"
    )


def _words(tag: str, markdown: str, rendering: Rendering) -> str:
    """Words that hold a number might give the result away, so they wait for the last step."""
    after = len(rendering.frame.steps) if SLOT.search(markdown) else 0
    return f'<{tag} data-after="{after}">{rendering.text(markdown, inline=True)}</{tag}>'
