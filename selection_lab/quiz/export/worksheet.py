"""A worksheet in as many versions as there are variants. The keys follow, on their own pages."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import htpy as h

from selection_lab.kit.document import data_url, document
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.export.picture import HEIGHT, WIDTH, picture_of
from selection_lab.quiz.typesetting import MathML
from selection_lab.quiz.wording import Wording

STYLE = """
.question { break-inside: avoid; margin-bottom: 1.1em }
.question::marker { font-weight: 600 }
.question svg { width: 25em }
.store { display: none }
.room { margin-top: 4.5em }
.blank { display: inline-block; width: 14em; border-bottom: 1px solid }
.at-a-glance { columns: 7em; padding: 0; list-style-position: inside; font-weight: 600 }
.at-a-glance ::marker { color: var(--muted); font-weight: 400 }
"""
SIZE = {"width": WIDTH, "height": HEIGHT}
BLANK = h.span(".blank")


def write(groups: Sequence[Sequence[Variant]]) -> bytes:
    count = max(map(len, groups))
    versions = [[variants[i % len(variants)] for variants in groups] for i in range(count)]
    sheets: list[h.Node] = []
    keys: list[h.Node] = []
    pictures: dict[str, bytes] = {}
    for number, variants in enumerate(versions, start=1):
        version = f", version {number}" if count > 1 else ""
        heading = h.h1[f"Selection Lab worksheet{version}"], h.p["Name ", BLANK]
        sheets.append((heading, _numbered(variants, partial(_question, pictures))))
        keys.append((h.h1[f"Answer key{version}"], _glance(variants), _numbered(variants, _key)))
    pages = [h.section(class_={"new-page": i > 0})[page] for i, page in enumerate(sheets + keys)]
    # Each picture is stored once, however many versions show it.
    images = [
        h.image(SIZE, id=name, href=data_url(png, "image/png")) for name, png in pictures.items()
    ]
    return document("Selection Lab worksheet", (pages, h.svg(".store")[h.defs[images]]), STYLE)


def _numbered(variants: Sequence[Variant], write_one: Callable[[Wording], h.Node]) -> h.Node:
    """The questions under their lessons' titles, numbered straight through."""

    def item(number: int, variant: Variant) -> h.Element:
        return h.li(".question", value=number)[write_one(Wording(variant, MathML()))]

    return [
        (h.h2[lesson.title], h.ol[[item(*pair) for pair in numbered]])
        for lesson, numbered in groupby(enumerate(variants, start=1), lambda pair: pair[1].lesson)
    ]


def _question(pictures: dict[str, bytes], wording: Wording) -> h.Node:
    chart = None
    if picture := picture_of(wording):
        pictures[picture.name] = picture.png
        chart = h.svg(
            SIZE, role="img", aria_label=picture.description, viewBox=f"0 0 {WIDTH} {HEIGHT}"
        )[h.use(href=f"#{picture.name}")]
    return wording.prompt(), chart, wording.options() or h.p(".room")["Answer ", BLANK]


def _glance(variants: Sequence[Variant]) -> h.Element:
    """Only the numbers and letters, to mark a pile of papers from."""

    def key(variant: Variant) -> str:
        answer, wording = variant.question.answer, Wording(variant, MathML())
        return variant.letters[answer] if isinstance(answer, str) else wording.key()

    return h.ol(".at-a-glance")[[h.li[key(variant)] for variant in variants]]


def _key(wording: Wording) -> h.Node:
    source = h.p(".source")[f"In the app: /{wording.variant.link}"]
    return h.p[h.b[wording.key()]], wording.solution(), wording.mistakes(), source
