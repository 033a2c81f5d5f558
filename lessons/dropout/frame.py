"""One record: fill in its gaps, multiply, add, and only then take the log."""

from fractions import Fraction
from functools import cache
from itertools import accumulate

from lessons.dropout.model import RECORD, RECORDS, SYMBOLS, addition, model_at, results
from selection_core import Contribution, cells, contribution, response_history
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.notation import chance_of

OUTCOMES = ("00", "01", "10", "11")
STATES = {"0": "well", "1": "ill", "?": "unseen"}

FIXED_AND_SUMMED = {
    "11": "Both outcomes are fixed. The history is $r = 11$: seen twice.",
    "10": "Fix $y_1$, and sum over $y_2$. The history is $r = 10$: seen, then missed.",
    "01": "Fix $y_2$, and sum over $y_1$. The history is $r = 01$: missed, then seen.",
    "00": "Sum over both. The history is $r = 00$: missed twice.",
}
LOG = Step("Take the log", r"\log \q{L} = \log \q{@L} = @log_L", note="only now, after the sum")
NO_LOG = Step("Take the log", note=r"$\q{L} = 0$, and 0 has no logarithm.")

TOLD = "The record **@record** (@first, then @second) has probability [@L]{.q}. "
SENTENCES = {
    1: TOLD + "Nothing is missing, so there is one term. It still includes the chance of being "
    "seen twice.",
    2: TOLD + "The subject was either well or ill at the missed visit, so we add a term for each.",
    4: TOLD + "Nothing was seen, so all four pairs of outcomes fit, and we add a term for each.",
}
IMPOSSIBLE = (
    "The record **@record** (@first, then @second) has probability [0]{.q}: no subject "
    "can leave it. One such record in the data would rule these settings out."
)


def frame(at: Settings) -> Frame:
    model, record = model_at(at), at[RECORD]
    working = contribution(model, record)
    table = cells(model)
    numbers = results(working) | {"first": STATES[record[0]], "second": STATES[record[1]]}
    for i, term in enumerate(working.terms):
        factors = (*term.f_factors, *term.g_factors)
        numbers |= {f"factor{i}{j}": factor for j, factor in enumerate(factors)}
    completions = tuple(term.completion for term in working.terms)
    unfit = [row for row, y in enumerate(OUTCOMES) if y not in completions]
    return Frame(
        numbers,
        (*_steps(record, completions), LOG if working.likelihood else NO_LOG),
        SENTENCES[len(completions)] if working.likelihood else IMPOSSIBLE,
        {
            "records": {
                "record": RECORDS,
                "row": [SYMBOLS.index(each[0]) for each in RECORDS],
                "column": [SYMBOLS.index(each[1]) for each in RECORDS],
                "probability": list(table.values()),
                "label": [show(chance) for chance in table.values()],
            },
            "chosen": {"row": [SYMBOLS.index(record[0])], "column": [SYMBOLS.index(record[1])]},
            "total": {"label": [f"All nine total {show(sum(table.values()))}"]},
            "terms": _terms(working),
            "unfit": {"row": unfit, "label": ["does not fit"] * len(unfit)},
            "sum": {"label": [f"L = {show(working.likelihood)}"]},
        },
    )


def _terms(working: Contribution[Fraction]) -> Dataset:
    terms = working.terms
    ends = list(accumulate(term.joint for term in terms))
    return {
        "outcomes": [term.completion for term in terms],
        "row": [OUTCOMES.index(term.completion) for term in terms],
        "f": [term.f for term in terms],
        "term": [term.joint for term in terms],
        "start": [0, *ends[:-1]],
        "end": ends,
        "f_label": [f"f = {show(term.f)}" for term in terms],
        "g_label": [f"g = {show(term.g)}" for term in terms],
        "label": [f"f g = {show(term.joint)}" for term in terms],
    }


@cache
def _steps(record: str, completions: tuple[str, ...]) -> tuple[Step, ...]:
    history = response_history(record)
    return (
        Step("Fill in", "y = " + r"\text{ or }".join(completions), note=FIXED_AND_SUMMED[history]),
        Step("Multiply", *(_product(i, y, history) for i, y in enumerate(completions))),
        Step("Add", addition(len(completions))),
    )


def _product(i: int, y: str, r: str) -> str:
    """Term number i, for outcomes y and history r."""
    f = chance_of("p_1", y[0]) + chance_of("p_2", y[1])
    g = chance_of(f"a_{y[0]}", r[0]) + chance_of(f"{'b' if r[0] == '1' else 'c'}_{y[1]}", r[1])
    return (
        rf"\f{{f({y})}}\,\g{{g(r \mid {y})}} = \f{{{f}}}\g{{{g}}}"
        rf" = \f{{@factor{i}0:2 \cdot @factor{i}1:2}} \cdot"
        rf" \g{{@factor{i}2:2 \cdot @factor{i}3:2}} = @term{i}"
    )
