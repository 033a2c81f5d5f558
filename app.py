"""Selection Lab: the shell and its routes. Run `selection-lab`, or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.routing import Route

from pages.shared.font_route import serve_font
from pages.shared.frames_route import serve_frames
from pages.shared.warm_up import warming_up

ROUTES = {"frames": serve_frames, "math.ttf": serve_font}

app = st.App(
    Path(__file__).parent / "pages" / "shell.py",
    # Streamlit does not put its base path in front of our routes.
    routes=[
        Route(f"{base}/{name}", endpoint)
        for name, endpoint in ROUTES.items()
        for base in ("", "/{base:path}")
    ],
    lifespan=warming_up,
)
