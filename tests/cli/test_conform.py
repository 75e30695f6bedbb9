import os
import shlex
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from harness import EXAMPLES, PROGRAM, CommandTest, example, vectors_of


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Conform(CommandTest):
    def test_the_python_example_conforms_with_every_branch_reached(self):
        for policy in ("ucb", "c-ucb", "hac-ucb"):
            found = self.json(f"conform --policy {policy}", *example(policy))
            self.assertEqual(found["verdict"], "conforms")
            self.assertEqual(found["branches"]["unreached"] + found["branches"]["ruled_out"], [])

    def test_a_failure_is_saved_replayed_and_explained(self):
        found = self.json("conform --policy c-ucb:scale=4", *example("c-ucb"), code=1)
        self.assertEqual(found["matches"], ["c-ucb"])
        words = shlex.split(found["replay"])[2:]
        self.assertEqual(self.json("conform", *words, code=1)["first_deviation"],
                         found["first_deviation"])
        words[words.index("c-ucb:scale=4")] = "c-ucb"
        self.call("conform", *words)

    def test_a_program_that_breaks_down_gets_a_message_and_its_stderr(self):
        for script, message in {
            "exit 3": "exited with status 3",
            "kill -SEGV $$": "signal 11",
            "sleep 60": "timed out",
            "exec >&-; sleep 60": "closed its output",
            "yes banner": "flooded",
            "cat /dev/zero": "flooded",
            "sleep 60 & exit 0": "exited with status 0",
            "read x; echo '{\"action\": 99}'; sleep 60": "out of range",
            "read x; echo '{oops'; sleep 60": "parse error",
            "read x; printf '{\"action\": 0}\\n{}\\n'; sleep 60": "nothing asked for",
        }.items():
            with self.subTest(script):
                done = self.call("conform --policy ucb --timeout 2 -- sh -c",
                                 f"echo last words >&2; {script}", code=1)
                self.assertIn(message, done.stdout + done.stderr)
                self.assertIn("last words", done.stdout + done.stderr)

    def test_a_program_that_cannot_start_is_bad_input(self):
        self.refused("conform --policy ucb -- ./absent", cause="cannot start ./absent")

    def test_no_child_outlives_an_interrupt(self):
        script = "sleep 600 & echo $! > pid.part; mv pid.part pid; wait"
        parent = subprocess.Popen([PROGRAM, *"conform --policy ucb --junit x -- sh -c".split(),
                                   script], cwd=self.folder)
        while not (self.folder / "pid").exists():
            self.assertIsNone(parent.poll())
            time.sleep(0.01)
        parent.send_signal(signal.SIGINT)
        self.assertEqual(parent.wait(), -signal.SIGINT)
        grandchild = int((self.folder / "pid").read_text())
        for _ in range(1000):
            time.sleep(0.01 if is_running(grandchild) else 0)
        self.assertFalse(is_running(grandchild))
        self.assertEqual(os.listdir(self.folder), ["pid"])


class Vectors(CommandTest):
    def failures(self, vectors, name):
        """Uses the vectors as a library's own tests would. Counts failures of each kind."""
        sys.path.insert(0, str(EXAMPLES))
        from policies import POLICIES

        def after_history(case):
            policy = POLICIES[name](case["marginals"], case["horizon"])
            history = case["history"]
            for outcome in zip(history["actions"], history["contexts"], history["rewards"]):
                policy.choose()
                policy.observe(*outcome)
            return policy

        def moves(case):
            policy = after_history(case)
            for contexts, rewards in zip(case["outcomes"]["contexts"], case["outcomes"]["rewards"]):
                yield (action := policy.choose())
                policy.observe(action, contexts[action], rewards[action])

        return (sum(after_history(c).choose() not in c["allowed"] for c in vectors["cases"]),
                sum(list(moves(c)) != c["expected"] for c in vectors["sequences"]))

    def test_pass_the_right_policy_and_fail_another(self):
        for right, wrong in (("ucb", "c-ucb"), ("c-ucb", "ucb"), ("hac-ucb", "c-ucb")):
            vectors = vectors_of(right)
            self.assertEqual(vectors["format"], 1)
            self.assertEqual(self.failures(vectors, right), (0, 0))
            self.assertNotIn(0, self.failures(vectors, wrong))
            caught = {bug for case in vectors["cases"] for bug in case["catches"]}
            self.assertEqual(caught, set(vectors["bugs"]))


if __name__ == "__main__":
    unittest.main()
