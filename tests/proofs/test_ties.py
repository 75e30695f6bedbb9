"""The Coq definitions against the C++. Each tie also runs on a wrong definition, and must fail."""

import json
import math
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROOFS = HERE.parent.parent / "theorems" / "proofs"
LOAD_PATH = ["-R", ".", "Banditcheck"]


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def numbers(tie):
    return output(os.environ["TIE_NUMBERS"], tie)


def answer(line):
    return json.loads(output(os.environ["BANDITCHECK"], *line.split()))


def coq_list(items):
    return "[" + "; ".join(map(str, items)) + "]"


def rational(number):
    exact = Fraction(number)
    return f"({exact.numerator} # {exact.denominator})"


def setup_lines(actions, contexts, horizon, unit):
    """Opens a section in which `right` shows that `c` describes these sizes."""
    level = Decimal(horizon).ln()
    slack = (actions * contexts * level).sqrt() / Decimal(horizon).sqrt().sqrt()
    first, second = (math.ceil(k * Decimal(horizon).sqrt() / actions) for k in (4, 1))
    return f"""Section Case. Variable T : nat. Hypothesis horizon : INR T = {horizon}.
        Let c := Setup {actions} {contexts} {unit} {rational(round(level, 17))}
          {rational(round(slack, 17))} (Z.to_nat {first}) (Z.to_nat {first} + Z.to_nat {second}).
        Let right : describes c T.
        Proof. unfold describes, c; cbn [actions contexts near_level near_slack first_pulls
          second_pulls]. split; [|check_quotas horizon].
          unfold are_near, slack, Q2R. rewrite horizon. to_formula. repeat split; bound_it. Qed.
        """


def rule_and_checker(policy, actions, contexts, marginals):
    """The Coq rule, and the proof that the checker decides it."""
    if policy == "ucb":
        return f"ucb {actions} T", "test_ucb_decides c T right"
    name = policy.replace("-", "_")
    guess = f"(fun a z => Q2R (table {marginals} a z))"
    return (f"{name} {actions} {contexts} T {guess}",
            f"test_{name}_decides c T right (table {marginals}) {guess} (fun _ _ => eq_refl)")


def move_goal(policy, case):
    history, actions = case["history"], case["actions"]
    unit = max((Fraction(reward).denominator for reward in history["rewards"]), default=1)
    rounds = list(zip(history["actions"], history["contexts"], history["rewards"]))[::-1]
    # Coq reads names much faster than numerals, and short lists faster than long ones.
    names = {entry: f"e{i}" for i, entry in enumerate(dict.fromkeys(rounds))}
    text = setup_lines(actions, case["contexts"], case["horizon"], unit)
    for (action, context, reward), name in names.items():
        text += f"Let {name} : entry := ({action}, {context}, {Fraction(reward) * unit}%Z)%nat.\n"
    pieces = [coq_list(names[entry] for entry in rounds[i:i + 80])
              for i in range(0, len(rounds), 80)]
    marginals = coq_list(coq_list(map(rational, row)) for row in case["marginals"])
    rule, checker = rule_and_checker(policy, actions, case["contexts"], marginals)
    return text + f"""Let h : list entry := concat {coq_list(pieces)}.
        Goal forall a, (a < {actions})%nat ->
          {rule} (map (real_round c) h) a <-> In a {coq_list(case["allowed"])}%nat.
        apply (legal_moves_are _ _ _ _ ({checker} h)). vm_compute. reflexivity. Qed. End Case.
        """


def regret_goal(policy, name, coq_name, horizon):
    marginals, means = numbers(name).splitlines()
    actions = marginals.count("[") - 1
    contexts = (marginals.count(";") + 1) // actions
    regret = answer(f"exact --json --policy {policy} --env {name} --horizon {horizon}")["regret"]
    rule, checker = rule_and_checker(policy, actions, contexts, marginals)
    return setup_lines(actions, contexts, horizon, 1) + f"""
        Let tables : has_tables {actions} {contexts} ({coq_name})
                                (table {marginals}) (table {means}).
        Proof. intros a f inside. do {actions} (destruct a as [|a]; [to_formula; lra|]). lia. Qed.
        Goal forall pi, T = {horizon}%nat -> follows {actions} T (lowest ({rule})) pi ->
          regret {actions} T ({coq_name}) pi = Q2R {rational(regret)}.
        intros pi size plays. apply (regret_is c _ _ _ T _ _ pi tables ({checker}) plays).
        rewrite size. vm_compute. reflexivity. Qed. End Case.
        """


