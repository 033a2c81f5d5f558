"""One analysis of the user's data: controls on one side, and the result on the other."""

from html import escape

import streamlit as st

from lessons.catalog import BY_SLUG
from pages.shared.lab.data import choose_data, invitation, show_preview
from pages.shared.lab.display import alert, show_result
from pages.shared.lab.options import choose_options
from pages.shared.lab.work import work
from pages.shared.markup import button, markup, pressed
from selection_lab.analysis.options import ANALYSES, Analysis
from selection_lab.analysis.preview import preview
from selection_lab.analysis.reading import DataError
from selection_lab.analysis.request import Request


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
            return alert(str(read), key="unread")
    with controls:
        preset = example.request.options if example else {"frequency": read.frequency}
        options = choose_options(analysis, source, read.names, preset)
    with output:
        show_preview(read, is_open=example is None)
        lacking = [each for each in analysis.options if each.required and each.name not in options]
        if lacking:
            wanted = f"Next, set <b>{escape(lacking[0].label)}</b>. {escape(lacking[0].help)}"
            return markup(f'<p class="finding none" role="status">{wanted}</p>', key="lacking")
        request = Request(analysis.name, source, options)
        result = work("Fitting", Request.run, request)
        with st.container(key="lab-result"):
            if isinstance(result, DataError):
                return alert(str(result), key="refused")
            return show_result(request, result)


def _heading(analysis: Analysis) -> str:
    lesson = BY_SLUG[analysis.lesson]
    tabs = "".join(
        button(escape(each.title), {"analysis": name}, pressed(each is analysis))
        for name, each in ANALYSES.items()
    )
    return (
        f'<header class="bench"><div class="title"><h1>Your own data</h1>'
        f'<p>{escape(analysis.summary)} See the <a href="{lesson.slug}">lesson</a>.</p></div>'
        f'<nav class="tabs" aria-label="Analyses">{tabs}</nav></header>'
    )
