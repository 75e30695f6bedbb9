"""Randomised files and bounds stay true where doubles overflow, underflow or run out of digits."""

import json
import unittest

from harness import CommandTest

TRUE_CONDITIONS = [
    "exp(1000*t) > exp(1000*t - 1)", "(2^60+t)-2^60==t", "floor(1e17+t+0.5)-1e17==t",
    "(1+1e-17)^(1e17*t)>2", "(-1)^(2^53+2*t+1)<0", "kl(0.5,1-1e-20*t)<inf", "1e-400*t>0",
    "exp(1000*t)<inf", "1e17 + t > 1e17", "exp(-1000*t)", "1e-400", "(1e17 + 1) - 1e17",
    "t*1e15*1e15 + 1 != t*1e15*1e15",
]


class RandomisedFiles(CommandTest):
    def result(self, *phases, horizon=20, runs=1, env="0,1", **more):
        """On bernoulli:0,1 the regret counts the plays of action 0."""
        self.write("p.json", json.dumps({"phases": phases, **more}))
        return self.json(f"simulate --policy p.json --env bernoulli:{env} --horizon {horizon}"
                         f" --runs {runs}")["results"][0]

    def test_conditions_take_their_exact_side(self):
        for condition in TRUE_CONDITIONS:
            with self.subTest(condition):
                for rule in ({"weights": f"({condition}) ? action : 1 - action"},
                             {"maximise": f"uniform() + (({condition}) ? action : -action)"}):
                    self.assertEqual(self.result(rule)["mean"], 0)
                self.assertEqual(
                    self.result({"weights": f"({condition}) ? 1 - action : action"})["mean"], 20)

    def test_so_do_phases_frozen_values_and_state(self):
        lasting = {"weights": "action", "while": "2^60 + t <= 2^60 + 15"}
        self.assertEqual(self.result(lasting, {"weights": "1 - action"})["mean"], 5)
        frozen = {"freeze": {"x": "1e17 + action"}, "weights": "x - 1e17"}
        self.assertEqual(self.result(frozen)["mean"], 0)
        for start, update, weights in (("1e17", "x + action", "t > 1 ? x - 1e17 : action"),
                                       ("action", "x*1e-200", "x"), ("action", "x*1e200", "x")):
            state = {"x": {"start": start, "update": update}}
            self.assertEqual(self.result({"weights": weights}, state=state)["mean"], 0)

    def test_rules_that_mean_the_same_give_the_same_regret(self):
        # Each spelling has its own random stream. 0.04 is over six deviations of a difference.
        for key, plain, *spellings in (
                ("weights", "1 + 3*action", "1e-400*(1 + 3*action)", "1e400*(1 + 3*action)",
                 "exp(1e17 + action*log(4))", "(1e17 + 1 + 3*action) - 1e17"),
                ("maximise", "normal(action, 1)", "normal(1e20 + action, 1)",
                 "exp(1000*normal(action, 1) + 1e4)", "1e-400*normal(action, 1)"),
                ("maximise", "uniform()", "1e17 + uniform()", "beta(0.002, 0.002)",
                 "beta(1e18, 1)", "beta((1e17 + 1) - 1e17, 1)")):
            share = self.result({key: plain}, horizon=12000)["mean"] / 12000
            for spelling in spellings:
                found = self.result({key: spelling}, horizon=12000)["mean"] / 12000
                self.assertAlmostEqual(found, share, delta=0.04, msg=spelling)

    def test_indices_that_doubles_cannot_tell_apart(self):
        for index, regret in (("exp(-n)", 1000), ("-2^n", 1000), ("1 + 1e-20*action", 0)):
            found = self.result({"maximise": index, "explore": "1e-400"}, horizon=2000)
            self.assertEqual(found["mean"], regret, index)

    def test_explore_keeps_its_digits(self):
        found = self.result({"maximise": "action", "explore": "1e17 + t + 1 - t - 1e17"},
                            horizon=2000)
        self.assertAlmostEqual(found["mean"], 1000, delta=150)

    def test_chances_that_the_full_precision_leaves_open_are_refused(self):
        line = "simulate --policy p.json --env bernoulli:1,0 --horizon 20"
        for phase in ({"weights": "action == 0 ? 1e-70 : sqrt(2)^2 - 2"},
                      {"weights": "log(1 + exp(-170 - action))"},
                      {"weights": "log(1 + exp(-200 - action))"},
                      {"weights": "exp(action + exp(200))"},
                      {"maximise": "action", "explore": "(exp(200) + 0.1) - exp(100)^2"}):
            self.write("p.json", json.dumps({"phases": [phase]}))
            self.refused(line, cause="too uncertain to draw a move")
        self.assertEqual(self.result({"weights": "exp(99*action + exp(100))"})["mean"], 0)

    def test_a_chance_below_every_double_is_named(self):
        self.write("p.json", json.dumps({
            "state": {"x": {"start": 0, "update": "x + played/probability"}},
            "phases": [{"weights": "exp(800*action)"}]}))
        self.refused("simulate --policy p.json --env bernoulli:1,0 --horizon 20",
                     cause="too small for a double")

    def test_open_ties_are_counted(self):
        found = self.result({"weights": "sqrt(2*t)*sqrt(3) == sqrt(6*t) ? action : 1 - action"})
        self.assertEqual(found["mean"], 0)
        self.assertGreater(found["open_ties"], 0)

    def test_what_has_no_value_is_refused(self):
        for rule, cause in (({"weights": "1 - action*(1 + 1e-20)"}, "None may be negative"),
                            ({"weights": "1e-400*0*t"}, "sum to 0"),
                            ({"weights": "exp(1/(t - 3))"}, "no value in round 3"),
                            ({"maximise": "exp(-n)", "explore": "t"}, "explore is 2 in round 2"),
                            ({"maximise": "beta(1e40, 1e40)"}, "between 1e-3 and 1e20"),
                            ({"maximise": "normal(0, -1e-400)"}, "at least 0")):
            self.write("p.json", json.dumps({"phases": [rule]}))
            self.refused("simulate --policy p.json --env bernoulli:0,1 --horizon 9", cause=cause)


