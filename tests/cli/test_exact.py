import subprocess
import unittest
from fractions import Fraction

from harness import CommandTest


class Exact(CommandTest):
    def test_the_law_has_the_regret_as_its_mean(self):
        found = self.json("exact --policy ucb --env simpson --horizon 3 --law")
        self.assertEqual(found["regret"], "66/125")
        self.assertEqual(sum(map(Fraction, found["pulls"])), 3)
        self.assertEqual(sum(Fraction(entry["regret"]) * Fraction(entry["probability"])
                             for entry in found["law"]), Fraction(66, 125))

    def test_forecasts_and_stops_when_its_budget_is_spent(self):
        done = self.call("exact --policy ucb --env simpson --horizon 1e4 --max-states 1e5", code=3)
        self.assertIn("forecast", done.stderr)

    def test_the_least_regret_sum_is_the_known_one(self):
        point = self.json("frontier --horizon 30 --weight 1/2")["points"][0]
        self.assertAlmostEqual(2 * float(Fraction(point["least"])), 1.7475, places=4)

    def test_every_obligation_stands_alone(self):
        self.call("verify 4.8 lemma-1 lemma-2 lemma-3 lemma-4 lemma-5 lemma-6 --smtlib out")
        scripts = sorted((self.folder / "out").glob("*.smt2"))
        self.assertEqual(len(scripts), 19)
        for script in scripts:
            self.assertEqual(subprocess.check_output(["z3", script], text=True), "unsat\n", script)


if __name__ == "__main__":
    unittest.main()
