import shlex
import signal
import subprocess
import time
import unittest
import xml.etree.ElementTree as ElementTree

from harness import PROGRAM, CommandTest


class Verify(CommandTest):
    def test_a_bound_above_the_trivial_one_is_vacuous(self):
        claims = self.json("verify 4.7a --env simpson --horizon 1e6", code=3)["claims"]
        self.assertEqual(claims[0]["verdict"], "vacuous")

    def test_the_posters_setting_is_inapplicable(self):
        claims = self.json("verify 4.7a --env poster-confounded --horizon 5000", code=3)["claims"]
        self.assertEqual({claim["verdict"] for claim in claims}, {"inapplicable"})

    def test_the_replay_command_gives_the_same_row_on_one_thread(self):
        claim = self.json("verify 4.8 4.5-short --threads 2 --seed 5")["claims"][-1]
        self.assertEqual(claim["control"]["verdict"], "refuted")
        again = self.json("verify --threads 1", *shlex.split(claim["replay"])[2:])
        self.assertEqual(again["claims"], [claim])

    def test_junit_shows_an_undecided_claim_and_keeps_names_as_text(self):
        name = "<a&b>\x01.json"
        self.write(name, {"marginals": [[1], [1]], "rewards": [[0], [1]]})
        self.call("verify 4.1-bound --horizon 10 --junit out.xml --env", name, code=3)
        error = ElementTree.parse(self.folder / "out.xml").find(".//testcase/error")
        self.assertEqual(error.get("message"), "vacuous")
        self.assertIn("<a&b>", error.text)

    def test_the_solver_never_takes_an_interrupt_for_itself(self):
        lemmas = [f"lemma-{number}" for number in range(1, 7)]
        for attempt in range(20):
            with subprocess.Popen([PROGRAM, "verify", *lemmas], stdout=subprocess.PIPE) as checker:
                time.sleep(0.02 + 0.005 * attempt)
                checker.send_signal(signal.SIGINT)
                self.assertNotIn(b"unknown", checker.stdout.read())
            self.assertIn(checker.returncode, (0, -signal.SIGINT))  # It may have finished.

    def test_an_unknown_name_is_refused(self):
        self.refused("verify 4.9", cause="no theorem or claim")
        self.refused("verfy", cause='did you mean "verify"')


if __name__ == "__main__":
    unittest.main()
