"""A scene or a lecture as one HTML file to print, with its working filled in or left blank."""

import htpy as h
from markupsafe import Markup

from selection_lab.kit.binding import Spec, still_spec
from selection_lab.kit.document import data_url, document
from selection_lab.kit.frame import EVERY_STEP
from selection_lab.kit.lesson import Lesson
from selection_lab.kit.notation import SLOT
from selection_lab.kit.parameters import Choice, Seed, Settings
from selection_lab.kit.pictures import svg
from selection_lab.kit.render import Rendering, render
from selection_lab.kit.view import Figure, View
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.typesetting import MathML
from selection_lab.quiz.wording import Wording
from selection_lab.teach.lecture import Lecture
from selection_lab.teach.scene import Scene

ROW_WIDTH, CHART_HEIGHT = 860, 270  # about as on a projector, so the labels have room
QUESTION_WIDTH = 420

STYLE = """
section { break-inside: avoid; margin-bottom: 1.6em }
h1, .lead { overflow-wrap: anywhere }
.lead { font-size: 1.1em; font-weight: 600 }
.settings { display: flex; flex-wrap: wrap; gap: 0 1.6em; margin: .5em 0; padding: .4em .8em;
  background: var(--card); border-radius: .4em; list-style: none; font-size: .92em }
.figures { display: flex; gap: .8em; margin: .7em 0 }
figure { min-width: 0; margin: 0; font-size: .85em; line-height: 1.3 }
figure h3 { margin: 0 0 .2em; font-size: 1.05em }
figure img { width: 100% }
figure table { width: 100%; font-size: .9em }
figure :is(th, td) { padding: .15em .25em }
figcaption { color: var(--muted) }
.question img { width: 20em }
.worked.blank li, .room { min-height: 4.6em }
.sentence { padding-left: .7em; border-left: .25em solid var(--q) }
@media screen and (max-width: 36rem) { .figures { display: block } }
"""


def scene_handout(scene: Scene, blank: bool) -> bytes:
    if not isinstance(scene.shows, Variant):
        scene = scene.captioned(scene.lesson.question)
    return document(scene.title, (h.h1[scene.title], _scene(scene, blank)), STYLE)


def lecture_handout(lecture: Lecture, blank: bool) -> bytes:
    sections = [
        h.section[h.h2[f"{number}. {scene.title}"], _scene(scene, blank)]
        for number, scene in enumerate(lecture.scenes, start=1)
    ]
    return document(lecture.name, (h.h1[lecture.name], sections), STYLE)


def _scene(scene: Scene, blank: bool) -> h.Node:
    if isinstance(scene.shows, Variant):
        body = _question(Wording(scene.shows, MathML()), blank)
    else:
        body = _lesson(scene.lesson, scene.shows, blank)
    return h.p(".lead")[scene.caption], body, h.p(".source")[f"In Selection Lab: /{scene.link}"]


def _lesson(lesson: Lesson, settings: Settings, blank: bool) -> h.Node:
    """A blank one shows what a projector does before the first step."""
    view, rendering = lesson.view(settings), render(lesson, settings)
    steps = rendering.frame.steps
    given = _settings(view, settings), _figures(view, rendering, blank)
    if blank:
        verbs = [h.li[h.b(".verb")[step.name]] for step in steps]
        ask = h.div(".sentence.room")[rendering.text(view.ask)]
        return given, h.ol(".worked.blank")[verbs], ask
    lines = [h.li[rendering.html(f"step{i + 1}")] for i in range(len(steps))]
    return given, h.ol(".worked")[lines], h.div(".sentence")[rendering.html("sentence")]


def _settings(view: View, settings: Settings) -> h.Node:
    items = []
    for parameter in view.controls:
        text = settings.texts[parameter.name]
        # A label's second sentence says what to click.
        label = "Seed" if isinstance(parameter, Seed) else parameter.label.partition(". ")[0]
        value = parameter.options[text] if isinstance(parameter, Choice) else text.replace("-", "−")
        items.append(h.li[f"{label}: ", h.b[value]])
    return items and h.ul(".settings")[items]


def _figures(view: View, rendering: Rendering, blank: bool) -> h.Node:
    def words(markdown: str) -> Markup:
        return rendering.text("" if blank and SLOT.search(markdown) else markdown, inline=True)

    figures = []
    for figure in view.figures:
        share = figure.width / sum(each.width for each in view.figures)
        body: h.Node
        if isinstance(figure, Figure):
            spec = still_spec(figure.plot, rendering.tables, 0 if blank else EVERY_STEP)
            name = f"Chart: {words(figure.title).striptags()}"
            body = _chart(spec, round(share * ROW_WIDTH), name), h.figcaption[words(figure.caption)]
        elif blank and figure.after:
            continue
        else:
            body = rendering.html(figure.name)
        figures.append(h.figure(style=f"flex:0 1 {share:.1%}")[h.h3[words(figure.title)], body])
    return h.div(".figures")[figures]


def _question(wording: Wording, blank: bool) -> h.Node:
    chart = wording.chart()
    picture = chart and _chart(chart[0], QUESTION_WIDTH, chart[1])
    answer: h.Node = h.div(".sentence.room")["Answer"]
    if not blank:
        answer = h.p(".sentence")[h.b[wording.key()]], wording.solution(), wording.mistakes()
    return h.div(".question")[wording.prompt(), picture, wording.options(), answer]


def _chart(spec: Spec, width: int, description: str) -> h.Node:
    """An image of its own, because inline drawings would share the names of their clip paths."""
    drawing = svg(spec, width, CHART_HEIGHT).encode()
    return h.img(alt=description, src=data_url(drawing, "image/svg+xml"))
