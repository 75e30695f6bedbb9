import csv
import unittest

from harness import DATA, CommandTest


class Audit(CommandTest):
    def test_outside_traces_give_their_listed_answers(self):
        self.folder = DATA / "traces"
        with open(self.folder / "index.csv") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(len(rows), 19)
        for row in rows:
            with self.subTest(row):
                expected = row["first_deviation"]
                found = self.json(f"audit {row['trace']} {row['arguments']}", code=bool(expected))
                self.assertEqual(str((found["first_deviation"] or {}).get("round", "")), expected)

    def test_explains_deviations_in_public_code(self):
        line = "audit --policy ucb1 --actions"
        stale = self.json(line, 3, DATA / "traces/raps-ucb.csv", code=1)
        self.assertEqual(stale["known_bugs"], ["stale-indices"])
        scaled = self.json(line, 5, DATA / "traces/smpybandits-ucbalpha.csv", code=1)
        self.assertIn("ucb:scale=1/2,clock=completed,unseen=first", scaled["matches"])

    def test_without_tolerance_orders_indices_1e_minus_30_apart(self):
        self.write("t.csv", "action,reward\n0,0.5\n1,0.5" + "0" * 28 + "1\n0,0\n")
        line = "audit t.csv --policy ucb1 --actions 2"
        self.assertEqual(self.json(line)["verdict"], "conforms")
        found = self.json(line, "--tolerance", 0, code=1)["first_deviation"]
        self.assertEqual((found["round"], found["played"], found["allowed"]), (3, 0, [1]))

    def test_accepts_interleaved_runs_from_a_pipe_and_names_unreached_branches(self):
        case = "--policy hac-ucb --env simpson"
        self.call(f"simulate {case} --horizon 3000 --runs 3 --trace t.csv")
        header, *rows = (self.folder / "t.csv").read_text().splitlines()
        rows.sort(key=lambda row: int(row.split(",")[1]))
        done = self.call(f"audit /dev/stdin {case} --tolerance 0 --ties first",
                         input="\n".join([header, *rows]))
        self.assertIn("9,000 rounds in 3 run(s)", done.stdout)
        self.assertIn("guess replaced", done.stdout.partition("never reached")[2])

    def test_a_stored_failure_of_format_1_still_opens(self):
        self.folder = DATA / "stored"
        found = self.json("audit failure-format-1.csv --env failure-format-1.json --horizon 10"
                          " --policy c-ucb:scale=4", code=1)
        self.assertEqual(found["first_deviation"]["round"], 3)

    def test_bad_input_outranks_a_deviation(self):
        self.write("t.csv", "action,reward\n0,1\n0,1\n1,oops\n")
        self.refused("audit t.csv --policy ucb1 --actions 2", cause="t.csv: line 4")
        self.refused("audit t.csv --policy uniform --actions 2", cause="t.csv: line 4")


if __name__ == "__main__":
    unittest.main()
