"""A result says what was measured, a forecast comes first, and advice works when it is followed."""

import csv
import re
import subprocess
import unittest

from harness import PROGRAM, CommandTest, python

COSTLY = "claim --policy ucb1 --env bernoulli:0.4,0.6 --horizon 1e9 --at-most 830"


def number(text):
    return int(text.replace(",", ""))


class Multiples(CommandTest):
    LINE = "claim --policy ucb --env simpson --horizon 1e4 "

    def test_too_few_runs_give_none(self):
        for more in ("--at-most 300 --max-runs 3", "--at-most 300 --time-limit 1e-9",
                     "--at-least 50 --max-runs 1", "--at-most 300 --max-steps 5",
                     "--at-most 300 --quantile 0.9 --max-runs 3"):
            self.assertNotIn("times the bound", self.call(self.LINE + more, code=3).stdout)
            self.assertIsNone(self.json(self.LINE + more, code=3)["claims"][0]["tightest_multiple"])

    def test_a_narrow_interval_gives_one_whatever_the_verdict(self):
        mean = self.json(self.LINE + "--at-most 1000 --max-runs 2000")["claims"][0]["mean"]
        for bound, code in ((2 * mean, 0), (mean / 2, 1), (mean, 3)):
            done = self.call(f"{self.LINE} --at-most {bound} --max-runs 2000", code=code)
            multiple = float(re.search(r"supports (\S+) times", done.stdout)[1])
            self.assertTrue(mean < multiple * bound < 2 * mean)


class CutRuns(CommandTest):
    def test_their_worst_case_is_no_mean_in_a_csv_file(self):
        rows = self.json("simulate --policy uniform --env simpson --horizon 10 1000 --runs 5"
                         " --max-steps 100 --csv t.csv", code=3)["results"]
        with open(self.folder / "t.csv") as table:
            whole, cut = csv.DictReader(table)
        self.assertEqual((float(whole["mean"]), whole["mean_at_most"]), (rows[0]["mean"], ""))
        self.assertEqual((cut["mean"], cut["standard_error"], cut["exhausted"]), ("", "", "5"))
        self.assertEqual(float(cut["mean_at_most"]), rows[1]["mean"])

    def test_a_claim_counts_them_and_its_plot_owns_to_them(self):
        claims = self.json("claim --policy uniform --env simpson --horizon 100 1000 --at-most 1"
                           " --max-steps 500 --plot p.svg", code=1)["claims"]
        self.assertEqual([row["exhausted"] for row in claims], [0, claims[1]["runs"]])
        self.assertIn("cut short: uniform on simpson, T = 1000",
                      (self.folder / "p.svg").read_text())

    def test_where_none_can_finish_the_command_says_so_and_stops(self):
        for line in ("simulate --policy thompson --env simpson",
                     "simulate --policy c-ucb-2 --env simpson",
                     "claim --policy thompson --env simpson --at-most 1000",
                     "adversary --policy uniform --actions 3"):
            done = self.call(line + " --horizon 1e12", code=3, timeout=120)
            self.assertIn("no run can finish", done.stderr)
            self.assertIn("Try a --horizon of at most 1e8, or --max-steps 1e12", done.stdout)

    def test_the_other_cases_are_still_played(self):
        rows = self.json("simulate --policy thompson --policy ucb --env simpson --runs 3"
                         " --horizon 1e12 10", code=3)["results"]
        self.assertEqual([row["runs"] for row in rows], [0, 3, 3, 3])

    def test_a_glance_at_them_can_still_refute(self):
        self.call("claim --policy uniform --env simpson --horizon 1e12 --at-most 1000", code=1)

    def test_a_search_in_which_none_can_finish_says_so(self):
        line = "claim --policy thompson --at-most T/100 --no-save --horizon "
        done = self.call(line + "1e12", code=3)
        self.assertIn("no run of the search can finish", done.stderr)
        self.assertIn("Try a --horizon of at most 2e6", done.stdout)
        self.assertNotIn("can finish", self.call(line + "100", code=1).stderr)

    def test_an_adversary_claims_no_more_than_it_saw(self):
        line = "adversary --policy thompson --actions 4 --horizon 100 --gap 1/8 --runs 8 "
        for more, words in (("--time-limit 1e-9", "No round was played"),
                            ("--max-steps 5", "In their 10 rounds"), ("", "least: ")):
            self.assertIn(words, self.call(line + more, code=None).stdout.splitlines()[0])


class Programs(CommandTest):
    LINE = "claim --env bernoulli:0.4,0.6 --horizon 10 --threads 1 --at-most "

    def program(self, start_up=0, delay=0):
        return python(f"""
            import time
            time.sleep({start_up})
            for line in sys.stdin:
                time.sleep({delay})
                is_end = json.loads(line)["type"] == "end"
                print('{{}}' if is_end else '{{"action": 0}}', flush=True)
            """)

    def test_runs_stop_at_the_verdict(self):
        claim = self.json(self.LINE + "1", *self.program(), code=1)["claims"][0]
        self.assertEqual(claim["runs"], 32)

    def test_the_start_is_no_part_of_the_pace(self):
        self.assertNotIn("runs like these",
                         self.call(self.LINE + "1", *self.program(start_up=0.5), code=1).stderr)

    def test_a_verdict_that_comes_in_time_is_kept(self):
        self.call(self.LINE + "1 --min-runs 1e5 --time-limit 5", *self.program(delay=0.001), code=1)

    def test_a_label_that_is_not_utf8_spoils_no_csv_file(self):
        self.call("simulate --env simpson --horizon 5 --runs 2 --csv t.csv --json --label",
                  "a\udcff", *self.program())
        self.assertIn("a\ufffd,", (self.folder / "t.csv").read_text(encoding="utf-8"))


