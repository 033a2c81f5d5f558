"""A binary or multinomial outcome, sampled with known chances."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from selection_core.arrays import Integers
from selection_core.fitting.fit import Fit
from selection_core.fitting.progress import Progress, unreported
from selection_core.selected.logit import fit_logistic, fit_multinomial
from selection_core.status import Status
from selection_lab.analysis.analyses.regression import COMPLETE_ROWS, logit_curves
from selection_lab.analysis.figures import Intervals, Quantity
from selection_lab.analysis.options import split_names
from selection_lab.analysis.reading import Column, DataError, Table, as_table
from selection_lab.analysis.reading.errors import counted, listed, quoted
from selection_lab.analysis.reading.settings import Names, as_list
from selection_lab.analysis.reading.spelling import binary_meaning, is_number, label_key
from selection_lab.analysis.result import Result
from selection_lab.analysis.rows import Subset
from selection_lab.analysis.wording import NumberLike, number, percent

MOST_DRAWN = 8

ASSUMPTIONS = (
    "The chances of selection are known exactly, and depend on the outcome alone.",
    "Units entered the sample independently of one another.",
    "In the population, the log odds of each outcome are linear in the covariates.",
)


def fit_selected(
    table: Table | pd.DataFrame,
    *,
    outcome: Hashable,
    selection: Mapping[Any, NumberLike],
    covariates: Names = (),
    frequency: Hashable = None,
    progress: Progress = unreported,
) -> Result:
    """A logit model of the population, given each outcome's chance of being selected.

    The baseline is 0, no, false or control where there is one, else the first in `selection`.
    """
    table, covariates = as_table(table), as_list(covariates)
    typed = [str(label) for label in selection]
    _require_one_outcome_column(table, outcome, typed)
    rows = Subset.of(table, "label", [outcome], covariates, frequency)
    rows = rows.complete([outcome, *covariates])
    column, units = rows.table.column(outcome).spelled_as(typed), rows.frequency()
    is_binary = len(typed) == 2 and set(map(binary_meaning, typed)) == {0, 1}
    given = dict(zip(typed, map(_chance, typed, selection.values()), strict=True))
    if is_binary:
        typed.sort(key=lambda label: binary_meaning(label) or 0)
    levels, codes = _match(column, typed, is_binary)
    chances = [given[label] for label in typed]
    prefixes = [""] if is_binary else [f"{level}." for level in levels[1:]]
    derived = ["prevalence", "selected_share"]
    derived += [f"{share}.{level}" for share in ("share", "selected_share") for level in levels]
    terms, references = rows.covariates(covariates, derived, [(each, "") for each in prefixes])
    references = {column.name: levels[0], **references}
    progress(0.3)

    def fitted(s: Sequence[float]) -> Fit:
        if is_binary:
            return fit_logistic(codes, terms, a=s[1], b=s[0], frequency=units)
        by_level = dict(zip(levels, s, strict=True))
        return fit_multinomial(np.array(levels)[codes], by_level, terms, frequency=units)

    fit = fitted(chances)
    if fit.status is not Status.OK:
        return Result(fit, rows.usage(), ASSUMPTIONS, references=references)
    progress(0.6)
    naive = fitted([1.0] * len(levels))
    names = {"prevalence": levels[1]} if is_binary else {f"share.{each}": each for each in levels}
    shares = [
        Quantity(f"Share with {column.name} = {level}", naive.derived.get(key), fit.derived[key])
        for key, level in names.items()
    ]
    seen = {key: fit.derived["selected_share" if is_binary else f"selected_{key}"] for key in names}
    moved = {key: abs((fit.derived[key].value or 0) - (seen[key].value or 0)) for key in names}
    # Two shares move equally, so speak of the one that the coefficients describe.
    most_moved = max(moved, key=moved.__getitem__) if len(levels) > 2 else list(names)[-1]
    event = f"{column.name} = {levels[-1]}"
    return Result(
        fit,
        rows.usage(),
        [*ASSUMPTIONS, *([COMPLETE_ROWS] if len(rows.table) < len(table) else [])],
        f"{quoted(column.name)} is {quoted(names[most_moved])} in "
        f"{percent(seen[most_moved].value)} of the sample of "
        f"{counted(int(units.sum()), 'unit')}, and in an estimated "
        f"{percent(fit.derived[most_moved].value)} of the population that it came from.",
        naive,
        "The naive fit takes the sample for a random one. Selection moves only the intercepts.",
        shares,
        [
            Intervals("Shares of the population", "Share", shares[:MOST_DRAWN]),
            *logit_curves({"naive": naive, "corrected": fit}, terms, units, event, prefixes),
        ],
        references=references,
        details={"selection": dict(zip(levels, chances, strict=True))},
    )


def _require_one_outcome_column(table: Table, outcome: Hashable, typed: Sequence[str]) -> None:
    """Books print a column of cases beside one of controls, and so do spreadsheets."""
    if table.has(outcome):
        column = table.column(outcome)
        outcomes = [float(key) for key in map(label_key, typed) if is_number(key)]
        counts = (column.readable >= len(typed)) & ~np.isin(column.readable, outcomes)
        is_spread = bool(2 * counts.sum() > len(table) and not column.labeled.any())
    else:
        names = split_names(str(outcome))
        is_spread = any(len(each) > 1 and all(map(table.has, each)) for each in (names, typed))
    if is_spread:
        raise DataError(
            f"{quoted(str(outcome))} is not a column that holds the outcomes {listed(typed)}. If "
            "each outcome has its own column of counts, stack them: give every row once for each "
            "outcome, with one column that names the outcome and one for the frequency. So "
            '"exposed, cases, controls" with the row "yes, 30, 10" becomes "exposed, ill, '
            'frequency" with the rows "yes, 1, 30" and "yes, 0, 10".'
        )


def _chance(label: str, typed: NumberLike) -> float:
    what = f"the chance of selection for {quoted(label)}"
    if not 0 <= (chance := number(typed, what)) <= 1:
        raise DataError(f"Check {what}. It is {chance:g}, but must lie between 0 and 1.")
    return chance


def _match(column: Column, typed: Sequence[str], is_binary: bool) -> tuple[list[str], Integers]:
    """The typed outcomes as the file spells them, and each row's place among them."""
    key_of = binary_meaning if is_binary else label_key
    places = {key_of(label): place for place, label in enumerate(typed)}
    if len(places) < len(typed):
        raise DataError(f"The outcomes {listed(typed)} name one twice. Give each one chance.")
    labels = column.labels()
    found = np.array([places.get(key_of(level), -1) for level in labels.levels], np.int64)
    column.refuse_value(
        found[labels.codes] < 0,
        f"has no chance of selection, since only {listed(typed)} were given. Give it one, correct "
        "it, or declare it as a missing code.",
    )
    spelled = dict(zip(found.tolist(), labels.levels, strict=True))
    return [spelled.get(place, label) for place, label in enumerate(typed)], found[labels.codes]
