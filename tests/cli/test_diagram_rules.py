"""What a diagram means, and the slips that must never become "safe"."""

import unittest

from harness import CommandTest

ROLES = "--action Price --reward Sales"
SHOP = "Price -> Visits -> Sales"
GML = ('graph [ directed 1\nnode [ id 0 label "Price" ] node [ id 1 label "Sales" ]\n'
       'node [ id 2 label "Visits" ]\n')
TETRAD = "Graph Nodes:\nPrice;Visits;Sales\n\nGraph Edges:\n1. Price --> Visits\n"


class DiagramTest(CommandTest):
    def sets(self, text, flags=ROLES):
        found = self.json(f"import {flags}", self.write("g.txt", text))
        return sorted(entry["context"] for entry in found["separating_sets"])

    def all_refused(self, *cases):
        for text, cause in cases:
            with self.subTest(text):
                self.refused(f"import {ROLES} --context Visits", self.write("g.txt", text),
                             cause=cause)


class Edges(DiagramTest):
    def test_an_end_that_is_no_arrowhead_is_refused(self):
        self.all_refused(*((f"digraph {{ Price -> Visits\n{edge}\n\n}}", cause) for edge, cause in [
            ("Price -> Sales [dir=both, arrowtail=odot, arrowhead=normal]",
             "line 2: the edge Price @-> Sales has a circle end"),
            ("Price -> Sales [arrowtail=odot]", "circle end"),
            ("edge [arrowhead=odot] Price -> Sales", "circle end"),
            ("Price -> Sales [dir=both, arrowtail=none, arrowhead=none]", "undirected"),
            ("Price -> Sales [dir=both, arrowtail=tee]", "no agreed causal meaning"),
            ("Visits -> Sales [arrowtail=normal]", "add dir=both"),
            ("Visits -> Sales [dir=Both]", "expected forward, back, both or none"),
            ("Visits -> Sales [dri=both]", 'did you mean "dir"'),
            ("Visits -> Sales [type=bidirected]", "is not drawn so"),
            ("Visits -> Sales [lhead=cluster_a]", "whole cluster"),
            ("Visits -> Sales [latent=true]", "not an edge"),
            ("Visits <- Sales [dir=both]", "write the sign"),
            ("{} -> Sales", "nothing at its end")]))

    def test_every_format_refuses_an_edge_of_unknown_direction(self):
        self.all_refused(
            (f"dag {{ {SHOP} [dir=both] }}", "DAGitty reads this edge as ->"),
            (f"dag {{ edge [dir=both]; {SHOP} }}", "DAGitty has no dir"),
            (TETRAD + "2. Visits o-> Sales", "line 6: the edge Visits o-> Sales has a circle"),
            (TETRAD + "2. Visits --- Sales", "undirected"),
            (TETRAD + "2. Visits --> Sales pd pl", "edges of a pag"),
            (TETRAD + "\nAmbiguous triples (and so on):\n<Price, Visits, Sales>", "many causal"),
            (GML.replace("directed 1", "") + "]", "add `directed 1`"),
            (GML + 'edge [ source 0 target 1 dir "both" arrowtail "odot" ] ]', "circle end"),
            (GML + 'edge [ source 0 target 1 graphics [ sourceArrow "standard" ] ] ]',
             "sourceArrow"),
            (GML + 'edge [ source 0 target 1 graphics [ arrow "both" ] ] ]', "other than an"))

    def test_edges_point_as_graphviz_draws_them(self):
        for edge, sets in [("Price -> Sales [dir=back]", [[]]),
                           ("Price -> Sales [dir=both, arrowtail=none, arrowhead=vee]", []),
                           ("Sales -> Price [dir=both, arrowhead=none]", []),
                           ('edge [dir=back]; Price -> Sales [dir=""]', []),
                           ("subgraph s { edge [dir=back] } subgraph s { Sales -> Price }", [])]:
            with self.subTest(edge):
                self.assertEqual(self.sets(f"digraph {{ {edge} }}"), sets)


