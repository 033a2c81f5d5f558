"""The five analyses and their options, from which the command, the page and snippets are made."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from selection_core.missing.histories.response_models import RESPONSE_MODELS

Kind = Literal["column", "columns", "level", "chances", "number", "choice"]


@dataclass(frozen=True)
class Option:
    """A keyword of the analysis in Python, a flag of the command and a control on the page."""

    name: str
    kind: Kind
    label: str
    help: str
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)  # explained; the first is the default
    of: str = ""  # the option that names the column whose levels this one refers to

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


@dataclass(frozen=True)
class Analysis:
    name: str
    title: str
    summary: str
    layout: str  # what the file must hold
    lesson: str
    options: tuple[Option, ...]


COVARIATES = Option("covariates", "columns", "Covariates", "Numbers, or text for categories.")
FREQUENCY = Option("frequency", "column", "Frequency", "How many units each row stands for.")

BLANK_ROWS = {
    "ask": "Stop if such a row could be a person.",
    "people": "Each is a person who answered nothing.",
    "skip": "They are only spacing.",
}
DROPOUT_MODELS = {
    "mar": "Leaving depends on the last value seen.",
    "mnar": "Leaving also depends on the value that goes unseen.",
}
DESIGNS = {
    "fixed": "The sizes of both samples were set in advance.",
    "independent": "Each person entered by chance, at the two sampling rates.",
}

COUNTS = Analysis(
    "counts",
    "Counts without zeros",
    "Fit a zero-truncated Poisson model, and estimate how many units were never seen.",
    "A row for each unit seen, with a count of 1 or more. Or a row for each count, with its "
    "frequency.",
    "poisson",
    (
        Option("outcome", "column", "Count", "Whole numbers from 1 up.", required=True),
        COVARIATES,
        FREQUENCY,
    ),
)
SELECTED = Analysis(
    "selected",
    "Known selection",
    "Fit a binary or multinomial outcome that was sampled with known chances.",
    "A row for each unit selected, with its outcome. You supply each outcome's chance of being "
    "selected.",
    "covariates",
    (
        Option("outcome", "column", "Outcome", "Two or more categories.", required=True),
        Option(
            "selection",
            "chances",
            "Chance of selection",
            "One for each outcome, such as 0.15 or 3/20.",
            required=True,
            of="outcome",
        ),
        COVARIATES,
        FREQUENCY,
    ),
)
HISTORIES = Analysis(
    "histories",
    "Answers with gaps",
    "Fit two to four binary outcomes with any gaps, under a model of who answers.",
    "A row for each person and a column for each outcome: 0 or 1, yes or no, or blank for a gap.",
    "histories",
    (
        Option("outcomes", "columns", "Outcomes", "Two to four, in order.", required=True),
        Option(
            "model",
            "choice",
            "Response model",
            "Who answers.",
            choices={"ignorable": ""}
            | {name: model.description for name, model in RESPONSE_MODELS.items()},
        ),
        FREQUENCY,
        Option("blank_rows", "choice", "Wholly blank rows", "What they mean.", choices=BLANK_ROWS),
    ),
)
DROPOUT = Analysis(
    "dropout",
    "Dropout",
    "Fit normal outcomes with monotone dropout, and see how much the answer rests on why people "
    "left.",
    "A row for each person and a column for each visit, blank from the visit of dropping out.",
    "continuous",
    (
        Option("outcomes", "columns", "Outcomes", "Two or more, in time order.", required=True),
        COVARIATES,
        Option("model", "choice", "Dropout model", "Why people leave.", choices=DROPOUT_MODELS),
        Option(
            "psi_current",
            "number",
            "Fixed dependence",
            "Assume this log odds ratio of leaving, per unit of the unseen value.",
        ),
    ),
)
PARTICIPANTS = Analysis(
    "participants",
    "Who takes part",
    "Fit Steinberg and Cardell's logit from participants and a survey of the population.",
    "Both samples in one table, with the same covariates and a column that tells them apart.",
    "pseudo-logit",
    (
        Option("sample", "column", "Sample", "Tells the two samples apart.", required=True),
        Option(
            "participant",
            "level",
            "Participants' label",
            "What that column holds for a participant.",
            required=True,
            of="sample",
        ),
        COVARIATES,
        FREQUENCY,
        Option("prevalence", "number", "Prevalence", "The share of the population taking part."),
        Option("population_rate", "number", "Or: survey's rate", "The share surveyed, r0."),
        Option(
            "participant_rate",
            "number",
            "And: participants' rate",
            "The share of all participants sampled, r1.",
        ),
        Option("design", "choice", "Sampling design", "It sets the errors.", choices=DESIGNS),
    ),
)

ANALYSES = {each.name: each for each in (COUNTS, SELECTED, HISTORIES, DROPOUT, PARTICIPANTS)}


def split_names(text: str) -> list[str]:
    """Split at commas. A name that holds one goes in double quotes."""
    row = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))
    return [name.strip() for name in row if name.strip()]
