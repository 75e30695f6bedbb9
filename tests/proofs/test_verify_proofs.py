"""verify --proofs, on the proofs that ship and on spoiled copies."""

import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "cli"))
from harness import PROGRAM, TESTS, CommandTest  # noqa: E402


class Proofs(CommandTest):
    def test_every_theorem_is_proved_and_every_control_refuted(self):
        listed = self.json("verify --proofs --list")["claims"]
        ids = [claim["id"] for claim in listed if "coq" in claim["id"]]
        rows = self.json("verify --proofs", *ids)["claims"]
        self.assertEqual([row["theorem"] for row in rows],
                         "3.3 3.4 3.5 4.1 4.3 4.5 4.7a 4.7b 4.8 6.2".split())
        for row in rows:
            self.assertEqual((row["verdict"], row["method"], row["control"]["verdict"]),
                             ("proved", "coq", "refuted"))

    def edit(self, name, old, new):
        copy = self.folder / "proofs"
        shutil.copytree(TESTS.parent / "theorems" / "proofs", copy, dirs_exist_ok=True)
        text = (copy / name).read_text()
        self.assertIn(old, text)
        (copy / name).write_text(text.replace(old, new, 1))

    def spoiled(self, name, old, new):
        self.edit(name, old, new)
        [row] = self.json("verify 3.5-coq --proofs-from proofs", code=3)["claims"]
        self.assertEqual(row["verdict"], "inconclusive")
        return row["detail"]

    def test_an_admitted_proof_or_an_axiom_fails_even_if_unused(self):
        for addition in ("Lemma cheat : False. Admitted.", "Axiom cheat : False."):
            said = self.spoiled("graphs/FrontDoor.v", "Section", addition + " Section")
            self.assertIn("cheat", said)

    def test_an_axiom_of_a_library_fails_unless_it_is_allowed(self):
        detail = self.spoiled("graphs/FrontDoor.v", "Proof. intros G A Z Y roles (?",
                              "Require Eqdep. Proof. pose proof Eqdep.Eq_rect_eq.eq_rect_eq. "
                              "refine ((fun _ found => found) H _). intros G A Z Y roles (?")
        self.assertIn("eq_rect_eq", detail)

    def test_a_false_statement_fails(self):
        detail = self.spoiled("statements/GraphStatements.v",
                              "are_roles A Z Y -> meets_front_door G A Z Y", "True -> True")
        self.assertIn("FrontDoor.v", detail)

    def test_an_edited_definition_that_coq_accepts_is_not_the_papers_theorem(self):
        detail = self.spoiled("definitions/Graphs.v", "Arith Bool List.",
                              "Arith Bool List.\nDefinition mine := 0.")
        self.assertRegex(detail, "Coq accepted.*definitions/Graphs.v differs from line 3$")

    def test_a_statement_in_another_file_is_not_the_papers_theorem(self):
        name = "interception_implies_separation"
        (self.folder / "proofs").mkdir()
        self.write("proofs/Decoy.v", f"\nDefinition {name} := False."
                                     f"\nTheorem {name}_fails : ~ {name}. Proof. easy. Qed.\n")
        self.assertIn("Decoy.v is new", self.spoiled("definitions/Graphs.v", "", ""))

    def test_comments_spacing_and_proofs_may_be_edited(self):
        self.edit("definitions/Graphs.v", "Arith Bool", 'Arith\r\n (* a (* b *) "*)" *)Bool')
        for name in ("graphs/FrontDoor.v", "definitions/Policies.v"):
            with open(self.folder / "proofs" / name, "a") as file:
                file.write("Definition mine := 0.\n")
        [row] = self.json("verify 3.5-coq --proofs-from proofs")["claims"]
        self.assertEqual(row["verdict"], "proved")

    def test_an_interrupt_leaves_no_scratch_folder(self):
        with subprocess.Popen([PROGRAM, "verify", "4.1-coq"],
                              env={**os.environ, "TMPDIR": str(self.folder)}) as checker:
            while not list(self.folder.glob("*/*/*.vo")):
                self.assertIsNone(checker.poll())
                time.sleep(0.05)
            checker.send_signal(signal.SIGINT)
        self.assertEqual(checker.returncode, -signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_only_the_proofs_need_coq(self):
        done = self.call("verify --proofs 3.5", code=2, env={"PATH": str(self.folder)})
        self.assertIn("needs Coq", done.stderr)
        self.call("verify 3.5", env={"PATH": str(self.folder)})


if __name__ == "__main__":
    unittest.main()
