"""A result and its graphs on the page."""

from collections.abc import Sequence

import htpy as h
import streamlit as st

from pages.shared.markup import markup
from selection_lab.analysis.figures import Graph
from selection_lab.analysis.plot import graph_spec
from selection_lab.analysis.report import finding, full_report, legend
from selection_lab.analysis.request import Request
from selection_lab.analysis.result import Result


def show_result(request: Request, result: Result) -> None:
    markup(finding(result), key="finding")
    draw(result.figures)
    markup(full_report(request, result), key="report")


def draw(graphs: Sequence[Graph]) -> None:
    with st.container(key="lab-plots"):
        for number, graph in enumerate(graphs):
            with st.container(key=f"lab-plot-{number}"):
                markup(h.h2[graph.title], key=f"plot-title-{number}")
                spec = graph_spec(graph)
                st.vega_lite_chart(
                    spec=spec, theme=None, width="stretch", height=spec["height"], alt=graph.title
                )
                markup(legend(graph), key=f"plot-caption-{number}")
