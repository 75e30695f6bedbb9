"""What a frame holds reaches the engine unchanged, from pandas and from polars."""

import csv
import datetime
import random

import pandas
import polars
import pytest

import banditcheck

QUICK = {"horizon": 100}


@pytest.fixture(params=[pandas.DataFrame, polars.DataFrame, polars.LazyFrame])
def frame_of(request):
    return request.param


def test_names_stay_as_they_are(frame_of):
    names = ["1.1", "1.10", "a,b", 'say "x"', "two\nlines", "a;b\tc", "a,1\nb,0", "# 1", "'=x", "é"]
    frame = frame_of({"the, arm": names * 2, "reward": [True] * 10 + [False] * 10})
    found = banditcheck.fit(frame, column={"action": "the, arm"}, **QUICK)
    assert (found.rows, sorted(found.action_names)) == (20, sorted(names))
    assert found.means == ["1/2"] * 10


def test_numbers_keep_their_digits(frame_of):
    frame = frame_of({"action": [2**62 + 1, 2**62], "reward": [1.234, 1e-7]})
    found = banditcheck.fit(frame, **QUICK)
    assert found.action_names == [str(2**62), str(2**62 + 1)]
    assert found.means == ["1/10000000", "617/500"]


@pytest.mark.parametrize("gap", [None, float("nan")])
def test_a_missing_value_is_refused_only_in_a_column_that_is_used(frame_of, gap):
    frame = frame_of({"action": ["a", "b"], "reward": [1, 0], "x": [1.0, gap], "y": [[1], []]})
    assert banditcheck.fit(frame, **QUICK).rows == 2
    with pytest.raises(ValueError, match="missing"):
        banditcheck.fit(frame, column={"reward": "x"})


def test_timestamps_are_read_as_times(frame_of):
    start = datetime.datetime(2024, 3, 1, tzinfo=datetime.timezone.utc)
    steps = random.Random(1).sample(range(1000), 1000)
    frame = frame_of({"action": [step % 2 for step in steps],
                      "reward": [step >= 500 for step in steps],
                      "when": [start + datetime.timedelta(seconds=step / 8) for step in steps]})
    assert banditcheck.fit(frame, column={"time": "when"}, **QUICK).drifts
    assert not banditcheck.fit(frame, **QUICK).drifts


def test_a_frame_gives_what_its_file_gives(frame_of, folder):
    columns = {"action": ["a", "b"] * 500, "age": [20, 20, 60, 60] * 250,
               "device": ["phone"] * 1000, "reward": [0, 1] * 500}
    with open("log.csv", "w", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values())])
    options = {"column": {"context": ["device", "age"]}, "bin": {"age": [30, 50]}, **QUICK}
    expected = banditcheck.fit("log.csv", out="fitted.json", **options)
    assert (expected.pooling, len(expected.context_names)) == ("unsafe", 2)

    frame = frame_of(columns)
    page = banditcheck.report(frame, out="report", **options)
    for key in ("rows", "counts", "pooling", "context_names", "advice"):
        assert page[key] == expected[key]
    assert "banditcheck-" not in (folder / page.page).read_text()
    described = banditcheck.inspect("fitted.json", **QUICK)
    for key in ("means", "pooling", "log"):
        assert banditcheck.inspect(frame, **options)[key] == described[key]


def test_inspect_and_report_take_an_environment(folder):
    assert banditcheck.inspect("simpson").pooling == "unsafe"
    found = banditcheck.report(env="simpson", out=folder / "p", policy="moss", horizon=50, runs=2)
    assert "moss" in (folder / found.page).read_text()
