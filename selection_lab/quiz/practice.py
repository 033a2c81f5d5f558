"""What a practice link asks for: a topic, and one question."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import Lesson, quote
from selection_lab.quiz.bank import VARIANTS, Variant, families, find


@dataclass(frozen=True)
class Topic:
    name: str  # in the link
    title: str
    lessons: Sequence[Lesson]

    def mixed(self) -> list[str]:
        """The ids of its families, with the lessons taking turns."""
        rounds = zip_longest(*map(families, self.lessons))
        return [family.id for turns in rounds for family in turns if family]


class Topics:
    """What a student can choose to practice."""

    def __init__(self, course: Course) -> None:
        self.everything = Topic("all", "Everything", course.lessons)
        self.parts = [
            Topic(f"part-{part.number}", part.title, lessons)
            for part, lessons in course.parts.items()
        ]
        self.lessons = [Topic(each.slug, each.title, [each]) for each in course.lessons]
        self.named = {each.name: each for each in (self.everything, *self.parts, *self.lessons)}


def read_link(course: Course, link: Mapping[str, str]) -> tuple[Topic, Variant | None, list[str]]:
    """The topic, the question if the link names one, and a plain-text notice for each fault."""
    topics, notices = Topics(course), []
    name = link.get("topic", topics.everything.name)
    if name not in topics.named:
        notices.append(f"There is no topic {quote(name)}, so questions come from every lesson.")
    topic = topics.named.get(name, topics.everything)
    if "question" not in link:
        return topic, None, notices
    found = find(course, link["question"])
    if not found:
        return topic, None, [*notices, f"There is no question {quote(link['question'])}."]
    number = link.get("variant", "0")
    if not re.fullmatch("[0-9]{1,9}", number) or int(number) >= VARIANTS:
        notices.append(
            f"The link gave variant = {quote(number)}, but a variant is a whole number "
            f"from 0 to {VARIANTS - 1}. Using 0."
        )
        number = "0"
    return topic, Variant.of(*found, int(number)), notices