class Bounds(CommandTest):
    LINE = "claim --policy ucb --env bernoulli:0.4,0.6 --horizon 10"

    def bound(self, formula):
        return self.json(self.LINE, "--at-most", f"1000 + ({formula})",
                         code=3)["claims"][0]["bound"] - 1000

    def test_no_operation_drops_a_part_with_no_value(self):
        for formula in ("min(T/10, X)", "max(5, X)", "X && T > 1", "T > 1 && X", "X || 1", "0 || X",
                        "X < 1", "X != 1", "0 < 1 < X", "X ? 1 : 2", "X^0", "1^X", "sign(X)",
                        "max_a(gap > 0 ? X : 1)"):
            formula = formula.replace("X", "sqrt(K - 3)")
            self.refused(self.LINE, "--at-most", formula, cause="has no value")
            self.refused(self.LINE + " --at-most 1", "--where", formula, cause="has no value")

    def test_a_guarded_part_needs_none(self):
        for formula, value in (("K > 3 ? X : 7", 7), ("K > 3 && X", 0), ("K < 3 || X", 1),
                               ("3 < K < X", 0), ("min(4, 1/0)", 4)):
            self.assertEqual(self.bound(formula.replace("X", "sqrt(K - 3)")), value)

    def test_special_functions_at_their_edges(self):
        # For tiny p, kl(p, c·p) is (c − 1 − ln c)·p.
        for formula, value in (("kl_upper(0, 1e-17)*1e19", 100), ("kl_upper(0, 1e-300)*1e300", 1),
                               ("kl_upper(1e-200, (2 - log(3))*1e-200)*1e200", 3),
                               ("kl_upper(1e-300, 1e-40)*1e40", 1),
                               ("beta_quantile(1e308, 1e308, 0.5)", 0.5),
                               ("beta_quantile(5e307, 1.5e308, 0.1)", 0.25)):
            self.assertAlmostEqual(self.bound(formula), value, places=7, msg=formula)


if __name__ == "__main__":
    unittest.main()
