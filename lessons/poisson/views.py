from lessons.poisson import charts
from lessons.poisson.frame import COUNTS, RATE, frame
from selection_lab.kit import Figure, Preset, View

VIEWS = (
    View(
        name="zeros",
        title="Without zeros",
        controls=(RATE,),
        frame=frame,
        figures=(
            Figure(
                "Before and after",
                charts.bars,
                r"Pale bars are the [source]{.f}, $\f{f(y)}$. With their solid caps they are the "
                r"[sample]{.q}, $\q{q(y)}$. The dashed bar is never seen. "
                f"Counts above {COUNTS[-1]} are not drawn.",
                width=1.6,
            ),
            Figure(
                "Every rate at once",
                charts.curve,
                "On the dashed diagonal, losing the zeros would change nothing.",
            ),
        ),
        main="bars",
        ask="What is the mean of the counts that are seen?",
        result="mean",
        presets=(
            Preset("Mostly zeros", {RATE: 0.3}),
            Preset("Half unseen", {RATE: 0.7}),
            Preset("One on average", {RATE: 1}),
            Preset("Zeros are rare", {RATE: 6}),
        ),
    ),
)
