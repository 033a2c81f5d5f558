"""A column in its role, and the missing codes that are in doubt there."""

import re
from itertools import pairwise

from selection_lab.analysis.options import Role
from selection_lab.analysis.reading.columns import Column
from selection_lab.analysis.reading.errors import Answer, quoted
from selection_lab.analysis.reading.spelling import label_key


def in_role(column: Column, role: Role) -> Column:
    """A code with no column never touches a frequency or an identifier: 99 is ordinary there."""
    if role == "frequency":
        return column.under(bare=(), whole=True)
    return column.under(bare=()) if role in ("subject", "visit") else column


def require_settled_codes(column: Column, role: Role, outcomes: list[str]) -> None:
    if role == "covariate":
        _bare_zero(column, outcomes)
    _split_at_its_comma(column)
    if role in ("covariate", "label") and column.reading == "labels":
        _na_among_initials(column)
        _once_for_each_group(column)


def _bare_zero(column: Column, outcomes: list[str]) -> None:
    meaning = column.meaning
    if zeros := tuple(code for code in meaning.rules.bare if label_key(code) == "0"):
        only = tuple(f"{name}=0" for name in outcomes)
        column.refuse(
            (meaning.matches(zeros) & ~meaning.matches(meaning.rules.missing))[column.codes]
            & column.missing,
            "would be left out, since the missing code 0 names no column. Say in which columns 0 "
            "means missing.",
            Answer("0 means missing in the outcome alone", "missing", only, instead_of=zeros),
            column.as_missing("0"),
        )


def _split_at_its_comma(column: Column) -> None:
    """A list of codes is split at commas, so 99,9 arrives as 99 and 9."""
    meaning = column.meaning
    for prefix, codes in (("", meaning.rules.bare), (f"{column.name}=", meaning.rules.missing)):
        for pair in pairwise(codes):
            if not re.fullmatch(r"-?\d+,\d+", joined := ",".join(pair)):
                continue
            found = meaning.matches([joined, ".".join(pair)]) & ~meaning.missing & ~meaning.kept
            if meaning.matches(pair).any():  # then two codes are likelier, but for the very text
                found &= (meaning.texts == joined).to_numpy(bool)
            parts = tuple(prefix + code for code in pair)
            column.refuse(
                found[column.codes],
                f"is still in the data, since {quoted(joined)} was taken as two missing codes. "
                "Write a code with a decimal point, or in double quotes.",
                Answer(f"{quoted(joined)} is one code", "missing", (prefix + joined,), parts),
                column.as_real(joined),
            )


def _once_for_each_group(column: Column) -> None:
    """Merged cells, once pasted or saved as CSV, leave a group's label in its first row alone."""
    blank = (column.meaning.texts == "").to_numpy(bool)[column.codes]
    if 2 * blank.sum() >= len(blank) and not column.missing[0]:
        rows = column.unchecked_labels.rows
        column.refuse(
            blank & (len(rows) > 1 and max(rows) == 1),
            "may belong to the label above it, as under a merged cell, since no label comes twice. "
            "Write the label in every row of its group, or NA where it is missing.",
        )


def _na_among_initials(column: Column) -> None:
    """Beside EU and AS, NA may be North America."""
    meaning = column.meaning
    unsettled = meaning.missing & ~meaning.matches([*meaning.rules.missing, *meaning.rules.bare])
    is_na = ((meaning.texts == "NA").to_numpy(bool) & unsettled)[column.codes]
    if is_na.any() and all(re.fullmatch("[A-Z]{2}", x) for x in column.unchecked_labels.levels):
        column.refuse_value(
            is_na,
            "may mean missing, or be a label of two letters like the others. Declare it as a "
            "missing code, or keep it as a real value.",
            column.as_real("NA"),
        )
