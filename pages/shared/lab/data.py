"""Where the data come from: an upload, pasted cells or an example."""

from dataclasses import replace

import htpy as h
import streamlit as st
from starlette.formparsers import MultiPartParser

from lessons.cases.examples import example_for
from pages.shared.markup import markup
from selection_lab.analysis.case import Example
from selection_lab.analysis.options import Analysis, split_codes
from selection_lab.analysis.reading import describe_limits
from selection_lab.analysis.report import download
from selection_lab.analysis.request import Source
from selection_lab.player.elements import button, toggle

# Starlette would move any upload of over 1 MB to a temporary file. With 0 it never does.
MultiPartParser.spool_max_size = 0

UPLOADER, UPLOAD = "lab-uploader", "lab-upload"
WAYS = {"upload": "Upload", "paste": "Paste", "example": "Example"}
MARKS = {"": "As the file shows", ".": "Point", ",": "Comma"}


def choose_data(analysis: Analysis) -> tuple[Source | None, Example | None]:
    """The data in use, and the example that they belong to, if any."""
    asked = st.query_params.get("data", "upload")
    way = asked if asked in WAYS else "example"
    ways = [toggle(label, {"data": name}, name == way) for name, label in WAYS.items()]
    markup(h.fieldset[h.legend["Data"], h.div(".buttons")[ways]], "ways")
    if way == "example":
        example = example_for(analysis.name, asked)
        source = example.request.source
        link = download("Download this file", source.name, source.data)
        markup([h.p(".small")[example.about], h.div(".buttons")[link]], "about")
        return source, example
    given = _uploaded() if way == "upload" else _pasted()
    return given and _with_settings(given, way), None


def invitation(analysis: Analysis) -> h.Node:
    return h.div(".prose.invitation")[
        h.h2["What the file needs"],
        h.p[
            f"{analysis.layout} Put the column names in a row above the data. Blank, NA and a "
            "lone point mean missing."
        ],
        h.div(".buttons.onward")[button("Try an example", {"data": "example"})],
        h.p(".muted.small")[
            "Your data stay in the memory of this server, for your session alone, and are never "
            f"written to disk. {describe_limits()}"
        ],
    ]


def _uploaded() -> Source | None:
    """Streamlit forgets a file when its uploader leaves the page, so the session keeps it."""

    def keep() -> None:
        file = st.session_state.get(UPLOADER)
        st.session_state[UPLOAD] = file and Source(file.name, file.getvalue())

    file = st.file_uploader(
        "A CSV, spreadsheet, SPSS, Stata or SAS file", key=UPLOADER, on_change=keep
    )
    source: Source | None = st.session_state.get(UPLOAD)
    if source and not file:
        markup(h.p(".small")[f"Still using {source.name}."], key="kept")
        st.button("Put it away", on_click=keep)
    return source


def _pasted() -> Source | None:
    text = st.text_area(
        "Cells, with their column names", key="lab-pasted", height=150, persist_state="session"
    )
    st.button("Read the cells")  # leaving the box is what sends them
    return Source("pasted.txt", text.encode(errors="replace")) if text.strip() else None


def _with_settings(source: Source, way: str) -> Source:
    with st.expander("How to read it"):
        codes = st.text_input(
            "Codes for missing",
            placeholder="9999, visits=0",
            key=f"lab-missing-{way}",
            persist_state="session",
        )
        decimal = st.selectbox(
            "Decimal mark",
            MARKS,
            format_func=MARKS.__getitem__,
            key=f"lab-decimal-{way}",
            persist_state="session",
        )
        sheet = st.text_input(
            "Sheet, in a workbook",
            placeholder="The first with data",
            key=f"lab-sheet-{way}",
            persist_state="session",
        )
    return replace(
        source, missing=split_codes(codes), decimal=decimal or None, sheet=sheet.strip() or None
    )
