"""One normal outcome: a seen value contributes a height, and a missing one an area."""

from lessons.continuous.parameters import Y, one_outcome, outcomes_to_draw
from selection_lab.kit import Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset

STEPS = (
    Step(
        "Respond",
        r"\g{g(1 \mid y)} = \operatorname{expit}(\g{k}\,(y - \g{c})) = \g{@response:sig}",
        note="the chance of being seen; $\\operatorname{expit}(t) = 1/(1+e^{-t})$",
    ),
    Step(
        "If seen",
        r"L = \f{f(y)}\,\g{g(1 \mid y)} = \f{@density:sig} \times \g{@response:sig} = @height:sig",
        note="a height on the dashed curve: a density, not a chance",
    ),
    Step(
        "If missing",
        r"\q{L} = \int \f{f(u)}\,\g{g(0 \mid u)}\,du = \q{@missing}",
        note=r"an area, over every value $u$; $\g{g(0 \mid u)} = 1 - \g{g(1 \mid u)}$",
    ),
    Step(
        "Check",
        r"P(\text{seen}) + \q{P(\text{missing})} = @seen + \q{@missing} = @total",
        note="the two areas fill the density",
    ),
)

AREA = "A missing value contributes the shaded area, [@missing]{.q}. "
AVERAGES = ", so the missing ones average @missing_mean:2. The mean of all is [@mu:2]{.f}."
LOW_GO_MISSING = AREA + "Low values are likelier to go missing" + AVERAGES
HIGH_GO_MISSING = AREA + "High values are likelier to go missing" + AVERAGES
FLAT = AREA + "Every value has the same chance of going missing, so the area is half the density."


def frame(at: Settings) -> Frame:
    model, y = one_outcome(at), float(at[Y])
    outcomes = outcomes_to_draw(model)
    curves = model.curves(outcomes)
    point = model.contribution(y)
    seen, missing = model.chance(seen=True).value, model.chance(seen=False).value
    numbers = {
        "density": point.density,
        "response": point.chance,
        "height": point.likelihood,
        "seen": seen,
        "missing": missing,
        "total": seen + missing,
        "missing_mean": model.mean(seen=False),
        "plugged": float(model.curves(model.mu).unseen),
    }
    tables: dict[str, Dataset] = {
        "curves": {
            "outcome": outcomes,
            "density": curves.density,
            "chance_seen": curves.response,
            "seen": curves.seen,
            "missing": curves.unseen,
        },
        "value": {
            "outcome": [y],
            "density": [point.density],
            "chance_seen": [point.chance],
            "seen": [point.likelihood],
        },
        "area": {"label": [f"missing: area {show(missing)}"]},
    }
    sentence = LOW_GO_MISSING if model.k > 0 else HIGH_GO_MISSING if model.k < 0 else FLAT
    return Frame(numbers, STEPS, sentence, tables)
