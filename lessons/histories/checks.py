"""Four checks on the calculation, and four faults for them to catch."""

from functools import cache

from lessons.histories.model import RECORD, model_at, settled
from selection_core import Fault, cells, forward, four_checks
from selection_core.missing.four_checks import faulty_cells
from selection_lab.kit import Choice, Frame, Settings, Step, show
from selection_lab.kit.numbers import Value

FAULT = Choice(
    "fault",
    "Break the calculation",
    {
        "none": "No fault",
        Fault.UNNORMALIZED_G.value: "Unnormalized g",
        Fault.SHORT_DOMAIN.value: "Short domain",
        Fault.CRUDE_RULE.value: "Crude rule",
        Fault.REVERSED_INDICATOR.value: "Reversed indicator",
    },
)

WIDEST = 2  # the largest ratio that the chart draws

CHECKS = {  # name: the quantity, what it should be, and why
    "Normalize": (r"\Sigma_r\,\g{g(r \mid @y)}", "1", "all histories must total 1"),
    "Domain": (r"\Sigma\,\q{L}", "1", "all records of @T visits must total 1"),
    "Stability": (r"P(\text{unseen})", "@want2", r"a finer rule must agree, and $\q{L}$ be finite"),
    "Coding": (r"\q{L}(@cell)", "@want3:sig", "a complete record must match by hand"),
}

CAUGHT = r" It gives $\q{L}$ = [@got_L:sig]{.wrong} where [@L:sig]{.q} is right. **@caught**"
UNHARMED = r" This record's $\q{L}$ is still [@L:sig]{.q}, yet the method is wrong. **@caught**"
SOUND = (
    r"All four checks pass, and **@record** has $\q{L}$ = [@L:sig]{.q}. That tests the "
    "arithmetic, not whether the model is true. Now break something."
)
FAULTS = {
    Fault.UNNORMALIZED_G: "A miss gets the factor 1, in place of its chance.",
    Fault.SHORT_DOMAIN: "The sum over a gap stops at 0, and never tries 1.",
    Fault.CRUDE_RULE: "Integrals use only ten points. A sum needs no such rule.",
    Fault.REVERSED_INDICATOR: "The code reads “seen” as “missed”, and the reverse.",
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
    return Frame(
        numbers,
        [_step(i, ok) for i, ok in enumerate(passed)],
        FAULTS[faults[0]] + (UNHARMED if got == right else CAUGHT) if faults else SOUND,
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
            "total": {"label": [f"The bars total {show(settled(sum(broken.values())))}"]},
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
