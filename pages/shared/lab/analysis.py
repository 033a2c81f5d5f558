"""One analysis of the user's data: controls on one side, and the result on the other."""

import htpy as h
import streamlit as st

from lessons.catalog import BY_SLUG
from pages.shared.lab.data import choose_data, invitation
from pages.shared.lab.display import show_result
from pages.shared.lab.options import choose_options
from pages.shared.lab.work import work
from pages.shared.markup import markup
from selection_lab.analysis.options import ANALYSES, Analysis
from selection_lab.analysis.preview import preview
from selection_lab.analysis.reading import DataError
from selection_lab.analysis.report import first_rows
from selection_lab.analysis.request import Request
from selection_lab.player.elements import notice, toggle


def analysis_page(analysis: Analysis) -> None:
    markup(_heading(analysis), key="analysis")
    with st.container(key="lab-bench"):
        controls, output = st.container(key="lab-choices"), st.container(key="lab-output")
    with controls:
        source, example = choose_data(analysis)
    with output:
        if source is None:
            return markup(invitation(analysis), key="invitation")
        read = work("Reading", preview, source)
        if isinstance(read, DataError):
            return markup(notice([str(read)]), key="unread")
    with controls:
        preset = example.request.options if example else {"frequency": read.frequency}
        options = choose_options(analysis, source, read.names, preset)
    with output:
        markup(first_rows(read, is_open=example is None), key="preview")
        lacking = [each for each in analysis.options if each.required and each.name not in options]
        if lacking:
            wanted = ["Next, set ", h.b[lacking[0].label], ". ", lacking[0].help]
            return markup(h.p(".finding.none", role="status")[wanted], key="lacking")
        request = Request(analysis.name, source, options)
        result = work("Fitting", Request.run, request)
        with st.container(key="lab-result"):
            if isinstance(result, DataError):
                return markup(notice([str(result)]), key="refused")
            return show_result(request, result)


def _heading(analysis: Analysis) -> h.Node:
    lesson = h.a(href=BY_SLUG[analysis.lesson].slug)["lesson"]
    tabs = [toggle(a.title, {"analysis": a.name}, a is analysis) for a in ANALYSES.values()]
    return h.header(".bench")[
        h.div(".title")[h.h1["Your own data"], h.p[analysis.summary, " See the ", lesson, "."]],
        h.nav(".tabs", aria_label="Analyses")[tabs],
    ]
