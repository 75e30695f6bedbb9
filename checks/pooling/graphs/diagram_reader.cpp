#include <algorithm>
#include <banditcheck/checks/pooling/graphs/diagram_builder.hpp>
#include <banditcheck/checks/pooling/graphs/diagram_lexer.hpp>
#include <banditcheck/checks/text/errors.hpp>

namespace banditcheck {
namespace {

bool is_graph_keyword(const std::string& word) {
  return std::ranges::count(Strings{"strict", "digraph", "graph", "dag", "pdag", "mag", "pag"},
                            word) > 0;
}

/// Reads the union of two grammars: Graphviz's "The DOT Language", and DAGitty's GraphDotParser.
class DiagramReader {
 public:
  explicit DiagramReader(std::string_view text) : lexer_(text) {}

  Diagram read() {
    at_place([this] { return fmt::format("line {}", lexer_.line()); }, [this] { read_graph(); });
    return builder_.finish();
  }

 private:
  /// What `node [...]` and `edge [...]` have set. A pair of braces keeps its changes to itself.
  struct Scope {
    Attributes node;
    Attributes edge;
    std::size_t depth = 0;
  };

  void read_graph() {
    // DAGitty also takes statements alone.
    has_header_ = is_graph_keyword(lexer_.keyword());
    if (has_header_) read_header();
    statements({});
    if (has_header_) lexer_.expect('}');
    lexer_.take(';');
    if (!lexer_.at_end()) lexer_.fail("the end of the file, after one graph");
  }

  void read_header() {
    lexer_.take_keyword("strict");
    const std::string kind = lexer_.keyword();
    if (!is_graph_keyword(kind)) lexer_.fail("digraph or dag");
    if (kind == "mag" || kind == "pag")
      refuse("a {} stands for many causal graphs; draw one, as a dag", kind);
    is_dot_ = kind.ends_with("graph");
    lexer_.take_keyword(kind);
    if (lexer_.is_next('[')) refuse("this looks like GML; write the graph as DOT");
    if (!lexer_.is_next('{')) lexer_.name();
    lexer_.expect('{');
  }

  /// Returns the nodes that they name.
  Nodes statements(Scope scope) {
    if (++scope.depth > Diagram::deepest_braces)
      refuse("past the limit of {} levels of braces", Diagram::deepest_braces);
    Nodes named;
    while (!lexer_.at_end() && !lexer_.is_next('}')) {
      if (lexer_.take(';') || lexer_.take(',')) continue;
      if (!has_header_ && is_graph_keyword(lexer_.keyword()))
        refuse("there is other text above the graph; remove it, or put // before it");
      if (lexer_.take_keyword("graph")) {
        attributes({});
      } else if (lexer_.take_keyword("node")) {
        scope.node = attributes(scope.node);
      } else if (is_dot_ && lexer_.take_keyword("edge")) {
        scope.edge = attributes(scope.edge);
      } else {
        named.merge(nodes_or_edges(scope));
      }
    }
    return named;
  }

  Nodes nodes_or_edges(const Scope& scope) {
    std::vector<Nodes> ends{end_of_edge(scope)};
    Strings arrows;
    Nodes named = ends.front();
    std::size_t edges = 0;
    while (const auto arrow = lexer_.take_arrow()) {
      arrows.push_back(*arrow);
      Nodes next = end_of_edge(scope);
      if (next.empty()) refuse("an edge has nothing at its end");
      edges += ends.back().size() * next.size();
      if (edges > Diagram::most_edges) refuse("past the limit of {} edges", Diagram::most_edges);
      named.insert(next.begin(), next.end());
      ends.push_back(std::move(next));
    }
    if (arrows.empty()) {
      const Attributes marks = attributes({});
      for (const Node node : named) builder_.mark(node, marks);
      return named;
    }
    const Attributes given = attributes(scope.edge);
    for (std::size_t i = 0; i < arrows.size(); ++i) {
      for (const Node left : ends[i]) {
        for (const Node right : ends[i + 1]) builder_.join(left, arrows[i], right, given);
      }
    }
    return named;
  }

  /// A subgraph, or names between commas. A setting such as `rankdir=LR` names no node.
  Nodes end_of_edge(const Scope& scope) {
    if (lexer_.take_keyword("subgraph") || lexer_.is_next('{')) return subgraph(scope);
    Nodes nodes;
    for (bool has_more = true; has_more; has_more = lexer_.take(',') && !lexer_.is_next('}')) {
      const std::string name = lexer_.name();
      if (lexer_.take('=')) {
        lexer_.name();
        break;
      }
      nodes.insert(builder_.node(name, scope.node));
      while (is_dot_ && lexer_.take(':'))
        lexer_.name();  // A port says only where an edge is drawn.
    }
    return nodes;
  }

  Nodes subgraph(const Scope& scope) {
    const std::string name = lexer_.is_next('{') ? "" : lexer_.name();
    lexer_.expect('{');
    Nodes nodes = statements(scope);
    lexer_.expect('}');
    if (name.empty()) return nodes;
    // A subgraph that is opened again keeps its nodes.
    subgraphs_[name].merge(nodes);
    return subgraphs_[name];
  }

  Attributes attributes(Attributes known) {
    while (lexer_.take('[')) {
      while (!lexer_.take(']')) {
        if (lexer_.take(',') || lexer_.take(';')) continue;
        const std::string key = lower_case(lexer_.name());
        const std::string value = lexer_.take('=') ? lexer_.name() : "";
        // In DOT a single letter is some datum of the user's.
        if (DiagramBuilder::has_meaning(key) && !(is_dot_ && key.size() == 1))
          known[key] = lower_case(value.substr(0, longest_value));
      }
    }
    return known;
  }

  /// No value with a meaning is longer.
  static constexpr std::size_t longest_value = 32;

  DiagramLexer lexer_;
  DiagramBuilder builder_;
  std::map<std::string, Nodes> subgraphs_;
  bool has_header_ = false;
  bool is_dot_ = false;
};

}  // namespace

bool is_diagram(std::string_view text) {
  const std::string first = DiagramLexer(text).keyword();
  if (is_graph_keyword(first)) return true;
  const auto has = [text](const char* part) { return text.find(part) != std::string_view::npos; };
  const bool is_bif = first == "network" || first == "variable" || first == "probability";
  return !is_bif && !has("<?xml") && !has("-->") && (has("->") || has("<-"));
}

Diagram parse_diagram(std::string_view text) { return DiagramReader(text).read(); }

}  // namespace banditcheck
