import streamlit as st
from charts import steps_and_charts

st.set_page_config(layout="wide")
left, right = st.columns([1, 4])
p = left.slider("p", 0.01, 0.99, 0.25, 0.01, key="p")
a = left.slider("a", 0.01, 0.99, 0.8, 0.01, key="a")
b = left.slider("b", 0.01, 0.99, 0.2, 0.01, key="b")
steps, charts = steps_and_charts(p, a, b)
for column, chart in zip(right.columns(3), charts, strict=True):
    column.altair_chart(chart)
for step in steps:
    right.latex(step)
