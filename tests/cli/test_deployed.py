"""Features, late feedback, windows and real rewards, through the commands."""

import csv
import json
import sys
import unittest

from harness import DATA, EXAMPLES, CommandTest, example, python

LINEAR = ["--", sys.executable, "-B", EXAMPLES / "linear_adapter.py"]
STORED = DATA / "stored"

# Plays the first action whose outcome has not come, and then the best mean.
GREEDY = """
    for line in sys.stdin:
        message, reply = json.loads(line), {}
        if message["type"] == "start":
            assert message["split"]
            seen, moves = [[] for _ in range(message["actions"])], {}
        elif message["type"] == "choose":
            means = [sum(each) / len(each) if each else 1e99 for each in seen]
            reply["action"] = moves[message["round"]] = means.index(max(means))
        elif message["type"] == "learn":
            assert moves.pop(message["round"]) == message["action"]
            seen[message["action"]].append(message["reward"])
        print(json.dumps(reply), flush=True)
"""


class Programs(CommandTest):
    def test_a_linear_failure_is_saved_with_its_features_and_delays(self):
        flags = "--policy lin-ucb:alpha=2 --rewards -2..3"
        self.json(f"conform {flags} --delay 1..3 --actions 2..3 --no-explain", *LINEAR, code=1)
        header = (self.folder / "banditcheck-failure.csv").read_text().splitlines()[0]
        self.assertEqual(header, "run,t,action,context,reward,learned,features")
        saved = "banditcheck-failure.csv --env banditcheck-failure.json"
        self.call(f"audit {saved} {flags}", code=1)
        self.call(f"audit {saved} --policy lin-ucb --rewards -2..3")
        self.call(f"conform --replay {saved} {flags} --delay 1..3 --no-explain", *LINEAR, code=1)

    def test_an_adapter_of_the_plain_protocol_is_told_what_it_lacks(self):
        found = self.json("conform --policy ucb --delay 2", *example("ucb"), code=1)
        self.assertIn("split protocol", found["breakdown"])

    def test_a_program_and_its_file_lose_the_same_to_late_feedback(self):
        self.write("greedy.json", {"phases": [{"maximise": "n < 1 ? inf : mean"}]})
        # Ten rounds of the worse action pass before its first outcome.
        for flag in ("--batch 10", "--delay 9"):
            line = f"simulate --policy greedy.json --env bernoulli:0,1 --horizon 50 --runs 2 {flag}"
            found = self.json(line, *python(GREEDY))
            self.assertEqual([row["mean"] for row in found["results"]], [10, 10])
            self.assertEqual(found["feedback"].split()[0], flag.split()[0])

    def test_flags_that_cannot_be_met_are_refused(self):
        for flags, cause in [("--batch 5 --delay 2", "either --batch or --delay"),
                             ("--batch 1e5", "at most 20,000"),
                             ("--batch 0", "--batch"),
                             ("--delay 3..1", "--delay"),
                             ("--features 3", "goes only with"),
                             ("--rewards 1..1", "must be below"),
                             ("--rewards 0..1e10", "past the limit")]:
            self.refused(f"conform --policy ucb {flags}", *example("ucb"), cause=cause)
        self.refused("conform --policy lin-ucb --features 2000", *LINEAR, cause="--features")
        for command in ("simulate", "exact", "claim --at-most 5"):
            self.refused(f"{command} --policy lin-ucb --env simpson --horizon 9",
                         cause="features=guess")
        self.refused("vectors --policy lin-ucb", cause="given features")
        self.refused("simulate --policy corral --env simpson --horizon 9 --batch 2",
                     cause="come at once")


