"""Read a lesson as a student would see it at a link."""

import re
from html import unescape

from lessons.catalog import BY_SLUG
from selection_lab.kit.render import render


def rendered(slug, **link):
    lesson = BY_SLUG[slug]
    settings, notices = lesson.read({name: str(value) for name, value in link.items()})
    assert notices == []
    return render(lesson, settings)


def words(html):
    return unescape(re.sub(r"<[^>]+>", "", html)).strip()


def sentence(slug, **link):
    return words(rendered(slug, **link).html("sentence"))
