"""Files as users really have them are read."""

import json
import random
import unittest
from fractions import Fraction

from harness import DATA, CommandTest

QUERY = "--action A --context Z --reward Y=1"


def network(parents_of, digits):
    """A network of binary variables with random tables."""
    draw = random.Random(1)
    text = "network n {}\n"
    for name, parents in parents_of.items():
        text += f"variable {name} {{ type discrete [2] {{0, 1}}; }}\n"
        firsts = [draw.randrange(1, 10**digits) for _ in range(2**len(parents))]
        table = ", ".join(f"{n}e-{digits}" for n in firsts + [10**digits - n for n in firsts])
        text += f"probability ({name} | {', '.join(parents)}) {{ table {table}; }}\n"
    return text


class Environments(CommandTest):
    def inspect(self, row, code=0):
        self.write("e.json", f'{{"marginals": [[{row}]], "rewards": [[{row}]]}}')
        return self.call("inspect --env e.json", code=code).stderr

    def test_rows_are_rescaled_only_if_rounding_explains_them(self):
        for row in ("0.33, 0.33, 0.33", "0.667, 0.333, 0.000123", "3.33e-1, 3.33e-1, 3.33e-1"):
            self.assertIn("rescaled", self.inspect(row))
        for row in ("0.5, 0.45", "0.3, 0.3, 0.3", "0.5, 0.498", '"1/2", "499/1000"',
                    "0.501, 0.501, 0, 0, 0"):
            self.assertIn("sum to", self.inspect(row, code=2))

    def test_rounded_networks_and_bracketed_states_are_read(self):
        for name in ("four-digits", "six-digits", "intervals"):
            self.assertTrue(self.json(f"import {QUERY}", DATA / f"networks/{name}.bif")["benign"])
        text = (DATA / "networks/intervals.bif").read_text()
        self.write("n.bif", text.replace("[0.5_2]", "[0.5,2)").replace("_2_3.5]", "(2, 3.5]"))
        self.call(f"import n.bif {QUERY} --out e.json")
        self.assertEqual(json.loads((self.folder / "e.json").read_text())["contexts"],
                         ["Z=[0.5,2)", "Z=(2, 3.5]"])

    def test_a_file_of_the_wrong_kind_is_told_what_was_expected(self):
        trace, environment = DATA / "traces/raps-ucb.csv", DATA / "environments/simpson.json"
        self.refused("inspect --env", trace, cause="like a trace. Expected an environment")
        self.refused(f"import {QUERY}", self.write("n.xml", "<?xml version='1.0'?><BIF/>"),
                     cause="like XML. Expected a Bayesian network in BIF")
        self.refused("audit --policy ucb --actions 2", environment, cause="Expected a trace")
        self.refused("merge", environment, cause="Expected results")

    def test_rows_normalised_in_floats_give_short_pooled_means(self):
        draw = random.Random(1)
        weights = [[draw.random() for _ in range(10)] for _ in range(1000)]
        self.write("e.json", {"marginals": [[x / sum(row) for x in row] for row in weights],
                              "rewards": weights})
        found = self.json("inspect --env e.json")
        self.assertFalse(found["pooled_means_exact"])
        shares = [[x / sum(row) for x in row] for row in weights]
        by_context = [sum(s[z] * w[z] for s, w in zip(shares, weights)) / sum(s[z] for s in shares)
                      for z in range(10)]
        self.assertAlmostEqual(float(Fraction(found["pooled_means"][0])),
                               sum(p * mean for p, mean in zip(shares[0], by_context)), 12)
        self.assertLess(max(map(len, found["pooled_means"])), 70)

    def test_a_long_chain_gives_a_file_that_opens(self):
        self.write("n.bif", network({f"v{i}": [f"v{i - 1}"][:i] for i in range(400)}, 30))
        self.call("import n.bif --action v0 --context v398 --reward v399=1 --out e.json")
        found = self.json("inspect --env e.json")
        self.assertTrue(found["benign"])
        self.assertNotEqual(*found["means"])

    def test_a_grid_is_eliminated_in_a_good_order(self):
        cells = [(i, j) for i in range(12) for j in range(12)]
        random.Random(1).shuffle(cells)
        self.write("n.bif", network({f"v{i}_{j}": [f"v{i - 1}_{j}"][:i] + [f"v{i}_{j - 1}"][:j]
                                     for i, j in cells}, 2))
        line = "import n.bif --action v0_0 --context v10_11,v11_10 --reward v11_11=1"
        self.assertTrue(self.json(line)["benign"])


class Logs(CommandTest):
    def audit(self, text, flags="", code=0):
        self.write("t.csv", text)
        return self.json(f"audit t.csv --policy ucb1 --actions 2 {flags}", code=code)

    def test_columns_can_go_by_place(self):
        for text in ("1,0.5,0\n2,1,1\n3,0,1\n", "My run\n\n1;0,5;0\n2;1;1\n3;0;1\n",
                     "t r a\n1 .5 0\n2 1 1\n3 0 1\n", "A title,,\n1,0.5,0\n2,1,1\n3,0,1\n"):
            self.assertEqual(self.audit(text, "--column action=3 --column reward=2")["rounds"], 3)
        found = self.audit("1,NA,0\n2,1,1\n", "--column action=3 --column reward=2", code=2)
        self.assertIn("line 1: reward", found["error"])

    def test_numbers_as_names_still_name_columns(self):
        found = self.audit(",0,1\n0,0,1\n1,1,0\n", "--column action=0 --column reward=1", code=3)
        self.assertEqual(found["rounds"], 2)

    def test_t_is_told_from_capital_t(self):
        self.assertEqual(self.audit("T,t,action,reward\n9,1,0,1\n9,2,1,0\n", code=3)["rounds"], 2)

    def test_two_columns_can_name_a_run(self):
        text = "seed,env,action,reward\n1,a,0,1\n1,b,0,1\n2,a,0,1\n1,a,1,0\n"
        for flags in ("--column run=seed,env", "--column run=seed --column run=env"):
            self.assertEqual(self.audit(text, flags, code=3)["runs"], 3)

    def test_the_first_deviation_in_the_file_is_found_among_interleaved_runs(self):
        rows = [f"{run},{int(t == 1 and run not in (15, 17))},0"
                for t in (0, 1) for run in range(20)]
        found = self.audit("run,action,reward\n" + "\n".join(rows + ["17,1,0", "15,1,0"]), code=1)
        self.assertEqual((found["rounds"], found["runs"]), (36, 20))
        self.assertIn('line 37 of the trace, in run "15"', found["notes"][0])


if __name__ == "__main__":
    unittest.main()
