"""Spells Python values as a command line. The engine alone decides whether they are valid."""

import io
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._frames import exact_json, is_frame, write_frame


class Speller:
    """Dicts and frames become files in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch

    def options(self, options: Mapping[str, object]) -> list[str]:
        words = []
        for key, value in options.items():
            flag = "--" + key.replace("_", "-")
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                words += [f"{flag}={text}" for text in self._values(key, value)]
        return words

    def log(self, log: object) -> str:
        if isinstance(log, str | os.PathLike):
            return _as_path(log)
        if not is_frame(log):
            raise ValueError(f"a log must be a path or a frame, not {type(log).__name__}")
        path = self.scratch / "frame.csv"
        write_frame(log, path)
        return str(path)

    def _values(self, key: str, value: object) -> list[str]:
        if key == "log":
            return [self.log(value)]
        if is_frame(value):
            raise ValueError(f"{key} cannot be a frame")
        if isinstance(value, bytes | io.IOBase):
            raise ValueError(f"{key} cannot be bytes or an open file; give text or a path")
        if isinstance(value, Mapping):
            if key in ("policy", "env", "baseline"):
                return [self._json_file(key, value)]
            return [f"{name}={_listed(item)}" for name, item in value.items()]
        if isinstance(value, os.PathLike):
            return [_as_path(value)]
        if isinstance(value, Iterable) and not isinstance(value, str):
            texts = [text for item in value for text in self._values(key, item)]
            if not texts:
                raise ValueError(f"{key} is empty")
            return texts
        return [str(value)]

    def _json_file(self, key: str, content: Mapping[str, object]) -> str:
        earlier = len(list(self.scratch.glob(f"{key}*.json")))
        path = self.scratch / f"{key}{earlier + 1 if earlier else ''}.json"
        path.write_text(json.dumps(dict(content), default=exact_json), encoding="utf-8")
        return str(path)


def _listed(value: object) -> str:
    """What follows the = in `--column context=a,b` or `--bin age=30,50`."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


def _as_path(path: Any) -> str:
    """Spelled so that it cannot be taken for a flag, or for the name of something built in."""
    return os.path.join(".", path)
