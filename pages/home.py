from html import escape

import streamlit as st

from lessons.catalog import BY_SLUG, COURSE, LESSONS
from lessons.home import IDEA, PICTURE_CAPTION, picture
from pages.shared.markup import markup
from pages.shared.navigation import link_to
from pages.shared.quiz.progress import progress_summary
from selection_lab.kit.binding import still_spec
from selection_lab.kit.lesson import Part
from selection_lab.player.wire import opening


def part_of_the_path(part: Part) -> str:
    tiles = "".join(
        link_to(
            lesson,
            f'<b><i class="number">{number}</i>{escape(lesson.title)}</b>'
            f"<span>{escape(lesson.question)}</span>",
            'class="tile"',
        )
        for number, lesson in enumerate(LESSONS, start=1)
        if lesson.part is part
    )
    return (
        f"<section><header><small>Part {part.number}</small><h2>{escape(part.title)}</h2>"
        f"<p>{escape(part.summary)}</p></header><div>{tiles}</div></section>"
    )


example = opening(BY_SLUG["binary"], "town").rendering
start = link_to(LESSONS[0], "Start with the first lesson", 'class="start"')

with st.container(key="lab-hero"):
    markup(f"<h1>Who gets counted changes what you see.</h1>{example.text(IDEA)}{start}", "idea")
    with st.container(key="lab-hero-picture"):
        spec = still_spec(picture, example.tables)
        st.vega_lite_chart(spec=spec, theme=None, height=300, alt="A town, and its sample")
        markup(example.text(PICTURE_CAPTION), key="hero-caption")
markup(f'<div class="path">{"".join(map(part_of_the_path, COURSE.parts))}</div>', key="path")
progress_summary()
