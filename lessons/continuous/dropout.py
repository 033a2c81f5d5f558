"""Two correlated weeks, of which the second is missing."""

from lessons.continuous.parameters import FIRST, RHO, C, K, outcomes_to_draw
from selection_core import NormalDropout, NormalResponse
from selection_lab.kit import Frame, Settings, Step, compare, show
from selection_lab.kit.frame import Dataset

STEPS = (
    Step(
        "Fix",
        r"\f{f(y_1)} = \f{f(@first)} = \f{@density:sig}",
        note="each week is normal, with mean 0 and standard deviation (SD) 1 hour",
    ),
    Step(
        "Condition",
        r"\text{mean} = \f{\rho}\,y_1 = \f{@rho} \times (@first) = \f{@mean:3}",
        r"\text{SD} = \sqrt{1 - \f{\rho}^2} = \f{@spread}",
        note="of week 2, given week 1",
    ),
    Step(
        "Integrate",
        r"A = \int \f{f(y_2 \mid y_1)}\,\g{g(0 \mid y_2)}\,dy_2 = @area:sig",
        note=r"the shaded area; $\g{g(0 \mid y_2)}$ is the chance of dropping out",
    ),
    Step(
        "Multiply",
        r"\q{L} = \f{f(y_1)}\,A = \f{@density:sig} \times @area:sig = \q{@L:sig}",
        note="this volunteer's contribution",
    ),
)

CHANCE = "Of those with @first extra hours in week 1, @area:pct drop out"
LINKED = (
    CHANCE + ", against @overall:pct of everyone. Dropping out depends on week 2 alone, "
    "but week 1 is a clue to week 2."
)
TYPICAL = CHANCE + ". That happens to be about the same as for everyone."
UNLINKED = CHANCE + ", like everyone else. With no correlation, week 1 is no clue to week 2."
FLAT = CHANCE + ", like everyone else. The response curve is flat, so sleep sways nobody."


def frame(at: Settings) -> Frame:
    first, k, c = float(at[FIRST]), float(at[K]), float(at[C])
    visits = NormalDropout(mu=(0, 0), sigma=(1, 1), rho=float(at[RHO]), k=k, c=c)
    second, anyone = visits.given(first), NormalResponse(mu=0, sigma=1, k=k, c=c)
    record = visits.contribution(first, None)
    outcomes = outcomes_to_draw(second)
    curves = second.curves(outcomes)
    inner, outer = visits.contour(1, 41), visits.contour(2, 41)
    numbers = {
        "density": record.density,
        "mean": second.mu,
        "spread": second.sigma,
        "area": record.chance,
        "L": record.likelihood,
        "overall": anyone.chance(seen=False).value,
        "at_mean": float(second.curves(second.mu).unseen),
    }
    tables: dict[str, Dataset] = {
        "inner_contour": {"first": inner[0], "second": inner[1]},
        "outer_contour": {"first": outer[0], "second": outer[1]},
        "subject": {"first": [first], "mean": [second.mu]},
        "midpoint": {"second": [c], "label": ["c"]} if k else {"second": [], "label": []},
        "curves": {
            "outcome": outcomes,
            "density": curves.density,
            "missing": curves.unseen,
            "everyone": anyone.curves(outcomes).density,
        },
        "area": {"label": [f"drops out: {show(record.chance, 'pct')}"]},
    }
    if k == 0:
        sentence = FLAT
    elif visits.rho == 0:
        sentence = UNLINKED
    else:
        sentence = LINKED if compare(record.chance, numbers["overall"], "pct") else TYPICAL
    return Frame(numbers, STEPS, sentence, tables)
