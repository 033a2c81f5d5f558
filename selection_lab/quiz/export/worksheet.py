"""A worksheet in as many versions as there are variants. The keys follow, on their own pages."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import groupby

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
SIZE = f'width="{WIDTH}" height="{HEIGHT}"'
BLANK = '<span class="blank"></span>'


def write(groups: Sequence[Sequence[Variant]]) -> bytes:
    count = max(map(len, groups))
    versions = [[variants[i % len(variants)] for variants in groups] for i in range(count)]
    sheets, keys = [], []
    pictures: dict[str, bytes] = {}
    for number, variants in enumerate(versions, start=1):
        version = f", version {number}" if count > 1 else ""
        heading = f"<h1>Selection Lab worksheet{version}</h1><p>Name {BLANK}</p>"
        sheets.append(heading + _numbered(variants, partial(_question, pictures)))
        keys.append(f"<h1>Answer key{version}</h1>{_glance(variants)}{_numbered(variants, _key)}")
    first, *others = sheets + keys
    pages = "".join(f'\n<section class="new-page">{page}</section>' for page in others)
    # Each picture is stored once, however many versions show it.
    images = "".join(
        f'<image id="{name}" {SIZE} href="{data_url(png, "image/png")}"/>'
        for name, png in pictures.items()
    )
    body = f'<section>{first}</section>{pages}<svg class="store"><defs>{images}</defs></svg>'
    return document("Selection Lab worksheet", body, STYLE).encode()


def _numbered(variants: Sequence[Variant], write_one: Callable[[Wording], str]) -> str:
    """The questions under their lessons' titles, numbered straight through."""
    html = ""
    for lesson, numbered in groupby(enumerate(variants, start=1), lambda pair: pair[1].lesson):
        items = (
            f'<li class="question" value="{number}">{write_one(Wording(variant, MathML()))}</li>'
            for number, variant in numbered
        )
        html += f"<h2>{escape(lesson.title)}</h2><ol>{''.join(items)}</ol>"
    return html


def _question(pictures: dict[str, bytes], wording: Wording) -> str:
    chart = ""
    if picture := picture_of(wording):
        pictures[picture.name] = picture.png
        chart = (
            f'<svg role="img" aria-label="{picture.description}" {SIZE} '
            f'viewBox="0 0 {WIDTH} {HEIGHT}"><use href="#{picture.name}"/></svg>'
        )
    return wording.prompt() + chart + (wording.options() or f'<p class="room">Answer {BLANK}</p>')


def _glance(variants: Sequence[Variant]) -> str:
    """Only the numbers and letters, to mark a pile of papers from."""
    items = ""
    for variant in variants:
        answer, wording = variant.question.answer, Wording(variant, MathML())
        key = variant.letters[answer] if isinstance(answer, str) else wording.key()
        items += f"<li>{key}</li>"
    return f'<ol class="at-a-glance">{items}</ol>'


def _key(wording: Wording) -> str:
    return (
        f"<p><b>{wording.key()}</b></p>{wording.solution()}{wording.mistakes()}"
        f'<p class="source">In the app: /{escape(wording.variant.link)}</p>'
    )
