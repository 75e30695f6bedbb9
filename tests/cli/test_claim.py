import shlex
import unittest
import xml.etree.ElementTree as ElementTree

from harness import CommandTest, example


class Claim(CommandTest):
    def test_each_case_gets_its_own_verdict(self):
        claims = self.json("claim --policy ucb --env simpson --env simpson:actions=3 --horizon 100"
                           " --horizon 1e4 --at-most 4*sqrt(K*T) --where K==2", code=3)["claims"]
        self.assertEqual([claim["verdict"] for claim in claims],
                         ["vacuous", "inapplicable", "supported", "inapplicable"])
        self.assertEqual(claims[0]["bites_at"], 801)
        self.assertLess(claims[2]["tightest_multiple"], 0.2)

    def test_a_gap_that_doubles_cannot_hold_is_not_taken_for_none(self):
        line = "claim --policy ucb --horizon 100 --at-most 0 --env"
        self.refused(line, "bernoulli:0,1e-390", cause="below 1e-300")
        self.refused("simulate --policy ucb --horizon 100 --env bernoulli:0,1e-390",
                     cause="below 1e-300")
        self.assertEqual(self.json(line, "bernoulli:0,0", code=3)["verdict"], "vacuous")

    def test_log_is_natural(self):
        claim = self.json("claim --policy ucb --env simpson --horizon 1e3 --at-least log(T)")
        self.assertAlmostEqual(claim["claims"][0]["bound"], 6.907755, places=5)

    def test_a_bad_formula_is_refused_with_its_place(self):
        line = "claim --policy ucb --env simpson --horizon 100 --at-most"
        causes = {"2*sqrt(N)": 'position 8: unknown name "N"', "(T": "position", "1,000": "comma",
                  "T=5": "==", "1/epsilon": "simpson, T = 100"}
        for formula, cause in causes.items():
            self.refused(line, formula, cause=cause)
        self.refused("claim --policy ucb --horizon 100 --at-most log(0)", cause="not a finite")

    def test_the_search_refutes_false_bounds_and_its_replay_agrees(self):
        for line in ("--policy c-ucb --at-most 10*sqrt(Z*T*L) --horizon 1e8",
                     "--policy hac-ucb --at-most 10*sqrt(K*T*L) --horizon 1e12"):
            claim = self.json(f"claim {line}", code=1)["claims"][0]
            again = self.json("claim", *shlex.split(claim["replay"])[2:], code=1)["claims"][0]
            self.assertEqual(again["interval"], claim["interval"])

    def test_the_search_never_supports(self):
        for line in ("--policy ucb --at-most 2*K+4*sqrt(2*K*T*L)",
                     "--policy c-ucb --benign --at-most"
                     " 2*Z+6*sqrt(Z*T*L)+L*sqrt(2*T)+2*epsilon*(1+sqrt(L))*T"):
            claims = self.json(f"claim {line} --horizon 1e5", code=3)["claims"]
            self.assertEqual(claims[0]["verdict"], "inconclusive")

    def test_a_program_is_judged_alike_and_its_label_stays_text(self):
        self.call("claim --env simpson --horizon 200 --at-most 20 --plot p.svg --label", "<a&b>",
                  *example("c-ucb"), code=1)
        texts = list(ElementTree.parse(self.folder / "p.svg").getroot().itertext())
        self.assertIn("<a&b>", texts)


class Adversary(CommandTest):
    LINE = "adversary --actions 8 --horizon 1e4 --gap 1/8"

    def test_finds_the_action_that_a_python_c_ucb_neglects(self):
        found = self.json(self.LINE, "--runs", 32, *example("c-ucb"))
        self.assertEqual((found["decoy"], found["lower_bound"]), (1, 312.5))
        self.assertGreater(found["with_decoy"]["interval"][0], 625)
        for side, benign in (("without_decoy", True), ("with_decoy", False)):
            saved = self.json("inspect --env", found[side]["environment"])
            self.assertEqual(saved["benign"], benign)

    def test_ucb_stays_below(self):
        self.assertLess(self.json(self.LINE, "--policy", "ucb")["with_decoy"]["interval"][1], 625)


class Baseline(CommandTest):
    def test_tells_a_rise_from_none_and_from_too_few_runs(self):
        line = "simulate --env simpson --horizon 1000 --policy"
        self.write("old.json", self.json(line, "ucb", "--runs", 2000))
        for policy, runs, code in (("ucb", 2000, 0), ("ucb:scale=4", 2000, 1), ("ucb", 5, 3)):
            self.call(f"{line} {policy} --runs {runs} --seed 2 --baseline old.json", code=code)
        self.refused("simulate --env misled --horizon 1000 --policy ucb --baseline old.json",
                     cause="another environment")

    def test_the_same_runs_pass_as_sameness_and_others_are_told_what_would_decide(self):
        line = "simulate --env simpson --horizon 1000 --policy ucb"
        self.write("old.json", self.json(line, "--runs", 20))
        same = self.json(line, "--runs", 20, "--baseline", "old.json")["baseline"][0]
        self.assertEqual((same["method"], same["bound"]), ("sameness", None))
        other = self.json(line, "--runs", 20, "--seed", 2, "--baseline", "old.json", code=3)
        runs = other["baseline"][0]["detail"].split("about ")[1].split()[0].replace(",", "")
        self.write("more.json", self.json(line, "--runs", 2 * int(runs)))
        self.call(f"{line} --runs {2 * int(runs)} --seed 2 --baseline more.json")
        self.write("cut.json", self.json(line, "--runs", 20, "--max-steps", 9, code=3))
        cut = self.json(line, "--runs", 20, "--max-steps", 9, "--baseline", "cut.json", code=3)
        self.assertEqual(cut["baseline"][0]["method"], "betting")


if __name__ == "__main__":
    unittest.main()
