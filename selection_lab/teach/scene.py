"""A scene is one stop in a lecture: a lesson at its settings, or a quiz question."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode, urlsplit

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import Lesson, is_setting, quote
from selection_lab.kit.parameters import Settings
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.practice import read_link

LONGEST_CAPTION = 120  # one row on a projector
MODES = ("predict", "pin")  # what a scene keeps of the address, beside the lesson's settings
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class LectureError(ValueError):
    """Its message is plain text for the lecturer."""


@dataclass(frozen=True)
class Scene:
    link: str  # relative to the app's own address
    caption: str  # the lecturer's plain text
    lesson: Lesson = field(compare=False)
    shows: Settings | Variant = field(compare=False)

    @classmethod
    def of_lesson(cls, lesson: Lesson, settings: Settings, address: Mapping[str, str]) -> "Scene":
        modes = {name: address[name] for name in MODES if name in address}
        return cls(with_query(lesson.link(settings), modes), "", lesson, settings)

    @classmethod
    def of_question(cls, variant: Variant) -> "Scene":
        return cls(variant.link, "", variant.lesson, variant)

    def captioned(self, caption: str) -> "Scene":
        return Scene(self.link, one_line(caption), self.lesson, self.shows)

    @property
    def title(self) -> str:
        if isinstance(self.shows, Variant):
            return f"Question: {self.shows.family.title}"
        if len(self.lesson.views) == 1:
            return self.lesson.title
        return f"{self.lesson.title}: {self.lesson.view(self.shows).title}"


def read_scene(course: Course, link: str) -> tuple[Scene, list[str]]:
    """The scene at a whole or relative address, and a notice for each setting that was mended."""
    page, query = split_link(link)
    if page == "practice":
        _, variant, notices = read_link(course, query)
        if not variant:
            raise LectureError(notices[-1] if "question" in query else "It names no question.")
        return Scene.of_question(variant), notices
    if not (lesson := course.by_slug.get(page)):
        raise LectureError(f"There is no lesson {quote(page)}.")
    given = {name: text for name, text in query.items() if is_setting(name)}
    settings, notices = lesson.read(given)
    return Scene.of_lesson(lesson, settings, query), notices


def split_link(link: str) -> tuple[str, dict[str, str]]:
    """The page that an address names, and its query."""
    try:
        parts = urlsplit(one_line(link))
    except ValueError:
        raise LectureError(f"{quote(one_line(link))} is not a link.") from None
    page = parts.path.rstrip("/").rpartition("/")[2]
    return page, dict(parse_qsl(parts.query, keep_blank_values=True))


def with_query(link: str, query: Mapping[str, str]) -> str:
    return f"{link}{'&' if '?' in link else '?'}{urlencode(query)}" if query else link


def one_line(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text).split())
