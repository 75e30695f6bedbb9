"""Prints each program's verdict and first cause: `judge.py BANDITCHECK [--fixed]`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from parts import Message
from table import BUGS

ADAPTER = Path(__file__).with_name("adapter.py")


def judge(banditcheck: str, name: str, *flags: str, fixed: bool = False) -> Message:
    bug = BUGS[name]
    program = [sys.executable, "-B", str(ADAPTER), name] + ["--fixed"] * fixed
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{name}.json")
        file.write_text(json.dumps(bug.policy))
        policy = bug.policy if isinstance(bug.policy, str) else str(file)
        command = [banditcheck, "conform", "--json", "--no-save", "--policy", policy]
        done = subprocess.run(
            [*command, *bug.flags, *flags, "--", *program], capture_output=True, check=False
        )
    result: Message = json.loads(done.stdout)
    return result


def first_cause(result: Message) -> str:
    return next((found["cause"] or found["policy"] for found in result["explanations"]), "")


if __name__ == "__main__":
    for name in BUGS:
        result = judge(sys.argv[1], name, fixed="--fixed" in sys.argv)
        print(f"{name}: {result['verdict']}. {first_cause(result)}", flush=True)
