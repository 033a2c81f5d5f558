"""A control for each option of an analysis.

Streamlit reads a widget's label as Markdown, so a user's names go only into the lists of a select
box, which are plain text, and into our own markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import htpy as h
import streamlit as st

from pages.shared.lab.desk import bound
from pages.shared.lab.work import Work
from pages.shared.markup import markup
from selection_lab.analysis.choices import Choices, among
from selection_lab.analysis.options import Analysis, Option
from selection_lab.analysis.preview import Preview, levels
from selection_lab.analysis.reading import DataError
from selection_lab.analysis.reading.errors import listed, quoted


@dataclass
class Form:
    """The controls of one analysis, and what they say."""

    analysis: Analysis
    choices: Choices
    options: dict[str, Any] = field(default_factory=dict)  # those that have a value
    lacking: list[h.Node] = field(default_factory=list)  # what to ask for next
    stop: DataError | None = None
    outcomes: int = 0  # that have a box for their chance

    def draw(self, read: Preview, work: Work) -> None:
        for option in self.analysis.options:
            if option.of and option.of not in self.options:
                continue
            offered = self._levels(option, work) if option.of else read.names
            if option.of and not offered:
                continue
            preset = read.frequency if option.role == "frequency" else None
            kept = self.choices.get(self.analysis, option, preset)
            if value := self._control(option, offered, kept):
                self.options[option.name] = value
            elif option.required:
                self.lacking.append(["Next, set ", h.b[option.label], ". ", option.help])

    def _levels(self, option: Option, work: Work) -> Sequence[str]:
        column = self.options[option.of]
        found = work("Reading the labels", levels, self.choices.source(work.file), column)
        if isinstance(found, DataError):
            self.stop = found
            return ()
        if len(found) < (2 if option.kind == "chances" else 1):
            self.stop = DataError(
                f"Column {quoted(column)} holds {f'only {listed(found)}' if found else 'nothing'}, "
                "so there is nothing to compare. Choose another column, check its codes for "
                "missing, or add the rows that have another value."
            )
            return ()
        return found

    def _control(self, option: Option, offered: Sequence[str], kept: Any) -> Any:
        keep = partial(self.choices.set, self.analysis, option)
        identity = id(self.choices), self.analysis.name, option.name, self.options.get(option.of)
        if option.kind == "chances":
            return self._chances(option, offered, kept or {}, identity)
        label = option.label
        listing = offered if option.role or option.of else ()
        common = {"help": option.help, **bound(keep, identity, listing)}
        if option.kind == "switch":
            return st.checkbox(label, bool(kept), **common)
        if option.kind in ("number", "text"):
            return st.text_input(label, kept or "", **common).strip()
        if option.kind == "choice":
            names = list(option.choices)
            choice = st.selectbox(label, names, names.index(kept) if kept in names else 0, **common)
            markup(h.p(".muted.small")[option.choices[choice]], key=option.name)
            return choice
        common["placeholder"] = "Choose" if option.required else "None"
        if option.kind in ("columns", "levels"):
            return st.multiselect(label, offered, among(kept, offered), **common)
        words = {} if option.required else {"": "(not set)"}
        if option.role == "frequency":
            words[self.choices.no_frequency] = "(each row is one unit)"
        names = [*words, *offered]
        index = next((names.index(name) for name in among(kept or None, names)), None)
        return st.selectbox(label, names, index, lambda name: words.get(name, name), **common)

    def _chances(
        self, option: Option, outcomes: Sequence[str], kept: dict[str, str], identity: object
    ) -> dict[str, str]:
        """Nothing until every outcome has a chance."""

        def keep(outcome: str, typed: str) -> None:
            before = self.choices.get(self.analysis, option, {})
            self.choices.set(self.analysis, option, before | {outcome: typed})

        self.outcomes, chances = len(outcomes), {}
        for number, outcome in enumerate(outcomes, start=1):
            markup(h.p(".small")[option.label, " if ", h.b[outcome]], f"chance-{number}")
            chances[outcome] = st.text_input(
                f"{option.label} for outcome {number}",
                kept.get(outcome, ""),
                placeholder="0.15 or 3/20",
                label_visibility="collapsed",
                **bound(partial(keep, outcome), identity, outcome),
            ).strip()
        markup(h.p(".muted.small")[option.help], key=option.name)
        blank = [outcome for outcome, typed in chances.items() if not typed]
        if 0 < len(blank) < len(chances):
            self.lacking.append(["Next, set ", h.b[option.label, " if ", blank[0]], "."])
        return {} if blank else chances
