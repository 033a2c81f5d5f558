"""Two worlds with the same data and different truths. Their numbers are exact, so none slides."""

from fractions import Fraction
from functools import cache

from lessons.ignorability.patients import patient_rows
from lessons.ignorability.study import RECORDS
from selection_core import VisitModel, contribution, mar_twin
from selection_lab.kit import Choice, Frame, Settings, Step, show
from selection_lab.kit.frame import Dataset
from selection_lab.kit.numbers import Value

RECORD = Choice(
    "record", "Record: 1 ill, 0 well, ? unseen", {r: r for r in RECORDS}, "1?", columns=3
)

MNAR_WORLD = VisitModel(
    p1=Fraction(1, 2),
    m=(Fraction(1, 3), Fraction(2, 3)),
    a=(Fraction(1), Fraction(1)),
    b=(Fraction(6, 10), Fraction(9, 10)),
    c=(Fraction(0), Fraction(0)),
)
WORLDS = {"A": MNAR_WORLD, "B": mar_twin(MNAR_WORLD)}

SENTENCE = (
    "Every record is just as likely in both worlds, so no sample can tell them apart. Yet "
    "[@truthA:pct]{.f} are ill at visit 2 in world A, and [@truthB:pct]{.f} in B."
)


def frame(at: Settings) -> Frame:
    return _frame(at[RECORD])


@cache
def _frame(record: str) -> Frame:
    numbers: dict[str, Value] = {}
    sums, truths = [], []
    for name, world in WORLDS.items():
        working = contribution(world, record)
        numbers |= {f"L{name}": working.likelihood, f"truth{name}": world.means()[1]}
        products = []
        for place, term in enumerate(working.terms):
            numbers |= {f"f{name}{place}": str(term.f), f"g{name}{place}": term.g}
            products.append(rf"\f{{@f{name}{place}}} \times \g{{@g{name}{place}:1}}")
        symbols = r"\sum \f{f}\,\g{g}" if working.summed_visits else r"\f{f}\,\g{g}"
        sums.append(rf"\q{{L}} = {symbols} = {' + '.join(products)} = \q{{@L{name}}}")
        numbers |= {f"m{name}{first}": str(m) for first, m in enumerate(world.m)}
        truths.append(
            rf"\f{{P(Y_2 = 1)}} = (\f{{@m{name}0}} + \f{{@m{name}1}}) / 2"
            rf" = \f{{@truth{name}}}\; @truth{name}:exact"
        )
    steps = (
        Step("World A", sums[0], note="the chance of record @record, marked ▼"),
        Step("World B", sums[1], note="different terms, the same chance"),
        Step("Truth in A", truths[0], note="half start well, and half ill"),
        Step("Truth in B", truths[1], note="the dropouts differ, and nobody saw them"),
    )
    tables = {f"world_{name}": _bars(world) for name, world in WORLDS.items()}
    tables["patients"] = patient_rows({f"World {n}": (world, "01") for n, world in WORLDS.items()})
    return Frame(numbers, steps, SENTENCE, tables | {"chosen": {"place": [RECORDS.index(record)]}})


def _bars(world: VisitModel[Fraction]) -> Dataset:
    workings = [contribution(world, record) for record in RECORDS]
    return {
        "place": range(len(RECORDS)),
        "share": [each.likelihood for each in workings],
        "ill_at_second": [each.part_with_one(2) for each in workings],
        "label": [show(each.likelihood, "pct") for each in workings],
    }
