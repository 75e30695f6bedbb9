"""Bugs from public trackers get their cause. One stands for each way in which a cause is found."""

import sys
import unittest

from harness import PROGRAM, TESTS

sys.path.insert(0, str(TESTS / "benchmarks" / "tracker_bugs"))
from judge import first_cause, judge

SMALL = ("--actions", "2..3", "--horizon", "1..300")


class Causes(unittest.TestCase):
    def test_each_kind_is_named(self):
        for name, cause in {
            "log-of-ratio": "inside the logarithm",
            "clock-kept": "the clock or a count runs on",
            "step-ignored": "`step` is 0.1, not 0.25",
            "ties-with-number": "with the leader's number",
            "draw-between-weights": "between the least and the greatest weight",
            "learns-first-row": "the first action's features",
        }.items():
            with self.subTest(name):
                self.assertIn(cause, first_cause(judge(PROGRAM, name, *SMALL)))

    def test_the_mended_program_gets_no_cause(self):
        result = judge(PROGRAM, "clock-kept", *SMALL, fixed=True)
        self.assertEqual((result["verdict"], result["known_bugs"]), ("conforms", []))


if __name__ == "__main__":
    unittest.main()
