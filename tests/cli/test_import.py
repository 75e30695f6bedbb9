import itertools
import random
import unittest
from fractions import Fraction
from math import prod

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

    def test_the_time_limit_leaves_the_sets_found_so_far(self):
        hurried = self.json(QUERY, NETWORK, "--time-limit", "1e-9")
        self.assertEqual((hurried["pooling"], hurried["complete"]), ("safe", False))
        self.assertEqual([entry["context"] for entry in hurried["separating_sets"]], [["Moisture"]])
        self.assertTrue(self.json(QUERY, NETWORK, "--time-limit", "60")["complete"])


class Lists(CommandTest):
    def test_a_name_keeps_its_brackets(self):
        self.write("g", 'dag { A -> "[M]" -> Y; A -> M; A -> "[M,N] "; "[A]" -> Y }')
        line = "import g --reward Y --action A"
        for words in (["--context", "[M]"], ["--context=[M]"], ["--context", "[M,N] ", "[M]"]):
            self.assertEqual(self.json(line, *words)["pooling"], "safe")
        self.assertEqual(self.json(line, "--context", "M")["pooling"], "unsafe")
        self.assertEqual(self.json(line, "--latent", "[M]")["pooling"], "unsafe")
        self.assertEqual(self.json(line, "--action", "[A]")["pooling"], "unsafe")

    def test_every_list_takes_its_values_as_typed(self):
        run = "--policy ucb --env simpson --horizon 10"
        for line in ("verify [4.7a]", "merge [a,b]", f"simulate {run} --policy [ucb]",
                     f"simulate {run} --env [simpson]", f"simulate {run} --horizon [10,20]",
                     "report --out r --claim [4.7a]", f"claim {run} --at-most 9 --let [C=4]"):
            with self.subTest(line):
                self.refused(line, cause=line.split()[-1].split("=")[0])


def random_network(rng):
    """By variable: its parents, and for each of their states the chance that it is 1."""
    parents = {}
    for name in [*rng.sample("ABZUV", 5), "Y"]:
        parents[name] = [other for other in parents if rng.random() < 0.35]
    return {name: (given, {states: Fraction(rng.randrange(1, 10**6), 10**6)
                           for states in itertools.product((0, 1), repeat=len(given))})
            for name, given in parents.items()}


def bif(network):
    text = ""
    for name, (given, rows) in network.items():
        numbers = [1 - chance for chance in rows.values()] + list(rows.values())
        text += (f"variable {name} {{ type discrete [2] {{0, 1}}; }}\n"
                 f"probability ({name} | {', '.join(given)}) "
                 f"{{ table {', '.join(f'{float(x):.6f}' for x in numbers)}; }}\n")
    return text


def mean_reward(network, setting):
    def chance(name, state):
        given, rows = network[name]
        if name in setting:
            return state[name] == setting[name]
        one = rows[tuple(state[parent] for parent in given)]
        return one if state[name] else 1 - one

    states = (dict(zip(network, values, strict=True))
              for values in itertools.product((0, 1), repeat=len(network)))
    return sum(prod(chance(name, state) for name in network) for state in states if state["Y"])


class JointActions(CommandTest):
    def test_one_value_follows_each_flag(self):
        self.write("g", "dag { A -> B -> Z -> Y; A -> W -> Y }")
        for line in ("--action A --action B g", "--action B,A g"):
            sets = self.json(f"import {line} --reward Y")["separating_sets"]
            self.assertEqual([entry["context"] for entry in sets], [["Z", "W"]])
        self.refused("import g --action A --action Z --context Z --reward Y", cause="different")

    def test_the_graph_foretells_what_the_numbers_show(self):
        rng = random.Random(1)
        verdicts = set()
        for _ in range(60):
            network = random_network(rng)
            self.write("n.bif", bif(network))
            self.write("g", "dag {" + "".join(f"{name};" + "".join(f"{p} -> {name};" for p in given)
                                              for name, (given, _) in network.items()) + "}")
            observes = rng.random() < 0.5
            flags = "--action A --action B --context Z --reward Y=1" + " --observe" * observes
            built, drawn = self.json(f"import n.bif {flags}"), self.json(f"import g {flags}")
            verdicts.add(drawn["pooling"])
            if drawn["pooling"] != "unknown":
                self.assertEqual(built["benign"], drawn["pooling"] == "safe", bif(network))
            self.assertIsNone(drawn["front_door"])
            order = [name for name in network if name in "AB"]
            settings = [dict(zip(order, states, strict=True))
                        for states in itertools.product((0, 1), repeat=2)] + [{}] * observes
            self.assertEqual([Fraction(mean) for mean in built["means"]],
                             [mean_reward(network, setting) for setting in settings])
        self.assertLessEqual({"safe", "unsafe"}, verdicts)


if __name__ == "__main__":
    unittest.main()
