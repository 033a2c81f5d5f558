"""Our own HTML on the page. Streamlit's `st.html` would strip its MathML."""

import json
from functools import cache

import htpy as h
import streamlit as st

from selection_lab.player.files import script, styles

SCRIPTS = ("address", "reveal", "frames", "live", "figures")


def markup(node: h.Node, key: str) -> None:
    """Show elements. A plain `str` is shown as text."""
    show = st.components.v2.component("markup", js=script("markup"), isolate_styles=False)
    show(data={"html": str(h.fragment[node])}, key=f"lab-{key}")


def load_runtime() -> None:
    """The scripts and styles of every page. They never change, so a browser gets them once."""
    st.components.v2.component("runtime", js=_runtime(), isolate_styles=False)(key="lab-runtime")


@cache
def _runtime() -> str:
    return f"""export default function () {{
  if (document.getElementById("lab-styles")) return;
  const styles = Object.assign(document.createElement("style"), {{ id: "lab-styles" }});
  styles.textContent = {json.dumps(styles())};
  document.head.append(styles);
  {script(*SCRIPTS)}
}}"""
