"""/binary's steps and charts, as a competent user writes them. Two peers share this file."""

import altair as alt
import numpy as np
import pandas as pd


def steps_and_charts(p, a, b):
    ill, well = p * a, (1 - p) * b
    z = ill + well
    q = ill / z
    steps = [
        rf"pa = {p:.2f} \times {a:.2f} = {ill:.4f} \qquad (1-p)b = {1 - p:.2f} \times {b:.2f} = {well:.4f}",
        rf"Z = {ill:.4f} + {well:.4f} = {z:.4f}",
        rf"q = \frac{{pa}}{{Z}} = \frac{{{ill:.4f}}}{{{z:.4f}}} = {q:.4f}",
        rf"{q:.4f} + {1 - q:.4f} = 1",
    ]
    i = np.arange(100)
    people = pd.DataFrame({"x": i % 10, "y": i // 10, "ill": i < round(100 * p)})
    people["selected"] = (i < round(100 * ill)) | (i >= 100 - round(100 * well))
    town = (
        alt.Chart(people)
        .mark_point(size=120)
        .encode(x="x:O", y="y:O", shape="ill", color="selected")
    )
    shares = pd.DataFrame(
        {
            "bar": np.repeat(["town", "weights", "sample"], 2),
            "who": ["ill", "well"] * 3,
            "share": [p, 1 - p, ill, well, q, 1 - q],
        }
    )
    bars = alt.Chart(shares).mark_bar().encode(x="share", y=alt.Y("bar", sort=None), color="who")
    grid = np.linspace(0, 1, 41)
    curve = pd.DataFrame({"p": grid, "q": grid * a / (grid * a + (1 - grid) * b)})
    point = alt.Chart(pd.DataFrame({"p": [p], "q": [q], "label": [f"q = {q:.4f}"]})).encode(
        x="p", y="q"
    )
    line = alt.Chart(curve).mark_line().encode(x="p", y="q")
    line += point.mark_circle(size=110) + point.mark_text(dy=-12).encode(text="label")
    return steps, [chart.properties(width=220, height=220) for chart in (town, bars, line)]
