"""Four shortcuts around the sum, and what each gives."""

from fractions import Fraction
from functools import cache

from lessons.dropout.model import RECORD, addition, model_at, results, rounded, sum_of
from selection_core import available_case_limit, complete_case_limit, contribution, shortcuts
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset

CALCULATIONS = ("Add the terms", "Guess “well”", "Guess “ill”", "Omit g")
ANALYSES = ("Truth", "Omit g", "Complete cases")

PLUG_IN = Step(
    "Guess",
    r"\text{well: } \f{f}\,\g{g} = \wrong{@plug_well}",
    r"\text{ill: } \f{f}\,\g{g} = \wrong{@plug_ill}",
    note="a guess keeps only one term",
)
NO_GAP = Step("Guess", note="This record has no gap, so there is nothing to guess.")
ZERO_TERM = Step("Log inside", note="A term is 0, so it has no logarithm to add.")
DISCARD = Step("Discard", note="Keeping only complete cases throws this record away: it has a gap.")
KEEP = Step(
    "Discard",
    note=r"A complete-case analysis keeps this record, as $\f{f} = \wrong{@omit_g}$, "
    "and throws away all with gaps.",
)

TOLD = "A patient leaves the record **@record** with chance [@L:plain]{.q}. "
WITH_GAP = TOLD + (
    "Guessing “well” for each gap gives [@plug_well:plain]{.wrong}, and “ill” gives "
    r"[@plug_ill:plain]{.wrong}. Leaving out $\g{g}$ gives [@omit_g:plain]{.wrong}."
)
COMPLETE = TOLD + (
    r"It has no gap to guess at. Leaving out $\g{g}$ gives [@omit_g:plain]{.wrong}, as if "
    "everyone came to both visits."
)


def frame(at: Settings) -> Frame:
    model = model_at(at)
    working = contribution(model, at[RECORD])
    limits = (model.means(), available_case_limit(model), complete_case_limit(model))
    numbers = results(working)
    numbers |= {"kept1": limits[2][0], "kept2": limits[2][1]}
    numbers |= {"omitted1": limits[1][0], "omitted2": limits[1][1]}
    add, omit_g, log_inside = _steps(len(working.terms))
    has_gap = bool(working.summed_visits)
    wrong = shortcuts(working)
    values = [working.likelihood, *(term.joint for term in wrong.plug_in), wrong.omit_g]
    return Frame(
        numbers,
        (
            add,
            PLUG_IN if has_gap else NO_GAP,
            omit_g,
            ZERO_TERM if numbers["log_inside"] is None else log_inside,
            DISCARD if has_gap else KEEP,
        ),
        WITH_GAP if has_gap else COMPLETE,
        {
            "calculations": {
                "calculation": CALCULATIONS,
                "row": range(len(values)),
                "value": values,
                "label": [rounded(value) for value in values],
            },
            "estimates": _estimates([limit[visit] for visit in (0, 1) for limit in limits]),
        },
    )


def _estimates(shares: list[Fraction | None]) -> Dataset:
    return {
        "visit": [visit for visit in (1, 2) for _ in ANALYSES],
        "analysis": ANALYSES * 2,
        "row": [0, 1, 2] * 2,
        "share": shares,
        "label": ["no data" if share is None else show(share, "pct") for share in shares],
    }


@cache
def _steps(count: int) -> tuple[Step, Step, Step]:
    add = Step("Add", addition(count), note="the right way")
    if count == 1:
        return (
            add,
            Step("Omit g", r"\f{f} = \wrong{@omit_g}", note="the outcomes alone"),
            Step("Log inside", note=r"With one term, it is just $\log \q{L} = @log_L$."),
        )
    logs = sum_of(r"\log @term#", count)
    return (
        add,
        Step("Omit g", rf"\Sigma\,\f{{f}} = {sum_of('@f#', count)} = \wrong{{@omit_g}}"),
        Step(
            "Log inside",
            rf"\Sigma \log(\f{{f}}\,\g{{g}}) = {logs} = \wrong{{@log_inside}}",
            note=r"but $\log \q{L} = \q{@log_L}$",
        ),
    )