class Forecasts(CommandTest):
    def test_runs_come_before_the_first_and_time_soon_after(self):
        with subprocess.Popen([PROGRAM, *COSTLY.split(), "--threads", "1"], text=True,
                              stderr=subprocess.PIPE) as child:
            try:
                first = child.stderr.readline()
                pace = next(line for line in child.stderr if "a verdict needs" in line)
            finally:
                child.kill()
        # With no regret at all, the boldest of 16 bettors must multiply its wealth by about 2/α.
        self.assertTrue(3e6 < number(re.search(r"about ([\d,]+) runs or more", first)[1]) < 5e6)
        self.assertRegex(pace, r"\d,\d00,000 runs like these, which take about \d+ (h|days|years)")
        self.assertRegex(pace, r"--max-runs \S+ --max-steps \S+")

    def test_more_time_is_not_advised_where_it_cannot_be_enough(self):
        for seconds in (1e-9, 0.1):
            done = self.call(COSTLY, "--time-limit", seconds, code=3)
            self.assertIn("Try --max-runs", done.stdout)

    def test_a_cheap_claim_gets_no_note(self):
        self.assertEqual(self.call("claim --policy ucb --env simpson --horizon 1e3 --at-most 150")
                         .stderr, "")

    def test_following_the_advice_gives_a_verdict(self):
        for line, budget, code in (
                ("--policy ucb --at-most 30", "--max-runs 40", 0),
                ("--policy uniform --at-most 97", "--max-runs 40", 1),
                ("--policy uniform --at-least 97", "--max-runs 40", 0),
                ("--policy uniform --at-most 110", "--max-steps 1000", 0),
                ("--policy ucb --at-most 150 --quantile 0.99", "--max-runs 40", 0)):
            line = f"claim --env simpson --horizon 1000 {line} "
            advice = self.call(line + budget, code=3).stdout.splitlines()[-1]
            self.call(line + " ".join(re.findall(r"--max-\w+ \w+", advice)), code=code)
            self.assertIn(budget.split()[0], advice)


class SharedTime(CommandTest):
    def test_a_slow_case_leaves_time_for_a_quick_one(self):
        line = "--policy thompson --env simpson --horizon 9e7 50 --time-limit 1 --threads 1"
        slow, quick = self.json(f"simulate {line} --runs 5", code=3)["results"]
        self.assertEqual((slow["horizon"], quick["runs"], quick["exhausted"]), (9e7, 5, 0))
        claims = self.json(f"claim {line} --at-most 9", code=3)["claims"]
        self.assertEqual([row["verdict"] for row in claims], ["inconclusive", "supported"])

    def test_an_ample_limit_changes_nothing(self):
        line = "simulate --policy thompson --policy corral --env simpson --horizon 300 20"
        self.assertEqual(self.json(line + " --time-limit 1000"), self.json(line))


class LowerBounds(CommandTest):
    def test_a_search_says_that_it_checked_every_environment(self):
        line = "claim --policy ucb --horizon 1000 --at-least sqrt(T)/10"
        row = self.json(line, code=1)["claims"][0]
        self.assertIn("in every environment", row["statement"])
        self.assertIn("some environment", row["detail"])
        self.assertNotIn("every", self.json(line + " --env simpson")["claims"][0]["statement"])


class ExtremeNumbers(CommandTest):
    def regret(self, index):
        """Of one round: 0 if the index of action 1 is the higher, and otherwise 1."""
        self.write("p.json", {"phases": [{"maximise": index}]})
        found = self.json("exact --policy p.json --env bernoulli:0,1 --horizon 1")
        return found["regret"], found["open_ties"]

    def test_each_keeps_its_sign(self):
        for value in ("beta_quantile(7, 7, 1e-290)", "0.5^2e9", "(1 + 1e-30)^inf > 9",
                      "exp(139) - floor(exp(139))", "log(1 + 1e-100)"):
            self.assertEqual(self.regret(f"({value})*action"), ("0", 0), value)

    def test_a_quantile_too_small_to_tell_from_0_is_a_counted_tie(self):
        self.assertGreater(self.regret("beta_quantile(0.1, 7, 1e-290)*action")[1], 0)

    def test_json_holds_any_number_within_the_limits(self):
        line = "exact --policy p.json --env bernoulli:0,1 --horizon 1"
        policy = '{"let": {"big": %s}, "phases": [{"maximise": "action*(big == 10^400)"}]}'
        for text, regret in (("1e400", "0"), ("1" + "0" * 400, "0"), ("9.9e399", "1")):
            self.write("p.json", policy % text)
            self.assertEqual(self.json(line)["regret"], regret)
        for text in ("1e401", "1e5000"):
            self.write("p.json", policy % text)
            self.refused(line, cause="±400")

    def test_a_deviation_keeps_the_ties_of_its_run(self):
        self.write("p.json", {"phases": [{"maximise": "action == 0 ? sqrt(2)*sqrt(2) : "
                                                      "action == 1 ? 2 : 0"}]})
        line = "audit --policy p.json --actions 3 --horizon 9 --tolerance 0 log.csv"
        self.write("log.csv", "action,reward\n0,1\n1,1\n2,1\n")
        found = self.json(line, code=1)
        self.assertEqual(found["first_deviation"]["round"], 3)
        self.assertGreater(found["open_ties"], 0)


if __name__ == "__main__":
    unittest.main()
