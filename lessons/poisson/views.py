from lessons.poisson import charts
from lessons.poisson.frame import COUNTS, RATE, frame
from selection_lab.kit import Drag, Figure, Preset, View

DRAG = Drag(RATE, "Drag the point.")

VIEWS = (
    View(
        name="zeros",
        title="Without zeros",
        controls=(RATE,),
        frame=frame,
        figures=(
            Figure(
                "The town and its records",
                charts.bars,
                r"Faint bars are the [town]{.f}, $\f{f(y)}$. With their solid caps they are the "
                r"[records]{.q}, $\q{q(y)}$. The dashed bar is never seen. "
                f"Over {COUNTS[-1]} visits are not drawn.",
                width=1.6,
            ),
            Figure(
                "Every town at once",
                charts.curve,
                "On the dashed diagonal, losing the zeros would change nothing.",
                grab=DRAG,
            ),
        ),
        card_figures=(
            Figure("A town of 100, by their visits", charts.people),
            Figure("The town's visits, and the records'", charts.first_bars),
            Figure("The records' average in each town", charts.low_rates, grab=DRAG),
        ),
        main="bars",
        ask="What is the average number of visits in the records?",
        result="mean",
        presets=(
            Preset("Rare visits", {RATE: 0.3}),
            Preset("Occasional visits", {RATE: 0.7}),
            Preset("One visit a year", {RATE: 1}),
            Preset("Frequent visits", {RATE: 6}),
        ),
    ),
)
