"""Random graphs, written as each program writes them, get the answer of their clean form."""

import itertools
import random
import unittest
from dataclasses import dataclass
from urllib.parse import quote

from harness import CommandTest

NAMES = ["Price", "Sales", "Visits", "Ad spend", "Café", "x.1", "Node", "R&D", "季节"]


@dataclass
class Graph:
    names: list
    arrows: list
    confounded: list
    latent: set

    def edges(self, directed, two_way):
        return ([(a, directed, b) for a, b in self.arrows]
                + [(a, two_way, b) for a, b in self.confounded])

    def parents(self, name):
        return [a for a, b in self.arrows if b == name]


def random_graph(rng):
    order = rng.sample(NAMES[2:], len(NAMES) - 2)
    order.insert(rng.randrange(2), "Price")
    order.insert(rng.randrange(6, 9), "Sales")
    pairs = [pair for pair in itertools.combinations(order, 2) if pair != ("Price", "Sales")]
    return Graph(rng.sample(order, len(order)), rng.sample(pairs, 13),
                 rng.sample(pairs, rng.randrange(3)), set(rng.sample(NAMES[3:], rng.randrange(2))))


def dagitty(graph):
    lines = [f'"{name}" [latent]' if name in graph.latent else f'"{name}"' for name in graph.names]
    lines += [f'"{a}" {sign} "{b}"' for a, sign, b in graph.edges("->", "<->")]
    return "dag {\n" + "\n".join(lines) + "\n}\n"


def titled(graph):
    return f"DAG\nBob's shop, drawn at: https://example.org\n\n```\n{dagitty(graph)}```\nFigure 1\n"


def in_r(graph):
    return (f"library(dagitty)  # it's on CRAN\ng <- dagitty::dagitty('{dagitty(graph)}')\n"
            "coordinates(g) <- list(x = 1)\nprint(latents(g))\nplot(g, main = 'a -> b')\n")


def printed_by_r(graph):
    return '[1] "' + dagitty(graph).replace('"', '\\"').replace("\n", "\\n") + '"\n'


def old_variables(graph):
    return "".join(f"{quote(name)} {'U' if name in graph.latent else 1} @0.5,-1\n"
                   for name in graph.names)


def old_dagitty(graph):
    pairs = graph.arrows + graph.confounded + [(b, a) for a, b in graph.confounded]
    return old_variables(graph) + "".join(
        f"\n{quote(name)} " + " ".join(f"{quote(b)} @1,2" for a, b in pairs if a == name)
        for name in graph.names)


def with_hidden_causes(graph):
    """For formats that have no two-way edge."""
    hidden = {f"U{i}": pair for i, pair in enumerate(graph.confounded)}
    arrows = [(cause, name) for cause, pair in hidden.items() for name in pair]
    return Graph(graph.names + list(hidden), graph.arrows + arrows, [], graph.latent | set(hidden))


def old_matrix(graph):
    graph = with_hidden_causes(graph)
    return old_variables(graph) + "".join(
        "\n" + " ".join(str(int((a, b) in graph.arrows)) for b in graph.names) for a in graph.names)


def causal_learn(graph):
    number = graph.names.index
    lines = [f'{number(name)} [label="{name}"{", shape=square" * (name in graph.latent)}];'
             for name in graph.names]
    lines += [f"{number(a)} -> {number(b)} [dir=both, arrowtail={tail}, arrowhead=normal];"
              for a, tail, b in graph.edges("none", "normal")]
    return "digraph {\nfontsize=18;\ndpi=200;\n" + "\n".join(lines) + "\n}\n"


def networkx(graph):
    graph = with_hidden_causes(graph)
    number = graph.names.index
    text = "graph [\n  directed 1\n"
    for name in graph.names:
        label = name.replace("&", "&#38;").encode("ascii", "xmlcharrefreplace").decode()
        seen = "no" if name in graph.latent else "yes"
        text += f'  node [\n    id {number(name)}\n    label "{label}"\n'
        text += f'    observed "{seen}"\n  ]\n'
    return text + "".join(f"  edge [\n    source {number(a)}\n    target {number(b)}\n"
                          "    weight 1.E-05\n  ]\n" for a, b in graph.arrows) + "]\n"


def dowhy(graph):
    graph = with_hidden_causes(graph)
    edges = "".join(f'edge[source "{a}" target "{b}"]' for a, b in graph.arrows)
    nodes = "".join(f'node[id "{name}" label "{name}" latent {int(name in graph.latent)}]'
                    for name in graph.names)
    return (f'text = """graph[directed 1{edges}\n{nodes}]"""\n'
            'model = CausalModel(data, "Price", "Sales", graph=text.replace("\\n", " "))\n')


def tetrad(graph):
    names = ";".join(f"({name})" if name in graph.latent else name for name in graph.names)
    edges = "".join(f"{i}. {a} {sign} {b}\n"
                    for i, (a, sign, b) in enumerate(graph.edges("-->", "<->"), 1))
    return f"Graph Nodes:\n{names}\n\nGraph Edges:\n{edges}\nGraph Attributes:\nBIC: -10.5\n"


def bnlearn(graph):
    graph = with_hidden_causes(graph)
    return "".join(f"[{name}|{':'.join(graph.parents(name))}]".replace("|]", "]")
                   for name in graph.names)


def bnlearn_in_r(graph):
    return f'library(bnlearn)\nnet = model2network("{bnlearn(graph)}")\n'


WRITERS = [titled, in_r, printed_by_r, old_dagitty, old_matrix, causal_learn, networkx, dowhy,
           tetrad, bnlearn, bnlearn_in_r]


class Formats(CommandTest):
    def answer(self, text, *flags):
        (self.folder / "g").write_bytes(text.encode())
        found = self.json("import g --action Price --reward Sales", *flags)
        sets = found.get("separating_sets", [])
        return (found["pooling"], found.get("d_separated"), found.get("front_door"),
                sorted(sorted(entry["context"]) for entry in sets))

    def test_every_format_gives_the_answer_of_the_clean_form(self):
        rng = random.Random(1)
        verdicts = set()
        for _ in range(24):
            graph = random_graph(rng)
            flags = rng.choice([[], [], ["--observe"], ["--context", "Visits"]])
            expected = self.answer(dagitty(graph), *flags)
            verdicts.add(expected[0])
            hidden = [f"--latent={name}" for name in with_hidden_causes(graph).latent]
            for write in WRITERS:
                text = write(graph).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
                text = rng.choice(["", "\ufeff"]) + text
                more = hidden if write in (bnlearn, bnlearn_in_r) else []
                with self.subTest(text):
                    self.assertEqual(self.answer(text, *flags, *more), expected)
        self.assertEqual(verdicts, {"safe", "unsafe"})

    def test_a_node_answers_to_its_id_and_its_label(self):
        self.write("g", 'digraph { 0 [label=Price]; v [label="Shop\\nvisits"]; 0 -> v -> Café }')
        for action, context in (("Price", "v"), ("0", "Shop visits")):
            found = self.json("import g --reward CAFE\u0301 --action", action, "--context", context)
            self.assertEqual(found["pooling"], "safe")


if __name__ == "__main__":
    unittest.main()