class Simulation(CommandTest):
    def test_late_traces_are_exactly_legal_and_only_with_their_delays(self):
        for policy in ("ucb1", "sliding-window-ucb:window=9", "discounted-ucb",
                       "shared-lin-ucb:features=guess"):
            for flag in ("--batch 7", "--delay 0..9"):
                self.call(f"simulate --policy {policy} --env simpson --horizon 200 --runs 2 "
                          f"--trace late.csv {flag}")
                line = f"audit late.csv --policy {policy} --env simpson --no-explain"
                self.call(f"{line} --tolerance 0 --ties first")
                self.call(f"{line} --column learned=", code=1)
            self.call(f"{line} --column learned= --batch 7", code=1)

    def test_regret_counts_the_moves_whose_outcomes_have_not_come(self):
        for flag in ("--batch 50", "--batch 60", "--batch 1000", "--delay 0", "--delay 5..30"):
            line = f"simulate --policy constant --env bernoulli:0,1 --horizon 100 --runs 2 {flag}"
            self.assertEqual(self.json(line)["results"][0]["mean"], 100)

    def test_shards_of_other_feedback_do_not_merge(self):
        line = "simulate --policy uniform --env simpson --horizon 20 --runs 4"
        for name, flags in (("a", "0/2 --batch 5"), ("b", "1/2 --batch 5"), ("c", "1/2")):
            self.write(f"{name}.json", self.json(f"{line} --shard {flags}"))
        self.assertEqual(self.json("merge a.json b.json")["feedback"], "--batch 5")
        self.call("merge a.json c.json", code=2)

    def test_exact_regret_with_a_regression_is_that_of_its_closed_form(self):
        self.write("plain.json", {
            "let": {"q": "sum_z(guess^2)", "v": "q/(1 + n*q)"},
            "phases": [{"maximise": "total*v + sqrt(v)"}]})
        line = "exact --env simpson --horizon 8 --policy"
        regrets = [self.json(line, policy)["regret"] for policy in
                   ("plain.json", "lin-ucb:features=guess", "shared-lin-ucb:features=guess")]
        self.assertEqual(regrets[0], regrets[1])
        self.assertNotEqual(regrets[0], regrets[2])
        self.refused(line, "sliding-window-ucb", cause="window")

    def test_no_certificate_covers_a_window_or_a_regression(self):
        for policy in ("sliding-window-ucb", "lin-ucb:features=guess"):
            line = f"claim --prove --policy {policy} --env simpson --horizon 100 --at-most 19"
            self.assertIsNone(self.json(line, code=None)["claims"][0]["certificate"])

    def test_mistakes_in_the_new_keys_are_refused_with_a_cure(self):
        def phase(index, **keys):
            return {"phases": [{"maximise": index}], **keys}

        for file, cause in [
                (phase("recent.mean"), '"window": 1000'),
                (phase("ridge.mean"), '"ridge": 1'),
                (phase("recent.n", window="t"), "only K, Z, T"),
                (phase("recent.n", window=0.5), "must be from 1"),
                (phase("ridge.mean", ridge=0, features="guess"), "must lie between"),
                (phase("mean", ridge=1, features="mine"), "expected guess"),
                (phase("coin(mean)"), "one toss"),
                (phase("coin(2)"), "[0, 1]"),
                (phase("mod(t, 0)"), "no value"),
                (phase("sum_z(seen)"), "only in an update"),
                (phase("x", state={"x": {"update": "mean", "per": "run"}}), "with the action")]:
            self.write("p.json", file)
            self.refused("simulate --policy p.json --env simpson --horizon 9", cause=cause)

    def test_a_files_own_names_hide_the_later_built_in_ones(self):
        self.write("p.json", {"let": {"pending": 1, "gamma": 2, "mod": 3},
                              "state": {"seen": {"update": "seen + played"}},
                              "phases": [{"maximise": "action == pending ? gamma*mod : -seen"}]})
        found = self.json("exact --policy p.json --env bernoulli:1,0 --horizon 5")
        self.assertEqual(found["regret"], "5")


