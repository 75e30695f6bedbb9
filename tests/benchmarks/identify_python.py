"""Times `identify` on the Python examples: identify_python.py PROGRAM."""

import json
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"

for adapter, name in (("adapter.py", "ucb"), ("adapter.py", "hac-ucb"),
                      ("random_adapter.py", "epsilon-greedy")):
    start = time.perf_counter()
    done = subprocess.run([sys.argv[1], "identify", "--json", "--threads", "1", "--",
                           sys.executable, "-B", EXAMPLES / adapter, name], stdout=subprocess.PIPE)
    names = [candidate["policy"] for candidate in json.loads(done.stdout)["candidates"]]
    print(f"{name}: identified as {names} in {time.perf_counter() - start:.0f} s")
