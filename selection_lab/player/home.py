"""The front page: the idea, a way in, and the path through the course."""

from collections.abc import Mapping

import htpy as h

from selection_lab.kit.binding import still_spec
from selection_lab.kit.course import Course
from selection_lab.kit.guide import card_link
from selection_lab.kit.lesson import Part
from selection_lab.kit.render import render
from selection_lab.kit.view import Figure
from selection_lab.player.figures import chart
from selection_lab.player.navigation import guide_tile


def front_page(
    course: Course, headline: str, idea: str, picture: Figure, link: Mapping[str, str]
) -> h.Node:
    """Its numbers are the first lesson's at `link`. `places.js` offers to continue instead."""
    first = course.lessons[0]
    example = render(first, first.read(link)[0])
    figure = h.figure[
        chart(still_spec(picture.plot, example.tables), picture.title),
        h.figcaption[example.text(picture.caption, inline=True)],
    ]
    start = h.a(".start", href=card_link(first), data_continue=True)["Start with the first lesson"]
    hero = h.div(".hero")[h.h1[headline], figure, h.div(".idea")[example.text(idea), start]]
    return hero, h.div(".path")[[_part(course, part) for part in course.parts]]


def _part(course: Course, part: Part) -> h.Element:
    tiles = [
        guide_tile(each, (h.i(".number")[course.number(each)], each.title))
        for each in course.parts[part]
    ]
    heading = h.header[h.small[f"Part {part.number}"], h.h2[part.title], h.p[part.summary]]
    return h.section[heading, h.div[tiles]]
