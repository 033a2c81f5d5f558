from lessons.kit import Figure, Preset, View
from lessons.poisson import charts
from lessons.poisson.frame import COUNTS, RATE, frame

VIEWS = (
    View(
        name="zeros",
        title="Without zeros",
        controls=(RATE,),
        frame=frame,
        figures=(
            Figure(
                "The zeros go, and the rest grow",
                charts.bars,
                r"Pale bars are the [source]{.f}, $\f{f(y)}$. Solid caps share out the dashed zero "
                rf"bar, giving $\q{{q(y)}}$. Counts above {COUNTS[-1]} are not drawn.",
                width=1.6,
            ),
            Figure(
                "When it matters",
                charts.curve,
                "The seen mean is never below 1, and nears the rate as zeros grow rare.",
            ),
        ),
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
