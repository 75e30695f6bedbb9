"""conform and audit on randomised policies."""

import shlex
import sys
import unittest

from harness import DATA, EXAMPLES, CommandTest, python

EXAMPLE = ["--", sys.executable, "-B", EXAMPLES / "random_adapter.py", "epsilon-greedy"]
UNIFORM = """
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        actions, draws = message["actions"], random.Random(message["seed"])
    print(json.dumps({{"action": draws.randrange({}), {}}}), flush=True)
"""


class Chance(CommandTest):
    def test_a_pass_gives_the_range_of_each_number(self):
        found = self.json("conform --policy epsilon-greedy", *EXAMPLE)
        [epsilon] = found["bets"]["ranges"]
        low, high = epsilon["interval"]
        self.assertTrue(0.085 < low < 0.1 < high < 0.115, epsilon)

    def test_a_find_is_saved_so_that_audit_agrees(self):
        program = python(UNIFORM.format("max(1, actions - 1)", ""))
        found = self.json("conform --policy uniform", *program, code=1)
        self.assertIn("the last action was played 0 time(s)", found["bets"]["findings"][0])
        again = self.json("audit", *shlex.split(found["replay"])[2:], code=1)
        self.assertEqual(again["bets"]["wealth"], found["bets"]["wealth"])

    def test_stated_chances_are_checked(self):
        for reply, cause in (('"probability": 0.5', "was stated as 0.5"),
                             ('"probabilities": [1]', "was stated as 1"),
                             ('"probability": True', "not a number")):
            program = python(UNIFORM.format("actions", reply))
            self.assertIn(cause, self.call("conform --policy uniform", *program, code=1).stdout)

    def test_propensities_are_read_only_for_randomised_policies(self):
        stored = DATA / "stored/propensities-format-1.csv"
        line = "--actions 2 --policy"
        found = self.json(f"audit {stored} {line} epsilon-greedy:epsilon=0.2", code=1)
        self.assertEqual(found["first_deviation"]["round"], 2)
        self.call(f"audit {stored} {line} epsilon-greedy")
        self.call(f"audit {stored} --column propensity= {line} epsilon-greedy:epsilon=0.2")
        self.write("t.csv", "action,reward,propensity\n0,1,high\n")
        self.call(f"audit t.csv {line} ucb")
        self.refused(f"audit t.csv {line} softmax", cause="line 2")

    def test_a_move_of_chance_zero_deviates_at_once(self):
        self.write("t.csv", "action,reward\n0,1\n0,1\n")
        found = self.json("audit t.csv --actions 2 --policy thompson:warm=1", code=1)
        self.assertEqual(found["first_deviation"]["round"], 2)

    def test_a_log_that_excludes_no_mutant_is_incomplete(self):
        self.write("t.csv", "action,reward\n0,1\n")
        self.call("audit t.csv --actions 2 --policy thompson", code=3)

    def test_simulated_logs_pass_only_their_own_policy(self):
        self.call("simulate --policy softmax --env simpson --horizon 50 --runs 200 --trace t.csv")
        self.call("audit t.csv --actions 2 --policy softmax")
        self.call("audit t.csv --actions 2 --policy softmax:temperature=0.2", code=1)


if __name__ == "__main__":
    unittest.main()
