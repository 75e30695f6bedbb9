"""Logs and claims on files made of ordinary parts get the verdicts that they earn."""

import random
import unittest

from harness import DATA, CommandTest

CASES = DATA / "verdicts"


class EarnedVerdicts(CommandTest):
    def audit(self, name, actions, code):
        return self.json(f"audit --actions {actions}", CASES / f"{name}.csv",
                         "--policy", CASES / f"{name}.json", code=code)

    def log(self, rows):
        return self.write("t.csv", "action,reward\n" + "".join(f"{a},{r}\n" for a, r in rows))

    def test_whole_numbers_are_never_close(self):
        self.assertEqual(self.audit("zero-counter", 2, 1)["first_deviation"]["round"], 3)
        self.assertEqual(self.audit("three-losses", 3, 1)["first_deviation"]["round"], 43)
        batches = self.audit("batches", 3, 0)
        self.assertEqual((batches["judged_rounds"], batches["bets"]["close_rounds"]), (3000, 0))

    def test_judging_goes_on_after_a_close_decision(self):
        self.assertEqual(self.audit("split", 3, 1)["first_deviation"]["round"], 601)

    def test_with_chance_the_simulator_takes_the_exact_side(self):
        found = self.json("claim --env bernoulli:0,1 --horizon 1000 --at-most 9.5 --policy",
                          CASES / "cube-root.json", code=1)
        self.assertEqual((found["verdict"], found["claims"][0]["mean"]), ("refuted", 10))

    def test_a_log_that_never_leaves_the_play_phases_is_incomplete(self):
        rows = [(0, 1), (1, 0), (2, 0), (0, 1)]
        for length, code in ((2, 3), (3, 3), (4, 0)):
            self.call("audit --policy ucb1 --actions 3", self.log(rows[:length]), code=code)
        self.call("audit --policy constant --actions 3", self.log(rows[:1]))

    def test_a_log_that_is_lost_to_drift_is_incomplete(self):
        self.write("p.json", {"state": {"x": {"start": "0.3 + action/7", "update": "3.9*x*(1-x)"}},
                              "phases": [{"maximise": "x"}]})
        x, rows = [0.3, 0.3 + 1 / 7], []
        for _ in range(300):
            rows.append((x.index(max(x)), 1))
            x = [(1 - value) * value * 3.9 for value in x]
        found = self.json("audit --policy p.json --actions 2", self.log(rows), code=3)
        self.assertEqual(found["judged_rounds"] + found["close_rounds"], 300)
        self.call("audit --policy p.json --actions 2", self.log(rows[:10]))

    def test_many_close_ties_at_once_are_still_judged(self):
        draws = random.Random(1)
        for tied, code in ((12, 0), (1, 1)):
            rows = [(a, 0.3 if a < 12 else 0.1) for a in range(16)]
            for _ in range(3000):
                action = draws.randrange(16 if draws.random() < 0.1 else 12)
                action = action if tied == 12 or action < 12 else 0
                rows.append((action, 0.3 if action < 12 else 0.1))
            found = self.json("audit --actions 16 --warm-start 16", self.log(rows),
                              "--policy", CASES / "random-ties.json", code=code)
            self.assertEqual(found["close_rounds"], 0)

    def test_indices_smaller_than_the_tolerance_earn_no_pass(self):
        self.write("p.json", {"phases": [{"play": "n < 25"}, {"maximise": "(1 + mean)*exp(-n)"}]})
        self.log([(t % 2, 1) for t in range(50)] + [(0, 1)] * 20)
        self.call("audit t.csv --policy p.json --actions 2", code=3)
        self.call("audit t.csv --policy p.json --actions 2 --tolerance 1e-14", code=1)

    def test_a_tie_broken_otherwise_is_not_blamed_on_a_bug(self):
        self.log([(1, 1), (0, 0), (1, 1), (1, 0), (0, 0)])
        found = self.json("audit t.csv --policy ucb1 --actions 2 --ties first", code=1)
        self.assertEqual((found["known_bugs"], found["fits"]), ([], []))

    def test_one_diagnosis_serves_names_and_files(self):
        self.write("ucb1.json", self.call("list ucb1").stdout)
        simulate = "simulate --env bernoulli:0.3,0.5,0.6 --horizon 3000 --runs 2 --trace t.csv"
        self.call(f"{simulate} --policy moss")
        for policy in ("ucb1", "ucb1.json"):
            found = self.json(f"audit t.csv --actions 3 --policy {policy}", code=1)
            self.assertEqual(found["matches"], ["moss"])

    def test_any_number_of_let_is_fitted(self):
        simulate = "simulate --env bernoulli:0.3,0.5,0.6 --horizon 3000 --runs 2 --trace t.csv"
        for policy, name, value in (("ucb-v", "zeta", 0.6), ("explore-then-commit", "plays", 25),
                                    ("softmax", "temperature", 0.2)):
            self.call(f"{simulate} --policy {policy}:{name}={value}")
            fit = self.json(f"audit t.csv --actions 3 --policy {policy}", code=1)["fits"][0]
            low, high = fit["interval"]
            self.assertEqual((fit["name"], fit[name], fit["scale"]), (name, [low, high], None))
            self.assertTrue(0.6 * value < low <= value <= high < 1.5 * value, fit)

    def test_names_and_files_take_the_same_options(self):
        self.write("ucb.json", self.call("list ucb").stdout)
        line = "exact --env simpson --horizon 12 --policy"
        regrets = [self.json(line, policy)["regret"] for policy in (
            "ucb:warm=1,scale=0", "ucb.json:unseen=first,scale=0", "ucb:unseen=first,scale=log(1)",
            "ucb:scale=0")]
        self.assertEqual([regret == regrets[0] for regret in regrets], [True, True, True, False])
        self.call("simulate --env simpson --horizon 1e9 --runs 2 --policy ucb:scale=log(2)")


if __name__ == "__main__":
    unittest.main()
