"""Where the data come from: an upload, pasted cells or an example. And what was read of them."""

from dataclasses import replace
from html import escape

import streamlit as st
from starlette.formparsers import MultiPartParser

from lessons.cases.examples import Example, example_for
from pages.shared.lab.display import download, table
from pages.shared.markup import button, markup, pressed
from selection_lab.analysis.options import Analysis, split_names
from selection_lab.analysis.preview import Preview
from selection_lab.analysis.reading import describe_limits
from selection_lab.analysis.request import Source

# Starlette would move any upload of over 1 MB to a temporary file. With 0 it never does.
MultiPartParser.spool_max_size = 0

UPLOADER, UPLOAD = "lab-uploader", "lab-upload"
WAYS = {"upload": "Upload", "paste": "Paste", "example": "Example"}
MARKS = {"": "As the file shows", ".": "Point", ",": "Comma"}
LONGEST_CELL = 40


def choose_data(analysis: Analysis) -> tuple[Source | None, Example | None]:
    """The data in use, and the example that they belong to, if any."""
    asked = st.query_params.get("data", "upload")
    way = asked if asked in WAYS else "example"
    ways = "".join(
        button(label, {"data": name}, pressed(name == way)) for name, label in WAYS.items()
    )
    markup(f'<fieldset><legend>Data</legend><div class="buttons">{ways}</div></fieldset>', "ways")
    if way == "example":
        example = example_for(analysis.name, asked)
        source = example.request.source
        link = download("Download this file", source.name, source.data)
        markup(
            f'<p class="small">{escape(example.about)}</p><div class="buttons">{link}</div>',
            "about",
        )
        return source, example
    given = _uploaded() if way == "upload" else _pasted()
    return given and _with_settings(given, way), None


def invitation(analysis: Analysis) -> str:
    return (
        f'<div class="prose invitation"><h2>What the file needs</h2><p>{escape(analysis.layout)} '
        "Put the column names in a row above the data. Blank, NA and a lone point mean missing.</p>"
        f'<div class="buttons onward">{button("Try an example", {"data": "example"})}</div>'
        '<p class="muted small">Your data stay in the memory of this server, for your session '
        f"alone, and are never written to disk. {describe_limits()}</p></div>"
    )


def show_preview(preview: Preview, is_open: bool) -> None:
    def short(text: str) -> str:
        return escape(text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…")

    first, *rest = map(escape, preview.account)
    cells = table(
        map(short, preview.header), ([*map(short, row)] for row in preview.rows), "First rows"
    )
    markup(
        f'<details class="preview" {"open" * is_open}><summary>{first}</summary>{cells}'
        f'<p class="muted small">{" ".join(rest)}</p></details>',
        key="preview",
    )


def _uploaded() -> Source | None:
    """Streamlit forgets a file when its uploader leaves the page, so the session keeps it."""

    def keep() -> None:
        file = st.session_state.get(UPLOADER)
        st.session_state[UPLOAD] = file and Source(file.name, file.getvalue())

    file = st.file_uploader("A CSV, TSV or Excel file", key=UPLOADER, on_change=keep)
    source: Source | None = st.session_state.get(UPLOAD)
    if source and not file:
        markup(f'<p class="small">Still using {escape(source.name)}.</p>', key="kept")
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
            placeholder="9999, -9",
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
        source, missing=split_names(codes), decimal=decimal or None, sheet=sheet.strip() or None
    )
