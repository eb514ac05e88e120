"""The quick ways of writing and reading CSV files, on tables that are written out by hand."""

import io
import math

import numpy as np
import pytest

from mcc.analysis.cells import Block
from mcc.analysis.intervals import Mean
from mcc.analysis.visits import Visits
from mcc.errors import InputError
from mcc.folder import csv_text, flow_values, writing
from mcc.folder.series_values import SeriesValues

NAN = math.nan
RUNS = "variant,seed,window,flow,receiver,metric,value\n"


@pytest.fixture
def table(tmp_path):
    def write(text):
        (tmp_path / "table.csv").write_bytes(text.encode())
        return tmp_path / "table.csv"

    return write


@pytest.mark.parametrize(
    ("values", "cells"),
    [
        (["leaf0", "a b"], ["leaf0", "a b"]),
        (["a,b", "c"], ['"a,b"', "c"]),
        (["a", 'say "b"', "c\nd"], ["a", '"say ""b"""', '"c\nd"']),
        (["a", "=1", "-b", ""], ["a", "'=1", "'-b", ""]),
        ([None, 3], ["", "3"]),
        ([(0, "a", "@b"), (1, "c,d", "e")], ["0,a,'@b", '1,"c,d",e']),
        ([], []),
    ],
)
def test_a_column_of_keys(values, cells):
    assert list(csv_text.list_cells(values)) == cells


def test_a_column_of_numbers():
    values = np.array([1 / 3, NAN, 0.0, -0.0, 2, 1e-7, 123456789012, math.inf, 2, -NAN])
    assert "".join(csv_text.show_numbers(values, ";")) == (
        "0.3333333333;;0;-0;2;1e-07;1.23456789e+11;inf;2;;"
    )


@pytest.mark.parametrize("part", [1, 2, 3, 100])
def test_rows_keep_their_keys_wherever_a_part_ends(monkeypatch, part):
    monkeypatch.setattr(writing, "_PART", part)
    blocks = [
        Block([["f"], [None], ["x", "y"]], np.array([1, NAN])),
        Block([["g"], [0], []], np.empty(0)),
        Block([["h"], [0, 1], ["x", "y", "z"]], np.array([2, 3, NAN, NAN, 4, 5])),
    ]
    values, file = np.concatenate([block.values for block in blocks]), io.StringIO()
    writing._Keys(blocks).write(file, "v", [values, 10 * values], ~np.isnan(values))
    assert file.getvalue().split() == [
        "v,f,,x,1,10",
        "v,h,0,x,2,20",
        "v,h,0,y,3,30",
        "v,h,1,y,4,40",
        "v,h,1,z,5,50",
    ]


@pytest.mark.parametrize("part", [1, 30, 1000])
@pytest.mark.parametrize(
    ("cell", "name"),
    [("NA", "NA"), ('"a,,b"', "a,,b"), ("'=a", "=a"), ('"a""\nb,,"', 'a"\nb,,')],
)
def test_only_the_flows_own_rows_are_read(table, monkeypatch, part, cell, name):
    monkeypatch.setattr(flow_values, "_PART", part)
    rows = ["1,all,f,,x,1.5", "1,all,f,0,x,7", "2,all,f,0,x,8", "2,all,f,,x,2.5", "2,late,f,,y,3"]
    path = table(RUNS + "\n".join(f"{cell},{row}" for row in rows))
    assert flow_values.read_flow_values(path) == {
        (name, "all", "f"): {"x": {1: 1.5, 2: 2.5}},
        (name, "late", "f"): {"y": {2: 3}},
    }


@pytest.mark.parametrize("text", ["", "a,b\n", RUNS + "v,1,all,f,,x,one\n", RUNS + "v,1,all,f,,x"])
def test_a_damaged_table_is_named(table, text):
    with pytest.raises(InputError, match=r"table\.csv: is damaged"):
        flow_values.read_flow_values(table(text))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("cell", "name"), [("007", "007"), ('"a,""b""\nc"', 'a,"b"\nc')])
def test_a_curve_has_gaps_where_it_has_no_rows(table, cell, name, end):
    rows = [
        "f,,x,0,1,5,,5",
        "f,,x,2,2,7,0.5,6",
        "f,1,x,1,1,9,,9",
        "f,10,x,1,1,4,,4",
        "f,,x,3,1,8,,",
    ]
    header = "variant,flow,receiver,metric,time_s,n,mean,ci95,first_run"
    series = SeriesValues(table(end.join([header, *(f"{cell},{row}" for row in rows), ""])))
    assert series.list_curves(name) == [("f", None, "x"), ("f", 1, "x"), ("f", 10, "x")]
    for receiver, column, expected in [
        (None, "mean", [5, NAN, 7, 8]),
        (None, "ci95", [NAN, NAN, 0.5, NAN]),
        (None, "first_run", [5, NAN, 6, NAN]),
        (1, "mean", [NAN, 9, NAN, NAN]),
        (2, "mean", [NAN] * 4),
    ]:
        found = series.take(name, ("f", receiver, "x"), column, np.arange(4))
        np.testing.assert_array_equal(found, expected)


def test_the_interval_of_a_reported_mean():
    # The deviation is 1, and Student's t for two degrees of freedom is 4.303.
    assert Mean.of([1, 2, 3]) == pytest.approx((3, 2, 4.303 / math.sqrt(3)), abs=1e-3)
    assert Mean.of([5]) == pytest.approx((1, 5, NAN), nan_ok=True)


def test_a_groups_late_visit_hides_none_of_the_next_group():
    visits = Visits(np.arange(4), np.array([0.0, 2, 1, 3]), np.array([9.0, 4, 5, 7]))
    merged = visits.merge(np.array([0, 0, 1, 1]))
    lengths = (merged.ends - merged.begins).clip(0)
    assert np.bincount(merged.owner, lengths).tolist() == [9, 6]  # from 0 to 9, and from 1 to 7
