"""The area by a rule with few nodes, beside the area by panels."""

import numpy as np

from lessons.continuous.parameters import EDGE, NODE_COUNTS, NODES, one_outcome, outcomes_to_draw
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset

USUAL_CHECK = (10, 20, 40)
CLOSE = 0.00005  # half a unit in the fourth decimal
SMALLEST_ERROR = 1e-8  # the floor of the chart

STEPS = (
    Step(
        "Sum",
        r"Q_n = \sum \f{w_j}\,\g{g(1 \mid y_j)} = @rule:6",
        note=r"the Gauss–Hermite rule, with $n$ nodes $y_j$ and weights $\f{w_j}$",
    ),
    Step(
        "Check",
        r"Q_{10} = @rule10:6",
        r"Q_{20} = @rule20:6",
        r"Q_{40} = @rule40:6",
        note="the usual check: double $n$",
    ),
    Step(
        "Refine",
        r"\q{P(\text{seen})} = \int \f{f(y)}\,\g{g(1 \mid y)}\,dy = \q{@seen:6}",
        note="a better rule, with extra nodes where the curve climbs",
    ),
    Step(
        "Compare",
        r"Q_n - \q{P(\text{seen})} = @rule:6 - \q{@seen:6} = \wrong{@error:6}",
        note="the rule's error",
    ),
)

GIVES = "With $n = @nodes$ the rule says that @rule:pct of the diaries come back"
OFF = GIVES + ". That is off by [@miss:plain]{.wrong}. For four decimals, it needs more nodes."
RIGHT = GIVES + ". That is good to four decimals."
FLAT = GIVES + ". The response curve is flat, so any rule is exact."
SYMMETRIC = GIVES + r", which is exact. With $\g{c} = \f{\mu}$ the errors on the two sides cancel."
AGREE_AND_WRONG = (
    "Rules with 10, 20 and 40 nodes agree to four decimals, yet all three miss the true chance "
    "by [@shared_miss:plain]{.wrong}. Agreement is not accuracy."
)


def frame(at: Settings) -> Frame:
    model, count = one_outcome(at), int(at[NODES])
    seen = model.chance(seen=True).value
    rules = {n: model.gauss_hermite(n, seen=True) for n in NODE_COUNTS}
    sizes = {n: max(abs(rule.value - seen), SMALLEST_ERROR) for n, rule in rules.items()}
    rule = rules[count]
    outcomes = outcomes_to_draw(model)
    curves = model.curves(outcomes)
    in_view = np.abs(rule.nodes) <= EDGE
    numbers = {
        "rule": rule.value,
        "seen": seen,
        "error": rule.value - seen,
        "miss": abs(rule.value - seen),
        "shared_miss": sizes[USUAL_CHECK[-1]],
        "seen_mean": model.mean(seen=True),
        **{f"rule{n}": rules[n].value for n in USUAL_CHECK},
    }
    tables: dict[str, Dataset] = {
        "curves": {"outcome": outcomes, "chance_seen": curves.response},
        "nodes": {
            "outcome": rule.nodes[in_view],
            "chance_seen": rule.chances[in_view],
            "weight": rule.weights[in_view],
        },
        "errors": {"nodes": NODE_COUNTS, "log10_error": np.log10(list(sizes.values()))},
        "chosen": {"nodes": [count], "log10_error": np.log10([sizes[count]])},
    }
    agree = len({show(rules[n].value) for n in USUAL_CHECK}) == 1
    if model.k == 0:
        sentence = FLAT
    elif model.c == model.mu:
        sentence = SYMMETRIC
    elif agree and sizes[USUAL_CHECK[-1]] > 2 * CLOSE:
        sentence = AGREE_AND_WRONG
    else:
        sentence = RIGHT if sizes[count] < CLOSE else OFF
    return Frame(numbers, STEPS, sentence, tables)
