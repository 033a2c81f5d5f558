"""Our own elements on a page. Streamlit's `st.html` would strip their MathML."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import htpy as h
import streamlit as st

from selection_lab.kit.document import html_source
from selection_lab.player.elements import notice
from selection_lab.server.assets import player_folder

MOST_NOTICES = 4


def markup(node: h.Node, key: str, state: object = None) -> None:
    """Show elements. A plain `str` is text. `state` goes to the first element's `receive`."""
    component("markup", f"lab-{key}", {"html": html_source(node), "state": state})


def pressable(node: h.Node, key: str, actions: Mapping[str, Callable[[], None]]) -> None:
    """Elements with `data-press` buttons. Unlike Streamlit's, their labels are never Markdown."""

    def act() -> None:
        if action := actions.get(st.session_state[f"lab-{key}"].get("pressed")):
            action()

    component("pressable", f"lab-{key}", {"html": html_source(node)}, on_pressed_change=act)


def notify(notices: Sequence[str]) -> None:
    markup(notice(notices[:MOST_NOTICES]), key="notices")


def component(name: str, key: str, data: object = None, **callbacks: Any) -> Any:
    """Call the function of this name in the player's components.js, on every run."""
    mount = st.components.v2.component(name, js=_loader(name), isolate_styles=False)
    return mount(key=key, data=data, **callbacks)


def presenting() -> bool:
    return st.query_params.get("present") == "true"


@cache
def _loader(name: str) -> str:
    """A page that outlives an upgrade of the server has the old player, and must load again."""
    return f"""export default async function (component) {{
  const script = document.querySelector("script[src*='static/js/index']").src;
  const main = new URL("../../{player_folder()}/main.js", script).href;
  const loaded = document.getElementById("lab-styles")?.href;
  if (loaded && !loaded.includes("{player_folder()}")) location.reload();
  else return (await import(main)).components.{name}(component);
}}"""
