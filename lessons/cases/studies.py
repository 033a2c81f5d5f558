"""The case studies: published counts, fitted by the analyses that a user's own file meets."""

from dataclasses import replace
from pathlib import Path

from lessons.cases.examples import EXAMPLES
from selection_core.fitting.fit import Estimate
from selection_lab.analysis.case import Case, Example, Study, slots
from selection_lab.analysis.figures import Quantity
from selection_lab.analysis.request import Request
from selection_lab.kit.numbers import Value

SLOVENIAN_MODELS = {
    "ignorable": "MAR",
    "first_on_y1": "MNAR: first_on_y1",
    "first_on_y2": "MNAR: first_on_y2",
    "own_value": "MNAR: own_value",
}


def _sources(name: str) -> tuple[Example, Path]:
    """A case's counts, and its story beside this file."""
    return EXAMPLES[name], Path(__file__).with_name(f"{name}.md")


def _counts(request: Request) -> Study:
    result = request.run()
    assert result.naive
    numbers = slots("unseen", result.fit["unseen"]) | slots("rate", result.fit["rate"])
    numbers |= slots("size", result.fit["population_size"]) | slots("naive", result.naive["rate"])
    unseen = Quantity("Poisson model", Estimate(0), result.fit["unseen"])
    return Study([unseen], numbers, result.figures[-1:])  # the histogram


def _wilms(request: Request) -> Study:
    result = request.run()
    assert result.naive
    numbers = slots("p", result.fit["prevalence"]) | slots("naive", result.naive["prevalence"])
    return Study([replace(result.quantities[0], label="Known selection")], numbers)


def _slovenia(request: Request) -> Study:
    rows: list[Quantity] = []
    numbers: dict[str, Value] = {}
    for model, label in SLOVENIAN_MODELS.items():
        result = replace(request, options={**request.options, "model": model}).run()
        both = result.quantities[0]
        assert both.naive and both.bounds
        if not rows:
            rows.append(replace(both, label="Complete cases", corrected=None))
            numbers |= {"naive": both.naive.value, "low": both.bounds[0], "high": both.bounds[1]}
        rows.append(replace(both, label=label, naive=None))
        numbers |= slots(model, result.fit["cell_11"])
        if test := result.details["lack_of_fit"]:
            numbers[f"{model}_deviance"] = test["statistic"]
    return Study(rows, numbers)


CASES = {
    case.id: case
    for case in (
        Case(
            *_sources("v1-bombs"),
            "Flying bombs over London",
            "From the squares that were hit, how many were spared?",
            "poisson",
            "Squares never hit",
            229,
            _counts,
        ),
        Case(
            *_sources("taxicabs"),
            "Edinburgh's taxicabs",
            "Can you count the cabs that nobody saw?",
            "poisson",
            "Cabs never seen",
            420 - 283,
            _counts,
        ),
        Case(
            *_sources("cholera"),
            "Cholera in a village",
            "How many households were exposed, and yet stayed well?",
            "poisson",
            "Exposed households with no case",
            None,
            _counts,
        ),
        Case(
            *_sources("cottontails"),
            "Rabbits in a pen",
            "How many were never trapped, and can a model tell?",
            "poisson",
            "Rabbits never caught",
            135 - 76,
            _counts,
        ),
        Case(
            *_sources("wilms"),
            "Relapse after Wilms tumor",
            "Half of the sample relapsed. How many of the patients did?",
            "binary",
            "Share who relapsed",
            571 / 4028,
            _wilms,
            is_share=True,
        ),
        Case(
            *_sources("slovenia"),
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
