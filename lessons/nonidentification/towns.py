"""Two different towns that give one sample."""

from fractions import Fraction

from lessons.nonidentification.sample import P
from lessons.shared.town import bar_rows, no_bar, town_rows
from selection_core import select_binary
from selection_lab.kit import Frame, Settings, Step, compare, probability, show
from selection_lab.kit.frame import Dataset

A = probability("a", "Chance of selection if ill, a", 0.9, "s")
B = probability("b", "Chance of selection if well, b", 0.2, "s")

NEIGHBOR = (Fraction("0.5"), Fraction("0.6"), Fraction("0.4"))  # its p, a and b
NEXT_TOWN = select_binary(*NEIGHBOR)
NEXT_Q = NEXT_TOWN.selected[0]
NEXT_NUMBERS = {
    **dict(zip(("next_p", "next_a", "next_b"), NEIGHBOR, strict=True)),
    **dict(zip(("next_ill", "next_well"), NEXT_TOWN.weights, strict=True)),
    "next_not_p": NEXT_TOWN.source[1],
    "next_Z": NEXT_TOWN.normalizer,
    "next_q": NEXT_Q,
}

YOURS = Step(
    "Your town",
    r"\Z{Z} = \f{p}\,\s{a} + \f{(1-p)}\,\s{b}"
    r" = \f{@p} \times \s{@a} + \f{@not_p:2} \times \s{@b} = @ill + @well = \Z{@Z}",
)
THEIRS = Step(
    "Other town",
    r"\Z{Z} = \f{p}\,\s{a} + \f{(1-p)}\,\s{b}"
    r" = \f{@next_p:2} \times \s{@next_a:2} + \f{@next_not_p:2} \times \s{@next_b:2}"
    r" = @next_ill + @next_well = \Z{@next_Z}",
)
NEXT_SHARE = r"\text{next: } \q{q} = \frac{@next_ill}{\Z{@next_Z}} = \q{@next_q}"
DIVIDE = Step(
    "Divide",
    r"\text{yours: } \q{q} = \frac{\f{p}\,\s{a}}{\Z{Z}} = \frac{@ill}{\Z{@Z}} = \q{@q}",
    NEXT_SHARE,
    note="the share of each sample that is ill",
)
CANNOT_DIVIDE = Step("Divide", NEXT_SHARE, note=r"In your town $\Z{Z} = 0$, so there is no share.")

TWINS = (
    "Your town is [@p:pct]{.f} ill and the next is [@next_p:pct]{.f} ill, yet both samples "
    "are [@q:pct]{.q} ill. The sample cannot tell which town it came from."
)
SAME_RATIO = (
    r"Both towns are [@p:pct]{.f} ill and have the same ratio $\s{a/b}$, so both samples are "
    r"[@q:pct]{.q} ill. Now move $\f{p}$, and make them match again."
)
APART = (
    "Your sample is [@q:pct]{.q} ill, and the other town's is [@next_q:pct]{.q} ill. Can you make "
    "them match by changing only the two chances of selection?"
)
NEARLY = (
    "Your town is [@p:pct]{.f} ill, and its sample is about [@q:pct]{.q} ill, like the next "
    "town's. It would take a huge sample to tell the two apart."
)
ONE_KIND = (
    "Your town is all ill or all well, and so is its sample. No selection can make that "
    "[@next_q:pct]{.q} ill."
)
NOBODY = "Nobody in your town can be selected, so there is no sample. Raise a chance of selection."


def frame(at: Settings) -> Frame:
    p = at[P]
    town = select_binary(p, at[A], at[B])
    ill, well = town.weights
    numbers = NEXT_NUMBERS | {"not_p": town.source[1], "ill": ill, "well": well}
    numbers["Z"] = town.normalizer
    tables: dict[str, Dataset] = {
        "your_people": town_rows(town),
        "next_people": town_rows(NEXT_TOWN),
        "your_weights": _bar(town.weights, "Z"),
        "next_weights": _bar(NEXT_TOWN.weights, "Z"),
        "next_sample": _bar(NEXT_TOWN.selected, "q"),
    }
    if town.normalizer == 0:
        tables["your_sample"] = no_bar("nobody")
        return Frame({**numbers, "q": None}, (YOURS, THEIRS, CANNOT_DIVIDE), NOBODY, tables)

    q = town.selected[0]
    if q == NEXT_Q:
        sentence = SAME_RATIO if p == NEIGHBOR[0] else TWINS
    elif p in (0, 1):
        sentence = ONE_KIND
    else:
        sentence = APART if compare(q, NEXT_Q, "pct") else NEARLY
    tables["your_sample"] = _bar(town.selected, "q")
    return Frame({**numbers, "q": q}, (YOURS, THEIRS, DIVIDE), sentence, tables)


def _bar(shares: tuple[Fraction, ...], symbol: str) -> Dataset:
    """Z labels the whole bar, and q its ill part."""
    ill, well = shares
    value = ill + well if symbol == "Z" else ill
    return bar_rows(shares, f"{symbol} = {show(value, 'pct')}")
