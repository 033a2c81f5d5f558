"""A DataFrame gives what the same data give from a file, and results cross between processes."""

import io
import pickle
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons.cases.examples import EXAMPLES
from selection_lab.analysis import DataError, fit_counts, fit_histories, fit_selected, read_table
from selection_lab.analysis.analyses import FITS
from selection_lab.analysis.reading import as_table, read_file

NUMBERS = ("log_likelihood", "units", "coefficients", "standard_errors", "derived", "sentence")
Y = [1, 2, 1, 3, 1, 2, 4, 1]


def numbers(result):
    assert result.status == "ok"
    return [result.as_dict()[part] for part in NUMBERS]


def saved(frame):
    return read_file(frame.to_csv(index=False).encode(), "saved.csv")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_the_same_result_from_a_dataframe_and_after_pickling(name):
    request = EXAMPLES[name].request
    frame = pd.read_csv(io.BytesIO(request.source.data))
    result = FITS[request.analysis](frame, **request.options)
    assert pickle.loads(pickle.dumps(result)).as_json() == request.run().as_json()


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        *[([1.234, 2.345, None], kind) for kind in ("float32", "float64", "Float64", "object")],
        *[([1.234, 2.345, None], kind) for kind in ("double[pyarrow]", "Sparse")],
        *[(["a", "b", None], kind) for kind in ("str", "string", "object", "category")],
        *[([True, False, None], kind) for kind in ("bool", "boolean", "object", "category")],
        *[([1, 2, pd.NA], kind) for kind in ("Int64", "UInt8", "object")],
        (["1.234", "2.345", None], "string"),
        ([Decimal("1.234"), "2.5", np.nan], "object"),
    ],
)
def test_every_dtype_reads_as_its_file_does(values, dtype):
    x = pd.Series([values[i] for i in (0, 0, 1, 1, 2, 0, 1, 0)], dtype=dtype)
    frame = pd.DataFrame({"y": Y, "x": x})
    before = frame.copy()
    direct, filed = (
        fit_counts(each, outcome="y", covariates="x") for each in (frame, saved(frame))
    )
    assert numbers(direct) == numbers(filed)
    assert direct.usage.rows == x.count()
    pd.testing.assert_frame_equal(frame, before)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.floats(allow_infinity=False), min_size=1))
def test_numbers_keep_every_digit_beside_text_with_decimal_commas(values):
    table = as_table(pd.DataFrame({"x": values, "text": "1,5"}))
    np.testing.assert_array_equal(table.column("x").numbers(), values)


def test_a_categorical_of_numbers_is_labels_unless_said_to_be_numbers():
    plain = pd.DataFrame({"y": Y, "x": [1, 1, 2, 2, 3, 3, 3, 1]})
    coded = plain.astype({"x": "category"})
    labels, said, slope, unsaid = (
        numbers(fit_counts(each, outcome="y", covariates="x"))
        for each in (
            coded,
            read_table(plain, categories="x"),
            plain,
            read_table(coded, numbers="x"),
        )
    )
    assert list(labels[2]) == ["intercept", "x = 2", "x = 3"]
    assert (labels, slope) == (said, unsaid)


def test_only_the_columns_used_are_converted():
    class Untouchable:
        def __str__(self):
            raise AssertionError("converted")

    frame = pd.DataFrame({"y": Y * 2, "x": np.arange(16) / 3, "other": Untouchable()})
    assert fit_counts(frame, outcome="y", covariates="x").usage.units == 16


def test_labels_need_not_be_text():
    named = pd.DataFrame({"n": [3, 1, 2, 5, 1, 1, 2, 2], "y": Y, "x": range(8)})
    expected = fit_counts(saved(named), outcome="y", covariates="x", frequency="n")
    frame = pd.DataFrame(named.to_numpy(), index=[7, 7, *"abcdef"])
    for covariates in (2, [2], frame.columns[2:]):
        result = fit_counts(frame, outcome=1, covariates=covariates, frequency=0)
        assert result.fit["2"] == expected.fit["x"]


def test_true_and_false_name_their_chances():
    frame = pd.DataFrame({"ill": [True, False]})
    result = fit_selected(frame, outcome="ill", selection={True: 1, False: 0.25})
    assert result.fit["prevalence"].value == pytest.approx(1 / 5)


def test_a_row_with_no_answer_is_a_person_unless_skipped():
    frame = pd.DataFrame([[1, 1], [1, 0], [0, 1], [0, 0], [None, None]], columns=["a", "b"])
    for options, people in (({}, 5), ({"blank_rows": "people"}, 5), ({"blank_rows": "skip"}, 4)):
        result = fit_histories(frame, outcomes=["a", "b"], **options)
        assert result.usage.units == people
        assert result.details["bounds"]["cell_11"] == (1 / people, (people - 3) / people)


def test_no_row_is_taken_for_a_header_or_a_total():
    frame = pd.DataFrame({"who": ["name", "b", "c", "Total"], "y": [1, 2, 1, 4]})
    assert fit_counts(frame, outcome="y").usage.rows == 4


@pytest.mark.parametrize(
    ("index", "place"),
    [
        (None, "at index 2"),
        ([30, 20, 10], "at index 10, position 2"),
        (["Al", "Bo", "Bo"], "at index 'Bo', position 2"),
        (pd.MultiIndex.from_arrays([[1, 1, 2], [*"abc"]]), "at index (2, 'c'), position 2"),
    ],
)
def test_a_message_points_to_the_index(index, place):
    with pytest.raises(DataError) as refusal:
        fit_counts(pd.DataFrame({"y": [None, 1, 0]}, index), outcome="y")
    assert str(refusal.value).startswith(f'Row {place}, column "y": "0.0" is a zero')
    assert f"(row {place})" in str(
        fit_counts(pd.DataFrame({"y": [1, 2, None]}, index), outcome="y")
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("mine.csv", r"not this str.*read_table\(path\)"),
        (Path("mine.csv"), r"read_table\(path\)"),
        ({"y": Y}, r"not this dict.*pandas.DataFrame\(columns\)"),
        (pd.Series(Y), "not this Series"),
        (pd.DataFrame({"y": []}), "is empty"),
        (pd.DataFrame({"x": Y}), 'The names in the DataFrame are "x"'),
        (pd.DataFrame([[1, 2]], columns=["y", "y"]), "2 columns in the DataFrame"),
        (pd.DataFrame({"y": [1, np.inf]}), "index 1.*too large"),
        (pd.DataFrame({"y": ["1,234", "2"]}), "index 0.*from text to numbers"),
    ],
)
def test_other_data_get_a_message(data, message):
    with pytest.raises(DataError, match=message):
        fit_counts(data, outcome="y")


def test_a_result_and_a_refusal_come_back_from_a_process_pool():
    frame = pd.DataFrame({"y": Y})
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = pool.submit(fit_counts, frame, outcome="y").result()
        error = pool.submit(fit_counts, frame, outcome="z").exception()
    assert result == fit_counts(frame, outcome="y")
    assert type(error) is DataError
    assert str(error).startswith('No column is named "z"')
