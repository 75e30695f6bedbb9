"""From a log to a decision: units, drift, what a fitted file remembers, and the advice."""

import json
import random
import unittest
from fractions import Fraction

from harness import DATA, EXAMPLES, CommandTest


class LogTest(CommandTest):
    def fit(self, header, rows, flags="", horizon=10):
        self.write("l.csv", "\n".join([header, *(",".join(map(str, row)) for row in rows), ""]))
        return self.json(f"fit l.csv --horizon {horizon} {flags}")


def pilot(size, rates, seed=1):
    """Action a leads to context 1 with chance 0.2 + 0.3a, and pays with chance rates[a][z]."""
    draw = random.Random(seed)
    for _ in range(size):
        action = draw.randrange(3)
        context = int(draw.random() < 0.2 + 0.3 * action)
        yield action, context, int(draw.random() < rates[action][context])


class Units(LogTest):
    def test_the_answer_does_not_depend_on_the_scale(self):
        draw = random.Random(1)
        rows = [(a, draw.random() * (3 if a == 2 else 1)) for a in draw.choices(range(3), k=900)]
        mean = sum(r for a, r in rows if a == 2) / sum(a == 2 for a, _ in rows)
        alphas = set()
        for factor, shift in ((0.0003, 0), (1e7, 0), (5, -40)):
            found = self.fit("action,reward", [(a, r * factor + shift) for a, r in rows])
            self.assertEqual(found["pooling"], "unsafe")
            self.assertAlmostEqual((Fraction(found["means"][2]) - shift) / factor, mean, places=6)
            low, high = found["cells"][2]["interval"]
            self.assertTrue(1 < (low - shift) / factor < 1.5 < (high - shift) / factor < 2)
            alphas.add(found["least_alpha"])
        self.assertEqual(len(alphas), 1)

    def test_costs_are_answered_in_costs(self):
        for cheap, dear, zero, one in ((-1, 0, "0", "-1"), (0.25, 0.5, "1", "0"),
                                       (20, 70, "70", "20")):
            found = self.fit("action,ms", [("a", dear), ("b", cheap)] * 200,
                             "--column cost=ms --out e.json")
            self.assertEqual([Fraction(mean) for mean in found["means"]], [dear, cheap])
            self.assertEqual(found["units"],
                             {"name": "ms", "is_cost": True, "zero": zero, "one": one})
            self.assertIn("the cost was", found["bottom_line"])
            self.assertEqual(self.json("inspect --env e.json")["gaps"][1], "0")

    def test_a_plain_difference_is_found_in_a_short_log(self):
        rows = [(action, context, action) for context in "yz" for action in (0, 1)] * 40
        self.assertEqual(self.fit("action,context,reward", rows)["pooling"], "unsafe")

    def test_one_value_and_values_past_the_limit(self):
        for value in (0, 1, -7, 1e200):
            found = self.fit("action,reward", [("a", value), ("b", value)] * 20)
            self.assertEqual((found["pooling"], float(Fraction(found["means"][0]))),
                             ("unknown", value))
        self.write("l.csv", "action,reward\na,1\nb,1e350\n")
        self.refused("fit l.csv", cause="line 3")

    def test_the_least_alpha_is_where_the_answer_turns(self):
        rows = list(pilot(1500, [(0.3, 0.5), (0.3, 0.5), (0.3, 0.8)]))
        least = self.fit("action,context,reward", rows)["least_alpha"]
        self.assertLess(least, 0.5)
        for alpha, pooling in ((least, "unsafe"), (least * 0.99, "unknown")):
            found = self.json(f"fit l.csv --horizon 10 --alpha {alpha}")
            self.assertEqual(found["pooling"], pooling)
        self.assertIn("hints at a difference", found["bottom_line"])


