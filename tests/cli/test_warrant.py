"""No verdict is given that nothing earned, and every ending is reported as it was."""

import json
import signal
import unittest
from xml.etree import ElementTree

from harness import DATA, CommandTest, example, python

KEEPS_TALLIES = """
    from policies import Ucb
    policy = None
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            policy = policy or Ucb(message["marginals"], message["horizon"])
        elif message["type"] == "observe":
            policy.observe(message["action"], message["context"], message["reward"])
        print(json.dumps({"action": policy.choose()}), flush=True)
"""
USES_ENTROPY = """
    for line in sys.stdin:
        print(json.dumps({"action": random.randrange(2)}), flush=True)
"""
KEEPS_TALLIES_AND_USES_ENTROPY = """
    posteriors = [[1, 1], [1, 1]]
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "observe":
            posteriors[message["action"]][message["reward"] == 0] += 1
        draws = [random.betavariate(*posterior) for posterior in posteriors]
        print(json.dumps({"action": draws.index(max(draws))}), flush=True)
"""
SMALL = "conform --policy constant --actions 2 --horizon 3"


def then(ending):
    return python(f"for line in sys.stdin: print('{{\"action\": 0}}', flush=True)\n{ending}")


class Verdicts(CommandTest):
    def test_nothing_judged_is_incomplete(self):
        stored = DATA / "stored" / "failure-format-1"
        common = f"--policy c-ucb --env {stored}.json --horizon 10 --warm-start 100"
        for found in (self.json(f"conform --replay {stored}.csv {common}", *example("ucb"), code=3),
                      self.json(f"audit {stored}.csv {common}", code=3)):
            self.assertEqual([found[key] for key in ("verdict", "judged_rounds", "warm_start")],
                             ["incomplete", 0, 100])
            self.assertEqual(found["tolerance"], 1e-9)

    def test_runs_that_depend_on_each_other_get_no_verdict(self):
        case = "--env simpson --horizon 300 --threads 1"
        claim = self.json(f"claim --at-most 6 {case}", *python(KEEPS_TALLIES), code=3)["claims"][0]
        self.assertEqual((claim["verdict"], claim["interval"]), ("inconclusive", None))
        self.assertIn("not independent", claim["detail"])
        done = self.call(f"simulate --json --runs 8 {case}", *python(KEEPS_TALLIES))
        self.assertIn("not independent", done.stderr)
        self.write("old.json", done.stdout)
        self.call(f"simulate --policy ucb --baseline old.json --margin 59 {case}", code=3)
        done = self.call("adversary --actions 3 --horizon 300 --threads 1 --runs 8",
                         *python(KEEPS_TALLIES), code=3)
        self.assertIn("not independent", done.stdout)

    def test_entropy_does_not_hide_tallies_that_are_kept(self):
        done = self.call("claim --at-most 4 --env simpson --horizon 300 --threads 1",
                         *python(KEEPS_TALLIES_AND_USES_ENTROPY), code=3)
        self.assertIn("not independent", done.stdout)

    def test_the_time_limit_does_not_excuse_the_last_test_of_independence(self):
        changes_late = """
            import time
            runs = 0
            for line in sys.stdin:
                runs += "start" in line
                time.sleep(0.2 if runs > 60 else 0)
                print(json.dumps({"action": int(runs <= 40)}), flush=True)"""
        done = self.call("claim --env bernoulli:0.4,0.6 --horizon 10 --at-least 0.5 --threads 1",
                         "--time-limit", 2, *python(changes_late), code=3)
        self.assertRegex(done.stdout, "shown to be independent|not independent")

    def test_an_exit_status_is_seen_though_the_caller_ignores_sigchld(self):
        ignoring = {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}
        self.assertIn("status 5", self.call(SMALL, *then("sys.exit(5)"), code=1, **ignoring).stdout)
        self.call(SMALL, *then(""), **ignoring)

    def test_an_option_never_takes_the_next_one_for_its_value(self):
        for rest in ("--trace= --runs=1", "--trace --runs=1"):
            self.refused(f"simulate --policy ucb --env simpson --horizon 5 {rest}",
                         cause="--trace needs a value")

    def test_a_program_seeded_from_entropy_gets_its_verdict(self):
        self.call("claim --at-most 55 --env simpson --horizon 300 --max-runs 200",
                  *python(USES_ENTROPY))

    def test_a_bad_ending_after_the_last_move_is_a_breakdown(self):
        for ending, cause in (("sys.exit(7)", "status 7"), ("os.kill(os.getpid(), 11)", "signal")):
            self.assertIn(cause, self.json(SMALL, *then(ending), code=1)["breakdown"])
            for command in ("simulate --runs 2", "claim --at-least 0.1"):
                done = self.call(f"{command} --env simpson --horizon 3", *then(ending), code=1)
                self.assertIn(cause, done.stderr)
        self.call(SMALL, *then("import time; time.sleep(60)"))

    def test_a_program_that_never_moves_is_said_to_have_broken_down(self):
        program = python("import absent_module")
        self.assertIn("broke down", self.call(SMALL, *program, code=1).stdout.splitlines()[0])
        self.assertEqual(self.json(SMALL, *program, code=1)["verdict"], "deviates")

    def test_a_flag_set_to_false_is_off(self):
        self.assertIn("verdict", self.json("verify 6.2-every-policy --list=false")["claims"][0])
        self.call("claim --policy ucb --env simpson --horizon 1e3 --at-most 150 --benign=false")
        line = "import --action A --context Z --reward Y=1 --observe=false"
        self.assertEqual(self.json(line, DATA / "networks/intervals.bif")["actions"], 2)
        self.assertIn("K = 2", self.call("inspect --env simpson --json=false").stdout)

    def test_a_flag_that_no_selected_claim_uses_is_refused(self):
        for line in ("lemma-3 --env nothing.json", "6.2-every-policy --horizon 5",
                     "lemma-3 --max-runs 5", "4.8 --smtlib x", "4.8 --list --horizon 5"):
            self.refused(f"verify {line}", cause=line.split()[-2])

    def test_a_bound_of_zero_is_vacuous(self):
        found = self.json("adversary --policy uniform --actions 3 --horizon 1e5 --gap 1/8", code=3)
        self.assertEqual(found["verdict"], "vacuous")
        line = "verify 6.2-sum-uniform --env needle:actions=3,gap=1/8,decoy=0 --horizon 1e5"
        self.assertEqual(self.json(line, code=3)["claims"][0]["verdict"], "vacuous")

    def test_runs_cut_short_are_not_shown_as_measured(self):
        line = "adversary --policy uniform --actions 3 --horizon 1e5 --max-steps 1000"
        found = self.json(line, code=3)
        self.assertEqual((found["decoy_pulls"], found["verdict"]), (None, "inconclusive"))
        self.assertIn("at most", self.call(line, code=3).stdout)

    def test_escape_codes_do_not_reach_the_terminal(self):
        for command in (SMALL, "simulate --env simpson --horizon 3"):
            done = self.call(command, *python(r"sys.exit('\x1b[2J\x9b0m')"), code=1)
            self.assertIn(r"\x1b[2J\u009b0m", done.stdout + done.stderr)


