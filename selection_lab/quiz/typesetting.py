r"""Two ways to set our Markdown as HTML: with MathML, or with \(...\) for a course system."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Protocol

import htpy as h
from markupsafe import Markup, escape

from selection_lab.kit.frame import Step
from selection_lab.kit.notation import (
    SLOT,
    fill,
    parser,
    slots_in,
    typeset,
    typeset_step,
    without_color,
)
from selection_lab.kit.numbers import PLAIN_DIGITS

Slots = Callable[[str], str]

FORMULA = re.compile(r"\\\(.*?\\\)", re.DOTALL)
POWER = re.compile(r"×10([^)]+)")
SYMBOLS = str.maketrans({"%": r"\%", "−": "-", ",": "{,}", "∞": r"\infty"})


class Typesetter(Protocol):
    def text(self, markdown: str, slots: Slots, inline: bool) -> Markup: ...

    def step(self, step: Step, slots: Slots) -> Markup: ...


class MathML:
    def text(self, markdown: str, slots: Slots, inline: bool) -> Markup:
        return _filled(typeset(markdown, inline), slots)

    def step(self, step: Step, slots: Slots) -> Markup:
        return _filled(typeset_step(step), slots)


class LaTeX:
    def text(self, markdown: str, slots: Slots, inline: bool) -> Markup:
        html = _with_latex(markdown, inline)
        return Markup(_written_in(html, lambda slot: escape(slots(slot))))

    def step(self, step: Step, slots: Slots) -> Markup:
        lines = [*(f"${equation.strip()}$" for equation in step.equations), step.note]
        working = [(h.br, self.text(line, slots, inline=True)) for line in lines if line]
        return Markup(h.fragment[h.b[step.name], working])


def _written_in(text: str, slots: Slots) -> str:
    """Replace each slot by its text, which inside a formula must be LaTeX."""

    def in_formula(formula: re.Match[str]) -> str:
        return SLOT.sub(lambda slot: _in_math(slots(slot[1])), formula[0])

    return SLOT.sub(lambda slot: slots(slot[1]), FORMULA.sub(in_formula, text))


def _filled(html: Markup, slots: Slots) -> Markup:
    return fill(html, {slot: slots(slot) for slot in slots_in(html)})


def _delimited(latex: str, display: bool) -> str:
    style = r"\displaystyle " if display else ""
    return rf"\({style}{escape(without_color(latex))}\)"


_MARKDOWN = parser(_delimited)


@lru_cache(maxsize=4096)
def _with_latex(markdown: str, inline: bool) -> str:
    html: str = _MARKDOWN.renderInline(markdown) if inline else _MARKDOWN.render(markdown)
    return html.strip()


def _in_math(text: str) -> str:
    """A slot's text as one LaTeX group."""
    if re.search("[A-Za-z]", text):
        return rf"\text{{{text}}}"
    text = POWER.sub(lambda power: rf"\times 10^{{{power[1].translate(PLAIN_DIGITS)}}}", text)
    return f"{{{text.translate(SYMBOLS)}}}"
