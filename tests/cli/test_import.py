import unittest

from harness import EXAMPLES, CommandTest

NETWORK = EXAMPLES / "garden.bif"
QUERY = "import --action Watering --reward Harvest=good"


class Import(CommandTest):
    def test_lists_separating_sets_fewest_contexts_first(self):
        sets = self.json(QUERY, NETWORK)["separating_sets"]
        self.assertEqual([entry["context"] for entry in sets],
                         [["Moisture"], ["Growth", "Mildew"]])

    def test_writes_a_file_that_the_other_commands_read(self):
        for context, benign in (("Moisture", True), ("Growth", False)):
            found = self.json(QUERY, NETWORK, "--context", context, "--out", "e.json")
            self.assertEqual(found["benign"], benign)
            self.assertEqual(found["d_separated_after_intervention"], benign)
            again = self.json("inspect --env e.json")
            self.assertEqual((again["benign"], again["means"]), (benign, found["means"]))
            self.call("simulate --policy c-ucb --env e.json --horizon 50 --runs 1 --trace t.csv")
            self.call("audit t.csv --policy c-ucb --env e.json --tolerance 0")

    def test_a_context_of_several_variables_may_be_listed_in_any_way(self):
        for words in ("Growth Mildew", "Growth --context Mildew", "Mildew,Growth"):
            found = self.json(QUERY, NETWORK, "--context", *words.split())
            self.assertEqual((found["contexts"], found["benign"]), (4, True))

    def test_doing_nothing_opens_a_back_door(self):
        found = self.json(QUERY, NETWORK, "--context", "Moisture", "--observe")
        self.assertEqual((found["benign"], found["front_door"]), (False, True))
        self.assertEqual(found["open_path"], "Watering <- Care -> Harvest")

    def test_a_failure_leaves_the_old_file(self):
        old = self.write("e.json", "old")
        self.refused(QUERY, NETWORK, "--context", "Moistur", "--out", old, cause='"Moisture"?')
        self.assertEqual(old.read_text(), "old")

    def test_a_huge_factor_is_refused(self):
        roots = range(24)
        pairs = {f"P{a}_{b}": f"R{a}, R{b}" for a in roots for b in range(a)}
        parents = {f"R{a}": "" for a in roots} | pairs | {"C0": "R0"}
        parents |= {f"C{i + 1}": f"C{i}, {name}" for i, name in enumerate(pairs)}
        self.write("n.bif", "".join(
            f"variable {name} {{ type discrete [2] {{a, b}}; }}\n"
            f"probability ({name} | {given}) {{ default 0.5, 0.5; }}\n"
            for name, given in parents.items()))
        self.refused(f"import n.bif --action C0 --context C1 --reward C{len(pairs)}=a",
                     cause="past the limit of 1,000,000")


if __name__ == "__main__":
    unittest.main()
