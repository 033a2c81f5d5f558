"""The clinic's patients in four groups, one for each pair of outcomes, and who has the record."""

from fractions import Fraction

from lessons.dropout.model import OUTCOMES, rounded
from selection_core import Contribution, VisitModel, headcount, outcome_law, select
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

PATIENTS = 100


def in_people(
    model: VisitModel[Fraction], working: Contribution[Fraction]
) -> tuple[dict[str, Value], dict[str, Dataset]]:
    """Numbers and tables for the guide. Leaving a record is selection, with chance g."""
    law = outcome_law(model)
    g = {term.completion: term.g for term in working.terms}
    counts = headcount(select(list(law.values()), [g.get(y, Fraction(0)) for y in law]), PATIENTS)
    fit = [OUTCOMES.index(term.completion) for term in working.terms]
    crowd = {f"size{y}": size for y, size in zip(OUTCOMES, counts.source, strict=True)}
    crowd |= {f"ringed{y}": some for y, some in zip(OUTCOMES, counts.selected, strict=True)}
    numbers: dict[str, Value] = {
        **crowd,
        "could_fit": sum(counts.source[row] for row in fit),
        "ringed": sum(counts.selected),
    }
    return numbers, {
        "crowd": {name: [count] for name, count in crowd.items()},
        "groups": {
            "row": range(len(OUTCOMES)),
            "people": [f"{size} people" for size in counts.source],
            "chance": [f"f = {rounded(f)}" for f in law.values()],
        },
        "fitting_groups": {
            "row": fit,
            "people": [f"{counts.selected[row]} with this record" for row in fit],
            "chance": [
                f"{rounded(term.f)} × {rounded(term.g)} = {rounded(term.joint)}"
                for term in working.terms
            ],
        },
    }
