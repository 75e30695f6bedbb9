#pragma once

#include <banditcheck/checks/pooling/diagrams/attributes.hpp>
#include <banditcheck/checks/pooling/diagrams/diagram_lexer.hpp>

namespace banditcheck {

/// The parts of a statement, in two grammars: Graphviz's "The DOT Language", and DAGitty's
/// GraphDotParser. The header tells which.
class DotWords {
 public:
  /// Consumes the header, if there is one.
  explicit DotWords(DiagramLexer& lexer);

  [[nodiscard]] bool has_header() const { return has_header_; }
  [[nodiscard]] bool is_dot() const { return is_dot_; }

  /// Consumes the "graph", "node" or "edge" before a list of defaults, and gives it; or nothing.
  std::string take_defaults_keyword();
  bool take_subgraph_keyword();
  /// The name of a variable, or the key of a setting.
  std::string name();
  /// The attribute with this key, and its value if a = is next.
  Attribute attribute(std::string key);
  /// Consumes any lists in square brackets.
  Attributes attributes(void (*add)(Attributes&, const Attribute&));
  /// A port says only where an edge is drawn.
  void skip_ports();

 private:
  bool is_at_keyword();

  DiagramLexer& lexer_;
  bool has_header_;
  bool is_dot_ = false;
};

}  // namespace banditcheck