class Endings(CommandTest):
    def problems(self):
        suite = ElementTree.parse(self.folder / "r.xml").find("testsuite")
        return int(suite.get("failures")), int(suite.get("errors"))

    def test_every_ending_replaces_a_green_report_and_prints_json(self):
        claim = "claim --json --junit r.xml --horizon 1e3 --at-most 150"
        for rest, program, code, problems in (
                ("--env simpson", python("sys.exit(1)"), 1, (1, 0)),
                ("--policy ucb --env absent.json", [], 2, (0, 1)),
                ("--policy ucb --no-such-flag", [], 2, (0, 1))):
            self.call(f"{claim} --policy ucb --env simpson")
            self.assertEqual(self.problems(), (0, 0))
            done = self.call(f"{claim} {rest}", *program, code=code)
            self.assertEqual(json.loads(done.stdout)["exit_code"], code)
            self.assertEqual(self.problems(), problems)

    def test_a_failed_write_of_the_result_is_not_left_green(self):
        with open("/dev/full", "w") as full:
            self.call("verify 6.2-every-policy --junit r.xml", code=2, stdout=full)
        self.assertEqual(self.problems(), (0, 1))

    def test_cases_are_named_for_what_they_claim(self):
        self.call("claim --junit r.xml --policy ucb --env simpson --horizon 1e3 --at-most 150")
        name = ElementTree.parse(self.folder / "r.xml").find(".//testcase").get("name")
        self.assertEqual(name, "R ≤ 150 for ucb on simpson, T = 1000")


if __name__ == "__main__":
    unittest.main()
