"""The user's code runs in the user's process, and the engine never outlives a call."""

import os
import signal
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


@pytest.mark.parametrize("policy", ["Ucb", "'thompson'"])
def test_an_interrupt_leaves_nothing_behind(policy, folder):
    source = ("import banditcheck; from learners import *; "
              f"banditcheck.simulate({policy}, 'simpson', 1e8)")
    path = f"{Path(__file__).parent}:{os.environ['PYTHONPATH']}"
    with subprocess.Popen([sys.executable, "-B", "-c", source], stderr=subprocess.PIPE, text=True,
                          env={**os.environ, "PYTHONPATH": path, "TMPDIR": str(folder)}) as user:
        assert "to go" in user.stderr.readline()
        [engine] = children_of(user.pid)
        user.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in user.communicate(timeout=60)[1]
    assert not Path("/proc", engine).exists()
    assert not list(folder.iterdir())
