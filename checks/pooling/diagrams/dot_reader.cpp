#include <banditcheck/checks/pooling/diagrams/dot_words.hpp>
#include <banditcheck/checks/pooling/diagrams/drawn_arrow.hpp>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
#include <banditcheck/checks/pooling/diagrams/stray_words.hpp>
#include <banditcheck/checks/text/errors.hpp>
#include <memory>
#include <tuple>

namespace banditcheck {
namespace {

/// What `node [...]` and `edge [...]` have set.
struct DotDefaults {
  Attributes node;
  Attributes edge;
};

/// A pair of braces. One that is opened again by name keeps all this.
struct Subgraph {
  DotDefaults defaults;
  Attributes settings;
  /// Whether it sets nothing, not even what we drop.
  bool is_plain = true;
  Nodes nodes;
  std::map<std::string, std::unique_ptr<Subgraph>> inner;
};

/// Reads statements, in their braces. DAGitty's signs and marks are taken under a DOT header too,
/// since DAGitty writes them there.
class DotReader {
 public:
  DotReader(DiagramLexer& lexer, DiagramBuilder& builder)
      : lexer_(lexer), words_(lexer), builder_(builder) {}

  void read() {
    builder_.can_mark_observed = true;
    Subgraph graph;
    for (const Node node : statements({graph, {}, 1})) builder_.declare(node, {});
    if (words_.has_header()) lexer_.expect('}');
    if (invisible_edges_ > 0)
      builder_.note(fmt::format("{} invisible edge(s) count as causes, since styles are ignored",
                                invisible_edges_));
  }

 private:
  struct Scope {
    Subgraph& subgraph;
    /// Its own defaults, over those of the braces around it.
    DotDefaults defaults;
    std::size_t depth;
  };

  /// Names between commas, or a subgraph. A setting such as `rankdir=LR` has no nodes.
  struct Group {
    Nodes nodes;
    /// Those that it declares, unless it is the end of an edge.
    Nodes alone;
    bool has_braces = false;
    bool is_only_names = true;
  };

  /// Returns the nodes that they name outside any edge.
  Nodes statements(Scope scope) {
    if (scope.depth > Diagram::deepest_braces)
      refuse("past the limit of {} levels of braces", Diagram::deepest_braces);
    Nodes alone;
    StatementShape previous;
    while (!lexer_.at_end() && !lexer_.is_next('}')) {
      if (lexer_.take(';') || lexer_.take(',') || take_defaults(scope)) {
        previous = {};
        continue;
      }
      const bool shares_line = lexer_.line() == previous.last_line;
      const StatementShape current = nodes_or_edges(scope, alone);
      if (shares_line) {
        lexer_.blame(previous.last_line);
        refuse_stray_word(previous, current, builder_);
      }
      previous = current;
    }
    return alone;
  }

  bool take_defaults(Scope& scope) {
    const std::string word = words_.take_defaults_keyword();
    if (word.empty()) return false;
    Subgraph& own = scope.subgraph;
    own.is_plain = false;
    const bool is_node = word == "node";
    if (!is_node && word != "edge") {
      own.settings = with_defaults(words_.attributes(add_to_graph), own.settings);
      return true;
    }
    const Attributes given = words_.attributes(is_node ? add_to_node : add_to_edge);
    for (DotDefaults* defaults : {&scope.defaults, &own.defaults}) {
      Attributes& known = is_node ? defaults->node : defaults->edge;
      known = with_defaults(given, known);
    }
    return true;
  }

  StatementShape nodes_or_edges(const Scope& scope, Nodes& alone) {
    Group first = group(scope);
    if (const auto arrow = lexer_.take_arrow()) {
      edges(scope, std::move(first.nodes), *arrow);
      return {.is_edge = true, .last_line = lexer_.blamed_line()};
    }
    alone.merge(first.alone);
    if (lexer_.is_next('[')) {
      if (first.nodes.empty()) refuse("these attributes belong to nothing; put a name before them");
      const Attributes marks = words_.attributes(add_to_node);
      for (const Node node : first.nodes) builder_.declare(node, marks);
      scope.subgraph.is_plain = false;
      return {};
    }
    if (!first.is_only_names || first.nodes.empty()) return {};
    return {false, *first.nodes.begin(), first.has_braces, lexer_.blamed_line()};
  }

