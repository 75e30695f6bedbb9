"""One seed gives one result on any processor, and simulate says why a file cannot leap."""

import os
import re
import subprocess
import unittest

from harness import DATA, PROGRAM, CommandTest

# Its state feeds on its own chances with a large step, so a last digit soon changes the moves.
AMPLIFYING = {
    "state": {"x": {"start": "action/10",
                    "update": "0.5*x + 9*(1/K - probability) + log(1 + played*reward)^1.5"}},
    "phases": [{"weights": "exp(x)"}],
}


class OneSeed(CommandTest):
    def test_the_c_library_makes_no_difference(self):
        self.write("p.json", AMPLIFYING)
        line = ("simulate --json --policy p.json --policy thompson --policy bayes-ucb --policy ucb1"
                " --policy corral --env bernoulli:0.3,0.5,0.6 --horizon 1000 --runs 10")
        older = {**os.environ, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA"}
        first = self.call(line).stdout
        self.assertEqual(self.call(line, env=older).stdout, first)
        self.assertNotEqual(self.call(line + " --seed 2").stdout, first)

    def test_the_program_calls_no_function_that_differs_by_processor(self):
        symbols = subprocess.run(["nm", "--dynamic", "--undefined-only", PROGRAM], check=True,
                                 capture_output=True, text=True).stdout
        called = set(re.findall(r"U (\w+)@GLIBC", symbols))
        self.assertIn("fesetround", called)
        self.assertFalse(called & {"log1p", "log2", "log10", "expm1", "exp2"})


class RoundedState(CommandTest):
    """Each of these states outgrows its fraction, and then ties with another number."""

    def test_exact_and_the_simulator_keep_a_true_tie(self):
        there_and_back = {"x": {"start": 1, "update": "t <= 800 ? x/3 : t <= 1600 ? x*3 : x"}}
        sums = {"x": {"update": "x + 1/t"}, "y": {"update": "y + 1/(3*t)"}}
        case = "--policy p.json --env bernoulli:0,1 --horizon 2000"
        for state, index, regret in ((there_and_back, "action*(x > 1)", 2000),
                                     (there_and_back, "action*(x == 1)", 1599),
                                     (there_and_back, "action*floor(x)", 1599),
                                     (sums, "action*(3*y - x)", 2000),
                                     (sums, "action*(sqrt(x) - sqrt(3*y))", 2000)):
            self.write("p.json", {"state": state, "phases": [{"maximise": index}]})
            exact = self.json("exact " + case)
            self.assertEqual((exact["regret"], exact["state_rounded"], exact["open_ties"]),
                             (str(regret), True, 0), index)
            self.assertEqual(self.json("simulate --runs 1 " + case)["results"][0]["mean"], regret)

    def test_the_audit_accepts_the_simulators_own_moves(self):
        update = "played ? w*(reward ? 1.1 : 1/1.1^2) : w"
        self.write("p.json", {"state": {"w": {"start": 1, "update": update}},
                              "phases": [{"maximise": "w"}]})
        case = "--policy p.json --env bernoulli:0.3,0.5,0.6 --horizon 6000"
        self.call(f"simulate {case} --runs 1 --trace t.csv")
        self.call(f"audit t.csv {case} --tolerance 0 --ties first")


class Obstacles(CommandTest):
    def obstacle(self, policy, more="--horizon 100", code=0):
        line = f"simulate --policy {policy} --env simpson --runs 2 {more}"
        found = self.json(line, code=code)["results"][0].get("cannot_leap")
        self.assertEqual(re.findall(r"cannot leap: (.*)\.\n", self.call(line, code=code).stdout),
                         [found] if found else [])
        return found

    def test_parts_that_rule_out_every_leap(self):
        for policy, part in ((DATA / "speed/discounted.json", 'state "weight" can change'),
                             ("thompson", "has a draw"), ("softmax", "`weights`"),
                             ("epsilon-greedy", "`explore`")):
            self.assertIn(part, self.obstacle(policy))
        self.assertIn('"weight"',
                      self.obstacle(DATA / "speed/discounted.json", "--horizon 1e12", 3))

    def test_parts_that_stopped_the_leaps_of_a_long_run(self):
        counter = {"x": {"start": 0, "update": "played ? min(x + 1, T) : x"}}
        for state, index, part in (
                (counter, "action + 0*x", 'state "x" might change'),
                ({}, "floor(t*t/t) == t ? action : -action", "might go either way"),
                ({}, "action + sqrt(t - floor(t*t/t))", "might have no value"),
                ({}, "-n", "no action kept the lead for long")):
            self.write("p.json", {"state": state, "phases": [{"maximise": index}]})
            self.assertIn(part, self.obstacle("p.json", "--horizon 1e9 --max-steps 5000", 3))

    def test_nothing_is_said_of_a_file_that_leaps(self):
        for policy in (DATA / "speed/ucb-plus.json", "successive-elimination",
                       DATA / "speed/guarded.json"):
            self.assertIsNone(self.obstacle(policy, "--horizon 1e12"))


if __name__ == "__main__":
    unittest.main()