class Logs(CommandTest):
    LINE = "--policy lin-ucb --rewards -2..3 --actions 3 --no-explain"

    def setUp(self):
        super().setUp()
        with open(STORED / "features-format-1.csv", newline="") as file:
            self.rows = list(csv.DictReader(file))
        for row in self.rows:
            row["features"] = json.loads(row["features"])

    def save(self, rows, delimiter=","):
        with open(self.folder / "log.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, rows[0].keys(), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)

    def test_the_stored_samples_open(self):
        self.call(f"audit {STORED / 'features-format-1.csv'} {self.LINE}")
        self.call(f"audit {STORED / 'features-format-1.csv'} {self.LINE} --column learned=", code=1)
        self.call("simulate --env simpson --horizon 50 --runs 2 --policy",
                  STORED / "policy-with-tallies-format-1.json")

    def test_features_are_read_as_tools_write_them(self):
        forms = [lambda x: f"[{x[0]}  {x[1]} ]", lambda x: f"({x[0]}, {x[1]})",
                 lambda x: f"{{{x[0]},{x[1]}}}", lambda x: f"{x[0]} {x[1]}",
                 lambda x: f"[np.float64({x[0]}), np.float64({x[1]})]",
                 lambda x: f"array({x}, dtype=float32)",
                 lambda x: json.dumps([x] * 3), lambda x: "[" + f"[{x[0]} {x[1]}]\n " * 3 + "]"]
        for form in forms:
            for delimiter in ",;\t":
                self.save([{**row, "features": form(row["features"])} for row in self.rows],
                          delimiter)
                self.call(f"audit log.csv {self.LINE}")
        self.save([{**row, "features": "", "a": row["features"][0], "b": row["features"][1]}
                   for row in self.rows])
        self.call(f"audit log.csv {self.LINE} --column features=a,b")
        self.call(f"audit log.csv {self.LINE} --column features=a", code=1)
        self.write("log.jsonl", "".join(json.dumps(row) + "\n" for row in self.rows))
        self.call(f"audit log.jsonl {self.LINE}")

    def test_an_outcome_that_never_came_needs_no_reward(self):
        self.assertTrue(any(row["learned"] == "" for row in self.rows))
        self.save([{**row, "reward": row["learned"] and row["reward"]} for row in self.rows])
        self.call(f"audit log.csv {self.LINE}")

    def test_a_log_in_which_nothing_is_learned_is_incomplete(self):
        for learned in ("", 1_700_000_000):
            self.save([{**row, "learned": learned} for row in self.rows])
            self.assertIn("holds rounds", self.call(f"audit log.csv {self.LINE}", code=3).stdout)
        self.call(f"audit log.csv {self.LINE} --column learned= --batch 1000", code=3)

    def test_a_column_vector_is_not_taken_for_a_number_of_each_action(self):
        self.save([{**row, "features": [[1], [2], [3]]} for row in self.rows])
        self.refused(f"audit log.csv {self.LINE}", cause="column vector")

    def test_bad_cells_are_refused_with_their_line(self):
        for column, cell, cause in [("features", "[1]", "in the first row"),
                                    ("features", "[1,,2]", "empty place"),
                                    ("features", "[1, nan]", "features"),
                                    ("features", "[[1, 2], [1]]", "equally long"),
                                    ("features", "[1, 2", "not closed"),
                                    ("features", "0,5 1,5", "decimal"),
                                    ("features", "", "missing"),
                                    ("features", "[[1], [2], [3]]", "features"),
                                    ("learned", "2", "before the move"),
                                    ("learned", "soon", "not a round"),
                                    ("reward", "4", "outside --rewards")]:
            self.save([*self.rows[:5], {**self.rows[5], column: cell}])
            self.refused(f"audit log.csv {self.LINE}", cause=cause)
            self.refused(f"audit log.csv {self.LINE}", cause="line 7")
        self.save(self.rows)
        self.refused("audit log.csv --policy shared-lin-ucb --rewards -2..3", cause="every action")


if __name__ == "__main__":
    unittest.main()
