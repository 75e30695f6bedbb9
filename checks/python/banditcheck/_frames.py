"""Writes a frame of pandas or polars as a log, without importing either."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

# The engine takes one apostrophe off such text, as `--trace` guards formulas with one.
_LOOKS_GUARDED = re.compile(r"'+[-=+@\t\r]")


def is_frame(value: object) -> bool:
    # The type is asked, since a lazy frame works out its columns when they are read.
    return hasattr(type(value), "columns")


def write_frame(frame: Any, path: Path) -> None:
    """Every cell is quoted, so that no text can pass for a separator or for the end of a row."""
    names, rows = _contents_of(frame)
    # A header of numbers would be read as a row.
    if not any(isinstance(name, str) and not name.isdecimal() for name in names):
        raise ValueError("the frame's columns need names, such as action and reward")
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(names)
        writer.writerows(map(_guarded, row) for row in rows)


def exact_json(value: Any) -> object:
    """Arrays become lists, and a `Fraction` or a `Decimal` its exact text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _contents_of(frame: Any) -> tuple[list[object], Iterable[Iterable[object]]]:
    """The names of the columns, and rows in which a missing value is `None`."""
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    if hasattr(frame, "iter_rows"):
        return frame.columns, frame.iter_rows()
    if not hasattr(frame, "itertuples"):
        raise ValueError(f"a frame must be one of pandas or polars, not {type(frame).__name__}")
    # A named index, such as `t`, is data.
    if levels := [name for name in frame.index.names if name not in (None, *frame.columns)]:
        frame = frame.reset_index(levels)
    return list(frame.columns), _pandas_rows(frame)


def _pandas_rows(frame: Any) -> Iterator[Iterable[object]]:
    rows_at_once = 10_000
    for start in range(0, len(frame), rows_at_once):
        piece = frame.iloc[start : start + rows_at_once]
        yield from piece.astype(object).where(piece.notna(), None).itertuples(False, None)


def _guarded(cell: Any) -> object:
    if getattr(cell, "ndim", 0) > 0 or isinstance(cell, list | tuple):
        # As text, an array would keep only eight digits.
        return json.dumps(cell, default=exact_json)
    return "'" + cell if isinstance(cell, str) and _LOOKS_GUARDED.match(cell) else cell
