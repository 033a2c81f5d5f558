"""A lecture is a title and scenes in order. Each edit makes a new one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from selection_lab.kit.course import Course
from selection_lab.kit.lesson import quote
from selection_lab.teach.scene import LONGEST_CAPTION, LectureError, Scene, one_line, read_scene

VERSION = 1
MOST_SCENES = 40
LONGEST_TITLE = 80


@dataclass(frozen=True)
class Lecture:
    title: str = ""  # the lecturer's plain text
    scenes: tuple[Scene, ...] = ()

    @property
    def name(self) -> str:
        return self.title or "Untitled lecture"

    def titled(self, title: str) -> "Lecture":
        return Lecture(one_line(title), self.scenes)

    def extended(self, other: "Lecture") -> "Lecture":
        return Lecture(self.title or other.title, self.scenes + other.scenes)

    def replaced(self, place: int, *scenes: Scene) -> "Lecture":
        """With any number of scenes for the one at `place`. Past the end, they are added."""
        return Lecture(self.title, (*self.scenes[:place], *scenes, *self.scenes[place + 1 :]))

    def swapped(self, place: int) -> "Lecture":
        """With the scene at `place` and the next one in each other's places."""
        pair = self.scenes[place : place + 2]
        return Lecture(self.title, (*self.scenes[:place], *pair[::-1], *self.scenes[place + 2 :]))


@dataclass(frozen=True)
class Reading:
    """What could be kept of a link or a file."""

    lecture: Lecture
    numbers: Sequence[int]  # what each scene's number was, before any were lost
    notices: Sequence[str]  # plain text


def assemble(
    course: Course, title: str, written: Mapping[int, tuple[str, str]], faults: Sequence[str]
) -> Reading:
    """Read each numbered link and caption. A scene that is wrong costs no other."""
    notices = list(faults)

    def shortened(text: str, longest: int, name: str) -> str:
        text = one_line(text)
        if len(text) > longest:
            notices.append(f"{name} was cut to {longest} characters.")
        return text[:longest].rstrip()

    title = shortened(title, LONGEST_TITLE, "The title")
    scenes = {}
    for number, (link, caption) in sorted(written.items()):
        try:
            scene, mended = read_scene(course, link)
        except LectureError as error:
            notices.append(f"Scene {number} was left out. {error}")
            continue
        notices += [f"Scene {number}: {notice}" for notice in mended]
        caption = shortened(caption, LONGEST_CAPTION, f"The caption of scene {number}")
        scenes[number] = scene.captioned(caption)
    return Reading(Lecture(title, tuple(scenes.values())), tuple(scenes), tuple(notices))


def require_version(version: str) -> None:
    if version != str(VERSION):
        raise LectureError(
            f"This lecture is in format version {quote(version)}, and this Selection Lab reads "
            f"version {VERSION}. Open it with a newer release."
        )


def require_count(count: int) -> None:
    if count > MOST_SCENES:
        raise LectureError(
            f"A lecture holds at most {MOST_SCENES} scenes, not {count:,}. Split it in two."
        )
