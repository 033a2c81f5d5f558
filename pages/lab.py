"""The lab: its front page, a case study, or an analysis of the user's own data."""

from html import escape

import streamlit as st

from lessons.cases.studies import CASES
from pages.shared.address import notify
from pages.shared.lab.analysis import analysis_page
from pages.shared.lab.case import case_page, case_tile
from pages.shared.markup import markup
from selection_lab.analysis.options import ANALYSES
from selection_lab.kit.lesson import quote


def front_page() -> str:
    analyses = "".join(
        f'<a class="tile" href="lab?analysis={name}"><b>{escape(analysis.title)}</b>'
        f"<span>{escape(analysis.summary)}</span></a>"
        for name, analysis in ANALYSES.items()
    )
    return (
        '<div class="path"><header class="title"><h1>The lab</h1>'
        "<p>Does it work on real data?</p></header>"
        "<section><header><h2>Case studies</h2><p>Guess, correct, then meet the truth.</p></header>"
        f"<div>{''.join(map(case_tile, CASES.values()))}</div></section>"
        "<section><header><h2>Your own data</h2><p>Upload a file, paste cells, or start from an "
        f"example.</p></header><div>{analyses}</div></section></div>"
    )


asked = {name: st.query_params.get(name, "") for name in ("case", "analysis")}
if asked["case"] in CASES:
    case_page(CASES[asked["case"]])
elif asked["analysis"] in ANALYSES:
    analysis_page(ANALYSES[asked["analysis"]])
else:
    notify([f"The lab has no {name} {quote(text)}." for name, text in asked.items() if text])
    markup(front_page(), key="lab-front")
