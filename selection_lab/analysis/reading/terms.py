"""Covariates as terms: numbers as they are, and text as indicators."""

import re
from collections.abc import Sequence

import numpy as np

from selection_core.arrays import Floats
from selection_lab.analysis.reading.columns import NOT_A_NUMBER, Column, Labels
from selection_lab.analysis.reading.errors import DataError, quoted
from selection_lab.analysis.reading.limits import MAX_CELLS, MAX_LEVELS, require_at_most
from selection_lab.analysis.reading.table import Table

_WITH_UNIT = re.compile(r"([$€£¥]?) ?[-−]?[0-9][0-9.,]* ?(\D*)")
_FEW_LEVELS = 5  # a few doses may well be meant as categories


def covariates(table: Table, names: Sequence[str]) -> tuple[dict[str, Floats], dict[str, str]]:
    """Each term, such as "age" or "region = north", and each text covariate's reference level.

    Leave out incomplete rows first, so that every level has a row that is fitted.
    """
    terms: list[tuple[str, Floats]] = []
    references = {}
    for column in map(table.column, names):
        if _is_numeric(column):
            terms.append((column.name, column.numbers()))
        else:
            labels = column.labels()
            cells = len(table) * (len(terms) + len(labels.levels) - 1)
            advice = "Use fewer covariates, or group their levels."
            require_at_most(MAX_CELLS, cells, "cells once text becomes indicators", advice)
            references[column.name] = labels.levels[0]
            terms += _indicators(labels)
    if len(dict(terms)) < len(terms):
        raise DataError('Two terms would share a name. Rename the column that has "=" in it.')
    return dict(terms), references


def _is_numeric(column: Column) -> bool:
    """Stop at words among numbers, or one typo would make a level of every age."""
    numeric = ~np.isnan(column.values)
    wordy = ~numeric & ~column.missing
    if not wordy.any():
        return True
    if numeric.sum() >= wordy.sum() or (
        column.cells[numeric].nunique() > column.cells[wordy].nunique()
    ):
        advice = " If the column holds categories, put a letter in every label."
        column.refuse(wordy, NOT_A_NUMBER + advice)
    if _are_measurements(column.cells[wordy].unique()[:MAX_LEVELS].tolist()):
        column.refuse(
            wordy,
            "is a number with a unit. Move the unit to the column's name. If the column holds "
            "categories, start every label with a letter.",
        )
    return False


def _are_measurements(labels: Sequence[str]) -> bool:
    """Many numbers with one unit, such as 5.1 km or $20."""
    units = {match and match.groups() for match in map(_WITH_UNIT.fullmatch, labels)}
    return len(labels) > _FEW_LEVELS and len(units) == 1 and None not in units


def _indicators(labels: Labels) -> list[tuple[str, Floats]]:
    if len(labels.levels) == 1:
        raise DataError(
            f"Column {quoted(labels.column)} is {quoted(labels.levels[0])} in every row used, so "
            "its effect cannot be estimated. Leave it out of the covariates."
        )
    return [
        (f"{labels.column} = {level}", np.where(labels.codes < 0, np.nan, labels.codes == code))
        for code, level in enumerate(labels.levels[1:], start=1)
    ]
