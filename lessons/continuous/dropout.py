"""Two correlated visits, of which the second is missing."""

from lessons.continuous.parameters import FIRST, RHO, C, K, outcomes_to_draw
from selection_core import NormalDropout, NormalResponse
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset

STEPS = (
    Step(
        "Fix",
        r"\f{f(y_1)} = \f{f(@first)} = \f{@density:sig}",
        note="each visit is normal, with mean 0 and standard deviation (SD) 1",
    ),
    Step(
        "Condition",
        r"\text{mean} = \f{\rho}\,y_1 = \f{@rho} \times (@first) = \f{@mean:3}",
        r"\text{SD} = \sqrt{1 - \f{\rho}^2} = \f{@spread}",
        note="of visit 2, given visit 1",
    ),
    Step(
        "Integrate",
        r"A = \int \f{f(y_2 \mid y_1)}\,\g{g(10 \mid y_2)}\,dy_2 = @area:sig",
        note=r"the shaded area; $\g{g(10 \mid y_2)}$ is the chance of dropping out",
    ),
    Step(
        "Multiply",
        r"\q{L} = \f{f(y_1)}\,A = \f{@density:sig} \times @area:sig = \q{@L:sig}",
        note="this subject's contribution",
    ),
)

CHANCE = "Someone who starts at @first drops out with chance @area:sig"
LINKED = (
    CHANCE + ", against @overall for everyone. Dropout depends on the second outcome alone, "
    "but the first is a clue to it."
)
UNLINKED = CHANCE + ", like everyone else. With no correlation, the first visit is no clue."
FLAT = CHANCE + ", like everyone else. With a flat response curve, no outcome affects dropout."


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
        "area": {"label": [f"drops out: area {show(record.chance, 'sig')}"]},
    }
    return Frame(numbers, STEPS, FLAT if k == 0 else LINKED if visits.rho else UNLINKED, tables)
