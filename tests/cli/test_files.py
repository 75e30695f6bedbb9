"""No command loses a user's file."""

import json
import os
import subprocess
import unittest

from harness import DATA, EXAMPLES, PROGRAM, CommandTest, example

ENVIRONMENT = (DATA / "environments/simpson.json").read_text()
SIMULATE = "simulate --policy ucb --horizon 5 --runs 1"


class Outputs(CommandTest):
    def test_an_output_that_is_an_input_is_refused_under_any_spelling(self):
        trace = self.write("run.csv", "action,reward\n0,1\n")
        environment = self.write("env.json", ENVIRONMENT)
        os.symlink("run.csv", self.folder / "soft")
        os.link(trace, self.folder / "hard")
        for name in ("run.csv", "./run.csv", "soft", "hard", trace):
            self.refused("audit run.csv --policy ucb --actions 2 --junit", name, cause="an input")
        self.refused(f"{SIMULATE} --env env.json --trace env.json", cause="an input")
        self.refused("conform --policy ucb --save run -- cat run.csv", cause="an input")
        self.refused("audit --policy ucb --junit run.csv", cause="required")
        self.assertEqual((trace.read_text(), environment.read_text()),
                         ("action,reward\n0,1\n", ENVIRONMENT))

    def test_two_outputs_cannot_share_a_name(self):
        self.refused("claim --policy ucb --env simpson --horizon 9 --at-most 1 --plot x",
                     "--junit", "./x", cause="another output")
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_read_only_file_is_not_replaced(self):
        kept = self.write("t.csv", "kept")
        kept.chmod(0o444)
        self.refused(f"{SIMULATE} --env simpson --trace t.csv", cause="read-only")
        self.assertEqual(kept.read_text(), "kept")

    def test_only_the_same_commands_own_files_are_replaced_unasked(self):
        self.call(f"{SIMULATE} --env simpson --trace run.csv")
        trace = (self.folder / "run.csv").read_text()
        line = "conform --save run --horizon 10..20 --actions 2 --policy"
        self.assertIn("run.csv.old", self.call(line, "ucb1", *example("c-ucb"), code=1).stderr)
        self.call(line, "c-ucb:scale=4", *example("c-ucb"), code=1)
        self.assertEqual(sorted(os.listdir(self.folder)), ["run.csv", "run.csv.old", "run.json"])

        with open(self.folder / "run.json", "a") as file:
            file.write("// my notes")
        self.call(line, "ucb1", *example("c-ucb"), code=1)
        self.assertIn("my notes", (self.folder / "run.json.old").read_text())
        self.assertEqual((self.folder / "run.csv.old").read_text(), trace)

    def test_every_derived_name_is_moved_aside(self):
        for name, line, code in (
                ("x.json.json", "claim --policy c-ucb --at-most 5 --horizon 1e3 --save x.json", 1),
                ("a-with-decoy.json", "adversary --policy c-ucb --actions 8 --horizon 1e4 --save a",
                 0),
                ("index.html", "report --out . --runs 2 --claim 4.8 --max-steps 100", 3)):
            self.write(name, "mine")
            done = self.call(line, code=code)
            self.assertEqual((self.folder / f"{name}.old").read_text(), "mine")
            self.assertEqual("takes a stem" in done.stderr, name == "x.json.json")


class Shards(CommandTest):
    def shard(self, index, count):
        return self.call(f"simulate --policy ucb --env simpson --horizon 5 --runs 9 --json "
                         f"--shard {index}/{count}").stdout

    def test_a_merge_error_stays_short(self):
        self.write("s.json", self.shard(1, 1_000_000))
        done = self.call("merge", *["s.json"] * 500, code=2)
        self.assertIn("0,2-999999", done.stderr)
        self.assertLess(len(done.stderr), 5000)

    def test_a_second_sweep_runs_truncated_shards_again(self):
        unfinished = json.loads(self.shard(2, 3))
        unfinished["runs"] = 12
        for index, text in enumerate((self.shard(0, 3), self.shard(1, 3)[:90], unfinished)):
            self.write(f"shard-{index}.json", text)
        self.write("sbatch", '#!/bin/sh\necho "$@" >> submitted; echo 1\n').chmod(0o755)
        subprocess.run([EXAMPLES / "slurm_sweep.sh", ".", "3", "--policy", "ucb"], check=True,
                       cwd=self.folder, capture_output=True,
                       env={"BANDITCHECK": PROGRAM, "PATH": f".:{os.environ['PATH']}"})
        self.assertIn("--array=1,2 ", (self.folder / "submitted").read_text())


if __name__ == "__main__":
    unittest.main()
