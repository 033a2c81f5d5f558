"""One question: asked of a student, or projected for a room."""

from html import escape

import streamlit as st

from pages.shared.markup import button, markup, notice
from pages.shared.quiz.progress import attempt
from pages.shared.sharing import share
from selection_lab.kit.binding import following_type
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.feedback import remark, verdict
from selection_lab.quiz.marking import Mark, Outcome, mark_choice, mark_number
from selection_lab.quiz.parsing import Unreadable, read_number
from selection_lab.quiz.question import ChoiceQuestion, NumericQuestion
from selection_lab.quiz.typesetting import MathML, ordinary_markdown
from selection_lab.quiz.wording import Wording
from selection_lab.teach.scene import with_query

LABEL = "Your answer"


def ask(variant: Variant) -> None:
    wording, question = Wording(variant, MathML()), variant.question
    key = f"lab-response-{variant.family.id}-{variant.number}"
    with st.container(key="lab-question"):
        title = f"<h3>{escape(variant.family.title)}</h3>"
        markup(f'<div class="prose">{title}{wording.prompt()}</div>', key="prompt")
        _chart(wording)
        # A form's field holds what was last submitted, so a verdict needs no state on the server.
        with st.form(f"{key}-form", border=False), st.container(key="lab-reply"):
            if isinstance(question, NumericQuestion):
                mark = _typed(question, key)
            else:
                mark = _chosen(variant, question, key)
            submitted = st.form_submit_button("Check", type="primary")
        is_blank = not st.session_state[key]
        markup("" if is_blank and not submitted else _told(wording, mark, submitted), key="told")
        markup(_help(wording), key="help")


def project(variant: Variant) -> None:
    """The keys reveal the answer, and then each mistake."""
    wording = Wording(variant, MathML())
    another = button("Another variant", {"variant": str(variant.another().number)})
    leave = button("Leave", {"present": None}, 'aria-label="Leave presenter mode"')
    slips = wording.slips()
    items = "".join(f'<li data-after="{i}">{slip}</li>' for i, slip in enumerate(slips, start=2))
    with st.container(key="lab-projected"):
        with st.container(horizontal=True, vertical_alignment="center", key="lab-projected-top"):
            markup(f"<h1>{escape(variant.family.title)}</h1>", key="projected-title")
            markup(f'<div class="buttons">{another}{leave}</div>', key="projected-tools")
            share(variant.lesson, variant)
        markup(wording.prompt() + wording.options(), key="projected-prompt")
        _chart(wording)
        markup(
            f'<div data-reveal="{variant.link}"><p class="keys muted">Arrow keys, space or a '
            "clicker reveal the answer, then each mistake.</p>"
            f'<p class="key" data-after="1">{wording.key()}</p><ul class="slips">{items}</ul>'
            f'<div data-after="{len(slips) + 1}">{_to_lesson(variant, present="true")}</div></div>',
            key="projected-answer",
        )


def _typed(question: NumericQuestion, key: str) -> Mark | Unreadable:
    number = read_number(st.text_input(LABEL, key=key, autocomplete="off", width=200))
    return number if isinstance(number, Unreadable) else mark_number(question, number)


def _chosen(variant: Variant, question: ChoiceQuestion, key: str) -> Mark | Unreadable:
    """The options have the letters that a projector shows."""
    option = st.radio(
        LABEL,
        variant.letters,
        index=None,
        format_func=lambda text: (
            f"**{variant.letters[text]}.** {ordinary_markdown(text, variant.slot)}"
        ),
        key=key,
        width="stretch",
    )
    return mark_choice(question, option) if option else Unreadable("Choose an option first.")


def _told(wording: Wording, mark: Mark | Unreadable, is_new: bool) -> str:
    if isinstance(mark, Unreadable):
        return notice([mark.message])
    right = mark is Outcome.RIGHT
    record = attempt(wording.variant, right) if is_new else ""
    return (
        f'<div class="notice marked {"hit" if right else "miss"}" role="alert" {record}>'
        f"<b>{verdict(mark)}</b>{wording.block(remark(mark))}</div>"
    )


def _help(wording: Wording) -> str:
    variant = wording.variant
    # With the link in it, each variant's markup is new, and so starts folded.
    return (
        f'<div class="prose help" data-for="{variant.link}">'
        f"<details><summary>Hint</summary>{wording.block(variant.question.hint)}</details>"
        f'<details><summary>Worked solution</summary><p class="key">{wording.key()}</p>'
        f"{wording.solution()}</details>{_to_lesson(variant)}</div>"
    )


def _to_lesson(variant: Variant, **query: str) -> str:
    if not variant.lesson_link:
        return ""
    link = with_query(variant.lesson_link, query)
    return f'<p><a href="{escape(link)}">Open the lesson at these numbers</a></p>'


def _chart(wording: Wording) -> None:
    with st.container(key="lab-question-chart"):
        if chart := wording.chart():
            spec, description = chart
            st.vega_lite_chart(
                spec=following_type(spec), theme=None, width="stretch", height="stretch"
            )
            markup(f'<p class="spoken-only">Chart: {description}</p>', key="chart-description")
