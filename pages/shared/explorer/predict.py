"""Predict first: hide the result, take a guess, then show the two together."""

import htpy as h
import streamlit as st

from pages.shared.markup import markup
from selection_lab.kit.numbers import show
from selection_lab.kit.render import Rendering
from selection_lab.kit.view import View
from selection_lab.quiz.parsing import Unreadable, read_number

VERDICT = "lab-prediction"


def predicting() -> bool:
    return st.query_params.get("predict") == "true"


def predict(view: View, rendering: Rendering) -> bool:
    """Ask for a guess if the address says so. Returns whether the result is still held back."""
    asked, verdict = st.session_state.pop(VERDICT, (None, ""))
    if not predicting():
        return False
    question = rendering.text(view.ask, inline=True)
    if asked != view.ask:
        verdict = _ask(question, rendering.slots[view.result])
        if not verdict:
            return True
        st.session_state[VERDICT] = (view.ask, verdict)
        st.rerun()
    st.session_state[VERDICT] = (asked, verdict)
    markup(h.p(".verdict", role="status")[verdict], key="verdict")
    return False


def _ask(question: str, result: str) -> h.Node:
    with st.form("lab-guess-form", border=False), st.container(key="lab-guess"):
        markup(h.p[h.b["Predict."], " ", question], key="ask")
        typed = st.text_input(
            "Your guess", placeholder="Your guess", label_visibility="collapsed", width=140
        )
        if not st.form_submit_button("Reveal"):
            return ""
        guess = read_number(typed)
        if isinstance(guess, Unreadable):
            markup(h.p(".wrong", role="alert")[guess.message], key="unreadable")
            return ""
    return "You guessed ", h.b[show(guess)], ". The result was ", h.b(".q")[result], "."
