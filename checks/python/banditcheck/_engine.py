"""Runs one command of the C++ engine, and turns its ending into a result or an exception."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from ._arguments import Speller
from ._copies import copies_playing
from ._player import Factory, play, socket_pair
from ._result import Record, Result

PROGRAM = Path(__file__).parent / "bin" / "banditcheck"
_BAD_INPUT = 2


class NoResult(RuntimeError):
    """The policy talked nonsense, or the time ran out, before there was anything to report."""


def run_command(
    words: Sequence[str],
    options: Mapping[str, object],
    factory: Factory | None = None,
    logs: Sequence[object] = (),
    tests_independence: bool = False,
    errors: list[Exception] | None = None,
) -> Result:
    with ExitStack() as stack:
        sockets = {}
        if factory is not None and tests_independence:
            # This comes first, so that the copies hold nothing of the engine's open.
            sockets["--host-copies"] = stack.enter_context(copies_playing(factory))
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="banditcheck-"))
        speller = Speller(Path(folder))
        line = [*words, *map(speller.log, logs), "--json", "--with-text", *speller.options(options)]
        output = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
        status = _run(line, factory, sockets, output, folder, errors)
        output.seek(0)
        printed = _without(folder, output.read())
    return _result_of(status, printed)


def _run(
    line: list[str],
    factory: Factory | None,
    sockets: dict[str, socket.socket],
    output: IO[str],
    folder: str,
    errors: list[Exception] | None,
) -> int:
    ours, theirs = socket_pair()
    if factory is not None:
        sockets = {**sockets, "--host": theirs}
        # The last word stands for the factory in replay commands.
        line = [*line, *(f"{flag}={end.fileno()}" for flag, end in sockets.items())]
        line += ["--", "YOUR_PROGRAM"]
    # With these the engine ends, and removes the folder, even if this process is killed.
    caller = {"BANDITCHECK_CALLER": str(os.getpid()), "BANDITCHECK_CALLER_FOLDER": folder}
    with ours, theirs, subprocess.Popen(
        [PROGRAM, *line],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.PIPE,
        pass_fds=[end.fileno() for end in sockets.values()],
        env={**os.environ, **caller},
        encoding="utf-8",
        errors="replace",
    ) as engine:
        notes = threading.Thread(target=_relay_notes, args=(engine.stderr, folder))
        notes.start()
        try:
            theirs.close()
            if factory is not None:
                play(factory, ours, errors)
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


def _result_of(status: int, output: str) -> Result:
    if status == -signal.SIGINT:
        raise KeyboardInterrupt
    if status < 0 or not output:
        raise RuntimeError(f"banditcheck ended with status {status} and no result")
    if not output.startswith("{"):
        raise ValueError("--help and --json=false are for the command alone; try Python's help()")
    # The exit code is read from here, since `status` is always 0 where SIGCHLD is ignored.
    document = json.loads(output, object_hook=Record)
    if "error" in document:
        raise (ValueError if document.exit_code == _BAD_INPUT else NoResult)(document.error)
    return Result(document)
