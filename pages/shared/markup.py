"""Our own HTML on the page. Streamlit's `st.html` would strip its MathML."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape

import streamlit as st

from selection_lab.player.files import script, styles

SCRIPTS = ("address", "reveal", "frames", "live", "figures")


def markup(html: str, key: str) -> None:
    """Show trusted HTML. Whatever a user wrote must have been through `html.escape`."""
    show = st.components.v2.component("markup", js=script("markup"), isolate_styles=False)
    show(data={"html": html}, key=f"lab-{key}")


def load_runtime() -> None:
    """The scripts and styles of every page. They never change, so a browser gets them once."""
    st.components.v2.component("runtime", js=_runtime(), isolate_styles=False)(key="lab-runtime")


def button(label: str, changes: Mapping[str, str | None], attributes: str = "") -> str:
    """A button that changes these names in the address, or removes those set to None."""
    data = escape(json.dumps(changes))
    return f'<button type="button" data-set="{data}" {attributes}>{label}</button>'


def notice(lines: Sequence[str]) -> str:
    """Plain-text messages that a screen reader announces, or nothing if there are none."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return f'<div class="notice" role="alert">{paragraphs}</div>' if lines else ""


def pressed(is_on: bool) -> str:
    return f'aria-pressed="{str(is_on).lower()}"'


@cache
def _runtime() -> str:
    return f"""export default function () {{
  if (document.getElementById("lab-styles")) return;
  const styles = Object.assign(document.createElement("style"), {{ id: "lab-styles" }});
  styles.textContent = {json.dumps(styles())};
  document.head.append(styles);
  {script(*SCRIPTS)}
}}"""
