"""Results, figures and tables on the page. Every text that comes in is plain, and is escaped."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from pages.shared.markup import markup
from selection_core.fitting.fit import Estimate
from selection_core.status import Status
from selection_lab.analysis.figures import Comparison, Curves, Figure
from selection_lab.analysis.plot import plot, tables
from selection_lab.analysis.request import Request
from selection_lab.analysis.result import Result, without_empty_columns
from selection_lab.analysis.wording import cell, span
from selection_lab.kit.binding import still_spec

KEYS = {"seen": ("muted", "▮"), "naive": ("wrong", "◇"), "corrected": ("q", "●")}
MOST_ROWS = 200


def show_result(request: Request, result: Result) -> None:
    tone = "" if result.status is Status.OK else "none"
    sentence = f'<p class="finding {tone}" role="status">{escape(result.sentence)}</p>'
    parts = [_comparisons(heading, rows) for heading, rows in result.tables().items()]
    small_print = result.usage.describe()[1:]  # what was left out, which must not be overlooked
    if result.naive_means:
        small_print.insert(0, f"Intervals are 95%. {result.naive_means}")
    markup(
        f'{sentence}<div class="prose report">{parts.pop(0) if parts else ""}</div>'
        f'<p class="muted small under">{escape(" ".join(small_print))}</p>',
        key="finding",
    )
    draw(result.figures)
    files = [download("Download everything as JSON", "result.json", result.as_json().encode())]
    if result.tables():
        files.insert(0, download("Download the tables as CSV", "result.csv", result.as_csv()))
    parts.append(f'<div class="buttons">{"".join(files)}</div>')
    notes = {
        heading: f"<h2>{heading}</h2><ul>{''.join(f'<li>{escape(x)}</li>' for x in lines)}</ul>"
        for heading, lines in result.notes().items()
    }
    parts = [notes.pop("Checks", ""), *parts, *notes.values()]  # a poor fit comes before its detail
    parts.append(
        f"<h2>To repeat this</h2><p>With the data saved as "
        f"<code>{escape(request.source.name)}</code>, in a shell:</p>"
        f"<pre><code>{escape(request.command())}</code></pre>"
        f"<p>Or in Python:</p><pre><code>{escape(request.python())}</code></pre>"
    )
    markup(f'<div class="prose report">{"".join(parts)}</div>', key="report")


def draw(figures: Sequence[Figure]) -> None:
    with st.container(key="lab-plots"):
        for number, figure in enumerate(figures):
            with st.container(key=f"lab-plot-{number}"):
                markup(f"<h2>{escape(figure.title)}</h2>", key=f"plot-title-{number}")
                height = 290 if isinstance(figure, Curves) else max(190, 90 + 62 * len(figure.rows))
                spec = still_spec(plot, tables(figure))
                st.vega_lite_chart(
                    spec=spec, theme=None, width="stretch", height=height, alt=figure.title
                )
                caption = f'<p class="caption">{_legend(figure)} {escape(figure.caption)}</p>'
                markup(caption, key=f"plot-caption-{number}")


def table(header: Iterable[str], rows: Iterable[Sequence[str]], label: str) -> str:
    """Cells are HTML. The first of each row heads it."""
    head = "".join(f'<th scope="col">{name}</th>' for name in header)
    body = "".join(
        f'<tr><th scope="row">{first}</th>{"".join(f"<td>{each}</td>" for each in rest)}</tr>'
        for first, *rest in rows
    )
    return (
        f'<div class="sheet" role="region" tabindex="0" aria-label="{label}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def estimate_cell(value: str, interval: str) -> str:
    return f"<b>{value}</b> <small>{interval}</small>"


def download(label: str, name: str, content: bytes) -> str:
    """The link holds the file itself, so the server keeps no copy at any address."""
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return f'<a class="action" download="{escape(name)}" href="{address}">{label}</a>'


def alert(message: str, key: str) -> None:
    markup(f'<div class="notice" role="alert"><p>{escape(message)}</p></div>', key=key)


def fit_headings() -> list[str]:
    return ['<span class="wrong">Naive</span>', '<span class="q">Corrected</span>']


def _comparisons(heading: str, comparisons: Sequence[Comparison]) -> str:
    def written(estimate: Estimate | None) -> str:
        return estimate_cell(*cell(estimate)) if estimate else ""

    rows = [
        [escape(row.label), written(row.naive), written(row.corrected), span(row.bounds)]
        for row in comparisons[:MOST_ROWS]
    ]
    header, *rows = without_empty_columns([[heading, *fit_headings(), "Bounds"], *rows])
    more = f"<p>The download has all {len(comparisons):,}.</p>" * (len(comparisons) > MOST_ROWS)
    return table(header, rows, heading) + more


def _legend(figure: Figure) -> str:
    names: dict[str, str]
    if isinstance(figure, Curves):
        names = {series.role: series.name for series in figure.series}
    else:
        names = {"naive": "naive"}
        if any(row.corrected for row in figure.rows):
            names["corrected"] = "corrected, with 95% intervals"
        names |= {"seen": "bounds"} if figure.rows[0].bounds else {}
    keys = (
        f'<span class="{KEYS[role][0]}">{KEYS[role][1]} {escape(name)}</span>'
        for role, name in names.items()
    )
    return ", ".join(keys) + "."
