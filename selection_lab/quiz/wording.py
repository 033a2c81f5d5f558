"""The parts of a variant as HTML, the same for the app and for every export."""

from dataclasses import dataclass
from html import escape

from selection_lab.kit.binding import Spec, still_spec
from selection_lab.kit.notation import SLOT
from selection_lab.kit.numbers import show
from selection_lab.quiz.bank import Variant
from selection_lab.quiz.question import Number, NumericQuestion, exact
from selection_lab.quiz.typesetting import Typesetter

# A conceptual question may state no numbers, so those in its steps need a word.
EXAMPLE = '<p class="note">The steps, for one example:</p>'


@dataclass(frozen=True)
class Wording:
    variant: Variant
    typesetter: Typesetter

    def inline(self, markdown: str) -> str:
        return self.typesetter.text(markdown, self.variant.slot, inline=True)

    def block(self, markdown: str) -> str:
        return self.typesetter.text(markdown, self.variant.slot, inline=False)

    def prompt(self, advice: str = "") -> str:
        """A numeric question ends with the precision wanted, and any advice on how to type it."""
        question = self.variant.question
        if not isinstance(question, NumericQuestion):
            return self.block(question.prompt)
        places = f"{question.places} decimal place{'s' * (question.places > 1)}"
        wanted = f"Answer to {places}." if question.places else "Answer with a whole number."
        precision = f"{wanted} {advice}".strip()
        return f'{self.block(question.prompt)}<p class="precision">{precision}</p>'

    def value(self, value: Number | str) -> str:
        """The key or a mistake, as a student would give it."""
        if isinstance(value, str):
            return self.inline(value)
        question = self.variant.question
        assert isinstance(question, NumericQuestion)
        return show(exact(value), str(question.places))

    def options(self) -> str:
        """A choice question's lettered list."""
        items = "".join(f"<li>{self.inline(each.value)}</li>" for each in self.variant.options)
        return items and f'<ol class="options">{items}</ol>'

    def key(self) -> str:
        value = self.variant.question.answer
        letter = f"{self.variant.letters[value]}. " if isinstance(value, str) else ""
        return letter + self.value(value)

    def slips(self) -> list[str]:
        """Each wrong number, or the letter of each wrong option, with its feedback."""
        question = self.variant.question
        if isinstance(question, NumericQuestion):
            named = [(self.value(each.value), each.feedback) for each in question.mistakes]
        else:
            letters = self.variant.letters
            named = [(letters[each.value], each.feedback) for each in self.variant.options]
        return [
            f'<b class="wrong">{name}:</b> {self.inline(feedback)}'
            for name, feedback in named
            if feedback
        ]

    def mistakes(self) -> str:
        items = "".join(f"<li>{slip}</li>" for slip in self.slips())
        return f'<ul class="slips">{items}</ul>'

    def solution(self) -> str:
        question, rendering = self.variant.question, self.variant.rendering
        steps = []
        if rendering:
            slots = rendering.slots.__getitem__
            steps += [self.typesetter.step(step, slots) for step in rendering.frame.steps]
        steps += [self.typesetter.step(step, self.variant.slot) for step in question.steps]
        items = "".join(f"<li>{step}</li>" for step in steps)
        worked = f'<ol class="worked">{items}</ol>' if steps else ""
        example = EXAMPLE if rendering and self.variant.options else ""
        return example + worked + self.block(question.explanation)

    def chart(self) -> tuple[Spec, str] | None:
        """The question's chart, and its description as HTML."""
        chart = self.variant.question.chart
        if not chart:
            return None
        if not self.variant.rendering:
            raise ValueError(f"{self.variant.family.id} has a chart, so it needs settings.")
        description = SLOT.sub(lambda slot: self.variant.slot(slot[1]), chart.description)
        spec = still_spec(chart.plot, self.variant.rendering.tables, chart.shown)
        return spec, escape(description)
