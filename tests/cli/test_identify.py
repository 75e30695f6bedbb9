"""identify, and the flags for slow programs."""

import json
import random
import subprocess
import unittest

from harness import DATA, PROGRAM, CommandTest, example, python

SMALL = "--actions 1..4 --horizon 1..300"
UCB1 = """
import math
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        plays, sums = [0] * message["actions"], [0] * message["actions"]
    elif message["type"] == "observe":
        {check}
        plays[message["action"]] += 1
        sums[message["action"]] += message["reward"]
    t = sum(plays)
    indices = [{index} if n else math.inf for n, total in zip(plays, sums)]
    print(json.dumps({{"action": indices.index(max(indices))}}), flush=True)
"""


def ucb1(index="total / n + math.sqrt(2 * math.log(t) / n)", check="pass"):
    return python(UCB1.format(index=index, check=check))


class Identify(CommandTest):
    def test_a_bug_comes_as_a_file_that_conform_accepts(self):
        program = ucb1("total / n + 2 * math.log(t) / n")
        found = self.json(f"identify --save mine {SMALL}", *program)["candidates"][0]
        self.assertEqual((found["policy"], found["known_bugs"]), ("mine.json", ["no-square-root"]))
        self.assertEqual(json.loads((self.folder / "mine.json").read_text()), found["file"])
        self.call("conform --no-explain --policy mine.json", *found["flags"], *program)

    def test_a_breakdown_on_some_inputs_becomes_flags(self):
        program = ucb1(check='assert len(plays) > 1 and message["reward"] in (0, 1)')
        found = self.json(f"identify {SMALL}", *program)["candidates"][0]
        self.assertEqual(found["policy"], "ucb1")
        self.assertEqual(found["flags"][:3], ["--binary-rewards", "--actions", "2..4"])
        self.assertIn("status 3", self.json("identify -- sh -c", "exit 3", code=1)["breakdown"])

    def test_a_formula_outside_the_catalogue_gets_no_name(self):
        program = ucb1("total / n + (math.log(t) / n) ** 0.4 + 0.1 / (1 + n)")
        found = self.json(f"identify --save mine {SMALL}", *program, code=3)
        self.assertEqual(found["candidates"], [])
        self.assertGreater(found["nearest"]["first_deviation"]["round"], 0)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_no_name_is_given_without_a_full_trial(self):
        found = self.json("identify --max-rounds 12000", *example("ucb"), code=3)
        self.assertEqual((found["candidates"], found["nearest"]["policy"]), ([], "ucb"))

    def test_logs_of_public_code(self):
        for trace, bugs in (("raps-ucb", ["stale-indices"]), ("coba-ucb", ["mean-with-old-count"])):
            found = self.json("identify --actions 3", DATA / f"traces/{trace}.csv")
            self.assertEqual(found["candidates"][0]["known_bugs"], bugs)
        found = self.json("identify --actions 3", DATA / "traces/coba-epsilon.csv")
        self.assertEqual(found["candidates"][0]["policy"], "epsilon-greedy:epsilon=0.05")

    def test_a_short_log_says_what_it_cannot_tell_apart(self):
        self.call("simulate --policy ucb1 --env simpson --horizon 20 --runs 1 --trace t.csv")
        found = self.json("identify t.csv --actions 2")
        self.assertIn("ucb1", [candidate["policy"] for candidate in found["candidates"]])
        self.assertGreater(len(found["candidates"]), 1)
        self.assertTrue(found["look_alikes"])

    def test_a_lucky_fit_to_a_log_of_chance_gets_no_name(self):
        for seed in (2, 6):
            rng, wins, rows = random.Random(seed), [[1, 1], [1, 1]], ["action,reward"]
            for _ in range(1000):
                action = max((0, 1), key=lambda a: rng.betavariate(*wins[a]))
                reward = int(rng.random() < (0.2, 0.7)[action])
                wins[action][1 - reward] += 1
                rows.append(f"{action},{reward}")
            (self.folder / "t.csv").write_text("\n".join(rows))
            candidates = self.json("identify t.csv")["candidates"]
            self.assertEqual(candidates[0]["policy"], "thompson")
            self.assertEqual([bug for one in candidates for bug in one["known_bugs"]], [])
            found = self.json("audit t.csv --policy ucb1", code=1)["explanations"]
            self.assertEqual([one for one in found if "--batch" in one["flags"]], [])

    def test_a_log_from_outside_the_catalogue_is_accused_of_no_bug(self):
        (self.folder / "p.json").write_text('{"phases": [{"maximise": "(total + 5)/(n + 1)"}]}')
        self.call("simulate --policy p.json --env bernoulli:0.3,0.5,0.6,0.45 --horizon 1000"
                  " --runs 1 --trace t.csv")
        found = self.json("identify t.csv", code=None)
        self.assertEqual([one for one in found["candidates"] if one["file"]], [])

    def test_a_falling_chance_to_explore(self):
        self.call("simulate --env bernoulli:0.3,0.5,0.6 --horizon 2000 --runs 1 --trace t.csv",
                  "--policy", "epsilon-greedy:epsilon=min(1, 50/t)")
        found = self.json("identify t.csv")["candidates"][0]
        self.assertRegex(found["policy"], r"^epsilon-greedy:epsilon=min\(1, [\d.]+/t\)$")

    def test_code_that_ignores_its_rewards_gets_no_name(self):
        self.assertEqual(self.json(f"identify {SMALL}", *ucb1("-n"), code=3)["candidates"], [])

    def test_a_number_is_written_as_a_decimal(self):
        program = ucb1("total / n + math.sqrt(0.42 * math.log(t) / n)")
        best = self.json(f"identify {SMALL}", *program)["candidates"][0]
        self.assertIn("scale=0.42", best["policy"])

    def test_bad_usage(self):
        self.refused("identify", cause="either a log, or a program")
        self.refused("identify t.csv -- true", cause="either a log, or a program")
        self.refused("identify t.csv --binary-rewards", cause="only with a program")
        self.refused("identify --env simpson -- true", cause="only with a log")


class SlowPrograms(CommandTest):
    def test_a_cap_on_rounds_earns_no_pass_and_says_what_is_left(self):
        found = self.json("conform --policy ucb --max-rounds 5", *example("ucb"), code=3)
        self.assertEqual(found["rounds"], 5)
        self.assertTrue(found["mutants"]["survivors"])

    def test_a_cap_leaves_a_deviation_standing(self):
        found = self.json("conform --policy c-ucb:scale=4 --no-save --max-rounds 300",
                          *example("c-ucb"), code=1)
        self.assertIn("no explanation is confirmed", " ".join(found["notes"]))

    def test_no_explain_stops_at_the_verdict(self):
        found = self.json("conform --policy ucb:scale=4 --no-explain", *example("ucb"), code=1)
        self.assertEqual(found["explanations"], [])
        found = self.json("audit --no-explain --policy ucb1", DATA / "traces/raps-ucb.csv", code=1)
        self.assertEqual(found["explanations"], [])

    def test_the_verdict_comes_before_its_cause(self):
        # Each copy but the first hangs, so only an early verdict can be read.
        script = 'if [ -e seen ]; then exec sleep 60; fi; touch seen; exec "$@"'
        words = [PROGRAM, *"conform --policy ucb:scale=4 -- sh -c".split(), script, "sh",
                 *example("ucb")[1:]]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, text=True) as child:
            self.assertIn("deviates", child.stdout.readline())
            self.assertIsNone(child.poll())
            child.terminate()


if __name__ == "__main__":
    unittest.main()
