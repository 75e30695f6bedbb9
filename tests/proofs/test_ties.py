"""The Coq definitions against the C++. Each tie also runs on a wrong definition, and must fail."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import constant_sweep

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "cli"))
from harness import vectors_of  # noqa: E402

HERE = Path(__file__).resolve().parent
PROOFS = HERE.parent.parent / "theorems" / "proofs"
LOAD_PATH = ["-R", ".", "Banditcheck"]
# Coq's own setting spends a fifth of a short run on clearing 256 MB.
SMALL_HEAP = {**os.environ, "OCAMLRUNPARAM": "s=4M,o=400"}
WRONG_ANSWER = "while it is expected to have type"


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
        Let c := setup_of {actions} {contexts} {unit} {rational(round(level, 17))}
          {rational(round(slack, 17))} (Z.to_nat {first}) (Z.to_nat {first} + Z.to_nat {second}).
        Let right : describes c T.
        Proof. unfold describes, c, setup_of; cbn [actions contexts near_level near_slack
          first_pulls second_pulls]. tie. Qed.
        """


def rule_and_checker(policy, actions, contexts, horizon, marginals):
    """The Coq rule, and the proof that the checker decides it."""
    if policy == "ucb":
        return f"ucb {actions} T", "test_ucb_decides c T right"
    name = policy.replace("-", "_")
    rule, checker = f"{name} {actions} {contexts} T", f"test_{name}_decides c T right"
    if policy == "guarded-c-ucb":
        tau = Fraction(round(4 * actions * Decimal(horizon).ln() / 5 / Decimal(horizon).sqrt(), 17))
        near = Fraction(1, 10**15)
        rule += f" (default_tau {actions} T)"
        checker += (f" (default_tau {actions} T) {rational(tau - near)} {rational(tau + near)}"
                    " ltac:(evaluate)")
    guess = f"(fun a z => Q2R (table {marginals} a z))"
    return f"{rule} {guess}", f"{checker} (table {marginals}) {guess} (fun _ _ => eq_refl)"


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
    rule, checker = rule_and_checker(policy, actions, case["contexts"], case["horizon"], marginals)
    return text + f"""Let h : list entry := concat {coq_list(pieces)}.
        Goal forall a, (a < {actions})%nat ->
          {rule} (map (real_round c) h) a <-> In a {coq_list(case["allowed"])}%nat.
        apply (legal_moves_are _ _ _ _ ({checker} h)). by_computing. Qed. End Case.
        """


def regret_goal(policy, name, coq_name, horizon):
    marginals, means = numbers(name).splitlines()
    actions = marginals.count("[") - 1
    contexts = (marginals.count(";") + 1) // actions
    regret = answer(f"exact --json --policy {policy} --env {name} --horizon {horizon}")["regret"]
    rule, checker = rule_and_checker(policy, actions, contexts, horizon, marginals)
    return setup_lines(actions, contexts, horizon, 1) + f"""
        Let tables : has_tables {actions} {contexts} ({coq_name})
                                (table {marginals}) (table {means}).
        Proof. intros a f inside. do {actions} (destruct a as [|a]; [to_formula; lra|]). lia. Qed.
        Goal forall pi, T = {horizon}%nat -> follows {actions} T (lowest ({rule})) pi ->
          regret {actions} T ({coq_name}) pi = Q2R {rational(regret)}.
        intros pi size plays. apply (regret_is c _ _ _ T _ _ pi tables ({checker}) plays).
        rewrite size. by_computing. Qed. End Case.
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

    def check(self, imports, goals):
        """Compiles the goals, after whatever they need. Returns Coq's complaint about them."""
        (self.folder / "Tie.v").write_text(f"From Banditcheck Require Import {imports}.\n{goals}")
        for name in output("coqdep", *LOAD_PATH, "-sort", "Tie.v", cwd=self.folder).split()[:-1]:
            if not (self.folder / name).with_suffix(".vo").exists():
                output("coqc", *LOAD_PATH, name, cwd=self.folder, env=SMALL_HEAP)
        done = subprocess.run(["coqc", *LOAD_PATH, "-noglob", "Tie.v"], cwd=self.folder,
                              capture_output=True, text=True, env=SMALL_HEAP)
        return " ".join((done.stdout[-200:] + done.stderr).split()) if done.returncode else ""

    def assert_holds(self, imports, goals, least):
        self.assertGreaterEqual(goals.count("Goal "), least)
        self.assertEqual(self.check(imports, goals)[:2000], "")

    def test_values_and_bounds(self):
        facts = (numbers("values") + numbers("bounds")).splitlines()
        self.assert_holds("Evaluation", "".join(f"Goal {fact}. tie. Qed.\n" for fact in facts),
                          least=80 + 51)

    def test_values_and_bounds_notice_a_change_to_any_constant(self):
        facts = (numbers("values") + numbers("bounds")).splitlines()
        for name, least in (("Bounds.v", 57), ("Policies.v", 8), ("Guarded.v", 16)):
            with self.subTest(name):
                source = (PROOFS / "definitions" / name).read_text()
                self.assert_holds("Evaluation", constant_sweep.script(source, facts), least)

    def test_the_sweep_reports_a_constant_that_no_fact_ties(self):
        source = "Definition bound (x : R) := Rmin (2 * x) 100."
        said = self.check("Evaluation", constant_sweep.script(source, ["is_near (bound 3) 6"]))
        self.assertRegex(said, "bound: 100 as 100.000001 .*has not failed")

    def test_moves(self):
        cases = [(policy, case) for policy in ("guarded-c-ucb", "ucb", "c-ucb", "hac-ucb")
                 for case in vectors_of(policy)["cases"]]
        imports = "Evaluation GuardedChecker"
        self.assert_holds(imports, "".join(move_goal(*case) for case in cases), least=28 + 15)
        for policy, case in dict(cases).items():
            if policy in ("guarded-c-ucb", "hac-ucb"):
                other = {**case, "allowed": [(case["allowed"][0] + 1) % case["actions"]]}
                self.assertIn(WRONG_ANSWER, self.check(imports, move_goal(policy, other)))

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
        self.assertIn(WRONG_ANSWER, self.check(imports, wrong))

    def test_graphs(self):
        goals = numbers("graphs")
        self.assert_holds("GraphChecker", goals + numbers("chances"), least=543 + 3)
        wrong = goals.replace("Some ", "Some 1", 1)
        self.assertIn(WRONG_ANSWER, self.check("GraphChecker", wrong))


if __name__ == "__main__":
    unittest.main()
