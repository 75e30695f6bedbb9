"""Runs one command of the C++ engine, and turns its ending into a result or an exception."""

import json
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO

from ._arguments import Speller
from ._player import Factory, play
from ._result import Record, Result

PROGRAM = Path(__file__).parent / "bin" / "banditcheck"
_BAD_INPUT = 2


class NoResult(RuntimeError):
    """The policy talked nonsense, or the time ran out, before there was anything to report."""


def run_command(
    words: Sequence[str],
    options: Mapping[str, object],
    factory: Factory | None = None,
    trace: object = None,
) -> Result:
    with tempfile.TemporaryDirectory(prefix="banditcheck-") as folder:
        speller = Speller(Path(folder))
        traces = [] if trace is None else [speller.trace(trace)]
        line = [*words, *traces, "--json", "--with-text", *speller.options(options)]
        with open(Path(folder) / "output", "w+", encoding="utf-8") as output:
            exit_code = _run(line, factory, output, folder)
            output.seek(0)
            return _result_of(exit_code, _without(folder, output.read()))


def _run(line: list[str], factory: Factory | None, output: IO[str], folder: str) -> int:
    ours, theirs = socket.socketpair()
    if factory is not None:
        # The last word stands for the factory in replay commands.
        line = [*line, f"--host={theirs.fileno()}", "--", "YOUR_PROGRAM"]
    with ours, theirs, subprocess.Popen(
        [PROGRAM, *line],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.PIPE,
        pass_fds=[] if factory is None else [theirs.fileno()],
        encoding="utf-8",
        errors="replace",
    ) as engine:
        notes = threading.Thread(target=_relay_notes, args=(engine.stderr, folder))
        notes.start()
        try:
            theirs.close()
            if factory is not None:
                play(factory, ours)
            return engine.wait()
        finally:
            # On this signal the engine ends its own children, and removes half-written files.
            engine.terminate()
            engine.wait()
            notes.join()


def _relay_notes(lines: Iterable[str], folder: str) -> None:
    """Goes through `sys.stderr`, which notebooks show. An error is raised, not printed."""
    has_failed = False
    for line in lines:
        has_failed = has_failed or line.startswith("banditcheck: ")
        if not has_failed:
            print(_without(folder, line), end="", file=sys.stderr)


def _without(folder: str, text: str) -> str:
    """The scratch folder will be gone, so its name would only distract."""
    return text.replace(folder + "/", "")


def _result_of(exit_code: int, output: str) -> Result:
    if exit_code == -signal.SIGINT:
        raise KeyboardInterrupt
    if not output.startswith("{"):
        raise RuntimeError(f"banditcheck ended with status {exit_code} and no result")
    document = json.loads(output, object_hook=Record)
    if "error" in document:
        raise (ValueError if exit_code == _BAD_INPUT else NoResult)(document["error"])
    return Result(document, exit_code=exit_code)
