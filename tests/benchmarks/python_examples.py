"""Times `identify` and `conform` on the Python examples: python_examples.py PROGRAM."""

import json
import subprocess
import sys
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples"
PROGRAM = Path(sys.argv[1]).resolve()

for command, adapter in (("identify", "adapter.py ucb"), ("identify", "adapter.py hac-ucb"),
                         ("identify", "random_adapter.py epsilon-greedy"),
                         ("identify", "random_adapter.py thompson"),
                         ("conform --policy lin-ucb", "linear_adapter.py")):
    start = time.perf_counter()
    done = subprocess.run([PROGRAM, *command.split(), "--json", "--threads", "1", "--",
                           sys.executable, "-B", *adapter.split()],
                          cwd=EXAMPLES, stdout=subprocess.PIPE)
    result = json.loads(done.stdout)
    answer = result.get("verdict") or [candidate["policy"] for candidate in result["candidates"]]
    print(f"{command} -- {adapter}: {answer} in {time.perf_counter() - start:.0f} s")
