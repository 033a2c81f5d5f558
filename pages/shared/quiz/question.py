"""One question: asked of a student, or projected for a room."""

import htpy as h
import streamlit as st

from pages.shared.markup import markup
from pages.shared.quiz.progress import attempt
from pages.shared.sharing import share
from selection_lab.kit.binding import following_type
from selection_lab.player.elements import button, notice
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
        markup(h.div(".prose")[h.h3[variant.family.title], wording.prompt()], key="prompt")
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
    leave = button("Leave", {"present": None}, aria_label="Leave presenter mode")
    slips = wording.slips()
    answer = h.div(data_reveal=variant.link)[
        h.p(".keys.muted")["Arrow keys, space or a clicker reveal the answer, then each mistake."],
        h.p(".key", data_after=1)[wording.key()],
        h.ul(".slips")[[h.li(data_after=i)[slip] for i, slip in enumerate(slips, start=2)]],
        h.div(data_after=len(slips) + 1)[_to_lesson(variant, present="true")],
    ]
    with st.container(key="lab-projected"):
        with st.container(horizontal=True, vertical_alignment="center", key="lab-projected-top"):
            markup(h.h1[variant.family.title], key="projected-title")
            markup(h.div(".buttons")[another, leave], key="projected-tools")
            share(variant.lesson, variant)
        markup((wording.prompt(), wording.options()), key="projected-prompt")
        _chart(wording)
        markup(answer, key="projected-answer")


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


def _told(wording: Wording, mark: Mark | Unreadable, is_new: bool) -> h.Node:
    if isinstance(mark, Unreadable):
        return notice([mark.message])
    right = mark is Outcome.RIGHT
    return h.div(
        f".notice.marked.{'hit' if right else 'miss'}",
        role="alert",
        data_attempt=is_new and attempt(wording.variant, right),
    )[h.b[verdict(mark)], wording.block(remark(mark))]


def _help(wording: Wording) -> h.Node:
    variant = wording.variant
    # With the link in it, each variant's markup is new, and so starts folded.
    return h.div(".prose.help", data_for=variant.link)[
        h.details[h.summary["Hint"], wording.block(variant.question.hint)],
        h.details[h.summary["Worked solution"], h.p(".key")[wording.key()], wording.solution()],
        _to_lesson(variant),
    ]


def _to_lesson(variant: Variant, **query: str) -> h.Node:
    link = variant.lesson_link
    return link and h.p[h.a(href=with_query(link, query))["Open the lesson at these numbers"]]


def _chart(wording: Wording) -> None:
    with st.container(key="lab-question-chart"):
        if chart := wording.chart():
            spec, description = chart
            st.vega_lite_chart(
                spec=following_type(spec), theme=None, width="stretch", height="stretch"
            )
            markup(h.p(".spoken-only")[f"Chart: {description}"], key="chart-description")
