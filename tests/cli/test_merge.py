import json
import unittest

from harness import DATA, CommandTest

JOB = "simulate --policy ucb --policy corral --env simpson --horizon 50 --horizon 500 --runs 40"


class Merge(CommandTest):
    def setUp(self):
        super().setUp()
        for index in range(3):
            self.write(f"{index}.json", self.json(f"{JOB} --shard {index}/3"))

    def test_gives_exactly_the_unsharded_output(self):
        self.assertEqual(self.json("merge 2.json 0.json 1.json"), self.json(JOB))

    def test_names_each_shard_that_needs_attention(self):
        self.write("cut.json", (self.folder / "1.json").read_text()[:900])
        self.write("other.json", self.json(f"{JOB} --shard 1/3 --seed 9"))
        self.write("late.json", self.json(f"{JOB} --shard 1/3 --time-limit 1e-9", code=3))
        for files, cause in {"0.json": "missing, of 3 shards: 1,2",
                             "0.json 1.json 2.json 1.json": "shard 1 is repeated",
                             "0.json cut.json 2.json": "cut.json is truncated",
                             "0.json late.json 2.json": "late.json is truncated",
                             "other.json 0.json 2.json": "other.json is foreign"}.items():
            self.refused(f"merge {files}", cause=cause)

    def test_a_stored_result_of_format_1_still_opens(self):
        stored = DATA / "stored/result-format-1.json"
        old, = json.loads(stored.read_text())["results"]
        new, = self.json("merge", stored)["results"]
        self.assertEqual((new["mean"], new["state"]), (old["mean"], old["state"]))
        self.call("simulate --policy c-ucb --env simpson --horizon 100 --baseline", stored,
                  "--margin", "0", code=1)


if __name__ == "__main__":
    unittest.main()
