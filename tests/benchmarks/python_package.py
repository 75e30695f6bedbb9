"""Judges the same classes through the package and through adapter.py, in turn."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import banditcheck

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
sys.path.insert(0, str(EXAMPLES))
from policies import POLICIES  # noqa: E402


def seconds_for(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def speed_ratio(name, kind):
    command = [sys.executable, "-m", "banditcheck", "conform", "--policy", name, "--",
               sys.executable, "-B", EXAMPLES / "adapter.py", name]
    adapter = seconds_for(lambda: subprocess.check_output(command))
    package = seconds_for(
        lambda: banditcheck.assert_conforms(lambda run: kind(run.marginals, run.horizon), name))
    return adapter / package


for policy in POLICIES.items():
    ratio = statistics.median(speed_ratio(*policy) for _ in range(5))
    print(f"{policy[0]}: the adapter's time is {ratio:.2f} times the package's")
