"""An environment's options as formulas in the horizon."""

import unittest
from decimal import Decimal
from fractions import Fraction

from harness import CommandTest

CLOSING = "bernoulli:0.5,0.5+1/sqrt(T)"


class EnvironmentFormulas(CommandTest):
    def last_mean(self, environment, horizon):
        return Fraction(self.json(f"inspect --horizon {horizon} --env", environment)["means"][-1])

    def test_fractions_stay_exact_and_the_rest_is_rounded(self):
        self.assertEqual(self.last_mean(CLOSING, 9), Fraction(5, 6))
        for horizon in (5, 7, 1000, 10**15):
            truth = Decimal("0.5") + 1 / Decimal(horizon).sqrt()
            self.assertEqual(self.last_mean(CLOSING, horizon), Fraction(round(truth, 18)))
        self.assertEqual(self.last_mean("gaussian:-L", 10), Fraction(round(-Decimal(10).ln(), 18)))
        self.assertEqual(self.last_mean("gaussian:sqrt(T)^2", 2), 2)
        self.assertEqual(self.last_mean("bernoulli:0,T <= 9 ? 1/3 : 1/(T - 9)", 9), Fraction(1, 3))
        self.assertEqual(self.last_mean("bernoulli:T == 4", 4), 1)

    def test_named_options_take_them(self):
        found = self.json("inspect --horizon 100 --env", "Needle:Actions=ceil(L),gap=min(1/8,2/T)")
        self.assertEqual(found["gaps"], ["1/50"] * 4 + ["0"])
        found = self.json("inspect --horizon 100 --env gaussian:0,sigma=max(1,sqrt(horizon))")
        self.assertEqual(found["sigma"], "10")

    def test_each_horizon_has_its_own_environment(self):
        line = "simulate --policy ucb --runs 4 --threads 1"
        sweep = f"{line} --env {CLOSING} --horizon 100 --horizon 1e4"
        whole = self.json(sweep)
        for row, mean in zip(whole["results"], ("0.6", "0.51"), strict=True):
            plain = self.json(f"{line} --env bernoulli:0.5,{mean} --horizon {row['horizon']}")
            self.assertEqual(row["state"], plain["results"][0]["state"])
        for shard in (0, 1):
            self.write(f"{shard}.json", self.json(f"{sweep} --shard {shard}/2"))
        self.assertEqual(self.json("merge 0.json 1.json --plot p.svg"), whole)
        self.assertIn(CLOSING, (self.folder / "p.svg").read_text())
        exact = self.json(f"exact --policy constant --env {CLOSING} --horizon 16")
        self.assertEqual(exact["regret"], "4")

    def test_a_claim_follows_the_horizon(self):
        line = "claim --policy constant --horizon 100 --horizon 400 --at-most 15 --env"
        claims = self.json(line, CLOSING, code=1)["claims"]
        self.assertEqual([(row["verdict"], row["trivial_bound"]) for row in claims],
                         [("vacuous", 10), ("refuted", 20)])
        self.assertEqual(claims[0]["bites_at"], 226)
        # The search for such a horizon meets some at which the mean is above 1.
        line = "claim --policy constant --horizon 100 --at-most T --env bernoulli:0,T/1000"
        self.assertIsNone(self.json(line, code=3)["claims"][0]["bites_at"])

    def test_a_decision_is_exact_or_refused(self):
        for formula, mean in (("floor(log10(T))/4", "3/4"), ("ceil(-log2(125/T))/8", "3/8")):
            found = self.json("inspect --horizon 1000 --env", f"bernoulli:{formula}")
            self.assertEqual(found["means"], [mean])
        self.refused("inspect --horizon 1000 --env bernoulli:floor(1-exp(-T))", cause="too close")

    def test_mistakes_are_refused_with_the_cause(self):
        self.refused(f"inspect --env {CLOSING}", cause="give --horizon")
        self.assertEqual(self.json("inspect --env bernoulli:1-1/3")["means"], ["2/3"])
        self.refused(f"simulate --policy ucb --env {CLOSING} --horizon 1e3 --horizon 2",
                     cause="at T = 2: mean 2")
        for environment, cause in [("bernoulli:1/t", 'unknown name "t"'),
                                   ("bernoulli:1/(T-100)", "no value"),
                                   ("bernoulli:uniform()", "not for environments"),
                                   ("bernoulli:sqrt(T", "position 7"),
                                   ("gaussian:2^(T^2)", "1e50"),
                                   ("needle:actions=L", "not a whole number"),
                                   ("needle:actions=T^3", "past the limit")]:
            self.refused("inspect --horizon 100 --env", environment, cause=cause)


if __name__ == "__main__":
    unittest.main()
