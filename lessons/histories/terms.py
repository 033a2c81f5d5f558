"""What a record fixes, what it sums over, and the terms of that sum."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain
from operator import mul

from lessons.histories.model import IMPOSSIBLE, RECORD, model_at
from selection_core import record_pattern, response_history
from selection_core.missing.contributions import Term, one_term
from selection_core.missing.records import FITTING
from selection_core.missing.recursion import grouped_terms, step_shares
from selection_core.probability import total
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.notation import chance_of
from selection_lab.kit.numbers import Value

LISTED_GAPS = 3  # eight bars
SPELLED_VISITS = 3  # later factors are shown only as numbers
PATIENTS = 1000  # whom the guide follows along two paths

NAMED = "A patient with the record **@record** @pattern. "
ONE_TERM = NAMED + "There is no gap to fill, so its chance is a single term, [@L:plain]{.q}."
MANY_TERMS = (
    NAMED + "Its @gaps can be filled in @count ways. Each way is a term, and they add up to the "
    "chance of the record, [@L:plain]{.q}."
)
PATTERNS = {
    "complete": "came to every monthly visit",
    "monotone dropout": "dropped out for good",
    "intermittent": "came after missing a visit",
    "wholly missing": "never came",
}


def frame(at: Settings) -> Frame:
    model, record = model_at(at, Fraction), at[RECORD]
    groups = grouped_terms(model, record, LISTED_GAPS)
    likelihood = total(groups.values())
    first, last = (one_term(model, record, guess) for guess in (0, 1))
    gaps = record.count("?")
    numbers: dict[str, Value] = {
        "L": likelihood,
        "pattern": PATTERNS[record_pattern(record)],
        "fixed": _visits(record, "01"),
        "summed": _visits(record, "?"),
        "gaps": f"{gaps} gaps" if gaps > 1 else "gap",
        "count": 2**gaps,
        "bars": _bars_are(gaps),
        "y": first.completion,
        "f": first.f,
        "g": first.g,
        "first": first.joint,
        "others": likelihood - first.joint,
        "all_ill": last.joint / likelihood if likelihood else None,
        **_followed("well", first),
        **_followed("ill", last),
        **{f"f{t}": factor for t, factor in enumerate(first.f_factors)},
        **{f"g{t}": factor for t, factor in enumerate(first.g_factors)},
    }
    shares = step_shares(model_at(at, float), record) if likelihood else []
    return Frame(
        numbers,
        _steps(record[:SPELLED_VISITS], len(record), min(gaps, 2)),
        IMPOSSIBLE if not likelihood else MANY_TERMS if gaps else ONE_TERM,
        {
            **_trellis(record),
            "terms": {
                "outcomes": list(groups),
                "row": range(len(groups)),
                "rows": [len(groups)] * len(groups),
                "share": [part / likelihood if part else 0 for part in groups.values()],
                "label": [show(part, "plain") for part in groups.values()],
            },
            **_paths(record, shares),
        },
        layout=f"{len(record)} visits, {len(groups)} rows",
    )


def _followed(name: str, term: Term[Fraction]) -> dict[str, Value]:
    """How many patients are left on this term's path after each factor, in the order of time."""
    factors = chain.from_iterable(zip(term.f_factors, term.g_factors, strict=True))
    left = accumulate(factors, mul, initial=Fraction(PATIENTS))
    return {f"{name}{place}": count for place, count in enumerate(left)}


def _visits(record: str, symbols: str) -> str:
    visits = [str(t) for t, symbol in enumerate(record, 1) if symbol in symbols]
    return f"visit{'s' * (len(visits) > 1)} {', '.join(visits)}" if visits else "none"


def _bars_are(gaps: int) -> str:
    if gaps <= LISTED_GAPS:
        return "Each bar is one way to fill the gaps, labeled with its chance."
    return f"Each bar adds the {2 ** (gaps - LISTED_GAPS)} terms that start that way."


@lru_cache(maxsize=256)
def _trellis(record: str) -> dict[str, Dataset]:
    visits = len(record)
    values = [(t, each) for t, symbol in enumerate(record, 1) for each in FITTING[symbol]]
    return {
        "visits": {"visit": range(1, visits + 1), "visits": [visits] * visits, "symbol": [*record]},
        "values": {
            "visit": [t for t, _ in values],
            "visits": [visits] * len(values),
            "outcome": [each.outcome for _, each in values],
            "seen": [int(each.seen) for _, each in values],
        },
    }


def _paths(record: str, shares: list[dict[tuple[int, int], float]]) -> dict[str, Dataset]:
    links = [(t, *pair, share) for t, step in enumerate(shares, 1) for pair, share in step.items()]
    if not links:
        return {"no_paths": {"label": ["No path is possible."]}}
    columns = zip(("visit", "outcome", "next", "share"), zip(*links, strict=True), strict=True)
    return {"paths": {**dict(columns), "visits": [len(record)] * len(links)}}


@lru_cache(maxsize=1024)
def _steps(start: str, visits: int, gaps: int) -> tuple[Step, ...]:
    """The working of the first term, in which every gap holds 0, and then the sum."""
    y, r = start.replace("?", "0"), response_history(start)
    f = [chance_of(f"m_{y[t - 1]}" if t else "p_1", y[t]) for t in range(len(y))]
    letters = ["a", *("b" if seen == "1" else "c" for seen in r)]
    g = [chance_of(f"{letters[t]}_{y[t]}", r[t]) for t in range(len(y))]
    more = r"\cdots" if visits > len(start) else ""

    def product(name: str, symbols: list[str], of: str) -> str:
        factors = r"{\cdot}".join(f"@{name}{t}:2" for t in range(visits))
        sides = (f"{name}({of})", "".join(symbols) + more, factors, f"@{name}:sig")
        return " = ".join(rf"\{name}{{{side}}}" for side in sides)

    terms = r"\f{@f:sig} \times \g{@g:sig}" + " + @others:sig" * bool(gaps)
    filled = "with “well” in each gap; " if gaps else ""
    return (
        Step("Read", note="Seen, so fixed: @fixed. Missed, so summed over: @summed."),
        Step("Outcomes", product("f", f, "@y"), note=filled + r"$\f{p_1}$: ill at visit 1"),
        Step("History", product("g", g, r"r \mid @y"), note=r"$\g{a}$: comes to visit 1"),
        Step(
            "Add",
            rf"\q{{L}} = \Sigma\,\f{{f}}\,\g{{g}} = {terms} = \q{{@L:sig}}",
            note="step 2 × step 3" + ("", ", plus the other term", ", plus the other terms")[gaps],
        ),
    )
