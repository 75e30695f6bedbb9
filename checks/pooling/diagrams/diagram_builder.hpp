#pragma once

#include <banditcheck/checks/pooling/diagrams/name_slips.hpp>
#include <banditcheck/checks/pooling/graphs/diagram.hpp>
#include <banditcheck/checks/pooling/graphs/text_cursor.hpp>

namespace banditcheck {

/// Gathers the variables and edges of a diagram in any format. Refusals name the nodes.
class DiagramBuilder {
 public:
  /// `place` tells the line of each call.
  explicit DiagramBuilder(const TextCursor& place) : place_(place) {}

  // For formats in which to name a variable is to make it.

  /// It is given the `defaults` only when it is first named.
  Node mention(const std::string& id, const Attributes& defaults);
  void declare(Node node, const Attributes& attributes);
  /// Records that only spaces stand between two unquoted names.
  void side_by_side(Node left, Node right);

  // For formats that list their variables.

  /// Refuses one that is listed twice.
  Node add(const std::string& id, const Attributes& attributes = {});
  [[nodiscard]] bool has(const std::string& id) const { return by_id_.contains(id); }
  /// Refuses one that is not listed.
  [[nodiscard]] Node listed(const std::string& id) const;

  /// Refuses any sign but ->, <- and <->.
  void join(Node left, const std::string& arrow, Node right);
  [[nodiscard]] const std::string& id_of(Node node) const { return variables_[node].id; }
  void note(std::string text) { notes_.push_back(std::move(text)); }
  /// Unlike the calls above, it puts the line in its own refusals.
  [[nodiscard]] Diagram finish() const;

  /// Otherwise a label is the name only of a node whose id is a number.
  bool labels_are_names = false;
  /// As causal-learn draws them.
  bool numbered_squares_are_latent = false;

 private:
  void add_variable(Node node, Diagram& diagram) const;
  void add_edges(Diagram& diagram) const;
  void check_broken_chains(Diagram& diagram) const;

  const TextCursor& place_;
  std::vector<DrawnVariable> variables_;
  std::map<std::string, Node> by_id_;
  WordPairs word_pairs_;
  std::vector<Nodes> parents_;
  std::set<std::pair<Node, Node>> confounded_;
  std::size_t edges_ = 0;
  Strings notes_;
};

}  // namespace banditcheck