class Ties(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name) / "proofs"
        shutil.copytree(PROOFS, cls.folder)
        for source in HERE.glob("*.v"):
            shutil.copy(source, cls.folder)

    def check(self, imports, goals, folder=None):
        """Compiles the goals, after whatever they need. Returns Coq's complaint about them."""
        folder = folder or self.folder
        (folder / "Tie.v").write_text(f"From Banditcheck Require Import {imports}.\n{goals}")
        for name in output("coqdep", *LOAD_PATH, "-sort", "Tie.v", cwd=folder).split()[:-1]:
            if not (folder / name).with_suffix(".vo").exists():
                output("coqc", *LOAD_PATH, name, cwd=folder)
        done = subprocess.run(["coqc", *LOAD_PATH, "Tie.v"], cwd=folder, capture_output=True,
                              text=True)
        return done.stderr[-2000:] if done.returncode else ""

    def assert_holds(self, imports, goals, least):
        self.assertGreaterEqual(goals.count("Goal "), least)
        self.assertEqual(self.check(imports, goals), "")

    def assert_notices(self, imports, goals, name, right, wrong):
        """With one definition changed, the goals must fail."""
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch) / "proofs"
            shutil.copytree(self.folder, copy, ignore=shutil.ignore_patterns("*.vo"))
            source = copy / "definitions" / name
            source.write_text(source.read_text().replace(right, wrong))
            self.assertIn("Error", self.check(imports, goals, copy))

    def test_values(self):
        goals = numbers("values")
        self.assert_holds("Evaluation", goals, least=8)
        self.assert_notices("Evaluation", goals, "Policies.v", "2 * slack", "2.000001 * slack")

    def test_bounds(self):
        goals = numbers("bounds")
        self.assert_holds("Evaluation", goals, least=27)
        self.assert_notices("Evaluation", goals, "Bounds.v", "2 * K + 4", "2.02 * K + 4")

    def test_moves(self):
        cases = [(policy, case) for policy in ("ucb", "c-ucb", "hac-ucb")
                 for case in answer(f"vectors --policy {policy}")["cases"]]
        imports = "Evaluation MoveChecker"
        self.assert_holds(imports, "".join(move_goal(*case) for case in cases), least=28)
        policy, case = cases[-1]
        other = {**case, "allowed": [(case["allowed"][0] + 1) % case["actions"]]}
        self.assertIn("Unable to unify", self.check(imports, move_goal(policy, other)))

    def test_regret(self):
        goals = [regret_goal(*case) for case in (
            ("ucb", "simpson", "simpson 2 2", 5),
            ("c-ucb", "simpson", "simpson 2 2", 5),
            ("c-ucb", "simpson:actions=3,contexts=5", "simpson 3 5", 3),
            ("ucb", "simpson:contexts=1", "simpson 2 1", 6),
            ("ucb", "needle:actions=3,gap=1/8", "needle 3 (1/8)", 4),
            ("c-ucb", "needle:actions=3,gap=1/8,decoy=1", "needle_with_decoy 3 (1/8) 1", 4))]
        imports = "Evaluation RegretChecker"
        self.assert_holds(imports, "".join(goals), least=6)
        wrong = re.sub(r"pi = Q2R \(", "pi = Q2R (1", goals[0])
        self.assertIn("Unable to unify", self.check(imports, wrong))

    def test_graphs(self):
        goals = numbers("graphs")
        self.assert_holds("GraphChecker", goals + numbers("chances"), least=543 + 3)
        wrong = goals.replace("Some ", "Some 1", 1)
        self.assertIn("Unable to unify", self.check("GraphChecker", wrong))


if __name__ == "__main__":
    unittest.main()
