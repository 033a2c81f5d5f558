"""A case study, in three stages: the story and a guess, the fits, and the truth."""

from html import escape
from typing import Literal

import streamlit as st

from lessons.cases.studies import CASES, Case
from lessons.catalog import BY_SLUG
from pages.shared.lab.display import draw, estimate_cell, fit_headings, table
from pages.shared.markup import button, markup
from selection_core.fitting.fit import Estimate
from selection_lab.analysis.figures import Intervals
from selection_lab.quiz.parsing import Unreadable


def case_tile(case: Case, above: str = "") -> str:
    return (
        f'<a class="tile" href="lab?case={case.id}">{above}<b>{escape(case.title)}</b>'
        f"<span>{escape(case.question)}</span></a>"
    )


def case_page(case: Case) -> None:
    stage = st.query_params.get("show")
    guess = st.session_state.get(f"lab-guessed-{case.id}")
    with st.container(key="lab-column-case"):
        markup(
            '<section class="prose story"><small><a href="lab">The lab</a> · Case study</small>'
            f"<h1>{escape(case.title)}</h1>{case.html('story')}"
            f'<div class="ask">{case.html("ask")}</div></section>',
            key="story",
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
        markup(f'<p class="wrong" role="alert">{escape(guess.message)}</p>', key="unreadable")
        return
    st.session_state[f"lab-guessed-{case.id}"] = guess
    st.query_params["show"] = "fit"
    st.rerun()


def _fits(case: Case, guess: float | None, revealed: bool) -> None:
    def written(estimate: Estimate | None) -> str:
        if estimate is None:
            return ""
        interval = " to ".join(map(case.write, estimate.interval or ()))
        return estimate_cell(case.write(estimate.value), interval)

    marks: dict[Literal["guess", "truth"], float] = {} if guess is None else {"guess": guess}
    if revealed and case.truth is not None:
        marks["truth"] = case.truth
    guessed = (
        "" if guess is None else f'<p role="status">You guessed <b>{case.write(guess)}</b>.</p>'
    )
    rows = [[row.label, written(row.naive), written(row.corrected)] for row in case.study.rows]
    markup(
        f'<section class="prose fits">{guessed}<h2>Naive against corrected</h2>{case.html("fit")}'
        f"{table([case.quantity, *fit_headings()], rows, case.quantity)}</section>",
        key="fits",
    )
    scale = "Share" if case.is_share else "Number"
    draw([*case.study.figures, Intervals(case.quantity, scale, case.study.rows, marks)])
    reveal = button("Is it right?" if case.truth is None else "Reveal the truth", {"show": "truth"})
    truth = f'<section class="prose truth"><h2>The truth</h2>{case.html("truth")}</section>'
    markup(
        f'<div aria-live="polite">{truth}</div>'
        if revealed
        else f'<div class="buttons onward truth-button">{reveal}</div>',
        key="truth",
    )


def _ending(case: Case, revealed: bool) -> str:
    """The credit may name the truth, so until then it is folded away."""
    cases, lesson = list(CASES.values()), BY_SLUG[case.lesson]
    following = cases[(cases.index(case) + 1) % len(cases)]
    return (
        f'<details class="credit" {"open" * revealed}><summary>Source and doubts</summary>'
        f'{case.html("credit")}</details><nav class="neighbors" aria-label="Where next">'
        f'<a class="tile" href="{lesson.slug}"><small>The lesson</small>'
        f"<b>{escape(lesson.title)}</b><span>{escape(lesson.question)}</span></a>"
        f'<a class="tile" href="lab?analysis={case.request.analysis}&amp;data={case.id}">'
        "<small>The full fit</small><b>Open these counts</b><span>With its assumptions, command "
        f"and Python.</span></a>{case_tile(following, '<small>Another case</small>')}</nav>"
    )
