"""Markup that progress.js fills in, after `load_storage`. The server never sees progress."""

import json
from functools import cache
from html import escape

from lessons.catalog import COURSE
from pages.shared.markup import markup
from pages.shared.storage import load_storage
from selection_lab.kit.lesson import Lesson
from selection_lab.quiz.bank import VARIANTS, Variant, families
from selection_lab.quiz.practice import Topic, Topics

TOPICS = Topics(COURSE)

LEGEND = (
    '<span class="standings legend muted" aria-hidden="true"><i data-standing="solved"></i>solved'
    '<i data-standing="missed"></i>to try again<i></i>not tried</span>'
)


def progress_summary() -> None:
    load_storage()
    markup(_summary(), key="progress")


def attempt(variant: Variant, right: bool) -> str:
    """An attribute that has the browser record this answer."""
    data = {"id": variant.family.id, "variant": variant.number, "right": right}
    return f'data-attempt="{escape(json.dumps(data))}"'


def next_link(topic: Topic, current: Variant | None, label: str, attributes: str = "") -> str:
    """A link to the topic's next question: missed ones first, then new ones."""
    data = {
        "topic": topic.name,
        "queue": topic.mixed(),
        "current": current and current.family.id,
        "variants": VARIANTS,
    }
    return f'<a class="action" data-next="{escape(json.dumps(data))}" {attributes}>{label}</a>'


def tally(topic: Topic) -> str:
    return f'<span class="muted" data-tally="{" ".join(topic.mixed())}"></span>'


def marks(lesson: Lesson) -> str:
    """A mark for each family, which says whether it is solved, missed or new."""
    each = (
        f'<i role="img" data-family="{family.id}" data-title="{escape(family.title)}"></i>'
        for family in families(lesson)
    )
    return f'<span class="standings">{"".join(each)}</span>'


@cache
def _summary() -> str:
    parts = "".join(
        f"<div><b>{escape(part.title)}</b>"
        + "".join(
            f'<p><a href="practice?topic={each.slug}">{escape(each.title)}</a>{marks(each)}</p>'
            for each in part.lessons
        )
        + "</div>"
        for part in TOPICS.parts
    )
    return (
        f'<section class="progress"><header><h2>Your progress</h2>{tally(TOPICS.everything)}'
        f'{LEGEND}</header><div class="by-part">{parts}</div><div class="buttons">'
        '<a class="action" href="practice">Practice</a>'
        '<button type="button" data-reset>Reset progress</button>'
        '<span class="muted">Progress is kept only in this browser.</span></div></section>'
    )
