"""The same L by carrying two running totals forward, and the arithmetic that this saves."""

from fractions import Fraction
from functools import lru_cache

from lessons.histories.model import RECORD, model_at, settled
from selection_core import contribution, enumeration_cost, forward, recursion_cost
from selection_core.missing.records import FITTING, Visit
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

LONGEST = 16  # visits on the chart of costs

SENTENCE = (
    "Both ways give **@record** the chance [@L:plain]{.q}. Listing its @terms takes **@listing** "
    "multiplications and additions. The recursion, which goes visit by visit, takes **@recursing**."
)
START = Step(
    "Start",
    r"h_1(y) = \f{f(y)}\,\g{P(r_1 \mid y)}",
    r"h_1(0) = @start0:2",
    r"h_1(1) = @start1:2",
    note="0 if the record rules $y$ out",
)
CARRY = Step(
    "Carry",
    r"h_t(y) = \Sigma_u\,h_{t-1}(u)\,\f{f(y \mid u)}\,\g{P(r_t \mid r_{t-1}, y)}",
    r"h_{@T}(@y) = [\,@before0:sig \cdot \f{@f0:2} + @before1:sig \cdot \f{@f1:2}\,]"
    r" \cdot \g{@g:2} = @carried:sig",
    note="$u$ is the outcome one visit earlier",
)
ADD = Step("Add", r"\q{L} = h_{@T}(0) + h_{@T}(1) = @end0:sig + @end1:sig = \q{@L:sig}")
COMPARE = Step("Compare", r"\Sigma\,\f{f}\,\g{g} = \q{@listed:sig}", note="by listing its @terms")


def frame(at: Settings) -> Frame:
    model, record = model_at(at, Fraction), at[RECORD]
    working = forward(model, record)
    listed = contribution(model_at(at, float), record)
    count = len(listed.terms)
    last = FITTING[record[-1]][0]
    into_last = [(Visit(u, record[-2] != "?"), last) for u in (0, 1)]
    numbers: dict[str, Value] = {
        "L": working.likelihood,
        "listed": settled(listed.likelihood),
        "terms": f"{count} terms" if count > 1 else "one term",
        "listing": enumeration_cost(record).operations,
        "recursing": recursion_cost(record).operations,
        "T": len(record),
        "y": last.outcome,
        "g": model.response_factors[into_last[0]],
        "carried": working.h[-1][last.outcome],
    }
    for y in (0, 1):
        numbers |= {f"start{y}": working.h[0][y], f"end{y}": working.h[-1][y]}
        numbers |= {f"before{y}": working.h[-2][y], f"f{y}": model.outcome_factors[into_last[y]]}
    labels = [
        show(h[each.outcome], "plain")
        for h, symbol in zip(working.h, record, strict=True)
        for each in FITTING[symbol]
    ]
    tables = _trellis(record)
    tables = tables | {"totals": {**tables["totals"], "label": labels}}
    steps = (START, CARRY, ADD, COMPARE)
    return Frame(numbers, steps, SENTENCE, tables, layout=f"{len(record)} visits")


@lru_cache(maxsize=256)
def _trellis(record: str) -> dict[str, Dataset]:
    """What the sliders leave alone: the steps that fit the record, and their cost."""
    visits = len(record)
    values = [(t, each.outcome) for t, symbol in enumerate(record, 1) for each in FITTING[symbol]]
    links = [(t, u, y) for t, u in values for later, y in values if later == t + 1]
    longer = [record.ljust(LONGEST, "?")[:length] for length in range(visits, LONGEST + 1)]
    return {
        "visits": {"visit": range(1, visits + 1), "visits": [visits] * visits, "symbol": [*record]},
        "totals": {
            "visit": [t for t, _ in values],
            "visits": [visits] * len(values),
            "outcome": [y for _, y in values],
        },
        "links": {
            "visit": [t for t, _, _ in links],
            "visits": [visits] * len(links),
            "outcome": [u for _, u, _ in links],
            "next": [y for _, _, y in links],
        },
        "costs": {
            "visits": [len(each) for each in longer],
            "added": range(len(longer)),
            "listing": [enumeration_cost(each).operations for each in longer],
            "recursion": [recursion_cost(each).operations for each in longer],
        },
    }