class Slips(DiagramTest):
    def test_a_name_that_lost_its_quotes_is_refused(self):
        self.all_refused(*((f"{kind} {{ Price -> Visits\n{text}\n}}", "line 2: " + cause)
                           for kind in ("dag", "digraph") for text, cause in [
            ("Price -> Word of mouth", '"of" stands alone beside an edge'),
            ("Ad spend -> Sales", '"Ad" stands alone'),
            ('Price -> "Buzz" "Sales"', '"Sales" stands alone'),
            ('Price -> Ad spend -> X; "Ad spend" -> Sales', 'the name "Ad spend" needs quotes'),
            ('Ad spend [latent=true]; "Ad spend" -> Sales', 'the name "Ad spend" needs quotes'),
            ("Price -> Ad spend [color=red]", '"Ad spend" is read as two'),
            ("Item#1 -> Sales", 'the name "Item#1" needs quotes'),
            ("Price <=> Sales", "expected a name, or an edge"),
            ("Price⟶Sales", '"Price⟶Sales" holds U+27F6')]))

    def test_statements_may_share_a_line(self):
        for text in ("Price -> Visits Visits -> Sales", f"{SHOP}; Mood", f"Mood; {SHOP}",
                     f"{SHOP}\nMood", f"Mood [latent] {SHOP} Luck [latent]",
                     "Price -> {Visits Mood} Visits -> Sales", f"rankdir=LR {SHOP}"):
            with self.subTest(text):
                self.assertEqual(self.sets(f"dag {{ {text} }}"), [["Visits"]])

    def test_a_chain_that_breaks_gets_a_note(self):
        notes = self.call(f"import {ROLES}", self.write("g", "Price -> Ad spend -> Sales")).stderr
        self.assertIn('"Ad spend" is read as two variables', notes)
        self.assertIn("no arrows lead from Price to Sales", notes)
        self.assertEqual(self.call(f"import {ROLES}", self.write("g", SHOP)).stderr, "")

    def test_two_spellings_are_refused_unless_each_is_declared(self):
        for one, other in [("Buzz", "buzz"), ("Caf\u00e9", "Cafe\u0301"), ("Ärger", "ärger"),
                           ('"Buzz"', '"Buzz "'), ("Buzz", "Buzz."), ('"Ad spend"', "Ad_spend"),
                           ('"Ad spend"', '"Ad\u00a0spend"'), ("Buzz", '"Buzz\u200b"')]:
            edges = f"{SHOP}; Price -> {one}\n{{{other}}} -> Sales"
            self.all_refused((f"dag {{ {edges} }}", "line 2: "),
                             (f"digraph {{ {one}; {edges} }}", "declare each on its own"))
            self.assertEqual(self.sets(f"dag {{ {one}; {other}; {edges} }}"), [["Visits"]])

    def test_a_label_is_not_a_second_variable(self):
        self.all_refused(
            (f"digraph {{ b [label=Buzz]; {SHOP}; Price -> b; Buzz -> Sales }}", "as a label"),
            (f"digraph {{ 1 [label=Buzz]; 2 [label=Buzz]; {SHOP} }}", "two nodes are called"))

    def test_a_format_that_lists_its_variables_has_no_others(self):
        self.all_refused(*((text, 'did you mean "Visits"') for text in [
            TETRAD + "2. visits --> Sales", "[Price][Visits|Price][Sales|Vists]",
            "Price E\nVisits 1\nSales O\n\nPrice Vists Sales",
            'graph[directed 1 node[id "Visits"] edge[source "Vists" target "Visits"]]']))

    def test_nothing_that_may_be_an_edge_is_skipped(self):
        self.all_refused(
            (GML + "egde [ source 0 target 1 ] ]", 'did you mean "edge"'),
            (GML + "]\nedge [ source 0 target 1 ]", "line 5: expected one graph"),
            (GML + "node [ id 3 edge [ source 0 target 1 ] ] ]", "is missing"),
            (GML + "edge [ source 0 target 2 target 1 ] ]", "given twice"),
            (TETRAD + "\nGraph Attributes:\n2. Price --> Sales", "among the attributes"),
            ("[Price][Visits|Price] and [Sales|Price]", "outside it"),
            (f"Price -> Sales\ndag {{ {SHOP} }}", "line 1: expected one graph"),
            (f"dag {{ {SHOP} }}\nVisits [latent]", "line 2: expected one graph"),
            (f"my pag {{ {SHOP} }}", "expected a header"))


