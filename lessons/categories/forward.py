"""From a source of three categories to the sample that selection makes of it."""

from collections.abc import Sequence
from fractions import Fraction

from lessons.categories.marks import CHANCES, PLACES, bars, columns, for_each, slots
from selection_core import select
from selection_core.selected.categories import split_law
from selection_lab.kit import Frame, Settings, Step, probability
from selection_lab.kit.frame import Dataset

SHARE = probability("share", "A's share of the source, f(A)", 0.5, "f")
SPLIT = probability("split", "B's share of the rest", 0.6, "f")

SOURCE = Step(
    "Split",
    r"\f{f(\text{A})} = \f{@share}",
    r"\f{f(\text{B})} = @rest:2 \times @split = \f{@fB}",
    r"\f{f(\text{C})} = 1 - @share - @fB = \f{@fC}",
)
MULTIPLY = Step(
    "Multiply",
    r"\text{A: } \f{f}\,\s{s} = \f{@share} \times \s{@a} = @wA",
    r"\text{B: } \f{@fB} \times \s{@b} = @wB",
    r"\text{C: } \f{@fC} \times \s{@c} = @wC",
)
ADD = Step(
    "Add",
    r"\Z{Z} = @wA + @wB + @wC = \Z{@Z}",
    note="the chance of being selected at all",
)
DIVIDE = Step(
    "Divide",
    r"\text{A: } \q{q} = \frac{\f{f}\,\s{s}}{\Z{Z}} = \frac{@wA}{\Z{@Z}} = \q{@qA}\; @qA:exact",
    *for_each(r"\text{#: } \frac{@w#}{\Z{@Z}} = \q{@q#}\; @q#:exact")[1:],
)
CHECK = Step(
    "Check",
    r"\q{@qA} + \q{@qB} + \q{@qC} = @total",
    note=r"the sample's shares $\q{q}$, added before rounding",
)
CANNOT_DIVIDE = Step("Divide", note=r"$\Z{Z} = 0$, and nothing can be divided by 0.")
NOTHING_TO_CHECK = Step("Check", note="There is no sample, so there are no shares to add up.")

TILTED = (
    "Selection favors a category whose chance is above the average, [@Z]{.Z}. # gains most: from "
    "[@f#:percent]{.f} of the source to [@q#:percent]{.q} of the sample."
)
LOST = (
    "Category # is [@f#:percent]{.f} of the source but is never selected. It leaves the support: "
    "no sample, however large, will hold anyone from #."
)
CANCELS = (
    "Everyone in the source has the same chance of selection, [@Z]{.Z}. It cancels, and the sample "
    "has the source's shares."
)
NOBODY = (
    "Nobody in this source can be selected. There is no sample, so its shares are undefined. "
    "Raise a chance of selection."
)


def frame(at: Settings) -> Frame:
    chances = [at[chance] for chance in CHANCES]
    law = select(split_law(at[SHARE], at[SPLIT]), chances)
    numbers = slots(f=law.source, w=law.weights) | {"rest": 1 - at[SHARE], "Z": law.normalizer}
    tables: dict[str, Dataset] = {
        "columns": columns(law.source, chances),
        "total": {"Z": [law.normalizer]},
        "source": bars(law.source),
        "never_seen": {"place": [place for place in PLACES if not law.weights[place]]},
    }
    if law.normalizer == 0:
        steps = (SOURCE, MULTIPLY, ADD, CANNOT_DIVIDE, NOTHING_TO_CHECK)
        return Frame(numbers | slots(q=[None] * 3), steps, NOBODY, tables)

    sample = law.selected
    return Frame(
        numbers | slots(q=sample) | {"total": sum(sample)},
        (SOURCE, MULTIPLY, ADD, DIVIDE, CHECK),
        _sentence(law.source, sample),
        tables | {"sample": bars(sample)},
    )


def _sentence(source: Sequence[Fraction], sample: Sequence[Fraction]) -> str:
    for place in PLACES:
        if source[place] and not sample[place]:
            return for_each(LOST)[place]
    if source == sample:
        return CANCELS
    gains = [q - f for f, q in zip(source, sample, strict=True)]
    most = max(gains)
    sentence = TILTED if gains.count(most) == 1 else TILTED.replace("gains most", "gains")
    return for_each(sentence)[gains.index(most)]
