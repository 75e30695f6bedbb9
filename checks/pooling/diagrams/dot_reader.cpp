#include <banditcheck/checks/pooling/diagrams/drawn_arrow.hpp>
#include <banditcheck/checks/pooling/diagrams/readers.hpp>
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
  Nodes nodes;
  std::map<std::string, std::unique_ptr<Subgraph>> inner;
};

/// Reads two grammars: Graphviz's "The DOT Language", and DAGitty's GraphDotParser. DAGitty's signs
/// and marks are taken under a DOT header too, since DAGitty writes them there.
class DotReader {
 public:
  DotReader(DiagramLexer& lexer, DiagramBuilder& builder) : lexer_(lexer), builder_(builder) {}

  void read() {
    has_header_ = lexer_.is_at_header();
    if (has_header_) read_header();
    Subgraph graph;
    for (const Node node : statements({graph, {}, 1})) builder_.declare(node, {});
    if (has_header_) lexer_.expect('}');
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
    bool is_subgraph = false;
  };

  /// What may have been meant as more words of a name in the next statement.
  struct Statement {
    bool is_edge = false;
    std::optional<Node> bare_name = {};
    Count last_line = 0;
  };

  void read_header() {
    lexer_.take_keyword("strict");
    const std::string kind = lexer_.keyword();
    lexer_.take_keyword(kind);
    if (kind == "mag" || kind == "pag")
      refuse("a {} stands for many causal graphs; draw one, as a dag", kind);
    is_dot_ = kind.ends_with("graph");
    if (!lexer_.is_next('{')) lexer_.name();
    lexer_.expect('{');
  }

  /// Returns the nodes that they name outside any edge.
  Nodes statements(Scope scope) {
    if (scope.depth > Diagram::deepest_braces)
      refuse("past the limit of {} levels of braces", Diagram::deepest_braces);
    Nodes alone;
    Statement previous;
    while (!lexer_.at_end() && !lexer_.is_next('}')) {
      if (lexer_.take(';') || lexer_.take(',') || take_defaults(scope)) {
        previous = {};
        continue;
      }
      const bool shares_line = lexer_.line() == previous.last_line;
      const Statement current = nodes_or_edges(scope, alone);
      if (shares_line) refuse_stray_word(previous, current);
      previous = current;
    }
    return alone;
  }

  void refuse_stray_word(const Statement& first, const Statement& second) {
    const std::optional<Node> stray = first.is_edge ? second.bare_name : first.bare_name;
    if (!stray || first.is_edge == second.is_edge) return;
    lexer_.blame(first.last_line);
    refuse(
        "{} stands alone beside an edge; put a name of several words in quotes, or ; between "
        "two statements",
        quote(builder_.id_of(*stray)));
  }

  /// DOT's keywords are in any letter case. DAGitty has two, in lower case only.
  bool is_at_keyword() {
    const std::string word = is_dot_ ? lexer_.keyword() : std::string(lexer_.next_word());
    return word == "graph" || word == "node" || (is_dot_ && (word == "edge" || word == "digraph"));
  }

  bool take_defaults(Scope& scope) {
    DiagramLexer ahead = lexer_;
    const std::string word = ahead.keyword();
    ahead.take_keyword(word);
    if (!has_header_ && is_graph_keyword(word) && !ahead.is_next('[') && !ahead.take_arrow()) {
      lexer_.blame(lexer_.line());
      refuse("expected a header such as dag {{ or digraph NAME {{, at the start of its line");
    }
    if (!is_at_keyword() || !ahead.is_next('[') || (word != "graph" && !is_dot_)) return false;
    lexer_.take_keyword(word);
    const bool is_node = word == "node";
    if (!is_node && word != "edge") {
      attributes([](Attributes& /*known*/, const Attribute& /*given*/) {});
      return true;
    }
    const Attributes given = attributes(is_node ? add_to_node : add_to_edge);
    for (DotDefaults* defaults : {&scope.defaults, &scope.subgraph.defaults}) {
      Attributes& known = is_node ? defaults->node : defaults->edge;
      known = with_defaults(given, known);
    }
    return true;
  }

  Statement nodes_or_edges(const Scope& scope, Nodes& alone) {
    Group first = group(scope);
    if (const auto arrow = lexer_.take_arrow()) {
      edges(scope, std::move(first.nodes), *arrow);
      return {true, {}, lexer_.blamed_line()};
    }
    alone.merge(first.alone);
    if (lexer_.is_next('[')) {
      const Attributes marks = attributes(add_to_node);
      for (const Node node : first.nodes) builder_.declare(node, marks);
      return {};
    }
    if (first.is_subgraph || first.nodes.empty()) return {};
    return {false, *first.nodes.begin(), lexer_.blamed_line()};
  }

