import json
import os
import resource
import signal
import subprocess
import time
import unittest

from harness import PROGRAM, CommandTest

TRACE = "simulate --policy ucb1 --env simpson --horizon 1e7 --runs 9 --trace t.csv"


def capped(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


ONE_GIGABYTE = capped(resource.RLIMIT_AS, 10**9)


def table(actions, contexts):
    row = "[1" + ",0" * (contexts - 1) + "]"
    rows = ",".join([row] * actions)
    return f'{{"marginals": [{rows}], "rewards": [{rows}]}}'


class Limits(CommandTest):
    def test_past_each_limit_is_refused_within_a_gigabyte(self):
        for text, cause in ((table(100_001, 1), "100,000 actions"),
                            (table(1, 10_001), "10,000 contexts"),
                            (table(2001, 2000), "4,000,000"),
                            (table(1, 1).replace("1", "0." + "9" * 10_001, 1), "10,000 digits"),
                            (table(1, 1).replace("1", "1e-401", 1), "400"),
                            ("[" * 65 + "]" * 65, "64")):
            self.write("e.json", text)
            self.assertIn(cause, self.call("inspect --env e.json", code=2, **ONE_GIGABYTE).stderr)

    def test_at_each_limit_input_works(self):
        line = "simulate --policy c-ucb --runs 1 --threads 1 --horizon 100 --env"
        for text in (table(100_000, 1), table(1, 10_000),
                     table(1, 1).replace("1", "0." + "9" * 9_999, 1),
                     table(1, 2).replace("0", "1e-400", 1)):
            self.call(line, self.write("e.json", text), **ONE_GIGABYTE)
        self.call(line, "simpson:actions=100000,contexts=40", **ONE_GIGABYTE)
        self.write("t.csv", "note,action,reward\n" + "x" * 999_990 + ",0,1\n")
        self.call("audit t.csv --policy ucb --actions 1", **ONE_GIGABYTE)

    def test_exact_stops_before_memory_runs_out(self):
        done = self.call("exact --policy hac-ucb --env simpson:contexts=6 --horizon 500", code=3,
                         **capped(resource.RLIMIT_AS, 3 * 10**8))
        self.assertIn("memory", done.stdout)

    def test_memory_follows_what_is_kept(self):
        self.call("frontier --horizon 22", **ONE_GIGABYTE)
        rows = (f"{run},{action},1" for action in range(3) for run in range(10_000))
        self.write("t.csv", "run,action,reward\n" + "\n".join(rows))
        self.call("audit t.csv --policy ucb1 --actions 1000", code=3,
                  **capped(resource.RLIMIT_AS, 2 * 10**8))

    def test_running_out_of_memory_is_exit_2_wherever_it_strikes(self):
        for megabytes in (100, 130, 160):
            done = self.call("inspect --json --env simpson:actions=100000,contexts=40", code=2,
                             **capped(resource.RLIMIT_AS, megabytes * 10**6))
            self.assertEqual(json.loads(done.stdout)["error"], "out of memory")


class Faults(CommandTest):
    def test_a_failed_write_is_exit_2(self):
        with open("/dev/full", "w") as full:
            self.call("inspect --env simpson", code=2, stdout=full)
            self.call("--help", code=2, stdout=full)
        reader, writer = os.pipe()
        os.close(reader)
        self.call("inspect --env simpson", code=2, stdout=writer)
        os.close(writer)

    def test_a_full_disk_leaves_the_old_file(self):
        old = self.write("t.csv", "old")
        self.call(TRACE, code=2, **capped(resource.RLIMIT_FSIZE, 10_000))
        self.assertEqual((os.listdir(self.folder), old.read_text()), (["t.csv"], "old"))

    def test_a_signal_leaves_no_half_written_result(self):
        for ending, drafts in ((signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGUSR1, 0),
                               (signal.SIGUSR2, 0), (signal.SIGXCPU, 0), (signal.SIGKILL, 1)):
            child = subprocess.Popen([PROGRAM, *TRACE.split()], cwd=self.folder,
                                     **capped(resource.RLIMIT_CORE, 0))
            while not os.listdir(self.folder):
                self.assertIsNone(child.poll())
                time.sleep(0.01)
            child.send_signal(ending)
            self.assertEqual(child.wait(), -ending)
            self.assertEqual([path.suffix for path in self.folder.iterdir()], [".part"] * drafts)

    def test_the_time_limit_ends_endless_work_with_what_it_has(self):
        endless = "--policy c-ucb-2 --env simpson --horizon 1e15"
        for line in (f"simulate {endless} --max-steps 1e15",
                     f"claim {endless} --max-steps 1e15 --at-most T/10",
                     "adversary --policy corral  --actions 3 --horizon 1e15 --max-steps 1e15",
                     "exact --policy ucb1 --env simpson --horizon 1e9 --max-states 1e12",
                     "conform --policy ucb --timeout 1e9 -- sleep 1e9",
                     "simulate --env simpson --horizon 9 --timeout 1e9 -- sleep 1e9"):
            command, _, rest = line.partition(" ")
            done = self.call(f"{command} --json --time-limit 0.2 {rest}", code=3)
            self.assertEqual(json.loads(done.stdout)["format"], 1)

    def test_the_time_limit_ends_a_command_that_is_stuck(self):
        os.mkfifo(self.folder / "silent.json")
        line = "verify 4.8 --env silent.json --time-limit 0.1 --junit r.xml"
        self.assertIn("time limit", self.json(line, code=3)["error"])
        self.assertIn('errors="1"', (self.folder / "r.xml").read_text())

    def test_every_help_has_an_example(self):
        listing = self.call("--help").stdout.partition("Subcommands:\n")[2].partition("\n\n")[0]
        commands = [line.split()[0] for line in listing.splitlines()]
        self.assertGreaterEqual(len(commands), 13)
        for command in commands:
            text = self.call(f"{command} --help").stdout
            self.assertIn(f"Example:\n  banditcheck {command} ", text)


if __name__ == "__main__":
    unittest.main()
