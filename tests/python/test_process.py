"""The user's code runs in the user's process, and the engine never outlives a call."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import pytest
from learners import Ucb

import banditcheck


def children_of(process):
    return [child for task in Path(f"/proc/{process}/task").iterdir()
            for child in (task / "children").read_text().split()]


@pytest.mark.parametrize("kind", [ZeroDivisionError, BrokenPipeError, StopIteration, ValueError])
def test_an_exception_comes_through_as_itself(kind):
    error = kind("mine")

    class Fragile(Ucb):
        def choose(self):
            if sum(self.plays) == 6:
                raise error
            return super().choose()

    with pytest.raises(kind) as caught:
        banditcheck.assert_conforms(Fragile, "ucb")
    assert caught.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "choose"
    assert "in round 7 " in error.__notes__[0]
    assert not children_of(os.getpid())


def test_runs_are_played_one_at_a_time_on_the_calling_thread(capsys):
    latest = []

    class Watched(Ucb):
        def __init__(self, run):
            super().__init__(run)
            latest[:] = [self]
            print("run of", run.horizon, run.marginals)

        def choose(self):
            assert latest == [self] and threading.current_thread() is threading.main_thread()
            return super().choose()

    environment = {"marginals": [[0.5, 0.5], [0.333, 0.666]], "rewards": [[0, 0], [1, 1]]}
    banditcheck.simulate(Watched, environment, 50, runs=20, threads=4)
    printed = capsys.readouterr()
    assert printed.out.count("run of 50 [[0.5, 0.5], [0.333") >= 20
    assert printed.err.startswith("env.json: note")


def test_limits_on_time():
    class Slow(Ucb):
        def choose(self):
            time.sleep(0.05)
            return super().choose()

    assert "timed out" in banditcheck.conform(Slow, "ucb", timeout=0.01).breakdown
    assert banditcheck.conform(Slow, "ucb", time_limit=0.2).verdict == "incomplete"


def test_a_default_timeout_for_sockets_does_not_apply():
    socket.setdefaulttimeout(1e-4)
    try:
        assert banditcheck.simulate(["thompson", Ucb], "simpson", 1000, runs=4)
    finally:
        socket.setdefaulttimeout(None)


def test_a_failure_is_still_one_where_sigchld_is_ignored():
    usual = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        assert banditcheck.conform(Ucb, "ucb", warm_start=99, horizon=5).exit_code == 3
        with pytest.raises(ValueError):
            banditcheck.simulate("ucbb", "simpson", 5)
    finally:
        signal.signal(signal.SIGCHLD, usual)


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("policy, ending", [
    ("Ucb", signal.SIGINT), ("'thompson'", signal.SIGINT),
    ("Ucb", signal.SIGKILL), ("'thompson'", signal.SIGTERM),
])
def test_an_interpreter_that_is_ended_leaves_nothing_behind(policy, ending, folder):
    source = ("import banditcheck; from learners import *; "
              f"banditcheck.simulate({policy}, 'simpson', 1e8)")
    path = f"{Path(__file__).parent}:{os.environ['PYTHONPATH']}"
    with subprocess.Popen([sys.executable, "-B", "-c", source], stderr=subprocess.PIPE, text=True,
                          env={**os.environ, "PYTHONPATH": path, "TMPDIR": str(folder)}) as user:
        user.stderr.readline()  # The forecast shows that the engine is at work.
        children = children_of(user.pid)
        assert children
        user.send_signal(ending)
        assert ("KeyboardInterrupt" in user.communicate(timeout=60)[1]) == (ending == signal.SIGINT)
    patience = time.monotonic() + 20
    while any(map(is_running, children)):
        assert time.monotonic() < patience
        time.sleep(0.01)
    assert not list(folder.iterdir())


@pytest.mark.parametrize("caller, status", [(os.getpid(), 0), (0, -signal.SIGTERM)])
def test_the_engine_removes_its_folder_whether_or_not_the_caller_lives(caller, status, folder):
    scratch = folder / "scratch"
    scratch.mkdir()
    (scratch / "env.json").touch()
    names = {"BANDITCHECK_CALLER": str(caller), "BANDITCHECK_CALLER_FOLDER": str(scratch)}
    program = Path(banditcheck.__file__).parent / "bin" / "banditcheck"
    assert subprocess.run([program, "--version"], env={**os.environ, **names}).returncode == status
    assert not scratch.exists()
