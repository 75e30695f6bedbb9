"""Writes a frame of pandas or polars as a log, without importing either."""

import csv
from pathlib import Path
from typing import Any


def is_frame(value: object) -> bool:
    # The type is asked, since a lazy frame works out its columns when they are read.
    return hasattr(type(value), "columns")


def write_frame(frame: Any, path: Path) -> None:
    """Every cell is quoted, so that no text can pass for a separator, for padding or for a line."""
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    _require_names(frame)
    with open(path, "w", encoding="utf-8", newline="") as file:
        if hasattr(frame, "to_csv"):
            # A named index, such as `t`, is data.
            has_index = any(name not in (None, *frame.columns) for name in frame.index.names)
            frame.to_csv(file, index=has_index, quoting=csv.QUOTE_ALL)
        else:
            writer = csv.writer(file, quoting=csv.QUOTE_ALL)
            writer.writerow(frame.columns)
            writer.writerows(frame.iter_rows())


def _require_names(frame: Any) -> None:
    """A header of numbers, or one of several lines, would be read as data."""
    if not hasattr(frame, "to_csv") and not hasattr(frame, "iter_rows"):
        raise ValueError(f"a frame must be one of pandas or polars, not {type(frame).__name__}")
    if not any(isinstance(name, str) and not name.isdecimal() for name in frame.columns):
        raise ValueError("the frame's columns need names, such as action and reward")
