"""Four checks on the calculation, and four faults for them to catch."""

from functools import cache

from lessons.histories.model import RECORD, model_at, settled
from selection_core import Fault, cells, forward, four_checks
from selection_core.missing.four_checks import faulty_cells
from selection_lab.kit import Choice, Frame, Settings, Step, compare, show
from selection_lab.kit.numbers import Value

FAULT = Choice(
    "fault",
    "Give the program a fault",
    {
        "none": "No fault",
        Fault.UNNORMALIZED_G.value: "Skips misses",
        Fault.SHORT_DOMAIN.value: "Never tries ill",
        Fault.CRUDE_RULE.value: "Rough integral",
        Fault.REVERSED_INDICATOR.value: "Swaps came and missed",
    },
)

WIDEST = 2  # the largest ratio that the chart draws

CHECKS = {  # name: the quantity, what it should be, and why
    "Normalize": (r"\Sigma_r\,\g{g(r \mid @y)}", "1", "all histories must total 1"),
    "Domain": (r"\Sigma\,\q{L}", "1", "all records of @T visits must total 1"),
    "Stability": (r"P(\text{unseen})", "@want2", r"a finer rule must agree, and $\q{L}$ be finite"),
    "Coding": (r"\q{L}(@cell)", "@want3:sig", "a complete record must match by hand"),
}

CAUGHT = r" It gives $\q{L}$ = [@got_L:plain]{.wrong} where [@L:plain]{.q} is right. **@caught**"
UNHARMED = (
    r" This record's $\q{L}$ still looks right, at [@L:plain]{.q}, but the method is wrong. "
    "**@caught**"
)
SOUND = (
    "A program gives the record **@record** the chance [@L:plain]{.q}, and passes all four checks. "
    "They test its arithmetic, not whether the model is true. Now give it a fault."
)
FAULTS = {
    Fault.UNNORMALIZED_G: "The program leaves out the chance of each miss.",
    Fault.SHORT_DOMAIN: "The program tries “well” in a gap, and never “ill”.",
    Fault.CRUDE_RULE: "The program uses only ten points for an integral.",
    Fault.REVERSED_INDICATOR: "The program swaps “came” and “missed”.",
}


def frame(at: Settings) -> Frame:
    model, record = model_at(at, float), at[RECORD]
    faults = [fault for fault in Fault if fault == at[FAULT]]
    result = four_checks(model, record, faults)
    checks = (result.normalization, result.domain, result.stability, result.coding)
    passed = [check.passed for check in checks]
    passed[2] &= result.finite_and_nonnegative
    failed = [str(number) for number, ok in enumerate(passed, 1) if not ok]
    got, right = settled(result.likelihood), settled(forward(model, record).likelihood)
    numbers: dict[str, Value] = {
        "got_L": got,
        "L": right,
        "T": len(record),
        "y": result.normalization.at,
        "cell": result.coding.at,
        "faults": "".join(f"Fault.{fault.name}" for fault in faults),
        "caught": f"Caught by check{'s' * (len(failed) > 1)} {' and '.join(failed)}.",
    }
    for i, check in enumerate(checks):
        numbers |= {f"got{i}": settled(check.got), f"want{i}": settled(check.expected)}
    sound, broken = cells(model), faulty_cells(model, faults)
    numbers["total"] = total = settled(sum(broken.values()))
    return Frame(
        numbers,
        [_step(i, ok) for i, ok in enumerate(passed)],
        FAULTS[faults[0]] + (CAUGHT if compare(got, right, "plain") else UNHARMED)
        if faults
        else SOUND,
        {
            "checks": {
                "check": list(CHECKS),
                "row": range(len(checks)),
                "ratio": [min(check.ratio, WIDEST) for check in checks],
                "passed": [int(ok) for ok in passed],
                "label": ["passes" if ok else "fails" for ok in passed],
            },
            "records": {
                "record": list(sound),
                "place": range(len(sound)),
                "right": list(sound.values()),
                "calculated": list(broken.values()),
            },
            "total": {"label": [f"The bars total {show(total, 'plain')}"]},
        },
    )


@cache
def _step(i: int, passed: bool) -> Step:
    name, (quantity, expected, rule) = list(CHECKS.items())[i]
    got = f"@got{i}" + ":sig" * (name == "Coding")
    if passed:
        return Step(name, f"{quantity} = {got}", note=f"[**Passes**]{{.q}}: {rule}")
    equation = rf"{quantity} = \wrong{{{got}}} \neq {expected}"
    return Step(name, equation, note=f"[**Fails**]{{.wrong}}: {rule}")