class Marks(DiagramTest):
    def test_a_mark_that_is_nearly_a_known_one_is_refused(self):
        self.all_refused(*((f"{kind} {{ {SHOP}\nMood [{mark}] }}", cause) for kind, mark, cause in [
            ("dag", "latnet", 'line 2: unknown mark "latnet"; did you mean "latent"'),
            ("dag", "unobsreved", '"unobserved"'), ("dag", "hidden", '"latent"'),
            ("dag", "selcted", '"selected"'), ("digraph", "obseved=no", '"observed"'),
            ("digraph", "latent=ture", "true or false"), ("dag", "latent=false", "as yes")]))

    def test_each_format_says_what_is_latent(self):
        for text, is_latent in [
                ('digraph { Visits [latent=""]', False), ('dag { Visits [latent=""]', True),
                ('digraph { Visits [observed=""]', False), ("digraph { Visits [u]", True),
                ('digraph { node [latent=true]; Visits [latent=""]', False),
                ("digraph { node [observed=yes]; Visits [latent=true]", True),
                ("digraph { Visits [layout=x, parent=y, label=latent, shape=square]", False),
                ("digraph { subgraph s { node [latent=true] } subgraph s { Visits }", True),
                ("digraph { subgraph s { node [latent=true] } subgraph t { subgraph s { Visits } }",
                 False),
                ("digraph { subgraph s { } node [latent=true] subgraph s { Visits }", True),
                ("dag { Node [latent]", False)]:
            with self.subTest(text):
                self.assertEqual(self.sets(f"{text}; {SHOP} }}"), [] if is_latent else [["Visits"]])

    def test_a_link_leaves_a_role_alone(self):
        text = ('digraph { Sales [outcome=true, target="_blank"]; Price [exposure=true]\n'
                f'Price [source="census"]; {SHOP} }}')
        self.assertEqual(self.sets(text, ""), [["Visits"]])

    def test_a_keyword_of_dot_is_a_name_in_dagitty(self):
        for name in ("Node", "Graph", "edge", "subgraph", "strict"):
            text = f"Price -> {name}\n{name} -> Sales"
            self.assertEqual(self.sets(f"dag {{ {text} }}"), [[name]])
        self.assertEqual(self.sets("Graph -> Sales; Price -> Graph"), [["Graph"]])
        self.assertEqual(self.sets("Network -> Sales; Price -> {Network}"), [["Network"]])
        self.all_refused(("digraph { Price -> Node }", "needs quotes"),
                         (f"dag {{ node [latent]; {SHOP} }}", "no defaults"))


class Code(DiagramTest):
    def test_code_that_changes_its_graph_is_refused(self):
        graph = f"dag {{ {SHOP} }}"
        self.all_refused(
            (f"g <- dagitty('{graph}')\nlatents(g) <- 'Visits'", "line 2: latents changes"),
            (f"g <- dagitty('{graph}')\nh <- dagitty('Price -> Sales')", "line 2: a second graph"),
            (f"old = '{graph}'\ndag {{ Price -> Sales }}", "another outside"),
            ('g <- model2network("[Price][Visits][Sales]")\ng <- set.arc(g, "Price", "Sales")',
             "set.arc changes"),
            ('model2network(paste0("[Price][Visits][Sales]", more))', "from pieces"),
            ('s <- "[Price][Visits][Sales]"\nmodel2network(paste0(s, more))', "edits the graph"),
            (f"g = f'digraph {{ {SHOP} -> {{more}} }}'", "from pieces"),
            (f"g = '{graph}'.replace('Visits', 'Sales')", "from pieces"),
            ("# mine\ng <- dagitty('dag {\nPrice -- Sales\n}')", "line 3: the edge"))

    def test_a_graph_in_a_comment_does_not_count(self):
        for comment in ("# {}", "// {}", "/* {} */"):
            old = comment.format("g = 'dag { Price; Sales }'")
            self.assertEqual(self.sets(f"{old}\n{SHOP}"), [["Visits"]])

    def test_roles_that_the_code_sets_are_not_guessed(self):
        code = f"g <- dagitty('dag {{ Visits [exposure]; {SHOP} }}')\nexposures(g) <- 'Price'"
        self.refused("import --reward Sales", self.write("g.R", code), cause="--action is required")
        self.assertEqual(self.sets(code), [["Visits"]])


class OtherFiles(DiagramTest):
    def test_other_formats_are_named_with_a_way_to_convert_them(self):
        self.all_refused(
            ('<?xml version="1.0"?>\n<!-- a -->\n<BIF VERSION="0.3">', "Convert XMLBIF with pgmpy"),
            ("<graphml><graph/></graphml>", "read_graphml"),
            ("dag <- dagify(Sales ~ Visits,\n Visits ~ Price)", "ggdag's formulas"),
            ("Sales ~ Visits\nVisits ~ Price", "lavaanToGraph"),
            ("graph TD\n  Price --> Visits", "Mermaid"),
            ("net {}\nnode A { }\npotential ( A ) { }", "read.net"),
            ("BAYES\n2\n2 2\n2\n1 0\n2 0 1\n", "UAIReader"),
            ("G = nx.DiGraph([('Price', 'Sales')])", "write_gml"),
            ("", "found no graph"))

    def test_text_that_is_not_utf8_is_told_so(self):
        network = "".join(f"variable {name} {{ type discrete [2] {{é, è}}; }}\n"
                          for name in ("Price", "Sales"))
        for text, encoding in [(network, "latin-1"), (network, "utf-16"), (SHOP, "utf-16"),
                               ("variable Café { type discrete [2] {a, b}; }", "latin-1"),
                               ('dag { "Café" -> "Cafè" }', "latin-1"),
                               ("[Café][Cafè|Café]", "latin-1")]:
            with self.subTest((text, encoding)):
                (self.folder / "g").write_bytes(text.encode(encoding))
                self.refused(f"import g {ROLES}", cause="not UTF-8 text")


if __name__ == "__main__":
    unittest.main()