  /// Reads the rest of a chain such as `a -> {b c} <- d`, and its attributes.
  void edges(const Scope& scope, Nodes left, const std::string& first_arrow) {
    scope.subgraph.is_plain = false;
    std::vector<std::tuple<Node, std::string, Node>> written;
    for (std::optional arrow = first_arrow; arrow; arrow = lexer_.take_arrow()) {
      Nodes right = group(scope).nodes;
      if (left.empty() || right.empty()) refuse("an edge has nothing at its end");
      if (written.size() + left.size() * right.size() > Diagram::most_edges)
        refuse("past the limit of {} edges", Diagram::most_edges);
      for (const Node from : left) {
        for (const Node to : right) written.emplace_back(from, *arrow, to);
      }
      left = std::move(right);
    }
    const Attributes own = words_.attributes(add_to_edge);
    const Attributes all = with_defaults(own, scope.defaults.edge);
    for (const auto& [from, arrow, to] : written)
      builder_.join(from, arrow_meant(arrow, own, scope.defaults.edge, words_.is_dot()), to,
                    value_of(all, "called"));
    if (value_of(all, "style").find("invis") != std::string::npos)
      invisible_edges_ += written.size();
    if (value_of(own, "dir") == "both" && value_of(own, "arrowtail") == "none")
      builder_.numbered_squares_are_latent = true;
  }

  Group group(const Scope& scope) {
    if (lexer_.is_next('{')) return subgraph(scope, false);
    if (words_.take_subgraph_keyword()) return subgraph(scope, true);
    Nodes nodes;
    for (bool has_more = true; has_more; has_more = lexer_.take(',') && !lexer_.is_next('}')) {
      const auto node = variable(scope);
      if (!node) break;
      nodes.insert(*node);
      scope.subgraph.nodes.insert(*node);
    }
    return {nodes, nodes};
  }

  /// Gives nothing for a setting.
  std::optional<Node> variable(const Scope& scope) {
    const std::string_view word = lexer_.next_word();
    const std::string name = words_.name();
    if (lexer_.is_next('=')) {
      add_to_graph(scope.subgraph.settings, words_.attribute(name));
      scope.subgraph.is_plain = false;
      return {};
    }
    const Node node = builder_.mention(name, scope.defaults.node);
    if (!word.empty()) {
      if (word.data() == after_last_word_) builder_.side_by_side(last_word_, node);
      last_word_ = node;
      after_last_word_ = lexer_.line() == lexer_.blamed_line() ? lexer_.rest().data() : nullptr;
    }
    words_.skip_ports();
    return node;
  }

  Group subgraph(const Scope& outer, bool has_keyword) {
    Subgraph nameless;
    Subgraph* opened = &nameless;
    std::string name;
    if (!lexer_.is_next('{')) {
      name = lexer_.name();
      std::unique_ptr<Subgraph>& named = outer.subgraph.inner[name];
      if (!named) named = std::make_unique<Subgraph>();
      opened = named.get();
    }
    lexer_.expect('{');
    Nodes alone = statements({*opened,
                              {with_defaults(opened->defaults.node, outer.defaults.node),
                               with_defaults(opened->defaults.edge, outer.defaults.edge)},
                              outer.depth + 1});
    lexer_.expect('}');
    outer.subgraph.nodes.insert(opened->nodes.begin(), opened->nodes.end());
    outer.subgraph.is_plain = false;
    builder_.name_group(name, opened->nodes);
    builder_.name_group(value_of(opened->settings, "label"), opened->nodes);
    // A rank only places variables, which were meant to be those named elsewhere.
    if (opened->settings.contains("rank")) alone.clear();
    return {opened->nodes, std::move(alone), true, opened->is_plain && !has_keyword};
  }

  DiagramLexer& lexer_;
  DotWords words_;
  DiagramBuilder& builder_;
  std::size_t invisible_edges_ = 0;
  /// The last unquoted name, and where the next thing on its line begins.
  Node last_word_ = 0;
  const char* after_last_word_ = nullptr;
};

}  // namespace

void read_dot(DiagramLexer& lexer, DiagramBuilder& builder) { DotReader(lexer, builder).read(); }

}  // namespace banditcheck