  /// Reads the rest of a chain such as `a -> {b c} <- d`, and its attributes.
  void edges(const Scope& scope, Nodes left, const std::string& first_arrow) {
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
    const Attributes own = attributes(add_to_edge);
    for (const auto& [from, arrow, to] : written)
      builder_.join(from, arrow_meant(arrow, own, scope.defaults.edge), to);
    if (value_of(with_defaults(own, scope.defaults.edge), "style").find("invis") !=
        std::string::npos)
      invisible_edges_ += written.size();
    if (value_of(own, "dir") == "both" && value_of(own, "arrowtail") == "none")
      builder_.numbered_squares_are_latent = true;
  }

  [[nodiscard]] std::string arrow_meant(const std::string& written, const Attributes& own,
                                        const Attributes& defaults) const {
    std::string drawn = drawn_arrow(written, own, defaults);
    const bool graphviz_decides = is_dot_ && (written == "->" || written == "--");
    if (drawn != written && !graphviz_decides && drawn.find('@') == std::string::npos)
      refuse(
          "DAGitty reads this edge as {}, but its attributes say {}; write the sign that you "
          "mean, without them",
          written, drawn);
    return drawn;
  }

  Group group(const Scope& scope) {
    if (lexer_.is_next('{') || take_subgraph_keyword()) return subgraph(scope);
    Nodes nodes;
    for (bool has_more = true; has_more; has_more = lexer_.take(',') && !lexer_.is_next('}')) {
      const auto node = variable(scope);
      if (!node) break;
      nodes.insert(*node);
      scope.subgraph.nodes.insert(*node);
    }
    return {nodes, nodes};
  }

  /// In DAGitty it is a name, unless a subgraph plainly follows.
  bool take_subgraph_keyword() {
    DiagramLexer ahead = lexer_;
    if (!ahead.take_keyword("subgraph")) return false;
    ahead.consume(ahead.next_word().size());
    return (is_dot_ || ahead.is_next('{')) && lexer_.take_keyword("subgraph");
  }

  /// Gives nothing for a setting.
  std::optional<Node> variable(const Scope& scope) {
    const bool is_keyword = is_at_keyword();
    const std::string_view word = lexer_.next_word();
    const bool is_html = lexer_.is_next('<');
    const std::string name = lexer_.name();
    // Otherwise `a <=> b` would be three names and no edge.
    if (is_html && (!is_dot_ || name.find_first_not_of("=-~ ") == std::string::npos))
      refuse("expected a name, or an edge such as -> or <->, found {}", quote("<" + name + ">"));
    if (is_keyword)
      refuse("{} is a keyword{}; as a name it needs quotes", quote(name),
             is_dot_ ? "" : ", but DAGitty has no defaults for nodes");
    if (lexer_.take('=')) {
      lexer_.name();
      return {};
    }
    const Node node = builder_.mention(name, scope.defaults.node);
    if (!word.empty()) {
      if (word.data() == after_last_word_) builder_.side_by_side(last_word_, node);
      last_word_ = node;
      after_last_word_ = lexer_.line() == lexer_.blamed_line() ? lexer_.rest().data() : nullptr;
    }
    while (is_dot_ && lexer_.take(':')) lexer_.name();  // A port says only where an edge is drawn.
    return node;
  }

  Group subgraph(const Scope& outer) {
    Subgraph nameless;
    Subgraph* opened = &nameless;
    if (!lexer_.is_next('{')) {
      std::unique_ptr<Subgraph>& named = outer.subgraph.inner[lexer_.name()];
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
    return {opened->nodes, std::move(alone), true};
  }

  Attributes attributes(void (*add)(Attributes&, const Attribute&)) {
    Attributes known;
    while (lexer_.take('[')) {
      while (!lexer_.take(']')) {
        if (lexer_.take(',') || lexer_.take(';')) continue;
        Attribute given{lexer_.name(), {}, !is_dot_};
        if (lexer_.take('=')) given.value = lexer_.name();
        add(known, given);
      }
    }
    return known;
  }

  DiagramLexer& lexer_;
  DiagramBuilder& builder_;
  bool has_header_ = false;
  bool is_dot_ = false;
  std::size_t invisible_edges_ = 0;
  /// The last unquoted name, and where the next thing on its line begins.
  Node last_word_ = 0;
  const char* after_last_word_ = nullptr;
};

}  // namespace

void read_dot(DiagramLexer& lexer, DiagramBuilder& builder) { DotReader(lexer, builder).read(); }

}  // namespace banditcheck
