#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <banditcheck/checks/pooling/diagrams/diagram_file.hpp>
#include <banditcheck/checks/pooling/graphs/separators.hpp>
#include <support/generators.hpp>
#include <support/helpers.hpp>

namespace banditcheck {
namespace {

/// Every edge, in a fixed order.
std::string edges_of(std::string_view text) {
  const Diagram diagram = parse_diagram(text);
  std::set<std::string> edges;
  for (Node child = 0; child < diagram.names.size(); ++child) {
    for (const Node parent : diagram.dag.parents[child]) {
      edges.insert((parent < diagram.names.size() ? diagram.names[parent] : "?") + ">" +
                   diagram.names[child]);
    }
  }
  return join({edges.begin(), edges.end()}, " ");
}

TEST(Diagram, EverySpellingGivesTheSameGraph) {
  for (const char* text :
       {"dag { bb=\"0,0,1,1\" a [pos=\"1,2\"] a -> b -> c a -> c }", "dag{c<-b<-a->c}",
        "a -> {b c}; b -> c", "pdag G { a -> {b -> c} }",
        "\xEF\xBB\xBF# mine\r\nSTRICT DiGraph \"g\" {\r\n a -> {b, c}; /* -> d */ b -> c; a -> b "
        "// e\r\n}\r\n",
        "digraph { rankdir=LR; graph [size=\"1,2\"]; node [shape=box]; a:x:n -> \"b\"; a, b -> c "
        "[w=-1.5] }",
        "digraph { subgraph s { b } a -> subgraph s { c } c -> b [dir=back][label=<<i>-&gt; "
        "d</i>>] }",
        "digraph { { edge [dir=back] c -> a } \"\" + \"a\" -> \"b\\\n\" -> c }"}) {
    EXPECT_TRUE(is_diagram(text)) << text;
    EXPECT_EQ(edges_of(text), "a>b a>c b>c") << text;
  }
  EXPECT_EQ(edges_of(R"(digraph { "a \"b\"" -> größe })"), "a \"b\">größe");
  EXPECT_FALSE(is_diagram("// a -> b\nnetwork x {}"));
}

TEST(Diagram, ATwoWayEdgeIsAHiddenCause) {
  for (const char* text :
       {"dag { a <-> b b <-> a }", "digraph { a -> b [dir=both, style=dashed] }"}) {
    EXPECT_EQ(edges_of(text), "?>a ?>b");
    const Diagram diagram = parse_diagram(text);
    EXPECT_EQ(diagram.latent, Nodes{2});
    EXPECT_EQ(diagram.path_text({0, 2, 1}), "a <-> b");
  }
}

TEST(Diagram, MarksAreRead) {
  const Diagram drawn = parse_diagram("dag { a [e] b [outcome,pos=\"1,1\"] c [latent] d [u] }");
  EXPECT_EQ(std::tie(drawn.exposures, drawn.outcomes, drawn.latent),
            std::tuple(Nodes{0}, Nodes{1}, Nodes{2, 3}));
  const Diagram dot = parse_diagram(
      R"(digraph { a [latent=False, u=1]; b [observed="no"]; c [label="Unobserved Confounders"];
  { node [latent=True]; a; d } e [observed=yes] })");
  EXPECT_EQ(dot.names_of(dot.latent), (Strings{"b", "c", "d"}));
}

TEST(Diagram, FaultsAreNamed) {
  std::string many = "dag {";
  for (std::size_t i = 0; i <= Diagram::most_variables; ++i) many += " v" + std::to_string(i);
  const std::string some = many.substr(4, 1000) + "}";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"dag { x -> a -> b -> c -> a }", "cycle: a -> b -> c -> a"},
           {"dag { a -> a }", "cycle: a -> a"},
           {"graph {\n\n a -- b }", "line 3: the edge a -- b is undirected"},
           {"digraph { a -> b [dir=none] }", "a -- b"},
           {"dag { a @-> b }", "a @-> b"},
           {"mag { a -> b }", "many causal graphs"},
           {"dag { a [selected] }", "selection"},
           {"dag { x-ray -> b }", "needs quotes"},
           {"dag { a \u2192 b }", "typographic"},
           {"dag { a -> }", "expected a name"},
           {"dag { a -> b", "the file ends"},
           {"dag { \"a }", "never closed"},
           {"dag {} dag {}", "one graph"},
           {"dag {}", "no variables"},
           {"a -> c\ndag { a -> b }", "outside it"},
           {"graph[directed 1]", "no variables"},
           {many, "2000 variables"},
           {fmt::format("{0}->{0}", some), "20000 edges"},
           {"dag" + std::string(99, '{'), "64 levels"}}) {
    EXPECT_TRUE(refuses([&given = text] { parse_diagram(given); }, cause));
  }
}

TEST(Diagram, ASearchThatIsOutOfTimeStillGivesOneSet) {
  const Dag chain{{{}, {0}, {1}, {2}}};
  const Separators hurried = minimal_separators(chain, {0}, 3, 1000, {}, Deadline(0));
  EXPECT_EQ(hurried.sets, std::vector<Nodes>(1, Nodes{1}));
  EXPECT_FALSE(hurried.is_complete);
  const Separators all = minimal_separators(chain, {0}, 3, 1000);
  EXPECT_EQ(all.sets.size(), 2U);
  EXPECT_TRUE(all.is_complete);
}

RC_GTEST_PROP(Diagram, TheSetsListedAreAllTheMinimalOnesThatCanBeSeen, ()) {
  constexpr Node size = 8;
  Dag dag{std::vector<std::vector<Node>>(size)};
  Nodes latent;
  for (Node child = 0; child < size; ++child) {
    for (Node parent = 0; parent < child; ++parent) {
      if (*generate::between(0, 2) == 0) dag.parents[child].push_back(parent);
    }
    if (*generate::between(0, 3) == 0) latent.insert(child);
  }
  const Nodes action{2, *generate::between<Node>(0, 4)};
  const auto separates = [&](const Nodes& set) {
    return d_separates(dag, set, action, {size - 1});
  };
  std::set<Nodes> expected;
  for (std::size_t mask = 0; mask < 128; ++mask) {
    Nodes set;
    for (Node node = 0; node + 1 < size; ++node) {
      if ((mask >> node) % 2 == 1 && !action.contains(node) && !latent.contains(node))
        set.insert(node);
    }
    // Smaller masks come first, so any subset that separates is already there.
    const auto is_inside = [&set](const Nodes& smaller) {
      return std::ranges::includes(set, smaller);
    };
    if (separates(set) && std::ranges::none_of(expected, is_inside)) expected.insert(set);
  }
  const auto found = minimal_separators(dag, action, size - 1, 1000, latent).sets;
  RC_ASSERT(std::set(found.begin(), found.end()) == expected);
}

}  // namespace

}  // namespace banditcheck
