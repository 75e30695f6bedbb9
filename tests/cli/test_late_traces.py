"""Under late feedback, the simulator's moves are those that the exact judge demands."""

import csv
import unittest

from harness import CommandTest

# Its moves turn on the order of outcomes, on the round of each, and on what is still pending.
ORDERED = {
    "window": 12,
    "state": {
        "quick": {"start": 1, "update": "played ? (quick + reward)/2 : quick"},
        "last": {"update": "played ? t : last"},
        "par": {"per": "run", "update": "par + (reward - par)/(completed + 1)"},
        "fresh": {"per": "context", "update": "seen ? reward : fresh"},
    },
    "phases": [
        {"play": "n + pending < 2"},
        {"maximise": "max(quick, par) + recent.mean + sum_z(guess*fresh)"
                     " + (t - last)/20 - pending/9"},
    ],
}
POLICIES = ("p.json", "ucb1", "c-ucb", "sliding-window-ucb:window=30", "discounted-ucb",
            "lin-ucb:features=guess", "shared-lin-ucb:features=guess")
CASE = "--env simpson:actions=3 --horizon 400"


class LateTraces(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("p.json", ORDERED)

    def simulate(self, policy, flags):
        self.call(f"simulate --policy {policy} {CASE} --runs 1 --trace t.csv {flags}")
        with open(self.folder / "t.csv") as file:
            return list(csv.DictReader(file))

    def verdict(self, policy, rows, flags=""):
        lines = [rows[0].keys(), *(row.values() for row in rows)]
        self.write("a.csv", "".join(",".join(map(str, line)) + "\n" for line in lines))
        line = f"audit a.csv --policy {policy} {CASE} --tolerance 0 --ties first {flags}"
        return self.json(line, code=None)["verdict"]

    def test_a_batch_is_told_by_its_flag_alone(self):
        for policy in POLICIES:
            with self.subTest(policy):
                rows = self.simulate(policy, "--batch 7")
                for row in rows:
                    self.assertEqual(int(row.pop("learned")), -(-int(row["t"]) // 7) * 7)
                self.assertEqual(self.verdict(policy, rows, "--batch 7"), "conforms")
                self.assertEqual(self.verdict(policy, rows, "--batch 8"), "deviates")

    def test_delays_are_told_by_the_trace(self):
        for policy in POLICIES:
            for batch in ("", "--batch 3"):
                with self.subTest(policy, batch=batch):
                    rows = self.simulate(policy, f"--delay 1..6 {batch}")
                    self.assertEqual(self.verdict(policy, rows, batch), "conforms")
                    later = [{**row, "learned": int(row["learned"]) + 3} for row in rows]
                    self.assertEqual(self.verdict(policy, later, batch), "deviates")

    def test_every_delay_of_the_range_comes_up_and_no_other(self):
        rows = self.simulate("ucb1", "--delay 1..6")
        self.assertEqual({int(row["learned"]) - int(row["t"]) for row in rows}, set(range(1, 7)))


if __name__ == "__main__":
    unittest.main()
