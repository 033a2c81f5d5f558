"""A lecture as text for an address: the version, a heading and each scene, with dots between.

Each piece has its own number and checksum, so damage to one leaves the others readable.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from zlib import crc32

from selection_lab.kit.course import Course
from selection_lab.teach.lecture import (
    VERSION,
    Lecture,
    Reading,
    assemble,
    require_count,
    require_version,
)
from selection_lab.teach.scene import LectureError, with_query

LONGEST_TEXT = 6000  # nginx and Apache allow about 8,000 for the whole address
PIECE = re.compile(r"([0-9]{1,3})\n(.*)\n(.*)")
HEADING = 0  # the number of the piece that holds the count of scenes and the title


def to_text(lecture: Lecture) -> str:
    """Raises a LectureError if the lecture is past a limit."""
    require_count(len(lecture.scenes))
    fields = [(str(len(lecture.scenes)), lecture.title)]
    fields += [(scene.link, scene.caption) for scene in lecture.scenes]
    text = ".".join([str(VERSION), *(_sealed(i, *pair) for i, pair in enumerate(fields))])
    _require_length(text)
    return text


@lru_cache(maxsize=64)
def from_text(course: Course, text: str) -> Reading:
    _require_length(text)
    version, *pieces = text.strip().split(".")
    if not re.fullmatch("[0-9]{1,3}", version):
        raise LectureError("This is not a lecture's link, or its start is missing.")
    require_version(version)
    written = dict(filter(None, map(_opened, pieces)))
    if not written:
        raise LectureError("The lecture's link is too damaged to read. Ask for it again.")

    faults = []
    stated, title = written.pop(HEADING, ("", ""))
    if re.fullmatch("[0-9]{1,3}", stated):
        count = int(stated)
    else:
        faults.append("The title is damaged in the link, and was left out.")
        count = len(pieces) - 1
    count = max([count, *written])
    require_count(count)
    # A link that is cut off has too few pieces, and loses its scenes from the end.
    whole = max(written, default=0) if len(pieces) <= count else count
    faults += [
        f"Scene {number} is damaged in the link, and was left out."
        for number in range(1, whole + 1)
        if number not in written
    ]
    if whole < count:
        lost = f"scene {count} is" if whole + 1 == count else f"scenes {whole + 1} to {count} are"
        faults.append(f"The link is cut off: {lost} missing.")
    reading = assemble(course, title, written, faults)
    to_text(reading.lecture)  # a mended setting can be longer than the one that was given
    return reading


def outline_link(lecture: Lecture) -> str:
    return f"teach?lecture={to_text(lecture)}"


def play_link(lecture: Lecture, place: int) -> str:
    """The lecture comes last, so that an address which is cut off still opens its scene."""
    query = {"present": "true", "scene": str(place + 1), "lecture": to_text(lecture)}
    return with_query(lecture.scenes[place].link, query)


def _require_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise LectureError(
            f"A lecture may take {LONGEST_TEXT:,} characters of a link, not {len(text):,}. "
            "Shorten its captions, or split it in two."
        )


def _sealed(number: int, first: str, second: str) -> str:
    content = f"{number}\n{first}\n{second}".encode()
    return urlsafe_b64encode(crc32(content).to_bytes(4) + content).decode().rstrip("=")


def _opened(piece: str) -> tuple[int, tuple[str, str]] | None:
    try:
        sealed = urlsafe_b64decode(piece + "==")
        fields = PIECE.fullmatch(sealed[4:].decode())
    except ValueError:
        return None
    if not fields or sealed[:4] != crc32(sealed[4:]).to_bytes(4):
        return None
    return int(fields[1]), (fields[2], fields[3])
