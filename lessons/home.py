"""The idea of the course, in a few sentences and one picture. It uses the first lesson's frame."""

from lessons.shared.town import crowd, rings
from selection_lab.kit.charts import Axis, Plot, caption, cell, fixed
from selection_lab.kit.colors import MUTED, RESULT, SOURCE

IDEA = """\
In this town [@p:percent]{.f} of people are ill. A clinic's study is likelier to enroll the ill, \
so [@q:percent]{.q} of its sample is. Nobody miscounted, and a bigger sample would not help.

The cure is to put the selection into the likelihood. These lessons show how, and when it \
cannot be done. Drag a slider, and every step of the working follows your hand.
"""
PICTURE_CAPTION = "[✚]{.f} ill  [●]{.f} well  [◯]{.s} selected"

SIDE = 10
SAMPLE_LEFT, SAMPLE_TOP, SAMPLE_WIDTH = 13, 1.5, 5


def picture() -> Plot:
    ill, well = cell("people", "ill_selected"), cell("people", "well_selected")
    places = range(SIDE * SIDE)
    town = fixed(place=places, x=[i % SIDE for i in places], y=[i // SIDE for i in places])
    sample = fixed(
        place=places,
        x=[SAMPLE_LEFT + i % SAMPLE_WIDTH for i in places],
        y=[SAMPLE_TOP + i // SAMPLE_WIDTH for i in places],
    ).transform_filter(f"datum.place < {ill} + {well}")
    across = SAMPLE_LEFT + SAMPLE_WIDTH
    area = f"pow(min(width / {across}, height / {SIDE + 1}), 2)"
    is_selected = f"datum.place < {ill} || datum.place >= {SIDE * SIDE} - {well}"
    heading = {"fontSize": 17, "fontWeight": 650}
    return Plot(
        x=Axis(None, -0.5, across - 0.5),
        y=Axis(None, SIDE - 0.5, -1.5),
        right=6,
        top=4,
        layers=[
            rings(town, is_selected, area),
            crowd(town, f"datum.place < {cell('people', 'ill')}", area, SOURCE),
            crowd(sample, f"datum.place < {ill}", area, RESULT),
            caption(4.5, -1.1, "The town", SOURCE, **heading),
            caption(11, 4.5, "→", MUTED, fontSize=30),
            caption(SAMPLE_LEFT + 2, SAMPLE_TOP - 1.1, "The sample", RESULT, **heading),
        ],
    )
