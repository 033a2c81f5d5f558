import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import altair as alt
    import marimo as mo
    from charts import steps_and_charts

    _ = alt.renderers.set_embed_options(renderer="svg")
    return mo, steps_and_charts


@app.cell
def _(mo):
    p = mo.ui.slider(0.01, 0.99, 0.01, 0.25, label="p")
    a = mo.ui.slider(0.01, 0.99, 0.01, 0.8, label="a")
    b = mo.ui.slider(0.01, 0.99, 0.01, 0.2, label="b")
    mo.hstack([p, a, b])
    return a, b, p


@app.cell
def _(a, b, mo, p, steps_and_charts):
    steps, charts = steps_and_charts(p.value, a.value, b.value)
    mo.vstack([mo.hstack(charts), *(mo.md(f"$${step}$$") for step in steps)])
