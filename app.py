"""Selection Lab: the shell and its routes. Run `selection-lab`, or `streamlit run app.py`."""

from functools import partial
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route

from lessons.catalog import COURSE
from selection_lab.server.assets import Assets
from selection_lab.server.frames import serve_frames
from selection_lab.server.warm_up import warming_up

frames = partial(serve_frames, COURSE)
app = st.App(
    Path(__file__).parent / "pages" / "shell.py",
    # Streamlit does not put its base path in front of our routes.
    routes=[Route("/frames", frames), Route("/{base:path}/frames", frames)],
    middleware=[Middleware(Assets)],
    lifespan=partial(warming_up, COURSE),
)
