"""A lecture as a JSON file, which a lecturer can keep and edit."""

import json
from typing import Any

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import quote
from selection_lab.teach.lecture import (
    VERSION,
    Lecture,
    Reading,
    assemble,
    require_count,
    require_version,
)
from selection_lab.teach.link import to_text
from selection_lab.teach.scene import LectureError, one_line

FORMAT = "selection-lab-lecture"
LARGEST_FILE = 100_000  # bytes


def to_file(lecture: Lecture) -> bytes:
    scenes = [{"link": scene.link, "caption": scene.caption} for scene in lecture.scenes]
    whole = {"format": FORMAT, "version": VERSION, "title": lecture.title, "scenes": scenes}
    return f"{json.dumps(whole, indent=2, ensure_ascii=False)}\n".encode()


def from_file(course: Course, content: bytes) -> Reading:
    whole = _parsed(content)
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise LectureError(f'This is not a lecture file: it lacks "format": "{FORMAT}".')
    version, title, entries = whole.get("version"), whole.get("title") or "", whole.get("scenes")
    if not isinstance(version, int | float | str):
        raise LectureError(f'The file lacks "version": {VERSION}.')
    require_version(one_line(str(version)).removesuffix(".0"))
    if not isinstance(entries, list) or not isinstance(title, str):
        raise LectureError('In a lecture file, "title" must be text and "scenes" must be a list.')
    require_count(len(entries))

    written = {}
    faults = _strays("The file", whole, {"format", "version", "title", "scenes"})
    for number, entry in enumerate(entries, start=1):
        fields = entry if isinstance(entry, dict) else {}
        link, caption = fields.get("link"), fields.get("caption") or ""
        if isinstance(link, str) and isinstance(caption, str):
            written[number] = link, caption
            faults += _strays(f"Scene {number}", fields, {"link", "caption"})
        else:
            faults.append(f'Scene {number} was left out. Its "link" and "caption" must be text.')
    reading = assemble(course, title, written, faults)
    to_text(reading.lecture)  # it can be played only if it fits in a link
    return reading


def _parsed(content: bytes) -> Any:
    if len(content) > LARGEST_FILE:
        raise LectureError(f"A lecture file is at most {LARGEST_FILE // 1000} kB. This is larger.")
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise LectureError(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except UnicodeDecodeError:
        raise LectureError("The file is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError):
        raise LectureError("This is not a lecture file: it is too deep or too long.") from None


def _strays(owner: str, fields: dict[str, Any], known: set[str]) -> list[str]:
    """A misspelled name would otherwise lose its text without a word."""
    unknown = [name for name in fields if name not in known]
    return [f"{owner} has an unknown field {quote(one_line(name))}." for name in unknown[:1]]
