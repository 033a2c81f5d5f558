"""The case studies: published counts, fitted by the analyses that a user's own file meets."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lessons.cases.examples import EXAMPLES
from selection_core.fitting.fit import Estimate
from selection_lab.analysis.figures import Comparison, Figure
from selection_lab.analysis.request import Request
from selection_lab.analysis.wording import percent, whole
from selection_lab.kit.notation import fill, slots_in, typeset
from selection_lab.kit.numbers import Value, show
from selection_lab.quiz.parsing import Unreadable, read_number

SLOVENIAN_MODELS = {
    "ignorable": "MAR",
    "first_on_y1": "MNAR: first_on_y1",
    "first_on_y2": "MNAR: first_on_y2",
    "own_value": "MNAR: own_value",
}
LARGEST_GUESS = 100_000


@dataclass(frozen=True)
class Study:
    """What a case's fits found."""

    rows: Sequence[Comparison]  # of the quantity that is guessed
    numbers: Mapping[str, Value]  # for the slots of its story
    figures: Sequence[Figure] = ()


@dataclass(frozen=True)
class Case:
    id: str  # also names its example, and its story beside this file
    title: str
    question: str
    lesson: str
    quantity: str
    truth: float | None
    fit: Callable[[Request], Study]
    is_share: bool = False

    @property
    def request(self) -> Request:
        return EXAMPLES[self.id].request

    @cached_property
    def study(self) -> Study:
        return self.fit(self.request)

    def write(self, value: float | None) -> str:
        return percent(value) if self.is_share else whole(value)

    def html(self, section: str) -> str:
        """`story`, `ask`, `fit`, `truth` or `credit`, with the fits' numbers in its slots."""
        html = typeset(self._sections[section])
        numbers = {**self.study.numbers, "truth": self.truth}
        slots = {slot: slot.partition(":") for slot in slots_in(html)}
        return fill(
            html, {slot: show(numbers[name], style) for slot, (name, _, style) in slots.items()}
        )

    def read_guess(self, typed: str) -> float | Unreadable:
        """A share may be typed as 0.4, 40% or 40."""
        guess = read_number(typed)
        if isinstance(guess, Unreadable):
            return guess
        if not self.is_share:
            too_far = Unreadable(f"Guess a number from 0 to {LARGEST_GUESS:,}.")
            return float(guess) if 0 <= guess <= LARGEST_GUESS else too_far
        share = guess / 100 if guess > 1 and "%" not in typed else guess
        return float(share) if 0 <= share <= 1 else Unreadable("Guess from 0% to 100%.")

    @cached_property
    def _sections(self) -> dict[str, str]:
        text = (Path(__file__).with_name(f"{self.id}.md")).read_text(encoding="utf-8")
        _, *pieces = re.split(r"(?m)^# (\w+)$", text)
        return dict(zip(pieces[::2], map(str.strip, pieces[1::2]), strict=True))


def _slots(name: str, estimate: Estimate) -> dict[str, Value]:
    low, high = estimate.interval or (None, None)
    return {name: estimate.value, f"{name}_low": low, f"{name}_high": high}


def _counts(request: Request) -> Study:
    result = request.run()
    assert result.naive
    numbers = _slots("unseen", result.fit["unseen"]) | _slots("rate", result.fit["rate"])
    numbers |= _slots("size", result.fit["population_size"]) | _slots("naive", result.naive["rate"])
    return Study([replace(result.quantities[1], label="Poisson model")], numbers, result.figures)


def _wilms(request: Request) -> Study:
    result = request.run()
    assert result.naive
    numbers = _slots("p", result.fit["prevalence"]) | _slots("naive", result.naive["prevalence"])
    return Study([replace(result.quantities[0], label="Known selection")], numbers)


def _slovenia(request: Request) -> Study:
    rows: list[Comparison] = []
    numbers: dict[str, Value] = {}
    for model, label in SLOVENIAN_MODELS.items():
        result = replace(request, options={**request.options, "model": model}).run()
        both = result.quantities[0]
        assert both.naive and both.bounds
        if not rows:
            rows.append(replace(both, label="Complete cases", corrected=None))
            numbers |= {"naive": both.naive.value, "low": both.bounds[0], "high": both.bounds[1]}
        rows.append(replace(both, label=label, naive=None))
        numbers |= _slots(model, result.fit["cell_11"])
        if test := result.details["lack_of_fit"]:
            numbers[f"{model}_deviance"] = test["statistic"]
    return Study(rows, numbers)


CASES = {
    case.id: case
    for case in (
        Case(
            "v1-bombs",
            "Flying bombs over London",
            "From the squares that were hit, how many were spared?",
            "poisson",
            "Squares never hit",
            229,
            _counts,
        ),
        Case(
            "taxicabs",
            "Edinburgh's taxicabs",
            "Can you count the cabs that nobody saw?",
            "poisson",
            "Cabs never seen",
            420 - 283,
            _counts,
        ),
        Case(
            "cholera",
            "Cholera in a village",
            "How many households were exposed, and yet stayed well?",
            "poisson",
            "Exposed households with no case",
            None,
            _counts,
        ),
        Case(
            "cottontails",
            "Rabbits in a pen",
            "How many were never trapped, and can a model tell?",
            "poisson",
            "Rabbits never caught",
            135 - 76,
            _counts,
        ),
        Case(
            "wilms",
            "Relapse after Wilms tumor",
            "Half of the sample relapsed. How many of the patients did?",
            "binary",
            "Share who relapsed",
            571 / 4028,
            _wilms,
            is_share=True,
        ),
        Case(
            "slovenia",
            "Slovenia's plebiscite",
            "How would those who “didn't know” vote?",
            "ignorability",
            "Share who attend and vote yes",
            0.885,
            _slovenia,
            is_share=True,
        ),
    )
}
