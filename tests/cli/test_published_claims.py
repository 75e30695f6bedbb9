"""Claims as papers state them, and the search that climbs to a counterexample."""

import json
import shlex
import unittest
from fractions import Fraction

from harness import CommandTest

EXP3 = "exp3:gamma=min(1,sqrt(K*log(K)/((exp(1)-1)*T)))"


class Published(CommandTest):
    def check(self, policy, control, bound, case):
        line = f"claim --policy {policy} --policy {control} --max-runs 3000 {case} --at-most"
        rows = self.json(line, bound, code=1)["claims"]
        self.assertEqual([row["verdict"] for row in rows], ["supported", "refuted"])
        self.assertLess(rows[0]["bound"], rows[0]["trivial_bound"])

    def test_ucb1_by_auer_cesa_bianchi_and_fischer_theorem_1(self):
        self.check("ucb1", "uniform", "sum_a(gap > 0 ? 8*L/gap + (1 + _pi^2/3)*gap : 0)",
                   "--env bernoulli:0.3,0.5 --horizon 2e4")

    def test_moss_by_lattimore_and_szepesvari_theorem_9_1(self):
        self.check("moss", "constant", "19.5*sqrt(K*T) + sum_a(gap)",
                   "--env bernoulli:0.3,0.5 --horizon 1e5")

    def test_explore_then_commit_by_the_same_theorem_6_1(self):
        self.check("explore-then-commit:plays=100", "explore-then-commit:plays=10",
                   "sum_a(gap*(plays + (T - K*plays)*exp(-plays*gap^2)))",
                   "--env bernoulli:0.3,0.5 --horizon 2000 --let plays=100 --where K*plays<=T")

    def test_exp3_by_auer_and_others_corollary_3_2(self):
        self.check(EXP3, "exp3:gamma=0.5", "2.63*sqrt(T*K*log(K))",
                   "--env bernoulli:0.1,0.9 --horizon 2000")


class Quantile(CommandTest):
    def test_hac_ucb_at_the_longest_horizon(self):
        line = "claim --policy hac-ucb --env simpson --horizon 1e15 --quantile 0.99 --at-most "
        self.assertEqual(self.json(line + "1.7e7")["verdict"], "supported")
        self.assertEqual(self.json(line + "1.5e7", code=1)["verdict"], "refuted")

    def test_verdicts_and_intervals_cover_the_exact_law(self):
        case = "--policy ucb --env bernoulli:0.3,0.5 --horizon 20"
        law = {Fraction(atom["regret"]): Fraction(atom["probability"])
               for atom in self.json(f"exact --law {case}")["law"]}
        at_most, at_least = (sum(p for x, p in law.items() if keeps(x))
                             for keeps in (lambda x: x <= 2, lambda x: x >= 2))
        self.assertGreater(law[2], 0.05)  # The bound lies on an atom.
        for side, chance in (("--at-most", at_most), ("--at-least", at_least)):
            line = f"claim --json {case} {side} 2 --alpha 0.2 --max-runs 1000 --threads 1"

            def row(quantile, seed):
                done = self.call(f"{line} --quantile {float(quantile)} --seed {seed}", code=None)
                return json.loads(done.stdout)["claims"][0]

            rows = [row(chance + Fraction(1, 10**6), seed) for seed in range(60)]
            self.assertLessEqual(sum(r["verdict"] == "supported" for r in rows), 6)
            misses = sum(not r["chance"][0] <= chance <= r["chance"][1] for r in rows)
            self.assertLessEqual(misses, 6)
            rows = [row(chance - Fraction(1, 10**6), seed) for seed in range(60)]
            self.assertLessEqual(sum(r["verdict"] == "refuted" for r in rows), 6)
            misses = sum(not r["interval"][0] <= 2 <= r["interval"][1] for r in rows)
            self.assertLessEqual(misses, 6)
            self.assertEqual(row(chance - 0.1, 1)["verdict"], "supported")
            self.assertEqual(row(chance + 0.1, 1)["verdict"], "refuted")

    def test_vacuous_bounds_and_runs_cut_short_mean_what_they_do_for_the_mean(self):
        line = "claim --env simpson --horizon 1000 --quantile 0.9 --max-runs 500 --policy "
        self.assertEqual(self.json(line + "ucb --at-most 200", code=3)["verdict"], "vacuous")
        cut = line + "uniform --max-steps 500 "
        for bound, code in (("--at-most 120", 3), ("--at-least 120", 3), ("--at-most 10", 1)):
            self.call(cut + bound, code=code)

    def test_names(self):
        line = "claim --policy ucb --env simpson --horizon 1000 --max-runs 400 "
        row = self.json(line + "--quantile 0.75 --let C=4 --let u=C*gap --at-most",
                        "sum_a(u)*25/delta")["claims"][0]
        self.assertAlmostEqual(row["bound"], 80)
        self.assertEqual(self.json(" ".join(shlex.split(row["replay"])[1:]))["claims"], [row])
        for more, cause in (("--at-most delta", "--quantile"), ("--at-most 1 --let T=4", "already"),
                            ("--at-most 1 --let 2x=4", "2x"), ("--at-most 1 --let C", "NAME=VALUE"),
                            ("--at-most 1 --let C=C", "unknown name"),
                            ("--at-most 1 --quantile 99", "below 1")):
            self.refused(line + more, cause=cause)

    def test_more_runs_give_a_tighter_interval(self):
        line = "claim --policy thompson --env simpson --horizon 1000 --at-most 150"
        few, many = (self.json(line + more)["claims"][0] for more in ("", " --min-runs 3000"))
        self.assertTrue(few["runs"] < 3000 <= many["runs"])
        self.assertLess(many["interval"][1], few["interval"][1])
        self.refused(line + " --min-runs 9 --max-runs 8", cause="--max-runs")


class Climb(CommandTest):
    def test_it_refutes_what_no_screened_case_does(self):
        row = self.json("claim --policy ucb --horizon 2e4 --at-most 0.75*sqrt(K*T*L)",
                        code=1)["claims"][0]
        self.assertIn("a climb", row["detail"])
        self.call(" ".join(shlex.split(row["replay"])[1:]), code=1)

    def test_it_keeps_to_the_hypotheses_and_reports_the_nearest_miss(self):
        line = "claim --policy ucb --horizon 2000 --where K==7 --no-save --at-most "
        found = self.json(line + "0.3*sqrt(K*T*L)", code=1)["claims"][0]
        self.assertEqual(len(found["counterexample"]["marginals"]), 7)
        miss = self.json(line + "sqrt(K*T*L)", code=3)["claims"][0]["nearest_miss"]
        self.assertEqual(list(self.folder.iterdir()), [])
        self.write("miss.json", miss["environment"])
        row = self.json(line + "sqrt(K*T*L) --env miss.json")["claims"][0]
        self.assertAlmostEqual(miss["ratio"], row["mean"] / row["bound"], delta=0.06)
        self.assertGreater(miss["ratio"], 0.3)

    def test_it_searches_for_a_quantile_too(self):
        line = "claim --policy explore-then-commit --horizon 1000 --where K==2 --at-most 0.15*T"
        self.assertEqual(self.json(line + " --quantile 0.95", code=1)["verdict"], "refuted")
        self.call(line, code=3)


if __name__ == "__main__":
    unittest.main()
