import htpy as h

from lessons.catalog import BY_SLUG, COURSE, LESSONS
from lessons.home import IDEA, PICTURE_CAPTION, picture
from pages.shared.markup import markup
from selection_lab.kit.binding import still_spec
from selection_lab.kit.lesson import Part
from selection_lab.player.elements import tile
from selection_lab.player.figures import chart
from selection_lab.player.progress import summary
from selection_lab.player.wire import opening


def part_of_the_path(part: Part) -> h.Element:
    tiles = [
        tile(
            each.slug,
            (h.i(".number")[COURSE.number(each)], each.title),
            each.question,
            data_resume=True,
        )
        for each in COURSE.parts[part]
    ]
    heading = h.header[h.small[f"Part {part.number}"], h.h2[part.title], h.p[part.summary]]
    return h.section[heading, h.div[tiles]]


example = opening(BY_SLUG["binary"], "town").rendering
start = h.a(".start", href=LESSONS[0].slug, data_resume=True)["Start with the first lesson"]

idea = h.div(".idea")[h.h1["Who gets counted changes what you see."], example.text(IDEA), start]
town = chart(still_spec(picture, example.tables), "A town, and its sample")
hero = h.div(".hero")[idea, h.figure[town, h.figcaption[example.text(PICTURE_CAPTION)]]]
markup((hero, h.div(".path")[map(part_of_the_path, COURSE.parts)], summary(COURSE)), key="home")
