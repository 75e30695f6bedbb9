import csv
import unittest

from harness import DATA, CommandTest


class Simulate(CommandTest):
    def test_one_thread_and_two_print_the_same(self):
        line = "simulate --policy ucb --policy hac-ucb --env simpson --horizon 1e3 --horizon 1e12"
        one = self.json(line, "--threads", 1)
        self.assertEqual(one, self.json(line, "--threads", 2))
        self.assertEqual([row["switched"] for row in one["results"]], [0, 0, 0, 100])

    def test_a_trace_has_every_round_and_changes_no_number(self):
        line = "simulate --policy ucb --env simpson --horizon 20_000 --runs 2"
        traced = self.json(line, "--trace", "trace.csv")
        self.assertEqual(traced, self.json(line))
        with open(self.folder / "trace.csv") as file:
            actions = [row["action"] for row in csv.DictReader(file)]
        self.assertEqual(len(actions), 40_000)
        self.assertAlmostEqual(actions.count("0") / 5 / 2, traced["results"][0]["mean"])

    def test_a_file_and_a_name_for_one_environment_agree(self):
        line = "simulate --policy c-ucb --horizon 100 --env"
        from_file, = self.json(line, DATA / "environments/simpson.json")["results"]
        self.assertEqual([from_file | {"environment": "simpson"}],
                         self.json(line, "simpson")["results"])

    def test_a_spent_budget_is_undecided(self):
        line = "simulate --policy ucb1 --env simpson --horizon 1e9 --runs 3 --max-steps 1000"
        self.assertEqual(self.json(line, code=3)["results"][0]["exhausted"], 3)

    def test_bad_usage_is_refused(self):
        line = "simulate --policy ucb --env simpson"
        self.refused(line, cause="--horizon")
        self.refused(line, "--horizon", "1000000000000001", cause="limit")
        self.refused(line, "--horizon", 9, "--runs", 1, "--runs", 2, cause="--runs")
        self.refused(line, "--horizon", 9, "--alpha", 1, cause="--alpha")
        self.refused(line, "--horizon", 9, "--trace", "no/such.csv", cause="no/such.csv")
        self.refused("simulate --policy c-ucb-2 --env needle --horizon 9", cause="never reaches")


class Inspect(CommandTest):
    def test_says_why_an_environment_is_not_benign(self):
        found = self.json("inspect --env simpson")
        self.assertEqual((found["means"], found["benign"]), (["2/5", "3/5"], False))
        self.assertEqual(found["worst_pair"]["probabilities"], ["2/5", "0"])
        self.assertEqual(found["misranked"], [{"action": 0, "better_action": 1}])

    def test_names_the_file_and_the_place_of_an_error(self):
        self.write("bad.json", {"marginals": [[1]], "rewards": [[2]]})
        self.refused("inspect --env bad.json", cause="bad.json: rewards[0][0]")
        self.refused("inspect --env masked", cause="--horizon")


if __name__ == "__main__":
    unittest.main()
