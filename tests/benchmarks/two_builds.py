"""Times `simulate` in one build of banditcheck over another: two_builds.py NEW OLD.

Both run at once on one core, so that the host's load slows them alike.
"""

import os
import statistics
import subprocess
import sys

# Each has about as many rounds as take 0.2 s.
ROUNDS = {
    "ucb": 6e6, "c-ucb": 6e6, "c-ucb-2": 6e6, "hac-ucb": 6e6, "hac-ucb-star": 6e6,
    "moss": 2e6, "ucb-v": 2e6, "ucb-tuned": 2e6,
    "uniform": 6e6, "epsilon-greedy": 4e6, "softmax": 2e6, "exp3": 2e6,
    "thompson": 4e5, "gaussian-thompson": 6e5, "c-ts": 6e5,
}
CASES = [("poster-benign", 5000), ("poster-confounded", 5000), ("poster-confounded", 100_000),
         ("simpson", 5000), ("simpson:actions=200", 5000)]
REPEATS = 5


def cpu_seconds(child: subprocess.Popen[bytes]) -> float:
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode != 0:
        sys.exit(f"{child.args!r} exited with {child.returncode}")
    return usage.ru_utime + usage.ru_stime


def ratio(programs: list[str], policy: str, environment: str, horizon: int) -> float:
    flags = ["simulate", "--policy", policy, "--env", environment, "--horizon", str(horizon),
             "--runs", str(round(ROUNDS[policy] / horizon)), "--threads", "1"]
    children = [subprocess.Popen([program, *flags], stdout=subprocess.DEVNULL,
                                 stderr=subprocess.DEVNULL) for program in programs]
    new, old = map(cpu_seconds, children)
    return new / old


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("policy", *(f"{environment}, T = {horizon}" for environment, horizon in CASES), sep="\t")
    for policy in ROUNDS:
        medians = [statistics.median(ratio(sys.argv[1:], policy, *case) for _ in range(REPEATS))
                   for case in CASES]
        print(policy, *(f"{median:.2f}" for median in medians), sep="\t", flush=True)


if __name__ == "__main__":
    main()
