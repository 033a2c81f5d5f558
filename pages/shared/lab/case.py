"""A case study, in three stages: the story and a guess, the fits, and the truth."""

from typing import Literal

import htpy as h
import streamlit as st

from lessons.cases.studies import CASES
from lessons.catalog import BY_SLUG
from pages.shared.lab.display import draw
from pages.shared.markup import markup
from selection_core.fitting.fit import Estimate
from selection_lab.analysis.case import Case
from selection_lab.analysis.figures import Intervals
from selection_lab.analysis.report import FIT_HEADINGS, estimate_cell, sheet
from selection_lab.player.elements import button, tile
from selection_lab.quiz.parsing import Unreadable


def case_tile(case: Case, above: str = "") -> h.Node:
    return tile(f"lab?case={case.id}", case.title, case.question, above)


def case_page(case: Case) -> None:
    stage = st.query_params.get("show")
    guess = st.session_state.get(f"lab-guessed-{case.id}")
    with st.container(key="lab-column-case"):
        trail = h.small[h.a(href="lab")["The lab"], " · Case study"]
        ask = h.div(".ask")[case.html("ask")]
        markup(
            h.section(".prose.story")[trail, h.h1[case.title], case.html("story"), ask], key="story"
        )
        if stage in ("fit", "truth"):
            _fits(case, guess, revealed=stage == "truth")
        else:
            _ask(case)
        markup(_ending(case, revealed=stage == "truth"), key="credit")


def _ask(case: Case) -> None:
    with st.form(f"lab-case-{case.id}", border=False), st.container(key="lab-guess"):
        typed = st.text_input(
            "Your guess", placeholder="Your guess", label_visibility="collapsed", width=140
        )
        submitted = st.form_submit_button("Compare with the fits")
        markup(button("Skip the guess", {"show": "fit"}), key="skip")
    if not submitted:
        return
    guess = case.read_guess(typed)
    if isinstance(guess, Unreadable):
        markup(h.p(".wrong", role="alert")[guess.message], key="unreadable")
        return
    st.session_state[f"lab-guessed-{case.id}"] = guess
    st.query_params["show"] = "fit"
    st.rerun()


def _fits(case: Case, guess: float | None, revealed: bool) -> None:
    def written(estimate: Estimate | None) -> h.Node:
        if estimate is None:
            return None
        interval = " to ".join(map(case.write, estimate.interval or ()))
        return estimate_cell(case.write(estimate.value), interval)

    marks: dict[Literal["guess", "truth"], float] = {} if guess is None else {"guess": guess}
    if revealed and case.truth is not None:
        marks["truth"] = case.truth
    rows = [[row.label, written(row.naive), written(row.corrected)] for row in case.study.rows]
    fits = h.section(".prose.fits")[
        guess is not None and h.p(role="status")["You guessed ", h.b[case.write(guess)], "."],
        h.h2["Naive against corrected"],
        case.html("fit"),
        sheet([case.quantity, *FIT_HEADINGS], rows, case.quantity),
    ]
    markup(fits, key="fits")
    scale = "Share" if case.is_share else "Number"
    draw([*case.study.figures, Intervals(case.quantity, scale, case.study.rows, marks)])
    reveal = button("Is it right?" if case.truth is None else "Reveal the truth", {"show": "truth"})
    if revealed:
        truth = h.section(".prose.truth")[h.h2["The truth"], case.html("truth")]
        markup(h.div(aria_live="polite")[truth], key="truth")
    else:
        markup(h.div(".buttons.onward.truth-button")[reveal], key="truth")


def _ending(case: Case, revealed: bool) -> h.Node:
    """The credit may name the truth, so until then it is folded away."""
    cases, lesson = list(CASES.values()), BY_SLUG[case.lesson]
    following = cases[(cases.index(case) + 1) % len(cases)]
    full_fit = f"lab?analysis={case.example.request.analysis}&data={case.id}"
    offer = "With its assumptions, command and Python."
    return [
        h.details(".credit", open=revealed)[h.summary["Source and doubts"], case.html("credit")],
        h.nav(".neighbors", aria_label="Where next")[
            tile(lesson.slug, lesson.title, lesson.question, "The lesson"),
            tile(full_fit, "Open these counts", offer, "The full fit"),
            case_tile(following, "Another case"),
        ],
    ]
