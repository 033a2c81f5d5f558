"""A column means what its writer meant, or the message names the row."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from selection_lab.analysis.reading import DataError, covariates
from tests.lab.pasted import read_pasted

NAN = np.nan


def table_of(*cells, **options):
    return read_pasted("id\tx\n" + "".join(f"s\t{cell}\n" for cell in cells), **options)


def column_of(*cells, **options):
    return table_of(*cells, **options).column("x")


def test_a_name_is_found_whatever_its_case_and_spaces():
    table = read_pasted("Age  Group ,$5 to $9,<b>x</b>,=1+1\n1,2,3,4\n")
    assert table.names == ("Age Group", "$5 to $9", "<b>x</b>", "=1+1")
    assert table.column(" age group").numbers().tolist() == [1]
    with pytest.raises(DataError, match=r'Did you mean "Age Group"\? The names on line 1 are'):
        table.column("agegroup")


def test_a_repeated_name_matters_only_when_it_is_used():
    table = read_pasted("x,X,y\n1,2,3\n")
    assert table.column("y").numbers().tolist() == [3]
    with pytest.raises(DataError, match="Rename all but one"):
        table.column("x")


@pytest.mark.parametrize("cell", ["", "NA", "n/a", ".", "NaN", "#N/A", "#NV", "#DIV/0!", "#WERT!"])
def test_blanks_and_error_marks_are_missing_never_zero(cell):
    column = column_of(1, cell)
    assert_array_equal(column.numbers(), [1, NAN])
    assert_array_equal(column.binary(), [1, NAN])
    assert column.labels().codes.tolist() == [0, -1]


def test_a_declared_code_is_missing_however_it_is_spelled():
    column = column_of("1,5", "9999", "9999,0", "9.999", "Refused", missing=["9999", "refused"])
    assert_array_equal(column.numbers(), [1.5, NAN, NAN, NAN, NAN])
    assert_array_equal(column_of(9, 99, missing="99").numbers(), [9, NAN])


@pytest.mark.parametrize("cell", ["1o", "inf", "1e999", "12%", "1_000", "<5", "1.2.3", "1,5", "-"])
def test_a_cell_that_is_no_number_stops_with_its_row(cell):
    with pytest.raises(DataError, match=f'Line 4, column "x": "{cell}"'):
        column_of(2.5, 3.5, cell).numbers()


@pytest.mark.parametrize(
    "text",
    [
        "x\n1.234\n",
        "x\n1,234\n",
        "x\ty\n1.234\t2\n",
        "x;y\n1.234;2\n",
        "x\ty\n1.234\t2.5\n",
        "x,y\n1.234,2.5\n708,1\n",
        "x;y\n1.234;2,5\n708;1\n",
        'x,y\n"1,234",2\n',
        'x,y\n1.234,"1,2"\n',
    ],
)
def test_three_digits_after_an_unsettled_mark_are_ambiguous(text):
    with pytest.raises(DataError, match=r"Line 2.*ambiguous"):
        read_pasted(text).column("x").numbers()
    stated = {read_pasted(text, decimal=mark).column("x").numbers()[0] for mark in ".,"}
    assert stated == {1.234, 1234}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x,y\n1.234,2\n", 1.234),
        ("x;y\n1,234;2\n", 1.234),
        ("x\n1.234\n0.567\n", 1.234),
        ("x;y\n1.234;2,5\n", 1234),
        ("x;y\n1.234;2\n1.234.567;3\n", 1234),
        ('x,y\n"1,234",2.5\n', 1234),
    ],
)
def test_the_rest_of_the_file_can_settle_a_mark(text, value):
    assert read_pasted(text).column("x").numbers()[0] == value


def test_labels_ignore_case_spaces_and_number_format():
    labels = column_of("New  York", "10", "1", "1.0", "1,0", "new york", "2", "None", "").labels()
    assert labels.levels == ("1", "2", "10", "New York", "None")
    assert labels.codes.tolist() == [3, 2, 0, 0, 0, 3, 1, 4, -1]
    assert [labels.index(label) for label in ("1.0", "1,0", " NEW YORK")] == [0, 0, 3]
    with pytest.raises(DataError, match='never holds "3"'):
        labels.index("3")


def test_an_umlaut_is_one_label_however_it_is_stored():
    assert column_of("Su\u0308d", "SÜD").labels().levels == ("Süd",)


def test_too_many_levels_are_refused():
    assert len(column_of(*(f"a{i}" for i in range(100))).labels().levels) == 100
    with pytest.raises(DataError, match="101 different labels"):
        column_of(*(f"a{i}" for i in range(101))).labels()


def test_yes_and_no_in_their_usual_spellings_are_one_and_zero():
    column = column_of("Yes", "no", "TRUE", "false", "ja", "FALSCH", "1,0", "0")
    assert column.binary().tolist() == [1, 0] * 4


@pytest.mark.parametrize("cell", ["2", "maybe", "0.5"])
def test_a_third_value_is_not_binary(cell):
    with pytest.raises(DataError, match=f'Line 3, column "x": "{cell}" is not 0 or 1'):
        column_of(1, cell).binary()


def test_text_covariates_become_indicators_against_the_first_level():
    table = read_pasted("age,region\n30,south\n40,North\n,east\n50,\n60,north\n")
    terms, references = covariates(table, ["Age", "region"])
    assert list(terms) == ["age", "region = North", "region = south"]
    assert references == {"region": "east"}
    matrix = np.column_stack(list(terms.values()))
    assert_array_equal(matrix, [[30, 0, 1], [40, 1, 0], [NAN, 0, 0], [50, NAN, NAN], [60, 1, 0]])
    complete = table.rows(~np.isnan(matrix).any(axis=1))
    assert covariates(complete, ["region"])[1] == {"region": "North"}
    assert covariates(table, []) == ({}, {})


@pytest.mark.parametrize("cells", [(31, "4o", 52), (0, "l", 0, 1), (31, "?", "?", "?", 40)])
def test_a_typo_among_numbers_stops_and_does_not_make_levels(cells):
    with pytest.raises(DataError, match=r"Line 3.*not a number"):
        covariates(table_of(*cells), ["x"])


def test_a_label_that_every_row_has_is_refused():
    with pytest.raises(DataError, match="every row"):
        covariates(table_of(1, 2), ["id"])


def test_an_analysis_can_point_at_the_rows_that_it_cannot_use():
    column = column_of(1, 0, 0, 2)
    with pytest.raises(DataError) as error:
        column.refuse(column.numbers() == 0, "is not positive. Delete the row.")
    assert str(error.value) == (
        'Line 3, column "x": "0" is not positive. Delete the row. This is the first of 2 such rows.'
    )
