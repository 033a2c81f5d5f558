"""The questions as a file for Moodle, for Canvas, or for a printer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from selection_lab.kit.lesson import Lesson
from selection_lab.quiz.bank import VARIANTS, Variant, distinct_variants, families
from selection_lab.quiz.draws import scramble
from selection_lab.quiz.export import canvas, moodle, worksheet

DEFAULT_COUNT = 5
MOST_VARIANTS = 100


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    media_type: str
    write: Callable[[Sequence[Sequence[Variant]]], bytes]  # from each family's variants


FORMATS = {
    "moodle": Format("Moodle XML", ".xml", "application/xml", moodle.write),
    "canvas": Format("Canvas QTI", ".zip", "application/zip", canvas.write),
    "html": Format("Printable worksheet", ".html", "text/html", worksheet.write),
}


def export(format: str, lessons: Sequence[Lesson], count: int, seed: int) -> bytes:
    """Up to `count` different variants of each family. The same seed gives the same bytes."""
    groups = [
        list(distinct_variants(lesson, family, scramble(family.id, seed) % VARIANTS, count))
        for lesson in lessons
        for family in families(lesson)
    ]
    return FORMATS[format].write(groups)
