"""A scene or a lecture as one HTML file to print, with its working filled in or left blank."""

import re
from html import escape

from selection_lab.kit.binding import EVERY_STEP, Spec, still_spec
from selection_lab.kit.document import data_url, document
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
    heading = f"<h1>{escape(scene.title)}</h1>"
    if not isinstance(scene.shows, Variant):
        scene = scene.captioned(scene.lesson.question)
    return document(scene.title, heading + _scene(scene, blank), STYLE).encode()


def lecture_handout(lecture: Lecture, blank: bool) -> bytes:
    sections = "".join(
        f"<section><h2>{number}. {escape(scene.title)}</h2>{_scene(scene, blank)}</section>\n"
        for number, scene in enumerate(lecture.scenes, start=1)
    )
    return document(lecture.name, f"<h1>{escape(lecture.name)}</h1>{sections}", STYLE).encode()


def _scene(scene: Scene, blank: bool) -> str:
    if isinstance(scene.shows, Variant):
        body = _question(Wording(scene.shows, MathML()), blank)
    else:
        body = _lesson(scene.lesson, scene.shows, blank)
    return (
        f'<p class="lead">{escape(scene.caption)}</p>{body}'
        f'<p class="source">In Selection Lab: /{escape(scene.link)}</p>'
    )


def _lesson(lesson: Lesson, settings: Settings, blank: bool) -> str:
    """A blank one shows what a projector does before the first step."""
    view, rendering = lesson.view(settings), render(lesson, settings)
    steps = rendering.frame.steps
    given = _settings(view, settings) + _figures(view, rendering, blank)
    if blank:
        verbs = "".join(f'<li><b class="verb">{escape(step.name)}</b></li>' for step in steps)
        ask = f'<div class="sentence room">{rendering.text(view.ask)}</div>'
        return f'{given}<ol class="worked blank">{verbs}</ol>{ask}'
    lines = "".join(f"<li>{rendering.html(f'step{i + 1}')}</li>" for i in range(len(steps)))
    sentence = f'<div class="sentence">{rendering.html("sentence")}</div>'
    return f'{given}<ol class="worked">{lines}</ol>{sentence}'


def _settings(view: View, settings: Settings) -> str:
    items = ""
    for parameter in view.parameters:
        text = settings.texts[parameter.name]
        # A label's second sentence says what to click.
        label = "Seed" if isinstance(parameter, Seed) else parameter.label.partition(". ")[0]
        value = parameter.options[text] if isinstance(parameter, Choice) else text.replace("-", "−")
        items += f"<li>{escape(label)}: <b>{escape(value)}</b></li>"
    return f'<ul class="settings">{items}</ul>' if items else ""


def _figures(view: View, rendering: Rendering, blank: bool) -> str:
    def words(markdown: str) -> str:
        return "" if blank and SLOT.search(markdown) else rendering.text(markdown, inline=True)

    html = ""
    for figure in view.figures:
        share = figure.width / sum(each.width for each in view.figures)
        if isinstance(figure, Figure):
            spec = still_spec(figure.plot, rendering.tables, 0 if blank else EVERY_STEP)
            name = re.sub("<[^>]*>", "", words(figure.title))
            body = _chart(spec, round(share * ROW_WIDTH), f"Chart: {name}")
            body += f"<figcaption>{words(figure.caption)}</figcaption>"
        elif blank and figure.after:
            continue
        else:
            body = rendering.html(figure.name)
        html += (
            f'<figure style="flex:0 1 {share:.1%}"><h3>{words(figure.title)}</h3>{body}</figure>'
        )
    return f'<div class="figures">{html}</div>'


def _question(wording: Wording, blank: bool) -> str:
    chart = wording.chart()
    asked = wording.prompt() + (_chart(chart[0], QUESTION_WIDTH, chart[1]) if chart else "")
    if blank:
        answer = '<div class="sentence room">Answer</div>'
    else:
        key = f'<p class="sentence"><b>{wording.key()}</b></p>'
        answer = key + wording.solution() + wording.mistakes()
    return f'<div class="question">{asked}{wording.options()}{answer}</div>'


def _chart(spec: Spec, width: int, description: str) -> str:
    """An image of its own, because inline drawings would share the names of their clip paths."""
    drawing = svg(spec, width, CHART_HEIGHT).encode()
    return f'<img alt="{description}" src="{data_url(drawing, "image/svg+xml")}">'
