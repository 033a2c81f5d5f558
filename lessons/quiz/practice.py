"""What a practice link asks for: a topic, and one question."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from lessons.catalog import LESSONS, PARTS
from lessons.kit.lesson import Lesson, quote
from lessons.quiz.bank import VARIANTS, Variant, families, find


@dataclass(frozen=True)
class Topic:
    name: str  # in the link
    title: str
    lessons: Sequence[Lesson]

    def mixed(self) -> list[str]:
        """The ids of its families, with the lessons taking turns."""
        rounds = zip_longest(*map(families, self.lessons))
        return [family.id for turns in rounds for family in turns if family]


EVERYTHING = Topic("all", "Everything", LESSONS)
BY_PART = [
    Topic(f"part-{part.number}", part.title, [each for each in LESSONS if each.part is part])
    for part in PARTS
]
BY_LESSON = [Topic(lesson.slug, lesson.title, [lesson]) for lesson in LESSONS]
TOPICS = {topic.name: topic for topic in (EVERYTHING, *BY_PART, *BY_LESSON)}


def read_link(link: Mapping[str, str]) -> tuple[Topic, Variant | None, list[str]]:
    """The topic, the question if the link names one, and a plain-text notice for each fault."""
    notices = []
    name = link.get("topic", EVERYTHING.name)
    if name not in TOPICS:
        notices.append(f"There is no topic {quote(name)}, so questions come from every lesson.")
    topic = TOPICS.get(name, EVERYTHING)
    if "question" not in link:
        return topic, None, notices
    found = find(link["question"])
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
