"""What a newcomer sees first, and what they are told when they get something wrong."""

import subprocess
import sys
import unittest

from harness import TESTS, CommandTest, python


class FirstScreen(CommandTest):
    def test_the_summary_has_every_theorem_and_shows_what_did_not_hold(self):
        theorems = {claim["theorem"] for claim in self.json("verify --list")["claims"]}
        text = self.call("verify --max-runs 1 --max-steps 10", code=3).stdout
        rows = text.partition("\n\n")[0].splitlines()[1:]
        self.assertEqual([row.split()[0] for row in rows[:4]], ["4.5", "4.7a", "4.7b", "6.2"])
        self.assertEqual({row.split()[0] for row in rows}, theorems)
        self.assertLessEqual(max(map(len, rows)), 100)
        self.assertIn("STOOD", rows[0])
        self.assertIn("4.5-long: inconclusive", text)
        self.assertNotIn("lemma-3: proved", text)

    def test_each_listed_default_is_the_real_one(self):
        listing = self.json("list")

        def mean(policy, environment):
            line = f"simulate --env {environment} --horizon 700 --runs 2 --policy"
            return self.json(line, policy)["results"][0]["mean"]

        def spelled_out(entry):
            options = [f"{o['name']}={o['default']}" for o in entry["options"] if o["default"]]
            return f"{entry['name']}:{','.join(options)}".rstrip(":")

        for entry in listing["policies"]:
            short, long = entry["name"], spelled_out(entry)
            if "lambda=" in long:
                short, long = f"{short}:features=guess", f"{long},features=guess"
            self.assertEqual(mean(short, "simpson"), mean(long, "simpson"))
        for entry in listing["environments"]:
            self.assertEqual(mean("c-ucb", entry["name"]), mean("c-ucb", spelled_out(entry)))
        self.assertIn("decoy", self.call("list Needle").stdout)

    def test_an_unknown_name_gets_the_nearest(self):
        for line, nearest in (("list hacucb", "hac-ucb"), ("inspect --env simson", "simpson"),
                              ("exact --policy cucb --env simpson --horizon 2", "c-ucb"),
                              ("exact --policy ucb --env simpson --horizn 2", "--horizon")):
            self.refused(line, cause=f'did you mean "{nearest}"')
        self.refused("conform --policy ucb python3 mine.py", cause="after --")

    def test_what_is_undecided_ends_with_what_to_try(self):
        claim = "claim --policy ucb --env simpson --horizon 300 --at-most"
        for line in (f"{claim} 1e9", f"{claim} 9.5 --max-runs 32", f"{claim} 9 --benign",
                     "adversary --policy uniform --actions 3 --horizon 1e5 --gap 1/8 --runs 9"):
            self.assertTrue(self.call(line, code=3).stdout.splitlines()[-1].startswith("Try"), line)

    def test_an_adapter_that_does_not_flush_is_told_so(self):
        program = python("""
            out = open(1, "w", closefd=False)
            for line in sys.stdin:
                out.write('{"action": 0}\\n')
            out.close()
        """)
        done = self.call("conform --policy ucb --timeout 1", *program, code=1)
        self.assertIn("seems not to flush", done.stdout)

    def test_the_lint_rejects_an_include_against_the_order(self):
        (self.folder / "text").mkdir()
        for folder, code in (("system", 0), ("cli", 1)):
            self.write("text/a.cpp", f"#include <banditcheck/checks/{folder}/b.hpp>\n")
            done = subprocess.run([sys.executable, TESTS.parent / ".ci/layers.py", self.folder],
                                  capture_output=True)
            self.assertEqual(done.returncode, code)


if __name__ == "__main__":
    unittest.main()