class Time(LogTest):
    def test_drift_is_told_and_is_not_confounding(self):
        draw = random.Random(1)
        for extra, pooling in ((0, "unknown"), (0.15, "unsafe")):
            rows = []
            for t in range(20_000):
                action = int(draw.random() < t / 20_000)
                rows.append((t, action, int(draw.random() < 0.25 + t / 80_000 + extra * action)))
            found = self.fit("when,action,reward", rows)
            self.assertEqual((found["pooling"], found["drifts"]), (pooling, True))
            draw.shuffle(rows)
            self.assertEqual(self.fit("when,action,reward", rows, "--column time=when"), found)

    def test_a_log_sorted_by_action_needs_its_times(self):
        rows = [(f"2024-03-{1 + i // 200:02}", action, reward) for i, (action, _, reward)
                in enumerate(pilot(4000, [(0.2, 0.2), (0.2, 0.2), (0.6, 0.6)]))]
        rows.sort(key=lambda row: row[1])
        found = self.fit("day,action,reward", rows, "--alpha 0.5")
        self.assertEqual((found["pooling"], found["actions_overlap"], found["advice"]["policy"]),
                         ("unknown", False, None))
        self.assertIn("never overlap in time", found["bottom_line"])
        found = self.fit("day,action,reward", rows, "--column time=day")
        self.assertEqual((found["pooling"], found["drifts"]), ("unsafe", False))

    def test_actions_in_long_spells_are_still_compared(self):
        draw = random.Random(1)
        rows = [(t // 150 % 2, int(draw.random() < 0.4 + t // 150 % 2 / 10)) for t in range(30_000)]
        self.assertEqual(self.fit("action,reward", rows)["pooling"], "unsafe")

    def test_the_garden_stays_unsafe(self):
        self.call("import --action Watering --context Growth --reward Harvest=good --out t.json",
                  EXAMPLES / "garden.bif")
        self.call("simulate --policy epsilon-greedy:epsilon=0.5 --env t.json --horizon 50000 "
                  "--runs 1 --trace l.csv")
        found = self.json("fit l.csv --horizon 1e5")
        self.assertEqual((found["pooling"], found["drifts"], found["advice"]["policy"]),
                         ("unsafe", False, "ucb"))


class FittedFiles(LogTest):
    def test_every_command_gives_the_answer_of_the_log(self):
        for last, pooling in ((0.6, "unknown"), (0.1, "unsafe")):
            rows = pilot(2000, [(0.3, 0.6), (0.3, 0.6), (0.3, last)])
            fitted = self.fit("action,context,reward", rows, "--out e.json")
            self.assertEqual(fitted["pooling"], pooling)
            inspected = self.json("inspect --env e.json")
            self.assertEqual(inspected["log"]["counts"], fitted["counts"])
            self.assertEqual(inspected["benign"], fitted["benign"])
            reported = self.json("report --env e.json --out r --horizon 100 --runs 2")
            for found in (inspected, reported):
                self.assertEqual((found["pooling"], found["bottom_line"]),
                                 (pooling, fitted["bottom_line"]))
            self.assertIn(f"is {pooling}:", (self.folder / "r/index.html").read_text())
            compared = self.call(fitted["compare"].removeprefix("banditcheck "))
            self.assertIn("2,000 rows", compared.stderr)

    def test_stored_files_still_open(self):
        old = self.json("inspect --env", DATA / "stored/fitted-format-1.json")
        self.assertEqual(old["action_names"], ["a", "b"])
        new = self.json("inspect --env", DATA / "stored/fitted-with-log-format-1.json")
        self.assertEqual((new["pooling"], new["log"]["units"]["is_cost"], new["log"]["counts"]),
                         ("unknown", True, [[2, 1], [1, 2]]))

    def test_a_damaged_memory_is_refused(self):
        stored = json.loads((DATA / "stored/fitted-with-log-format-1.json").read_text())
        for key, value in (("pooling", "safe"), ("counts", [[1]]), ("least_alpha", 2),
                           ("units", {**stored["log"]["units"], "is_cost": False})):
            self.write("e.json", {**stored, "log": {**stored["log"], key: value}})
            self.refused("inspect --env e.json", cause=f"log: {key}: ")
        self.write("e.json", {"$schema": "environment.json", **stored})
        self.call("inspect --env e.json")


class Advice(LogTest):
    def test_a_short_pilot_gets_a_number_of_rows_and_a_long_one_a_policy(self):
        rates = [(0.3, 0.6)] * 3
        short = self.fit("action,context,reward", pilot(400, rates), horizon=100_000)["advice"]
        self.assertIsNone(short["policy"])
        self.assertTrue(400 <= short["more_rows"] <= 30_000, short)
        self.assertEqual({entry["benign"] for entry in short["policies"]}, {True, False})
        long = self.fit("action,context,reward", pilot(30_000, rates), horizon=100_000)["advice"]
        self.assertEqual((long["policy"], long["more_rows"]), ("c-ucb", None))

    def test_no_policy_gains_by_the_order_of_the_names(self):
        for best in ("a", "b"):
            rows = [(name, int(i % 10 < (8 if name == best else 2)))
                    for i in range(500) for name in "ab"]
            found = self.fit("action,reward", rows, horizon=100_000)
            self.assertEqual(found["advice"]["policy"], "ucb")

    def test_threads_change_nothing(self):
        rows = list(pilot(300, [(0.3, 0.6)] * 3))
        self.assertEqual(*(self.fit("action,context,reward", rows, f"--threads {threads}", 1000)
                           for threads in (1, 3)))


if __name__ == "__main__":
    unittest.main()
