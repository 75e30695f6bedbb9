"""Every command takes a policy file."""

import csv
import json
import shlex
import sys
import unittest

from harness import DATA, EXAMPLES, CommandTest, example

STORED = DATA / "stored/policy-format-1.json"


class PolicyFiles(CommandTest):
    def copy(self, name):
        return self.write(f"{name}.json", self.call(f"list {name}").stdout).name

    def test_a_listed_policy_runs_as_a_file_with_the_same_fractions(self):
        for name in ("hac-ucb", "hac-ucb-star", "c-ucb-2", "constant", "moss"):
            line = "exact --env simpson --horizon 24 --policy"
            self.assertEqual(self.json(line, self.copy(name))["regret"],
                             self.json(line, name)["regret"])

    def test_a_schema_key_changes_nothing(self):
        line = "simulate --env simpson --horizon 30 --policy p.json"
        policy = {"phases": [{"maximise": "mean + 1/(1 + n)"}]}
        self.write("p.json", policy)
        plain = self.json(line)
        self.write("p.json", {"$schema": "policy.schema.json"} | policy)
        self.assertEqual(self.json(line), plain)

    def test_shards_merge_only_if_their_definitions_agree(self):
        def shard(index, policy):
            line = f"simulate --env simpson --horizon 1e3 --runs 4 --json --shard {index}/2"
            return self.write(f"{index}.out", self.call(line, "--policy", policy).stdout)

        first = shard(0, self.copy("moss"))
        self.assertEqual(self.json("merge", first, shard(1, "moss"))["results"][0]["runs"], 4)
        self.write("moss.json", (self.folder / "moss.json").read_text().replace("K*n", "n"))
        self.refused("merge", first, shard(1, "moss.json"), cause="digest")

    def test_the_measuring_commands_take_a_file(self):
        policy = f"{STORED}:scale=min(1,K/2)"
        line = "claim --env simpson --horizon 1e9 --at-most T/8 --max-runs 100 --policy"
        claim = self.json(line, policy)["claims"][0]
        self.assertEqual((claim["verdict"], len(claim["definition"])), ("supported", 16))
        self.call("adversary --actions 3 --horizon 400 --gap 1/32 --policy", policy)
        line = "simulate --env simpson --horizon 300 --runs 600 --policy"
        old = self.write("old.out", self.call(line, policy, "--json").stdout)
        self.call(line, "constant", "--baseline", old, code=1)

    def test_randomised_files_give_the_same_numbers_on_any_threads(self):
        line = "simulate --env misled:guess=exact --horizon 2000 --runs 20"
        for name in ("epsilon-greedy", "softmax", "thompson", "gaussian-thompson", "c-ts", "exp3"):
            results = [self.json(f"{line} --policy {name} --threads {n}")["results"]
                       for n in (1, 2)]
            self.assertEqual(*results)
            self.assertLess(results[0][0]["mean"], 200, name)  # Playing at random costs 417.
            self.refused(f"exact --env simpson --horizon 5 --policy {name}", cause="randomised")
            self.refused(f"vectors --policy {name}", cause="randomised")

    def test_a_simulated_trace_passes_the_audit_of_its_own_file_only(self):
        self.call("simulate --policy ucb-v --env simpson --horizon 5000 --runs 2 --trace t.csv")
        self.call("audit t.csv --actions 2 --policy ucb-v")
        found = self.json("audit t.csv --actions 2 --policy moss", code=1)
        self.assertIn("ucb-v", found["matches"])

    def test_outside_traces_give_their_listed_answers(self):
        self.folder = DATA / "traces"
        with open(self.folder / "catalogue.csv") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(len(rows), 7)
        bugs = {}
        for row in rows:
            found = self.json(f"audit {row['trace']} {row['arguments']}",
                              code=row["verdict"] == "deviates")
            self.assertEqual(str((found["first_deviation"] or {}).get("round", "")),
                             row["first_deviation"])
            bugs[row["trace"]] = found["known_bugs"]
        self.assertEqual(bugs["coba-ucb.csv"], ["mean-with-old-count"])
        self.assertEqual(bugs["smpybandits-epsilon.csv"], ["last-action-unexplored"])

    def test_a_program_is_judged_saved_and_replayed(self):
        policy = self.copy("c-ucb")
        found = self.json(f"conform --policy {policy}", *example("c-ucb"))
        self.assertEqual((found["verdict"], found["mutants"]["survivors"]), ("conforms", []))
        found = self.json(f"conform --horizon 10..300 --policy {policy}:scale=1.1",
                          *example("c-ucb"), code=1)
        self.assertGreater(found["first_deviation"]["tolerance_needed"], 0)
        again = self.json("conform", *shlex.split(found["replay"])[2:], code=1)
        self.assertEqual(again["first_deviation"], found["first_deviation"])

    def test_vectors_of_a_file_pass_the_right_policy_and_fail_another(self):
        sys.path.insert(0, str(EXAMPLES))
        from policies import POLICIES

        def failures(name):
            for case in vectors["cases"]:
                policy = POLICIES[name](case["marginals"], case["horizon"])
                history = case["history"]
                for outcome in zip(history["actions"], history["contexts"], history["rewards"]):
                    policy.observe(*outcome)
                yield policy.choose() not in case["allowed"]

        vectors = self.json("vectors --policy", self.copy("ucb"))
        self.assertEqual((any(failures("ucb")), any(failures("c-ucb"))), (False, True))
        self.assertEqual({bug for case in vectors["cases"] for bug in case["catches"]},
                         set(vectors["bugs"]))

    def test_a_policy_file_is_an_input(self):
        text = json.dumps({"let": {"a": 1}, "phases": [{"maximise": "a/n"}]})
        self.write("p.json", text)
        line = "simulate --env simpson --horizon 5 --policy p.json:a=2"
        self.refused(f"{line} --trace p.json", cause="an input")
        self.refused(line, cause="has no value in round 1")
        self.assertEqual((self.folder / "p.json").read_text(), text)

    def test_comparisons_chain_in_a_hypothesis(self):
        line = "claim --policy ucb --env simpson:actions=40 --horizon 100 --at-most 1 --where"
        claim = self.json(line, "2 <= K <= 4", code=3)["claims"][0]
        self.assertEqual(claim["verdict"], "inapplicable")


if __name__ == "__main__":
    unittest.main()
