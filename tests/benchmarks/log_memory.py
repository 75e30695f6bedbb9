"""Times fit and audit on a log in each format, and gives their peak memory at two lengths.

Usage: log_memory.py PROGRAM [ROWS]. It needs GNU time.
"""

import gzip
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

FORMATS = {
    "CSV": lambda action, cost: f"{action},{1 - cost}\n",
    "CSV, gzip": lambda action, cost: f"{action},{1 - cost}\n",
    "JSON Lines": lambda action, cost: json.dumps({"action": action, "reward": 1 - cost}) + "\n",
    "text": lambda action, cost: f"{action}:{cost}:0.5 | mobile\n",
    "text, blocks": lambda action, cost: "".join(
        f"{f'0:{cost}:0.5 ' * (place == action)}| item{place}\n" for place in (1, 2)) + "\n",
    "DSJSON": lambda action, cost: json.dumps(
        {"_label_cost": cost, "_label_probability": 0.5, "_label_Action": action}) + "\n",
}
# Every round is judged, and none deviates.
POLICY = {"phases": [{"maximise": "n < 0"}]}


def write_log(path, name, rows):
    draw = random.Random(1)
    with gzip.open(path, "wt", 1) if "gzip" in name else open(path, "w") as file:
        file.write("action,reward\n" if name.startswith("CSV") else "")
        for _ in range(rows // 10_000):
            # Each block of rows brings rewards that no earlier one had.
            lines = [FORMATS[name](draw.choice((1, 2)), draw.randrange(2**20) / 2**20)
                     for _ in range(500)]
            file.writelines(draw.choices(lines, k=10_000))


def measure(*command):
    done = subprocess.run(["/usr/bin/time", "-f", "%U %M", *command], text=True, check=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds, kilobytes = done.stderr.splitlines()[-1].split()
    return f"{float(seconds):5.1f} s {int(kilobytes) / 1000:5.1f} MB"


def main(program, rows="5e6"):
    with tempfile.TemporaryDirectory() as folder:
        log, policy = Path(folder, "log"), Path(folder, "policy.json")
        policy.write_text(json.dumps(POLICY))
        for name in FORMATS:
            for length in (int(float(rows)) // 50, int(float(rows))):
                write_log(log, name, length)
                print(f"{name:13} {length:9,}  fit {measure(program, 'fit', log, '--horizon=10')}"
                      f"  audit {measure(program, 'audit', log, '--policy', policy)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
