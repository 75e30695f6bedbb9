"""No command loses a user's file."""

import fcntl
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

    def test_a_script_for_the_shell_and_the_file_of_stdout_are_kept(self):
        self.write("mine.py", "pass")
        self.refused(f"{SIMULATE} --env simpson --csv mine.py -- sh -c", "cd .;python3 'mine.py'",
                     cause="an input")
        with open(self.folder / "out.txt", "w") as out:
            done = self.call(f"{SIMULATE} --env simpson --csv out.txt", code=2, stdout=out)
            self.assertIn("where the result goes", done.stderr)
            self.call(f"{SIMULATE} --env simpson --csv other.txt", stdout=out)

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
                ("x.json", "claim --policy c-ucb --at-most 5 --horizon 1e3 --save x.json", 1),
                ("a-with-decoy.json", "adversary --policy c-ucb --actions 8 --horizon 1e4 --save a",
                 0),
                ("index.html", "report --out . --runs 2 --claim 4.8 --max-steps 100", 3)):
            self.write(name, "mine")
            self.call(line, code=code)
            self.assertEqual((self.folder / f"{name}.old").read_text(), "mine")

    def test_save_takes_a_stem_or_the_name_of_either_file(self):
        line = "conform --horizon 10..20 --actions 2 --policy ucb1 --save"
        for typed, stem in (("a.csv", "a"), ("b.JSON", "b"), ("c.1", "c.1")):
            found = self.json(line, typed, *example("c-ucb"), code=1)
            self.assertEqual((found["trace"], found["environment"]),
                             (f"{stem}.csv", f"{stem}.json"))

    def test_a_link_to_nothing_is_written_through(self):
        (self.folder / "links").mkdir()
        os.symlink("links/next", self.folder / "first")
        os.symlink("../t.csv", self.folder / "links/next")
        self.refused(f"{SIMULATE} --env simpson --trace first --csv t.csv", cause="another output")
        self.call(f"{SIMULATE} --env simpson --trace first")
        self.assertIn("action", (self.folder / "t.csv").read_text())
        for name, target in (("loop", "loop"), ("lost", "absent/t.csv")):
            os.symlink(target, self.folder / name)
            self.refused(f"{SIMULATE} --env simpson --trace {name}", cause=f"cannot write {name}")
        for name in ("first", "links/next", "loop", "lost"):
            self.assertTrue((self.folder / name).is_symlink())

    def test_a_copy_of_the_proofs_is_an_input(self):
        (self.folder / "proofs/statements").mkdir(parents=True)
        kept = self.write("proofs/statements/GraphControls.v", "(* mine *)")
        for flag in ("--junit", "--no-such-flag --junit"):
            self.call(f"verify --proofs-from proofs {flag}", kept, code=2)
        self.assertEqual(kept.read_text(), "(* mine *)")

    def test_reports_into_one_folder_take_turns(self):
        lock = os.open(self.folder, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        line = [PROGRAM, *"report --out . --env simpson --horizon 50 --runs 2 --policy".split()]
        names = ("moss", "exp3", "softmax")
        commands = [subprocess.Popen([*line, name], cwd=self.folder, stdout=subprocess.DEVNULL,
                                     stderr=subprocess.PIPE, text=True) for name in names]
        for command in commands:
            self.assertTrue(any("waiting for another" in note for note in command.stderr))
        self.assertEqual({path.suffix for path in self.folder.iterdir()}, {".part"})
        os.close(lock)
        for command in commands:
            self.assertEqual((command.communicate()[1], command.returncode), ("", 0))
        guests = [tuple(name for name in names if name in path.read_text())
                  for path in self.folder.iterdir()]
        self.assertEqual((len(guests), len(set(guests)), len(guests[0])), (3, 1, 1))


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

    def test_a_task_takes_the_threads_that_it_is_given(self):
        job = ["--task", ".", "2", *"--policy ucb --env simpson --horizon 5".split()]
        for more in ([], ["--threads", "2"], ["--threads=2"]):
            subprocess.run([EXAMPLES / "slurm_sweep.sh", *job, *more], check=True, cwd=self.folder,
                           env={**os.environ, "BANDITCHECK": PROGRAM, "SLURM_ARRAY_TASK_ID": "1"})
            self.assertIn('"results"', (self.folder / "shard-1.json").read_text())


if __name__ == "__main__":
    unittest.main()
