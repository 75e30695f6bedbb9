#pragma once

#include <banditcheck/checks/pooling/diagrams/attributes.hpp>
#include <banditcheck/reference/dag.hpp>
#include <banditcheck/reference/rational.hpp>
#include <utility>

namespace banditcheck {

/// A node of a diagram, as its file gives it.
struct DrawnVariable {
  /// What its edges call it.
  std::string id;
  /// Where it is first named.
  Count line;
  Attributes attributes;
  /// Whether a statement names it outside any edge.
  bool is_declared = false;

  /// The text that Graphviz would show, on one line; empty without a label.
  [[nodiscard]] std::string label() const;
};

/// The first line on which two unquoted names follow each other with only spaces between.
using WordPairs = std::map<std::pair<Node, Node>, Count>;

// In DOT and DAGitty any new spelling is a new variable, so a slip cuts a path without a sign.
// These throw `std::invalid_argument` with the line and the cure.

/// Refuses a variable that is not declared, and looks like another's id or label.
void refuse_lookalikes(const std::vector<DrawnVariable>& variables);
/// Refuses a name of several words that also occurs without its quotes.
void refuse_split_names(const std::map<std::string, Node>& by_id, const WordPairs& pairs);

}  // namespace banditcheck
