"""Selection Lab: the shell and its routes. Run `selection-lab`, or `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route

from pages.shared.assets import Assets
from pages.shared.frames_route import serve_frames
from pages.shared.warm_up import warming_up

app = st.App(
    Path(__file__).parent / "pages" / "shell.py",
    # Streamlit does not put its base path in front of our routes.
    routes=[Route("/frames", serve_frames), Route("/{base:path}/frames", serve_frames)],
    middleware=[Middleware(Assets)],
    lifespan=warming_up,
)
